//! The escapes of the notations that carry links.

use std::borrow::Cow;

use percent_encoding::percent_encode_byte;

use crate::text::starts_with_ignoring_case;

/// What an escape stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    Character(char),
    /// A byte of some charset, which reads as its percent escape.
    Byte(u8),
    /// A line break that only wraps the line.
    Nothing,
}

impl Meaning {
    /// As it reads in a view.
    pub fn text(self) -> Cow<'static, str> {
        match self {
            Self::Character(character) => character.to_string().into(),
            Self::Byte(byte) => percent_encode_byte(byte).into(),
            Self::Nothing => "".into(),
        }
    }
}

/// An escape's length, and what it stands for.
type Unescaped = Option<(usize, Meaning)>;

/// Reads the escapes of one notation.
#[derive(Clone, Copy)]
pub(crate) struct Unescaper {
    /// The byte that each starts with.
    pub mark: u8,
    /// Is given the text from a mark on.
    pub read: fn(&str) -> Unescaped,
}

/// A JSON string's.
pub(crate) const JSON: Unescaper = Unescaper { mark: b'\\', read: json };
/// Apache's and nginx's, and those of a quoted value in logfmt.
pub(crate) const LOG: Unescaper = Unescaper { mark: b'\\', read: |text| hex_byte(text).or_else(|| json(text)) };
/// Where the notation is not known: Markdown, a shell, cron, or a string in a string of any language.
pub(crate) const ANY_BACKSLASH: Unescaper = Unescaper { mark: b'\\', read: any_backslash };
/// JavaScript's strings, and bash's `$'…'`.
pub(crate) const SCRIPT: Unescaper = Unescaper { mark: b'\\', read: script };
/// How curl is told that a bracket is no pattern.
pub(crate) const GLOB: Unescaper = Unescaper { mark: b'\\', read: glob };
/// Those of Windows' cmd.
pub(crate) const CARET: Unescaper = Unescaper { mark: b'^', read: caret };
/// Those of PowerShell's strings.
pub(crate) const BACKTICK: Unescaper = Unescaper { mark: b'`', read: caret };
/// HTML's and XML's.
pub(crate) const ENTITY: Unescaper = Unescaper { mark: b'&', read: entity };
/// Mail in `format=flowed` with `delsp=yes` (RFC 3676), which may be wrapped inside a link.
pub(crate) const FLOWED: Unescaper = Unescaper { mark: b' ', read: flowed };
/// `""` in a quoted cell.
pub(crate) const DOUBLED_QUOTE: Unescaper = Unescaper { mark: b'"', read: doubled };
/// `%%` in a settings file or a batch file.
pub(crate) const DOUBLED_PERCENT: Unescaper = Unescaper { mark: b'%', read: doubled };
/// A terminal's colours and styles.
pub(crate) const COLOUR: Unescaper = Unescaper { mark: 0x1b, read: colour };

/// The length of a byte's escape, in hex or in octal.
const BYTE_LEN: usize = r"\x22".len();

fn character(len: usize, character: char) -> Unescaped {
    Some((len, Meaning::Character(character)))
}

fn hex_number(digits: &str) -> Option<u32> {
    digits.chars().try_fold(0, |number, digit| Some(number * 16 + digit.to_digit(16)?))
}

/// `grep` also writes a `K`, which clears the rest of the line.
fn colour(text: &str) -> Unescaped {
    let numbers = text.strip_prefix("\u{1b}[")?;
    let rest =
        numbers.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == ';').strip_prefix(['m', 'K'])?;
    Some((text.len() - rest.len(), Meaning::Nothing))
}

fn json(text: &str) -> Unescaped {
    match *text.as_bytes().get(1)? {
        b'u' => unicode(text),
        b'n' => character(2, '\n'),
        b'r' => character(2, '\r'),
        b't' => character(2, '\t'),
        b'b' => character(2, '\u{8}'),
        b'f' => character(2, '\u{c}'),
        mark @ (b'"' | b'\\' | b'/') => character(2, char::from(mark)),
        _ => None,
    }
}

/// `\u00e9`, or two of those for one character.
fn unicode(text: &str) -> Unescaped {
    const LEN: usize = r"\u00e9".len();
    let unit = |at: usize| u16::try_from(hex_number(text.get(at..at + LEN)?.strip_prefix("\\u")?)?).ok();
    let decoded = char::decode_utf16([unit(0)?].into_iter().chain(unit(LEN))).next()?.ok()?;
    character(LEN * decoded.len_utf16(), decoded)
}

/// `\x22`.
fn hex_byte(text: &str) -> Unescaped {
    let byte = u8::try_from(hex_number(text.get(..BYTE_LEN)?.strip_prefix("\\x")?)?).ok()?;
    Some((BYTE_LEN, if byte.is_ascii_graphic() { Meaning::Character(char::from(byte)) } else { Meaning::Byte(byte) }))
}

/// `\042`, if it stands for ASCII.
fn octal(text: &str) -> Unescaped {
    let byte = u8::from_str_radix(text.get(1..BYTE_LEN)?, 8).ok().filter(u8::is_ascii)?;
    character(BYTE_LEN, char::from(byte))
}

fn script(text: &str) -> Unescaped {
    match *text.as_bytes().get(1)? {
        b'x' => match hex_byte(text)? {
            (len, Meaning::Byte(byte)) if byte.is_ascii() => character(len, char::from(byte)),
            unescaped => Some(unescaped),
        },
        b'0'..=b'1' => octal(text),
        mark if mark.is_ascii_punctuation() => character(2, char::from(mark)),
        _ => json(text),
    }
}

fn glob(text: &str) -> Unescaped {
    character(2, text[1..].chars().next().filter(|mark| "[]{}".contains(*mark))?)
}

/// Each string around a string doubles its backslashes.
fn any_backslash(text: &str) -> Unescaped {
    const MOST_BACKSLASHES: usize = 8;
    let extra = text.bytes().take(MOST_BACKSLASHES).take_while(|&byte| byte == b'\\').count() - 1;
    let escape = &text[extra..];
    let (len, meaning) = match *escape.as_bytes().get(1)? {
        b'u' => unicode(escape),
        b'x' => hex_byte(escape),
        mark if mark.is_ascii_punctuation() => character(2, char::from(mark)),
        _ => None,
    }?;
    Some((extra + len, meaning))
}

/// Browsers write `%20` for cmd as `^%^20`, so that no variable is named.
fn caret(text: &str) -> Unescaped {
    match *text.as_bytes() {
        [_, b'%', b'^', digit, ..] if digit.is_ascii_alphanumeric() => character("^%^".len(), '%'),
        [_, mark, ..] if mark.is_ascii_punctuation() => character(2, char::from(mark)),
        _ => None,
    }
}

/// The next line may start with a reply's marks, and with a space that is not the text's.
fn flowed(text: &str) -> Unescaped {
    let next_line = text.strip_prefix(" \r\n").or_else(|| text.strip_prefix(" \n"))?;
    let unquoted = next_line.trim_start_matches('>');
    Some((text.len() - unquoted.trim_prefix(' ').len(), Meaning::Nothing))
}

fn doubled(text: &str) -> Unescaped {
    match *text.as_bytes() {
        [mark, again, ..] if mark == again => character(2, char::from(mark)),
        _ => None,
    }
}

/// HTML's names for what can stand in or next to a link, besides those in [`LATIN_1`].
const ENTITIES: &str = "amp & lt < gt > quot \" apos ' sol / colon : quest ? equals = num # percnt % period . \
    comma , semi ; commat @ plus + lowbar _ lpar ( rpar ) lsqb [ rsqb ] excl ! dollar $ ast * ndash – mdash — \
    lsquo ‘ rsquo ’ ldquo “ rdquo ” bdquo „ bull • hellip … euro € trade ™ rarr → larr ← \
    ensp \u{2002} emsp \u{2003} thinsp \u{2009} zwnj \u{200c} zwj \u{200d}";

/// The names of U+00A0 to U+00FF, in order.
const LATIN_1: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn \
    sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde \
    Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde \
    Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil \
    egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave \
    uacute ucirc uuml yacute thorn yuml";

/// Only whole entities count: `&region` and `&copy` are parameter names.
fn entity(text: &str) -> Unescaped {
    const LONGEST: usize = 10;
    if starts_with_ignoring_case(text, "&amp;") {
        return character("&amp;".len(), '&');
    }
    let semicolon = text.bytes().take(LONGEST).position(|byte| byte == b';')?;
    let name = &text[1..semicolon];
    let found = match name.strip_prefix('#') {
        Some(number) => char::from_u32(match number.strip_prefix(['x', 'X']) {
            Some(digits) if !digits.is_empty() => hex_number(digits)?,
            _ => number.parse().ok()?,
        }),
        None => named_entity(name),
    };
    character(semicolon + 1, found?)
}

fn named_entity(name: &str) -> Option<char> {
    let mut words = ENTITIES.split(' ');
    while let (Some(known), Some(text)) = (words.next(), words.next()) {
        if known == name {
            return text.chars().next();
        }
    }
    LATIN_1.split(' ').zip('\u{a0}'..).find(|(known, _)| *known == name).map(|(_, character)| character)
}
