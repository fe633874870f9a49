//! Finds the last grid in a text, which is where a model or a person puts the answer after the
//! reasoning.
//!
//! The grid may be one word or several rows, in Markdown, LaTeX, HTML or JSON. If the last grid has
//! a missing or extra cell or row, there is no answer, since an earlier grid is only a step of the
//! reasoning.

use crate::grid::{Alphabet, Digit, Grid, Shape};
use crate::parser::cells::Symbol;
use crate::parser::input::{ascii_look_alike, visible_characters};
use crate::parser::types::Entry;

/// A line with more words than this, besides its cells, is a sentence.
const MAX_LABEL_WORDS: usize = 3;

type Cells = Vec<Option<Digit>>;

struct AnswerRow {
    cells: Cells,
    is_in_sentence: bool,
}

/// The outcome of searching a text for a grid.
pub(crate) enum GridSearch {
    Nothing,
    /// Most of a filled grid, with a cell or a row too many or too few.
    Damaged,
    Grid(Grid),
}

/// The last grid in `text` that could answer the puzzle. Copies of the puzzle, and lists of the
/// answer's columns or boxes, may come after the answer and are skipped.
pub(crate) fn last_grid(text: &str, entry: &Entry) -> GridSearch {
    let (shape, givens) = (entry.puzzle.shape(), entry.puzzle.givens());
    if !is_most_of(text.len(), shape.cell_count()) {
        return GridSearch::Nothing;
    }
    let mut scanner = Scanner {
        shape,
        size: shape.size(),
        alphabet: &entry.alphabet,
        rows: Vec::new(),
        found: Vec::new(),
    };
    let ascii: String =
        visible_characters(text).into_iter().map(ascii_look_alike).map(char::from).collect();
    for line in without_markup(final_part(&ascii)).lines() {
        scanner.read_line(line);
    }
    scanner.end_grid();
    let keeps_givens = |found: &GridSearch| {
        let GridSearch::Grid(grid) = found else { return true };
        // When the boxes are listed as rows, only a third of the digits stay in their own cells.
        let changed =
            givens.filled().filter(|&(cell, given)| grid[cell].is_some_and(|own| own != given));
        grid != givens && 4 * changed.count() <= givens.filled().count()
    };
    let mut found = scanner.found;
    // A grid that changes many givens is still the answer, unless a filled grid that keeps them
    // comes before it.
    let is_filled =
        |found: &GridSearch| !matches!(found, GridSearch::Grid(grid) if !grid.is_full());
    let last_filled = found.iter().rposition(is_filled);
    let last_relevant = found
        .iter()
        .rposition(keeps_givens)
        .filter(|&index| is_filled(&found[index]) || Some(index) > last_filled);
    last_relevant
        .or(last_filled)
        .or(found.len().checked_sub(1))
        .map_or(GridSearch::Nothing, |index| found.swap_remove(index))
}

/// The text inside the `<answer>` tags, or else the text after the `<think>` tags.
fn final_part(text: &str) -> &str {
    let after_reasoning = text.rsplit("</think").next().unwrap_or(text);
    let text = after_reasoning.split("<think").next().unwrap_or(text);
    let tagged =
        text.rsplit_once("</answer>").and_then(|(before, _)| before.rsplit_once("<answer>"));
    tagged
        .map(|(_, inside)| inside)
        .filter(|inside| inside.contains(char::is_numeric))
        .unwrap_or(text)
}

/// Replaces each line break in markup with a newline, and each other tag or LaTeX command with a
/// space.
fn without_markup(mut text: &str) -> String {
    const LINE_ENDS: [&str; 5] = ["\\\\", "\\n", "<br>", "<br/>", "</tr>"];
    const MAX_TAG_LENGTH: usize = 60;
    let mut plain = String::with_capacity(text.len());
    while let Some(start) = text.find(['\\', '<']) {
        plain += &text[..start];
        text = &text[start..];
        let line_end = LINE_ENDS.iter().find(|end| text.starts_with(**end));
        let after = text[1..].bytes();
        let length = match text.as_bytes() {
            [b'\\', ..] => after.take_while(u8::is_ascii_alphabetic).count(),
            [_, b'/' | b'a'..=b'z', ..] => {
                after.take(MAX_TAG_LENGTH).position(|byte| byte == b'>').map_or(0, |end| end + 1)
            }
            _ => 0,
        };
        plain.push(if line_end.is_some() { '\n' } else { ' ' });
        text = &text[line_end.map_or(1 + length, |end| end.len())..];
    }
    plain + text
}

/// Collects the grids of one shape in a text, line by line.
struct Scanner<'a> {
    shape: Shape,
    size: usize,
    alphabet: &'a Alphabet,
    /// The rows of the grid that is being read.
    rows: Vec<AnswerRow>,
    found: Vec<GridSearch>,
}

impl Scanner<'_> {
    fn read_line(&mut self, line: &str) {
        let line = self.fill_empty_fields(line);
        let (runs, words) = self.runs_in(&line);
        let rows_before = self.rows.len();
        for run in runs {
            let cells = self.without_label(run);
            let is_border = cells.iter().all(Option::is_none) && !line.contains(['.', '_', '0']);
            if words.is_empty()
                && !is_border
                && let [cell] = &cells[..]
            {
                self.add_single_cell(*cell);
            } else if !is_border && self.is_row(&cells) {
                let is_whole_grid = is_most_of(cells.len(), self.shape.cell_count());
                if is_whole_grid {
                    self.end_grid();
                }
                self.rows.push(AnswerRow {
                    cells,
                    is_in_sentence: !is_whole_grid && words.len() > MAX_LABEL_WORDS,
                });
                if is_whole_grid {
                    self.end_grid();
                }
            }
        }
        if !words.is_empty() && self.rows.len() == rows_before {
            self.end_grid();
        }
    }

    /// Whether there are enough cells for a row. A row of blanks must have exactly the right
    /// length.
    fn is_row(&self, cells: &Cells) -> bool {
        cells.len() == self.size
            || is_most_of(cells.len(), self.size) && cells.iter().any(Option::is_some)
    }

    /// Adds a cell that is on a line of its own, as in indented JSON and HTML.
    fn add_single_cell(&mut self, cell: Option<Digit>) {
        match self.rows.last_mut() {
            Some(row) if row.cells.len() < self.size => row.cells.push(cell),
            _ => self.rows.push(AnswerRow { cells: vec![cell], is_in_sentence: false }),
        }
    }

    /// Puts a dot in each empty field of a table's row.
    fn fill_empty_fields(&self, line: &str) -> String {
        let fields: Vec<&str> =
            match line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) {
                Some(inner) => inner.split('|').collect(),
                None => line.split(',').collect(),
            };
        if fields.len() != self.size || fields.iter().any(|field| field.trim().len() > 2) {
            return line.into();
        }
        let written =
            fields.into_iter().map(|field| if field.trim().is_empty() { "." } else { field });
        written.collect::<Vec<_>>().join(" ")
    }

    /// The runs of cells in a line, word by word, and the other words between them.
    fn runs_in<'l>(&self, line: &'l str) -> (Vec<Vec<Cells>>, Vec<&'l str>) {
        let (mut runs, mut words) = (Vec::new(), Vec::new());
        let is_in_word = |symbol: char| symbol.is_ascii_alphanumeric() || "._?*-".contains(symbol);
        for part in line.split([':', '=']) {
            let mut run = Vec::new();
            for word in part.split(|symbol| !is_in_word(symbol)).filter(|word| !word.is_empty()) {
                match self.cells_of(word) {
                    Some(cells) if is_most_of(cells.len(), self.size.pow(2)) => {
                        runs.extend([std::mem::take(&mut run), vec![cells]])
                    }
                    Some(cells) if cells.is_empty() => {}
                    Some(cells) => run.push(cells),
                    None => {
                        words.push(word);
                        runs.push(std::mem::take(&mut run));
                    }
                }
            }
            runs.push(run);
        }
        (runs, words)
    }

    /// The cells of a word, if it has only cells. A star or a dash is a blank only by itself: in a
    /// longer word it is emphasis or a border.
    fn cells_of(&self, word: &str) -> Option<Cells> {
        // Dots or underscores around a full grid are punctuation.
        let mut pieces = word.split(|symbol: char| !symbol.is_ascii_alphanumeric());
        let word = pieces.find(|piece| piece.len() == self.shape.cell_count()).unwrap_or(word);
        let fits = |digit: &Digit| digit.index() < self.size;
        let number =
            word.trim_matches('*').parse().ok().filter(|_| word.len() > 1 && self.size > 9);
        if let Some(digit) = number.and_then(Digit::new).filter(fits) {
            return Some(vec![Some(digit)]);
        }
        let cell = |byte: u8| match self.alphabet.digit(byte).filter(fits) {
            None if !b"._?0".contains(&byte) => None,
            digit => Some(digit),
        };
        let symbols = word.bytes().filter(|byte| word.len() == 1 || !b"*-".contains(byte));
        let cells = symbols.map(cell).collect::<Option<Cells>>();
        cells.or_else(|| Symbol::from_word(word.as_bytes()).is_blank().then(|| vec![None]))
    }

    /// The cells of a run, without a leading bullet or row number, or a trailing full stop.
    fn without_label(&self, run: Vec<Cells>) -> Cells {
        let mut cells = run.concat();
        // The number may be one less than expected, since a row of column numbers may come first.
        let is_number =
            |digit: Digit| (self.rows.len()..=self.rows.len() + 1).contains(&digit.get().into());
        let label_length = cells.len().saturating_sub(self.size);
        let is_label =
            matches!(cells[..label_length], [first] | [first, None] if first.is_none_or(is_number));
        let ends_with_word =
            |&words: &usize| run.iter().take(words).map(Vec::len).sum::<usize>() == label_length;
        if is_label && [1, 2].iter().any(ends_with_word) {
            cells.drain(..label_length);
        } else if cells.len() > 1 && cells.len() % self.size == 1 {
            cells.pop_if(|last| last.is_none());
        }
        cells
    }

    /// Turns the collected rows into grids. A sentence, a header or a stray number next to a grid
    /// may have added a row, so the rows are also tried without those.
    fn end_grid(&mut self) {
        let mut rows = std::mem::take(&mut self.rows);
        let count = self.shape.cell_count();
        rows.retain(|row| row.cells.len() > 1);
        let cells_of = |rows: Vec<&AnswerRow>| {
            let cells: Cells = rows.iter().flat_map(|row| row.cells.iter().copied()).collect();
            let are_whole = rows.iter().all(|row| row.cells.len().is_multiple_of(self.size));
            (are_whole && !cells.is_empty() && cells.len().is_multiple_of(count)).then_some(cells)
        };
        let headers = usize::from(rows.first().is_some_and(|row| self.is_header(row)));
        let cells = cells_of(rows.iter().collect())
            .or_else(|| cells_of(rows.iter().filter(|row| !row.is_in_sentence).collect()))
            .or_else(|| cells_of(rows.iter().skip(headers).collect()));
        let grid = |cells: &[Option<Digit>]| {
            GridSearch::Grid(Grid::from_cells(self.shape, cells.iter().copied()))
        };
        let digits = rows.iter().flat_map(|row| row.cells.iter().flatten()).count();
        match cells {
            Some(cells) => self.found.extend(cells.chunks(count).map(grid)),
            None if is_most_of(digits, count) => self.found.push(GridSearch::Damaged),
            None => {}
        }
    }

    /// Whether a row is empty, or has just the digits in order.
    fn is_header(&self, row: &AnswerRow) -> bool {
        row.cells.iter().all(Option::is_none)
            || row.cells.iter().copied().eq((1..=self.size as u8).map(Digit::new))
    }
}

/// Whether `part` is at least two thirds of `whole`.
fn is_most_of(part: usize, whole: usize) -> bool {
    3 * part >= 2 * whole
}
