//! Hands each link of the input to a function, on all cores, and writes the results in order.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::sync_channel;
use std::thread;

use triplet_core::codec::sets;
use triplet_core::limits::LINK_BYTES;

use crate::arguments::Source;
use crate::{Status, input, print};

/// Lines are shared out in batches of about this size.
const BATCH: usize = 32 << 10;
/// More workers would gain little, and each may hold a link of the largest size.
const MOST_WORKERS: usize = 4;

pub struct Line<'a> {
    /// Longer than [`LINK_BYTES`] only if the line was, and then it is not all there.
    pub text: &'a str,
    /// As it was in the input.
    pub ending: &'a str,
    /// `None` for an argument, or under `--whole`.
    pub number: Option<usize>,
}

#[derive(Default)]
pub struct Output {
    pub results: Vec<u8>,
    pub report: String,
    pub found_link: bool,
    pub met_limit: bool,
}

pub fn each(text: Option<&OsString>, source: &Source, handle: impl Fn(Line, &mut Output) + Sync) -> io::Result<Status> {
    let mut stdout = print::stdout()?;
    let (mut found_link, mut met_limit) = (false, false);
    let mut write = |output: Output| {
        (found_link, met_limit) = (found_link | output.found_link, met_limit | output.met_limit);
        stdout.write_all(&output.results)?;
        print::to_stderr(&output.report);
        Ok(())
    };
    if text.is_some() || source.whole {
        let mut bytes = text.map(|text| text.as_encoded_bytes().to_vec()).unwrap_or_default();
        if text.is_none() {
            input::open(source)?.take(LINK_BYTES as u64 + 3).read_to_end(&mut bytes)?;
        }
        let mut output = Output::default();
        handle(Line { text: as_text(bytes).trim_end_matches(['\r', '\n']), ending: "\n", number: None }, &mut output);
        write(output)?;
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

/// A byte that is not UTF-8 becomes its escape, which a server reads as the same byte.
fn as_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let chunks = error.as_bytes().utf8_chunks();
        chunks.flat_map(|chunk| [chunk.valid().to_owned(), sets::escape(chunk.invalid(), sets::EVERYTHING)]).collect()
    })
}

fn in_parallel(
    input: input::Input,
    handle: &(impl Fn(Line, &mut Output) + Sync),
    write: &mut impl FnMut(Output) -> io::Result<()>,
) -> io::Result<()> {
    let workers = thread::available_parallelism().map_or(1, usize::from).min(MOST_WORKERS);
    thread::scope(|scope| {
        let start_worker = |_| {
            let (give, batches) = sync_channel::<(usize, Vec<u8>)>(2);
            let (done, outputs) = sync_channel(2);
            scope.spawn(move || {
                batches.into_iter().try_for_each(|(first, batch)| done.send(handle_batch(first, batch, handle))).is_ok()
            });
            (give, outputs)
        };
        let (givers, outputs): (Vec<_>, Vec<_>) = (0..workers).map(start_worker).unzip();
        let reader = scope.spawn(move || {
            let mut input = BufReader::with_capacity(BATCH, input);
            let mut first = 1;
            for giver in givers.iter().cycle() {
                let batch = read_batch(&mut input)?;
                let lines = memchr::memchr_iter(b'\n', &batch).count();
                if batch.is_empty() || giver.send((first, batch)).is_err() {
                    break;
                }
                first += lines;
            }
            Ok(())
        });
        // Batches go round the workers in turn, so taking their outputs in turn keeps the order.
        let written = outputs.iter().cycle().map_while(|output| output.recv().ok()).try_for_each(write);
        drop(outputs);
        written.and(reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Whole lines: what has arrived, and the rest of its last line. Of a line that is too long, only enough to show that.
fn read_batch(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut batch = input.fill_buf()?.to_vec();
    input.consume(batch.len());
    let most = LINK_BYTES + 3;
    if batch.last().is_some_and(|&last| last != b'\n')
        && input.take(most as u64).read_until(b'\n', &mut batch)? == most
        && !batch.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
        batch.push(b'\n');
    }
    Ok(batch)
}

fn handle_batch(first: usize, batch: Vec<u8>, handle: &impl Fn(Line, &mut Output)) -> Output {
    let mut output = Output { results: Vec::with_capacity(32 * BATCH), ..Output::default() };
    for (index, line) in as_text(batch).split_inclusive('\n').enumerate() {
        let (text, ending) = line.split_at(line.trim_end_matches(['\r', '\n']).len());
        handle(Line { text, ending, number: Some(first + index) }, &mut output);
    }
    output
}
