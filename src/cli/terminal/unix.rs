//! Reading single keys and polling for input on Unix.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::termios::{
    LocalFlags, SetArg, SpecialCharacterIndices, Termios, tcgetattr, tcsetattr,
};

use super::job::{
    POLL_INTERVAL, TERMINAL_LOCK, is_in_foreground, open_terminal, wait_for_foreground,
};
use crate::cli::pipeline::lock;

/// Bytes that arrive within this time belong together. It is longer than the gaps in a paste or in
/// an arrow key's escape code, and shorter than the gaps in typing.
const BURST_GAP: Duration = Duration::from_millis(50);

const ESCAPE: u8 = 0x1b;
const END_OF_INPUT: u8 = 0x04;

/// The terminal and its original settings, saved while a `Keyboard` has changed them.
static SAVED_SETTINGS: Mutex<Option<(File, Termios)>> = Mutex::new(None);

pub(crate) fn has_keyboard() -> bool {
    open_terminal().is_ok() && is_in_foreground()
}

/// While this value exists, keys arrive one by one and are not echoed. Ctrl-C still interrupts.
pub(crate) struct Keyboard(File);

impl Keyboard {
    pub(crate) fn open() -> io::Result<Self> {
        let keyboard = Self(open_terminal()?);
        keyboard.leave_line_mode().map(|_| keyboard)
    }

    /// Turns off line buffering and echo, and returns whether they were on. They are on again after
    /// the job has been stopped and resumed.
    fn leave_line_mode(&self) -> io::Result<bool> {
        let _lock = lock(&TERMINAL_LOCK);
        let mut settings = tcgetattr(&self.0)?;
        let line_mode = LocalFlags::ICANON | LocalFlags::ECHO;
        if !is_in_foreground() || !settings.local_flags.intersects(line_mode) {
            return Ok(false);
        }
        *lock(&SAVED_SETTINGS) = Some((self.0.try_clone()?, settings.clone()));
        settings.local_flags -= line_mode;
        settings.control_chars[SpecialCharacterIndices::VMIN as usize] = 1;
        tcsetattr(&self.0, SetArg::TCSANOW, &settings)?;
        Ok(true)
    }

    /// The next key, if one comes in time. Escape and the end of input are `q`, and the arrows up,
    /// down and right are `+`, `-` and `n`.
    ///
    /// Returns `None` at once when a stopped job is resumed, so that the caller can redraw.
    pub(crate) fn key(&mut self, timeout: Duration) -> Option<char> {
        let start = Instant::now();
        let byte = loop {
            wait_for_foreground();
            if self.leave_line_mode().unwrap_or(false) {
                return None;
            }
            match self.read_byte(timeout.saturating_sub(start.elapsed()).min(POLL_INTERVAL)) {
                Some(byte) => break byte,
                None if start.elapsed() >= timeout => return None,
                None => {}
            }
        };
        Some(match byte {
            ESCAPE => match self.read_byte(BURST_GAP).and_then(|_| self.read_byte(BURST_GAP)) {
                Some(b'A') => '+',
                Some(b'B') => '-',
                Some(b'C') => 'n',
                Some(_) => return None,
                None => 'q',
            },
            // Linux delivers a Ctrl-D that was typed ahead as a zero byte.
            0 | END_OF_INPUT => 'q',
            byte => byte.to_ascii_lowercase().into(),
        })
    }

    fn read_byte(&mut self, timeout: Duration) -> Option<u8> {
        let mut byte = [0];
        (is_ready(self.0.as_fd(), timeout) && is_in_foreground())
            .then(|| self.0.read_exact(&mut byte).map_or(END_OF_INPUT, |()| byte[0]))
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        restore_keyboard();
    }
}

pub(super) fn restore_keyboard() {
    // While the job is in the background, the settings belong to the shell.
    if let Some((terminal, settings)) = lock(&SAVED_SETTINGS).take().filter(|_| is_in_foreground())
    {
        let _ = tcsetattr(terminal, SetArg::TCSANOW, &settings);
    }
}

/// Whether standard input has more bytes, or ends, within `BURST_GAP`.
pub(crate) fn stdin_is_ready_soon() -> bool {
    is_ready(io::stdin().as_fd(), BURST_GAP)
}

/// Whether a pipe has something to read within the timeout. Only the Windows version returns
/// `None`, which means unknown.
pub(crate) fn has_input(pipe: &File, timeout: Duration) -> Option<bool> {
    Some(is_ready(pipe.as_fd(), timeout))
}

/// Standard input without the buffer that would hide its bytes from `has_input`.
pub(crate) fn unbuffered_stdin() -> io::Result<File> {
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
}

/// Reads the unfinished last line of standard input, which the terminal would otherwise hold back
/// until Enter is pressed.
pub(crate) fn take_unfinished_line() -> io::Result<Vec<u8>> {
    let mut keyboard = Keyboard::open()?;
    let mut line = Vec::new();
    while !line.ends_with(b"\n")
        && let Some(byte) = keyboard.read_byte(Duration::ZERO).filter(|&byte| byte != END_OF_INPUT)
    {
        line.push(byte);
    }
    Ok(line)
}

fn is_ready(input: BorrowedFd, timeout: Duration) -> bool {
    // The timeout is in whole milliseconds, and rounding it down would make its caller spin.
    let timeout =
        PollTimeout::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(PollTimeout::NONE);
    poll(&mut [PollFd::new(input, PollFlags::POLLIN)], timeout).is_ok_and(|ready| ready > 0)
}
