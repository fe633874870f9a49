//! An answer of several lines, with its figures in a boxed grid, in plain rows or on a line.

use sudoku::parser::Layout;
use sudoku::printer::{Figure, Look, wrap};

use super::kept;
use super::lesson::{Told, lesson};
use super::subject::{Place, Subject};
use crate::cli::answer::{Answer, View};
use crate::cli::format::Format;
use crate::cli::terminal::{self, Size};

pub(super) struct Block<'a> {
    out: &'a mut Vec<u8>,
    format: Format,
    look: Look,
    /// The size of the terminal, if the text is for one.
    window: Option<Size>,
}

impl<'a> Block<'a> {
    pub(super) fn new(
        out: &'a mut Vec<u8>,
        format: Format,
        look: Look,
        window: Option<Size>,
    ) -> Self {
        Self { out, format, look, window }
    }

    /// The steps of a hint that someone is waiting for are returned, to be shown key by key.
    pub(super) fn append(
        &mut self,
        subject: &Subject,
        answer: &Answer,
        place: Option<Place>,
    ) -> Option<Vec<Told>> {
        place.inspect(|place| self.words(&format!("# {place}")));
        subject
            .kept
            .map(kept::title)
            .filter(|it| !it.is_empty())
            .inspect(|it| self.words(&format!("# {it}")));
        let (puzzle, solved) = (subject.figure(subject.puzzle), subject.solved(answer));
        let grids = (self.format != Format::Line).then_some(self.look);
        let shows_picture = self.window.is_some() && subject.layout == Layout::Picture;
        match &answer.view {
            // The givens come first, so that a glance checks them against the picture.
            View::Figure if shows_picture && solved.is_some() => {
                self.words("Read from the picture:");
                self.figure(puzzle);
                self.solution(solved);
            }
            View::Figure => self.figure(solved.unwrap_or(puzzle)),
            View::Captioned(view) => {
                view.grid
                    .iter()
                    .for_each(|grid| self.figure(subject.figure(grid).marked(&view.marked)));
                self.sentences(&view.caption);
            }
            View::Steps(view) => {
                if let Some(size) = self.window
                    && view.walk.is_none()
                    && subject.has_attention()
                    && !terminal::is_dumb()
                    && terminal::has_keyboard()
                {
                    return Some(lesson(view, subject.alphabet, grids, size));
                }
                if let Some((start, _)) = &view.walk {
                    self.figure(subject.figure(start));
                    self.words("");
                }
                let narration = view.narration(subject.alphabet);
                self.window
                    .map_or(narration, |size| narration.columns(size.columns))
                    .append_text(self.out, grids);
                if let Some((_, summary)) = &view.walk {
                    self.out.extend((!view.steps.is_empty()).then_some(b'\n'));
                    self.solution(solved);
                    self.sentences(summary);
                }
            }
            View::New(_) => {
                self.figure(puzzle);
                self.solution(solved);
            }
            _ => self.words(answer.status.name()),
        }
        None
    }

    fn solution(&mut self, solved: Option<Figure>) {
        if let Some(solved) = solved {
            self.words("Solution:");
            self.figure(solved);
        }
    }

    fn sentences(&mut self, text: &str) {
        match self.window {
            Some(size) => self.words(&wrap(text, size.columns)),
            None => self.words(text),
        }
    }

    fn words(&mut self, words: &str) {
        self.out.extend(words.bytes().chain([b'\n']));
    }

    fn figure(&mut self, figure: Figure) {
        match self.format {
            Format::Grid => figure.append_grid(self.out, self.look),
            Format::Plain => figure.append_plain(self.out),
            _ => self.words(&figure.to_string()),
        }
    }
}
