//! A sign of life on the terminal, once a run has gone on for a while.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::pipeline::lock;

const TICK: Duration = Duration::from_millis(100);
const SILENT_TICKS: usize = 5;
const FRAMES: [char; 4] = ['|', '/', '-', '\\'];

/// The count of puzzles that tells the spinner's thread to end.
const FINISHED: u64 = u64::MAX;

/// Does nothing unless it was started.
#[derive(Clone, Default)]
pub(crate) struct Spinner(Option<Arc<Shared>>);

#[derive(Default)]
struct Shared {
    done: AtomicU64,
    workers_busy: AtomicUsize,
    line: Mutex<Line>,
}

/// The spinner's line on the terminal. It uses no escape codes, so that every terminal can show it.
#[derive(Default)]
pub(crate) struct Line {
    width: usize,
}

impl Line {
    /// Writes over the last text. That hides all of it, since the counts in a text only grow.
    fn show(&mut self, text: &str) {
        self.width = text.len();
        let _ = io::stderr().write_all(format!("\r{text}").as_bytes());
    }

    fn erase(&mut self) {
        let width = std::mem::take(&mut self.width);
        if width > 0 {
            let _ = io::stderr().write_all(format!("\r{:width$}\r", "").as_bytes());
        }
    }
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
    pub(crate) fn pause(&self) -> Option<MutexGuard<'_, Line>> {
        let mut line = lock(&self.0.as_ref()?.line);
        line.erase();
        Some(line)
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
        let mut line = lock(&shared.line);
        let done = shared.done.load(Relaxed);
        if done == FINISHED {
            return;
        }
        // Waiting for input or for a reader is no work, and the terminal is then someone else's.
        let has_worked = shared.workers_busy.load(Relaxed) > 0
            || done != std::mem::replace(&mut last_done, done);
        ticks = if has_worked { ticks + 1 } else { 0 };
        if !has_worked {
            line.erase();
        }
        if ticks > SILENT_TICKS {
            let (frame, seconds) = (FRAMES[ticks % FRAMES.len()], start.elapsed().as_secs());
            line.show(&format!("{frame} working: {done} done in {seconds} s"));
        }
    }
}
