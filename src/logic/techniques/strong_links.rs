//! Two or three strong links on one digit, joined end to end: skyscraper, kite, empty rectangle.
//!
//! One of the two outer ends must hold the digit, so a cell that sees both of them cannot.

use crate::grid::Digit;
use crate::logic::board::{Board, DIGITS};
use crate::logic::deduction::{Deduction, Pattern, StrongLink};
use crate::logic::geometry::{BOX_ROW_COLUMN, CellSet, HouseId, HouseKind, IndexSet};
use crate::logic::technique::Technique;

/// A strong link and, for each end, the digit's places outside the house that see that whole end.
#[derive(Clone, Copy)]
struct LinkWithPeers {
    link: StrongLink,
    sees_near: CellSet,
    sees_far: CellSet,
}

impl LinkWithPeers {
    fn cells(&self) -> CellSet {
        self.link.near | self.link.far
    }

    /// Whether `next` can follow this link: its near end sees this link's far end, and its far end
    /// does not overlap this link.
    fn leads_to(&self, next: &Self) -> bool {
        next.link.near.is_subset(self.sees_far) && (self.cells() & next.link.far).is_empty()
    }
}

/// `count` is the number of links: 2 or 3.
pub(in crate::logic) fn best(board: &Board, count: usize) -> Option<Deduction> {
    Deduction::best(all(board, count))
}

/// Skyscrapers, kites and turbot fish: two links whose ends are all single cells.
pub(in crate::logic) fn plain_pairs(board: &Board) -> impl Iterator<Item = Deduction> {
    all(board, 2)
        .into_iter()
        .filter(|deduction| deduction.technique != Technique::GroupedStrongLinks)
}

/// A box that has a digit only in one row and one column, joined to an ungrouped link in a line.
pub(in crate::logic) fn empty_rectangles(board: &Board) -> Vec<Deduction> {
    let is_grouped_only_in_box =
        |link: &StrongLink| is_grouped(link) == (link.house.kind() == HouseKind::Box);
    let mut found = all(board, 2);
    found.retain(|deduction| {
        matches!(&deduction.pattern, Pattern::StrongLinks { links, .. }
            if links.iter().all(is_grouped_only_in_box) && is_grouped(&links[0]) != is_grouped(&links[1]))
    });
    for deduction in &mut found {
        deduction.technique = Technique::EmptyRectangle;
    }
    found
}

fn all(board: &Board, count: usize) -> Vec<Deduction> {
    let mut found = Vec::new();
    let mut second_links = Vec::new();
    for digit in DIGITS.iter() {
        let links = links(board, digit);
        for (index, first) in
            links.iter().enumerate().filter(|(_, first)| !first.sees_near.is_empty())
        {
            second_links.clear();
            second_links.extend(links.iter().filter(|second| first.leads_to(second)).copied());
            let has_targets = |last: &&LinkWithPeers| !(first.sees_near & last.sees_far).is_empty();
            if count == 2 {
                found.extend(
                    second_links
                        .iter()
                        .filter(has_targets)
                        .filter_map(|last| deduce(board, digit, &[first, last])),
                );
            } else if !second_links.is_empty() {
                // A chain that ends in an earlier link has already been found from its other end.
                for last in links[index..]
                    .iter()
                    .filter(has_targets)
                    .filter(|last| (first.cells() & last.cells()).is_empty())
                {
                    let middles = second_links.iter().filter(|middle| middle.leads_to(last));
                    found.extend(
                        middles.filter_map(|middle| deduce(board, digit, &[first, middle, last])),
                    );
                }
            }
        }
    }
    found
}

/// Every strong link on a digit, once in each direction.
fn links(board: &Board, digit: Digit) -> Vec<LinkWithPeers> {
    let mut links = Vec::with_capacity(2 * BOX_ROW_COLUMN.len());
    for house in BOX_ROW_COLUMN {
        for [a, b] in splits(house, board.positions(house, digit))
            .map(|ends| ends.map(|end| house.cells_at(end)))
        {
            let [sees_a, sees_b] =
                [a, b].map(|end| (end.common_peers() & board.cells(digit)) - house.cells());
            links.push(LinkWithPeers {
                link: StrongLink { house, near: a, far: b },
                sees_near: sees_a,
                sees_far: sees_b,
            });
            links.push(LinkWithPeers {
                link: StrongLink { house, near: b, far: a },
                sees_near: sees_b,
                sees_far: sees_a,
            });
        }
    }
    links
}

/// The ways to divide a digit's positions in a house into the two ends of a link.
///
/// If there are two positions, each is one end. If there are more, they must lie in two boxes of a
/// line, or in one row and one column of a box. In a box, the cell where the row and the column
/// cross belongs to both ends.
fn splits(house: HouseId, positions: IndexSet) -> impl Iterator<Item = [IndexSet; 2]> {
    const BOXES_OF_A_LINE: [[IndexSet; 2]; 3] = {
        let [first, second, third] = IndexSet::CONSECUTIVE_TRIPLES;
        [[first, second], [first, third], [second, third]]
    };
    const CROSSES_OF_A_BOX: [[IndexSet; 2]; 9] = {
        let mut crosses = [[IndexSet::EMPTY; 2]; 9];
        let mut index = 0;
        while index < 9 {
            crosses[index] =
                [IndexSet::CONSECUTIVE_TRIPLES[index / 3], IndexSet::STRIDED_TRIPLES[index % 3]];
            index += 1;
        }
        crosses
    };
    let first = positions.iter().next().map(IndexSet::singleton);
    let plain = first.filter(|_| positions.len() == 2).map(|first| [first, positions - first]);
    let areas: &[[IndexSet; 2]] = match (positions.len(), house.kind()) {
        (3..=5, HouseKind::Box) => &CROSSES_OF_A_BOX,
        (3..=6, HouseKind::Row | HouseKind::Column) => &BOXES_OF_A_LINE,
        _ => &[],
    };
    let grouped = areas.iter().map(move |areas| areas.map(|area| area & positions));
    let is_split =
        move |&[a, b]: &[IndexSet; 2]| a | b == positions && a != positions && b != positions;
    plain.into_iter().chain(grouped.filter(is_split))
}

fn deduce(board: &Board, digit: Digit, chain: &[&LinkWithPeers]) -> Option<Deduction> {
    let seen = chain[0].sees_near & chain[chain.len() - 1].sees_far;
    let targets = chain.iter().fold(seen, |targets, entry| targets - entry.cells());
    let links: Vec<StrongLink> = chain.iter().map(|entry| entry.link).collect();
    let (technique, bonus) = classify(&links);
    Some(
        Deduction::removing(technique, board.candidates(targets, digit), || {
            Pattern::StrongLinks { digit, links }
        })?
        .with_bonus(bonus),
    )
}

fn is_grouped(link: &StrongLink) -> bool {
    link.near.has_several() || link.far.has_several()
}

/// The technique that these links form, and the tenths to add to its base rating.
fn classify(links: &[StrongLink]) -> (Technique, usize) {
    let is_grouped = links.iter().any(is_grouped);
    let has_box = links.iter().any(|link| link.house.kind() == HouseKind::Box);
    let is_parallel = links.iter().all(|link| link.house.kind() == links[0].house.kind());
    let (two_link_technique, three_link_bonus) = match (is_grouped, has_box, is_parallel) {
        (true, _, _) => (Technique::GroupedStrongLinks, 3),
        (_, true, _) => (Technique::TurbotCrane, 1),
        (_, _, true) => (Technique::Skyscraper, 0),
        _ => (Technique::TwoStringKite, 2),
    };
    if links.len() == 2 {
        (two_link_technique, 0)
    } else {
        (Technique::ThreeStrongLinks, three_link_bonus)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn a_skyscraper_clears_what_sees_both_tips() {
        let board =
            TestBoard::new().only_places(1, "r1", "r1c1 r1c4").only_places(1, "r5", "r5c1 r5c5");
        assert_eq!(effect(best(&board, 2)), "4.0 r2c5-1 r3c5-1 r4c4-1 r6c4-1");
    }

    #[test]
    fn a_kite_joins_a_row_and_a_column_in_a_box() {
        let board =
            TestBoard::new().only_places(1, "r1", "r1c2 r1c7").only_places(1, "c1", "r2c1 r8c1");
        assert_eq!(effect(best(&board, 2)), "4.1 r8c7-1");
    }

    #[test]
    fn an_empty_rectangle_is_a_grouped_link() {
        let board = TestBoard::new().only_places(1, "b1", "r1c2 r1c3 r2c1 r3c1").only_places(
            1,
            "c5",
            "r1c5 r8c5",
        );
        assert_eq!(effect(best(&board, 2)), "4.3 r8c1-1");
        assert_eq!(effect(empty_rectangles(&board).pop()), "4.3 r8c1-1");
        assert_eq!(effect(plain_pairs(&board).next()), "nothing");
    }

    #[test]
    fn three_links_reach_further() {
        let board = TestBoard::new()
            .only_places(1, "r1", "r1c1 r1c4")
            .only_places(1, "r4", "r4c4 r4c7")
            .only_places(1, "r7", "r7c7 r7c2");
        assert_eq!(effect(best(&board, 3)), "5.4 r2c2-1 r3c2-1 r8c1-1 r9c1-1");
    }
}
