//! A finding, with its lines and its repair. No password is printed.

use std::borrow::Cow;
use std::fmt::Write;

use triplet_core::Span;
use triplet_core::finding::{Code, Finding};
use triplet_core::report::RequestField;
use triplet_core::secrets::{field_without_passwords, password_masks, without_passwords};
use triplet_core::text::{grouped, invisible};

/// Line numbers shown for one finding.
const MOST_LINES: usize = 10;
/// A longer repair is not printed.
const LONGEST_REPAIR: usize = 2000;

/// Where the passwords of a text stand.
pub struct Passwords(Vec<Span>);

impl Passwords {
    /// They are only looked for if there are `findings` to hide them in.
    pub fn of(text: &str, findings: &[Finding]) -> Self {
        if findings.is_empty() {
            return Self(Vec::new());
        }
        Self(password_masks(text).iter().map(|mask| mask.range).collect())
    }

    /// A message quotes the text at its place, so one that lies on a password only names its kind.
    pub fn hidden_in<'a>(&self, finding: &'a Finding) -> Cow<'a, Finding> {
        let overlaps = |password: &Span| password.start <= finding.range.end && finding.range.start <= password.end;
        let quotes_nothing = [Code::CREDENTIAL, Code::PASSWORD_CHARACTERS, Code::NEEDS_BASE, Code::FRAGMENT_PARAMETERS]
            .contains(&finding.code);
        if quotes_nothing || !self.0.iter().any(overlaps) {
            return Cow::Borrowed(finding);
        }
        let message = format!("At a password, which is not shown: {}.", finding.code.title());
        Cow::Owned(Finding { message, ..finding.clone() })
    }
}

/// The findings of one link.
pub fn findings(report: &mut String, link: &str, findings: &[Finding], line: Option<usize>) {
    let passwords = Passwords::of(link, findings);
    for own in findings {
        finding(report, &passwords.hidden_in(own), line.into_iter());
    }
}

/// Adds one finding to `report`. The caller has hidden any password in its message.
pub fn finding(report: &mut String, finding: &Finding, lines: impl Iterator<Item = usize>) {
    let occurrences = occurrences(finding.count, lines.collect());
    let _ =
        writeln!(report, "{} [{}]: {}{occurrences}", finding.severity.as_str(), finding.code.as_str(), finding.message);
    let Some(repair) = &finding.repair else { return };
    let link = repair.link.trim_end();
    // A repair holds the whole text: too much for a list. That of a password would show nothing.
    let is_shown = repair.link.len() <= LONGEST_REPAIR
        && !link.contains(['\r', '\n'])
        && finding.code != Code::PASSWORD_CHARACTERS;
    if is_shown {
        let _ = writeln!(report, "  {}: {}", repair.label, invisible::spell_out(&without_passwords(link)));
    } else if !repair.guess {
        let _ = writeln!(report, "  {}: triplet edit --fix", repair.label);
    }
}

/// ` (3 times; lines 1, 4)`, or as much of that as there is to say.
fn occurrences(count: usize, mut lines: Vec<usize>) -> String {
    let mut facts = Vec::new();
    if count > 1 {
        facts.push(format!("{} times", grouped(count)));
    }
    lines.dedup();
    if !lines.is_empty() {
        let noun = if lines.len() > 1 { "lines" } else { "line" };
        let listed: Vec<String> = lines.iter().take(MOST_LINES).map(usize::to_string).collect();
        let more = if lines.len() > MOST_LINES { ", …" } else { "" };
        facts.push(format!("{noun} {}{more}", listed.join(", ")));
    }
    if facts.is_empty() { String::new() } else { format!(" ({})", facts.join("; ")) }
}

/// The findings of a request's value. Their repairs are of the value alone.
pub fn field_findings(report: &mut String, field: &RequestField, line: Option<usize>) {
    let typed = &field.value.typed;
    let has_password =
        !field.findings.is_empty() && field_without_passwords(field.section, &field.name, typed) != *typed;
    let passwords = Passwords(if has_password { vec![Span::whole(typed)] } else { Vec::new() });
    for own in &field.findings {
        let repair = if has_password { None } else { own.repair.clone() };
        finding(report, &Finding { repair, ..passwords.hidden_in(own).into_owned() }, line.into_iter());
    }
}
