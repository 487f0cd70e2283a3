//! Cookies, `Authorization` and logins, whose values are only in part secret.

use super::shape::{looks_generated, outside_link};
use super::{Search, Sort};
use crate::document::cookies_of;
use crate::known::Role;
use crate::text::{is_one_of, until};
use crate::{Span, Splice};

/// Whether it names one of the headers that hold cookies or a credential.
pub(super) fn is_header(name: &str) -> bool {
    is_one_of(name, &["Cookie", "Cookies", "Set-Cookie", "Set-Cookie2", "http_cookie"]) || is_authorization(name)
}

pub(super) fn is_authorization(name: &str) -> bool {
    ends_in(name, "authorization")
}

pub(super) fn is_scheme(word: &str) -> bool {
    is_one_of(word, &["Basic", "Bearer", "Token", "Digest", "OAuth", "NTLM", "Negotiate", "ApiKey", "Bot"])
}

fn ends_in(text: &str, end: &str) -> bool {
    text.as_bytes()[text.len().saturating_sub(end.len())..].eq_ignore_ascii_case(end.as_bytes())
}

/// The length of the scheme that a credential starts with, and of its space. The scheme is no secret.
fn scheme_len(value: &str) -> usize {
    let is_name = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
    match value.split_once(' ') {
        Some((first, _)) if is_name(first) || first.starts_with("AWS4-") => first.len() + 1,
        None if is_scheme(value) => value.len(),
        _ => 0,
    }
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
            let credential = Span::new(range.start + scheme_len(range.of(text)), range.end);
            let sort = self.sort_of_credential(&text[..credential.start], Sort::Header);
            if self.is_for_passwords() && sort != Sort::Password {
                return Some(Splice::all_shifted(self.inside(credential.of(text), name), credential.start));
            }
            return Some(self.mask(text, credential, name, sort));
        }
        let cookies = cookies_of(name, range.of(text));
        Some(cookies.into_iter().flat_map(|cookie| self.cookie(text, cookie.shifted(range.start))).collect())
    }

    /// Basic's credential is a password that anyone can decode. `before` ends in the scheme.
    pub(super) fn sort_of_credential(&self, before: &str, otherwise: Sort) -> Sort {
        if self.is_for_passwords() && ends_in(before, "Basic ") { Sort::Password } else { otherwise }
    }

    fn cookie(&mut self, text: &str, cookie: Span) -> Vec<Splice> {
        let typed = cookie.of(text);
        let start = cookie.start + typed.find('=').map_or(typed.len() - typed.trim_start().len(), |equals| equals + 1);
        let name = text[cookie.start..start].trim_end_matches('=').trim();
        let value = Span::sized(start, text[start..cookie.end].trim_end().len());
        let is_password = self.is_for_passwords() && outside_link(name, value.of(text)).is(Role::Password);
        let sort = if is_password { Sort::Password } else { Sort::Cookie };
        self.mask(text, value, if name.is_empty() { "cookie" } else { name }, sort)
    }

    /// curl's `user:password`. Without a password, the user is a key.
    pub(super) fn login(&mut self, text: &str, range: Span) -> Vec<Splice> {
        let colon = until(&text[..range.end], range.start, b":");
        let (user, password) = (Span::new(range.start, colon), Span::new((colon + 1).min(range.end), range.end));
        let is_key = colon + 1 == range.end || looks_generated(user.of(text));
        let mut masks = self.mask(text, password, "", Sort::Password);
        if is_key {
            // A key that stands in for the password is not shown either.
            let is_whole_login = password.is_empty() && self.is_for_passwords();
            masks.extend(self.mask(text, user, "", if is_whole_login { Sort::Password } else { Sort::Token }));
        }
        masks
    }
}
