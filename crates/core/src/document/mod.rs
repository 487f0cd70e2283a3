//! Reads what links arrive in. The carrier's own grammar says where a link ends, which escapes are the carrier's, and
//! what a value is called.
//!
//! A [`Cutter`] recognises the kind and cuts the input into passages. A [`Passage`] yields its fields, and a [`Field`]
//! its links. Whoever visits them answers with splices, which are lifted back to the passage's bytes.

mod binary;
mod cutter;
mod doubt;
mod extent;
mod field;
mod grammar;
mod kind;
mod kinds;
mod length;
mod likeness;
mod message;
mod passage;
mod recognise;
mod running;
mod schemeless;

pub use binary::Binary;
pub use cutter::{Cutter, ReadingOptions, passages};
pub use doubt::Doubt;
pub use field::{Field, Found, Listing, REFERRER, REQUEST};
pub(crate) use field::{Holds, Visit};
pub use grammar::Grammar;
pub(crate) use grammar::fields_of;
pub use kind::Kind;
pub(crate) use length::with_fitting_lengths;
pub(crate) use likeness::Likeness;
pub use message::{Head, Message, Value};
pub(crate) use message::{Trap, cookies_of};
pub use passage::Passage;
pub(crate) use recognise::{Recogniser, Verdict};
