//! Running the general readers on the lines that are left over.

use std::collections::BTreeMap;

use super::{givens, lattice, oversize, run, windows};
use crate::grid::Shape;
use crate::parser::cells::{is_blank_mark, placeholders};
use crate::parser::input::Line;
use crate::parser::matching::{Content, Match, Reason};
use crate::parser::text::classify::classifier::is_comment;
use crate::parser::thresholds::FEWEST_GIVENS;

/// Adds what the general readers make of `lines`, in place of the weaker `matches` on those lines.
pub(crate) fn read_leftovers(lines: &[Line], matches: &mut Vec<Match>) {
    // Most often a sure puzzle has just taken all the lines but its title.
    let last_taken = matches.iter().rfind(|it| it.owns_lines()).map(|it| it.first..=it.last);
    let free = lines
        .iter()
        .filter(|it| last_taken.as_ref().is_none_or(|range| !range.contains(&it.number)));
    let digits = free.flat_map(Line::text).filter(|byte| matches!(byte, b'1'..=b'9'));
    if digits.take(FEWEST_GIVENS).count() < FEWEST_GIVENS {
        return;
    }
    let mut taken = Taken::default();
    matches.iter().filter(|it| it.owns_lines()).for_each(|it| taken.add(it));
    if lines.iter().all(|line| taken.touch(line.number, line.number)) {
        return;
    }
    let (mut new, mut newly_taken) = (Vec::new(), Taken::default());
    for reader in [oversize::read, givens::read, run::read, lattice::read, windows::read] {
        // Grids side by side share their lines.
        let found: Vec<Match> =
            reader(lines).into_iter().filter(|it| !taken.touch(it.first, it.last)).collect();
        found
            .iter()
            .for_each(|it| [&mut taken, &mut newly_taken].into_iter().for_each(|all| all.add(it)));
        new.extend(found);
    }
    matches.retain(|it| it.owns_lines() || !newly_taken.touch(it.first, it.last));
    let is_told = |it: &&Match| it.is_result() || it.is_near_miss();
    matches.iter().filter(is_told).for_each(|it| taken.add(it));
    new.extend(unread(lines, &taken));
    if !new.is_empty() {
        matches.extend(new);
        matches.sort_by_key(|found| found.first);
    }
}

/// The stretches of lines that are accounted for, as a map from first line to last.
#[derive(Default)]
struct Taken(BTreeMap<u64, u64>);

impl Taken {
    fn add(&mut self, found: &Match) {
        let inner: Vec<u64> = self
            .0
            .range(found.first..found.last.max(found.first))
            .filter(|it| *it.1 <= found.last)
            .map(|it| *it.0)
            .collect();
        inner.iter().for_each(|first| _ = self.0.remove(first));
        let last = self.0.entry(found.first).or_default();
        *last = found.last.max(*last);
    }

    /// Whether any of these lines is taken.
    fn touch(&self, first: u64, last: u64) -> bool {
        self.0.range(..=last).next_back().is_some_and(|(_, &end)| end >= first)
    }
}

/// A miss for each stretch that looks like cells, so that nothing is passed over in silence.
fn unread(lines: &[Line], taken: &Taken) -> Vec<Match> {
    let cells = |line: &Line| {
        let cells: Vec<u8> = (line.text().iter().copied())
            .filter(|&it| it.is_ascii_digit() || is_blank_mark(it))
            .collect();
        let letters = line.text().iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        let is_free = !is_comment(line.text()) && !taken.touch(line.number, line.number);
        (is_free && cells.len() >= Shape::MIN_SIZE.max(letters)).then_some(cells)
    };
    let lines: Vec<(u64, Option<Vec<u8>>)> =
        lines.iter().filter(|it| !is_gap(it)).map(|it| (it.number, cells(it))).collect();
    let miss = |stretch: &[(u64, Option<Vec<u8>>)]| {
        let cells: Vec<u8> =
            stretch.iter().filter_map(|(_, cells)| cells.as_ref()).flatten().copied().collect();
        let text =
            format!("these {} digits and blanks are like a puzzle's, but make none", cells.len());
        let (first, last) = (stretch.first()?.0, stretch.last()?.0);
        let found = Match::new(first, last, Content::Skipped(Reason::NearMiss(text.into())));
        placeholders::are_like_a_puzzle(&cells).then_some(Match { cells: cells.len(), ..found })
    };
    lines.split(|(_, cells)| cells.is_none()).filter_map(miss).collect()
}

/// Whether a line is blank or only a border.
pub(crate) fn is_gap(line: &Line) -> bool {
    !line.text().iter().any(|&it| it.is_ascii_alphanumeric() || it == b'.')
}
