//! The links in which proxy clients share a server: `vmess:`, `ss:` (SIP002, and the form before it) and `trojan:`.

use crate::Span;
use crate::link::Parts;
use crate::percent::unescape_text;
use crate::text::base64::{base64_like, base64_text};
use crate::text::until;

/// Schemes whose whole login is the password.
pub(crate) const PASSWORD_AS_USER: &[&str] = &["trojan", "trojan-go", "vless"];
const PACKING: &[&str] = &["vmess", "ss"];

/// Base64 that stands in the place of the login, or of the login and the host.
pub(crate) struct Settings {
    pub range: Span,
    /// JSON, `cipher:password` or `cipher:password@host:port`.
    pub text: String,
    has_host: bool,
}

/// Where a link's settings stand, even if they are damaged. Base64 may hold a `/`, so this is not the authority.
pub(crate) fn packed_range(text: &str, parts: &Parts) -> Option<Span> {
    if !parts.has_scheme(text, PACKING) {
        return None;
    }
    let start = parts.authority?.start;
    let range = Span::new(start, until(&text[..parts.whole.end], start, b"@?#"));
    let is_plain = range.of(text).contains([':', '.']);
    (!is_plain).then_some(range)
}

impl Settings {
    pub fn of(text: &str, parts: &Parts) -> Option<Self> {
        let range = packed_range(text, parts)?;
        let settings = base64_text(&unescape_text(range.of(text), false))?;
        let has_host = !text[range.end..].starts_with('@');
        settings.contains(':').then_some(Self { range, text: settings, has_host })
    }

    pub fn is_json(&self) -> bool {
        self.text.trim_ascii_start().starts_with('{')
    }

    pub fn cipher(&self) -> Option<&str> {
        if self.is_json() { None } else { Some(self.text.split_once(':')?.0) }
    }

    /// A range of `self.text`. VMess calls its password `id`.
    pub fn password(&self) -> Option<Span> {
        if !self.is_json() {
            let start = self.cipher()?.len() + 1;
            let host = if self.has_host { self.text[start..].rfind('@') } else { None };
            return Some(Span::new(start, host.map_or(self.text.len(), |len| start + len)));
        }
        self.text.match_indices("\"id\"").find_map(|(at, key)| {
            let value = self.text[at + key.len()..].trim_ascii_start().strip_prefix(':')?;
            let string = value.trim_ascii_start().strip_prefix('"')?;
            Some(Span::sized(self.text.len() - string.len(), string.find('"')?))
        })
    }

    /// What takes the place of `self.range` in `link`, for it to hold `settings`.
    pub fn pack(&self, link: &str, settings: &str) -> String {
        let packed = base64_like(&unescape_text(self.range.of(link), false), settings.as_bytes());
        // A `/` would end the login.
        if self.has_host { packed } else { packed.replace('/', "_").replace('+', "-").replace('=', "") }
    }
}
