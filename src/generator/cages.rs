//! Makes the cages of a killer, which has no givens.
//!
//! The cages are first cut at random. Wherever the techniques that are allowed then get stuck, a few
//! cages are cut anew, and the change is kept unless it leaves more cells unsolved. Once the techniques
//! solve the puzzle, that also proves its solution unique. If it is too easy, changes go on anywhere, and
//! are kept unless they make it easier.

use std::ops::RangeInclusive;

use super::random::Random;
use crate::grid::rules::RuleKind;
use crate::grid::{Cell, DigitSet, Grid, Puzzle, Rule, Shape, digit_sets};
use crate::logic::tables::{CellId, CellSet, Subgrid};
use crate::logic::{self, Band, Difficulty, Rating, Reach};
use crate::solver::fast::auto;
use crate::solver::{Deadline, TimedOut};

/// How often some cages are cut anew before the attempt is given up.
const MAX_CHANGES: usize = 200;

/// How many neighbouring cages are cut anew together.
const CAGES_PER_CHANGE: usize = 9;

/// What the cages of a band are like.
struct Style {
    /// Out of twenty cages, how many start out to have two, three, four and five cells.
    sizes: [usize; 4],
    /// This many cages are tried from each cell, and the one with the fewest combinations is taken.
    choices: usize,
}

impl Style {
    fn of_band(band: Band) -> Self {
        match band {
            Band::Easy => Self { sizes: [13, 6, 1, 0], choices: 4 },
            Band::Medium => Self { sizes: [12, 6, 2, 0], choices: 3 },
            Band::Hard => Self { sizes: [8, 7, 4, 1], choices: 2 },
            Band::Diabolical => Self { sizes: [4, 7, 6, 3], choices: 1 },
        }
    }
}

/// A killer with this solution and one of these `ratings`, if one is found. `empty` is the puzzle without
/// its cages.
pub(super) fn killer(
    empty: &Puzzle,
    solution: &Grid,
    ratings: RangeInclusive<Rating>,
    deadline: Deadline,
    random: &mut Random,
) -> Result<Option<(Puzzle, Difficulty)>, TimedOut> {
    let mut cutter = Cutter::new(solution, Style::of_band(ratings.end().band()), random);
    let (grid, rectangles) = (cutter.grid, cutter.swappable_rectangles(solution.shape()));
    let all = grid.ids(solution.shape().cells());
    let (mut cages, mut unsolved, mut rating) = (vec![all], all, Rating::MIN);
    for _ in 0..MAX_CHANGES {
        let to_cut = cutter.cages_around(if unsolved.is_empty() { all } else { unsolved }, &cages);
        let Some(mut changed) = cutter.cut(to_cut) else { continue };
        changed.extend(cages.iter().filter(|cage| !cage.is_subset(to_cut)));
        // Most cuts that allow a second solution do so in a rectangle, which is quick to see.
        let keeps_sums = |&rectangle: &CellSet| {
            changed.iter().all(|&cage| (cage & rectangle).single().is_none())
        };
        if rectangles.iter().any(keeps_sums) {
            continue;
        }
        let rules = changed.iter().map(|&cage| cutter.rule(cage));
        let puzzle = empty.clone().with_rules(rules).expect("the cages of a solution are valid");
        if unsolved.is_empty() && auto::count((&puzzle).into(), 2, deadline).solutions > 1 {
            continue;
        }
        let Reach { difficulty, unsolved: left } =
            logic::reach(&puzzle, solution, *ratings.end(), deadline)?;
        if left.is_empty() && ratings.contains(&difficulty.rating) {
            return Ok(Some((puzzle, difficulty)));
        }
        let is_easier = unsolved.is_empty() && difficulty.rating < rating;
        if left.len() <= unsolved.len() && !is_easier {
            (cages, unsolved, rating) = (changed, grid.ids(left), difficulty.rating);
        }
    }
    Ok(None)
}

/// Cuts cells into cages that fit a solution.
struct Cutter<'a> {
    grid: Subgrid,
    size: usize,
    /// The digit of each cell, as a set of one.
    digits: [DigitSet; CellId::COUNT],
    style: Style,
    random: &'a mut Random,
}

impl<'a> Cutter<'a> {
    fn new(solution: &Grid, style: Style, random: &'a mut Random) -> Self {
        let grid = Subgrid::whole(solution.shape());
        let mut digits = [DigitSet::EMPTY; CellId::COUNT];
        for (cell, digit) in solution.filled() {
            digits[CellId::at(cell.row(), cell.column()).index()] = digit.into();
        }
        Self { grid, size: solution.shape().size(), digits, style, random }
    }

    /// A cage has at most five cells, and in a small grid little more than half of a row.
    fn max_cells(&self) -> usize {
        self.size / 2 + 1
    }

    fn digits(&self, cells: CellSet) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |digits, cell| digits | self.digits[cell.index()])
    }

    fn sum(&self, cage: CellSet) -> i16 {
        digit_sets::sum(self.digits(cage).bits() as u16)
    }

    fn rule(&self, cage: CellSet) -> Rule {
        let mut cells = [Cell::new(0, 0); 9];
        cage.iter().zip(&mut cells).for_each(|(id, cell)| *cell = self.grid.cell(id));
        Rule::new(RuleKind::CAGE, [self.sum(cage) as u16], &cells[..cage.len()])
    }

    /// The corners of each rectangle whose two digits could change places without breaking a house.
    fn swappable_rectangles(&self, shape: Shape) -> Vec<CellSet> {
        let pairs =
            || (0..self.size).flat_map(|second| (0..second).map(move |first| (first, second)));
        let mut rectangles = Vec::new();
        for (top, bottom) in pairs() {
            for (left, right) in pairs() {
                let corners = [(top, left), (bottom, right), (top, right), (bottom, left)]
                    .map(|(row, column)| CellId::at(row, column));
                let [a, b, c, d] = corners.map(|cell| self.digits[cell.index()]);
                let box_of = |index: usize| shape.box_of(self.grid.cell(corners[index]));
                if a == b && c == d && [box_of(2), box_of(3)].contains(&box_of(0)) {
                    rectangles.push(corners.into_iter().collect());
                }
            }
        }
        rectangles
    }

    /// The cells of a few neighbouring cages, as far as possible with unsolved cells.
    fn cages_around(&mut self, unsolved: CellSet, cages: &[CellSet]) -> CellSet {
        let all = cages.iter().fold(CellSet::EMPTY, |all, &cage| all | cage);
        let (mut cells, mut next) = (CellSet::EMPTY, unsolved);
        for _ in 0..CAGES_PER_CHANGE {
            let Some(cell) = self.random.cell(next) else { break };
            cells |= cages.iter().copied().find(|cage| cage.contains(cell)).unwrap_or_default();
            let around = cells.neighbours() & all;
            next = Some(around & unsolved).filter(|cells| !cells.is_empty()).unwrap_or(around);
        }
        cells
    }

    /// Cuts the cells into connected cages of at least two cells. This fails if a cell is left over that
    /// no cage beside it can take.
    fn cut(&mut self, mut free: CellSet) -> Option<Vec<CellSet>> {
        let mut cages: Vec<CellSet> = Vec::new();
        // Starting where there is the least room leaves few cells over.
        while let Some(start) = self.random.cell(most_enclosed(free)) {
            let around = CellSet::from(start).neighbours();
            if (around & free).is_empty() {
                let can_take = |cage: &&mut CellSet| {
                    !(**cage & around).is_empty()
                        && cage.len() < self.max_cells()
                        && self.digits(**cage | start).len() > cage.len()
                };
                *cages.iter_mut().filter(can_take).min_by_key(|cage| cage.len())? |= start;
                free -= start;
            } else {
                let cage = self.choose_cage(start, free);
                cages.push(cage);
                free -= cage;
            }
        }
        Some(cages)
    }

    fn choose_cage(&mut self, start: CellId, free: CellSet) -> CellSet {
        let sizes = self.style.sizes.into_iter().zip(2..);
        let mut each_of_twenty = sizes.flat_map(|(count, cells)| std::iter::repeat_n(cells, count));
        let cells = each_of_twenty.nth(self.random.below(20)).unwrap_or(2).min(self.max_cells());
        let mut best = (usize::MAX, CellSet::EMPTY);
        for _ in 0..self.style.choices {
            let cage = self.grow(start, cells, free);
            let combinations = digit_sets::with_sum(self.size, cage.len(), self.sum(cage)).len();
            if combinations < best.0 {
                best = (combinations, cage);
            }
        }
        best.1
    }

    /// A random cage of up to this many free cells.
    fn grow(&mut self, start: CellId, cells: usize, free: CellSet) -> CellSet {
        let mut cage = CellSet::from(start);
        for _ in 1..cells {
            let used = self.digits(cage);
            let is_new = |cell: &CellId| (self.digits[cell.index()] & used).is_empty();
            let fitting = (cage.neighbours() & free).iter().filter(is_new).collect();
            cage |= CellSet::from_iter(self.random.cell(fitting));
        }
        cage
    }
}

/// Those of the cells that have the fewest neighbours among them.
fn most_enclosed(cells: CellSet) -> CellSet {
    // Each entry has the cells with more neighbours than its index.
    let mut more_than = [CellSet::EMPTY; 4];
    for beside in cells.shifted() {
        for index in (0..3).rev() {
            more_than[index + 1] |= more_than[index] & beside;
        }
        more_than[0] |= beside;
    }
    more_than.into_iter().map(|more| cells - more).find(|fewer| !fewer.is_empty()).unwrap_or(cells)
}
