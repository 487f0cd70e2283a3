//! Looks parameters up in `data/parameters.txt`.

use std::cell::{OnceCell, RefCell};
use std::sync::LazyLock;

use super::{matches, rows, site_of, tokens};
use crate::link::{PairList, Parts};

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

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Known {
    roles: u16,
    pub meaning: Option<&'static str>,
}

impl Known {
    pub fn is(self, role: Role) -> bool {
        self.roles & (1 << role as u8) != 0
    }

    /// With one more role, and the meaning that goes with it.
    pub(super) fn with(self, role: Role, meaning: &'static str) -> Self {
        Self { roles: self.roles | 1 << role as u8, meaning: Some(meaning) }
    }

    pub fn is_sensitive(self) -> bool {
        self.is(Role::Secret) || self.is(Role::Signature)
    }
}

struct Entry {
    name: &'static str,
    condition: &'static str,
    known: Known,
    /// See [`letters_of`].
    letters: u32,
}

impl Entry {
    /// `letters` are those of `name`.
    fn matches(&self, name: &str, letters: u32) -> bool {
        self.letters & !letters == 0 && matches(self.name, name)
    }
}

/// A bit for each letter of a name, in any case. One that lacks a pattern's letters cannot match it.
fn letters_of(name: &str) -> u32 {
    name.bytes().filter(|&byte| byte != b'*').fold(0, |letters, byte| letters | 1 << bucket(Some(&byte)))
}

/// Entries by the byte that a matching name must have, so that a look-up tries only a few.
struct Index {
    whole_by_first: Vec<Vec<Entry>>,
    prefix_by_first: Vec<Vec<Entry>>,
    suffix_by_last: Vec<Vec<Entry>>,
    infixes: Vec<Entry>,
}

fn bucket(byte: Option<&u8>) -> usize {
    byte.map_or(0, |byte| usize::from(byte % 32))
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let buckets = || (0..32).map(|_| Vec::new()).collect();
    let mut index =
        Index { whole_by_first: buckets(), prefix_by_first: buckets(), suffix_by_last: buckets(), infixes: Vec::new() };
    for [names, roles, condition, meaning] in rows(include_str!("../../data/parameters.txt")) {
        let roles =
            roles.split(' ').filter(|&role| role != "-").fold(0, |roles, role| roles | 1 << role_named(role) as u8);
        let known = Known { roles, meaning: Some(meaning).filter(|&meaning| meaning != "-") };
        for name in names.split(' ') {
            let bytes = name.as_bytes();
            let entries = match bytes {
                [b'*', .., b'*'] => &mut index.infixes,
                [b'*', ..] => &mut index.suffix_by_last[bucket(bytes.last())],
                [.., b'*'] => &mut index.prefix_by_first[bucket(bytes.first())],
                _ => &mut index.whole_by_first[bucket(bytes.first())],
            };
            entries.push(Entry { name, condition, known, letters: letters_of(name) });
        }
    }
    index
});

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
        let mut endings = vec![false; 1 << 15];
        let entries = INDEX.whole_by_first.iter().chain(&INDEX.suffix_by_last).flatten();
        entries.filter(|entry| entry.known.is_sensitive()).for_each(|entry| endings[ending(entry.name)] = true);
        endings
    });
    ENDINGS[ending(name)] || (name.len() >= SHORTEST_WITH_INFIX && has_infix(name))
}

fn has_infix(name: &str) -> bool {
    let letters = letters_of(name);
    INDEX.infixes.iter().any(|entry| entry.matches(name, letters))
}

/// The last three letters, in any case, as one number.
fn ending(name: &str) -> usize {
    name.bytes().rev().take(3).fold(0, |ending, byte| ending << 5 | bucket(Some(&byte)))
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

    pub fn look_up(&self, name: &str, value: &str) -> Known {
        let known = self.look_up_name(name.trim_ascii(), value);
        match tokens::issued(value).filter(|_| !known.is_sensitive()) {
            Some(meaning) => known.with(Role::Secret, meaning),
            None => known,
        }
    }

    fn look_up_name(&self, name: &str, value: &str) -> Known {
        // `user[password]` is a password, and `token[0]` a token.
        let is_index = |key: &&str| key.bytes().all(|byte| byte.is_ascii_digit());
        let name =
            if name.ends_with(']') { name.rsplit(['[', ']']).find(|key| !is_index(key)).unwrap_or(name) } else { name };
        let (first, last) = (bucket(name.as_bytes().first()), bucket(name.as_bytes().last()));
        let (index, letters) = (&*INDEX, letters_of(name));
        let whole = index.whole_by_first[first].iter().filter(|entry| entry.name.eq_ignore_ascii_case(name));
        let patterns = index.prefix_by_first[first].iter().chain(&index.suffix_by_last[last]).chain(&index.infixes);
        let holds =
            |entry: &&Entry| entry.condition == "-" || entry.condition.split(' ').any(|test| self.holds(test, value));
        whole
            .chain(patterns.filter(|entry| entry.matches(name, letters)))
            .find(holds)
            .map(|entry| entry.known)
            .unwrap_or_default()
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
            [PairList::Query, PairList::Fragment].into_iter().flat_map(|table| self.parts.pairs(self.text, table));
        let present = pairs.any(|pair| pair.name.of(self.text).eq_ignore_ascii_case(name));
        siblings.push((name, present));
        present
    }
}
