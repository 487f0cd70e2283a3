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
        let Some(link) = self.link.as_ref().filter(|_| self.cleaned.is_none()) else { return };
        let theirs = match (link.form, context.base.as_deref()) {
            (Form::Absolute, _) => browser(text, None),
            (Form::Relative, Some(base)) => browser(text, Some(base)),
            (Form::AssumedScheme, None) => browser(&format!("https://{}", text.trim_start()), None),
            _ => return,
        };
        if theirs != self.href {
            // Long links differ somewhere past what a message can quote, so quote from the difference on.
            let change = theirs.as_ref().zip(self.href.as_ref()).map(|(theirs, ours)| Splice::between(theirs, ours));
            let shown = |href: &Option<String>| match href {
                Some(href) => match href
                    .floor_char_boundary(change.as_ref().map_or(0, |change| change.range.start).saturating_sub(30))
                {
                    0 => format!("gives {}", quote(href)),
                    from => format!("gives {}", quote(&format!("…{}", &href[from..]))),
                },
                None => "refuses it".to_owned(),
            };
            let message =
                format!("This browser's own URL parser {}; the standard's {}.", shown(&theirs), shown(&self.href));
            self.findings.push(Finding::new(Code::BROWSER_DIFFERS, Span::whole(text), message));
        }
    }
}
