//! Generated variants meet the request, by the tests' own solver.

use std::collections::BTreeSet;

use sudoku::Shape;
use sudoku::generator::{GenerateError, Generated, Generator, Variant};
use sudoku::logic::{Analyst, Band, Technique};

use crate::support::variant_solver::{VariantPuzzle, assert_well_made};

/// A generator for a list such as `killer diagonal`.
fn generator(size: usize, kind: &str) -> Generator {
    let shape = Shape::of_size(size).or(Shape::for_regions(size)).unwrap();
    let (kinds, rules): (Vec<_>, Vec<_>) =
        kind.split_whitespace().partition(|word| ["killer", "jigsaw", "samurai"].contains(word));
    let generator =
        Generator::new(1).shape(shape).rules(rules.iter().map(|rule| rule.parse().unwrap()));
    match kinds[..] {
        ["killer"] => generator.variant(Variant::Killer),
        ["jigsaw"] => generator.variant(Variant::Jigsaw),
        ["samurai"] => generator.shape(Shape::named("samurai").unwrap()),
        _ => generator,
    }
}

fn checked_puzzles(generator: Generator, count: usize) -> Vec<Generated> {
    let made = Vec::from_iter(generator.puzzles().unwrap().take(count));
    for Generated { puzzle, solution, difficulty, .. } in &made {
        assert_well_made(&puzzle.to_string(), &solution.to_string());
        assert_eq!(difficulty.as_ref(), Some(&Analyst::new().rate(puzzle).unwrap()), "{puzzle}");
    }
    made
}

fn band(made: &Generated) -> Band {
    made.difficulty.as_ref().unwrap().rating.band()
}

#[test]
fn the_checker_finds_a_second_solution_and_a_broken_rule() {
    let count = |line: &str| VariantPuzzle::read(line).solutions().len();
    assert_eq!(
        ["...3..4114..3...", "................", "1.............1.; anti-king"].map(count),
        [1, 2, 0]
    );
    assert_eq!(
        ["4123234114323214; cage 5: r1c1 r1c2", "4123234114323214; cage 6: r1c1 r1c2"].map(count),
        [1, 0]
    );
}

#[test]
fn each_kind_is_made_in_every_band_and_no_two_bands_share_a_solution() {
    let kinds = [
        (9, "killer"),
        (9, "jigsaw"),
        (9, "samurai"),
        (9, "diagonal"),
        (9, "anti-knight"),
        (6, ""),
    ];
    for (size, kind) in kinds {
        let mut solutions = BTreeSet::new();
        for wanted in Band::all() {
            for made in checked_puzzles(generator(size, kind).ratings(wanted.ratings()), 3) {
                assert!(
                    band(&made) == wanted && solutions.insert(made.solution.to_string()),
                    "{}",
                    made.puzzle
                );
            }
        }
    }
}

/// A seed must give the same puzzles in every release. For a variant, that depends on the order of all the
/// techniques. The numbers are checksums of the first two puzzles of each band.
#[test]
fn a_seed_keeps_its_puzzles() {
    for (kind, expected) in [
        ("killer", [0x15f61a95, 0xf2714cf5, 0xa0b078f0, 0x0243e095]),
        ("jigsaw", [0xd4ec2111, 0x195c87ff, 0xfa2c9a82, 0x64c83be3]),
        ("samurai", [0x379b0991, 0x66cf5858, 0xb3768a64, 0xd147fdf5]),
        ("diagonal", [0xd8af3c1a, 0xc6c51a63, 0xf996a9d1, 0x396557a8]),
        ("non-consecutive", [0x5d86fc72, 0x1ce1879e, 0x29497643, 0xedfd1e4f]),
    ] {
        let checksum = |band: Band| {
            let mut checksum = flate2::Crc::new();
            let puzzles = generator(9, kind).ratings(band.ratings()).puzzles().unwrap();
            puzzles
                .take(2)
                .for_each(|made| checksum.update(format!("{}\n", made.puzzle).as_bytes()));
            checksum.sum()
        };
        assert_eq!(Vec::from_iter(Band::all().map(checksum)), expected, "{kind}");
    }
}

#[test]
fn kinds_sizes_and_rules_combine_and_are_at_most_hard_by_default() {
    let rules = [
        "windoku",
        "disjoint",
        "anti-king",
        "non-consecutive",
        "killer diagonal",
        "killer non-consecutive",
        "jigsaw diagonal",
        "jigsaw non-consecutive",
    ];
    let sizes =
        [(4, "killer"), (6, "killer"), (8, "killer"), (4, "jigsaw"), (5, "jigsaw"), (7, "jigsaw")];
    for (size, kind) in rules.map(|kind| (9, kind)).into_iter().chain(sizes) {
        for made in checked_puzzles(generator(size, kind), 2) {
            let line =
                made.puzzle.to_string().replace("regions", "jigsaw").replace("cage", "killer");
            assert!(
                band(&made) <= Band::Hard && kind.split(' ').all(|word| line.contains(word)),
                "{line}"
            );
        }
    }
}

#[test]
fn a_variant_has_the_technique_and_the_givens_that_are_asked_for() {
    for (kind, technique) in
        [("killer", Technique::CageSplitting), ("jigsaw", Technique::LawOfLeftovers)]
    {
        for made in checked_puzzles(generator(9, kind).technique(technique), 2) {
            assert!(made.difficulty.unwrap().techniques.contains(&technique));
        }
    }
    for made in checked_puzzles(generator(9, "jigsaw").technique(Technique::AlsXz), 1) {
        assert_eq!(band(&made), Band::Diabolical);
    }
    for made in
        checked_puzzles(generator(9, "jigsaw").clues(30..=31).ratings(Band::Easy.ratings()), 3)
    {
        assert!(
            (30..=31).contains(&made.puzzle.givens().filled().count()) && band(&made) == Band::Easy
        );
    }
}

#[test]
fn a_variant_that_cannot_be_made_is_refused_with_the_reason() {
    for (generator, reason) in [
        (generator(12, "killer"), "up to 9x9"),
        (generator(9, "samurai diagonal"), "without further rules"),
        (generator(9, "killer").clues(20..=30), "no givens"),
        (generator(9, "jigsaw disjoint"), "disjoint"),
        (generator(9, "jigsaw").technique(Technique::Innie), "needs innie"),
        (generator(9, "").technique(Technique::LawOfLeftovers), "needs law-of-leftovers"),
        (generator(9, "killer").technique(Technique::UniqueRectangle), "needs unique-rectangle"),
        (generator(4, "anti-king"), "keeps all the rules"),
        (generator(4, "").ratings(Band::Hard.ratings()), "ask for an easier one"),
        (
            Generator::new(1).rules(["odd: r1c1".parse().unwrap()]),
            "`odd` is not a rule for the whole grid",
        ),
    ] {
        let error = generator.puzzles().unwrap_err();
        assert!(
            matches!(&error, GenerateError::Impossible(text) if text.contains(reason)),
            "{error}"
        );
    }
}
