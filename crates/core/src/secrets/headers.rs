//! Cookies, `Authorization` and logins, whose values are only in part secret.

use super::{Search, Sort};
use crate::text::{is_one_of, lines, until};
use crate::{Span, Splice};

pub(super) fn is_header(name: &str) -> bool {
    is_one_of(name, &["Cookie", "Cookies", "Set-Cookie", "Set-Cookie2", "http_cookie"]) || is_authorization(name)
}

fn is_authorization(name: &str) -> bool {
    crate::known::matches("*authorization", name)
}

impl Search<'_> {
    /// The masks for the value at `range`, if `name` is one of these headers.
    pub(super) fn header(&mut self, text: &str, range: Span, name: &str) -> Option<Vec<Splice>> {
        if !is_header(name) {
            return None;
        }
        if self.choices.keeps(name) {
            return Some(Vec::new());
        }
        if is_authorization(name) {
            // The scheme, such as `Bearer`, is no secret.
            let scheme = range
                .of(text)
                .split_once(' ')
                .filter(|(scheme, _)| scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'));
            let start = range.start + scheme.map_or(0, |(scheme, _)| scheme.len() + 1);
            return Some(self.mask(text, Span::new(start, range.end), name, Sort::Header));
        }
        // After the cookie that is being set come only its attributes. Browsers put several on lines of one value.
        let most = if crate::text::starts_with_ignoring_case(name, "Set-") { 1 } else { usize::MAX };
        let lines = lines::split(range.of(text).as_bytes()).map(|(line, _)| line.shifted(range.start));
        let cookies: Vec<Span> = lines.flat_map(|line| line.split(text, b';').take(most)).collect();
        Some(cookies.into_iter().flat_map(|cookie| self.cookie(text, cookie)).collect())
    }

    fn cookie(&mut self, text: &str, cookie: Span) -> Vec<Splice> {
        let typed = cookie.of(text);
        let start = cookie.start + typed.find('=').map_or(typed.len() - typed.trim_start().len(), |equals| equals + 1);
        let name = text[cookie.start..start].trim_end_matches('=').trim();
        let value = Span::sized(start, text[start..cookie.end].trim_end().len());
        self.mask(text, value, if name.is_empty() { "cookie" } else { name }, Sort::Cookie)
    }

    /// curl's `user:password`. Without a password, the user is a key.
    pub(super) fn login(&mut self, text: &str, range: Span) -> Vec<Splice> {
        let colon = until(&text[..range.end], range.start, b":");
        let (user, password) = (Span::new(range.start, colon), Span::new((colon + 1).min(range.end), range.end));
        let is_key = colon + 1 == range.end || super::search::looks_generated(user.of(text));
        let mut masks = self.mask(text, password, "", Sort::Password);
        if is_key {
            masks.extend(self.mask(text, user, "", Sort::Token));
        }
        masks
    }
}
