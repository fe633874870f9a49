//! Interactive Sudoku Solver (ISS): a string of *items*, each of which is a dot, a name, and
//! arguments that start with `~`, as in `.Cage~15~R1C3~R1C4.~R2C2_5`.

use std::collections::BTreeSet;

use percent_encoding::percent_decode;

use crate::grid::rules::{MAX_RULES, RuleErrorKind, RuleKind, layout};
use crate::grid::{Cell, Digit, DigitSet, Grid, Puzzle, Rule, Shape};
use crate::parser::cells::{maps, variant_shape, with_rules};
use crate::parser::input::{Line, Span, parse_number, split_with_offsets};
use crate::parser::matching::Match;
use crate::parser::thresholds::MIN_GIVENS;
use crate::parser::types::{Entry, Fault, Layout, ParseError};

const DAMAGED: Fault = Fault::Encoded("a puzzle from Interactive Sudoku Solver");

/// The items that are rules without arguments.
const RULES_WITHOUT_ARGUMENTS: [(&[u8], &[RuleKind]); 8] = [
    (b"NoBoxes", &[RuleKind::NoBoxes]),
    (b"Windoku", &[RuleKind::Windoku]),
    (b"AntiKnight", &[RuleKind::AntiKnight]),
    (b"AntiKing", &[RuleKind::AntiKing]),
    (b"AntiConsecutive", &[RuleKind::NonConsecutive]),
    (b"DisjointSets", &[RuleKind::Disjoint]),
    (b"StrictKropki", &[RuleKind::AllWhite, RuleKind::AllBlack]),
    (b"StrictXV", &[RuleKind::AllXv]),
];

/// Whether a line starts like an ISS string.
pub(crate) fn is_string(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    let items = &text[text.iter().take_while(|&&byte| byte == b'.').count()..];
    let has_argument = |offset: usize| match items[offset + 1..] {
        [b'R' | b'r', _, b'C' | b'c', ..] => true,
        _ => items[..offset].last().is_some_and(u8::is_ascii_lowercase),
    };
    text.starts_with(b".")
        && matches!(items, [b'A'..=b'Z' | b'~', ..])
        && (memchr::memchr_iter(b'~', items).any(has_argument)
            || RULES_WITHOUT_ARGUMENTS.iter().any(|(name, _)| items.starts_with(name)))
}

/// Whether a line is an item without arguments. Its name need not be a known one.
pub(crate) fn is_item_without_arguments(text: &[u8]) -> bool {
    matches!(text, [b'.', b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..])
        && text[1..].iter().all(u8::is_ascii_alphabetic)
}

/// Whether a line is the rest of a string that was broken in the middle of an item.
pub(crate) fn is_continuation(text: &[u8]) -> bool {
    text.contains(&b'~')
        && text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"~_.-".contains(byte))
}

/// A line shorter than this that has no givens cannot hold enough rules for a 9x9 puzzle.
const MIN_LENGTH_WITHOUT_GIVENS: usize = 160;

/// Whether a line says too little to be a puzzle by itself.
pub(crate) fn is_fragment(text: &[u8]) -> bool {
    let items = || text.split(|&byte| byte == b'.').filter(|item| !item.is_empty());
    let arguments = memchr::memchr_iter(b'~', text).count();
    !text.starts_with(b".")
        || arguments < 4
        || items().nth(1).is_none() && arguments < MIN_GIVENS
        || text.len() < MIN_LENGTH_WITHOUT_GIVENS
            && !text.contains(&b'_')
            && !items().any(|item| item.starts_with(b"Shape"))
}

pub(crate) fn read(line: &Line) -> Option<Match> {
    let text = line.text();
    if is_string(text) {
        return Some(Match::declared(parse_entry(line), "from Interactive Sudoku Solver"));
    }
    let query = text[memchr::memchr(b'?', text)?..].strip_prefix(b"?q=")?;
    let query = query.split(|byte| b" \t&)\"".contains(byte)).next()?;
    let bytes: Vec<u8> = percent_decode(query).collect();
    is_string(&bytes)
        .then(|| read(&Line::new(Span { bytes: &bytes, line: line.number, indent: 0 })))?
}

fn parse_entry(line: &Line) -> Result<Entry, ParseError> {
    // A `#` starts a comment. A tab starts the source or the rating, unless an item follows it.
    let text = line.text();
    let is_end = |pair: &[u8]| pair[0] == b'#' || pair[0] == b'\t' && pair[1] != b'.';
    let text = &text[..text.windows(2).position(is_end).unwrap_or(text.len())];
    let items = split_with_offsets(text, |byte| byte == b'.')
        .map(|(offset, item)| (offset, item.trim_ascii()));
    let items: Vec<(usize, &[u8])> = items.filter(|(_, item)| !item.is_empty()).collect();
    let shape = match items.iter().find(|(_, item)| item.starts_with(b"Shape~")) {
        Some(&(offset, item)) => {
            parse_shape(&item[b"Shape~".len()..]).map_err(|fault| line.error(offset, fault))?
        }
        None => Shape::CLASSIC,
    };
    let keeps_boxes = shape.has_boxes() && !items.iter().any(|&(_, item)| item == b"NoBoxes");
    let allowed = vec![shape.digits(); shape.cell_count()];
    let mut parser = ItemParser { shape, keeps_boxes, allowed, rules: Vec::new() };
    // For each rule, the offset of the item that it came from.
    let mut rule_offsets = Vec::new();
    let mut arguments = Vec::new();
    for (offset, item) in items {
        arguments.clear();
        arguments.extend(item.split(|&byte| byte == b'~').map(<[u8]>::trim_ascii));
        if parser.rules.len() > MAX_RULES {
            return Err(line.error(offset, Fault::Rule(RuleErrorKind::TooMany)));
        }
        parser.add(arguments[0], &arguments[1..]).map_err(|fault| line.error(offset, fault))?;
        rule_offsets.resize(parser.rules.len(), offset);
    }
    let (puzzle, rules) = parser.finish();
    let error_at_rule =
        |index: usize, fault| line.error(rule_offsets.get(index).copied().unwrap_or(0), fault);
    with_rules(Entry::new(puzzle, line.number, Layout::Line), rules, error_at_rule)
}

fn parse_shape(argument: &[u8]) -> Result<Shape, Fault> {
    match argument
        .split(|&byte| byte == b'x')
        .map(|side| parse_number(side, 10))
        .collect::<Vec<_>>()[..]
    {
        [Some(rows), Some(columns)] if rows == columns => variant_shape(rows as usize),
        _ => Err(Fault::Variant("a shape or digits of its own")),
    }
}

/// Collects the givens and the rules of a string, item by item.
struct ItemParser {
    shape: Shape,
    /// Whether the usual boxes apply.
    keeps_boxes: bool,
    /// The digits that each cell may hold, in reading order.
    allowed: Vec<DigitSet>,
    rules: Vec<Rule>,
}

impl ItemParser {
    fn add(&mut self, name: &[u8], arguments: &[&[u8]]) -> Result<(), Fault> {
        let parse_rule = |kind, number_count| Self::parse_rule(kind, number_count, arguments);
        let cells = || Self::parse_rule(RuleKind::Group, 0, arguments).map(|rule| rule.cells);
        match (name, arguments) {
            (b"Shape", _) => {}
            (b"" | b"Given", _) => {
                arguments.iter().try_for_each(|given| self.add_given(given)).ok_or(DAMAGED)?
            }
            (b"Jigsaw", [.., map]) => self.add_regions(map)?,
            (b"Diagonal", [b"1"]) => self.rules.push(RuleKind::DiagonalUp.into()),
            (b"Diagonal", [b"-1"]) => self.rules.push(RuleKind::DiagonalDown.into()),
            (b"Cage", _) => {
                // A cell that is listed twice counts twice in the sum.
                let sum = parse_rule(RuleKind::Sum, 1)?;
                let cells: Vec<Cell> =
                    sum.cells.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
                let has_repeats = cells.len() < sum.cells.len() && sum.numbers[0] > 0;
                if has_repeats {
                    self.rules.extend(maps::cage_or_group(0, cells));
                    self.rules.push(sum);
                } else {
                    self.rules.extend(maps::cage_or_group(sum.numbers[0], cells));
                }
            }
            (b"Sum", _) => self.rules.push(parse_rule(RuleKind::Sum, 1)?),
            (b"AllDifferent", _) => self.rules.push(parse_rule(RuleKind::Group, 0)?),
            (b"Thermo", _) => self.rules.push(parse_rule(RuleKind::Thermo, 0)?),
            (b"Arrow", _) => self.rules.push(parse_rule(RuleKind::Arrow, 0)?),
            (b"PillArrow", _) if self.shape.size() > Shape::CLASSIC.size() => {
                return Err(Fault::Variant("a number of several cells whose digits go past 9"));
            }
            (b"DisjointSets", []) if !self.keeps_boxes => {
                // The sets follow the usual boxes, whatever regions take their place.
                let shape = Shape::of_size(self.shape.size()).map_err(Fault::Shape)?;
                let position = |cell: Cell| {
                    Some((cell.row() % shape.box_rows(), cell.column() % shape.box_columns()))
                };
                let sets = maps::groups(shape, shape.cells().map(position));
                self.rules.extend(
                    sets.into_iter().map(|(_, cells)| Rule::new(RuleKind::Group, [], cells)),
                );
            }
            (b"PillArrow", _) => {
                // The cells of the pill form a number in reading order, however they are listed.
                let mut arrow = parse_rule(RuleKind::Arrow, 1)?;
                arrow.cells.get_mut(..arrow.numbers[0].into()).ok_or(DAMAGED)?.sort_unstable();
                self.rules.push(arrow)
            }
            (b"Renban", _) => self.rules.push(parse_rule(RuleKind::Renban, 0)?),
            (b"Palindrome", _) => self.rules.push(parse_rule(RuleKind::Palindrome, 0)?),
            (b"Between", _) => self.rules.push(parse_rule(RuleKind::Between, 0)?),
            (b"RegionSumLine", _) => self.rules.push(parse_rule(RuleKind::RegionSum, 0)?),
            (b"Whisper", _) => self.rules.push(
                parse_rule(RuleKind::Whisper, 1)
                    .or_else(|_| Ok(Rule::new(RuleKind::Whisper, [5], cells()?)))?,
            ),
            (b"WhiteDot", _) => self.add_pairs(RuleKind::White, &cells()?)?,
            (b"BlackDot", _) => self.add_pairs(RuleKind::Black, &cells()?)?,
            (b"X", _) => self.add_pairs(RuleKind::X, &cells()?)?,
            (b"V", _) => self.add_pairs(RuleKind::V, &cells()?)?,
            (b"GreaterThan", _) => self.add_pairs(RuleKind::GreaterThan, &cells()?)?,
            (b"Sandwich", [sum, line]) => self.rules.push(sandwich(sum, line).ok_or(DAMAGED)?),
            (b"LittleKiller", [_, _]) => {
                self.add_little_killer(parse_rule(RuleKind::LittleKiller, 1)?)?
            }
            (b"Jigsaw" | b"Diagonal" | b"Sandwich" | b"LittleKiller", _) => return Err(DAMAGED),
            _ => {
                let known_rule = RULES_WITHOUT_ARGUMENTS
                    .iter()
                    .find(|(known, _)| *known == name && arguments.is_empty());
                let kinds = known_rule.ok_or_else(|| Fault::Rule(RuleErrorKind::unknown(name)))?.1;
                self.rules.extend(kinds.iter().map(|&kind| Rule::from(kind)));
            }
        }
        Ok(())
    }

    /// Parses a rule whose arguments are `number_count` numbers followed by its cells.
    fn parse_rule(kind: RuleKind, number_count: usize, arguments: &[&[u8]]) -> Result<Rule, Fault> {
        let (numbers, cells) = arguments.split_at_checked(number_count).ok_or(DAMAGED)?;
        let numbers = numbers
            .iter()
            .map(|word| u16::try_from(parse_number(word, 10)?).ok())
            .collect::<Option<_>>();
        let cells = cells.iter().map(|word| cell(word)).collect::<Option<_>>();
        Ok(Rule { kind, numbers: numbers.ok_or(DAMAGED)?, cells: cells.ok_or(DAMAGED)? })
    }

    /// Restricts a cell to the digits listed after it, as in `R2C2_5`. Returns `None` if the
    /// argument is malformed or leaves the cell without a digit.
    fn add_given(&mut self, argument: &[u8]) -> Option<()> {
        let mut parts = argument.split(|&byte| byte == b'_');
        let cell =
            cell(parts.next()?).filter(|cell| cell.row().max(cell.column()) < self.shape.size())?;
        let digit = |part| Digit::new(u8::try_from(parse_number(part, 10)?).ok()?);
        let digits: DigitSet = parts.map(digit).collect::<Option<_>>()?;
        self.allowed[self.shape.index(cell)] &= digits;
        let fits = (digits - self.shape.digits()).is_empty();
        if !fits || self.allowed[self.shape.index(cell)].is_empty() {
            return None;
        }
        Some(())
    }

    /// Adds the regions of a jigsaw. If exactly one group has the wrong size, it holds the cells
    /// that are in no region.
    fn add_regions(&mut self, map: &[u8]) -> Result<(), Fault> {
        let size = self.shape.size();
        if map.len() != self.shape.cell_count() {
            return Err(Fault::Rule(RuleErrorKind::RegionMap(map.len(), self.shape.cell_count())));
        }
        let groups = maps::groups(self.shape, map.iter().map(Some));
        let outside =
            match groups.iter().filter(|group| group.1.len() != size).collect::<Vec<_>>()[..] {
                [only] => Some(only.0),
                _ => None,
            };
        let is_valid = groups.iter().all(|group| group.1.len() == size || Some(group.0) == outside);
        if self.keeps_boxes && is_valid {
            let regions = groups.into_iter().filter(|group| Some(group.0) != outside);
            self.rules.extend(regions.map(|(_, cells)| Rule::new(RuleKind::Group, [], cells)));
        } else {
            self.rules.push(Rule::regions(
                map.iter().map(|label| Some(label).filter(|_| Some(label) != outside)),
            ));
        }
        Ok(())
    }

    /// Adds the rule between each cell and every later one that shares an edge with it.
    fn add_pairs(&mut self, kind: RuleKind, cells: &[Cell]) -> Result<(), Fault> {
        let touch =
            |a: Cell, b: Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1;
        let before = self.rules.len();
        for (index, &first) in cells.iter().enumerate().take(MAX_RULES) {
            let later = cells[index..].iter().take(MAX_RULES).filter(|&&other| touch(first, other));
            self.rules.extend(later.take(4).map(|&other| Rule::new(kind, [], [first, other])));
        }
        if self.rules.len() == before {
            return Err(Fault::Rule(RuleErrorKind::WrongArguments(
                kind.name(),
                "cells that share an edge",
            )));
        }
        Ok(())
    }

    /// Adds a little killer. The edge of the grid that its first cell is on determines its
    /// direction.
    fn add_little_killer(&mut self, mut rule: Rule) -> Result<(), Fault> {
        let first = rule.cells[0];
        let last = self.shape.size() - 1;
        let step = match (first.row(), first.column()) {
            (row, 0) if row < last => (1, 1),
            (0, _) => (1, -1),
            (_, column) if column == last => (-1, -1),
            (row, _) if row == last => (-1, 1),
            _ => return Err(DAMAGED),
        };
        rule.cells = layout::ray(self.shape, first, step).collect();
        self.rules.push(rule);
        Ok(())
    }

    /// Returns the puzzle and its rules. A cell's list of several digits becomes pencil marks in a
    /// classic puzzle, and a rule in any other.
    fn finish(mut self) -> (Puzzle, Vec<Rule>) {
        let (shape, allowed) = (self.shape, self.allowed);
        if self.rules.is_empty() && shape == Shape::CLASSIC {
            return (Puzzle::from_marks(|cell| allowed[shape.index(cell)]), self.rules);
        }
        let is_list = |digits: &DigitSet| digits.has_several() && *digits != shape.digits();
        let lists = maps::groups(shape, allowed.iter().map(|&digits| Some(digits).filter(is_list)));
        self.rules
            .extend(lists.into_iter().map(|(digits, cells)| Rule::digits(digits, shape, cells)));
        (Grid::from_cells(shape, allowed.iter().map(|digits| digits.single())).into(), self.rules)
    }
}

/// The index of a row or a column, which is written as one character: 1 to 9, then a to g.
fn line_index(symbol: u8) -> Option<u8> {
    (char::from(symbol).to_digit(17)? as u8).checked_sub(1)
}

fn cell(word: &[u8]) -> Option<Cell> {
    let &[b'R' | b'r', row, b'C' | b'c', column] = word else { return None };
    Some(Cell::new(line_index(row)?, line_index(column)?))
}

fn sandwich(sum: &[u8], line: &[u8]) -> Option<Rule> {
    let &[letter @ (b'R' | b'r' | b'C' | b'c'), line] = line else { return None };
    Some(Rule::sandwich(
        parse_number(sum, 10)?.try_into().ok()?,
        letter | 0x20 == b'r',
        line_index(line)?,
    ))
}
