//! Files that are not text.

use serde::{Deserialize, Serialize};

use crate::text::is_binary_control;

/// Why an input is refused as no text: the format that it seems to have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Binary {
    Gzip,
    Zstandard,
    Xz,
    Bzip2,
    Zip,
    OldOffice,
    Pdf,
    Image,
    Utf16,
    Other,
}

const SIGNATURES: [(&[u8], Binary); 10] = [
    (b"\x1f\x8b", Binary::Gzip),
    (b"\x28\xb5\x2f\xfd", Binary::Zstandard),
    (b"\xfd7zXZ", Binary::Xz),
    (b"PK\x03\x04", Binary::Zip),
    (b"\xd0\xcf\x11\xe0", Binary::OldOffice),
    (b"%PDF-", Binary::Pdf),
    (b"\x89PNG", Binary::Image),
    (b"\xff\xd8\xff", Binary::Image),
    (b"GIF87a", Binary::Image),
    (b"GIF89a", Binary::Image),
];

impl Binary {
    /// The format that a file's first bytes name.
    pub(crate) fn signed(start: &[u8]) -> Option<Self> {
        if let [b'B', b'Z', b'h', _, block @ ..] = start
            && block.starts_with(b"1AY&SY")
        {
            return Some(Self::Bzip2);
        }
        SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)).map(|&(_, binary)| binary)
    }

    /// For one of a file's first lines. A link may be damaged by a control character or two.
    pub(super) fn of_line(line: &[u8]) -> Option<Self> {
        const FEW: usize = 2;
        let zeros = line.iter().filter(|&&byte| byte == 0).count();
        let controls = line.iter().filter(|&&byte| is_binary_control(byte)).count();
        if controls <= FEW || (zeros <= FEW && str::from_utf8(line).is_ok()) {
            return None;
        }
        // In UTF-16, about every second byte of ASCII text is NUL.
        let alternates = zeros == controls && zeros.abs_diff(line.len() / 2) <= line.len() / 8;
        Some(if alternates { Self::Utf16 } else { Self::Other })
    }

    /// What it is, and what to do about it.
    pub const fn sentence(self) -> &'static str {
        match self {
            Self::Gzip => "This file is compressed with gzip. Unpack it first, as with `gunzip` or `zcat`.",
            Self::Zstandard => "This file is compressed with Zstandard. Unpack it first, as with `zstdcat`.",
            Self::Xz => "This file is compressed with xz. Unpack it first, as with `xzcat`.",
            Self::Bzip2 => "This file is compressed with bzip2. Unpack it first, as with `bzcat`.",
            Self::Zip => {
                "This is a compressed zip file, as Excel and Word files are too. Unpack it, or save it as CSV or text."
            }
            Self::OldOffice => "This is a binary Excel, Word or Outlook file. Save it as CSV, text or .eml first.",
            Self::Pdf => "This is a PDF, which is binary. Copy its text out first.",
            Self::Image => "This is an image, which is binary and holds no text to read.",
            Self::Utf16 => "This holds NUL bytes. If it is UTF-16, save it with a BOM or as UTF-8.",
            Self::Other => "This is binary data, not text.",
        }
    }
}

impl From<Binary> for std::io::Error {
    fn from(binary: Binary) -> Self {
        Self::other(binary.sentence())
    }
}
