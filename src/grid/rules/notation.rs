//! A rule as text: its name, its numbers, a colon and its cells, as in `cage 15: r1c3 r1c4`.

use std::fmt;
use std::str::FromStr;

use super::definition::ExpectedCells;
use super::error::{RuleError, RuleErrorKind};
use super::kind::RuleKind;
use super::rule::Rule;
use crate::grid::alphabet::Alphabet;
use crate::grid::place::{Cell, parse_cell_name, parse_line_index, parse_number};

/// The words of a text, each with its byte offset. Whitespace and commas separate words.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> + Clone {
    let is_separator = |byte: &u8| *byte <= b',' && (byte.is_ascii_whitespace() || *byte == b',');
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].iter().position(|byte| !is_separator(byte))?;
        let rest = &text[start..];
        end = start + rest.iter().position(is_separator).unwrap_or(rest.len());
        Some((start, &text[start..end]))
    })
}

impl Rule {
    /// Parses one rule. An error comes with the byte offset at which it was found.
    pub(crate) fn read(text: &[u8]) -> Result<Self, (usize, RuleErrorKind)> {
        let colon = text.iter().position(|&byte| byte == b':');
        let is_cell = |(_, word): &(usize, &[u8])| parse_cell_name(word).is_some();
        // The name and the numbers end at the colon or, if there is none, at the first cell.
        let end = colon.or_else(|| Some(words(text).find(is_cell)?.0)).unwrap_or(text.len());
        let head = &text[..end];
        let list_start = colon.map_or(end, |colon| colon + 1);
        let name = &head[..head.iter().position(u8::is_ascii_digit).unwrap_or(end)];
        let indent = text.len() - text.trim_ascii_start().len();
        let kind = RuleKind::named(name.trim_ascii())
            .ok_or_else(|| (indent, RuleErrorKind::unknown(name)))?;
        let mut list = words(&text[list_start..]).map(|(offset, word)| (list_start + offset, word));
        if kind == RuleKind::REGIONS {
            let labels = list.flat_map(|(_, word)| word);
            return Ok(Self::regions(labels.map(|&label| (label != b'.').then_some(label))));
        }
        let number = |(offset, word)| {
            parse_number(word).ok_or((name.len() + offset, RuleErrorKind::NotANumber))
        };
        let numbers = words(&head[name.len()..]).map(number).collect::<Result<_, _>>()?;
        let cell = |(offset, word)| parse_cell_name(word).ok_or((offset, RuleErrorKind::NotACell));
        let names_line =
            kind.definition().cells == ExpectedCells::RowOrColumn && list.clone().count() == 1;
        let cells = if names_line && let Some((offset, line)) = list.next() {
            parse_line(line).ok_or((offset, RuleErrorKind::NotALine))?.into_iter().collect()
        } else {
            list.map(cell).collect::<Result<_, _>>()?
        };
        let rule = Self { kind, cells, numbers };
        rule.check_arguments().map_err(|kind| (indent, kind))?;
        Ok(rule)
    }

    /// For a regions rule: the label of each cell's region, or a dot for a cell that is in none.
    pub(crate) fn region_labels(&self) -> impl Iterator<Item = char> {
        self.numbers.iter().map(|&region| Alphabet::STANDARD.byte(region.min(255) as u8).into())
    }

    /// A sandwich rule on a row or a column. `line` is counted from 0.
    pub(crate) fn sandwich(sum: u16, is_row: bool, line: u8) -> Self {
        Self::new(RuleKind::SANDWICH, [sum], first_two_cells(is_row, line))
    }
}

/// The first two cells of the row or column that a word such as `r4` or `c7` names.
fn parse_line(word: &[u8]) -> Option<[Cell; 2]> {
    let row = parse_line_index(word, b'r').map(|row| first_two_cells(true, row));
    row.or_else(|| Some(first_two_cells(false, parse_line_index(word, b'c')?)))
}

/// The first two cells of a row or a column. They represent the whole line until the size of the
/// grid is known.
fn first_two_cells(is_row: bool, line: u8) -> [Cell; 2] {
    [0, 1].map(|index| if is_row { Cell::new(line, index) } else { Cell::new(index, line) })
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::read(text.as_bytes()).map_err(|(_, kind)| RuleError { index: 0, kind })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        if self.kind == RuleKind::REGIONS {
            return write!(f, ": {}", self.region_labels().collect::<String>());
        }
        self.numbers.iter().try_for_each(|number| write!(f, " {number}"))?;
        match (self.kind.definition().cells, &self.cells[..]) {
            (ExpectedCells::None, _) => Ok(()),
            (ExpectedCells::RowOrColumn, [a, b, ..]) if a.row() == b.row() => {
                write!(f, ": r{}", a.row() + 1)
            }
            (ExpectedCells::RowOrColumn, [a, ..]) => write!(f, ": c{}", a.column() + 1),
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
