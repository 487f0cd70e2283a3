//! Secrets that are packed inside a value.

use super::Redactor;
use super::named::COOKIE_HEADERS;
use crate::diagnosis::paste::{Doubt, first_link};
use crate::edit::outward;
use crate::finding::Collector;
use crate::known::{Known, MASK, is_sensitive, tokens};
use crate::layers::{self, Excess, Holds, Value, json};
use crate::link::{self, Parts, Syntax};
use crate::percent::triplets;
use crate::report::{Layer, Step};
use crate::text::{is_one_of, quote};
use crate::{Span, Splice, limits};

impl Redactor<'_> {
    /// Masks what the field at `range` holds.
    pub(super) fn value(&mut self, text: &str, range: Span, syntax: Syntax, what: &str) -> Vec<Splice> {
        let bytes = syntax.bytes(range.of(text));
        let decoded = String::from_utf8_lossy(&bytes);
        let inner = self.inside(&decoded, what);
        if inner.is_empty() {
            Vec::new()
        } else if decoded.as_bytes() == &*bytes {
            outward(text, range, syntax, inner)
        } else {
            vec![Splice::new(range, MASK)]
        }
    }

    pub(super) fn unpack(&mut self, text: &str) -> Option<Result<(Layer, Holds), Excess>> {
        let (room, findings) = (&mut self.room, &mut Collector::default());
        layers::read(&mut Value {
            text,
            step: &Step::Given,
            name: "",
            known: Known::default(),
            now: None,
            room,
            findings,
        })
    }

    /// Splices into a decoded `value`.
    pub(super) fn inside(&mut self, value: &str, what: &str) -> Vec<Splice> {
        let whole = Span::whole(value);
        if value.len() < 6 {
            return Vec::new();
        }
        let has_room = self.room.spend(value.len()).is_ok() && self.depth <= limits::LAYERS;
        let unpacked = if has_room { self.unpack(value) } else { Some(Err(Excess::Depth)) };
        let Ok(unpacked) = unpacked.transpose() else {
            return self.mask(value, whole, &format!("{what}, too deep or too big to look into"));
        };
        if matches!(unpacked, Some((_, Holds::Token)))
            || tokens::issued(value).is_some()
            || (value.starts_with("Bearer ") && value.len() > 16)
        {
            return self.mask(value, whole, what);
        }
        self.depth += 1;
        let splices = match unpacked {
            Some((_, Holds::Json)) => self.json(value),
            Some((layer, Holds::Text(pack))) => {
                let inner = self.inside(&layer.text, what);
                let masked =
                    || pack.map_or_else(|| MASK.to_owned(), |pack| pack(&Splice::apply_all(&layer.text, &inner)));
                if inner.is_empty() { Vec::new() } else { vec![Splice::new(whole, masked())] }
            }
            _ => self.text(value, what),
        };
        self.depth -= 1;
        splices
    }

    fn text(&mut self, value: &str, what: &str) -> Vec<Splice> {
        let is_one_link =
            |_: &Parts| value.contains(['=', '/']) && first_link(value, Doubt::Include).len() == value.len();
        if let Some(parts) = link::split(value).filter(is_one_link) {
            self.link(value, &parts)
        } else if triplets(value.as_bytes()).next().is_some() {
            self.value(value, Span::whole(value), Syntax::Escaped, what)
        } else if value.contains([' ', '\n']) || value.contains("://") || value.contains("eyJ") {
            self.words(value, &[])
        } else {
            Vec::new()
        }
    }

    pub(super) fn json(&mut self, json: &str) -> Vec<Splice> {
        let mut splices = Vec::new();
        let mut named = None;
        for scalar in json::scalars(json) {
            let is_literal = matches!(scalar.range.of(json), "true" | "false" | "null");
            // Headers and settings are often listed as `{"name": …, "value": …}`.
            let gives_name = is_one_of(&scalar.key, &["name", "key"]);
            let earlier = std::mem::replace(&mut named, gives_name.then(|| scalar.value.clone()));
            let name = if scalar.key == "value" { earlier.unwrap_or(scalar.outer_key) } else { scalar.key };
            let inner = if (is_sensitive(&name, &scalar.value) || is_one_of(&name, COOKIE_HEADERS)) && !is_literal {
                self.mask(&scalar.value, Span::whole(&scalar.value), &quote(&name))
            } else {
                self.inside(&scalar.value, &quote(&name))
            };
            splices.extend(json::respelled(json, scalar.range, &scalar.value, &inner));
        }
        splices
    }
}
