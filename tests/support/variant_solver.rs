//! A simple solver for the variants that can be generated. It reads a puzzle's line itself, and uses no
//! code of the library.

use super::overlapping::{Canvas, Position, SAMURAI};
use super::usual_box_rows;

/// A puzzle whose cells are known by their index in reading order. A set of digits has a bit for each,
/// and bit 0 is unused.
pub(crate) struct VariantPuzzle {
    size: usize,
    pub(crate) positions: Vec<Position>,
    givens: Vec<u16>,
    houses: Vec<Vec<usize>>,
    /// The boxes of a jigsaw.
    pub(crate) regions: Vec<Vec<usize>>,
    /// Each cage's cells, and the sets of digits that make its sum.
    pub(crate) cages: Vec<(Vec<usize>, Vec<u16>)>,
    /// For each cell, the cells whose digit differs from its own, and those whose digit is not next to it.
    peers: Vec<Vec<usize>>,
    not_consecutive: Vec<Vec<usize>>,
}

impl VariantPuzzle {
    pub(crate) fn read(line: &str) -> Self {
        let (cells, rules) = line.split_once("; ").unwrap_or((line, ""));
        let is_samurai = rules == "layout: samurai";
        let size = if is_samurai { 9 } else { cells.len().isqrt() };
        let positions = match is_samurai {
            true => Vec::from_iter(Canvas::empty(SAMURAI).cells.into_keys()),
            false => Vec::from_iter((0..cells.len()).map(|cell| (cell / size, cell % size))),
        };
        let all = (2 << size) - 2;
        let givens =
            cells.chars().map(|symbol| symbol.to_digit(10).map_or(all, |digit| 1 << digit));
        let mut puzzle = Self {
            size,
            givens: givens.collect(),
            houses: Vec::new(),
            regions: Vec::new(),
            cages: Vec::new(),
            peers: vec![Vec::new(); positions.len()],
            not_consecutive: vec![Vec::new(); positions.len()],
            positions,
        };
        for &(top, left) in if is_samurai { SAMURAI.1 } else { &[(0, 0)] } {
            let inside = |(row, column): Position| {
                Some((row.checked_sub(top)?, column.checked_sub(left)?))
                    .filter(|&(row, column)| row.max(column) < size)
            };
            puzzle.add_houses(|cell| inside(cell).map(|(row, _)| (row, 0)));
            puzzle.add_houses(|cell| inside(cell).map(|(_, column)| (0, column)));
            if !rules.contains("regions") {
                let rows = usual_box_rows(size);
                puzzle.add_houses(|cell| {
                    inside(cell).map(|(row, column)| (row / rows, column / (size / rows)))
                });
            }
        }
        rules
            .split("; ")
            .filter(|rule| !rule.is_empty() && !is_samurai)
            .for_each(|rule| puzzle.add_rule(rule));
        for group in puzzle.houses.iter().chain(puzzle.cages.iter().map(|(cells, _)| cells)) {
            for &cell in group {
                puzzle.peers[cell].extend(group.iter().filter(|&&other| other != cell));
            }
        }
        puzzle
    }

    /// Makes a house of the cells that have the same key.
    fn add_houses(&mut self, key: impl Fn(Position) -> Option<Position>) {
        let mut cells = Vec::from_iter(
            (0..self.positions.len()).filter_map(|cell| Some((key(self.positions[cell])?, cell))),
        );
        cells.sort_unstable();
        for house in cells.chunk_by(|a, b| a.0 == b.0) {
            assert_eq!(house.len(), self.size);
            self.houses.push(house.iter().map(|&(_, cell)| cell).collect());
        }
    }

    /// For each cell, the cells that are this many rows and columns away, in either order.
    fn cells_apart(&self, distances: [usize; 2]) -> Vec<Vec<usize>> {
        let around = |a: &Position| {
            let is_apart = |&cell: &usize| {
                let (rows, columns) =
                    (a.0.abs_diff(self.positions[cell].0), a.1.abs_diff(self.positions[cell].1));
                [rows.min(columns), rows.max(columns)] == distances
            };
            (0..self.positions.len()).filter(is_apart).collect()
        };
        self.positions.iter().map(around).collect()
    }

    fn add_rule(&mut self, rule: &str) {
        let (size, words) =
            (self.size, Vec::from_iter(rule.split([' ', ':']).filter(|word| !word.is_empty())));
        match words[0] {
            "diagonal" => {
                self.add_houses(|(row, column)| (row == column).then_some((0, 0)));
                self.add_houses(|(row, column)| (row + column + 1 == size).then_some((0, 0)));
            }
            "windoku" if size == 9 => self.add_houses(|(row, column)| {
                (row % 4 != 0 && column % 4 != 0).then_some((row / 4, column / 4))
            }),
            "disjoint" if size == 9 => self.add_houses(|(row, column)| Some((row % 3, column % 3))),
            "anti-knight" | "anti-king" => {
                let apart = self.cells_apart(if words[0] == "anti-king" { [1, 1] } else { [1, 2] });
                self.peers.iter_mut().zip(apart).for_each(|(peers, more)| peers.extend(more));
            }
            "non-consecutive" => self.not_consecutive = self.cells_apart([0, 1]),
            "regions" => {
                self.add_houses(|(row, column)| {
                    Some((words[1].as_bytes()[row * size + column].into(), 0))
                });
                self.regions = self.houses[self.houses.len() - size..].to_vec();
            }
            "cage" => {
                let index = |name: &&str| {
                    size * usize::from(name.as_bytes()[1] - b'1')
                        + usize::from(name.as_bytes()[3] - b'1')
                };
                let cells = Vec::from_iter(words[2..].iter().map(index));
                let sum =
                    |set: u16| (1..=size).filter(|digit| set >> digit & 1 == 1).sum::<usize>();
                let fits = |&set: &u16| {
                    set.count_ones() as usize == cells.len() && sum(set).to_string() == words[1]
                };
                let sets = (0..1 << size).map(|set| set << 1).filter(fits).collect();
                self.cages.push((cells, sets));
            }
            _ => panic!("the tests' solver does not know the rule {rule}"),
        }
    }

    /// Whether each of the cells can be reached from the first through cells that share an edge.
    pub(crate) fn is_connected(&self, cells: &[usize]) -> bool {
        let (neighbours, mut reached) = (self.cells_apart([0, 1]), vec![cells[0]]);
        for index in 0..cells.len() {
            let Some(&cell) = reached.get(index) else { return false };
            let is_new = |other: &&usize| cells.contains(other) && !reached.contains(other);
            reached.extend(Vec::from_iter(neighbours[cell].iter().filter(is_new)));
        }
        true
    }

    /// Up to two solutions, each as a line of cells.
    pub(crate) fn solutions(&self) -> Vec<String> {
        let mut found = Vec::new();
        self.search(self.givens.clone(), &mut found);
        found
    }

    fn search(&self, mut sets: Vec<u16>, found: &mut Vec<String>) {
        loop {
            let before = sets.clone();
            self.narrow(&mut sets);
            if sets.contains(&0) || found.len() == 2 {
                return;
            } else if sets == before {
                break;
            }
        }
        let open = (0..sets.len()).filter(|&cell| sets[cell].count_ones() > 1);
        let Some(cell) = open.min_by_key(|&cell| sets[cell].count_ones()) else {
            return found.push(sets.iter().map(|set| set.trailing_zeros().to_string()).collect());
        };
        for digit in (1..=self.size).filter(|digit| sets[cell] >> digit & 1 == 1) {
            let mut guessed = sets.clone();
            guessed[cell] = 1 << digit;
            self.search(guessed, found);
        }
    }

    /// Applies every rule once.
    fn narrow(&self, sets: &mut [u16]) {
        for cell in 0..sets.len() {
            let digit = sets[cell];
            if digit.is_power_of_two() {
                self.peers[cell].iter().for_each(|&peer| sets[peer] &= !digit);
                self.not_consecutive[cell]
                    .iter()
                    .for_each(|&other| sets[other] &= !(digit << 1 | digit >> 1));
            }
        }
        for house in &self.houses {
            for digit in (1..=self.size).map(|digit| 1 << digit) {
                let mut places = house.iter().filter(|&&cell| sets[cell] & digit != 0);
                match (places.next(), places.next()) {
                    (Some(&only), None) => sets[only] = digit,
                    (None, _) => sets[house[0]] = 0,
                    _ => {}
                }
            }
        }
        for (cells, combinations) in &self.cages {
            let available = cells.iter().fold(0, |all, &cell| all | sets[cell]);
            let fits = |&&set: &&u16| {
                set & !available == 0 && cells.iter().all(|&cell| sets[cell] & set != 0)
            };
            let possible = combinations.iter().filter(fits).fold(0, |all, set| all | set);
            cells.iter().for_each(|&cell| sets[cell] &= possible);
        }
    }
}

/// Checks that a generated puzzle has just this solution, and that any cages or regions are fit to print.
#[track_caller]
pub(crate) fn assert_well_made(line: &str, solution: &str) {
    let puzzle = VariantPuzzle::read(line);
    assert_eq!(puzzle.solutions(), [solution], "{line}");
    if !puzzle.cages.is_empty() {
        let mut caged = Vec::from_iter(puzzle.cages.iter().flat_map(|(cells, _)| cells.clone()));
        caged.sort_unstable();
        assert!(
            caged.into_iter().eq(0..solution.len())
                && line.starts_with(&".".repeat(solution.len())),
            "{line}"
        );
    }
    for (cells, _) in &puzzle.cages {
        assert!((2..=5).contains(&cells.len()) && puzzle.is_connected(cells), "{line}");
    }
    for cells in &puzzle.regions {
        let span = |line_of: fn(Position) -> usize| {
            let lines = || cells.iter().map(|&cell| line_of(puzzle.positions[cell]));
            lines().max().unwrap() + 1 - lines().min().unwrap()
        };
        let is_rectangle = span(|(row, _)| row) * span(|(_, column)| column) == cells.len();
        assert!(puzzle.is_connected(cells) && !is_rectangle, "{line}");
    }
}
