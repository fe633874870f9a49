//! Recognising a result in the formats `line`, `grid`, `plain` and `link`.

use std::io::Cursor;

use sudoku::logic::{Band, Rating};
use sudoku::parser::{Entry, ReadOptions};
use sudoku::printer::{Figure, Look};
use sudoku::{Cell, Clash, Puzzle};

use super::parts::is_count;
use super::requirements::Requirement;
use crate::cli::input::AnyReader;
use crate::cli::status::Status;

/// The beginnings of the sentences that are written under a grid, or in place of one.
const CAPTIONS: [&str; 8] = [
    "Rating: ",
    "Rating of the rest: ",
    "Techniques: ",
    "In a grid, [",
    "The digit in r",
    "The digits in r",
    "The grid is full and correct",
    "A pencil mark that",
];

/// The evidence that a text is the result of some input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attribution {
    None,
    /// The file is named after the input.
    FileName,
    /// The result names the input.
    Source,
    /// The result names a file that is not an input of this run, or that this run calls by another
    /// path.
    OtherSource,
}

/// What the inputs must contain for this line to be replaced, or `None` if it is not a result. The
/// caller has removed any location from the line.
pub(super) fn line(
    text: &str,
    attribution: Attribution,
    options: &ReadOptions,
) -> Option<Vec<Requirement>> {
    let fields: Vec<&str> = text.split('\t').collect();
    let mut requirements = Vec::new();
    let is_attributed = attribution != Attribution::None;
    let own_fields = match fields[..] {
        [status, sentence, ..]
            if is_attributed && Status::is_name(status) && is_diagnosis(status, sentence) =>
        {
            2
        }
        [status, ..] if Status::is_name(status) => 1,
        [sentence, ..] if is_attributed && starts_prose(sentence) => 1,
        [number, ..] if is_attributed && is_count(number) && number.len() < 16 => {
            if attribution == Attribution::FileName {
                requirements.push(Requirement::AnyPuzzle);
            }
            1
        }
        _ => {
            let grid = parse_exact_grid(&format!("{}\n", fields[0]), false, options)?;
            requirements.extend(requirement_for(&grid, attribution));
            let is_solution = |text: &str| {
                parse_single_entry(text, options)
                    .is_some_and(|next| next.puzzle.givens().solves(&grid))
            };
            match fields[1..] {
                [rating, band, technique, ..] if is_rating(rating, band, technique) => 4,
                [next, ..] if !grid.givens().is_full() && is_solution(next) => 2,
                _ => 1,
            }
        }
    };
    requirements.extend(Requirement::values(&fields[own_fields..]));
    Some(requirements)
}

/// Like `line`, for a paragraph: grids, and the sentences or steps under them.
pub(super) fn paragraph(
    text: &str,
    attribution: Attribution,
    options: &ReadOptions,
) -> Option<Vec<Requirement>> {
    let mut grids = vec![String::new()];
    let mut is_in_prose = false;
    let mut has_prose = false;
    let mut lines = text.lines().peekable();
    let title =
        lines.next_if(|line| line.starts_with("# ")).map(|line| Requirement::title(&line[2..]));
    for line in lines {
        let is_continuation = line.starts_with(' ')
            || line
                .strip_prefix('r')
                .is_some_and(|row| row.starts_with(|first: char| first.is_ascii_digit()));
        if line == "Solution:" {
            is_in_prose = false;
            grids.push(String::new());
        } else if starts_prose(line) {
            is_in_prose = true;
            has_prose = true;
        } else if !is_in_prose {
            *grids.last_mut()? += &format!("{line}\n");
        } else if !is_continuation {
            return None;
        }
    }
    grids.retain(|grid| !grid.is_empty());
    // Without a grid or an attribution, the text may be a user's notes that happen to start like a
    // step or a caption.
    if grids.is_empty() && attribution == Attribution::None {
        return None;
    }
    let mut requirements = Vec::from_iter(title);
    for grid in grids {
        let grid = parse_exact_grid(&grid, has_prose, options)?;
        if !is_answer_verdict(text) || attribution == Attribution::None {
            requirements.extend(requirement_for(&grid, attribution));
        }
    }
    Some(requirements)
}

/// Parses the text if it is one grid exactly as this program writes it, which proves that it holds
/// nothing else.
fn parse_exact_grid(text: &str, has_caption: bool, options: &ReadOptions) -> Option<Puzzle> {
    let entry = parse_single_entry(text, options)?;
    let figure = Figure::new(&entry.puzzle).alphabet(&entry.alphabet);
    // A solution is written without its layout.
    let givens = entry.puzzle.givens();
    let is_solution =
        givens.is_full() && !text.contains("layout:") && givens.shape().is_overlapping();
    let figure = if is_solution { figure.filled(givens) } else { figure };
    let mut renderings = [format!("{figure}\n").into_bytes(), Vec::new(), Vec::new()];
    figure.append_plain(&mut renderings[1]);
    figure.append_grid(&mut renderings[2], Look::new());
    let is_marked =
        has_caption && (entry.line == 1 || text.starts_with('+')) && text.contains(['*', '?']);
    let is_link =
        text.starts_with("https://") && figure.link().is_ok_and(|link| link == text.trim_end());
    // The solution of a jigsaw is drawn with its regions, but without the list of its rules.
    (is_marked
        || is_link
        || renderings.iter().any(|rendering| rendering.starts_with(text.as_bytes())))
    .then_some(entry.puzzle)
}

/// What the inputs must contain for this grid to be replaced. The solution of a current input
/// requires nothing, since its puzzle may have been edited on purpose.
fn requirement_for(grid: &Puzzle, attribution: Attribution) -> Option<Requirement> {
    let givens = grid.givens();
    // A jigsaw's solution is read back with boxes, in which its digits may clash.
    let is_in_row_or_column = |clash: Clash| {
        clash.first.row() == clash.second.row() || clash.first.column() == clash.second.column()
    };
    match attribution {
        _ if !givens.is_full() || givens.clashes().any(is_in_row_or_column) => {
            Some(Requirement::copy_of(grid))
        }
        Attribution::FileName | Attribution::Source => None,
        Attribution::None | Attribution::OtherSource => Some(Requirement::solution(givens)),
    }
}

/// Whether a paragraph is a result of `check --answers`, whose grid is an answer and not a puzzle.
fn is_answer_verdict(paragraph: &str) -> bool {
    let verdicts = [Status::Correct, Status::Incomplete, Status::Wrong].map(Status::name);
    paragraph
        .lines()
        .any(|line| line.split_once(": ").is_some_and(|(word, _)| verdicts.contains(&word)))
}

/// Parses a text that holds exactly one puzzle.
pub(super) fn parse_single_entry(text: &str, options: &ReadOptions) -> Option<Entry> {
    let mut reader =
        AnyReader::with_options(Box::new(Cursor::new(text.to_owned())), options.clone());
    reader.next()?.ok().filter(|_| reader.next().is_none())
}

/// Whether the field after a status is the sentence that `check` writes there. After another
/// command's status, it would be a kept field.
fn is_diagnosis(status: &str, sentence: &str) -> bool {
    sentence.contains(' ') && status != Status::Invalid.name()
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
                || words.starts_with("Single: ")
                || words.starts_with("Singles: ")
                || names_technique(words))
    };
    let is_revealed_digit =
        |(cell, symbol): (&str, &str)| cell.parse::<Cell>().is_ok() && symbol.len() <= 2;
    CAPTIONS.iter().any(|start| line.starts_with(start))
        || line.starts_with("Rating ") && line.contains("); hardest technique: ")
        || line.split(':').next().is_some_and(Status::is_name)
        || line.split_once(". ").is_some_and(is_step)
        || line.split_once(" is ").is_some_and(is_revealed_digit)
        || line.ends_with(" follow.")
        || line.ends_with(" follows.")
}
