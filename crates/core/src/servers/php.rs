//! PHP turns a query into nested arrays, and rewrites names on the way.

use super::Pairs;

/// The defaults of `max_input_vars` and `max_input_nesting_level`.
pub(super) const MOST_PAIRS: usize = 1000;
const MOST_DEPTH: usize = 64;

enum Element {
    Text(Vec<u8>),
    Array(Array),
}

#[derive(Default)]
struct Array {
    items: Vec<(Vec<u8>, Element)>,
    /// The key that `[]` gets next.
    next_index: Option<i64>,
}

/// The resulting array, flattened: `a[]=x` gives `a[0]`.
pub(super) fn parse(pairs: impl Iterator<Item = (Vec<u8>, Vec<u8>)>) -> (Pairs, Option<String>) {
    let mut root = Array::default();
    let mut remark = None;
    for (count, (name, value)) in pairs.enumerate() {
        if count == MOST_PAIRS {
            remark = Some("Drops all but the first 1,000 pairs (max_input_vars).".to_owned());
            break;
        }
        match keys(&name) {
            Some(keys) if keys.len() > MOST_DEPTH + 1 => root.items.retain(|(key, _)| Some(key) != keys[0].as_ref()),
            Some(keys) => root.store(&keys, value),
            None => {}
        }
    }
    let mut flat = Vec::new();
    root.flatten(None, &mut flat);
    (flat, remark)
}

/// The path of keys that a name stands for, with `None` for `[]`. A name that PHP ignores has none.
fn keys(name: &[u8]) -> Option<Vec<Option<Vec<u8>>>> {
    let name = name.split(|&byte| byte == 0).next()?;
    let name = &name[name.iter().position(|&byte| byte != b' ')?..];
    let underscored = |name: &[u8]| name.iter().map(|&byte| if b" .[".contains(&byte) { b'_' } else { byte }).collect();
    let (first, mut rest) = name.split_at(name.iter().position(|&byte| byte == b'[').unwrap_or(name.len()));
    if first.is_empty() {
        return None;
    }
    let mut keys = vec![Some(underscored(if rest.contains(&b']') { first } else { name }))];
    while let (Some(b'['), Some(close)) = (rest.first(), rest.iter().position(|&byte| byte == b']')) {
        let key = &rest[1..close];
        keys.push((!matches!(key, [] | [b' ' | b'\t'..=b'\r'])).then(|| key.to_vec()));
        rest = &rest[close + 1..];
    }
    Some(keys)
}

impl Array {
    fn store(&mut self, keys: &[Option<Vec<u8>>], text: Vec<u8>) {
        let key = keys[0].clone().unwrap_or_else(|| self.next_index.unwrap_or(0).to_string().into_bytes());
        let number = str::from_utf8(&key).ok().and_then(|key| key.parse::<i64>().ok());
        if let Some(number) = number.filter(|number| number.to_string().as_bytes() == key) {
            self.next_index = self.next_index.max(Some(number.saturating_add(1)));
        }
        let index = self.items.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            self.items.push((key, Element::Text(Vec::new())));
            self.items.len() - 1
        });
        match (&mut self.items[index].1, &keys[1..]) {
            (slot, []) => *slot = Element::Text(text),
            (Element::Array(array), deeper) => array.store(deeper, text),
            (slot, deeper) => {
                let mut array = Self::default();
                array.store(deeper, text);
                *slot = Element::Array(array);
            }
        }
    }

    fn flatten(self, prefix: Option<&[u8]>, flat: &mut Pairs) {
        for (key, value) in self.items {
            let name = prefix.map_or_else(|| key.clone(), |prefix| [prefix, b"[", &key, b"]"].concat());
            match value {
                Element::Text(text) => flat.push((name, text)),
                Element::Array(array) => array.flatten(Some(&name), flat),
            }
        }
    }
}
