//! A raw `&` that cuts a value in two, as in `$filter=Name eq 'Salt & Pepper'` or `utm_campaign=Q&A`.

use crate::finding::{Code, Collector, Fix, kinds};
use crate::report::Parameter;
use crate::text::quote;
use crate::{Span, Splice};

kinds! {
    AMPERSAND_IN_VALUE, "ampersand-in-value", Warning, "cut at &",
    "An `&` always ends a value, even between quotes or in a name such as `Black & White`. The rest becomes a separate \
     parameter. Write it as `%26`.";
}

const QUOTES: [char; 2] = ['\'', '"'];

/// `parameters` are one list of the link `text`.
pub(crate) fn check(text: &str, parameters: &[Parameter], findings: &mut Collector) {
    // The last value so far: only names without one can lie between it and the rest of its quotation.
    let mut holder = None;
    for (index, parameter) in parameters.iter().enumerate() {
        if let Some(first) = holder
            && parameter.name.decoded.bytes().any(|byte| QUOTES.contains(&char::from(byte)))
        {
            holder = None;
            check_run(text, &parameters[first..=index], findings);
        } else if let Some(first) = holder
            && first + 1 == index
            && goes_on(&parameters[first], parameter)
        {
            holder = None;
            report(text, &parameters[first], parameter, findings);
        }
        if parameter.value.is_some() {
            holder = Some(index);
        }
    }
}

/// Reports a quotation that opens in the first value of `run`, and closes in its last name.
fn check_run(text: &str, run: &[Parameter], findings: &mut Collector) {
    let [holder, .., last] = run else { return };
    let Some(value) = &holder.value else { return };
    let Some(mark) = open_quote(&value.decoded) else { return };
    if closes(&last.name.decoded, mark) {
        report(text, holder, last, findings);
    }
}

/// Whether `next` reads as the rest of `holder`'s words: it has no value, and unlike a switch's name it has a space or,
/// after a campaign's tag, a capital. An open quotation is left to [`check_run`].
fn goes_on(holder: &Parameter, next: &Parameter) -> bool {
    let (Some(value), None) = (&holder.value, &next.value) else { return false };
    let rest = &next.name.decoded;
    let is_title = holder.name.decoded.starts_with("utm_") && rest.starts_with(char::is_uppercase);
    !value.decoded.is_empty() && open_quote(&value.decoded).is_none() && (rest.trim_end().contains(' ') || is_title)
}

fn report(text: &str, holder: &Parameter, last: &Parameter, findings: &mut Collector) {
    let cut = Span::new(holder.range().end, last.name.range.start);
    let splices = cut.of(text).match_indices('&').map(|(at, _)| Splice::new(Span::sized(cut.start + at, 1), "%26"));
    let fix = Fix::guess("Write & as %26", splices);
    findings.add(Code::AMPERSAND_IN_VALUE, Span::sized(cut.start, 1), Some(fix), || {
        let (name, rest) = (quote(&holder.name.decoded), quote(&last.name.decoded));
        format!("An & ends {name} early: the server gets {rest} as another parameter.")
    });
}

/// The quotation mark that is still open at the end of `text`. An apostrophe inside a word neither opens nor closes.
fn open_quote(text: &str) -> Option<char> {
    let mut open = None;
    for (at, mark) in text.char_indices().filter(|(_, character)| QUOTES.contains(character)) {
        if open.is_none() && !text[..at].ends_with(char::is_alphanumeric) {
            open = Some(mark);
        } else if open == Some(mark) && can_close(text, at) {
            open = None;
        }
    }
    open
}

fn can_close(text: &str, at: usize) -> bool {
    !text[at + 1..].starts_with(char::is_alphanumeric)
}

fn closes(text: &str, mark: char) -> bool {
    text.match_indices(mark).any(|(at, _)| can_close(text, at))
}
