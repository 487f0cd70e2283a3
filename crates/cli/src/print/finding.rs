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
        Self(if findings.is_empty() {
            Vec::new()
        } else {
            password_masks(text).iter().map(|mask| mask.range).collect()
        })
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
    findings.iter().for_each(|found| finding(report, &passwords.hidden_in(found), line.into_iter()));
}

pub fn finding(report: &mut String, finding: &Finding, lines: impl Iterator<Item = usize>) {
    let mut lines: Vec<usize> = lines.collect();
    lines.dedup();
    let listed: Vec<String> = lines.iter().take(MOST_LINES).map(usize::to_string).collect();
    let mut where_ = Vec::new();
    where_.extend((finding.count > 1).then(|| format!("{} times", grouped(finding.count))));
    where_.extend((!lines.is_empty()).then(|| {
        format!(
            "line{} {}{}",
            if lines.len() > 1 { "s" } else { "" },
            listed.join(", "),
            if lines.len() > MOST_LINES { ", …" } else { "" }
        )
    }));
    let where_ = if where_.is_empty() { String::new() } else { format!(" ({})", where_.join("; ")) };
    let _ = writeln!(report, "{} [{}]: {}{where_}", finding.severity.as_str(), finding.code.as_str(), finding.message);
    // A repair holds the whole text: too much for a list. That of a password would show nothing.
    let is_shown = |link: &str| {
        link.len() <= LONGEST_REPAIR
            && !link.trim_end().contains(['\r', '\n'])
            && finding.code != Code::PASSWORD_CHARACTERS
    };
    let _ = match &finding.repair {
        Some(repair) if is_shown(&repair.link) => {
            writeln!(report, "  {}: {}", repair.label, invisible::spell_out(&without_passwords(repair.link.trim_end())))
        }
        Some(repair) if !repair.guess => writeln!(report, "  {}: triplet edit --fix", repair.label),
        _ => Ok(()),
    };
}

/// The findings of a request's value. Their repairs are of the value alone.
pub fn field_findings(report: &mut String, field: &RequestField, line: Option<usize>) {
    let typed = &field.value.typed;
    let has_password =
        !field.findings.is_empty() && field_without_passwords(field.section, &field.name, typed) != *typed;
    let passwords = Passwords(Vec::from_iter(has_password.then(|| Span::whole(typed))));
    for own in &field.findings {
        let repair = if has_password { None } else { own.repair.clone() };
        finding(report, &Finding { repair, ..passwords.hidden_in(own).into_owned() }, line.into_iter());
    }
}
