//! Reads one link's parts, running the checks on each as it goes.

use std::borrow::Cow;

use super::charset::{chosen_charset, decodes_to_utf8, named_charset, takes_named_charset};
use super::{Parse, expiry, facts};
use crate::codec::Charset;
use crate::diagnosis::readings::Guesser;
use crate::diagnosis::{
    CheckedField, Position, bytes, database, escapes, excess, host, password, secrets, structure, values,
};
use crate::finding::{Code, Collector};
use crate::known::{self, Known, Wrapped};
use crate::layers::Room;
use crate::link::{Form, Host, PairList, Parts, Syntax};
use crate::percent::triplets;
use crate::report::{Context, Detail, Link, Part};
use crate::text::{after_last, hex};
use crate::{Span, limits};

/// A field of unreserved characters that is shorter than this is too short for any finding or layer.
const SHORTEST_CHECKED_WORD: usize = 10;

/// Holds what is left of the limits, which a link shares with all its layers.
pub(super) struct Examiner<'a> {
    pub context: &'a Context,
    pub depth: usize,
    pub room: Room,
    rows_left: usize,
    guesser: Guesser,
    pub has_wrapper: bool,
}

/// The link that is being read.
pub(super) struct ExaminedLink<'a> {
    pub text: &'a str,
    pub parts: &'a Parts,
    /// The charset that one of its parameters names.
    pub named_charset: Option<Charset>,
    /// The host's last label, which hints at a charset.
    top_label: &'a str,
    pub wrapped: Option<Wrapped>,
}

impl<'a> ExaminedLink<'a> {
    fn new(text: &'a str, parts: &'a Parts) -> Self {
        Self {
            text,
            parts,
            // Looking costs time, and changes nothing in plain ASCII.
            named_charset: if has_legacy_escapes(text) { named_charset(text, parts) } else { None },
            top_label: after_last(parts.host.unwrap_or_default().of(text), b'.'),
            wrapped: known::unwrap(text, parts),
        }
    }

    /// False if its path and query are really a wrapper's target or a proxy's packed settings.
    fn has_own_rows(&self) -> bool {
        let is_all_target = self.wrapped.as_ref().is_some_and(Wrapped::takes_the_rest);
        !is_all_target && !known::proxy::is_path_packed(self.text, self.parts)
    }

    /// For a value that stands in no link.
    pub fn of_value(text: &'a str, parts: &'a Parts) -> Self {
        Self { text, parts, named_charset: None, top_label: "", wrapped: None }
    }

    /// The legacy charset that the link names for one of its fields.
    fn charset_of(&self, range: Span, position: Position) -> Option<Charset> {
        let typed = range.of(self.text);
        let is_extended = matches!(position, Position::Value(name) if name.ends_with('*'));
        if (self.named_charset.is_none() && !is_extended) || !has_legacy_escapes(typed) {
            return None;
        }
        if is_extended && let Some(own) = Charset::of_extended_value(&Syntax::Escaped.text(typed)) {
            return own.legacy().is_some().then_some(own);
        }
        let is_in_query = self.parts.query.is_some_and(|query| query.contains(range));
        if takes_named_charset(is_in_query, decodes_to_utf8(typed)) { self.named_charset } else { None }
    }
}

/// Whether some escape's meaning depends on the charset.
fn has_legacy_escapes(typed: &str) -> bool {
    const ISO_2022_SHIFT: u8 = 0x1b;
    triplets(typed.as_bytes()).any(|(_, byte)| !byte.is_ascii() || byte == ISO_2022_SHIFT)
}

impl<'a> Examiner<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self {
            context,
            depth: 0,
            room: Room::new(limits::INFLATED_BYTES),
            rows_left: limits::ROWS,
            guesser: Guesser::new(context.wants),
            has_wrapper: false,
        }
    }

    /// Breaks one link down, with its layers, and adds what the checks find.
    pub fn link(&mut self, text: &str, parts: &Parts, parsed: Parse, findings: &mut Collector) -> Link {
        let host_names = self.host_names(parts, &parsed);
        let misread = password::misread_password(text, parts);
        match misread {
            Some(meant) => password::report(text, parts, meant, matches!(parsed, Some(Ok(_))), findings),
            None => check_authority(text, parts, &parsed, host_names.as_ref(), findings),
        }
        structure::check(text, parts, findings);

        let examined = ExaminedLink::new(text, parts);
        let query_syntax = parts.pair_syntax(text, self.context.plus);
        let mut link = Link {
            form: parts.form,
            scheme: parts.scheme.map(|scheme| self.unchecked(text, scheme, Syntax::Verbatim)),
            port: parts.port.map(|port| self.unchecked(text, port, parts.syntax())),
            default_port: parts.default_port(text),
            query: parts.query.map(|query| self.unchecked(text, query, query_syntax)),
            host_names,
            ..Link::default()
        };
        self.login_and_host(&examined, &mut link, findings);
        self.fragment(&examined, &mut link, findings);
        link.path = self.path(&examined, findings);
        if examined.has_own_rows() {
            link.segments = self.segments(&examined, findings);
            self.pairs(&examined, &mut link, findings);
        }
        let expiry = expiry::of(text, parts);
        secrets::check_expiry(parts, expiry, self.context.now, findings);
        if self.context.wants_everything() {
            link.facts = facts::of(text, parts, expiry, self.context.now);
        }
        link.layer = self.link_layer(&examined, findings).map(Box::new);
        if let Some(meant) = misread {
            // One repair mends the whole password, and other findings would quote it.
            findings.retain(|finding| finding.code == Code::PASSWORD_CHARACTERS || !meant.contains(finding.range));
        }
        link
    }

    fn host_names(&self, parts: &Parts, parsed: &Parse) -> Option<Host> {
        let (Some(_), Some(Ok(parsed))) = (parts.host, parsed) else { return None };
        if self.context.wants_everything() { Host::of(parsed) } else { Host::without_domain(parsed) }
    }

    fn login_and_host(&mut self, examined: &ExaminedLink, link: &mut Link, findings: &mut Collector) {
        let ExaminedLink { text, parts, .. } = *examined;
        link.user = parts.user.map(|user| self.checked(examined, user, Position::User, findings));
        link.password = parts.password.map(|password| self.checked(examined, password, Position::Password, findings));
        // The `%` before a zone starts no escape.
        link.host = parts.host.map(|host| match host::ipv6_zone(host.of(text)) {
            Some(_) => self.unchecked(text, host, parts.syntax()),
            None => self.checked(examined, host, Position::Host, findings),
        });
    }

    /// A fragment with parameters is checked pair by pair, and not as a whole.
    fn fragment(&mut self, examined: &ExaminedLink, link: &mut Link, findings: &mut Collector) {
        let ExaminedLink { text, parts, .. } = *examined;
        let Some(fragment) = parts.fragment else { return };
        let list = parts.list(text, PairList::Fragment);
        link.fragment = Some(if list.is_some() || parts.is_intent(text) {
            self.unchecked(text, fragment, parts.syntax())
        } else {
            self.checked(examined, fragment, Position::Fragment, findings)
        });
        if let Some(list) = list
            && list.start > fragment.start
        {
            let route = Span::new(fragment.start, list.start - 1);
            link.route = Some(self.checked(examined, route, Position::Fragment, findings));
        }
    }

    /// Only an address such as `mailto:`'s is checked as a whole. Other paths are checked by segment, or as a layer.
    fn path(&mut self, examined: &ExaminedLink, findings: &mut Collector) -> Part {
        let ExaminedLink { text, parts, .. } = *examined;
        let is_opaque = parts.has_opaque_path(text);
        if is_opaque && !parts.has_scheme(text, &["data", "javascript"]) {
            return self.checked(examined, parts.path, Position::Address, findings);
        }
        let mut path = self.unchecked(text, parts.path, parts.syntax());
        if !is_opaque && let Some((_, decoded)) = self.legacy_text(examined, parts.path, parts.syntax(), Position::Path)
        {
            path.decoded = decoded;
        }
        path
    }

    fn segments(&mut self, examined: &ExaminedLink, findings: &mut Collector) -> Vec<Part> {
        let ExaminedLink { text, parts, .. } = *examined;
        let mut segments = Vec::new();
        if parts.has_opaque_path(text) {
            return segments;
        }
        for segment in parts.segments(text) {
            if !self.take_row(segment, findings) {
                break;
            }
            segments.push(self.checked(examined, segment, Position::Path, findings));
        }
        segments
    }

    /// [`Self::field`], for a part that is no parameter.
    fn checked(&mut self, examined: &ExaminedLink, range: Span, position: Position, findings: &mut Collector) -> Part {
        self.field(examined, range, examined.parts.syntax(), position, Known::default(), findings)
    }

    /// A part that no check looks at. Where only faults are wanted, it has no text.
    fn unchecked(&self, text: &str, range: Span, syntax: Syntax) -> Part {
        let typed = if self.context.wants_everything() { range.of(text) } else { "" };
        Part { range, typed: typed.to_owned(), decoded: syntax.text(typed).into_owned(), detail: None }
    }

    /// Whether another row may be listed.
    pub fn take_row(&mut self, place: Span, findings: &mut Collector) -> bool {
        if self.rows_left == 0 {
            excess::report_row(place, findings);
            return false;
        }
        self.rows_left -= 1;
        true
    }

    /// The field's text in the user's charset or else in the one that the link names, if it is faultless in that.
    fn legacy_text(
        &self,
        examined: &ExaminedLink,
        range: Span,
        syntax: Syntax,
        position: Position,
    ) -> Option<(Charset, String)> {
        let typed = range.of(examined.text);
        // Decoding costs time, and the answer matters only with `keeps_utf8`.
        let is_utf8 = self.context.keeps_utf8 && decodes_to_utf8(typed);
        let charset = chosen_charset(self.context, is_utf8).or_else(|| examined.charset_of(range, position))?;
        if syntax == Syntax::Verbatim || triplets(typed.as_bytes()).next().is_none() {
            return None;
        }
        Some((charset, charset.read(typed, syntax == Syntax::Form)?))
    }

    /// Decodes one field, runs its checks, and opens its layers.
    pub fn field(
        &mut self,
        examined: &ExaminedLink,
        range: Span,
        syntax: Syntax,
        position: Position,
        known: Known,
        findings: &mut Collector,
    ) -> Part {
        let typed = range.of(examined.text);
        let mut part = Part { range, typed: typed.to_owned(), ..Part::default() };
        // Most fields are one plain word, in which no check can find anything.
        if typed.len() < SHORTEST_CHECKED_WORD && typed.bytes().all(crate::percent::sets::is_unreserved) {
            part.decoded = typed.to_owned();
            return part;
        }
        let bytes = syntax.bytes(typed);
        let field = CheckedField { typed, range, syntax, bytes: &bytes, position, known };
        let mut detail = Detail::default();
        if self.context.charset != Charset::UTF_8
            && !self.context.keeps_utf8
            && examined.charset_of(range, position) != Some(self.context.charset)
        {
            bytes::check_chosen_charset(&field, self.context.charset, findings);
        }
        if let Some((charset, text)) = self.legacy_text(examined, range, syntax, position) {
            escapes::check_percent_signs(&field, findings);
            if charset != self.context.charset {
                bytes::report_other_charset(&field, charset, &text, findings);
            }
            detail.charset = (text.as_bytes() != &*bytes).then(|| charset.name().to_owned());
            part.decoded = text;
        } else {
            detail.readings = bytes::check(&field, examined.top_label, &mut self.guesser, findings);
            part.decoded = match &bytes {
                Cow::Borrowed(_) => typed.to_owned(),
                Cow::Owned(bytes) => String::from_utf8_lossy_owned(bytes.clone()),
            };
            detail.binary = bytes::is_binary(&bytes);
            if detail.binary || part.decoded.as_bytes() != &*bytes {
                detail.hex = Some(hex(&bytes));
            }
        }
        if matches!(position, Position::Value(_) | Position::Path) && !detail.binary {
            values::check(&field, &part.decoded, findings);
        }
        if detail.hex.is_none() && matches!(position, Position::Name | Position::User | Position::Address) {
            escapes::check_encoded_twice(&field, &part.decoded, findings);
        }
        if detail.hex.is_none() && matches!(position, Position::Value(_) | Position::Path | Position::Fragment) {
            detail.layer = self.field_layer(&field, &part.decoded, findings);
        }
        part.detail = (detail != Detail::default()).then(|| Box::new(detail));
        part
    }
}

fn check_authority(text: &str, parts: &Parts, parsed: &Parse, names: Option<&Host>, findings: &mut Collector) {
    match (parsed, names) {
        (Some(Ok(parsed)), Some(names)) => host::check(text, parts, parsed, names, findings),
        // Database clients take these, though a browser would not.
        (Some(Err(_)), _) if parts.has_host_list(text) || parts.properties || parts.form == Form::Query => {}
        (Some(Err(_)), _) if database::needs_no_host(text, parts) => {}
        (Some(Err(error)), _) => host::report_refusal(text, parts, *error, findings),
        _ => {}
    }
}
