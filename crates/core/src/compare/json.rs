//! A JSON body as the values that are compared, each under its whole path.

use crate::layers::json::{plain, tokens};
use crate::limits;
use crate::text::json_string;

/// A string, a number, a literal, or an empty object or array.
pub(super) struct Leaf {
    /// As in `items[0].id`.
    pub path: String,
    /// A string has no quotes, unless it would then read as another value.
    pub text: String,
}

/// An open object or array.
struct Container {
    /// The length of its own path.
    path_len: usize,
    /// The index of its present item. `None` in an object.
    index: Option<usize>,
}

/// `None` if the paths would be far longer than the JSON, as they are when it is deep and wide.
pub(super) fn leaves(json: &str) -> Option<Vec<Leaf>> {
    let (mut leaves, mut open, mut path) = (Vec::new(), Vec::<Container>::new(), String::new());
    let mut bytes_left = limits::INFLATED_BYTES;
    let mut tokens = tokens(json).map(|token| token.of(json)).peekable();
    while let Some(token) = tokens.next() {
        let text = match token {
            "{" | "[" if let Some(end) = tokens.next_if(|next| matches!(*next, "}" | "]")) => [token, end].concat(),
            "{" | "[" => {
                open.push(Container { path_len: path.len(), index: (token == "[").then_some(0) });
                open.last()?.start_item(&mut path);
                continue;
            }
            "," => {
                let container = open.last_mut()?;
                container.index = container.index.map(|index| index + 1);
                container.start_item(&mut path);
                continue;
            }
            "}" | "]" => {
                path.truncate(open.pop()?.path_len);
                continue;
            }
            _ if tokens.next_if_eq(&":").is_some() => {
                push_key(&mut path, &plain(token));
                continue;
            }
            _ => unambiguous(token),
        };
        bytes_left = bytes_left.checked_sub(path.len())?;
        leaves.push(Leaf { path: path.clone(), text });
    }
    Some(leaves)
}

impl Container {
    fn start_item(&self, path: &mut String) {
        path.truncate(self.path_len);
        if let Some(index) = self.index {
            path.push_str(&format!("[{index}]"));
        }
    }
}

fn push_key(path: &mut String, key: &str) {
    if key.is_empty() || key.contains(['.', '[']) {
        return path.push_str(&format!("[{}]", json_string(key)));
    }
    if !path.is_empty() {
        path.push('.');
    }
    path.push_str(key);
}

fn unambiguous(token: &str) -> String {
    let text = plain(token);
    let is_misleading = token.starts_with('"') && serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
    if is_misleading { json_string(&text) } else { text }
}
