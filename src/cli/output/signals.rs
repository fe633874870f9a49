//! Cleaning up when the user, or the system, asks the process to stop or to end.

use std::io;

use super::replacement::discard_unfinished_files;
use crate::cli::terminal;

/// Installs the signal handling. A signal then restores the terminal first, and a signal that ends
/// the process also removes unfinished files. Call this before any thread starts.
#[cfg(unix)]
pub(super) fn handle() -> io::Result<()> {
    use nix::sys::signal::Signal::{
        SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN, SIGTTOU, SIGXFSZ,
    };
    use nix::sys::signal::{SigSet, raise};

    // Linux delivers even ignored signals, as under nohup, to a thread that waits for them. So
    // those are left out of the set.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    let handled = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP].into_iter();
    let handled: SigSet =
        handled.filter(|&signal| ignored >> (signal as u8 - 1) & 1 == 0).collect();
    // With these three blocked, exceeding the file size limit is an ordinary write error, and using
    // the terminal from the background does not stop the thread that waits for signals.
    (handled | SIGXFSZ | SIGTTIN | SIGTTOU).thread_block()?;
    let wait = move || -> nix::Result<()> {
        loop {
            let signal = handled.wait()?;
            let _locks =
                (terminal::restore_and_lock(), (signal != SIGTSTP).then(discard_unfinished_files));
            // Raise the signal again for its default action. `raise` returns only if the process
            // was stopped and then resumed.
            SigSet::from(signal).thread_unblock()?;
            raise(signal)?;
            SigSet::from(signal).thread_block()?;
        }
    };
    std::thread::Builder::new().spawn(wait).map(drop)
}

#[cfg(windows)]
pub(super) fn handle() -> io::Result<()> {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    let end = || {
        let _locks = (terminal::restore_and_lock(), discard_unfinished_files());
        std::process::exit(STATUS_CONTROL_C_EXIT as i32)
    };
    ctrlc::set_handler(end).map_err(io::Error::other)
}
