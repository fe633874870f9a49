//! The last grid in a text, which is where a model or a person puts an answer after the working.
//!
//! The grid may be one word or rows, in Markdown, LaTeX, HTML or JSON. If the last grid has a cell
//! or a row too many or too few, there is no answer: an earlier grid is only part of the working.

use crate::grid::{Alphabet, Digit, Grid};
use crate::parser::Entry;
use crate::parser::cells::Symbol;
use crate::parser::judge::names;

/// A line that starts with one of these words lists a column or a box, to check the answer.
const OTHER_HOUSES: &str = "col column box block subgrid square";

/// A line with more words than this, besides its cells, is a sentence.
const WORDS_OF_A_LABEL: usize = 3;

type Cells = Vec<Option<Digit>>;

struct Row {
    cells: Cells,
    is_in_sentence: bool,
}

pub(super) fn last_grid(text: &str, entry: &Entry) -> Option<Grid> {
    let shape = entry.puzzle.shape();
    if text.len() < shape.cell_count() {
        return None;
    }
    let mut scanner = Scanner {
        size: shape.size(),
        alphabet: &entry.alphabet,
        rows: Vec::new(),
        last: Vec::new(),
    };
    without_markup(final_part(text)).lines().for_each(|line| scanner.read_line(line));
    scanner.end_grid();
    scanner.last_cells().map(|cells| Grid::from_cells(shape, cells))
}

/// What stands between the tags of an answer, or else after those of the reasoning.
fn final_part(text: &str) -> &str {
    let after_reasoning = text.rsplit("</think").next().unwrap_or(text);
    let text = after_reasoning.split("<think").next().unwrap_or(text);
    let tagged =
        text.rsplit_once("</answer>").and_then(|(before, _)| before.rsplit_once("<answer>"));
    tagged.map_or(text, |(_, inside)| inside)
}

/// Each way to end a line becomes a line end, and each other tag or LaTeX command a space.
fn without_markup(mut text: &str) -> String {
    const LINE_ENDS: [&str; 5] = ["\\\\", "\\n", "<br>", "<br/>", "</tr>"];
    const LONGEST_TAG: usize = 60;
    let mut plain = String::with_capacity(text.len());
    while let Some(start) = text.find(['\\', '<']) {
        plain += &text[..start];
        text = &text[start..];
        let line_end = LINE_ENDS.iter().find(|end| text.starts_with(**end));
        let after = text[1..].bytes();
        let length = match text.as_bytes() {
            [b'\\', ..] => after.take_while(u8::is_ascii_alphabetic).count(),
            [_, b'/' | b'a'..=b'z', ..] => {
                after.take(LONGEST_TAG).position(|byte| byte == b'>').map_or(0, |end| end + 1)
            }
            _ => 0,
        };
        plain.push(if line_end.is_some() { '\n' } else { ' ' });
        text = &text[line_end.map_or(1 + length, |end| end.len())..];
    }
    plain + text
}

struct Scanner<'a> {
    size: usize,
    alphabet: &'a Alphabet,
    /// The rows of the grid that is being read, and of the last that has ended.
    rows: Vec<Row>,
    last: Vec<Row>,
}

impl Scanner<'_> {
    fn read_line(&mut self, line: &str) {
        let line = self.with_blanks_written(line);
        let (runs, words) = self.runs_in(&line);
        let is_other_house =
            words.first().is_some_and(|word| names::has_word(word.as_bytes(), OTHER_HOUSES));
        let rows_before = self.rows.len();
        for run in runs.into_iter().filter(|_| !is_other_house) {
            let cells = self.without_label(run);
            let is_border = cells.iter().all(Option::is_none)
                && (cells.len() != self.size || !line.contains(['.', '_', '0']));
            if is_border || !is_most_of(cells.len(), self.size) {
                continue;
            }
            let is_whole = is_most_of(cells.len(), self.size.pow(2));
            is_whole.then(|| self.end_grid());
            self.rows
                .push(Row { cells, is_in_sentence: !is_whole && words.len() > WORDS_OF_A_LABEL });
            is_whole.then(|| self.end_grid());
        }
        if !words.is_empty() && self.rows.len() == rows_before {
            self.end_grid();
        }
    }

    /// Puts a dot in each empty field of a table's row.
    fn with_blanks_written(&self, line: &str) -> String {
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
        let is_in_word = |symbol: char| symbol.is_alphanumeric() || "._?*-".contains(symbol);
        for part in line.split([':', '=']) {
            let mut run = Vec::new();
            for word in part.split(|symbol| !is_in_word(symbol)).filter(|word| !word.is_empty()) {
                match self.cells_of(word) {
                    Some(cells) if is_most_of(cells.len(), self.size.pow(2)) => {
                        runs.extend([std::mem::take(&mut run), vec![cells]])
                    }
                    Some(cells) => run.extend((!cells.is_empty()).then_some(cells)),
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

    /// A star or a dash is a blank only by itself. In a longer word it is emphasis or a border.
    fn cells_of(&self, word: &str) -> Option<Cells> {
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
        cells.or_else(|| Symbol::of_word(word.as_bytes()).is_blank().then(|| vec![None]))
    }

    /// The cells of a run, less a bullet or a row's number before them, or a full stop after them.
    fn without_label(&self, run: Vec<Cells>) -> Cells {
        let mut cells = run.concat();
        let Some(first) = run.first().filter(|_| !cells.len().is_multiple_of(self.size)) else {
            return cells;
        };
        // A row of the columns' numbers may have come first.
        let is_number =
            |digit: Digit| (self.rows.len()..=self.rows.len() + 1).contains(&digit.get().into());
        let is_label = matches!(first[..], [label] | [label, None] if label.is_none_or(is_number));
        if is_label && cells.len() == self.size + first.len() {
            cells.drain(..first.len());
        } else if cells.len() % self.size == 1 {
            cells.pop_if(|last| last.is_none());
        }
        cells
    }

    fn end_grid(&mut self) {
        let rows = std::mem::take(&mut self.rows);
        let cells = rows.iter().map(|row| row.cells.len()).sum();
        if is_most_of(cells, self.size.pow(2)) && !rows.iter().all(|row| self.lists_the_digits(row))
        {
            self.last = rows;
        }
    }

    /// Whether a row is just the digits in order, as in a header or a check.
    fn lists_the_digits(&self, row: &Row) -> bool {
        row.cells.iter().copied().eq((1..=self.size as u8).map(Digit::new))
    }

    /// The last grid's cells. A sentence or a header next to it may have added a row.
    fn last_cells(&self) -> Option<Cells> {
        let count = self.size.pow(2);
        let cells_of = |rows: Vec<&Row>| {
            let cells: Cells = rows.iter().flat_map(|row| row.cells.iter().copied()).collect();
            let are_whole = rows.iter().all(|row| row.cells.len().is_multiple_of(self.size));
            let start = cells.len().checked_sub(count)?;
            (are_whole && start.is_multiple_of(count)).then(|| cells[start..].to_vec())
        };
        let headers = usize::from(self.lists_the_digits(self.last.first()?));
        cells_of(self.last.iter().collect())
            .or_else(|| cells_of(self.last.iter().filter(|row| !row.is_in_sentence).collect()))
            .or_else(|| cells_of(self.last.iter().skip(headers).collect()))
    }
}

fn is_most_of(part: usize, whole: usize) -> bool {
    3 * part >= 2 * whole
}
