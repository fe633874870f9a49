//! Runs batches on all cores, keeps the results in input order, and bounds their memory.
//!
//! There is no dedicated reading or writing thread. Each worker takes a batch from the source,
//! processes it and submits the result. The worker that submits the next result in order also
//! delivers it, along with any later results that were waiting for it. So a run with one thread
//! really uses one thread, and a batch stays in one core's cache.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// Batches grow while they are quicker than this, and shrink when they take ten times as long.
const TARGET_BATCH_TIME: Duration = Duration::from_millis(3);

/// When the results that wait for an earlier one exceed this size, their workers block.
const MAX_WAITING_BYTES: usize = 8 << 20;

/// Produces the batches. Only one worker calls it at a time.
pub(crate) trait BatchSource: Send {
    type Batch;

    /// The next batch, of about `size` puzzles.
    fn next_batch(&mut self, size: usize) -> Option<Self::Batch>;

    /// Whether another batch is known to be available.
    fn has_more(&self) -> bool;
}

/// A result that can report its size, so that the pipeline can bound its memory.
pub(crate) trait MemorySize: Send {
    /// Roughly how much memory the value holds, in bytes.
    fn memory_size(&self) -> usize;
}

/// A callback that submits part of a batch's result before the rest is ready.
pub(crate) type SendEarly<'a, P> = &'a (dyn Fn(P) + Sync);

/// Calls `work` on every batch and `deliver` on the results in order, until `source` ends or
/// `deliver` breaks.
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
        // The other threads start only once there is a second batch, so that a run with a single
        // puzzle does not pay for them.
        let mut unstarted_threads = 1..threads.get();
        let mut is_long_run = false;
        worker(&mut || {
            if !is_long_run {
                is_long_run = true;
                keep_freed_memory();
            }
            for _ in &mut unstarted_threads {
                // If the system refuses a thread, the other threads take its batches.
                let _ = thread::Builder::new().spawn_scoped(scope, || worker(&mut || {}));
            }
        });
    });
}

/// Stops glibc from returning a batch's buffers to the system, only to fault them in again.
///
/// Glibc keeps as much free memory as the largest block that has been freed, so this frees a large
/// one.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}

/// Retries the lock for a while before blocking, because reading a batch takes less time than
/// putting a thread to sleep and waking it.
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

/// Locks a mutex and ignores poisoning, which cannot occur because a panic ends the process.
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
    /// The sequence number of the batch whose result comes next.
    next_to_deliver: u64,
    /// By sequence number: the undelivered parts of a result, and whether its last part has
    /// arrived.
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

    /// Queues part of a batch's result, then delivers everything that is next in order.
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
