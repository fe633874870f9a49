//! Reads a list of givens as triples of row, column and digit. The numbers may count from 0 or 1,
//! and may have any punctuation around them.

use crate::grid::{CLASSIC_CELLS, Cell, Digit, Grid, Shape};
use crate::parser::cells::{Fit, fit};
use crate::parser::matching::Match;
use crate::parser::names;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::thresholds::{HALF, MIN_GIVENS};
use crate::parser::types::{Entry, Fault, Layout};

/// The row, column and digit of one given, as they were written.
pub(crate) type Triple = [u8; 3];

/// One way to interpret triples: the grid's shape, and whether rows and digits count from 0 or 1.
#[derive(Clone, Copy)]
pub(crate) struct Numbering {
    shape: Shape,
    first_row: u8,
    first_digit: u8,
}

impl Numbering {
    /// The numbering under which the triples make a puzzle, and that puzzle.
    pub(crate) fn choose(triples: &[Triple]) -> Option<(Grid, Self)> {
        let largest = usize::from(*triples.iter().flatten().max()?);
        let shapes = [largest, largest + 1, Shape::CLASSIC.size()].map(Shape::of_size);
        let shapes = shapes.into_iter().flatten().filter(|shape| shape.size() >= largest);
        let numberings = shapes.flat_map(|shape| {
            [(1, 1), (0, 1), (0, 0)].map(|(first_row, first_digit)| Self {
                shape,
                first_row,
                first_digit,
            })
        });
        let readings =
            numberings.filter_map(|numbering| Some((numbering.grid(triples)?, numbering)));
        fit::choose(readings.filter(|(grid, _)| grid.filled().count() >= MIN_GIVENS), Fit::Solvable)
    }

    /// The cell of a triple, and its digit unless it is a blank.
    pub(crate) fn place(self, [row, column, value]: Triple) -> Option<(Cell, Option<Digit>)> {
        let index = |number: u8| {
            number
                .checked_sub(self.first_row)
                .filter(|&index| usize::from(index) < self.shape.size())
        };
        let value = value.saturating_add(1 - self.first_digit);
        (usize::from(value) <= self.shape.size())
            .then_some((Cell::new(index(row)?, index(column)?), Digit::new(value)))
    }

    fn grid(self, triples: &[Triple]) -> Option<Grid> {
        let mut grid = Grid::empty(self.shape);
        for &triple in triples {
            let (cell, digit) = self.place(triple)?;
            if grid.get(cell).is_some_and(|earlier| Some(earlier) != digit) {
                return None;
            }
            grid.set(cell, digit);
        }
        Some(grid)
    }

    /// Describes the numbering for the user.
    pub(crate) fn description(self) -> String {
        let digits = if self.first_digit == 0 { ", and digits from 0" } else { "" };
        format!(
            "as a list of row, column and digit, with rows counted from {}{digits}",
            self.first_row
        )
    }
}

/// A number, and the text between it and the next number.
struct ListedNumber {
    value: u8,
    /// The index of the number's line.
    line_index: usize,
    /// The text up to the next number, with spaces removed. It is a single space if there is
    /// nothing else.
    separator: Vec<u8>,
}

/// Consecutive triples that use the same separators.
struct TripleList<'a>(&'a [ListedNumber]);

/// Reads the lists of givens in `lines`, first with one digit per number and then with any number
/// of digits.
pub(crate) fn read(lines: &[&Row]) -> Vec<Match> {
    let by_digit = lists_in(lines, &numbers(lines, 1));
    if by_digit.is_empty() { lists_in(lines, &numbers(lines, usize::MAX)) } else { by_digit }
}

/// The numbers in `lines`, split after every `max_digits` digits. With a limit of 1, `125` and
/// `r1c2=5` are triples too.
fn numbers(lines: &[&Row], max_digits: usize) -> Vec<ListedNumber> {
    let mut numbers: Vec<ListedNumber> = Vec::new();
    for (line_index, line) in
        lines.iter().enumerate().filter(|(_, line)| line.kind != RowKind::Comment)
    {
        let text = line.text();
        let comment_start = (1..text.len()).find(|&offset| {
            matches!(text[offset - 1..], [b' ', b'#' | b'%', ..] | [b'/', b'/', ..])
        });
        let runs = text[..comment_start.map_or(text.len(), |offset| offset - 1)]
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        for run in runs.chain([&b"\n"[..]]) {
            if run[0].is_ascii_digit() {
                let value = |digits: &[u8]| {
                    digits.iter().fold(0_u8, |sum, digit| {
                        sum.saturating_mul(10).saturating_add(digit - b'0')
                    })
                };
                numbers.extend(run.chunks(max_digits).map(|digits| ListedNumber {
                    value: value(digits),
                    line_index,
                    separator: Vec::new(),
                }));
            } else if let Some(last) = numbers.last_mut() {
                last.separator.extend(run.iter().filter(|byte| !b" \t".contains(byte)));
                if last.separator.is_empty() {
                    last.separator.push(b' ');
                }
            }
        }
    }
    numbers
}

/// Groups the numbers into lists of triples, and reads each list.
fn lists_in(lines: &[&Row], numbers: &[ListedNumber]) -> Vec<Match> {
    let mut lists = Vec::new();
    let mut rest = numbers;
    while rest.len() >= 3 {
        let has_same_separators = |triple: &&[ListedNumber]| {
            let is_same_within_line = |position: usize| {
                triple[position].separator == rest[position].separator
                    && !triple[position].separator.contains(&b'\n')
            };
            is_same_within_line(0) && is_same_within_line(1) && !triple[2].separator.is_empty()
        };
        let length = 3 * rest.chunks_exact(3).take_while(has_same_separators).count();
        if length > 0 {
            lists.push(TripleList(&rest[..length]));
        }
        rest = &rest[length.max(1)..];
    }
    let mut matches = Vec::new();
    for pieces in lists.chunk_by(TripleList::is_continued_by) {
        let triples: Vec<Triple> = pieces.iter().flat_map(TripleList::triples).collect();
        let (first, last) = (&pieces[0], &pieces[pieces.len() - 1]);
        let is_one_broken_list = pieces.len() > 1
            && triples.len() >= MIN_GIVENS
            && Numbering::choose(&triples).is_some();
        if is_one_broken_list {
            // The pieces are one puzzle, and what separates them is a given that cannot be read.
            let bad_line = pieces[1].first_line_index().min(first.last_line_index() + 1);
            let error = lines[bad_line].line.error(0, Fault::Given);
            let (first, last) = (
                lines[first.first_line_index()].line.number,
                lines[last.last_line_index()].line.number,
            );
            matches.push(Match { first, last, ..Match::invalid(error) });
        } else {
            matches.extend(pieces.iter().flat_map(|list| list.read(lines)));
        }
    }
    matches
}

impl TripleList<'_> {
    fn first_line_index(&self) -> usize {
        self.0[0].line_index
    }

    fn last_line_index(&self) -> usize {
        self.0[self.0.len() - 1].line_index
    }

    fn triples(&self) -> impl Iterator<Item = Triple> {
        self.0.chunks(3).map(|triple| [triple[0].value, triple[1].value, triple[2].value])
    }

    fn is_continued_by(&self, next: &Self) -> bool {
        next.first_line_index() <= self.last_line_index() + 2
            && (0..2).all(|position| self.0[position].separator == next.0[position].separator)
    }

    /// Reads the list as one puzzle, or else as several puzzles separated by blank lines or titles.
    fn read(&self, lines: &[&Row]) -> Vec<Match> {
        if let Some(whole) = self.puzzle(lines) {
            return vec![whole];
        }
        let triples: Vec<&[ListedNumber]> = self.0.chunks(3).collect();
        let mut rest = self.0;
        let pieces = triples.chunk_by(|a, b| b[0].line_index <= a[2].line_index + 1);
        let pieces: Vec<TripleList> =
            pieces.filter_map(|piece| rest.split_off(..3 * piece.len())).map(TripleList).collect();
        let puzzles: Vec<Option<Match>> = pieces.iter().map(|piece| piece.puzzle(lines)).collect();
        if !HALF.is_reached(puzzles.iter().flatten().count(), pieces.len()) {
            return self.near_miss(lines).into_iter().collect();
        }
        let damaged = |piece: &TripleList| {
            let invalid =
                Match::invalid(lines[piece.first_line_index()].line.error(0, Fault::Given));
            (piece.0.len() > 3)
                .then(|| Match { last: lines[piece.last_line_index()].line.number, ..invalid })
        };
        puzzles
            .into_iter()
            .zip(&pieces)
            .filter_map(|(puzzle, piece)| puzzle.or_else(|| damaged(piece)))
            .collect()
    }

    fn puzzle(&self, lines: &[&Row]) -> Option<Match> {
        let mut triples: Vec<Triple> = self.triples().collect();
        // Programs often end the list with a triple of zeros.
        triples.pop_if(|last| *last == [0; 3]);
        let is_column_first = self.has_column_first(lines);
        if is_column_first {
            for triple in &mut triples {
                triple.swap(0, 1);
            }
        }
        if triples.len() < MIN_GIVENS {
            return None;
        }
        let (grid, numbering) = Numbering::choose(&triples)?;
        let method = if is_column_first {
            numbering.description().replace("row, column", "column, row")
        } else {
            numbering.description()
        };
        let entry = Entry::new(grid, lines[self.first_line_index()].line.number, Layout::Rows);
        Some(Match::guess(entry, lines[self.last_line_index()].line.number, method))
    }

    /// Whether a header says that the column comes before the row.
    fn has_column_first(&self, lines: &[&Row]) -> bool {
        let header =
            self.first_line_index().checked_sub(1).map_or(&[][..], |index| lines[index].text());
        let mut names =
            header.split(|byte| !byte.is_ascii_alphabetic()).filter(|name| !name.is_empty());
        names
            .next()
            .zip(names.next())
            .is_some_and(|(first, second)| names::is_column_then_row(first, second))
    }

    /// The list as a near miss, if it would be a puzzle apart from a typo.
    fn near_miss(&self, lines: &[&Row]) -> Option<Match> {
        let triples: Vec<Triple> = self.triples().collect();
        let usual = |first_row| Numbering { shape: Shape::CLASSIC, first_row, first_digit: 1 };
        [0, 1]
            .into_iter()
            .filter_map(|first_row| usual(first_row).grid(&triples))
            .find(fit::has_few_clashes)?;

        let (first, last) =
            (lines[self.first_line_index()].line.number, lines[self.last_line_index()].line.number);
        let message = "this looks like a list of givens, but it has no solution";
        Some(Match { cells: CLASSIC_CELLS, ..Match::near_miss(first, last, message) })
    }
}
