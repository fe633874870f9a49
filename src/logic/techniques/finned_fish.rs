//! Finned fish: a fish whose base set has a few places outside the cover set, all in one box. These
//! are its *fins*. Either a fin is true or the fish is valid, so a candidate that the fish would
//! remove can still be removed if it sees every fin.

use crate::grid::Digit;
use crate::grid::geometry::HouseKind;
use crate::logic::board::{Board, DIGITS};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::tables::{HouseId, IndexSet};
use crate::logic::technique::Technique;

/// `size` is the number of base lines: 2, 3 or 4.
pub(in crate::logic) fn all(board: &Board, size: usize) -> Vec<Deduction> {
    let mut found = Vec::new();
    for (base_kind, cover_kind) in
        [(HouseKind::Row, HouseKind::Column), (HouseKind::Column, HouseKind::Row)]
    {
        let boxes = box_lines(board, base_kind);
        for digit in DIGITS.iter() {
            let lines =
                std::array::from_fn(|line| board.positions(HouseId::new(base_kind, line), digit));
            for bases in IndexSet::matching(|line| lines[line].len() >= 2).subsets(size) {
                found.extend(cover_sets(&lines, bases, &boxes).filter_map(|covers| {
                    deduce(
                        board,
                        digit,
                        HouseId::each(base_kind, bases.iter()),
                        HouseId::each(cover_kind, covers.iter()),
                    )
                }));
            }
        }
    }
    found
}

/// For each box, its lines *along* the base lines, which are of this kind, and those *across* them.
fn box_lines(board: &Board, base_kind: HouseKind) -> Vec<(IndexSet, IndexSet)> {
    let lines_of = |house: HouseId| {
        let cells = board.tables.cells(house).iter();
        let (rows, columns) = cells.fold((IndexSet::EMPTY, IndexSet::EMPTY), |lines, cell| {
            (
                lines.0 | IndexSet::singleton(cell.row()),
                lines.1 | IndexSet::singleton(cell.column()),
            )
        });
        if base_kind == HouseKind::Row { (rows, columns) } else { (columns, rows) }
    };
    let mut boxes = Vec::from_iter(board.tables.houses_of_kind(HouseKind::Box).map(lines_of));
    boxes.sort_unstable_by_key(|(along, across)| (along.0, across.0));
    boxes
}

/// Each cover set, of as many lines as `bases`, that leaves the uncovered places in one box.
/// `lines` holds the digit's positions in each line that is parallel to the bases.
fn cover_sets(
    lines: &[IndexSet; 9],
    bases: IndexSet,
    boxes: &[(IndexSet, IndexSet)],
) -> impl Iterator<Item = IndexSet> {
    boxes.iter().copied().filter(move |&(along, _)| bases & along != IndexSet::EMPTY).flat_map(
        move |(along, across)| {
            let outside_box = |line: usize| {
                if along & IndexSet::singleton(line) == IndexSet::EMPTY {
                    lines[line]
                } else {
                    lines[line] - across
                }
            };
            let needed =
                bases.iter().fold(IndexSet::EMPTY, |needed, line| needed | outside_box(line));
            let spare = bases.len().checked_sub(needed.len());
            let extras = spare.into_iter().flat_map(move |spare| (across - needed).subsets(spare));
            extras.map(move |extra| needed | extra)
        },
    )
}

fn deduce(
    board: &Board,
    digit: Digit,
    bases: impl Iterator<Item = HouseId> + Clone,
    covers: impl Iterator<Item = HouseId> + Clone,
) -> Option<Deduction> {
    let in_bases = board.tables.cells_of_all(bases.clone());
    let in_covers = board.tables.cells_of_all(covers.clone());
    let places = board.cells(digit) & in_bases;
    let fins = places - in_covers;
    // A base line that has only fins would be a case of claiming.
    if fins.is_empty()
        || bases.clone().any(|line| (places & board.tables.cells(line)).is_subset(fins))
    {
        return None;
    }
    let techniques =
        [Technique::FinnedXWing, Technique::FinnedSwordfish, Technique::FinnedJellyfish];
    let removed = board.candidates((in_covers - in_bases) & board.tables.common_peers(fins), digit);
    Deduction::removing(techniques[bases.clone().count() - 2], removed, || Pattern::Fish {
        digit,
        bases: bases.collect(),
        covers: covers.collect(),
        fins,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    fn smallest_effect(board: &Board, size: usize) -> String {
        effect(Deduction::smallest(all(board, size), board))
    }

    #[test]
    fn a_finned_x_wing_clears_its_column_in_the_box_of_the_fin() {
        let board = || TestBoard::new().only_places(7, "r2", "r2c2 r2c8");
        assert_eq!(
            smallest_effect(&board().only_places(7, "r6", "r6c2 r6c8 r6c9"), 2),
            "4.3 r4c8-7 r5c8-7"
        );
        assert_eq!(
            smallest_effect(&board().only_places(7, "r6", "r6c2 r6c7 r6c9"), 2),
            "4.3 r4c8-7 r5c8-7"
        );
        assert_eq!(
            smallest_effect(&board().only_places(7, "r6", "r6c2 r6c5 r6c8 r6c9"), 2),
            "nothing"
        );
    }

    #[test]
    fn a_finned_swordfish_has_three_lines() {
        let board = TestBoard::new()
            .only_places(7, "c1", "r1c1 r4c1")
            .only_places(7, "c4", "r4c4 r7c4")
            .only_places(7, "c7", "r1c7 r7c7 r8c7");
        assert_eq!(
            (smallest_effect(&board, 2), smallest_effect(&board, 3)),
            ("nothing".into(), "5.4 r7c8-7 r7c9-7".into())
        );
    }

    #[test]
    fn a_finned_jellyfish_has_four_lines() {
        let board = TestBoard::new()
            .only_places(7, "r1", "r1c1 r1c2 r1c4")
            .only_places(7, "r2", "r2c1 r2c4 r2c7")
            .only_places(7, "r4", "r4c2 r4c4 r4c7")
            .only_places(7, "r7", "r7c1 r7c7 r7c8");
        assert_eq!(smallest_effect(&board, 4), "5.4 r8c7-7 r9c7-7");
    }
}
