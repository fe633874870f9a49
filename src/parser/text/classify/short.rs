//! A line without a whole puzzle in one word: a row of cells, a border between rows, or text.

use super::classifier::Classifier;
use crate::grid::Shape;
use crate::parser::cells::{CellRow, Separation, Symbol, each_character};
use crate::parser::input::Line;
use crate::parser::matching::{Context, declared};
use crate::parser::text::assemble::Gap;
use crate::parser::text::table::Table;
use crate::parser::text::{row, ruled};

impl Classifier {
    pub(crate) fn short_words(&mut self, line: &Line, context: &mut Context) {
        let text = line.text();
        if let Some(vacancy) = self.label.vacancy(line, context) {
            self.assembler.close(context);
            return context.report(vacancy);
        }
        // The letters of `variant: diagonal` would pass for sixteen cells.
        let has_key = memchr::memchr2(b':', b'=', text).is_some();
        if has_key && !declared::of_line(line).is_empty() || self.is_header(line, context) {
            return self.text(line, context);
        }
        let is_drawing = ruled::is_drawing(text);
        if !is_drawing && starts_with_border(text) {
            return self.assembler.gap(Gap::Border, context);
        }
        match row::read(line, context.options.alphabet.as_ref()) {
            Some(row) if is_drawing => self.drawing(row, context),
            Some(row) => self.row(row, context),
            None if is_drawing => self.border(line, context),
            None if is_broken_row(text) && self.assembler.lacks_rows() => {
                let cells = each_character(0, text).filter(|it| it.symbol.ordinal().is_some());
                self.assembler.row(CellRow::new(line, cells.collect(), Separation::Words), context);
            }
            None => self.text(line, context),
        }
    }

    /// Whether a line names the columns of a table. Its letters might also be the cells of a large grid.
    fn is_header(&self, line: &Line, context: &Context) -> bool {
        const SHORTEST_WORD: usize = 4;
        let mut words = line.text().split(|byte| !byte.is_ascii_alphabetic());
        !self.is_nested
            && words.any(|word| word.len() >= SHORTEST_WORD)
            && Table::of_header(line, &context.options).is_some()
    }

    /// Sorts a line without digits: dots, spaces and marks are cells, but dashes may be either.
    fn drawing(&mut self, row: CellRow, context: &mut Context) {
        let (first, text) = (row.tokens[0].symbol, row.line.text());
        let is_uniform = row.symbols().all(|symbol| symbol == first);
        let is_dotted = row.symbols().all(|symbol| matches!(symbol, Symbol::Empty | Symbol::BLANK));
        match first {
            Symbol::Empty if is_uniform && text.trim_ascii().is_empty() => {
                self.assembler.border_or_empty_row(row, context)
            }
            _ if !is_uniform && !is_dotted => self.assembler.gap(Gap::Border, context),
            Symbol::Empty => self.row(row, context),
            // `|---|---|` and `|--|--|` are borders, although `--` is a blank elsewhere.
            Symbol::BLANK
                if text.contains(&b'.')
                    && (row.width() <= Shape::MAX_SIZE || row.is_spaced_out()) =>
            {
                self.row(row, context)
            }
            Symbol::Char(_) if row.separation == Separation::Fields => self.row(row, context),
            Symbol::Char(_) if first != Symbol::BLANK && row.width() <= Shape::MAX_SIZE => {
                self.assembler.border_or_empty_row(row, context)
            }
            _ => self.border(&row.line, context),
        }
    }

    /// A line of dots between two puzzles on lines is one that has lost all its digits.
    fn border(&mut self, line: &Line, context: &mut Context) {
        if self.assembler.is_idle() && line.text().iter().all(|&byte| byte == b'.') {
            self.assembler
                .vacancies
                .read(line, context)
                .into_iter()
                .for_each(|it| context.report(it));
        }
        self.assembler.gap(Gap::Border, context);
    }
}

/// Whether a line that is no row has the bars or the fields of one, and no words.
fn is_broken_row(text: &[u8]) -> bool {
    let count = |is_wanted: fn(&u8) -> bool| text.iter().filter(|byte| is_wanted(byte)).count();
    count(|byte| b"|,;".contains(byte)) >= 2
        && count(u8::is_ascii_alphabetic) <= 1
        && count(u8::is_ascii_digit) <= Shape::MAX_SIZE
}

/// Whether a line is a border with text beside it.
fn starts_with_border(text: &[u8]) -> bool {
    const SHORTEST: usize = 9;
    let first_word =
        text.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    first_word.len() >= SHORTEST
        && ruled::is_drawing(first_word)
        && first_word.iter().any(|byte| b"=-".contains(byte))
        && !first_word.iter().all(|&byte| byte == b'-')
}
