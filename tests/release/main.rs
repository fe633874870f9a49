//! The two promises: programs written against a release keep working, and its files keep opening.
//!
//! `v1/` holds what the binary of commit 455dfd9 wrote. Nothing in it may be edited, and `api`
//! may only grow.

mod api;
mod commands;
mod files;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn version_1() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/v1")
}

/// The standard output and the exit status of `sudoku`, run among the files of the release.
fn sudoku(arguments: &str) -> (String, i32) {
    let output = Command::new(env!("CARGO_BIN_EXE_sudoku"))
        .args(arguments.split(' '))
        .current_dir(version_1())
        .stdin(Stdio::null())
        .output()
        .unwrap();
    (String::from_utf8(output.stdout).unwrap(), output.status.code().unwrap())
}
