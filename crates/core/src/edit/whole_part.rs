//! Sets or removes one of a link's main parts, as `--part` names them.

use std::fmt;

use super::parts;
use crate::link::{Form, Parts, Piece, standard};
use crate::report::Context;
use crate::text::{is_digits, quote};
use crate::{Span, Splice};

const PARTS: [(&str, Piece); 7] = [
    ("scheme", Piece::Scheme),
    ("user", Piece::User),
    ("password", Piece::Password),
    ("host", Piece::Host),
    ("port", Piece::Port),
    ("path", Piece::Path),
    ("fragment", Piece::Fragment),
];

pub(super) fn name_of(piece: Piece) -> &'static str {
    PARTS.iter().find(|(_, other)| *other == piece).map_or("part", |(name, _)| name)
}

/// Why a part cannot be set.
#[derive(Clone, Debug, PartialEq)]
pub enum PartError {
    /// With the name that was given.
    UnknownPart(String),
    InvalidValue(Piece, String),
}

impl fmt::Display for PartError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnknownPart(name) => {
                let names = PARTS.map(|(name, _)| name).join(", ");
                write!(formatter, "there is no part {}. The parts are {names}", quote(name))
            }
            Self::InvalidValue(piece, value) => {
                write!(formatter, "{} is not a valid {}", quote(value), name_of(*piece))
            }
        }
    }
}

impl std::error::Error for PartError {}

/// The part of this name, if it can have this value.
pub fn part_to_set(name: &str, value: &str) -> Result<Piece, PartError> {
    let Some(&(_, piece)) = PARTS.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)) else {
        return Err(PartError::UnknownPart(name.to_owned()));
    };
    let is_valid = match piece {
        _ if value.is_empty() => true,
        Piece::Scheme => Parts::of_reference(&format!("{value}://a")).scheme == Some(Span::whole(value)),
        Piece::Port => is_digits(value) && value.parse::<u16>().is_ok(),
        Piece::Host => {
            let is_name = !value.contains(['/', '\\', '?', '#', '@']);
            let is_parsed = |host: &str| standard::parse(&format!("https://{host}/"), None).is_ok();
            is_name && (is_parsed(value) || is_parsed(&format!("[{value}]")))
        }
        _ => true,
    };
    if is_valid { Ok(piece) } else { Err(PartError::InvalidValue(piece, value.to_owned())) }
}

/// `None` if the link has no room for the part, as a path alone has none for a port.
pub(super) fn set(text: &str, parts: &Parts, piece: Piece, plain: &str, context: &Context) -> Option<Vec<Splice>> {
    let is_present = parts::range(text, parts, piece).is_some();
    if plain.is_empty() && !is_present {
        return Some(Vec::new());
    }
    if parts.form == Form::Query || (parts.has_opaque_path(text) && piece == Piece::Scheme) {
        return None;
    }
    // A browser would take the first segment of `https:///a/b` for the host, so all before the path goes.
    if plain.is_empty() && piece == Piece::Host && parts.special {
        let slashes = parts.path.of(text).bytes().take_while(|&byte| parts.is_slash(byte)).count();
        return Some(vec![Splice::new(Span::new(parts.whole.start, parts.path.start + slashes), "/")]);
    }
    parts::set(text, parts, piece, &[plain.to_owned()], context).map(|splice| vec![splice])
}
