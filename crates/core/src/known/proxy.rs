//! The links in which proxy clients share a server: `vmess:`, `ss:` (SIP002, and the form before it) and `trojan:`.

use crate::Span;
use crate::link::Parts;
use crate::percent::unescape_text;
use crate::text::base64::{base64_standard, base64_text};
use crate::text::until;

/// Schemes whose whole login is the password.
pub(crate) const PASSWORD_AS_USER: &[&str] = &["trojan", "trojan-go", "vless"];
/// Schemes that pack their settings in Base64.
const PACKING: &[&str] = &["vmess", "ss"];

/// Base64 that stands in the place of the login, or of the login and the host.
pub(crate) struct Settings {
    /// Of the Base64 in the link.
    pub range: Span,
    /// JSON, `cipher:password` or `cipher:password@host:port`.
    pub text: String,
    has_host: bool,
}

/// The parts of settings that are not JSON.
pub(crate) struct Login<'a> {
    pub cipher: &'a str,
    pub password: &'a str,
    /// The host and the port, unless they stand in the link itself.
    pub server: Option<(&'a str, &'a str)>,
}

/// Where a link's settings stand, even if they are damaged. Base64 may hold a `/`, so this is not the authority.
pub(crate) fn packed_range(text: &str, parts: &Parts) -> Option<Span> {
    if !parts.has_scheme(text, PACKING) {
        return None;
    }
    let start = parts.authority?.start;
    let range = Span::new(start, until(&text[..parts.whole.end], start, b"@?#"));
    // VMess's other form has its id as the login, and any text can be an id.
    let is_id = parts.has_scheme(text, &["vmess"]) && text[range.end..].starts_with('@');
    let is_plain = range.of(text).contains([':', '.']);
    (is_id || !is_plain).then_some(range)
}

/// Whether what looks like a path is only the rest of the Base64, after a `/` of its own.
pub(crate) fn is_path_packed(text: &str, parts: &Parts) -> bool {
    parts.query.is_none() && packed_range(text, parts).is_some_and(|range| range.end > parts.path.start)
}

impl Settings {
    /// `None` unless the link has settings that can be read.
    pub fn of(text: &str, parts: &Parts) -> Option<Self> {
        let range = packed_range(text, parts)?;
        let settings = base64_text(&unescape_text(range.of(text), false))?;
        let has_host = !text[range.end..].starts_with('@');
        settings.contains(':').then_some(Self { range, text: settings, has_host })
    }

    /// Whether these are VMess's settings, and no [`Login`].
    pub fn is_json(&self) -> bool {
        self.text.trim_ascii_start().starts_with('{')
    }

    /// `None` for JSON. Nothing in a login is escaped, so its password may hold `:` and `@`.
    pub fn login(&self) -> Option<Login<'_>> {
        if self.is_json() {
            return None;
        }
        let (cipher, rest) = self.text.split_once(':')?;
        if self.has_host
            && let Some((password, server)) = rest.rsplit_once('@')
            && let Some(server) = server.rsplit_once(':')
        {
            return Some(Login { cipher, password, server: Some(server) });
        }
        Some(Login { cipher, password: rest, server: None })
    }

    /// A range of `self.text`. VMess calls its password `id`.
    pub fn password(&self) -> Option<Span> {
        if let Some(login) = self.login() {
            return Some(Span::sized(login.cipher.len() + ":".len(), login.password.len()));
        }
        self.text.match_indices("\"id\"").find_map(|(at, key)| {
            let value = self.text[at + key.len()..].trim_ascii_start().strip_prefix(':')?;
            let string = value.trim_ascii_start().strip_prefix('"')?;
            Some(Span::sized(self.text.len() - string.len(), string.find('"')?))
        })
    }

    /// What takes the place of `self.range` in `link`, for it to hold `settings`. Where the old Base64 does not show
    /// its style, a login is Base64url (SIP002), the rest has the standard alphabet, and only JSON is padded.
    pub fn pack(&self, link: &str, settings: &str) -> String {
        const GROUP: usize = 4;
        let typed = self.range.of(link);
        let old = unescape_text(typed, false);
        let mut packed = base64_standard(settings.as_bytes());
        if !self.has_host || old.contains(['-', '_']) {
            packed = packed.replace('/', "_").replace('+', "-");
        }
        let is_padded = old.ends_with('=') || (self.is_json() && old.len().is_multiple_of(GROUP));
        let is_padding_escaped = old.ends_with('=') && !typed.ends_with('=');
        let padding = if is_padding_escaped {
            "%3D"
        } else if is_padded {
            "="
        } else {
            ""
        };
        packed.replace('=', padding)
    }
}
