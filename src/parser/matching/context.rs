//! The one place that decides whether cells are read, refused or skipped, and can say why.
//!
//! Clashes are the main evidence: twenty digits in the wrong places almost always clash, and a
//! sudoku's almost never do. `Context` weighs one proposal at a time. Where that is not enough, its
//! verdict names what it `Condition` from the rest of the input, and the `Resolver` waits to see.

use super::confidence::Confidence;
use super::evidence::Evidence;
use super::found::{Condition, Content, How, Match, Reason};
use super::raw_grid::RawGrid;
use super::role::Role;
use crate::grid::Shape;
use crate::parser::cells::{Fit, fit};
use crate::parser::names::Meaning;
use crate::parser::thresholds::HALF;
use crate::parser::types::{Entry, Fault, Layout, ParseError, ReadOptions};

pub(crate) struct Context {
    pub(crate) options: ReadOptions,
    /// What the last sure puzzle was like, and so what the next is expected to be.
    pub(crate) known: Option<Known>,
    /// How many lines and values have been text.
    pub(crate) texts: u64,
    /// What has been decided and not yet booked.
    pub(crate) matches: Vec<Match>,
}

#[derive(Clone, Copy)]
pub(crate) struct Known {
    pub(crate) size: usize,
    pub(crate) layout: Layout,
}

impl Context {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self { options, known: None, texts: 0, matches: Vec::new() }
    }

    pub(crate) fn known_size(&self) -> Option<usize> {
        self.known.map(|known| known.size)
    }

    /// Queues a found for the resolver, and learns from it what the input is like.
    pub(crate) fn report(&mut self, found: Match) {
        match &found.content {
            Content::Puzzle(entry, _) if found.is_sure() => {
                self.known = Some(Known { size: found.size, layout: entry.layout })
            }
            Content::Skipped(Reason::Beside(_)) => {}
            Content::Skipped(_) => self.texts += found.last - found.first + 1,
            _ => self.texts += u64::from(found.is_empty_record()),
        }
        self.matches.push(found);
    }

    /// Passes over a title or prose.
    pub(crate) fn pass(&mut self, line: u64, text: &[u8]) {
        self.report(Match::new(
            line,
            line,
            Content::Skipped(Reason::Text(Meaning::of_title(text))),
        ));
    }

    /// Reports that the input is broken or past a limit, which matters only in a file of puzzles.
    pub(crate) fn breakdown(&mut self, error: ParseError) {
        // Much markup is not well-formed, and with no puzzle in it that is no matter.
        if self.known.is_none() && matches!(error.fault(), Fault::Xml(_)) {
            let miss = Reason::NearMiss(error.fault().to_string().into());
            return self.report(Match::new(error.line(), error.line(), Content::Skipped(miss)));
        }
        let condition =
            self.known.map_or(Condition::Support("it is no puzzle"), |_| Condition::None);
        self.report(Match { condition, size: Shape::CLASSIC.size(), ..Match::refusal(error) });
    }

    /// Whether 81 digits and dots need no weighing, since the last puzzle was like them.
    pub(crate) fn expects_classic(&self) -> bool {
        self.known_size() == Some(Shape::CLASSIC.size()) && self.options.reads_plain_lines()
    }

    /// A sure found of a puzzle, without weighing it.
    pub(crate) fn accept(&self, entry: Entry) -> Match {
        let how = How::of(entry.layout);
        Match::new(entry.line, entry.line, Content::Puzzle(entry, how))
    }

    /// The verdict on some cells. It counts only once it is given to `report`.
    pub(crate) fn weigh(&self, mut grid: RawGrid) -> Match {
        let mut evidence = Evidence::of(&grid);
        let mut how = How::of(grid.layout);
        if evidence.repeats > 0 && mend_boxes(&mut grid) {
            how = How::Assuming("box by box, since its digits clash otherwise".into());
            evidence.repeats = 0;
        }
        let confidence = self.confidence(&grid, &evidence);
        let RawGrid { size, first_line, last_line, reading, .. } = grid;
        let is_unsolved = if reading.is_ok() { evidence.blanks > 0 } else { evidence.has_blanks() };
        let content = match (confidence, reading) {
            (Confidence::Sure | Confidence::Doubtful(_), Ok(entry)) => Content::Puzzle(entry, how),
            (Confidence::Sure | Confidence::Doubtful(_), Err(error)) => Content::Invalid(error),
            (Confidence::Miss(doubt), _) => {
                Content::Skipped(Reason::NearMiss(miss(size, doubt).into()))
            }
            (Confidence::Unlike(doubt), _) => Content::Skipped(Reason::Unlike(doubt)),
            (Confidence::Mask, _) => Content::Skipped(Reason::Beside(Role::Mask)),
        };
        let is_usual = evidence.is_telling() && size == Shape::CLASSIC.size();
        let is_faint = evidence.written == 0 || !is_usual && !evidence.has_drawn_blanks();
        let condition = match confidence {
            Confidence::Doubtful(why) if is_faint => Condition::StrongSupport(why),
            Confidence::Doubtful(why) => Condition::Support(why),
            _ => Condition::None,
        };
        let found = Match::new(first_line, last_line, content);
        Match { condition, size, cells: evidence.cells, is_unsolved, ..found }
    }

    /// Reports grids that follow one another with no separator. In a long table of small numbers,
    /// a few pass by chance, so they stand or fall together.
    pub(crate) fn report_run(&mut self, mut run: Vec<Match>) {
        let is_sound = |found: &&Match| {
            let clashes = found.entry().map(|entry| entry.puzzle.givens().clashes().count());
            found.is_sure() || clashes == Some(0)
        };
        if run.len() > 2 && !HALF.is_reached(run.iter().filter(is_sound).count(), run.len()) {
            let (first, last) = (run[0].first, run[run.len() - 1].last);
            let reason = Reason::Unlike("most of the grids that its rows would make have clashes");
            run = vec![Match::new(first, last, Content::Skipped(reason))];
        } else if run.iter().any(Match::is_sure) {
            run.iter_mut().for_each(|found| found.condition = Condition::None);
        }
        run.into_iter().for_each(|found| self.report(found));
    }
}

/// The words of a warning about a grid that was skipped.
pub(crate) fn miss(size: usize, doubt: &str) -> String {
    format!("this looks like a {size}x{size} grid, but {doubt}")
}

/// Reads nine rows as nine boxes, if they make a proper puzzle that way.
fn mend_boxes(grid: &mut RawGrid) -> bool {
    let Ok(entry) = &mut grid.reading else { return false };
    if entry.layout != Layout::Rows && !grid.is_separated || entry.puzzle.shape() != Shape::CLASSIC
    {
        return false;
    }
    let boxes = fit::boxes_as_rows(entry.puzzle.givens());
    let is_mended = !entry.puzzle.has_marks() && Fit::of(&boxes) == Fit::Proper;
    if is_mended {
        entry.puzzle = boxes.into();
    }
    is_mended
}
