//! Looks parameters up in `data/parameters.txt`.

use std::cell::{OnceCell, RefCell};
use std::sync::LazyLock;

use super::{matches, rows, site_of, tokens};
use crate::link::{PairList, Parts};
use crate::text::after_last;

/// An empty column of the data file.
const NOTHING: &str = "-";
/// The condition that a random value is sent to a page such as `/magic`.
const SIGN_IN: &str = "!sign-in";
/// A letter's low bits, which are the same in both cases, choose its bucket.
const BUCKET_BITS: usize = 5;
const BUCKETS: usize = 1 << BUCKET_BITS;
/// So many last letters of a name tell whether it may be a secret's.
const ENDING_LETTERS: usize = 3;

/// What a parameter is for. The data file describes each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Tracking,
    Secret,
    Signature,
    Time,
    Search,
    Opaque,
    Charset,
    Password,
    Common,
}

impl Role {
    const fn bit(self) -> u16 {
        1 << self as u8
    }
}

/// What is known of a parameter: by default, nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Known {
    roles: u16,
    pub meaning: Option<&'static str>,
}

impl Known {
    pub fn is(self, role: Role) -> bool {
        self.roles & role.bit() != 0
    }

    /// With one more role, and the meaning that goes with it.
    pub(super) fn with(self, role: Role, meaning: &'static str) -> Self {
        Self { roles: self.roles | role.bit(), meaning: Some(meaning) }
    }

    /// Whether Redact masks it.
    pub fn is_sensitive(self) -> bool {
        self.is(Role::Secret) || self.is(Role::Signature)
    }
}

/// One name or pattern of a row of the data file.
struct Rule {
    name: &'static str,
    condition: &'static str,
    known: Known,
    /// See [`letters_of`].
    letters: u32,
}

impl Rule {
    /// `letters` are those of `name`.
    fn matches(&self, name: &str, letters: u32) -> bool {
        self.letters & !letters == 0 && matches(self.name, name)
    }
}

/// A bit for each letter of a name, in any case. One that lacks a pattern's letters cannot match it.
fn letters_of(name: &str) -> u32 {
    name.bytes().filter(|&byte| byte != b'*').fold(0, |letters, byte| letters | 1 << bucket(Some(&byte)))
}

/// Rules by the byte that a matching name must have, so that a look-up tries only a few.
struct Index {
    whole_by_first: Vec<Vec<Rule>>,
    prefix_by_first: Vec<Vec<Rule>>,
    suffix_by_last: Vec<Vec<Rule>>,
    infixes: Vec<Rule>,
}

fn bucket(byte: Option<&u8>) -> usize {
    byte.map_or(0, |byte| usize::from(*byte) % BUCKETS)
}

static INDEX: LazyLock<Index> = LazyLock::new(Index::read);

impl Index {
    fn read() -> Self {
        let buckets = || (0..BUCKETS).map(|_| Vec::new()).collect();
        let mut index = Self {
            whole_by_first: buckets(),
            prefix_by_first: buckets(),
            suffix_by_last: buckets(),
            infixes: Vec::new(),
        };
        for [names, roles, condition, meaning] in rows(include_str!(concat!(env!("OUT_DIR"), "/parameters.txt"))) {
            let known = Known { roles: bits_of_roles(roles), meaning: (meaning != NOTHING).then_some(meaning) };
            for name in names.split(' ') {
                index.rules_like(name).push(Rule { name, condition, known, letters: letters_of(name) });
            }
        }
        index
    }

    /// The list that a rule for `pattern` belongs in.
    fn rules_like(&mut self, pattern: &str) -> &mut Vec<Rule> {
        let bytes = pattern.as_bytes();
        match bytes {
            [b'*', .., b'*'] => &mut self.infixes,
            [b'*', ..] => &mut self.suffix_by_last[bucket(bytes.last())],
            [.., b'*'] => &mut self.prefix_by_first[bucket(bytes.first())],
            _ => &mut self.whole_by_first[bucket(bytes.first())],
        }
    }
}

fn bits_of_roles(column: &str) -> u16 {
    column.split(' ').filter(|&name| name != NOTHING).fold(0, |bits, name| bits | role_named(name).bit())
}

fn role_named(name: &str) -> Role {
    match name {
        "tracking" => Role::Tracking,
        "secret" => Role::Secret,
        "signature" => Role::Signature,
        "time" => Role::Time,
        "search" => Role::Search,
        "opaque" => Role::Opaque,
        "charset" => Role::Charset,
        "password" => Role::Password,
        "common" => Role::Common,
        _ => panic!("unknown role {name}"),
    }
}

/// For a name and a value that stand in no link.
pub(crate) fn look_up(name: &str, value: &str) -> Known {
    Setting::new("", &Parts::default()).look_up_name(name, value)
}

/// A quick test that spares most of a text's names the look-up.
pub(crate) fn may_be_secret(name: &str) -> bool {
    const SHORTEST_WITH_INFIX: usize = 7;
    static ENDINGS: LazyLock<Vec<bool>> = LazyLock::new(|| {
        let mut endings = vec![false; 1 << (BUCKET_BITS * ENDING_LETTERS)];
        let rules = INDEX.whole_by_first.iter().chain(&INDEX.suffix_by_last).flatten();
        rules.filter(|rule| rule.known.is_sensitive()).for_each(|rule| endings[ending(rule.name)] = true);
        endings
    });
    ENDINGS[ending(name)] || (name.len() >= SHORTEST_WITH_INFIX && has_infix(name))
}

fn has_infix(name: &str) -> bool {
    let letters = letters_of(name);
    INDEX.infixes.iter().any(|rule| rule.matches(name, letters))
}

/// The last letters, in any case, as one number.
fn ending(name: &str) -> usize {
    name.bytes().rev().take(ENDING_LETTERS).fold(0, |ending, byte| ending << BUCKET_BITS | bucket(Some(&byte)))
}

/// `password` for `user[password]`, and `token` for `token[0]`.
fn innermost_key(name: &str) -> &str {
    if !name.ends_with(']') {
        return name;
    }
    name.rsplit(['[', ']']).find(|key| !key.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or(name)
}

/// The link that a parameter stands in, on which its meaning may depend.
pub(crate) struct Setting<'a> {
    text: &'a str,
    parts: &'a Parts,
    site: OnceCell<String>,
    /// Each name is searched for once, however many parameters ask.
    siblings: RefCell<Vec<(&'static str, bool)>>,
}

impl<'a> Setting<'a> {
    pub fn new(text: &'a str, parts: &'a Parts) -> Self {
        Self { text, parts, site: OnceCell::new(), siblings: RefCell::default() }
    }

    /// What is known of a parameter of this link, by its name or by its value's prefix.
    pub fn look_up(&self, name: &str, value: &str) -> Known {
        let known = self.look_up_name(name.trim_ascii(), value);
        if known.is_sensitive() {
            return known;
        }
        match tokens::issued(value) {
            Some(meaning) => known.with(Role::Secret, meaning),
            None => known,
        }
    }

    fn look_up_name(&self, name: &str, value: &str) -> Known {
        let name = innermost_key(name);
        let (first, last) = (bucket(name.as_bytes().first()), bucket(name.as_bytes().last()));
        let (index, letters) = (&*INDEX, letters_of(name));
        let whole = index.whole_by_first[first].iter().filter(|rule| rule.name.eq_ignore_ascii_case(name));
        let patterns = index.prefix_by_first[first].iter().chain(&index.suffix_by_last[last]).chain(&index.infixes);
        whole
            .chain(patterns.filter(|rule| rule.matches(name, letters)))
            .find(|rule| self.meets(rule.condition, value))
            .map(|rule| rule.known)
            .unwrap_or_default()
    }

    /// A condition is met if it is empty or one of its tests holds.
    fn meets(&self, condition: &'static str, value: &str) -> bool {
        condition == NOTHING || condition.split(' ').any(|test| self.holds(test, value))
    }

    fn holds(&self, test: &'static str, value: &str) -> bool {
        if let Some(site) = test.strip_prefix('@') {
            let host = || self.parts.host.unwrap_or_default().of(self.text).to_ascii_lowercase();
            site == self.site.get_or_init(|| site_of(&host()))
        } else if let Some(scheme) = test.strip_suffix(':') {
            self.parts.has_scheme(self.text, &[scheme])
        } else if let Some(word) = test.strip_prefix('/') {
            matches(&format!("*{word}*"), self.parts.path.of(self.text))
        } else if let Some(length) = test.strip_prefix('>') {
            length.parse().is_ok_and(|length: usize| value.len() > length)
        } else if test == SIGN_IN {
            let page = || after_last(self.parts.path.of(self.text).trim_end_matches('/'), b'/');
            tokens::is_random(value) && tokens::is_for_sign_in(page())
        } else {
            self.has_sibling(test)
        }
    }

    fn has_sibling(&self, name: &'static str) -> bool {
        let mut siblings = self.siblings.borrow_mut();
        if let Some(&(_, present)) = siblings.iter().find(|(known, _)| *known == name) {
            return present;
        }
        let mut pairs =
            [PairList::Query, PairList::Fragment].into_iter().flat_map(|list| self.parts.pairs(self.text, list));
        let present = pairs.any(|pair| pair.name.of(self.text).eq_ignore_ascii_case(name));
        siblings.push((name, present));
        present
    }
}
