//! Every URL rule of Triplet. No browser API, I/O or unsafe code.
//!
//! Each module uses only those before it, in the order that `docs/architecture.md` gives and a test keeps.

#![forbid(unsafe_code)]

mod catalogue;
pub mod codec;
pub mod compare;
mod diagnosis;
pub mod edit;
pub mod export;
pub mod finding;
pub mod inspect;
mod known;
mod layers;
pub mod limits;
pub mod link;
pub mod messages;
pub mod percent;
pub mod report;
pub mod servers;
mod span;
pub mod text;
pub mod workbench;

pub use diagnosis::advice;
pub use known::add_tracking_parameters;
pub use span::{Span, Splice};
