//! What is compared of a text: its link, out of any quotes or log line, and the rest of its request.

use super::align::align;
use super::item::Item;
use super::json;
use super::rows::Comparer;
use crate::diagnosis::paste::bare_link;
use crate::document::{Found, Head, Message, REFERRER, ReadingOptions, passages};
use crate::link::{self, Syntax};
use crate::report::Section;
use crate::text::invisible;

#[derive(Default, PartialEq)]
pub(super) struct ComparedText {
    pub link: String,
    pub request: Option<ComparedRequest>,
}

#[derive(Default, PartialEq)]
pub(super) struct ComparedRequest {
    method: String,
    status: String,
    values: Vec<RequestValue>,
}

#[derive(PartialEq)]
struct RequestValue {
    section: Section,
    name: String,
    typed: String,
    syntax: Syntax,
}

impl ComparedText {
    /// A text that is all a link, or holds several or none, is compared as it stands.
    pub fn of(text: &str) -> Self {
        let as_it_stands = || Self { link: text.to_owned(), request: None };
        // A parser drops tabs, even from a scheme.
        if link::split(text).is_some() || (text.contains('\t') && link::standard::parse(text, None).is_ok()) {
            return as_it_stands();
        }
        let (_, passages) = passages(text.as_bytes(), ReadingOptions { is_whole: true, ..ReadingOptions::default() })
            .unwrap_or_default();
        let (mut first, mut count) = (None, 0);
        for passage in &passages {
            passage.each_link(&mut |found| {
                // A log line is about its request.
                count += usize::from(found.field.place != REFERRER);
                first.get_or_insert_with(|| Self::of_found(found));
            });
        }
        match first {
            Some(Some(only)) if count == 1 => only,
            _ => as_it_stands(),
        }
    }

    /// `None` for a link that is all of its line, whose white space counts too.
    fn of_found(found: &Found) -> Option<Self> {
        let text = found.text();
        let Some(message) = found.field.message else {
            let link = bare_link(text).of(text);
            let is_enclosed =
                link.len() < text.trim_ascii().len() && invisible::find(text.trim_ascii()).next().is_none();
            let is_own_line = found.field.is_line() && found.origin().start == 0;
            return (is_enclosed || !is_own_line).then(|| Self { link: link.to_owned(), request: None });
        };
        let head = message.head();
        let link = requested_link(text, &head);
        let values = values_of(message, &head);
        let request = ComparedRequest { method: head.method, status: head.status, values };
        Some(Self { link, request: Some(request) })
    }
}

/// The whole link that a request with this `address` asks for.
fn requested_link(address: &str, head: &Head) -> String {
    let lacks_scheme = address.starts_with(char::is_alphanumeric) && !link::is_whole_link(address);
    let mut link = match &head.base {
        Some(base) if address.starts_with('/') => [base.trim_end_matches('/'), address].concat(),
        None if head.assumes_http && lacks_scheme => format!("http://{address}"),
        _ => address.to_owned(),
    };
    link::add_query(&mut link, &head.added_query);
    link
}

/// All but those of the query, which are compared as part of the link.
fn values_of(message: &dyn Message, head: &Head) -> Vec<RequestValue> {
    let mut values = Vec::new();
    message.values(&mut |value| {
        let (section, syntax) = (value.section, value.syntax);
        if !matches!(section, Section::Query | Section::Json) {
            let name = if section == Section::Header { value.name.to_ascii_lowercase() } else { value.name.to_owned() };
            values.push(RequestValue { section, name, typed: value.view.text().to_owned(), syntax });
        }
    });
    for &(name, value) in &head.default_headers {
        if !values.iter().any(|other| other.section == Section::Header && other.name == name) {
            values.push(RequestValue::verbatim(Section::Header, name.to_owned(), value.to_owned()));
        }
    }
    for body in message.json_bodies() {
        let Some(leaves) = json::leaves(&body) else {
            values.push(RequestValue::verbatim(Section::Body, String::new(), body));
            continue;
        };
        values.extend(leaves.into_iter().map(|leaf| RequestValue::verbatim(Section::Json, leaf.path, leaf.text)));
    }
    values
}

impl RequestValue {
    fn verbatim(section: Section, name: String, typed: String) -> Self {
        Self { section, name, typed, syntax: Syntax::Verbatim }
    }
}

impl Comparer {
    pub(super) fn methods(&mut self, requests: [&ComparedRequest; 2]) {
        self.row("method", false, requests.map(|request| Some(Item::meaning(&request.method, &request.method))));
        self.row("status", false, requests.map(|request| Some(Item::meaning(&request.status, &request.status))));
    }

    /// The order of headers, cookies and fields does not count.
    pub(super) fn values(&mut self, requests: [&ComparedRequest; 2]) {
        for section in Section::EVERY {
            let lists = requests
                .map(|request| request.values.iter().filter(|value| value.section == section).collect::<Vec<_>>());
            let keys = lists.each_ref().map(|list| {
                list.iter().map(|value| (&value.name, value.syntax.bytes(&value.typed))).collect::<Vec<_>>()
            });
            for indices in align(&keys[0], &keys[1]).matches {
                let values = [0, 1].map(|side| Some(lists[side][indices[side]?]));
                let name = values.iter().flatten().next().map_or("", |value| &value.name);
                let name = format!("{} {name}", section.noun());
                self.row(name.trim_end(), true, values.map(|value| Some(Item::value(&value?.typed, value?.syntax))));
            }
        }
    }
}
