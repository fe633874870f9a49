//! Holding lines back, for as long as they may be part of a variant.

use super::sheet::{End, LINES_OF_A_GRID, Sheet};
use super::sorts::Sort;
use super::wrapped::Wrapped;
use super::{sheet, sorts, walls};
use crate::grid::Shape;
use crate::grid::rules::MOST_RULES;
use crate::parser::cells::Fit;
use crate::parser::input::Line;
use crate::parser::matching::Match;
use crate::parser::reader::Reader;
use crate::parser::thresholds::DECISIVE_LINES;
use crate::parser::types::{Entry, Fault, ReadOptions};

/// A typed puzzle has no more lines than this. When more are held, all but the last puzzle are let
/// go.
const MOST_LINES: usize = 2 * MOST_RULES;

/// So many bytes after a grid are searched for the start of its rules.
const BYTES_AHEAD: usize = 1 << 10;

pub(crate) enum Piece {
    /// A line for the other readers.
    Line(Line),
    Variant(Box<Match>),
}

#[derive(Default)]
pub(crate) struct Lookahead {
    held: Vec<(Sort, Line)>,
    wrapped: Wrapped,
    /// Some held line is a sign of a variant. Without one, the lines go on without being looked at
    /// again.
    has_sign: bool,
    /// The last puzzle was let go because someone might be waiting for its answer.
    was_hurried: bool,
    pub(crate) ready: Vec<Piece>,
}

/// Whether the next line that says anything is a heading or a rule, so that the grid before it may
/// be a variant.
pub(crate) fn rules_follow(text: &[u8]) -> bool {
    let head = &text[..text.len().min(BYTES_AHEAD)];
    let sorts = head.split(|byte| b"\r\n".contains(byte)).map(Sort::of);
    let mut sorts = sorts.filter(|sort| !sort.is_filler());
    sorts.next().is_some_and(|sort| {
        matches!(sort, Sort::Heading(_) | Sort::Statement(_) | Sort::Declaration)
    })
}

impl Lookahead {
    pub(crate) fn is_empty(&self) -> bool {
        self.held.is_empty() && self.wrapped.is_empty()
    }

    /// All the pieces of a text that is whole.
    pub(crate) fn pieces(lines: &[Line], options: &ReadOptions) -> Vec<Piece> {
        if let [only] = lines {
            return vec![Piece::Line(only.clone())];
        }
        let mut lookahead = Self::default();
        for (nth, line) in lines.iter().enumerate() {
            lookahead.push(line.clone(), lines.get(nth + 1).map_or(&[], Line::text), options);
        }
        lookahead.finish(options);
        lookahead.ready
    }

    /// Takes a line. `unread` is as much of the text after it as has arrived.
    pub(crate) fn push(&mut self, line: Line, unread: &[u8], options: &ReadOptions) {
        let text = line.text();
        if self.wrapped.goes_on(text) {
            return self.wrapped.push(line);
        }
        self.wrapped.release(&mut self.ready);
        if Wrapped::is_start(text) {
            self.release(End::Text, options);
            return self.wrapped.push(line);
        }
        let sort = match Sort::of(text) {
            Sort::Cells if !rules_follow(unread) => Sort::Text,
            sort => sort,
        };
        if sort == Sort::Text || self.held.is_empty() && sort.is_filler() {
            self.release(End::Text, options);
            self.was_hurried &= sort != Sort::Text;
            return self.ready.push(Piece::Line(line));
        }
        self.held.push((sort, line));
        self.has_sign = self.has_sign || ends_with_sign(&self.held);
        if self.held.len() > MOST_LINES {
            self.release(End::Open, options);
        }
        if self.held.len() > MOST_LINES {
            self.release(End::Text, options);
        }
    }

    /// Lets go of all that is held, since something else follows.
    pub(crate) fn interrupt(&mut self, options: &ReadOptions) {
        self.wrapped.release(&mut self.ready);
        self.release(End::Text, options);
    }

    pub(crate) fn finish(&mut self, options: &ReadOptions) {
        self.wrapped.release(&mut self.ready);
        self.release(End::Input, options);
    }

    /// Lets go of what someone may be waiting to have answered, now that reading on may block.
    /// `may_go_on` says that the last read was cut off by its buffer, and not by the writer.
    pub(crate) fn pause(&mut self, may_go_on: bool, options: &ReadOptions) {
        let gaps = self.held.iter().rev().take_while(|it| it.0 == Sort::Gap).count();
        if !self.wrapped.are_parts() || options.interactive {
            self.wrapped.release(&mut self.ready);
        }
        let is_variant = self.has_sign
            && sheet::sheets(&self.held, End::Open)
                .last()
                .is_some_and(|it| it.is_declared || it.is_sure());
        let rows = self.held.iter().rev().take_while(|it| it.0 == Sort::Row).count();
        let are_small_lines = options.reads_small_lines() || rows >= DECISIVE_LINES;
        let is_done = match is_variant {
            true => gaps > usize::from(!options.interactive),
            false if options.interactive || are_small_lines && !may_go_on => true,
            false => {
                gaps > 0
                    && !self.lacks_rows()
                    && (!may_go_on || self.ends_with_proper_puzzle(options))
            }
        };
        if !self.held.is_empty() {
            self.release(if is_done { End::Input } else { End::Open }, options);
            self.was_hurried |= is_done && !is_variant;
        }
    }

    /// Whether the blank line at the end may lie between two bands of a grid.
    fn lacks_rows(&self) -> bool {
        let mut rows = self.held.iter().filter(|it| it.0 == Sort::Row);
        let width = |(_, line): &(Sort, Line)| super::blocks::cells_of(line.text()).len();
        let count = rows.clone().count();
        rows.next_back()
            .is_some_and(|last| count > 1 && count < width(last).min(Shape::CLASSIC.size()))
    }

    /// A classic puzzle with one solution has no use for rules.
    fn ends_with_proper_puzzle(&self, options: &ReadOptions) -> bool {
        let tail = &self.held[self.start_of_tail()..];
        let text: Vec<u8> =
            tail.iter().flat_map(|it| it.1.text().iter().chain(b"\n")).copied().collect();
        let options = options.clone().interactive(true);
        let is_proper = |entry: Entry| Fit::of(entry.puzzle.givens()).is_proper();
        Reader::with_options(&text[..], options).last().is_some_and(|it| it.is_ok_and(is_proper))
    }

    /// Where the lines start that the last grid must lie in: after a blank line, if there is one.
    fn start_of_tail(&self) -> usize {
        let latest = self.held.len().saturating_sub(2 * LINES_OF_A_GRID);
        let near = latest.saturating_sub(LINES_OF_A_GRID)..latest;
        near.rev().find(|&nth| self.held[nth].0 == Sort::Gap).map_or(latest, |gap| gap + 1)
    }

    fn release(&mut self, end: End, options: &ReadOptions) {
        if !self.has_sign {
            let count = if end == End::Open { self.start_of_tail() } else { self.held.len() };
            self.was_hurried &= count == 0;
            return self.ready.extend(self.held.drain(..count).map(|(_, line)| Piece::Line(line)));
        }
        let mut sheets = sheet::sheets(&self.held, end);
        let count =
            sheets.pop_if(|_| end == End::Open).map_or(self.held.len(), |it| it.lines.start);
        hand_over(sheets, &self.held, &mut self.was_hurried, options, &mut self.ready);
        self.held.drain(..count);
        self.has_sign = (1..=self.held.len()).any(|end| ends_with_sign(&self.held[..end]));
    }
}

/// Makes a found of each sheet that is a variant, and passes on the lines of the others.
fn hand_over(
    sheets: Vec<Sheet>,
    held: &[(Sort, Line)],
    is_late: &mut bool,
    options: &ReadOptions,
    ready: &mut Vec<Piece>,
) {
    for sheet in sheets.into_iter().filter(|sheet| !sheet.lines.is_empty()) {
        let lines = &held[sheet.lines.clone()];
        if let Some(seam) = sheet.seam.filter(|_| sheet.is_two_puzzles(&lines[0].1, options)) {
            for part in [&held[sheet.lines.start..seam], &held[seam..sheet.lines.end]] {
                hand_over(sheet::sheets(part, End::Input), part, is_late, options, ready);
            }
            continue;
        }
        match read(sheet, lines, std::mem::take(is_late), options) {
            Some(found) => ready.push(Piece::Variant(found.into())),
            None => ready.extend(lines.iter().map(|(_, line)| Piece::Line(line.clone()))),
        }
    }
}

/// Whether the last line is one that only a variant has. Like symbols side by side suggest a map,
/// but a title may have those too, so it takes two such rows.
fn ends_with_sign(lines: &[(Sort, Line)]) -> bool {
    let Some(((sort, line), earlier)) = lines.split_last() else { return false };
    let (text, mut above) = (line.text(), earlier.iter().rev().take(Shape::MIN_SIZE));
    match sort {
        Sort::Row => {
            sorts::has_twins(text)
                && above.any(|(sort, it)| *sort == Sort::Row && sorts::has_twins(it.text()))
        }
        Sort::Border => walls::is_broken(text),
        Sort::Gap | Sort::Comment | Sort::Cells | Sort::Text => false,
        Sort::Heading(_) | Sort::Declaration | Sort::Statement(_) | Sort::Sums => true,
    }
}

/// The variant on a sheet. One that `is_late` and has no grid belongs to a puzzle that is gone.
fn read(
    sheet: Sheet,
    lines: &[(Sort, Line)],
    is_late: bool,
    options: &ReadOptions,
) -> Option<Match> {
    let mut written = lines.iter().filter(|it| !it.0.is_filler()).map(|it| &it.1);
    let first = written.next()?;
    let (last, is_orphan) =
        (written.next_back().unwrap_or(first), is_late && sheet.givens.is_none());
    let found = sheet.read(first, options)?;
    let found = if is_orphan { Match::refusal(first.error(0, Fault::LateRules)) } else { found };
    Some(Match { first: first.number, last: last.number, ..found })
}
