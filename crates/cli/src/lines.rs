//! Hands each link of the input to a function, on all cores, and writes the results in order.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::sync_channel;
use std::thread;

use triplet_core::limits::LINK_BYTES;
use triplet_core::text::lines::{as_text, is_break, split};

use crate::arguments::Source;
use crate::{Status, input, print};

/// Lines are shared out in batches of about this size.
const BATCH: usize = 32 << 10;
const PART: usize = 1 << 20;
/// More workers would gain little, and each may hold a link of the largest size.
const MOST_WORKERS: usize = 4;

pub struct Line<'a> {
    /// Longer than [`LINK_BYTES`] only if the line was, and then it is not all there.
    pub text: &'a str,
    /// These two are as they were in the input.
    pub bytes: &'a [u8],
    pub ending: &'a [u8],
    /// `None` for an argument, or under `--whole`.
    pub number: Option<usize>,
}

/// What has been made of some lines.
#[derive(Default)]
struct Part {
    results: Vec<u8>,
    report: String,
    found_link: bool,
    met_limit: bool,
    ends_batch: bool,
}

/// Takes the results as a [`Write`], and passes them on in parts, as those of one huge link can fill the memory.
pub struct Output<'a> {
    results: Vec<u8>,
    pub report: String,
    pub found_link: bool,
    pub met_limit: bool,
    pass_on: &'a mut dyn FnMut(Part) -> io::Result<()>,
}

impl<'a> Output<'a> {
    fn new(pass_on: &'a mut dyn FnMut(Part) -> io::Result<()>) -> Self {
        Self { results: Vec::with_capacity(PART), report: String::new(), found_link: false, met_limit: false, pass_on }
    }

    fn take(&mut self, bytes: &[u8], ending: &[u8], number: Option<usize>, handle: &impl Handler) -> io::Result<()> {
        if number == Some(1) && bytes.contains(&0) {
            print::remark(
                &mut self.report,
                number,
                "This holds NUL bytes. If it is UTF-16, save it with a BOM or as UTF-8.",
            );
        }
        handle(Line { text: &as_text(bytes), bytes, ending, number }, self)
    }

    #[cold]
    fn send(&mut self, ends_batch: bool) -> io::Result<()> {
        let results = std::mem::replace(&mut self.results, Vec::with_capacity(if ends_batch { 0 } else { PART }));
        let (report, found_link, met_limit) = (std::mem::take(&mut self.report), self.found_link, self.met_limit);
        (self.pass_on)(Part { results, report, found_link, met_limit, ends_batch })
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > self.results.capacity() - self.results.len() {
            self.send(false)?;
        }
        self.results.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send(false)
    }
}

trait Handler: Fn(Line, &mut Output) -> io::Result<()> + Sync {}
impl<F: Fn(Line, &mut Output) -> io::Result<()> + Sync> Handler for F {}

pub fn each(
    text: Option<&OsString>,
    source: &Source,
    handle: impl Fn(Line, &mut Output) -> io::Result<()> + Sync,
) -> io::Result<Status> {
    let mut stdout = print::stdout()?;
    let (mut found_link, mut met_limit) = (false, false);
    let mut write = |part: Part| {
        (found_link, met_limit) = (found_link | part.found_link, met_limit | part.met_limit);
        stdout.write_all(&part.results)?;
        print::to_stderr(&part.report);
        Ok(())
    };
    if text.is_some() || source.whole {
        let mut bytes = text.map(|text| text.as_encoded_bytes().to_vec()).unwrap_or_default();
        if text.is_none() {
            input::open(source)?.take(LINK_BYTES as u64 + 3).read_to_end(&mut bytes)?;
        }
        let mut output = Output::new(&mut write);
        let bytes = &bytes[..bytes.iter().rposition(|byte| !is_break(byte)).map_or(0, |last| last + 1)];
        output.take(bytes, b"\n", None, &handle)?;
        output.send(true)?;
    } else {
        in_parallel(input::open(source)?, &handle, &mut write)?;
    }
    Ok(match (met_limit, found_link) {
        (true, _) => Status::Refused,
        (false, true) => Status::Done,
        (false, false) => {
            print::to_stderr("No link was found.\n");
            Status::Negative
        }
    })
}

fn in_parallel(
    input: input::Input,
    handle: &impl Handler,
    write: &mut impl FnMut(Part) -> io::Result<()>,
) -> io::Result<()> {
    let workers = thread::available_parallelism().map_or(1, usize::from).min(MOST_WORKERS);
    thread::scope(|scope| {
        let start_worker = |_| {
            let (give, batches) = sync_channel::<(usize, Vec<u8>)>(2);
            let (done, outputs) = sync_channel(2);
            let mut pass_on = move |part| done.send(part).map_err(|_| io::ErrorKind::BrokenPipe.into());
            scope.spawn(move || {
                batches
                    .into_iter()
                    .try_for_each(|(first, batch)| handle_batch(first, batch, handle, Output::new(&mut pass_on)))
            });
            (give, outputs)
        };
        let (givers, outputs): (Vec<_>, Vec<_>) = (0..workers).map(start_worker).unzip();
        let reader = scope.spawn(move || {
            let mut input = BufReader::with_capacity(BATCH, input);
            let mut first = 1;
            for giver in givers.iter().cycle() {
                let batch = read_batch(&mut input)?;
                let lines = split(&batch).count();
                if batch.is_empty() || giver.send((first, batch)).is_err() {
                    break;
                }
                first += lines;
            }
            Ok(())
        });
        // Batches go round the workers in turn, so taking their outputs in turn keeps the order.
        let mut turn = 0;
        let next_part =
            || outputs[turn % workers].recv().ok().inspect(|part: &Part| turn += usize::from(part.ends_batch));
        let written = std::iter::from_fn(next_part).try_for_each(write);
        drop(outputs);
        written.and(reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Whole lines: what has arrived, and the rest of its last line. Of a line that is too long, only enough to show that.
fn read_batch(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut batch = input.fill_buf()?.to_vec();
    input.consume(batch.len());
    let mut room = LINK_BYTES + 1;
    while batch.last().is_some_and(|last| !is_break(last)) {
        let more @ [_, ..] = input.fill_buf()? else { break };
        let end = memchr::memchr2(b'\r', b'\n', more);
        let kept = end.unwrap_or(more.len()).min(room);
        batch.extend_from_slice(&more[..kept]);
        batch.extend(end.map(|end| more[end]));
        room -= kept;
        let used = end.map_or(more.len(), |end| end + 1);
        input.consume(used);
    }
    if batch.ends_with(b"\r") && input.fill_buf()?.starts_with(b"\n") {
        batch.push(b'\n');
        input.consume(1);
    }
    Ok(batch)
}

fn handle_batch(first: usize, batch: Vec<u8>, handle: &impl Handler, mut output: Output) -> io::Result<()> {
    for (index, (line, next)) in split(&batch).enumerate() {
        output.take(&batch[line.start..line.end], &batch[line.end..next], Some(first + index), handle)?;
    }
    output.send(true)
}
