//! Secrets in the parts of a link.

use super::shape::looks_generated;
use super::{Search, Sort};
use crate::diagnosis::password::misread_password;
use crate::diagnosis::paste::Paste;
use crate::document::Found;
use crate::known::tokens::{self, is_random};
use crate::known::{self, MASK, Role, Setting, Wrapped};
use crate::link::{self, Form, Pair, PairList, Parts, Syntax};
use crate::text::{has_any, until};
use crate::view::View;
use crate::{Span, Splice};

/// A long random fragment is a key, which is put there to keep it from the server. A manual's anchors are long too, but
/// have words, or stand on a static page.
fn is_key(fragment: &str, path: &str) -> bool {
    const SHORTEST_KEY: usize = 22;
    const MOST_HYPHENS: usize = 2;
    fragment.len() >= SHORTEST_KEY
        && !is_commit(fragment)
        && !path.ends_with(".html")
        && !fragment.contains(['/', '.', ':'])
        && fragment.matches('-').count() <= MOST_HYPHENS
        && looks_generated(fragment)
        && !has_words(fragment)
        && !fragment.contains(MASK)
}

/// Whether it is in lower case, with a long run of letters that is no hexadecimal number.
fn has_words(fragment: &str) -> bool {
    const SHORTEST_WORD: usize = 7;
    let mut runs = fragment.split(|mark: char| !mark.is_alphabetic());
    !fragment.contains(char::is_uppercase) && runs.any(|run| run.len() >= SHORTEST_WORD && !is_hexadecimal(run))
}

fn is_hexadecimal(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Package managers pin a repository with its commit as the fragment.
fn is_commit(fragment: &str) -> bool {
    const SHA_1_DIGITS: usize = 40;
    fragment.len() == SHA_1_DIGITS && is_hexadecimal(fragment)
}

fn is_password(name: &str) -> bool {
    known::look_up(name, name).is(Role::Password)
}

fn ends_in_password(text: &str, parts: &Parts) -> bool {
    parts.pairs(text, PairList::Query).last().is_some_and(|last| is_password(last.name.of(text)))
}

impl Search<'_> {
    /// The masks for a link, and how much of it they answer for. In doubt, a password is masked to the end.
    pub(super) fn found(&mut self, found: &Found) -> (Vec<Splice>, usize) {
        let sure = &found.text()[..found.sure_len];
        let takes_all = found.doubt.is_some() && link::split(sure).is_some_and(|parts| ends_in_password(sure, &parts));
        let link = if takes_all { found.text() } else { sure };
        self.pasted(link).map_or((Vec::new(), 0), |masks| (masks, link.len()))
    }

    /// Damage can hide a name, as in `\u0026sig=`, so this looks at the cleaned link and masks in the text as it is.
    pub(super) fn pasted(&mut self, text: &str) -> Option<Vec<Splice>> {
        self.examined(text, &Paste::examine(text), link::split(text).as_ref())
    }

    /// [`Self::pasted`], for whoever has examined and split the text already.
    pub(super) fn examined(&mut self, text: &str, paste: &Paste, parts: Option<&Parts>) -> Option<Vec<Splice>> {
        if let Some(masks) = parts.and_then(|parts| self.wifi(text, parts)) {
            return Some(masks);
        }
        if paste.is_too_marked {
            return Some(self.mask(text, Span::whole(text), "", Sort::Unread));
        }
        if !paste.needs_cleaning() {
            return Some(self.link(text, parts?));
        }
        let pasted = View::of(text);
        let cleaned = paste.cleaned(&pasted);
        let masks = self.link(cleaned.text(), &link::split(cleaned.text())?);
        Some(cleaned.lift(super::search::merged(masks)))
    }

    /// The masks for a link that needs no cleaning. They may overlap.
    pub(super) fn link(&mut self, text: &str, parts: &Parts) -> Vec<Splice> {
        let proxy = self.proxy(text, parts);
        if let Some(password) = hidden_password(text, parts) {
            let mut masks = proxy.map_or_else(Vec::new, |(_, masks)| masks);
            masks.extend(self.mask(text, password, "", Sort::Password));
            return self.with_rest(text, Span::new(parts.authority.unwrap_or_default().start, password.end), masks);
        }
        match proxy.or_else(|| self.data_body(text, parts)) {
            Some((login, masks)) => self.with_rest(text, login, masks),
            None => self.parts(text, parts),
        }
    }

    /// `masks`, which answer for the `login`, and those for the rest of the link.
    fn with_rest(&mut self, text: &str, login: Span, mut masks: Vec<Splice>) -> Vec<Splice> {
        // The parts lie elsewhere once the login is out of the way. Filler of the same length keeps the offsets.
        let mended = Splice::new(login, "x".repeat(login.len())).apply(text);
        masks.extend(link::split(&mended).map(|parts| self.parts(&mended, &parts)).unwrap_or_default());
        masks
    }

    fn parts(&mut self, text: &str, parts: &Parts) -> Vec<Splice> {
        let mut masks = self.login_of_link(text, parts);
        let wrapped = known::unwrap(text, parts);
        if let Some(address) = wrapped.as_ref().and_then(|wrapped| wrapped.recipient(text, parts)) {
            masks.extend(self.mask(text, address, "recipient", Sort::Email));
        }
        let mut rewrapped = None;
        if let Some(wrapped) = wrapped.filter(|wrapped| !wrapped.is_in_parameter()) {
            rewrapped = self.wrapped_target(text, parts, &wrapped);
            if wrapped.takes_the_rest() {
                masks.extend(rewrapped);
                return masks;
            }
        }
        masks.extend(self.after_host(text, parts));
        if let Some(target) = rewrapped {
            // The target's secrets may show in the wrapper's own parts too.
            masks.retain(|mask| mask.range == target.range || !target.range.contains(mask.range));
            masks.push(target);
        }
        masks
    }

    /// The splice that wraps the target again with its secrets masked, if it has any.
    fn wrapped_target(&mut self, text: &str, parts: &Parts, wrapped: &Wrapped) -> Option<Splice> {
        let target = wrapped.target.as_deref().unwrap_or_default();
        let inner = self.inside(target, "");
        if inner.is_empty() {
            return None;
        }
        wrapped.rewrap(text, parts, &Splice::apply_all(target, &inner))
    }

    /// The masks for the path, the query and the fragment.
    fn after_host(&mut self, text: &str, parts: &Parts) -> Vec<Splice> {
        let setting = Setting::new(text, parts);
        let mut masks = self.path(text, parts, &setting);
        let syntax = parts.pair_syntax(text, Default::default());
        for list in [PairList::Query, PairList::Fragment].into_iter().filter_map(|list| parts.list(text, list)) {
            masks.extend(self.pairs(text, list, parts.separator(), syntax, &setting));
        }
        masks.extend(if parts.is_intent(text) {
            self.intent(text, parts, &setting)
        } else {
            self.fragment(text, parts)
        });
        masks
    }

    /// A segment may be a token, hold one, or have pairs after a `;`.
    fn path(&mut self, text: &str, parts: &Parts, setting: &Setting) -> Vec<Splice> {
        let mut masks = Vec::new();
        let mut tokens = tokens::in_path(text, parts).peekable();
        for segment in parts.segments(text) {
            let name_end = until(&text[..segment.end], segment.start, b";");
            masks.extend(match tokens.next_if_eq(&segment) {
                Some(token) => self.mask(text, token, "", Sort::Token),
                None => self.value(text, Span::new(segment.start, name_end), parts.syntax(), ""),
            });
            if name_end < segment.end {
                masks.extend(self.pairs(text, Span::new(name_end, segment.end), b';', parts.syntax(), setting));
            }
        }
        // Pairs may have lost their `?`, and a script or a `data:` link holds any text.
        let start = Span::new(parts.host.unwrap_or(parts.path).start, parts.path.end);
        if has_any(start.of(text), b"&") || (parts.has_opaque_path(text) && !start.of(text).contains(";base64,")) {
            masks.extend(Splice::all_shifted(self.words(start.of(text), "", &[]), start.start));
        }
        masks
    }

    /// For what stands in the fragment before its pairs, if it has any.
    fn fragment(&mut self, text: &str, parts: &Parts) -> Vec<Splice> {
        let Some(fragment) = parts.fragment else { return Vec::new() };
        let list = parts.list(text, PairList::Fragment);
        // A password's unescaped `#` starts a fragment too.
        if list.is_none() && ends_in_password(text, parts) {
            return self.mask(text, fragment, "", Sort::Password);
        }
        if list.is_none() && self.is_packed_state(&parts.syntax().text(fragment.of(text))) {
            return self.value(text, fragment, parts.syntax(), "");
        }
        if list.is_none() && is_key(fragment.of(text), parts.path.of(text)) {
            return self.mask(text, fragment, "", Sort::Token);
        }
        let route = Span::new(fragment.start, list.map_or(fragment.end, |list| list.start));
        route.split(text, b'/').flat_map(|step| self.value(text, step, parts.syntax(), "")).collect()
    }

    fn login_of_link(&mut self, text: &str, parts: &Parts) -> Vec<Splice> {
        if !has_any(text, b"@") {
            return Vec::new();
        }
        let passwords = [parts.password, password_of_driver(text, parts), password_in_path(text, parts)];
        let mut masks: Vec<Splice> = passwords
            .into_iter()
            .flatten()
            .flat_map(|password| self.mask(text, password, "", Sort::Password))
            .collect();
        // Git hosts and error trackers take a token as the user name.
        if let Some(user) = parts.user.filter(|user| is_random(user.of(text))) {
            masks.extend(self.mask(text, user, "", Sort::Token));
        }
        masks
    }

    fn pairs(&mut self, text: &str, list: Span, separator: u8, syntax: Syntax, setting: &Setting) -> Vec<Splice> {
        let mut masks = Vec::new();
        let mut pairs = Pair::list(text, list, separator).peekable();
        while let Some(pair) = pairs.next() {
            let Some(mut value) = pair.value else {
                masks.extend(self.value(text, pair.name, syntax, ""));
                continue;
            };
            let name = syntax.text(pair.name.of(text));
            let known = setting.look_up(&name, value.of(text));
            let may_have_tail =
                known.is(Role::Password) || (separator != b';' && lists_password(text, after_semicolon(text, value)));
            while may_have_tail && let Some(tail) = pairs.next_if(|next| is_tail(text, next)) {
                value.end = tail.whole.end;
            }
            if let Some(found) = self.named(text, value, &name, known) {
                masks.extend(found);
                continue;
            }
            let first_secret = self.secrets.len();
            let found = self.value(text, value, syntax, &name);
            // Some servers split at `;` too. Only that reading finds a password's tail.
            let rest = after_semicolon(text, value);
            if separator != b';' && !rest.is_empty() && (found.is_empty() || lists_password(text, rest)) {
                let first_later = self.secrets.len();
                masks.extend(self.pairs(text, rest, b';', syntax, setting));
                self.drop_repeats(first_secret, first_later);
            }
            masks.extend(found);
        }
        masks
    }
}

/// What follows a password and is no name with a value is most likely its tail, after an unescaped separator.
fn is_tail(text: &str, pair: &Pair) -> bool {
    const IN_NO_NAME: &[u8] = b"&!^|`";
    let name = pair.name.of(text);
    pair.value.is_none() || !name.contains(char::is_alphanumeric) || has_any(name, IN_NO_NAME)
}

/// `value` from its first `;` on. Empty if it has none.
fn after_semicolon(text: &str, value: Span) -> Span {
    Span::new(until(&text[..value.end], value.start, b";"), value.end)
}

/// Whether a list that is parted by `;` has a password.
fn lists_password(text: &str, list: Span) -> bool {
    !list.is_empty() && Pair::list(text, list, b';').any(|pair| pair.value.is_some() && is_password(pair.name.of(text)))
}

/// The password that a parser misses, for a mark in it or a backslash in the user's name.
fn hidden_password(text: &str, parts: &Parts) -> Option<Span> {
    let start = parts.authority?.start;
    let at = memchr::memchr(b'@', &text.as_bytes()[start..])? + start;
    let colon = until(&text[..at], start, b":/?#");
    let has_domain = text[start..colon].contains('\\') && text[colon..].starts_with(':');
    let after_domain = has_domain.then(|| Span::new(colon + 1, text[..until(text, at, b"/")].rfind('@').unwrap_or(at)));
    after_domain.or_else(|| misread_password(text, parts)).filter(|&password| parts.password != Some(password))
}

/// Oracle's driver takes `user/password@host`, and Go's for MySQL `user:password@tcp(host)/database`.
fn password_of_driver(text: &str, parts: &Parts) -> Option<Span> {
    if parts.authority.is_some() {
        return None;
    }
    if parts.is_jdbc(text) {
        let at = text[..parts.whole.end].rfind('@')?;
        return Some(Span::new(text[..at].find('/')? + 1, at));
    }
    let (start, at) = (parts.scheme?.end + 1, text.rfind("@tcp(").or_else(|| text.rfind("@unix("))?);
    Some(Span::new(start, at.max(start)))
}

/// An archive or a proxy holds another link's login in its path.
fn password_in_path(text: &str, parts: &Parts) -> Option<Span> {
    if parts.form == Form::WindowsPath {
        return None;
    }
    let start = parts.path.start + parts.path.of(text).find("://")? + 1;
    Some(Parts::of_reference(&text[start..parts.path.end]).password?.shifted(start))
}
