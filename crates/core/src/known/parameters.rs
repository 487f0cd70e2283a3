//! Looks parameters up in `data/parameters.txt`.

use std::cell::{OnceCell, RefCell};
use std::sync::{LazyLock, OnceLock};

use super::{matches, rows, site_of, tokens};
use crate::link::{Parts, Table};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Tracking,
    Secret,
    Signature,
    Time,
    Search,
    Opaque,
    Charset,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Known {
    roles: u8,
    pub meaning: Option<&'static str>,
}

impl Known {
    pub fn is(self, role: Role) -> bool {
        self.roles & (1 << role as u8) != 0
    }

    pub fn is_sensitive(self) -> bool {
        self.is(Role::Secret) || self.is(Role::Signature)
    }
}

struct Entry {
    name: &'static str,
    condition: &'static str,
    known: Known,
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
            entries.push(Entry { name, condition, known });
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
        _ => panic!("unknown role {name}"),
    }
}

/// For a name and a value that stand in no link.
pub(crate) fn is_sensitive(name: &str, value: &str) -> bool {
    Setting::new("", &Parts::default()).look_up(name, value).is_sensitive()
}

/// The link that a parameter stands in, on which its meaning may depend.
pub(crate) struct Setting<'a> {
    text: &'a str,
    parts: &'a Parts,
    site: OnceCell<String>,
    /// Each name is searched for once, however many parameters ask.
    siblings: RefCell<Vec<(&'static str, bool)>>,
}

/// Makes Clean remove a team's own parameters too. Names are written as in `data/parameters.txt`. Only the first call
/// counts.
pub fn add_tracking_parameters(names: Vec<String>) {
    let _ = TEAM_TRACKING.set(names);
}

static TEAM_TRACKING: OnceLock<Vec<String>> = OnceLock::new();

impl<'a> Setting<'a> {
    pub fn new(text: &'a str, parts: &'a Parts) -> Self {
        Self { text, parts, site: OnceCell::new(), siblings: RefCell::default() }
    }

    pub fn look_up(&self, name: &str, value: &str) -> Known {
        let known = self.look_up_name(name.trim_ascii(), value);
        match tokens::issued(value).filter(|_| !known.is_sensitive()) {
            Some(meaning) => Known { roles: known.roles | 1 << Role::Secret as u8, meaning: Some(meaning) },
            None => known,
        }
    }

    fn look_up_name(&self, name: &str, value: &str) -> Known {
        if TEAM_TRACKING.get().is_some_and(|names| names.iter().any(|pattern| matches(pattern, name))) {
            return Known {
                roles: 1 << Role::Tracking as u8,
                meaning: Some("On this site's own list of tracking parameters."),
            };
        }
        // `user[password]` is a password.
        let name = name.strip_suffix("[]").unwrap_or(name);
        let name = name.strip_suffix(']').and_then(|name| name.rsplit('[').next()).unwrap_or(name);
        let (first, last) = (bucket(name.as_bytes().first()), bucket(name.as_bytes().last()));
        let index = &*INDEX;
        let whole = index.whole_by_first[first].iter().filter(|entry| entry.name.eq_ignore_ascii_case(name));
        let patterns = index.prefix_by_first[first].iter().chain(&index.suffix_by_last[last]).chain(&index.infixes);
        let holds =
            |entry: &&Entry| entry.condition == "-" || entry.condition.split(' ').any(|test| self.holds(test, value));
        whole
            .chain(patterns.filter(|entry| matches(entry.name, name)))
            .find(holds)
            .map(|entry| entry.known)
            .unwrap_or_default()
    }

    fn holds(&self, test: &'static str, value: &str) -> bool {
        if let Some(site) = test.strip_prefix('@') {
            let host = || self.parts.host.unwrap_or_default().of(self.text).to_ascii_lowercase();
            site == self.site.get_or_init(|| site_of(&host()))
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
            [Table::Query, Table::Fragment].into_iter().flat_map(|table| self.parts.pairs(self.text, table));
        let present = pairs.any(|pair| pair.name.of(self.text).eq_ignore_ascii_case(name));
        siblings.push((name, present));
        present
    }
}

/// A password is typed by a person, so it may hold any character unescaped.
pub(crate) fn is_password(name: &str) -> bool {
    ["*password", "*passwd", "*pwd", "pass", "pw"].iter().any(|pattern| matches(pattern, name))
}
