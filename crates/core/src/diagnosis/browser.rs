//! Links that the browser at hand reads differently from the URL Standard.

use crate::finding::{Code, Finding, kinds};
use crate::link::Form;
use crate::report::{Context, Inspection};
use crate::text::quote;
use crate::{Span, Splice};

kinds! {
    BROWSER_DIFFERS, "browser-differs", Note, "this browser differs",
    "Triplet follows the URL Standard. This browser's own `URL` gives another answer for the link, so scripts that \
     run in it will too.";
}

impl Inspection {
    /// Adds a finding if a browser's own `URL` gives another `href` than ours, or none. `browser` is given the text to
    /// parse and the base.
    pub fn compare_with_browser(
        &mut self,
        text: &str,
        context: &Context,
        browser: impl Fn(&str, Option<&str>) -> Option<String>,
    ) {
        let (Some(link), None) = (&self.link, &self.cleaned) else { return };
        let theirs = match (link.form, context.base.as_deref()) {
            (Form::Absolute, _) => browser(text, None),
            (Form::Relative, Some(base)) => browser(text, Some(base)),
            (Form::AssumedScheme, None) => browser(&format!("https://{}", text.trim_start()), None),
            _ => return,
        };
        if theirs == self.href {
            return;
        }
        let differs_at = match (&theirs, &self.href) {
            (Some(theirs), Some(ours)) => Splice::between(theirs, ours).range.start,
            _ => 0,
        };
        let (theirs, ours) = (outcome(theirs.as_deref(), differs_at), outcome(self.href.as_deref(), differs_at));
        let message = format!("This browser's own URL parser {theirs}; the standard's {ours}.");
        self.findings.push(Finding::new(Code::BROWSER_DIFFERS, Span::whole(text), message));
    }
}

/// What a parser does with the link. A quotation is short, so it starts just before the difference.
fn outcome(href: Option<&str>, differs_at: usize) -> String {
    const LEAD_BYTES: usize = 30;
    let Some(href) = href else { return "refuses it".to_owned() };
    match href.floor_char_boundary(differs_at.saturating_sub(LEAD_BYTES)) {
        0 => format!("gives {}", quote(href)),
        from => format!("gives {}", quote(&format!("…{}", &href[from..]))),
    }
}
