//! Recognising a result in the formats `line`, `grid` and `plain`.

use std::io::Cursor;

use strum::VariantArray;
use sudoku::logic::{Band, Rating};
use sudoku::parser::{Entry, ReadOptions};
use sudoku::printer::{Figure, Look};

use super::needs::Need;
use super::parts::is_count;
use crate::cli::input::AnyReader;
use crate::cli::status::Status;

/// How the sentences start that stand under a grid, or in its place.
const CAPTIONS: [&str; 6] =
    ["Rating", "Techniques: ", "In a grid, ", "The digit", "The grid is full", "A pencil mark"];

/// What says that a result is that of one of the run's inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attribution {
    None,
    /// The file is named after the input.
    FileName,
    /// The result names the input.
    Source,
}

/// What must exist elsewhere if this line is to go, or `None` if it is no result. Any source has been cut off.
pub(super) fn line(
    text: &str,
    attribution: Attribution,
    options: &ReadOptions,
) -> Option<Vec<Need>> {
    let fields: Vec<&str> = text.split('\t').collect();
    let grids = match fields[..] {
        [status] | [status, _] if is_status(status) && is_finding(&fields) => &[][..],
        [number] if is_count(number) && attribution != Attribution::None && number.len() < 16 => {
            return Some(Vec::from_iter(
                (attribution == Attribution::FileName).then_some(Need::AnyPuzzle),
            ));
        }
        [sentence] if attribution != Attribution::None && starts_prose(sentence) => &[],
        [_, rating, band, technique] if is_rating(rating, band, technique) => &fields[..1],
        [_] | [_, _] => &fields[..],
        _ => return None,
    };
    let needs = grids.iter().map(|grid| figure(&format!("{grid}\n"), false, attribution, options));
    Some(needs.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}

/// The same for a paragraph: grids, and the sentences or steps under them.
pub(super) fn paragraph(
    text: &str,
    attribution: Attribution,
    options: &ReadOptions,
) -> Option<Vec<Need>> {
    let (mut grids, mut is_in_prose, mut has_prose) = (vec![String::new()], false, false);
    for line in text.lines() {
        let is_continuation = line.starts_with(' ')
            || line
                .strip_prefix('r')
                .is_some_and(|row| row.starts_with(|first: char| first.is_ascii_digit()));
        if line == "Solution:" {
            is_in_prose = false;
            grids.push(String::new());
        } else if starts_prose(line) {
            (is_in_prose, has_prose) = (true, true);
        } else if !is_in_prose {
            *grids.last_mut()? += &format!("{line}\n");
        } else if !is_continuation {
            return None;
        }
    }
    grids.retain(|grid| !grid.is_empty());
    // Anyone's notes might start as a step or a caption does.
    if grids.is_empty() && attribution == Attribution::None {
        return None;
    }
    let needs = grids.iter().map(|grid| figure(grid, has_prose, attribution, options));
    Some(needs.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}

/// The text must be one grid, just as this program writes it, so that it holds nothing else.
fn figure(
    text: &str,
    has_caption: bool,
    attribution: Attribution,
    options: &ReadOptions,
) -> Option<Option<Need>> {
    let entry = only_entry(text, options)?;
    let figure = Figure::new(&entry.puzzle).alphabet(&entry.alphabet);
    let mut forms = [format!("{figure}\n").into_bytes(), Vec::new(), Vec::new()];
    figure.append_plain(&mut forms[1]);
    figure.append_grid(&mut forms[2], Look::new());
    let is_marked =
        has_caption && (entry.line == 1 || text.starts_with('+')) && text.contains(['*', '?']);
    // The solution of a jigsaw is drawn with its regions, but without the list of its rules.
    if !is_marked && !forms.iter().any(|form| form.starts_with(text.as_bytes())) {
        return None;
    }
    Some(match entry.puzzle.givens() {
        givens if !givens.is_full() => Some(Need::copy_of(&entry.puzzle)),
        _ if attribution != Attribution::None => None,
        solution => Some(Need::PuzzleOf(solution.clone())),
    })
}

pub(super) fn only_entry(text: &str, options: &ReadOptions) -> Option<Entry> {
    let mut reader =
        AnyReader::with_options(Box::new(Cursor::new(text.to_owned())), options.clone());
    reader.next()?.ok().filter(|_| reader.next().is_none())
}

fn is_status(word: &str) -> bool {
    Status::VARIANTS.iter().any(|status| status.name() == word)
}

/// Only `check` puts a sentence after the status. After any other, a field would be a kept one.
fn is_finding(fields: &[&str]) -> bool {
    fields
        .get(1)
        .is_none_or(|sentence| sentence.contains(' ') && fields[0] != Status::Invalid.name())
}

fn is_rating(rating: &str, band: &str, technique: &str) -> bool {
    let fits = |rating: Rating| band.parse::<Band>().is_ok_and(|band| band == rating.band());
    rating.parse().is_ok_and(fits) && !technique.contains(' ')
}

/// Whether a line starts a caption, a status or a numbered step.
fn starts_prose(line: &str) -> bool {
    let is_label = |label: &str| label.split('-').all(|number| number.parse::<u16>().is_ok());
    let names_technique = |words: &str| {
        words
            .split(" (")
            .nth(1)
            .is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
    };
    let is_step = |(label, words): (&str, &str)| {
        is_label(label)
            && (words.starts_with("Look ")
                || words.starts_with("Singles: ")
                || names_technique(words))
    };
    CAPTIONS.iter().any(|start| line.starts_with(start))
        || line.split(':').next().is_some_and(is_status)
        || line.split_once(". ").is_some_and(is_step)
        || line.ends_with(" follow.")
        || line.ends_with(" follows.")
}
