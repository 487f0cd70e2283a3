//! `edit`: the changes that were asked for, on each line.

use std::io::{self, IsTerminal, Write};

use triplet_core::edit::{Action, ByName, act, by_name, is_signed, redaction_caveat};
use triplet_core::finding::{Code, Finding, Severity};
use triplet_core::inspect::inspect;
use triplet_core::limits::LINK_BYTES;
use triplet_core::report::Context;
use triplet_core::text::lines::with_change;
use triplet_core::workbench::holds_link;

use crate::arguments::Edit;
use crate::lines::{self, Line, Output};
use crate::links::context;
use crate::{Status, print};

pub fn edit(arguments: &Edit) -> io::Result<Status> {
    let context = context(&arguments.source, None);
    let is_terminal = io::stdout().is_terminal();
    lines::each(arguments.text.as_ref(), &arguments.source, |line, output| {
        let edited = with_change(line.bytes, &edit_line(&line, arguments, &context, output));
        output.write_all(&if is_terminal { print::for_terminal(&edited).into_bytes() } else { edited })?;
        output.write_all(if line.ending.is_empty() && is_terminal { b"\n" } else { line.ending })
    })
}

/// A line with no link or secret passes as it is. One that is too long gives an empty line, as it could not be redacted.
fn edit_line(line: &Line, arguments: &Edit, context: &Context, output: &mut Output) -> String {
    let report = |text: &str, is_wanted: fn(&Finding) -> bool, output: &mut Output| {
        for finding in inspect(text, context).findings.iter().filter(|finding| is_wanted(finding)) {
            print::finding(&mut output.report, finding, line.number.into_iter());
        }
    };
    if line.text.len() > LINK_BYTES {
        output.met_limit = true;
        report(line.text, |_| true, output);
        return String::new();
    }
    let mut text = line.text.to_owned();
    let has_link = holds_link(&text);
    output.found_link |= has_link;
    let run = |text: &mut String, action, output: &mut Output| {
        if let Some(outcome) = act(text, action, context) {
            outcome.changes.iter().for_each(|change| print::remark(&mut output.report, line.number, change));
            if action == Action::Redact && line.number.is_none() {
                print::remark(&mut output.report, None, redaction_caveat(!outcome.changes.is_empty()));
            }
            output.found_link = true;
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
                    "This has no query to change. If the link is damaged, add --fix.",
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

    if text != line.text && !arguments.redact && is_signed(line.text) {
        report(line.text, |finding| finding.code == Code::SIGNED_LINK, output);
    }
    // A list's other faults are for `inspect` to tell. They are taken after the changes, as findings quote the link.
    if (line.number.is_none() || arguments.fix) && !arguments.defang {
        report(&text, |finding| finding.severity != Severity::Note, output);
    }
    text
}
