//! What `picture` finds on each page, as puzzles, errors and notes. A page counts as a line.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Read};

use super::decode::pages::Pages;
use super::decoration::Decoration;
use super::progress::Notes;
use super::reading::{Expected, GridResult, Reading};
use super::survey::{Found, survey};
use crate::grid::{Cell, Digit, Grid};
use crate::parser::cells::{GameCell, game, with_rules};
use crate::parser::input::read_whole;
use crate::parser::types::{
    Entry, Event, Fault, Layout, Note, NoteKind, ParseError, ReadError, ReadOptions,
};

const TOO_LARGE: &str = "this file is larger than 64 MiB; scale it down, or split it";
const NO_GRID: &str = "no sudoku is found in this picture; show the whole grid with its givens, in focus and not mirrored, or type its digits";
const CAVEAT: &str =
    "the picture may be misread, or may show rules or a player's digits that were not seen as such";

/// Few published puzzles have givens in more than this share of their cells.
const MOST_GIVENS: f32 = 0.56;

pub(crate) struct Events {
    pages: Pages,
    page: u64,
    options: ReadOptions,
    ready: VecDeque<Event>,
    /// The solutions of the puzzles so far, which a later page may print.
    solutions: HashSet<Grid>,
    has_results: bool,
    /// The numbers of the pages without a grid.
    bare_pages: Vec<String>,
}

impl Events {
    pub(crate) fn new(input: impl Read, options: &ReadOptions) -> io::Result<Self> {
        let bytes = read_whole(input)?.ok_or_else(|| io::Error::other(TOO_LARGE))?;
        let pages = Pages::of(bytes, options.timeout)?;
        let (ready, solutions, bare_pages) = Default::default();
        Ok(Self {
            pages,
            page: 0,
            options: options.clone(),
            ready,
            solutions,
            has_results: false,
            bare_pages,
        })
    }

    pub(crate) fn next(&mut self) -> Result<Option<Event>, ReadError> {
        while self.ready.is_empty() {
            let Some(page) = self.pages.next() else { return self.end() };
            self.page += 1;
            let expected =
                Expected { shape: self.options.shape, rules: self.options.rules.as_deref() };
            let found = survey(&page.map_err(io::Error::other)?, expected);
            self.bare_pages.extend(found.is_empty().then(|| self.page.to_string()));
            found.into_iter().for_each(|found| self.tell(found));
        }
        Ok(self.ready.pop_front())
    }

    fn end(&mut self) -> Result<Option<Event>, ReadError> {
        let pages = std::mem::take(&mut self.bare_pages);
        if !self.has_results {
            return Err(ReadError::NoPuzzle(NO_GRID));
        } else if !pages.is_empty() {
            let noun = if pages.len() == 1 { "page" } else { "pages" };
            self.note(
                NoteKind::Assumption,
                format!("no sudoku is found on {noun} {}", pages.join(", ")),
            );
        }
        Ok(self.ready.pop_front())
    }

    fn tell(&mut self, Found { verdict, is_full, is_minor, .. }: Found) {
        match verdict {
            GridResult::Read(Reading { solution: Some(solution), .. })
                if is_full && self.solutions.contains(&solution) =>
            {
                self.explain("the solution of an earlier puzzle")
            }
            _ if is_full && is_minor => {
                self.explain("a small full grid beside a puzzle, as an old solution is")
            }
            GridResult::Illegible(..) | GridResult::CutOff if is_minor => self.note(
                NoteKind::Warning,
                "not read: a smaller grid on this page is cut off or not legible".into(),
            ),
            GridResult::Read(reading) => self.tell_puzzle(reading),
            GridResult::Variant(decoration, digits) => {
                self.refuse(fault_of(decoration), Some(rows(&digits, &[])))
            }
            GridResult::Illegible(digits, doubts) => {
                self.refuse(Fault::Illegible(Cell::list(&doubts)), Some(rows(&digits, &doubts)))
            }
            GridResult::OtherSize(size) => self.refuse(Fault::PictureSize(size), None),
            GridResult::CutOff => self.refuse(Fault::CutOff, None),
        }
    }

    fn tell_puzzle(&mut self, Reading { givens, first_sight, solution, notes }: Reading) {
        let mut entry = match self.entry(&givens, &notes) {
            Ok(entry) => entry,
            Err(error) => return self.result(Event::Error(error.into())),
        };
        let shape = givens.shape();
        self.explain(&format!("a {0}x{0} puzzle in a picture", shape.size()));
        let name = |digit: Option<Digit>| digit.map_or("blank".into(), |digit| digit.to_string());
        let changed = shape.cells().filter(|&cell| givens.get(cell) != first_sight.get(cell));
        let changes: Vec<String> = changed
            .map(|cell| {
                format!(
                    "{cell} as {} and not {}",
                    name(givens.get(cell)),
                    name(first_sight.get(cell))
                )
            })
            .collect();
        if !changes.is_empty() {
            self.note(
                NoteKind::Assumption,
                format!("read {}, since the puzzle then has one solution", changes.join(", ")),
            );
        }
        let is_crowded = givens.filled().count() as f32 > MOST_GIVENS * shape.cell_count() as f32;
        if (is_crowded || notes.is_begun) && notes.digits.iter().all(Option::is_none) {
            let text =
                "all the digits look alike and are read as givens, though some may be a player's";
            self.note(NoteKind::Assumption, text.into());
        }
        if !notes.illegible.is_empty() && self.options.awaits_progress {
            self.note(
                NoteKind::Warning,
                format!(
                    "the player's writing in {} could not be read",
                    Cell::list(&notes.illegible)
                ),
            );
        }
        entry.set_illegible(&notes.illegible);
        self.options.answers.is_some().then(|| entry.take_progress_as_answer());
        entry.set_caveat(Some(CAVEAT).filter(|_| solution.is_none()));
        self.result(Event::Puzzle(entry));
        match solution {
            Some(solution) => self.solutions.extend((!givens.is_full()).then_some(solution)),
            None => self.note(NoteKind::Transcript, rows(&givens, &[])),
        }
    }

    fn entry(&self, givens: &Grid, notes: &Notes) -> Result<Entry, ParseError> {
        let square = |(cell, (&digit, &marks))| match givens.get(cell) {
            Some(given) => GameCell::Given(given),
            None => Option::map_or(digit, GameCell::Open(marks), GameCell::Placed),
        };
        let shape = givens.shape();
        let squares: Vec<GameCell> =
            shape.cells().zip(notes.digits.iter().zip(&notes.marks)).map(square).collect();
        let entry = game(&squares, shape, self.page, Layout::Picture)
            .expect("only the shape's digits are read");
        with_rules(entry, self.options.added_rules().to_vec(), |_, fault| {
            ParseError::new(fault, self.page, 1)
        })
    }

    fn refuse(&mut self, fault: Fault, transcript: Option<String>) {
        self.result(Event::Error(ParseError::new(fault, self.page, 1).into()));
        transcript.into_iter().for_each(|rows| self.note(NoteKind::Transcript, rows));
    }

    fn result(&mut self, event: Event) {
        self.has_results = true;
        self.ready.push_back(event);
    }

    fn explain(&mut self, text: &str) {
        if self.options.explains {
            self.note(NoteKind::Explanation, text.into());
        }
    }

    fn note(&mut self, kind: NoteKind, text: String) {
        self.ready.push_back(Event::Note(Note { kind, first: self.page, last: self.page, text }));
    }
}

fn fault_of(decoration: Decoration) -> Fault {
    match decoration {
        Decoration::Cages => Fault::Variant("cages (killer)"),
        Decoration::Regions => Fault::Variant("irregular boxes (jigsaw)"),
        Decoration::Diagonals => Fault::Shaded("diagonal"),
        Decoration::Windows => Fault::Shaded("windoku"),
    }
}

/// A grid that reads back, with the marks that `check` uses on the cells in doubt.
fn rows(grid: &Grid, doubts: &[Cell]) -> String {
    let word = |cell: Cell| match (grid.get(cell), doubts.contains(&cell)) {
        (Some(digit), true) => format!(" *{digit}"),
        (Some(digit), false) => format!("  {digit}"),
        (None, true) => "  ?".into(),
        (None, false) => "  .".into(),
    };
    let words: Vec<String> = grid.shape().cells().map(word).collect();
    words.chunks(grid.shape().size()).map(<[String]>::concat).collect::<Vec<_>>().join("\n")
}
