//! What a picture highlights: the candidates that a pattern's reasoning uses, and their links.

use crate::grid::Digit;
use crate::logic::board::{Board, CandidateId};
use crate::logic::deduction::{Pattern, StrongLink};
use crate::logic::tables::{CellId, CellSet};
use crate::printer::arrow::LinkKind;

/// The candidates to tint in each of two colours, and the arrows to draw between candidates.
#[derive(Default)]
pub(super) struct Overlay {
    /// The candidates that a chain makes true, or those of the first of two groups.
    pub(super) on: Vec<CandidateId>,
    /// The candidates that a chain makes false, or those of the second group.
    pub(super) off: Vec<CandidateId>,
    pub(super) arrows: Vec<([CandidateId; 2], LinkKind)>,
}

impl Overlay {
    pub(super) fn for_pattern(pattern: &Pattern, board: &Board) -> Self {
        let mut overlay = Self::default();
        match *pattern {
            Pattern::Chain(ref chain) => {
                for link in chain.derivations.iter().flatten() {
                    let (tinted, kind) = if link.node.on {
                        (&mut overlay.on, LinkKind::Strong)
                    } else {
                        (&mut overlay.off, LinkKind::Weak)
                    };
                    tinted.push(link.node.candidate);
                    for parent in &link.parents {
                        overlay.add_arrow(parent.candidate, link.node.candidate, kind);
                    }
                }
            }
            Pattern::StrongLinks { digit, ref links } => {
                overlay.add_strong_links(links.iter().map(|link| link_ends(link, digit)));
            }
            Pattern::Wing { pivot, pincers: [first, last], digit }
                if !board.digits(pivot).contains(digit) =>
            {
                overlay.add_xy_chain(board, &[first, pivot, last], digit);
            }
            Pattern::XyChain { ref cells, digit } => overlay.add_xy_chain(board, cells, digit),
            Pattern::RemotePairs(ref cells) => {
                if let Some(digit) = board.digits(cells[0]).lowest() {
                    overlay.add_xy_chain(board, cells, digit);
                }
            }
            Pattern::WWing { wings: [first, last], link, linked } => {
                let other =
                    |cell| board.candidates(CellSet::from(cell), board.digits(cell) - linked);
                let own = |cell| vec![CandidateId::new(cell, linked)];
                overlay.add_strong_links([
                    [other(first), own(first)],
                    link_ends(&link, linked),
                    [own(last), other(last)],
                ]);
            }
            Pattern::Colouring { digit, ref links, colours } => {
                [overlay.on, overlay.off] = colours.map(|cells| board.candidates(cells, digit));
                for [near, far] in links.iter().map(|link| link_ends(link, digit)) {
                    overlay.add_arrow(near[0], far[0], LinkKind::Either);
                }
            }
            Pattern::Fish { digit, ref bases, fins, .. } => {
                let body = board.tables.cells_of_all(bases.iter().copied()) - fins;
                [overlay.on, overlay.off] =
                    [body, fins].map(|cells| board.candidates(cells, digit));
            }
            Pattern::AlmostLocked { sets, linked, .. } => {
                [overlay.on, overlay.off] = sets.map(|set| board.candidates(set.cells, set.digits));
                let [near, far] = sets.map(|set| board.candidates(set.cells, linked));
                overlay.add_arrow(near[0], far[0], LinkKind::Weak);
            }
            _ => {}
        }
        overlay
    }

    /// A sentence that says what the tints mean, if there are any.
    pub(super) fn legend(&self, pattern: &Pattern) -> Option<&'static str> {
        match pattern {
            _ if self.on.is_empty() && self.off.is_empty() => None,
            Pattern::Colouring { .. } => Some("The two colours are green and blue."),
            Pattern::AlmostLocked { .. } => Some("Set A is green, and set B is blue."),
            Pattern::Fish { .. } if self.off.is_empty() => Some("The fish is green."),
            Pattern::Fish { .. } => Some("The fish is green, and a fin is blue."),
            _ => Some("Along the arrows, green is taken to be true, and blue to be false."),
        }
    }

    fn add_xy_chain(&mut self, board: &Board, cells: &[CellId], digit: Digit) {
        self.add_strong_links(
            board
                .along_xy_chain(cells, digit)
                .map(|candidates| candidates.map(|candidate| vec![candidate])),
        );
    }

    /// Adds strong links that are joined end to end by weak links. Each is given as its false
    /// candidates and then its true ones.
    fn add_strong_links(&mut self, links: impl IntoIterator<Item = [Vec<CandidateId>; 2]>) {
        for [off, on] in links {
            if let Some(&last) = self.on.last() {
                self.add_arrow(last, off[0], LinkKind::Weak);
            }
            self.add_arrow(off[off.len() - 1], on[0], LinkKind::Strong);
            self.off.extend(off);
            self.on.extend(on);
        }
    }

    fn add_arrow(&mut self, from: CandidateId, to: CandidateId, kind: LinkKind) {
        let arrow = ([from, to], kind);
        if from != to && !self.arrows.contains(&arrow) {
            self.arrows.push(arrow);
        }
    }
}

/// The candidates at each end of a link. A cell that is in both ends is listed only in the near
/// one.
fn link_ends(link: &StrongLink, digit: Digit) -> [Vec<CandidateId>; 2] {
    [link.near, link.far - link.near]
        .map(|cells| cells.iter().map(|cell| CandidateId::new(cell, digit)).collect())
}
