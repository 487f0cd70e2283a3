//! Finds the layers of a link's fields and of the link as a whole, and carries their findings outward.

use std::cell::LazyCell;

use super::examiner::{ExaminedLink, Examiner};
use super::report_paste;
use crate::diagnosis::paste::Paste;
use crate::diagnosis::{CheckedField, Position, escapes, wrappers};
use crate::finding::Collector;
use crate::known::{Known, Wrapped};
use crate::layers::content::{Body, Content};
use crate::layers::rison;
use crate::link::{self, Form, Parts, Piece, Syntax, standard};
use crate::report::{Layer, LayerKind, Link, Step};
use crate::text::{find, has_any};
use crate::view::View;
use crate::{Span, Splice};

/// The parts of a value that is plainly a link, or a query of several pairs.
pub(crate) fn nested_link(value: &str) -> Option<Parts> {
    if !has_any(value, b":=") || value.starts_with(['{', '[']) {
        return None;
    }
    let parts = link::split(value)?;
    let pairs =
        |pair_list| parts.pairs(value, pair_list).filter(|pair| pair.value.is_some() && !pair.name.is_empty()).count();
    let has_pairs = || pairs(link::PairList::Query) + pairs(link::PairList::Fragment) > 0;
    let is_plain = match parts.form {
        Form::Absolute => {
            link::is_whole_link(value) && !parts.has_scheme(value, &["urn"]) && !value[..parts.path.start].contains(' ')
        }
        Form::AssumedScheme => has_pairs(),
        // `1?y=2` is a value with a second `?` after it.
        Form::Relative => has_pairs() && (parts.path.is_empty() || parts.path.of(value).contains(['/', '.'])),
        Form::Query => pairs(link::PairList::Query) > usize::from(!value.starts_with('?')) && !value.contains(' '),
        Form::Scp | Form::WindowsPath => false,
    };
    // A list of scopes may start with a link.
    let is_list = value.split(' ').skip(1).any(link::is_whole_link);
    (is_plain && !is_list).then_some(parts)
}

/// Whether the link's last value is Rison, whose last bracket is its own, whatever brackets its strings hold.
pub(super) fn ends_in_rison(link: &Link) -> bool {
    let pairs = if link.fragment.is_some() { &link.fragment_parameters } else { &link.parameters };
    let layer = pairs.last().and_then(|pair| pair.value.as_ref()?.layer());
    layer.is_some_and(|layer| layer.kind == rison::FORMAT.kind)
}

impl Examiner<'_> {
    /// What a field holds, given its `decoded` text.
    pub(super) fn field_layer(
        &mut self,
        field: &CheckedField,
        decoded: &str,
        findings: &mut Collector,
    ) -> Option<Layer> {
        let name = if let Position::Value(name) = field.position { name } else { "" };
        let mut inner = Collector::default();
        let step = if field.syntax == Syntax::Verbatim { Step::other("not decoded") } else { Step::DecodedOnce };
        let mut layer = self.open(decoded, &step, name, field.known, &mut inner);
        let is_exact = field.bytes == decoded.as_bytes();
        let mut lifts_repairs = is_exact;
        if layer.is_none()
            && is_exact
            && field.bytes.len() < field.typed.len()
            && let Some(again) = escapes::decoded_again(decoded)
        {
            escapes::report_encoded_twice(field, decoded, &again, findings);
            // The extra escapes must be repaired before anything under them is.
            lifts_repairs = false;
            let opened = self.open_text(&again, Step::other("percent-decoded again"), &mut inner);
            layer = opened.map(|layer| {
                let guess = layer.kind == LayerKind::TEXT && layer.children.is_empty();
                Layer { guess, ..layer.after(Some(&[Piece::DecodedAgain])) }
            });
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

    /// What the link as a whole holds. `Piece::Target` leads to it, if it can be changed.
    pub(super) fn link_layer(&mut self, examined: &ExaminedLink, findings: &mut Collector) -> Option<Layer> {
        let ExaminedLink { text, parts, .. } = *examined;
        if let Some(wrapped) = &examined.wrapped {
            return Some(self.target_layer(examined, wrapped, findings)?.after(Some(&[Piece::Target])));
        }
        if let Some(content) = Content::of(text, parts) {
            return Some(self.content_layer(examined, &content, findings)?.after(Some(&[Piece::Target])));
        }
        if let Some(body) = Body::of(text, parts) {
            let layer = Layer::new(LayerKind::TEXT, Step::other("the body, in hex"), crate::text::hex(&body.bytes));
            return Some(Layer { guess: true, ..layer });
        }
        // Archives and image proxies put a whole link at the end of their path.
        let path = parts.path.of(text);
        if !has_any(path, b":") {
            return None;
        }
        let slash = find(path, "/http://").or_else(|| find(path, "/https://"))?;
        let step = Step::other("the end of the path");
        Some(self.open(&path[slash + 1..], &step, "", Known::default(), &mut Collector::default())?.after(None))
    }

    fn target_layer(&mut self, examined: &ExaminedLink, wrapped: &Wrapped, findings: &mut Collector) -> Option<Layer> {
        let ExaminedLink { text, parts, .. } = *examined;
        self.has_wrapper = true;
        wrappers::check(text, parts, wrapped, findings);
        if wrapped.is_in_parameter() {
            return None;
        }
        let (target, mut inner) = (wrapped.target.as_ref()?, Collector::default());
        let step = Step::Other(format!("unwrapped from {}", wrapped.by));
        let layer = self.open(target, &step, "", Known::default(), &mut inner);
        findings.absorb(inner, &mut |_| Span::new(parts.path.start, parts.whole.end), &mut |splices| {
            Some(vec![wrapped.rewrap(text, parts, &Splice::apply_all(target, &splices))?])
        });
        layer
    }

    fn content_layer(&mut self, examined: &ExaminedLink, content: &Content, findings: &mut Collector) -> Option<Layer> {
        let ExaminedLink { text, parts, .. } = *examined;
        let mut inner = Collector::default();
        let layer = self.open_text(&content.text, content.step.clone(), &mut inner);
        findings.absorb(inner, &mut |_| Span::new(parts.path.start, parts.whole.end), &mut |splices| {
            content.pack(text, parts, &Splice::apply_all(&content.text, &splices)).ok()
        });
        layer
    }

    /// The layer of a value that is a link or a query.
    pub(super) fn open_link(&mut self, text: &str, parts: &Parts, step: &Step, findings: &mut Collector) -> Layer {
        let link = self.link(text, parts, standard::parse_as(text, parts, None), findings);
        let paste = Paste::examine(text);
        if !paste.hides_link() {
            report_paste(&paste, findings);
        }
        let kind = if parts.form == Form::Query { LayerKind::QUERY } else { LayerKind::LINK };
        Layer { link: Some(Box::new(link)), ..Layer::new(kind, step.clone(), text) }
    }
}
