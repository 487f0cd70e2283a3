//! Netscape's `cookies.txt`, which curl, wget and browsers' extensions write.

use crate::Span;
use crate::text::{has_any, is_one_of};

/// The name of the cookie that `line` holds, and the range of its value, if it is a line of such a file.
pub(crate) fn cookie_in_line(line: &str) -> Option<(&str, Span)> {
    if !has_any(line, b"\t") {
        return None;
    }
    let mut cells = Span::whole(line).split(line, b'\t');
    let mut next = || cells.next().map(|cell| cell.of(line));
    let (_domain, has_subdomains, _path, is_secure) = (next()?, next()?, next()?, next()?);
    let (expiry, name) = (next()?, next()?);
    let is_switch = |cell| is_one_of(cell, &["TRUE", "FALSE"]);
    if !is_switch(has_subdomains) || !is_switch(is_secure) || expiry.contains(char::is_alphabetic) {
        return None;
    }
    Some((name, Span::new(cells.next()?.start, line.len())))
}
