//! Proofpoint URL Defense's two home-made encodings.

use crate::percent::{sets, unescape_text};
use crate::text::base64::{base64_bytes, base64_url};

/// Version 2 is percent-encoding with `-` for `%` and `_` for `/`.
pub(super) fn v2(value: &str) -> String {
    unescape_text(&value.replace('-', "%").replace('_', "/"), false).into_owned()
}

/// Version 3 is `/v3/__LINK__;TAKEN!!…`. Awkward characters are taken out of the link into TAKEN, in Base64url. `*`
/// marks the place of one, and `**` with a Base64url digit the place of that digit's value plus two.
pub(super) fn v3(rest: &str) -> Option<String> {
    let (link, tail) = rest.split_once("/__")?.1.rsplit_once("__;")?;
    let tail = unescape_text(tail, false);
    let taken = base64_bytes(tail.split(['!', '$']).next()?)?;

    let mut target = put_back(link, &taken)?;
    // Mail programs shorten the `//` in the middle of a path.
    if let Some(colon) = target.find(':')
        && target[colon..].starts_with(":/")
        && !target[colon..].starts_with("://")
    {
        target.insert(colon + 1, '/');
    }
    Some(target)
}

/// `link` with the `taken` characters in the place of its marks, if their numbers agree.
fn put_back(link: &str, taken: &[u8]) -> Option<String> {
    let (pieces, rest) = cut_at_marks(link);
    // Runs are counted in characters in some links and in bytes in others. The total tells which.
    let starts: Vec<usize> = (0..taken.len()).filter(|&at| !is_continuation(taken[at])).chain([taken.len()]).collect();
    let total: usize = pieces.iter().map(|&(_, run)| run).sum();
    let in_characters = total == starts.len() - 1;
    if !in_characters && total != taken.len() {
        return None;
    }
    let offset = |units: usize| if in_characters { starts[units] } else { units };
    let mut target = Vec::new();
    let mut used = 0;
    for (kept, run) in pieces {
        target.extend_from_slice(kept.as_bytes());
        target.extend_from_slice(&taken[offset(used)..offset(used + run)]);
        used += run;
    }
    Some(String::from_utf8(target).ok()? + rest)
}

/// Each stretch before a mark with the length of the run that the mark stands for, and what follows the last mark.
fn cut_at_marks(mut link: &str) -> (Vec<(&str, usize)>, &str) {
    let mut pieces = Vec::new();
    while let Some((kept, after)) = link.split_once('*') {
        let run = run_len(after);
        pieces.push((kept, run.unwrap_or(1)));
        link = if run.is_some() { &after["*A".len()..] } else { after };
    }
    (pieces, link)
}

/// For what follows a `*`, if that is a second one and a digit.
fn run_len(after: &str) -> Option<usize> {
    const SHORTEST_RUN: usize = 2;
    let digit = after.strip_prefix('*')?.get(..1)?;
    // After three zeros, a digit's value is the third byte.
    let value = *base64_bytes(&format!("AAA{digit}"))?.get(2)?;
    Some(usize::from(value) + SHORTEST_RUN)
}

/// Whether the byte goes on with a UTF-8 character.
fn is_continuation(byte: u8) -> bool {
    matches!(byte, 0x80..=0xBF)
}

/// The reverse of [`v2`].
pub(super) fn wrap_v2(target: &str) -> String {
    sets::escape(target, &const { sets::leaving(b"./") }).replace('%', "-").replace('/', "_")
}

/// `rest`, as [`v3`] takes it, with `target` in the place of its link. Only `*` and `#` are taken out.
pub(super) fn wrap_v3(rest: &str, target: &str) -> Option<String> {
    let (start, after) = rest.split_once("/__")?;
    let tail = after.rsplit_once("__;")?.1;
    let (mut link, mut taken) = (String::new(), String::new());
    for character in target.chars() {
        // Two marks in a row would read as a run, so the second character is escaped instead.
        match character {
            '*' | '#' if link.ends_with('*') => link.push_str(&sets::escape(character.to_string(), sets::EVERYTHING)),
            '*' | '#' => {
                link.push('*');
                taken.push(character);
            }
            _ => link.push(character),
        }
    }
    Some(format!("{start}/__{link}__;{}{}", base64_url(&taken), &tail[tail.find(['!', '$']).unwrap_or(tail.len())..]))
}
