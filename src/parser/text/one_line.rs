//! Reads a puzzle that is written on one line, either as one long word or as separate cells.

use std::ops::Range;

use super::row::parsed::{Row, Separation, are_alone_on_line, are_spaced_out, offset_of_cell};
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::{
    Fit, MARKS_LENGTH, Symbol, Symbols, Token, character_tokens, marks_in_slots, nearest_size,
    plain,
};
use crate::parser::input::Line;
use crate::parser::matching::{
    CellColumns, Content, Context, History, Match, RawGrid, ReadingMethod, classify_grid,
};
use crate::parser::thresholds::{HALF, MAX_EXTRA_COLUMNS};
use crate::parser::types::{Entry, Fault, Layout, ParseError, ReadOptions};

/// A match for each long word of a row. The result is empty if no word looks like a puzzle.
pub(crate) fn read_long_words(row: &Row, context: &Context) -> Vec<Match> {
    let format = row.format();
    let read = |word: &Range<usize>| Match {
        format,
        start: Some(word.start),
        ..read_word(&row.line, word.clone(), context)
    };
    let mut matches: Vec<Match> = row.long_words.iter().map(read).collect();
    if !matches.iter().any(|found| found.is_result() || found.is_near_miss()) {
        matches.clear();
    }
    matches
}

/// Reads a word of a line as all the cells of a puzzle.
pub(crate) fn read_word(line: &Line, word: Range<usize>, context: &Context) -> Match {
    let start = word.start;
    let text = &line.text()[word];
    let is_first_line = context.history.is_at_start() && text.len() == line.text().len();
    let accepts_plain_grid =
        context.expects_classic() || is_first_line && context.options.reads_plain_lines();
    if accepts_plain_grid && let Some(grid) = plain::only_grid(text) {
        return Match::puzzle(Entry::new(grid, line.number, Layout::Line));
    }
    let (cells, damage) = match (text.len() == MARKS_LENGTH).then(|| marks_in_slots(start, text)) {
        Some(Ok(cells)) => (cells, None),
        Some(Err(misplaced)) => {
            (character_tokens(start, text).collect(), Some((misplaced, Fault::MisplacedMark)))
        }
        None => {
            let is_nearly_marks = text.len().abs_diff(MARKS_LENGTH) < 9;
            let damage =
                is_nearly_marks.then(|| (start + text.len(), Fault::MarksLength(text.len())));
            (character_tokens(start, text).collect(), damage)
        }
    };
    let mut grid = raw_grid(&cells, line, context.options, |index, fault| {
        line.error(offset_of_cell(&cells, index), fault)
    });
    if let Some((offset, fault)) = damage {
        grid.size = Shape::CLASSIC.size();
        grid.rows = cells.chunks(grid.size).take(CLASSIC_CELLS).collect();
        grid.size_difference = 0;
        grid.reading = Err(line.error(offset, fault));
    }
    classify_grid(grid, context)
}

/// Reads a range of a row's tokens as all the cells of a puzzle.
pub(crate) fn read_cells(row: &Row, cells: Range<usize>, context: &Context) -> Match {
    let tokens = &row.tokens[cells.clone()];
    let mut grid = raw_grid(tokens, &row.line, context.options, |index, fault| {
        row.error(cells.start + index, fault)
    });
    grid.is_separated |= row.separation == Separation::Fields;
    grid.last_line = row
        .cell_locations
        .get(..cells.end)
        .and_then(<[_]>::last)
        .map_or(grid.last_line, |&(line, _)| line);
    Match { format: row.format(), ..classify_grid(grid, context) }
}

/// The raw grid for the tokens of one line. `error` builds an error from a cell's index and a
/// fault.
fn raw_grid<'a>(
    cells: &'a [Token],
    line: &Line,
    options: &ReadOptions,
    error: impl Fn(usize, Fault) -> ParseError,
) -> RawGrid<'a> {
    let symbols: Vec<Symbol> = cells.iter().map(|token| token.symbol).collect();
    let size = nearest_size(cells.len());
    let layout = Layout::Line;
    let reading = Symbols { symbols: &symbols, box_width: None, line: line.number, layout }
        .into_entry(options);
    RawGrid {
        rows: cells.chunks(size.max(1)).collect(),
        size,
        size_difference: cells.len().abs_diff(size * size),
        layout,
        stands_alone: are_alone_on_line(cells, line),
        is_separated: are_spaced_out(cells),
        first_line: line.number,
        last_line: line.number,
        reading: reading.map_err(|(index, fault)| error(index, fault)),
    }
}

/// Reads a row that has a field for each cell of a puzzle, possibly with an id and a solution. Once
/// earlier rows have established the columns, a row with different columns counts as damaged.
pub(crate) fn read_many_cells(row: &Row, context: &Context) -> Vec<Match> {
    let known = context.history.columns;
    let width = row.width();
    // The first line may have lost a cell, so a wider second line overrides its columns.
    let trusted = known.filter(|columns| columns.width >= width || columns.is_confirmed);
    let is_near = |columns: &CellColumns| {
        HALF.is_exceeded(width.min(columns.width), width.max(columns.width))
    };
    let Some(mut columns) =
        trusted.or_else(|| cell_columns(row, context)).or(known).filter(is_near)
    else {
        return vec![read_cells(row, 0..width, context)];
    };
    columns.is_confirmed |= known == Some(columns) && columns.width == width;
    let lead = columns.lead;
    let read = |cells: Range<usize>| Match {
        columns: Some(columns),
        start: Some(offset_of_cell(&row.tokens, cells.start)),
        ..read_cells(row, cells, context)
    };
    if columns.width != width {
        let trailing_fields = (columns.width - lead) % CLASSIC_CELLS;
        return vec![read(lead..width.saturating_sub(trailing_fields).max(lead))];
    }
    let starts = (lead..=width - CLASSIC_CELLS).step_by(CLASSIC_CELLS);
    let mut matches: Vec<Match> = starts.map(|start| read(start..start + CLASSIC_CELLS)).collect();
    if let (Content::Puzzle(_, method), 1..) = (&mut matches[0].content, width % CLASSIC_CELLS) {
        let last = lead + CLASSIC_CELLS;
        *method = ReadingMethod::Assumed(
            format!("from fields {} to {last} of its line", lead + 1).into(),
        );
    }
    matches
}

/// The position of a 9x9 puzzle's cells among the fields of a row, if it is unambiguous.
fn cell_columns(row: &Row, context: &Context) -> Option<CellColumns> {
    let width = row.width();
    let extra = width % CLASSIC_CELLS;
    if !(1..=2).contains(&(width / CLASSIC_CELLS)) || extra > MAX_EXTRA_COLUMNS {
        return None;
    }
    let is_cell = |symbol: Symbol| matches!(symbol, Symbol::Char(_) | Symbol::Empty);
    let ids = row.symbols().take_while(|&symbol| !is_cell(symbol)).count();
    let notes = row.symbols().rev().take_while(|&symbol| !is_cell(symbol)).count();
    let is_proper = |&lead: &usize| {
        let found = read_cells(row, lead..lead + CLASSIC_CELLS, context);
        found.entry().is_some_and(|entry| Fit::of_grid(entry.puzzle.givens()) == Fit::Proper)
    };
    let History { size, columns, .. } = context.history;
    // A one-digit id looks like a cell, so only solving shows where the puzzle starts.
    let leads: Vec<usize> = match extra.checked_sub(notes)? {
        _ if ids + notes == extra && width != CLASSIC_CELLS => vec![ids],
        // After other puzzles, a single line with extra cells is a damaged puzzle.
        _ if extra > 0 && size.is_some() && columns.is_none() => return None,
        max_lead => (ids..=max_lead).filter(is_proper).collect(),
    };
    if let [lead] = leads[..] {
        Some(CellColumns { width, lead, is_confirmed: false })
    } else {
        None
    }
}
