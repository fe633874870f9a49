//! A puzzle as plain clauses for a SAT solver, and the solver's answer as a grid.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, SYMBOLS};

/// The variable that is true if the cell holds the digit.
fn variable(board: &Board, cell: usize, digit: usize) -> usize {
    cell * board.size() + digit + 1
}

/// The puzzle in the DIMACS format, in the pairwise encoding over the candidates that the givens
/// leave.
pub(crate) fn to_dimacs(board: &Board) -> String {
    let digits = |cell| (0..board.size()).filter(move |&digit| board.allows(cell, digit));
    let is_given = |cell: &usize| digits(*cell).count() == 1;
    let house_groups = |cell, digit| board.houses_of(cell).map(|house| (Some(house), digit));
    let givens = (0..board.cell_count()).filter(is_given);
    let taken: BTreeSet<_> = givens
        .flat_map(|cell| digits(cell).flat_map(move |digit| house_groups(cell, digit)))
        .collect();
    // Exactly one variable of each group is true. A group is either a digit in a house, with the
    // key `(Some(house), digit)`, or a cell, with the key `(None, cell)`.
    let mut groups: BTreeMap<_, Vec<usize>> =
        (0..board.cell_count()).map(|cell| ((None, cell), vec![])).collect();
    let mut clauses = BTreeSet::new();
    for (cell, digit) in
        (0..board.cell_count()).flat_map(|cell| (0..board.size()).map(move |digit| (cell, digit)))
    {
        let variable = variable(board, cell, digit);
        let house_groups = house_groups(cell, digit);
        let is_free = is_given(&cell) || !house_groups.iter().any(|group| taken.contains(group));
        if is_free && board.allows(cell, digit) {
            let keys = house_groups.into_iter().chain([(None, cell)]);
            keys.for_each(|group| groups.entry(group).or_default().push(variable));
        } else {
            clauses.insert(format!("-{variable} 0\n"));
        }
    }
    for members in groups.values() {
        clauses
            .insert(members.iter().map(|member| format!("{member} ")).collect::<String>() + "0\n");
        for (index, first) in members.iter().enumerate() {
            clauses.extend(
                members[index + 1..].iter().map(|second| format!("-{first} -{second} 0\n")),
            );
        }
    }
    let header = format!("p cnf {} {}\n", board.cell_count() * board.size(), clauses.len());
    header + &clauses.into_iter().collect::<String>()
}

/// The grid that the `v` lines of a solver's output give.
pub(crate) fn solution(board: &Board, output: &str) -> String {
    let words =
        output.lines().filter_map(|line| line.strip_prefix("v ")).flat_map(str::split_whitespace);
    let true_variables = words.filter_map(|word| word.parse::<usize>().ok()?.checked_sub(1));
    true_variables.map(|variable| char::from(SYMBOLS[variable % board.size()])).collect()
}
