//! Unix times, the times inside ids, and the dates in signed links.

use ::time::format_description::well_known::Iso8601;
use ::time::{Date, OffsetDateTime, PrimitiveDateTime};

use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value};
use crate::known::Role;
use crate::text::is_digits;

/// 2001 to 2100: where a number under a time's name is taken for one.
const NAMED: std::ops::Range<i64> = 1_000_000_000..4_102_444_800;
/// 2020 to 2033: where thirteen digits under any name but an id's are.
const RECENT: std::ops::Range<i64> = 1_577_836_800..2_000_000_000;
/// 2016, when ULIDs were first made, to 2033: where the start of an id is taken for a time.
const IN_IDS: std::ops::Range<i64> = 1_451_606_400..RECENT.end;

pub(super) const FORMAT: Format =
    Format { kind: LayerKind::TIME, read, holds: Holds::Plain, pack: None, starts: &[], findings: &[] };

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    if let Some((seconds, id)) = in_id(value.text) {
        return Some(Ok(Layer::new(FORMAT.kind, Step::other(format!("when this {id} was made")), date(seconds, None)?)));
    }
    let (seconds, unit) = unix(value.name, value.text, value.known.is(Role::Time))?;
    let now = if value.name.to_ascii_lowercase().contains("exp") { value.now } else { None };
    Some(Ok(Layer::new(FORMAT.kind, Step::other(format!("Unix time in {unit}")), date(seconds, now)?)))
}

/// The seconds at the start of an id that sorts by time, and the name of its kind.
fn in_id(id: &str) -> Option<(i64, &'static str)> {
    let (milliseconds, kind) = match in_uuid(id) {
        Some(milliseconds) => (milliseconds, "UUIDv7"),
        None => (in_ulid(id)?, "ULID"),
    };
    let seconds = milliseconds / 1000;
    IN_IDS.contains(&seconds).then_some((seconds, kind))
}

/// RFC 9562, section 5.7.
fn in_uuid(id: &str) -> Option<i64> {
    const SHAPE: &[u8] = b"tttttttt-tttt-7xxx-vxxx-xxxxxxxxxxxx";
    let fits = |(byte, shape): (u8, &u8)| match shape {
        b't' | b'x' => byte.is_ascii_hexdigit(),
        b'v' => b"89abAB".contains(&byte),
        _ => byte == *shape,
    };
    if id.len() != SHAPE.len() || !id.bytes().zip(SHAPE).all(fits) {
        return None;
    }
    i64::from_str_radix(&id[.."tttttttt-tttt".len()].replace('-', ""), 16).ok()
}

fn in_ulid(id: &str) -> Option<i64> {
    const CROCKFORD: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    const LETTERS: usize = 26;
    const OF_TIME: usize = 10;
    let digit = |letter: u8| memchr::memchr(letter.to_ascii_uppercase(), CROCKFORD);
    if id.len() != LETTERS || !id.bytes().all(|letter| digit(letter).is_some()) {
        return None;
    }
    // Hex digits alone are far more likely a hash.
    if id.bytes().all(|letter| letter.is_ascii_hexdigit()) {
        return None;
    }
    id.bytes().take(OF_TIME).try_fold(0, |time, letter| Some(time * CROCKFORD.len() as i64 + digit(letter)? as i64))
}

/// `2023-11-14 22:13:20 UTC`. With `now`, a time that has passed says so.
pub(crate) fn date(seconds: i64, now: Option<i64>) -> Option<String> {
    let time = OffsetDateTime::from_unix_timestamp(seconds).ok()?;
    let passed = if now.is_some_and(|now| now > seconds) { " (expired)" } else { "" };
    let (year, month, day) = (time.year(), u8::from(time.month()), time.day());
    Some(format!(
        "{year:04}-{month:02}-{day:02} {:02}:{:02}:{:02} UTC{passed}",
        time.hour(),
        time.minute(),
        time.second()
    ))
}

/// The seconds and the unit, if `value` is plainly a Unix time.
pub(crate) fn unix(name: &str, value: &str, named_as_time: bool) -> Option<(i64, &'static str)> {
    const SECONDS_DIGITS: usize = 10;
    const MILLISECONDS_DIGITS: usize = 13;
    const MICROSECONDS_DIGITS: usize = 16;
    if !value.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let whole = match value.split_once('.') {
        Some((whole, fraction)) if is_digits(fraction) => whole,
        _ => value,
    };
    let unit = match whole.len() {
        SECONDS_DIGITS => "seconds",
        MILLISECONDS_DIGITS => "milliseconds",
        MICROSECONDS_DIGITS => "microseconds",
        _ => return None,
    };
    if !is_digits(whole) {
        return None;
    }
    let seconds = whole[..SECONDS_DIGITS].parse().ok()?;
    let named_as_time = named_as_time || name.ends_with("At");
    let is_plain = if named_as_time {
        NAMED.contains(&seconds)
    } else {
        whole.len() == MILLISECONDS_DIGITS && RECENT.contains(&seconds) && !names_an_id(name)
    };
    is_plain.then_some((seconds, unit))
}

fn names_an_id(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let words =
        ["id", "no", "num", "code", "ref", "sku", "ean", "isbn", "gtin", "order", "item", "account", "phone", "track"];
    name.len() < 2 || words.iter().any(|word| name.contains(word))
}

/// The seconds of an ISO 8601 time such as `20240131T235959Z`, `2024-01-31T23:59+05:30` or `2024-01-31`. One without
/// an offset is in UTC.
pub(crate) fn iso(text: &str) -> Option<i64> {
    let format = &Iso8601::PARSING;
    let time = OffsetDateTime::parse(text, format)
        .or_else(|_| PrimitiveDateTime::parse(text, format).map(PrimitiveDateTime::assume_utc))
        .or_else(|_| Date::parse(text, format).map(|date| date.midnight().assume_utc()));
    time.ok().map(OffsetDateTime::unix_timestamp)
}

/// The whole seconds of a JSON number in any spelling, such as `1.9E9`. Some issuers put it in quotes.
pub(crate) fn of_json(number: &str) -> Option<i64> {
    serde_json::from_str::<f64>(number.trim_matches('"')).ok().map(|seconds| seconds as i64)
}
