//! Interactive Sudoku Solver (ISS): a string of *items*, each of which is a dot, a name, and
//! arguments that start with `~`, as in `.Cage~15~R1C3~R1C4.~R2C2_5`.

use percent_encoding::percent_decode;

use crate::grid::rules::{MAX_RULES, RuleErrorKind, RuleKind, layout};
use crate::grid::{Cell, Digit, DigitSet, Grid, Puzzle, Rule, Shape};
use crate::parser::cells::{maps, variant_shape, with_rules};
use crate::parser::input::{Line, Span, find_nearby, parse_number};
use crate::parser::matching::Match;
use crate::parser::thresholds::MIN_GIVENS;
use crate::parser::types::{Entry, Fault, Layout, ParseError};

const DAMAGED: Fault = Fault::Encoded("a puzzle from Interactive Sudoku Solver");

/// The length of a name such as `R1C3`.
const CELL_NAME_LENGTH: usize = 4;

/// The items that are rules without arguments.
const RULES_WITHOUT_ARGUMENTS: [(&[u8], &[RuleKind]); 8] = [
    (b"NoBoxes", &[RuleKind::NO_BOXES]),
    (b"Windoku", &[RuleKind::WINDOKU]),
    (b"AntiKnight", &[RuleKind::ANTI_KNIGHT]),
    (b"AntiKing", &[RuleKind::ANTI_KING]),
    (b"AntiConsecutive", &[RuleKind::NON_CONSECUTIVE]),
    (b"DisjointSets", &[RuleKind::DISJOINT]),
    (b"StrictKropki", &[RuleKind::ALL_WHITE, RuleKind::ALL_BLACK]),
    (b"StrictXV", &[RuleKind::ALL_XV]),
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
        || arguments < MIN_GIVENS && items().nth(1).is_none()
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
    let is_end = |&offset: &usize| {
        text.get(offset + 1).is_some_and(|&next| text[offset] == b'#' || next != b'.')
    };
    let end = memchr::memchr2_iter(b'#', b'\t', text).find(is_end);
    let text = &text[..end.unwrap_or(text.len())];
    let shape = match items_starting_with(text, b"Shape~").next() {
        Some((offset, item)) => {
            parse_shape(&item[b"Shape~".len()..]).map_err(|fault| line.error(offset, fault))?
        }
        None => Shape::CLASSIC,
    };
    let drops_boxes = items_starting_with(text, b"NoBoxes").any(|(_, item)| item == b"NoBoxes");
    let likely_rules = memchr::memchr_iter(b'.', text).count().min(MAX_RULES);
    let mut parser = ItemParser {
        shape,
        keeps_boxes: shape.has_boxes() && !drops_boxes,
        allowed: vec![shape.digits(); shape.cell_count()],
        givens: Grid::empty(shape),
        has_lists: false,
        rules: Vec::with_capacity(likely_rules),
    };
    // For each rule, the offset of the item that it came from.
    let mut rule_offsets = Vec::with_capacity(likely_rules);
    let mut words = Vec::with_capacity(shape.size());
    let has_spaces = text.iter().fold(false, |found, &byte| found | (byte <= b' '));
    let mut offset = 0;
    while offset < text.len() {
        let length = split_first_item(&text[offset..], &mut words);
        if has_spaces {
            words.iter_mut().for_each(|word| *word = word.trim_ascii());
        }
        let is_empty = matches!(words[..], [[]]);
        if !is_empty {
            if parser.rules.len() > MAX_RULES {
                return Err(line.error(offset, Fault::Rule(RuleErrorKind::TooMany)));
            }
            parser.add(words[0], &words[1..]).map_err(|fault| line.error(offset, fault))?;
            while rule_offsets.len() < parser.rules.len() {
                rule_offsets.push(offset);
            }
        }
        offset += length + 1;
    }
    let (puzzle, rules) = parser.finish();
    let error_at_rule =
        |index: usize, fault| line.error(rule_offsets.get(index).copied().unwrap_or(0), fault);
    with_rules(Entry::new(puzzle, line.number, Layout::Line), rules, error_at_rule)
}

/// The items that start with `prefix`, each with its offset and without the spaces around it.
fn items_starting_with<'a>(
    text: &'a [u8],
    prefix: &[u8],
) -> impl Iterator<Item = (usize, &'a [u8])> {
    memchr::memchr_iter(prefix[0], text).filter_map(move |start| {
        let (before, rest) = (text[..start].trim_ascii_end(), &text[start..]);
        (before.ends_with(b".") && rest.starts_with(prefix)).then(|| {
            let length = find_nearby(rest, *b".").unwrap_or(rest.len());
            (before.len(), rest[..length].trim_ascii_end())
        })
    })
}

/// Replaces `words` with the name and the arguments of the first item, and returns its length.
fn split_first_item<'a>(text: &'a [u8], words: &mut Vec<&'a [u8]>) -> usize {
    words.clear();
    let mut rest = text;
    loop {
        let (word, after) = rest.split_at(find_nearby(rest, *b".~").unwrap_or(rest.len()));
        words.push(word);
        let [b'~', arguments @ ..] = after else { return text.len() - after.len() };
        rest = arguments;
    }
}

fn parse_shape(argument: &[u8]) -> Result<Shape, Fault> {
    match argument
        .split(|&byte| byte == b'x')
        .map(|side| parse_number(side, 10))
        .collect::<Vec<_>>()[..]
    {
        [Some(rows), Some(columns)] if rows == columns => variant_shape(rows as usize),
        [Some(_), Some(_)] => Err(Fault::Variant("a \"Shape\" that is not square")),
        _ => Err(Fault::Variant("a \"Shape\" that has digits of its own")),
    }
}

/// Collects the givens and the rules of a string, item by item.
struct ItemParser {
    shape: Shape,
    /// Whether the usual boxes apply.
    keeps_boxes: bool,
    /// The digits that each cell may hold, in reading order.
    allowed: Vec<DigitSet>,
    /// The cells that may hold only one digit.
    givens: Grid,
    /// Whether any cell has had a list of several digits.
    has_lists: bool,
    rules: Vec<Rule>,
}

impl ItemParser {
    fn add(&mut self, name: &[u8], arguments: &[&[u8]]) -> Result<(), Fault> {
        let parse_rule =
            |kind, number_count| parse_rule(kind, number_count, arguments).ok_or(DAMAGED);
        let cells = || parse_rule(RuleKind::GROUP, 0).map(|rule| rule.cells);
        match (name, arguments) {
            (b"Shape", _) => {}
            (b"" | b"Given", _) => {
                if !arguments.iter().all(|given| self.add_given(given).is_some()) {
                    return Err(DAMAGED);
                }
            }
            (b"Jigsaw", [.., map]) => self.add_regions(map)?,
            (b"Diagonal", [b"1"]) => self.rules.push(RuleKind::DIAGONAL_UP.into()),
            (b"Diagonal", [b"-1"]) => self.rules.push(RuleKind::DIAGONAL_DOWN.into()),
            (b"Cage", _) => self.add_cage(arguments)?,
            (b"Sum", _) => self.rules.push(parse_rule(RuleKind::SUM, 1)?),
            (b"AllDifferent", _) => self.rules.push(parse_rule(RuleKind::GROUP, 0)?),
            (b"Thermo", _) => self.rules.push(parse_rule(RuleKind::THERMO, 0)?),
            (b"Arrow", _) => self.rules.push(parse_rule(RuleKind::ARROW, 0)?),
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
                    sets.into_iter().map(|(_, cells)| Rule::new(RuleKind::GROUP, [], cells)),
                );
            }
            (b"PillArrow", _) => {
                // The cells of the pill form a number in reading order, however they are listed.
                let mut arrow = parse_rule(RuleKind::ARROW, 1)?;
                arrow.cells.get_mut(..arrow.numbers[0].into()).ok_or(DAMAGED)?.sort_unstable();
                self.rules.push(arrow)
            }
            (b"Renban", _) => self.rules.push(parse_rule(RuleKind::RENBAN, 0)?),
            (b"Palindrome", _) => self.rules.push(parse_rule(RuleKind::PALINDROME, 0)?),
            (b"Between", _) => self.rules.push(parse_rule(RuleKind::BETWEEN, 0)?),
            (b"RegionSumLine", _) => self.rules.push(parse_rule(RuleKind::REGION_SUM, 0)?),
            (b"Whisper", _) => self.rules.push(
                parse_rule(RuleKind::WHISPER, 1)
                    .or_else(|_| Ok(Rule::new(RuleKind::WHISPER, [5], cells()?)))?,
            ),
            (b"WhiteDot", _) => self.add_pairs(RuleKind::WHITE, &cells()?)?,
            (b"BlackDot", _) => self.add_pairs(RuleKind::BLACK, &cells()?)?,
            (b"X", _) => self.add_pairs(RuleKind::X, &cells()?)?,
            (b"V", _) => self.add_pairs(RuleKind::V, &cells()?)?,
            (b"GreaterThan", _) => self.add_pairs(RuleKind::GREATER_THAN, &cells()?)?,
            (b"Sandwich", [sum, line]) => self.rules.push(sandwich(sum, line).ok_or(DAMAGED)?),
            (b"LittleKiller", [_, _]) => {
                self.add_little_killer(parse_rule(RuleKind::LITTLE_KILLER, 1)?)?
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

    /// Adds a cage. With a sum of 0, its digits only have to differ. A cell that is listed twice
    /// counts twice in the sum.
    fn add_cage(&mut self, arguments: &[&[u8]]) -> Result<(), Fault> {
        let Some(mut cage) = parse_rule(RuleKind::CAGE, 1, arguments) else { return Err(DAMAGED) };
        let has_sum = cage.numbers[0] > 0;
        if !has_sum || !cage.has_ascending_cells() {
            let mut distinct = cage.cells.clone();
            distinct.sort_unstable();
            distinct.dedup();
            if !has_sum || distinct.len() < cage.cells.len() {
                self.rules.extend(maps::cage_or_group(0, distinct));
                cage.kind = RuleKind::SUM;
            } else {
                cage.cells = distinct;
            }
        }
        if has_sum {
            self.rules.push(cage);
        }
        Ok(())
    }

    /// Restricts a cell to the digits listed after it, as in `R2C2_5`. Returns `None` if the
    /// argument is malformed or leaves the cell without a digit.
    fn add_given(&mut self, argument: &[u8]) -> Option<()> {
        let (name, list) = argument.split_at_checked(CELL_NAME_LENGTH)?;
        let cell = cell(name).filter(|cell| cell.row().max(cell.column()) < self.shape.size())?;
        let mut digits = DigitSet::EMPTY;
        for part in list.strip_prefix(b"_")?.split(|&byte| byte == b'_') {
            let digit = Digit::new(u8::try_from(parse_number(part, 10)?).ok()?);
            digits |= digit.filter(|&digit| self.shape.digits().contains(digit))?;
        }
        let allowed = &mut self.allowed[self.shape.index(cell)];
        *allowed &= digits;
        self.has_lists |= allowed.has_several();
        self.givens.set(cell, allowed.single());
        (!allowed.is_empty()).then_some(())
    }

    /// Adds the regions of a jigsaw. If exactly one group has the wrong size, it holds the cells
    /// that are in no region.
    fn add_regions(&mut self, map: &[u8]) -> Result<(), Fault> {
        let size = self.shape.size();
        if map.len() != self.shape.cell_count() {
            return Err(Fault::Rule(RuleErrorKind::RegionMap(map.len(), self.shape.cell_count())));
        }
        let mut counts = [0_u16; 256];
        map.iter().for_each(|&label| counts[usize::from(label)] += 1);
        let mut wrong =
            map.iter().filter(|&&label| usize::from(counts[usize::from(label)]) != size);
        let first_wrong = wrong.next();
        let is_valid = wrong.all(|label| Some(label) == first_wrong);
        let outside = first_wrong.filter(|_| is_valid).copied();
        let labels = map.iter().map(|&label| Some(label).filter(|_| Some(label) != outside));
        if self.keeps_boxes && is_valid {
            let regions = maps::groups(self.shape, labels).into_iter();
            self.rules.extend(regions.map(|(_, cells)| Rule::new(RuleKind::GROUP, [], cells)));
        } else {
            self.rules.push(Rule::indexed_regions(labels.map(|label| label.map(usize::from))));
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
        if self.has_lists {
            let is_list = |digits: &DigitSet| digits.has_several() && *digits != shape.digits();
            let lists =
                maps::groups(shape, allowed.iter().map(|&digits| Some(digits).filter(is_list)));
            self.rules.extend(
                lists.into_iter().map(|(digits, cells)| Rule::digits(digits, shape, cells)),
            );
        }
        (self.givens.into(), self.rules)
    }
}

/// Parses a rule whose arguments are `number_count` numbers followed by its cells.
#[inline(always)]
fn parse_rule(kind: RuleKind, number_count: usize, arguments: &[&[u8]]) -> Option<Rule> {
    let (numbers, cells) = arguments.split_at_checked(number_count)?;
    let mut rule = Rule::from(kind);
    for word in numbers {
        rule.numbers.push(parse_number(word, 10)?.try_into().ok()?);
    }
    for word in cells {
        rule.cells.push(cell(word)?);
    }
    Some(rule)
}

/// The index of a row or a column, which is written as one character: 1 to 9, then a to g.
fn line_index(symbol: u8) -> Option<u8> {
    match symbol {
        b'1'..=b'9' => Some(symbol - b'1'),
        b'a'..=b'g' | b'A'..=b'G' => Some(symbol.to_ascii_lowercase() - b'a' + 9),
        _ => None,
    }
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
