//! Killers and jigsaws as lists of numbers, in whatever order and numbering their author chose.
//!
//! Every usual way to read the numbers is tried. In the right one the cages do not overlap, each is
//! in one piece, and each can make its sum. In a wrong one that almost never holds.

use crate::grid::rules::{LARGEST_VARIANT, RuleKind, cell_named};
use crate::grid::{Cell, Rule, Shape};
use crate::parser::cells::{maps, shape_of, with_rules, without_givens};
use crate::parser::input::{alphanumeric_runs, is_number};
use crate::parser::matching::{Condition, Match};
use crate::parser::thresholds::{HALF, SCATTERED_CAGES, SPARE_CELLS, WRONG_SYMBOLS};
use crate::parser::types::{Fault, Layout, ParseError};

/// A list may have this many cages that do not fit, and still be reported as a list with a mistake.
const MOST_MISTAKES: usize = 2;

const UNCAGED: &str = "some of its cells are in no cage";

/// Where a cage's sum stands among its numbers.
#[derive(Clone, Copy, PartialEq)]
enum SumAt {
    Index(usize),
    Last,
    /// The lists are regions.
    Nowhere,
}

/// How many numbers come before a cage's cells, such as its sum, its size or an id, and where its sum is.
const ORDERS: [(usize, SumAt); 8] = [
    (1, SumAt::Index(0)),
    (0, SumAt::Last),
    (2, SumAt::Index(0)),
    (2, SumAt::Index(1)),
    (3, SumAt::Index(1)),
    (1, SumAt::Last),
    (0, SumAt::Nowhere),
    (1, SumAt::Nowhere),
];

#[derive(Clone, Copy, PartialEq)]
enum CellForm {
    /// A row and then a column.
    Pair,
    /// The position in reading order.
    Index,
    /// One number whose two digits are the row and the column.
    Digits,
}

#[derive(Clone, Copy)]
struct Notation {
    lead: usize,
    sum_at: SumAt,
    form: CellForm,
    /// The number of the first row, column or cell.
    base: u16,
}

/// The rules that some lists make.
pub(crate) struct Listed {
    shape: Shape,
    rules: Vec<Rule>,
    manner: String,
    /// The positions of the lists that do not fit.
    pub(crate) mistakes: Vec<usize>,
    /// How many cells are in no cage.
    pub(crate) uncaged: usize,
}

impl Listed {
    /// The best reading of some lists, each of which is the numbers of one cage or region.
    pub(crate) fn of_lists(lists: &[Vec<u16>]) -> Option<Self> {
        let forms = [CellForm::Pair, CellForm::Index, CellForm::Digits];
        let notations = ORDERS.into_iter().flat_map(|(lead, sum_at)| {
            forms
                .into_iter()
                .flat_map(move |form| [0, 1].map(|base| Notation { lead, sum_at, form, base }))
        });
        let readings = notations.flat_map(|notation| {
            notation.shapes(lists).filter_map(move |shape| notation.read(lists, shape))
        });
        readings.min_by_key(|listed| (listed.mistakes.len(), listed.uncaged))
    }

    /// The killer of a map and the `words` after it. Those are the sums in the order of the labels, or
    /// else each label with its sum and perhaps its size.
    pub(crate) fn of_map_and_sums(labels: &[&[u8]], words: &[&[u8]]) -> Option<Self> {
        let shape = Shape::of_size(labels.len().isqrt())
            .ok()
            .filter(|shape| shape.cell_count() == labels.len())?;
        let cages = maps::groups(shape, labels.iter().copied().map(Some));
        let step = Some(words.len() / cages.len())
            .filter(|step| (1..=3).contains(step) && step * cages.len() == words.len())?;
        if cages.len() <= shape.size()
            || cages.iter().any(|(_, cells)| cells.len() > shape.size() + WRONG_SYMBOLS)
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
            Self::of_groups(
                cages?.into_iter().map(Some),
                shape,
                "as a map of cages and a list of their sums".into(),
            )
        };
        orders.into_iter().filter_map(read).min_by_key(|listed| listed.mistakes.len())
    }

    /// The jigsaw of a map, if its labels make regions that are not the usual boxes.
    pub(crate) fn of_region_map(labels: &[&[u8]]) -> Option<Self> {
        let shape = shape_of(labels.len().isqrt())
            .ok()
            .filter(|shape| shape.cell_count() == labels.len())?;
        let regions = maps::groups(shape, labels.iter().copied().map(Some)).into_iter();
        Self::of_groups(
            regions.map(|(_, cells)| Some((None, cells))),
            shape,
            "with a map of its regions".into(),
        )
    }

    /// Checks some groups of cells, each with its sum unless it is a region. A group is `None` if its
    /// numbers name no cells.
    fn of_groups(
        groups: impl Iterator<Item = Option<(Option<u16>, Vec<Cell>)>>,
        shape: Shape,
        manner: String,
    ) -> Option<Self> {
        let (mut labels, mut rules, mut mistakes) =
            (vec![None; shape.cell_count()], Vec::new(), Vec::new());
        let (mut count, mut scattered, mut singles, mut rectangles) = (0, 0, 0, 0);
        for (nth, group) in groups.enumerate() {
            let (sum, mut cells) = group.unwrap_or_default();
            cells.sort_unstable();
            let shared = cells
                .iter()
                .filter(|&&cell| labels[shape.index(cell)].replace(nth).is_some())
                .count();
            if shared > 0 || !can_make(sum, cells.len(), shape.size()) {
                mistakes.push(nth);
                if mistakes.len() > MOST_MISTAKES {
                    return None;
                }
                continue;
            }
            let touches = |a: &Cell, b: &Cell| {
                a != b && a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) == 1
            };
            scattered += usize::from(
                cells.len() > 1 && !cells.iter().all(|a| cells.iter().any(|b| touches(a, b))),
            );
            (count, singles) = (count + 1, singles + usize::from(cells.len() == 1));
            rectangles += usize::from(maps::is_rectangle(&cells));
            rules.extend(sum.map(|sum| Rule::new(RuleKind::Cage, [sum], cells)));
        }
        let uncaged = labels.iter().filter(|label| label.is_none()).count();
        let is_plausible = match rules.is_empty() {
            // Programs list the cells of rows and boxes too.
            true => uncaged == 0 && mistakes.is_empty() && rectangles < count,
            // A list of givens would be cages of one cell each. A short list could fit by chance.
            false => {
                shape.has_boxes()
                    && !HALF.is_exceeded(singles, count)
                    && (count >= 2 * Shape::CLASSIC.size() || uncaged == 0 && mistakes.is_empty())
            }
        };
        if rules.is_empty() {
            rules.push(Rule::regions(labels));
        }
        (is_plausible && !SCATTERED_CAGES.is_exceeded(scattered, count)).then_some(Self {
            shape,
            rules,
            manner,
            mistakes,
            uncaged,
        })
    }

    /// Its match, on these lines. `error` places an error at the list with some position.
    pub(crate) fn into_match(
        self,
        first: u64,
        last: u64,
        error: impl Fn(usize, Fault) -> ParseError,
    ) -> Match {
        let is_jigsaw = self.rules[0].kind == RuleKind::Regions;
        let entry = match self.mistakes.first() {
            Some(&nth) => Err(error(nth, Fault::ListedCage)),
            None => with_rules(
                without_givens(self.shape, first, Layout::Rows),
                self.rules,
                |_, fault| error(0, fault),
            ),
        };
        let mut found = match entry {
            Ok(mut entry) => {
                entry.set_caveat((self.uncaged > 0).then_some(UNCAGED));
                Match::guess(entry, last, self.manner)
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

impl Notation {
    /// A list's sum, and the numbers of its cells.
    fn split(self, list: &[u16]) -> Option<(Option<u16>, &[u16])> {
        let (sum, mut cells) = match (self.sum_at, list.get(self.lead..)?) {
            (SumAt::Index(nth), cells) => (Some(list[nth]), cells),
            (SumAt::Last, [cells @ .., sum]) => (Some(*sum), cells),
            (_, cells) => (None, cells),
        };
        // The rows of a table are padded with zeros.
        while let ([rest @ .., 0], 1) = (cells, self.base) {
            cells = rest;
        }
        Some((sum, cells))
    }

    fn numbers_per_cell(self) -> usize {
        if self.form == CellForm::Pair { 2 } else { 1 }
    }

    /// The grids of which the lists would cover most cells.
    fn shapes(self, lists: &[Vec<u16>]) -> impl Iterator<Item = Shape> {
        let numbers: usize = lists.iter().filter_map(|list| Some(self.split(list)?.1.len())).sum();
        let cells = numbers / self.numbers_per_cell();
        let fits =
            move |size: &usize| 3 * cells >= 2 * size * size && cells <= size * size + SPARE_CELLS;
        (Shape::MIN_SIZE..=LARGEST_VARIANT).filter(fits).filter_map(|size| shape_of(size).ok())
    }

    fn read(self, lists: &[Vec<u16>], shape: Shape) -> Option<Listed> {
        let size = shape.size() as u16;
        let cell = |numbers: &[u16]| {
            let [row, column] = match (self.form, numbers) {
                (CellForm::Pair, &[row, column]) => {
                    [row, column].map(|line| line.checked_sub(self.base))
                }
                (CellForm::Digits, &[digits]) => {
                    [digits / 10, digits % 10].map(|line| line.checked_sub(self.base))
                }
                (CellForm::Index, &[index]) => index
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
        let mut listed = Listed::of_groups(lists.iter().map(group), shape, String::new())?;
        let groups = if self.sum_at == SumAt::Nowhere { "regions" } else { "cages" };
        let cells =
            if self.form == CellForm::Index { "its position" } else { "its row and column" };
        listed.manner =
            format!("as a list of {groups}, with each cell as {cells} counted from {}", self.base);
        Some(listed)
    }
}

/// Whether so many different digits can make a sum, or without one are a whole region.
fn can_make(sum: Option<u16>, cells: usize, size: usize) -> bool {
    let least = cells * (cells + 1) / 2;
    sum.map_or(cells == size, |sum| {
        (1..=size).contains(&cells)
            && (least..=least + cells * (size - cells)).contains(&sum.into())
    })
}

/// The numbers in a text. A cell's name, such as `r1c2` or `A2`, is its row and its column. Other
/// names are left out, and so is the -1 that pads a table.
pub(crate) fn numbers_in(text: &[u8]) -> Vec<u16> {
    let mut numbers = Vec::new();
    for (at, word) in alphanumeric_runs(text) {
        match word {
            b"1" if matches!(text[..at], [.., b' ' | b',' | b'[' | b'(', b'-'] | [b'-']) => {}
            // The last row is often J, since I looks like 1.
            &[row @ (b'A'..=b'J' | b'a'..=b'j'), column @ b'1'..=b'9'] => {
                numbers.extend([(row & 0x1f).min(9), column - b'0'].map(u16::from))
            }
            _ if is_number(word) => {
                numbers.push(String::from_utf8_lossy(word).parse().unwrap_or(u16::MAX))
            }
            _ => numbers.extend(
                cell_named(word)
                    .into_iter()
                    .flat_map(|cell| [cell.row() as u16 + 1, cell.column() as u16 + 1]),
            ),
        }
    }
    numbers
}
