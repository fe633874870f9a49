//! Tests that run the real binary, as a user would.
//!
//! This file has the code that starts the binary and checks its output. `picture_builder.rs` draws
//! test pictures, and `pty.rs` runs the binary at a pseudo-terminal. Every other module holds
//! tests.

mod books;
mod checking;
mod checking_answers;
mod data_loss;
mod folders;
mod generating;
mod hints_and_ratings;
mod job_control;
mod limits;
mod manual;
mod output_files;
mod output_guard;
mod overlapping;
#[cfg(feature = "pdf")]
mod pdfs;
#[cfg(feature = "pdf")]
mod picture_builder;
#[cfg(feature = "pdf")]
mod pictures;
mod pipes;
mod playing;
#[cfg(target_os = "linux")]
mod pty;
mod reading;
#[cfg(feature = "pdf")]
mod rendering;
mod samples;
mod solving;
mod structure;
mod tables;
mod terminal;
#[cfg(feature = "pdf")]
mod variant_pictures;
mod variant_play;
mod variants;
mod watching;

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The path of the binary under test: `SUDOKU_BINARY` if it is set, or else that of this build.
fn binary() -> String {
    std::env::var("SUDOKU_BINARY").unwrap_or(env!("CARGO_BIN_EXE_sudoku").into())
}

/// A value for `PATH` under which the command `sudoku` runs the binary under test.
#[cfg(unix)]
fn search_path() -> String {
    format!(
        "{}:{}",
        Path::new(&binary()).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    )
}

/// The output and the exit status of a finished process.
#[derive(Debug, PartialEq)]
struct Run {
    out: String,
    err: String,
    /// The exit code, or -1 if a signal ended the process.
    status: i32,
}

impl Run {
    fn wait_for(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            out: text(&output.stdout),
            err: text(&output.stderr),
            status: output.status.code().unwrap_or(-1),
        }
    }

    fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    /// The first tab-separated field of each line of output.
    fn first_fields(&self) -> Vec<&str> {
        self.out.lines().map(|line| line.split('\t').next().unwrap()).collect()
    }

    /// Parses each line of output as JSON.
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks the exit status, and that standard error contains `message`.
    #[track_caller]
    fn assert(&self, status: i32, message: &str) -> &Self {
        assert!(!message.is_empty(), "every text contains the empty one");
        assert!(self.status == status && self.err.contains(message), "{self:#?}");
        self
    }

    /// Checks the exit status, and that standard error is empty.
    #[track_caller]
    fn assert_quiet(&self, status: i32) -> &Self {
        assert!(self.status == status && self.err.is_empty(), "{self:#?}");
        self
    }
}

/// A temporary folder that is the working directory of the commands run in it.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file in the folder, and creates any parent folders that it needs.
    fn with(self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Starts `sudoku` with these arguments, split at spaces.
    fn start(&self, arguments: &str) -> Child {
        self.command(&binary()).args(arguments.split_whitespace()).spawn().unwrap()
    }

    fn run(&self, arguments: &str) -> Run {
        Run::wait_for(self.start(arguments))
    }

    /// Runs a line of shell, in which `sudoku` is the binary under test.
    #[cfg(unix)]
    fn shell(&self, line: &str) -> Run {
        Run::wait_for(
            self.command("sh").args(["-c", line]).env("PATH", search_path()).spawn().unwrap(),
        )
    }
}

/// Runs `sudoku` in an empty folder.
fn run(arguments: &str) -> Run {
    Scratch::new().run(arguments)
}

/// Runs `sudoku` with `input` on a pipe.
fn piped(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let scratch = Scratch::new();
    let mut child = scratch.start(arguments);
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref();
    std::thread::scope(|scope| {
        // The write may fail, because the process may exit without reading all of its input.
        scope.spawn(move || stdin.write_all(input).is_ok());
        Run::wait_for(child)
    })
}
