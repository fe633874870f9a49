//! The two promises: a program that follows a release's manual keeps working, and a file that a
//! release wrote keeps opening.
//!
//! `v1/` holds what the binary of commit 455dfd9 wrote, and `v2/` what that of commit 69e45d2 added.
//! The files under `written/` are never edited. A command line, a flag or a Rust item is changed
//! here only for a break that users gain from, together with its upgrade step in `CHANGELOG.md`.
//! What the manual does not promise, such as the wording of a message, is not checked here.

mod api_v1;
mod api_v2;
mod commands;
mod files;
mod typing;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const RELEASES: [&str; 2] = ["v1", "v2"];

fn folder_of(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(release)
}

/// The standard output and the exit status of `sudoku`, run among the files of a release.
fn sudoku(release: &str, arguments: &str) -> (String, i32) {
    let output = Command::new(env!("CARGO_BIN_EXE_sudoku"))
        .args(arguments.split(' '))
        .current_dir(folder_of(release))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    (String::from_utf8(output.stdout).unwrap(), output.status.code().unwrap())
}
