//! Work on all cores, with the results in the order of the input and memory bounded.
//!
//! There is no reading or writing thread. Each worker takes a batch from the supply, does it, and
//! hands in the result; whoever hands in the next result that is due delivers it, and any that
//! waited for it. So one thread means one thread, and a batch stays in one core's cache.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// Batches grow while they are quicker than this, and shrink when they take ten times as long.
const QUICK_BATCH: Duration = Duration::from_millis(3);

/// The bytes of results that may wait for an earlier one.
const MOST_WAITING: usize = 8 << 20;

pub(crate) trait Supply: Send {
    type Batch;

    /// The next batch, of about `size` puzzles.
    fn next_batch(&mut self, size: usize) -> Option<Self::Batch>;

    /// Whether another batch is known to be there.
    fn has_more(&self) -> bool;
}

pub(crate) trait Weighed: Send {
    /// Roughly the memory that it holds, in bytes.
    fn weight(&self) -> usize;
}

/// Hands in a part of a batch's result ahead of the rest.
pub(crate) type SendEarly<'a, P> = &'a dyn Fn(P);

/// Does every batch of `supply`, until it ends or `deliver` breaks.
pub(crate) fn run<S: Supply, P: Weighed>(
    supply: S,
    threads: NonZeroUsize,
    largest_batch: usize,
    work: impl Fn(S::Batch, SendEarly<P>) -> P + Sync,
    deliver: impl FnMut(P) -> ControlFlow<()> + Send,
) {
    let supply = Mutex::new((supply, 0_u64));
    let sequencer = Sequencer {
        queue: Mutex::new(Queue { due: 0, waiting: BTreeMap::new(), weight: 0, deliver }),
        moved: Condvar::new(),
        stopped: AtomicBool::new(false),
    };
    let worker = |on_more: &mut dyn FnMut()| {
        let mut size = (largest_batch / 32).max(1);
        while !sequencer.stopped.load(Relaxed) {
            let (batch, ticket) = {
                let (supply, tickets) = &mut *lock_eagerly(&supply);
                let Some(batch) = supply.next_batch(size) else { return };
                if *tickets > 0 || supply.has_more() {
                    on_more();
                }
                (batch, std::mem::replace(tickets, *tickets + 1))
            };
            let start = Instant::now();
            let result = work(batch, &|part| sequencer.hand_in(ticket, part, false));
            match start.elapsed() {
                time if time < QUICK_BATCH => size = largest_batch.min(2 * size),
                time if time > 10 * QUICK_BATCH => size = size.div_ceil(4),
                _ => {}
            }
            sequencer.hand_in(ticket, result, true);
        }
    };
    thread::scope(|scope| {
        // A lone puzzle should not pay for starting threads.
        let (mut helpers, mut is_long_run) = (1..threads.get(), false);
        worker(&mut || {
            if !std::mem::replace(&mut is_long_run, true) {
                keep_freed_memory();
            }
            for _ in &mut helpers {
                // A helper that the system refuses is not missed: the others take its batches.
                let _ = thread::Builder::new().spawn_scoped(scope, || worker(&mut || {}));
            }
        });
    });
}

/// Stops glibc from returning a batch's buffers to the system, only to fault them in again.
///
/// It keeps as much free memory as the largest block that it has seen freed.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}

/// Reading a batch takes less time than falling asleep and being woken, so a worker waits awake at first.
fn lock_eagerly<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    const TRIES: usize = 200;
    let try_lock = |_| mutex.try_lock().inspect_err(|_| thread::yield_now()).ok();
    (0..TRIES).find_map(try_lock).unwrap_or_else(|| lock(mutex))
}

/// A panic ends the process, so no lock is ever found poisoned.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Puts the results back in the order of their batches.
struct Sequencer<P, D> {
    queue: Mutex<Queue<P, D>>,
    moved: Condvar,
    stopped: AtomicBool,
}

struct Queue<P, D> {
    /// The ticket of the batch whose result comes next.
    due: u64,
    /// The parts of each batch's result, and whether the last has come.
    waiting: BTreeMap<u64, (Vec<P>, bool)>,
    weight: usize,
    deliver: D,
}

impl<P: Weighed, D: FnMut(P) -> ControlFlow<()>> Sequencer<P, D> {
    fn wait_while(
        &self,
        is_blocked: impl FnMut(&mut Queue<P, D>) -> bool,
    ) -> MutexGuard<'_, Queue<P, D>> {
        self.moved.wait_while(lock(&self.queue), is_blocked).unwrap_or_else(PoisonError::into_inner)
    }

    fn deliver(&self, queue: &mut Queue<P, D>, result: P) {
        if !self.stopped.load(Relaxed) && (queue.deliver)(result).is_break() {
            self.stopped.store(true, Relaxed);
        }
    }

    fn hand_in(&self, ticket: u64, part: P, is_last: bool) {
        let queue =
            &mut *self.wait_while(|queue| queue.due != ticket && queue.weight > MOST_WAITING);
        queue.weight += part.weight();
        let (parts, is_whole) = queue.waiting.entry(ticket).or_default();
        parts.push(part);
        *is_whole = is_last;
        while let Some((parts, is_whole)) = queue.waiting.remove(&queue.due) {
            queue.due += u64::from(is_whole);
            for part in parts {
                queue.weight -= part.weight();
                self.deliver(queue, part);
            }
        }
        self.moved.notify_all();
    }
}
