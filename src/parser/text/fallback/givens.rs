//! A list of givens: row, column and digit, counted from 0 or 1, in any wrapper.

use crate::grid::{CLASSIC_CELLS, Cell, Digit, Grid, Shape};
use crate::parser::cells::{Fit, fit};
use crate::parser::matching::Match;
use crate::parser::names;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::thresholds::{FEWEST_GIVENS, HALF};
use crate::parser::types::{Entry, Fault, Layout};

pub(crate) type Triple = [u8; 3];

/// How the numbers of a list are meant.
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
        fit::choose(
            readings.filter(|(grid, _)| grid.filled().count() >= FEWEST_GIVENS),
            Fit::Solvable,
        )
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
            grid.get(cell)
                .is_none_or(|earlier| Some(earlier) == digit)
                .then(|| grid.set(cell, digit))?;
        }
        Some(grid)
    }

    pub(crate) fn words(self) -> String {
        let digits = if self.first_digit == 0 { ", and digits from 0" } else { "" };
        format!(
            "as a list of row, column and digit, with rows counted from {}{digits}",
            self.first_row
        )
    }
}

/// A number, and what stands between it and the next.
struct Number {
    value: u8,
    /// Which of the lines it is on.
    index: usize,
    /// What follows it, without spaces unless there is nothing else.
    gap: Vec<u8>,
}

/// Triples that are written alike, one after another.
struct List<'a>(&'a [Number]);

pub(crate) fn read(lines: &[&Row]) -> Vec<Match> {
    let by_digit = lists_in(lines, &numbers(lines, 1));
    if by_digit.is_empty() { lists_in(lines, &numbers(lines, usize::MAX)) } else { by_digit }
}

/// The numbers of at most `longest` digits: with 1, `125` and `r1c2=5` are triples too.
fn numbers(lines: &[&Row], longest: usize) -> Vec<Number> {
    let mut numbers: Vec<Number> = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.kind != RowKind::Comment)
    {
        let text = line.text();
        let remark = (1..text.len())
            .find(|&at| matches!(text[at - 1..], [b' ', b'#' | b'%', ..] | [b'/', b'/', ..]));
        let runs = text[..remark.map_or(text.len(), |at| at - 1)]
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        for run in runs.chain([&b"\n"[..]]) {
            if run[0].is_ascii_digit() {
                let value = |digits: &[u8]| {
                    digits.iter().fold(0_u8, |sum, digit| {
                        sum.saturating_mul(10).saturating_add(digit - b'0')
                    })
                };
                numbers.extend(run.chunks(longest).map(|digits| Number {
                    value: value(digits),
                    index,
                    gap: Vec::new(),
                }));
            } else if let Some(last) = numbers.last_mut() {
                last.gap.extend(run.iter().filter(|byte| !b" \t".contains(byte)));
                last.gap.extend(last.gap.is_empty().then_some(b' '));
            }
        }
    }
    numbers
}

fn lists_in(lines: &[&Row], numbers: &[Number]) -> Vec<Match> {
    let (mut lists, mut rest) = (Vec::new(), numbers);
    while rest.len() >= 3 {
        let is_like = |triple: &&[Number]| {
            let is_inner =
                |nth: usize| triple[nth].gap == rest[nth].gap && !triple[nth].gap.contains(&b'\n');
            is_inner(0) && is_inner(1) && !triple[2].gap.is_empty()
        };
        let length = 3 * rest.chunks_exact(3).take_while(is_like).count();
        lists.extend((length > 0).then(|| List(&rest[..length])));
        rest = &rest[length.max(1)..];
    }
    let mut matches = Vec::new();
    for pieces in lists.chunk_by(List::is_continued_by) {
        let triples: Vec<Triple> = pieces.iter().flat_map(List::triples).collect();
        let (first, last) = (&pieces[0], &pieces[pieces.len() - 1]);
        if pieces.len() > 1
            && triples.len() >= FEWEST_GIVENS
            && Numbering::choose(&triples).is_some()
        {
            // The pieces are one puzzle, and what separates them is a given that cannot be read.
            let error = lines[pieces[1].first().min(first.last() + 1)].line.error(0, Fault::Given);
            let (first, last) = (lines[first.first()].line.number, lines[last.last()].line.number);
            matches.push(Match { first, last, ..Match::invalid(error) });
        } else {
            matches.extend(pieces.iter().flat_map(|list| list.read(lines)));
        }
    }
    matches
}

impl List<'_> {
    fn first(&self) -> usize {
        self.0[0].index
    }

    fn last(&self) -> usize {
        self.0[self.0.len() - 1].index
    }

    fn triples(&self) -> impl Iterator<Item = Triple> {
        self.0.chunks(3).map(|triple| [triple[0].value, triple[1].value, triple[2].value])
    }

    fn is_continued_by(&self, next: &Self) -> bool {
        next.first() <= self.last() + 2 && (0..2).all(|nth| self.0[nth].gap == next.0[nth].gap)
    }

    /// Reads it as one puzzle, or else as several with blank lines or titles between them.
    fn read(&self, lines: &[&Row]) -> Vec<Match> {
        if let Some(whole) = self.puzzle(lines) {
            return vec![whole];
        }
        let triples: Vec<&[Number]> = self.0.chunks(3).collect();
        let mut rest = self.0;
        let pieces = triples.chunk_by(|a, b| b[0].index <= a[2].index + 1);
        let pieces: Vec<List> =
            pieces.filter_map(|piece| rest.split_off(..3 * piece.len())).map(List).collect();
        let puzzles: Vec<Option<Match>> = pieces.iter().map(|piece| piece.puzzle(lines)).collect();
        if !HALF.is_reached(puzzles.iter().flatten().count(), pieces.len()) {
            return self.near_miss(lines).into_iter().collect();
        }
        let damaged = |piece: &List| {
            let refusal = Match::invalid(lines[piece.first()].line.error(0, Fault::Given));
            (piece.0.len() > 3).then(|| Match { last: lines[piece.last()].line.number, ..refusal })
        };
        puzzles
            .into_iter()
            .zip(&pieces)
            .filter_map(|(puzzle, piece)| puzzle.or_else(|| damaged(piece)))
            .collect()
    }

    fn puzzle(&self, lines: &[&Row]) -> Option<Match> {
        let mut triples: Vec<Triple> = self.triples().collect();
        // Programs end such a list with zeros.
        triples.pop_if(|last| *last == [0; 3]);
        let is_column_first = self.has_column_first(lines);
        triples.iter_mut().filter(|_| is_column_first).for_each(|triple| triple.swap(0, 1));
        let (grid, numbering) =
            (triples.len() >= FEWEST_GIVENS).then(|| Numbering::choose(&triples))??;
        let how = match is_column_first {
            true => numbering.words().replace("row, column", "column, row"),
            false => numbering.words(),
        };
        let entry = Entry::new(grid, lines[self.first()].line.number, Layout::Rows);
        Some(Match::guess(entry, lines[self.last()].line.number, how))
    }

    /// Whether a header says that the column comes before the row.
    fn has_column_first(&self, lines: &[&Row]) -> bool {
        let header = self.first().checked_sub(1).map_or(&[][..], |index| lines[index].text());
        let mut names =
            header.split(|byte| !byte.is_ascii_alphabetic()).filter(|name| !name.is_empty());
        names
            .next()
            .zip(names.next())
            .is_some_and(|(first, second)| names::is_column_then_row(first, second))
    }

    /// The list as a near miss, if it is a puzzle but for a typo.
    fn near_miss(&self, lines: &[&Row]) -> Option<Match> {
        let triples: Vec<Triple> = self.triples().collect();
        let usual = |first_row| Numbering { shape: Shape::CLASSIC, first_row, first_digit: 1 };
        [0, 1]
            .into_iter()
            .filter_map(|first_row| usual(first_row).grid(&triples))
            .find(fit::has_few_clashes)?;

        let (first, last) = (lines[self.first()].line.number, lines[self.last()].line.number);
        let words = "this looks like a list of givens, but it has no solution";
        Some(Match { cells: CLASSIC_CELLS, ..Match::near_miss(first, last, words) })
    }
}
