//! Turns the grids of each page into puzzles, errors and notes. Where a text has a line number, a
//! picture has a page number.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Read};

use super::decode::pages::Pages;
use super::page::{PageGrid, find_grids};
use super::progress::PlayerNotes;
use super::reading::{GridOptions, GridResult, Reading, UnreadRule};
use super::transcript::{Doubts, Transcript};
use crate::grid::rules::RuleErrorKind;
use crate::grid::{Cell, Grid};
use crate::parser::cells::{GameCell, game_entry, with_rules};
use crate::parser::input::read_whole;
use crate::parser::names::SAMURAI;
use crate::parser::types::{
    Entry, Event, Fault, Layout, Note, NoteKind, ParseError, ReadError, ReadOptions,
};

const TOO_LARGE: &str = "this file is larger than 64 MiB; scale it down, or split it";
const NO_GRID: &str = "no sudoku was found in this picture; use one that shows the whole grid, in focus and not mirrored, or type the puzzle";
const ALIKE_DIGITS: &str = "all the digits look alike, so they were all read as givens, though a player may have written some";
const CAVEAT: &str =
    "the picture may have been misread, or may show extra rules or a player's own digits";

/// Few published puzzles have givens in more than this fraction of their cells.
const MAX_USUAL_GIVENS_FRACTION: f32 = 0.56;

/// The stream of events for one picture file.
pub(crate) struct Events {
    pages: Pages,
    /// The number of the current page, counted from 1.
    page: u64,
    options: ReadOptions,
    ready: VecDeque<Event>,
    /// The solutions of the puzzles so far, which a later page may print.
    solutions: HashSet<Grid>,
    has_results: bool,
    /// The numbers of the pages without a grid.
    pages_without_grid: Vec<String>,
}

impl Events {
    pub(crate) fn new(input: impl Read, options: &ReadOptions) -> io::Result<Self> {
        let bytes = read_whole(input)?.ok_or_else(|| io::Error::other(TOO_LARGE))?;
        let pages = Pages::decode(bytes, options.timeout)?;

        Ok(Self {
            pages,
            page: 0,
            options: options.clone(),
            ready: VecDeque::new(),
            solutions: HashSet::new(),
            has_results: false,
            pages_without_grid: Vec::new(),
        })
    }

    pub(crate) fn next(&mut self) -> Result<Option<Event>, ReadError> {
        while self.ready.is_empty() {
            let Some(page) = self.pages.next() else { return self.finish() };
            self.page += 1;
            let grid_options =
                GridOptions { shape: self.options.shape, rules: self.options.rules.as_deref() };
            let grids = find_grids(&page.map_err(io::Error::other)?, grid_options);
            if grids.is_empty() {
                self.pages_without_grid.push(self.page.to_string());
            }
            for grid in grids {
                self.push_grid(grid);
            }
        }
        Ok(self.ready.pop_front())
    }

    /// After the last page, reports the pages that had no grid.
    fn finish(&mut self) -> Result<Option<Event>, ReadError> {
        let pages = std::mem::take(&mut self.pages_without_grid);
        if !self.has_results {
            return Err(ReadError::NoPuzzle(NO_GRID));
        } else if !pages.is_empty() {
            let noun = if pages.len() == 1 { "page" } else { "pages" };
            self.push_note(
                NoteKind::Assumption,
                format!("no sudoku was found on {noun} {}", pages.join(", ")),
            );
        }
        Ok(self.ready.pop_front())
    }

    fn push_grid(&mut self, PageGrid { result, is_full, is_small, .. }: PageGrid) {
        match result {
            GridResult::Read(Reading { solution: Some(solution), .. })
                if is_full && self.solutions.contains(&solution) =>
            {
                self.push_explanation("the solution of an earlier puzzle")
            }
            _ if is_full && is_small => {
                self.push_explanation("a small full grid beside a puzzle, which is probably the solution of an earlier one")
            }
            GridResult::Illegible(..) | GridResult::CutOff if is_small => self.push_note(
                NoteKind::Warning,
                "a smaller grid on this page was not read, because it is cut off or not legible".into(),
            ),
            GridResult::Read(reading) => self.push_puzzle(reading),
            GridResult::Variant(rule, transcript) => {
                let text = (!transcript.is_empty()).then(|| transcript.to_text(&Doubts::default()));
                self.push_error(fault_of(rule), text)
            }
            GridResult::Illegible(transcript, doubts) => {
                self.push_error(Fault::Illegible(doubts.to_text()), Some(transcript.to_text(&doubts)))
            }
            GridResult::OtherSize(size) => self.push_error(Fault::PictureSize(size), None),
            GridResult::CutOff => self.push_error(Fault::CutOff, None),
        }
    }

    fn push_puzzle(&mut self, reading: Reading) {
        let Reading { transcript, solution, notes, .. } = &reading;
        let as_read = || transcript.to_text(&Doubts::default());
        let mut entry = match self.entry(transcript, notes) {
            Ok(entry) => entry,
            Err(error) => {
                let fault = match error.fault() {
                    fault @ Fault::Rule(
                        RuleErrorKind::UnreachableSum { .. } | RuleErrorKind::TooLong { .. },
                    ) => Fault::Illegible(format!(
                        "in a {0}x{0}, {fault}",
                        transcript.givens.shape().size()
                    )),
                    fault => fault.clone(),
                };
                return self.push_error(fault, Some(as_read()));
            }
        };
        let givens = &transcript.givens;
        let shape = givens.shape();
        self.push_explanation(&format!("a {0}x{0} puzzle in a picture", shape.size()));
        for text in assumptions(&reading) {
            entry.add_assumption(text.clone());
            self.push_note(NoteKind::Assumption, text);
        }
        if !notes.illegible.is_empty() && self.options.awaits_progress {
            self.push_note(
                NoteKind::Warning,
                format!(
                    "the player's writing in {} could not be read",
                    Cell::list(&notes.illegible)
                ),
            );
        }
        entry.set_illegible(&notes.illegible);
        if self.options.answers.is_some() {
            entry.take_progress_as_answer();
        }
        entry.set_caveat(solution.is_none().then_some(CAVEAT));
        self.push_result(Event::Puzzle(entry));
        match solution {
            Some(_) if givens.is_full() => {}
            Some(solution) => {
                self.solutions.insert(solution.clone());
            }
            None => self.push_note(NoteKind::Transcript, as_read()),
        }
    }

    fn entry(
        &self,
        Transcript { givens, rules }: &Transcript,
        notes: &PlayerNotes,
    ) -> Result<Entry, ParseError> {
        let game_cell = |(cell, (&digit, &marks))| match givens.get(cell) {
            Some(given) => GameCell::Given(given),
            None => Option::map_or(digit, GameCell::Open(marks), GameCell::Placed),
        };
        let shape = givens.shape();
        let game_cells: Vec<GameCell> =
            shape.cells().zip(notes.digits.iter().zip(&notes.marks)).map(game_cell).collect();
        let entry = game_entry(&game_cells, shape, self.page, Layout::Picture)
            .expect("only the shape's digits are read");
        with_rules(entry, rules.clone(), |_, fault| ParseError::new(fault, self.page, 1))
    }

    fn push_error(&mut self, fault: Fault, transcript: Option<String>) {
        self.push_result(Event::Error(ParseError::new(fault, self.page, 1).into()));
        if let Some(text) = transcript {
            self.push_note(NoteKind::Transcript, text);
        }
    }

    fn push_result(&mut self, event: Event) {
        self.has_results = true;
        self.ready.push_back(event);
    }

    fn push_explanation(&mut self, text: &str) {
        if self.options.explains {
            self.push_note(NoteKind::Explanation, text.into());
        }
    }

    fn push_note(&mut self, kind: NoteKind, text: String) {
        self.ready.push_back(Event::Note(Note { kind, first: self.page, last: self.page, text }));
    }
}

/// A sentence for each thing that was assumed or changed in a reading.
fn assumptions(
    Reading { transcript, corrections, assumed_rules, notes, .. }: &Reading,
) -> Vec<String> {
    let mut sentences = Vec::new();
    if !corrections.is_empty() {
        sentences.push(format!(
            "read {}, since the puzzle then has one solution",
            corrections.join(", ")
        ));
    }
    sentences.extend(assumed_rules.iter().map(|kind| {
        format!(
            "added the rule `{}`, since the picture shows it and the puzzle then has one solution",
            kind.name()
        )
    }));
    let (givens, cells) =
        (transcript.givens.filled().count(), transcript.givens.shape().cell_count());
    let may_be_begun =
        givens as f32 > MAX_USUAL_GIVENS_FRACTION * cells as f32 || notes.has_marks && givens > 0;
    if may_be_begun && notes.digits.iter().all(Option::is_none) {
        sentences.push(ALIKE_DIGITS.into());
    }
    sentences
}

fn fault_of(rule: UnreadRule) -> Fault {
    match rule {
        UnreadRule::Cages => Fault::UnreadCages,
        UnreadRule::Overlap => Fault::Variant(SAMURAI),
        UnreadRule::Suggested(kind) => Fault::SuggestedRule(kind.name()),
    }
}
