//! Every URL rule of Triplet. No browser API, I/O or unsafe code.
//!
//! Modules follow the data: [`codec`], then [`link`], then what is built on links.

#![forbid(unsafe_code)]

pub mod codec;
pub mod compare;
mod diagnosis;
pub mod edit;
pub mod export;
pub mod finding;
pub mod inspect;
mod known;
pub mod layers;
pub mod limits;
pub mod link;
pub mod messages;
pub mod servers;
mod span;
pub mod text;
pub mod workbench;

pub use diagnosis::advice;
pub use known::add_tracking_parameters;
pub use span::{Span, Splice};
