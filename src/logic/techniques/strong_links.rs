//! Two or three strong links on one digit, joined end to end: skyscraper, kite, empty rectangle.
//!
//! One of the two outer ends must hold the digit, so a cell that sees both of them cannot.

use crate::grid::geometry::HouseKind;
use crate::grid::{Digit, bits};
use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Pattern, StrongLink};
use crate::logic::scope::Scope;
use crate::logic::tables::{CellId, CellSet};
use crate::logic::technique::Technique;

/// A set of the links on one digit, with a bit for each index.
type LinkSet = u64;

/// A house has at most two links, so only a grid with many extra houses could have more than this.
/// Any further ones are left out.
const MAX_LINKS: usize = LinkSet::BITS as usize;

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
        next.link.near.is_subset(self.sees_far) & (self.cells() & next.link.far).is_empty()
    }
}

/// `count` is the number of links: 2 or 3.
pub(in crate::logic) fn best(board: &Board, count: usize, scope: Scope) -> Option<Deduction> {
    Deduction::best(all(board, count, scope))
}

/// Skyscrapers, kites and turbot fish: two links whose ends are all single cells.
pub(in crate::logic) fn plain_pairs(board: &Board) -> impl Iterator<Item = Deduction> {
    all(board, 2, Scope::ALL)
        .into_iter()
        .filter(|deduction| deduction.technique != Technique::GroupedStrongLinks)
}

/// A box that has a digit only in one row and one column, joined to an ungrouped link in a line.
pub(in crate::logic) fn empty_rectangles(board: &Board) -> Vec<Deduction> {
    let is_grouped_only_in_box =
        |link: &StrongLink| is_grouped(link) == (link.house.kind() == HouseKind::Box);
    let mut found = all(board, 2, Scope::ALL);
    found.retain(|deduction| {
        matches!(&deduction.pattern, Pattern::StrongLinks { links, .. }
            if links.iter().all(is_grouped_only_in_box) && is_grouped(&links[0]) != is_grouped(&links[1]))
    });
    for deduction in &mut found {
        deduction.technique = Technique::EmptyRectangle;
    }
    found
}

fn all(board: &Board, count: usize, scope: Scope) -> Vec<Deduction> {
    let mut found = Vec::new();
    let mut links = Vec::with_capacity(MAX_LINKS);
    for digit in scope.digits.iter() {
        list_links(board, digit, &mut links);
        if links.len() < 2 * count {
            continue;
        }
        let successors = successors(&links);
        for (index, first) in links.iter().enumerate() {
            let has_targets = |&last: &usize| !(first.sees_near & links[last].sees_far).is_empty();
            let seconds = bits(successors[index]);
            if count == 2 {
                for last in seconds.filter(has_targets) {
                    found.extend(deduce(board, digit, &[first, &links[last]]));
                }
                continue;
            }
            let thirds = seconds.clone().fold(0, |thirds, second| thirds | successors[second]);
            // A chain that ends in an earlier link has already been found from its other end.
            for last in bits(thirds >> index << index).filter(has_targets) {
                if (first.cells() & links[last].cells()).is_empty() {
                    for middle in
                        seconds.clone().filter(|&middle| successors[middle] >> last & 1 == 1)
                    {
                        found.extend(deduce(board, digit, &[first, &links[middle], &links[last]]));
                    }
                }
            }
        }
    }
    found
}

/// Fills `links` with the strong links on a digit that could be part of a chain, once in each
/// direction. Each end of such a link is seen by another link or by a candidate to remove.
fn list_links(board: &Board, digit: Digit, links: &mut Vec<LinkWithPeers>) {
    links.clear();
    for &house in &board.tables.box_row_column {
        let Some([a, b]) = board.tables.split(house, board.positions(house, digit)) else {
            continue;
        };
        let (a, b) = (board.tables.cells_at(house, a), board.tables.cells_at(house, b));
        let outside = board.cells(digit) - board.tables.cells(house);
        let (sees_a, sees_b) =
            (board.tables.common_peers(a) & outside, board.tables.common_peers(b) & outside);
        if !sees_a.is_empty() && !sees_b.is_empty() && links.len() < MAX_LINKS {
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
}

/// For each link, the links that can follow it.
fn successors(links: &[LinkWithPeers]) -> [LinkSet; MAX_LINKS] {
    // For each cell, the links whose near end starts with it.
    let mut starting_at: [LinkSet; CellId::COUNT] = [0; _];
    for (index, entry) in links.iter().enumerate() {
        if let Some(cell) = entry.link.near.iter().next() {
            starting_at[cell.index()] |= 1 << index;
        }
    }
    let mut successors = [0; _];
    for (entry, set) in links.iter().zip(&mut successors) {
        let seen = entry.sees_far.iter().fold(0, |seen, cell| seen | starting_at[cell.index()]);
        bits(seen).for_each(|next| *set |= LinkSet::from(entry.leads_to(&links[next])) << next);
    }
    successors
}

fn deduce(board: &Board, digit: Digit, chain: &[&LinkWithPeers]) -> Option<Deduction> {
    let seen = chain[0].sees_near & chain[chain.len() - 1].sees_far;
    let targets = chain.iter().fold(seen, |targets, entry| targets - entry.cells());
    if targets.is_empty() {
        return None;
    }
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
        assert_eq!(effect(best(&board, 2, Scope::ALL)), "4.0 r2c5-1 r3c5-1 r4c4-1 r6c4-1");
    }

    #[test]
    fn a_kite_joins_a_row_and_a_column_in_a_box() {
        let board =
            TestBoard::new().only_places(1, "r1", "r1c2 r1c7").only_places(1, "c1", "r2c1 r8c1");
        assert_eq!(effect(best(&board, 2, Scope::ALL)), "4.1 r8c7-1");
    }

    #[test]
    fn an_empty_rectangle_is_a_grouped_link() {
        let board = TestBoard::new().only_places(1, "b1", "r1c2 r1c3 r2c1 r3c1").only_places(
            1,
            "c5",
            "r1c5 r8c5",
        );
        assert_eq!(effect(best(&board, 2, Scope::ALL)), "4.3 r8c1-1");
        assert_eq!(effect(empty_rectangles(&board).pop()), "4.3 r8c1-1");
        assert_eq!(effect(plain_pairs(&board).next()), "nothing");
    }

    #[test]
    fn three_links_reach_further() {
        let board = TestBoard::new()
            .only_places(1, "r1", "r1c1 r1c4")
            .only_places(1, "r4", "r4c4 r4c7")
            .only_places(1, "r7", "r7c7 r7c2");
        assert_eq!(effect(best(&board, 3, Scope::ALL)), "5.4 r2c2-1 r3c2-1 r8c1-1 r9c1-1");
    }
}
