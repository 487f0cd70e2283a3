//! Writes core's types as text or JSON. Nothing written here can act on a terminal.

mod comparison;
mod inspection;
mod json;

use std::fmt::Write as _;
use std::io::{self, Write};

pub use comparison::comparison;
pub use inspection::inspection;
pub use json::json;
use triplet_core::finding::Finding;
use triplet_core::text::{grouped, invisible};

/// Line numbers shown for one finding.
const MOST_LINES: usize = 10;

/// Standard output without its line buffer, which would search every result for line breaks and copy part of it.
pub fn stdout() -> io::Result<Box<dyn Write>> {
    #[cfg(unix)]
    return Ok(Box::new(std::fs::File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?)));
    #[cfg(not(unix))]
    return Ok(Box::new(io::stdout()));
}

/// A closed standard error is no reason to stop.
pub fn to_stderr(report: &str) {
    let _ = io::stderr().write_all(report.as_bytes());
}

/// A result for a person's eyes. A file or a pipe gets the exact bytes instead.
pub fn for_terminal(result: &[u8]) -> String {
    invisible::spell_out_except(&String::from_utf8_lossy(result).replace("\r\n", "\n"), &['\n', '\t']).into_owned()
}

pub fn remark(report: &mut String, line: Option<usize>, remark: &str) {
    let _ = match line {
        Some(line) => writeln!(report, "line {line}: {remark}"),
        None => writeln!(report, "{remark}"),
    };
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
    // A repair holds the whole text: too much for a list, and a password is not to be printed unasked.
    let is_shown = |link: &str| {
        link.len() <= 2000
            && !link.trim_end().contains(['\r', '\n'])
            && finding.code != triplet_core::finding::Code::PASSWORD_CHARACTERS
    };
    let _ = match &finding.repair {
        Some(repair) if is_shown(&repair.link) => {
            writeln!(report, "  {}: {}", repair.label, invisible::spell_out(repair.link.trim_end()))
        }
        Some(repair) if !repair.guess => writeln!(report, "  {}: triplet edit --fix", repair.label),
        _ => Ok(()),
    };
}
