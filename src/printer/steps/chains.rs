//! A chain in words, link by link.
//!
//! Each candidate that becomes true gets a line. A candidate that is simply ruled out by a true one
//! gets no line of its own: the reason is given in brackets where it is used. This halves the
//! length.

use std::sync::Arc;

use super::prose::{Prose, Sentences, list};
use crate::logic::deduction::{Cause, Chain, ChainKind, ChainLink, Deduction, Derivation};
use crate::logic::node::{CandidateGroup, ChainNode};

impl Prose<'_> {
    pub(super) fn chain(&self, chain: &Chain) -> Sentences {
        let derivation = &chain.derivations[0];
        let (assumption, end) = (derivation[0].node, derivation[derivation.len() - 1].node);
        let mut sentences = Sentences::new();
        if let ChainKind::Cases(group) = chain.kind {
            let starts = chain.derivations.iter().map(|derivation| derivation[0].node.candidate);
            let cases = match group {
                CandidateGroup::Cell => format!(
                    "{} is {}.",
                    self.cell(assumption.candidate.cell),
                    list(starts.map(|candidate| self.digit(candidate.digit)), "or")
                ),
                CandidateGroup::House(house) => format!(
                    "The {} of {} is in {}.",
                    self.digit(assumption.candidate.digit),
                    self.house(house),
                    self.cells(starts.map(|candidate| candidate.cell), "or")
                ),
            };
            sentences.push((0, cases));
        }
        // The two derivations of a contradiction start the same way, and that part is written once.
        let derivations_per_assumption =
            if chain.kind == ChainKind::Contradiction { chain.derivations.len() } else { 1 };
        for derivations in chain.derivations.chunks(derivations_per_assumption) {
            self.append_derivations(derivations, &mut sentences);
        }
        let ending = match chain.kind {
            ChainKind::Cycle => self.cycle_ending(derivation),
            ChainKind::SelfContradiction => {
                format!("That contradicts the supposition, so {}.", self.claim(end))
            }
            ChainKind::Contradiction => {
                let clash = self.digit(end.candidate.digit);
                format!(
                    "Now {} both is and is not {clash}. The supposition fails, so {}.",
                    self.cell(end.candidate.cell),
                    self.claim(assumption.opposite())
                )
            }
            ChainKind::EitherWay | ChainKind::Cases(_) => {
                format!("In every case, {}.", self.claim(end))
            }
        };
        sentences.push((0, ending));
        sentences
    }

    /// A node in words, such as `r1c2 is 5` or `r1c2 is not 5`.
    fn claim(&self, node: ChainNode) -> String {
        format!(
            "{} is {}{}",
            self.cell(node.candidate.cell),
            if node.on { "" } else { "not " },
            self.digit(node.candidate.digit)
        )
    }

    fn cycle_ending(&self, derivation: &Derivation) -> String {
        let side = |on: bool| {
            list(
                derivation[1..]
                    .iter()
                    .filter(|link| link.node.on == on)
                    .map(|link| self.placement(link.node.candidate)),
                "and",
            )
        };
        format!(
            "That closes a loop, which also works in reverse. So either {}; or else {}. Any candidate that both cases rule out can be removed.",
            side(true),
            side(false)
        )
    }

    /// Appends the sentences for derivations that start from the same assumption.
    fn append_derivations(&self, derivations: &[Derivation], sentences: &mut Sentences) {
        let links = || derivations.iter().flatten();
        let is_end = |link: &ChainLink| {
            derivations
                .iter()
                .any(|derivation| derivation.last().is_some_and(|end| end.node == link.node))
        };
        let why_off = |node: &ChainNode| self.why_off(links().find(|link| link.node == *node));
        let mut written_nodes: Vec<ChainNode> = Vec::new();
        let mut written_deductions: Vec<&Arc<Deduction>> = Vec::new();
        for link in links() {
            // The last link of the first derivation is always written, since a cycle ends by
            // repeating its assumption.
            let is_repeat = written_nodes.contains(&link.node)
                && !std::ptr::eq(link, &derivations[0][derivations[0].len() - 1]);
            written_nodes.push(link.node);
            let claim = self.claim(link.node);
            match &link.cause {
                _ if is_repeat => {}
                Cause::Assumed => sentences.push((0, format!("Suppose {claim}."))),
                Cause::Excluded if is_end(link) => {
                    sentences.push((1, format!("{claim}, since {}.", self.claim(link.parents[0]))))
                }
                Cause::Excluded => {}
                Cause::LastInGroup(CandidateGroup::Cell) => {
                    let others = link.parents.iter().map(|parent| {
                        format!("{} ({})", self.digit(parent.candidate.digit), why_off(parent))
                    });
                    sentences
                        .push((1, format!("{claim}, since it is not {}.", list(others, "or"))));
                }
                Cause::LastInGroup(CandidateGroup::House(house)) => {
                    let house = self.house(*house);
                    let others = link.parents.iter().map(|parent| {
                        format!("{} ({})", self.cell(parent.candidate.cell), why_off(parent))
                    });
                    let digit = self.digit(link.node.candidate.digit);
                    sentences.push((
                        1,
                        format!(
                            "{claim}, since the {digit} of {house} is not in {}.",
                            list(others, "or")
                        ),
                    ));
                }
                &Cause::Clue(index) => {
                    let rule = self.clue_name(&self.board.tables.clues[index]);
                    let parents = link.parents.iter().map(|parent| match parent.on {
                        true => self.claim(*parent),
                        false => format!("{} ({})", self.claim(*parent), why_off(parent)),
                    });
                    let since = if link.parents.is_empty() { "" } else { ", since " };
                    sentences
                        .push((1, format!("By {rule}, {claim}{since}{}.", list(parents, "and"))));
                }
                Cause::Deduced(deduction)
                    if written_deductions.iter().any(|known| Arc::ptr_eq(known, deduction)) => {}
                Cause::Deduced(deduction) => {
                    written_deductions.push(deduction);
                    let parents = link
                        .parents
                        .iter()
                        .map(|parent| format!("{} ({})", self.claim(*parent), why_off(parent)));
                    let title = deduction.technique.title();
                    let effect = self.effect(deduction);
                    sentences.push((
                        1,
                        format!(
                            "By now {}. That allows an inner step. {title}: {effect}.",
                            list(parents, "and")
                        ),
                    ));
                    sentences.extend(
                        self.reasons(deduction)
                            .into_iter()
                            .map(|(depth, sentence)| (depth + 3, sentence)),
                    );
                }
            }
        }
    }

    /// The words in brackets that say why a candidate is false.
    fn why_off(&self, link: Option<&ChainLink>) -> String {
        match link.map(|link| (&link.cause, link)) {
            Some((Cause::Excluded, link))
                if link.parents[0].candidate.cell == link.node.candidate.cell =>
            {
                format!("which is {}", self.digit(link.parents[0].candidate.digit))
            }
            Some((Cause::Excluded, link)) => self.claim(link.parents[0]),
            Some((Cause::Assumed, _)) => "as supposed".into(),
            Some((Cause::Clue(_), _)) => "as shown above".into(),
            _ => "by an inner step above".into(),
        }
    }
}
