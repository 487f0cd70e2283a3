//! Percent-encoding, bytes to bytes. One codec serves the page, the worker and the command line.

mod charset;
mod conversion;
mod decoder;
mod encoder;
mod escape;
mod options;
pub(crate) mod plus;
pub mod sets;
mod stream;
mod tally;
mod unescape;

pub use charset::Charset;
pub use conversion::{Change, Conversion, Mark, MarkKind, convert, convert_early, convert_plainly, decode, encode};
pub(crate) use conversion::{is_early, push_mark};
pub(crate) use decoder::percent_u_at;
pub use escape::Table;
pub(crate) use options::is_binary_control;
pub use options::{Direction, Mode, Options, Plus};
pub use stream::Stream;
pub use tally::{Counts, Fault, Location, Tally};
pub(crate) use unescape::{SourceMap, triplet_at, triplets, unescape, unescape_text};
