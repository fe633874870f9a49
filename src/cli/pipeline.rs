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
const TARGET_BATCH_TIME: Duration = Duration::from_millis(3);

/// The bytes of results that may wait for an earlier one.
const MAX_WAITING_BYTES: usize = 8 << 20;

pub(crate) trait BatchSource: Send {
    type Batch;

    /// The next batch, of about `size` puzzles.
    fn next_batch(&mut self, size: usize) -> Option<Self::Batch>;

    /// Whether another batch is known to be there.
    fn has_more(&self) -> bool;
}

pub(crate) trait MemorySize: Send {
    /// Roughly the memory that it holds, in bytes.
    fn memory_size(&self) -> usize;
}

/// Hands in a part of a batch's result ahead of the rest.
pub(crate) type SendEarly<'a, P> = &'a dyn Fn(P);

/// Does every batch of `supply`, until it ends or `deliver` breaks.
pub(crate) fn run<S: BatchSource, P: MemorySize>(
    source: S,
    threads: NonZeroUsize,
    max_batch_size: usize,
    work: impl Fn(S::Batch, SendEarly<P>) -> P + Sync,
    deliver: impl FnMut(P) -> ControlFlow<()> + Send,
) {
    let source = Mutex::new((source, 0_u64));
    let sequencer = Sequencer {
        queue: Mutex::new(ReorderQueue {
            next_to_deliver: 0,
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            deliver,
        }),
        advanced: Condvar::new(),
        stopped: AtomicBool::new(false),
    };
    let worker = |on_more_batches: &mut dyn FnMut()| {
        let mut size = (max_batch_size / 32).max(1);
        while !sequencer.stopped.load(Relaxed) {
            let (batch, sequence_number) = {
                let (source, batches_taken) = &mut *spin_then_lock(&source);
                let Some(batch) = source.next_batch(size) else { return };
                if *batches_taken > 0 || source.has_more() {
                    on_more_batches();
                }
                (batch, std::mem::replace(batches_taken, *batches_taken + 1))
            };
            let start = Instant::now();
            let result = work(batch, &|part| sequencer.submit(sequence_number, part, false));
            match start.elapsed() {
                time if time < TARGET_BATCH_TIME => size = max_batch_size.min(2 * size),
                time if time > 10 * TARGET_BATCH_TIME => size = size.div_ceil(4),
                _ => {}
            }
            sequencer.submit(sequence_number, result, true);
        }
    };
    thread::scope(|scope| {
        // A lone puzzle should not pay for starting threads.
        let mut unstarted_threads = 1..threads.get();
        let mut is_long_run = false;
        worker(&mut || {
            if !is_long_run {
                is_long_run = true;
                keep_freed_memory();
            }
            for _ in &mut unstarted_threads {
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
fn spin_then_lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    const MAX_TRIES: usize = 200;
    for _ in 0..MAX_TRIES {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        }
        thread::yield_now();
    }
    lock(mutex)
}

/// A panic ends the process, so no lock is ever found poisoned.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Puts the results back in the order of their batches.
struct Sequencer<P, D> {
    queue: Mutex<ReorderQueue<P, D>>,
    advanced: Condvar,
    stopped: AtomicBool,
}

struct ReorderQueue<P, D> {
    /// The ticket of the batch whose result comes next.
    next_to_deliver: u64,
    /// The parts of each batch's result, and whether the last has come.
    waiting: BTreeMap<u64, (Vec<P>, bool)>,
    waiting_bytes: usize,
    deliver: D,
}

impl<P: MemorySize, D: FnMut(P) -> ControlFlow<()>> Sequencer<P, D> {
    fn wait_while(
        &self,
        is_blocked: impl FnMut(&mut ReorderQueue<P, D>) -> bool,
    ) -> MutexGuard<'_, ReorderQueue<P, D>> {
        self.advanced
            .wait_while(lock(&self.queue), is_blocked)
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn deliver(&self, queue: &mut ReorderQueue<P, D>, result: P) {
        if !self.stopped.load(Relaxed) && (queue.deliver)(result).is_break() {
            self.stopped.store(true, Relaxed);
        }
    }

    fn submit(&self, sequence_number: u64, part: P, is_last: bool) {
        let queue = &mut *self.wait_while(|queue| {
            queue.next_to_deliver != sequence_number && queue.waiting_bytes > MAX_WAITING_BYTES
        });
        queue.waiting_bytes += part.memory_size();
        let (parts, is_complete) = queue.waiting.entry(sequence_number).or_default();
        parts.push(part);
        *is_complete = is_last;
        while let Some((parts, is_complete)) = queue.waiting.remove(&queue.next_to_deliver) {
            queue.next_to_deliver += u64::from(is_complete);
            for part in parts {
                queue.waiting_bytes -= part.memory_size();
                self.deliver(queue, part);
            }
        }
        self.advanced.notify_all();
    }
}
