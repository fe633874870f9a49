//! A puzzle as a link that opens it in SudokuPad, to play in a browser.
//!
//! The link holds the whole puzzle, as the JSON of f-puzzles compressed by lz-string.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::figure::Figure;
use super::rule_graphics::COLORED_LINES;
use crate::grid::rules::layout::{RuleLayout, ray};
use crate::grid::rules::{MAX_VARIANT_SIZE, MEANING_OF_MARKS, RuleKind, Surroundings};
use crate::grid::{Cell, Digit, DigitSet, Puzzle, Rule, Shape};

const ADDRESS: &str = "https://sudokupad.app/fpuzzles";

/// The rules that are a key with the value `true`.
const SWITCHES: [(RuleKind, &str); 9] = [
    (RuleKind::DIAGONAL, "diagonal+"),
    (RuleKind::DIAGONAL, "diagonal-"),
    (RuleKind::DIAGONAL_UP, "diagonal+"),
    (RuleKind::DIAGONAL_DOWN, "diagonal-"),
    (RuleKind::ANTI_KNIGHT, "antiknight"),
    (RuleKind::ANTI_KING, "antiking"),
    (RuleKind::DISJOINT, "disjointgroups"),
    (RuleKind::NON_CONSECUTIVE, "nonconsecutive"),
    (RuleKind::ALL_WHITE, "nonconsecutive"),
];

/// The rules that are a line, with their keys.
const LINES: [(RuleKind, &str); 6] = [
    (RuleKind::THERMO, "thermometer"),
    (RuleKind::WHISPER, "whispers"),
    (RuleKind::RENBAN, "renban"),
    (RuleKind::PALINDROME, "palindrome"),
    (RuleKind::BETWEEN, "betweenline"),
    (RuleKind::REGION_SUM, "regionsumline"),
];

/// Why a puzzle cannot be written as a link.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The puzzle is several grids that overlap, or a grid larger than 16x16.
    #[error("a link holds only a single grid of up to 16x16, and this is {}", .0.description())]
    Shape(Shape),
    /// The format has no such rule, or none on these cells or beside the puzzle's other rules.
    #[error("a link cannot hold the rule `{0}`")]
    Rule(Box<Rule>),
    /// The cell's pencil marks or lists of digits allow none. The format would take that to allow all.
    #[error("a link cannot say that {0} allows no digit at all")]
    NoDigit(Cell),
}

impl Figure<'_> {
    /// A link to play the puzzle in SudokuPad. It reads back with the same givens, pencil marks and
    /// rules, except that a rule which marks single cells may then be one rule for each cell.
    ///
    /// A [filled](Self::filled) grid is not shown. It is the solution that the player is checked against.
    ///
    /// ```
    /// use sudoku::{Puzzle, printer::Figure};
    ///
    /// let puzzle: Puzzle = "...3..4114..3...; diagonal".parse()?;
    /// assert_eq!(Figure::new(&puzzle).link()?.parse::<Puzzle>()?, puzzle);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn link(&self) -> Result<String, LinkError> {
        let (shape, layout) = (self.shape(), self.puzzle.layout());
        if shape.is_overlapping() || shape.size() > MAX_VARIANT_SIZE {
            return Err(LinkError::Shape(shape));
        }
        let mut writer = KeyWriter { layout, keys: Map::new() };
        for rule in layout.rules {
            writer.add(rule).ok_or_else(|| LinkError::Rule(rule.clone().into()))?;
        }
        if let Some(cell) = shape.cells().find(|&cell| allowed_digits(self.puzzle, cell).is_empty())
        {
            return Err(LinkError::NoDigit(cell));
        }
        let cells = Vec::from_iter(shape.cells().map(|cell| cell_object(self.puzzle, cell)));
        writer.keys.insert("grid".into(), json!(Vec::from_iter(cells.chunks(shape.size()))));
        let mut sentences = layout.meanings();
        if self.puzzle.has_marks() && !writer.has(RuleKind::DIGITS) {
            sentences.push(MEANING_OF_MARKS.into());
        }
        if !sentences.is_empty() {
            writer.keys.insert("ruleset".into(), sentences.join("\n").into());
        }
        if let Some(solution) = self.filled {
            writer.keys.insert("solution".into(), json!(solution.as_bytes()));
        }
        // The size must come first, since programs know a payload by how it starts.
        let text =
            format!("{{\"size\":{},{}", shape.size(), &Value::from(writer.keys).to_string()[1..]);
        Ok(ADDRESS.to_owned() + lz_str::compress_to_base64(&text).trim_end_matches('='))
    }
}

/// A cell with its given or the digits that it is limited to, and its region unless that is its usual box.
fn cell_object(puzzle: &Puzzle, cell: Cell) -> Value {
    let (shape, mut object) = (puzzle.shape(), Map::new());
    if let Some(digit) = puzzle.givens().get(cell) {
        object.extend([("value".into(), digit.get().into()), ("given".into(), true.into())]);
    }
    let allowed = allowed_digits(puzzle, cell);
    if allowed != shape.digits() {
        object.insert("givenPencilMarks".into(), allowed.iter().map(Digit::get).collect());
    }
    if Shape::of_size(shape.size()) != Ok(shape) {
        object.insert("region".into(), json!(puzzle.layout().region_of(cell)));
    }
    object.into()
}

/// The digits that a cell's pencil marks and its `digits` rules all allow.
fn allowed_digits(puzzle: &Puzzle, cell: Cell) -> DigitSet {
    let marks = puzzle.givens().get(cell).map_or(puzzle.allowed(cell), |_| puzzle.shape().digits());
    let lists = puzzle
        .rules()
        .iter()
        .filter(|rule| rule.kind == RuleKind::DIGITS && rule.cells.contains(&cell));
    let digits = |rule: &Rule| {
        DigitSet::from_iter(rule.numbers.iter().filter_map(|&number| Digit::new(number as u8)))
    };
    lists.fold(marks, |allowed, rule| allowed & digits(rule))
}

/// Collects the keys for the rules of a puzzle.
struct KeyWriter<'a> {
    layout: RuleLayout<'a>,
    keys: Map<String, Value>,
}

impl KeyWriter<'_> {
    /// Adds a rule. Returns `None` if the format cannot hold it.
    fn add(&mut self, rule: &Rule) -> Option<()> {
        let (cells, size) = (&rule.cells[..], self.layout.shape.size());
        match rule.kind {
            // The cells have these.
            RuleKind::REGIONS | RuleKind::NO_BOXES | RuleKind::DIGITS => {}
            // In this format, a dot exempts its cells.
            RuleKind::NON_CONSECUTIVE if self.has(RuleKind::WHITE) || self.has(RuleKind::BLACK) => {
                return None;
            }
            RuleKind::ALL_XV => self.push("negative", "xv".into()),
            RuleKind::ALL_BLACK => self.add_all_black_dots()?,
            RuleKind::WINDOKU => {
                for window in self.layout.windows() {
                    self.push("extraregion", json!({ "cells": names(&window.cells) }));
                }
            }
            RuleKind::GROUP if cells.len() == size => self.push_on_cells("extraregion", rule),
            RuleKind::CAGE | RuleKind::GROUP => self.push_on_cells("killercage", rule),
            RuleKind::WHITE if rule.is_adjacent_pair() => self.push_on_cells("difference", rule),
            RuleKind::BLACK if rule.is_adjacent_pair() => self.push_on_cells("ratio", rule),
            RuleKind::X | RuleKind::V if rule.is_adjacent_pair() => self
                .push("xv", json!({ "cells": names(cells), "value": rule.name().to_uppercase() })),
            RuleKind::GREATER_THAN if rule.is_adjacent_pair() => {
                let signs =
                    if cells[0].row() == cells[1].row() { [">", "<"] } else { ["∨", "∧"] };
                let sign = signs[usize::from(cells[0] > cells[1])];
                self.push("text", json!({ "cells": names(cells), "value": sign, "fontC": "#000000", "size": 0.5 }))
            }
            RuleKind::ODD | RuleKind::EVEN | RuleKind::MINIMUM | RuleKind::MAXIMUM => names(cells)
                .into_iter()
                .for_each(|cell| self.push(rule.name(), json!({ "cell": cell }))),
            RuleKind::QUADRUPLE if is_square_of_four(cells) => {
                self.push("quadruple", json!({ "cells": names(cells), "values": rule.numbers[..] }))
            }
            RuleKind::CLONE => {
                let (original, copy) = cells.split_at(cells.len() / 2);
                self.push("clone", json!({ "cells": names(original), "cloneCells": names(copy) }))
            }
            RuleKind::ARROW => {
                // The line starts in the last cell of the bulb.
                let bulb = rule.numbers.first().map_or(1, |&length| usize::from(length));
                self.push(
                    "arrow",
                    json!({ "cells": names(&cells[..bulb]), "lines": [names(&cells[bulb - 1..])] }),
                )
            }
            RuleKind::SANDWICH => {
                let step = if cells[0].row() == cells[1].row() { (0, 1) } else { (1, 0) };
                self.push(
                    "sandwichsum",
                    json!({ "cell": name_before(cells[0], step), "value": number(rule) }),
                )
            }
            RuleKind::LITTLE_KILLER => self.add_little_killer(rule)?,
            kind if kind.is_global() => {
                let switches = SWITCHES.iter().filter(|&&(switch, _)| switch == kind);
                switches.clone().next()?;
                self.keys.extend(switches.map(|&(_, key)| (key.into(), true.into())));
            }
            _ => self.add_line(rule)?,
        }
        Some(())
    }

    fn has(&self, kind: RuleKind) -> bool {
        self.layout.rules.iter().any(|rule| rule.kind == kind)
    }

    /// Appends an item to the list of a key, unless it is there already.
    fn push(&mut self, key: &str, item: Value) {
        if let Value::Array(items) = self.keys.entry(key).or_insert(json!([]))
            && !items.contains(&item)
        {
            items.push(item);
        }
    }

    /// Appends a rule's cells, with its number if it has one.
    fn push_on_cells(&mut self, key: &str, rule: &Rule) {
        self.push(key, with_number(json!({ "cells": names(&rule.cells) }), rule));
    }

    /// The format forbids the ratios that the black dots have, or 2 if there are none.
    fn add_all_black_dots(&mut self) -> Option<()> {
        let ratios = |kind: RuleKind| {
            let rules = self.layout.rules.iter().filter(|rule| rule.kind == kind);
            BTreeSet::from_iter(rules.map(|rule| rule.numbers.first().copied().unwrap_or(2)))
        };
        let shown = Some(ratios(RuleKind::BLACK)).filter(|shown| !shown.is_empty());
        let is_same = ratios(RuleKind::ALL_BLACK) == shown.unwrap_or([2].into());
        is_same.then(|| self.push("negative", "ratio".into()))
    }

    /// A little killer must run along a whole diagonal.
    fn add_little_killer(&mut self, rule: &Rule) -> Option<()> {
        let (shape, first) = (self.layout.shape, rule.cells[0]);
        let directions = [("DR", (1, 1)), ("DL", (1, -1)), ("UR", (-1, 1)), ("UL", (-1, -1))];
        let (direction, step) = directions.into_iter().find(|&(_, (down, right))| {
            shape.step(first, (-down, -right)).is_none()
                && ray(shape, first, (down, right)).eq(rule.cells.iter().copied())
        })?;
        let item = json!({ "cell": name_before(first, step), "direction": direction, "cells": names(&rule.cells) });
        self.push("littlekillersum", with_number(item, rule));
        Some(())
    }

    fn add_line(&mut self, rule: &Rule) -> Option<()> {
        let &(_, key) = LINES.iter().find(|&&(kind, _)| kind == rule.kind)?;
        let lines = [names(&rule.cells)];
        self.push(key, with_number(json!({ "lines": lines }), rule));
        // The lines that f-puzzles did not have at first are visible only if they are drawn too.
        let colored = COLORED_LINES
            .iter()
            .find(|&&(kind, ..)| kind == rule.kind && kind != RuleKind::PALINDROME);
        if let Some((_, [red, green, blue], _)) = colored {
            let color = format!("#{red:02X}{green:02X}{blue:02X}");
            self.push(
                "line",
                json!({ "lines": lines, "outlineC": color, "width": 0.3, "isNewConstraint": true }),
            );
        }
        Some(())
    }
}

/// The rule's number as the format writes it, which is as a string.
fn number(rule: &Rule) -> Option<String> {
    rule.numbers.first().map(u16::to_string)
}

fn with_number(mut item: Value, rule: &Rule) -> Value {
    if let Some(number) = number(rule) {
        item["value"] = number.into();
    }
    item
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| name_before(cell, (0, 0))).collect()
}

/// The name of the place from which a step leads to `cell`. It may lie outside the grid.
fn name_before(cell: Cell, (down, right): (isize, isize)) -> String {
    format!("R{}C{}", cell.row() as isize + 1 - down, cell.column() as isize + 1 - right)
}

/// Whether the cells, which are in reading order, are the four around one point.
fn is_square_of_four(cells: &[Cell]) -> bool {
    let offset =
        |cell: &Cell| (cell.row() - cells[0].row(), cell.column().wrapping_sub(cells[0].column()));
    cells.iter().map(offset).eq([(0, 0), (0, 1), (1, 0), (1, 1)])
}
