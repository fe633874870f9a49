//! A player's progress, for `hint` and `explain`: reading it, and naming its mistakes.

use std::ffi::OsStr;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use sudoku::logic::Mistakes;
use sudoku::parser::ReadError;
use sudoku::{Puzzle, Shape};

use super::wording::{cell_field, cell_list};
use crate::cli::console;
use crate::cli::flags::CommonFlags;
use crate::cli::input::{FileId, Source};
use crate::cli::output::{Reply, Report};
use crate::cli::run::HOW_TO_TYPE;
use crate::cli::status::Status;

pub(super) fn read_progress(
    argument: Option<&OsStr>,
    flags: &CommonFlags,
) -> Result<Option<Puzzle>> {
    let Some(argument) = argument else { return Ok(None) };
    let reads_stdin = flags.inputs.is_empty() || flags.inputs.iter().any(|input| input == "-");
    ensure!(
        argument != "-" || !reads_stdin,
        "the puzzle and --progress cannot both come from standard input"
    );
    ensure!(
        flags.output_dir.is_none(),
        "--progress is for one puzzle; name its result with -o, not --output-dir"
    );
    let source = Source::named(argument, &flags.read_options());
    let is_output = source
        .identity()
        .is_some_and(|id| flags.output.file().and_then(FileId::of_path) == Some(id));
    ensure!(
        !is_output,
        "the output would replace the input {}; write to another file",
        source.name
    );
    if argument == "-" && source.is_typed() {
        console::say(&format!("Type or paste your grid, {HOW_TO_TYPE}.\n"));
    }
    let read = || {
        let mut reader =
            source.open(&flags.read_options(), &[])?.context("it is this run's output")?;
        let puzzle = match reader.next().context("it is empty")? {
            Err(ReadError::Invalid(error)) => {
                bail!(
                    "line {}, column {}: {}",
                    error.line(),
                    error.column(),
                    console::cause(&error)
                )
            }
            entry => entry?.puzzle,
        };
        ensure!(source.is_typed() || reader.next().is_none(), "it holds more than one grid");
        ensure!(puzzle.shape() == Shape::CLASSIC, "it is not a 9x9 grid");
        Ok(Some(puzzle))
    };
    read().with_context(|| format!("cannot use {} as --progress", source.name))
}

/// Names the cells, but never their right digits.
pub(super) fn report_mistakes(mistakes: &Mistakes, progress: Option<&Puzzle>, reply: &mut Reply) {
    let mut sentences = Vec::new();
    match &mistakes.wrong[..] {
        [] => {}
        [cell] => sentences.push(format!("The digit in {cell} is wrong.")),
        cells => sentences.push(format!("The digits in {} are wrong.", cell_list(cells))),
    }
    if !mistakes.erased.is_empty() {
        sentences.push(format!(
            "A pencil mark that is needed has been erased from {}.",
            cell_list(&mistakes.erased)
        ));
    }
    let changed_givens =
        mistakes.wrong.iter().filter(|&&cell| reply.puzzle().givens().get(cell).is_some()).count();
    if changed_givens > 2 {
        sentences.push(format!(
            "{changed_givens} of them are givens: is this grid from another puzzle?"
        ));
    }
    let mut cells = [&mistakes.wrong[..], &mistakes.erased].concat();
    cells.sort_unstable();
    let message = sentences.join(" ");
    reply.conclude(Report {
        message: Some(&message),
        fields: &[Value::Array(Vec::new()), cell_field(&cells)],
        figure: progress.map(|progress| reply.figure_of(progress).marked(&cells)),
        line: Some(&message),
        caption: Some(&message),
        ..Report::new(Status::Solved)
    });
}
