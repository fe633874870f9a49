//! Holds classic puzzles back until it is clear that they are not the grids of one overlapping puzzle.

use std::collections::VecDeque;

use crate::grid::Shape;
use crate::grid::wording::plural;
use crate::parser::cells::joining::{self, Difference, Joined, MAX_GRIDS, SeparateGrid};
use crate::parser::matching::{Content, Match, SkipReason};
use crate::parser::thresholds::{MAX_PUZZLES_BEFORE_SEPARATE_GRIDS, MAX_TITLE_DISTANCE};
use crate::parser::types::{Entry, Fault, OverlapFault, ParseError};

/// The classic puzzles that are held back, and what the input has had before them.
#[derive(Default)]
pub(crate) struct SeparateGrids {
    /// The matches of the grids, and of the titles and comments after each.
    held: VecDeque<Match>,
    grids: Vec<SeparateGrid>,
    /// The layout that a line above the held grids states, and the error to report if they are too few.
    stated: Option<(Shape, Match)>,
    /// The classic puzzles that have been passed on since the last overlapping one.
    classic_count: usize,
    /// The line of the last of them, if it took only one line. A puzzle on the next line continues
    /// their list, so it does not start an overlapping puzzle either.
    list_line: Option<u64>,
}

impl SeparateGrids {
    pub(crate) fn is_empty(&self) -> bool {
        self.held.is_empty() && self.stated.is_none()
    }

    /// Notes that a list of classic puzzles has been passed on, up to this line.
    pub(crate) fn skip_list_to(&mut self, line: u64) {
        self.list_line = Some(line);
    }

    /// Whether a match can be passed on at once. If so, that is noted.
    #[inline]
    pub(crate) fn lets_pass(&mut self, found: &Match) -> bool {
        let may_start = || {
            self.classic_count < MAX_PUZZLES_BEFORE_SEPARATE_GRIDS
                && !self.continues_list(found)
                && (found.entry().is_some_and(|entry| SeparateGrid::is_possible(&entry.puzzle))
                    || is_unreadable_grid(found))
        };
        let passes = self.is_empty() && stated_layout(found).is_none() && !may_start();
        if passes {
            self.note_passed(found);
        }
        passes
    }

    fn continues_list(&self, found: &Match) -> bool {
        found.first == found.last && self.list_line.is_some_and(|line| line + 1 == found.first)
    }

    #[inline]
    fn note_passed(&mut self, found: &Match) {
        if found.is_result() {
            self.classic_count += 1;
            self.list_line = (found.first == found.last).then_some(found.last);
        }
    }

    /// Takes a match for which `lets_pass` returned false. Returns the matches that are now decided.
    pub(crate) fn push(&mut self, found: Match) -> Vec<Match> {
        if let Some(shape) = stated_layout(&found) {
            let decided = self.release_all();
            let is_joined_above = decided.last().is_some_and(|above| {
                above.last + 1 == found.first && shape_of(above) == Some(shape)
            });
            self.stated = (!is_joined_above).then_some((shape, found));
            return decided;
        }
        // A title may have come between the statement and its canvas.
        self.stated.take_if(|(shape, _)| self.grids.is_empty() && shape_of(&found) == Some(*shape));
        let grid = match found.entry() {
            Some(entry) => SeparateGrid::new(&entry.puzzle),
            None => is_unreadable_grid(&found).then(SeparateGrid::unreadable),
        };
        let last_grid = self.held.iter().rfind(|held| held.is_result());
        let is_near =
            last_grid.is_none_or(|last| found.first <= last.last + 2 * MAX_TITLE_DISTANCE);
        let is_title = matches!(
            found.content,
            Content::Skipped(
                SkipReason::Text(_)
                    | SkipReason::Comment(_)
                    | SkipReason::Border
                    | SkipReason::BelongsToPuzzle(_)
                    | SkipReason::OtherValues(_)
            )
        );
        let mut decided = Vec::new();
        if !is_near || grid.is_none() && !is_title {
            decided = self.release_all();
            if self.lets_pass(&found) {
                decided.push(found);
                return decided;
            }
        }
        self.grids.extend(grid);
        self.held.push_back(found);
        let wanted = self.stated.as_ref().map_or(MAX_GRIDS, |(shape, _)| shape.corners().count());
        if self.grids.len() == wanted {
            self.release_first(&mut decided);
        }
        decided
    }

    /// Decides all the matches that are held back.
    pub(crate) fn release_all(&mut self) -> Vec<Match> {
        let mut decided = Vec::new();
        while !self.is_empty() {
            self.release_first(&mut decided);
        }
        decided
    }

    /// Decides the first grid, and passes on all that follows it up to the next grid that may start an
    /// overlapping puzzle.
    fn release_first(&mut self, decided: &mut Vec<Match>) {
        let stated = self.stated.take();
        let joined = match &stated {
            Some((shape, _)) => joining::join_as(*shape, &self.grids),
            None if self.grids.len() > 1 => joining::join(&self.grids, self.classic_count == 0),
            None => None,
        };
        if let Some(joined) = joined {
            let results = self.held.iter().enumerate().filter(|(_, held)| held.is_result());
            let end = results.take(joined.grid_count).last().map_or(0, |(index, _)| index + 1);
            let parts = self.held.drain(..end).filter(Match::is_result).collect();
            self.grids.drain(..joined.grid_count);
            decided.push(joined_match(joined, parts));
            (self.classic_count, self.list_line) = (0, None);
        } else if let Some((_, error)) = stated {
            let last = self.held.back().map_or(error.last, |held| held.last);
            decided.push(Match { last, ..error });
            self.held.clear();
            self.grids.clear();
        } else {
            self.pass_first(decided);
        }
        let is_list = self.classic_count >= MAX_PUZZLES_BEFORE_SEPARATE_GRIDS;
        while self
            .held
            .front()
            .is_some_and(|next| is_list || !next.is_result() || self.continues_list(next))
        {
            self.pass_first(decided);
        }
    }

    fn pass_first(&mut self, decided: &mut Vec<Match>) {
        let Some(first) = self.held.pop_front() else { return };
        if first.is_result() {
            self.grids.remove(0);
        }
        self.note_passed(&first);
        decided.push(first);
    }
}

/// The layout of a `layout:` line that has no canvas directly beside it.
#[inline]
fn stated_layout(found: &Match) -> Option<Shape> {
    match found.fault()? {
        Fault::Overlapping(OverlapFault::MissingGrids, shape) => Some(*shape),
        _ => None,
    }
}

fn shape_of(found: &Match) -> Option<Shape> {
    Some(found.entry()?.puzzle.shape())
}

/// Whether a match is an error that may be a mistyped 9x9 grid.
fn is_unreadable_grid(found: &Match) -> bool {
    let is_single_grid =
        found.fault().is_some_and(|fault| !matches!(fault, Fault::Overlapping(..)));
    is_single_grid && found.is_result() && [0, Shape::CLASSIC.size()].contains(&found.size)
}

/// The one match that takes the place of those of the `parts`.
fn joined_match(Joined { givens, grid_count, difference }: Joined, mut parts: Vec<Match>) -> Match {
    let shape = givens.shape();
    let (first, last) = (parts[0].first, parts[parts.len() - 1].last);
    let has_rules =
        |part: &&Match| part.entry().is_some_and(|entry| !entry.puzzle.rules().is_empty());
    let error = parts.iter().find_map(|part| match &part.content {
        Content::Invalid(error) => Some(error.clone()),
        _ => None,
    });
    let rules_error = |part: &Match| {
        ParseError::new(Fault::Overlapping(OverlapFault::RulesOfOneGrid, shape), part.first, 1)
    };
    let error = (error.or_else(|| parts.iter().find(has_rules).map(rules_error)))
        .or_else(|| difference.map(|difference| shared_box_error(&difference, shape, &parts)));
    let found = match error {
        Some(error) => Match::invalid(error),
        None => {
            let Entry { line, layout, alphabet, .. } = *entry_of(&parts[0]);
            let method = format!(
                "from {} that overlap, as {}",
                plural(grid_count, "grid"),
                shape.description()
            );
            Match::guess(Entry::new(givens, line, layout).in_alphabet(alphabet), last, method)
        }
    };
    Match { first, last, format: parts[0].format, record: parts[0].record.take(), ..found }
}

fn entry_of(part: &Match) -> &Entry {
    part.entry().expect("a grid that is not a puzzle has been reported")
}

/// The error for a shared box whose copies differ. It is placed at the later copy.
fn shared_box_error(difference: &Difference, shape: Shape, parts: &[Match]) -> ParseError {
    let [earlier, later] = difference.grids.map(|index| &parts[index]);
    let fault = difference.fault(&entry_of(later).alphabet, earlier.first);
    // The line of a row is known only if the grid has no other lines among its rows.
    let has_only_rows = later.last - later.first + 1 == later.size as u64;
    let row = if has_only_rows { difference.in_later.row() as u64 } else { 0 };
    ParseError::new(Fault::Overlapping(fault, shape), later.first + row, 1)
}
