//! Reads a list of values as a row of cells.

use super::node::{Node, NodeKind};
use crate::grid::Shape;
use crate::parser::cells::{Symbol, Token};
use crate::parser::input::{Line, Span, is_number};
use crate::parser::text::{Row, Separation, is_plausible};

/// The symbol of a value as a cell, unless the value is too long or holds several values.
pub(crate) fn symbol(node: &Node) -> Option<Symbol> {
    let node = node.content();
    let symbol = match node.text.trim_ascii() {
        _ if !node.children.is_empty() || node.kind == NodeKind::List => return None,
        // NumPy prints its floats as `5.`.
        [whole @ .., b'.'] if node.kind == NodeKind::Word && is_number(whole) => {
            Symbol::from_word(whole)
        }
        word => Symbol::from_word(word),
    };
    let is_text = matches!(symbol, Symbol::Junk | Symbol::Digits { number: None, .. });
    (node.text.len() <= Shape::MAX_SIZE && (node.kind == NodeKind::Word || !is_text))
        .then_some(symbol)
}

/// The cells of a top-level list, which may be one row of a grid.
pub(crate) fn row_of_list(root: &Node) -> Option<Row> {
    if root.kind == NodeKind::List { row(root) } else { None }
}

/// The cells of a list, or of an element that has one for each. Lists of three are joined, since
/// some programs nest a row by its boxes.
pub(crate) fn row(node: &Node) -> Option<Row> {
    let mut cells = Vec::new();
    collect_cells(node.content(), &mut cells)?;
    let row = row_of(&cells)?;
    is_plausible(&row.tokens, None).then_some(row)
}

/// Appends the cells of a node, or returns `None` if the node is not a list of cells.
fn collect_cells<'a>(node: &'a Node, cells: &mut Vec<(Symbol, &'a Node)>) -> Option<()> {
    let is_list_of_three = |child: &Node| child.kind == NodeKind::List && child.children.len() == 3;
    if node.children.len() == 3 && node.children.iter().all(is_list_of_three) {
        return node.children.iter().try_for_each(|triple| collect_cells(triple, cells));
    }
    // An element's own attributes, such as a row's number, are named unlike its cells.
    let tag = &node.children.last()?.name;
    let is_tagged =
        node.kind == NodeKind::Element && node.children.iter().rev().nth(1)?.name == *tag;
    for child in node.children.iter().filter(|child| !is_tagged || child.name == *tag) {
        cells.push((symbol(child)?, child.content()));
    }
    if node.kind == NodeKind::Object { None } else { Some(()) }
}

/// A row whose text is the cells joined by commas, and which keeps each cell's source position.
pub(crate) fn row_of(cells: &[(Symbol, &Node)]) -> Option<Row> {
    let mut text = Vec::new();
    let mut tokens = Vec::with_capacity(cells.len());
    for &(symbol, node) in cells {
        tokens.push(Token { symbol, offset: text.len() });
        text.extend(
            node.text.iter().map(|&byte| if byte.is_ascii_graphic() { byte } else { b' ' }),
        );
        text.extend(b", ");
    }
    let line = Line::new(Span { bytes: text.strip_suffix(b", ")?, ..cells[0].1.span() });
    let places = cells.iter().map(|(_, node)| (node.line, node.indent + 1)).collect();
    Some(Row { cell_locations: places, ..Row::from_cells(line, tokens, Separation::Fields) })
}
