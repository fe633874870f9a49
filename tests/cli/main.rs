//! The real binary, run as a user would run it.

#[cfg(feature = "pdf")]
mod camera;
mod checking;
mod files;
mod folders;
mod generating;
mod guarding;
mod helping;
mod jobs;
mod limits;
mod losses;
mod manual;
mod marking;
#[cfg(feature = "pdf")]
mod pdfs;
#[cfg(feature = "pdf")]
mod pictures;
mod pipes;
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

/// The binary under test. `SUDOKU_BINARY` may name another than that of this build.
fn binary() -> String {
    std::env::var("SUDOKU_BINARY").unwrap_or(env!("CARGO_BIN_EXE_sudoku").into())
}

/// A value for `PATH` by which `sudoku` is the binary under test.
#[cfg(unix)]
fn search_path() -> String {
    format!(
        "{}:{}",
        Path::new(&binary()).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    )
}

/// What a finished run left.
#[derive(Debug, PartialEq)]
struct Run {
    out: String,
    err: String,
    status: i32,
}

impl Run {
    fn of(child: Child) -> Self {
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

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn assert(&self, status: i32, remark: &str) -> &Self {
        assert!(!remark.is_empty(), "every text contains the empty one");
        assert!(self.status == status && self.err.contains(remark), "{self:#?}");
        self
    }

    #[track_caller]
    fn assert_quiet(&self, status: i32) -> &Self {
        assert!(self.status == status && self.err.is_empty(), "{self:#?}");
        self
    }
}

/// A folder to run in.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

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
        Run::of(self.start(arguments))
    }

    /// Runs a line of shell, in which `sudoku` is the binary under test.
    #[cfg(unix)]
    fn shell(&self, line: &str) -> Run {
        Run::of(self.command("sh").args(["-c", line]).env("PATH", search_path()).spawn().unwrap())
    }
}

fn run(arguments: &str) -> Run {
    Scratch::new().run(arguments)
}

/// Runs `sudoku` with `input` on a pipe.
fn piped(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let scratch = Scratch::new();
    let mut child = scratch.start(arguments);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // The run may rightly end without reading it all.
        scope.spawn(move || stdin.write_all(input).is_ok());
        Run::of(child)
    })
}
