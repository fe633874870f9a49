//! Explanations, hints and ratings: every step is valid, and the steps solve the puzzle.

use std::collections::BTreeSet;
use std::time::Duration;

use sudoku::generator::{Generator, Symmetry};
use sudoku::grid::Move;
use sudoku::logic::{self, Advice, Analyst, Band, LogicError, Mistakes, Rating, Step, Technique};
use sudoku::printer::{self, Detail, Look, Narration, StepView};
use sudoku::{Cell, DigitSet, Puzzle, Shape};

use crate::puzzle;
use crate::support::hints::checked_hints;
use crate::support::*;

/// Checks that the text of a step names every cell that it changes, and that its grid marks a
/// pattern.
pub(crate) fn assert_fully_described(step: &Step) {
    let view = StepView::new(step);
    let mut diagram = Vec::new();
    let text = view.text(Detail::Whole);
    assert!(
        step.placed()
            .into_iter()
            .chain(step.removed())
            .all(|changed| text.contains(&changed.cell.to_string())),
        "{text}"
    );
    view.append_grid(&mut diagram, Look::new());
    assert!(diagram.contains(&b'['), "{text}");
}

/// Checks every step of a puzzle's explanation, and returns the techniques that it uses.
fn checked_techniques(puzzle: &Puzzle) -> Vec<Technique> {
    let explanation = checked_explanation(puzzle);
    explanation.steps.iter().for_each(assert_fully_described);
    assert_eq!(Analyst::new().rate(puzzle).unwrap(), explanation.difficulty);
    explanation.difficulty.techniques
}

#[test]
fn no_step_is_wrong_and_every_path_reaches_the_solution() {
    let puzzles = Generator::new(1).symmetry(Symmetry::None).puzzles().unwrap().take(500);
    let used: BTreeSet<Technique> =
        puzzles.flat_map(|generated| checked_techniques(&generated.puzzle)).collect();
    assert!(used.len() >= 30, "{used:?}");
}

#[test]
fn the_known_puzzles_have_their_known_ratings() {
    assert!(checked_techniques(&puzzle(INKALA)).contains(&Technique::NestedChain));
    for (line, rating) in [(INKALA, "10.7"), (WING, "4.2"), (WING_SOLVED, "0.0")] {
        assert_eq!(Analyst::new().rate(&puzzle(line)).unwrap().rating.to_string(), rating);
    }
}

#[test]
fn rate_up_to_rates_exactly_the_puzzles_within_the_limit() {
    for generated in Generator::new(2).puzzles().unwrap().take(60) {
        let difficulty = Analyst::new().rate(&generated.puzzle).unwrap();
        let up_to = |tenths| {
            Analyst::new().rate_up_to(&generated.puzzle, Rating::from_tenths(tenths)).unwrap()
        };
        assert_eq!(up_to(difficulty.rating.tenths() - 1), None);
        assert_eq!(up_to(difficulty.rating.tenths()), Some(difficulty));
    }
}

#[test]
fn filling_in_each_hint_solves_the_puzzle_by_the_patterns_that_players_learn() {
    let ratings = Rating::from_tenths(40)..=Rating::from_tenths(73);
    let puzzles = Generator::new(3).ratings(ratings).puzzles().unwrap().take(150);
    let steps: Vec<Step> = puzzles.flat_map(|generated| checked_hints(&generated.puzzle)).collect();
    steps.iter().for_each(assert_fully_described);
    for technique in Technique::all()
        .filter(|technique| !technique.is_on_scale() && *technique != Technique::FinnedJellyfish)
    {
        assert!(steps.iter().any(|step| step.technique() == technique), "{technique}");
    }
}

#[test]
fn steps_wrap_to_any_width_without_losing_text() {
    let steps = Analyst::new().explain(&puzzle(INKALA)).unwrap().steps;
    let narration = |columns| {
        let mut text = Vec::new();
        Narration::new(&steps)
            .fold_singles(true)
            .columns(columns)
            .append_text(&mut text, Some(Look::new()));
        String::from_utf8(text).unwrap()
    };
    let symbols = |text: &str| {
        let mut symbols: Vec<char> =
            text.chars().filter(|&symbol| symbol.is_alphanumeric() || symbol == '[').collect();
        symbols.sort_unstable();
        symbols
    };
    for columns in [47, 60, 80] {
        let text = narration(columns);
        assert_eq!(text.lines().map(str::len).max(), Some(columns));
        assert!(symbols(&text) == symbols(&narration(1000)));
    }
}

#[test]
fn a_drawn_step_has_all_its_reasoning_its_row_and_column_labels_and_its_chain() {
    let steps = Analyst::new().explain(&puzzle(INKALA)).unwrap().steps;
    let drawings: Vec<_> = Narration::new(&steps[..1]).drawings().collect();
    let picture = printer::svg(&drawings);
    let texts = picture.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next());
    let words = texts.filter(|text| !text.ends_with("continued")).collect::<Vec<_>>().join(" ");
    let text = StepView::new(&steps[0]).text(Detail::Whole);
    let (_, key) = words.split_once(&Vec::from_iter(text.split_whitespace()).join(" ")).unwrap();
    assert!(key.contains("green") && key.contains("blue"), "{words}");
    assert!(
        drawings.len() > 1 && words.contains("r1 c1 r2 c2") && picture.contains("stroke-dasharray")
    );
}

#[test]
fn a_hint_names_wrong_digits_and_erased_marks_first() {
    let start = puzzle(WING);
    let wrong = puzzle(&with_cell(WING, 1, '9'));
    let erased = Cell::new(0, 2);
    let progress = Puzzle::from_marks(|cell| {
        wrong.allowed(cell).iter().filter(|digit| cell != erased || digit.get() != 3).collect()
    });
    let Ok(Advice::Mistakes(mistakes)) = Analyst::new().hint(&start, &progress) else { panic!() };
    assert_eq!((mistakes.wrong, mistakes.erased), (vec![Cell::new(0, 1)], vec![erased]));
}

#[test]
fn partial_pencil_marks_are_notes() {
    let (start, solution) = (puzzle(WING), puzzle(WING_SOLVED).givens().clone());
    let all = Shape::CLASSIC.digits();
    let lowest = |cell, count| start.candidates(cell).iter().take(count).collect::<DigitSet>();
    let notes = [
        start.with_marks(|cell| if cell.row() == 0 { lowest(cell, 1) } else { all }),
        start.with_marks(|cell| if cell.row() < 3 { lowest(cell, 2) } else { DigitSet::EMPTY }),
        start.with_marks(|cell| lowest(cell, 2)),
        start.with_marks(|cell| if cell.row() == 0 { solution[cell].unwrap().into() } else { all }),
    ];
    for progress in notes {
        assert_eq!(logic::without_notes(&start, &solution, &progress), start);
    }
}

#[test]
fn a_mark_that_is_removed_from_full_lists_or_from_all_digits_counts() {
    let (start, solution) = (puzzle(WING), puzzle(WING_SOLVED).givens().clone());
    let cell = Cell::new(0, 1);
    let right = solution[cell].unwrap();
    let wrong = (start.candidates(cell) - right).iter().next().unwrap();
    for before in [start.clone(), start.with_house_candidates()] {
        for digit in [right, wrong] {
            let progress = before.after(Move::Erase(cell, digit));
            assert_eq!(logic::without_notes(&start, &solution, &progress), progress);
            assert_eq!(Mistakes::find(&solution, &progress).erased == [cell], digit == right);
        }
    }
}

#[test]
fn an_observer_sees_every_step_that_is_found_and_the_hint_keeps_fewer() {
    let stuck = puzzle(STUCK);
    let mut found = 0;
    let hint = Analyst::new().hint_observed(&stuck, &stuck, &mut |_| found += 1);
    assert!(matches!(hint, Ok(Advice::Onward(steps)) if (found, steps.len()) == (4, 2)));
}

#[test]
fn a_puzzle_that_cannot_be_rated_gives_the_reason() {
    let rate = |text: &str| Analyst::new().timeout(Duration::ZERO).rate(&puzzle(text)).unwrap_err();
    assert_eq!([rate(SIX_SOLUTIONS), rate(&clashing_puzzle())], [LogicError::NotProper; 2]);
    assert_eq!(rate(&".".repeat(144)), LogicError::UnsupportedSize(12));
    assert_eq!(rate(&(".".repeat(144) + "; anti-king")), LogicError::Variant("anti-king"));
    assert!(matches!(rate(INKALA), LogicError::TimedOut(_)));
}

#[test]
fn bands_change_at_their_bounds_and_names_read_back() {
    let bands =
        ["1.4", "1.5", "2.4", "2.5", "4.9", "5"].map(|text| text.parse::<Rating>().unwrap().band());
    assert_eq!(
        bands,
        [Band::Easy, Band::Medium, Band::Medium, Band::Hard, Band::Hard, Band::Diabolical]
    );
    assert!(["4.25", "-1", "nan", ""].iter().all(|text| text.parse::<Rating>().is_err()));
    assert!(
        Technique::all().all(|technique| technique.name().to_uppercase().parse() == Ok(technique))
    );
}
