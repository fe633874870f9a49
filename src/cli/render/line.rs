//! An answer on one line.

use std::io::Write;

use sudoku::parser::Record;

use super::kept;
use super::subject::{Location, Subject};
use crate::cli::answer::{Answer, View};
use crate::cli::format::Format;
use crate::cli::status::Status;

/// Whether this view, in this format, takes one line at most.
#[inline]
pub(super) fn fits_on_one_line(format: Format, view: &View) -> bool {
    match view {
        View::Hidden | View::Number(_) => true,
        View::Steps(_) if format == Format::Line => false,
        _ => !matches!(format, Format::Grid | Format::Plain),
    }
}

#[inline(always)]
pub(super) fn append(
    out: &mut Vec<u8>,
    subject: &Subject,
    answer: &Answer,
    location: Option<Location>,
) {
    let puzzle = subject.figure(subject.puzzle);
    match &answer.view {
        View::Figure => match &answer.solution {
            Some(solution) => puzzle.filled(solution).append_line(out),
            None => puzzle.append_line(out),
        },
        View::Number(number) => out.extend_from_slice(number.as_bytes()),
        View::Captioned(captioned) => out.extend_from_slice(captioned.one_line.as_bytes()),
        View::BookPuzzle(_) => {
            puzzle.append_line(out);
            if let Some(solved) = subject.solved(answer) {
                out.extend(format!("\t{solved}").bytes());
            }
        }
        _ => out.extend_from_slice(answer.status.name().as_bytes()),
    }
    end_line(out, subject.kept, location);
}

pub(super) fn append_invalid(out: &mut Vec<u8>, kept: Option<&Record>, location: Option<Location>) {
    out.extend_from_slice(Status::Invalid.name().as_bytes());
    end_line(out, kept, location);
}

/// Appends the kept fields, the location and the line ending.
#[inline]
fn end_line(out: &mut Vec<u8>, kept: Option<&Record>, location: Option<Location>) {
    if let Some(kept) = kept {
        kept::append_line(out, kept);
    }
    if let Some(location) = location {
        write!(out, "\t{location}").expect("writing to memory cannot fail");
    }
    out.push(b'\n');
}
