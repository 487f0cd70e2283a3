//! Masks passwords, tokens, signatures and keys at every depth. Where it cannot look further, it masks.

use super::outward;
use crate::diagnosis::password::misread_password;
use crate::diagnosis::paste::Paste;
use crate::known::{self, Setting};
use crate::layers::{base64_url, hidden_text, json, jwt};
use crate::link::{self, Form, Pair, Parts, Syntax, Table};
use crate::text::{is_digits, is_one_of, quote, until};
use crate::{Span, Splice, limits};

pub(crate) const MASK: &str = "REDACTED";

/// A long random segment that follows one of these is a token.
const TOKEN_FOLDERS: &[&str] = &[
    "token",
    "tokens",
    "reset",
    "reset-password",
    "password-reset",
    "reset_password",
    "verify",
    "confirm",
    "activate",
    "invite",
    "magic",
    "webhook",
    "webhooks",
    "webhookb2",
    "hooks",
    "services",
    "secret",
    "key",
];

/// What to tell the user afterwards.
pub const fn redaction_caveat(masked_any: bool) -> &'static str {
    match masked_any {
        true => "Redacted. Look it over: a secret under an unusual name is not found.",
        false => "No secret was recognised. Look the link over before you share it.",
    }
}

/// The splices that mask every secret of `text`, or `None` if it holds no link.
pub(super) fn redact(text: &str, changes: &mut Vec<String>) -> Option<Vec<Splice>> {
    let mut redactor = Redactor { changes, depth: 0, bytes_left: 2 * limits::INFLATED_BYTES };
    let mut splices = redactor.pasted(text)?;
    // A log line or a sentence can hold more links. What was masked already is blanked out, to be named only once.
    let mut blanked = text.as_bytes().to_vec();
    splices.iter().for_each(|splice| blanked[splice.range.start..splice.range.end].fill(b' '));
    splices.extend(redactor.words(&crate::text::lossy(blanked), text));
    Some(splices)
}

struct Redactor<'a> {
    changes: &'a mut Vec<String>,
    depth: usize,
    bytes_left: usize,
}

impl Redactor<'_> {
    fn mask(&mut self, text: &str, range: Span, what: &str) -> Vec<Splice> {
        if range.is_empty() || range.of(text) == MASK {
            return Vec::new();
        }
        self.changes.push(format!("Masked {what}{}", if self.depth > 0 { ", inside a value" } else { "" }));
        vec![Splice::new(range, MASK)]
    }

    /// Damage can hide a name, as in `\u0026sig=`, so this looks at the cleaned link and masks in the text as it is.
    fn pasted(&mut self, text: &str) -> Option<Vec<Splice>> {
        let cleaned = Paste::examine(text).cleaned(text);
        let found = self.link(&cleaned.text, &link::split(&cleaned.text)?).into_iter();
        Some(found.map(|splice| Splice { range: cleaned.source(splice.range), ..splice }).collect())
    }

    /// Links and tokens among the words of `text`, which is `original` with perhaps some ranges blanked out.
    fn words(&mut self, text: &str, original: &str) -> Vec<Splice> {
        let is_border = |character: char| character.is_whitespace() || "\"'<>".contains(character);
        let mut splices = Vec::new();
        let whole_len = original.trim().len();
        let (mut at, mut last) = (0, "");
        for word in text.split_inclusive(is_border) {
            let range = Span::sized(at, word.trim_end_matches(is_border).len());
            at += word.len();
            let previous = if range.is_empty() { last } else { std::mem::replace(&mut last, range.of(text)) };
            // The rest of a link that was handled whole follows a blanked range, not a border.
            let is_whole_word =
                original.get(..range.start).is_some_and(|before| before.chars().next_back().is_none_or(is_border));
            if is_whole_word && range.len() < whole_len {
                let word = range.of(text);
                let is_token = is_one_of(previous, &["Bearer", "Basic"]) && word.len() >= 12;
                let login = word.find(':').filter(|_| matches!(previous, "-u" | "--user"));
                let found = if let Some(colon) = login {
                    self.mask(word, Span::new(colon + 1, word.len()), "a password")
                } else if is_token || jwt(word, None).is_some() {
                    self.mask(word, Span::whole(word), "a token")
                } else {
                    self.pasted(word).unwrap_or_default()
                };
                splices.extend(found.into_iter().map(|splice| splice.shifted(range.start)));
            }
        }
        splices
    }

    fn link(&mut self, text: &str, parts: &Parts) -> Vec<Splice> {
        if let Some(password) = misread_password(text, parts).filter(|&password| parts.password != Some(password)) {
            // The parts lie elsewhere once the password is out of the way. Filler of the same length keeps the offsets.
            let mended = Splice::new(password, "x".repeat(password.len())).apply(text);
            return link::split(&mended).map(|parts| self.parts(&mended, &parts)).unwrap_or_default();
        }
        self.parts(text, parts)
    }

    fn parts(&mut self, text: &str, parts: &Parts) -> Vec<Splice> {
        let mut splices = self.login(text, parts);
        let wrapped = known::unwrap(text, parts);
        if let Some(address) = wrapped.as_ref().and_then(|wrapped| wrapped.recipient(text, parts)) {
            splices.extend(self.mask(text, address, "the recipient's address"));
        }
        if let Some(wrapped) = wrapped.filter(|wrapped| !wrapped.is_in_parameter()) {
            let target = wrapped.target.as_deref().unwrap_or_default();
            let inner = self.inside(target, "the wrapped link");
            splices
                .extend(wrapped.rewrap(text, parts, &Splice::apply_all(target, &inner)).filter(|_| !inner.is_empty()));
            if wrapped.takes_the_rest() {
                return splices;
            }
        }
        let setting = Setting::new(text, parts);
        let mut after_token_folder = false;
        for segment in parts.segments(text) {
            let typed = segment.of(text);
            let name_end = until(&text[..segment.end], segment.start, b";");
            let is_bot_token =
                typed.strip_prefix("bot").and_then(|rest| rest.split_once(':')).is_some_and(|(id, _)| is_digits(id));
            splices.extend(if is_bot_token || (after_token_folder && is_random(typed)) {
                self.mask(text, segment, "a token in the path")
            } else {
                self.value(text, Span::new(segment.start, name_end), parts.syntax(), "a token in the path")
            });
            splices.extend(self.pairs(text, Span::new(name_end, segment.end), b';', parts.syntax(), &setting));
            after_token_folder |= is_one_of(typed, TOKEN_FOLDERS);
        }
        let syntax = parts.pair_syntax(text, Default::default());
        for list in [Table::Query, Table::Fragment].into_iter().filter_map(|table| parts.list(text, table)) {
            splices.extend(self.pairs(text, list, parts.separator(), syntax, &setting));
        }
        if let Some(fragment) = parts.fragment.filter(|_| parts.list(text, Table::Fragment).is_none()) {
            // A key is put here to keep it from the server, and a password's unescaped `#` starts a fragment too.
            let follows_password =
                parts.pairs(text, Table::Query).last().is_some_and(|last| is_password(last.name.of(text)));
            let typed = fragment.of(text);
            let is_key = typed.len() >= 22
                && !typed.contains(['/', '.', ':'])
                && typed.matches('-').count() < 3
                && is_random(typed);
            if follows_password || is_key {
                splices.extend(self.mask(text, fragment, "the fragment"));
                return splices;
            }
            for step in fragment.split(text, b'/') {
                splices.extend(self.value(text, step, parts.syntax(), "a token in the fragment"));
            }
        }
        splices
    }

    fn login(&mut self, text: &str, parts: &Parts) -> Vec<Splice> {
        let mut splices = parts.password.map(|password| self.mask(text, password, "the password")).unwrap_or_default();
        // Git hosts and error trackers take a token as the user name.
        if let Some(user) = parts.user.filter(|user| is_random(user.of(text))) {
            splices.extend(self.mask(text, user, "the token in the user name"));
        }
        // Oracle's driver takes `user/password@host`.
        if parts.is_jdbc(text) && parts.authority.is_none() {
            let login =
                text[..parts.whole.end].rfind('@').and_then(|at| Some(Span::new(text[..at].find('/')? + 1, at)));
            splices.extend(login.map(|password| self.mask(text, password, "the password")).unwrap_or_default());
        }
        // Go's MySQL driver takes `user:password@tcp(host)/database`.
        if let Some((scheme, at)) =
            parts.scheme.filter(|_| parts.authority.is_none()).zip(text.rfind("@tcp(").or_else(|| text.rfind("@unix(")))
        {
            splices.extend(self.mask(text, Span::new(scheme.end + 1, at.max(scheme.end + 1)), "the password"));
        }
        // An archive or a proxy holds another link's login in its path.
        let path = parts.path.of(text);
        if let Some(start) = path.find("://").filter(|_| path.contains('@') && parts.form != Form::WindowsPath) {
            let inner = &text[parts.path.start + start + 1..parts.path.end];
            let password =
                Parts::of_reference(inner).password.map(|password| password.shifted(parts.path.start + start + 1));
            splices.extend(
                password.map(|password| self.mask(text, password, "a password in the path")).unwrap_or_default(),
            );
        }
        splices
    }

    fn pairs(&mut self, text: &str, list: Span, separator: u8, syntax: Syntax, setting: &Setting) -> Vec<Splice> {
        let mut splices = Vec::new();
        let mut pairs = Pair::list(text, list, separator).peekable();
        while let Some(pair) = pairs.next() {
            let name = syntax.text(pair.name.of(text));
            let value = pair.value.unwrap_or(pair.name);
            if pair.value.is_some() && setting.look_up(&name, value.of(text)).is_sensitive() {
                // What follows a password with no `=` of its own is most likely its tail, after an unescaped `&`.
                let tail =
                    std::iter::from_fn(|| pairs.next_if(|next| next.value.is_none() && is_password(&name))).last();
                splices.extend(self.mask(text, Span::new(value.start, tail.unwrap_or(pair).whole.end), &quote(&name)));
                continue;
            }
            let found = self.value(
                text,
                value,
                syntax,
                &if pair.value.is_some() { quote(&name) } else { "a token".to_owned() },
            );
            // Some servers split at `;` too.
            let rest = Span::new(until(&text[..value.end], value.start, b";"), value.end);
            if found.is_empty() && separator != b';' {
                splices.extend(self.pairs(text, rest, b';', syntax, setting));
            }
            splices.extend(found);
        }
        splices
    }

    /// Masks what the field at `range` holds.
    fn value(&mut self, text: &str, range: Span, syntax: Syntax, what: &str) -> Vec<Splice> {
        let bytes = syntax.bytes(range.of(text));
        let decoded = String::from_utf8_lossy(&bytes);
        let inner = self.inside(&decoded, what);
        if inner.is_empty() {
            Vec::new()
        } else if decoded.as_bytes() == &*bytes {
            outward(text, range, syntax, inner)
        } else {
            vec![Splice::new(range, MASK)]
        }
    }

    /// Splices into a decoded `value`.
    fn inside(&mut self, value: &str, what: &str) -> Vec<Splice> {
        let whole = Span::whole(value);
        if value.len() < 6 {
            return Vec::new();
        }
        if jwt(value, None).is_some() || (value.starts_with("Bearer ") && value.len() > 16) {
            return self.mask(value, whole, what);
        }
        let Some(bytes_left) = self.bytes_left.checked_sub(value.len()).filter(|_| self.depth <= limits::LAYERS) else {
            return self.mask(value, whole, &format!("{what}, too deep to look into"));
        };
        (self.bytes_left, self.depth) = (bytes_left, self.depth + 1);
        let splices = if json::is_container(value) {
            self.json(value)
        } else if let Some(parts) = link::split(value).filter(|_| value.contains(['=', '/'])) {
            self.link(value, &parts)
        } else if let Some(hidden) = hidden_text(value) {
            let inner = self.inside(&hidden, what);
            let masked =
                (!inner.is_empty()).then(|| Splice::new(whole, base64_url(&Splice::apply_all(&hidden, &inner))));
            masked.into_iter().collect()
        } else if crate::codec::triplets(value.as_bytes()).next().is_some() {
            self.value(value, whole, Syntax::Escaped, what)
        } else if value.contains("://") || value.contains("eyJ") {
            self.words(value, value)
        } else {
            Vec::new()
        };
        self.depth -= 1;
        splices
    }

    fn json(&mut self, json: &str) -> Vec<Splice> {
        let no_link = Parts::default();
        let setting = Setting::new("", &no_link);
        let mut splices = Vec::new();
        for scalar in json::scalars(json) {
            let is_literal = matches!(scalar.range.of(json), "true" | "false" | "null");
            let inner = if setting.look_up(&scalar.key, &scalar.value).is_sensitive() && !is_literal {
                self.mask(&scalar.value, Span::whole(&scalar.value), &quote(&scalar.key))
            } else {
                self.inside(&scalar.value, &quote(&scalar.key))
            };
            splices.extend(
                (!inner.is_empty())
                    .then(|| Splice::new(scalar.range, json::string(&Splice::apply_all(&scalar.value, &inner)))),
            );
        }
        splices
    }
}

fn is_password(name: &str) -> bool {
    ["*password", "*passwd", "*pwd", "pass", "pw"].iter().any(|pattern| known::matches(pattern, name))
}

/// Long, and a mix of digits and letters that no word or slug has.
fn is_random(text: &str) -> bool {
    let mixed_run = |run: &str| {
        run.len() >= 12 && run.contains(|digit: char| digit.is_ascii_digit()) && run.contains(char::is_alphabetic)
    };
    let is_uuid = text.len() == 36 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let mixed_case = text
        .bytes()
        .zip(text.bytes().skip(1))
        .filter(|(a, b)| a.is_ascii_lowercase() && b.is_ascii_uppercase())
        .count()
        >= 4;
    text.len() >= 16 && !text.contains('%') && (is_uuid || mixed_case || text.split(['-', '_', '.']).any(mixed_run))
}
