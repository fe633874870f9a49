//! X-wing, swordfish and jellyfish. All the places of a digit in n parallel lines, the *base set*,
//! lie in n crossing lines, the *cover set*. So the digit is removed from the rest of the cover
//! set.

use super::subsets::choices_with_union_size;
use crate::grid::geometry::HouseKind;
use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::scope::Scope;
use crate::logic::tables::{CellSet, HouseId, IndexSet};
use crate::logic::technique::Technique;

/// `size` is the number of base lines: 2, 3 or 4.
pub(in crate::logic) fn all(
    board: &Board,
    size: usize,
    scope: Scope,
) -> impl Iterator<Item = Deduction> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][size - 2];
    [(HouseKind::Column, HouseKind::Row), (HouseKind::Row, HouseKind::Column)].into_iter().flat_map(
        move |(base_kind, cover_kind)| {
            let mut fish = Vec::new();
            for digit in scope.digits.iter() {
                let lines: [IndexSet; 9] = std::array::from_fn(|line| {
                    board.positions(HouseId::new(base_kind, line), digit)
                });
                // If fewer lines than this still need the digit, a smaller fish in the other
                // direction removes the same candidates.
                if IndexSet::matching(|line| lines[line] != IndexSet::EMPTY).len() >= 2 * size {
                    fish.extend(
                        choices_with_union_size(lines, size, size)
                            .map(|(bases, covers)| (bases, digit, covers)),
                    );
                }
            }
            fish.sort_by_key(|&(bases, digit, _)| (bases.0, digit));
            fish.into_iter().filter_map(move |(bases, digit, covers)| {
                let cells = |kind: HouseKind, lines: IndexSet| {
                    board.tables.cells_of_all(HouseId::each(kind, lines.iter()))
                };
                let removed =
                    board.candidates(cells(cover_kind, covers) - cells(base_kind, bases), digit);
                Deduction::removing(technique, removed, || Pattern::Fish {
                    digit,
                    bases: HouseId::each(base_kind, bases.iter()).collect(),
                    covers: HouseId::each(cover_kind, covers.iter()).collect(),
                    fins: CellSet::EMPTY,
                })
            })
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn an_x_wing_clears_its_columns() {
        let board =
            TestBoard::new().only_places(7, "r2", "r2c2 r2c8").only_places(7, "r6", "r6c2 r6c8");
        let board =
            board.only_places(7, "c2", "r2c2 r6c2 r9c2").only_places(7, "c8", "r1c8 r2c8 r6c8");
        assert_eq!(effect(all(&board, 2, Scope::ALL).next()), "3.2 r1c8-7 r9c2-7");
        assert_eq!(effect(all(&board, 3, Scope::ALL).next()), "nothing");
    }
}
