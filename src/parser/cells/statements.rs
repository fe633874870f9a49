//! Collects the rules, size, box shape and layout that a typed variant states, and reads its givens.

use std::collections::BTreeSet;

use super::digits::Symbols;
use super::game::variant_shape;
use super::overlapping;
use super::symbol::Symbol;
use crate::grid::rules::{RuleErrorKind, RuleKind};
use crate::grid::{Alphabet, Cell, Rule, Shape, ShapeError};
use crate::parser::input::{find_nearby, key_and_value, split_with_offsets};
use crate::parser::names::statement;
use crate::parser::types::{Entry, Fault, ReadOptions};

/// Everything that a typed puzzle states besides its cells. `P` is a location in the input, and
/// `locations` has one for each rule, for use in errors.
pub(crate) struct Statements<P> {
    pub(crate) rules: Vec<Rule>,
    pub(crate) locations: Vec<P>,
    pub(crate) size: Option<usize>,
    pub(crate) boxes: Option<Shape>,
    pub(crate) layout: Option<Shape>,
}

impl<P: Copy> Statements<P> {
    pub(crate) fn new() -> Self {
        Self { rules: Vec::new(), locations: Vec::new(), size: None, boxes: None, layout: None }
    }

    pub(crate) fn with_capacity(rules: usize) -> Self {
        Self {
            rules: Vec::with_capacity(rules),
            locations: Vec::with_capacity(rules),
            ..Self::new()
        }
    }

    pub(crate) fn add(&mut self, rule: Rule, location: P) {
        self.rules.push(rule);
        self.locations.push(location);
    }

    /// Reads one statement: a rule, `size: 6`, `boxes: 3x2` or `layout: samurai`. An error comes
    /// with its offset in `text`.
    pub(crate) fn read(&mut self, text: &[u8], location: P) -> Result<(), (usize, Fault)> {
        let to_fault = |(offset, kind)| (offset, Fault::Rule(kind));
        match key_and_value(text) {
            Some((key, offset, value)) if key.eq_ignore_ascii_case(b"boxes") => {
                let shape = String::from_utf8_lossy(value).parse();
                self.boxes = Some(shape.map_err(|error| (offset, Fault::Shape(error)))?);
            }
            Some((key, offset, value)) if key.eq_ignore_ascii_case(b"layout") => {
                let layout = Shape::read_layout(value);
                self.layout = Some(layout.map_err(|error| (offset, Fault::Layout(error)))?);
            }
            Some((key, offset, value)) if key.eq_ignore_ascii_case(b"size") => {
                let side = String::from_utf8_lossy(value).split('x').next().map(str::parse);
                self.size = Some(
                    side.and_then(Result::ok)
                        .ok_or(to_fault((offset, RuleErrorKind::NotANumber)))?,
                );
            }
            // In a list of cages, a line may omit the word `cage` and start with the sum.
            _ if text.trim_ascii_start().first().is_some_and(u8::is_ascii_digit) => {
                const NAME: &[u8] = b"cage ";
                let cage = [NAME, text].concat();
                let cage = Rule::read(&cage)
                    .map_err(|(offset, kind)| (offset.saturating_sub(NAME.len()), kind));
                self.add(cage.map_err(to_fault)?, location);
            }
            _ if find_nearby(text, [b',']).is_some() && statement::is_global_rule(text) => {
                for (offset, name) in split_with_offsets(text, |byte| byte == b',') {
                    self.read(name, location)
                        .map_err(|(inner_offset, fault)| (offset + inner_offset, fault))?;
                }
            }
            _ => self.add(Rule::read(text).map_err(to_fault)?, location),
        }
        Ok(())
    }

    /// Takes the layout from the givens, if they are overlapping grids and no shape is stated.
    pub(crate) fn infer_layout(&mut self, givens: &Symbols, options: &ReadOptions) {
        if self.layout.is_none() && self.size.is_none() && self.boxes.is_none() {
            self.layout = givens.as_overlapping(options).as_ref().and_then(shape_of);
        }
    }

    /// The size of a puzzle that has no grid: the one that is stated, that its regions have, or that
    /// its cages fill.
    pub(crate) fn implied_size(&self) -> Option<usize> {
        let of_kind = |kind| self.rules.iter().filter(move |rule| rule.kind == kind);
        let filled_by_cages = || {
            let cells: BTreeSet<&Cell> = of_kind(RuleKind::CAGE).flat_map(Rule::cells).collect();
            let side = 1 + cells.iter().map(|cell| cell.row().max(cell.column())).max()?;
            (cells.len() == side * side && Shape::of_size(side).is_ok()).then_some(side)
        };
        (self.size.or(self.boxes.map(Shape::size)))
            .or(of_kind(RuleKind::REGIONS).next().map(|regions| regions.numbers.len().isqrt()))
            .or_else(filled_by_cages)
    }

    /// The shape of a grid of this size, before any regions replace its boxes. A stated layout has a
    /// size of its own.
    pub(crate) fn shape(&self, size: usize, options: &ReadOptions) -> Result<Shape, Fault> {
        let layout = self.layout.filter(|layout| layout.is_overlapping());
        let size = layout.map_or(size, Shape::size);
        let mut stated = self.size.into_iter().chain(self.boxes.map(Shape::size));
        if let Some(stated) = stated.find(|&stated| stated != size) {
            return Err(Fault::StatedSize { stated, size });
        }
        let default_shape = variant_shape(size)?;
        if !default_shape.has_boxes() && !self.rules.iter().any(|rule| rule.kind.removes_boxes()) {
            return Err(Fault::Shape(ShapeError::NoBoxes(size)));
        }
        Ok(layout
            .or(self.boxes)
            .or(options.shape.filter(|shape| shape.size() == size))
            .unwrap_or(default_shape))
    }
}

/// The shape that some overlapping grids have, or were meant to have.
fn shape_of(entry: &Result<Entry, (usize, Fault)>) -> Option<Shape> {
    match entry {
        Ok(entry) => Some(entry.puzzle.shape()),
        Err((_, Fault::Overlapping(_, shape))) => Some(*shape),
        Err(_) => None,
    }
}

/// Reads the givens of a variant. There are too few to infer an alphabet from, so the standard
/// alphabet is used if they all fit it and the options name no other.
pub(crate) fn givens_of_variant(
    cells: Symbols,
    shape: Shape,
    options: &ReadOptions,
) -> Result<Entry, (usize, Fault)> {
    if shape.is_overlapping() {
        return match overlapping::read_stated_sequence(cells.symbols, shape, options) {
            Ok(reading) => cells.entry_of_canvas(reading),
            Err(fault) => cells
                .joined_grids()
                .filter(|joined| shape_of(joined) == Some(shape))
                .unwrap_or(Err(fault)),
        };
    }
    let has_dots = cells.symbols.contains(&Symbol::BLANK);
    let is_standard = |symbol: &Symbol| match *symbol {
        Symbol::Char(b'0') => !has_dots,
        Symbol::Char(byte) if !symbol.is_blank() => {
            Alphabet::STANDARD.digit(byte).is_some_and(|digit| shape.digits().contains(digit))
        }
        _ => symbol.is_blank(),
    };
    let standard =
        cells.symbols.iter().all(is_standard).then(|| Alphabet::STANDARD.up_to(shape.size()));
    let requested = options.alphabet_of_size(shape.size());
    let entry =
        cells.into_entry(&ReadOptions::new().shape(shape).alphabet(requested.or(standard)))?;
    Ok(if requested.is_none() && standard.is_some() {
        entry.in_alphabet(Alphabet::STANDARD)
    } else {
        entry
    })
}
