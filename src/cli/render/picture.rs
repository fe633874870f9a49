//! An answer as drawings, and the SVG or PDF file that they make.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use sudoku::logic::Rating;
use sudoku::printer::{self, Booklet, Drawing, Narration};

use super::subject::{Place, Subject};
use crate::cli::answer::{Answer, View};
use crate::cli::format::Format;

/// Roughly the memory that a drawing takes for each digit in it.
const BYTES_PER_DIGIT: usize = 12;

/// A cell with pencil marks holds about this many.
const USUAL_MARKS: usize = 4;

/// The drawings of one file may take as much memory as this many full 9x9 grids.
const MOST_GRIDS: usize = 250_000;

pub(crate) struct Picture {
    drawing: Drawing,
    role: Role,
    digits: usize,
}

/// New puzzles are numbered as they reach the album, where their order is known.
enum Role {
    Captioned,
    NewPuzzle(Option<Rating>),
    Solution,
}

impl Picture {
    pub(super) fn bytes(&self) -> usize {
        self.digits * BYTES_PER_DIGIT
    }
}

pub(super) fn draw(
    subject: &Subject,
    answer: &Answer,
    place: Option<Place>,
    mut add: impl FnMut(Picture),
) {
    let (puzzle, cells) = (subject.figure(), subject.puzzle.shape().size().pow(2));
    let digits = if subject.puzzle.has_marks() { USUAL_MARKS * cells } else { cells };
    let mut add_steps = |steps: &Narration| {
        for drawing in steps.drawings() {
            add(Picture { drawing, role: Role::Captioned, digits: USUAL_MARKS * cells });
        }
    };
    let (figure, caption) = match &answer.view {
        View::Hidden => return,
        View::Status => (puzzle, answer.status.name()),
        View::Number(number) => (puzzle, number.as_ref()),
        View::Figure(figure) => (*figure, ""),
        View::Captioned { figure, caption, .. } => (figure.unwrap_or(puzzle), caption.as_str()),
        View::Steps(steps) => return add_steps(steps),
        View::Walk { steps, solved, summary, .. } => {
            add_steps(steps);
            (*solved, summary.as_str())
        }
        View::New { rating } => {
            add(Picture { drawing: puzzle.draw(), role: Role::NewPuzzle(rating()), digits });
            let solution = answer.solution.map(|solution| puzzle.filled(solution).draw());
            return solution
                .into_iter()
                .for_each(|drawing| add(Picture { drawing, role: Role::Solution, digits }));
        }
    };
    let place = place.map(|place| place.to_string()).unwrap_or_default();
    add(Picture {
        drawing: figure.draw().caption(&place).caption(caption),
        role: Role::Captioned,
        digits,
    });
}

/// The pictures of one file. They wait for its end, where their number decides the layout.
#[derive(Clone)]
pub(crate) struct Album {
    format: Format,
    booklet: Booklet,
    front: Vec<Drawing>,
    back: Vec<Drawing>,
    digits: usize,
}

impl Album {
    pub(super) fn new(format: Format, booklet: Booklet) -> Self {
        Self { format, booklet, front: Vec::new(), back: Vec::new(), digits: 0 }
    }

    pub(crate) fn add(&mut self, Picture { drawing, role, digits }: Picture) -> Result<()> {
        self.digits += digits;
        ensure!(
            self.digits <= MOST_GRIDS * 81,
            "one file holds at most {MOST_GRIDS} pictures of 9x9 grids, and fewer of steps or of larger grids; split the input"
        );
        let puzzles = self.front.len();
        match role {
            Role::Captioned => self.front.push(drawing),
            Role::NewPuzzle(rating) => {
                let rating = rating.map(|rating| format!(" · {} ({rating})", rating.band()));
                self.front.push(drawing.caption(&format!(
                    "Puzzle {}{}",
                    puzzles + 1,
                    rating.unwrap_or_default()
                )));
            }
            Role::Solution => self.back.push(drawing.caption(&format!("Solution {puzzles}"))),
        }
        Ok(())
    }

    /// Writes nothing if the format is not a picture.
    pub(crate) fn write(mut self, out: impl Write) -> io::Result<()> {
        match self.format {
            Format::Svg => {
                self.front.append(&mut self.back);
                printer::write_svg(&self.front, out)
            }
            Format::Pdf => self.booklet.write_pdf(&self.front, &self.back, out),
            _ => Ok(()),
        }
    }
}
