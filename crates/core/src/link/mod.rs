//! A link's structure: ranges of its parts as typed, and what the URL Standard makes of it.

mod glob;
mod host;
mod pairs;
mod piece;
mod recognise;
mod split;
pub mod standard;
pub(crate) mod template;
mod tidy;

pub(crate) use glob::curl_patterns;
pub use host::Host;
pub(crate) use host::{has_known_suffix, registrable_domain};
pub(crate) use pairs::add_query;
pub use pairs::{Pair, PairList, Syntax};
pub use piece::Piece;
pub(crate) use recognise::{is_email, is_host_name, is_network_code};
pub use recognise::{is_whole_link, split};
pub use split::{Form, Parts};
pub use tidy::Tidy;
pub(crate) use tidy::{is_dot_segment, tidied, without_dot_segments};
