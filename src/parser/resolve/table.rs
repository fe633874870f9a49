//! Resolves the rows of a table as records. Each gives one result, even if it has no puzzle.

use super::roles;
use super::roles::{Grouping, Member};
use super::tree::resolve_trees;
use super::value::resolve_value;
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::{Symbol, Symbols, Token, parse_scientific, placeholders};
use crate::parser::csv::Field;
use crate::parser::input::Span;
use crate::parser::matching::{
    CLASHES, Condition, Content, Context, History, Match, RecordFormat, declared,
};
use crate::parser::names::{KeyValue, Meaning, Variants};
use crate::parser::structured::{Table, literal};
use crate::parser::text::{Row, offset_of_cell};
use crate::parser::thresholds::{CELL_COUNT_TOLERANCE, CELLS_IN_4X4, HALF, MAX_REPEATS_FROM_TYPO};
use crate::parser::types::{Entry, Fault, Layout};

pub(crate) struct TableResolver {
    pub(crate) table: Table,
    has_had_puzzle: bool,
    /// How many results the first row had, which shows whether there are several columns of
    /// puzzles.
    first_row_results: Option<usize>,
    last_line: u64,
}

impl TableResolver {
    pub(crate) fn new(table: Table, header_line: u64) -> Self {
        Self { table, has_had_puzzle: false, first_row_results: None, last_line: header_line }
    }

    /// Records that the fast path has read the rows up to this line.
    pub(crate) fn skip_to(&mut self, line: u64) {
        self.last_line = line;
    }

    /// The matches in a row that ends on `last_line`, or `None` if it does not belong to the table.
    pub(crate) fn resolve(
        &mut self,
        row: &Row,
        last_line: u64,
        context: Context,
    ) -> Option<Vec<Match>> {
        if row.fields.len() < 2 {
            return None;
        }
        let mut members = self.members(row, last_line, context);
        let is_filled = |(meaning, found): &Member| {
            found.is_result() && (*meaning != Meaning::Solution || found.is_unsolved)
        };
        if !members.iter().any(is_filled)
            && (self.table.puzzle_column.is_some() || self.has_had_puzzle)
        {
            members = vec![(
                Meaning::Puzzle,
                self.empty_record(row, !members.is_empty(), context.history)?,
            )];
        } else if members.is_empty() {
            return None;
        } else {
            roles::assign_roles(&mut members, Grouping::Line);
            let results = members.iter().filter(|(_, found)| found.is_result()).count();
            if *self.first_row_results.get_or_insert(results) == 1 {
                roles::skip_outside_puzzle_column(&mut members);
            }
            self.has_had_puzzle |=
                members.iter().any(|member| is_filled(member) && member.1.is_certain());
        }
        let mut matches: Vec<Match> = members.into_iter().map(|(_, found)| found).collect();
        self.apply_rules(row, &mut matches);
        let Table { header, columns, .. } = &self.table;
        let record =
            context.options.needs_records().then(|| row.record(header).shared_by(matches.len()));
        for found in &mut matches {
            found.record = record
                .clone()
                .filter(|_| !matches!(found.content, Content::Skipped(_)))
                .map(Box::new);
            found.first = row.line.number;
            found.last = last_line;
            found.format =
                RecordFormat::Line { delimiter: header.delimiter, fields: columns.len() };
        }
        self.last_line = last_line;
        Some(matches)
    }

    /// The results in a row's fields.
    fn members(&self, row: &Row, last_line: u64, mut context: Context) -> Vec<Member> {
        let text = row.text();
        let mut members: Vec<Member> = self
            .table
            .grids
            .iter()
            .filter_map(|columns| self.grid(row, columns, context))
            .collect();
        for (index, field) in row.fields.all.iter().enumerate() {
            let column = self.table.columns.get(index);
            // Beside a column of puzzles, a short value is an id or a name.
            let is_beside = self.table.puzzle_column.is_some_and(|column| column != index);
            let min_length =
                if is_beside { CLASSIC_CELLS - CELL_COUNT_TOLERANCE } else { CELLS_IN_4X4 };
            let (bytes, start) = (field.text(text), field.start(text));
            if bytes.len() < min_length || column.is_some_and(|column| column.is_answer) {
                continue;
            }
            let line_breaks = if last_line > row.line.number {
                memchr::memchr_iter(b'\n', &text[..start]).count()
            } else {
                0
            };
            let value = Span {
                bytes,
                line: row.line.number + line_breaks as u64,
                indent: if line_breaks == 0 { start } else { 0 },
            };
            let matches = match bytes[0] {
                b'[' | b'{' => resolve_trees(&literal::trees_of(value), context),
                _ => resolve_value(value, last_line, context),
            };
            for found in matches.iter().filter(|found| found.is_result()) {
                context.history.add(found);
            }
            let meaning = column.map_or(Meaning::Unknown, |column| column.meaning);
            members
                .extend(matches.into_iter().filter(Match::is_result).map(|found| (meaning, found)));
        }
        members
    }

    /// The grid whose cells are in these columns of a row, unless they are all empty.
    fn grid(&self, row: &Row, columns: &[usize], context: Context) -> Option<Member> {
        let text = row.text();
        let width = self.table.columns.len();
        let token = |field: &Field| Token {
            symbol: Symbol::from_word(field.text(text)),
            offset: field.start(text),
        };
        let tokens: Vec<Token> =
            columns.iter().filter_map(|&column| row.fields.all.get(column)).map(token).collect();
        if tokens.iter().all(|token| matches!(token.symbol, Symbol::Empty | Symbol::Junk))
            || !HALF.is_reached(row.fields.len(), width)
        {
            return None;
        }
        let symbols: Vec<Symbol> = tokens.iter().map(|token| token.symbol).collect();
        let has_extra_field = row.fields.texts(text).skip(width).any(|field| !field.is_empty());
        let entry = if row.fields.len() < width && tokens.len() < columns.len() || has_extra_field {
            let fault = Fault::CellCount {
                found: (columns.len() + row.fields.len()).saturating_sub(width),
                size: columns.len().isqrt(),
            };
            Err(row.line.error(text.len(), fault))
        } else {
            let cells = Symbols {
                symbols: &symbols,
                box_width: None,
                line: row.line.number,
                layout: Layout::Line,
            };
            cells
                .into_entry(context.options)
                .map_err(|(index, fault)| row.line.error(offset_of_cell(&tokens, index), fault))
        };
        // Other data has numbered columns too, so the first rows must look like a sudoku.
        let is_plausible = |entry: &Entry| {
            self.has_had_puzzle || entry.puzzle.givens().clashes().count() <= MAX_REPEATS_FROM_TYPO
        };
        let condition = if entry.as_ref().map_or(self.has_had_puzzle, is_plausible) {
            Condition::None
        } else {
            Condition::StrongSupport(CLASHES)
        };
        let meaning = Some(self.table.columns[columns[0]].meaning)
            .filter(|&meaning| meaning == Meaning::Solution);
        let found = Match::declared(entry, "with a column for each cell");
        Some((
            meaning.unwrap_or_default(),
            Match { condition, size: columns.len().isqrt(), ..found },
        ))
    }

    /// The error for a row with no puzzle, or `None` if the line does not belong to the table.
    fn empty_record(&self, row: &Row, has_solution: bool, history: History) -> Option<Match> {
        let text = row.text();
        let fields = &row.fields;
        let field = self.table.puzzle_column.and_then(|column| fields.all.get(column));
        let (start, value) =
            field.map_or((0, &[][..]), |field| (field.start(text), field.text(text)));
        let has_all_fields = fields.len() == self.table.columns.len();
        let is_row_of_grid =
            fields.len() >= Shape::MIN_SIZE && fields.texts(text).all(|field| field.len() <= 2);
        let is_row = if self.has_had_puzzle {
            has_all_fields
                || self.last_line + 1 == row.line.number
                || placeholders::is_fragment(value)
        } else {
            has_all_fields && !is_row_of_grid
        };
        let fault = match placeholders::fault(value, history.size) {
            _ if parse_scientific(value).is_some() => Fault::Rounded,
            Fault::EmptyRecord if has_solution => Fault::OnlySolution,
            fault => fault,
        };
        let condition = match fault {
            Fault::Rounded | Fault::OnlySolution => Condition::None,
            _ if placeholders::is_fragment(value) => Condition::None,
            _ if fields.texts(text).all(<[u8]>::is_empty) => Condition::SimilarRecordAfter,
            _ if self.has_had_puzzle => Condition::None,
            _ => Condition::SimilarRecord,
        };
        let is_header = Meaning::of_key(value) == Meaning::Puzzle;
        (is_row && !is_header)
            .then(|| Match { condition, ..Match::invalid(row.line.error(start, fault)) })
    }

    /// Enforces the rules that a row's columns declare, and adds a hint if its title names a
    /// variant.
    fn apply_rules(&self, row: &Row, matches: &mut Vec<Match>) {
        for (column, field) in self.table.columns.iter().zip(&row.fields.all) {
            let value = field.text(row.text());
            match column.meaning {
                Meaning::Kind | Meaning::Rule(_) => {
                    let make_error = |fault| row.line.error(field.start(row.text()), fault);
                    let rules =
                        declared::in_member(&column.name, KeyValue::Text(value), make_error);
                    for found in matches.iter_mut() {
                        found.enforce(&rules);
                    }
                }
                Meaning::Title => {
                    if let Some(variants) = Variants::named_in(value) {
                        matches.insert(0, Match::hint(variants, row.line.number));
                    }
                }
                _ => {}
            }
        }
    }
}
