//! The terminal, if there is one: its size, its keys, and a screen for animations.
//!
//! - `job.rs` waits while the shell has the process in the background.
//! - `unix.rs` and `windows.rs` read single keys and poll for input, behind the same interface.

mod job;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use terminal_size::{Height, Width, terminal_size};

pub(crate) use self::job::wait_for_foreground;
use self::job::{TERMINAL_LOCK, is_in_foreground};
#[cfg(unix)]
pub(crate) use self::unix::{
    Keyboard, has_input, has_keyboard, stdin_is_ready_soon, take_unfinished_line, unbuffered_stdin,
};
#[cfg(windows)]
pub(crate) use self::windows::{
    Keyboard, has_input, has_keyboard, stdin_is_ready_soon, take_unfinished_line, unbuffered_stdin,
};
use super::pipeline::lock;

/// Longer lines are hard to read, however wide the window.
const MAX_COLUMNS: usize = 100;

pub(crate) const ERASE_LINE: &str = "\r\x1b[K";

/// Switches to the alternate screen and hides the cursor.
const ENTER_ALTERNATE_SCREEN: &str = "\x1b[?1049h\x1b[?25l";
/// Shows the cursor and switches back to the normal screen.
const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?25h\x1b[?1049l";

static IS_ON_ALTERNATE_SCREEN: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
pub(crate) struct Size {
    /// The width to fit text to.
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

/// The terminal's size. If that is unknown, it is taken to have 80 columns and unlimited rows.
pub(crate) fn size() -> Size {
    match terminal_size() {
        Some((Width(columns), Height(rows))) => {
            Size { columns: MAX_COLUMNS.min(columns.into()), rows: rows.into() }
        }
        None => Size { columns: 80, rows: usize::MAX },
    }
}

/// Whether the terminal is one that obeys no escape codes, such as an editor's shell.
pub(crate) fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// Writes to standard output and flushes it.
pub(crate) fn show(text: impl AsRef<[u8]>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush())
}

/// The alternate screen, which fills the window from the first `draw` until this value is dropped.
/// The window's earlier contents then come back.
pub(crate) struct Screen(());

impl Screen {
    /// Waits for the foreground first, because the shell owns the window while the job is in the
    /// background.
    pub(crate) fn new() -> Self {
        wait_for_foreground();
        Self(())
    }

    /// Replaces what is shown, without a flicker. Lines past the bottom are left out.
    pub(crate) fn draw(&self, text: &str) -> io::Result<()> {
        let _lock = lock(&TERMINAL_LOCK);
        if !is_in_foreground() {
            return Ok(());
        }
        let start =
            if IS_ON_ALTERNATE_SCREEN.swap(true, Relaxed) { "" } else { ENTER_ALTERNATE_SCREEN };
        let lines: Vec<&str> = text.lines().take(size().rows).collect();
        show(format!("{start}\x1b[H{}\x1b[J", lines.join("\x1b[K\n")))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        leave_alternate_screen();
    }
}

fn leave_alternate_screen() {
    if IS_ON_ALTERNATE_SCREEN.swap(false, Relaxed) {
        let _ = show(LEAVE_ALTERNATE_SCREEN);
    }
}

/// Restores the screen and the keyboard settings, for a process that ends without running
/// destructors.
pub(crate) fn restore() {
    leave_alternate_screen();
    #[cfg(unix)]
    unix::restore_keyboard();
}

/// Restores the terminal for a process that is about to stop or end, and returns the lock. No
/// thread can change the terminal again until the lock is dropped.
pub(crate) fn restore_and_lock() -> impl Sized {
    let guard = lock(&TERMINAL_LOCK);
    restore();
    guard
}
