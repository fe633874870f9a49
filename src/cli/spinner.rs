//! A sign of life on the terminal, once a run has gone on for a while.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};

use super::pipeline::lock;

const TICK: Duration = Duration::from_millis(100);
const SILENT_TICKS: u64 = 5;

/// The count of puzzles that tells the spinner's thread to end.
const FINISHED: u64 = u64::MAX;

/// Does nothing unless it was started.
#[derive(Clone, Default)]
pub(crate) struct Spinner(Option<Arc<Shared>>);

#[derive(Default)]
struct Shared {
    done: AtomicU64,
    workers_busy: AtomicUsize,
    drawn: Mutex<Option<ProgressBar>>,
}

impl Spinner {
    pub(crate) fn start() -> Self {
        let shared = Arc::new(Shared::default());
        let watched = Arc::downgrade(&shared);
        let started = thread::Builder::new().spawn(move || spin(&watched));
        Self(started.is_ok().then_some(shared))
    }

    pub(crate) fn set_done(&self, puzzles: u64) {
        if let Some(shared) = &self.0 {
            shared.done.store(puzzles, Relaxed);
        }
    }

    pub(crate) fn while_busy<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(shared) = &self.0 else { return work() };
        shared.workers_busy.fetch_add(1, Relaxed);
        let result = work();
        shared.workers_busy.fetch_sub(1, Relaxed);
        result
    }

    /// Wipes the spinner, and keeps it off the terminal for as long as the result is held.
    pub(crate) fn pause(&self) -> Option<MutexGuard<'_, Option<ProgressBar>>> {
        let mut drawn = lock(&self.0.as_ref()?.drawn);
        drawn.take().inspect(ProgressBar::finish_and_clear);
        Some(drawn)
    }

    pub(crate) fn finish(&self) {
        if let Some(shared) = &self.0 {
            shared.done.store(FINISHED, Relaxed);
            drop(self.pause());
        }
    }
}

fn spin(watched: &Weak<Shared>) {
    let (start, mut ticks, mut last_done) = (Instant::now(), 0, 0);
    loop {
        thread::sleep(TICK);
        let Some(shared) = watched.upgrade() else { return };
        let mut spinner = lock(&shared.drawn);
        let done = shared.done.load(Relaxed);
        if done == FINISHED {
            return;
        }
        // Waiting for input or for a reader is no work, and the terminal is then someone else's.
        let has_worked = shared.workers_busy.load(Relaxed) > 0
            || done != std::mem::replace(&mut last_done, done);
        ticks = if has_worked { ticks + 1 } else { 0 };
        if !has_worked {
            spinner.take().inspect(ProgressBar::finish_and_clear);
        }
        if ticks > SILENT_TICKS {
            let spinner = spinner.get_or_insert_with(ProgressBar::new_spinner);
            spinner.set_message(format!(
                "working: {} done in {} s",
                HumanCount(done),
                start.elapsed().as_secs()
            ));
            spinner.tick();
        }
    }
}
