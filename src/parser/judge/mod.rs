//! The one place that decides whether cells are read, refused or skipped, and can say why.
//!
//! Clashes are the main evidence: twenty digits in the wrong places almost always clash, and a
//! sudoku's almost never do. `Judge` weighs one proposal at a time. Where that is not enough, its
//! verdict names what it `Needs` from the rest of the input, and the `Ledger` waits to see.

mod belief;
pub(super) mod beside;
pub(super) mod claim;
mod evidence;
mod finding;
pub(super) mod fit;
mod ledger;
pub(super) mod names;
mod outbox;
mod role;
pub(super) mod rows;
pub(super) mod scraps;
pub(super) mod thresholds;

pub(super) use finding::{Finding, How, Move, Needs, Outline, Reason, Verdict};
pub(super) use ledger::Ledger;
pub(super) use role::Role;

use self::belief::Belief;
use self::evidence::Evidence;
use self::fit::Fit;
use self::names::Meaning;
use self::thresholds::HALF;
use super::cells::Proposal;
use super::fault::Fault;
use super::{Entry, Layout, ParseError, ReadOptions};
use crate::grid::Shape;

pub(crate) struct Judge {
    pub(crate) options: ReadOptions,
    /// What the last sure puzzle was like, and so what the next is expected to be.
    pub(crate) known: Option<Known>,
    /// How many lines and values have been text.
    pub(crate) texts: u64,
    /// What has been decided and not yet booked.
    pub(crate) findings: Vec<Finding>,
}

#[derive(Clone, Copy)]
pub(crate) struct Known {
    pub(crate) size: usize,
    pub(crate) layout: Layout,
}

impl Judge {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self { options, known: None, texts: 0, findings: Vec::new() }
    }

    pub(crate) fn known_size(&self) -> Option<usize> {
        self.known.map(|known| known.size)
    }

    /// Queues a finding for the ledger, and learns from it what the input is like.
    pub(crate) fn report(&mut self, finding: Finding) {
        match &finding.verdict {
            Verdict::Read(entry, _) if finding.is_sure() => {
                self.known = Some(Known { size: finding.size, layout: entry.layout })
            }
            Verdict::Skip(Reason::Beside(_)) => {}
            Verdict::Skip(_) => self.texts += finding.last - finding.first + 1,
            _ => self.texts += u64::from(finding.is_vacancy()),
        }
        self.findings.push(finding);
    }

    /// Passes over a title or prose.
    pub(crate) fn pass(&mut self, line: u64, text: &[u8]) {
        self.report(Finding::new(line, line, Verdict::Skip(Reason::Text(Meaning::of_title(text)))));
    }

    /// Reports that the input is broken or past a limit, which matters only in a file of puzzles.
    pub(crate) fn breakdown(&mut self, error: ParseError) {
        // Much markup is not well-formed, and with no puzzle in it that is no matter.
        if self.known.is_none() && matches!(error.fault(), Fault::Xml(_)) {
            let miss = Reason::Miss(error.fault().to_string().into());
            return self.report(Finding::new(error.line(), error.line(), Verdict::Skip(miss)));
        }
        let needs = self.known.map_or(Needs::Support("it is no puzzle"), |_| Needs::Nothing);
        self.report(Finding { needs, size: Shape::CLASSIC.size(), ..Finding::refusal(error) });
    }

    /// Whether 81 digits and dots need no weighing, since the last puzzle was like them.
    pub(crate) fn expects_classic(&self) -> bool {
        self.known_size() == Some(Shape::CLASSIC.size()) && self.options.reads_bare_lines()
    }

    /// A sure finding of a puzzle, without weighing it.
    pub(crate) fn accept(&self, entry: Entry) -> Finding {
        let how = How::of(entry.layout);
        Finding::new(entry.line, entry.line, Verdict::Read(entry, how))
    }

    /// The verdict on some cells. It counts only once it is given to `report`.
    pub(crate) fn weigh(&self, mut proposal: Proposal) -> Finding {
        let mut evidence = Evidence::of(&proposal);
        let mut how = How::of(proposal.layout);
        if evidence.repeats > 0 && mend_boxes(&mut proposal) {
            how = How::Assuming("box by box, since its digits clash otherwise".into());
            evidence.repeats = 0;
        }
        let belief = self.belief(&proposal, &evidence);
        let Proposal { size, first_line, last_line, reading, .. } = proposal;
        let is_unsolved = if reading.is_ok() { evidence.blanks > 0 } else { evidence.has_blanks() };
        let verdict = match (belief, reading) {
            (Belief::Sure | Belief::Doubtful(_), Ok(entry)) => Verdict::Read(entry, how),
            (Belief::Sure | Belief::Doubtful(_), Err(error)) => Verdict::Refuse(error),
            (Belief::Miss(doubt), _) => Verdict::Skip(Reason::Miss(miss(size, doubt).into())),
            (Belief::Unlike(doubt), _) => Verdict::Skip(Reason::Unlike(doubt)),
            (Belief::Mask, _) => Verdict::Skip(Reason::Beside(Role::Mask)),
        };
        let is_usual = evidence.is_telling() && size == Shape::CLASSIC.size();
        let is_faint = evidence.written == 0 || !is_usual && !evidence.has_drawn_blanks();
        let needs = match belief {
            Belief::Doubtful(why) if is_faint => Needs::StrongSupport(why),
            Belief::Doubtful(why) => Needs::Support(why),
            _ => Needs::Nothing,
        };
        let finding = Finding::new(first_line, last_line, verdict);
        Finding { needs, size, cells: evidence.cells, is_unsolved, ..finding }
    }

    /// Reports grids that follow one another with no separator. In a long table of small numbers,
    /// a few pass by chance, so they stand or fall together.
    pub(crate) fn report_run(&mut self, mut run: Vec<Finding>) {
        let is_sound = |finding: &&Finding| {
            let clashes = finding.entry().map(|entry| entry.puzzle.givens().clashes().count());
            finding.is_sure() || clashes == Some(0)
        };
        if run.len() > 2 && !HALF.is_reached(run.iter().filter(is_sound).count(), run.len()) {
            let (first, last) = (run[0].first, run[run.len() - 1].last);
            let reason = Reason::Unlike("most of the grids that its rows would make have clashes");
            run = vec![Finding::new(first, last, Verdict::Skip(reason))];
        } else if run.iter().any(Finding::is_sure) {
            run.iter_mut().for_each(|finding| finding.needs = Needs::Nothing);
        }
        run.into_iter().for_each(|finding| self.report(finding));
    }
}

/// The words of a warning about a grid that was skipped.
fn miss(size: usize, doubt: &str) -> String {
    format!("this looks like a {size}x{size} grid, but {doubt}")
}

/// Reads nine rows as nine boxes, if they make a proper puzzle that way.
fn mend_boxes(proposal: &mut Proposal) -> bool {
    let Ok(entry) = &mut proposal.reading else { return false };
    if entry.layout != Layout::Rows && !proposal.is_separated
        || entry.puzzle.shape() != Shape::CLASSIC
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
