//! Hosts and ports that cannot be parsed, or that are not what they seem.

pub(crate) use super::idn::deception;
use crate::finding::{Code, Collector, Fix, kinds};
use crate::link::standard::{ParseError, Parsed};
use crate::link::{Host, Parts, has_known_suffix, is_host_name};
use crate::percent::unescape_text;
use crate::text::{is_digits, quote};
use crate::{Span, Splice};

kinds! {
    INVALID_PORT, "invalid-port", Error, "bad port",
    "A port is a decimal number from 0 to 65535.";
    INVALID_HOST, "invalid-host", Error, "bad host",
    "The host is missing, has a character that is not allowed, or is an invalid IP address or international name. \
     Browsers refuse the link.";
    IPV6_ZONE, "ipv6-zone", Warning, "IPv6 zone",
    "The part after `%` names a network interface. Browsers refuse such links. Tools such as curl accept them, with \
     the `%` written `%25`.";
    DISGUISED_IP, "disguised-ip", Warning, "hidden IP address",
    "The host is an IPv4 address written as one number, in hex or octal, or with parts left out. Browsers accept \
     these forms, and filters often miss them.";
    MISLEADING_USER, "misleading-user", Warning, "false host before @",
    "The text before `@` is a user name, even if it looks like a site. The link goes to the host after the `@`.";
    IDNA_DEVIATION, "idna-deviation", Note, "differs in old software",
    "`ß`, `ς` and the two joiners are kept by today's rules for host names and were replaced under IDNA 2003, so \
     older software reaches a different host.";
}

/// The address and the zone of `[fe80::1%25eth0]`.
pub(crate) fn ipv6_zone(host: &str) -> Option<(&str, &str)> {
    let (address, zone) = host.strip_circumfix('[', ']')?.split_once('%')?;
    address.parse::<std::net::Ipv6Addr>().ok()?;
    Some((address, zone.strip_prefix("25").filter(|zone| !zone.is_empty()).unwrap_or(zone)))
}

/// Says which part made the parser refuse the link, and why.
pub(crate) fn report_refusal(text: &str, parts: &Parts, error: ParseError, findings: &mut Collector) {
    let place = parts.host.unwrap_or(parts.whole);
    let host = place.of(text);
    if check_port(text, parts, findings) && error == ParseError::InvalidPort {
        return;
    }
    if let Some((address, zone)) = ipv6_zone(host) {
        let zone_range = Span::new(place.start + 1 + address.len(), place.end - 1);
        findings.add(
            Code::IPV6_ZONE,
            zone_range,
            Some(Fix::guess("Remove the zone", [Splice::remove(zone_range)])),
            || format!("The host has an IPv6 zone, {}, so browsers refuse the link; curl accepts it.", quote(zone)),
        );
        return;
    }
    findings.add(Code::INVALID_HOST, place, None, || match host {
        "" => "The link has no host.".to_owned(),
        _ => format!("The host {} {}.", quote(host), fault_of_host(text, parts, host, error)),
    });
}

/// Reports a port that is no number from 0 to 65535. True if there is one.
fn check_port(text: &str, parts: &Parts, findings: &mut Collector) -> bool {
    let Some(place) = parts.port else { return false };
    let port = place.of(text);
    if port.is_empty() || (is_digits(port) && port.parse::<u16>().is_ok()) {
        return false;
    }
    let why = if is_digits(port) {
        "is too large: ports end at 65535"
    } else if port.contains(':') {
        "is not a number; an IPv6 address needs [ ] around it"
    } else {
        "is not a number from 0 to 65535"
    };
    findings.add(Code::INVALID_PORT, place, None, || format!("The port {} {why}.", quote(port)));
    true
}

/// Completes “The host …”.
fn fault_of_host(text: &str, parts: &Parts, host: &str, error: ParseError) -> String {
    let forbidden = unescape_text(host, false)
        .chars()
        .find(|&character| character.is_control() || " #%/:<>?@[\\]^|".contains(character));
    match (error, forbidden) {
        (ParseError::InvalidIpv6Address, _) => "is not an IPv6 address between [ and ]".to_owned(),
        (ParseError::InvalidIpv4Address, _) => {
            "ends in a number, but is not an IPv4 address (four numbers from 0 to 255)".to_owned()
        }
        (_, Some(' ')) => "has a space, which is not allowed".to_owned(),
        (_, Some(character)) => format!("has {}, which is not allowed", quote(&character.to_string())),
        _ if parts.has_scheme(text, &["file"]) => "cannot have a user or a port in a file: link".to_owned(),
        _ => "is not a valid international name".to_owned(),
    }
}

/// For a host that parses, but may not be what it seems.
pub(crate) fn check(text: &str, parts: &Parts, parsed: &Parsed, host: &Host, findings: &mut Collector) {
    if !parts.special {
        return;
    }
    let Some(place) = parts.host else { return };
    let typed = place.of(text);
    if parsed.is_ip && !typed.starts_with('[') && typed.trim_end_matches('.') != host.ascii {
        let fix = Fix::guess("Write it the usual way", [Splice::new(place, &host.ascii)]);
        findings.add(Code::DISGUISED_IP, place, Some(fix), || {
            format!("{} is another way to write the IP address {}.", quote(typed), quote(&host.ascii))
        });
    }
    if let Some(user) = parts.user.filter(|user| imitates_host(user.of(text))) {
        findings.add(Code::MISLEADING_USER, user, None, || {
            format!("{} is only a user name: the link goes to {}.", quote(user.of(text)), quote(&host.unicode))
        });
    }
    if let Some((code, why)) = deception(&host.unicode) {
        findings.add(code, place, None, || {
            format!("The host {} {why}; it is really {}.", quote(&host.unicode), quote(&host.ascii))
        });
    }
    if let Some(why) = host.domain.as_ref().and_then(|domain| super::idn::plain_imitation(&host.ascii, domain)) {
        findings.add(Code::LOOK_ALIKE, place, None, || format!("The host {} {why}.", quote(&host.unicode)));
    }
    if !host.unicode.is_ascii() && host.unicode.contains(['ß', 'ς', '\u{200c}', '\u{200d}']) {
        let older = host.unicode.replace('ß', "ss").replace('ς', "σ").replace(['\u{200c}', '\u{200d}'], "");
        findings.add(Code::IDNA_DEVIATION, place, None, || {
            format!("Older (IDNA 2003) software goes to a different host, {}.", quote(&older))
        });
    }
}

/// Whether a user name starts like the name of a site.
fn imitates_host(user: &str) -> bool {
    let user = unescape_text(user, false);
    let name = user.split(['/', '\u{2215}', '\u{2044}', '?', '#', '&', ' ']).next().unwrap_or_default();
    name.contains('.') && is_host_name(name) && has_known_suffix(name)
}
