//! `compare`: how two links differ.

use std::io::{self, Write};

use triplet_core::compare::Verdict;

use crate::arguments::Compare;
use crate::{Status, print};

/// Writes the differences. The status is negative if the two mean different things.
pub fn compare(arguments: &Compare) -> io::Result<Status> {
    let comparison = triplet_core::compare::compare(&arguments.a, &arguments.b).map_err(io::Error::other)?;
    let mut out = Vec::new();
    if arguments.json {
        print::json(&mut out, &comparison)?;
        out = print::visible_json(out)?;
    } else {
        print::comparison_without_passwords(&mut out, &comparison, [&arguments.a, &arguments.b]);
    }
    print::stdout()?.write_all(&out)?;
    Ok(if comparison.verdict == Verdict::Different { Status::Negative } else { Status::Done })
}
