//! What a long run shows while it works: a progress indicator on the terminal, and a timer for notes.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread;
use std::time::{Duration, Instant};

use sudoku::grid::plural;

use super::pipeline::lock;

const TICK: Duration = Duration::from_millis(100);
const TICKS_BEFORE_SHOWING: usize = 5;
const FRAMES: [char; 4] = ['|', '/', '-', '\\'];

/// A special value of `SpinnerState::done` that makes the spinner's thread end.
const FINISHED: u64 = u64::MAX;

/// A handle to the spinner. The default value has no thread and does nothing.
#[derive(Clone, Default)]
pub(crate) struct Spinner(Option<Arc<SpinnerState>>);

/// The state that the handles share with the spinner's thread.
#[derive(Default)]
struct SpinnerState {
    /// The number of puzzles finished so far.
    done: AtomicU64,
    /// The number of steps that hints or explanations have found so far.
    steps: AtomicU64,
    workers_busy: AtomicUsize,
    line: Mutex<SpinnerLine>,
}

/// The spinner's line on the terminal. It uses no escape codes, so that every terminal can show it.
#[derive(Default)]
pub(crate) struct SpinnerLine {
    width: usize,
}

impl SpinnerLine {
    /// Overwrites the previous text.
    fn show(&mut self, text: &str) {
        self.width = self.width.max(text.len());
        let _ = io::stderr().write_all(format!("\r{text:0$}", self.width).as_bytes());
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
        let state = Arc::new(SpinnerState::default());
        let weak_state = Arc::downgrade(&state);
        let started = thread::Builder::new().spawn(move || spin(&weak_state));
        Self(started.is_ok().then_some(state))
    }

    pub(crate) fn set_done(&self, puzzles: u64) {
        if let Some(state) = &self.0 {
            state.done.store(puzzles, Relaxed);
        }
    }

    pub(crate) fn count_step(&self) {
        if let Some(state) = &self.0 {
            state.steps.fetch_add(1, Relaxed);
        }
    }

    pub(crate) fn while_busy<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(state) = &self.0 else { return work() };
        state.workers_busy.fetch_add(1, Relaxed);
        let result = work();
        state.workers_busy.fetch_sub(1, Relaxed);
        result
    }

    /// Erases the spinner, and keeps it off the terminal until the returned guard is dropped.
    pub(crate) fn pause(&self) -> Option<MutexGuard<'_, SpinnerLine>> {
        let mut line = lock(&self.0.as_ref()?.line);
        line.erase();
        Some(line)
    }

    pub(crate) fn finish(&self) {
        if let Some(state) = &self.0 {
            state.done.store(FINISHED, Relaxed);
            drop(self.pause());
        }
    }
}

/// Runs `work`, and calls `notify` on another thread if it is still running after `delay`.
pub(crate) fn if_slow<T>(
    delay: Duration,
    notify: impl FnOnce() + Send,
    work: impl FnOnce() -> T,
) -> T {
    thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            if done.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
                notify();
            }
        });
        work()
    })
}

fn spin(weak_state: &Weak<SpinnerState>) {
    let mut start = Instant::now();
    let mut ticks = 0;
    let mut last_done = 0;
    loop {
        thread::sleep(TICK);
        let Some(state) = weak_state.upgrade() else { return };
        let mut line = lock(&state.line);
        let done = state.done.load(Relaxed);
        if done == FINISHED {
            return;
        }
        // While the run only waits for input or for its output to be read, another program or the
        // user may be using the terminal, so the spinner is hidden.
        let has_worked =
            state.workers_busy.load(Relaxed) > 0 || done != std::mem::replace(&mut last_done, done);
        ticks = if has_worked { ticks + 1 } else { 0 };
        if !has_worked {
            line.erase();
            start = Instant::now();
        }
        if ticks > TICKS_BEFORE_SHOWING {
            let frame = FRAMES[ticks % FRAMES.len()];
            let mut text = format!("{frame} working for {} s", start.elapsed().as_secs());
            for (count, noun, verb) in
                [(done, "puzzle", "done"), (state.steps.load(Relaxed), "step", "found")]
            {
                if count > 0 {
                    text += &format!(", {} {verb}", plural(count, noun));
                }
            }
            line.show(&text);
        }
    }
}
