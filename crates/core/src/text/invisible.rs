//! Characters that have no shape, pass for a space, or change the direction of writing.

use std::borrow::Cow;

/// Short labels of the C0 controls, in order.
const CONTROLS: &str = "NUL SOH STX ETX EOT ENQ ACK BEL BS TAB LF VT FF CR SO SI \
    DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US";

/// Arabic starts here. No script before it needs joiners or selectors.
const FIRST_SHAPED: char = '\u{600}';

/// What an invisible character is called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Invisible {
    /// What is drawn in its place.
    pub label: &'static str,
    pub name: &'static str,
}

/// The names of `character`, if it is a control, an unusual space or one of Unicode's default-ignorable characters.
pub fn describe(character: char) -> Option<Invisible> {
    let (label, name) = match character {
        ' '..='~' => return None,
        '\t' => ("TAB", "tab"),
        '\n' => ("LF", "line feed"),
        '\r' => ("CR", "carriage return"),
        '\0'..='\x1f' => (CONTROLS.split(' ').nth(character as usize)?, "control character"),
        '\x7f' => ("DEL", "control character"),
        '\u{80}'..='\u{9f}' => ("C1", "control character"),
        '\u{a0}' => ("NBSP", "no-break space"),
        '\u{ad}' => ("SHY", "soft hyphen"),
        '\u{34f}' => ("CGJ", "combining grapheme joiner"),
        '\u{61c}' => ("ALM", "Arabic letter mark"),
        '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' => ("FILL", "Hangul filler"),
        '\u{180e}' => ("MVS", "Mongolian vowel separator"),
        '\u{2000}'..='\u{200a}' | '\u{205f}' => ("SP", "typographic space"),
        '\u{200b}' => ("ZWSP", "zero width space"),
        '\u{200c}' => ("ZWNJ", "zero width non-joiner"),
        '\u{200d}' => ("ZWJ", "zero width joiner"),
        '\u{200e}' => ("LRM", "left-to-right mark"),
        '\u{200f}' => ("RLM", "right-to-left mark"),
        '\u{2028}' => ("LS", "line separator"),
        '\u{2029}' => ("PS", "paragraph separator"),
        '\u{202a}' => ("LRE", "left-to-right embedding"),
        '\u{202b}' => ("RLE", "right-to-left embedding"),
        '\u{202c}' => ("PDF", "pop directional formatting"),
        '\u{202d}' => ("LRO", "left-to-right override"),
        '\u{202e}' => ("RLO", "right-to-left override"),
        '\u{202f}' => ("NNBSP", "narrow no-break space"),
        '\u{2060}' => ("WJ", "word joiner"),
        '\u{2066}' => ("LRI", "left-to-right isolate"),
        '\u{2067}' => ("RLI", "right-to-left isolate"),
        '\u{2068}' => ("FSI", "first strong isolate"),
        '\u{2069}' => ("PDI", "pop directional isolate"),
        '\u{feff}' => ("BOM", "byte order mark"),
        '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => ("VS", "variation selector"),
        '\u{e0000}'..='\u{e007f}' => ("TAG", "tag character"),
        '\u{17b4}'..='\u{17b5}'
        | '\u{2061}'..='\u{206f}'
        | '\u{fff0}'..='\u{fffb}'
        | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' => ("FMT", "format character"),
        _ => return None,
    };
    Some(Invisible { label, name })
}

/// Whether an invisible character is part of right spelling after `before`: Persian, Indic scripts and emoji need them.
pub fn is_spelling(before: Option<char>, character: char) -> bool {
    let Some(before) = before else { return false };
    let is_tag = |character| ('\u{e0020}'..='\u{e007f}').contains(&character);
    let shaped = before >= FIRST_SHAPED && describe(before).is_none();
    match character {
        '\u{200c}' | '\u{200d}' => shaped || before == '\u{fe0f}',
        '\u{fe0e}' | '\u{fe0f}' => shaped || "#*0123456789©®".contains(before),
        '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0d}' | '\u{e0100}'..='\u{e01ef}' => shaped,
        _ => is_tag(character) && (before == '🏴' || is_tag(before)),
    }
}

/// Each invisible character of `text`, with its offset.
pub fn find(text: &str) -> impl Iterator<Item = (usize, char, Invisible)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let at = next + triplet_loops::printable_len(&text.as_bytes()[next..]);
            let character = text[at..].chars().next()?;
            next = at + character.len_utf8();
            if let Some(invisible) = describe(character) {
                return Some((at, character, invisible));
            }
        }
    })
}

/// `text` with each invisible character written as `⟨ZWSP⟩`, so that it cannot act on a terminal or a message.
pub fn spell_out(text: &str) -> Cow<'_, str> {
    spell_out_except(text, &[])
}

/// [`spell_out`], but those in `kept` stay as they are.
pub fn spell_out_except<'a>(text: &'a str, kept: &[char]) -> Cow<'a, str> {
    let mut shown = String::new();
    let mut done = 0;
    for (at, character, invisible) in find(text) {
        if !kept.contains(&character) && !is_spelling(text[..at].chars().next_back(), character) {
            shown.extend([&text[done..at], "⟨", invisible.label, "⟩"]);
            done = at + character.len_utf8();
        }
    }
    if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(shown + &text[done..]) }
}
