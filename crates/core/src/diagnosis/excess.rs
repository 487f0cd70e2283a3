//! Input past a stated limit.

use crate::finding::{Code, Collector, kinds};
use crate::layers::Excess;
use crate::text::{grouped, size};
use crate::{Span, limits};

kinds! {
    LINK_TOO_LONG, "link-too-long", Error, "too long",
    "Triplet shows the parts of links of up to 8 MB. Longer text can still be encoded and decoded.";
    TOO_DEEP, "too-deep", Warning, "nested too deep",
    "Layers are opened, and text is decoded repeatedly, 16 deep at most, and JSON is indented 128 deep. Anything \
     deeper is kept as it is. Open the last layer as the input to go on.";
    INFLATES_TOO_FAR, "inflates-too-far", Warning, "too big when unpacked",
    "All the layers of one link together may have 16 MB. The rest is not unpacked.";
    TOO_MANY_ROWS, "too-many-rows", Warning, "too many rows",
    "The first 100,000 parameters and segments are listed and checked. The rest are counted, and stay in the link.";
    TOO_MANY_MARKS, "too-many-marks", Warning, "not fully checked",
    "A link with over 250,000 backslashes, brackets, semicolons or line breaks is read as it is. Triplet does not look \
     for escapes from HTML, JSON, a shell or mail in it, and “Redact secrets” masks all of it.";
}

/// For a link with too many marks to check for damage.
pub(crate) fn report_marks(findings: &mut Collector) {
    findings.add(Code::TOO_MANY_MARKS, Span::default(), None, || {
        format!(
            "The link has over {} backslashes, brackets or similar marks, so it is not checked for copying errors.",
            grouped(limits::DAMAGE_SIGNS)
        )
    });
}

/// For a text that is longer than a link may be.
pub(crate) fn report_too_long(findings: &mut Collector) {
    findings.add(Code::LINK_TOO_LONG, Span::default(), None, || {
        format!(
            "A link may have at most {}. This text is longer, so its parts are not shown.",
            size(limits::LINK_BYTES)
        )
    });
}

/// For a layer that was left unopened.
pub(crate) fn report_layer(excess: &Excess, findings: &mut Collector) {
    let (code, what) = match excess {
        Excess::Depth => (
            Code::TOO_DEEP,
            format!("This is nested deeper than {} layers, or {} levels of JSON", limits::LAYERS, limits::JSON_DEPTH),
        ),
        Excess::Size => {
            (Code::INFLATES_TOO_FAR, format!("The layers would be larger than {}", size(limits::INFLATED_BYTES)))
        }
    };
    findings.add(code, Span::default(), None, || format!("{what}, so the rest is left as it is."));
}

/// For the first parameter or segment that is not listed.
pub(crate) fn report_row(place: Span, findings: &mut Collector) {
    findings.add(Code::TOO_MANY_ROWS, place, None, || {
        format!("Only the first {} parameters and segments are listed and checked.", grouped(limits::ROWS))
    });
}
