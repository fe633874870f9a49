//! The one description of a puzzle's cells, houses and peers.
//!
//! The engines for variants and for any size, the solving techniques and the generator all build
//! their tables from a `Geometry`, and so need not know which shape or rule a house comes from.
//! Only the kernels for classic 9x9 and 16x16 puzzles have their houses built in.

use std::fmt;

use smallvec::SmallVec;

use super::place::{Cell, House};
use super::rules::layout::RuleLayout;
use super::rules::{MAX_VARIANT_SIZE, Rule, RuleKind};
use super::shape::Shape;

/// The position of a cell in reading order.
pub(crate) type Position = u16;

/// The cells of a puzzle, the *houses* that hold every digit once, and any further *peers*, which are
/// cells that must have different digits.
///
/// The houses of the shape are worked out when they are asked for. So the geometry of a puzzle
/// whose rules add none, such as a killer, takes no time to build.
pub(crate) struct Geometry {
    pub(crate) shape: Shape,
    /// The houses that the rules add, starting with any regions.
    pub(crate) rule_houses: Vec<HouseCells>,
    /// The peers that the rules add besides those houses. Each pair is listed in both orders.
    pub(crate) extra_peers: Vec<[Position; 2]>,
}

/// A house and its cells.
#[derive(Clone)]
pub(crate) struct HouseCells {
    pub(crate) name: HouseName,
    pub(crate) kind: HouseKind,
    /// The cells, in reading order.
    pub(crate) cells: SmallVec<[Position; MAX_VARIANT_SIZE]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HouseKind {
    /// A box, or the region of a jigsaw.
    Box,
    Row,
    Column,
    /// Any other house, such as a diagonal.
    Extra,
}

/// What a house is called in an explanation.
#[derive(Clone, Copy, Debug)]
pub(crate) enum HouseName {
    OfShape(House),
    /// One of several houses of a rule, by its number from 0.
    Numbered(&'static str, u8),
    /// The only house that has this noun.
    Only(&'static str),
    /// A house that has no number that a player could count, by its first cell.
    At(&'static str, Cell),
}

impl Geometry {
    /// The geometry of a shape without rules.
    pub(crate) fn of_shape(shape: Shape) -> Self {
        Self { shape, rule_houses: Vec::new(), extra_peers: Vec::new() }
    }

    /// The geometry of a shape with its rules.
    pub(crate) fn new(layout: &RuleLayout) -> Self {
        let mut geometry = Self::of_shape(layout.shape);
        for rule in layout.rules {
            geometry.add_houses(rule.kind, layout);
            geometry.add_steps(rule.kind.peer_steps());
            if rule.lists_house(layout.shape) {
                let mut cells = geometry.positions(rule.cells.iter().copied());
                cells.sort_unstable();
                let name = HouseName::At(rule.name(), rule.cells[0]);
                geometry.rule_houses.push(HouseCells { name, kind: HouseKind::Extra, cells });
            }
        }
        geometry.rule_houses.sort_by_key(|house| house.kind != HouseKind::Box);
        geometry
    }

    #[inline]
    fn add_houses(&mut self, rule: RuleKind, layout: &RuleLayout) {
        let kind = if rule == RuleKind::REGIONS { HouseKind::Box } else { HouseKind::Extra };
        for family in rule.houses() {
            let mut members = [[0; MAX_VARIANT_SIZE]; MAX_VARIANT_SIZE];
            let mut lengths = [0; MAX_VARIANT_SIZE];
            self.shape.cells().enumerate().for_each(|(position, cell)| {
                if let Some(number) = (family.house_of)(layout, cell) {
                    members[number][lengths[number]] = position as Position;
                    lengths[number] += 1;
                }
            });
            self.rule_houses.reserve(self.shape.size());
            for (number, (cells, length)) in
                (0..).zip(members.iter().zip(lengths)).take(self.shape.size())
            {
                let name = match lengths[1] {
                    _ if kind == HouseKind::Box => {
                        HouseName::At(family.noun, self.shape.cell(cells[0].into()))
                    }
                    0 => HouseName::Only(family.noun),
                    _ => HouseName::Numbered(family.noun, number),
                };
                let cells = SmallVec::from_buf_and_len(*cells, length);
                if length == self.shape.size() {
                    self.rule_houses.push(HouseCells { name, kind, cells });
                } else {
                    // Too few cells to hold every digit are still peers of each other.
                    let pairs = cells.iter().flat_map(|&a| cells.iter().map(move |&b| [a, b]));
                    self.extra_peers.extend(pairs.filter(|[a, b]| a != b));
                }
            }
        }
    }

    /// Makes peers of the cells that are one of these steps apart.
    #[inline]
    fn add_steps(&mut self, steps: &[(isize, isize)]) {
        if steps.is_empty() {
            return;
        }
        let shape = self.shape;
        for (position, cell) in (0..).zip(shape.cells()) {
            let reached = steps.iter().filter_map(|&step| shape.step(cell, step));
            self.extra_peers.extend(reached.map(|peer| [position, shape.index(peer) as Position]));
        }
    }

    fn positions(
        &self,
        cells: impl Iterator<Item = Cell>,
    ) -> SmallVec<[Position; MAX_VARIANT_SIZE]> {
        cells.map(|cell| self.shape.index(cell) as Position).collect()
    }

    /// Every house: those of the shape in the order of [`Shape::houses`], and then those of the rules.
    pub(crate) fn houses(&self) -> impl Iterator<Item = HouseCells> {
        let with_cells = |house: House| HouseCells {
            name: HouseName::OfShape(house),
            kind: match house {
                House::Box(_) | House::BoxAt(_) => HouseKind::Box,
                House::Row(_) | House::RowAt(_) => HouseKind::Row,
                House::Column(_) | House::ColumnAt(_) => HouseKind::Column,
            },
            cells: self.positions(self.shape.cells_of(house)),
        };
        self.shape.houses().map(with_cells).chain(self.rule_houses.iter().cloned())
    }

    /// For each cell, all its peers in reading order.
    pub(crate) fn peers(&self) -> Vec<Vec<Position>> {
        let mut peers = vec![Vec::new(); self.shape.cell_count()];
        for HouseCells { cells, .. } in self.houses() {
            for &cell in &cells {
                peers[usize::from(cell)].extend(cells.iter().filter(|&&other| other != cell));
            }
        }
        self.extra_peers.iter().for_each(|&[cell, peer]| peers[usize::from(cell)].push(peer));
        for list in &mut peers {
            list.sort_unstable();
            list.dedup();
        }
        peers
    }
}

impl Rule {
    /// Whether the rule gives the geometry of this shape more houses or peers.
    pub(crate) fn adds_to_geometry(&self, shape: Shape) -> bool {
        !self.kind.houses().is_empty()
            || !self.kind.peer_steps().is_empty()
            || self.lists_house(shape)
    }

    /// Whether the rule's cells hold every digit once.
    #[inline]
    fn lists_house(&self, shape: Shape) -> bool {
        self.is_distinct() && self.cells.len() == shape.size()
    }
}

impl fmt::Display for HouseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OfShape(house) => house.fmt(f),
            Self::Numbered(noun, number) => write!(f, "{noun} {}", number + 1),
            Self::Only(noun) => write!(f, "the {noun}"),
            Self::At(noun, first) => write!(f, "the {noun} at {first}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::testing::puzzle;

    fn geometry(rules: &str) -> Geometry {
        Geometry::new(&puzzle(&format!("{:.<81}; {rules}", "")).layout())
    }

    #[test]
    fn the_houses_of_rules_have_names() {
        let column = Vec::from_iter((1..=9).map(|row| format!("r{row}c{}", 1 + row % 2))).join(" ");
        let geometry =
            geometry(&format!("diagonal-up; windoku; group: {column}; cage 3: r1c1 r1c2"));
        let names = Vec::from_iter(geometry.houses().skip(26).map(|house| house.name.to_string()));
        let expected = "box 9, the rising diagonal, window 1, window 2, window 3, window 4, \
                        the group at r1c2";
        assert_eq!(names.join(", "), expected);
    }

    #[test]
    fn peers_come_from_houses_and_from_steps() {
        let peers_of_centre = |rules| geometry(rules).peers()[40].len();
        assert_eq!(["odd: r1c1", "diagonal", "anti-knight"].map(peers_of_centre), [20, 32, 28]);
        let samurai = Shape::named("samurai").unwrap();
        let peers = Geometry::of_shape(samurai).peers();
        assert_eq!([0, samurai.index(Cell::new(6, 6))].map(|cell| peers[cell].len()), [20, 32]);
    }
}
