//! Hands each passage of the input to a function, on all cores, and takes what that yields in order.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::Duration;

use triplet_core::document::{Cutter, Passage};

use crate::input::Input;

/// At least so much of the input is asked for at a time.
pub const CHUNK: usize = 128 << 10;
/// More workers would gain little, and each may hold a link of the largest size.
const MOST_WORKERS: usize = 4;
const QUEUED_PASSAGES: usize = 2;
/// A passage yields two or three of these, and a worker should not have to wait while another's are taken.
const QUEUED_RESULTS: usize = 6;
/// After so long without a result, the input may have paused.
const PAUSE: Duration = Duration::from_millis(20);

/// Passes on a part of a passage's result. That of one huge link can fill the memory.
pub type Yield<'a, T> = dyn FnMut(T) -> io::Result<()> + 'a;

/// What the taker of the results is told.
pub enum Event<T> {
    /// The next result, in the order of the input.
    Result(T),
    /// The input is silent. This comes again and again while it stays so.
    Pause,
}

/// What a worker sends.
enum Output<T> {
    Result(T),
    EndOfPassage,
}

fn workers() -> usize {
    static WORKERS: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    WORKERS.min(MOST_WORKERS)
}

/// Does `work` on each of the items, on all cores.
pub fn each_of<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Sync) {
    let left = Mutex::new(items.iter_mut());
    let next = || left.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..workers() {
            scope.spawn(|| std::iter::from_fn(next).for_each(&work));
        }
    });
}

/// Does `work` on each passage of `input`, on all cores, and gives `take` the results in order.
pub fn each<T: Send>(
    input: Input,
    cutter: Cutter,
    work: impl Fn(Passage, &mut Yield<T>) -> io::Result<()> + Sync,
    take: impl FnMut(Event<T>) -> io::Result<()>,
) -> io::Result<()> {
    let (work, is_waiting) = (&work, &AtomicBool::new(false));
    thread::scope(|scope| {
        let (mut givers, mut outputs) = (Vec::new(), Vec::new());
        for _ in 0..workers() {
            let (giver, passages) = sync_channel(QUEUED_PASSAGES);
            let (sender, output) = sync_channel(QUEUED_RESULTS);
            scope.spawn(move || work_through(passages, work, &sender));
            givers.push(giver);
            outputs.push(output);
        }
        let reader = scope.spawn(move || read(input, cutter, &givers, is_waiting));
        let taken = take_in_turn(outputs, is_waiting, take);
        taken.and(reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// One worker. It stops when the passages end, or when its results are no longer taken.
fn work_through<T>(
    passages: Receiver<Passage>,
    work: &impl Fn(Passage, &mut Yield<T>) -> io::Result<()>,
    sender: &SyncSender<Output<T>>,
) -> io::Result<()> {
    let send = |output| sender.send(output).map_err(|_| io::Error::from(io::ErrorKind::BrokenPipe));
    for passage in passages {
        work(passage, &mut |result| send(Output::Result(result)))?;
        send(Output::EndOfPassage)?;
    }
    Ok(())
}

/// Cuts the input, and gives its passages to the workers in turn.
fn read(
    mut input: Input,
    mut cutter: Cutter,
    givers: &[SyncSender<Passage>],
    is_waiting: &AtomicBool,
) -> io::Result<()> {
    let (mut chunk, mut turn) = (vec![0; CHUNK.max(cutter.size())], 0);
    loop {
        is_waiting.store(true, Ordering::Relaxed);
        let count = input.read(&mut chunk)?;
        is_waiting.store(false, Ordering::Relaxed);
        cutter.push(&chunk[..count]);
        while let Some(passage) = cutter.cut()? {
            if givers[turn % givers.len()].send(passage).is_err() {
                return Ok(());
            }
            turn += 1;
        }
        if count == 0 {
            return Ok(());
        }
    }
}

/// Passages go round the workers in turn, so taking their results in turn keeps the order.
fn take_in_turn<T>(
    outputs: Vec<Receiver<Output<T>>>,
    is_waiting: &AtomicBool,
    mut take: impl FnMut(Event<T>) -> io::Result<()>,
) -> io::Result<()> {
    let mut turn = 0;
    loop {
        match outputs[turn % outputs.len()].recv_timeout(PAUSE) {
            Ok(Output::EndOfPassage) => turn += 1,
            Ok(Output::Result(result)) => take(Event::Result(result))?,
            Err(RecvTimeoutError::Timeout) if is_waiting.load(Ordering::Relaxed) => take(Event::Pause)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
