//! Web pages and workbooks, written out as text, with the line or row that each line came from.

use std::io::Cursor;

use super::reader::Reader;
use super::types::{Event, ReadError, ReadOptions};

/// A sheet, a script, or the text between scripts. Nothing carries over from one to the next.
#[derive(Default)]
pub(crate) struct Transcript {
    text: Vec<u8>,
    origins: Vec<u64>,
}

impl Transcript {
    pub(crate) fn add_line(&mut self, text: &[u8], origin: u64) {
        for line in text.split(|&byte| byte == b'\n') {
            self.text.extend(line.iter().filter(|&&byte| byte != b'\r' && byte != 0).chain(b"\n"));
            self.origins.push(origin);
        }
    }

    /// Adds a table's row, with tabs between its fields.
    pub(crate) fn add_row(&mut self, fields: impl Iterator<Item = impl AsRef<str>>, origin: u64) {
        let mut line = String::new();
        for (nth, field) in fields.enumerate() {
            let field = field.as_ref().trim();
            line.extend((nth > 0).then_some('\t'));
            if field.contains(['\t', '\n', '"']) {
                line += &format!("\"{}\"", field.replace('"', "\"\""));
            } else {
                line += field;
            }
        }
        self.add_line(line.as_bytes(), origin);
    }
}

type TextReader = Reader<Cursor<Vec<u8>>>;

/// What some transcripts hold, at the places that their lines came from.
pub(crate) struct Events {
    waiting: std::vec::IntoIter<Transcript>,
    open: Option<(TextReader, Vec<u64>)>,
    options: ReadOptions,
}

impl Events {
    pub(crate) fn new(transcripts: Vec<Transcript>, options: &ReadOptions) -> Self {
        Self { waiting: transcripts.into_iter(), open: None, options: options.clone() }
    }
}

impl Iterator for Events {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        loop {
            if let Some((reader, origins)) = &mut self.open
                && let Some(event) = reader.next_event()
            {
                return Some(moved(event, |line| {
                    origins.get(line as usize - 1).map_or(1, |&it| it)
                }));
            }
            let Transcript { text, origins } = self.waiting.next()?;
            self.open = Some((Reader::of_text(Cursor::new(text), self.options.clone()), origins));
        }
    }
}

fn moved(mut event: Event, origin: impl Fn(u64) -> u64) -> Event {
    match &mut event {
        Event::Puzzle(entry) => entry.line = origin(entry.line),
        Event::Note(note) => (note.first, note.last) = (origin(note.first), origin(note.last)),
        Event::Error(ReadError::Invalid(error)) => {
            *error = error.clone().moved_to(origin(error.line()), error.column())
        }
        Event::Error(_) => {}
    }
    event
}
