//! A fish that would hold but for some places in one box, its fins. What the fish would remove
//! in that box can go either way.

use crate::grid::Digit;
use crate::logic::board::{Board, DIGITS};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::geometry::{CellSet, HouseId, HouseKind, Nine};
use crate::logic::technique::Technique;

/// `size` is the number of base lines: 2, 3 or 4.
pub(in crate::logic) fn all(board: &Board, size: usize) -> Vec<Deduction> {
    let mut found = Vec::new();
    for (base_kind, cover_kind) in
        [(HouseKind::Row, HouseKind::Column), (HouseKind::Column, HouseKind::Row)]
    {
        for digit in DIGITS.iter() {
            let lines = std::array::from_fn(|line| board.positions(base_kind.house(line), digit));
            for bases in Nine::passing(|line| lines[line].len() >= 2).subsets(size) {
                found.extend(covers(&lines, bases).filter_map(|covers| {
                    deduce(board, digit, base_kind.houses_at(bases), cover_kind.houses_at(covers))
                }));
            }
        }
    }
    found
}

/// Each choice of as many crossing lines as `bases` that leaves their other places in one box.
fn covers(lines: &[Nine; 9], bases: Nine) -> impl Iterator<Item = Nine> {
    let boxes = Nine::RUNS.into_iter().flat_map(|along| Nine::RUNS.map(|across| (along, across)));
    boxes.filter(move |&(along, _)| bases & along != Nine::EMPTY).flat_map(
        move |(along, across)| {
            let outside_box = |line: usize| {
                if along & Nine::of(line) == Nine::EMPTY {
                    lines[line]
                } else {
                    lines[line] - across
                }
            };
            let needed = bases.iter().fold(Nine::EMPTY, |needed, line| needed | outside_box(line));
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
    let (in_bases, in_covers): (CellSet, CellSet) =
        (bases.clone().collect(), covers.clone().collect());
    let places = board.cells(digit) & in_bases;
    let fins = places - in_covers;
    // A line with nothing but fins would be a case of claiming.
    if fins.is_empty() || bases.clone().any(|line| (places & line.cells()).is_within(fins)) {
        return None;
    }
    let techniques =
        [Technique::FinnedXWing, Technique::FinnedSwordfish, Technique::FinnedJellyfish];
    let removed = board.marks((in_covers - in_bases) & fins.common_peers(), digit);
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
    use crate::logic::testing::{Position, effect};

    fn found(board: &Board, size: usize) -> String {
        effect(Deduction::smallest(all(board, size), board))
    }

    #[test]
    fn a_finned_x_wing_clears_its_column_in_the_box_of_the_fin() {
        let board = || Position::new().only_places(7, "r2", "r2c2 r2c8");
        assert_eq!(found(&board().only_places(7, "r6", "r6c2 r6c8 r6c9"), 2), "4.3 r4c8-7 r5c8-7");
        assert_eq!(found(&board().only_places(7, "r6", "r6c2 r6c7 r6c9"), 2), "4.3 r4c8-7 r5c8-7");
        assert_eq!(found(&board().only_places(7, "r6", "r6c2 r6c5 r6c8 r6c9"), 2), "nothing");
    }

    #[test]
    fn a_finned_swordfish_has_three_lines() {
        let board = Position::new()
            .only_places(7, "c1", "r1c1 r4c1")
            .only_places(7, "c4", "r4c4 r7c4")
            .only_places(7, "c7", "r1c7 r7c7 r8c7");
        assert_eq!(
            (found(&board, 2), found(&board, 3)),
            ("nothing".into(), "5.4 r7c8-7 r7c9-7".into())
        );
    }

    #[test]
    fn a_finned_jellyfish_has_four() {
        let board = Position::new()
            .only_places(7, "r1", "r1c1 r1c2 r1c4")
            .only_places(7, "r2", "r2c1 r2c4 r2c7")
            .only_places(7, "r4", "r4c2 r4c4 r4c7")
            .only_places(7, "r7", "r7c1 r7c7 r7c8");
        assert_eq!(found(&board, 4), "5.4 r8c7-7 r9c7-7");
    }
}
