//! A table with a header: each row gives one result, even if it has no puzzle.

use std::sync::Arc;

use super::classify::classifier::read_value;
use super::fields::Field;
use super::plausible::SIXTEEN;
use super::{bare, fields};
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::{placeholders, scientific};
use crate::parser::input::{Line, Span};
use crate::parser::matching::{Condition, Content, Context, Match, RecordFormat, declared};
use crate::parser::names;
use crate::parser::names::{KeyValue, Meaning};
use crate::parser::resolve::{Bond, Member, answer, beside};
use crate::parser::structured::literal;
use crate::parser::thresholds::SPARE_CELLS;
use crate::parser::types::{Fault, Header, ReadOptions, Record};

/// A quoted field that is still open after so many lines has lost its closing quote.
const MOST_LINES_OF_A_ROW: usize = 100;

/// The same where fields are kept or judged, and one may be a model's working.
const MOST_LINES_OF_A_KEPT_ROW: usize = 10_000;

struct Column {
    name: Vec<u8>,
    meaning: Meaning,
    /// Answers are asked for, and it may hold them. So it holds no puzzle.
    is_answer: bool,
}

pub(crate) struct Table {
    delimiter: u8,
    columns: Vec<Column>,
    pub(crate) header: Arc<Header>,
    /// The first column that is named like a puzzle.
    puzzle_column: Option<usize>,
    has_had_puzzle: bool,
    /// The first row shows whether the table has several columns of puzzles.
    first_row_results: Option<usize>,
    last_line: u64,
    /// The lines of a row in which a quoted field is still open.
    open_row: Vec<Line>,
}

impl Table {
    /// The table that a line of text starts, if its names say anything about puzzles.
    pub(crate) fn of_header(line: &Line, options: &ReadOptions) -> Option<Self> {
        let delimiter = fields::delimiter_of(line.text())?;
        let names = fields::split(line.text(), delimiter);
        // With a column for each cell, it is a matter for `sequence`.
        if names.len() >= CLASSIC_CELLS || !names.iter().all(|name| names::is_name(&name.text)) {
            return None;
        }
        let column = |name: &Field| Column {
            meaning: Meaning::of_key(&name.text),
            name: name.text.to_vec(),
            is_answer: answer::rank(&name.text, options).is_some(),
        };
        let mut columns: Vec<Column> = names.iter().map(column).collect();
        let puzzle_column = columns.iter().position(|column| column.meaning == Meaning::Puzzle);
        // A later one, such as `givens`, is more likely a count.
        let later = columns.iter_mut().filter(|it| it.meaning == Meaning::Puzzle).skip(1);
        later.for_each(|column| column.meaning = Meaning::Unknown);
        let is_telling = |it: &Column| {
            it.is_answer || !matches!(it.meaning, Meaning::Unknown | Meaning::Hint(_))
        };
        let is_header = names.iter().filter(|name| !name.text.is_empty()).count() > 1;
        (is_header && columns.iter().any(is_telling)).then(|| Self {
            delimiter,
            columns,
            header: Header::of(line.as_written(), delimiter).into(),
            puzzle_column,
            has_had_puzzle: false,
            first_row_results: None,
            last_line: line.number,
            open_row: Vec::new(),
        })
    }

    pub(crate) fn has_open_row(&self) -> bool {
        !self.open_row.is_empty()
    }

    pub(crate) fn has_literal_in_field(&self, text: &[u8]) -> bool {
        // Where commas part no fields, a list needs no quotes.
        let is_row = || {
            self.delimiter != b','
                && fields::split(text, self.delimiter).len() == self.columns.len()
        };
        self.has_open_row()
            || self.has_field_that_starts(text, b"\"[")
            || text.starts_with(b"[") && is_row()
    }

    fn has_field_that_starts(&self, text: &[u8], start: &[u8]) -> bool {
        memchr::memmem::find_iter(text, start).any(|at| at == 0 || text[at - 1] == self.delimiter)
    }

    /// How its rows can be read without it, if no other column can bear on the puzzle.
    pub(crate) fn bare_kind(&self) -> Option<bare::PlainFormat> {
        let count = |meaning| self.columns.iter().filter(|it| it.meaning == meaning).count();
        let grids =
            1 + count(Meaning::Solution).min(1) * usize::from(count(Meaning::Progress) == 0);
        let is_simple =
            |it: &Column| !matches!(it.meaning, Meaning::Kind | Meaning::Title | Meaning::Rule(_));
        let (delimiter, longest) = (self.delimiter, (grids + 1) * CLASSIC_CELLS - SPARE_CELLS);
        let column = self.puzzle_column.filter(|_| self.columns.iter().all(is_simple))?;
        Some(bare::PlainFormat::Field { delimiter, column, longest })
    }

    /// What a line comes to, if it belongs to the table.
    pub(crate) fn read(&mut self, line: &Line, context: &mut Context) -> Option<Vec<Match>> {
        let text = line.text();
        let has_odd_quotes = memchr::memchr_iter(b'"', text).count() % 2 == 1;
        if !self.has_open_row() {
            if !(has_odd_quotes && self.has_field_that_starts(text, b"\"")) {
                return self.row(std::slice::from_ref(line), context);
            }
        } else if has_odd_quotes {
            let lines = [std::mem::take(&mut self.open_row), vec![line.clone()]].concat();
            return Some(self.row(&lines, context).unwrap_or_default());
        }
        self.open_row.push(line.clone());
        let most = if context.options.needs_records() {
            MOST_LINES_OF_A_KEPT_ROW
        } else {
            MOST_LINES_OF_A_ROW
        };
        Some(if self.open_row.len() < most { Vec::new() } else { self.close(context) })
    }

    /// Gives up on a closing quote, and reads each line that waited for it as a row.
    pub(crate) fn close(&mut self, context: &mut Context) -> Vec<Match> {
        let lines = std::mem::take(&mut self.open_row);
        lines.chunks(1).filter_map(|line| self.row(line, context)).flatten().collect()
    }

    fn row(&mut self, lines: &[Line], context: &mut Context) -> Option<Vec<Match>> {
        let (first, last) = (&lines[0], &lines[lines.len() - 1]);
        let text = lines.iter().map(Line::text).collect::<Vec<_>>().join(&b'\n');
        let fields = fields::split(&text, self.delimiter);
        if fields.len() < 2 {
            return None;
        }
        let mut members = self.members(&fields, &text, first, context);
        let format = RecordFormat::Line { delimiter: self.delimiter, fields: self.columns.len() };
        let is_filled =
            |it: &Member| it.1.is_result() && (it.0 != Meaning::Solution || it.1.is_unsolved);
        if !members.iter().any(is_filled) && (self.puzzle_column.is_some() || self.has_had_puzzle) {
            let has_solution = members.iter().any(|(_, found)| found.is_result());
            members = vec![(Meaning::Puzzle, self.vacancy(&fields, first, has_solution, context)?)];
        } else if members.iter().any(|(_, found)| found.is_result()) {
            beside::sort_out(&mut members, Bond::Line);
            let results = members.iter().filter(|(_, found)| found.is_result()).count();
            if *self.first_row_results.get_or_insert(results) == 1 {
                beside::keep_to_column(&mut members);
            }
            self.has_had_puzzle |= members.iter().any(|it| is_filled(it) && it.1.is_sure());
        } else {
            return None;
        }
        let mut matches = self.apply_rules(&fields, first, members);
        let record = (context.options.needs_records())
            .then(|| Record::row(&self.header, &as_written(lines)).shared_by(matches.len()));
        for found in &mut matches {
            found.record = record
                .clone()
                .filter(|_| !matches!(found.content, Content::Skipped(_)))
                .map(Box::new);
            (found.first, found.last, found.format) = (first.number, last.number, format);
        }
        self.last_line = last.number;
        Some(matches)
    }

    fn members(
        &self,
        fields: &[Field],
        text: &[u8],
        first: &Line,
        context: &mut Context,
    ) -> Vec<Member> {
        let mut members = Vec::new();
        for (nth, field) in fields.iter().enumerate() {
            let meaning = self.columns.get(nth).map_or(Meaning::Unknown, |column| column.meaning);
            // Beside a column of puzzles, a short value is an id or a name.
            let is_beside = self.puzzle_column.is_some_and(|column| column != nth);
            let shortest = if is_beside { CLASSIC_CELLS - SPARE_CELLS } else { SIXTEEN };
            if field.text.len() >= shortest && !self.columns.get(nth).is_some_and(|it| it.is_answer)
            {
                let line = first.number
                    + memchr::memchr_iter(b'\n', &text[..field.at.min(text.len())]).count() as u64;
                let indent = if line == first.number { first.indent + field.at } else { 0 };
                let value = Span { bytes: &field.text, line, indent };
                let matches = match field.text[0] {
                    b'[' | b'{' => literal::read_field(value, context),
                    _ => read_value(value, u64::MAX, context),
                };
                members
                    .extend(matches.into_iter().filter(Match::is_result).map(|it| (meaning, it)));
            }
        }
        members
    }

    /// A row with no puzzle, unless the line is not the table's.
    fn vacancy(
        &self,
        fields: &[Field],
        line: &Line,
        has_solution: bool,
        context: &Context,
    ) -> Option<Match> {
        let field = self.puzzle_column.and_then(|column| fields.get(column));
        let (at, value) = field.map_or((0, &[][..]), |field| (field.at, &field.text));
        let is_whole = fields.len() == self.columns.len();
        let is_row_of_a_grid =
            fields.len() >= Shape::MIN_SIZE && fields.iter().all(|it| it.text.len() <= 2);
        let is_header = Meaning::of_key(value) == Meaning::Puzzle;
        let is_row = match self.has_had_puzzle {
            true => {
                is_whole || self.last_line + 1 == line.number || placeholders::is_fragment(value)
            }
            false => is_whole && !is_row_of_a_grid,
        };
        let fault = match placeholders::fault(value, context.known_size()) {
            _ if scientific(value).is_some() => Fault::Rounded,
            Fault::EmptyRecord if has_solution => Fault::OnlySolution,
            fault => fault,
        };
        let condition = match fault {
            Fault::Rounded | Fault::OnlySolution => Condition::None,
            _ if placeholders::is_fragment(value) => Condition::None,
            _ if fields.iter().all(|field| field.text.is_empty()) => Condition::SimilarRecordAfter,
            _ if self.has_had_puzzle => Condition::None,
            _ => Condition::SimilarRecord,
        };
        (is_row && !is_header)
            .then(|| Match::empty_record(line.error(at, fault), RecordFormat::None, condition))
    }

    /// Holds the row's puzzles to the rules that its columns declare, and passes on a title's hint.
    fn apply_rules(&self, fields: &[Field], line: &Line, members: Vec<Member>) -> Vec<Match> {
        let mut matches: Vec<Match> = members.into_iter().map(|(_, found)| found).collect();
        for (column, field) in self.columns.iter().zip(fields) {
            match column.meaning {
                Meaning::Kind | Meaning::Rule(_) => {
                    let place = |fault| line.error(field.at, fault);
                    let claims =
                        declared::of_member(&column.name, KeyValue::Text(&field.text), place);
                    matches.iter_mut().for_each(|found| declared::enforce(&claims, found));
                }
                Meaning::Title => {
                    let variant = names::named_variant(&field.text);
                    matches.splice(..0, variant.map(|it| Match::hint(it, line.number)));
                }
                _ => {}
            }
        }
        matches
    }
}

/// The lines of a row, with the ends that they had between them.
fn as_written(lines: &[Line]) -> Vec<u8> {
    let mut text = lines[0].as_written().to_vec();
    for pair in lines.windows(2) {
        text.extend(
            if pair[0].has_return { &b"\r\n"[..] } else { b"\n" }
                .iter()
                .chain(pair[1].as_written()),
        );
    }
    text
}
