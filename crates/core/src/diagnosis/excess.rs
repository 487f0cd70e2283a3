//! Input past a stated limit.

use crate::finding::{Code, Collector, kinds};
use crate::layers::Excess;
use crate::text::{grouped, size};
use crate::{Span, limits};

kinds! {
    LINK_TOO_LONG, "link-too-long", Error, "too long",
    "Links of up to 8 MB are broken down. Longer text can still be encoded and decoded.";
    TOO_DEEP, "too-deep", Warning, "nested too deep",
    "Layers are opened, and text is decoded repeatedly, 16 deep at most, and JSON is indented 128 deep. What lies \
     deeper is kept as it is. Open the last layer as the input to go on.";
    INFLATES_TOO_FAR, "inflates-too-far", Warning, "inflates too far",
    "The layers of one link may hold 16 MB in all. What would pass that is kept as it is.";
    TOO_MANY_ROWS, "too-many-rows", Warning, "too many rows",
    "The first 100,000 parameters and segments are listed and checked. The rest are counted, and stay in the link.";
    TOO_MANY_MARKS, "too-many-marks", Warning, "not checked for damage",
    "A link with over 250,000 backslashes, brackets, semicolons or line breaks is read as it stands. Escapes from \
     HTML, JSON, a shell or mail are not looked for in it, and Redact masks it whole.";
}

pub(crate) fn report_marks(findings: &mut Collector) {
    findings.add(Code::TOO_MANY_MARKS, Span::default(), None, || {
        format!(
            "With over {} backslashes, brackets and the like, the link is not checked for paste damage.",
            grouped(limits::DAMAGE_SIGNS)
        )
    });
}

pub(crate) fn report_too_long(findings: &mut Collector) {
    findings.add(Code::LINK_TOO_LONG, Span::default(), None, || {
        format!(
            "The text is longer than the {} that a link may have, so it is not broken down.",
            size(limits::LINK_BYTES)
        )
    });
}

pub(crate) fn report_layer(excess: &Excess, findings: &mut Collector) {
    let (code, what) = match excess {
        Excess::Depth => (
            Code::TOO_DEEP,
            format!("This is nested past {} layers, or {} levels of JSON", limits::LAYERS, limits::JSON_DEPTH),
        ),
        Excess::Size => {
            (Code::INFLATES_TOO_FAR, format!("The layers would grow past {}", size(limits::INFLATED_BYTES)))
        }
    };
    findings.add(code, Span::default(), None, || format!("{what}, so the rest is left as it is."));
}

pub(crate) fn report_row(place: Span, findings: &mut Collector) {
    findings.add(Code::TOO_MANY_ROWS, place, None, || {
        format!("Only the first {} parameters and segments are listed and checked.", grouped(limits::ROWS))
    });
}
