//! Compares two links part by part and parameter by parameter, through repeats and nested links.

mod align;
mod marks;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::codec::{Mark, Plus};
use crate::diagnosis::characters::composed;
use crate::edit::without_dot_segments;
use crate::export::writers;
use crate::inspect::nested_link;
use crate::link::{self, Pair, Parts, Syntax, Table, standard};
use crate::text::{counted, quote};
use crate::{Span, limits};

/// Naming the functions is slow, and says the same of every row.
const MOST_ATTRIBUTED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Identical,
    SameMeaning,
    Different,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Same,
    Changed,
    Added,
    Removed,
    Reordered,
    Respelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub verdict: Verdict,
    /// One sentence on the difference that matters most. Quoted text stands between backticks.
    pub summary: String,
    /// Rows that differ, at any depth. Past [`limits::ROWS`] they are counted but not listed.
    pub differences: usize,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// How many links deep. A nested link's rows follow the row of the value that holds it.
    pub depth: usize,
    /// A part's name, or a parameter's.
    pub name: String,
    pub is_parameter: bool,
    pub status: Status,
    pub a: Option<Side>,
    pub b: Option<Side>,
    /// Where a pair moved to, or which functions write each spelling.
    pub note: Option<String>,
}

/// Decoded where the meaning differs, and as typed where only the spelling does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub text: String,
    pub marks: Vec<Mark>,
}

impl Verdict {
    pub const fn label(self) -> &'static str {
        ["Identical", "Same meaning", "Different"][self as usize]
    }
}

impl Status {
    pub const fn label(self) -> &'static str {
        ["same", "changed", "added", "removed", "reordered", "spelled differently"][self as usize]
    }
}

/// `None` if either text is past the limit on a link's length.
///
/// ```
/// use triplet_core::compare::{Verdict, compare};
/// let comparison = compare("https://example.com:443/?q=a+b", "https://example.com/?q=a%20b").unwrap();
/// assert_eq!(comparison.verdict, Verdict::SameMeaning);
/// ```
pub fn compare(a: &str, b: &str) -> Option<Comparison> {
    if a.len().max(b.len()) > limits::LINK_BYTES {
        return None;
    }
    // A line's end comes with copying. A space does too, but then so does the refusal that it causes.
    let [a, b] = [a, b].map(|text| text.trim_matches(['\r', '\n']));
    let mut comparer = Comparer { bytes_left: limits::INFLATED_BYTES, ..Comparer::default() };
    match link::split(a).zip(link::split(b)) {
        Some((parts_a, parts_b)) => {
            if let Some(comparison) = against_nested([(a, &parts_a), (b, &parts_b)]) {
                return Some(comparison);
            }
            comparer.links((a, &parts_a), (b, &parts_b));
        }
        None => comparer.row("text", false, [a, b].map(|text| Some(Item::read(text, Syntax::Escaped))), None),
    }
    if a != b && comparer.differences == 0 {
        // What differs lies between the parts: a space at an end, an empty query, a doubled `&`.
        comparer.row("link", false, [a, b].map(|text| Some(Item::meaning(text, ""))), None);
    }
    let verdict = match (a == b, comparer.changes_meaning) {
        (true, _) => Verdict::Identical,
        (false, false) => Verdict::SameMeaning,
        (false, true) => Verdict::Different,
    };
    Some(Comparison {
        verdict,
        summary: summary(verdict, &comparer),
        differences: comparer.differences,
        rows: comparer.rows,
    })
}

/// A registered address beside a sign-in request is compared with that request's `redirect_uri`.
fn against_nested(sources: [Source; 2]) -> Option<Comparison> {
    const NAME: &str = "redirect_uri";
    let nested = sources.map(|(text, parts)| parts.parameter(text, NAME));
    let ([Some(_), None] | [None, Some(_)]) = nested else { return None };
    let [host_a, host_b] = sources.map(|(text, parts)| parts.host.unwrap_or_default().of(text));
    if host_a.eq_ignore_ascii_case(host_b)
        || sources.iter().all(|(text, parts)| parts.parameter(text, "client_id").is_some())
    {
        return None;
    }
    let texts = [0, 1].map(|side| nested[side].as_deref().unwrap_or(sources[side].0));
    let mut comparer = Comparer { bytes_left: limits::INFLATED_BYTES, ..Comparer::default() };
    comparer.row(NAME, true, texts.map(|text| Some(Item::read(text, Syntax::Verbatim))), None);
    let [holder, other] = if nested[0].is_some() { ["A", "B"] } else { ["B", "A"] };
    let outcome = match comparer.rows.iter().skip(1).find(|row| row.status != Status::Same) {
        _ if texts[0] == texts[1] => format!("which is exactly {other}"),
        Some(row) => format!("which does not match {other}: {} is {}", row.subject(), row.status.label()),
        None => format!("which does not match {other}"),
    };
    let summary = format!("{holder} holds a `{NAME}`, {outcome}.");
    Some(Comparison {
        verdict: Verdict::Different,
        summary,
        differences: comparer.differences.max(1),
        rows: comparer.rows,
    })
}

impl Row {
    fn subject(&self) -> String {
        if self.is_parameter { quote(&self.name) } else { format!("the {}", self.name) }
    }
}

fn summary(verdict: Verdict, comparer: &Comparer) -> String {
    let rows = &comparer.rows;
    let matters = |row: &Row| matches!(row.status, Status::Changed | Status::Added | Status::Removed);
    let first = rows.iter().position(|row| row.depth == 0 && matters(row));
    match (verdict, first) {
        (Verdict::Identical, _) => "The two are the same, byte for byte.".to_owned(),
        (Verdict::SameMeaning, _) => {
            "Only spelling or order differs. That is enough to break a signature or an exact match.".to_owned()
        }
        (Verdict::Different, None) => {
            "The values of a repeated name stand in another order, or differ past the listed rows.".to_owned()
        }
        (Verdict::Different, Some(first)) => {
            let inside =
                rows[first + 1..].iter().take_while(|row| row.depth > 0).find(|row| row.status != Status::Same);
            let inside = inside
                .map(|row| format!(": inside it, {} is {}", row.subject(), row.status.label()))
                .unwrap_or_default();
            let others = rows.iter().filter(|row| row.depth == 0 && row.status != Status::Same).count() - 1;
            let others = if others > 0 {
                format!(" There {} {}.", if others == 1 { "is" } else { "are" }, counted(others, "other difference"))
            } else {
                String::new()
            };
            format!("In B, {} is {}{inside}.{others}", rows[first].subject(), rows[first].status.label())
        }
    }
}

/// Which functions write the two spellings, if some do.
fn attribution((a, b): (&str, &str)) -> Option<String> {
    let [of_a, of_b] = [a, b].map(|typed| if typed.len() < 1000 { writers(typed) } else { Vec::new() });
    // `a+b` has writers for each reading of its plus, and the one that counts is the text that both stand for.
    let (a, b) = of_a.iter().find_map(|a| Some((a, of_b.iter().find(|b| b.text == a.text)?)))?;
    let [a, b] = [a, b].map(|group| group.writers[..group.writers.len().min(3)].join(", "));
    Some(format!("A is as written by {a}. B is as written by {b}."))
}

/// One side of a row.
struct Item<'a> {
    typed: Cow<'a, str>,
    shown: Cow<'a, str>,
    meaning: Cow<'a, [u8]>,
}

impl<'a> Item<'a> {
    fn read(typed: &'a str, syntax: Syntax) -> Self {
        let meaning = syntax.bytes(typed);
        // Two different bad bytes would both show as U+FFFD.
        let shown = if str::from_utf8(&meaning).is_ok() { syntax.text(typed) } else { typed.into() };
        Self { typed: typed.into(), shown, meaning }
    }

    fn meaning(typed: &'a str, meaning: &str) -> Self {
        Self { typed: typed.into(), shown: meaning.to_owned().into(), meaning: meaning.as_bytes().to_vec().into() }
    }
}

type Source<'a> = (&'a str, &'a Parts);

#[derive(Default)]
struct Comparer {
    rows: Vec<Row>,
    differences: usize,
    changes_meaning: bool,
    depth: usize,
    bytes_left: usize,
}

impl Comparer {
    fn links(&mut self, a: Source, b: Source) {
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

    fn row(&mut self, name: &str, is_parameter: bool, items: [Option<Item>; 2], moved: Option<[usize; 2]>) {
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
        .map(|segment| crate::codec::sets::escape(parts.syntax().bytes(segment), crate::codec::sets::COMPONENT))
        .collect();
    let root = if typed.is_empty() && !parts.special { "" } else { "/" };
    Some(Item {
        meaning: format!("{root}{}", spelled.join("/")).into_bytes().into(),
        ..Item::read(typed, parts.syntax())
    })
}
