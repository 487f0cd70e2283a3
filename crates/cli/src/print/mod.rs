//! Writes core's types as text or JSON. Nothing written here can act on a terminal.

mod comparison;
mod finding;
mod inspection;
mod json;

use std::fmt::Write as _;
use std::io::{self, Write};

pub use comparison::comparison_without_passwords;
pub use finding::{Passwords, field_findings, finding, findings};
pub use inspection::{inspection, layer, place};
pub use json::{json, visible_json};
use triplet_core::text::invisible;

/// Standard output without its line buffer, which would search every result for line breaks and copy part of it.
pub fn stdout() -> io::Result<Box<dyn Write>> {
    #[cfg(unix)]
    return Ok(Box::new(std::fs::File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?)));
    #[cfg(not(unix))]
    return Ok(Box::new(io::stdout()));
}

/// Whether standard output has been sent to a file, as far as that can be told.
pub fn is_to_file() -> bool {
    std::fs::metadata("/dev/stdout").is_ok_and(|metadata| metadata.is_file())
}

/// A closed standard error is no reason to stop.
pub fn to_stderr(report: &str) {
    let _ = io::stderr().write_all(report.as_bytes());
}

/// A result for a person's eyes. A file or a pipe gets the exact bytes instead.
pub fn for_terminal(result: &[u8]) -> String {
    invisible::spell_out_except(&String::from_utf8_lossy(result).replace("\r\n", "\n"), &['\n', '\t']).into_owned()
}

/// Adds one sentence to `report`, after its line's number if it has one.
pub fn remark(report: &mut String, line: Option<usize>, remark: &str) {
    let _ = match line {
        Some(line) => writeln!(report, "line {line}: {remark}"),
        None => writeln!(report, "{remark}"),
    };
}
