//! A plain link's parts and parameters, by the splitter alone. That needs no table, so the page has them before its
//! worker has loaded, and in a keystroke's own frame.

use crate::Span;
use crate::link::{Pair, PairList, Parts, Syntax};
use crate::percent::Plus;
use crate::report::{Link, Parameter, Part};

/// The outline of `text`, if it is one web link that nothing more can be said against reading as it stands.
pub fn outline(text: &str, plus: Plus) -> Option<Link> {
    // Anything else may be damage, a carrier's own, or a placeholder.
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~:/?#@!$&*+,=%".contains(&byte);
    let may_be_damaged = ["=3D", "&amp", "%%"].iter().any(|sign| text.contains(sign));
    let parts = Parts::of_reference(text);
    let is_web_link = parts.special && parts.scheme.is_some() && parts.host.is_some() && parts.user.is_none();
    let is_text = str::from_utf8(&Syntax::Escaped.bytes(text)).is_ok_and(|text| !text.contains(char::is_control));
    if !is_web_link || !text.bytes().all(is_plain) || may_be_damaged || !is_text {
        return None;
    }
    let part = |range: Span| Part::plain(text, range, parts.syntax());
    let in_pair = |range: Span| Part::plain(text, range, parts.pair_syntax(text, plus));
    let parameter =
        |pair: Pair| Parameter { name: in_pair(pair.name), value: pair.value.map(in_pair), repeats: 1, meaning: None };
    let [parameters, fragment_parameters]: [Vec<Parameter>; 2] =
        [PairList::Query, PairList::Fragment].map(|pair_list| parts.pairs(text, pair_list).map(parameter).collect());
    Some(Link {
        scheme: parts.scheme.map(part),
        host: parts.host.map(part),
        port: parts.port.map(part),
        default_port: parts.default_port(text),
        path: part(parts.path),
        segments: parts.segments(text).map(part).collect(),
        query: parts.query.map(in_pair),
        parameter_count: parameters.len(),
        parameters,
        fragment: parts.fragment.map(part),
        fragment_parameters,
        ..Link::default()
    })
}

impl Link {
    /// Takes over the text of each part of `outline` that it has too. Its ranges, layers and meanings stay.
    pub fn follow(&mut self, outline: Self) {
        self.path.follow(outline.path);
        let single_parts =
            [(&mut self.host, outline.host), (&mut self.port, outline.port), (&mut self.fragment, outline.fragment)];
        for (old, new) in single_parts {
            follow_if_both(old, new);
        }
        // Once a row has come or gone, the others no longer stand at their own places.
        if self.parameters.len() == outline.parameters.len() {
            for (old, new) in self.parameters.iter_mut().zip(outline.parameters) {
                old.name.follow(new.name);
                follow_if_both(&mut old.value, new.value);
            }
        }
    }
}

fn follow_if_both(old: &mut Option<Part>, new: Option<Part>) {
    if let Some((old, new)) = old.as_mut().zip(new) {
        old.follow(new);
    }
}

impl Part {
    fn plain(text: &str, range: Span, syntax: Syntax) -> Self {
        let typed = range.of(text);
        Self { range, typed: typed.to_owned(), decoded: syntax.text(typed).into_owned(), detail: None }
    }

    fn follow(&mut self, new: Self) {
        let is_utf8 = self.detail.as_ref().is_none_or(|detail| detail.charset.is_none());
        if is_utf8 {
            (self.typed, self.decoded) = (new.typed, new.decoded);
        }
    }
}
