//! An answer on one line.

use std::io::Write;

use super::subject::{Place, Subject};
use crate::cli::answer::{Answer, View};
use crate::cli::format::Format;

/// Whether this view is one line in this format for people.
#[inline]
pub(super) fn suits(format: Format, view: &View) -> bool {
    match view {
        View::Number(_) => true,
        View::Steps(_) | View::Walk { .. } => false,
        _ => format == Format::Line,
    }
}

#[inline(always)]
pub(super) fn append(out: &mut Vec<u8>, subject: &Subject, answer: &Answer) {
    match &answer.view {
        View::Figure(figure) => figure.append_line(out),
        View::Number(number) => out.extend_from_slice(number.as_bytes()),
        View::Captioned { brief, .. } => out.extend_from_slice(brief.as_bytes()),
        View::New { .. } => {
            subject.figure().append_line(out);
            if let Some(solution) = answer.solution {
                out.push(b'\t');
                subject.figure().filled(solution).append_line(out);
            }
        }
        _ => out.extend_from_slice(answer.status.name().as_bytes()),
    }
}

#[inline]
pub(super) fn end(out: &mut Vec<u8>, place: Option<Place>) {
    if let Some(place) = place {
        write!(out, "\t{place}").expect("writing to memory cannot fail");
    }
    out.push(b'\n');
}
