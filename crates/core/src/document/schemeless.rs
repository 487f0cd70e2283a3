//! Tells a cell that is a link without a scheme from a file's name, a number or a mail address.

use crate::link::{has_known_suffix, is_host_name};
use crate::text::{after_last, has, has_any, is_digits, is_one_of, until};

/// A header that has one of these in it says that its column holds links.
const LINK_HEADERS: &[&str] = &["url", "uri", "link", "href", "site", "homepage"];
/// These are public suffixes, but far more often end a file's name.
const FILE_ENDINGS: &[&str] = &["md", "py", "sh", "zip", "mov"];

/// Whether all of `cell` is a host with a path or a query. Under a `header` that names links, a host alone is enough.
pub(super) fn is_schemeless_link(cell: &str, header: &str) -> bool {
    let cell = cell.trim_ascii();
    let (authority, rest) = cell.split_at(until(cell, 0, b"/?#"));
    let (host, port) = authority.split_at(until(authority, 0, b":"));
    let suffix = after_last(host, b'.');
    let has_suffix = suffix.len() < host.len() && suffix.starts_with(char::is_alphabetic);
    if !has_suffix || !is_host_name(host) || has_any(rest, b" \t\r\n") || !(port.is_empty() || is_digits(&port[1..])) {
        return false;
    }
    // `ASP.NET/MVC` and `B.Sc/M.Sc` are words.
    let is_plainly_a_link = rest.starts_with(['/', '?']) && !suffix.starts_with(char::is_uppercase);
    (is_plainly_a_link || names_links(header)) && has_known_suffix(&host.to_ascii_lowercase()) && !is_file_name(host)
}

fn names_links(header: &str) -> bool {
    let header = header.to_ascii_lowercase();
    LINK_HEADERS.iter().any(|word| has(&header, word))
}

fn is_file_name(host: &str) -> bool {
    is_one_of(after_last(host, b'.'), FILE_ENDINGS) && !host.starts_with("www.") && !has(host, ".com.")
}
