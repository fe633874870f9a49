//! An answer as a link to play its puzzle in a browser.

use std::io;

use sudoku::printer::{Figure, LinkError};
use sudoku::{Grid, Shape};

use super::subject::Subject;
use crate::cli::answer::{Answer, View};
use crate::cli::status::Status;

/// The answer with a link in place of its puzzle, or the answer for a puzzle that a link cannot hold.
/// Returns `None` if the answer shows no puzzle.
pub(super) fn answer(subject: &Subject, answer: &Answer) -> Option<Answer> {
    let figure = match answer.view {
        View::Figure | View::BookPuzzle(_) => {
            subject.solved(answer).unwrap_or(subject.figure(subject.puzzle))
        }
        _ => return None,
    };
    Some(match figure.link() {
        Ok(link) => Answer {
            exit: answer.exit,
            message: answer.message.clone(),
            message_kind: answer.message_kind,
            ..Answer::new(answer.status, View::Number(link.into()))
        },
        Err(error) => Answer::failure(Status::Invalid, refusal(error)),
    })
}

/// Fails if a link cannot hold any puzzle of this shape.
pub(super) fn check_shape(shape: Shape) -> io::Result<()> {
    let link = Figure::new(&Grid::empty(shape).into()).link();
    link.map(drop).map_err(|error| io::Error::other(refusal(error)))
}

fn refusal(error: LinkError) -> String {
    format!("{error}; choose another format")
}
