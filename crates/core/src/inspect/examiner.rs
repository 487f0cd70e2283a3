//! Reads one link's parts, running the checks on each as it goes.

use std::borrow::Cow;

use super::{Parse, expiry, facts};
use crate::codec::Charset;
use crate::diagnosis::readings::Guesser;
use crate::diagnosis::{Field, Position, bytes, database, escapes, excess, host, password, secrets, structure, values};
use crate::finding::{Code, Collector};
use crate::known::{self, Known, Wrapped};
use crate::layers::Room;
use crate::link::{Form, Host, PairList, Parts, Syntax};
use crate::percent::triplets;
use crate::report::{Context, Detail, Link, Part};
use crate::text::{after_last, hex, lossy};
use crate::{Span, limits};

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
    /// For a value that stands in no link.
    pub fn of_value(text: &'a str, parts: &'a Parts) -> Self {
        Self { text, parts, named_charset: None, top_label: "", wrapped: None }
    }

    /// The legacy charset that the link names for one of its fields.
    fn charset_of(&self, range: Span, place: Position) -> Option<Charset> {
        let typed = range.of(self.text);
        let is_extended = matches!(place, Position::Value(name) if name.ends_with('*'));
        if (self.named_charset.is_none() && !is_extended) || !has_legacy_escapes(typed) {
            return None;
        }
        if is_extended && let Some(own) = Charset::of_extended_value(&Syntax::Escaped.text(typed)) {
            return own.legacy().and(Some(own));
        }
        let named = self.named_charset?;
        // Browsers write only the query in a page's charset, and the other parts in UTF-8.
        let is_in_query = self.parts.query.is_some_and(|query| query.contains(range));
        (is_in_query || str::from_utf8(&Syntax::Escaped.bytes(typed)).is_err()).then_some(named)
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
            guesser: Guesser::default(),
            has_wrapper: false,
        }
    }

    pub fn link(&mut self, text: &str, parts: &Parts, parsed: Parse, findings: &mut Collector) -> Link {
        let parsed_host = parsed.as_ref().and_then(|parsed| parsed.as_ref().ok()).filter(|_| parts.host.is_some());
        let host_names =
            parsed_host.and_then(if self.context.wants_only_faults { Host::without_domain } else { Host::of });
        let misread = password::misread_password(text, parts);
        match misread {
            Some(meant) => password::report(text, parts, meant, matches!(parsed, Some(Ok(_))), findings),
            None => check_authority(text, parts, &parsed, host_names.as_ref(), findings),
        }
        structure::check(text, parts, findings);

        let top_label = after_last(parts.host.unwrap_or_default().of(text), b'.');
        let source = ExaminedLink {
            text,
            parts,
            // Looking costs time, and changes nothing in plain ASCII.
            named_charset: if has_legacy_escapes(text) { super::named_charset(text, parts) } else { None },
            top_label,
            wrapped: known::unwrap(text, parts),
        };
        let has_own_rows =
            !source.wrapped.as_ref().is_some_and(Wrapped::takes_the_rest) && !known::proxy::is_path_packed(text, parts);
        let syntax = parts.syntax();
        let context = self.context;
        let plain = |range: Span, syntax: Syntax| unchecked_part(text, range, syntax, context);
        let mut link = Link {
            form: parts.form,
            scheme: parts.scheme.map(|scheme| plain(scheme, Syntax::Verbatim)),
            port: parts.port.map(|port| plain(port, syntax)),
            default_port: parts.default_port(text),
            query: parts.query.map(|query| plain(query, parts.pair_syntax(text, self.context.plus))),
            host_names,
            ..Link::default()
        };
        let mut other =
            |range: Span, syntax, place| self.field(&source, range, syntax, place, Known::default(), findings);
        link.user = parts.user.map(|user| other(user, syntax, Position::User));
        link.password = parts.password.map(|password| other(password, syntax, Position::Password));
        link.host = parts.host.map(|host| match host::ipv6_zone(host.of(text)) {
            Some(_) => plain(host, syntax),
            None => other(host, syntax, Position::Host),
        });
        let fragment_list = parts.list(text, PairList::Fragment);
        link.fragment = parts.fragment.map(|fragment| match fragment_list {
            Some(_) => plain(fragment, syntax),
            None if parts.is_intent(text) => plain(fragment, syntax),
            None => other(fragment, syntax, Position::Fragment),
        });
        if let Some((fragment, list)) =
            parts.fragment.zip(fragment_list).filter(|(fragment, list)| list.start > fragment.start)
        {
            link.route = Some(other(Span::new(fragment.start, list.start - 1), syntax, Position::Fragment));
        }

        if parts.has_opaque_path(text) {
            // Its content is a layer of the link, and may be any bytes.
            let is_content = parts.has_scheme(text, &["data", "javascript"]);
            link.path =
                if is_content { plain(parts.path, syntax) } else { other(parts.path, syntax, Position::Address) };
        } else {
            link.path = plain(parts.path, syntax);
            if let Some((_, decoded)) = self.legacy_text(&source, parts.path, syntax, Position::Path) {
                link.path.decoded = decoded;
            }
            for segment in parts.segments(text).filter(|_| has_own_rows) {
                if !self.take_row(segment, findings) {
                    break;
                }
                link.segments.push(self.field(&source, segment, syntax, Position::Path, Known::default(), findings));
            }
        }
        if has_own_rows {
            self.pairs(&source, &mut link, findings);
        }
        let expiry = expiry::of(text, parts);
        secrets::check_expiry(parts, expiry, self.context.now, findings);
        if !self.context.wants_only_faults {
            link.facts = facts::of(text, parts, expiry, self.context.now);
        }
        link.layer = self.link_layer(&source, findings).map(Box::new);
        if let Some(meant) = misread {
            // One repair mends the whole password, and other findings would quote it.
            findings.retain(|finding| finding.code == Code::PASSWORD_CHARACTERS || !meant.contains(finding.range));
        }
        link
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
        source: &ExaminedLink,
        range: Span,
        syntax: Syntax,
        place: Position,
    ) -> Option<(Charset, String)> {
        let charset = match self.context.charset {
            _ if self.context.keeps_utf8 && str::from_utf8(&syntax.bytes(range.of(source.text))).is_ok() => {
                source.charset_of(range, place)?
            }
            Charset::UTF_8 | Charset::BYTES => source.charset_of(range, place)?,
            chosen => chosen,
        };
        let typed = range.of(source.text);
        if syntax == Syntax::Verbatim || triplets(typed.as_bytes()).next().is_none() {
            return None;
        }
        Some((charset, charset.read(typed, syntax == Syntax::Form)?))
    }

    pub fn field(
        &mut self,
        source: &ExaminedLink,
        range: Span,
        syntax: Syntax,
        place: Position,
        known: Known,
        findings: &mut Collector,
    ) -> Part {
        let typed = range.of(source.text);
        let mut part = Part { range, typed: typed.to_owned(), ..Part::default() };
        // Most fields are one plain word, in which no check can find anything.
        if typed.len() < 10 && typed.bytes().all(crate::percent::sets::is_unreserved) {
            part.decoded = typed.to_owned();
            return part;
        }
        let bytes = syntax.bytes(typed);
        let field = Field { typed, range, syntax, bytes: &bytes, place, known };
        let mut detail = Detail::default();
        if self.context.charset != Charset::UTF_8
            && !self.context.keeps_utf8
            && source.charset_of(range, place) != Some(self.context.charset)
        {
            bytes::check_chosen_charset(&field, self.context.charset, findings);
        }
        if let Some((charset, text)) = self.legacy_text(source, range, syntax, place) {
            escapes::check_percent_signs(&field, findings);
            if charset != self.context.charset {
                bytes::report_other_charset(&field, charset, &text, findings);
            }
            detail.charset = (text.as_bytes() != &*bytes).then(|| charset.name().to_owned());
            part.decoded = text;
        } else {
            detail.readings = bytes::check(&field, source.top_label, &mut self.guesser, findings);
            part.decoded = if matches!(bytes, Cow::Borrowed(_)) { typed.to_owned() } else { lossy(bytes.to_vec()) };
            detail.binary = bytes::is_binary(&bytes);
            if detail.binary || part.decoded.as_bytes() != &*bytes {
                detail.hex = Some(hex(&bytes));
            }
        }
        if matches!(place, Position::Value(_) | Position::Path) && !detail.binary {
            values::check(&field, &part.decoded, findings);
        }
        if detail.hex.is_none() && matches!(place, Position::Name | Position::User | Position::Address) {
            escapes::check_encoded_twice(&field, &part.decoded, findings);
        }
        if detail.hex.is_none() && matches!(place, Position::Value(_) | Position::Path | Position::Fragment) {
            detail.layer = self.field_layer(&field, &part.decoded, findings);
        }
        part.detail = (detail != Detail::default()).then(|| Box::new(detail));
        part
    }
}

/// A part that no check looks at. Where only faults are wanted, it has no text.
fn unchecked_part(text: &str, range: Span, syntax: Syntax, context: &Context) -> Part {
    let typed = if context.wants_only_faults { "" } else { range.of(text) };
    Part { range, typed: typed.to_owned(), decoded: syntax.text(typed).into_owned(), detail: None }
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
