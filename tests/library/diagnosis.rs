//! A diagnosis agrees exactly with what brute force finds.

use rand::RngExt;
use rand::seq::IteratorRandom;
use sudoku::Cell;
use sudoku::generator::{Generator, Symmetry};
use sudoku::solver::{Count, Diagnosis, diagnose};

use crate::puzzle;
use crate::support::*;

fn index(cell: Cell) -> usize {
    9 * cell.row() + cell.column()
}

#[test]
fn a_mistyped_given_is_always_a_suspect_and_its_old_digit_a_correction() {
    let mut random = seeded_random(1);
    let mut tried = 0;
    for generated in Generator::new(1).puzzles().unwrap().take(60) {
        let (cell, original_digit) =
            generated.puzzle.givens().filled().choose(&mut random).unwrap();
        let line = with_cell(
            &generated.puzzle.givens().to_string(),
            index(cell),
            random.random_range('1'..='9'),
        );
        let Diagnosis::NoSolution { suspects: Some(suspects), .. } =
            diagnose(&puzzle(&line), None).unwrap()
        else {
            continue;
        };
        tried += 1;
        assert!(
            suspects
                .iter()
                .any(|suspect| suspect.cell == cell && suspect.corrections.contains(original_digit)),
            "{line}"
        );
        assert!(suspects.is_sorted_by_key(|suspect| suspect.corrections.is_empty()));
        let mut named: Vec<usize> = suspects.iter().map(|suspect| index(suspect.cell)).collect();
        named.sort_unstable();
        assert_eq!(
            named,
            (0..81)
                .filter(|&cell| !solutions(&with_cell(&line, cell, '.'), 1).is_empty())
                .collect::<Vec<_>>()
        );
    }
    assert!(tried > 30);
}

#[test]
fn the_undecided_cells_are_those_on_which_solutions_differ() {
    let dropped_five =
        "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58";
    let past_the_limit = format!("{:.<81}", &WING_SOLVED[..45]);
    for (line, expected) in [
        (SIX_SOLUTIONS, Count::Exactly(6)),
        (dropped_five, Count::Exactly(26)),
        (&past_the_limit, Count::AtLeast(1000)),
    ] {
        let Diagnosis::Multiple { count, undecided: Some(undecided), .. } =
            diagnose(&puzzle(line), None).unwrap()
        else {
            panic!()
        };
        let all = solutions(line, usize::MAX);
        let differs = |&cell: &usize| {
            all.iter().any(|solution| solution.as_bytes()[cell] != all[0].as_bytes()[cell])
        };
        assert_eq!(count, expected);
        assert_eq!(
            undecided.iter().copied().map(index).collect::<Vec<_>>(),
            (0..81).filter(differs).collect::<Vec<_>>()
        );
        assert!(line != dropped_five || undecided.contains(&Cell::new(5, 2)));
    }
}

#[test]
fn a_proper_puzzle_is_minimal_only_if_every_given_is_needed() {
    let generated = Generator::new(1).symmetry(Symmetry::None).puzzles().unwrap().next().unwrap();
    let redundant = |line: &str| match diagnose(&puzzle(line), None).unwrap() {
        Diagnosis::Proper { redundant, .. } => redundant.unwrap(),
        other => panic!("{other:?}"),
    };
    let line = generated.puzzle.givens().to_string();
    assert_eq!(redundant(&line), []);
    let blank = line.find('.').unwrap();
    let padded =
        with_cell(&line, blank, generated.solution.to_string().chars().nth(blank).unwrap());
    assert!(redundant(&padded).into_iter().any(|cell| index(cell) == blank));
}

#[test]
fn a_full_grid_is_complete_or_has_its_clashes_named() {
    assert_eq!(diagnose(&puzzle(WING_SOLVED), None), Ok(Diagnosis::Complete));
    let Ok(Diagnosis::NoSolution { clashes, suspects: Some(suspects), .. }) =
        diagnose(&puzzle(&with_cell(WING_SOLVED, 0, '6')), None)
    else {
        panic!()
    };
    assert_eq!(
        format!("{} {} {}", clashes[0].first, clashes[0].second, clashes[0].house),
        "r1c1 r1c2 row 1"
    );
    assert_eq!(suspects.iter().map(|suspect| suspect.cell).collect::<Vec<_>>(), [Cell::new(0, 0)]);
}
