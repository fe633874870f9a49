//! Runs the fallback readers on the lines that no match has claimed.

use super::{cages, dashes, givens, oversize, positions, sequence};
use crate::grid::Shape;
use crate::parser::cells::{is_blank_mark, placeholders};
use crate::parser::matching::Match;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::thresholds::MIN_GIVENS;

/// Adds the matches that the fallback readers find in `rows`, replacing any weaker `matches` on the
/// same lines.
pub(crate) fn read_leftovers(rows: &[Row], matches: &mut Vec<Match>) {
    let mut owned = LineSet::from_matches(matches.iter().filter(|found| found.is_final()));
    let mut new_matches = Vec::new();
    for group in owned.rows_outside(rows) {
        let digits = group.iter().flat_map(Row::text).filter(|byte| matches!(byte, b'1'..=b'9'));
        let min_digits = if group.len() < Shape::MIN_SIZE { MIN_GIVENS } else { Shape::MIN_SIZE };
        if digits.take(min_digits).count() == min_digits {
            new_matches.extend(read_group(&input_rows(group), matches));
        }
    }
    if new_matches.is_empty() {
        return;
    }
    owned = LineSet::from_matches(new_matches.iter().filter(|found| found.is_result()));
    matches.retain(|found| found.is_final() || !owned.overlaps(found.first, found.last));
    matches.extend(new_matches);
    matches.sort_by_key(|found| found.first);
}

/// One row for each line of the input, without generated rows.
fn input_rows(rows: &[Row]) -> Vec<&Row> {
    let mut input_rows: Vec<&Row> = rows.iter().filter(|row| row.is_input_line()).collect();
    input_rows.dedup_by_key(|row| row.line.number);
    input_rows
}

/// Runs each fallback reader on consecutive unclaimed rows. Where matches overlap, the earlier
/// reader wins. `earlier` holds the matches that were read by layout.
fn read_group(rows: &[&Row], earlier: &[Match]) -> Vec<Match> {
    let mut matches = Vec::new();
    let mut taken = LineSet::default();
    for reader in
        [oversize::read, dashes::read, cages::read, givens::read, sequence::read, positions::read]
    {
        // Grids side by side share their lines, so a reader's own matches may overlap.
        let mut found = reader(rows);
        found.retain(|found| !taken.overlaps(found.first, found.last));
        matches.extend(found);
        taken = LineSet::from_matches(matches.iter());
    }
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return matches };
    let after = &earlier[earlier.partition_point(|found| found.last < first.line.number)..];
    let reported =
        after.iter().take_while(|found| found.first <= last.line.number).filter(|found| {
            (found.is_result() || found.is_near_miss()) && !taken.overlaps(found.first, found.last)
        });
    let reported = LineSet::from_matches(reported.chain(&matches));
    matches.extend(near_misses(rows, &reported));
    matches
}

/// A set of line numbers, stored as sorted inclusive ranges that do not overlap.
#[derive(Default)]
struct LineSet(Vec<(u64, u64)>);

impl LineSet {
    fn from_matches<'a>(matches: impl Iterator<Item = &'a Match>) -> Self {
        let mut ranges: Vec<(u64, u64)> = matches.map(|found| (found.first, found.last)).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|later, earlier| {
            let overlap = later.0 <= earlier.1;
            if overlap {
                earlier.1 = earlier.1.max(later.1);
            }
            overlap
        });
        Self(ranges)
    }

    fn overlaps(&self, first: u64, last: u64) -> bool {
        let next = self.0.partition_point(|&(_, end)| end < first);
        self.0.get(next).is_some_and(|&(start, _)| start <= last)
    }

    /// The groups of consecutive rows that are not in the set.
    fn rows_outside<'r>(&self, rows: &'r [Row]) -> impl Iterator<Item = &'r [Row]> {
        let mut ranges = self.0.iter().peekable();
        let groups = rows.split(move |row| {
            while ranges.next_if(|(_, last)| *last < row.line.number).is_some() {}
            ranges.peek().is_some_and(|(first, _)| *first <= row.line.number)
        });
        groups.filter(|group| !group.is_empty())
    }

    fn contains(&self, line: u64) -> bool {
        self.overlaps(line, line)
    }
}

/// A near miss for each group of unread lines that looks like cells, so that no puzzle is skipped
/// without a warning.
fn near_misses(rows: &[&Row], reported: &LineSet) -> Vec<Match> {
    let cells = |row: &Row| {
        let mut cells = row.text().to_vec();
        cells.retain(|&byte| byte.is_ascii_digit() || is_blank_mark(byte));
        let letters = row.text().iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        let is_unreported = row.kind != RowKind::Comment && !reported.contains(row.line.number);
        (is_unreported && cells.len() >= Shape::MIN_SIZE.max(letters))
            .then_some((row.line.number, cells))
    };
    let lines: Vec<Option<(u64, Vec<u8>)>> =
        rows.iter().filter(|row| !row.is_gap()).map(|row| cells(row)).collect();
    let near_miss = |group: &[Option<(u64, Vec<u8>)>]| {
        let (&(first, _), &(last, _)) = (group.first()?.as_ref()?, group.last()?.as_ref()?);
        let cells: Vec<u8> = group.iter().flatten().flat_map(|(_, cells)| cells).copied().collect();
        placeholders::are_like_a_puzzle(&cells).then(|| {
            let message = format!(
                "these {} digits and blanks look like a puzzle, but do not form a grid; look for a missing, extra or mistyped cell",
                cells.len()
            );
            Match { cells: cells.len(), ..Match::near_miss(first, last, message) }
        })
    };
    lines.split(Option::is_none).filter_map(near_miss).collect()
}
