//! Turns the reader's notes into messages for standard error.

use sudoku::parser::{Note, NoteKind};

use super::chunk::Chunk;
use crate::cli::console::printable;
use crate::cli::input::Source;
use crate::cli::status::{MessageKind, Warning};

pub(super) fn add(chunk: &mut Chunk, source: &Source, note: &Note) {
    let (kind, label) = match note.kind() {
        NoteKind::Transcript => {
            let page = *note.lines().start();
            let rows = note.to_string();
            let make_text =
                move |source: &str| format!("{source}:{page}: the grid as read:\n{rows}\n");
            return chunk.add_message(MessageKind::Explanation, make_text);
        }
        NoteKind::Explanation => (MessageKind::Explanation, ""),
        // In a folder, a file without puzzles is only counted as skipped, which would hide a puzzle
        // with a typo. So a near miss gets a warning.
        NoteKind::NearestMiss if source.is_from_folder => {
            (MessageKind::Warning(Warning::Reading), "warning: ")
        }
        NoteKind::NearestMiss => (MessageKind::Explanation, "note: "),
        NoteKind::Assumption => (MessageKind::Warning(Warning::Assumed), "note: "),
        _ => (MessageKind::Warning(Warning::Reading), "warning: "),
    };
    let (first, last) = note.lines().into_inner();
    let is_range = last > first && note.kind() == NoteKind::Explanation;
    let lines = if is_range { format!("{first}-{last}") } else { first.to_string() };
    let text = note.to_string();
    chunk.add_message(kind, move |source| {
        format!("{source}:{lines}: {label}{}\n", printable(&text))
    });
}
