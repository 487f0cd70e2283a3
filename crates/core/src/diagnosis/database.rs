//! Database links, where the client's own rules count and not a browser's.

use crate::finding::{Code, Collector, Fix, kinds};
use crate::link::{PairList, Parts};
use crate::text::{is_digits, is_one_of, quote};
use crate::{Span, Splice};

kinds! {
    AT_SIGN_IN_USER, "at-sign-in-user", Error, "@ in the user name",
    "PostgreSQL's libpq ends the login at the first `@`, and MongoDB's drivers refuse a second one. In a user name \
     such as `app@server`, write it as `%40`.";
    EQUALS_IN_VALUE, "equals-in-value", Warning, "second =",
    "PostgreSQL's libpq, which `psql` and many drivers use, refuses a parameter that has a second `=`. Write it as \
     `%3D`.";
}

/// With a driver after the scheme, as in `postgresql+psycopg:`, another parser reads the link.
pub(super) fn is_for_libpq(text: &str, parts: &Parts) -> bool {
    parts.has_scheme(text, &["postgresql", "postgres"])
}

/// Whether the link has no host on purpose, as its client then connects to a local socket.
pub(crate) fn needs_no_host(text: &str, parts: &Parts) -> bool {
    let has_no_host = !parts.special && parts.host.is_some_and(Span::is_empty);
    let has_good_port = parts.port.is_none_or(|port| port.is_empty() || is_digits(port.of(text)));
    let database = parts.scheme_name(text).split('+').next().unwrap_or_default();
    let names_socket = |name| is_one_of(name, &["host", "socket", "unix_socket", "unix_sock", "socketPath"]);
    has_no_host
        && has_good_port
        && (is_one_of(database, &["postgresql", "postgres"])
            || parts.pairs(text, PairList::Query).any(|pair| names_socket(pair.name.of(text))))
}

pub(super) fn check(text: &str, parts: &Parts, findings: &mut Collector) {
    if is_for_libpq(text, parts) {
        check_user(text, parts, "psql and other libpq clients read the text after it as the host", findings);
        check_values(text, parts, findings);
    } else if parts.has_scheme(text, &["mongodb", "mongodb+srv"]) {
        check_user(text, parts, "MongoDB's drivers refuse the link", findings);
    }
}

fn check_user(text: &str, parts: &Parts, outcome: &str, findings: &mut Collector) {
    let Some(user) = parts.user else { return };
    for (at, _) in user.of(text).match_indices('@') {
        let place = Span::sized(user.start + at, 1);
        let fix = Fix::certain("Write it as %40", [Splice::new(place, "%40")]);
        findings
            .add(Code::AT_SIGN_IN_USER, place, Some(fix), || format!("The user name has an unescaped @: {outcome}."));
    }
}

fn check_values(text: &str, parts: &Parts, findings: &mut Collector) {
    for pair in parts.pairs(text, PairList::Query) {
        let value = pair.value_or_empty();
        for (at, _) in value.of(text).match_indices('=') {
            let place = Span::sized(value.start + at, 1);
            let fix = Fix::certain("Write it as %3D", [Splice::new(place, "%3D")]);
            findings.add(Code::EQUALS_IN_VALUE, place, Some(fix), || {
                format!(
                    "{} has an unescaped =, so psql and other libpq clients refuse the link.",
                    quote(pair.name.of(text))
                )
            });
        }
    }
}
