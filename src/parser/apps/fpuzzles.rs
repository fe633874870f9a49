//! The JSON of f-puzzles: a `size`, a `grid` of objects, and a key for each kind of rule.

use serde_json::Value;

use crate::grid::rules::{MOST_RULES, RuleErrorKind, RuleKind, layout};
use crate::grid::{Cell, Digit, DigitSet, Rule, Shape};
use crate::parser::cells::{GameCell, fit, game, maps, shape_of};
use crate::parser::matching::{Content, Manner, Match};
use crate::parser::names::has;
use crate::parser::types::{Entry, Fault, Layout, ParseError};

pub(crate) const DAMAGED: Fault = Fault::Encoded("a puzzle of f-puzzles");

const DRAWINGS: &str = "its drawings may stand for rules, and were not read";
const PROSE: &str = "its rules in words may say more than was read";

const NO_RULES: &str = "size grid title author ruleset solution disabledlogic truecandidatesoptions fogofwar foglight highlightConflicts";
const LISTS: &str = "negative killercage extraregion thermometer renban whispers palindrome betweenline regionsumline arrow difference ratio xv littlekillersum sandwichsum odd even minimum maximum quadruple clone";
const DRAWN: &str = "line circle rectangle text cage";

/// The marks of a drawing that only repeats a rule.
const COPY_TAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];

/// The match for a puzzle. One that is not proper without its drawings or its prose is invalid, since
/// those must hold rules.
pub(crate) fn to_match(entry: Result<Entry, ParseError>, manner: &'static str) -> Match {
    let mut found = Match::declared(entry, manner);
    if let Content::Puzzle(entry, manner) = &mut found.content
        && let Some(caveat) = entry.static_caveat()
    {
        if fit::is_proper(&entry.puzzle) == Some(false) {
            return Match::invalid(ParseError::new(Fault::UnreadRules(caveat), entry.line, 1));
        } else if caveat == DRAWINGS {
            *manner = Manner::Assuming("without its drawings, which may stand for rules".into());
        }
    }
    found
}

/// An error names the key that is at fault.
pub(crate) fn entry(json: &Value, line: u64) -> Result<Entry, (String, Fault)> {
    let size = json_number(&json["size"]).ok_or(DAMAGED).and_then(|size| shape_of(size.into()));
    let mut keys = Keys {
        shape: size.map_err(|fault| ("size".into(), fault))?,
        json,
        rules: Vec::new(),
        has_drawings: false,
    };
    let mut entry = keys.grid(line).ok_or(("grid".into(), DAMAGED))?;
    let mut places = vec!["grid"; keys.rules.len()];
    for (key, value) in json.as_object().into_iter().flatten() {
        keys.add(key, value).map_err(|fault| (key.clone(), fault))?;
        places.resize(keys.rules.len(), key);
    }
    let place = |nth: usize| places.get(nth).copied().unwrap_or_default().to_owned();
    entry.puzzle = entry
        .puzzle
        .with_rules(keys.rules)
        .map_err(|error| (place(error.nth), Fault::Rule(error.kind)))?;
    let has_prose = json["ruleset"].as_str().is_some_and(|prose| !prose.trim().is_empty());
    entry.set_caveat(keys.has_drawings.then_some(DRAWINGS).or(has_prose.then_some(PROSE)));
    Ok(entry)
}

struct Keys<'a> {
    shape: Shape,
    json: &'a Value,
    rules: Vec<Rule>,
    has_drawings: bool,
}

impl Keys<'_> {
    fn grid(&mut self, line: u64) -> Option<Entry> {
        let (shape, rows) = (self.shape, list(&self.json["grid"]));
        (rows.len() == shape.size() && rows.iter().all(|row| list(row).len() == shape.size()))
            .then_some(())?;
        let (mut squares, mut regions) = (Vec::new(), Vec::new());
        for (cell, object) in shape.cells().zip(rows.iter().flat_map(list)) {
            let digits = |key| list(&object[key]).iter().filter_map(digit).collect::<DigitSet>();
            let (is_given, value) = (flag(&object["given"])?, digit(&object["value"]));
            (!is_given || value.is_some() || flag(&object["value"]) == Some(false)).then_some(())?;
            squares.push(GameCell::new(
                value.map_or(0, Digit::get),
                is_given,
                digits("centerPencilMarks"),
            ));
            regions.push(object.get("region").map_or(Some(shape.box_of(cell) as u16), json_number));
            let allowed = digits("givenPencilMarks");
            self.rules
                .extend((!allowed.is_empty()).then(|| Rule::digits(allowed, shape, vec![cell])));
        }
        self.rules.extend(maps::regions(shape, regions));
        game(&squares, shape, line, Layout::Line)
    }

    fn add(&mut self, key: &str, value: &Value) -> Result<(), Fault> {
        let has_dots = ["difference", "ratio"].iter().any(|key| !list(&self.json[key]).is_empty());
        let switch = match key {
            _ if has(NO_RULES, key) || flag(value) == Some(false) => return Ok(()),
            "diagonal+" => RuleKind::DiagonalUp,
            "diagonal-" => RuleKind::DiagonalDown,
            "antiknight" => RuleKind::AntiKnight,
            "antiking" => RuleKind::AntiKing,
            "disjointgroups" => RuleKind::Disjoint,
            "nonconsecutive" if has_dots => RuleKind::AllWhite,
            "nonconsecutive" => RuleKind::NonConsecutive,
            _ if list(value).len() > MOST_RULES && !has(DRAWN, key) => {
                return Err(Fault::Rule(RuleErrorKind::TooMany));
            }
            _ if has(LISTS, key) && !value.is_array() => return Err(DAMAGED),
            _ if *value == true => return Err(Fault::Rule(RuleErrorKind::unknown(key.as_bytes()))),
            _ => return list(value).iter().try_for_each(|item| self.add_item(key, item)),
        };
        flag(value).ok_or(DAMAGED)?;
        self.rules.push(switch.into());
        Ok(())
    }

    fn add_item(&mut self, key: &str, item: &Value) -> Result<(), Fault> {
        let (value, members) = (json_number(&item["value"]), || cells(&item["cells"]));
        let listed =
            |kind, numbers: Option<u16>| Ok::<_, Fault>(Rule::new(kind, numbers, members()?));
        let lone = |kind| Ok::<_, Fault>(Rule::new(kind, [], [cell(&item["cell"])?]));
        let rule = match key {
            "negative" => return self.add_negative(item.as_str().unwrap_or_default()),
            "killercage" => {
                self.has_drawings |=
                    value.is_none() && !is_empty(&item["value"]) && !is_remark(item);
                maps::cage_or_group(value.unwrap_or(0), members()?).filter(|_| !is_remark(item))
            }
            "extraregion" => Some(listed(RuleKind::Group, None)?),
            "thermometer" => return self.add_lines(RuleKind::Thermo, None, item),
            "renban" => return self.add_lines(RuleKind::Renban, None, item),
            "whispers" => return self.add_lines(RuleKind::Whisper, value, item),
            "palindrome" => return self.add_lines(RuleKind::Palindrome, None, item),
            "betweenline" => return self.add_lines(RuleKind::Between, None, item),
            "regionsumline" => return self.add_lines(RuleKind::RegionSum, None, item),
            "arrow" => return self.add_lines(RuleKind::Arrow, None, item),
            "difference" => {
                Some(listed(RuleKind::White, value.filter(|&difference| difference != 1))?)
            }
            "ratio" => Some(listed(RuleKind::Black, value.filter(|&ratio| ratio != 2))?),
            "xv" | "littlekillersum" | "sandwichsum" if is_empty(&item["value"]) => None,
            "xv" => {
                let kind =
                    item["value"].as_str().and_then(|letter| RuleKind::named(letter.as_bytes()));
                Some(listed(
                    kind.filter(|kind| matches!(kind, RuleKind::X | RuleKind::V)).ok_or(DAMAGED)?,
                    None,
                )?)
            }
            "littlekillersum" => Some(self.little_killer(item).ok_or(DAMAGED)?),
            "sandwichsum" => Some(self.sandwich(item).ok_or(DAMAGED)?),
            "odd" => Some(lone(RuleKind::Odd)?),
            "even" => Some(lone(RuleKind::Even)?),
            "minimum" => Some(lone(RuleKind::Minimum)?),
            "maximum" => Some(lone(RuleKind::Maximum)?),
            "quadruple" => {
                let digits: Vec<u16> = list(&item["values"])
                    .iter()
                    .map(json_number)
                    .collect::<Option<_>>()
                    .ok_or(DAMAGED)?;
                Some(Rule::new(RuleKind::Quadruple, digits, members()?))
                    .filter(|rule| !rule.numbers.is_empty())
            }
            "clone" => match [members()?, cells(&item["cloneCells"])?] {
                both if both[0].len() == both[1].len() => {
                    Some(Rule::new(RuleKind::Clone, [], both.concat()))
                }
                _ => return Err(DAMAGED),
            },
            _ if has(DRAWN, key) => self.drawing(key, item),
            _ => return Err(Fault::Rule(RuleErrorKind::unknown(key.as_bytes()))),
        };
        self.rules.extend(rule);
        Ok(())
    }

    /// Where black dots have ratios of their own, those are the ones that no other neighbours have.
    fn add_negative(&mut self, name: &str) -> Result<(), Fault> {
        match name {
            "xv" => self.rules.push(RuleKind::AllXv.into()),
            "ratio" => {
                let dots = list(&self.json["ratio"]).iter().take(MOST_RULES);
                let mut ratios: Vec<_> = dots
                    .map(|dot| json_number(&dot["value"]).filter(|&ratio| ratio != 2))
                    .collect();
                ratios.sort_unstable();
                ratios.dedup();
                ratios.resize(ratios.len().max(1), None);
                self.rules.extend(
                    ratios.into_iter().map(|ratio| Rule::new(RuleKind::AllBlack, ratio, [])),
                );
            }
            _ if has(NO_RULES, name) => {}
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
                RuleKind::Arrow => {
                    let bulb = cells(&item["cells"])?;
                    let length = (bulb.len() != 1).then_some(bulb.len() as u16);
                    Rule::new(kind, length, [&bulb, &line[1..]].concat())
                }
                // A line that is drawn as a loop comes back to its own cells.
                RuleKind::Renban => {
                    line.sort_unstable();
                    line.dedup();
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
        Some(Rule::new(RuleKind::LittleKiller, [json_number(&item["value"])?], cells))
    }

    fn sandwich(&self, item: &Value) -> Option<Rule> {
        let (sum, (row, column)) = (json_number(&item["value"])?, coordinates(&item["cell"])?);
        match [row, column].map(|line| (1..=self.shape.size()).contains(&line.into())) {
            [true, false] => Some(Rule::sandwich(sum, true, row - 1)),
            [false, true] => Some(Rule::sandwich(sum, false, column - 1)),
            _ => None,
        }
    }

    /// Of all drawings, only a sign between two neighbours is beyond doubt.
    fn drawing(&mut self, key: &str, item: &Value) -> Option<Rule> {
        let is_copy = COPY_TAGS.iter().any(|tag| item.get(tag).is_some());
        let sign = greater_than(item).filter(|_| key == "text" && !is_copy);
        self.has_drawings |= sign.is_none() && !is_copy && !(key == "cage" && is_remark(item));
        sign
    }
}

/// A sign points at the smaller digit, after it has been turned clockwise by its angle.
fn greater_than(item: &Value) -> Option<Rule> {
    let signs = [[">", "＞"], ["v", "∨"], ["<", "＜"], ["^", "∧"]];
    let sign = signs.iter().position(|forms| forms.iter().any(|form| item["value"] == *form))?;
    let turns = item["angle"].as_f64().unwrap_or(0.0) / 90.0;
    let way = (sign as i64 + (turns % 4.0) as i64).rem_euclid(4);
    let [a, b] = cells(&item["cells"]).ok()?[..] else { return None };
    let step = |from: Cell, to: Cell| {
        (to.row() as isize - from.row() as isize, to.column() as isize - from.column() as isize)
    };
    let pointed = [(0, 1), (1, 0), (0, -1), (-1, 0)][way as usize];
    let pair = [[a, b], [b, a]].into_iter().find(|&[from, to]| step(from, to) == pointed)?;
    (turns.fract() == 0.0).then(|| Rule::new(RuleKind::GreaterThan, [], pair))
}

/// Whether a cage only carries a title or the like, or marks fog.
fn is_remark(cage: &Value) -> bool {
    cage["value"].as_str().is_some_and(|value| value.contains(':') || has("FOW FOGLIGHT", value))
}

fn is_empty(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A number, be it written as one or as a string.
pub(crate) fn json_number(value: &Value) -> Option<u16> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    Some(number as u16).filter(|&whole| f64::from(whole) == number)
}

/// Whether a rule is on, in any of the ways in which programs say so.
fn flag(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(is_on) => Some(*is_on),
        Value::String(word) if has("true false", word) => word.parse().ok(),
        _ if is_empty(value) || value.as_array().is_some_and(Vec::is_empty) => Some(false),
        _ => json_number(value).filter(|&flag| flag <= 1).map(|flag| flag == 1),
    }
}

fn digit(value: &Value) -> Option<Digit> {
    Digit::new(json_number(value)?.try_into().ok()?)
}

/// The row and the column of a name such as `R0C3`, from 1. They may lie outside the grid.
fn coordinates(name: &Value) -> Option<(u8, u8)> {
    let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

fn cell(name: &Value) -> Result<Cell, Fault> {
    name.as_str()
        .and_then(|name| crate::grid::rules::cell_named(name.as_bytes()))
        .ok_or(Fault::Rule(RuleErrorKind::NotACell))
}

fn cells(names: &Value) -> Result<Vec<Cell>, Fault> {
    list(names).iter().map(cell).collect()
}

/// Whether a document says which values are givens, as f-puzzles does. Other programs have such
/// cells too, with values that are all givens.
pub(crate) fn flags_its_givens(json: &Value) -> bool {
    let cells = || list(&json["grid"]).iter().flat_map(list);
    let has_blank_value =
        |cell: &Value| cell.get("value").is_some_and(|value| digit(value).is_none());
    cells().any(|cell| cell.get("given").is_some()) || !cells().any(has_blank_value)
}
