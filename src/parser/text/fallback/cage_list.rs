//! Reads killers and jigsaws that are written as lists of numbers, in any order and numbering.
//!
//! Every common notation is tried as a candidate reading. In the right one, the cages do not
//! overlap, each is connected, and each can reach its sum. A wrong one almost never passes those
//! checks.

use crate::grid::rules::{MAX_VARIANT_SIZE, RuleKind, parse_cell_name};
use crate::grid::{Cell, Rule, Shape};
use crate::parser::cells::{maps, variant_shape, with_rules, without_givens};
use crate::parser::input::{alphanumeric_runs, is_number};
use crate::parser::matching::{Condition, Match};
use crate::parser::thresholds::{
    CELL_COUNT_TOLERANCE, HALF, MAX_SCATTERED_CAGE_SHARE, MAX_WRONG_SYMBOLS,
};
use crate::parser::types::{Fault, Layout, ParseError};

/// A reading with up to this many invalid cages is still reported, as a cage list with a mistake.
const MAX_MISTAKES: usize = 2;

const UNCAGED_CAVEAT: &str = "some of its cells are in no cage";

/// The position of a cage's sum among its numbers.
#[derive(Clone, Copy, PartialEq)]
enum SumPosition {
    Index(usize),
    Last,
    /// There is no sum, because the lists are regions.
    Nowhere,
}

/// The orders to try. Each is the count of numbers before a cage's cells (such as its sum, its size
/// or an id) and the position of its sum.
const ORDERS: [(usize, SumPosition); 8] = [
    (1, SumPosition::Index(0)),
    (0, SumPosition::Last),
    (2, SumPosition::Index(0)),
    (2, SumPosition::Index(1)),
    (3, SumPosition::Index(1)),
    (1, SumPosition::Last),
    (0, SumPosition::Nowhere),
    (1, SumPosition::Nowhere),
];

/// How a list writes one cell.
#[derive(Clone, Copy, PartialEq)]
enum CellNotation {
    /// A row and then a column.
    Pair,
    /// The position in reading order.
    Index,
    /// One number whose two digits are the row and the column.
    Digits,
}

/// One way to interpret a list of numbers as a cage or a region.
#[derive(Clone, Copy)]
struct CageNotation {
    /// The count of numbers before the cells.
    prefix_length: usize,
    sum_position: SumPosition,
    cell_notation: CellNotation,
    /// The number of the first row, column or cell.
    base: u16,
}

/// A candidate reading of some lists as cages or regions.
pub(crate) struct ListedRules {
    shape: Shape,
    rules: Vec<Rule>,
    method: String,
    /// The indices of the lists that are not valid cages or regions.
    pub(crate) mistakes: Vec<usize>,
    /// How many cells are in no cage.
    pub(crate) uncaged: usize,
}

impl ListedRules {
    /// The best reading of some lists, each of which is the numbers of one cage or region.
    pub(crate) fn from_lists(lists: &[Vec<u16>]) -> Option<Self> {
        let cell_notations = [CellNotation::Pair, CellNotation::Index, CellNotation::Digits];
        let notations = ORDERS.into_iter().flat_map(|(prefix_length, sum_position)| {
            cell_notations.into_iter().flat_map(move |cell_notation| {
                [0, 1].map(|base| CageNotation { prefix_length, sum_position, cell_notation, base })
            })
        });
        let readings = notations.flat_map(|notation| {
            notation.shapes(lists).filter_map(move |shape| notation.read(lists, shape))
        });
        readings.min_by_key(|listed| (listed.mistakes.len(), listed.uncaged))
    }

    /// Reads a killer from a map and the `words` after it. The words are either the sums in label
    /// order, or each label followed by its sum and possibly its size.
    pub(crate) fn from_map_and_sums(labels: &[&[u8]], words: &[&[u8]]) -> Option<Self> {
        let shape = Shape::of_size(labels.len().isqrt())
            .ok()
            .filter(|shape| shape.cell_count() == labels.len())?;
        let cages = maps::groups(shape, labels.iter().copied().map(Some));
        let step = Some(words.len() / cages.len())
            .filter(|step| (1..=3).contains(step) && step * cages.len() == words.len())?;
        if cages.len() <= shape.size()
            || cages.iter().any(|(_, cells)| cells.len() > shape.size() + MAX_WRONG_SYMBOLS)
        {
            return None;
        }
        let as_written: Vec<&[u8]> = cages.iter().map(|&(label, _)| label).collect();
        let sorted_by = |key: fn(&[u8]) -> (usize, bool)| {
            let mut sorted = as_written.clone();
            sorted.sort_by_key(|&label| (key(label), label));
            sorted
        };
        let orders = match step {
            1 => vec![
                sorted_by(|label| (label.len(), false)),
                sorted_by(|label| (label.len(), label[0].is_ascii_uppercase())),
                as_written.clone(),
            ],
            _ => vec![words.iter().copied().step_by(step).collect()],
        };
        let read = |order: Vec<&[u8]>| {
            let sums = words.iter().skip(usize::from(step > 1)).step_by(step);
            let cage = |(label, sum): (&[u8], &&[u8])| {
                let (_, cells) = cages.iter().find(|(known, _)| *known == label)?;
                let sum: u16 = str::from_utf8(sum).ok()?.parse().ok()?;
                Some((Some(sum), cells.clone()))
            };
            let cages: Option<Vec<_>> = order.into_iter().zip(sums).map(cage).collect();
            Self::from_groups(
                cages?.into_iter().map(Some),
                shape,
                "as a map of cages and a list of their sums".into(),
            )
        };
        orders.into_iter().filter_map(read).min_by_key(|listed| listed.mistakes.len())
    }

    /// Reads a jigsaw from a map, if its labels form regions other than the usual boxes.
    pub(crate) fn from_region_map(labels: &[&[u8]]) -> Option<Self> {
        let shape = variant_shape(labels.len().isqrt())
            .ok()
            .filter(|shape| shape.cell_count() == labels.len())?;
        let regions = maps::groups(shape, labels.iter().copied().map(Some)).into_iter();
        Self::from_groups(
            regions.map(|(_, cells)| Some((None, cells))),
            shape,
            "with a map of its regions".into(),
        )
    }

    /// Builds a reading from groups of cells, if they are plausible. Each group has a sum unless it
    /// is a region. A group is `None` if its numbers are not valid cells.
    fn from_groups(
        groups: impl Iterator<Item = Option<(Option<u16>, Vec<Cell>)>>,
        shape: Shape,
        method: String,
    ) -> Option<Self> {
        let mut labels = vec![None; shape.cell_count()];
        let mut rules = Vec::new();
        let mut mistakes = Vec::new();
        let (mut count, mut scattered, mut singles, mut rectangles) = (0, 0, 0, 0);
        for (index, group) in groups.enumerate() {
            let (sum, mut cells) = group.unwrap_or_default();
            cells.sort_unstable();
            let mut overlaps = false;
            for &cell in &cells {
                overlaps |= labels[shape.index(cell)].replace(index).is_some();
            }
            if overlaps || !is_possible_group(sum, cells.len(), shape.size()) {
                mistakes.push(index);
                if mistakes.len() > MAX_MISTAKES {
                    return None;
                }
                continue;
            }
            let touches = |a: &Cell, b: &Cell| {
                a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) == 1
            };
            scattered += usize::from(
                cells.len() > 1 && !cells.iter().all(|a| cells.iter().any(|b| touches(a, b))),
            );
            count += 1;
            singles += usize::from(cells.len() == 1);
            rectangles += usize::from(maps::is_rectangle(&cells));
            if let Some(sum) = sum {
                rules.push(Rule::new(RuleKind::CAGE, [sum], cells));
            }
        }
        let uncaged = labels.iter().filter(|label| label.is_none()).count();
        let is_exact_cover = uncaged == 0 && mistakes.is_empty();
        let is_plausible = if rules.is_empty() {
            // Programs also list the cells of rows and boxes, which are all rectangles.
            is_exact_cover && rectangles < count
        } else {
            // A list of givens would be read as cages of one cell each.
            let is_list_of_givens = HALF.is_exceeded(singles, count);
            // A short list could fit by chance, so it must cover the grid exactly.
            let is_long = count >= 2 * Shape::CLASSIC.size();
            shape.has_boxes() && !is_list_of_givens && (is_long || is_exact_cover)
        };
        if rules.is_empty() {
            rules.push(Rule::regions(labels));
        }
        (is_plausible && !MAX_SCATTERED_CAGE_SHARE.is_exceeded(scattered, count)).then_some(Self {
            shape,
            rules,
            method,
            mistakes,
            uncaged,
        })
    }

    /// The match for this reading, on lines `first` to `last`. `error` builds an error from the
    /// index of a list and a fault.
    pub(crate) fn into_match(
        self,
        first: u64,
        last: u64,
        error: impl Fn(usize, Fault) -> ParseError,
    ) -> Match {
        let is_jigsaw = self.rules[0].kind == RuleKind::REGIONS;
        let entry = match self.mistakes.first() {
            Some(&index) => Err(error(index, Fault::ListedCage)),
            None => with_rules(
                without_givens(self.shape, first, Layout::Rows),
                self.rules,
                |_, fault| error(0, fault),
            ),
        };
        let mut found = match entry {
            Ok(mut entry) => {
                entry.set_caveat((self.uncaged > 0).then_some(UNCAGED_CAVEAT));
                Match::guess(entry, last, self.method)
            }
            Err(error) => Match { first, last, ..Match::invalid(error) },
        };
        if is_jigsaw {
            found.condition =
                Condition::StrongSupport("it is only the regions of a jigsaw, without its givens");
        }
        Match { lacks_givens: true, size: self.shape.size(), ..found }
    }
}

impl CageNotation {
    /// Splits a list into its sum and the numbers of its cells.
    fn split(self, list: &[u16]) -> Option<(Option<u16>, &[u16])> {
        let (sum, mut cells) = match (self.sum_position, list.get(self.prefix_length..)?) {
            (SumPosition::Index(index), cells) => (Some(list[index]), cells),
            (SumPosition::Last, [cells @ .., sum]) => (Some(*sum), cells),
            (_, cells) => (None, cells),
        };
        // The rows of a table are padded with zeros.
        while let ([rest @ .., 0], 1) = (cells, self.base) {
            cells = rest;
        }
        Some((sum, cells))
    }

    fn numbers_per_cell(self) -> usize {
        if self.cell_notation == CellNotation::Pair { 2 } else { 1 }
    }

    /// The shapes in which the lists would cover at least two thirds of the cells, with at most a
    /// few cells too many.
    fn shapes(self, lists: &[Vec<u16>]) -> impl Iterator<Item = Shape> {
        let numbers: usize = lists.iter().filter_map(|list| Some(self.split(list)?.1.len())).sum();
        let cells = numbers / self.numbers_per_cell();
        let fits = move |size: &usize| {
            3 * cells >= 2 * size * size && cells <= size * size + CELL_COUNT_TOLERANCE
        };
        (Shape::MIN_SIZE..=MAX_VARIANT_SIZE)
            .filter(fits)
            .filter_map(|size| variant_shape(size).ok())
    }

    fn read(self, lists: &[Vec<u16>], shape: Shape) -> Option<ListedRules> {
        let size = shape.size() as u16;
        let cell = |numbers: &[u16]| {
            let [row, column] = match (self.cell_notation, numbers) {
                (CellNotation::Pair, &[row, column]) => {
                    [row, column].map(|line| line.checked_sub(self.base))
                }
                (CellNotation::Digits, &[digits]) => {
                    [digits / 10, digits % 10].map(|line| line.checked_sub(self.base))
                }
                (CellNotation::Index, &[index]) => index
                    .checked_sub(self.base)
                    .map_or([None; 2], |index| [Some(index / size), Some(index % size)]),
                _ => return None,
            };
            (row?.max(column?) < size).then_some(Cell::new(row? as u8, column? as u8))
        };
        let group = |list: &Vec<u16>| {
            let (sum, numbers) = self.split(list)?;
            Some((sum, numbers.chunks(self.numbers_per_cell()).map(cell).collect::<Option<_>>()?))
        };
        let mut listed = ListedRules::from_groups(lists.iter().map(group), shape, String::new())?;
        let groups = if self.sum_position == SumPosition::Nowhere { "regions" } else { "cages" };
        let cells = if self.cell_notation == CellNotation::Index {
            "its position"
        } else {
            "its row and column"
        };
        listed.method =
            format!("as a list of {groups}, with each cell as {cells} counted from {}", self.base);
        Some(listed)
    }
}

/// Whether `cells` distinct digits can add up to `sum`. Without a sum, whether the cells are a
/// whole region.
fn is_possible_group(sum: Option<u16>, cells: usize, size: usize) -> bool {
    let min_sum = cells * (cells + 1) / 2;
    sum.map_or(cells == size, |sum| {
        (1..=size).contains(&cells)
            && (min_sum..=min_sum + cells * (size - cells)).contains(&sum.into())
    })
}

/// The numbers in a text. A cell name, such as `r1c2` or `A2`, gives its row and its column. Other
/// words are skipped, and so is the -1 that pads a table.
pub(crate) fn numbers_in(text: &[u8]) -> Vec<u16> {
    let mut numbers = Vec::new();
    for (offset, word) in alphanumeric_runs(text) {
        match word {
            b"1" if matches!(text[..offset], [.., b' ' | b',' | b'[' | b'(', b'-'] | [b'-']) => {}
            // The last row is often J, since I looks like 1.
            &[row @ (b'A'..=b'J' | b'a'..=b'j'), column @ b'1'..=b'9'] => {
                numbers.extend([(row & 0x1f).min(9), column - b'0'].map(u16::from))
            }
            _ if is_number(word) => {
                numbers.push(String::from_utf8_lossy(word).parse().unwrap_or(u16::MAX))
            }
            _ => numbers.extend(
                parse_cell_name(word)
                    .into_iter()
                    .flat_map(|cell| [cell.row() as u16 + 1, cell.column() as u16 + 1]),
            ),
        }
    }
    numbers
}
