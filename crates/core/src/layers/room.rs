//! The bytes that the layers of one link may still take.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit, decompress_to_vec_zlib_with_limit};

/// What is left once something did not fit, or each further bomb would be inflated to the limit too.
const AFTER_EXCESS: usize = 64 << 10;

/// A layer would pass a stated limit.
#[derive(Debug, PartialEq)]
pub(crate) enum Excess {
    Depth,
    Size,
}

/// A count of bytes, which all of a link's layers draw on.
pub(crate) struct Room(usize);

impl Room {
    pub fn new(bytes: usize) -> Self {
        Self(bytes)
    }

    /// As [`Self::spend`], but takes nothing if they fit.
    pub fn fits(&mut self, bytes: usize) -> Result<(), Excess> {
        if bytes > self.0 { Err(self.exceeded()) } else { Ok(()) }
    }

    /// Takes so many bytes, if they are left.
    pub fn spend(&mut self, bytes: usize) -> Result<(), Excess> {
        self.fits(bytes).map(|()| self.0 -= bytes)
    }

    /// For what was unpacked in vain.
    pub fn waste(&mut self, bytes: usize) {
        self.0 = self.0.saturating_sub(bytes);
    }

    fn exceeded(&mut self) -> Excess {
        self.0 = self.0.min(AFTER_EXCESS);
        Excess::Size
    }

    /// The text in a deflate stream, which may be in zlib's wrapping, if `is_wanted` takes it. What is inflated in vain
    /// is spent here, or a link full of such streams would take minutes.
    pub fn inflate(
        &mut self,
        bytes: &[u8],
        zlib: bool,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Option<Result<String, Excess>> {
        let inflate = if zlib { decompress_to_vec_zlib_with_limit } else { decompress_to_vec_with_limit };
        let wasted = match inflate(bytes, self.0).map(String::from_utf8) {
            Ok(Ok(text)) if is_wanted(&text) => return Some(Ok(text)),
            Ok(Ok(text)) => text.len(),
            Ok(Err(error)) => error.as_bytes().len(),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => {
                // So that a run of bombs costs less with each one.
                self.0 /= 2;
                return Some(Err(self.exceeded()));
            }
            Err(error) => error.output.len(),
        };
        self.waste(wasted);
        None
    }
}
