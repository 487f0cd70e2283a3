//! Opens a text layer by layer, within the limits.

use super::examiner::Examiner;
use super::nested_link;
use crate::diagnosis::excess;
use crate::finding::Collector;
use crate::known::{Known, Role};
use crate::layers::{self, Excess, FORMATS, Holds, Value, json};
use crate::link::Piece;
use crate::report::{Layer, LayerKind, Step};
use crate::view::{Spelling, View, escapes};
use crate::{Span, Splice, limits};

/// A link is held whole, then in its parts as typed and as decoded.
const COPIES_OF_LINK: usize = 3;

/// Whether a string in JSON looks like a link or starts as a known format does.
fn may_be_packed(value: &str) -> bool {
    let mut starts = FORMATS.iter().flat_map(|format| format.starts);
    value.contains('?') || value.contains("://") || starts.any(|start| value.starts_with(start))
}

impl Examiner<'_> {
    /// The layer that `text`, which `step` made, plainly is. The repairs in `findings` refer to `text`, and their
    /// ranges do if it is a link.
    pub(super) fn open(
        &mut self,
        text: &str,
        step: &Step,
        name: &str,
        known: Known,
        findings: &mut Collector,
    ) -> Option<Layer> {
        if let Some(parts) = nested_link(text) {
            return self.deeper(COPIES_OF_LINK * text.len(), findings, |examiner, findings| {
                Ok(Layer { way: Some(Vec::new()), ..examiner.open_link(text, &parts, step, findings) })
            });
        }
        let mut value = Value { text, step, name, known, now: self.context.now, room: &mut self.room, findings };
        let (mut layer, format) =
            layers::read(&mut value)?.map_err(|excess| excess::report_layer(&excess, findings)).ok()?;
        layer.way = format.pack.map(|_| vec![Piece::Unpacked]);
        let (unpacked, mut inner) = (layer.text.clone(), Collector::default());
        let opened = match format.holds {
            Holds::Plain => self.deeper(layer.text.len(), findings, |_, _| Ok(layer)),
            Holds::Json | Holds::Token => {
                self.deeper(0, &mut inner, |examiner, inner| examiner.open_json(layer, inner))
            }
            Holds::Text => {
                let kind = layer.kind;
                // A session id or a signature may decode to letters by chance or by design, and still means nothing.
                let is_id = (known.is(Role::Opaque) || known.is_sensitive()) && !layer.text.contains([':', ' ']);
                self.open_further(layer, &mut inner)
                    .filter(|layer| !is_id || layer.kind != kind || !layer.children.is_empty())
            }
        };
        // A repair inside a token would break its signature, so none is offered.
        let pack = if matches!(format.holds, Holds::Token) { None } else { format.pack };
        findings.absorb(inner, &mut |_| Span::default(), &mut |splices| {
            Some(vec![Splice::to_end(text, &pack?(text, &Splice::apply_all(&unpacked, &splices)))])
        });
        opened
    }

    /// A layer for `text`, which `step` made: of its own kind if it has one, else plain text.
    pub(super) fn open_text(&mut self, text: &str, step: Step, findings: &mut Collector) -> Option<Layer> {
        self.open_further(Layer { way: Some(Vec::new()), ..Layer::new(LayerKind::TEXT, step, text) }, findings)
    }

    /// What the layer's text is takes its place or, if it took a step of its own, becomes its child.
    fn open_further(&mut self, layer: Layer, findings: &mut Collector) -> Option<Layer> {
        self.deeper(layer.text.len(), findings, |examiner, findings| {
            Ok(match examiner.open(&layer.text, &layer.step, "", Known::default(), findings) {
                Some(inner) if inner.step == layer.step && inner.kind != layer.kind => {
                    inner.after(layer.way.as_deref())
                }
                Some(inner) => Layer { guess: false, children: vec![inner], ..layer },
                None => layer,
            })
        })
    }

    /// Indents the layer's JSON, and opens the links and tokens among its strings.
    fn open_json(&mut self, mut layer: Layer, findings: &mut Collector) -> Result<Layer, Excess> {
        let typed = layer.text.clone();
        for text in layer.children.iter_mut().map(|child| &mut child.text).chain([&mut layer.text]) {
            *text = json::indent(text, &mut self.room)?;
            self.room.spend(text.len())?;
        }
        let whole = View::of(&typed);
        for (index, scalar) in json::scalars(&typed).enumerate().filter(|(_, scalar)| may_be_packed(&scalar.value)) {
            if !self.take_row(Span::default(), findings) {
                break;
            }
            let (step, mut inner) = (Step::Other(format!("the string under “{}”", scalar.key)), Collector::default());
            let child = self.open(&scalar.value, &step, "", Known::default(), &mut inner);
            layer.children.extend(child.map(|child| child.after(Some(&[Piece::Scalar(index)]))));
            findings.absorb(inner, &mut |_| Span::default(), &mut |splices| {
                let content = Span::new(scalar.range.start + 1, scalar.range.end - 1);
                let string = whole.unescaped(content, escapes::JSON, Spelling::JsonString);
                (string.text() == scalar.value).then(|| string.lift(splices))
            });
        }
        Ok(layer)
    }

    /// Runs `open` one layer down, after spending `bytes`. Past a limit there is a finding and no layer.
    fn deeper(
        &mut self,
        bytes: usize,
        findings: &mut Collector,
        open: impl FnOnce(&mut Self, &mut Collector) -> Result<Layer, Excess>,
    ) -> Option<Layer> {
        self.depth += 1;
        let opened = match self.room.spend(bytes) {
            _ if self.depth > limits::LAYERS => Err(Excess::Depth),
            spent => spent.and_then(|()| open(self, findings)),
        };
        self.depth -= 1;
        opened.map_err(|excess| excess::report_layer(&excess, findings)).ok()
    }
}
