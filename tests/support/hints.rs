//! An independent check of the reasoning in a hint.
//!
//! A step names the cells of its pattern. Each of those cells needs a digit, and a house whose
//! places for a digit all lie among them needs that digit. The step follows from its pattern if a
//! search cannot meet all those needs once its conclusion is denied.

use std::collections::BTreeSet;

use sudoku::logic::{Advice, Analyst, Step, Technique};
use sudoku::solver::Solver;
use sudoku::{Cell, Digit, House, Puzzle, Shape};

use super::is_solution;

type Candidate = (Cell, Digit);

/// The candidates of the blank cells.
type Position = BTreeSet<Candidate>;

/// Candidates of which one must be true: those of a cell, or those of one digit in a house.
#[derive(Clone, PartialEq)]
struct Need {
    house: Option<House>,
    members: Vec<Candidate>,
}

/// Fills in the digit of each hint until the puzzle is solved, and returns all the steps taken.
pub(crate) fn checked_hints(puzzle: &Puzzle) -> Vec<Step> {
    let mut grid = puzzle.givens().clone();
    let mut all_steps = Vec::new();
    while !grid.is_full() {
        let steps = checked_hint(puzzle, &grid.clone().into());
        let placed = steps[steps.len() - 1].placed().unwrap();
        grid.set(placed.cell, Some(placed.digit));
        all_steps.extend(steps);
    }
    assert!(is_solution(&grid.to_string(), &puzzle.to_string()), "{puzzle}");
    all_steps
}

/// The hint for a player's grid. Checks that no step is wrong or could be left out, that only the
/// last places a digit, and that the step is always a single while there is one.
pub(crate) fn checked_hint(puzzle: &Puzzle, progress: &Puzzle) -> Vec<Step> {
    let solution = Solver::new().solve(puzzle).solution().unwrap().clone();
    let Ok(Advice::Onward(steps)) = Analyst::new().hint(puzzle, progress) else {
        panic!("{puzzle}")
    };
    let start = position(progress);
    let mut position = start.clone();
    for (step, number) in steps.iter().zip(1..) {
        let technique = step.technique();
        assert_eq!(technique.is_single(), has_single(&position), "step {number} of {progress}");
        assert!(technique != Technique::BruteForce && technique.can_rate(step.rating()));
        assert!(
            !can_be_checked(step) || follows(step, &needs_within(step, &position)),
            "step {number} of {progress}"
        );
        for removed in step.removed() {
            assert_ne!(solution[removed.cell], Some(removed.digit), "{progress}");
            assert!(position.remove(&(removed.cell, removed.digit)), "{progress}");
        }
        let is_needed = number == steps.len() || !can_do_without(&steps, number - 1, &start);
        assert!(is_needed, "step {number} of {progress}");
    }
    assert_eq!(steps.iter().position(|step| step.placed().is_some()), Some(steps.len() - 1));
    steps
}

fn position(grid: &Puzzle) -> Position {
    let blanks = grid.shape().cells().filter(|&cell| grid.givens()[cell].is_none());
    blanks.flat_map(|cell| grid.candidates(cell).iter().map(move |digit| (cell, digit))).collect()
}

/// Whether the check applies to a step. It knows nothing of uniqueness, and the pattern of a chain
/// leaves out the cells of any steps inside it.
fn can_be_checked(step: &Step) -> bool {
    use Technique::*;
    !matches!(step.technique(), UniqueRectangle | UniqueLoop | Bug | DynamicPlusChain | NestedChain)
}

/// Whether everything that the step concludes follows from these needs.
fn follows(step: &Step, needs: &[Need]) -> bool {
    let is_forced = |placed: Candidate| !can_be_met(&without(needs, |other| other == placed));
    let is_ruled_out = |removed| !can_be_met(&without(needs, |other| conflict(removed, other)));
    step.placed().is_none_or(|placed| is_forced((placed.cell, placed.digit)))
        && step.removed().all(|removed| is_ruled_out((removed.cell, removed.digit)))
}

/// Whether a hint still reaches a digit without the step at this index.
fn can_do_without(steps: &[Step], index: usize, start: &Position) -> bool {
    let (mut original, mut reduced) = (start.clone(), start.clone());
    for (number, step) in steps.iter().enumerate().filter(|(_, step)| !step.technique().is_single())
    {
        let is_taken = number != index && still_holds(step, &original, &reduced);
        if is_taken && step.placed().is_some() {
            return true;
        }
        for removed in step.removed() {
            original.remove(&(removed.cell, removed.digit));
            if is_taken {
                reduced.remove(&(removed.cell, removed.digit));
            }
        }
    }
    has_single(&reduced)
}

/// Whether a step of the `original` position holds, by the same technique, in another. This is
/// exact for the basic techniques. Any other step holds if nothing in its pattern has changed.
fn still_holds(step: &Step, original: &Position, other: &Position) -> bool {
    use Technique::*;
    let needs = needs_within(step, other);
    let follows_from = |is_used: &dyn Fn(Option<House>) -> bool| {
        follows(step, &Vec::from_iter(needs.iter().filter(|need| is_used(need.house)).cloned()))
    };
    match step.technique() {
        NakedPair | NakedTriplet | NakedQuad => follows_from(&|house| house.is_none()),
        Pointing | Claiming => needs.chunks(1).any(|one| follows(step, one)),
        HiddenPair | HiddenTriplet | HiddenQuad => {
            Shape::CLASSIC.houses().any(|one| follows_from(&|house| house == Some(one)))
        }
        XWing | Swordfish | Jellyfish => {
            follows_from(&|house| matches!(house, Some(House::Row(_))))
                || follows_from(&|house| matches!(house, Some(House::Column(_))))
        }
        _ => can_be_checked(step) && needs == needs_within(step, original),
    }
}

fn has_single(position: &Position) -> bool {
    needs(position).iter().any(|need| need.members.len() == 1)
}

fn needs(position: &Position) -> Vec<Need> {
    let shape = Shape::CLASSIC;
    let digits = || shape.digits().iter();
    let of_cells = shape
        .cells()
        .map(|cell| Need { house: None, members: digits().map(|digit| (cell, digit)).collect() });
    let of_houses = shape.houses().flat_map(|house| {
        digits().map(move |digit| Need {
            house: Some(house),
            members: shape.cells_of(house).map(|cell| (cell, digit)).collect(),
        })
    });
    let all = Vec::from_iter(of_cells.chain(of_houses));
    let mut needs = without(&all, |candidate| !position.contains(&candidate));
    needs.retain(|need| !need.members.is_empty());
    needs
}

/// The needs that lie wholly in the step's pattern.
fn needs_within(step: &Step, position: &Position) -> Vec<Need> {
    let cells: BTreeSet<Cell> = step.pattern().collect();
    let mut needs = needs(position);
    needs.retain(|need| need.members.iter().all(|(cell, _)| cells.contains(cell)));
    needs
}

fn without(needs: &[Need], is_false: impl Fn(Candidate) -> bool) -> Vec<Need> {
    let mut needs = needs.to_vec();
    needs.iter_mut().for_each(|need| need.members.retain(|&member| !is_false(member)));
    needs
}

fn can_be_met(needs: &[Need]) -> bool {
    let Some(narrowest) = needs.iter().min_by_key(|need| need.members.len()) else { return true };
    narrowest.members.iter().any(|&chosen| {
        let unmet = needs.iter().filter(|need| !need.members.contains(&chosen));
        can_be_met(&without(&Vec::from_iter(unmet.cloned()), |other| conflict(chosen, other)))
    })
}

fn conflict((a, first): Candidate, (b, second): Candidate) -> bool {
    let box_of = |cell: Cell| (cell.row() / 3, cell.column() / 3);
    let share_house = a.row() == b.row() || a.column() == b.column() || box_of(a) == box_of(b);
    if a == b { first != second } else { first == second && share_house }
}
