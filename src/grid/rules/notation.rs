//! A rule as text: its name, its numbers, a colon and its cells, as in `cage 15: r1c3 r1c4`.

use std::fmt;
use std::str::FromStr;

use super::error::{RuleError, RuleErrorKind};
use super::kind::{CellList, RuleKind};
use super::rule::Rule;
use crate::grid::alphabet::Alphabet;
use crate::grid::place::Cell;

/// The words of a text, each with its index. Commas part them as spaces do.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> + Clone {
    let pieces = text.split(|byte| byte.is_ascii_whitespace() || *byte == b',');
    let placed =
        pieces.scan(0, |at, word| Some((std::mem::replace(at, *at + word.len() + 1), word)));
    placed.filter(|(_, word)| !word.is_empty())
}

/// The cell that a word such as `r4c10` names, in either letter case.
pub(crate) fn cell_named(word: &[u8]) -> Option<Cell> {
    let (row, column) =
        word.split_at(word.iter().position(|byte| byte.eq_ignore_ascii_case(&b'c'))?);
    Some(Cell::new(line_named(row, b'r')?, line_named(column, b'c')?))
}

/// The number, from 0, of the row or column that a word such as `r4` names.
fn line_named(word: &[u8], letter: u8) -> Option<u8> {
    let (_, digits) =
        word.split_first().filter(|(first, _)| first.eq_ignore_ascii_case(&letter))?;
    u8::try_from(number(digits)?).ok()?.checked_sub(1)
}

fn number(word: &[u8]) -> Option<u16> {
    std::str::from_utf8(word).ok().filter(|_| word.iter().all(u8::is_ascii_digit))?.parse().ok()
}

impl Rule {
    /// Reads one rule. An error has the index at which it shows.
    pub(crate) fn read(text: &[u8]) -> Result<Self, (usize, RuleErrorKind)> {
        let colon = text.iter().position(|&byte| byte == b':');
        let is_cell = |(_, word): &(usize, &[u8])| cell_named(word).is_some();
        let end = colon.or_else(|| Some(words(text).find(is_cell)?.0)).unwrap_or(text.len());
        let (head, list_at) = (&text[..end], colon.map_or(end, |colon| colon + 1));
        let name = &head[..head.iter().position(u8::is_ascii_digit).unwrap_or(end)];
        let indent = text.len() - text.trim_ascii_start().len();
        let kind = RuleKind::named(name.trim_ascii())
            .ok_or_else(|| (indent, RuleErrorKind::unknown(name)))?;
        let list = words(&text[list_at..]).map(|(at, word)| (list_at + at, word));
        if kind == RuleKind::Regions {
            let labels = list.flat_map(|(_, word)| word);
            return Ok(Self::regions(labels.map(|&label| (label != b'.').then_some(label))));
        }
        let number = |(at, word)| number(word).ok_or((name.len() + at, RuleErrorKind::NotANumber));
        let numbers: Vec<u16> = words(&head[name.len()..]).map(number).collect::<Result<_, _>>()?;
        let cells = match list.clone().collect::<Vec<_>>()[..] {
            [(at, line)] if kind.cells() == CellList::Line => {
                start_of_line(line).ok_or((at, RuleErrorKind::NotALine))?.into()
            }
            _ => list
                .map(|(at, word)| cell_named(word).ok_or((at, RuleErrorKind::NotACell)))
                .collect::<Result<Vec<_>, _>>()?,
        };
        let rule = Self::new(kind, numbers, cells);
        rule.check_form().map(|()| rule).map_err(|kind| (indent, kind))
    }

    /// A character for the region of each cell, or a dot.
    pub(crate) fn region_labels(&self) -> impl Iterator<Item = char> {
        self.numbers.iter().map(|&region| Alphabet::STANDARD.byte(region.min(255) as u8).into())
    }

    /// A sandwich, for a row or a column that is counted from 0.
    pub(crate) fn sandwich(sum: u16, is_row: bool, line: u8) -> Self {
        Self::new(RuleKind::Sandwich, [sum], line_start(is_row, line))
    }
}

fn start_of_line(word: &[u8]) -> Option<[Cell; 2]> {
    let row = line_named(word, b'r').map(|row| line_start(true, row));
    row.or_else(|| Some(line_start(false, line_named(word, b'c')?)))
}

/// Two cells stand for a line until the size of the grid is known.
fn line_start(is_row: bool, line: u8) -> [Cell; 2] {
    [0, 1].map(|nth| if is_row { Cell::new(line, nth) } else { Cell::new(nth, line) })
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::read(text.as_bytes()).map_err(|(_, kind)| RuleError { nth: 0, kind })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        if self.kind == RuleKind::Regions {
            return write!(f, ": {}", self.region_labels().collect::<String>());
        }
        self.numbers.iter().try_for_each(|number| write!(f, " {number}"))?;
        match (self.kind.cells(), &self.cells[..]) {
            (CellList::None, _) => Ok(()),
            (CellList::Line, [a, b, ..]) if a.row() == b.row() => write!(f, ": r{}", a.row() + 1),
            (CellList::Line, [a, ..]) => write!(f, ": c{}", a.column() + 1),
            (_, cells) => {
                f.write_str(":")?;
                cells.iter().try_for_each(|cell| write!(f, " {cell}"))
            }
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
