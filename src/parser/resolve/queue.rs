//! The queue through which all results and notes reach the caller.

use std::collections::VecDeque;

use crate::parser::types::{Event, Note, NoteKind, ReadError};

/// The most warnings that are kept until the input's first result. A user would not read more.
const MAX_EARLY_WARNINGS: usize = 20;

#[derive(Default)]
pub(crate) struct EventQueue {
    events: VecDeque<Event>,
    /// How many of the events are notes.
    note_count: usize,
    pub(crate) has_results: bool,
    /// Warnings from before the first result, each with its number of cells.
    early_warnings: Vec<(usize, Note)>,
    /// The texts of the assumptions that have been reported, so that none is repeated.
    assumptions: Vec<String>,
    /// The line or row that each line of a web page or a workbook came from.
    origins: Vec<u64>,
    /// The last explanation, which the next lines may extend.
    open_explanation: Option<Note>,
}

impl EventQueue {
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Event> {
        self.note_count -= usize::from(matches!(self.events.front(), Some(Event::Note(_))));
        self.events.pop_front()
    }

    /// Moves up to `limit` events to the end of `events`, and returns how many.
    pub(crate) fn move_to(&mut self, events: &mut Vec<Event>, limit: usize) -> usize {
        let count = limit.min(self.events.len());
        if self.note_count > 0 {
            self.note_count -=
                self.events.range(..count).filter(|event| matches!(event, Event::Note(_))).count();
        }
        if events.is_empty() && count == self.events.len() && count > events.capacity() / 4 {
            // Swapping the two buffers avoids copying the events.
            *events = std::mem::replace(&mut self.events, std::mem::take(events).into()).into();
        } else {
            events.extend(self.events.drain(..count));
        }
        count
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// How many puzzles and errors there are.
    #[inline]
    pub(crate) fn result_count(&self) -> usize {
        self.events.len() - self.note_count
    }

    /// Adds results, without first flushing any notes.
    #[inline]
    pub(crate) fn extend(&mut self, results: impl IntoIterator<Item = Event>) {
        self.events.extend(results);
    }

    /// Adds a result after the notes that are waiting, with its line number in the source.
    pub(crate) fn push_result(&mut self, mut event: Event) {
        self.start_results();
        match &mut event {
            _ if self.origins.is_empty() => {}
            Event::Puzzle(entry) => entry.line = self.origin(entry.line),
            Event::Error(ReadError::Invalid(error)) => error.renumber(&|line| self.origin(line)),
            _ => {}
        }
        self.events.push_back(event);
    }

    /// Returns a unique number for the next line of a web page or a workbook, and records its
    /// `origin`. Several lines may come from the same line or row of the source.
    #[cfg(any(feature = "html", feature = "workbooks"))]
    pub(crate) fn add_origin(&mut self, origin: u64) -> u64 {
        self.origins.push(origin);
        self.origins.len() as u64
    }

    fn origin(&self, line: u64) -> u64 {
        self.origins.get((line as usize).wrapping_sub(1)).copied().unwrap_or(line)
    }

    /// Adds an event that needs no resolving.
    #[cfg(feature = "pictures")]
    pub(crate) fn push_event(&mut self, event: Event) {
        match event {
            Event::Note(note) => self.push_note(note),
            result => self.push_result(result),
        }
    }

    /// Records that the input has a result, and flushes the notes that must come before it.
    pub(crate) fn start_results(&mut self) {
        self.has_results = true;
        self.flush_explanation();
        for (_, note) in std::mem::take(&mut self.early_warnings) {
            self.push_note(note);
        }
    }

    /// Warns of something that was not read, if the input turns out to be about puzzles.
    pub(crate) fn warn(&mut self, cells: usize, note: Note) {
        if self.has_results {
            self.push_note(note);
        } else if self.early_warnings.len() < MAX_EARLY_WARNINGS {
            self.early_warnings.push((cells, note));
        }
    }

    /// Adds a note, unless the input has had one with the same words.
    pub(crate) fn push_assumption(&mut self, note: Note) {
        if !self.assumptions.contains(&note.text) {
            self.assumptions.push(note.text.clone());
            self.push_note(note);
        }
    }

    /// Adds an explanation, merging it with the previous one if they have the same text.
    pub(crate) fn explain(&mut self, note: Note) {
        match &mut self.open_explanation {
            Some(open) if open.text == note.text && open.last <= note.last => open.last = note.last,
            _ => {
                self.flush_explanation();
                self.open_explanation = Some(note);
            }
        }
    }

    /// Ends an input with its last error, if it has one. If there was no result, the nearest miss
    /// is reported first: of the warnings about at least `min_cells` cells, the one closest to 81.
    pub(crate) fn end(&mut self, error: Option<Event>, min_cells: usize) {
        self.early_warnings.retain(|&(cells, _)| cells >= min_cells);
        self.flush_explanation();
        let distance = |(cells, _): &(usize, Note)| cells.abs_diff(crate::grid::CLASSIC_CELLS);
        if let Some((_, note)) =
            std::mem::take(&mut self.early_warnings).into_iter().min_by_key(distance)
        {
            self.push_note(Note { kind: NoteKind::NearestMiss, ..note });
        }
        self.events.extend(error);
    }

    fn flush_explanation(&mut self) {
        if let Some(note) = self.open_explanation.take() {
            self.push_note(note);
        }
    }

    fn push_note(&mut self, note: Note) {
        self.note_count += 1;
        let (first, last) = (self.origin(note.first), self.origin(note.last));
        self.events.push_back(Event::Note(Note { first, last, ..note }));
    }
}
