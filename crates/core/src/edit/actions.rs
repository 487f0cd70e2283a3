//! Actions on one link, out of any carrier. Each says what it changed.

use std::cell::LazyCell;

use serde::{Deserialize, Serialize};

use super::inside::Inside;
use super::{Note, defang, normalise, pairs, parts_of, whole_part};
use crate::diagnosis::paste::{Paste, bare_link, is_damage};
use crate::inspect::check;
use crate::known::{self, Role, Setting, signing};
use crate::link::template::placeholders;
use crate::link::{Pair, PairList, Parts, Piece};
use crate::percent::sets;
use crate::report::Context;
use crate::text::quote;
use crate::view::View;
use crate::{Span, Splice};

/// Each repair can bring another to light, as when JSON holds HTML. Real links need a handful.
const MOST_REPAIRS: usize = 64;
/// Each round reads the whole link, so a huge one gets fewer.
const MOST_EXAMINED_BYTES: usize = 8 * crate::limits::LINK_BYTES;

/// A change that is made to every link of the input. Names and values are plain text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Makes every repair that is not a guess.
    Fix,
    /// Puts the target in the place of a link that is wrapped.
    Unwrap,
    /// An empty text removes the part.
    Part(Piece, String),
    /// A `*` in the name stands for anything.
    Remove(String),
    /// Like `URLSearchParams.set`: changes the first pair of that name and removes its repeats, or adds one.
    Set(String, String),
    Add(String, String),
    /// Some of the last three, done in the value that these names lead to. It is packed only once.
    Inside(Vec<String>, Vec<Action>),
    Clean,
    /// The one action that reaches the text around links too, so [`crate::plan`] does it apart.
    Redact,
    Normalise,
    Sort,
    Readable,
    Defang,
}

impl Action {
    /// Whether it can delete or move the end of a link, or put something after it.
    pub(crate) fn rearranges(&self) -> bool {
        self.is_spelled_out() || matches!(self, Self::Unwrap | Self::Clean | Self::Sort)
    }

    /// Whether the user has said just what is to change.
    pub(crate) fn is_spelled_out(&self) -> bool {
        matches!(self, Self::Part(..) | Self::Remove(_) | Self::Set(..) | Self::Add(..) | Self::Inside(..))
    }

    /// What to say if it changed no link, where the user has named something and may have mistyped it.
    pub fn sentence_if_idle(&self) -> Option<String> {
        match self {
            Self::Unwrap => Some("No link was unwrapped.".to_owned()),
            Self::Remove(name) => Some(format!("No parameter named {} was removed.", quote(name))),
            Self::Inside(names, _) => Some(format!("Nothing was changed inside {}.", quote(&names.join(", ")))),
            Self::Part(piece, _) => Some(format!("No link's {} was changed.", whole_part::name_of(*piece))),
            _ => None,
        }
    }
}

/// `link` after `action`.
pub(crate) fn act(link: &str, action: &Action, context: &Context, notes: &mut Vec<Note>) -> String {
    if *action == Action::Fix {
        return fix(link, context, notes);
    }
    let range = bare_link(link);
    let notes_before = notes.len();
    let splices = splices(range.of(link), action, context, notes).unwrap_or_default();
    let changed = Splice::apply_all(link, &Splice::all_shifted(splices, range.start));
    // Decoded, `{?a%2e}` would be a placeholder, and its `?` would start no query.
    if matches!(action, Action::Normalise | Action::Readable)
        && placeholders(&changed).count() != placeholders(link).count()
    {
        notes.truncate(notes_before);
        return link.to_owned();
    }
    if changed != link
        && let Some(why) = reason_to_leave(range.of(link), action)
    {
        notes.truncate(notes_before);
        notes.push(why);
        return link.to_owned();
    }
    changed
}

/// Why `action` would break the link. A change that the user spelled out is theirs to make, even if it is signed.
fn reason_to_leave(text: &str, action: &Action) -> Option<Note> {
    let parts = parts_of(text)?;
    if !matches!(action, Action::Defang | Action::Unwrap | Action::Inside(..))
        && let Some(wrapped) = known::unwrap(text, &parts).filter(|wrapped| wrapped.has_tail())
    {
        return Some(Note::LeftWrapper { by: wrapped.by.to_owned(), is_refusal: action.is_spelled_out() });
    }
    let is_covered = match action {
        Action::Normalise | Action::Readable => signing(text, &parts).is_some(),
        Action::Sort => signing(text, &parts).is_some_and(|signing| signing.covers_order),
        _ => false,
    };
    is_covered.then_some(Note::LeftSigned)
}

fn splices(text: &str, action: &Action, context: &Context, notes: &mut Vec<Note>) -> Option<Vec<Splice>> {
    match action {
        Action::Fix | Action::Redact => None,
        Action::Clean => clean(text, context, notes),
        Action::Normalise => Some(normalise::normalise(text, &parts_of(text)?, notes)),
        Action::Readable => Some(normalise::readable(text, &parts_of(text)?, notes)),
        Action::Defang => Some(defang::splices(text, &parts_of(text)?, notes)),
        Action::Unwrap if !Paste::examine(text).hides_link() => unwrap(text, notes),
        Action::Sort if Paste::examine(text).needs_cleaning() => refuse(Note::UnsortedDamage, notes),
        Action::Sort => sort(text, &parts_of(text)?, context, notes),
        _ if Paste::examine(text).needs_cleaning() => refuse(Note::UnchangedDamage, notes),
        Action::Inside(names, actions) => {
            let changed = Inside { actions, context, notes, depth: 0 }.link(text, names).ok()?;
            Some(vec![Splice::between(text, &changed)])
        }
        Action::Part(piece, plain) => whole_part::set(text, &crate::link::split(text)?, *piece, plain, context)
            .or_else(|| refuse(Note::NoRoom(whole_part::name_of(*piece).to_owned()), notes)),
        _ => pairs::by_name(text, action, context).or_else(|| refuse(Note::NoQuery, notes)),
    }
}

fn refuse(why: Note, notes: &mut Vec<Note>) -> Option<Vec<Splice>> {
    notes.push(why);
    None
}

fn fix(text: &str, context: &Context, notes: &mut Vec<Note>) -> String {
    let mut fixed = text.to_owned();
    let notes_before = notes.len();
    for _ in 0..(MOST_EXAMINED_BYTES / text.len().max(1)).clamp(1, MOST_REPAIRS) {
        let mut findings = check(&fixed, context);
        // Damage to the whole comes first: until it is undone, the parts are not what they seem.
        let Some((code, fix)) = findings.certain_fixes().min_by_key(|&(code, _)| !is_damage(code)) else {
            return fixed;
        };
        notes.push(Note::Repaired { label: fix.label.to_owned(), code });
        fixed = Splice::apply_all(&fixed, &fix.splices);
    }
    // Half a repair would be no better, and a second run would go on where this one stopped.
    notes.truncate(notes_before);
    notes.push(Note::TooManyRepairs);
    text.to_owned()
}

/// Damage such as `&amp;` hides the borders of the pairs, and stays as it is.
fn clean(text: &str, context: &Context, notes: &mut Vec<Note>) -> Option<Vec<Splice>> {
    if !text.contains('=') {
        return None;
    }
    let pasted = View::of(text);
    let cleaned = Paste::examine(text).cleaned(&pasted);
    Some(cleaned.lift(remove_trackers(cleaned.text(), &parts_of(cleaned.text())?, context, notes)))
}

/// Nested links are left alone: a `redirect_uri` must match its registration, tags and all.
fn remove_trackers(text: &str, parts: &Parts, context: &Context, notes: &mut Vec<Note>) -> Vec<Splice> {
    let setting = Setting::new(text, parts);
    let signed_to = LazyCell::new(|| signing(text, parts).map_or(0, |signing| signing.covers_to));
    let mut is_removed = |_, typed: Pair| {
        let name = parts.syntax().text(typed.name.of(text));
        let own_name = name.trim_start_matches("amp;");
        let known = setting.look_up(own_name, typed.value_or_empty().of(text));
        if !context.team.add_to(known, own_name).is(Role::Tracking) {
            return false;
        }
        let (name, pair, is_signed) =
            (name.into_owned(), typed.whole.of(text).to_owned(), typed.whole.start < *signed_to);
        notes.push(if is_signed { Note::KeptSigned { name, pair } } else { Note::Removed { name, pair } });
        !is_signed
    };
    [PairList::Query, PairList::Fragment]
        .into_iter()
        .flat_map(|pair_list| pairs::remove(text, parts, pair_list, &mut is_removed))
        .collect()
}

fn sort(text: &str, parts: &Parts, context: &Context, notes: &mut Vec<Note>) -> Option<Vec<Splice>> {
    let sorted = parts.pairs_by_name(text, PairList::Query, parts.pair_syntax(text, context.plus));
    let list = parts.list(text, PairList::Query)?;
    let (mut result, mut done, mut moved) = (String::with_capacity(list.len()), list.start, 0);
    for (place, (_, pair)) in parts.pairs(text, PairList::Query).zip(sorted) {
        result.extend([&text[done..place.whole.start], pair.of(text)]);
        done = place.whole.end;
        moved += usize::from(place.whole != pair);
    }
    if moved > 0 {
        notes.push(Note::Sorted(moved));
    }
    Some(vec![Splice::new(Span::new(list.start, done), result)])
}

/// A target that would run in the page stays wrapped.
fn unwrap(text: &str, notes: &mut Vec<Note>) -> Option<Vec<Splice>> {
    let parts = parts_of(text)?;
    let Some((by, target)) = known::unwrap_all(text, &parts) else {
        let wrapped = known::unwrap(text, &parts)?;
        return refuse(Note::UnknownTarget(wrapped.claimed_by.as_deref().map_or(wrapped.by.to_owned(), quote)), notes);
    };
    if Parts::of_reference(&target).has_scheme(&target, &["javascript", "vbscript", "data"]) {
        return refuse(Note::ScriptTarget, notes);
    }
    notes.push(Note::Unwrapped(by.to_owned()));
    Some(vec![Splice::new(parts.whole, safe_in_document(&target))])
}

/// `link` with escapes for the characters that would end it in a document.
fn safe_in_document(link: &str) -> String {
    let mut safe = String::new();
    for character in link.chars() {
        if character.is_whitespace() || character.is_control() || "\"<>".contains(character) {
            safe += &sets::escape(character.to_string(), sets::COMPONENT);
        } else {
            safe.push(character);
        }
    }
    safe
}
