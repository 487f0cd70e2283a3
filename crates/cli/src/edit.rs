//! `edit`: the changes that were asked for, on every link of the input.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use triplet_core::document::{Cutter, Passage, ReadingOptions};
use triplet_core::edit::{Action, Note};
use triplet_core::finding::{Severity, Wants};
use triplet_core::inspect::inspect;
use triplet_core::plan::{Outcome, Plan};
use triplet_core::secrets::{Echoes, redaction_caveat};
use triplet_core::text::Bom;

use crate::arguments::Edit;
use crate::parallel::{self, Event, Yield};
use crate::{Seen, Status, input, print};

/// Redact holds back this much of its result, so that a value that turns out to be a secret is masked before that too.
/// A larger file is read twice instead.
const HELD_BYTES: usize = 32 << 20;
/// Once that has been passed, it holds only enough to share out among the cores.
const BATCH_BYTES: usize = 1 << 20;
/// A stream that pauses is not held back for longer.
const PATIENCE: Duration = Duration::from_millis(300);

/// Takes the passages in order, and writes them.
struct Writer<'a> {
    arguments: &'a Edit,
    plan: &'a Plan,
    stdout: Box<dyn Write>,
    /// `None` once it has been written or dropped.
    unwritten_bom: Option<Bom>,
    encoding: Bom,
    echoes: Echoes,
    held: Vec<Outcome>,
    held_bytes: usize,
    held_since: Instant,
    most_held: usize,
    seen: Seen,
    has_masked: bool,
    /// The actions that have changed no link so far.
    idle: Vec<Action>,
    ends_line: bool,
}

/// Writes the input with the changes made, and reports them on standard error.
pub fn edit(arguments: &Edit) -> io::Result<Status> {
    let plan = arguments.plan();
    let reading = arguments.document.reading_options(arguments.text.is_some(), &arguments.source, false);
    input::check_for_file_name(arguments.text.as_ref(), reading, plan.redacts())?;
    if plan.actions.is_empty() {
        print::to_stderr("No change was asked for. `triplet edit --help` lists the changes.\n");
    }
    let is_large = input::file_size(&arguments.source).is_some_and(|size| size > HELD_BYTES as u64);
    let (echoes, untouched) =
        if plan.redacts() && is_large { learn_secrets(arguments, &plan, reading)? } else { Default::default() };
    let (input, bom) = input::text_or_file(arguments.text.as_ref(), &arguments.source)?;
    let mut writer = Writer {
        arguments,
        plan: &plan,
        stdout: print::stdout()?,
        unwritten_bom: Some(bom),
        encoding: Bom::None,
        echoes,
        held: Vec::new(),
        held_bytes: 0,
        held_since: Instant::now(),
        most_held: if is_large { BATCH_BYTES } else { HELD_BYTES },
        seen: Seen::default(),
        has_masked: false,
        idle: plan.actions.clone(),
        ends_line: true,
    };
    let work = |passage, pass_on: &mut Yield<(Outcome, String)>| {
        let outcome = untouched.apply(&plan, passage);
        let faults = faults_left(&outcome, arguments, &plan);
        pass_on((outcome, faults))
    };
    parallel::each(input, Cutter::new(reading), work, |event| match event {
        Event::Result((outcome, faults)) => writer.take(outcome, &faults),
        Event::Pause => writer.on_pause(),
    })?;
    writer.finish()
}

/// The first of two passes over a large file.
fn learn_secrets(arguments: &Edit, plan: &Plan, reading: ReadingOptions) -> io::Result<(Echoes, Untouched)> {
    let (mut echoes, mut untouched) = (Echoes::default(), Untouched::default());
    let work = |passage, pass_on: &mut Yield<Outcome>| pass_on(plan.apply(passage));
    parallel::each(input::open(&arguments.source)?.0, Cutter::new(reading), work, |event| {
        if let Event::Result(mut outcome) = event {
            outcome.teach(&mut echoes);
            untouched.note(&outcome);
        }
        Ok(())
    })?;
    Ok((echoes, untouched))
}

/// The passages in which the first pass found nothing to do, so that the second need not search them again.
#[derive(Default)]
struct Untouched {
    /// By offset and by a hash of the bytes, as the file may change in between.
    has_link: HashMap<(usize, u64), bool>,
    hasher: foldhash::quality::RandomState,
}

impl Untouched {
    fn key(&self, passage: &Passage) -> (usize, u64) {
        (passage.offset, self.hasher.hash_one(&passage.bytes))
    }

    fn note(&mut self, outcome: &Outcome) {
        if !outcome.is_changed && outcome.notes.is_empty() {
            self.has_link.insert(self.key(&outcome.passage), outcome.has_link);
        }
    }

    /// [`Plan::apply`], unless that is known to do nothing.
    fn apply(&self, plan: &Plan, passage: Passage) -> Outcome {
        match self.has_link.get(&self.key(&passage)) {
            Some(&has_link) => Outcome::untouched(passage, has_link),
            None => plan.apply(passage),
        }
    }
}

/// The warnings and errors that remain, for one value or after `--fix`. They are taken after the changes, as findings
/// quote the link.
fn faults_left(outcome: &Outcome, arguments: &Edit, plan: &Plan) -> String {
    let mut report = String::new();
    if (arguments.is_one_value() || arguments.fix) && !arguments.defang {
        let line_of = outcome.passage.line_numbers();
        let context = plan.context.wanting(Wants::Faults);
        outcome.passage.each_link(&mut |found| {
            let mut findings = inspect(found.text(), &context).findings;
            findings.retain(|finding| finding.severity != Severity::Note);
            print::findings(&mut report, found.text(), &findings, arguments.shown_line(line_of(found.origin())));
        });
    }
    report
}

impl Writer<'_> {
    fn take(&mut self, mut outcome: Outcome, faults: &str) -> io::Result<()> {
        if !self.plan.redacts() {
            self.write(&outcome)?;
            print::to_stderr(faults);
            return Ok(());
        }
        print::to_stderr(faults);
        outcome.teach(&mut self.echoes);
        if self.held.is_empty() {
            self.held_since = Instant::now();
        }
        self.held_bytes += outcome.passage.bytes.len() + outcome.notes.len() * size_of::<(usize, Note)>();
        self.held.push(outcome);
        if self.held_bytes > self.most_held {
            self.most_held = BATCH_BYTES;
            self.write_held()?;
        }
        Ok(())
    }

    fn on_pause(&mut self) -> io::Result<()> {
        let ends_record = self.held.last().is_some_and(|outcome| outcome.passage.ends_record);
        if ends_record && self.held_since.elapsed() > PATIENCE { self.write_held() } else { Ok(()) }
    }

    fn write_held(&mut self) -> io::Result<()> {
        let mut held = std::mem::take(&mut self.held);
        self.held_bytes = 0;
        if !self.echoes.is_empty() {
            parallel::each_of(&mut held, |outcome| outcome.mask_echoes(&self.echoes));
        }
        held.into_iter().try_for_each(|outcome| self.write(&outcome))
    }

    fn write(&mut self, outcome: &Outcome) -> io::Result<()> {
        let is_terminal = io::stdout().is_terminal();
        if let Some(bom) = self.unwritten_bom.take() {
            // The next program in a pipe would take a list's BOM for a part of its first link.
            let feeds_links = outcome.passage.grammar.kind().is_bare() && !print::is_to_file();
            self.encoding = if is_terminal || feeds_links { Bom::None } else { bom };
            self.stdout.write_all(self.encoding.bytes())?;
        }
        let bytes = &outcome.passage.bytes;
        if is_terminal {
            self.stdout.write_all(print::for_terminal(bytes).as_bytes())?;
        } else {
            self.stdout.write_all(&self.encoding.encode(bytes))?;
        }
        self.ends_line = bytes.last().map_or(self.ends_line, |&last| last == b'\n');
        self.report(outcome);
        Ok(())
    }

    /// Prints a passage's notes, and keeps what the summary and the exit status need.
    fn report(&mut self, outcome: &Outcome) {
        let mut report = String::new();
        for (line, note) in &outcome.notes {
            let sentence = note.sentence(|kind| format!("add --as {}", kind.name()));
            print::remark(&mut report, self.arguments.shown_line(*line), &sentence);
            self.seen.refusal |= note.is_refusal();
            self.has_masked |= matches!(note, Note::Masked(_));
        }
        self.seen.link |= outcome.has_link;
        self.idle.retain(|action| !outcome.effective.contains(action));
        print::to_stderr(&report);
    }

    fn finish(mut self) -> io::Result<Status> {
        self.write_held()?;
        if !self.ends_line && (self.arguments.text.is_some() || io::stdout().is_terminal()) {
            self.stdout.write_all(b"\n")?;
        }
        if self.plan.redacts() && (self.arguments.is_one_value() || !(self.seen.link || self.has_masked)) {
            print::to_stderr(&format!("{}\n", redaction_caveat(self.has_masked)));
        }
        if self.seen.link {
            for sentence in self.idle.iter().filter_map(Action::sentence_if_idle) {
                print::to_stderr(&(sentence + "\n"));
            }
        }
        self.seen.link |= self.has_masked;
        Ok(self.seen.status())
    }
}
