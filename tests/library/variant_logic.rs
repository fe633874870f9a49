//! Explanations and hints for variants, small grids and overlapping grids.

use std::collections::BTreeSet;

use sudoku::generator::{Generator, Variant};
use sudoku::logic::{Analyst, Band, Step, Technique};
use sudoku::printer::{self, Detail, Look, StepView};
use sudoku::solver::{Solver, minimise};
use sudoku::{Cell, Grid, Puzzle, Shape};

use crate::logic::assert_fully_described;
use crate::puzzle;
use crate::support::overlapping::*;
use crate::support::rules::*;
use crate::support::*;

/// The steps of a puzzle's explanation and then those of all its hints, once they are checked.
fn checked_steps(puzzle: &Puzzle) -> Vec<Step> {
    let solution = Solver::new().solve(puzzle).solution().unwrap().clone();
    let explanation = Analyst::new().explain(puzzle).unwrap();
    assert_eq!(Analyst::new().rate(puzzle).unwrap(), explanation.difficulty);
    let all = [explanation.steps, all_hints(puzzle)];
    for steps in &all {
        assert_steps_reach(steps, puzzle, &solution);
        steps.iter().for_each(assert_fully_described);
        steps.iter().for_each(|step| assert_right_arithmetic(step, &solution));
    }
    all.concat()
}

fn techniques(steps: impl IntoIterator<Item = Step>) -> BTreeSet<Technique> {
    steps.into_iter().map(|step| step.technique()).collect()
}

/// The text of a step on one line.
fn text(step: &Step) -> String {
    StepView::new(step).columns(usize::MAX).text(Detail::Whole).replace('\n', " ")
}

/// Checks any sentence such as `So r1c1 and r1c2 add up to 45 - 38 = 7.` All three parts must be equal.
fn assert_right_arithmetic(step: &Step, solution: &Grid) {
    let value = |terms: &str| {
        let terms = terms.replace(" - ", " -").replace(',', "");
        let value_of = |term: &str| match term.trim_start_matches('-').parse::<Cell>() {
            Ok(cell) => {
                Some(i32::from(solution[cell]?.get()) * if term.starts_with('-') { -1 } else { 1 })
            }
            Err(_) => term.parse().ok(),
        };
        terms.split(' ').filter_map(value_of).sum::<i32>()
    };
    let text = text(step);
    for (left, total) in text.split('.').filter_map(|sentence| sentence.split_once(" = ")) {
        let (cells, arithmetic) =
            left.split_once(" is ").or(left.split_once(" add up to ")).unwrap();
        assert_eq!([value(cells), value(arithmetic)], [value(total); 2], "{text}");
    }
}

/// A minimal puzzle that has the rules and one of the solutions of `start`.
fn minimal(start: &str) -> Option<Puzzle> {
    let solution = Solver::new().prove_unique(false).solve(&puzzle(start)).solution()?.to_string();
    minimise(&puzzle(&(solution.clone() + &start[solution.len()..])), None).unwrap()
}

#[test]
fn every_step_is_sound_over_the_houses_and_peers_of_any_small_grid() {
    let jigsaw = "; regions: 111222333112222233111123333444455566444555666445556666777789999778888899777888999";
    let small = [(4, ""), (6, ""), (6, "; boxes: 3x2"), (6, "; no-boxes"), (8, "; diagonal")];
    let large = [jigsaw, "; windoku", "; diagonal; disjoint", "; anti-knight", "; anti-king"];
    let variants = small.into_iter().chain(large.map(|rules| (9, rules)));
    let puzzles =
        variants.map(|(size, rules)| minimal(&(".".repeat(size * size) + rules)).unwrap());
    let used = techniques(puzzles.flat_map(|puzzle| checked_steps(&puzzle)));
    assert!(used.len() >= 20 && !used.contains(&Technique::BruteForce), "{used:?}");
}

#[test]
fn every_rule_gives_sound_steps_of_its_own() {
    let mut random = seeded_random(1);
    let for_neighbours = ["non-consecutive", "all-white-dots", "all-black-dots", "all-xv"];
    for name in CELL_RULES.split(' ').chain(for_neighbours) {
        let mut used = BTreeSet::new();
        for size in [6, 6, 6, 9] {
            let grid = full_grid(size, &mut random);
            let (givens, count) = if for_neighbours.contains(&name) {
                (".".repeat(grid.len()), 1)
            } else {
                (grid.clone(), 3)
            };
            let mut clues = clues_for(&grid, name, count, &mut random);
            clues.retain(|clue| count == 1 || satisfies(&grid, std::slice::from_ref(clue)));
            let line = puzzle_line(&givens, &clues);
            // A minimal 9x9 with a rule for all neighbours would take seconds.
            let puzzle = minimal(&line).filter(|_| size < 9 || count > 1);
            used.extend(techniques(puzzle.iter().flat_map(checked_steps)));
        }
        // A group only makes its cells see each other.
        let own = if name == "cage" { Technique::CageCombinations } else { Technique::ExtraRule };
        assert!(used.contains(&own) != (name == "group") && used.len() > 1, "{name}: {used:?}");
    }
}

#[test]
fn killers_and_jigsaws_use_all_their_techniques() {
    let mut used = BTreeSet::new();
    for (variant, band, count) in [
        (Variant::Killer, Band::Hard, 8),
        (Variant::Killer, Band::Diabolical, 3),
        (Variant::Jigsaw, Band::Hard, 20),
    ] {
        let puzzles = Generator::new(1).variant(variant).ratings(band.ratings()).puzzles().unwrap();
        used.extend(techniques(puzzles.take(count).flat_map(|made| checked_steps(&made.puzzle))));
    }
    let expected = "cage-combinations last-in-cage cage-single innie outie cage-pointing cage-claiming \
                    cage-splitting hidden-cage innie-outie-difference cage-blocking law-of-leftovers common-peer";
    for name in expected.split(' ') {
        assert!(used.contains(&name.parse().unwrap()), "{name}");
    }
}

#[test]
fn cages_may_overlap_leave_gaps_and_have_one_cell() {
    let mut random = seeded_random(2);
    for size in [4, 6, 6, 6, 8] {
        let grid = full_grid(size, &mut random);
        let mut cages = cages_for(&grid, 4, &mut random);
        cages.truncate(cages.len() * 2 / 3);
        cages.extend(cages_for(&grid, 3, &mut random).into_iter().step_by(4));
        let used = techniques(checked_steps(&minimal(&puzzle_line(&grid, &cages)).unwrap()));
        assert!(used.contains(&Technique::LastInCage), "{used:?}");
    }
}

#[test]
fn a_step_states_its_arithmetic_or_its_rule() {
    let steps = Analyst::new().explain(&puzzle(KILLER)).unwrap().steps;
    let innie = steps.iter().find(|step| step.technique() == Technique::Innie).unwrap();
    let expected =
        "Box 7 adds up to 45, and the cages inside it to 36 (19 + 5 + 12). So r9c3 is 45 - 36 = 9.";
    assert!(text(innie).ends_with(expected), "{}", text(innie));
    let thermometer = minimal(&format!("{:.<36}; thermo: r1c1 r1c2 r1c3 r1c4", "")).unwrap();
    let texts =
        Vec::from_iter(Analyst::new().explain(&thermometer).unwrap().steps.iter().map(text));
    let expected = "increase from its bulb. On the thermometer from r1c1 to r1c4, r1c";
    assert!(texts.iter().any(|text| text.contains(expected)), "{texts:?}");
}

#[test]
fn overlapping_grids_are_explained_in_the_names_of_their_canvas() {
    let mut random = seeded_random(3);
    for layout in [SAMURAI, BUTTERFLY, UNNAMED] {
        let (canvas, _) = Canvas::proper(layout, &mut random);
        let steps = checked_steps(&puzzle(&canvas.line()));
        let far = steps
            .iter()
            .find(|step| step.placed().is_some_and(|placed| placed.cell.row() > 9))
            .unwrap();
        let mut grid = Vec::new();
        StepView::new(far).append_grid(&mut grid, Look::new());
        let row = format!("\nr{} |", far.placed().unwrap().cell.row() + 1);
        assert!(String::from_utf8(grid).unwrap().contains(&row));
        assert!(printer::svg(&[StepView::new(far).draw()]).contains(">c12<"));
    }
}

/// Digits cannot change places in a box that another grid has too.
#[test]
fn the_hard_steps_of_overlapping_grids_are_sound() {
    let shape = Shape::named("twodoku").unwrap();
    let puzzles =
        Generator::new(1).shape(shape).ratings(Band::Diabolical.ratings()).puzzles().unwrap();
    let used = techniques(puzzles.take(12).flat_map(|made| checked_steps(&made.puzzle)));
    assert!(used.contains(&Technique::UniqueRectangle) && used.len() >= 20, "{used:?}");
}

#[test]
fn a_rule_that_no_single_grid_holds_leaves_a_trial() {
    let solution = Canvas::solved(TWODOKU, &mut seeded_random(4));
    // Every 1 and 2 is blank, and only its sum with a given in the other grid tells which it is.
    let is_blank = |digit: &char| "12".contains(*digit);
    let sum = |(&cell, digit): (&Position, &char)| {
        let is_apart = |(a, b): Position| {
            (a < 6 && cell.0 > 8)
                || (a > 8 && cell.0 < 6)
                || (b < 6 && cell.1 > 8)
                || (b > 8 && cell.1 < 6)
        };
        let (far, given) =
            solution.cells.iter().find(|&(&far, digit)| is_apart(far) && !is_blank(digit))?;
        let total = digit.to_digit(10)? + given.to_digit(10)?;
        Some(format!("; sum {total}: r{}c{} r{}c{}", cell.0 + 1, cell.1 + 1, far.0 + 1, far.1 + 1))
    };
    let sums: String =
        solution.cells.iter().filter(|(_, digit)| is_blank(digit)).filter_map(sum).collect();
    let line = format!("{}; layout: twodoku{sums}", solution.bare_cells().replace(['1', '2'], "."));
    let first = &checked_steps(&puzzle(&line))[0];
    assert!(first.technique() == Technique::BruteForce && text(first).contains("is a trial"));
}
