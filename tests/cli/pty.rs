//! The binary at a pseudo-terminal of 80 columns and 24 rows.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, Command, ExitStatus};

use nix::poll::{PollFd, PollFlags, poll};
use nix::pty::{Winsize, openpty};
use nix::sys::termios::{LocalFlags, tcgetattr};

use crate::{Scratch, binary, search_path};

/// Only a run that hangs takes this long.
const PATIENCE_IN_MS: u16 = 60_000;

pub(crate) struct Terminal {
    pub(crate) child: Child,
    keyboard: File,
    /// What has been shown, and not yet been looked at.
    unseen: Vec<u8>,
}

impl Terminal {
    pub(crate) fn start(scratch: &Scratch, arguments: &str) -> Self {
        Self::running(scratch.command(&binary()).args(arguments.split_whitespace()))
    }

    /// An interactive shell that controls the terminal, and so can stop a job and resume it.
    pub(crate) fn shell(scratch: &Scratch) -> Self {
        Self::running(scratch.command("setsid").args([
            "--ctty",
            "bash",
            "--norc",
            "--noediting",
            "-i",
        ]))
    }

    fn running(command: &mut Command) -> Self {
        let pty =
            openpty(&Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
        // Unlike the originals, the copies are not inherited by the children of other tests.
        let (keyboard, device) =
            (File::from(pty.master.try_clone().unwrap()), pty.slave.try_clone().unwrap());
        drop(pty);
        let stream = || device.try_clone().unwrap();
        let child = command
            .env_clear()
            .env("PATH", search_path())
            .env("HISTFILE", "")
            .env("TERM", "xterm")
            .stdin(stream())
            .stdout(stream())
            .stderr(stream())
            .spawn()
            .unwrap();
        Self { child, keyboard, unseen: Vec::new() }
    }

    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until this text is shown, and returns all that is new up to its end.
    #[track_caller]
    pub(crate) fn expect(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unseen.windows(text.len()).position(|it| it == text.as_bytes()) {
                return self.take(at + text.len());
            }
            assert!(self.read(), "no {text:?} in {}", self.take(self.unseen.len()));
        }
    }

    /// Waits for the end, and returns the rest of what was shown. The terminal must be as it was.
    pub(crate) fn finish(&mut self) -> (ExitStatus, String) {
        while self.read() {}
        let flags = tcgetattr(&self.keyboard).unwrap().local_flags;
        assert!(flags.contains(LocalFlags::ICANON | LocalFlags::ECHO));
        (self.child.wait().unwrap(), self.take(self.unseen.len()))
    }

    /// Says whether there was more. Linux reports the other end's closing as an error.
    fn read(&mut self) -> bool {
        let ready =
            poll(&mut [PollFd::new(self.keyboard.as_fd(), PollFlags::POLLIN)], PATIENCE_IN_MS);
        assert_eq!(ready, Ok(1), "it hangs after {}", String::from_utf8_lossy(&self.unseen));
        let mut buffer = [0; 4096];
        self.keyboard.read(&mut buffer).map(|count| self.unseen.extend(&buffer[..count])).is_ok()
    }

    fn take(&mut self, length: usize) -> String {
        String::from_utf8_lossy(self.unseen.drain(..length).as_slice()).replace("\r\n", "\n")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
