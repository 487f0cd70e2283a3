//! Forms: what a form's body looks like, and where its `+` is a space.

use serde::{Deserialize, Serialize};

use crate::text::ByteSet;
use crate::text::lines::is_break;

/// How `+` is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Plus {
    /// A space in a query or form body, a plus elsewhere.
    #[default]
    Query,
    Space,
    Literal,
}

impl Plus {
    /// In the order in which they are offered.
    pub const EVERY: [Self; 3] = [Self::Query, Self::Space, Self::Literal];

    /// As `--plus` takes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Query => "query",
            Self::Space => "space",
            Self::Literal => "literal",
        }
    }

    /// A few words of help.
    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Query => "space in the query only",
            Self::Space => "space everywhere",
            Self::Literal => "plus everywhere",
        }
    }
}

/// Schemes whose queries are not forms, so that a plus is a plus.
pub(crate) fn keeps_plus(scheme: &[u8]) -> bool {
    const SCHEMES: [&str; 7] = ["mailto", "data", "sms", "tel", "pkg", "postgresql", "postgres"];
    !scheme.starts_with(b"http") && SCHEMES.iter().any(|known| scheme.eq_ignore_ascii_case(known.as_bytes()))
}

/// The `name` of a leading `name=`, in any spelling that a form can give it.
pub(crate) fn leading_name(text: &[u8]) -> Option<&[u8]> {
    const IN_NAME: &ByteSet = &ByteSet::alphanumeric_and(b"-._~%+[]$*@&").and_range(0x80, u8::MAX);
    let len = IN_NAME.run_len(text);
    (len > 0 && text.get(len) == Some(&b'=')).then(|| &text[..len])
}

/// Whether `text` is Base64 whose `=` would pass for a pair's.
pub(crate) fn is_padded_base64(text: &[u8]) -> bool {
    let digits = text.strip_suffix(b"==").or_else(|| text.strip_suffix(b"="));
    text.len().is_multiple_of(4)
        && digits.is_some_and(|digits| digits.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte)))
}

/// Whether a line is a list such as `Server=db;User Id=app`, as .NET and ODBC take it. It has no escapes.
pub(crate) fn is_connection_string(line: &[u8]) -> bool {
    if !line.first().is_some_and(u8::is_ascii_uppercase) {
        return false;
    }
    let value = line.iter().position(|&byte| byte == b'=').map_or(line.len(), |at| at + 1);
    let past_quotes = value + quoted_len(&line[value..]).unwrap_or(0);
    let Some(end) = memchr::memchr(b';', &line[past_quotes..]).map(|len| past_quotes + len) else { return false };
    let second = line[end + 1..].split(|&byte| byte == b';').next().unwrap_or_default();
    let is_form = line[..value].contains(&b'&') || line[past_quotes..end].contains(&b'&');
    is_setting(&line[..end]) && !is_form && is_setting(second) && !line.iter().any(is_break)
}

/// Whether `setting` starts as `User Id=` does: a capital, then words, then `=`.
fn is_setting(setting: &[u8]) -> bool {
    let name = &setting[..setting.iter().position(|&byte| byte == b'=').unwrap_or(0)];
    name.trim_ascii().first().is_some_and(u8::is_ascii_uppercase)
        && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b" _".contains(byte))
}

/// The length of the quoted value that starts the rest of a connection string, if one does. .NET quotes with `"` or
/// `'`, and ODBC and JDBC with braces. Inside, a doubled closing mark stands for itself.
pub(crate) fn quoted_len(rest: &[u8]) -> Option<usize> {
    let start = rest.iter().take_while(|&&byte| byte == b' ').count();
    let closer = match *rest.get(start)? {
        b'{' => b'}',
        quote @ (b'"' | b'\'') => quote,
        _ => return None,
    };
    let mut end = start + 1;
    loop {
        match memchr::memchr(closer, &rest[end..]) {
            Some(len) => end += len + 1,
            None if closer == b'}' => return Some(rest.len()),
            None => return None,
        }
        if rest.get(end) != Some(&closer) {
            break;
        }
        end += 1;
    }
    // Where quotes are not the client's own, a value may start with one by chance.
    let ends_value = matches!(rest[end..].trim_ascii_start(), [] | [b';', ..]);
    (closer == b'}' || ends_value).then_some(end)
}

/// Whether a line is a bare `name=value&…` string.
pub(crate) fn is_form_body(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    if leading_name(line).is_none() || is_padded_base64(line) || is_connection_string(line) {
        return false;
    }
    // A hand-written body may hold spaces, but `level=info time=+0100` is a log line and `x=a + b` is a sum.
    let mut later_words = line.split(u8::is_ascii_whitespace).skip(1).peekable();
    let starts_field = |word| leading_name(word).is_some_and(|name| !name.contains(&b'&'));
    later_words.peek().is_none() || (line.contains(&b'&') && !later_words.any(starts_field))
}
