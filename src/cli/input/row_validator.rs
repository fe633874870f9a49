//! Checks the rows of a 9x9 grid as they are typed, so that only a bad row has to be typed again.
//!
//! Input that may be something else, such as another size or a variant, is passed on unchanged, and
//! so is everything after it. A line is dropped only when a good row has replaced it.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use sudoku::grid::plural;
use sudoku::parser::TypedLine;
use sudoku::printer::Commentary;
use sudoku::{Cell, Digit, Grid, Shape};

const SIZE: usize = Shape::CLASSIC.size();

/// A first line with this many cells may be a mistyped row. A longer or shorter one is a whole
/// puzzle or a title.
const FIRST_ROW_LENGTHS: RangeInclusive<usize> = 4..=15;

/// These grid sizes are common enough that a first row of this length is not treated as a typo.
const OTHER_SIZES: [usize; 2] = [4, 6];

/// A line this long is a whole puzzle, even in the middle of a grid.
const MIN_WHOLE_PUZZLE_LENGTH: usize = 4 * SIZE;

/// A first row like this may be the numbers of the columns.
const COLUMN_NUMBERS: &str = "123456789";

const ABOUT_SPACES: &str = "Spaces count as blanks if you keep each digit in its column. If no \
    answer comes after row 9, type the grid again with '.' for each blank.";

type RawLine = Vec<u8>;

pub(super) struct RowValidator {
    /// The lines that are ready for the reader.
    pub(super) passed: VecDeque<RawLine>,
    grid: Grid,
    /// The number of rows of `grid` that have been accepted.
    rows: usize,
    /// The rejected attempts at the current row.
    rejected: Vec<RawLine>,
    /// The cells of the last rejected attempt.
    rejected_cells: Vec<char>,
    /// The pasted lines after the rejected row, held back until that row has been typed again.
    rest_of_paste: Vec<RawLine>,
    /// Whether an accepted row of `grid` has a blank that is written with a symbol.
    writes_blanks: bool,
    is_disabled: bool,
}

impl Default for RowValidator {
    fn default() -> Self {
        Self {
            passed: VecDeque::new(),
            grid: Grid::empty(Shape::CLASSIC),
            rows: 0,
            rejected: Vec::new(),
            rejected_cells: Vec::new(),
            rest_of_paste: Vec::new(),
            writes_blanks: false,
            is_disabled: false,
        }
    }
}

enum RowError {
    /// The row does not consist of nine valid cells.
    Malformed(String),
    /// A digit occurs twice in a row, column or box. The typo may be in an earlier row.
    Clash(String),
}

/// What to do about a row with an error.
enum Recovery {
    /// The next line replaces the row.
    Replace,
    /// The row is the only bad one of a pasted grid. The later rows wait until it is typed again.
    ReplaceInPaste,
    /// The row may not be a typo, so the reader gets all lines unchanged.
    LeaveToReader,
}

impl RowValidator {
    /// Validates a typed line, or several pasted ones, and returns the prompts to show to the user.
    pub(super) fn validate(&mut self, lines: Vec<RawLine>) -> Vec<String> {
        let mut is_pasted = lines.len() > 1;
        let mut prompts = Vec::new();
        let mut lines = VecDeque::from(lines);
        while let Some(line) = lines.pop_front() {
            prompts.extend(self.check(line, &mut lines, is_pasted));
            if self.rejected.is_empty() && !self.rest_of_paste.is_empty() {
                lines = self.rest_of_paste.drain(..).chain(lines).collect();
                is_pasted = true;
            }
        }
        prompts
    }

    /// Passes on all held lines unchanged, and turns validation off for the rest of the input.
    pub(super) fn stop_validating(&mut self) {
        self.passed.extend(self.rejected.drain(..).chain(self.rest_of_paste.drain(..)));
        self.is_disabled = true;
    }

    /// Accepts or rejects one line, and returns a prompt if it is rejected. `later` holds the lines
    /// that arrived together with it.
    fn check(
        &mut self,
        line: RawLine,
        later: &mut VecDeque<RawLine>,
        is_pasted: bool,
    ) -> Option<String> {
        let kind = TypedLine::classify(&line);
        let may_use_spaces = !self.is_disabled && self.uses_spaces(&kind);
        let Some(cells) = self.cells_to_check(kind) else {
            let is_uneven = line.windows(2).any(|pair| pair == b"  ");
            self.passed.push_back(line);
            return (may_use_spaces && is_uneven && !is_pasted).then(|| ABOUT_SPACES.into());
        };
        let Some(error) = self.find_error(&cells) else {
            self.accept(line, &cells);
            return None;
        };
        let prompt = self.prompt(&error, cells.len());
        match self.choose_recovery(&error, &cells, later, is_pasted) {
            Recovery::Replace => {}
            Recovery::ReplaceInPaste => self.rest_of_paste.extend(later.drain(..)),
            Recovery::LeaveToReader => {
                self.stop_validating();
                self.passed.push_back(line);
                return None;
            }
        }
        self.rejected.push(line);
        self.rejected_cells = cells;
        Some(prompt)
    }

    /// The cells of a line, if it is to be checked as a row. A line that starts some other layout
    /// turns validation off.
    fn cells_to_check(&mut self, line: TypedLine) -> Option<Vec<char>> {
        match line {
            _ if self.is_disabled => {}
            _ if self.uses_spaces(&line) => self.stop_validating(),
            TypedLine::Filler => {}
            TypedLine::Cells(cells) | TypedLine::Spaced(cells) if self.may_be_row(&cells) => {
                return Some(cells);
            }
            TypedLine::Cells(cells)
                if self.is_between_grids() && cells.len() >= MIN_WHOLE_PUZZLE_LENGTH => {}
            _ => self.stop_validating(),
        }
        None
    }

    /// Whether a line has spaces for its blanks, as far as the rows above it allow.
    fn uses_spaces(&self, line: &TypedLine) -> bool {
        matches!(line, TypedLine::Spaced(_)) && !self.writes_blanks
    }

    fn is_between_grids(&self) -> bool {
        self.rows == 0 && self.rejected.is_empty()
    }

    fn may_be_row(&self, cells: &[char]) -> bool {
        if self.rows > 0 {
            return cells.len() < MIN_WHOLE_PUZZLE_LENGTH;
        }
        // A line with several mistakes, such as `10/10`, is a title.
        let wrong_cells = cells.iter().filter(|&&cell| !TypedLine::is_cell(cell)).count();
        let mistakes = wrong_cells + usize::from(cells.len() != SIZE);
        FIRST_ROW_LENGTHS.contains(&cells.len())
            && !OTHER_SIZES.contains(&cells.len())
            && mistakes <= 1
            && !COLUMN_NUMBERS.chars().eq(cells.iter().copied())
    }

    /// The error in a row, if any. A clash is accepted when the same row is typed a second time.
    fn find_error(&self, cells: &[char]) -> Option<RowError> {
        if let Some(cause) = malformed_reason(cells) {
            return Some(RowError::Malformed(cause));
        }
        let grid = self.with_row(cells);
        let clash = grid.clashes().find(|clash| clash.second.row() == self.rows)?;
        (cells != self.rejected_cells)
            .then(|| RowError::Clash(Commentary::new(&grid.into()).clash(&clash)))
    }

    fn choose_recovery(
        &self,
        error: &RowError,
        cells: &[char],
        later: &VecDeque<RawLine>,
        is_pasted: bool,
    ) -> Recovery {
        let is_malformed = matches!(error, RowError::Malformed(_));
        let continues_same_width =
            cells.len() == self.rejected_cells.len() && cells != self.rejected_cells;
        if self.rows == 0 && cells.len() != SIZE && continues_same_width {
            return Recovery::LeaveToReader;
        }
        let mut following = 0;
        for line in later {
            match TypedLine::classify(line) {
                TypedLine::Filler => {}
                TypedLine::Cells(cells) if malformed_reason(&cells).is_none() => following += 1,
                _ => return Recovery::LeaveToReader,
            }
        }
        let other_rows = self.rows + following;
        match following {
            _ if !is_pasted => Recovery::Replace,
            // The line is above a whole grid, so it may be a title.
            SIZE if self.is_between_grids() => Recovery::LeaveToReader,
            // The corrected row was typed ahead, before the prompt appeared.
            1.. if other_rows == SIZE => Recovery::Replace,
            _ if !is_malformed => Recovery::LeaveToReader,
            _ if other_rows < SIZE => Recovery::ReplaceInPaste,
            _ => Recovery::LeaveToReader,
        }
    }

    fn prompt(&self, error: &RowError, width: usize) -> String {
        let row = self.rows + 1;
        let (cause, advice) = match error {
            RowError::Clash(cause) => {
                (cause, " If the mistake is in an earlier row, repeat this row unchanged.".into())
            }
            RowError::Malformed(cause) if self.rows == 0 && width != SIZE => {
                (cause, format!(" If your grid has {width} columns, just go on with row 2."))
            }
            RowError::Malformed(cause) => (cause, String::new()),
        };
        format!("Row {row}: {cause}.{advice}\nType row {row} again:")
    }

    fn accept(&mut self, line: RawLine, cells: &[char]) {
        self.grid = self.with_row(cells);
        self.rows += 1;
        self.writes_blanks |= line.iter().any(|&byte| is_blank(byte.into()));
        if self.rows == SIZE {
            self.grid = Grid::empty(Shape::CLASSIC);
            self.rows = 0;
            self.writes_blanks = false;
        }
        self.rejected.clear();
        self.rejected_cells.clear();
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

fn is_blank(character: char) -> bool {
    TypedLine::is_cell(character) && !matches!(character, '1'..='9')
}

/// Why these cells are not a row of a 9x9 grid, or `None` if they are one.
fn malformed_reason(cells: &[char]) -> Option<String> {
    match cells.iter().position(|&cell| !TypedLine::is_cell(cell)) {
        Some(index) => Some(format!(
            "cell {} is '{}', but it must be a digit from 1 to 9, or '.' for a blank",
            index + 1,
            cells[index]
        )),
        None if cells.len() == SIZE => None,
        None => Some(format!(
            "it has {}, but needs {SIZE}, with '.' for each blank",
            plural(cells.len(), "cell")
        )),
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

    /// Validates each burst as lines that arrive together. Returns the lines that were passed on,
    /// and the prompts.
    fn validate_bursts(bursts: &[&[&str]]) -> (Vec<String>, Vec<String>) {
        let mut validator = RowValidator::default();
        let lines = |burst: &[&str]| burst.iter().map(|line| line.as_bytes().to_vec()).collect();
        let prompts = bursts.iter().flat_map(|burst| validator.validate(lines(burst))).collect();
        validator.stop_validating();
        (
            validator.passed.into_iter().map(|line| String::from_utf8(line).unwrap()).collect(),
            prompts,
        )
    }

    fn validate_typed(lines: &[&str]) -> (Vec<String>, Vec<String>) {
        validate_bursts(&lines.chunks(1).collect::<Vec<_>>())
    }

    #[test]
    fn any_row_can_be_typed_again_typed_ahead_or_pasted() {
        for (index, bad) in
            (0..9).flat_map(|index| ["1234567.", "12345678..", "12..o...."].map(|bad| (index, bad)))
        {
            let with_both = [&ROWS[..index], &[bad], &ROWS[index..]].concat();
            let pasted = [&ROWS[..index], &[bad], &ROWS[index + 1..]].concat();
            let mut attempts =
                vec![validate_typed(&with_both), validate_bursts(&[&pasted, &[ROWS[index]]])];
            let (passed, prompts) = validate_bursts(&[&with_both]);
            if index == 0 {
                assert!(passed == with_both && prompts.is_empty(), "the line may be a title");
            } else {
                attempts.push((passed, prompts));
            }
            for (passed, prompts) in attempts {
                assert_eq!(passed, ROWS);
                assert!(
                    prompts.len() == 1
                        && prompts[0].contains(&format!("Type row {} again", index + 1))
                );
            }
            assert_eq!(
                validate_bursts(&[&pasted]).0,
                pasted,
                "nothing is lost at the end of input"
            );
        }
    }

    #[test]
    fn a_short_row_is_asked_for_again_in_any_layout_and_after_any_border() {
        let layouts = [
            ["800|000|000", "003|600|00", "003|600|000"],
            ["8..+...+...", "..3+6..+..", "..3+6..+..."],
            ["8________", "________", "__36_____"],
            ["8 . . . . . . . .", ". . .", ".\u{a0}.\u{a0}3 6 . . . . ."],
        ];
        for [first, short, second] in layouts {
            for border in ["", "|---|---|---|", "+++++++++", "------+------"] {
                let (passed, prompts) = validate_typed(&[border, first, short, second]);
                assert_eq!(passed, [border, first, second]);
                assert!(prompts.len() == 1 && prompts[0].starts_with("Row 2"), "{prompts:?}");
            }
        }
    }

    #[test]
    fn a_clash_is_reported_and_accepted_if_it_is_typed_twice() {
        let (passed, prompts) = validate_typed(&["8........", ".8.......", ".8......."]);
        assert_eq!(passed, ["8........", ".8......."]);
        assert!(prompts.len() == 1 && prompts[0].contains("r1c1 and r2c2 are both 8 in box 1"));
    }

    #[test]
    fn other_sizes_and_layouts_pass_unchanged() {
        let line = ROWS.concat();
        let unprompted: [&[&str]; 17] = [
            &["10/10", "8........"],
            &["534 7 9 1", "6 195"],
            &["8........", "#.36.....", ".7..9.2"],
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
        for lines in unprompted {
            assert_eq!(
                validate_typed(lines),
                (lines.iter().map(|line| line.to_string()).collect(), Vec::new())
            );
        }
        let eights = ["1.......", ".2......", "..3....."];
        assert_eq!(validate_typed(&eights).0, eights);
        assert_eq!(validate_bursts(&[&eights]).1, [""; 0]);
    }

    #[test]
    fn spaces_for_blanks_are_explained_when_they_are_typed() {
        let lines = ["53  7  1 ", "6  195"];
        assert_eq!(validate_typed(&lines).1, [ABOUT_SPACES]);
        assert_eq!(validate_bursts(&[&lines]), (lines.map(String::from).into(), Vec::new()));
    }

    #[test]
    fn every_attempt_is_kept_until_a_good_row_comes() {
        let typos =
            ["8.......", "8.......", "8.......o", "8.......l", "8.......,", "88 . . . . . . . ."];
        let (passed, prompts) = validate_typed(&[&typos[..], &[ROWS[0]]].concat());
        assert_eq!((passed, prompts.len()), (vec![ROWS[0].to_owned()], typos.len()));

        let lines = ["8........", "..36....", ".7..9.2"];
        assert_eq!(validate_typed(&lines).0, lines);
        assert_eq!(validate_typed(&[&lines[..], &[ROWS[1]]].concat()).0, ROWS[..2]);
    }
}
