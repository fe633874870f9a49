//! A puzzle as plain clauses for a SAT solver, and the solver's answer as a grid.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, SYMBOLS};

/// The variable that is true if the cell holds the digit.
fn variable(board: &Board, cell: usize, digit: usize) -> usize {
    cell * board.size() + digit + 1
}

/// Pairwise clauses, in the DIMACS format, over the candidates that the givens leave.
pub(crate) fn of(board: &Board) -> String {
    let digits = |cell| (0..board.size()).filter(move |&digit| board.allows(cell, digit));
    let is_given = |cell: &usize| digits(*cell).count() == 1;
    let places = |cell, digit| board.houses_of(cell).map(|house| (Some(house), digit));
    let givens = (0..board.cells()).filter(is_given);
    let taken: BTreeSet<_> =
        givens.flat_map(|it| digits(it).flat_map(move |d| places(it, d))).collect();
    let mut groups: BTreeMap<_, Vec<usize>> =
        (0..board.cells()).map(|it| ((None, it), vec![])).collect();
    let mut clauses = BTreeSet::new();
    for (cell, digit) in (0..board.cells()).flat_map(|it| (0..board.size()).map(move |d| (it, d))) {
        let (variable, places) = (variable(board, cell, digit), places(cell, digit));
        let is_free = is_given(&cell) || !places.iter().any(|place| taken.contains(place));
        if is_free && board.allows(cell, digit) {
            let own = places.into_iter().chain([(None, cell)]);
            own.for_each(|group| groups.entry(group).or_default().push(variable));
        } else {
            clauses.insert(format!("-{variable} 0\n"));
        }
    }
    for members in groups.values() {
        clauses
            .insert(members.iter().map(|member| format!("{member} ")).collect::<String>() + "0\n");
        for (nth, first) in members.iter().enumerate() {
            clauses
                .extend(members[nth + 1..].iter().map(|second| format!("-{first} -{second} 0\n")));
        }
    }
    let header = format!("p cnf {} {}\n", board.cells() * board.size(), clauses.len());
    header + &clauses.into_iter().collect::<String>()
}

/// The grid that the `v` lines of a solver's output give.
pub(crate) fn solution(board: &Board, output: &str) -> String {
    let words =
        output.lines().filter_map(|line| line.strip_prefix("v ")).flat_map(str::split_whitespace);
    let true_variables = words.filter_map(|word| word.parse::<usize>().ok()?.checked_sub(1));
    true_variables.map(|variable| char::from(SYMBOLS[variable % board.size()])).collect()
}
