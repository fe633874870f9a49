//! The search for a mistake in copying a puzzle names the true one, and seldom a wrong one alone.

use rand::RngExt;
use rand::seq::IndexedRandom;
use sudoku::generator::{Generator, Symmetry};
use sudoku::printer::Commentary;
use sudoku::solver::{Diagnosis, diagnose};

use crate::puzzle;
use crate::support::*;

const BLANK: u8 = b'.';

#[derive(Clone, Copy)]
enum Mistake {
    Moved,
    Shifted,
    Exchanged,
    Misread,
}

/// Makes a mistake at a random place, or returns `None` if that place does not allow it.
fn mistyped(line: &str, mistake: Mistake, random: &mut impl RngExt) -> Option<String> {
    let mut cells = line.as_bytes().to_vec();
    let (row, column) = (random.random_range(0..9_usize), random.random_range(0..9_usize));
    let index = 9 * row + column;
    let neighbour = if random.random() { index + 9 } else { index + usize::from(column < 8) };
    let blanks = [index, neighbour].iter().filter(|&&cell| cells.get(cell) == Some(&BLANK)).count();
    match (mistake, blanks) {
        (Mistake::Moved, 1) | (Mistake::Exchanged, 0) if neighbour < 81 => {
            cells.swap(index, neighbour)
        }
        (Mistake::Misread, _) if cells[index] != BLANK => {
            cells[index] = random.random_range(b'1'..=b'9')
        }
        (Mistake::Shifted, _) => {
            match &mut cells[index..9 * row + random.random_range(column..9) + 1] {
                part @ [BLANK, _, _, ..] => part.rotate_left(1),
                part @ [_, _, .., BLANK] => part.rotate_right(1),
                _ => return None,
            }
        }
        _ => return None,
    }
    String::from_utf8(cells).ok()
}

#[test]
fn the_true_repair_is_among_the_three_likeliest_and_a_wrong_one_is_seldom_the_only_one() {
    let mut random = seeded_random(1);
    let kinds =
        [(Symmetry::Rotate180, 17..=81), (Symmetry::None, 17..=81), (Symmetry::None, 32..=36)];
    let make = |(symmetry, clues)| Generator::new(1).symmetry(symmetry).clues(clues).puzzles();
    let generated = kinds.into_iter().flat_map(|kind| make(kind).unwrap().take(100));
    let originals = Vec::from_iter(generated.map(|generated| generated.puzzle));
    let mistakes = [Mistake::Moved, Mistake::Shifted, Mistake::Exchanged, Mistake::Misread];
    let (mut tried, mut named, mut named_alone, mut wrong_alone) = (0, 0, 0, 0);
    while tried < 1000 {
        let original = originals.choose(&mut random).unwrap();
        let Some(line) = mistyped(&original.to_string(), mistakes[tried % 4], &mut random) else {
            continue;
        };
        let copy = puzzle(&line);
        let diagnosis = diagnose(&copy, None).unwrap();
        let Diagnosis::NoSolution { repairs: Some(repairs), .. } = &diagnosis else {
            continue;
        };
        let repaired =
            Vec::from_iter(repairs.iter().map(|repair| repair.correction.apply(copy.givens())));
        let rank = repaired.iter().position(|grid| grid == original.givens()).expect(&line);
        let sentences = Commentary::new(&copy).diagnosis(&diagnosis).join(". ");
        let is_sure = sentences.contains("Most likely");
        let count = sentences.matches("Perhaps").count() + usize::from(is_sure);
        tried += 1;
        named += usize::from(rank < count);
        named_alone += usize::from(count == 1 && rank == 0);
        wrong_alone += usize::from(count == 1 && rank > 0);
    }
    println!("of {tried}: {named} named, {named_alone} alone, and {wrong_alone} wrong ones alone");
    assert!(named >= 950 && named_alone >= 500 && wrong_alone < 10);
}

#[test]
fn one_repair_is_seldom_called_likely_after_two_mistakes_in_a_symmetric_puzzle() {
    let mut random = seeded_random(3);
    let mut moved = |line: &str| {
        std::iter::repeat_with(|| mistyped(line, Mistake::Moved, &mut random))
            .flatten()
            .next()
            .unwrap()
    };
    let (mut unsolvable, mut sure) = (0, 0);
    for generated in Generator::new(3).puzzles().unwrap().take(300) {
        let once = moved(&generated.puzzle.to_string());
        let copy = puzzle(&moved(&once));
        let diagnosis = diagnose(&copy, None).unwrap();
        unsolvable += usize::from(matches!(diagnosis, Diagnosis::NoSolution { .. }));
        sure += usize::from(
            Commentary::new(&copy).diagnosis(&diagnosis).concat().contains("Most likely"),
        );
    }
    assert!(unsolvable > 200 && 25 * sure < unsolvable, "{sure} of {unsolvable}");
}

#[test]
fn every_repair_of_a_variant_leaves_one_solution_under_its_rules() {
    let jigsaw = puzzle(JIGSAW);
    let line = jigsaw.givens().to_string();
    let with_rules = |cells: &str| puzzle(&jigsaw.to_string().replace(&line, cells));
    let mut random = seeded_random(2);
    let copies = std::iter::repeat_with(|| mistyped(&line, Mistake::Moved, &mut random)).flatten();
    let mut repaired = 0;
    for copy in copies.take(10).map(|cells| with_rules(&cells)) {
        let Ok(Diagnosis::NoSolution { repairs: Some(repairs), .. }) = diagnose(&copy, None) else {
            continue;
        };
        for repair in repairs {
            let cells = repair.correction.apply(copy.givens()).to_string();
            assert!(matches!(diagnose(&with_rules(&cells), None), Ok(Diagnosis::Proper { .. })));
            repaired += usize::from(cells == line);
        }
    }
    assert!(repaired >= 5);
}
