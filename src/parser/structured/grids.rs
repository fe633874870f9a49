//! Reads the nodes of a tree that are grids, or games in the format of some program.

use super::node::{Node, NodeKind};
use super::{cell_objects, ipuz, lists};
use crate::grid::{CLASSIC_CELLS, DigitSet, Grid, MAX_CANVAS_SIDE, Shape};
use crate::parser::apps::{fpuzzles, ksudoku};
use crate::parser::cells::{MARKS_LENGTH, Symbol};
use crate::parser::input::Line;
use crate::parser::matching::Match;
use crate::parser::names::list_contains;
use crate::parser::text::{MAX_ROW_WIDTH, Row, RowKind, tokenize};
use crate::parser::thresholds::{CELLS_IN_4X4, HALF};
use crate::parser::types::{Entry, Fault, Layout, ReadOptions};

/// The match for a node that is a whole game in a recognisable format.
pub(crate) fn read_game(node: &Node) -> Option<Match> {
    let is_ksudoku = |text: &[u8]| {
        text.len() >= CELLS_IN_4X4
            && text.trim_ascii().iter().all(|byte| matches!(byte, b'_' | b'b'..=b'z'))
    };
    if node.kind == NodeKind::Element && node.name == b"values" && is_ksudoku(&node.content().text)
    {
        return Some(ksudoku::read(&Line::new(node.content().span())));
    }
    cell_objects::read(node).or_else(|| read_one_hot(node))
}

/// Reads a one-hot 9x9 grid, as used in machine learning, with nine zeros and ones for each cell.
fn read_one_hot(node: &Node) -> Option<Match> {
    const SIZE: usize = Shape::CLASSIC.size();
    let vectors: Vec<&Node> = match node.children.len() {
        SIZE if node.children[0].children.first()?.children.len() == SIZE => {
            node.children.iter().flat_map(|row| &row.children).collect()
        }
        CLASSIC_CELLS if node.children[0].children.len() == SIZE => node.children.iter().collect(),
        _ => return None,
    };
    let bit = |value: &Node| match lists::symbol(value)? {
        Symbol::Char(bit @ (b'0' | b'1')) => Some(bit == b'1'),
        _ => None,
    };
    let bits: Vec<bool> =
        vectors.iter().flat_map(|vector| &vector.children).map(bit).collect::<Option<_>>()?;
    if bits.len() != MARKS_LENGTH {
        return None;
    }
    // The digit may be the last axis or the first. The order that gives fewer clashes is chosen.
    let grid = |(cell_step, digit_step): (usize, usize)| {
        let digit = |cell: usize| {
            let digits: DigitSet = Shape::CLASSIC
                .digits()
                .iter()
                .filter(|digit| bits[cell * cell_step + digit.index() * digit_step])
                .collect();
            (!digits.has_several()).then(|| digits.single())
        };
        Some(Grid::from_cells(
            Shape::CLASSIC,
            (0..CLASSIC_CELLS).map(digit).collect::<Option<Vec<_>>>()?,
        ))
    };
    let orders = [(SIZE, 1), (1, CLASSIC_CELLS)].into_iter();
    let grid = orders.filter_map(grid).min_by_key(|grid| grid.clashes().count())?;
    let method = "with nine zeros and ones for each cell".into();
    Some(Match::guess(Entry::new(grid, node.line, Layout::Rows), node.last_line, method))
}

/// The match for a node that is a variant, in a format that states all its rules.
pub(crate) fn read_variant(node: &Node) -> Option<Match> {
    read_fpuzzles(node).or_else(|| ipuz::read(node))
}

fn read_fpuzzles(node: &Node) -> Option<Match> {
    const CELL_KEYS: &str = "value given region c cArray highlight givenPencilMarks centerPencilMarks cornerPencilMarks";
    let first_cell = node.member(b"grid")?.children.first()?.children.first()?;
    let is_cell_key =
        |member: &Node| list_contains(CELL_KEYS, &String::from_utf8_lossy(&member.name));
    if !node.member(b"size")?.is_scalar()
        || !first_cell.is_object()
        || !first_cell.children.iter().all(is_cell_key)
    {
        return None;
    }
    let json = Some(node.to_json()).filter(fpuzzles::flags_its_givens)?;
    let entry = if node.is_whole {
        fpuzzles::entry(&json, node.line)
    } else {
        Err((String::new(), fpuzzles::DAMAGED))
    };
    let make_error = |(key, fault): (String, Fault)| {
        node.member(key.as_bytes()).unwrap_or(node).span().error(fault)
    };
    Some(Match {
        last: node.last_line,
        ..fpuzzles::to_match(entry.map_err(make_error), "from f-puzzles")
    })
}

/// The rows of a node that is a list of cells, or most of whose children are rows. A child that is
/// some other list or object is returned as an `Err`.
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
        (Shape::MIN_SIZE..CLASSIC_CELLS - MAX_ROW_WIDTH).contains(&text.text.len())
            && !text.text.contains(&b'\n')
    };
    let tokenized = |text: &Node| tokenize(Line::new(text.span()), None, options);
    // The rows of the widest layouts have more cells than those of any single grid.
    let is_canvas_row = |child: &Node| {
        let length = child.children.len().max(child.content().text.len());
        length > MAX_ROW_WIDTH && Shape::known_layouts().iter().any(|shape| shape.width() == length)
    };
    let is_canvas =
        node.children.len() <= MAX_CANVAS_SIDE && node.children.iter().any(is_canvas_row);
    let is_row = |row: &Row| {
        row.kind == RowKind::Cells
            || is_canvas && row.kind == RowKind::ManyCells && row.width() <= MAX_CANVAS_SIDE
    };
    let row = |child: &'n Node| match child.content() {
        text if text.is_scalar() && is_short_text(text) => Ok(tokenized(text)),
        list => lists::row(list).filter(is_row).ok_or(child),
    };
    let children =
        node.children.iter().filter(|child| child.is_scalar() || !child.children.is_empty());
    let rows: Vec<Result<Row, &Node>> = children.map(row).collect();
    let count =
        rows.iter().flatten().filter(|row| is_row(row) || row.kind == RowKind::Dashes).count();
    let is_record = node.kind != NodeKind::List && rows.len() > 1 && count < Shape::MIN_SIZE;
    let with_texts = |row: Result<Row, &'n Node>| {
        row.or_else(|child| {
            child.content().is_scalar().then(|| tokenized(child.content())).ok_or(child)
        })
    };
    (HALF.is_exceeded(count, rows.len()) && !is_record)
        .then(|| rows.into_iter().map(with_texts).collect())
}
