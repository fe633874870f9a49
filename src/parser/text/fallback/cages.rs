//! Killers and jigsaws on lines of text: a cage on each line, a map and its sums, or a grid of pointers.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cage_list::{Listed, numbers_in};
use crate::grid::rules::LARGEST_VARIANT;
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::apps::killer;
use crate::parser::cells::Symbol;
use crate::parser::input::{alphanumeric_runs, is_number, without_comment};
use crate::parser::matching::Match;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::text::row::rule_line::LONGEST_LABEL;
use crate::parser::thresholds::{SPARE_CELLS, WRONG_SYMBOLS};

/// Sums stand at most so many lines of words or tags below their map.
const LINES_BEFORE_SUMS: usize = 5;

/// Up to so many paragraphs of numbers are tried in every grouping.
const FEW_PARAGRAPHS: usize = 8;

/// A line, and the numbers on it.
type Numbered<'r> = (&'r Row, Vec<u16>);

pub(crate) fn read(rows: &[&Row]) -> Vec<Match> {
    let (mut matches, mut rest) = (Vec::new(), rows);
    while !rest.is_empty() {
        let found = map_and_sums(rest).or_else(|| pointer_grid(rest));
        let length = found
            .as_ref()
            .map_or(1, |found| rest.partition_point(|row| row.line.number <= found.last));
        matches.extend(found);
        rest = &rest[length..];
    }
    let is_free = |row: &Row| {
        row.kind != RowKind::Comment
            && !matches.iter().any(|found| found.overlaps(row.line.number, row.line.number))
    };
    let lines: Vec<Numbered> = rows
        .iter()
        .filter(|row| is_free(row))
        .map(|&row| (row, numbers_in(without_comment(row.text()))))
        .collect();
    let is_words = |(row, numbers): &Numbered| numbers.is_empty() && !row.is_gap();
    let lists: Vec<Match> = lines.split(is_words).flat_map(lists_in_paragraphs).collect();
    matches.extend(lists);
    matches
}

/// The lists on some lines. A blank line may lie between two lists or inside one, so as many
/// paragraphs are taken together as make one list.
fn lists_in_paragraphs(lines: &[Numbered]) -> Vec<Match> {
    let paragraphs =
        lines.split(|(_, numbers)| numbers.is_empty()).filter(|lines| !lines.is_empty());
    let paragraphs: Vec<&[Numbered]> = paragraphs.collect();
    let (mut matches, mut start) = (Vec::new(), 0);
    while start < paragraphs.len() {
        // With many paragraphs, only the whole is tried, with and without the first, which may be givens.
        let is_tried = |end: &usize| {
            paragraphs.len() <= FEW_PARAGRAPHS || start < 2 && *end == paragraphs.len()
        };
        let mut ends = (start + 2..=paragraphs.len()).rev().take_while(is_tried);
        let joined = ends.find_map(|end| {
            Some((list(&paragraphs[start..end].concat()).filter(Match::is_guess)?, end))
        });
        let (found, end) = joined.unzip();
        matches.extend(found.or_else(|| list(paragraphs[start])));
        start = end.unwrap_or(start + 1);
    }
    matches
}

/// The cages or regions on some lines that all have numbers.
fn list(mut lines: &[Numbered]) -> Option<Match> {
    // A grid of givens may stand directly above the list.
    let is_drawn_blank = |symbol| matches!(symbol, Symbol::Char(b'.' | b'_'));
    lines = &lines[lines.iter().take_while(|(row, _)| row.symbols().any(is_drawn_blank)).count()..];
    let size = lines.first()?.0.width();
    let is_row_of_givens =
        |(row, _): &Numbered| row.width() == size && row.symbols().any(Symbol::is_blank);
    let givens = lines.len() > size + Shape::MIN_SIZE
        && lines[..size].iter().all(is_row_of_givens)
        && !is_row_of_givens(&lines[size]);
    lines = &lines[if givens { size } else { 0 }..];
    let is_sum_alone = |pair: &[Numbered]| pair.iter().any(|(_, numbers)| numbers.len() == 1);
    let (rows, lists): (Vec<&Row>, Vec<Vec<u16>>) = match lines {
        [(row, _)] => row
            .text()
            .split(|byte| b";|".contains(byte))
            .map(numbers_in)
            .filter(|list| !list.is_empty())
            .map(|list| (*row, list))
            .unzip(),
        // A sum may have a line of its own, beside that of its cells.
        _ if lines.chunks(2).all(is_sum_alone) => lines
            .chunks_exact(2)
            .map(|pair| (pair[0].0, [&pair[0].1[..], &pair[1].1].concat()))
            .unzip(),
        _ => lines.iter().cloned().unzip(),
    };
    if !(Shape::MIN_SIZE..=LARGEST_VARIANT.pow(2)).contains(&lists.len()) {
        return None;
    }
    // The size of the grid or the number of cages may come first, and an end mark last.
    let ranges = (0..=2).flat_map(|start| [start..lists.len(), start..lists.len() - 1]);
    let is_whole = |range: &Range<usize>| range.len() == lists.len();
    let read = |range: Range<usize>| {
        Some((
            Listed::of_lists(&lists[range.clone()])
                .filter(|listed| is_whole(&range) || listed.uncaged == 0)?,
            range,
        ))
    };
    let (listed, range) = ranges
        .filter_map(read)
        .min_by_key(|(listed, _)| (listed.uncaged, listed.mistakes.len()))?;
    // What was left out at either end may belong to another puzzle.
    let first = rows[range.start].line.number;
    let last = rows
        .get(range.end)
        .map_or(lines[lines.len() - 1].0.line.number, |next| first.max(next.line.number - 1));
    Some(listed.into_match(first, last, |nth, fault| rows[range.start + nth].line.error(0, fault)))
}

/// The killer whose map the rows start with, as rows or as one word.
fn map_and_sums(rows: &[&Row]) -> Option<Match> {
    let (first, size) = (rows[0], rows[0].width());
    let (labels, height): (Vec<&[u8]>, usize) = match &first.long_words[..] {
        [word] => (first.text()[word.clone()].chunks(1).collect(), 1),
        _ => {
            let map = rows.get(..size).filter(|map| {
                size >= Shape::MIN_SIZE && map.iter().all(|row| row.width() == size)
            })?;
            (map.iter().flat_map(|row| (0..size).map(|nth| row.label(nth))).collect(), size)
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
    let below = &below[below.iter().take(LINES_BEFORE_SUMS).position(has_digit).unwrap_or(0)..];
    let most = if numbers_in(rest_of_line).is_empty() { labels.len() } else { 0 };
    let lines = &below[..below.iter().take(most).take_while(|row| has_digit(row)).count()];
    let texts = [rest_of_line].into_iter().chain(lines.iter().map(|row| row.text()));
    let words: Vec<&[u8]> = texts
        .flat_map(alphanumeric_runs)
        .map(|(_, word)| word)
        .filter(|word| word.len() <= LONGEST_LABEL)
        .collect();
    let last = lines.last().unwrap_or(&first);
    let (first, end) = (first.line.number, last.line.number);
    if let Some(listed) = Listed::of_map_and_sums(&labels, &words) {
        return Some(listed.into_match(first, end, |_, fault| last.line.error(0, fault)));
    }
    let (cells, cages, sums) = (labels.len(), BTreeSet::from_iter(&labels).len(), words.len());
    let is_near = cells.abs_diff(CLASSIC_CELLS) <= SPARE_CELLS
        && cages >= 2 * Shape::CLASSIC.size()
        && cages.abs_diff(sums) <= WRONG_SYMBOLS
        && words.iter().all(|word| is_number(word));
    if !is_near {
        return None;
    }
    let cause = format!(
        "this looks like a killer, but its {cells} cells in {cages} cages do not fit its {sums} sums"
    );
    Some(Match { cells, ..Match::near_miss(first, end, cause) })
}

/// The killer that the rows start with, if each cell has a sum or points to a neighbour in its cage.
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
