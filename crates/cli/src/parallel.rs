//! Hands each passage of the input to a function, on all cores, and takes what that yields in order.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::Duration;

use triplet_core::document::{Cutter, Passage};

use crate::input::Input;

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

fn workers() -> usize {
    static WORKERS: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    WORKERS.min(MOST_WORKERS)
}

/// For items that are at hand.
pub fn each_of<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Sync) {
    let left = Mutex::new(items.iter_mut());
    let next = || left.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..workers() {
            scope.spawn(|| std::iter::from_fn(next).for_each(&work));
        }
    });
}

/// `take` is given each result or, now and then while the input is silent, `None`.
pub fn each<T: Send>(
    input: Input,
    cutter: Cutter,
    work: impl Fn(Passage, &mut Yield<T>) -> io::Result<()> + Sync,
    take: impl FnMut(Option<T>) -> io::Result<()>,
) -> io::Result<()> {
    let (work, is_waiting) = (&work, &AtomicBool::new(false));
    thread::scope(|scope| {
        let start_worker = |_| {
            let (give, passages) = sync_channel(QUEUED_PASSAGES);
            let (done, results) = sync_channel(QUEUED_RESULTS);
            scope.spawn(move || {
                let send = |result| done.send(result).map_err(|_| io::Error::from(io::ErrorKind::BrokenPipe));
                passages.into_iter().try_for_each(|passage| {
                    work(passage, &mut |result| send(Some(result)))?;
                    send(None)
                })
            });
            (give, results)
        };
        let (givers, results): (Vec<_>, Vec<_>) = (0..workers()).map(start_worker).unzip();
        let reader = scope.spawn(move || read(input, cutter, &givers, is_waiting));
        let taken = take_in_turn(results, is_waiting, take);
        taken.and(reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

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

/// Passages go round the workers in turn, so taking their results in turn keeps the order. `None` ends a passage.
fn take_in_turn<T>(
    results: Vec<Receiver<Option<T>>>,
    is_waiting: &AtomicBool,
    mut take: impl FnMut(Option<T>) -> io::Result<()>,
) -> io::Result<()> {
    let mut turn = 0;
    loop {
        match results[turn % results.len()].recv_timeout(PAUSE) {
            Ok(None) => turn += 1,
            Ok(result) => take(result)?,
            Err(RecvTimeoutError::Timeout) if is_waiting.load(Ordering::Relaxed) => take(None)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
