//! Opens a text layer by layer, within the limits.

use super::nested_link;
use super::reader::Reader;
use crate::diagnosis::excess;
use crate::finding::Collector;
use crate::known::{Known, Role};
use crate::layers::{self, Excess, FORMATS, Holds, Value, json};
use crate::report::{Layer, LayerKind, Step};
use crate::{Span, limits};

impl Reader<'_> {
    /// The layer that `text`, which `step` made, plainly is. Ranges in `findings` refer to `text` only if that is a link.
    pub(super) fn open(
        &mut self,
        text: &str,
        step: &Step,
        name: &str,
        known: Known,
        findings: &mut Collector,
    ) -> Option<Layer> {
        if let Some(parts) = nested_link(text) {
            // A link is held whole, then in its parts as typed and as decoded.
            return self.deeper(3 * text.len(), findings, |reader, findings| {
                Ok(reader.open_link(text, &parts, step, findings))
            });
        }
        let mut value = Value { text, step, name, known, now: self.context.now, room: &mut self.room, findings };
        let (layer, format) =
            layers::read(&mut value)?.map_err(|excess| excess::report_layer(&excess, findings)).ok()?;
        match format.holds {
            Holds::Plain => self.deeper(layer.text.len(), findings, |_, _| Ok(layer)),
            Holds::Json | Holds::Token => {
                self.deeper(0, findings, |reader, findings| reader.open_json(layer, findings))
            }
            Holds::Text => {
                let kind = layer.kind;
                // A session id or a signature may decode to letters by chance or by design, and still means nothing.
                let is_id = (known.is(Role::Opaque) || known.is_sensitive()) && !layer.text.contains([':', ' ']);
                self.open_further(layer, findings)
                    .filter(|layer| !is_id || layer.kind != kind || !layer.children.is_empty())
            }
        }
    }

    /// A layer for `text`, which `step` made: of its own kind if it has one, else plain text.
    pub(super) fn open_text(&mut self, text: &str, step: Step, findings: &mut Collector) -> Option<Layer> {
        self.open_further(Layer::new(LayerKind::TEXT, step, text), findings)
    }

    /// What the layer's text is takes its place or, if it took a step of its own, becomes its child.
    fn open_further(&mut self, layer: Layer, findings: &mut Collector) -> Option<Layer> {
        self.deeper(layer.text.len(), findings, |reader, findings| {
            Ok(match reader.open(&layer.text, &layer.step, "", Known::default(), findings) {
                Some(inner) if inner.step == layer.step && inner.kind != layer.kind => inner,
                Some(inner) => Layer { guess: false, children: vec![inner], ..layer },
                None => layer,
            })
        })
    }

    /// Indents the layer's JSON, and opens the links and tokens among its strings.
    fn open_json(&mut self, mut layer: Layer, findings: &mut Collector) -> Result<Layer, Excess> {
        for text in layer.children.iter_mut().map(|child| &mut child.text).chain([&mut layer.text]) {
            *text = json::indent(text, &mut self.room)?;
            self.room.spend(text.len())?;
        }
        let is_packed = |value: &str| {
            let mut starts = FORMATS.iter().flat_map(|format| format.starts);
            value.contains('?') || value.contains("://") || starts.any(|start| value.starts_with(start))
        };
        let mut inner = Collector::default();
        for scalar in json::scalars(&layer.text).filter(|scalar| is_packed(&scalar.value)) {
            if !self.take_row(Span::default(), findings) {
                break;
            }
            let step = Step::Other(format!("the string under “{}”", scalar.key));
            layer.children.extend(self.open(&scalar.value, &step, "", Known::default(), &mut inner));
        }
        findings.absorb(inner, &mut |_| Span::default(), &mut |_| None);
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
