//! Games that a tree spells out: an object for each cell, a list of givens, or a board and its mask.

use super::lists;
use super::node::{Node, NodeKind};
use crate::grid::{Digit, DigitSet, Shape};
use crate::parser::cells::{Fit, GameCell, Symbol, fit, game};
use crate::parser::matching::{Content, Manner, Match};
use crate::parser::names::{has, named_variant, squeezed};
use crate::parser::text::{Numbering, Triple};
use crate::parser::thresholds::FEWEST_GIVENS;
use crate::parser::types::{Entry, Fault, Layout};

const ROW: &str = "row r y i line rowindex rowid rownumber rownum";
const COLUMN: &str = "column col c x j colindex columnindex colid columnnumber colnum";
const POSITION: &str = "position pos cell coordinates coords location";
const VALUE: &str = "value val v digit number num n clue content data";
const GIVEN: &str = "fixed given givens isfixed isgiven isclue locked islocked readonly initial original prefilled immutable fixedcells mask flag";
const EDITABLE: &str = "editable iseditable mutable changeable";
const MARKS: &str = "earmarks notes marks candidates pencilmarks centerpencilmarks";

const ORIGIN: &str = "origin source type kind state status setby";

/// Where a digit may come from. The earliest that a game has is that of its givens.
const ORIGINS: [&str; 3] = [
    "given clue fixed initial original preset prefilled puzzle",
    "user player entered input manual guess",
    "solver solved computed calculated deduced derived auto",
];

/// What an object says of one cell.
#[derive(Default)]
struct Facts {
    row: Option<u8>,
    column: Option<u8>,
    value: Option<u8>,
    is_given: Option<bool>,
    /// Which of `ORIGINS` its digit has.
    origin: Option<usize>,
    marks: DigitSet,
    has_region: bool,
}

/// The game in a node whose children, or grandchildren, each describe a cell.
pub(crate) fn read(node: &Node) -> Option<Match> {
    let cells =
        facts_of_children(node).filter(|cells| cells.len() >= FEWEST_GIVENS).or_else(|| {
            let rows = node.children.iter().filter(|row| !row.is_scalar());
            rows.map(|row| facts_of_children(row.content()))
                .collect::<Option<Vec<_>>>()
                .map(|rows| rows.into_iter().flatten().collect())
        })?;
    cells.iter().any(|cell| cell.value.is_some_and(|value| value > 0)).then_some(())?;
    // Some programs flag the givens, and some the rest.
    let unflagged = !cells.iter().any(|cell| cell.is_given == Some(true));
    let earliest =
        cells.iter().filter(|cell| cell.value > Some(0)).filter_map(|cell| cell.origin).min();
    let square = |cell: &Facts| {
        let is_given = cell.is_given.or(cell.origin.map(|origin| Some(origin) == earliest));
        GameCell::new(cell.value.unwrap_or(0), is_given.unwrap_or(unflagged), cell.marks)
    };
    let triple = |cell: &Facts| Some([cell.row?, cell.column?, cell.value.unwrap_or(0)]);
    let (entry, how) = match cells.iter().map(triple).collect::<Option<Vec<Triple>>>() {
        Some(triples) => {
            let (entry, numbering) =
                placed(&triples, &cells.iter().map(square).collect::<Vec<_>>(), node)?;
            (entry, Manner::Assuming(numbering.words().into()))
        }
        None => {
            let shape = Shape::of_size(cells.len().isqrt()).ok()?;
            let entry = game(
                &cells.iter().map(square).collect::<Vec<_>>(),
                shape,
                node.line,
                Layout::Rows,
            )?;
            let givens = entry.puzzle.givens();
            let is_game = fit::has_few_clashes(givens) || Fit::of(givens) >= Fit::Solvable;
            (is_game.then_some(entry)?, Manner::Plainly("with an object for each cell"))
        }
    };
    // Where only some cells name their region, those have left their usual box.
    let is_jigsaw =
        cells.iter().any(|cell| cell.has_region) && !cells.iter().all(|cell| cell.has_region);
    let content = match named_variant(b"jigsaw").filter(|_| is_jigsaw) {
        Some(variant) => Content::Invalid(node.span().error(Fault::Variant(variant))),
        None => Content::Puzzle(entry, how),
    };
    Some(Match::new(node.line, node.last_line, content))
}

/// The game of cells that have their coordinates. The givens alone decide how those are counted.
fn placed(triples: &[Triple], squares: &[GameCell], node: &Node) -> Option<(Entry, Numbering)> {
    let as_given = |(&[row, column, value], square): (&Triple, &GameCell)| {
        (matches!(square, GameCell::Given(_)) || value == 0).then_some([row, column, value])
    };
    let givens: Vec<Triple> = triples.iter().zip(squares).filter_map(as_given).collect();
    let (grid, numbering) = Numbering::choose(&givens)?;
    let shape = grid.shape();
    let mut all = vec![GameCell::BLANK; shape.cell_count()];
    for (&triple, &square) in triples.iter().zip(squares) {
        let (cell, _) = numbering.place(triple)?;
        all[shape.index(cell)] = grid.get(cell).map_or(square, GameCell::Given);
    }
    Some((game(&all, shape, node.line, Layout::Rows)?, numbering))
}

/// The facts of each child that is no scalar, if they all describe cells.
fn facts_of_children(node: &Node) -> Option<Vec<Facts>> {
    let cells = node.children.iter().filter(|child| {
        !child.is_scalar()
            && (child.kind != NodeKind::Element
                || child.name == node.children[node.children.len() / 2].name)
    });
    cells.map(facts).collect()
}

fn facts(cell: &Node) -> Option<Facts> {
    let mut facts = Facts::default();
    if let (NodeKind::List, [row, column, value]) = (cell.kind, &cell.children[..]) {
        (facts.row, facts.column, facts.value) =
            (Some(number(row)?), Some(number(column)?), Some(number(value)?));
        return Some(facts);
    } else if cell.kind == NodeKind::List && !cell.children.is_empty() {
        return None;
    }
    for member in &cell.children {
        let name = squeezed(&member.name);
        match &member.children[..] {
            [row, column] if has(POSITION, &name) => {
                (facts.row, facts.column) = (number(row), number(column))
            }
            marks if has(MARKS, &name) => {
                facts.marks = marks.iter().filter_map(number).filter_map(Digit::new).collect()
            }
            _ if has(ROW, &name) => facts.row = number(member),
            _ if has(COLUMN, &name) => facts.column = number(member),
            _ if name.is_empty()
                || has(VALUE, &name) && truth(member).is_none_or(|_| number(member).is_some()) =>
            {
                facts.value = Some(number(member)?)
            }
            _ if has(GIVEN, &name) || name == "clue" => facts.is_given = truth(member),
            _ if has(EDITABLE, &name) => {
                facts.is_given = truth(member).map(|is_editable| !is_editable)
            }
            _ if has(ORIGIN, &name) => {
                let origin = squeezed(&member.content().text);
                facts.origin =
                    facts.origin.or(ORIGINS.iter().position(|words| has(words, &origin)));
            }
            _ => facts.has_region |= name == "region",
        }
    }
    Some(facts)
}

/// A small number, or 0 for any way to write a blank.
fn number(node: &Node) -> Option<u8> {
    let symbol = lists::symbol(node)?;
    let number = symbol.ordinal().filter(|_| !symbol.is_letter()).map(|number| number as u8);
    if symbol.is_blank() { Some(0) } else { number }
}

fn truth(node: &Node) -> Option<bool> {
    match &node.content().text.trim_ascii().to_ascii_lowercase()[..] {
        b"true" | b"yes" => Some(true),
        b"false" | b"no" => Some(false),
        _ => lists::symbol(node)
            .filter(|symbol| matches!(symbol, Symbol::Char(b'0' | b'1')))
            .map(|symbol| !symbol.is_blank()),
    }
}

/// Parts a board's givens from the player's digits, if a member of its `record` says which are which.
pub(crate) fn apply_mask(record: &Node, entry: &mut Entry) {
    let (board, shape) = (entry.puzzle.givens(), entry.puzzle.shape());
    let mask = |member: &Node| {
        member.children.first()?;
        let name = squeezed(&member.name);
        let is_inverse =
            Some(has(EDITABLE, &name)).filter(|&is_inverse| is_inverse || has(GIVEN, &name))?;
        let flags = member.children.iter().flat_map(|row| {
            if row.is_scalar() { std::slice::from_ref(row) } else { &row.children }
        });
        let flags: Vec<bool> = flags
            .map(|flag| truth(flag).map(|is_set| is_set != is_inverse))
            .collect::<Option<_>>()?;
        let marks_digits =
            flags.iter().zip(board.as_bytes()).all(|(&flag, &value)| !flag || value > 0);
        let square = |(&value, &is_given)| GameCell::new(value, is_given, DigitSet::EMPTY);
        let squares: Vec<GameCell> = board.as_bytes().iter().zip(&flags).map(square).collect();
        game(&squares, shape, entry.line, entry.layout)
            .filter(|_| marks_digits && flags.contains(&true))
    };
    if let Some(game) = record.children.iter().find_map(mask) {
        *entry = game.in_alphabet(entry.alphabet);
    }
}
