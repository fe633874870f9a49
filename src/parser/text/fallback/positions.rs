//! Digits whose blanks are not written, so that only their positions show which cells they are in.
//!
//! A position is a column of characters or of fields. Each way to lay a grid's rows and columns over
//! the digits is tried, and the puzzle must show which is meant.

use std::collections::BTreeSet;

use crate::grid::{CLASSIC_CELLS, Cell, Digit, Grid, Shape};
use crate::parser::cells::{Fit, fit, usual_size_with};
use crate::parser::csv::Fields;
use crate::parser::input::has_letter;
use crate::parser::matching::Match;
use crate::parser::text::row::parsed::Row;
use crate::parser::thresholds::{FEWEST_GIVENS, HALF};
use crate::parser::types::{Entry, Fault, Layout, ParseError};

const SIZE: usize = Shape::CLASSIC.size();

/// What may end a field in a sheet, in a Markdown or LaTeX table, or among a macro's arguments.
const DELIMITERS: &[u8] = b",;\t|&}";

/// The distance from one cell to the next, and what a new box adds to it.
type Spacing = (usize, usize);

const CHARACTER_SPACINGS: [Spacing; 8] =
    [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 0), (3, 1), (4, 0)];

/// A cell of a sheet may be merged from two or three fields each way.
const FIELD_SPACINGS: [Spacing; 4] = [(1, 0), (1, 1), (2, 0), (3, 0)];

/// The digits of a line, each with its position.
struct Positions {
    line: u64,
    digits: Vec<(usize, u8)>,
    /// The positions that hold a word or a long number, and so are no cells.
    words: Vec<usize>,
    /// How many positions the line has.
    width: usize,
    /// It has no written blank, and words only at its ends.
    has_only_digits: bool,
}

pub(crate) fn read(rows: &[&Row]) -> Vec<Match> {
    let by_character: Vec<Option<Positions>> = rows.iter().map(|row| of_characters(row)).collect();
    let mut matches: Vec<Match> = by_character.iter().flatten().filter_map(whole_line).collect();
    for lines in stretches(&by_character) {
        let manner = "by the positions of its digits, with a space for a blank";
        matches.extend(
            cell_on_each_line(&lines)
                .map_or_else(|| grids(&lines, &CHARACTER_SPACINGS, manner), |found| vec![found]),
        );
    }
    for &delimiter in
        DELIMITERS.iter().filter(|delimiter| rows.iter().any(|row| row.text().contains(delimiter)))
    {
        let is_border = |row: &Row| {
            row.text().contains(&b'-') && !row.text().iter().any(u8::is_ascii_alphanumeric)
                || row.text().trim_ascii().starts_with(b"\\hline")
                    && !row.text().contains(&delimiter)
        };
        let by_field: Vec<_> = rows
            .iter()
            .filter(|row| !is_border(row))
            .map(|row| of_fields(row, delimiter))
            .collect();
        for lines in stretches(&by_field) {
            let manner = "by the positions of its digits, with an empty field for a blank";
            let only_digits = lines.split(|line| !line.has_only_digits);
            let found: Vec<Match> =
                only_digits.flat_map(|lines| grids(lines, &FIELD_SPACINGS, manner)).collect();
            matches.extend(if found.is_empty() { among_other_fields(&lines) } else { found });
        }
    }
    matches
}

fn stretches(lines: &[Option<Positions>]) -> impl Iterator<Item = Vec<&Positions>> {
    lines.split(Option::is_none).map(|stretch| stretch.iter().flatten().collect())
}

fn of_characters(row: &Row) -> Option<Positions> {
    let text = Some(row.text())
        .filter(|text| text.iter().all(|byte| matches!(byte, b' ' | b'1'..=b'9')))?;
    let digits = text.iter().enumerate().filter(|&(_, &byte)| byte != b' ');
    let digits = digits.map(|(at, byte)| (at, byte - b'0')).collect();
    Some(Positions {
        line: row.line.number,
        digits,
        words: Vec::new(),
        width: text.len(),
        has_only_digits: true,
    })
}

fn of_fields(row: &Row, delimiter: u8) -> Option<Positions> {
    let text = Some(row.text()).filter(|text| text.contains(&delimiter))?;
    let own = (row.fields.delimiter != delimiter).then(|| Fields::split(text, delimiter));
    let fields = own.as_ref().unwrap_or(&row.fields);
    let (digits, words, width) = (Vec::new(), Vec::new(), fields.len());
    let mut positions =
        Positions { line: row.line.number, digits, words, width, has_only_digits: true };
    for (at, field) in fields.texts(text).enumerate() {
        let mut digits = field.iter().filter(|byte| byte.is_ascii_digit());
        let is_command = field.contains(&b'\\');
        let is_word = !is_command && has_letter(field);
        let is_inner = at > 0 && at + 1 < width && !is_command;
        match (digits.next(), digits.next()) {
            (Some(&digit @ b'1'..), None) if !is_word => positions.digits.push((at, digit - b'0')),
            (None, _) if !is_word => {
                positions.has_only_digits &=
                    !is_inner || !field.iter().any(|byte| b".*_?".contains(byte))
            }
            _ if field == b"0" => positions.has_only_digits = false,
            (digit, _) => {
                positions.has_only_digits &= digit.is_none() && !is_inner;
                positions.words.push(at);
            }
        }
    }
    Some(positions)
}

/// A line of 81 digits and spaces, less any spaces that were trimmed from its end.
fn whole_line(line: &Positions) -> Option<Match> {
    let is_whole = (CLASSIC_CELLS - SIZE..=CLASSIC_CELLS).contains(&line.width);
    is_whole.then(|| sequence(line.digits.iter().copied(), line.line, line.line))?
}

/// 81 lines that each have a digit or nothing.
fn cell_on_each_line(lines: &[&Positions]) -> Option<Match> {
    let is_list = (CLASSIC_CELLS - SIZE..=CLASSIC_CELLS + SIZE).contains(&lines.len())
        && lines.iter().all(|line| line.width <= 1);
    let digits =
        lines.iter().enumerate().filter_map(|(nth, line)| Some((nth, line.digits.first()?.1)));
    is_list.then(|| sequence(digits, lines[0].line, lines[lines.len() - 1].line))?
}

fn sequence(digits: impl Iterator<Item = (usize, u8)>, first: u64, last: u64) -> Option<Match> {
    let mut grid = Grid::empty(Shape::CLASSIC);
    for (index, digit) in digits {
        grid.set(Shape::CLASSIC.cells().nth(index)?, Digit::new(digit));
    }
    let layout = if first == last { Layout::Line } else { Layout::Rows };
    let guess = |grid| {
        Match::guess(Entry::new(grid, first, layout), last, "with a space for a blank".into())
    };
    Some(grid).filter(|grid| Fit::of_guess(grid) == Fit::Proper).map(guess)
}

/// The grids of some lines: one among spare lines, or one every nine lines, or one every ten.
fn grids(lines: &[&Positions], spacings: &[Spacing], manner: &str) -> Vec<Match> {
    let guess = |grid: Grid, lines: &[&Positions]| {
        let entry = Entry::new(grid, lines[0].line, Layout::Rows);
        Match::guess(entry, lines[lines.len() - 1].line, manner.into())
    };
    if let Some((grid, _)) = best_grid(lines, spacings) {
        return vec![guess(grid, lines)];
    }
    for step in [SIZE, SIZE + 1].into_iter().filter(|&step| lines.len() > step) {
        let pieces =
            || lines.chunks(step).filter(|piece| piece.iter().any(|line| !line.digits.is_empty()));
        let first_nine = |piece: &[&Positions]| piece.len().min(SIZE);
        let are_apart = pieces()
            .all(|piece| piece[first_nine(piece)..].iter().all(|line| line.digits.is_empty()));
        let read = |piece: &[&Positions]| {
            best_grid(&piece[..first_nine(piece)], spacings)
                .filter(|(_, columns)| columns.len() == SIZE)
        };
        let found: Vec<_> = pieces().filter(|_| are_apart).map(read).collect();
        let Some((_, columns)) = found.iter().flatten().next().cloned() else { continue };
        if (found.len() > 1 || lines.len() == SIZE + 1)
            && HALF.is_reached(found.iter().flatten().count(), found.len())
        {
            // The other grids show where the columns of a mistyped one are.
            let result = |(found, piece): (Option<(Grid, Vec<usize>)>, &[&Positions])| {
                let rows: Vec<usize> = (0..SIZE).collect();
                let grid = found
                    .map(|(grid, _)| grid)
                    .or_else(|| laid_over(piece, &rows, &columns).filter(|_| piece.len() >= SIZE));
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

/// The one grid that holds all the digits of some lines, and the positions of its columns.
fn best_grid(lines: &[&Positions], spacings: &[Spacing]) -> Option<(Grid, Vec<usize>)> {
    let digits = || lines.iter().flat_map(|line| &line.digits);
    let largest = usize::from(digits().map(|&(_, digit)| digit).max()?);
    let size = usual_size_with(largest)?;
    // Where some lines end in empty fields, a line with fewer has lost one.
    let is_even = lines.iter().all(|line| line.width == lines[0].width);
    let is_trimmed =
        lines.iter().all(|line| line.digits.last().is_none_or(|&(at, _)| at + 1 == line.width));
    let are_fields = spacings == FIELD_SPACINGS;
    if are_fields && !is_even && !is_trimmed || digits().count() > size * size {
        return None;
    }
    let used_rows: Vec<usize> =
        (0..lines.len()).filter(|&nth| !lines[nth].digits.is_empty()).collect();
    let used_columns: Vec<usize> = digits().map(|&(at, _)| at).collect();
    let width = if are_fields && is_even { lines[0].width } else { usize::MAX };
    let columns = evenly_spaced(&used_columns, size, spacings, width);
    let best = |rows: Vec<Vec<usize>>, needed: Fit| {
        let pairs = rows.iter().flat_map(|rows| columns.iter().map(move |columns| (rows, columns)));
        let readings = pairs.filter_map(|(rows, columns)| {
            Some((laid_over(lines, rows, columns)?, columns.clone()))
        });
        fit::choose(readings, needed)
    };
    let rows = evenly_spaced(
        &used_rows,
        size,
        &FIELD_SPACINGS[..if are_fields { 4 } else { 2 }],
        lines.len(),
    );
    let is_settled = are_fields && is_even && size == SIZE && rows.len() * columns.len() == 1;
    best(rows, if is_settled { Fit::Solvable } else { Fit::Proper })
        .or_else(|| best(without_spare_rows(&used_rows, size, lines.len()), Fit::Proper))
}

/// The grid whose rows and columns are at these positions, if they hold every digit and no word.
fn laid_over(lines: &[&Positions], rows: &[usize], columns: &[usize]) -> Option<Grid> {
    let mut grid = Grid::empty(Shape::of_size(rows.len()).ok()?);
    for (nth, line) in lines.iter().enumerate() {
        let row = rows.binary_search(&nth).ok();
        if row.is_some() && line.words.iter().any(|at| columns.contains(at)) {
            return None;
        }
        for &(at, digit) in &line.digits {
            grid.set(
                Cell::new(row? as u8, columns.binary_search(&at).ok()? as u8),
                Digit::new(digit),
            );
        }
    }
    Some(grid)
}

/// Each set of `size` positions below `limit` that has all of `used`, and is evenly spaced but for
/// gaps between the boxes of a 9x9 grid.
fn evenly_spaced(
    used: &[usize],
    size: usize,
    spacings: &[Spacing],
    limit: usize,
) -> Vec<Vec<usize>> {
    let least = used.iter().copied().min().unwrap_or(0);
    let mut sets = Vec::new();
    for &(step, gap) in spacings.iter().filter(|&&(_, gap)| gap == 0 || size == SIZE) {
        let offsets = (0..size).map(|nth| nth * step + nth / 3 * gap);
        let starts = offsets.clone().filter_map(|offset| least.checked_sub(offset));
        sets.extend(
            starts.map(|start| offsets.clone().map(|offset| start + offset).collect::<Vec<_>>()),
        );
    }
    sets.retain(|set| set[size - 1] < limit && used.iter().all(|position| set.contains(position)));
    sets
}

/// Each set of `size` rows below `limit` that has all of `used`, and leaves out a few empty rows.
fn without_spare_rows(used: &[usize], size: usize, limit: usize) -> Vec<Vec<usize>> {
    const MOST_EMPTY_ROWS: usize = 8;
    let (Some(lacking), [first, .., last]) = (size.checked_sub(used.len()), used) else {
        return Vec::new();
    };
    let near = first.saturating_sub(lacking)..limit.min(last + 1 + lacking);
    let empty: Vec<usize> =
        near.filter(|row| !used.contains(row)).take(MOST_EMPTY_ROWS + 1).collect();
    let choices = (0..1_usize << empty.len())
        .filter(|chosen| empty.len() <= MOST_EMPTY_ROWS && chosen.count_ones() as usize == lacking);
    let rows = |chosen: usize| {
        let chosen =
            empty.iter().enumerate().filter(|(nth, _)| chosen >> nth & 1 == 1).map(|(_, row)| row);
        chosen.chain(used).copied().collect::<BTreeSet<_>>().into_iter().collect()
    };
    choices.map(rows).collect()
}

/// The grids in a sheet that holds other things too, such as more grids, sums or notes. A window of
/// nine fields by nine that is out of place clashes or has several solutions, so only proper puzzles
/// and correct solutions are taken.
fn among_other_fields(lines: &[&Positions]) -> Vec<Match> {
    let fields = |line: &&Positions| {
        let mut fields = vec![Some(0); line.width];
        line.digits.iter().for_each(|&(at, digit)| fields[at] = Some(digit));
        line.words.iter().for_each(|&at| fields[at] = None);
        fields
    };
    let mut matches = Vec::new();
    for lines in lines.split(|line| line.width <= SIZE).filter(|lines| lines.len() >= SIZE) {
        let (mut sheet, before): (Vec<Vec<Option<u8>>>, _) =
            (lines.iter().map(fields).collect(), matches.len());
        for top in 0..=sheet.len() - SIZE {
            let rows = &mut sheet[top..top + SIZE];
            for left in 0..=rows.iter().map(Vec::len).min().unwrap_or(SIZE) - SIZE {
                let Some(grid) = window(rows, left) else { continue };
                rows.iter_mut().for_each(|row| row[left..left + SIZE].fill(None));
                let (entry, last) =
                    (Entry::new(grid, lines[top].line, Layout::Rows), lines[top + SIZE - 1].line);
                matches.push(Match::guess(
                    entry,
                    last,
                    "from among the other fields of its rows".into(),
                ));
            }
        }
        let left_over = sheet.iter().flatten().filter(|field| matches!(field, Some(1..))).count();
        if matches.len() > before && left_over >= FEWEST_GIVENS {
            let words = format!("{left_over} more digits in these rows make no proper puzzle");
            matches.push(Match::near_miss(lines[0].line, lines[lines.len() - 1].line, words));
        }
    }
    matches
}

/// The proper puzzle in nine of these fields. A field is a digit, 0 for a blank, or `None` for no cell.
fn window(rows: &[Vec<Option<u8>>], left: usize) -> Option<Grid> {
    let values = || rows.iter().map(|row| &row[left..left + SIZE]);
    // Nearly every window fails this test, which is much quicker than building it.
    let has_no_repeat = |row: &[Option<u8>]| {
        let add = |seen: u16, &value: &Option<u8>| {
            let bit = 1 << value? & !1;
            (seen & bit == 0).then_some(seen | bit)
        };
        row.iter().try_fold(0, add).is_some()
    };
    let givens = || values().flatten().filter(|field| matches!(field, Some(1..))).count();
    if !values().all(has_no_repeat) || givens() < FEWEST_GIVENS {
        return None;
    }
    let grid = Grid::from_cells(
        Shape::CLASSIC,
        values().flatten().map(|field| field.and_then(Digit::new)),
    );
    (Fit::of_guess(&grid) == Fit::Proper).then_some(grid)
}
