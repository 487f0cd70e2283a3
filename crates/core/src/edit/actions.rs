//! Actions on a whole link. Each says what it changed.

use serde::{Deserialize, Serialize};

use super::{normalise, pairs, parts_of, redact};
use crate::diagnosis::paste::{Cleaned, Doubt, Paste, doubtful_end, first_link, is_damage, link_ranges};
use crate::finding::Code;
use crate::inspect::examine;
use crate::known::{Role, Setting};
use crate::link::{Pair, Parts, Table};
use crate::report::Context;
use crate::text::{is_one_of, quote};
use crate::{Span, Splice};

/// Each repair can bring another to light, as when JSON holds HTML. Real links need a handful.
const MOST_REPAIRS: usize = 64;
/// Each round reads the whole link, so a huge one gets fewer.
const MOST_EXAMINED_BYTES: usize = 8 * crate::limits::LINK_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Makes every repair that is not a guess.
    Fix,
    Clean,
    Redact,
    Normalise,
    Sort,
    Readable,
    Defang,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub text: String,
    /// One line for each change. Quoted text stands between backticks, as in a finding.
    pub changes: Vec<String>,
}

/// Is given a link, and adds a line for each change.
type Rewrite<'a> = dyn Fn(&str, &Parts, &mut Vec<String>) -> Vec<Splice> + 'a;

/// `text` after `action`, or `None` if it holds no link that the action applies to.
///
/// ```
/// use triplet_core::edit::{Action, act};
/// let outcome = act("https://example.com/?utm_source=mail&name=Ann%20Lee", Action::Clean, &Default::default());
/// assert_eq!(outcome.unwrap().text, "https://example.com/?name=Ann%20Lee");
/// ```
pub fn act(text: &str, action: Action, context: &Context) -> Option<Outcome> {
    let mut changes = Vec::new();
    let mut in_links = |doubt, rewrite: &Rewrite| {
        let in_link = |range: Span| {
            // Escapes such as `&amp;` hide the borders of the pairs, and stay as they are.
            let link = range.of(text);
            let cleaned = if action == Action::Clean {
                Paste::examine(link).cleaned(link)
            } else {
                Cleaned::of(link, Vec::new())
            };
            let splices = rewrite(&cleaned.text, &parts_of(&cleaned.text)?, &mut changes);
            let takes_end =
                action == Action::Clean && splices.iter().any(|splice| splice.range.end == cleaned.text.len());
            changes.extend(doubtful_end(text, range, takes_end));
            Some(cleaned.outward(splices).into_iter().map(move |splice| splice.shifted(range.start)))
        };
        let mut links = link_ranges(text, doubt).into_iter().filter_map(in_link).peekable();
        links.peek().is_some().then(|| Splice::apply_all(text, &links.flatten().collect::<Vec<Splice>>()))
    };
    let text = match action {
        Action::Fix => fix(text, context, &mut changes),
        Action::Redact => redact::redact(text, &mut changes),
        Action::Clean => in_links(Doubt::Exclude, &clean),
        Action::Normalise => in_links(Doubt::Include, &normalise::normalise),
        Action::Readable => in_links(Doubt::Include, &normalise::readable),
        Action::Sort => in_links(Doubt::Include, &|link, parts, changes| sort(link, parts, context, changes)),
        Action::Defang => in_links(Doubt::Exclude, &defang),
    }?;
    Some(Outcome { text, changes })
}

fn fix(text: &str, context: &Context, changes: &mut Vec<String>) -> Option<String> {
    let mut fixed = text.to_owned();
    let rounds = (MOST_EXAMINED_BYTES / text.len().max(1)).clamp(1, MOST_REPAIRS);
    for round in 0..rounds {
        // Quotes around a link are damage to repair, but words after it are none of its business.
        let link = Some(first_link(&fixed, Doubt::Include)).filter(|link| fixed[..link.start].trim_ascii().is_empty());
        let link = link.unwrap_or(Span::whole(&fixed));
        let (inspection, mut findings) = examine(link.of(&fixed), context);
        if inspection.link.is_none() && round == 0 {
            return None;
        }
        // Damage to the whole comes first: until it is undone, the parts are not what they seem.
        let Some((code, fix)) = findings.certain_fixes().min_by_key(|&(code, _)| !is_damage(code)) else {
            return Some(fixed);
        };
        changes.push(format!("{}: {}", fix.label, code.title()));
        fixed = Splice::new(link, Splice::apply_all(link.of(&fixed), &fix.splices)).apply(&fixed);
    }
    // Half a repair would be no better, and a second run would go on where this one stopped.
    *changes = vec![format!("Left as it is: it needs more than {rounds} rounds of repair")];
    Some(text.to_owned())
}

/// Nested links are left alone: a `redirect_uri` must match its registration, tags and all.
fn clean(text: &str, parts: &Parts, changes: &mut Vec<String>) -> Vec<Splice> {
    let setting = Setting::new(text, parts);
    // These sign every parameter. One after the signature was added later, and is what breaks the link.
    let signs_all =
        |pair: &Pair| is_one_of(pair.name.of(text), &["X-Amz-Signature", "X-Goog-Signature", "oauth_signature"]);
    let signed_to = parts.pairs(text, Table::Query).find(signs_all).map_or(0, |signature| signature.whole.start);
    let mut is_tracking = |_, pair: Pair| {
        let name = parts.syntax().text(pair.name.of(text));
        let tracks =
            setting.look_up(name.trim_start_matches("amp;"), pair.value_or_empty().of(text)).is(Role::Tracking);
        let (is_signed, shown) = (pair.whole.start < signed_to, || quote(pair.whole.of(text)));
        changes.extend(tracks.then(|| {
            if is_signed { format!("Kept {}, which is signed", shown()) } else { format!("Removed {}", shown()) }
        }));
        tracks && !is_signed
    };
    [Table::Query, Table::Fragment]
        .into_iter()
        .flat_map(|table| pairs::remove(text, parts, table, &mut is_tracking))
        .collect()
}

/// Pairs of one name keep their order, which servers may rely on.
fn sort(text: &str, parts: &Parts, context: &Context, changes: &mut Vec<String>) -> Vec<Splice> {
    if Paste::examine(text).needs_cleaning() {
        changes.push("Left a link unsorted, as it needs a repair first".to_owned());
        return Vec::new();
    }
    let places: Vec<Pair> = parts.pairs(text, Table::Query).collect();
    let mut sorted = places.clone();
    let syntax = parts.pair_syntax(text, context.plus);
    sorted.sort_by_cached_key(|pair| syntax.bytes(pair.name.of(text)));
    let moved = places.iter().zip(&sorted).filter(|(place, pair)| place != pair);
    let splices: Vec<Splice> = moved.map(|(place, pair)| Splice::new(place.whole, pair.whole.of(text))).collect();
    changes.extend(
        (!splices.is_empty()).then(|| format!("Moved {} parameters into the order of their names", splices.len())),
    );
    splices
}

fn defang(text: &str, parts: &Parts, changes: &mut Vec<String>) -> Vec<Splice> {
    let mut splices = Vec::new();
    if let Some(scheme) = parts.scheme.filter(|_| !Paste::examine(text).has(Code::DEFANGED)) {
        splices.push(match scheme.of(text).to_ascii_lowercase().as_str() {
            "http" | "https" => Splice::new(Span::sized(scheme.start + 1, 2), "xx"),
            _ => Splice::new(Span::sized(scheme.end, 1), "[:]"),
        });
        changes.push(format!("Broke the scheme {}", quote(scheme.of(text))));
    }
    if let Some(host) = parts.host.filter(|host| host.of(text).contains('.') && !host.of(text).contains("[.]")) {
        splices.push(Splice::new(host, host.of(text).replace('.', "[.]")));
        changes.push("Put brackets around the host's dots".to_owned());
    }
    splices
}
