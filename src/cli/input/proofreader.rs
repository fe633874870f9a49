//! The rows of a 9x9 grid, checked as they are typed, so that only a bad one is typed again.
//!
//! Whatever may be something else, such as another size or a variant, passes untouched, and so does
//! all that comes after it. A line is dropped only when a good row has taken its place.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use sudoku::parser::TypedLine;
use sudoku::printer::Commentary;
use sudoku::{Cell, Digit, Grid, Shape};

const SIZE: usize = Shape::CLASSIC.size();

/// A first row with so many cells may be a slip. With more or fewer it is a whole puzzle or a title.
const FIRST_ROW: RangeInclusive<usize> = 4..=15;

/// These sizes are common enough that such a first row is no slip.
const OTHER_SIZES: [usize; 2] = [4, 6];

/// A line this long is a whole puzzle, even in the middle of a grid.
const WHOLE_PUZZLE: usize = 4 * SIZE;

/// A first row like this may be the numbers of the columns.
const HEADING: &str = "123456789";

type Line = Vec<u8>;

pub(super) struct Proofreader {
    /// The lines that are ready for the reader.
    pub(super) passed: VecDeque<Line>,
    grid: Grid,
    rows: usize,
    /// The attempts at the row that is asked for again, and the cells of the last.
    refused: Vec<Line>,
    refused_cells: Vec<char>,
    /// The rest of the pasted grid that the row belongs to.
    waiting: Vec<Line>,
    is_off: bool,
}

impl Default for Proofreader {
    fn default() -> Self {
        let (passed, refused, refused_cells, waiting) = Default::default();
        let grid = Grid::empty(Shape::CLASSIC);
        Self { passed, grid, rows: 0, refused, refused_cells, waiting, is_off: false }
    }
}

enum Fault {
    /// It is not nine cells.
    Malformed(String),
    /// A digit stands twice, and the slip may be in an earlier row.
    Clash(String),
}

/// What is done about a row with a fault.
enum Remedy {
    /// The next line takes its place.
    Replace,
    /// It is the one bad row of a pasted grid, whose later rows wait until it is typed again.
    ReplaceInPaste,
    /// It may be no slip, so the reader gets everything as it came.
    LeaveToReader,
}

impl Proofreader {
    /// Takes a typed line, or several that were pasted, and returns what is to be said.
    pub(super) fn take(&mut self, lines: Vec<Line>) -> Vec<String> {
        let (mut is_pasted, mut complaints) = (lines.len() > 1, Vec::new());
        let mut lines = VecDeque::from(lines);
        while let Some(line) = lines.pop_front() {
            complaints.extend(self.check(line, &mut lines, is_pasted));
            if self.refused.is_empty() && !self.waiting.is_empty() {
                lines = self.waiting.drain(..).chain(lines).collect();
                is_pasted = true;
            }
        }
        complaints
    }

    /// Passes on what is held as it came, for the reader to make of it what it can.
    pub(super) fn give_up(&mut self) {
        self.passed.extend(self.refused.drain(..).chain(self.waiting.drain(..)));
        self.is_off = true;
    }

    fn check(&mut self, line: Line, later: &mut VecDeque<Line>, is_pasted: bool) -> Option<String> {
        let Some(cells) = self.row_in(&line) else {
            self.passed.push_back(line);
            return None;
        };
        let Some(fault) = self.fault(&cells) else {
            self.accept(line, &cells);
            return None;
        };
        let complaint = self.complaint(&fault, cells.len());
        match self.remedy(&fault, &cells, later, is_pasted) {
            Remedy::Replace => {}
            Remedy::ReplaceInPaste => self.waiting.extend(later.drain(..)),
            Remedy::LeaveToReader => {
                self.give_up();
                self.passed.push_back(line);
                return None;
            }
        }
        self.refused.push(line);
        self.refused_cells = cells;
        Some(complaint)
    }

    /// The cells of a line that is to be checked as a row. If it starts something else, checking ends.
    fn row_in(&mut self, line: &[u8]) -> Option<Vec<char>> {
        match TypedLine::of(line) {
            _ if self.is_off => {}
            TypedLine::Filler => {}
            TypedLine::Cells(cells) if self.may_be_row(&cells) => return Some(cells),
            TypedLine::Cells(cells) if self.is_between_grids() && cells.len() >= WHOLE_PUZZLE => {}
            TypedLine::Cells(_) | TypedLine::Other => self.give_up(),
        }
        None
    }

    fn is_between_grids(&self) -> bool {
        self.rows == 0 && self.refused.is_empty()
    }

    fn may_be_row(&self, cells: &[char]) -> bool {
        if self.rows > 0 {
            return cells.len() < WHOLE_PUZZLE;
        }
        let has_word = cells.windows(2).any(|pair| !pair.iter().copied().any(TypedLine::is_cell));
        FIRST_ROW.contains(&cells.len())
            && !OTHER_SIZES.contains(&cells.len())
            && !has_word
            && !HEADING.chars().eq(cells.iter().copied())
    }

    fn fault(&self, cells: &[char]) -> Option<Fault> {
        if let Some(cause) = malformation(cells) {
            return Some(Fault::Malformed(cause));
        }
        let grid = self.with_row(cells);
        let clash = grid.clashes().find(|clash| clash.second.row() == self.rows)?;
        (cells != self.refused_cells)
            .then(|| Fault::Clash(Commentary::new(&grid.into()).clash(&clash)))
    }

    fn remedy(
        &self,
        fault: &Fault,
        cells: &[char],
        later: &VecDeque<Line>,
        is_pasted: bool,
    ) -> Remedy {
        let is_malformed = matches!(fault, Fault::Malformed(_));
        let goes_on = cells.len() == self.refused_cells.len() && cells != self.refused_cells;
        if self.rows == 0 && cells.len() != SIZE && goes_on {
            return Remedy::LeaveToReader;
        }
        let mut following = 0;
        for line in later {
            match TypedLine::of(line) {
                TypedLine::Filler => {}
                TypedLine::Cells(cells) if malformation(&cells).is_none() => following += 1,
                _ => return Remedy::LeaveToReader,
            }
        }
        let others = self.rows + following;
        match following {
            _ if !is_pasted => Remedy::Replace,
            // The row has been typed again already, ahead of the question.
            1.. if others == SIZE => Remedy::Replace,
            _ if !is_malformed => Remedy::LeaveToReader,
            _ if others < SIZE => Remedy::ReplaceInPaste,
            _ => Remedy::LeaveToReader,
        }
    }

    fn complaint(&self, fault: &Fault, width: usize) -> String {
        let (cause, other_way) = match fault {
            Fault::Clash(cause) => (cause, " (the same, if it was right)".into()),
            Fault::Malformed(cause) if self.rows == 0 && width != SIZE => {
                (cause, format!(" (or go on, if rows have {width} cells)"))
            }
            Fault::Malformed(cause) => (cause, String::new()),
        };
        format!("Row {0}: {cause}. Type row {0} again{other_way}:", self.rows + 1)
    }

    fn accept(&mut self, line: Line, cells: &[char]) {
        (self.grid, self.rows) = (self.with_row(cells), self.rows + 1);
        if self.rows == SIZE {
            (self.grid, self.rows) = (Grid::empty(Shape::CLASSIC), 0);
        }
        self.refused.clear();
        self.refused_cells.clear();
        self.passed.push_back(line);
    }

    fn with_row(&self, cells: &[char]) -> Grid {
        let mut grid = self.grid.clone();
        for (column, cell) in (0..).zip(cells) {
            let digit = cell.to_digit(10).and_then(|value| Digit::new(value as u8));
            grid.set(Cell::new(self.rows as u8, column), digit);
        }
        grid
    }
}

/// Why these cells are no row of a 9x9, if they are none.
fn malformation(cells: &[char]) -> Option<String> {
    match cells.iter().position(|&cell| !TypedLine::is_cell(cell)) {
        Some(nth) => {
            Some(format!("cell {} is '{}', which is no digit and no blank", nth + 1, cells[nth]))
        }
        None => (cells.len() != SIZE)
            .then(|| format!("a row has {SIZE} cells, and this has {}", cells.len())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROWS: [&str; 9] = [
        "8........",
        "..36.....",
        ".7..9.2..",
        ".5...7...",
        "....457..",
        "...1...3.",
        "..1....68",
        "..85...1.",
        ".9....4..",
    ];

    /// Each of `bursts` comes at once. It gives the lines that were passed on, and the complaints.
    fn proofread(bursts: &[&[&str]]) -> (Vec<String>, Vec<String>) {
        let mut proofreader = Proofreader::default();
        let lines = |burst: &[&str]| burst.iter().map(|line| line.as_bytes().to_vec()).collect();
        let complaints = bursts.iter().flat_map(|burst| proofreader.take(lines(burst))).collect();
        proofreader.give_up();
        (
            proofreader.passed.into_iter().map(|it| String::from_utf8(it).unwrap()).collect(),
            complaints,
        )
    }

    fn typed(lines: &[&str]) -> (Vec<String>, Vec<String>) {
        proofread(&lines.chunks(1).collect::<Vec<_>>())
    }

    #[test]
    fn any_row_can_be_typed_again_typed_ahead_or_pasted() {
        for (nth, bad) in
            (0..9).flat_map(|nth| ["1234567.", "12345678..", "12..o...."].map(|bad| (nth, bad)))
        {
            let with_both = [&ROWS[..nth], &[bad], &ROWS[nth..]].concat();
            let pasted = [&ROWS[..nth], &[bad], &ROWS[nth + 1..]].concat();
            for (passed, complaints) in
                [typed(&with_both), proofread(&[&with_both]), proofread(&[&pasted, &[ROWS[nth]]])]
            {
                assert_eq!(passed, ROWS);
                assert!(
                    complaints.len() == 1
                        && complaints[0].contains(&format!("Type row {} again", nth + 1))
                );
            }
            assert_eq!(proofread(&[&pasted]).0, pasted, "nothing is lost at the end of input");
        }
    }

    #[test]
    fn a_clash_is_named_and_stands_if_it_is_typed_twice() {
        let (passed, complaints) = typed(&["8........", ".8.......", ".8......."]);
        assert_eq!(passed, ["8........", ".8......."]);
        assert!(
            complaints.len() == 1 && complaints[0].contains("r1c1 and r2c2 are both 8 in box 1")
        );
    }

    #[test]
    fn other_sizes_and_layouts_pass_whole() {
        let line = ROWS.concat();
        let quiet: [&[&str]; 14] = [
            &["8;;;;;;;;", ";;3;6;;;;;"],
            &["| 8 |   |   |   |   |   |   |   |   |", "|   |   | 3 | 6 |   |   |   |   |   |"],
            &["8,0,0,0,0,0,0,0,0,", "0,0,3,6,0,0,0,0,0,"],
            &["1..4", ".4..", "..2.", "2..3"],
            &["regions", "111222333", "111222333"],
            &[&line, &line],
            &["+-------+-------+-------+", "| 8 . . | . . . | . . . |", "", ",,3,6,,,,,"],
            &["8--------", "---------", "------+------", "-7--9-2--"],
            &["No. 12345", "8........", "8........"],
            &["  1 2 3 4 5 6 7 8 9", "A 8 . . . . . . . .", "B . . 3 6 . . . . ."],
            &["8........", "..36..... # a guess", ".7..9.2.. easy"],
            &["8 . . . . . . . .", ". 24 3 6 . . . . ."],
            &["*-----------*", "|8..|...|...|", "|---+---+---|"],
            &["1 10 . . . . . . . . 12 .", ". . 11 . . . . . . . . ."],
        ];
        for lines in quiet {
            assert_eq!(typed(lines), (lines.iter().map(|it| it.to_string()).collect(), Vec::new()));
        }
        let eights = ["1.......", ".2......", "..3....."];
        assert_eq!(typed(&eights).0, eights);
        assert_eq!(proofread(&[&eights]).1, [""; 0]);
    }

    #[test]
    fn every_attempt_is_kept_until_a_good_row_comes() {
        let slips =
            ["8.......", "8.......", "8.......o", "8.......l", "8.......,", "88 . . . . . . . ."];
        let (passed, complaints) = typed(&[&slips[..], &[ROWS[0]]].concat());
        assert_eq!((passed, complaints.len()), (vec![ROWS[0].to_owned()], slips.len()));

        let lines = ["8........", "..36....", ".7..9.2"];
        assert_eq!(typed(&lines).0, lines);
        assert_eq!(typed(&[&lines[..], &[ROWS[1]]].concat()).0, ROWS[..2]);
    }
}
