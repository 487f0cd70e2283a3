//! Cuts a link into ranges. It never fails, so a link that no parser takes still shows its parts.

use serde::{Deserialize, Serialize};

use super::template::{is_operator, placeholder_len, until_delimiter};
use crate::Span;
use crate::text::{ByteSet, is_one_of, starts_with_ignoring_case, until};

/// The URL Standard's special schemes, with their default ports.
const SPECIAL: [(&str, Option<u16>); 6] =
    [("https", Some(443)), ("http", Some(80)), ("wss", Some(443)), ("ws", Some(80)), ("ftp", Some(21)), ("file", None)];

const IN_SCHEME: &ByteSet = &ByteSet::alphanumeric_and(b"+-.");

/// How much of a link is written, and in which notation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    #[default]
    Absolute,
    /// `example.com/x` or `//example.com/x`, read as `https`.
    AssumedScheme,
    Relative,
    /// A query string or form body on its own.
    Query,
    /// `git@host:path`.
    Scp,
    WindowsPath,
}

/// Ranges of a link's parts, without their delimiters. A part that is present but empty has an empty range.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Parts {
    pub form: Form,
    /// The text without the white space around it.
    pub whole: Span,
    pub scheme: Option<Span>,
    pub authority: Option<Span>,
    pub user: Option<Span>,
    pub password: Option<Span>,
    pub host: Option<Span>,
    pub port: Option<Span>,
    pub path: Span,
    pub query: Option<Span>,
    pub fragment: Option<Span>,
    /// Browsers know the scheme, so `\` is `/` and the host is a domain name.
    pub special: bool,
    /// The query is a `name=value;…` list, as in a JDBC address or a connection string.
    pub properties: bool,
    /// The properties are a .NET connection string, whose values are quoted with `"` and not with braces.
    pub dotnet: bool,
}

/// The range of `text` without the spaces and controls around it, which a parser drops.
pub(super) fn trimmed(text: &str) -> Span {
    let is_blank = |byte: &u8| *byte <= b' ';
    let start = text.bytes().take_while(is_blank).count();
    Span::new(start, text.len() - text.as_bytes()[start..].iter().copied().rev().take_while(is_blank).count())
}

/// Whether browsers know this scheme.
#[inline]
pub(super) fn is_special(scheme: &str) -> bool {
    matches!(scheme, "https" | "http") || SPECIAL.iter().any(|(special, _)| special.eq_ignore_ascii_case(scheme))
}

/// The scheme that starts `whole`, without its colon.
pub(super) fn leading_scheme(text: &str, whole: Span) -> Option<Span> {
    let bytes = whole.of(text).as_bytes();
    // Nearly every scheme starts so, and one comparison is quicker than four look-ups.
    let known = if bytes.starts_with(b"http") { "http".len() } else { 0 };
    let len = known + IN_SCHEME.run_len(&bytes[known..]);
    (bytes.first()?.is_ascii_alphabetic() && bytes.get(len) == Some(&b':')).then_some(Span::sized(whole.start, len))
}

impl Parts {
    /// Reads `text` as a parser would: absolute if it has a scheme, else relative.
    pub fn of_reference(text: &str) -> Self {
        let whole = trimmed(text);
        match leading_scheme(text, whole) {
            Some(scheme) => Self::absolute(text, whole, scheme),
            None if matches!(whole.of(text).as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..]) => Self::assumed(text, whole),
            None => Self::of_path(text),
        }
    }

    /// Reads `text` as a path, with its query and fragment.
    pub(crate) fn of_path(text: &str) -> Self {
        let whole = trimmed(text);
        let mut parts = Self { form: Form::Relative, whole, special: true, ..Self::default() };
        parts.cut_from_path(text, whole.start);
        parts
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn absolute(text: &str, whole: Span, mut scheme: Span) -> Self {
        let link = &text[..whole.end];
        let is_jdbc = scheme.of(text).eq_ignore_ascii_case("jdbc");
        // The scheme of `jdbc:mysql://` takes in the driver's name.
        if is_jdbc
            && let Some(len) = link[scheme.end..].find("://")
            && until(link, scheme.end, b";?@/#") > scheme.end + len
        {
            scheme.end += len;
        }
        let name = scheme.of(text);
        let mut parts = Self {
            whole,
            scheme: Some(scheme),
            special: is_special(name),
            properties: (is_jdbc || name.eq_ignore_ascii_case("sqlserver"))
                && link[until(link, 0, b";?")..].starts_with(';'),
            ..Self::default()
        };
        let after = scheme.end + 1;
        let slashes = link[after..].bytes().take_while(|&byte| parts.is_slash(byte)).count();
        if parts.special && !name.eq_ignore_ascii_case("file") {
            parts.cut_from_authority(text, after + slashes);
        } else if slashes >= "//".len() && !(parts.special && starts_with_drive(&link[after + "//".len()..])) {
            parts.cut_from_authority(text, after + "//".len());
        } else {
            parts.cut_from_path(text, after);
        }
        parts
    }

    pub(super) fn connection_string(text: &str, whole: Span) -> Self {
        Self {
            form: Form::Query,
            whole,
            path: Span::sized(whole.start, 0),
            query: Some(whole),
            properties: true,
            dotnet: !Self::names_odbc_driver(text, whole),
            ..Self::default()
        }
    }

    /// Reads `whole` as a link that starts with its host, perhaps after slashes.
    pub(super) fn assumed(text: &str, whole: Span) -> Self {
        let slashes = whole.of(text).bytes().take_while(|byte| b"/\\".contains(byte)).count();
        let mut parts = Self { form: Form::AssumedScheme, whole, special: true, ..Self::default() };
        parts.cut_from_authority(text, whole.start + slashes);
        parts
    }

    /// Sets the authority, which is at `start`, and all that follows it.
    fn cut_from_authority(&mut self, text: &str, start: usize) {
        let link = &text[..self.whole.end];
        let end = match (self.special, self.properties) {
            (true, _) => until(link, start, b"/?#\\"),
            (false, true) => until(link, start, b"/;"),
            (false, false) => until(link, start, b"/?#"),
        };
        // In `example.com{/path}`, the path starts with the brace.
        let end = if end > start && is_operator(link, end) { end - 1 } else { end };
        let authority = Span::new(start, end);
        (self.authority, self.host) = (Some(authority), Some(authority));
        if until(link, start, b"@:") < end {
            let host_and_port = self.cut_login(link, authority);
            self.cut_host_and_port(link, host_and_port);
        }
        self.cut_from_path(text, end);
    }

    /// Sets the user and the password, if `authority` has them, and returns the rest of it.
    fn cut_login(&mut self, link: &str, authority: Span) -> Span {
        let Some(at) = authority.of(link).rfind('@').map(|len| authority.start + len) else { return authority };
        let user_end = until(&link[..at], authority.start, b":");
        self.user = Some(Span::new(authority.start, user_end));
        self.password = (user_end < at).then(|| Span::new(user_end + 1, at));
        Span::new(at + 1, authority.end)
    }

    fn cut_host_and_port(&mut self, link: &str, range: Span) {
        let typed = range.of(link);
        // The colons of `[::1]` and of `${HOST:-localhost}` start no port.
        let enclosed = if typed.starts_with('[') { until(typed, 0, b"]") } else { placeholder_len(typed).unwrap_or(0) };
        let colon = range.start + until(typed, enclosed, b":");
        self.host = Some(range);
        if colon < range.end && !self.has_host_list(link) {
            self.host = Some(Span::new(range.start, colon));
            self.port = Some(Span::new(colon + 1, range.end));
        }
    }

    /// Sets the path, which is at `start`, the query and the fragment.
    pub(super) fn cut_from_path(&mut self, text: &str, start: usize) {
        let link = &text[..self.whole.end];
        let hash = if self.properties { link.len() } else { until_delimiter(link, start, b'#') };
        let mark = until_delimiter(&link[..hash], start, if self.properties { b';' } else { b'?' });
        self.path = Span::new(start, mark);
        self.query = (mark < hash).then(|| Span::new(mark + 1, hash));
        self.fragment = (hash < link.len()).then(|| Span::new(hash + 1, link.len()));
    }

    /// Whether `byte` stands between this link's segments.
    pub fn is_slash(&self, byte: u8) -> bool {
        byte == b'/' || (byte == b'\\' && self.special)
    }

    /// The scheme as typed or as assumed; empty if there is none.
    #[inline]
    pub fn scheme_name<'a>(&self, text: &'a str) -> &'a str {
        self.scheme.map_or(if self.form == Form::AssumedScheme { "https" } else { "" }, |scheme| scheme.of(text))
    }

    /// Whether [`Self::scheme_name`] is one of `schemes`, in any letter case.
    #[inline]
    pub fn has_scheme(&self, text: &str, schemes: &[&str]) -> bool {
        is_one_of(self.scheme_name(text), schemes)
    }

    /// The port that browsers take for its scheme, if they know one.
    pub fn default_port(&self, text: &str) -> Option<u16> {
        SPECIAL.iter().find(|(scheme, _)| self.has_scheme(text, &[scheme]))?.1
    }

    /// Whether the path is one opaque string, as in `mailto:` and `data:`, not a list of segments.
    pub fn has_opaque_path(&self, text: &str) -> bool {
        self.form == Form::Absolute && !self.special && self.authority.is_none() && !self.path.of(text).starts_with('/')
    }

    /// Whether `%` has no special meaning in it, as it is not a URL.
    pub fn is_verbatim(&self) -> bool {
        self.properties || matches!(self.form, Form::Scp | Form::WindowsPath)
    }

    /// Several hosts with commas between, as database clients take them.
    pub fn has_host_list(&self, text: &str) -> bool {
        !self.special && self.host.is_some_and(|host| host.of(text).contains(','))
    }

    /// Whether it starts with `jdbc:`.
    pub fn is_jdbc(&self, text: &str) -> bool {
        starts_with_ignoring_case(self.whole.of(text), "jdbc:")
    }

    /// The path's segments, without their slashes. An opaque path has none, and nor has `/`.
    pub fn segments<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Span> + 'a {
        let path = self.path.of(text).as_bytes();
        let leading = usize::from(path.first().is_some_and(|&byte| self.is_slash(byte)));
        let listed = path.len() > leading && !self.has_opaque_path(text);
        let mut start = if listed { self.path.start + leading } else { self.path.end + 1 };
        std::iter::from_fn(move || {
            if start > self.path.end {
                return None;
            }
            let segment = Span::new(start, self.segment_end(text, start));
            start = segment.end + 1;
            Some(segment)
        })
    }

    fn segment_end(&self, text: &str, mut from: usize) -> usize {
        loop {
            let at = until(&text[..self.path.end], from, b"/\\");
            if at == self.path.end || (self.is_slash(text.as_bytes()[at]) && !is_operator(text, at)) {
                return at;
            }
            from = at + 1;
        }
    }
}

/// In `file://c:/a`, the drive is no host.
fn starts_with_drive(path: &str) -> bool {
    is_drive(&path[..until(path, 0, b"/\\?#")])
}

/// `c:` or `c|`.
pub(super) fn is_drive(segment: &str) -> bool {
    matches!(segment.as_bytes(), [letter, b':' | b'|'] if letter.is_ascii_alphabetic())
}
