//! Percent-encoding, bytes to bytes. One codec serves the page, the worker and the command line.

mod charset;
mod conversion;
mod decoder;
mod encoder;
mod options;
mod plus;
mod shape;
mod stream;
mod tally;

pub use charset::Charset;
pub use conversion::{
    Conversion, EncodedCharacter, Mark, MarkKind, convert, convert_early, convert_plainly, decode, encode,
};
pub(crate) use conversion::{converted_len, is_early, push_mark};
pub use options::{Direction, Mode, Options, Rows};
pub use stream::Stream;
pub use tally::{Counts, Fault, FaultKind, FaultyLines, Location, Tally};
