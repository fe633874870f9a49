//! Random variant rules, their text, and a checker of full grids that uses no code of the library.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Random;

/// The names of the rules that apply to the whole grid, and so list no cells.
pub(crate) const WHOLE_GRID_RULES: &str = "diagonal diagonal-down diagonal-up windoku disjoint anti-knight anti-king non-consecutive all-white-dots all-black-dots all-xv";

/// The names of the rules that list their cells.
pub(crate) const CELL_RULES: &str = "cage group sum little-killer sandwich arrow region-sum thermo whisper renban palindrome between clone white black x v greater-than minimum maximum quadruple odd even digits";

/// The row and the column of a cell, counted from 0. It also serves as an offset between cells.
type Position = (i32, i32);

/// One rule of a variant, in the tests' own representation.
#[derive(Clone)]
pub(crate) struct Clue {
    name: &'static str,
    numbers: Vec<i32>,
    cells: Vec<Position>,
}

impl Clue {
    /// A rule of this name on random cells. It fits the grid, but need not have a solution.
    pub(crate) fn random(name: &'static str, size: usize, random: &mut Random) -> Self {
        let size = size as i32;
        let length = match name {
            _ if WHOLE_GRID_RULES.split(' ').any(|whole_grid_rule| whole_grid_rule == name) => 0,
            "white" | "black" | "x" | "v" | "greater-than" => 2,
            "clone" | "quadruple" => 4,
            "sum" | "arrow" | "region-sum" => random.random_range(2..=size + 2),
            "cage" | "group" => random.random_range(1..=size),
            _ => random.random_range(2..=4),
        };
        let may_cross =
            ["sum", "arrow", "whisper", "palindrome", "between", "region-sum"].contains(&name);
        let mut cells = random_path(length as usize, size, length > 2, may_cross, random);
        let mut digits: Vec<i32> = (1..=size).collect();
        digits.shuffle(random);
        let mut random_digits =
            |count: usize| (0..count).map(|_| random.random_range(1..=size)).collect::<Vec<_>>();
        let numbers = match name {
            "cage" => vec![digits[..cells.len()].iter().sum()],
            "sum" | "little-killer" => vec![random_digits(cells.len()).iter().sum()],
            "sandwich" => {
                let line = digits[0] - 1;
                let is_row = digits[1] % 2 == 0;
                cells = (0..size)
                    .map(|index| if is_row { (line, index) } else { (index, line) })
                    .collect();
                vec![
                    digits.split(|&digit| digit == 1 || digit == size).nth(1).unwrap().iter().sum(),
                ]
            }
            "arrow" if cells.len() > 4 => vec![2],
            "whisper" | "white" | "black" | "all-black-dots" if digits[0] == 1 => vec![3],
            "quadruple" => random_digits(digits[0].min(4) as usize),
            "digits" => random_digits(3),
            _ => Vec::new(),
        };
        Self { name, numbers, cells }
    }

    /// The rule as it is written in a puzzle, such as `cage 3: r1c1 r1c2`.
    pub(crate) fn text(&self) -> String {
        let head = self
            .numbers
            .iter()
            .fold(self.name.to_owned(), |head, number| format!("{head} {number}"));
        let name = |&(row, column): &Position| format!(" r{}c{}", row + 1, column + 1);
        match (self.name, &self.cells[..]) {
            (_, []) => head,
            ("sandwich", [a, b, ..]) if a.0 == b.0 => format!("{head}: r{}", a.0 + 1),
            ("sandwich", [a, ..]) => format!("{head}: c{}", a.1 + 1),
            (_, cells) => format!("{head}:{}", cells.iter().map(name).collect::<String>()),
        }
    }
}

/// A random path of `length` neighbouring cells. If `may_cross` is set, it may visit a cell again.
fn random_path(
    length: usize,
    size: i32,
    may_step_diagonally: bool,
    may_cross: bool,
    random: &mut Random,
) -> Vec<Position> {
    let mut cells: Vec<Position> = Vec::new();
    while cells.len() < length {
        let is_next = |cell: &Position| {
            let apart = cells.last().map(|last| ((last.0 - cell.0).abs(), (last.1 - cell.1).abs()));
            apart.is_none_or(|(a, b)| a + b == 1 || may_step_diagonally && a * b == 1)
                && (may_cross || !cells.contains(cell))
        };
        match positions(size).filter(is_next).collect::<Vec<_>>().choose(random) {
            Some(&next) => cells.push(next),
            None => cells.clear(),
        }
    }
    cells
}

fn positions(size: i32) -> impl Iterator<Item = Position> + Clone {
    (0..size * size).map(move |index| (index / size, index % size))
}

/// Whether a full grid with the usual boxes satisfies all the clues.
pub(crate) fn satisfies(grid: &str, clues: &[Clue]) -> bool {
    let digits: Vec<i32> = grid.chars().map(|symbol| symbol.to_digit(36).unwrap() as i32).collect();
    let size = digits.len().isqrt() as i32;
    let box_rows = super::usual_box_rows(size as usize) as i32;
    let checker = Checker { digits, size, box_rows, box_columns: size / box_rows, clues };
    clues.iter().all(|clue| checker.satisfies(clue))
}

/// A full grid, and the clues that it is checked against.
struct Checker<'a> {
    digits: Vec<i32>,
    size: i32,
    box_rows: i32,
    box_columns: i32,
    clues: &'a [Clue],
}

impl Checker<'_> {
    fn digit_at(&self, (row, column): Position) -> i32 {
        self.digits[(row * self.size + column) as usize]
    }

    /// Whether `test` holds for every two cells that are one of `offsets` apart, in either order.
    fn holds_for_all_pairs(
        &self,
        offsets: &[Position],
        test: impl Fn(Position, Position) -> bool,
    ) -> bool {
        let both_ways =
            || offsets.iter().flat_map(|&(down, right)| [(down, right), (-down, -right)]);
        let is_inside =
            |&(row, column): &Position| row.min(column) >= 0 && row.max(column) < self.size;
        positions(self.size).all(|a| {
            both_ways()
                .map(|offset| (a.0 + offset.0, a.1 + offset.1))
                .filter(is_inside)
                .all(|b| test(a, b))
        })
    }

    /// Whether the cells that have the same key have different digits.
    fn digits_differ_within_groups(&self, key: impl Fn(Position) -> Option<Position>) -> bool {
        let mut seen = std::collections::HashSet::new();
        positions(self.size)
            .all(|cell| key(cell).is_none_or(|key| seen.insert((key, self.digit_at(cell)))))
    }

    /// Whether some clue with one of these names includes all of these cells.
    fn is_marked(&self, names: &[&str], cells: &[Position]) -> bool {
        self.clues.iter().any(|clue| {
            names.contains(&clue.name) && cells.iter().all(|cell| clue.cells.contains(cell))
        })
    }

    fn satisfies(&self, Clue { name, numbers, cells }: &Clue) -> bool {
        let size = self.size;
        let last = self.size - 1;
        let adjacent = &[(0, 1), (1, 0)];
        let values: Vec<i32> = cells.iter().map(|&cell| self.digit_at(cell)).collect();
        let sum = values.iter().sum::<i32>();
        let number = |default| *numbers.first().unwrap_or(&default);
        let count = |all: &[i32], digit: &i32| all.iter().filter(|&value| value == digit).count();
        let are_distinct = values.iter().all(|digit| count(&values, digit) == 1);
        let all_steps =
            |test: &dyn Fn(i32, i32) -> bool| values.windows(2).all(|pair| test(pair[0], pair[1]));
        let unless_marked = |marks: [&str; 2], is_banned: &dyn Fn(i32, i32) -> bool| {
            self.holds_for_all_pairs(adjacent, |a, b| {
                !is_banned(self.digit_at(a), self.digit_at(b)) || self.is_marked(&marks, &[a, b])
            })
        };
        let down_diagonal_holds =
            || self.digits_differ_within_groups(|(row, column)| (row == column).then_some((0, 0)));
        let up_diagonal_holds = || {
            self.digits_differ_within_groups(|(row, column)| {
                (row + column == last).then_some((0, 0))
            })
        };
        // The first row or column of the windoku window that `line` runs through, if any.
        let window = |line: i32, side: i32| {
            (1..size - side)
                .step_by(side as usize + 1)
                .find(|&start| (start..start + side).contains(&line))
        };
        let is_extreme = |sign: i32| {
            let is_exempt = |a, b| !cells.contains(&a) || self.is_marked(&[name], &[b]);
            self.holds_for_all_pairs(adjacent, |a, b| {
                is_exempt(a, b) || sign * (self.digit_at(a) - self.digit_at(b)) > 0
            })
        };
        match *name {
            "diagonal" => down_diagonal_holds() && up_diagonal_holds(),
            "diagonal-down" => down_diagonal_holds(),
            "diagonal-up" => up_diagonal_holds(),
            "windoku" => self.digits_differ_within_groups(|(row, column)| {
                window(row, self.box_rows).zip(window(column, self.box_columns))
            }),
            "disjoint" => self.digits_differ_within_groups(|(row, column)| {
                Some((row % self.box_rows, column % self.box_columns))
            }),
            "anti-knight" => self
                .holds_for_all_pairs(&[(1, 2), (2, 1), (1, -2), (2, -1)], |a, b| {
                    self.digit_at(a) != self.digit_at(b)
                }),
            "anti-king" => self.holds_for_all_pairs(&[(1, 1), (1, -1)], |a, b| {
                self.digit_at(a) != self.digit_at(b)
            }),
            "non-consecutive" => unless_marked(["", ""], &|a, b| a + 1 == b),
            "all-white-dots" => unless_marked(["white", "black"], &|a, b| a + 1 == b),
            "all-black-dots" => unless_marked(["white", "black"], &|a, b| a * number(2) == b),
            "all-xv" => unless_marked(["x", "v"], &|a, b| [5, 10].contains(&(a + b))),
            "cage" => are_distinct && sum == numbers[0],
            "group" => are_distinct,
            "sum" | "little-killer" => sum == numbers[0],
            "sandwich" => {
                values
                    .split(|&digit| digit == 1 || digit == size)
                    .nth(1)
                    .unwrap()
                    .iter()
                    .sum::<i32>()
                    == numbers[0]
            }
            "arrow" if numbers.is_empty() => 2 * values[0] == sum,
            // The first two cells form a two-digit number, which is the sum of the other cells.
            "arrow" => 11 * values[0] + 2 * values[1] == sum,
            "region-sum" => {
                let segments = cells.chunk_by(|a, b| {
                    (a.0 / self.box_rows, a.1 / self.box_columns)
                        == (b.0 / self.box_rows, b.1 / self.box_columns)
                });
                let sums: Vec<i32> = segments
                    .map(|segment| segment.iter().map(|&cell| self.digit_at(cell)).sum())
                    .collect();
                count(&sums, &sums[0]) == sums.len()
            }
            "thermo" => all_steps(&|a, b| a < b),
            "whisper" => all_steps(&|a, b| (a - b).abs() >= number((size + 1) / 2)),
            "renban" => {
                are_distinct
                    && values.iter().filter(|value| !values.contains(&(*value + 1))).count() == 1
            }
            "palindrome" => values.iter().eq(values.iter().rev()),
            "between" => values[1..values.len() - 1]
                .iter()
                .all(|value| (value - values[0]) * (value - values[values.len() - 1]) < 0),
            "clone" => values[..2] == values[2..],
            "white" => all_steps(&|a, b| (a - b).abs() == number(1)),
            "black" => all_steps(&|a, b| a.max(b) == number(2) * a.min(b)),
            "x" => sum == 10,
            "v" => sum == 5,
            "greater-than" => all_steps(&|a, b| a > b),
            "minimum" => is_extreme(-1),
            "maximum" => is_extreme(1),
            "quadruple" => {
                numbers.iter().all(|digit| count(&values, digit) >= count(numbers, digit))
            }
            "odd" => values.iter().all(|value| value % 2 == 1),
            "even" => values.iter().all(|value| value % 2 == 0),
            "digits" => values.iter().all(|value| numbers.contains(value)),
            _ => panic!("no such rule: {name}"),
        }
    }
}

/// Makes `count` clues of one name. It looks for clues that hold in `grid` but not in another
/// random grid. Where 300 tries find none, it takes an arbitrary clue, which need not hold.
pub(crate) fn clues_for(
    grid: &str,
    name: &'static str,
    count: usize,
    random: &mut Random,
) -> Vec<Clue> {
    let other = super::full_grid(grid.len().isqrt(), random);
    let mut clue = |_| {
        let mut tries = std::iter::repeat_with(|| Clue::random(name, grid.len().isqrt(), random));
        let first = tries.next().unwrap();
        let separates_the_grids = |clue: &[Clue]| satisfies(grid, clue) && !satisfies(&other, clue);
        tries
            .take(300)
            .find(|clue| separates_the_grids(std::slice::from_ref(clue)))
            .unwrap_or(first)
    };
    (0..count).map(&mut clue).collect()
}

/// Writes a puzzle on one line: its cells, and then each clue after a semicolon.
pub(crate) fn puzzle_line(cells: &str, clues: &[Clue]) -> String {
    clues.iter().fold(cells.to_owned(), |line, clue| format!("{line}; {}", clue.text()))
}

/// Random cages of up to `max_cells` cells that together cover a full grid.
pub(crate) fn cages_for(grid: &str, max_cells: usize, random: &mut Random) -> Vec<Clue> {
    let size = grid.len().isqrt() as i32;
    let digit = |&(row, column): &Position| {
        char::from(grid.as_bytes()[(row * size + column) as usize]).to_digit(36).unwrap() as i32
    };
    let mut cages: Vec<Vec<Position>> = Vec::new();
    for cell in positions(size) {
        let touches = |other: &Position| (other.0 - cell.0).abs() + (other.1 - cell.1).abs() == 1;
        let has_room = |cage: &&mut Vec<Position>| {
            cage.len() < max_cells
                && cage.iter().any(touches)
                && cage.iter().all(|other| digit(other) != digit(&cell))
        };
        match cages.iter_mut().filter(has_room).find(|_| random.random_bool(0.7)) {
            Some(cage) => cage.push(cell),
            None => cages.push(vec![cell]),
        }
    }
    cages
        .into_iter()
        .map(|cells| Clue { name: "cage", numbers: vec![cells.iter().map(digit).sum()], cells })
        .collect()
}
