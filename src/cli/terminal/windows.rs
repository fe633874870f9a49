//! Reading single keys on Windows. The console delivers them as events, so no setting has to
//! change.

use std::fs::File;
use std::io;
use std::os::windows::io::AsHandle;
use std::time::Duration;

use crossterm::event::{self, KeyCode};

const MAX_WAIT: Duration = Duration::from_secs(3600);

pub(crate) fn has_keyboard() -> bool {
    crossterm::ansi_support::supports_ansi() && Keyboard::open().is_ok()
}

pub(crate) struct Keyboard(());

impl Keyboard {
    pub(crate) fn open() -> io::Result<Self> {
        event::poll(Duration::ZERO).map(|_| Self(()))
    }

    /// The next key, if one comes in time, by the same names as on Unix.
    pub(crate) fn key(&mut self, timeout: Duration) -> Option<char> {
        if event::poll(timeout.min(MAX_WAIT)).is_ok_and(|is_ready| !is_ready) {
            return None;
        }
        let Ok(event) = event::read() else { return Some('q') };
        match event.as_key_press_event()?.code {
            KeyCode::Char(key) => Some(key.to_ascii_lowercase()),
            KeyCode::Enter => Some('\n'),
            KeyCode::Up => Some('+'),
            KeyCode::Down => Some('-'),
            KeyCode::Right => Some('n'),
            KeyCode::Esc => Some('q'),
            _ => None,
        }
    }
}

/// Always false, because Windows cannot report this without reading.
pub(crate) fn stdin_is_ready_soon() -> bool {
    false
}

/// Always unknown, because polling a pipe on Windows needs `unsafe`.
pub(crate) fn has_input(_pipe: &File, _timeout: Duration) -> Option<bool> {
    None
}

pub(crate) fn unbuffered_stdin() -> io::Result<File> {
    Ok(io::stdin().as_handle().try_clone_to_owned()?.into())
}

/// Always empty, because the console does not deliver a line before Enter is pressed.
pub(crate) fn take_unfinished_line() -> io::Result<Vec<u8>> {
    Ok(Vec::new())
}
