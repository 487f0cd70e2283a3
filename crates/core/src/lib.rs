//! Every URL rule of Triplet. No browser API, I/O or unsafe code.
//!
//! Each module uses only those before it, in the order that `docs/architecture.md` gives and a test keeps.

#![forbid(unsafe_code)]

mod catalogue;
pub mod codec;
pub mod compare;
mod diagnosis;
pub mod document;
pub mod edit;
pub mod export;
pub mod file_stream;
pub mod finding;
pub mod inspect;
mod known;
mod layers;
pub mod limits;
pub mod link;
pub mod messages;
mod order;
pub mod percent;
pub mod plan;
pub mod report;
pub mod secrets;
pub mod servers;
mod span;
pub mod table;
pub mod text;
pub mod view;
pub mod workbench;

pub use diagnosis::advice;
pub use known::Team;
pub use span::{Span, Splice};
