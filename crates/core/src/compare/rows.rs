//! Sets two links side by side, a row for each part and parameter.

use std::borrow::Cow;

use super::{Row, Side, Status, align, marks};
use crate::diagnosis::characters::composed;
use crate::export::writers;
use crate::inspect::nested_link;
use crate::link::{Pair, Parts, Syntax, Table, standard, without_dot_segments};
use crate::percent::Plus;
use crate::{Span, limits};

/// Naming the functions is slow, and says the same of every row.
const MOST_ATTRIBUTED: usize = 10;

/// Which functions write the two spellings, if some do.
fn attribution((a, b): (&str, &str)) -> Option<String> {
    let [of_a, of_b] = [a, b].map(|typed| if typed.len() < 1000 { writers(typed) } else { Vec::new() });
    // `a+b` has writers for each reading of its plus, and the one that counts is the text that both stand for.
    let (a, b) = of_a.iter().find_map(|a| Some((a, of_b.iter().find(|b| b.text == a.text)?)))?;
    let [a, b] = [a, b].map(|group| group.writers[..group.writers.len().min(3)].join(", "));
    Some(format!("A is as written by {a}. B is as written by {b}."))
}

/// One side of a row.
pub(super) struct Item<'a> {
    typed: Cow<'a, str>,
    shown: Cow<'a, str>,
    meaning: Cow<'a, [u8]>,
}

impl<'a> Item<'a> {
    pub(super) fn read(typed: &'a str, syntax: Syntax) -> Self {
        let meaning = syntax.bytes(typed);
        // Two different bad bytes would both show as U+FFFD.
        let shown = if str::from_utf8(&meaning).is_ok() { syntax.text(typed) } else { typed.into() };
        Self { typed: typed.into(), shown, meaning }
    }

    pub(super) fn meaning(typed: &'a str, meaning: &str) -> Self {
        Self { typed: typed.into(), shown: meaning.to_owned().into(), meaning: meaning.as_bytes().to_vec().into() }
    }
}

pub(super) type Source<'a> = (&'a str, &'a Parts);

#[derive(Default)]
pub(super) struct Comparer {
    pub rows: Vec<Row>,
    pub differences: usize,
    pub changes_meaning: bool,
    depth: usize,
    bytes_left: usize,
}

impl Comparer {
    pub(super) fn new() -> Self {
        Self { bytes_left: limits::INFLATED_BYTES, ..Self::default() }
    }

    pub(super) fn links(&mut self, a: Source, b: Source) {
        let mut part =
            |name, read: for<'a> fn(Source<'a>) -> Option<Item<'a>>| self.row(name, false, [a, b].map(read), None);
        part("scheme", |(text, parts)| {
            let scheme = Some(parts.scheme_name(text)).filter(|scheme| !scheme.is_empty())?;
            Some(Item::meaning(parts.scheme.unwrap_or_default().of(text), &scheme.to_ascii_lowercase()))
        });
        part("user", |(text, parts)| Some(Item::read(parts.user?.of(text), parts.syntax())));
        part("password", |(text, parts)| Some(Item::read(parts.password?.of(text), parts.syntax())));
        part("host", |(text, parts)| {
            let typed = parts.host?.of(text);
            let parsed = standard::parse(&format!("https://{typed}"), None).ok().and_then(|parsed| parsed.host);
            Some(Item::meaning(typed, &parsed.filter(|_| parts.special).unwrap_or_else(|| typed.to_ascii_lowercase())))
        });
        if a.1.port.is_some() || b.1.port.is_some() {
            part("port", |(text, parts)| {
                let typed = parts.port.unwrap_or_default().of(text);
                let number = if typed.is_empty() { Some(parts.default_port(text)?) } else { typed.parse().ok() };
                Some(Item::meaning(typed, &number.map_or_else(|| typed.to_owned(), |number| number.to_string())))
            });
        }
        part("path", path);
        self.pairs(a, b, Table::Query);
        if a.1.list(a.0, Table::Fragment).is_some() && b.1.list(b.0, Table::Fragment).is_some() {
            let route = |(text, parts): Source<'_>| {
                Some(Span::new(parts.fragment?.start, parts.list(text, Table::Fragment)?.start))
            };
            self.row(
                "fragment",
                false,
                [a, b].map(|source| Some(Item::read(route(source)?.of(source.0), Syntax::Escaped))),
                None,
            );
            self.pairs(a, b, Table::Fragment);
        } else {
            self.row(
                "fragment",
                false,
                [a, b].map(|(text, parts)| Some(Item::read(parts.fragment?.of(text), Syntax::Escaped))),
                None,
            );
        }
    }

    fn pairs(&mut self, a: Source, b: Source, table: Table) {
        let pairs = [a, b].map(|(text, parts)| parts.pairs(text, table).collect::<Vec<Pair>>());
        let syntaxes = [a, b].map(|(text, parts)| parts.pair_syntax(text, Plus::Query));
        let texts = [a.0, b.0];
        let keys = [0, 1].map(|side| {
            let key = |pair: &Pair| {
                let read = |span: Span| syntaxes[side].bytes(span.of(texts[side]));
                (read(pair.name), pair.value.map(read))
            };
            pairs[side].iter().map(key).collect::<Vec<_>>()
        });
        let alignment = align::align(&keys[0], &keys[1]);
        self.changes_meaning |= alignment.repeats_reordered;
        for matched in alignment.matches {
            let pair = |side: usize| Some(pairs[side][matched.indices[side]?]);
            let name = |side: usize| Some(pair(side)?.name.of(texts[side]));
            // Where the names are spelled differently, or one lacks its `=`, the values alone would look the same.
            let whole = matched.indices.iter().all(Option::is_some)
                && (name(0) != name(1)
                    || pair(0).map(|pair| pair.value.is_some()) != pair(1).map(|pair| pair.value.is_some()));
            let items = [0, 1].map(|side| {
                let range = if whole { pair(side)?.whole } else { pair(side)?.value_or_empty() };
                Some(Item::read(range.of(texts[side]), syntaxes[side]))
            });
            let side = usize::from(matched.indices[0].is_none());
            self.row(&syntaxes[side].text(name(side).unwrap_or_default()), true, items, matched.moved());
        }
    }

    pub(super) fn row(&mut self, name: &str, is_parameter: bool, items: [Option<Item>; 2], moved: Option<[usize; 2]>) {
        let status = match &items {
            [None, None] => return,
            [Some(a), Some(b)] if a.meaning != b.meaning => Status::Changed,
            [Some(_), Some(_)] if moved.is_some() => Status::Reordered,
            [Some(a), Some(b)] if a.typed != b.typed => Status::Respelled,
            [Some(a), Some(_)] if a.typed.is_empty() && !is_parameter => return,
            [Some(_), Some(_)] => Status::Same,
            [None, Some(_)] => Status::Added,
            [Some(_), None] => Status::Removed,
        };
        self.differences += usize::from(status != Status::Same);
        self.changes_meaning |= matches!(status, Status::Changed | Status::Added | Status::Removed);
        if self.rows.len() >= limits::ROWS {
            return;
        }
        let looks_alike =
            matches!(&items, [Some(a), Some(b)] if composed(&a.shown) == composed(&b.shown) && a.typed != b.typed);
        let [a, b] = items.each_ref().map(|item| {
            item.as_ref()
                .map(|item| if looks_alike || status == Status::Respelled { &*item.typed } else { &*item.shown })
        });
        let [marks_a, marks_b] = a.zip(b).map(|(a, b)| marks::differences(a, b)).unwrap_or_default();
        let note = match (status, moved) {
            (Status::Reordered, Some([from, to])) => Some(format!("Parameter {} in A, and {} in B.", from + 1, to + 1)),
            (Status::Respelled, _) if is_parameter && self.differences <= MOST_ATTRIBUTED => {
                a.zip(b).and_then(attribution)
            }
            _ => None,
        };
        let side = |text: Option<&str>, marks| Some(Side { text: text?.to_owned(), marks });
        self.rows.push(Row {
            depth: self.depth,
            name: name.to_owned(),
            is_parameter,
            status,
            a: side(a, marks_a),
            b: side(b, marks_b),
            note,
        });

        let Some((a, b)) =
            a.zip(b).filter(|_| status == Status::Changed && is_parameter && self.depth < limits::LAYERS)
        else {
            return;
        };
        if let Some(((parts_a, parts_b), left)) =
            nested_link(a).zip(nested_link(b)).zip(self.bytes_left.checked_sub(a.len() + b.len()))
        {
            (self.bytes_left, self.depth) = (left, self.depth + 1);
            self.links((a, &parts_a), (b, &parts_b));
            self.depth -= 1;
        }
    }
}

/// A path means its decoded segments, so `%2F` is not `/`, but `%7e` is `~`.
fn path<'a>((text, parts): Source<'a>) -> Option<Item<'a>> {
    let typed = parts.path.of(text);
    if parts.authority.is_none() && !typed.starts_with('/') {
        return Some(Item {
            meaning: Syntax::Escaped.bytes(&typed.replace("%2f", "%252F").replace("%2F", "%252F")).into_owned().into(),
            ..Item::read(typed, parts.syntax())
        });
    }
    let segments = without_dot_segments(parts.segments(text).map(|segment| segment.of(text)));
    let spelled: Vec<String> = segments
        .iter()
        .map(|segment| crate::percent::sets::escape(parts.syntax().bytes(segment), crate::percent::sets::COMPONENT))
        .collect();
    let root = if typed.is_empty() && !parts.special { "" } else { "/" };
    Some(Item {
        meaning: format!("{root}{}", spelled.join("/")).into_bytes().into(),
        ..Item::read(typed, parts.syntax())
    })
}
