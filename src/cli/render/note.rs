//! The reader's notes as remarks.

use sudoku::parser::{Note, NoteKind};

use super::chunk::Chunk;
use crate::cli::console::printable;
use crate::cli::input::Source;
use crate::cli::status::{Remark, Warning};

pub(super) fn add(chunk: &mut Chunk, source: &Source, note: &Note) {
    let (remark, label) = match note.kind() {
        NoteKind::Transcript => {
            let (page, rows) = (*note.lines().start(), note.to_string());
            let words = move |source: &str| format!("{source}:{page}: the grid as read:\n{rows}\n");
            return chunk.add_remark(Remark::Explanation, words);
        }
        NoteKind::Explanation => (Remark::Explanation, ""),
        // The other files of a folder that have no puzzle are only counted.
        NoteKind::NearestMiss if source.is_from_folder => {
            (Remark::Warning(Warning::Reading), "warning: ")
        }
        NoteKind::NearestMiss => (Remark::Explanation, "nearest miss: "),
        NoteKind::Assumption => (Remark::Warning(Warning::Assumed), "note: "),
        _ => (Remark::Warning(Warning::Reading), "warning: "),
    };
    let (first, last) = note.lines().into_inner();
    let is_stretch = last > first && note.kind() == NoteKind::Explanation;
    let lines = if is_stretch { format!("{first}-{last}") } else { first.to_string() };
    let text = note.to_string();
    chunk.add_remark(remark, move |source| {
        format!("{source}:{lines}: {label}{}\n", printable(&text))
    });
}
