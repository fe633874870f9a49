//! The nodes of a tree that are grids, or games in the format of some program.

use super::node::{Node, NodeKind};
use super::{cell_objects, ipuz, lists};
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::apps::{fpuzzles, ksudoku};
use crate::parser::input::Line;
use crate::parser::matching::Match;
use crate::parser::names::has;
use crate::parser::text::{Row, RowKind, WIDEST_ROW, tokenize};
use crate::parser::thresholds::{HALF, SIXTEEN};
use crate::parser::types::{Fault, ReadOptions};

/// What a node holds if it is a whole game, in a format that says what it is.
pub(crate) fn read_game(node: &Node) -> Option<Match> {
    let is_ksudoku = |text: &[u8]| {
        text.len() >= SIXTEEN
            && text.trim_ascii().iter().all(|byte| matches!(byte, b'_' | b'b'..=b'z'))
    };
    if node.kind == NodeKind::Element && node.name == b"values" && is_ksudoku(&node.content().text)
    {
        return Some(ksudoku::read(&Line::new(node.content().span())));
    }
    cell_objects::read(node)
}

/// What a node holds if it is a variant in a format that states all its rules.
pub(crate) fn read_variant(node: &Node) -> Option<Match> {
    read_fpuzzles(node).or_else(|| ipuz::read(node))
}

fn read_fpuzzles(node: &Node) -> Option<Match> {
    const CELL_KEYS: &str = "value given region c cArray highlight givenPencilMarks centerPencilMarks cornerPencilMarks";
    let first_cell = node.member(b"grid")?.children.first()?.children.first()?;
    let is_own = |member: &Node| has(CELL_KEYS, &String::from_utf8_lossy(&member.name));
    if !node.member(b"size")?.is_scalar()
        || !first_cell.is_object()
        || !first_cell.children.iter().all(is_own)
    {
        return None;
    }
    let json = Some(node.to_json()).filter(fpuzzles::flags_its_givens)?;
    let entry = if node.is_whole {
        fpuzzles::entry(&json, node.line)
    } else {
        Err((String::new(), fpuzzles::DAMAGED))
    };
    let place = |(key, fault): (String, Fault)| {
        node.member(key.as_bytes()).unwrap_or(node).span().error(fault)
    };
    Some(Match {
        last: node.last_line,
        ..fpuzzles::to_match(entry.map_err(place), "from f-puzzles")
    })
}

/// The rows of a node that is a list of cells, or most of whose children are rows. A child that is a
/// list or an object of another kind is returned as it is.
pub(crate) fn rows_of<'n>(
    node: &'n Node,
    options: &ReadOptions,
) -> Option<Vec<Result<Row, &'n Node>>> {
    if let Some(row) = lists::row(node) {
        return Some(vec![Ok(row)]);
    } else if node.children.len() < 2 {
        return None;
    }
    let is_short_text = |text: &Node| {
        (Shape::MIN_SIZE..CLASSIC_CELLS - WIDEST_ROW).contains(&text.text.len())
            && !text.text.contains(&b'\n')
    };
    let tokenized = |text: &Node| tokenize(Line::new(text.span()), None, options);
    let row = |child: &'n Node| match child.content() {
        text if text.is_scalar() && is_short_text(text) => Ok(tokenized(text)),
        list => lists::row(list).filter(|row| row.kind == RowKind::Cells).ok_or(child),
    };
    let children =
        node.children.iter().filter(|child| child.is_scalar() || !child.children.is_empty());
    let rows: Vec<Result<Row, &Node>> = children.map(row).collect();
    let count = rows
        .iter()
        .flatten()
        .filter(|row| matches!(row.kind, RowKind::Cells | RowKind::Dashes))
        .count();
    let is_record = node.kind != NodeKind::List && rows.len() > 1 && count < Shape::MIN_SIZE;
    let with_texts = |row: Result<Row, &'n Node>| {
        row.or_else(|child| {
            child.content().is_scalar().then(|| tokenized(child.content())).ok_or(child)
        })
    };
    (HALF.is_exceeded(count, rows.len()) && !is_record)
        .then(|| rows.into_iter().map(with_texts).collect())
}
