//! Writes plain text into one piece of a link, encoded once by the rule for its position.

use percent_encoding::AsciiSet;

use crate::codec::{self, Charset, Direction, Options};
use crate::inspect::{decodes_to_utf8, legacy_charset, named_charset};
use crate::link::template::{has_placeholder, placeholders};
use crate::link::{Form, PairList, Parts, Piece, Syntax};
use crate::percent::form::quoted_len;
use crate::percent::sets;
use crate::report::Context;
use crate::view::View;
use crate::{Span, Splice};

/// Where `piece` stands in the link, if it has it.
pub(super) fn range(text: &str, parts: &Parts, piece: Piece) -> Option<Span> {
    match piece {
        Piece::Scheme => parts.scheme,
        Piece::User => parts.user,
        Piece::Password => parts.password,
        Piece::Host => parts.host,
        Piece::Port => parts.port,
        Piece::Path => Some(parts.path),
        Piece::Fragment => parts.fragment,
        Piece::Route => {
            let (fragment, list) = parts.fragment.zip(parts.list(text, PairList::Fragment))?;
            (list.start > fragment.start).then(|| Span::new(fragment.start, list.start - 1))
        }
        Piece::Field(_) | Piece::Unpacked | Piece::DecodedAgain | Piece::Scalar(_) | Piece::Target => None,
        Piece::Segment(index) => parts.segments(text).nth(index),
        Piece::Name(pair_list, index) => Some(parts.pairs(text, pair_list).nth(index)?.name),
        Piece::Value(pair_list, index) => parts.pairs(text, pair_list).nth(index)?.value,
    }
}

/// How `piece` is decoded.
pub(super) fn syntax(text: &str, parts: &Parts, piece: Piece, context: &Context) -> Syntax {
    match piece {
        Piece::Name(..) | Piece::Value(..) => parts.pair_syntax(text, context.plus),
        _ => parts.syntax(),
    }
}

/// `plain`, spelled for `piece`.
pub(super) fn encode(parts: &Parts, piece: Piece, plain: &str) -> String {
    let set = match piece {
        Piece::Scheme => {
            // A scheme has no escapes, so what it cannot hold is left out.
            let marks = if plain.starts_with("jdbc:") { "+-.:" } else { "+-." };
            return plain.chars().filter(|&letter| letter.is_ascii_alphanumeric() || marks.contains(letter)).collect();
        }
        Piece::Value(..) if parts.properties => return quoted_if_needed(plain, parts.dotnet),
        _ if parts.is_verbatim() => return plain.to_owned(),
        Piece::Host if plain.parse::<std::net::Ipv6Addr>().is_ok() => return format!("[{plain}]"),
        Piece::Host => return encode_host(parts, plain),
        Piece::Path => sets::TYPED_PATH,
        Piece::Route => &const { sets::TYPED_FRAGMENT.add(b'?').add(b'=') },
        Piece::Fragment => sets::TYPED_FRAGMENT,
        _ => sets::COMPONENT,
    };
    sets::escape(plain, set)
}

/// A name stays in Unicode. A colon is the host's own only in brackets or in a list of hosts.
fn encode_host(parts: &Parts, plain: &str) -> String {
    const HOST: &AsciiSet = &sets::TYPED_PATH.add(b'/').add(b'@');
    let keeps_colons = plain.starts_with('[') || (!parts.special && plain.contains(','));
    let mut host = String::new();
    for character in plain.chars() {
        match character {
            ':' if !keeps_colons => host += "%3A",
            _ if character.is_ascii() => host += &sets::escape(character.to_string(), HOST),
            _ => host.push(character),
        }
    }
    host
}

/// `spelled` with its placeholders unescaped, if the link is a template. In any other link, braces are plain text.
pub(super) fn with_placeholders(text: &str, parts: &Parts, spelled: String) -> String {
    if parts.placeholders(text).is_empty() {
        return spelled;
    }
    let written = View::of(&spelled);
    let plain = Syntax::Escaped.view(&written, Span::whole(&spelled));
    let restored: Vec<Splice> =
        placeholders(plain.text()).map(|gap| Splice::new(plain.source(gap), gap.of(plain.text()))).collect();
    Splice::apply_all(&spelled, &restored)
}

/// A connection string's value. The breakdown shows one with its quotes, so one that comes with them keeps them.
fn quoted_if_needed(plain: &str, is_dotnet: bool) -> String {
    let (openers, closer): (&[char], _) = if is_dotnet { (&['"', '\''], '"') } else { (&['{'], '}') };
    let is_closed = is_dotnet || plain.ends_with(closer);
    if plain.starts_with(openers) && is_closed && quoted_len(plain.as_bytes()) == Some(plain.len()) {
        return plain.to_owned();
    }
    let would_be_cut = plain.contains(';') || plain.trim() != plain;
    let would_be_misread = plain.starts_with(['{', '"', '\'', '=']) || (is_dotnet && plain.ends_with(openers));
    if !would_be_cut && !would_be_misread {
        return plain.to_owned();
    }
    format!("{}{}{closer}", openers[0], plain.replace(closer, &format!("{closer}{closer}")))
}

/// Makes the piece read as the last of `texts`, by way of the others.
pub(super) fn set(text: &str, parts: &Parts, piece: Piece, texts: &[String], context: &Context) -> Option<Splice> {
    let plain = texts.last()?;
    if piece == Piece::Host
        && let Some(splice) = host_and_port(parts, plain)
    {
        return Some(splice);
    }
    let Some(range) = range(text, parts, piece) else {
        return create(text, parts, piece, &with_placeholders(text, parts, encode(parts, piece, plain)));
    };
    if plain.is_empty()
        && let Some(with_delimiter) = removal(parts, piece, range)
    {
        return Some(Splice::remove(with_delimiter));
    }
    let needs_slash = piece == Piece::Path && parts.authority.is_some();
    let rooted = |plain: &str| {
        if needs_slash && !plain.is_empty() && !plain.starts_with('/') { format!("/{plain}") } else { plain.to_owned() }
    };
    let (typed, syntax) = (range.of(text), syntax(text, parts, piece, context));
    if syntax == Syntax::Verbatim || matches!(piece, Piece::Scheme | Piece::Host | Piece::Port) {
        return Some(Splice::new(range, with_placeholders(text, parts, encode(parts, piece, &rooted(plain)))));
    }
    if let Some(spelled) = in_legacy_charset(text, parts, piece, typed, &rooted(plain), context) {
        return Some(Splice::new(range, spelled));
    }
    let mut spelled = typed.to_owned();
    for plain in texts {
        let plain = rooted(plain);
        let has_root = |spelled: &String| !needs_slash || plain.is_empty() || spelled.starts_with('/');
        spelled = respelled(&spelled, &plain, syntax, parts, piece)
            .filter(has_root)
            .unwrap_or_else(|| encode(parts, piece, &plain));
    }
    // A placeholder that stood escaped may be meant so.
    if has_placeholder(typed) || !has_placeholder(&syntax.text(typed)) {
        spelled = with_placeholders(text, parts, spelled);
    }
    Some(Splice::new(range, spelled).trimmed(text))
}

/// `typed`, changed only where it differs from `plain`. `None` if the result would not read as `plain`: a stray `%` can
/// join the new text into an escape, and a last space would be trimmed.
fn respelled(typed: &str, plain: &str, syntax: Syntax, parts: &Parts, piece: Piece) -> Option<String> {
    let written = View::of(typed);
    let old = syntax.view(&written, Span::whole(typed));
    let change = Splice::between(old.text(), plain);
    let new = Splice::new(old.source(change.range), encode(parts, piece, &change.text)).apply(typed);
    let reads_back = syntax.text(&new) == plain && !new.ends_with(|last| last <= ' ');
    reads_back.then_some(new)
}

/// `localhost:3000` as the host sets the port too.
fn host_and_port(parts: &Parts, plain: &str) -> Option<Splice> {
    let (host, port) = plain.rsplit_once(':')?;
    let is_name = !host.is_empty() && !host.contains(',') && (!host.contains(':') || host.ends_with(']'));
    let has_ports = matches!(parts.form, Form::Absolute | Form::AssumedScheme);
    if !is_name || !has_ports || !port.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (old, host) = (parts.host?, encode(parts, Piece::Host, host));
    if port.is_empty() {
        return Some(Splice::new(old, host));
    }
    Some(Splice::new(Span::new(old.start, parts.port.unwrap_or(old).end), format!("{host}:{port}")))
}

/// `plain` in the legacy charset that the piece is shown in, if it is.
pub(super) fn in_legacy_charset(
    text: &str,
    parts: &Parts,
    piece: Piece,
    typed: &str,
    plain: &str,
    context: &Context,
) -> Option<String> {
    let is_in_query = matches!(piece, Piece::Name(PairList::Query, _) | Piece::Value(PairList::Query, _));
    let charset = legacy_charset(context, is_in_query, decodes_to_utf8(typed), || named_charset(text, parts))?;
    let mode = if piece == Piece::Path { codec::Mode::Path } else { codec::Mode::Value };
    let spelled =
        codec::convert(plain, Options { direction: Direction::Encode, charset, mode, ..Options::default() }).text;
    // What the charset lacks can only be kept as UTF-8.
    (Charset::read(charset, &spelled, false)? == plain && !plain.is_ascii() && piece != Piece::Fragment)
        .then_some(spelled)
}

/// The range to remove when a piece is emptied, if its delimiter should go too.
fn removal(parts: &Parts, piece: Piece, range: Span) -> Option<Span> {
    let before = Span::new(range.start.saturating_sub(1), range.end);
    match piece {
        Piece::Password if parts.user.is_some_and(Span::is_empty) => Some(Span::new(before.start, range.end + 1)),
        Piece::Password | Piece::Port | Piece::Fragment => Some(before),
        Piece::User if parts.password.is_none() => Some(Span::new(range.start, range.end + 1)),
        Piece::Scheme => Some(Span::new(range.start, range.end + 1)),
        _ => None,
    }
}

/// Adds a piece that the link lacks, with its delimiter.
fn create(text: &str, parts: &Parts, piece: Piece, spelled: &str) -> Option<Splice> {
    let is_url = matches!(parts.form, Form::Absolute | Form::AssumedScheme);
    let (at, before, after) = match (piece, parts.host) {
        (Piece::Scheme, _) if parts.form == Form::AssumedScheme => {
            (parts.whole.start, "", if parts.whole.of(text).starts_with("//") { ":" } else { "://" })
        }
        (Piece::User, Some(host)) => (host.start, "", "@"),
        (Piece::Password, Some(host)) if is_url => {
            parts.user.map_or((host.start, ":", "@"), |user| (user.end, ":", ""))
        }
        (Piece::Port, Some(host)) if is_url => (host.end, ":", ""),
        (Piece::Fragment, _) if !parts.is_verbatim() => (parts.whole.end, "#", ""),
        (Piece::Segment(0), _) if parts.path.len() <= 1 => {
            (parts.path.end, if parts.path.is_empty() { "/" } else { "" }, "")
        }
        (Piece::Value(pair_list, index), _) => (parts.pairs(text, pair_list).nth(index)?.whole.end, "=", ""),
        _ => return None,
    };
    Some(Splice::insert(at, if spelled.is_empty() { String::new() } else { [before, spelled, after].concat() }))
}
