//! The rules, size and boxes that a typed variant states, and its givens.

use super::digits::Symbols;
use super::game::shape_of;
use super::symbol::Symbol;
use crate::grid::rules::RuleErrorKind;
use crate::grid::{Alphabet, Rule, Shape, ShapeError};
use crate::parser::input::{key_and_value, split_at};
use crate::parser::names::statement;
use crate::parser::types::{Entry, Fault, ReadOptions};

/// What a typed puzzle says besides its cells. Each statement has its place, which is a `P`.
pub(crate) struct Statements<P> {
    pub(crate) rules: Vec<Rule>,
    pub(crate) places: Vec<P>,
    pub(crate) size: Option<usize>,
    pub(crate) boxes: Option<Shape>,
}

impl<P: Copy> Statements<P> {
    pub(crate) fn new() -> Self {
        Self { rules: Vec::new(), places: Vec::new(), size: None, boxes: None }
    }

    pub(crate) fn add(&mut self, rule: Rule, place: P) {
        self.rules.push(rule);
        self.places.push(place);
    }

    /// Reads a rule, `size: 6` or `boxes: 3x2`. An error has the index at which it shows.
    pub(crate) fn read(&mut self, text: &[u8], place: P) -> Result<(), (usize, Fault)> {
        let to_fault = |(at, kind)| (at, Fault::Rule(kind));
        match key_and_value(text) {
            Some((key, at, value)) if key.eq_ignore_ascii_case(b"boxes") => {
                let shape = String::from_utf8_lossy(value).parse();
                self.boxes = Some(shape.map_err(|error| (at, Fault::Shape(error)))?);
            }
            Some((key, at, value)) if key.eq_ignore_ascii_case(b"size") => {
                let side = String::from_utf8_lossy(value).split('x').next().map(str::parse);
                self.size = Some(
                    side.and_then(Result::ok).ok_or(to_fault((at, RuleErrorKind::NotANumber)))?,
                );
            }
            // In a list of cages, the sum may stand for the name.
            _ if text.trim_ascii_start().first().is_some_and(u8::is_ascii_digit) => {
                const NAME: &[u8] = b"cage ";
                let cage = [NAME, text].concat();
                let cage =
                    Rule::read(&cage).map_err(|(at, kind)| (at.saturating_sub(NAME.len()), kind));
                self.add(cage.map_err(to_fault)?, place);
            }
            _ if statement::is_global_rule(text) && text.contains(&b',') => {
                for (at, name) in split_at(text, |byte| byte == b',') {
                    self.read(name, place).map_err(|(within, fault)| (at + within, fault))?;
                }
            }
            _ => self.add(Rule::read(text).map_err(to_fault)?, place),
        }
        Ok(())
    }

    /// The shape of a grid of this size, before any regions take the place of its boxes.
    pub(crate) fn shape(&self, size: usize, options: &ReadOptions) -> Result<Shape, Fault> {
        let stated = self.size.into_iter().chain(self.boxes.map(Shape::size));
        if let Some(stated) = stated.into_iter().find(|&stated| stated != size) {
            return Err(Fault::StatedSize { stated, size });
        }
        let usual = shape_of(size)?;
        if !usual.has_boxes() && !self.rules.iter().any(|rule| rule.kind.removes_boxes()) {
            return Err(Fault::Shape(ShapeError::NoBoxes(size)));
        }
        Ok(self.boxes.or(options.shape.filter(|shape| shape.size() == size)).unwrap_or(usual))
    }
}

/// The givens of a variant. They are too few to show their alphabet, so the usual one goes first.
pub(crate) fn givens_of_variant(
    cells: Symbols,
    shape: Shape,
    options: &ReadOptions,
) -> Result<Entry, (usize, Fault)> {
    let is_usual = |symbol: &Symbol| match *symbol {
        Symbol::Char(b'0') => !cells.symbols.contains(&Symbol::BLANK),
        Symbol::Char(byte) if !symbol.is_blank() => {
            Alphabet::STANDARD.digit(byte).is_some_and(|digit| shape.digits().contains(digit))
        }
        _ => symbol.is_blank(),
    };
    let usual = cells.symbols.iter().all(is_usual).then(|| Alphabet::STANDARD.up_to(shape.size()));
    let named = options.alphabet.filter(|alphabet| alphabet.len() == shape.size());
    let entry = cells.into_entry(&ReadOptions::new().shape(shape).alphabet(named.or(usual)))?;
    Ok(if named.is_none() && usual.is_some() {
        entry.in_alphabet(Alphabet::STANDARD)
    } else {
        entry
    })
}
