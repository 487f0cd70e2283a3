//! Forms: what a form's body looks like, and where its `+` is a space.

use serde::{Deserialize, Serialize};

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
    pub const EVERY: [Self; 3] = [Self::Query, Self::Space, Self::Literal];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Query => "query",
            Self::Space => "space",
            Self::Literal => "literal",
        }
    }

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
    scheme.eq_ignore_ascii_case(b"mailto") || scheme.eq_ignore_ascii_case(b"data")
}

/// The `name` of a leading `name=`, in any spelling that a form can give it.
pub(crate) fn leading_name(text: &[u8]) -> Option<&[u8]> {
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-._~%+[]$*@&".contains(byte);
    let len = text.iter().take_while(|byte| in_name(byte)).count();
    (len > 0 && text.get(len) == Some(&b'=')).then(|| &text[..len])
}

pub(crate) fn is_padded_base64(text: &[u8]) -> bool {
    let digits = text.strip_suffix(b"==").or_else(|| text.strip_suffix(b"="));
    text.len().is_multiple_of(4)
        && digits.is_some_and(|digits| digits.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte)))
}

/// Whether a line is a list such as `Server=db;User Id=app`, as .NET and ODBC take it. It has no escapes.
pub(crate) fn is_connection_string(line: &[u8]) -> bool {
    let is_setting = |setting: &[u8]| {
        let name = &setting[..setting.iter().position(|&byte| byte == b'=').unwrap_or(0)];
        name.trim_ascii().first().is_some_and(u8::is_ascii_uppercase)
            && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b" _".contains(byte))
    };
    let mut settings = line.split(|&byte| byte == b';');
    line.first().is_some_and(u8::is_ascii_uppercase)
        && settings.next().is_some_and(|first| is_setting(first) && !first.contains(&b'&'))
        && settings.next().is_some_and(is_setting)
        && !line.iter().any(is_break)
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
