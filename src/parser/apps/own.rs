//! A variant on one line, as this program writes it: `CELLS; diagonal; cage 15: r1c3 r1c4`, or
//! `CELLS; layout: samurai`.

use crate::grid::Shape;
use crate::grid::rules::MAX_RULES;
use crate::parser::cells::{
    Statements, Symbols, givens_of_variant, nearest_size, symbols_of_word, with_rules,
};
use crate::parser::input::{Line, has_letter, leading_whitespace, split_with_offsets};
use crate::parser::matching::Match;
use crate::parser::names;
use crate::parser::names::{StatementStrength, statement};
use crate::parser::types::{Entry, Layout, ParseError, ReadOptions};

pub(crate) fn read(line: &Line, options: &ReadOptions) -> Option<Match> {
    let text = line.text();
    let semicolon = memchr::memchr(b';', text)?;
    // A tab starts the source or the rating, and a quote ends a table's field.
    let rest = &text[semicolon + 1..];
    let is_end = |&offset: &usize| &text[semicolon + offset..][..2] != b";\t";
    let end = memchr::memchr3_iter(b'\t', b'"', b'#', rest).find(is_end);
    let rest = &rest[..end.unwrap_or(rest.len())];
    if !has_letter(rest) {
        return None;
    }
    let head = text[..semicolon].trim_ascii_end();
    let start =
        head.iter().rposition(|byte| b" \t,:\"'".contains(byte)).map_or(0, |offset| offset + 1);
    let items = split_with_offsets(rest, |byte| byte == b';')
        .filter(|(_, item)| !item.trim_ascii().is_empty())
        .map(|(offset, item)| (semicolon + 1 + offset, item));
    let is_rule = |(_, item): (usize, &[u8])| {
        statement::is_global_rule(item)
            || statement::strength(item) == Some(StatementStrength::Certain)
            || statement::stated_layout(item).is_some()
    };
    let is_cells = head.len() - start >= Shape::MIN_SIZE.pow(2) && !names::is_prose(&head[start..]);
    if !is_cells || !items.clone().any(is_rule) {
        return None;
    }
    let entry = parse_entry(line, start..head.len(), items, options);
    Some(Match::declared(entry, "with its rules on one line"))
}

/// Reads the givens in the byte range `cells`, and the rules, each of which comes with its offset.
fn parse_entry<'a>(
    line: &Line,
    cells: std::ops::Range<usize>,
    items: impl Iterator<Item = (usize, &'a [u8])>,
    options: &ReadOptions,
) -> Result<Entry, ParseError> {
    let semicolons = memchr::memchr_iter(b';', line.text()).count();
    let mut statements = Statements::with_capacity(semicolons.min(MAX_RULES));
    for (offset, item) in items {
        let item_start = offset + leading_whitespace(item);
        statements
            .read(item, item_start)
            .map_err(|(within, fault)| line.error(offset + within, fault))?;
    }
    let start = cells.start;
    let (symbols, width) = symbols_of_word(&line.text()[cells]);
    let cells =
        Symbols { symbols: &symbols, box_width: None, line: line.number, layout: Layout::Line };
    statements.infer_layout(&cells, options);
    let shape = statements.shape(nearest_size(symbols.len()), options);
    let entry = givens_of_variant(cells, shape.map_err(|fault| line.error(start, fault))?, options)
        .map_err(|(index, fault)| line.error(start + width * index, fault))?;
    let Statements { rules, locations, .. } = statements;
    with_rules(entry, rules, |index, fault| {
        line.error(*locations.get(index).unwrap_or(&start), fault)
    })
}
