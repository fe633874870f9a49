//! The JSON of f-puzzles: a `size`, a `grid` of objects, and a key for each kind of rule.

use std::collections::HashSet;

use serde_json::Value;

use crate::grid::rules::{MAX_RULES, MEANING_OF_MARKS, RuleErrorKind, RuleKind, layout};
use crate::grid::{Cell, Digit, DigitSet, Puzzle, Rule, Shape};
use crate::parser::cells::{GameCell, fit, game_entry, maps, variant_shape};
use crate::parser::matching::{Content, Match, ReadingMethod};
use crate::parser::names::list_contains;
use crate::parser::types::{Entry, Fault, Layout, ParseError};

pub(crate) const DAMAGED: Fault = Fault::Encoded("a puzzle from f-puzzles");

/// The caveats for a puzzle that may have rules which were not read.
const DRAWINGS_CAVEAT: &str = "its drawings may stand for rules, and were not read";
const PROSE_CAVEAT: &str = "its written description may have rules that were not read";

/// The keys that hold no rule.
const IGNORED_KEYS: &str = "size grid title author ruleset solution disabledlogic truecandidatesoptions fogofwar foglight highlightConflicts";
/// The keys whose value must be a list of rules.
const RULE_LIST_KEYS: &str = "negative killercage extraregion thermometer renban whispers palindrome betweenline regionsumline arrow difference ratio xv littlekillersum sandwichsum odd even minimum maximum quadruple clone";
/// The keys whose value is a list of drawings.
const DRAWING_KEYS: &str = "line circle rectangle text cage";

/// The keys that mark a drawing as only the picture of a rule that is listed elsewhere.
const COPY_TAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];

/// Makes the match for a puzzle. If the puzzle has unread drawings or prose and is not proper
/// without them, they must hold rules, so the match is an error.
pub(crate) fn to_match(entry: Result<Entry, ParseError>, description: &'static str) -> Match {
    let mut found = Match::declared(entry, description);
    if let Content::Puzzle(entry, description) = &mut found.content
        && let Some(caveat) = entry.static_caveat()
    {
        if fit::is_proper(&entry.puzzle) == Some(false) {
            return Match::invalid(ParseError::new(Fault::UnreadRules(caveat), entry.line, 1));
        } else if caveat == DRAWINGS_CAVEAT {
            *description =
                ReadingMethod::Assumed("without its drawings, which may stand for rules".into());
        }
    }
    found
}

/// Reads a puzzle. An error comes with the name of the key that caused it.
pub(crate) fn entry(json: &Value, line: u64) -> Result<Entry, (String, Fault)> {
    let size =
        json_number(&json["size"]).ok_or(DAMAGED).and_then(|size| variant_shape(size.into()));
    let mut parser = KeyParser {
        shape: size.map_err(|fault| ("size".into(), fault))?,
        json,
        rules: Vec::new(),
        has_drawings: false,
    };
    let mut entry = parser.read_grid(line).ok_or(("grid".into(), DAMAGED))?;
    let mut rule_keys = vec!["grid"; parser.rules.len()];
    for (key, value) in json.as_object().into_iter().flatten() {
        parser.add(key, value).map_err(|fault| (key.clone(), fault))?;
        rule_keys.resize(parser.rules.len(), key);
    }
    let key_of_rule = |index: usize| rule_keys.get(index).copied().unwrap_or_default().to_owned();
    entry.puzzle = entry
        .puzzle
        .with_rules(parser.rules)
        .map_err(|error| (key_of_rule(error.index), Fault::Rule(error.kind)))?;
    let prose = json["ruleset"].as_str().unwrap_or_default();
    entry.puzzle = with_stated_windoku(entry.puzzle, prose);
    // A link that this program writes has a sentence for each kind of rule in its keys.
    let is_read = |line: &str| {
        line.trim().is_empty() || line == MEANING_OF_MARKS || RuleKind::is_meaning(line)
    };
    let has_prose = !prose.lines().all(is_read);
    entry.set_caveat(
        parser.has_drawings.then_some(DRAWINGS_CAVEAT).or(has_prose.then_some(PROSE_CAVEAT)),
    );
    Ok(entry)
}

/// The format has windows only as extra regions. They are the rule `windoku` if the prose says so.
fn with_stated_windoku(puzzle: Puzzle, prose: &str) -> Puzzle {
    let (layout, windoku) = (puzzle.layout(), Rule::from(RuleKind::WINDOKU));
    let windows =
        if prose.contains(&layout.meaning(&windoku)) { layout.windows() } else { Vec::new() };
    if windows.is_empty() || !windows.iter().all(|window| puzzle.rules().contains(window)) {
        return puzzle;
    }
    let others = puzzle.rules().iter().filter(|rule| !windows.contains(rule)).cloned();
    let mut rules = Vec::from_iter(others.chain([windoku]));
    rules.sort_unstable();
    let shape = puzzle.shape();
    puzzle.with_valid_rules(shape, rules)
}

/// Collects the rules of a puzzle, key by key.
struct KeyParser<'a> {
    shape: Shape,
    json: &'a Value,
    rules: Vec<Rule>,
    /// Whether some drawing that was not read may be a rule.
    has_drawings: bool,
}

impl KeyParser<'_> {
    /// Reads the cells, and adds the rules for their regions and their allowed digits. Those digits are
    /// pencil marks instead if the prose says so.
    fn read_grid(&mut self, line: u64) -> Option<Entry> {
        let shape = self.shape;
        let rows = list(&self.json["grid"]);
        if rows.len() != shape.size() || rows.iter().any(|row| list(row).len() != shape.size()) {
            return None;
        }
        let mut game_cells = Vec::new();
        let mut regions = Vec::new();
        let mut marks = Vec::new();
        let has_marks = shape.has_same_cells(Shape::CLASSIC)
            && self.json["ruleset"].as_str().is_some_and(|prose| prose.contains(MEANING_OF_MARKS));
        for (cell, object) in shape.cells().zip(rows.iter().flat_map(list)) {
            let digits = |key| list(&object[key]).iter().filter_map(digit).collect::<DigitSet>();
            let is_given = flag(&object["given"])?;
            let value = digit(&object["value"]);
            if is_given && value.is_none() && flag(&object["value"]) != Some(false) {
                return None;
            }
            game_cells.push(GameCell::new(
                value.map_or(0, Digit::get),
                is_given,
                digits("centerPencilMarks"),
            ));
            regions.push(object.get("region").map_or(Some(shape.box_of(cell) as u16), json_number));
            let allowed = digits("givenPencilMarks");
            if has_marks {
                marks.push(if allowed.is_empty() { shape.digits() } else { allowed });
            } else if !allowed.is_empty() {
                self.rules.push(Rule::digits(allowed, shape, vec![cell]));
            }
        }
        // The format has any other boxes than the usual ones only as regions.
        let mut with_boxes =
            (2..shape.size()).filter_map(|width| Shape::with_box_width(shape.size(), width));
        let shape = with_boxes
            .find(|&other| maps::regions(other, regions.clone()).is_none())
            .unwrap_or(shape);
        self.shape = shape;
        self.rules.extend(maps::regions(shape, regions));
        let mut entry = game_entry(&game_cells, shape, line, Layout::Line)?;
        if has_marks {
            entry.puzzle = entry.puzzle.with_marks(|cell| marks[shape.index(cell)]);
        }
        Some(entry)
    }

    /// Adds the rules of one top-level key.
    fn add(&mut self, key: &str, value: &Value) -> Result<(), Fault> {
        let has_dots =
            || ["difference", "ratio"].iter().any(|key| !list(&self.json[key]).is_empty());
        let kind = match key {
            _ if list_contains(IGNORED_KEYS, key) || flag(value) == Some(false) => return Ok(()),
            "diagonal+" => RuleKind::DIAGONAL_UP,
            "diagonal-" => RuleKind::DIAGONAL_DOWN,
            "antiknight" => RuleKind::ANTI_KNIGHT,
            "antiking" => RuleKind::ANTI_KING,
            "disjointgroups" => RuleKind::DISJOINT,
            "nonconsecutive" if has_dots() => RuleKind::ALL_WHITE,
            "nonconsecutive" => RuleKind::NON_CONSECUTIVE,
            _ if list(value).len() > MAX_RULES && !list_contains(DRAWING_KEYS, key) => {
                return Err(Fault::Rule(RuleErrorKind::TooMany));
            }
            _ if list_contains(RULE_LIST_KEYS, key) && !value.is_array() => return Err(DAMAGED),
            _ if *value == true => return Err(Fault::Rule(RuleErrorKind::unknown(key.as_bytes()))),
            _ => return list(value).iter().try_for_each(|item| self.add_item(key, item)),
        };
        flag(value).ok_or(DAMAGED)?;
        self.rules.push(kind.into());
        Ok(())
    }

    /// Adds the rules of one item in the list of a key.
    fn add_item(&mut self, key: &str, item: &Value) -> Result<(), Fault> {
        let value = json_number(&item["value"]);
        let members = || cells(&item["cells"]);
        let rule_on_cells =
            |kind, numbers: Option<u16>| Ok::<_, Fault>(Rule::new(kind, numbers, members()?));
        let rule_on_one_cell = |kind| Ok::<_, Fault>(Rule::new(kind, [], [cell(&item["cell"])?]));
        let rule = match key {
            "negative" => return self.add_negative(item.as_str().unwrap_or_default()),
            "killercage" => {
                self.has_drawings |=
                    value.is_none() && !is_empty(&item["value"]) && !is_metadata(item);
                maps::cage_or_group(value.unwrap_or(0), members()?).filter(|_| !is_metadata(item))
            }
            "extraregion" => Some(rule_on_cells(RuleKind::GROUP, None)?),
            "thermometer" => return self.add_lines(RuleKind::THERMO, None, item),
            "renban" => return self.add_lines(RuleKind::RENBAN, None, item),
            "whispers" => return self.add_lines(RuleKind::WHISPER, value, item),
            "palindrome" => return self.add_lines(RuleKind::PALINDROME, None, item),
            "betweenline" => return self.add_lines(RuleKind::BETWEEN, None, item),
            "regionsumline" => return self.add_lines(RuleKind::REGION_SUM, None, item),
            "arrow" => return self.add_lines(RuleKind::ARROW, None, item),
            "difference" => {
                Some(rule_on_cells(RuleKind::WHITE, value.filter(|&difference| difference != 1))?)
            }
            "ratio" => Some(rule_on_cells(RuleKind::BLACK, value.filter(|&ratio| ratio != 2))?),
            "xv" | "littlekillersum" | "sandwichsum" if is_empty(&item["value"]) => None,
            "xv" => {
                let kind =
                    item["value"].as_str().and_then(|letter| RuleKind::named(letter.as_bytes()));
                Some(rule_on_cells(
                    kind.filter(|&kind| matches!(kind, RuleKind::X | RuleKind::V))
                        .ok_or(DAMAGED)?,
                    None,
                )?)
            }
            "littlekillersum" => Some(self.little_killer(item).ok_or(DAMAGED)?),
            "sandwichsum" => Some(self.sandwich(item).ok_or(DAMAGED)?),
            "odd" => Some(rule_on_one_cell(RuleKind::ODD)?),
            "even" => Some(rule_on_one_cell(RuleKind::EVEN)?),
            "minimum" => Some(rule_on_one_cell(RuleKind::MINIMUM)?),
            "maximum" => Some(rule_on_one_cell(RuleKind::MAXIMUM)?),
            "quadruple" => {
                let digits: Vec<u16> = list(&item["values"])
                    .iter()
                    .map(json_number)
                    .collect::<Option<_>>()
                    .ok_or(DAMAGED)?;
                Some(Rule::new(RuleKind::QUADRUPLE, digits, members()?))
                    .filter(|rule| !rule.numbers.is_empty())
            }
            "clone" => match [members()?, cells(&item["cloneCells"])?] {
                both if both[0].len() == both[1].len() => {
                    Some(Rule::new(RuleKind::CLONE, [], both.concat()))
                }
                _ => return Err(DAMAGED),
            },
            _ if list_contains(DRAWING_KEYS, key) => self.read_drawing(key, item),
            _ => return Err(Fault::Rule(RuleErrorKind::unknown(key.as_bytes()))),
        };
        self.rules.extend(rule);
        Ok(())
    }

    /// Adds a negative constraint, which says that all marks of some kind are shown. If the black
    /// dots have custom ratios, it applies to each of those ratios.
    fn add_negative(&mut self, name: &str) -> Result<(), Fault> {
        match name {
            "xv" => self.rules.push(RuleKind::ALL_XV.into()),
            "ratio" => {
                let dots = list(&self.json["ratio"]).iter().take(MAX_RULES);
                let mut ratios: Vec<_> = dots
                    .map(|dot| json_number(&dot["value"]).filter(|&ratio| ratio != 2))
                    .collect();
                ratios.sort_unstable();
                ratios.dedup();
                ratios.resize(ratios.len().max(1), None);
                self.rules.extend(
                    ratios.into_iter().map(|ratio| Rule::new(RuleKind::ALL_BLACK, ratio, [])),
                );
            }
            _ if list_contains(IGNORED_KEYS, name) => {}
            _ => {
                return Err(Fault::Rule(RuleErrorKind::unknown(
                    format!("negative {name}").as_bytes(),
                )));
            }
        }
        Ok(())
    }

    fn add_lines(
        &mut self,
        kind: RuleKind,
        number: Option<u16>,
        item: &Value,
    ) -> Result<(), Fault> {
        let lines = item["lines"].as_array().filter(|lines| lines.iter().all(Value::is_array));
        for line in lines.ok_or(DAMAGED)?.iter().filter(|line| list(line).len() > 1) {
            let mut line = cells(line)?;
            self.rules.push(match kind {
                // The line starts in the bulb.
                RuleKind::ARROW => {
                    let bulb = cells(&item["cells"])?;
                    let length = (bulb.len() != 1).then_some(bulb.len() as u16);
                    Rule::new(kind, length, [&bulb, &line[1..]].concat())
                }
                // A line that is drawn as a loop comes back to its own cells.
                RuleKind::RENBAN => {
                    let mut seen = HashSet::new();
                    line.retain(|&cell| seen.insert(cell));
                    Rule::new(kind, [], line)
                }
                _ => Rule::new(kind, number, line),
            });
        }
        Ok(())
    }

    fn little_killer(&self, item: &Value) -> Option<Rule> {
        let (row, column) = coordinates(&item["cell"])?;
        let step = match item["direction"].as_str()? {
            "UL" => (-1, -1),
            "UR" => (-1, 1),
            "DL" => (1, -1),
            "DR" => (1, 1),
            _ => return None,
        };
        let inside = |line: u8, by: isize| line.checked_add_signed(by as i8 - 1);
        let first = Cell::new(inside(row, step.0)?, inside(column, step.1)?);
        let cells: Vec<Cell> = layout::ray(self.shape, first, step).collect();
        Some(Rule::new(RuleKind::LITTLE_KILLER, [json_number(&item["value"])?], cells))
    }

    fn sandwich(&self, item: &Value) -> Option<Rule> {
        let (sum, (row, column)) = (json_number(&item["value"])?, coordinates(&item["cell"])?);
        match [row, column].map(|line| (1..=self.shape.size()).contains(&line.into())) {
            [true, false] => Some(Rule::sandwich(sum, true, row - 1)),
            [false, true] => Some(Rule::sandwich(sum, false, column - 1)),
            _ => None,
        }
    }

    /// Returns the rule of an inequality sign between two neighbours, which is the only drawing
    /// whose meaning is certain. Sets `has_drawings` for any other that may be a rule.
    fn read_drawing(&mut self, key: &str, item: &Value) -> Option<Rule> {
        let is_copy = COPY_TAGS.iter().any(|tag| item.get(tag).is_some());
        let sign = greater_than(item).filter(|_| key == "text" && !is_copy);
        self.has_drawings |= sign.is_none() && !is_copy && !(key == "cage" && is_metadata(item));
        sign
    }
}

/// Reads an inequality sign. After a clockwise rotation by its angle, it points at the smaller
/// digit.
fn greater_than(item: &Value) -> Option<Rule> {
    let signs = [[">", "＞"], ["v", "∨"], ["<", "＜"], ["^", "∧"]];
    let sign = signs.iter().position(|forms| forms.iter().any(|form| item["value"] == *form))?;
    let turns = item["angle"].as_f64().unwrap_or(0.0) / 90.0;
    let direction = (sign as i64 + (turns % 4.0) as i64).rem_euclid(4);
    let [a, b] = cells(&item["cells"]).ok()?[..] else { return None };
    let step = |from: Cell, to: Cell| {
        (to.row() as isize - from.row() as isize, to.column() as isize - from.column() as isize)
    };
    let pointed_step = [(0, 1), (1, 0), (0, -1), (-1, 0)][direction as usize];
    let pair = [[a, b], [b, a]].into_iter().find(|&[from, to]| step(from, to) == pointed_step)?;
    (turns.fract() == 0.0).then(|| Rule::new(RuleKind::GREATER_THAN, [], pair))
}

/// Whether a cage only carries metadata such as a title, or marks fog.
fn is_metadata(cage: &Value) -> bool {
    cage["value"]
        .as_str()
        .is_some_and(|value| value.contains(':') || list_contains("FOW FOGLIGHT", value))
}

fn is_empty(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

/// The items of an array. Any other value has none.
pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A whole number, which may be written as a JSON number or as a string.
pub(crate) fn json_number(value: &Value) -> Option<u16> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    Some(number as u16).filter(|&whole| f64::from(whole) == number)
}

/// Reads a boolean, in any of the ways in which programs write one.
fn flag(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(is_on) => Some(*is_on),
        Value::String(word) if list_contains("true false", word) => word.parse().ok(),
        _ if is_empty(value) || value.as_array().is_some_and(Vec::is_empty) => Some(false),
        _ => json_number(value).filter(|&flag| flag <= 1).map(|flag| flag == 1),
    }
}

fn digit(value: &Value) -> Option<Digit> {
    Digit::new(json_number(value)?.try_into().ok()?)
}

/// The row and the column of a name such as `R0C3`. They count from 1, and may lie outside the
/// grid.
fn coordinates(name: &Value) -> Option<(u8, u8)> {
    let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

fn cell(name: &Value) -> Result<Cell, Fault> {
    name.as_str()
        .and_then(|name| crate::grid::rules::parse_cell_name(name.as_bytes()))
        .ok_or(Fault::Rule(RuleErrorKind::NotACell))
}

fn cells(names: &Value) -> Result<Vec<Cell>, Fault> {
    list(names).iter().map(cell).collect()
}

/// Whether a document marks its givens as f-puzzles does. Other programs use similar cell objects,
/// in which every value is a given.
pub(crate) fn flags_its_givens(json: &Value) -> bool {
    let cells = || list(&json["grid"]).iter().flat_map(list);
    let has_blank_value =
        |cell: &Value| cell.get("value").is_some_and(|value| digit(value).is_none());
    cells().any(|cell| cell.get("given").is_some()) || !cells().any(has_blank_value)
}
