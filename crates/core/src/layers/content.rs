//! What a link with a grammar of its own holds as a whole: a `data:` link's body, a proxy's settings, an intent's extras.

use encoding_rs::{Encoding, UTF_8};

use super::{Step, json};
use crate::known::intent;
use crate::known::proxy::{Login, Settings};
use crate::link::Parts;
use crate::percent::{sets, unescape_text};
use crate::text::base64::base64_standard;
use crate::text::{json_string, until};
use crate::view::View;
use crate::{Span, Splice};

/// What Shadowsocks's own configuration file calls the parts of a login.
const LOGIN_NAMES: [&str; 4] = ["method", "password", "server", "server_port"];

/// A link's content as text, and the way to put a changed one back.
pub(crate) struct Content {
    pub text: String,
    pub step: Step,
    place: Packing,
}

enum Packing {
    Body(Body),
    Settings(Settings),
    Extras,
}

/// Why a changed content cannot be put back.
pub(crate) enum Unfit {
    /// With what the parser says, or what is missing.
    NoJson(String),
    /// The link names a charset that cannot spell it.
    Charset,
}

impl Content {
    /// `None` for a link of any other kind, and for a body that is no text.
    pub fn of(link: &str, parts: &Parts) -> Option<Self> {
        if let Some(body) = Body::of(link, parts) {
            return Some(Self { text: body.text()?, step: Step::other("the body"), place: Packing::Body(body) });
        }
        if let Some(settings) = Settings::of(link, parts) {
            let (text, step) = match settings.login() {
                Some(login) => (login_as_json(&login), "Base64-decoded, then read as JSON"),
                None => (settings.text.clone(), "Base64-decoded"),
            };
            return Some(Self { text, step: Step::other(step), place: Packing::Settings(settings) });
        }
        intent::extras(link, parts).next()?;
        let decoded = |typed| unescape_text(typed, false);
        let text = object_of(
            intent::extras(link, parts).map(|(name, value)| (decoded(name.of(link)), decoded(value.of(link)))),
        );
        Some(Self { text, step: Step::other("the extras, read as JSON"), place: Packing::Extras })
    }

    /// The splices that make `link` hold `changed`, packed as the content was.
    pub fn pack(&self, link: &str, parts: &Parts, changed: &str) -> Result<Vec<Splice>, Unfit> {
        match &self.place {
            Packing::Body(body) => body.pack(link, changed),
            Packing::Extras => Ok(intent::with_extras(link, parts, &strings_of(changed)?)),
            Packing::Settings(settings) => {
                json::check(changed).map_err(Unfit::NoJson)?;
                let plain = if settings.is_json() { changed.to_owned() } else { login_of_json(changed)? };
                Ok(vec![Splice::new(settings.range, settings.pack(link, &plain))])
            }
        }
    }
}

/// What follows the comma of a `data:` link (RFC 2397), up to its fragment.
pub(crate) struct Body {
    pub range: Span,
    pub bytes: Vec<u8>,
    encoding: &'static Encoding,
    is_base64: bool,
}

impl Body {
    /// `None` unless the link is a `data:` link that a browser can read.
    pub fn of(link: &str, parts: &Parts) -> Option<Self> {
        if !parts.has_scheme(link, &["data"]) {
            return None;
        }
        let data = data_url::DataUrl::process(parts.whole.of(link)).ok()?;
        let link = &link[..parts.whole.end];
        let comma = link.find(',')?;
        let last_parameter = link[..comma].rsplit(';').next()?;
        // The default is US-ASCII, but nearly all who leave it so write UTF-8.
        let label = data.mime_type().get_parameter("charset").filter(|label| !label.eq_ignore_ascii_case("us-ascii"));
        Some(Self {
            range: Span::new(comma + 1, until(link, comma, b"#")),
            bytes: data.decode_to_vec().ok()?.0,
            encoding: label.and_then(|label| Encoding::for_label(label.as_bytes())).unwrap_or(UTF_8),
            is_base64: last_parameter.trim_ascii().eq_ignore_ascii_case("base64"),
        })
    }

    /// `None` if the bytes are no text in the link's charset.
    pub fn text(&self) -> Option<String> {
        Some(self.encoding.decode_without_bom_handling_and_without_replacement(&self.bytes)?.into_owned())
    }

    /// The splices that make `changed` the body of `link`.
    pub fn pack(&self, link: &str, changed: &str) -> Result<Vec<Splice>, Unfit> {
        let (bytes, written_in, has_gaps) = self.encoding.encode(changed);
        if has_gaps || written_in != self.encoding {
            return Err(Unfit::Charset);
        }
        if self.is_base64 {
            return Ok(vec![Splice::new(self.range, base64_standard(&bytes))]);
        }
        let whole = View::of(link);
        let old = whole.percent_decoded(self.range, false);
        if self.encoding == UTF_8 && old.text().as_bytes() == self.bytes {
            return Ok(old.lift(Splice::differences(old.text(), changed)));
        }
        Ok(vec![Splice::new(self.range, sets::escape(bytes, sets::COMPONENT))])
    }
}

fn object_of(members: impl Iterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> String {
    let members =
        members.map(|(name, value)| format!("{}:{}", json_string(name.as_ref()), json_string(value.as_ref())));
    format!("{{{}}}", members.collect::<Vec<_>>().join(","))
}

/// An object's names and values. A value that is no string stands as its JSON.
fn strings_of(object: &str) -> Result<Vec<(String, String)>, Unfit> {
    json::check(object).map_err(Unfit::NoJson)?;
    if !object.trim_ascii_start().starts_with('{') {
        return Err(Unfit::NoJson("expected `{`".to_owned()));
    }
    Ok(json::members(object).into_iter().map(|member| (member.name, json::plain(member.value.of(object)))).collect())
}

fn login_as_json(login: &Login) -> String {
    let mut values = vec![login.cipher, login.password];
    if let Some((host, port)) = login.server {
        values.extend([host, port]);
    }
    object_of(LOGIN_NAMES.into_iter().zip(values))
}

fn login_of_json(object: &str) -> Result<String, Unfit> {
    let members = strings_of(object)?;
    let values = LOGIN_NAMES.map(|name| members.iter().rfind(|(key, _)| key == name).map(|(_, value)| value));
    let has_others = members.iter().any(|(key, _)| !LOGIN_NAMES.contains(&key.as_str()));
    match values {
        [Some(cipher), Some(password), None, None] if !has_others => Ok(format!("{cipher}:{password}")),
        [Some(cipher), Some(password), Some(host), Some(port)] if !has_others => {
            Ok(format!("{cipher}:{password}@{host}:{port}"))
        }
        _ => Err(Unfit::NoJson("a login keeps its names: only their values can change".to_owned())),
    }
}
