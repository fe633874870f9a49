//! A link reads back as the puzzle that it was written from, or is refused.

use sudoku::parser::{ReadOptions, Reader};
use sudoku::printer::{Figure, LinkError};
use sudoku::{Puzzle, Shape};

use crate::support::*;
use crate::{notes, puzzle};

fn link(puzzle: &Puzzle) -> Result<String, LinkError> {
    Figure::new(puzzle).link()
}

fn empty_with(rules: &str) -> Puzzle {
    puzzle(&format!("{:.<81}; {rules}", ""))
}

/// Checks that the link gives `expected`, with no doubt about rules that were not read.
#[track_caller]
fn assert_reads_as(link: &str, expected: &Puzzle) {
    let entry = Reader::new(link.as_bytes()).next().unwrap().unwrap();
    assert_eq!((entry.puzzle.to_string(), entry.caveat()), (expected.to_string(), None));
    assert_eq!(notes(link, ReadOptions::new()), [""; 0]);
}

#[test]
fn every_rule_that_the_format_has_reads_back_alone_and_with_others() {
    let rules = "diagonal|windoku|disjoint|anti-knight|anti-king|all-white-dots|all-black-dots|all-xv|\
                 cage 7: r1c1 r1c2|group: r2c1 r5c5|little-killer 9: r3c1 r2c2 r1c3|little-killer 5: r9c9|\
                 sandwich 0: r4|sandwich 12: c9|arrow: r5c1 r5c2 r6c3|arrow 2: r7c1 r7c2 r7c3 r8c4|\
                 region-sum: r1c3 r1c4 r1c5|thermo: r9c3 r8c3 r8c2|whisper: r4c4 r4c5|whisper 4: r6c6 r6c7|\
                 renban: r3c9 r2c8 r3c7|palindrome: r1c7 r2c6 r3c5|between: r5c7 r5c8 r5c9|\
                 clone: r1c1 r1c2 r9c4 r9c5|white: r8c8 r8c9|white 3: r7c8 r7c9|black: r6c1 r6c2|x: r4c1 r4c2|\
                 v: r4c8 r3c8|greater-than: r2c2 r2c1|greater-than: r2c4 r3c4|greater-than: r9c7 r8c7|\
                 greater-than: r9c1 r9c2|minimum: r5c5|maximum: r7c7|quadruple 1 2 2: r3c3 r3c4 r4c3 r4c4|\
                 odd: r1c9 r2c9|even: r9c6|digits 1 5 9: r6c9";
    let alone =
        rules.split('|').chain(["non-consecutive", "diagonal-up", "diagonal-down", "no-boxes"]);
    for rules in alone.chain([&*rules.replace('|', "; ")]) {
        let puzzle = empty_with(rules);
        // Without dots, the one rule is the other.
        let expected =
            if rules == "all-white-dots" { empty_with("non-consecutive") } else { puzzle.clone() };
        assert_reads_as(&link(&puzzle).unwrap(), &expected);
    }
}

#[test]
fn grids_of_every_shape_and_pencil_marks_read_back() {
    let mut random = seeded_random(1);
    let sizes = [4, 6, 12, 16]
        .map(|size| with_random_blanks(&full_grid(size, &mut random), 0.5, &mut random));
    let others =
        [WING, KILLER, JIGSAW, "1........................; regions: 1112211322433324435544555"];
    let tall_boxes = format!("1{:.<35}; boxes: 3x2", "");
    let puzzles = sizes.iter().chain([&tall_boxes]).map(String::as_str).chain(others).map(puzzle);
    for puzzle in puzzles.chain([WING, JIGSAW].map(|text| puzzle(text).with_house_candidates())) {
        let link = link(&puzzle).unwrap();
        assert!(link.starts_with("https://sudokupad.app/fpuzzlesN4Ig"), "{link}");
        assert_reads_as(&link, &puzzle);
    }
}

#[test]
fn a_solution_goes_into_the_link_without_filling_the_grid() {
    let (start, solution) = (puzzle(WING), puzzle(WING_SOLVED));
    let link = Figure::new(&start).filled(solution.givens()).link().unwrap();
    assert_reads_as(&link, &start);
    let json = lz_str::decompress_from_base64(link.split_once("fpuzzles").unwrap().1).unwrap();
    assert!(String::from_utf16(&json).unwrap().contains(r#""solution":[7,6,3,9,1,2,"#));
}

#[test]
fn what_the_format_cannot_hold_is_refused_by_name() {
    for (rules, named) in [
        ("sum 9: r1c1 r1c2", "sum 9"),
        ("little-killer 9: r2c2 r3c3", "little-killer"),
        ("white: r1c1 r5c5", "white"),
        ("quadruple 1: r1c1 r1c2", "quadruple"),
        ("non-consecutive; black: r1c1 r1c2", "non-consecutive"),
        ("all-black-dots; black 3: r1c1 r1c2", "all-black-dots"),
        ("digits 1 2: r1c1; digits 3 4: r1c1", "r1c1 allows no digit"),
    ] {
        let error = link(&empty_with(rules)).unwrap_err().to_string();
        assert!(error.contains(named), "{error}");
    }
    for shape in [Shape::named("samurai").unwrap(), Shape::of_size(25).unwrap()] {
        assert_eq!(link(&sudoku::Grid::empty(shape).into()), Err(LinkError::Shape(shape)));
    }
}
