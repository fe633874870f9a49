//! Which parts of a block belong to one typed variant.
//!
//! A puzzle has givens, regions and cages at most once. So the next starts where one of them comes
//! again, or at a line of text. Blank lines only settle which puzzle a line of `rules:` is about.

use std::collections::BTreeSet;
use std::ops::Range;

use super::parts::{Givens, TypedVariant};
use crate::grid::Shape;
use crate::parser::cells::is_square;
use crate::parser::names::Strength;
use crate::parser::text::grids::area::Area;
use crate::parser::text::grids::division::Part;
use crate::parser::text::grids::walls::{drawn_regions, is_broken_border};
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::text::row::rule_line::{RuleLine, Section};
use crate::parser::thresholds::SIXTEEN;

/// What a part is to a variant.
#[derive(Clone, Copy)]
enum Item<'p> {
    Blank,
    Comment,
    Grid(&'p Area<'p>),
    /// A whole puzzle on a line or in a value.
    Record(&'p Row),
    Rule(RuleLine, &'p Row),
    Text,
}

impl<'p> Item<'p> {
    fn of(part: &'p Part<'p>) -> Option<Self> {
        Some(match part {
            Part::Grid(area) => match area.rows[..] {
                [row] if row.width() >= SIXTEEN && is_square(row.width()) => Self::Record(row),
                [_] => Self::Text,
                // A list of givens has equal numbers side by side too.
                _ if area.is_map && area.size < Shape::MIN_SIZE => Self::Text,
                _ => Self::Grid(area),
            },
            Part::Wrapped(_) => Self::Text,
            Part::Row(row) => match (row.rule_line, row.kind) {
                (Some(RuleLine::Subheading), _) | (_, RowKind::Comment) => Self::Comment,
                (Some(rule_line), _) => Self::Rule(rule_line, row),
                (_, RowKind::Blank) => Self::Blank,
                (_, RowKind::Border | RowKind::Dashes | RowKind::Nested) => return None,
                _ if part.is_record() => Self::Record(row),
                // This is the rest of a line after a literal, such as `, dtype=int)`.
                _ if row.line.indent > 0 => return None,
                _ => Self::Text,
            },
        })
    }

    fn is_filler(self) -> bool {
        matches!(self, Self::Blank | Self::Comment)
    }

    fn has_cells(self) -> bool {
        matches!(self, Self::Grid(_) | Self::Record(_))
    }
}

/// The variants among the parts of a block. If the block `is_open`, more rows may follow it.
pub(crate) fn group_variants<'p>(
    rows: &'p [Row],
    parts: &'p [Part<'p>],
    is_open: bool,
) -> Vec<TypedVariant<'p>> {
    let is_sign = |part: &Part| match part {
        Part::Grid(area) => area.is_map || rows[area.extent.clone()].iter().any(is_broken_border),
        Part::Row(row) => row.rule_line.is_some(),
        Part::Wrapped(_) => false,
    };
    if !parts.iter().any(is_sign) {
        return Vec::new();
    }
    let (items, extents): (Vec<Item>, Vec<Range<usize>>) =
        parts.iter().filter_map(|part| Some((Item::of(part)?, part.extent()))).unzip();
    let (done, variant) = Default::default();
    let mut grouper = Grouper { rows, items: &items, is_open, done, variant, heading: None };
    for (at, extent) in extents.into_iter().enumerate().filter(|(at, _)| !items[*at].is_filler()) {
        if grouper.take(at, extent.start) {
            let own = &mut grouper.variant.extent;
            *own = if own.end == 0 { extent.start } else { own.start }..extent.end;
        } else {
            grouper.start_next();
        }
    }
    grouper.start_next();
    grouper.done
}

struct Grouper<'p, 'i> {
    rows: &'p [Row],
    items: &'i [Item<'p>],
    is_open: bool,
    done: Vec<TypedVariant<'p>>,
    variant: TypedVariant<'p>,
    /// The heading whose grid is due.
    heading: Option<Section>,
}

impl<'p> Grouper<'p, '_> {
    /// Adds an item, which starts at row `start`, to a variant. Returns false if it is only text.
    fn take(&mut self, at: usize, start: usize) -> bool {
        let heading = self.heading.take();
        match self.items[at] {
            Item::Grid(area) => self.take_grid(area, heading, at),
            Item::Record(row) if matches!(heading, None | Some(Section::Givens)) => {
                self.take_givens(Givens::Record(row), heading, at)
            }
            Item::Record(row) if heading == Some(Section::Regions) && row.is_written() => {
                self.variant.regions.line = Some(&row.line)
            }
            Item::Rule(RuleLine::Heading(section), row) => {
                self.take_heading(section, row, at, start)
            }
            Item::Rule(RuleLine::Declaration, row) => return self.take_declaration(row, at),
            Item::Rule(RuleLine::Statement(strength), row) => {
                return self.take_statement(strength, row, at);
            }
            Item::Rule(RuleLine::Sums, row) if self.variant.awaits_sums() => {
                self.variant.sums.push(&row.line)
            }
            _ => return false,
        }
        true
    }

    fn start_next(&mut self) {
        let mut variant = std::mem::take(&mut self.variant);
        variant.settle_map();
        if variant.is_declared || variant.is_certain() || variant.is_likely() {
            self.done.push(variant);
        }
    }

    fn take_heading(&mut self, section: Section, row: &'p Row, at: usize, start: usize) {
        if self.variant.has(section) {
            self.start_next();
        }
        self.note_start_of_rules(at, start);
        match section {
            Section::Regions => self.variant.regions.heading = Some(&row.line),
            Section::Cages => self.variant.cages.heading = Some(&row.line),
            Section::Givens | Section::Sums => {}
        }
        self.heading = Some(section);
    }

    fn take_statement(&mut self, strength: Strength, row: &'p Row, at: usize) -> bool {
        let is_prose =
            matches!(self.variant.givens, Some(Givens::Rows(area)) if !area.is_nearly_whole());
        let is_below = self.variant.has_content() && !is_prose && !self.stands_apart(at);
        let is_skipped = |item: &&Item| {
            matches!(item, Item::Comment) || matches!(item, Item::Blank) && !is_below
        };
        let next = self.items[at + 1..].iter().find(|item| !is_skipped(item));
        let is_title = next.is_some_and(|next| next.has_cells() || matches!(next, Item::Text));
        let continues_rules = self.variant.is_declared && !self.stands_apart(at);
        if strength == Strength::Below && is_title && !continues_rules {
            return false;
        }
        let is_above = self.items.get(at + 1).is_some_and(|next| next.has_cells());
        self.note_start_of_rules(at, row.index);
        self.variant.statements.push(&row.line);
        self.variant.is_declared |= match strength {
            Strength::Certain => true,
            Strength::Beside => is_below || is_above,
            Strength::Below => is_below,
            Strength::Weak => false,
        };
        true
    }

    fn stands_apart(&self, at: usize) -> bool {
        self.items[..at].last().is_some_and(|item| item.is_filler())
    }

    fn note_start_of_rules(&mut self, at: usize, row: usize) {
        let variant = &self.variant;
        let has_only_givens =
            variant.givens.is_some() && !variant.has_rules() && variant.declarations.is_empty();
        if has_only_givens && self.stands_apart(at) {
            self.variant.detached_rules = Some(row);
        }
    }

    fn take_grid(&mut self, area: &'p Area<'p>, heading: Option<Section>, at: usize) {
        match heading {
            Some(Section::Regions) => self.variant.regions.area = Some(area),
            Some(Section::Cages) => self.variant.cages.area = Some(area),
            None if area.is_map => self.take_map(area),
            _ => {
                self.take_givens(Givens::Rows(area), heading, at);
                self.variant.drawn_regions = drawn_regions(self.rows, area.frame());
                self.variant.is_declared |= self.variant.drawn_regions.is_some();
            }
        }
    }

    fn take_givens(&mut self, givens: Givens<'p>, heading: Option<Section>, at: usize) {
        // A killer needs no givens, so a grid after its cages is another puzzle.
        let is_after_killer = heading != Some(Section::Givens)
            && (self.variant.cages.is_begun()
                || self.stands_apart(at) && self.variant.lists_all_cages());
        if self.variant.givens.is_some() || is_after_killer {
            self.start_next();
        }
        self.variant.givens = Some(givens);
    }

    /// A map without a heading is one of regions if it has about as many labels as there are digits.
    fn take_map(&mut self, area: &'p Area<'p>) {
        let labels: BTreeSet<&[u8]> = area.frame().labels().flatten().collect();
        let is_regions = labels.len() <= area.size + 1;
        if self.variant.has(if is_regions { Section::Regions } else { Section::Cages }) {
            self.start_next();
        }
        if is_regions { &mut self.variant.regions } else { &mut self.variant.cages }.area =
            Some(area);
    }

    /// A line of rules is about the puzzle that it touches. If it touches none it is about all that
    /// follow, which is for the resolver to apply.
    fn take_declaration(&mut self, row: &'p Row, at: usize) -> bool {
        let is_other =
            |item: &&Item| !matches!(item, Item::Comment | Item::Rule(RuleLine::Declaration, _));
        let is_blank = |item: &&Item| matches!(item, Item::Blank);
        let touches_last =
            !self.items[..at].iter().rfind(is_other).is_some_and(|item| is_blank(&item));
        let mut after = self.items[at..].iter().filter(is_other).peekable();
        let touches_next = !after.peek().is_some_and(is_blank);
        let next = after.find(|item| !is_blank(item));
        let starts_puzzle = match next {
            Some(Item::Rule(RuleLine::Heading(section), _)) => self.variant.has(*section),
            Some(Item::Text) => !touches_last,
            Some(next) => next.has_cells(),
            None => false,
        };
        if starts_puzzle && (touches_next || !touches_last) && self.variant.has_content() {
            self.start_next();
        }
        let is_own = self.variant.has_content()
            || match next {
                None => self.is_open,
                Some(next) => touches_next && !matches!(next, Item::Record(_) | Item::Text),
            };
        if is_own {
            self.variant.declarations.push(&row.line);
            self.variant.is_declared = true;
        }
        is_own
    }
}
