//! `inspect`, `edit` and `compare`.

use std::io::{self, IsTerminal, Write};
use std::time::SystemTime;

use triplet_core::compare::Verdict;
use triplet_core::edit::{Action, ByName, act, by_name, redaction_caveat};
use triplet_core::finding::{Code, Severity};
use triplet_core::inspect::{self, Context};
use triplet_core::limits::LINK_BYTES;

use crate::arguments::{Compare, Edit, Inspect, Source};
use crate::lines::{self, Line, Output};
use crate::{Status, print};

fn context(source: &Source, base: Option<String>) -> Context {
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

pub fn edit(arguments: &Edit) -> io::Result<Status> {
    let context = context(&arguments.source, None);
    let is_terminal = io::stdout().is_terminal();
    lines::each(arguments.text.as_ref(), &arguments.source, |line, output| {
        let edited = edit_line(&line, arguments, &context, output);
        let edited = if is_terminal { print::for_terminal(edited.as_bytes()) } else { edited };
        output.write_all(edited.as_bytes())?;
        output.write_all(if line.ending.is_empty() && is_terminal { "\n" } else { line.ending }.as_bytes())
    })
}

/// A line with no link passes as it is. One that is too long gives an empty line, as it could not be redacted.
fn edit_line(line: &Line, arguments: &Edit, context: &Context, output: &mut Output) -> String {
    let mut text = line.text.to_owned();
    let (has_link, mut before) = {
        let inspection = inspect::inspect(&text, context);
        (inspection.link.is_some(), inspection.findings)
    };
    before.retain(|finding| matches!(finding.code, Code::LINK_TOO_LONG | Code::SIGNED_LINK));
    if text.len() > LINK_BYTES {
        output.met_limit = true;
        before.iter().for_each(|finding| print::finding(&mut output.report, finding, line.number.into_iter()));
        return String::new();
    }
    output.found_link |= has_link;
    let run = |text: &mut String, action, output: &mut Output| {
        if let Some(outcome) = act(text, action, context) {
            outcome.changes.iter().for_each(|change| print::remark(&mut output.report, line.number, change));
            if action == Action::Redact && line.number.is_none() {
                print::remark(&mut output.report, None, redaction_caveat(!outcome.changes.is_empty()));
            }
            *text = outcome.text;
        }
    };
    if arguments.fix {
        run(&mut text, Action::Fix, output);
    }
    let removals = arguments.remove.iter().map(|name| ByName::Remove(name));
    let settings = arguments.set.iter().map(|(name, value)| ByName::Set(name, value));
    for change in removals.chain(settings).chain(arguments.add.iter().map(|(name, value)| ByName::Add(name, value))) {
        match by_name(&text, change, context) {
            Some(changed) => text = changed,
            None if has_link => {
                output.met_limit = true;
                print::remark(
                    &mut output.report,
                    line.number,
                    "This has no query to change. If text stands around the link, remove it or add --fix.",
                );
                break;
            }
            None => {}
        }
    }
    let actions = [
        (arguments.clean, Action::Clean),
        (arguments.redact, Action::Redact),
        (arguments.normalise, Action::Normalise),
        (arguments.sort, Action::Sort),
        (arguments.readable, Action::Readable),
        (arguments.defang, Action::Defang),
    ];
    actions.into_iter().filter(|&(wanted, _)| wanted).for_each(|(_, action)| run(&mut text, action, output));

    let is_changed = text != line.text;
    let voided = before.iter().filter(|_| is_changed && !arguments.redact);
    // A list's other faults are for `inspect` to tell. They are taken after the changes, as findings quote the link.
    let wants_the_rest = (line.number.is_none() || arguments.fix) && !arguments.defang;
    let remaining = if wants_the_rest { inspect::inspect(&text, context).findings } else { Vec::new() };
    for finding in voided.chain(remaining.iter().filter(|finding| finding.severity != Severity::Note)) {
        print::finding(&mut output.report, finding, line.number.into_iter());
    }
    text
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
