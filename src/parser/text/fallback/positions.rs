//! Reads grids whose blanks are not written, so that only the position of a digit shows which cell
//! it is in.
//!
//! A position is a character offset or a field index. Each way to align a grid's rows and columns
//! with the digits is a candidate reading, and the one that works best as a puzzle is chosen.

use std::collections::BTreeSet;

use crate::grid::{CLASSIC_CELLS, Cell, Digit, Grid, Shape};
use crate::parser::cells::{Fit, fit, usual_size_with};
use crate::parser::csv::Fields;
use crate::parser::input::has_letter;
use crate::parser::matching::Match;
use crate::parser::text::row::parsed::Row;
use crate::parser::thresholds::{HALF, MIN_GIVENS};
use crate::parser::types::{Entry, Fault, Layout, ParseError};

const SIZE: usize = Shape::CLASSIC.size();

/// The field delimiters of spreadsheets, Markdown and LaTeX tables, and macro arguments.
const DELIMITERS: &[u8] = b",;\t|&}";

/// The distance from one cell to the next, and the extra distance at a box boundary.
type Spacing = (usize, usize);

const CHARACTER_SPACINGS: [Spacing; 8] =
    [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 0), (3, 1), (4, 0)];

/// In a spreadsheet, one cell may be merged from two or three fields in each direction.
const FIELD_SPACINGS: [Spacing; 4] = [(1, 0), (1, 1), (2, 0), (3, 0)];

/// The digits of a line, each with its position.
struct DigitPositions {
    line: u64,
    digits: Vec<(usize, u8)>,
    /// The positions that hold a word or a long number, and so cannot be cells.
    words: Vec<usize>,
    /// How many positions the line has.
    width: usize,
    /// The line has no explicit blank, and has words only at its ends.
    has_only_digits: bool,
}

/// Reads the grids in `rows`, first by character offset and then by field for each delimiter.
pub(crate) fn read(rows: &[&Row]) -> Vec<Match> {
    let by_character: Vec<Option<DigitPositions>> =
        rows.iter().map(|row| positions_by_character(row)).collect();
    let mut matches: Vec<Match> =
        by_character.iter().flatten().filter_map(read_single_line).collect();
    for lines in consecutive_groups(&by_character) {
        let method = "by the positions of its digits, with a space for a blank";
        matches.extend(
            read_cell_per_line(&lines).map_or_else(
                || read_grids(&lines, &CHARACTER_SPACINGS, method),
                |found| vec![found],
            ),
        );
    }
    for &delimiter in
        DELIMITERS.iter().filter(|delimiter| rows.iter().any(|row| row.text().contains(delimiter)))
    {
        let is_border = |row: &Row| {
            let text = row.text();
            let is_dashes = text.contains(&b'-') && !text.iter().any(u8::is_ascii_alphanumeric);
            let is_latex_rule =
                text.trim_ascii().starts_with(b"\\hline") && !text.contains(&delimiter);
            is_dashes || is_latex_rule
        };
        let by_field: Vec<_> = rows
            .iter()
            .filter(|row| !is_border(row))
            .map(|row| positions_by_field(row, delimiter))
            .collect();
        for lines in consecutive_groups(&by_field) {
            let method = "by the positions of its digits, with an empty field for a blank";
            let only_digits = lines.split(|line| !line.has_only_digits);
            let found: Vec<Match> =
                only_digits.flat_map(|lines| read_grids(lines, &FIELD_SPACINGS, method)).collect();
            matches.extend(if found.is_empty() { read_among_other_fields(&lines) } else { found });
        }
    }
    matches
}

/// The groups of consecutive lines that have positions.
fn consecutive_groups(
    lines: &[Option<DigitPositions>],
) -> impl Iterator<Item = Vec<&DigitPositions>> {
    lines.split(Option::is_none).map(|group| group.iter().flatten().collect())
}

/// The digits of a row by character offset, if the row has only digits and spaces.
fn positions_by_character(row: &Row) -> Option<DigitPositions> {
    let text = Some(row.text())
        .filter(|text| text.iter().all(|byte| matches!(byte, b' ' | b'1'..=b'9')))?;
    let digits = text.iter().enumerate().filter(|&(_, &byte)| byte != b' ');
    let digits = digits.map(|(position, byte)| (position, byte - b'0')).collect();
    Some(DigitPositions {
        line: row.line.number,
        digits,
        words: Vec::new(),
        width: text.len(),
        has_only_digits: true,
    })
}

/// The digits of a row by field index, if the row contains the delimiter.
fn positions_by_field(row: &Row, delimiter: u8) -> Option<DigitPositions> {
    let text = Some(row.text()).filter(|text| text.contains(&delimiter))?;
    let own = (row.fields.delimiter != delimiter).then(|| Fields::split(text, delimiter));
    let fields = own.as_ref().unwrap_or(&row.fields);
    let width = fields.len();
    let mut positions = DigitPositions {
        line: row.line.number,
        digits: Vec::new(),
        words: Vec::new(),
        width,
        has_only_digits: true,
    };
    for (position, field) in fields.texts(text).enumerate() {
        let mut digits = field.iter().filter(|byte| byte.is_ascii_digit());
        let is_command = field.contains(&b'\\');
        let is_word = !is_command && has_letter(field);
        let is_inner = position > 0 && position + 1 < width && !is_command;
        match (digits.next(), digits.next()) {
            (Some(&digit @ b'1'..), None) if !is_word => {
                positions.digits.push((position, digit - b'0'))
            }
            (None, _) if !is_word => {
                positions.has_only_digits &=
                    !is_inner || !field.iter().any(|byte| b".*_?".contains(byte))
            }
            _ if field == b"0" => positions.has_only_digits = false,
            (digit, _) => {
                positions.has_only_digits &= digit.is_none() && !is_inner;
                positions.words.push(position);
            }
        }
    }
    Some(positions)
}

/// Reads one line of 81 digits and spaces. Trailing spaces may have been trimmed.
fn read_single_line(line: &DigitPositions) -> Option<Match> {
    let is_whole = (CLASSIC_CELLS - SIZE..=CLASSIC_CELLS).contains(&line.width);
    is_whole.then(|| match_from_indices(line.digits.iter().copied(), line.line, line.line))?
}

/// Reads 81 lines that each have one digit or nothing.
fn read_cell_per_line(lines: &[&DigitPositions]) -> Option<Match> {
    let is_list = (CLASSIC_CELLS - SIZE..=CLASSIC_CELLS + SIZE).contains(&lines.len())
        && lines.iter().all(|line| line.width <= 1);
    let digits =
        lines.iter().enumerate().filter_map(|(index, line)| Some((index, line.digits.first()?.1)));
    is_list.then(|| match_from_indices(digits, lines[0].line, lines[lines.len() - 1].line))?
}

/// The match for digits with these cell indices, if they form a proper 9x9 puzzle.
fn match_from_indices(
    digits: impl Iterator<Item = (usize, u8)>,
    first: u64,
    last: u64,
) -> Option<Match> {
    let mut grid = Grid::empty(Shape::CLASSIC);
    for (index, digit) in digits {
        if index >= CLASSIC_CELLS {
            return None;
        }
        grid.set(Shape::CLASSIC.cell(index), Digit::new(digit));
    }
    let layout = if first == last { Layout::Line } else { Layout::Rows };
    let guess = |grid| {
        Match::guess(Entry::new(grid, first, layout), last, "with a space for a blank".into())
    };
    Some(grid).filter(|grid| Fit::of_candidate(grid) == Fit::Proper).map(guess)
}

/// The grids in some lines: a single grid among empty lines, or one every nine or ten lines.
fn read_grids(lines: &[&DigitPositions], spacings: &[Spacing], method: &str) -> Vec<Match> {
    let guess = |grid: Grid, lines: &[&DigitPositions]| {
        let entry = Entry::new(grid, lines[0].line, Layout::Rows);
        Match::guess(entry, lines[lines.len() - 1].line, method.into())
    };
    if let Some((grid, _)) = best_grid(lines, spacings) {
        return vec![guess(grid, lines)];
    }
    for step in [SIZE, SIZE + 1].into_iter().filter(|&step| lines.len() > step) {
        let pieces =
            || lines.chunks(step).filter(|piece| piece.iter().any(|line| !line.digits.is_empty()));
        let first_nine = |piece: &[&DigitPositions]| piece.len().min(SIZE);
        let are_apart = pieces()
            .all(|piece| piece[first_nine(piece)..].iter().all(|line| line.digits.is_empty()));
        let read = |piece: &[&DigitPositions]| {
            best_grid(&piece[..first_nine(piece)], spacings)
                .filter(|(_, columns)| columns.len() == SIZE)
        };
        let found: Vec<_> = pieces().filter(|_| are_apart).map(read).collect();
        let Some((_, columns)) = found.iter().flatten().next().cloned() else { continue };
        if (found.len() > 1 || lines.len() == SIZE + 1)
            && HALF.is_reached(found.iter().flatten().count(), found.len())
        {
            // The other grids show where the columns of a mistyped one are.
            let result = |(found, piece): (Option<(Grid, Vec<usize>)>, &[&DigitPositions])| {
                let rows: Vec<usize> = (0..SIZE).collect();
                let grid = found.map(|(grid, _)| grid).or_else(|| {
                    grid_at_positions(piece, &rows, &columns).filter(|_| piece.len() >= SIZE)
                });
                let error = || ParseError::new(Fault::Misaligned, piece[0].line, 1);
                grid.map_or_else(
                    || Match { last: piece[piece.len() - 1].line, ..Match::invalid(error()) },
                    |grid| guess(grid, piece),
                )
            };
            return found.into_iter().zip(pieces()).map(result).collect();
        }
    }
    Vec::new()
}

/// The one best grid that holds all the digits of the lines, and the positions of its columns.
fn best_grid(lines: &[&DigitPositions], spacings: &[Spacing]) -> Option<(Grid, Vec<usize>)> {
    let digits = || lines.iter().flat_map(|line| &line.digits);
    let largest = usize::from(digits().map(|&(_, digit)| digit).max()?);
    let size = usual_size_with(largest)?;
    // Lines of fields must all be equally wide, or all be trimmed after their last digit. Otherwise
    // a shorter line has lost a field.
    let have_equal_width = lines.iter().all(|line| line.width == lines[0].width);
    let is_trimmed = lines
        .iter()
        .all(|line| line.digits.last().is_none_or(|&(position, _)| position + 1 == line.width));
    let are_fields = spacings == FIELD_SPACINGS;
    if are_fields && !have_equal_width && !is_trimmed || digits().count() > size * size {
        return None;
    }
    let used_rows: Vec<usize> =
        (0..lines.len()).filter(|&index| !lines[index].digits.is_empty()).collect();
    let used_columns: Vec<usize> = digits().map(|&(position, _)| position).collect();
    let width = if are_fields && have_equal_width { lines[0].width } else { usize::MAX };
    let columns = evenly_spaced(&used_columns, size, spacings, width);
    let best = |rows: Vec<Vec<usize>>, needed: Fit| {
        let pairs = rows.iter().flat_map(|rows| columns.iter().map(move |columns| (rows, columns)));
        let readings = pairs.filter_map(|(rows, columns)| {
            Some((grid_at_positions(lines, rows, columns)?, columns.clone()))
        });
        fit::choose(readings, needed)
    };
    let rows = evenly_spaced(
        &used_rows,
        size,
        &FIELD_SPACINGS[..if are_fields { 4 } else { 2 }],
        lines.len(),
    );
    let is_only_reading =
        are_fields && have_equal_width && size == SIZE && rows.len() * columns.len() == 1;
    best(rows, if is_only_reading { Fit::Solvable } else { Fit::Proper })
        .or_else(|| best(with_some_empty_rows(&used_rows, size, lines.len()), Fit::Proper))
}

/// The grid whose rows and columns are at these positions, if they cover every digit and no word.
fn grid_at_positions(lines: &[&DigitPositions], rows: &[usize], columns: &[usize]) -> Option<Grid> {
    let mut grid = Grid::empty(Shape::of_size(rows.len()).ok()?);
    for (index, line) in lines.iter().enumerate() {
        let row = rows.binary_search(&index).ok();
        if row.is_some() && line.words.iter().any(|position| columns.contains(position)) {
            return None;
        }
        for &(position, digit) in &line.digits {
            grid.set(
                Cell::new(row? as u8, columns.binary_search(&position).ok()? as u8),
                Digit::new(digit),
            );
        }
    }
    Some(grid)
}

/// Every set of `size` positions below `limit` that includes all of `used` and is evenly spaced,
/// apart from gaps between the boxes of a 9x9 grid.
fn evenly_spaced(
    used: &[usize],
    size: usize,
    spacings: &[Spacing],
    limit: usize,
) -> Vec<Vec<usize>> {
    let min_used = used.iter().copied().min().unwrap_or(0);
    let mut sets = Vec::new();
    for &(step, gap) in spacings.iter().filter(|&&(_, gap)| gap == 0 || size == SIZE) {
        let offsets = (0..size).map(|index| index * step + index / 3 * gap);
        let starts = offsets.clone().filter_map(|offset| min_used.checked_sub(offset));
        sets.extend(
            starts.map(|start| offsets.clone().map(|offset| start + offset).collect::<Vec<_>>()),
        );
    }
    sets.retain(|set| set[size - 1] < limit && used.iter().all(|position| set.contains(position)));
    sets
}

/// Every set of `size` rows below `limit` that consists of all of `used` and some nearby empty
/// rows.
fn with_some_empty_rows(used: &[usize], size: usize, limit: usize) -> Vec<Vec<usize>> {
    const MAX_EMPTY_ROWS: usize = 8;
    let (Some(lacking), [first, .., last]) = (size.checked_sub(used.len()), used) else {
        return Vec::new();
    };
    let near = first.saturating_sub(lacking)..limit.min(last + 1 + lacking);
    let empty: Vec<usize> =
        near.filter(|row| !used.contains(row)).take(MAX_EMPTY_ROWS + 1).collect();
    let choices = (0..1_usize << empty.len())
        .filter(|chosen| empty.len() <= MAX_EMPTY_ROWS && chosen.count_ones() as usize == lacking);
    let rows = |chosen: usize| {
        let chosen = empty
            .iter()
            .enumerate()
            .filter(|(index, _)| chosen >> index & 1 == 1)
            .map(|(_, row)| row);
        chosen.chain(used).copied().collect::<BTreeSet<_>>().into_iter().collect()
    };
    choices.map(rows).collect()
}

/// Finds grids in a spreadsheet that also holds other things, such as more grids, sums or notes, by
/// sliding a window of 9x9 fields over it. A misplaced window clashes or has several solutions, so
/// only proper puzzles and correct solutions are accepted.
fn read_among_other_fields(lines: &[&DigitPositions]) -> Vec<Match> {
    let fields = |line: &&DigitPositions| {
        let mut fields = vec![Some(0); line.width];
        line.digits.iter().for_each(|&(position, digit)| fields[position] = Some(digit));
        line.words.iter().for_each(|&position| fields[position] = None);
        fields
    };
    let mut matches = Vec::new();
    for lines in lines.split(|line| line.width <= SIZE).filter(|lines| lines.len() >= SIZE) {
        let mut sheet: Vec<Vec<Option<u8>>> = lines.iter().map(fields).collect();
        let matches_before = matches.len();
        for top in 0..=sheet.len() - SIZE {
            let rows = &mut sheet[top..top + SIZE];
            for left in 0..=rows.iter().map(Vec::len).min().unwrap_or(SIZE) - SIZE {
                let Some(grid) = grid_in_window(rows, left) else { continue };
                rows.iter_mut().for_each(|row| row[left..left + SIZE].fill(None));
                let entry = Entry::new(grid, lines[top].line, Layout::Rows);
                let last = lines[top + SIZE - 1].line;
                matches.push(Match::guess(
                    entry,
                    last,
                    "from among the other fields of its rows".into(),
                ));
            }
        }
        let left_over = sheet.iter().flatten().filter(|field| matches!(field, Some(1..))).count();
        if matches.len() > matches_before && left_over >= MIN_GIVENS {
            let words = format!(
                "{left_over} other digits in these rows do not form a puzzle with exactly one solution"
            );
            matches.push(Match::near_miss(lines[0].line, lines[lines.len() - 1].line, words));
        }
    }
    matches
}

/// The proper puzzle in the nine columns from `left`, if there is one. A field is a digit, 0 for a
/// blank, or `None` if it is not a cell.
fn grid_in_window(rows: &[Vec<Option<u8>>], left: usize) -> Option<Grid> {
    let values = || rows.iter().map(|row| &row[left..left + SIZE]);
    // Nearly every window fails this test, which is much quicker than building a grid.
    let has_no_repeat = |row: &[Option<u8>]| {
        let add = |seen: u16, &value: &Option<u8>| {
            let bit = 1 << value? & !1;
            (seen & bit == 0).then_some(seen | bit)
        };
        row.iter().try_fold(0, add).is_some()
    };
    let givens = || values().flatten().filter(|field| matches!(field, Some(1..))).count();
    if !values().all(has_no_repeat) || givens() < MIN_GIVENS {
        return None;
    }
    let grid = Grid::from_cells(
        Shape::CLASSIC,
        values().flatten().map(|field| field.and_then(Digit::new)),
    );
    (Fit::of_candidate(&grid) == Fit::Proper).then_some(grid)
}
