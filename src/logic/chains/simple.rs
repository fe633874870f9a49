//! Cycles and simple forcing chains: one line of implications, on a grid that does not change.
//!
//! Such a line alternates "on, so that is off" with "off, so that is on". Only a strong link
//! gives the second, so the search hops from one true candidate to the next, breadth first.

use std::ops::Range;

use super::conclusion::length_bonus;
use crate::grid::DigitSet;
use crate::logic::board::{Board, DIGITS, Mark};
use crate::logic::deduction::{Argument, Cause, Chain, Deduction, Link};
use crate::logic::geometry::CellSet;
use crate::logic::node::{Among, Node};
use crate::logic::scale::Rating;
use crate::logic::technique::Technique;

/// Which implications a pass uses. At equal length, an earlier pass wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pass {
    /// Within houses only, so on one digit.
    X,
    /// Strong links within cells only.
    Y,
    Mixed,
}

/// From a true candidate: `off` is false, and so `on` is true, being the last of its group.
#[derive(Clone, Copy)]
struct Hop {
    off: Mark,
    on: Mark,
    among: Among,
}

/// A chain, before it is spelled out.
pub(super) struct Found {
    technique: Technique,
    key: Key,
    assumption: Node,
    hops: Vec<Hop>,
    /// What a cycle removes; a forcing chain has none.
    cycle_removals: Vec<Mark>,
}

/// Lower is better: the rating, the length, the pass.
type Key = (Rating, usize, Pass);

fn key(technique: Technique, length: usize, pass: Pass) -> Key {
    (technique.base_rating().plus(length_bonus(length)), length, pass)
}

pub(in crate::logic) fn best(board: &Board) -> Option<Deduction> {
    search(board, false).pop().map(Found::into_deduction)
}

/// Every chain, the best first.
pub(super) fn all(board: &Board) -> Vec<Found> {
    let mut found = search(board, true);
    found.sort_by_key(|found| found.key);
    found
}

/// Without `wants_all`, each chain that is kept is better than the one before.
fn search(board: &Board, wants_all: bool) -> Vec<Found> {
    let marks = board.marks(board.cells_with(2..=9), DIGITS);
    let mut search = ChainSearch {
        board,
        pass: Pass::X,
        wants_all,
        hops: Vec::new(),
        hops_from: vec![0..0; Mark::COUNT],
        reached: Vec::new(),
        seen_in: vec![0; Mark::COUNT],
        round: 0,
        found: Vec::new(),
    };
    for pass in [Pass::X, Pass::Y, Pass::Mixed] {
        search.pass = pass;
        if search.most_hops() >= 2 {
            search.list_hops(&marks);
            for &start in
                marks.iter().filter(|start| pass != Pass::Y || board.count(start.cell) == 2)
            {
                search.start_at(start);
            }
        }
    }
    search.found
}

/// A true candidate in the search tree: the hop to it, where that came from, and the hops in all.
#[derive(Clone, Copy)]
struct Reached {
    hop: Hop,
    from: u16,
    depth: u16,
}

struct ChainSearch<'a> {
    board: &'a Board,
    pass: Pass,
    wants_all: bool,
    hops: Vec<Hop>,
    hops_from: Vec<Range<u32>>,
    /// The queue, which is also the tree. Its first entry stands for the assumption.
    reached: Vec<Reached>,
    seen_in: Vec<u32>,
    round: u32,
    found: Vec<Found>,
}

impl ChainSearch<'_> {
    fn techniques(&self) -> (Technique, Technique) {
        match self.pass {
            Pass::X => (Technique::XCycle, Technique::XChain),
            Pass::Y => (Technique::YCycle, Technique::YCycle),
            Pass::Mixed => (Technique::MixedCycle, Technique::ForcingChain),
        }
    }

    fn is_wanted(&self, key: Key) -> bool {
        self.wants_all || self.found.last().is_none_or(|best| key < best.key)
    }

    /// The most hops in a chain of this pass that could still be kept.
    fn most_hops(&self) -> usize {
        if self.wants_all || self.found.is_empty() {
            return usize::MAX;
        }
        (1..)
            .take_while(|hops| self.is_wanted(key(self.techniques().0, 2 * hops, self.pass)))
            .count()
    }

    /// The hops that follow from `off` being false.
    fn strong_links(&self, off: Mark) -> impl Iterator<Item = Hop> + use<> {
        let mut hops = [None; 4];
        for (nth, among) in Among::all(off.cell).into_iter().enumerate() {
            let is_used =
                self.pass == Pass::Mixed || (among == Among::Cell) == (self.pass == Pass::Y);
            let is_new = |on: &Mark| hops.iter().flatten().all(|hop: &Hop| hop.on != *on);
            hops[nth] = is_used
                .then(|| among.partner(self.board, off))
                .flatten()
                .filter(is_new)
                .map(|on| Hop { off, on, among });
        }
        hops.into_iter().flatten()
    }

    fn list_hops(&mut self, marks: &[Mark]) {
        // The strong links go first, and each candidate's list is then copied from them.
        self.hops.clear();
        let mut links_from = vec![0..0; Mark::COUNT];
        let mut linked = [CellSet::EMPTY; 9];
        for &off in marks {
            let start = self.hops.len();
            self.hops.extend(self.strong_links(off));
            links_from[off.index()] = start..self.hops.len();
            if self.hops.len() > start {
                linked[off.digit.index()] |= off.cell;
            }
        }
        for &on in marks {
            let start = self.hops.len() as u32;
            let in_cell = if self.pass == Pass::X {
                DigitSet::EMPTY
            } else {
                self.board.digits(on.cell) - on.digit
            };
            let in_houses = on
                .cell
                .peers_in_order(linked[on.digit.index()])
                .map(|peer| Mark::new(peer, on.digit));
            for off in in_cell.iter().map(|digit| Mark::new(on.cell, digit)).chain(in_houses) {
                for link in links_from[off.index()].clone() {
                    let hop = self.hops[link];
                    if hop.on != on {
                        self.hops.push(hop);
                    }
                }
            }
            self.hops_from[on.index()] = start..self.hops.len() as u32;
        }
    }

    /// Whether `on` being true makes `off` false.
    fn excludes(&self, on: Mark, off: Mark) -> bool {
        if on.digit == off.digit {
            on.cell.peers().contains(off.cell)
        } else {
            on.cell == off.cell && self.pass != Pass::X
        }
    }

    fn start_at(&mut self, start: Mark) {
        let most_hops = self.most_hops();
        let closings = self.grow(Node::on(start), most_hops);
        for (from, hop) in closings {
            self.offer_cycle(start, from, hop);
        }
        if self.pass == Pass::Y {
            return;
        }
        if let Some(last) =
            (1..self.reached.len()).find(|&nth| self.excludes(self.reached[nth].hop.on, start))
        {
            self.offer_chain(Node::on(start), self.path_to(last));
        }
        if self.strong_links(start).next().is_some()
            && let Some(&(from, hop)) = self.grow(Node::off(start), most_hops).first()
        {
            let mut hops = self.path_to(from);
            hops.push(hop);
            self.offer_chain(Node::off(start), hops);
        }
    }

    /// Builds the tree of an assumption, and returns the hops in it that make the assumed candidate true.
    fn grow(&mut self, assumption: Node, most_hops: usize) -> Vec<(usize, Hop)> {
        let start = assumption.mark;
        self.round += 1;
        self.reached.clear();
        self.reached.push(Reached {
            hop: Hop { off: start, on: start, among: Among::Cell },
            from: 0,
            depth: 0,
        });
        self.seen_in[start.index()] = self.round;
        if !assumption.on {
            for hop in self.strong_links(start) {
                self.seen_in[hop.on.index()] = self.round;
                self.reached.push(Reached { hop, from: 0, depth: 1 });
            }
        }
        let mut closings = Vec::new();
        let mut next = usize::from(!assumption.on);
        while let Some(&Reached { hop: Hop { on, .. }, depth, .. }) = self.reached.get(next)
            && usize::from(depth) < most_hops
            && (assumption.on || closings.is_empty())
        {
            let Range { start: first, end } = self.hops_from[on.index()];
            for &hop in &self.hops[first as usize..end as usize] {
                if std::mem::replace(&mut self.seen_in[hop.on.index()], self.round) != self.round {
                    self.reached.push(Reached { hop, from: next as u16, depth: depth + 1 });
                } else if hop.on == start {
                    closings.push((next, hop));
                }
            }
            next += 1;
        }
        closings
    }

    fn ancestry(&self, nth: usize) -> impl Iterator<Item = Hop> {
        let parents = std::iter::successors(Some(nth), |&nth| Some(self.reached[nth].from.into()));
        parents.take_while(|&nth| nth != 0).map(|nth| self.reached[nth].hop)
    }

    fn path_to(&self, nth: usize) -> Vec<Hop> {
        let mut hops: Vec<Hop> = self.ancestry(nth).collect();
        hops.reverse();
        hops
    }

    fn offer_chain(&mut self, assumption: Node, hops: Vec<Hop>) {
        let technique = self.techniques().1;
        let key = key(technique, 2 * hops.len() + if assumption.on { 2 } else { 0 }, self.pass);
        if self.is_wanted(key) {
            self.found.push(Found { technique, key, assumption, hops, cycle_removals: Vec::new() });
        }
    }

    /// A cycle removes a digit from the cells outside it that see the digit both on and off in it.
    fn offer_cycle(&mut self, start: Mark, from: usize, closing: Hop) {
        let technique = self.techniques().0;
        let key = key(technique, 2 * (usize::from(self.reached[from].depth) + 1), self.pass);
        if !self.is_wanted(key) || self.ancestry(from).any(|hop| hop.off == closing.off) {
            return;
        }
        let (mut sees_on, mut sees_off, mut ring) =
            ([CellSet::EMPTY; 9], [CellSet::EMPTY; 9], CellSet::EMPTY);
        for Hop { off, on, .. } in self.ancestry(from).chain([closing]) {
            sees_on[on.digit.index()] |= on.cell.peers();
            sees_off[off.digit.index()] |= off.cell.peers();
            ring = ring | on.cell | off.cell;
        }
        let mut cycle_removals = Vec::new();
        for digit in DIGITS.iter() {
            let cells =
                (sees_on[digit.index()] & sees_off[digit.index()] & self.board.cells(digit)) - ring;
            cycle_removals.extend(cells.iter().map(|cell| Mark::new(cell, digit)));
        }
        if !cycle_removals.is_empty() {
            cycle_removals.sort_unstable();
            let mut hops = self.path_to(from);
            hops.push(closing);
            self.found.push(Found {
                technique,
                key,
                assumption: Node::on(start),
                hops,
                cycle_removals,
            });
        }
    }
}

impl Found {
    /// What the chain proves: candidates to be false, or one to be true.
    pub(super) fn conclusions(&self) -> impl Iterator<Item = Node> {
        let reversal = self.cycle_removals.is_empty().then(|| self.assumption.opposite());
        self.cycle_removals.iter().copied().map(Node::off).chain(reversal)
    }

    pub(super) fn into_deduction(self) -> Deduction {
        let mut strand =
            vec![Link { node: self.assumption, cause: Cause::Assumed, parents: Vec::new() }];
        let mut follow = |node: Node, cause: Cause| {
            let parent = strand[strand.len() - 1].node;
            if node != parent {
                strand.push(Link { node, cause, parents: vec![parent] });
            }
        };
        for hop in &self.hops {
            follow(Node::off(hop.off), Cause::Excluded);
            follow(Node::on(hop.on), Cause::Last(hop.among));
        }
        let (base, length) = (self.technique.base_rating(), self.key.1);
        if !self.cycle_removals.is_empty() {
            return Chain { argument: Argument::Cycle, strands: vec![strand], length }.removing(
                self.cycle_removals,
                self.technique,
                base,
            );
        }
        let conclusion = self.assumption.opposite();
        follow(conclusion, Cause::Excluded);
        Chain { argument: Argument::Reversal, strands: vec![strand], length }.proving(
            conclusion,
            self.technique,
            base,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{Position, effect};

    #[test]
    fn an_open_chain_removes_only_its_own_candidate() {
        let board =
            Position::new().only_places(1, "r1", "r1c1 r1c4").only_places(1, "r5", "r5c1 r5c5");
        assert_eq!(effect(best(&board)), "6.6 r2c5-1");
    }

    #[test]
    fn a_cycle_removes_along_every_side() {
        let board = Position::new().cells("r1c1=12 r1c5=23 r5c5=34 r5c1=14");
        let removals = effect(best(&board));
        assert!(removals.starts_with("6.6 r1c2-2 r1c3-2 r1c4-2 r1c6-2"), "{removals}");
        assert_eq!(removals.split(' ').count(), 1 + 4 * 7);
    }

    #[test]
    fn an_xy_chain_is_a_mixed_chain() {
        assert_eq!(
            effect(best(&Position::new().cells("r1c1=12 r1c5=23 r5c5=34 r5c9=14"))),
            "7.2 r1c9-1"
        );
    }
}
