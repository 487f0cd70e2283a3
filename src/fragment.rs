//! Text that arrives in the address's fragment: from the user's own shortcut, or as one of the guide's examples.
//! The page reads such an address, and never writes one.

use triplet_core::Span;
use triplet_core::codec::{Charset, Mode, Options, decode};
use triplet_core::link::Pair;
use triplet_core::percent::{Plus, sets};

#[derive(Debug, PartialEq)]
pub(crate) struct Arrival<'a> {
    /// What stays in the address: in the single file, the page.
    pub rest: &'a str,
    pub text: String,
    /// An example's result depends on these, and on all other options being as they start.
    pub example: Option<(Mode, Charset)>,
}

/// The fragment that opens one of the guide's examples.
pub fn example_fragment(text: &str, options: Options) -> String {
    let text = sets::escape(text, sets::NOT_UNRESERVED);
    format!("example={text}&mode={}&charset={}", options.mode.name(), options.charset.name())
}

impl<'a> Arrival<'a> {
    /// `fragment` starts with its `#`.
    pub fn of(fragment: &'a str) -> Option<Self> {
        let (before, value) = fragment.split_once('=')?;
        let (rest, name) = before.rsplit_once(['#', '&'])?;
        // The user's text runs to the end, so a `&` that was left unescaped loses nothing.
        match name {
            "text" => Some(Self { rest, text: decode(value, Plus::Literal), example: None }),
            "search" => Some(Self { rest, text: decode(value, Plus::Space), example: None }),
            "example" => Some(Self::of_example(rest, &fragment[rest.len() + 1..])),
            _ => None,
        }
    }

    fn of_example(rest: &'a str, pairs: &str) -> Self {
        let value = |name: &str| {
            let pair = Pair::list(pairs, Span::whole(pairs), b'&').find(|pair| pair.name.of(pairs) == name);
            pair.map_or("", |pair| pair.value_or_empty().of(pairs))
        };
        let mode = Mode::EVERY.into_iter().find(|mode| mode.name() == value("mode")).unwrap_or_default();
        let charset = Charset::every().find(|charset| charset.name() == value("charset")).unwrap_or_default();
        Self { rest, text: decode(value("example"), Plus::Literal), example: Some((mode, charset)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_decoded_once_and_runs_to_the_end() {
        let read = |fragment| Arrival::of(fragment).map(|arrival| (arrival.rest, arrival.text));
        assert_eq!(read("#text=a+b%2520&example=c#d%"), Some(("", "a+b%20&example=c#d%".to_owned())));
        assert_eq!(read("#decode&search=a+b%2B"), Some(("#decode", "a b+".to_owned())));
        assert_eq!([read("#context=a"), read("#guide-parts"), read("")], [None, None, None]);
    }
}
