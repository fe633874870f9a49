//! A whole puzzle in separate cells on one line, perhaps between an id and a solution.

use crate::grid::CLASSIC_CELLS;
use crate::parser::cells::{Proposal, Row, Symbol};
use crate::parser::judge::beside::{self, Bond};
use crate::parser::judge::fit::Fit;
use crate::parser::judge::names::Meaning;
use crate::parser::judge::thresholds::{HALF, MOST_EXTRA_COLUMNS};
use crate::parser::judge::{Finding, How, Judge, Verdict};

/// The columns of a table that has a column for each cell.
#[derive(Clone, Copy, PartialEq)]
struct Columns {
    width: usize,
    /// So many come before the first cell.
    lead: usize,
}

/// Lines of separate cells. Once their columns are known, a line that has others is damaged.
#[derive(Default)]
pub(super) struct Series {
    columns: Option<Columns>,
    has_had_line: bool,
    /// More than one line has had these columns, so the first was not itself damaged.
    is_confirmed: bool,
}

impl Series {
    pub(super) fn read(&mut self, row: &Row, judge: &Judge) -> Vec<Finding> {
        // The first line may have lost a cell, so a second that is wider can overrule it.
        let known = self.columns.filter(|it| it.width >= row.width() || self.is_confirmed);
        let is_in_series = std::mem::replace(&mut self.has_had_line, true);
        let columns = known.or_else(|| columns_of(row, judge, is_in_series)).or(self.columns);
        let is_near = |columns: &Columns| {
            HALF.is_exceeded(row.width().min(columns.width), row.width().max(columns.width))
        };
        let Some(columns @ Columns { width, lead }) = columns.filter(is_near) else {
            return vec![judge.weigh(Proposal::sequence(row, &judge.options))];
        };
        self.is_confirmed |= self.columns == Some(columns) && width == row.width();
        self.columns = Some(columns);
        if width != row.width() {
            let end = row.width().saturating_sub((width - lead) % CLASSIC_CELLS).max(lead);
            return vec![weigh(row, lead..end, judge)];
        }
        let starts = (lead..=width - CLASSIC_CELLS).step_by(CLASSIC_CELLS);
        let member = |start| (Meaning::Unknown, weigh(row, start..start + CLASSIC_CELLS, judge));
        let mut members: Vec<_> = starts.map(member).collect();
        beside::sort_out(&mut members, Bond::Line);
        if let (Verdict::Read(_, how), true) =
            (&mut members[0].1.verdict, width % CLASSIC_CELLS > 0)
        {
            let last = lead + CLASSIC_CELLS;
            *how = How::Assuming(format!("from fields {} to {last} of its line", lead + 1).into());
        }
        members.into_iter().map(|(_, finding)| finding).collect()
    }
}

fn weigh(row: &Row, cells: std::ops::Range<usize>, judge: &Judge) -> Finding {
    let places = row.places.get(cells.clone()).unwrap_or_default().to_vec();
    let part = Row { places, ..Row::new(&row.line, row.tokens[cells].to_vec(), row.separation) };
    judge.weigh(Proposal::sequence(&part, &judge.options))
}

/// Where the cells of a 9x9 puzzle lie among the fields, if that is beyond doubt.
fn columns_of(row: &Row, judge: &Judge, is_in_series: bool) -> Option<Columns> {
    let (width, extra) = (row.width(), row.width() % CLASSIC_CELLS);
    if !(1..=2).contains(&(width / CLASSIC_CELLS)) || extra > MOST_EXTRA_COLUMNS {
        return None;
    }
    let is_cell = |symbol: Symbol| matches!(symbol, Symbol::Char(_) | Symbol::Empty);
    let ids = row.symbols().take_while(|&symbol| !is_cell(symbol)).count();
    let notes = row.symbols().rev().take_while(|&symbol| !is_cell(symbol)).count();
    let is_proper = |&lead: &usize| {
        let finding = weigh(row, lead..lead + CLASSIC_CELLS, judge);
        finding.entry().is_some_and(|entry| Fit::of(entry.puzzle.givens()) == Fit::Proper)
    };
    // An id of one digit looks like a cell, and so only the puzzle can tell.
    let leads: Vec<usize> = match extra.checked_sub(notes)? {
        _ if ids + notes == extra && width != CLASSIC_CELLS => vec![ids],
        // After other puzzles, a lone line with a cell too many is a damaged one.
        _ if extra > 0 && judge.known.is_some() && !is_in_series => return None,
        most => (ids..=most).filter(is_proper).collect(),
    };
    if let [lead] = leads[..] { Some(Columns { width, lead }) } else { None }
}
