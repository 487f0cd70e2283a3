//! Base64 in either alphabet, with or without padding.

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};

const LENIENT: GeneralPurposeConfig =
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
const STANDARD: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, LENIENT);
const URL_SAFE: GeneralPurpose = GeneralPurpose::new(&alphabet::URL_SAFE, LENIENT);

/// The bytes that `text` stands for, if it is Base64.
pub(crate) fn base64_bytes(text: &str) -> Option<Vec<u8>> {
    if super::has_any(text, b"-_") { URL_SAFE.decode(text) } else { STANDARD.decode(text) }.ok()
}

/// The text that `text` stands for, if it is Base64 of UTF-8.
pub(crate) fn base64_text(text: &str) -> Option<String> {
    String::from_utf8(base64_bytes(text)?).ok()
}

/// In the standard alphabet, padded.
pub(crate) fn base64_standard(bytes: &[u8]) -> String {
    STANDARD.encode(bytes)
}

/// In the URL-safe alphabet, not padded.
pub(crate) fn base64_url(text: &str) -> String {
    base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(text)
}

/// `bytes` in the alphabet and with the padding of `packed`. Where that does not show, it is what more readers take.
pub(crate) fn base64_like(packed: &str, bytes: &[u8]) -> String {
    const GROUP: usize = 4;
    let is_url_safe = packed.contains(['-', '_']);
    let is_padded = packed.ends_with('=') || (!is_url_safe && packed.len().is_multiple_of(GROUP));
    let is_standard = packed.contains(['+', '/']) || (packed.ends_with('=') && !is_url_safe);
    let alphabet = if is_standard { &alphabet::STANDARD } else { &alphabet::URL_SAFE };
    GeneralPurpose::new(alphabet, LENIENT.with_encode_padding(is_padded)).encode(bytes)
}
