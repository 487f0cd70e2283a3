//! Works out the cells of one link, each only when it is asked for.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::{Column, Entry, object};
use crate::codec::Charset;
use crate::diagnosis::paste::Paste;
use crate::inspect::{legacy_charset, named_charset, split_with_base};
use crate::link::{self, Form, Host, PairList, Parts, Syntax, standard};
use crate::report::Context;
use crate::{Span, compare, known, limits};

/// One link's cells.
pub struct Row<'a> {
    pub entry: Entry<'a>,
    context: &'a Context,
    /// `None` inside if the link cannot be split. It is boxed, as moving it showed in the time.
    meant: OnceCell<Option<Box<Meant<'a>>>>,
}

/// The link whose parts are given: without damage that hides it, and resolved against any base.
struct Meant<'a> {
    text: Cow<'a, str>,
    parts: Parts,
    named_charset: OnceCell<Option<Charset>>,
}

impl<'a> Row<'a> {
    /// It does no work until a cell is asked for.
    #[inline]
    pub fn new(entry: Entry<'a>, context: &'a Context) -> Self {
        Self { entry, context, meant: OnceCell::new() }
    }

    /// `None` if the link has no such thing. A parameter that is repeated gives its first value.
    pub fn cell(&self, column: &Column) -> Option<Cow<'_, str>> {
        let Entry { link, line, place, label, method, status, faults, .. } = self.entry;
        let text: Cow<str> = match column {
            Column::Line => line.to_string().into(),
            Column::Link => link.into(),
            Column::Place => place.into(),
            Column::Label => label.into(),
            Column::Method => method.into(),
            Column::Status => status.into(),
            Column::Findings => faults.iter().map(|fault| fault.code.as_str()).collect::<Vec<_>>().join(",").into(),
            Column::Target => self.unwrapped().map_or(link.into(), |(_, target)| target.into()),
            Column::Object => object::nested_json(self.parameters()).into(),
            Column::Parameter(name) => return self.values_of(name).next(),
            Column::Form(name) => return self.form_values(name).next().map(Cow::from),
            _ => return self.part(self.meant()?, column),
        };
        (!text.is_empty()).then_some(text)
    }

    /// [`Self::cell`], with each value apart where there are several.
    pub(super) fn each_value(&self, column: &Column, visit: &mut dyn FnMut(&str)) {
        match column {
            Column::Findings => self.entry.faults.iter().for_each(|fault| visit(fault.code.as_str())),
            Column::Parameter(name) => self.values_of(name).for_each(|value| visit(&value)),
            Column::EveryParameter => self.parameters().for_each(|(_, value)| visit(&value.unwrap_or_default())),
            Column::Form(name) => self.form_values(name).for_each(visit),
            _ => self.cell(column).iter().for_each(|value| visit(value)),
        }
    }

    /// Whether the column's cell leaves out a repeat that differs from it.
    pub fn hides_repeat(&self, column: &Column) -> bool {
        let Column::Parameter(name) = column else { return false };
        let mut values = self.values_of(name);
        values.next().is_some_and(|first| values.any(|value| value != first))
    }

    /// Equal for the links that [`compare::compare`] calls the same.
    pub fn identity(&self) -> u128 {
        compare::identity(self.meant().map_or(self.entry.link, |meant| &meant.text))
    }

    /// The outermost wrapper's name, and where the wrappers lead.
    pub(super) fn unwrapped(&self) -> Option<(&'static str, String)> {
        let Meant { text, parts, .. } = self.meant()?;
        known::unwrap_all(text, parts)
    }

    /// The query's names and values, decoded.
    pub(super) fn parameters(&self) -> impl Iterator<Item = (Cow<'_, str>, Option<Cow<'_, str>>)> {
        self.meant().into_iter().flat_map(move |meant| {
            let syntax = meant.parts.pair_syntax(&meant.text, self.context.plus);
            let read = move |range| self.decoded(meant, range, syntax);
            meant.parts.pairs(&meant.text, PairList::Query).map(move |pair| (read(pair.name), pair.value.map(read)))
        })
    }

    fn values_of(&self, name: &str) -> impl Iterator<Item = Cow<'_, str>> {
        self.meant().into_iter().flat_map(move |meant| {
            let syntax = meant.parts.pair_syntax(&meant.text, self.context.plus);
            let pairs = meant.parts.pairs(&meant.text, PairList::Query);
            let named = pairs.filter(move |pair| self.decoded(meant, pair.name, syntax) == name);
            named.map(move |pair| self.decoded(meant, pair.value_or_empty(), syntax))
        })
    }

    fn form_values(&self, name: &str) -> impl Iterator<Item = &str> {
        let form = self.entry.request.into_iter().flat_map(|request| &request.form);
        form.filter(move |(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    fn meant(&self) -> Option<&Meant<'a>> {
        self.meant.get_or_init(|| self.work_out_meant()).as_deref()
    }

    fn work_out_meant(&self) -> Option<Box<Meant<'a>>> {
        let Entry { link, request, .. } = self.entry;
        if link.len() > limits::LINK_BYTES {
            return None;
        }
        let mut text = Paste::uncovered(link).map_or(Cow::from(link), Cow::from);
        if let Some(request) = request {
            link::add_query(text.to_mut(), &request.added_query);
        }
        let base = self.context.base.as_deref().or(request.and_then(|request| request.base.as_deref()));
        let is_path = self.entry.is_path_like_host;
        let parts = if is_path { Parts::of_path(&text) } else { split_with_base(&text, base)? };
        let mut meant = Box::new(Meant { text, parts, named_charset: OnceCell::new() });
        if base.is_some() && meant.parts.scheme.is_none() {
            let reference = [if is_path { standard::PATH_GUARD } else { "" }, &meant.text].concat();
            if let Some(Ok(resolved)) = standard::parse_as(&reference, &split_with_base(&reference, base)?, base) {
                meant.parts = Parts::of_reference(&resolved.href);
                meant.text = resolved.href.into();
            }
        }
        Some(meant)
    }

    fn part<'m>(&self, meant: &'m Meant, column: &Column) -> Option<Cow<'m, str>> {
        let Meant { text, parts, .. } = meant;
        let decoded = |range: Option<Span>| Some(self.decoded(meant, range?, parts.syntax()));
        match column {
            Column::Href => Some(standard::parse_as(text, parts, None)?.ok()?.href.into()),
            Column::Scheme => Some(parts.scheme?.of(text).to_ascii_lowercase().into()),
            Column::User => decoded(parts.user),
            Column::Host => standard::host(text, parts),
            Column::Domain => Some(Host::of(&standard::parse_as(text, parts, None)?.ok()?)?.domain?.into()),
            Column::Port => parts.port.filter(|port| !port.is_empty()).map(|port| port.of(text).into()),
            Column::Path if parts.form == Form::Query => None,
            Column::Path if parts.path.is_empty() && parts.special && parts.host.is_some() => Some("/".into()),
            Column::Path => decoded(Some(parts.path)),
            Column::Query => Some(parts.query?.of(text).into()),
            Column::Fragment => decoded(parts.fragment),
            _ => None,
        }
    }

    /// What is no text in the charset stays escaped, since decoding would lose it.
    fn decoded<'m>(&self, meant: &'m Meant, range: Span, syntax: Syntax) -> Cow<'m, str> {
        let Meant { text, parts, .. } = meant;
        let typed = range.of(text);
        let Cow::Owned(bytes) = syntax.bytes(typed) else { return typed.into() };
        if bytes.is_ascii() && self.context.charset.legacy().is_none() {
            return String::from_utf8_lossy_owned(bytes).into();
        }
        let utf8 = String::from_utf8(bytes).ok();
        let is_in_query = parts.query.is_some_and(|query| query.contains(range));
        let named = || *meant.named_charset.get_or_init(|| named_charset(text, parts));
        let legacy = legacy_charset(self.context, is_in_query, utf8.is_some(), named);
        legacy.and_then(|charset| charset.read(typed, syntax == Syntax::Form)).or(utf8).map_or(typed.into(), Cow::from)
    }
}
