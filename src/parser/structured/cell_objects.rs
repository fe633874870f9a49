//! Reads games that are stored cell by cell: as an object for each cell, as a list of givens, or as
//! a board with a mask of its givens.

use super::lists;
use super::node::{Node, NodeKind};
use crate::grid::{Digit, DigitSet, Shape};
use crate::parser::cells::{Fit, GameCell, Symbol, fit, game_entry};
use crate::parser::matching::{Content, Match, ReadingMethod};
use crate::parser::names::{JIGSAW, list_contains, normalised_name};
use crate::parser::text::{Numbering, Triple};
use crate::parser::thresholds::MIN_GIVENS;
use crate::parser::types::{Entry, Fault, Layout};

const ROW_KEYS: &str = "row r y i line rowindex rowid rownumber rownum";
const COLUMN_KEYS: &str = "column col c x j colindex columnindex colid columnnumber colnum";
const POSITION_KEYS: &str = "position pos cell coordinates coords location";
const VALUE_KEYS: &str = "value val v digit number num n clue content data";
const GIVEN_KEYS: &str = "fixed given givens isfixed isgiven isclue locked islocked readonly initial original prefilled immutable fixedcells mask flag";
const EDITABLE_KEYS: &str = "editable iseditable mutable changeable";
const MARKS_KEYS: &str = "earmarks notes marks candidates pencilmarks centerpencilmarks";

const ORIGIN_KEYS: &str = "origin source type kind state status setby";

/// Words for where a digit came from: the puzzle, the player or a solver. The givens are the digits
/// with the earliest of these origins that occurs in the game.
const ORIGINS: [&str; 3] = [
    "given clue fixed initial original preset prefilled puzzle",
    "user player entered input manual guess",
    "solver solved computed calculated deduced derived auto",
];

/// What an object says of one cell.
#[derive(Default)]
struct CellFields {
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
        fields_of_children(node).filter(|cells| cells.len() >= MIN_GIVENS).or_else(|| {
            let rows = node.children.iter().filter(|row| !row.is_scalar());
            rows.map(|row| fields_of_children(row.content()))
                .collect::<Option<Vec<_>>>()
                .map(|rows| rows.into_iter().flatten().collect())
        })?;
    if !cells.iter().any(|cell| cell.value.is_some_and(|value| value > 0)) {
        return None;
    }
    // Some programs flag the givens, and some the rest.
    let is_given_by_default = !cells.iter().any(|cell| cell.is_given == Some(true));
    let earliest =
        cells.iter().filter(|cell| cell.value > Some(0)).filter_map(|cell| cell.origin).min();
    let game_cell = |cell: &CellFields| {
        let is_given = cell.is_given.or(cell.origin.map(|origin| Some(origin) == earliest));
        GameCell::new(cell.value.unwrap_or(0), is_given.unwrap_or(is_given_by_default), cell.marks)
    };
    let triple = |cell: &CellFields| Some([cell.row?, cell.column?, cell.value.unwrap_or(0)]);
    let (entry, method) = match cells.iter().map(triple).collect::<Option<Vec<Triple>>>() {
        Some(triples) => {
            let (entry, numbering) = place_by_coordinates(
                &triples,
                &cells.iter().map(game_cell).collect::<Vec<_>>(),
                node,
            )?;
            (entry, ReadingMethod::Assumed(numbering.description().into()))
        }
        None => {
            let shape = Shape::of_size(cells.len().isqrt()).ok()?;
            let entry = game_entry(
                &cells.iter().map(game_cell).collect::<Vec<_>>(),
                shape,
                node.line,
                Layout::Rows,
            )?;
            let givens = entry.puzzle.givens();
            let is_game = fit::has_few_clashes(givens) || Fit::of_grid(givens) >= Fit::Solvable;
            if !is_game {
                return None;
            }
            (entry, ReadingMethod::Direct("with an object for each cell"))
        }
    };
    // If only some cells name their region, those are outside their usual box, as in a jigsaw.
    let is_jigsaw =
        cells.iter().any(|cell| cell.has_region) && !cells.iter().all(|cell| cell.has_region);
    let content = if is_jigsaw {
        Content::Invalid(node.span().error(Fault::Variant(JIGSAW)))
    } else {
        Content::Puzzle(entry, method)
    };
    Some(Match::new(node.line, node.last_line, content))
}

/// Builds a game from cells that have coordinates. Only the givens decide how the coordinates are
/// numbered.
fn place_by_coordinates(
    triples: &[Triple],
    game_cells: &[GameCell],
    node: &Node,
) -> Option<(Entry, Numbering)> {
    let as_given = |(&[row, column, value], game_cell): (&Triple, &GameCell)| {
        (matches!(game_cell, GameCell::Given(_)) || value == 0).then_some([row, column, value])
    };
    let givens: Vec<Triple> = triples.iter().zip(game_cells).filter_map(as_given).collect();
    let (grid, numbering) = Numbering::choose(&givens)?;
    let shape = grid.shape();
    let mut all = vec![GameCell::BLANK; shape.cell_count()];
    for (&triple, &game_cell) in triples.iter().zip(game_cells) {
        let (cell, _) = numbering.place(triple)?;
        all[shape.index(cell)] = grid.get(cell).map_or(game_cell, GameCell::Given);
    }
    Some((game_entry(&all, shape, node.line, Layout::Rows)?, numbering))
}

/// The fields of each child that is not a scalar, if they all describe cells.
fn fields_of_children(node: &Node) -> Option<Vec<CellFields>> {
    let cells = node.children.iter().filter(|child| {
        !child.is_scalar()
            && (child.kind != NodeKind::Element
                || child.name == node.children[node.children.len() / 2].name)
    });
    cells.map(fields).collect()
}

fn fields(cell: &Node) -> Option<CellFields> {
    let mut fields = CellFields::default();
    if let (NodeKind::List, [row, column, value]) = (cell.kind, &cell.children[..]) {
        fields.row = Some(number(row)?);
        fields.column = Some(number(column)?);
        fields.value = Some(number(value)?);
        return Some(fields);
    } else if cell.kind == NodeKind::List && !cell.children.is_empty() {
        return None;
    }
    for member in &cell.children {
        let name = normalised_name(&member.name);
        match &member.children[..] {
            [row, column] if list_contains(POSITION_KEYS, &name) => {
                (fields.row, fields.column) = (number(row), number(column))
            }
            marks if list_contains(MARKS_KEYS, &name) => {
                fields.marks = marks.iter().filter_map(number).filter_map(Digit::new).collect()
            }
            _ if list_contains(ROW_KEYS, &name) => fields.row = number(member),
            _ if list_contains(COLUMN_KEYS, &name) => fields.column = number(member),
            _ if name.is_empty()
                || list_contains(VALUE_KEYS, &name)
                    && boolean(member).is_none_or(|_| number(member).is_some()) =>
            {
                fields.value = Some(number(member)?)
            }
            _ if list_contains(GIVEN_KEYS, &name) || name == "clue" => {
                fields.is_given = boolean(member)
            }
            _ if list_contains(EDITABLE_KEYS, &name) => {
                fields.is_given = boolean(member).map(|is_editable| !is_editable)
            }
            _ if list_contains(ORIGIN_KEYS, &name) => {
                let origin = normalised_name(&member.content().text);
                fields.origin = fields
                    .origin
                    .or(ORIGINS.iter().position(|words| list_contains(words, &origin)));
            }
            _ => fields.has_region |= name == "region",
        }
    }
    Some(fields)
}

/// A small number, or 0 for any way to write a blank.
fn number(node: &Node) -> Option<u8> {
    let symbol = lists::symbol(node)?;
    let number = symbol.ordinal().filter(|_| !symbol.is_letter()).map(|number| number as u8);
    if symbol.is_blank() { Some(0) } else { number }
}

fn boolean(node: &Node) -> Option<bool> {
    match &node.content().text.trim_ascii().to_ascii_lowercase()[..] {
        b"true" | b"yes" => Some(true),
        b"false" | b"no" => Some(false),
        _ => lists::symbol(node)
            .filter(|symbol| matches!(symbol, Symbol::Char(b'0' | b'1')))
            .map(|symbol| !symbol.is_blank()),
    }
}

/// Separates a board's givens from the player's digits, if a member of `record` is a mask that says
/// which are which.
pub(crate) fn apply_mask(record: &Node, entry: &mut Entry) {
    let (board, shape) = (entry.puzzle.givens(), entry.puzzle.shape());
    let mask = |member: &Node| {
        if member.children.is_empty() {
            return None;
        }
        let name = normalised_name(&member.name);
        let is_inverse = list_contains(EDITABLE_KEYS, &name);
        if !is_inverse && !list_contains(GIVEN_KEYS, &name) {
            return None;
        }
        let flags = member.children.iter().flat_map(|row| {
            if row.is_scalar() { std::slice::from_ref(row) } else { &row.children }
        });
        let flags: Vec<bool> = flags
            .map(|flag| boolean(flag).map(|is_set| is_set != is_inverse))
            .collect::<Option<_>>()?;
        let flags_only_digits =
            flags.iter().zip(board.as_bytes()).all(|(&flag, &value)| !flag || value > 0);
        let game_cell = |(&value, &is_given)| GameCell::new(value, is_given, DigitSet::EMPTY);
        let game_cells: Vec<GameCell> =
            board.as_bytes().iter().zip(&flags).map(game_cell).collect();
        game_entry(&game_cells, shape, entry.line, entry.layout)
            .filter(|_| flags_only_digits && flags.contains(&true))
    };
    if let Some(game) = record.children.iter().find_map(mask) {
        *entry = game.in_alphabet(entry.alphabet);
    }
}
