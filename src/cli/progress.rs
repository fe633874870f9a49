//! A sign of life on the terminal, once a run has gone on for a while.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};

use super::pipeline::lock;

const TICK: Duration = Duration::from_millis(100);
const SILENT_TICKS: u32 = 5;

/// Does nothing unless it was started.
#[derive(Clone, Default)]
pub(super) struct Progress(Option<Arc<Shared>>);

#[derive(Default)]
struct Shared {
    done: AtomicU64,
    workers_busy: AtomicUsize,
    spinner: Mutex<Option<ProgressBar>>,
}

impl Progress {
    /// With `someone_types`, the spinner keeps out of the way unless a search is running.
    pub(super) fn start(someone_types: bool) -> Self {
        let shared = Arc::new(Shared::default());
        let watched = Arc::downgrade(&shared);
        let started = thread::Builder::new().spawn(move || spin(&watched, someone_types));
        Self(started.is_ok().then_some(shared))
    }

    pub(super) fn set_done(&self, puzzles: u64) {
        if let Some(shared) = &self.0 {
            shared.done.store(puzzles, Relaxed);
        }
    }

    pub(super) fn while_busy<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(shared) = &self.0 else { return work() };
        shared.workers_busy.fetch_add(1, Relaxed);
        let result = work();
        shared.workers_busy.fetch_sub(1, Relaxed);
        result
    }

    /// Wipes the spinner while `write` uses the terminal. The next tick draws it again.
    pub(super) fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        let Some(shared) = &self.0 else { return write() };
        let mut spinner = lock(&shared.spinner);
        spinner.take().inspect(ProgressBar::finish_and_clear);
        write()
    }

    pub(super) fn finish(&self) {
        if let Some(shared) = &self.0 {
            shared.done.store(FINISHED, Relaxed);
            self.aside(|| ());
        }
    }
}

const FINISHED: u64 = u64::MAX;

fn spin(watched: &Weak<Shared>, someone_types: bool) {
    let (start, mut ticks) = (Instant::now(), 0);
    loop {
        thread::sleep(TICK);
        let Some(shared) = watched.upgrade() else { return };
        let mut spinner = lock(&shared.spinner);
        let done = shared.done.load(Relaxed);
        if done == FINISHED {
            return;
        }
        ticks = if someone_types && shared.workers_busy.load(Relaxed) == 0 { 0 } else { ticks + 1 };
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
