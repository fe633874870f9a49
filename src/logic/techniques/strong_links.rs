//! Two or three strong links on one digit, joined end to end: skyscraper, kite, empty rectangle.

use crate::grid::Digit;
use crate::logic::Technique;
use crate::logic::board::{Board, DIGITS};
use crate::logic::deduction::{Deduction, Pattern, StrongLink};
use crate::logic::geometry::{BOX_ROW_COLUMN, CellSet, HouseId, Kind, Nine};

/// A link, with the candidates outside its house that see all of each end.
#[derive(Clone, Copy)]
struct Sighted {
    link: StrongLink,
    sees_near: CellSet,
    sees_far: CellSet,
}

impl Sighted {
    fn cells(&self) -> CellSet {
        self.link.near | self.link.far
    }

    fn leads_to(&self, next: &Self) -> bool {
        next.link.near.is_within(self.sees_far) && (self.cells() & next.link.far).is_empty()
    }
}

/// `count` is the number of links: 2 or 3.
pub(in crate::logic) fn best(board: &Board, count: usize) -> Option<Deduction> {
    let (mut found, mut seconds) = (Vec::new(), Vec::new());
    for digit in DIGITS.iter() {
        let links = links(board, digit);
        for (nth, first) in
            links.iter().enumerate().filter(|(_, first)| !first.sees_near.is_empty())
        {
            seconds.clear();
            seconds.extend(links.iter().filter(|second| first.leads_to(second)).copied());
            let has_targets = |last: &&Sighted| !(first.sees_near & last.sees_far).is_empty();
            if count == 2 {
                found.extend(
                    seconds
                        .iter()
                        .filter(has_targets)
                        .filter_map(|last| deduce(board, digit, &[first, last])),
                );
            } else if !seconds.is_empty() {
                // A chain that ends in an earlier link has been met already, from its other end.
                for last in links[nth..]
                    .iter()
                    .filter(has_targets)
                    .filter(|last| (first.cells() & last.cells()).is_empty())
                {
                    let middles = seconds.iter().filter(|middle| middle.leads_to(last));
                    found.extend(
                        middles.filter_map(|middle| deduce(board, digit, &[first, middle, last])),
                    );
                }
            }
        }
    }
    Deduction::best(found)
}

/// Every strong link on a digit, once in each direction.
fn links(board: &Board, digit: Digit) -> Vec<Sighted> {
    let mut links = Vec::with_capacity(2 * BOX_ROW_COLUMN.len());
    for house in BOX_ROW_COLUMN {
        for [a, b] in splits(house, board.positions(house, digit))
            .map(|ends| ends.map(|end| house.cells_at(end)))
        {
            let [sees_a, sees_b] =
                [a, b].map(|end| (end.common_peers() & board.cells(digit)) - house.cells());
            links.push(Sighted {
                link: StrongLink { house, near: a, far: b },
                sees_near: sees_a,
                sees_far: sees_b,
            });
            links.push(Sighted {
                link: StrongLink { house, near: b, far: a },
                sees_near: sees_b,
                sees_far: sees_a,
            });
        }
    }
    links
}

/// The ways to divide positions into two ends: two cells, two boxes of a line, or a box's row and column.
fn splits(house: HouseId, positions: Nine) -> impl Iterator<Item = [Nine; 2]> {
    let third = move |nth: usize| positions & Nine(0b111 << (3 * nth));
    let lowest = Nine(positions.0 & positions.0.wrapping_neg());
    let ways = match (positions.len(), house.kind()) {
        (2, _) => 1,
        (3..=5, Kind::Box) => 9,
        (3..=6, Kind::Row | Kind::Column) => 3,
        _ => 0,
    };
    let ends = move |way: usize| match ways {
        1 => [lowest, positions - lowest],
        3 => [third(way / 2), third(1 + way.min(1))],
        _ => [third(way / 3), positions & Nine(0b001_001_001 << (way % 3))],
    };
    (0..ways)
        .map(ends)
        .filter(move |&[a, b]| a | b == positions && a - b != Nine::EMPTY && b - a != Nine::EMPTY)
}

fn deduce(board: &Board, digit: Digit, chain: &[&Sighted]) -> Option<Deduction> {
    let seen = chain[0].sees_near & chain[chain.len() - 1].sees_far;
    let targets = chain.iter().fold(seen, |targets, sighted| targets - sighted.cells());
    let links: Vec<StrongLink> = chain.iter().map(|sighted| sighted.link).collect();
    let (technique, bonus) = classify(&links);
    Some(
        Deduction::removing(technique, board.marks(targets, digit), || Pattern::StrongLinks {
            digit,
            links,
        })?
        .with_bonus(bonus),
    )
}

fn classify(links: &[StrongLink]) -> (Technique, usize) {
    let is_grouped = links.iter().any(|link| link.near.has_several() || link.far.has_several());
    let has_box = links.iter().any(|link| link.house.kind() == Kind::Box);
    let is_parallel = links.iter().all(|link| link.house.kind() == links[0].house.kind());
    let (of_two, bonus_of_three) = match (is_grouped, has_box, is_parallel) {
        (true, _, _) => (Technique::GroupedStrongLinks, 3),
        (_, true, _) => (Technique::TurbotCrane, 1),
        (_, _, true) => (Technique::Skyscraper, 0),
        _ => (Technique::TwoStringKite, 2),
    };
    if links.len() == 2 { (of_two, 0) } else { (Technique::ThreeStrongLinks, bonus_of_three) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{Position, effect};

    #[test]
    fn a_skyscraper_clears_what_sees_both_tips() {
        let board =
            Position::new().only_places(1, "r1", "r1c1 r1c4").only_places(1, "r5", "r5c1 r5c5");
        assert_eq!(effect(best(&board, 2)), "4.0 r2c5-1 r3c5-1 r4c4-1 r6c4-1");
    }

    #[test]
    fn a_kite_joins_a_row_and_a_column_in_a_box() {
        let board =
            Position::new().only_places(1, "r1", "r1c2 r1c7").only_places(1, "c1", "r2c1 r8c1");
        assert_eq!(effect(best(&board, 2)), "4.1 r8c7-1");
    }

    #[test]
    fn an_empty_rectangle_is_a_grouped_link() {
        let board = Position::new().only_places(1, "b1", "r1c2 r1c3 r2c1 r3c1").only_places(
            1,
            "c5",
            "r1c5 r8c5",
        );
        assert_eq!(effect(best(&board, 2)), "4.3 r8c1-1");
    }

    #[test]
    fn three_links_reach_further() {
        let board = Position::new()
            .only_places(1, "r1", "r1c1 r1c4")
            .only_places(1, "r4", "r4c4 r4c7")
            .only_places(1, "r7", "r7c7 r7c2");
        assert_eq!(effect(best(&board, 3)), "5.4 r2c2-1 r3c2-1 r8c1-1 r9c1-1");
    }
}
