//! The basic types, such as `Grid`, `Puzzle` and `Shape`, and conversions between them.

use sudoku::logic::{Analyst, Technique};
use sudoku::parser::ErrorKind;
use sudoku::{Cell, Digit, Grid, GridError, House, Puzzle, Shape, ShapeError};

use crate::puzzle;
use crate::support::*;

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// A puzzle of pencil marks, in which r1c1 allows 1 and 2 and every other cell allows any digit.
fn with_pencil_marks() -> String {
    format!("12.......{}", "123456789".repeat(80))
}

#[test]
fn numbers_convert_to_a_grid_and_back() {
    let values: Vec<u8> = WING.bytes().map(|symbol| symbol.saturating_sub(b'0')).collect();
    let rows: [[u8; 9]; 9] = (&grid(WING)).try_into().unwrap();
    assert_eq!((rows.as_flattened(), grid(WING).as_bytes()), (&values[..], &values[..]));
    assert_eq!([Grid::try_from(rows), values[..].try_into()], [Ok(grid(WING)), Ok(grid(WING))]);
    assert_eq!(Puzzle::try_from(rows), Ok(puzzle(WING)));
    assert_eq!(Puzzle::try_from(&values[..]), Ok(puzzle(WING)));
}

#[test]
fn numbers_that_do_not_form_a_grid_give_an_error_with_the_reason() {
    assert_eq!(Grid::try_from(&[0; 80][..]), Err(GridError::Length(80)));
    assert_eq!(Grid::try_from([[0; 7]; 7]), Err(ShapeError::NoBoxes(7).into()));
    assert_eq!(Grid::try_from(&[][..]), Err(ShapeError::OutOfRange(0).into()));
    assert_eq!(<[[u8; 4]; 4]>::try_from(&grid(WING)), Err(GridError::Length(81)));
    assert!(Grid::try_from(WING.as_bytes()).unwrap_err().to_string().starts_with("r1c1 is 55"));
    assert!(matches!(Grid::try_from([[5; 4]; 4]), Err(GridError::Value { value: 5, .. })));
}

#[test]
fn a_puzzle_prints_as_a_line_that_parses_back() {
    for line in [WING, "...3..4114..3...", &with_pencil_marks()] {
        assert_eq!(puzzle(line).to_string(), line);
    }
}

#[test]
fn a_grid_is_indexed_by_cell() {
    let large = grid(&with_random_blanks(
        &full_grid(25, &mut seeded_random(1)),
        0.7,
        &mut seeded_random(2),
    ));
    assert!(large.shape().cells().all(|cell| large[cell] == large.get(cell)));
    assert_eq!([grid(WING)[Cell::new(0, 0)], grid(WING)[Cell::new(0, 1)]], [Digit::new(7), None]);
}

#[test]
fn candidates_exclude_the_givens_in_the_same_row_column_and_box() {
    let candidates = |text: &str, column| {
        let digits = puzzle(text).candidates(Cell::new(0, column));
        digits.iter().map(|digit| digit.to_string()).collect::<String>()
    };
    assert_eq!([candidates(WING, 0), candidates(WING, 1)], ["7", "2369"]);
    assert_eq!(
        [candidates(&with_pencil_marks(), 0), candidates(&clashing_puzzle(), 0)],
        ["12", ""]
    );
}

#[test]
fn only_a_full_valid_grid_that_keeps_the_givens_and_marks_solves_a_puzzle() {
    assert!(grid(WING_SOLVED).solves(&puzzle(WING)));
    let [gap, mistake] = ['.', '3'].map(|symbol| with_cell(WING_SOLVED, 1, symbol));
    for wrong in [&gap, &mistake, INKALA_SOLVED, "4123234114323214"] {
        assert!(!grid(wrong).solves(&puzzle(WING)), "{wrong}");
    }
    assert!(!grid(WING_SOLVED).solves(&puzzle(&with_pencil_marks())));
}

#[test]
fn a_step_names_the_cells_of_its_pattern() {
    let steps = Analyst::new().explain(&puzzle(WING)).unwrap().steps;
    let wing = steps.iter().find(|step| step.technique() == Technique::XyWing).unwrap();
    let cells: Vec<String> = wing.pattern().map(|cell| cell.to_string()).collect();
    assert_eq!(cells, ["r2c1", "r2c5", "r5c1"]);
}

#[test]
fn a_shape_lists_its_houses_and_their_cells() {
    let shape = Shape::new(2, 3).unwrap();
    assert_eq!(shape.houses().count(), 18);
    assert_eq!(shape.cells_of(House::Box(3)).next(), Some(Cell::new(2, 3)));
    assert_eq!(Shape::CLASSIC.cells_of(House::Box(255)).count(), 9);
}

#[test]
fn an_error_has_a_kind_and_names_no_flag() {
    let cases = [
        (WING[1..].into(), ErrorKind::CellCount),
        (rows(WING)[1..].join("\n"), ErrorKind::RowCount),
        (with_cell(WING, 4, 'O'), ErrorKind::Symbol),
        (with_pencil_marks(), ErrorKind::Marks),
        ("words".into(), ErrorKind::Missing),
        (format!("{WING}\n{WING}"), ErrorKind::Several),
        ("[".repeat(100), ErrorKind::Unfinished),
    ];
    for (text, kind) in cases {
        let error = text.parse::<Grid>().unwrap_err();
        assert_eq!(error.kind(), kind, "{text}");
        assert!(!error.to_string().contains("--"), "{error}");
    }
}
