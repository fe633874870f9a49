//! Draws answers, and collects the drawings into an SVG or PDF file.

use std::io::{self, Write};

use sudoku::Shape;
use sudoku::printer::{self, Booklet, Drawing, Title};

use super::kept;
use super::subject::{Location, Subject};
use crate::cli::answer::{Answer, View};
use crate::cli::format::Format;

/// Roughly the memory that a drawing takes for each cell, for each cell with pencil marks, and
/// for each rule.
const CELL_BYTES: usize = 12;
const MARKED_CELL_BYTES: usize = 4 * CELL_BYTES;
const RULE_BYTES: usize = 10 * CELL_BYTES;

/// The drawings of one file may take as much memory as this many 9x9 grids.
const MAX_GRIDS: usize = 250_000;

/// A drawing, with its role in the document and an estimate of its memory.
pub(crate) struct Picture {
    drawing: Drawing,
    role: PictureRole,
    /// The lines of the caption that follow its number.
    caption: String,
    pub(super) bytes: usize,
}

/// What a picture shows, which decides how it is numbered. The number is added only when the
/// picture reaches the document, where the order is known.
enum PictureRole {
    Step,
    /// A puzzle may have several results, and its number advances after the last.
    Result {
        noun: &'static str,
        is_last: bool,
    },
    /// A puzzle of a book, with a description of its difficulty.
    NewPuzzle(Option<String>),
    /// The solution to the puzzle before it, for the back of the book.
    Solution,
}

/// The lines that say which puzzle a picture is about: its kept title and its source.
pub(super) fn label(subject: &Subject, location: Option<Location>) -> String {
    let title = subject.kept.map(kept::title).unwrap_or_default();
    let location = location.map(|location| location.to_string()).unwrap_or_default();
    [title, location].join("\n")
}

/// A warning about the first character of a label that the format cannot show, if there is one.
pub(super) fn label_warning(format: Format, label: &str) -> Option<String> {
    // A caption has a plain space in place of any other white space.
    let mut characters = label.chars().filter(|character| !character.is_whitespace());
    let missing =
        characters.find(|&character| format == Format::Pdf && !Booklet::can_show(character))?;
    Some(format!(
        "the fonts of a PDF cannot show {missing:?} (U+{:04X}), so the caption has ? in its place; use -f svg to show it",
        u32::from(missing)
    ))
}

/// Draws an answer. Every picture gets the label, except that a series of steps has it only once,
/// at its end.
pub(super) fn draw(subject: &Subject, answer: &Answer, label: &str, is_last: bool) -> Vec<Picture> {
    let has_marks = subject.puzzle.has_marks() || matches!(answer.view, View::Steps(_));
    let bytes =
        cell_bytes(subject.puzzle.shape(), has_marks) + subject.puzzle.rules().len() * RULE_BYTES;
    let mut pictures = Vec::new();
    draw_view(subject, answer, is_last, |drawing, role, text| {
        pictures.push(Picture { drawing, role, caption: text.into(), bytes })
    });
    for (from_end, picture) in pictures.iter_mut().rev().enumerate() {
        if from_end == 0 || !matches!(picture.role, PictureRole::Step) {
            picture.caption = [label, &picture.caption].join("\n");
        }
    }
    pictures
}

/// Passes each drawing of an answer's view to `add`, with its role and the view's own caption.
fn draw_view(
    subject: &Subject,
    answer: &Answer,
    is_last: bool,
    mut add: impl FnMut(Drawing, PictureRole, &str),
) {
    let puzzle = subject.figure(subject.puzzle);
    let solved = subject.solved(answer);
    let (figure, caption) = match &answer.view {
        View::Hidden => return,
        View::Status => (puzzle, answer.status.name()),
        View::Number(number) => (puzzle, number.as_ref()),
        View::Figure => (solved.unwrap_or(puzzle), ""),
        View::Captioned(view) => {
            let grid = view.grid.as_ref().unwrap_or(subject.puzzle);
            (subject.figure(grid).marked(&view.marked), view.caption.as_ref())
        }
        View::Steps(view) => {
            view.narration(subject.alphabet)
                .drawings()
                .for_each(|step| add(step, PictureRole::Step, ""));
            let Some((_, summary)) = &view.walkthrough else { return };
            (solved.unwrap_or(puzzle), summary.as_str())
        }
        View::BookPuzzle(difficulty) => {
            add(puzzle.draw(), PictureRole::NewPuzzle(difficulty(subject.puzzle)), "");
            if let Some(solved) = solved {
                add(solved.draw(), PictureRole::Solution, "");
            }
            return;
        }
    };
    let shows_solution = solved.is_some() && matches!(answer.view, View::Figure | View::Steps(_));
    let noun = if shows_solution { "Solution" } else { "Puzzle" };
    add(figure.draw(), PictureRole::Result { noun, is_last }, caption);
}

fn cell_bytes(shape: Shape, has_marks: bool) -> usize {
    shape.cell_count() * if has_marks { MARKED_CELL_BYTES } else { CELL_BYTES }
}

/// Fails if one file cannot hold this many grids without pencil marks or extra rules.
pub(super) fn check_capacity(grids: u64, shape: Shape) -> io::Result<()> {
    check_bytes(cell_bytes(shape, false).saturating_mul(grids.try_into().unwrap_or(usize::MAX)))
}

fn check_bytes(bytes: usize) -> io::Result<()> {
    if bytes > MAX_GRIDS * cell_bytes(Shape::CLASSIC, false) {
        return Err(io::Error::other(format!(
            "one file holds at most {MAX_GRIDS} grids, or fewer if they are large or show steps or rules; put fewer puzzles in each file"
        )));
    }
    Ok(())
}

/// The pictures of one output file. They are held until the end, because their number decides the
/// layout.
pub(crate) struct PictureDocument {
    format: Format,
    booklet: Booklet,
    title: Title,
    front: Vec<Drawing>,
    /// The solutions at the back of a book. All other drawings are in `front`.
    back: Vec<Drawing>,
    puzzles: usize,
    bytes: usize,
}

impl PictureDocument {
    pub(super) fn new(format: Format, booklet: Booklet, title: Title) -> Self {
        Self { format, booklet, title, front: Vec::new(), back: Vec::new(), puzzles: 0, bytes: 0 }
    }

    pub(crate) fn add(
        &mut self,
        Picture { drawing, role, caption, bytes }: Picture,
    ) -> io::Result<()> {
        self.bytes += bytes;
        check_bytes(self.bytes)?;
        let number = self.puzzles + 1;
        let (part, heading) = match role {
            PictureRole::Step => (&mut self.front, None),
            PictureRole::Result { noun, is_last } => {
                self.puzzles += usize::from(is_last);
                // On paper, the number is what matches a solution to its puzzle.
                (&mut self.front, (self.format == Format::Pdf).then(|| format!("{noun} {number}")))
            }
            PictureRole::NewPuzzle(difficulty) => {
                self.puzzles += 1;
                let difficulty = difficulty.map(|grade| format!(" · {grade}")).unwrap_or_default();
                (&mut self.front, Some(format!("Puzzle {number}{difficulty}")))
            }
            PictureRole::Solution => (&mut self.back, Some(format!("Solution {}", self.puzzles))),
        };
        part.push(drawing.caption(&heading.unwrap_or_default()).caption(&caption));
        Ok(())
    }

    /// Writes nothing if the format is not a picture.
    pub(crate) fn write(&mut self, out: impl Write) -> io::Result<()> {
        match self.format {
            Format::Svg => {
                self.front.append(&mut self.back);
                printer::write_svg(&self.front, out)
            }
            Format::Pdf => self.booklet.write_titled_pdf(&self.title, &self.front, &self.back, out),
            _ => Ok(()),
        }
    }
}
