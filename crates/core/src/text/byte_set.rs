//! A set of bytes, for loops that ask about every byte of a text.

/// Answers for a byte with one look-up. It is made at compile time.
pub struct ByteSet([bool; 256]);

impl ByteSet {
    /// Just these bytes.
    pub const fn of(bytes: &[u8]) -> Self {
        Self([false; 256]).and(bytes)
    }

    /// ASCII's letters and digits, and `marks`.
    pub const fn alphanumeric_and(marks: &[u8]) -> Self {
        Self::of(marks).and_range(b'0', b'9').and_range(b'A', b'Z').and_range(b'a', b'z')
    }

    const fn and(mut self, bytes: &[u8]) -> Self {
        let [first, rest @ ..] = bytes else { return self };
        self.0[*first as usize] = true;
        self.and(rest)
    }

    /// With the bytes from `first` to `last` too.
    pub const fn and_range(mut self, first: u8, last: u8) -> Self {
        let mut byte = first as usize;
        while byte <= last as usize {
            self.0[byte] = true;
            byte += 1;
        }
        self
    }

    /// Whether `byte` is of the set.
    #[inline(always)]
    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    /// How many bytes of the set `bytes` start with.
    #[inline]
    pub fn run_len(&self, bytes: &[u8]) -> usize {
        bytes.iter().position(|&byte| !self.has(byte)).unwrap_or(bytes.len())
    }

    /// Whether all of `text` is of the set.
    #[inline]
    pub fn spells(&self, text: &str) -> bool {
        // One branch for four bytes takes half the time of one for each.
        let (fours, rest) = text.as_bytes().as_chunks();
        fours.iter().all(|&[a, b, c, d]| self.has(a) & self.has(b) & self.has(c) & self.has(d))
            && rest.iter().all(|&byte| self.has(byte))
    }
}
