//! What links of particular kinds say, beyond their parts.

use crate::diagnosis::host::ipv6_zone;
use crate::diagnosis::structure::file_link;
use crate::known::proxy::Settings;
use crate::known::{intent, wifi};
use crate::layers::time;
use crate::link::{Form, PairList, Parts};
use crate::percent::{sets, unescape_text};
use crate::report::Fact;
use crate::text::find;

/// Of any one kind.
const MOST_FACTS: usize = 100;

/// The facts of a link. `expiry` and `now` are Unix times.
pub(super) fn of(text: &str, parts: &Parts, expiry: Option<i64>, now: Option<i64>) -> Vec<Fact> {
    let host = parts.host.unwrap_or_default().of(text);
    let path = parts.path.of(text);
    let mut facts = match parts.form {
        Form::Scp => scp(text, parts),
        Form::WindowsPath => vec![Fact::new("As a link", file_link(path))],
        _ if parts.has_host_list(text) => {
            host.split(',').take(MOST_FACTS).map(|host| Fact::new("Host", host)).collect()
        }
        _ if parts.has_scheme(text, &["file"]) => windows_path(host, path).into_iter().collect(),
        _ if parts.has_scheme(text, &["mailto"]) => recipients(path),
        _ if parts.has_scheme(text, &["data"]) => data(parts.whole.of(text)),
        _ if parts.has_scheme(text, &["magnet"]) => magnet(text, parts),
        _ if parts.has_scheme(text, &["otpauth"]) => one_time_password(text, parts),
        _ if parts.has_scheme(text, &["wifi"]) => network(text, parts),
        _ if parts.has_scheme(text, &["ss", "vmess"]) => cipher(text, parts).into_iter().collect(),
        _ => app(text, parts),
    };
    facts.extend(
        parts
            .matrix_pairs(text)
            .take(MOST_FACTS)
            .map(|pair| Fact::new("In path", unescape_text(pair.whole.of(text), false))),
    );
    facts.extend(highlights(parts.fragment.unwrap_or_default().of(text)));
    if let Some((address, zone)) = ipv6_zone(host) {
        facts.extend([Fact::new("Address", address), Fact::new("Zone", zone)]);
    }
    facts.extend(expiry.and_then(|seconds| time::date(seconds, now)).map(|date| Fact::new("Expires", date)));
    facts
}

/// The password is left out, as that of any other link is.
fn network(text: &str, parts: &Parts) -> Vec<Fact> {
    let fact = |(key, value): (&str, crate::Span)| {
        Some(Fact::new(wifi::label(key, value.of(text))?, wifi::unescaped(value.of(text))))
    };
    wifi::fields(text, parts).take(MOST_FACTS).filter_map(fact).collect()
}

fn cipher(text: &str, parts: &Parts) -> Option<Fact> {
    Some(Fact::new("Cipher", Settings::of(text, parts)?.login()?.cipher))
}

/// An intent's extras are its layer.
fn app(text: &str, parts: &Parts) -> Vec<Fact> {
    let fields = intent::pairs(text, parts).filter(|(name, _)| intent::extra(name).is_none()).take(MOST_FACTS);
    fields
        .map(|(name, value)| Fact::new("Intent", format!("{name} = {}", unescape_text(value.of(text), false))))
        .collect()
}

/// A text fragment is `:~:text=before-,start,end,-after`, of which only `start` must be there.
fn highlights(fragment: &str) -> Vec<Fact> {
    const MARK: &str = ":~:";
    let Some(directives) = find(fragment, MARK).map(|at| &fragment[at + MARK.len()..]) else { return Vec::new() };
    let mut facts = Vec::new();
    for directive in directives.split('&').filter_map(|directive| directive.strip_prefix("text=")).take(MOST_FACTS) {
        let mut next = "Highlight";
        for term in directive.split(',').take(MOST_FACTS) {
            let (label, term) = match (term.strip_suffix('-'), term.strip_prefix('-')) {
                (Some(before), _) => ("Follows", before),
                (_, Some(after)) => ("Precedes", after),
                _ => (std::mem::replace(&mut next, "Up to"), term),
            };
            facts.push(Fact::new(label, unescape_text(term, false)));
        }
    }
    facts
}

fn scp(text: &str, parts: &Parts) -> Vec<Fact> {
    let path = sets::escape(parts.path.of(text).trim_start_matches('/'), sets::TYPED_PATH);
    let login = &text[parts.whole.start..parts.path.start - 1];
    vec![Fact::new("Transport", "ssh"), Fact::new("As a link", format!("ssh://{login}/{path}"))]
}

fn windows_path(host: &str, path: &str) -> Option<Fact> {
    let path = unescape_text(path, false).replace('/', "\\");
    let from_drive = path.trim_start_matches('\\');
    if matches!(from_drive.as_bytes(), [_, b':', ..]) {
        return Some(Fact::new("Windows path", from_drive));
    }
    let is_share = !host.is_empty() && host != "localhost";
    is_share.then(|| Fact::new("Windows path", format!(r"\\{host}{path}")))
}

fn recipients(path: &str) -> Vec<Fact> {
    let addresses = path.split(',').filter(|address| !address.is_empty()).take(MOST_FACTS);
    addresses.map(|address| Fact::new("To", unescape_text(address, false))).collect()
}

fn data(link: &str) -> Vec<Fact> {
    data_url::DataUrl::process(link)
        .map(|data| Fact::new("Media type", data.mime_type().to_string()))
        .into_iter()
        .collect()
}

fn magnet(text: &str, parts: &Parts) -> Vec<Fact> {
    let labels = [("dn=", "Name"), ("xt=urn:btih:", "BitTorrent hash"), ("xt=urn:btmh:", "BitTorrent v2 hash")];
    let fact = |pair: &str| {
        labels.iter().find_map(|(start, label)| Some(Fact::new(label, unescape_text(pair.strip_prefix(start)?, true))))
    };
    parts.pairs(text, PairList::Query).take(MOST_FACTS).filter_map(|pair| fact(pair.whole.of(text))).collect()
}

fn one_time_password(text: &str, parts: &Parts) -> Vec<Fact> {
    let label = parts.path.of(text).trim_start_matches('/');
    let (issuer, account) = issuer_and_account(label, parts.parameter(text, "issuer").as_deref());
    let kind = parts.host.unwrap_or_default().of(text);
    vec![Fact::new("Type", kind), Fact::new("Issuer", issuer), Fact::new("Account", account.trim_start())]
}

/// The label is `issuer:account`, and the issuer may itself hold an escaped colon. `named` is the `issuer` parameter.
fn issuer_and_account(typed: &str, named: Option<&str>) -> (String, String) {
    let label = unescape_text(typed, false);
    if let Some(issuer) = named
        && let Some(account) = label.strip_prefix(issuer).and_then(|rest| rest.strip_prefix(':'))
    {
        return (issuer.to_owned(), account.to_owned());
    }
    match typed.split_once(':').or_else(|| typed.rsplit_once("%3A")) {
        Some((issuer, account)) => {
            (unescape_text(issuer, false).into_owned(), unescape_text(account, false).into_owned())
        }
        None => (named.unwrap_or_default().to_owned(), label.into_owned()),
    }
}
