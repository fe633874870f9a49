//! Variants in the ipuz format, where `kind` names the variant, and `zones` and `cages` list cells.

use serde_json::Value;

use super::node::Node;
use crate::grid::rules::{RuleErrorKind, RuleKind};
use crate::grid::{Cell, DigitSet, Rule, Shape};
use crate::parser::apps::{json_number, list};
use crate::parser::cells::{GameCell, game_entry, maps, variant_shape, with_rules};
use crate::parser::matching::Match;
use crate::parser::types::{Entry, Fault, Layout};

const DAMAGED: Fault = Fault::Encoded("an ipuz variant");

/// The puzzle in a node, if it is in ipuz and has rules or styles. A classic ipuz puzzle is read
/// like any other JSON.
pub(crate) fn read(node: &Node) -> Option<Match> {
    let kinds = node.member(b"kind")?.children.iter().filter_map(|kind| {
        let name = str::from_utf8(&kind.text).ok()?.split_once("ipuz.org/sudoku")?.1;
        name.trim_start_matches('/').split('#').next()
    });
    let kinds: Vec<&str> = kinds.collect();
    if kinds.is_empty() {
        return None;
    }
    let json = node.to_json();
    let is_plain = kinds.iter().all(|kind| ["", "wordoku"].contains(kind))
        && json["boxes"] != false
        && !list(&json["puzzle"]).iter().flat_map(list).any(Value::is_object)
        && ["zones", "cages"].iter().all(|key| list(&json[key]).is_empty());
    if is_plain {
        return None;
    }
    let read = || {
        let entry = givens(&json, node.line).filter(|_| node.is_whole).ok_or(DAMAGED)?;
        Ok((rules(&json, &kinds, entry.puzzle.shape())?, entry))
    };
    let make_error = |fault| node.span().error(fault);
    let entry = read().map_err(make_error);
    let entry =
        entry.and_then(|(rules, entry)| with_rules(entry, rules, |_, fault| make_error(fault)));
    Some(Match { last: node.last_line, ..Match::declared(entry, "from ipuz") })
}

fn givens(json: &Value, line: u64) -> Option<Entry> {
    let rows = list(&json["puzzle"]);
    let symbols = json["charset"].as_str().unwrap_or("123456789ABCDEFG");
    let game_cell = |cell: &Value| {
        let cell = cell.get("given").or(cell.get("cell")).unwrap_or(cell);
        let value = match cell
            .as_str()
            .filter(|text| text.len() == 1)
            .and_then(|symbol| symbols.find(symbol))
        {
            _ if cell.is_null() || cell.is_object() || *cell == json["empty"] => 0,
            Some(index) => index + 1,
            None => json_number(cell)?.into(),
        };
        (value <= rows.len()).then(|| GameCell::new(value as u8, true, DigitSet::EMPTY))
    };
    if rows.iter().any(|row| list(row).len() != rows.len()) {
        return None;
    }
    let game_cells: Vec<GameCell> =
        rows.iter().flat_map(list).map(game_cell).collect::<Option<_>>()?;
    game_entry(&game_cells, variant_shape(rows.len()).ok()?, line, Layout::Rows)
}

fn rules(json: &Value, kinds: &[&str], shape: Shape) -> Result<Vec<Rule>, Fault> {
    let mut zones: Vec<Vec<Cell>> =
        list(&json["zones"]).iter().map(cells).collect::<Option<_>>().ok_or(DAMAGED)?;
    let mut rules = Vec::new();
    for &kind in kinds {
        match kind {
            "diagonalsudoku" => rules.push(RuleKind::DIAGONAL.into()),
            "hypersudoku" if zones.is_empty() => rules.push(RuleKind::WINDOKU.into()),
            "jigsawsudoku" if zones.len() < shape.size() => return Err(DAMAGED),
            "killersudoku" if list(&json["cages"]).is_empty() => return Err(DAMAGED),
            "" | "wordoku" | "hypersudoku" | "jigsawsudoku" | "killersudoku" | "latinsquare" => {}
            _ => return Err(Fault::Rule(RuleErrorKind::unknown(kind.as_bytes()))),
        }
    }
    if json["boxes"] == false
        || ["jigsawsudoku", "latinsquare"].iter().any(|kind| kinds.contains(kind))
    {
        let first = &zones[..shape.size().min(zones.len())];
        let labels: Vec<_> = shape
            .cells()
            .map(|cell| first.iter().position(|region| region.contains(&cell)))
            .collect();
        let is_jigsaw = labels.iter().all(Option::is_some);
        if is_jigsaw {
            zones.drain(..first.len());
            rules.push(Rule::regions(labels));
        } else {
            rules.push(RuleKind::NO_BOXES.into());
        }
    }
    for (cell, cell_json) in shape.cells().zip(list(&json["puzzle"]).iter().flat_map(list)) {
        rules.extend(inequality_signs(&cell_json["style"], cell, shape)?);
    }
    rules.extend(zones.into_iter().map(|cells| Rule::new(RuleKind::GROUP, [], cells)));
    for cage in list(&json["cages"]) {
        if cage.get("operator").is_some_and(|operator| operator != "+") {
            return Err(Fault::Rule(RuleErrorKind::unknown(b"calcudoku")));
        }
        rules.extend(maps::cage_or_group(
            json_number(&cage["value"]).unwrap_or(0),
            cells(cage).ok_or(DAMAGED)?,
        ));
    }
    Ok(rules)
}

/// The signs of inequality that a cell's style draws on its top, right, bottom or left side.
fn inequality_signs(style: &Value, cell: Cell, shape: Shape) -> Result<Vec<Rule>, Fault> {
    if style.get("equal").is_some() {
        return Err(Fault::Rule(RuleErrorKind::unknown(b"equal")));
    }
    let mut rules = Vec::new();
    for (key, is_greater) in [("greaterthan", true), ("lessthan", false)] {
        for side in style[key].as_str().unwrap_or_default().chars() {
            let step = "TRBL".find(side).map(|index| [(-1, 0), (0, 1), (1, 0), (0, -1)][index]);
            let other = step.and_then(|step| shape.step(cell, step)).ok_or(DAMAGED)?;
            rules.push(Rule::new(
                RuleKind::GREATER_THAN,
                [],
                if is_greater { [cell, other] } else { [other, cell] },
            ));
        }
    }
    Ok(rules)
}

/// The cells of a zone or a cage, which lists its `cells` or is a `rect`. In each position the
/// column comes first, and both count from 1.
fn cells(group: &Value) -> Option<Vec<Cell>> {
    let coordinates = |value| {
        list(value)
            .iter()
            .map(|number| u8::try_from(json_number(number)?).ok()?.checked_sub(1))
            .collect::<Option<Vec<u8>>>()
    };
    if let [left, top, right, bottom] = coordinates(&group["rect"])?[..] {
        return Some(
            (top..=bottom)
                .flat_map(|row| (left..=right).map(move |column| Cell::new(row, column)))
                .collect(),
        );
    }
    let cell = |pair| {
        if let [column, row] = coordinates(pair)?[..] { Some(Cell::new(row, column)) } else { None }
    };
    list(&group["cells"]).iter().map(cell).collect()
}
