//! The one queue that results and notes leave by.

use std::collections::VecDeque;

use crate::parser::types::{Event, Note, NoteKind, ReadError};

/// So many warnings wait for the input's first puzzle. A reader would look at no more.
const MOST_WAITING: usize = 20;

#[derive(Default)]
pub(crate) struct EventQueue {
    events: VecDeque<Event>,
    /// How many of the events are notes.
    notes: usize,
    pub(crate) has_results: bool,
    /// Warnings from before the first result, each with its number of cells.
    waiting: Vec<(usize, Note)>,
    assumptions: Vec<String>,
    /// The line or row that each line of a web page or a workbook came from.
    origins: Vec<u64>,
    /// The last explanation, which the next lines may extend.
    stretch: Option<Note>,
}

impl EventQueue {
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Event> {
        self.notes -= usize::from(matches!(self.events.front(), Some(Event::Note(_))));
        self.events.pop_front()
    }

    pub(crate) fn move_to(&mut self, events: &mut Vec<Event>, most: usize) -> usize {
        let count = most.min(self.events.len());
        if self.notes > 0 {
            self.notes -=
                self.events.range(..count).filter(|event| matches!(event, Event::Note(_))).count();
        }
        if events.is_empty() && count == self.events.len() && count > events.capacity() / 4 {
            // Trading buffers copies nothing.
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
    pub(crate) fn results(&self) -> usize {
        self.events.len() - self.notes
    }

    /// Adds a result when nothing can be waiting before it. It is built in place, for speed.
    #[inline(always)]
    pub(crate) fn push_with(&mut self, event: impl FnOnce() -> Event) {
        self.events.extend(std::iter::once_with(event));
    }

    pub(crate) fn result(&mut self, mut event: Event) {
        self.start_results();
        match &mut event {
            _ if self.origins.is_empty() => {}
            Event::Puzzle(entry) => entry.line = self.origin(entry.line),
            Event::Error(ReadError::Invalid(error)) => {
                *error = error.clone().moved_to(self.origin(error.line()), error.column())
            }
            _ => {}
        }
        self.events.push_back(event);
    }

    /// Numbers the next line of a web page or a workbook, in which several may have one origin.
    #[cfg(any(feature = "html", feature = "workbooks"))]
    pub(crate) fn add_origin(&mut self, origin: u64) -> u64 {
        self.origins.push(origin);
        self.origins.len() as u64
    }

    fn origin(&self, line: u64) -> u64 {
        self.origins.get((line as usize).wrapping_sub(1)).copied().unwrap_or(line)
    }

    /// Passes on an event that has nothing to be resolved.
    #[cfg(feature = "pictures")]
    pub(crate) fn relay(&mut self, event: Event) {
        match event {
            Event::Note(note) => self.note(note),
            result => self.result(result),
        }
    }

    pub(crate) fn start_results(&mut self) {
        self.has_results = true;
        self.end_stretch();
        std::mem::take(&mut self.waiting).into_iter().for_each(|(_, note)| self.note(note));
    }

    /// Warns of something that was not read, if the input turns out to be about puzzles.
    pub(crate) fn warn(&mut self, cells: usize, note: Note) {
        if self.has_results {
            self.note(note);
        } else if self.waiting.len() < MOST_WAITING {
            self.waiting.push((cells, note));
        }
    }

    /// Adds a note, unless the input has had one with the same words.
    pub(crate) fn assume(&mut self, note: Note) {
        if !self.assumptions.contains(&note.text) {
            self.assumptions.push(note.text.clone());
            self.note(note);
        }
    }

    pub(crate) fn explain(&mut self, note: Note) {
        match &mut self.stretch {
            Some(stretch) if stretch.text == note.text && stretch.last <= note.last => {
                stretch.last = note.last
            }
            _ => {
                self.end_stretch();
                self.stretch = Some(note);
            }
        }
    }

    /// Ends an input with its last error, if it has one. Its nearest miss must have so many cells.
    pub(crate) fn end(&mut self, error: Option<Event>, fewest_cells: usize) {
        self.waiting.retain(|&(cells, _)| cells >= fewest_cells);
        self.end_stretch();
        let distance = |(cells, _): &(usize, Note)| cells.abs_diff(crate::grid::CLASSIC_CELLS);
        if let Some((_, note)) = std::mem::take(&mut self.waiting).into_iter().min_by_key(distance)
        {
            self.note(Note { kind: NoteKind::NearestMiss, ..note });
        }
        self.events.extend(error);
    }

    fn end_stretch(&mut self) {
        self.stretch.take().into_iter().for_each(|note| self.note(note));
    }

    fn note(&mut self, note: Note) {
        self.notes += 1;
        let (first, last) = (self.origin(note.first), self.origin(note.last));
        self.events.push_back(Event::Note(Note { first, last, ..note }));
    }
}
