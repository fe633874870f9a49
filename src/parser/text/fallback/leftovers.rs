//! Running the general readers on the lines that no match owns.

use super::{cages, dashes, givens, oversize, positions, run};
use crate::grid::Shape;
use crate::parser::cells::{is_blank_mark, placeholders};
use crate::parser::matching::Match;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::thresholds::FEWEST_GIVENS;

/// Adds what the general readers make of `rows`, in place of the weaker `matches` on those lines.
pub(crate) fn read_leftovers(rows: &[Row], matches: &mut Vec<Match>) {
    let mut owned = LineSet::of(matches.iter().filter(|found| found.owns_lines()));
    let mut new = Vec::new();
    for stretch in owned.others(rows) {
        let digits = stretch.iter().flat_map(Row::text).filter(|byte| matches!(byte, b'1'..=b'9'));
        let fewest = if stretch.len() < Shape::MIN_SIZE { FEWEST_GIVENS } else { Shape::MIN_SIZE };
        if digits.take(fewest).count() == fewest {
            new.extend(read_stretch(&written(stretch), matches));
        }
    }
    if new.is_empty() {
        return;
    }
    owned = LineSet::of(new.iter().filter(|found| found.is_result()));
    matches.retain(|found| found.owns_lines() || !owned.overlaps(found.first, found.last));
    matches.extend(new);
    matches.sort_by_key(|found| found.first);
}

/// One row for each line of the input.
fn written(rows: &[Row]) -> Vec<&Row> {
    let mut written: Vec<&Row> = rows.iter().filter(|row| row.is_written()).collect();
    written.dedup_by_key(|row| row.line.number);
    written
}

fn read_stretch(rows: &[&Row], earlier: &[Match]) -> Vec<Match> {
    let (mut matches, mut taken) = (Vec::new(), LineSet::default());
    for reader in
        [oversize::read, dashes::read, cages::read, givens::read, run::read, positions::read]
    {
        // Grids side by side share their lines, so a reader's own matches may overlap.
        let mut found = reader(rows);
        found.retain(|found| !taken.overlaps(found.first, found.last));
        matches.extend(found);
        taken = LineSet::of(matches.iter());
    }
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return matches };
    let after = &earlier[earlier.partition_point(|found| found.last < first.line.number)..];
    let reported =
        after.iter().take_while(|found| found.first <= last.line.number).filter(|found| {
            (found.is_result() || found.is_near_miss()) && !taken.overlaps(found.first, found.last)
        });
    let reported = LineSet::of(reported.chain(&matches));
    matches.extend(unread(rows, &reported));
    matches
}

/// Some lines, as sorted ranges that do not overlap.
#[derive(Default)]
struct LineSet(Vec<(u64, u64)>);

impl LineSet {
    fn of<'a>(matches: impl Iterator<Item = &'a Match>) -> Self {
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

    /// The stretches of rows that are not on these lines.
    fn others<'r>(&self, rows: &'r [Row]) -> impl Iterator<Item = &'r [Row]> {
        let mut ranges = self.0.iter().peekable();
        let stretches = rows.split(move |row| {
            while ranges.next_if(|(_, last)| *last < row.line.number).is_some() {}
            ranges.peek().is_some_and(|(first, _)| *first <= row.line.number)
        });
        stretches.filter(|stretch| !stretch.is_empty())
    }

    fn contains(&self, line: u64) -> bool {
        self.overlaps(line, line)
    }
}

/// A near miss for each stretch that looks like cells, so that nothing is skipped in silence.
fn unread(rows: &[&Row], reported: &LineSet) -> Vec<Match> {
    let cells = |row: &Row| {
        let mut cells = row.text().to_vec();
        cells.retain(|&byte| byte.is_ascii_digit() || is_blank_mark(byte));
        let letters = row.text().iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        let is_free = row.kind != RowKind::Comment && !reported.contains(row.line.number);
        (is_free && cells.len() >= Shape::MIN_SIZE.max(letters)).then_some((row.line.number, cells))
    };
    let lines: Vec<Option<(u64, Vec<u8>)>> =
        rows.iter().filter(|row| !row.is_gap()).map(|row| cells(row)).collect();
    let near_miss = |stretch: &[Option<(u64, Vec<u8>)>]| {
        let (&(first, _), &(last, _)) = (stretch.first()?.as_ref()?, stretch.last()?.as_ref()?);
        let cells: Vec<u8> =
            stretch.iter().flatten().flat_map(|(_, cells)| cells).copied().collect();
        placeholders::are_like_a_puzzle(&cells).then(|| {
            let words = format!(
                "these {} digits and blanks are like a puzzle's, but make none",
                cells.len()
            );
            Match { cells: cells.len(), ..Match::near_miss(first, last, words) }
        })
    };
    lines.split(Option::is_none).filter_map(near_miss).collect()
}
