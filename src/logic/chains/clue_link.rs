//! The links of a chain that a cage or another rule provides.

use std::cell::OnceCell;

use crate::logic::board::{Board, CandidateId, DIGITS};
use crate::logic::candidate_set::CandidateSet;
use crate::logic::cell_digits::CellDigits;
use crate::logic::node::ChainNode;

/// The reason for a node that a clue implies.
pub(super) struct ClueLink {
    pub(super) clue: usize,
    /// How many of the branch's candidates were off when the clue was applied.
    off_count: usize,
    /// Finding the parents is slow, and few links end up in a chain, so it is put off until then.
    parents: OnceCell<Vec<ChainNode>>,
}

impl ClueLink {
    pub(super) fn new(clue: usize, off_count: usize) -> Self {
        Self { clue, off_count, parents: OnceCell::new() }
    }

    /// The nodes that the clue needs in order to imply `node`. `off` has the candidates that the branch
    /// has turned off on the board `start`, in order.
    pub(super) fn parents(
        &self,
        node: ChainNode,
        start: &Board,
        off: &[CandidateId],
    ) -> &[ChainNode] {
        self.parents.get_or_init(|| {
            let clue = &start.tables.clues[self.clue];
            let earlier = start.possible_digits();
            let mut then = earlier;
            off[..self.off_count].iter().for_each(|off| then.keep(off.cell, DIGITS - off.digit));
            let CandidateId { cell, digit } = node.candidate;
            let holds = |digits: &CellDigits| {
                let false_digits = if node.on { digits.get(cell) - digit } else { digit.into() };
                (CandidateSet::new(cell.into(), false_digits)
                    - clue.ruled_out(&start.tables, digits))
                .is_empty()
            };
            let cells = clue.cells | cell;
            let needed = then.loosened(cells, &earlier, holds);
            let mut parents = Vec::new();
            for cell in cells.iter() {
                let missing = earlier.get(cell) - needed.get(cell);
                let candidate = |digit| CandidateId::new(cell, digit);
                match then.get(cell).single() {
                    // A cell with one digit left is on, which is shorter to say.
                    Some(only) if !missing.is_empty() => {
                        parents.push(ChainNode::on(candidate(only)))
                    }
                    _ => parents.extend(missing.iter().map(candidate).map(ChainNode::off)),
                }
            }
            parents
        })
    }
}
