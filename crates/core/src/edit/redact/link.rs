//! Secrets in the parts of a link.

use super::Redactor;
use crate::diagnosis::password::misread_password;
use crate::known::tokens::{self, is_random};
use crate::known::{self, Setting, is_password};
use crate::link::{self, Form, Pair, Parts, Syntax, Table};
use crate::text::{quote, until};
use crate::{Span, Splice};

impl Redactor<'_> {
    pub(super) fn link(&mut self, text: &str, parts: &Parts) -> Vec<Splice> {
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
        let mut tokens = tokens::in_path(text, parts).peekable();
        for segment in parts.segments(text) {
            let name_end = until(&text[..segment.end], segment.start, b";");
            splices.extend(if tokens.next_if_eq(&segment).is_some() {
                self.mask(text, segment, "a token in the path")
            } else {
                self.value(text, Span::new(segment.start, name_end), parts.syntax(), "a token in the path")
            });
            splices.extend(self.pairs(text, Span::new(name_end, segment.end), b';', parts.syntax(), &setting));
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
}
