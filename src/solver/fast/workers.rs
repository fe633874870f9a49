//! The threads that help with one long search.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::solver::types::guesses::Guesses;

/// The threads of this process that are in long searches. Were each search to take all the threads
/// that it may, a batch of hard puzzles would start the square of their number.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// Some threads, counted as busy for as long as this lives.
struct Claim(usize);

impl Claim {
    /// As many as are `wanted`, while no more than `most` are busy in all.
    fn new(wanted: usize, most: usize) -> Self {
        let granted = |busy: usize| wanted.min(most.saturating_sub(busy));
        let (Ok(before) | Err(before)) =
            BUSY.fetch_update(Relaxed, Relaxed, |busy| Some(busy + granted(busy)));
        Self(granted(before))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        BUSY.fetch_sub(self.0, Relaxed);
    }
}

/// The caller's thread, and whichever others are to spare.
pub(super) struct Crew {
    threads: usize,
    _caller: Claim,
}

impl Crew {
    pub(super) fn new(threads: NonZeroUsize) -> Self {
        Self { threads: threads.get(), _caller: Claim::new(1, usize::MAX) }
    }

    /// How many threads would work now.
    pub(super) fn size(&self) -> usize {
        1 + self.threads.saturating_sub(BUSY.load(Relaxed))
    }

    /// Does the jobs numbered `0..jobs`, starting them in order, and returns their results in order.
    pub(super) fn share<T: Send + Sync>(
        &self,
        jobs: usize,
        work: impl Fn(usize) -> T + Sync,
    ) -> Vec<T> {
        let results: Vec<OnceLock<T>> = (0..jobs).map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work_on = || {
            let jobs = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for (job, result) in jobs.map_while(|job| Some((job, results.get(job)?))) {
                result.get_or_init(|| work(job));
            }
        };
        let helpers = Claim::new(jobs.saturating_sub(1), self.threads);
        thread::scope(|scope| {
            // A helper that the system refuses is not missed: the others take its jobs.
            let start =
                |_| thread::Builder::new().spawn_scoped(scope, || Guesses::during(work_on).1).ok();
            let helpers: Vec<_> = (0..helpers.0).filter_map(start).collect();
            work_on();
            for helper in helpers {
                // A helper's guesses count as the caller's.
                helper.join().unwrap_or_else(|panic| resume_unwind(panic)).count();
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}
