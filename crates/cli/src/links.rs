//! `inspect` and `compare`.

use std::io::{self, Write};
use std::time::SystemTime;

use triplet_core::compare::Verdict;
use triplet_core::inspect;
use triplet_core::limits::LINK_BYTES;
use triplet_core::report::Context;

use crate::arguments::{Compare, Inspect, Source};
use crate::{Status, lines, print};

pub fn context(source: &Source, base: Option<String>) -> Context {
    let now = SystemTime::UNIX_EPOCH.elapsed().ok().map(|since| since.as_secs().cast_signed());
    Context { base, charset: source.charset, now, ..Context::default() }
}

pub fn inspect(arguments: &Inspect) -> io::Result<Status> {
    let context = context(&arguments.source, arguments.base.clone());
    lines::each(arguments.text.as_ref(), &arguments.source, |line, output| {
        if line.number.is_some() && line.text.trim().is_empty() {
            return Ok(());
        }
        let inspection = inspect::inspect(line.text, &context);
        output.found_link |= inspection.link.is_some();
        output.met_limit |= line.text.len() > LINK_BYTES;
        if arguments.json {
            print::json(output, &inspection)?;
        } else {
            print::inspection(output, &inspection, line.number.is_some());
        }
        if !arguments.json || inspection.link.is_none() {
            inspection
                .findings
                .iter()
                .for_each(|finding| print::finding(&mut output.report, finding, line.number.into_iter()));
        }
        if inspection.link.is_none() && inspection.findings.is_empty() && line.number.is_some() {
            print::remark(&mut output.report, line.number, "No link was found.");
        }
        Ok(())
    })
}

pub fn compare(arguments: &Compare) -> io::Result<Status> {
    let too_long = || io::Error::other(format!("a link may have at most {} MB", LINK_BYTES >> 20));
    let comparison = triplet_core::compare::compare(&arguments.a, &arguments.b).ok_or_else(too_long)?;
    let mut out = Vec::new();
    if arguments.json {
        print::json(&mut out, &comparison)?;
    } else {
        print::comparison(&mut out, &comparison);
    }
    print::stdout()?.write_all(&out)?;
    Ok(if comparison.verdict == Verdict::Different { Status::Negative } else { Status::Done })
}
