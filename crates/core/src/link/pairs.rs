//! Lists of `name=value` pairs: the query's, and the fragment's.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Parts;
use super::template::{last_placeholder, until_delimiter};
use crate::Span;
use crate::percent::form::{is_form_body, keeps_plus, quoted_len};
use crate::percent::{Plus, unescape, unescape_text};
use crate::text::{has_any, is_one_of};

/// Which of a link's two lists of pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PairList {
    Query,
    Fragment,
}

/// The ranges of one `name=value`, as typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub whole: Span,
    pub name: Span,
    /// `None` for `debug`, empty for `debug=`.
    pub value: Option<Span>,
}

/// How a part of a link is to be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    /// Escapes, and `+` for a space.
    Form,
    /// Escapes only.
    Escaped,
    /// Not a URL's part: every character stands for itself.
    Verbatim,
}

impl Syntax {
    /// The bytes that `typed` stands for.
    pub fn bytes(self, typed: &str) -> Cow<'_, [u8]> {
        if self == Self::Verbatim { typed.as_bytes().into() } else { unescape(typed.as_bytes(), self == Self::Form) }
    }

    /// The text that `typed` stands for, with U+FFFD for what is not UTF-8.
    pub fn text(self, typed: &str) -> Cow<'_, str> {
        if self == Self::Verbatim { typed.into() } else { unescape_text(typed, self == Self::Form) }
    }
}

impl Pair {
    /// The pairs of `list`, cut at `separator` and then at the first `=`. Nothing between two separators is no pair.
    pub fn list(text: &str, list: Span, separator: u8) -> impl Iterator<Item = Self> {
        let mut at = list.start;
        std::iter::from_fn(move || {
            let text = &text[..list.end];
            at += text.as_bytes()[at..].iter().take_while(|&&byte| byte == separator).count();
            if at == list.end {
                return None;
            }
            let pair = Self::starting_at(text, at, separator);
            at = pair.whole.end;
            Some(pair)
        })
    }

    /// The pair at `start`, where no separator stands. `text` ends with the list.
    #[inline]
    fn starting_at(text: &str, start: usize, separator: u8) -> Self {
        let bytes = text.as_bytes();
        let name = Span::sized(start, triplet_loops::until(&bytes[start..], &[b'=', separator]));
        let [b'=', value @ ..] = &bytes[name.end..] else {
            // The separator that ended the name may have been a placeholder's.
            let whole = Span::new(start, until_delimiter(text, name.end, separator));
            return Self { whole, name: whole, value: None };
        };
        // In a connection string, a value that holds a `;` is quoted.
        let quoted = if separator == b';' { quoted_len(value).unwrap_or(0) } else { 0 };
        let end = until_delimiter(text, name.end + 1 + quoted, separator);
        Self { whole: Span::new(start, end), name, value: Some(Span::new(name.end + 1, end)) }
    }

    /// The value's range, or an empty one after a name that has no `=`.
    pub fn value_or_empty(self) -> Span {
        self.value.unwrap_or(Span::sized(self.whole.end, 0))
    }
}

impl Parts {
    /// The range that holds a list's pairs. A fragment has one if it is `a=1&b=2` or `/route?a=1`.
    pub fn list(&self, text: &str, which: PairList) -> Option<Span> {
        let is_content = !self.special && self.has_scheme(text, &["data", "javascript"]);
        if is_content {
            return None;
        }
        if which == PairList::Query {
            let query = self.query?;
            // `{&page}` stands for further pairs, and is no part of the last one's value.
            let further = last_placeholder(text, query, "{&");
            return Some(Span::new(query.start, further.map_or(query.end, |further| further.start)));
        }
        let fragment = self.fragment?;
        let typed = fragment.of(text);
        if self.is_intent(text) {
            return None;
        }
        match typed.find(['?', '=']) {
            Some(mark) if typed[mark..].starts_with('?') => {
                let list = Span::new(fragment.start + mark + 1, fragment.end);
                let is_route = typed.starts_with(['/', '!']);
                (is_route || list.of(text).contains('=')).then_some(list)
            }
            _ => is_form_body(typed.as_bytes()).then_some(fragment),
        }
    }

    /// Whether the fragment is Android's `Intent;…;end`, which has pairs of its own kind.
    pub(crate) fn is_intent(&self, text: &str) -> bool {
        self.fragment.is_some_and(|fragment| fragment.of(text).starts_with("Intent;"))
    }

    /// Whether a connection string is for ODBC, which takes braces where .NET's own clients take quotes.
    pub(super) fn names_odbc_driver(text: &str, list: Span) -> bool {
        Pair::list(text, list, b';').any(|pair| is_one_of(pair.name.of(text).trim(), &["Driver", "DSN", "FileDSN"]))
    }

    /// What stands between two pairs.
    pub fn separator(&self) -> u8 {
        if self.properties { b';' } else { b'&' }
    }

    /// The pairs of one list, in order. There are none if the link lacks it.
    pub fn pairs<'a>(&self, text: &'a str, which: PairList) -> impl Iterator<Item = Pair> + use<'a> {
        Pair::list(text, self.list(text, which).unwrap_or_default(), self.separator())
    }

    /// Each pair's decoded name and its range, by name. Pairs of one name keep their order, which servers may rely on.
    pub(crate) fn pairs_by_name<'a>(
        &self,
        text: &'a str,
        which: PairList,
        syntax: Syntax,
    ) -> Vec<(Cow<'a, [u8]>, Span)> {
        let mut pairs: Vec<_> =
            self.pairs(text, which).map(|pair| (syntax.bytes(pair.name.of(text)), pair.whole)).collect();
        crate::order::sort_by(&mut pairs, |(a, _), (b, _)| a.cmp(b));
        pairs
    }

    /// The pairs that follow a `;` in the path's segments, as in `/cart;jsessionid=1`.
    pub(crate) fn matrix_pairs<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Pair> + 'a {
        let has_pairs = !self.is_verbatim() && has_any(self.path.of(text), b";");
        let lists = self
            .segments(text)
            .take(if has_pairs { usize::MAX } else { 0 })
            .filter_map(|segment| Some(Span::new(segment.start + segment.of(text).find(';')?, segment.end)));
        lists.flat_map(|list| Pair::list(text, list, b';')).filter(|pair| pair.value.is_some())
    }

    /// How everything but the pairs is read.
    pub fn syntax(&self) -> Syntax {
        if self.is_verbatim() { Syntax::Verbatim } else { Syntax::Escaped }
    }

    /// How the pairs are read, under this rule for `+`.
    pub fn pair_syntax(&self, text: &str, plus: Plus) -> Syntax {
        match plus {
            _ if self.is_verbatim() => Syntax::Verbatim,
            Plus::Query if keeps_plus(self.scheme_name(text).as_bytes()) => Syntax::Escaped,
            Plus::Query | Plus::Space => Syntax::Form,
            Plus::Literal => Syntax::Escaped,
        }
    }

    /// The first value in the query under `name`, decoded.
    pub(crate) fn parameter<'a>(&self, text: &'a str, name: &str) -> Option<Cow<'a, str>> {
        let pair = self.pairs(text, PairList::Query).find(|pair| pair.name.of(text).eq_ignore_ascii_case(name))?;
        Some(self.pair_syntax(text, Plus::Query).text(pair.value?.of(text)))
    }
}

/// Puts more pairs at the end of the link's query.
pub(crate) fn add_query(link: &mut String, pairs: &str) {
    if pairs.is_empty() {
        return;
    }
    let end = link.find('#').unwrap_or(link.len());
    let separator = match link[..end].split_once('?') {
        None => "?",
        Some((_, query)) if query.is_empty() || query.ends_with('&') => "",
        Some(_) => "&",
    };
    link.insert_str(end, &[separator, pairs].concat());
}
