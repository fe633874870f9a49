//! Reads killers and jigsaws from lines of text, in three layouts: one cage per line, a map
//! followed by its sums, or a grid in which cells point to a neighbour in their cage.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cage_list::{ListedRules, numbers_in};
use crate::grid::rules::MAX_VARIANT_SIZE;
use crate::grid::wording::plural;
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::apps::killer;
use crate::parser::cells::Symbol;
use crate::parser::input::{alphanumeric_runs, is_number, without_comment};
use crate::parser::matching::Match;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::text::row::rule_line::MAX_LABEL_LENGTH;
use crate::parser::thresholds::{CELL_COUNT_TOLERANCE, MAX_WRONG_SYMBOLS};

/// The number of lines below a map in which to look for the start of its sums, since words or tags
/// may come between them.
const MAX_LINES_BEFORE_SUMS: usize = 5;

/// With at most this many paragraphs of numbers, every grouping of consecutive paragraphs is tried.
const MAX_PARAGRAPHS_TO_COMBINE: usize = 8;

/// A line, and the numbers on it.
type LineOfNumbers<'r> = (&'r Row, Vec<u16>);

/// Reads the killers and jigsaws in `rows`.
pub(crate) fn read(rows: &[&Row]) -> Vec<Match> {
    let mut matches = Vec::new();
    let mut rest = rows;
    while !rest.is_empty() {
        let found = map_and_sums(rest).or_else(|| pointer_grid(rest));
        let length = found
            .as_ref()
            .map_or(1, |found| rest.partition_point(|row| row.line.number <= found.last));
        matches.extend(found);
        rest = &rest[length..];
    }
    let is_unread = |row: &Row| {
        row.kind != RowKind::Comment
            && !matches.iter().any(|found| found.overlaps(row.line.number, row.line.number))
    };
    let lines: Vec<LineOfNumbers> = rows
        .iter()
        .filter(|row| is_unread(row))
        .map(|&row| (row, numbers_in(without_comment(row.text()))))
        .collect();
    let is_words = |(row, numbers): &LineOfNumbers| numbers.is_empty() && !row.is_gap();
    let lists: Vec<Match> = lines.split(is_words).flat_map(lists_in_paragraphs).collect();
    matches.extend(lists);
    matches
}

/// The cage lists in some lines. A blank line may separate two lists or lie inside one, so each
/// list takes as many paragraphs as still give a valid reading.
fn lists_in_paragraphs(lines: &[LineOfNumbers]) -> Vec<Match> {
    let paragraphs =
        lines.split(|(_, numbers)| numbers.is_empty()).filter(|lines| !lines.is_empty());
    let paragraphs: Vec<&[LineOfNumbers]> = paragraphs.collect();
    let mut matches = Vec::new();
    let mut start = 0;
    while start < paragraphs.len() {
        // With many paragraphs, only two groupings are tried: all of them, and all but the first,
        // which may be the givens.
        let is_tried = |end: &usize| {
            paragraphs.len() <= MAX_PARAGRAPHS_TO_COMBINE || start < 2 && *end == paragraphs.len()
        };
        let mut ends = (start + 2..=paragraphs.len()).rev().take_while(is_tried);
        let joined = ends.find_map(|end| {
            Some((read_list(&paragraphs[start..end].concat()).filter(Match::is_guess)?, end))
        });
        let (found, end) = joined.unzip();
        matches.extend(found.or_else(|| read_list(paragraphs[start])));
        start = end.unwrap_or(start + 1);
    }
    matches
}

/// Reads one list of cages or regions from lines that all have numbers.
fn read_list(mut lines: &[LineOfNumbers]) -> Option<Match> {
    // Skip a grid of givens directly above the list.
    let is_drawn_blank = |symbol| matches!(symbol, Symbol::Char(b'.' | b'_'));
    lines = &lines[lines.iter().take_while(|(row, _)| row.symbols().any(is_drawn_blank)).count()..];
    let size = lines.first()?.0.width();
    let is_row_of_givens =
        |(row, _): &LineOfNumbers| row.width() == size && row.symbols().any(Symbol::is_blank);
    let has_givens = lines.len() > size + Shape::MIN_SIZE
        && lines[..size].iter().all(is_row_of_givens)
        && !is_row_of_givens(&lines[size]);
    lines = &lines[if has_givens { size } else { 0 }..];
    let is_sum_alone = |pair: &[LineOfNumbers]| pair.iter().any(|(_, numbers)| numbers.len() == 1);
    let (rows, lists): (Vec<&Row>, Vec<Vec<u16>>) = match lines {
        [(row, _)] => row
            .text()
            .split(|byte| b";|".contains(byte))
            .map(numbers_in)
            .filter(|list| !list.is_empty())
            .map(|list| (*row, list))
            .unzip(),
        // Each sum may be on a line of its own, next to the line of its cells.
        _ if lines.chunks(2).all(is_sum_alone) => lines
            .chunks_exact(2)
            .map(|pair| (pair[0].0, [&pair[0].1[..], &pair[1].1].concat()))
            .unzip(),
        _ => lines.iter().cloned().unzip(),
    };
    if !(Shape::MIN_SIZE..=MAX_VARIANT_SIZE.pow(2)).contains(&lists.len()) {
        return None;
    }
    // The list may start with the size of the grid or the number of cages, and may finish with an
    // end marker.
    let ranges = (0..=2).flat_map(|start| [start..lists.len(), start..lists.len() - 1]);
    let is_whole = |range: &Range<usize>| range.len() == lists.len();
    let read = |range: Range<usize>| {
        Some((
            ListedRules::from_lists(&lists[range.clone()])
                .filter(|listed| is_whole(&range) || listed.uncaged == 0)?,
            range,
        ))
    };
    let (listed, range) = ranges
        .filter_map(read)
        .min_by_key(|(listed, _)| (listed.uncaged, listed.mistakes.len()))?;
    // Lines that were skipped at either end may belong to another puzzle, so the match excludes
    // them.
    let first = rows[range.start].line.number;
    let last = rows
        .get(range.end)
        .map_or(lines[lines.len() - 1].0.line.number, |next| first.max(next.line.number - 1));
    Some(
        listed
            .into_match(first, last, |index, fault| rows[range.start + index].line.error(0, fault)),
    )
}

/// Reads a killer whose map is at the start of `rows`, either as a grid or as one long word, and is
/// followed by its sums.
fn map_and_sums(rows: &[&Row]) -> Option<Match> {
    let first = rows[0];
    let size = first.width();
    let (labels, height): (Vec<&[u8]>, usize) = match &first.long_words[..] {
        [word] => (first.text()[word.clone()].chunks(1).collect(), 1),
        _ => {
            let map = rows.get(..size).filter(|map| {
                size >= Shape::MIN_SIZE && map.iter().all(|row| row.width() == size)
            })?;
            (map.iter().flat_map(|row| (0..size).map(|index| row.label(index))).collect(), size)
        }
    };
    let equal_neighbours = labels.windows(2).filter(|pair| pair[0] == pair[1]).count();
    if equal_neighbours < labels.len().isqrt()
        || !labels.iter().all(|label| label.first().is_some_and(u8::is_ascii_alphanumeric))
    {
        return None;
    }
    let has_digit = |row: &&Row| row.text().iter().any(u8::is_ascii_digit);
    let rest_of_line = first.long_words.first().map_or(&[][..], |word| &first.text()[word.end..]);
    let below = &rows[height..];
    let below = &below[below.iter().take(MAX_LINES_BEFORE_SUMS).position(has_digit).unwrap_or(0)..];
    let max_lines = if numbers_in(rest_of_line).is_empty() { labels.len() } else { 0 };
    let lines = &below[..below.iter().take(max_lines).take_while(|row| has_digit(row)).count()];
    let texts = [rest_of_line].into_iter().chain(lines.iter().map(|row| row.text()));
    let words: Vec<&[u8]> = texts
        .flat_map(alphanumeric_runs)
        .map(|(_, word)| word)
        .filter(|word| word.len() <= MAX_LABEL_LENGTH)
        .collect();
    let last = lines.last().unwrap_or(&first);
    let (first, end) = (first.line.number, last.line.number);
    if let Some(listed) = ListedRules::from_map_and_sums(&labels, &words) {
        return Some(listed.into_match(first, end, |_, fault| last.line.error(0, fault)));
    }
    let cells = labels.len();
    let cages = BTreeSet::from_iter(&labels).len();
    let sums = words.len();
    let is_near_miss = cells.abs_diff(CLASSIC_CELLS) <= CELL_COUNT_TOLERANCE
        && cages >= 2 * Shape::CLASSIC.size()
        && cages.abs_diff(sums) <= MAX_WRONG_SYMBOLS
        && words.iter().all(|word| is_number(word));
    if !is_near_miss {
        return None;
    }
    let cause = format!(
        "this looks like a killer, but it has {} in {}, and {}; check that each cell is in one cage, and that each cage has one sum",
        plural(cells, "cell"),
        plural(cages, "cage"),
        plural(sums, "sum")
    );
    Some(Match { cells, ..Match::near_miss(first, end, cause) })
}

/// Reads a killer at the start of `rows` in which each cell either has a sum or points to a
/// neighbour in its cage.
fn pointer_grid(rows: &[&Row]) -> Option<Match> {
    let has_pointers = |row: &&Row| row.text().iter().any(|byte| b"<^>".contains(byte));
    let rows =
        rows.get(..Shape::CLASSIC.size()).filter(|rows| rows[1..].iter().all(has_pointers))?;
    let words = rows
        .iter()
        .flat_map(|row| row.text().split(|byte| b" \t,;|".contains(byte)))
        .filter(|word| !word.is_empty());
    let found = killer::read_pointer_grid(
        &words.take(CLASSIC_CELLS + 1).collect::<Vec<_>>(),
        &rows[0].line,
    )?;
    Some(Match { last: rows[rows.len() - 1].line.number, ..found })
}
