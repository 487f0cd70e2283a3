//! The text that the page asks about, and which of its links is meant.

use serde::{Deserialize, Serialize};

use super::{PlanReport, run};
use crate::document::{Binary, Found, Kind, Passage, ReadingOptions, passages};
use crate::edit::{self, Change, Edit, Refusal};
use crate::plan::Plan;
use crate::report::Context;
use crate::view::View;
use crate::{Span, Splice};

/// A text, how to read it, and one of its links.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    /// All the input, or an [`super::Excerpt`]'s bytes.
    pub bytes: Vec<u8>,
    /// An excerpt's. Empty for a whole input.
    pub bookmark: Vec<u8>,
    /// As the user chose it.
    pub kind: Option<Kind>,
    pub nth_link: usize,
    pub context: Context,
}

/// The chosen link, and how its passage stands in the subject.
pub(super) struct Chosen<'a> {
    pub found: &'a Found<'a>,
    pub line: usize,
    offset: usize,
}

impl Chosen<'_> {
    /// Where a range of `view` is written in the subject.
    pub fn origin(&self, view: &View, range: Span) -> Span {
        view.origin(range).shifted(self.offset)
    }

    /// The splices into the subject that make `view` read as `text`.
    pub fn replace(&self, view: &View, text: &str) -> Vec<Splice> {
        Splice::all_shifted(view.lift_all(vec![Splice::between(view.text(), text)]), self.offset)
    }
}

/// A subject, read as a document.
pub(super) struct Document {
    pub kind: Kind,
    /// Where each link is written in the subject.
    pub links: Vec<Span>,
    passages: Vec<Passage>,
}

impl Document {
    /// What `use_link` makes of the link with this number, or of the last one.
    pub fn with_link<T>(&self, nth: usize, use_link: impl FnOnce(&Chosen) -> T) -> Option<T> {
        let mut to_pass = nth.min(self.links.len().checked_sub(1)?);
        let (mut use_link, mut result) = (Some(use_link), None);
        for passage in &self.passages {
            passage.each_link(&mut |found| {
                if to_pass > 0 {
                    to_pass -= 1;
                } else if let Some(use_link) = use_link.take() {
                    let (line, offset) = (passage.line_numbers()(found.origin()), passage.offset);
                    result = Some(use_link(&Chosen { found, line, offset }));
                }
            });
            if result.is_some() {
                break;
            }
        }
        result
    }
}

impl Subject {
    /// The first link of `text`, read as it is recognised.
    pub fn of(text: &str) -> Self {
        Self { bytes: text.into(), ..Self::default() }
    }

    /// How its document is read.
    pub fn reading(&self) -> ReadingOptions {
        ReadingOptions { kind: self.kind, is_whole: true, has_base: self.context.base.is_some() }
    }

    pub(super) fn read(&self) -> Result<Document, Binary> {
        let (kind, passages) = match postcard::from_bytes::<Passage>(&self.bookmark) {
            Ok(mut passage) => {
                (passage.bytes, passage.offset) = (self.bytes.clone(), 0);
                (passage.grammar.kind(), vec![passage])
            }
            Err(_) => passages(&self.bytes, self.reading())?,
        };
        let mut links = Vec::new();
        for passage in &passages {
            passage.each_link(&mut |found| links.push(found.origin().shifted(passage.offset)));
        }
        Ok(Document { kind, links, passages })
    }

    /// The chosen link, out of its carrier.
    pub fn link(&self) -> Option<String> {
        self.read().ok()?.with_link(self.nth_link, |chosen| chosen.found.text().to_owned())
    }

    /// The subject's bytes after an edit of the chosen link, of its request, or of a token that is all the subject.
    pub fn edit(&self, edit: &Edit) -> Result<Vec<u8>, Refusal> {
        let document = self.read().or(Err(Refusal::NoSuchPiece))?;
        let splices = document.with_link(self.nth_link, |chosen| {
            let Found { view, field, .. } = chosen.found;
            if let (Some(_), Some(message)) = (edit.field(), field.message) {
                return Ok(Splice::all_shifted(edit::edit_field(message, edit, &self.context)?, chosen.offset));
            }
            let context = Context { is_path: chosen.found.is_path_like_host(), ..self.context.clone() };
            Ok(chosen.replace(view, &edit::apply(view.text(), edit, &context)?))
        });
        let splices = splices.unwrap_or_else(|| self.edit_token(edit))?;
        let mut edited = Self { bytes: Splice::apply_to_bytes(&self.bytes, &splices), ..self.clone() };
        if edit.field().is_some() {
            edited.bytes = crate::document::with_fitting_lengths(&self.bytes, edited.bytes);
        }
        let is_lost = matches!(edit.change, Change::SetAside(..))
            && !edited.read().is_ok_and(|edited| edited.links.len() == document.links.len());
        if is_lost { Err(Refusal::NoSuchPiece) } else { Ok(edited.bytes) }
    }

    fn edit_token(&self, edit: &Edit) -> Result<Vec<Splice>, Refusal> {
        let text = str::from_utf8(&self.bytes).or(Err(Refusal::NoSuchPiece))?;
        let token = Span::within(text, text.trim());
        Ok(vec![Splice::new(token, edit::apply(token.of(text), edit, &self.context)?)])
    }

    /// The subject's bytes after a plan, which reaches every link.
    pub fn run(&self, plan: &Plan) -> Result<(Vec<u8>, PlanReport), Binary> {
        let document = self.read()?;
        let mut result = Vec::new();
        let mut write = |bytes: &[u8]| {
            result.extend_from_slice(bytes);
            Ok(())
        };
        let changes =
            run::<Binary>(plan, &mut |take| document.passages.iter().cloned().try_for_each(take), &mut write)?;
        Ok((result, changes))
    }
}
