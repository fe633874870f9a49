//! One rule: a kind, some numbers and some cells.

use smallvec::SmallVec;

use super::clue::are_neighbours;
use super::kind::RuleKind;
use crate::grid::digit::DigitSet;
use crate::grid::place::Cell;
use crate::grid::shape::Shape;

/// The largest size of a grid with rules. The candidates of a cell must fit in a 16-bit SIMD lane.
pub(crate) const MAX_VARIANT_SIZE: usize = 16;

/// The most rules in one puzzle. This is about four times as many as a 16x16 grid has with a sign
/// between every two neighbouring cells.
pub(crate) const MAX_RULES: usize = 2000;

/// The cells or the numbers of a rule. A killer has dozens of rules, and allocating two vectors for
/// each would take longer than parsing them.
type ShortList<T> = SmallVec<[T; 8]>;

/// One rule of a variant, such as a cage or the diagonals. It is parsed from, and printed as, the
/// text that a user would type.
///
/// ```
/// use sudoku::{Grid, Puzzle, Rule, Shape, solver::{Count, Solver}};
///
/// let rules: [Rule; 2] = ["diagonal".parse()?, "cage 3: r1c1 r1c2".parse()?];
/// assert_eq!(rules[1].name(), "cage");
/// let puzzle = Puzzle::from(Grid::empty(Shape::of_size(4)?)).with_rules(rules)?;
/// assert_eq!(Solver::new().count(&puzzle, 100), Count::Exactly(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    pub(crate) kind: RuleKind,
    pub(crate) cells: ShortList<Cell>,
    /// A sum, a difference or some digits, depending on the kind. For regions, this is the region
    /// of each cell, counted from 1, with 0 for a cell that is in none.
    pub(crate) numbers: ShortList<u16>,
}

impl Rule {
    /// The word that the rule starts with, such as `cage` or `anti-knight`.
    pub fn name(&self) -> &'static str {
        self.kind.name()
    }

    /// The cells that the rule lists. A rule for the whole grid lists none.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether the rule lists exactly two cells, which share an edge.
    pub(crate) fn is_adjacent_pair(&self) -> bool {
        matches!(*self.cells, [a, b] if are_neighbours([a, b]))
    }

    pub(crate) fn new(
        kind: RuleKind,
        numbers: impl IntoIterator<Item = u16>,
        cells: impl AsRef<[Cell]>,
    ) -> Self {
        Self {
            kind,
            cells: ShortList::from_slice(cells.as_ref()),
            numbers: numbers.into_iter().collect(),
        }
    }

    /// Whether the cells are in reading order, without repeats.
    #[inline]
    pub(crate) fn has_ascending_cells(&self) -> bool {
        self.cells.is_sorted_by(|earlier, later| earlier < later)
    }

    /// A regions rule, from a label for each cell in reading order. A cell without a label is in no
    /// region.
    pub(crate) fn regions<T: PartialEq>(labels: impl IntoIterator<Item = Option<T>>) -> Self {
        let mut known = Vec::new();
        let mut index = |label: T| {
            known.iter().position(|other| *other == label).unwrap_or_else(|| {
                known.push(label);
                known.len() - 1
            })
        };
        Self::indexed_regions(labels.into_iter().map(|label| label.map(&mut index)))
    }

    /// The same for labels that are small numbers, which need not be compared with each other.
    pub(crate) fn indexed_regions(labels: impl Iterator<Item = Option<usize>>) -> Self {
        let (mut numbers_by_label, mut count) = (Vec::new(), 0);
        let number = |label: Option<usize>| {
            let Some(label) = label else { return 0 };
            if numbers_by_label.len() <= label {
                numbers_by_label.resize(label + 32, 0);
            }
            // A branch is avoided here, because the CPU would often mispredict it.
            let is_new = u16::from(numbers_by_label[label] == 0);
            count += is_new;
            numbers_by_label[label] |= count * is_new;
            numbers_by_label[label]
        };
        let numbers = ShortList::from_vec(labels.map(number).collect());
        Self { numbers, ..RuleKind::REGIONS.into() }
    }

    /// A rule that restricts `cells` to `digits`. Its kind is `Odd` or `Even` if one of those
    /// describes the digits exactly, and otherwise `Digits`.
    pub(crate) fn digits(digits: DigitSet, shape: Shape, cells: Vec<Cell>) -> Self {
        const ODD_DIGITS: u32 = 0x5555_5555;
        let odd = shape.digits() & DigitSet::from_bits(ODD_DIGITS);
        if digits == odd {
            Self::new(RuleKind::ODD, [], cells)
        } else if digits == shape.digits() - odd {
            Self::new(RuleKind::EVEN, [], cells)
        } else {
            Self::new(RuleKind::DIGITS, digits.iter().map(|digit| digit.get().into()), cells)
        }
    }

    /// Whether the rule makes all the digits of its cells differ.
    #[inline]
    pub(crate) fn is_distinct(&self) -> bool {
        self.kind.definition().is_distinct
    }
}

impl From<RuleKind> for Rule {
    fn from(kind: RuleKind) -> Self {
        Self::new(kind, [], [])
    }
}
