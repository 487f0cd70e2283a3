//! Finds the layers of a link's fields and of the link as a whole, and carries their findings outward.

use std::cell::LazyCell;

use super::reader::{Reader, Source};
use super::report_paste;
use crate::diagnosis::paste::Paste;
use crate::diagnosis::{Field, Place, escapes, wrappers};
use crate::finding::Collector;
use crate::known::proxy::Settings;
use crate::known::{Known, intent};
use crate::link::{self, Form, Parts, Syntax, standard};
use crate::percent::unescape_text;
use crate::report::{Layer, LayerKind, Step};
use crate::text::{find, has_any};
use crate::view::View;
use crate::{Span, Splice};

/// The parts of a value that is plainly a link, or a query of several pairs.
pub(crate) fn nested_link(value: &str) -> Option<Parts> {
    if !has_any(value, b":=") || value.starts_with(['{', '[']) {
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
        let step = if field.syntax == Syntax::Verbatim { Step::other("as it stands") } else { Step::DecodedOnce };
        let mut layer = self.open(decoded, &step, name, field.known, &mut inner);
        let is_exact = field.bytes == decoded.as_bytes();
        let mut lifts_repairs = is_exact;
        if layer.is_none()
            && is_exact
            && field.bytes.len() < field.typed.len()
            && let Some(again) = escapes::decoded_again(decoded)
        {
            escapes::report_encoded_twice(field, decoded, &again, findings);
            // That repair comes first.
            lifts_repairs = false;
            let opened = self.open_text(&again, Step::other("percent-decoded again"), &mut inner);
            layer = opened
                .map(|layer| layer.after(Some(&[link::Piece::DecodedAgain])))
                .map(|layer| Layer { guess: layer.kind == LayerKind::TEXT && layer.children.is_empty(), ..layer });
        }
        let is_link = layer.as_ref().is_some_and(|layer| layer.link.is_some() && layer.step == Step::DecodedOnce);
        let typed = View::of(field.typed);
        let value = LazyCell::new(|| field.syntax.view(&typed, Span::whole(field.typed)));
        let mut lift = |splices| lifts_repairs.then(|| Splice::all_shifted(value.lift(splices), field.range.start));
        if is_link && is_exact {
            let mut places = field.sources();
            // A character that is at fault in the value is so in the value's link too, and once is enough to say so.
            inner.retain(|finding| !finding.places.iter().all(|&place| findings.has(finding.code, places(place))));
            findings.absorb(inner, &mut places, &mut lift);
        } else {
            findings.absorb(inner, &mut |_| field.range, &mut lift);
        }
        layer.map(|layer| layer.after(is_exact.then_some(&[])))
    }

    /// What the link as a whole holds.
    pub(super) fn link_layer(&mut self, source: &Source, findings: &mut Collector) -> Option<Layer> {
        let Source { text, parts, .. } = *source;
        let mut inner = Collector::default();
        let layer = if parts.has_scheme(text, &["data"]) {
            self.data_body(parts.whole.of(text), &mut inner)
        } else if let Some(settings) = Settings::of(text, parts) {
            self.open_text(&settings.text, Step::other("Base64-decoded"), &mut inner)
        } else if let Some((_, fallback)) = intent::pairs(text, parts).find(|&(name, _)| name == intent::FALLBACK) {
            let step = Step::other("where a browser goes without the app");
            self.open(&unescape_text(fallback.of(text), false), &step, "", Known::default(), &mut inner)
        } else if let Some(wrapped) = &source.wrapped {
            self.has_wrapper = true;
            wrappers::check(text, parts, wrapped, findings);
            let target = wrapped.target.as_ref().filter(|_| !wrapped.is_in_parameter())?;
            self.open(target, &Step::Other(format!("unwrapped from {}", wrapped.by)), "", Known::default(), &mut inner)
        } else {
            // Archives and image proxies put a whole link at the end of their path.
            let path = Some(parts.path.of(text)).filter(|path| has_any(path, b":"))?;
            let start = find(path, "/http://").or_else(|| find(path, "/https://"))?;
            let rest = &text[parts.path.start + start + 1..parts.path.end];
            self.open(rest, &Step::other("the end of the path"), "", Known::default(), &mut Collector::default())
        };
        let mut rewrap = |splices: Vec<Splice>| {
            let wrapped = source.wrapped.as_ref()?;
            Some(vec![wrapped.rewrap(text, parts, &Splice::apply_all(wrapped.target.as_ref()?, &splices))?])
        };
        findings.absorb(inner, &mut |_| Span::new(parts.path.start, parts.whole.end), &mut rewrap);
        layer
    }

    fn data_body(&mut self, link: &str, findings: &mut Collector) -> Option<Layer> {
        let data = data_url::DataUrl::process(link).ok()?;
        let (bytes, _) = data.decode_to_vec().ok()?;
        let label = data.mime_type().get_parameter("charset").filter(|label| !label.eq_ignore_ascii_case("us-ascii"));
        let encoding =
            label.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes())).unwrap_or(encoding_rs::UTF_8);
        let layer = match encoding.decode_without_bom_handling_and_without_replacement(&bytes) {
            Some(body) => self.open_text(&body, Step::other("the body"), findings)?,
            None => Layer {
                guess: true,
                ..Layer::new(LayerKind::TEXT, Step::other("the body, in hex"), crate::text::hex(&bytes))
            },
        };
        Some(layer)
    }

    pub(super) fn open_link(&mut self, text: &str, parts: &Parts, step: &Step, findings: &mut Collector) -> Layer {
        let link = self.link(text, parts, standard::parse_as(text, parts, None), findings);
        let paste = Paste::examine(text);
        if !paste.hides_link() {
            report_paste(paste, findings);
        }
        let kind = if parts.form == Form::Query { LayerKind::QUERY } else { LayerKind::LINK };
        Layer { link: Some(Box::new(link)), ..Layer::new(kind, step.clone(), text) }
    }
}
