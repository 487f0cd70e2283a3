//! Opens the layers inside a link, within the limits, and carries their findings outward.

use super::reader::{Reader, Source};
use super::report_paste;
use crate::codec::{sets, unescape_text};
use crate::diagnosis::paste::Paste;
use crate::diagnosis::{Field, Place, escapes};
use crate::finding::{Code, Collector};
use crate::known::{self, Known, Role};
use crate::layers::{Excess, Layer, LayerKind, Saml, hidden_text, json, jwt, saml, saml_facts, time};
use crate::link::{self, Form, Parts, Syntax, standard};
use crate::text::{is_one_of, quote};
use crate::{Span, Splice, limits};

/// The step of a layer that is a value as the receiver gets it. Only a link in such a layer can be edited in place.
pub const DECODED_ONCE: &str = "percent-decoded";

/// The parts of a value that is plainly a link, or a query of several pairs.
pub(crate) fn nested_link(value: &str) -> Option<Parts> {
    if !value.bytes().any(|byte| matches!(byte, b':' | b'=')) || value.starts_with(['{', '[']) {
        return None;
    }
    let parts = link::split(value)?;
    let pairs = |table| parts.pairs(value, table).filter(|pair| pair.value.is_some() && !pair.name.is_empty()).count();
    let has_pairs = || pairs(link::Table::Query) + pairs(link::Table::Fragment) > 0;
    let is_plain = match parts.form {
        Form::Absolute => {
            link::is_whole_link(value) && !parts.has_scheme(value, &["urn"]) && !value[..parts.path.start].contains(' ')
        }
        Form::AssumedScheme => has_pairs(),
        // `1?y=2` is a value with a second `?` after it.
        Form::Relative => has_pairs() && (parts.path.is_empty() || parts.path.of(value).contains(['/', '.'])),
        Form::Query => pairs(link::Table::Query) > usize::from(!value.starts_with('?')) && !value.contains(' '),
        Form::Scp | Form::WindowsPath => false,
    };
    // A list of scopes may start with a link.
    let is_list = value.split(' ').skip(1).any(link::is_whole_link);
    (is_plain && !is_list).then_some(parts)
}

impl Reader<'_> {
    pub(super) fn field_layer(&mut self, field: &Field, decoded: &str, findings: &mut Collector) -> Option<Layer> {
        let name = if let Place::Value(name) = field.place { name } else { "" };
        let mut inner = Collector::default();
        let step = if field.syntax == Syntax::Verbatim { "as it stands" } else { DECODED_ONCE };
        let mut layer = self.open(decoded, step, name, field.known, &mut inner);
        let is_exact = field.bytes == decoded.as_bytes();
        if layer.is_none()
            && is_exact
            && field.bytes.len() < field.typed.len()
            && let Some(again) = escapes::decoded_again(decoded)
        {
            escapes::report_encoded_twice(field, decoded, &again, findings);
            let opened = self.open_inside(&again, "percent-decoded again", &mut inner);
            layer = opened
                .map(|layer| Layer { guess: layer.kind == LayerKind::Text && layer.children.is_empty(), ..layer });
        }
        let is_link = layer.as_ref().is_some_and(|layer| layer.link.is_some() && layer.step == DECODED_ONCE);
        if is_link && is_exact {
            let (mut places, mut repairs) = (field.sources(), field.sources());
            let mut outward =
                |splice: Splice| Splice::new(repairs(splice.range), sets::escape(splice.text, sets::COMPONENT));
            findings.absorb(inner, &mut places, &mut |splices| Some(splices.into_iter().map(&mut outward).collect()));
        } else {
            findings.absorb(inner, &mut |_| field.range, &mut |_| None);
        }
        layer
    }

    /// What the link as a whole holds.
    pub(super) fn link_layer(&mut self, source: &Source, findings: &mut Collector) -> Option<Layer> {
        let Source { text, parts, .. } = *source;
        let mut inner = Collector::default();
        let layer = if parts.has_scheme(text, &["data"]) {
            self.data_body(parts.whole.of(text), &mut inner)
        } else if let Some(wrapped) = &source.wrapped {
            self.has_wrapper = true;
            check_wrapper(text, parts, wrapped, findings);
            let target = wrapped.target.as_ref().filter(|_| !wrapped.is_in_parameter())?;
            self.open(target, &format!("unwrapped from {}", wrapped.by), "", Known::default(), &mut inner)
        } else {
            // Archives and image proxies put a whole link at the end of their path.
            let path = parts.path.of(text);
            let start = path.find("/http://").or_else(|| path.find("/https://"))?;
            let rest = &text[parts.path.start + start + 1..parts.path.end];
            self.open(rest, "the end of the path", "", Known::default(), &mut Collector::default())
        };
        findings.absorb(inner, &mut |_| Span::new(parts.path.start, parts.whole.end), &mut |_| None);
        layer
    }

    fn data_body(&mut self, link: &str, findings: &mut Collector) -> Option<Layer> {
        let data = data_url::DataUrl::process(link).ok()?;
        let (bytes, _) = data.decode_to_vec().ok()?;
        let label = data.mime_type().get_parameter("charset").filter(|label| !label.eq_ignore_ascii_case("us-ascii"));
        let encoding =
            label.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes())).unwrap_or(encoding_rs::UTF_8);
        let layer = match encoding.decode_without_bom_handling_and_without_replacement(&bytes) {
            Some(body) => self.open_inside(&body, "the body", findings)?,
            None => Layer { guess: true, ..Layer::new(LayerKind::Text, "the body, in hex", crate::text::hex(&bytes)) },
        };
        Some(layer)
    }

    /// A layer for `text`, which `step` made: of its own kind if it has one, else plain text.
    fn open_inside(&mut self, text: &str, step: &str, findings: &mut Collector) -> Option<Layer> {
        let plain = || Layer::new(LayerKind::Text, step, text);
        let opened =
            self.deeper(0, findings, |reader, findings| Ok(reader.open(text, step, "", Known::default(), findings)));
        match opened {
            Some(layer) if layer.step == step => Some(layer),
            Some(layer) => Some(Layer { children: vec![layer], ..plain() }),
            None => self.deeper(text.len(), findings, |_, _| Ok(Some(plain()))),
        }
    }

    /// The layer that `text` plainly is. Ranges in `findings` refer to `text` only if that is a link.
    fn open(&mut self, text: &str, step: &str, name: &str, known: Known, findings: &mut Collector) -> Option<Layer> {
        if let Some(parts) = nested_link(text) {
            // A link is held whole, then in its parts as typed and as decoded.
            return self.deeper(3 * text.len(), findings, |reader, findings| {
                Ok(Some(reader.open_link(text, &parts, step, findings)))
            });
        }
        if json::is_container(text) {
            return self.deeper(0, findings, |reader, findings| {
                reader.open_json(Layer::new(LayerKind::Json, step, text), findings)
            });
        }
        if let Some(mut token) = jwt(text, self.context.now) {
            return self.deeper(0, findings, |reader, findings| {
                for header in &mut token.children {
                    header.text = json::indent(&header.text, reader.bytes_left)?;
                }
                reader.open_json(token, findings)
            });
        }
        if is_one_of(name, &["SAMLRequest", "SAMLResponse"]) {
            return self.deeper(0, findings, |reader, findings| reader.open_saml(text, name, findings));
        }
        if let Some((seconds, unit)) = time::unix(name, text, known.is(Role::Time)) {
            let now = self.context.now.filter(|_| name.to_ascii_lowercase().contains("exp"));
            return Some(Layer::new(LayerKind::Time, format!("Unix time in {unit}"), time::date(seconds, now)?));
        }
        let hidden = hidden_text(text)?;
        let mut layer = self.open_inside(&hidden, "Base64-decoded", findings)?;
        if layer.kind == LayerKind::Text {
            // A session id or a signature may decode to letters by chance or by design, and still means nothing.
            if layer.children.is_empty()
                && (known.is(Role::Opaque) || known.is_sensitive())
                && !hidden.contains([':', ' '])
            {
                return None;
            }
            layer.kind = LayerKind::Base64;
            layer.guess = layer.children.is_empty() && hidden.len() < 12;
        }
        Some(layer)
    }

    /// Runs `open` one layer down, after taking `bytes` from the budget. Past a limit there is a finding and no layer.
    fn deeper(
        &mut self,
        bytes: usize,
        findings: &mut Collector,
        open: impl FnOnce(&mut Self, &mut Collector) -> Result<Option<Layer>, Excess>,
    ) -> Option<Layer> {
        let opened = if self.depth >= limits::LAYERS {
            Err(Excess::Depth)
        } else {
            self.spend(bytes).and_then(|()| {
                self.depth += 1;
                let opened = open(self, findings);
                self.depth -= 1;
                opened
            })
        };
        opened.unwrap_or_else(|excess| {
            let (code, message) = match excess {
                Excess::Depth => (
                    Code::TooDeep,
                    format!("This is nested past {} layers, or {} levels of JSON", limits::LAYERS, limits::JSON_DEPTH),
                ),
                Excess::Size => {
                    // Or each further bomb would be inflated to the limit too.
                    self.bytes_left = self.bytes_left.min(64 << 10);
                    (Code::InflatesTooFar, format!("The layers would grow past {} MB", limits::INFLATED_BYTES >> 20))
                }
            };
            findings.add(code, Span::default(), None, || format!("{message}, so the rest is left as it is."));
            None
        })
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Excess> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Excess::Size)?;
        Ok(())
    }

    fn open_link(&mut self, text: &str, parts: &Parts, step: &str, findings: &mut Collector) -> Layer {
        let link = self.link(text, parts, standard::parse_as(text, parts, None), findings);
        let paste = Paste::examine(text);
        if !paste.hides_link() {
            report_paste(paste, findings);
        }
        let kind = if parts.form == Form::Query { LayerKind::Query } else { LayerKind::Link };
        Layer { link: Some(Box::new(link)), ..Layer::new(kind, step, text) }
    }

    /// Indents the layer's JSON, and opens the links and tokens among its strings.
    fn open_json(&mut self, mut layer: Layer, findings: &mut Collector) -> Result<Option<Layer>, Excess> {
        layer.text = json::indent(&layer.text, self.bytes_left)?;
        self.spend(layer.text.len())?;
        let mut inner = Collector::default();
        let is_packed = |value: &str| {
            value.contains('?') || value.contains("://") || value.starts_with(['{', '[']) || value.starts_with("eyJ")
        };
        for scalar in json::scalars(&layer.text).filter(|scalar| is_packed(&scalar.value)) {
            if !self.take_row(Span::default(), findings) {
                break;
            }
            layer.children.extend(self.open(
                &scalar.value,
                &format!("the string under “{}”", scalar.key),
                "",
                Known::default(),
                &mut inner,
            ));
        }
        findings.absorb(inner, &mut |_| Span::default(), &mut |_| None);
        Ok(Some(layer))
    }

    fn open_saml(&mut self, text: &str, name: &str, findings: &mut Collector) -> Result<Option<Layer>, Excess> {
        let Some(Saml { xml, deflated }) = saml(text, self.bytes_left).transpose()? else { return Ok(None) };
        self.spend(xml.len())?;
        if !deflated {
            let message = || {
                format!("{} is not deflated: the redirect binding expects that, though a POST does not.", quote(name))
            };
            // An answer normally travels by POST.
            findings
                .add(Code::SamlNotDeflated, Span::default(), None, message)
                .soften_if(name.eq_ignore_ascii_case("SAMLResponse"));
        }
        let facts = saml_facts(&xml);
        let step = if deflated { "Base64-decoded, then inflated" } else { "Base64-decoded" };
        Ok(Some(Layer { facts, ..Layer::new(LayerKind::Saml, step, xml) }))
    }
}

fn check_wrapper(text: &str, parts: &Parts, wrapped: &known::Wrapped, findings: &mut Collector) {
    if wrapped.target.is_none() {
        findings.add(Code::OpaqueRedirect, parts.whole, None, || {
            format!("{} keeps the target to itself: it cannot be read from the link.", wrapped.by)
        });
    }
    if let Some(place) = wrapped.recipient(text, parts) {
        findings.add(Code::RecipientAddress, place, None, || {
            let address = quote(&unescape_text(place.of(text), false));
            format!("The wrapper carries the recipient's address, {address}: share the target instead.")
        });
    }
}
