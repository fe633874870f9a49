//! Writes a result of several lines. Its grids are boxed, in plain rows or on one line, depending
//! on the format.

use sudoku::parser::Layout;
use sudoku::printer::{Figure, Look, wrap};

use super::kept;
use super::paged_steps::{PagedStep, paginate};
use super::subject::{Location, Subject};
use crate::cli::answer::{Answer, View};
use crate::cli::format::Format;
use crate::cli::terminal::{self, Size};

pub(super) struct MultilineResult<'a> {
    out: &'a mut Vec<u8>,
    format: Format,
    look: Look,
    /// The size of the terminal, if the text is for one.
    terminal_size: Option<Size>,
}

impl<'a> MultilineResult<'a> {
    pub(super) fn new(
        out: &'a mut Vec<u8>,
        format: Format,
        look: Look,
        terminal_size: Option<Size>,
    ) -> Self {
        Self { out, format, look, terminal_size }
    }

    /// Appends the answer. The exception is a hint for a user at the keyboard: its steps are
    /// returned instead, for the pager to show.
    pub(super) fn append(
        &mut self,
        subject: &Subject,
        answer: &Answer,
        location: Option<Location>,
    ) -> Option<Vec<PagedStep>> {
        if let Some(location) = location {
            self.append_line(&format!("# {location}"));
        }
        if let Some(title) = subject.kept.map(kept::title).filter(|title| !title.is_empty()) {
            self.append_line(&format!("# {title}"));
        }
        let puzzle = subject.figure(subject.puzzle);
        let solved = subject.solved(answer);
        let grid_look = (self.format != Format::Line).then_some(self.look);
        let shows_picture = self.terminal_size.is_some() && subject.layout == Layout::Picture;
        match &answer.view {
            // The givens come first, so that the user can compare them with the picture.
            View::Figure if shows_picture && solved.is_some() => {
                self.append_line("Read from the picture:");
                self.append_figure(puzzle);
                self.append_solution(solved);
            }
            View::Figure => self.append_figure(solved.unwrap_or(puzzle)),
            View::Captioned(view) => {
                if let Some(grid) = &view.grid {
                    self.append_figure(subject.figure(grid).marked(&view.marked));
                }
                self.append_wrapped(&view.caption);
            }
            View::Steps(view) => {
                if let Some(size) = self.terminal_size
                    && view.walkthrough.is_none()
                    && subject.is_viewed_alone()
                    && !terminal::is_dumb()
                    && terminal::has_keyboard()
                {
                    return Some(paginate(view, subject.alphabet, grid_look, size));
                }
                if let Some((start, _)) = &view.walkthrough {
                    self.append_figure(subject.figure(start));
                    self.append_line("");
                }
                let narration = view.narration(subject.alphabet);
                self.terminal_size
                    .map_or(narration, |size| narration.columns(size.columns))
                    .append_text(self.out, grid_look);
                if let Some((_, summary)) = &view.walkthrough {
                    if !view.steps.is_empty() {
                        self.out.push(b'\n');
                    }
                    self.append_solution(solved);
                    self.append_wrapped(summary);
                }
            }
            View::BookPuzzle(_) => {
                self.append_figure(puzzle);
                self.append_solution(solved);
            }
            _ => self.append_line(answer.status.name()),
        }
        None
    }

    fn append_solution(&mut self, solved: Option<Figure>) {
        if let Some(solved) = solved {
            self.append_line("Solution:");
            self.append_figure(solved);
        }
    }

    fn append_wrapped(&mut self, text: &str) {
        match self.terminal_size {
            Some(size) => self.append_line(&wrap(text, size.columns)),
            None => self.append_line(text),
        }
    }

    fn append_line(&mut self, text: &str) {
        self.out.extend(text.bytes().chain([b'\n']));
    }

    fn append_figure(&mut self, figure: Figure) {
        match self.format {
            Format::Grid => figure.append_grid(self.out, self.look),
            Format::Plain => figure.append_plain(self.out),
            _ => self.append_line(&figure.to_string()),
        }
    }
}
