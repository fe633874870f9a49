//! The worker threads of one long search.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::solver::types::guesses::Guesses;

/// How many threads of this process are in long searches. If each search took all the threads that
/// it is allowed, a batch of hard puzzles would start the square of that number.
static BUSY_THREADS: AtomicUsize = AtomicUsize::new(0);

/// A number of threads that count as busy until this value is dropped.
struct Reservation(usize);

impl Reservation {
    /// Reserves up to `wanted` threads, without raising the number of busy threads above
    /// `max_busy`.
    fn new(wanted: usize, max_busy: usize) -> Self {
        let granted = |busy: usize| wanted.min(max_busy.saturating_sub(busy));
        let (Ok(before) | Err(before)) =
            BUSY_THREADS.fetch_update(Relaxed, Relaxed, |busy| Some(busy + granted(busy)));
        Self(granted(before))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        BUSY_THREADS.fetch_sub(self.0, Relaxed);
    }
}

/// The caller's thread, and any others that no long search is using.
pub(super) struct Workers {
    max_threads: usize,
    _caller: Reservation,
}

impl Workers {
    pub(super) fn new(max_threads: NonZeroUsize) -> Self {
        Self { max_threads: max_threads.get(), _caller: Reservation::new(1, usize::MAX) }
    }

    /// How many threads would run jobs if they were started now, including the caller's.
    pub(super) fn available(&self) -> usize {
        1 + self.max_threads.saturating_sub(BUSY_THREADS.load(Relaxed))
    }

    /// Calls `work` for each job in `0..jobs`. The jobs are started in order, and their results are
    /// returned in order.
    pub(super) fn run_jobs<T: Send + Sync>(
        &self,
        jobs: usize,
        work: impl Fn(usize) -> T + Sync,
    ) -> Vec<T> {
        let results: Vec<OnceLock<T>> = (0..jobs).map(|_| OnceLock::new()).collect();
        let next_job = AtomicUsize::new(0);
        let run_remaining_jobs = || {
            loop {
                let job = next_job.fetch_add(1, Relaxed);
                let Some(result) = results.get(job) else { break };
                result.get_or_init(|| work(job));
            }
        };
        let reservation = Reservation::new(jobs.saturating_sub(1), self.max_threads);
        thread::scope(|scope| {
            // If the system refuses to start a thread, the other threads take its jobs.
            let start = |_| {
                thread::Builder::new()
                    .spawn_scoped(scope, || Guesses::during(run_remaining_jobs).1)
                    .ok()
            };
            let handles: Vec<_> = (0..reservation.0).filter_map(start).collect();
            run_remaining_jobs();
            for handle in handles {
                // The guesses of a worker thread count as the caller's.
                handle.join().unwrap_or_else(|panic| resume_unwind(panic)).record();
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}
