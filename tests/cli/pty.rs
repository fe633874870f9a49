//! Runs the binary at a pseudo-terminal of 80 columns and 24 rows.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, Command, ExitStatus};

use nix::poll::{PollFd, PollFlags, poll};
use nix::pty::{Winsize, openpty};
use nix::sys::termios::{LocalFlags, tcgetattr};

use crate::{Scratch, binary, search_path};

/// How long to wait for output. Only a run that hangs takes this long.
const TIMEOUT_IN_MS: u16 = 60_000;

/// A process that runs at a pseudo-terminal.
pub(crate) struct Terminal {
    pub(crate) child: Child,
    /// The master side. Writing to it types keys, and reading from it gives the output.
    master: File,
    /// Output that has been read, but not yet returned to the test.
    pending_output: Vec<u8>,
}

impl Terminal {
    pub(crate) fn start(scratch: &Scratch, arguments: &str) -> Self {
        Self::spawn(scratch.command(&binary()).args(arguments.split_whitespace()))
    }

    /// An interactive shell that controls the terminal, and so can stop a job and resume it.
    pub(crate) fn shell(scratch: &Scratch) -> Self {
        Self::spawn(scratch.command("setsid").args([
            "--ctty",
            "bash",
            "--norc",
            "--noediting",
            "-i",
        ]))
    }

    fn spawn(command: &mut Command) -> Self {
        let pty =
            openpty(&Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
        // Unlike the originals, the copies are not inherited by the children of other tests.
        let master = File::from(pty.master.try_clone().unwrap());
        let device = pty.slave.try_clone().unwrap();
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
        Self { child, master, pending_output: Vec::new() }
    }

    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.master.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until `text` is shown, and returns the new output up to the end of `text`.
    #[track_caller]
    pub(crate) fn expect(&mut self, text: &str) -> String {
        loop {
            if let Some(start) =
                self.pending_output.windows(text.len()).position(|window| window == text.as_bytes())
            {
                return self.take(start + text.len());
            }
            assert!(self.read(), "no {text:?} in {}", self.take(self.pending_output.len()));
        }
    }

    /// Waits for the process to exit, and returns its status and the rest of its output. Checks
    /// that it left the terminal with line editing and echo switched on.
    pub(crate) fn finish(&mut self) -> (ExitStatus, String) {
        while self.read() {}
        let flags = tcgetattr(&self.master).unwrap().local_flags;
        assert!(flags.contains(LocalFlags::ICANON | LocalFlags::ECHO));
        (self.child.wait().unwrap(), self.take(self.pending_output.len()))
    }

    /// Reads more output, and returns false if the other side has closed, which Linux reports as an
    /// error.
    fn read(&mut self) -> bool {
        let ready = poll(&mut [PollFd::new(self.master.as_fd(), PollFlags::POLLIN)], TIMEOUT_IN_MS);
        assert_eq!(
            ready,
            Ok(1),
            "it hangs after {}",
            String::from_utf8_lossy(&self.pending_output)
        );
        let mut buffer = [0; 4096];
        let Ok(count) = self.master.read(&mut buffer) else { return false };
        self.pending_output.extend(&buffer[..count]);
        true
    }

    /// Removes `length` bytes from the pending output, and returns them with plain line ends.
    fn take(&mut self, length: usize) -> String {
        String::from_utf8_lossy(self.pending_output.drain(..length).as_slice())
            .replace("\r\n", "\n")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
