//! Percent-encoding of one part of a link: the sets, and the way to and from bytes.

mod escape;
pub(crate) mod form;
pub mod sets;
mod unescape;

pub use escape::EscapeTable;
pub use form::Plus;
pub(crate) use unescape::{
    PERCENT_U_LEN, SourceMap, TRIPLET_LEN, is_doubled, percent_u_at, triplet_at, triplets, unescape, unescape_text,
};
