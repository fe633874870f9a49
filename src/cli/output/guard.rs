//! Keeping a run's output from replacing its input.
//!
//! A file that is named as an input is never replaced. One that merely lies in an input folder
//! may be the result of an earlier run, which must not stop the next; only its content can tell.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, bail};
use sudoku::parser::Reader;

use crate::cli::format::Format;
use crate::cli::input::{FileId, Inputs};

/// What this run's results look like.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    pub(super) format: Format,
    pub(super) repeats_puzzles: bool,
}

impl Guard {
    /// Refuses an output, a file or else standard output, that is an input; and has folders leave it out.
    pub(super) fn keep_apart(self, output: Option<&Path>, inputs: &mut Inputs) -> Result<()> {
        let own_file = output.map_or_else(|| FileId::of_stream(io::stdout()), FileId::of_path);
        let named =
            own_file.as_ref().and_then(|file| inputs.find(file)).map(|source| source.name.clone());
        let in_folder =
            output.filter(|path| inputs.folders_hold(path) && self.is_someones_puzzles(path));
        if let Some(name) = named.or(in_folder.map(|path| path.display().to_string())) {
            bail!("the output would replace the input {name}; write to another file");
        }
        inputs.leave_out(own_file.into_iter().chain(FileId::of_stream(io::stderr())));
        Ok(())
    }

    /// Whether a file starts with an unsolved puzzle that a run like this would not have written.
    pub(super) fn is_someones_puzzles(self, path: &Path) -> bool {
        let first_puzzle = || Reader::new(File::open(path).ok()?).next()?.ok();
        let starts_unsolved =
            path.is_file() && first_puzzle().is_some_and(|entry| !entry.puzzle.givens().is_full());
        starts_unsolved
            && if self.format.has_fields() {
                !starts_with_our_fields(path)
            } else {
                !self.repeats_puzzles
            }
    }
}

fn starts_with_our_fields(path: &Path) -> bool {
    let mut start = [0; 9];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && [b"{\"source\"", b"source,li"].contains(&&start)
}
