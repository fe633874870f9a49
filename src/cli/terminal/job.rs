//! Sharing the terminal with the shell, which may stop this job or move it to the background.
//!
//! A background job waits here until it is in the foreground. If it used the terminal, the system
//! would stop it, and a stopped job cannot handle a signal that asks it to end.

use std::sync::Mutex;
use std::time::Duration;

/// How often a wait is interrupted to check whether the job has been stopped or moved.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Held while the terminal's screen or settings are being changed.
pub(super) static TERMINAL_LOCK: Mutex<()> = Mutex::new(());

/// Opens standard input if it is a terminal. It may be a pipe of puzzles instead, and then this
/// opens the controlling terminal.
#[cfg(unix)]
pub(super) fn open_terminal() -> std::io::Result<std::fs::File> {
    use std::io::IsTerminal;
    use std::os::fd::AsFd;

    match std::io::stdin() {
        stdin if stdin.is_terminal() => stdin.as_fd().try_clone_to_owned().map(Into::into),
        _ => std::fs::File::open("/dev/tty"),
    }
}

/// Whether this job gets the terminal's input. That is assumed if no shell controls the terminal.
#[cfg(unix)]
pub(super) fn is_in_foreground() -> bool {
    use nix::unistd::{getpgrp, tcgetpgrp};

    let owner = open_terminal().ok().and_then(|terminal| tcgetpgrp(terminal).ok());
    owner.is_none_or(|owner| owner == getpgrp())
}

#[cfg(not(unix))]
pub(super) fn is_in_foreground() -> bool {
    true
}

/// Waits until the shell gives this job the terminal, and returns whether it had to wait.
pub(crate) fn wait_for_foreground() -> bool {
    let was_in_background = !is_in_foreground();
    while !is_in_foreground() {
        std::thread::sleep(POLL_INTERVAL);
    }
    was_in_background
}
