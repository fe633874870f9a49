//! A whole puzzle in separate cells on one line, perhaps between an id and a solution.

use crate::grid::CLASSIC_CELLS;
use crate::parser::cells::{CellRow, Fit, Symbol};
use crate::parser::matching::{Content, Context, How, Match, RawGrid};
use crate::parser::names::Meaning;
use crate::parser::resolve::{Bond, beside};
use crate::parser::thresholds::{HALF, MOST_EXTRA_COLUMNS};

/// The columns of a table that has a column for each cell.
#[derive(Clone, Copy, PartialEq)]
struct Columns {
    width: usize,
    /// So many come before the first cell.
    lead: usize,
}

/// Lines of separate cells. Once their columns are known, a line that has others is damaged.
#[derive(Default)]
pub(crate) struct Series {
    columns: Option<Columns>,
    has_had_line: bool,
    /// More than one line has had these columns, so the first was not itself damaged.
    is_confirmed: bool,
}

impl Series {
    pub(crate) fn read(&mut self, row: &CellRow, context: &Context) -> Vec<Match> {
        // The first line may have lost a cell, so a second that is wider can overrule it.
        let known = self.columns.filter(|it| it.width >= row.width() || self.is_confirmed);
        let is_in_series = std::mem::replace(&mut self.has_had_line, true);
        let columns = known.or_else(|| columns_of(row, context, is_in_series)).or(self.columns);
        let is_near = |columns: &Columns| {
            HALF.is_exceeded(row.width().min(columns.width), row.width().max(columns.width))
        };
        let Some(columns @ Columns { width, lead }) = columns.filter(is_near) else {
            return vec![context.weigh(RawGrid::sequence(row, &context.options))];
        };
        self.is_confirmed |= self.columns == Some(columns) && width == row.width();
        self.columns = Some(columns);
        if width != row.width() {
            let end = row.width().saturating_sub((width - lead) % CLASSIC_CELLS).max(lead);
            return vec![weigh(row, lead..end, context)];
        }
        let starts = (lead..=width - CLASSIC_CELLS).step_by(CLASSIC_CELLS);
        let member = |start| (Meaning::Unknown, weigh(row, start..start + CLASSIC_CELLS, context));
        let mut members: Vec<_> = starts.map(member).collect();
        beside::sort_out(&mut members, Bond::Line);
        if let (Content::Puzzle(_, how), true) =
            (&mut members[0].1.content, width % CLASSIC_CELLS > 0)
        {
            let last = lead + CLASSIC_CELLS;
            *how = How::Assuming(format!("from fields {} to {last} of its line", lead + 1).into());
        }
        members.into_iter().map(|(_, found)| found).collect()
    }
}

fn weigh(row: &CellRow, cells: std::ops::Range<usize>, context: &Context) -> Match {
    let places = row.places.get(cells.clone()).unwrap_or_default().to_vec();
    let part =
        CellRow { places, ..CellRow::new(&row.line, row.tokens[cells].to_vec(), row.separation) };
    context.weigh(RawGrid::sequence(&part, &context.options))
}

/// Where the cells of a 9x9 puzzle lie among the fields, if that is beyond doubt.
fn columns_of(row: &CellRow, context: &Context, is_in_series: bool) -> Option<Columns> {
    let (width, extra) = (row.width(), row.width() % CLASSIC_CELLS);
    if !(1..=2).contains(&(width / CLASSIC_CELLS)) || extra > MOST_EXTRA_COLUMNS {
        return None;
    }
    let is_cell = |symbol: Symbol| matches!(symbol, Symbol::Char(_) | Symbol::Empty);
    let ids = row.symbols().take_while(|&symbol| !is_cell(symbol)).count();
    let notes = row.symbols().rev().take_while(|&symbol| !is_cell(symbol)).count();
    let is_proper = |&lead: &usize| {
        let found = weigh(row, lead..lead + CLASSIC_CELLS, context);
        found.entry().is_some_and(|entry| Fit::of(entry.puzzle.givens()) == Fit::Proper)
    };
    // An id of one digit looks like a cell, and so only the puzzle can tell.
    let leads: Vec<usize> = match extra.checked_sub(notes)? {
        _ if ids + notes == extra && width != CLASSIC_CELLS => vec![ids],
        // After other puzzles, a lone line with a cell too many is a damaged one.
        _ if extra > 0 && context.known.is_some() && !is_in_series => return None,
        most => (ids..=most).filter(is_proper).collect(),
    };
    if let [lead] = leads[..] { Some(Columns { width, lead }) } else { None }
}
