//! Decides which parts of a block belong to the same typed variant.
//!
//! A puzzle has givens, regions and cages at most once each, so the next puzzle starts where one of
//! them is repeated, or at a line of text. Blank lines only decide which puzzle a `rules:` line
//! applies to.

use std::collections::BTreeSet;
use std::ops::Range;

use super::parts::{GivensSource, TypedVariant};
use crate::grid::Shape;
use crate::parser::cells::is_square;
use crate::parser::cells::overlapping::is_possible_length;
use crate::parser::names::StatementStrength;
use crate::parser::text::grids::area::GridArea;
use crate::parser::text::grids::division::BlockPart;
use crate::parser::text::grids::walls::{drawn_regions, is_border_with_openings};
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::text::row::rule_line::{RuleLine, Section};
use crate::parser::thresholds::CELLS_IN_4X4;

/// The role that a part of a block can have in a variant.
#[derive(Clone, Copy)]
enum PartRole<'p> {
    Blank,
    Comment,
    Grid(&'p GridArea<'p>),
    /// A whole puzzle on a line or in a value.
    Record(&'p Row),
    Rule(RuleLine, &'p Row),
    Text,
}

impl<'p> PartRole<'p> {
    /// The role of a part, or `None` if the part is ignored, as a border is.
    fn from_part(part: &'p BlockPart<'p>) -> Option<Self> {
        Some(match part {
            BlockPart::Grid(area) => match area.rows[..] {
                [row] if row.width() >= CELLS_IN_4X4 && is_square(row.width()) => Self::Record(row),
                [row] if is_possible_length(row.width()) => Self::Record(row),
                [_] => Self::Text,
                // Equal neighbouring numbers also occur in a list of givens, which is too narrow to
                // be a map.
                _ if area.is_map && area.size < Shape::MIN_SIZE => Self::Text,
                _ => Self::Grid(area),
            },
            BlockPart::Wrapped(_) => Self::Text,
            BlockPart::Row(row) => match (row.rule_line, row.kind) {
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

/// The variants among the parts of a block. `may_continue` says that more rows may follow the block.
pub(crate) fn group_variants<'p>(
    rows: &'p [Row],
    parts: &'p [BlockPart<'p>],
    may_continue: bool,
) -> Vec<TypedVariant<'p>> {
    let suggests_variant = |part: &BlockPart| match part {
        BlockPart::Grid(area) => {
            area.is_map
                || area.canvas.is_none()
                    && rows[area.extent.clone()].iter().any(is_border_with_openings)
        }
        BlockPart::Row(row) => row.rule_line.is_some(),
        BlockPart::Wrapped(_) => false,
    };
    if !parts.iter().any(suggests_variant) {
        return Vec::new();
    }
    let (roles, extents): (Vec<PartRole>, Vec<Range<usize>>) =
        parts.iter().filter_map(|part| Some((PartRole::from_part(part)?, part.extent()))).unzip();
    let mut grouper = VariantGrouper {
        rows,
        roles: &roles,
        may_continue,
        finished: Vec::new(),
        variant: TypedVariant::default(),
        heading: None,
    };
    for (index, extent) in
        extents.into_iter().enumerate().filter(|(index, _)| !roles[*index].is_filler())
    {
        if grouper.add_part(index, extent.start) {
            let own = &grouper.variant.extent;
            let start = if own.end == 0 { extent.start } else { own.start };
            grouper.variant.extent = start..extent.end;
        } else {
            grouper.start_next();
        }
    }
    grouper.start_next();
    grouper.finished
}

/// The state of the grouping, which visits the parts of a block in order.
struct VariantGrouper<'p, 'i> {
    rows: &'p [Row],
    roles: &'i [PartRole<'p>],
    may_continue: bool,
    finished: Vec<TypedVariant<'p>>,
    /// The variant that is being collected.
    variant: TypedVariant<'p>,
    /// The section of the previous part, if that part was a heading and its grid is expected next.
    heading: Option<Section>,
}

impl<'p> VariantGrouper<'p, '_> {
    /// Adds the part at `index`, which starts at row `start`, to a variant. Returns false if the
    /// part is only text.
    fn add_part(&mut self, index: usize, start: usize) -> bool {
        let heading = self.heading.take();
        match self.roles[index] {
            PartRole::Grid(area) => self.add_grid(area, heading, index),
            PartRole::Record(row) if matches!(heading, None | Some(Section::Givens)) => {
                self.add_givens(GivensSource::Record(row), heading, index)
            }
            PartRole::Record(row) if heading == Some(Section::Regions) && row.is_input_line() => {
                self.variant.regions.line = Some(&row.line)
            }
            PartRole::Rule(RuleLine::Heading(section), row) => {
                self.add_heading(section, row, index, start)
            }
            PartRole::Rule(RuleLine::Declaration, row) => return self.add_declaration(row, index),
            PartRole::Rule(RuleLine::Statement(strength), row) => {
                return self.add_statement(strength, row, index);
            }
            PartRole::Rule(RuleLine::Sums, row) if self.variant.accepts_sums() => {
                self.variant.sums.push(&row.line)
            }
            _ => return false,
        }
        true
    }

    /// Finishes the current variant, keeping it only if it is convincing, and starts an empty one.
    fn start_next(&mut self) {
        let mut variant = std::mem::take(&mut self.variant);
        variant.treat_map_as_cages_if_summed();
        if variant.is_declared || variant.is_certain() || variant.is_likely() {
            self.finished.push(variant);
        }
    }

    fn add_heading(&mut self, section: Section, row: &'p Row, index: usize, start: usize) {
        if self.variant.has(section) {
            self.start_next();
        }
        self.note_start_of_rules(index, start);
        match section {
            Section::Regions => self.variant.regions.heading = Some(&row.line),
            Section::Cages => self.variant.cages.heading = Some(&row.line),
            Section::Givens | Section::Sums => {}
        }
        self.heading = Some(section);
    }

    /// Adds a line that states a rule. Returns false if the line is more likely the title of what
    /// follows.
    fn add_statement(&mut self, strength: StatementStrength, row: &'p Row, index: usize) -> bool {
        let is_prose = match self.variant.givens {
            Some(GivensSource::Rows(area)) => !area.is_nearly_whole(),
            _ => false,
        };
        let is_below = self.variant.has_content() && !is_prose && !self.follows_gap(index);
        let is_skipped = |role: &&PartRole| {
            matches!(role, PartRole::Comment) || matches!(role, PartRole::Blank) && !is_below
        };
        let next = self.roles[index + 1..].iter().find(|role| !is_skipped(role));
        let is_title = next.is_some_and(|next| next.has_cells() || matches!(next, PartRole::Text));
        let continues_rules = self.variant.is_declared && !self.follows_gap(index);
        if strength == StatementStrength::Below && is_title && !continues_rules {
            return false;
        }
        let is_above = self.roles.get(index + 1).is_some_and(|next| next.has_cells());
        self.note_start_of_rules(index, row.index);
        self.variant.statements.push(&row.line);
        self.variant.is_declared |= match strength {
            StatementStrength::Certain => true,
            StatementStrength::Beside => is_below || is_above,
            StatementStrength::Below => is_below,
            StatementStrength::Weak => false,
        };
        true
    }

    /// Whether a blank line or a comment comes directly before the part at `index`.
    fn follows_gap(&self, index: usize) -> bool {
        self.roles[..index].last().is_some_and(|role| role.is_filler())
    }

    /// Records `row` as the start of the rules, if these are the first rules and are separated from
    /// the givens.
    fn note_start_of_rules(&mut self, index: usize, row: usize) {
        let variant = &self.variant;
        let has_only_givens =
            variant.givens.is_some() && !variant.has_rules() && variant.declarations.is_empty();
        if has_only_givens && self.follows_gap(index) {
            self.variant.detached_rules = Some(row);
        }
    }

    fn add_grid(&mut self, area: &'p GridArea<'p>, heading: Option<Section>, index: usize) {
        match heading {
            Some(Section::Regions) => self.variant.regions.area = Some(area),
            Some(Section::Cages) => self.variant.cages.area = Some(area),
            None if area.is_map => self.add_map(area),
            _ => {
                self.add_givens(GivensSource::Rows(area), heading, index);
                self.variant.drawn_regions =
                    area.canvas.is_none().then(|| drawn_regions(self.rows, area.view())).flatten();
                self.variant.is_declared |= self.variant.drawn_regions.is_some();
            }
        }
    }

    fn add_givens(&mut self, givens: GivensSource<'p>, heading: Option<Section>, index: usize) {
        // A killer needs no givens, so a grid after its cages is another puzzle.
        let is_after_cage_list = || self.follows_gap(index) && self.variant.lists_all_cages();
        let is_after_killer = heading != Some(Section::Givens)
            && (self.variant.cages.is_started() || is_after_cage_list());
        if self.variant.givens.is_some() || is_after_killer {
            self.start_next();
        }
        self.variant.givens = Some(givens);
    }

    /// Adds a map that has no heading. It is a map of regions if it has about as many labels as
    /// there are digits, and otherwise a map of cages.
    fn add_map(&mut self, area: &'p GridArea<'p>) {
        let labels: BTreeSet<&[u8]> = area.view().labels().flatten().collect();
        let is_regions = labels.len() <= area.size + 1;
        if self.variant.has(if is_regions { Section::Regions } else { Section::Cages }) {
            self.start_next();
        }
        let map = if is_regions { &mut self.variant.regions } else { &mut self.variant.cages };
        map.area = Some(area);
    }

    /// Adds a `rules:` line to the puzzle that it is adjacent to. If it is adjacent to none, this
    /// returns false: the line then applies to all later puzzles, which the resolver handles.
    fn add_declaration(&mut self, row: &'p Row, index: usize) -> bool {
        let is_other = |role: &&PartRole| {
            !matches!(role, PartRole::Comment | PartRole::Rule(RuleLine::Declaration, _))
        };
        let is_blank = |role: &&PartRole| matches!(role, PartRole::Blank);
        let touches_previous =
            !self.roles[..index].iter().rfind(is_other).is_some_and(|role| is_blank(&role));
        let mut after = self.roles[index..].iter().filter(is_other).peekable();
        let touches_next = !after.peek().is_some_and(is_blank);
        let next = after.find(|role| !is_blank(role));
        let starts_puzzle = match next {
            Some(PartRole::Rule(RuleLine::Heading(section), _)) => self.variant.has(*section),
            Some(PartRole::Text) => !touches_previous,
            Some(next) => next.has_cells(),
            None => false,
        };
        if starts_puzzle && (touches_next || !touches_previous) && self.variant.has_content() {
            self.start_next();
        }
        let belongs_to_variant = self.variant.has_content()
            || match next {
                None => self.may_continue,
                Some(next) => touches_next && !matches!(next, PartRole::Record(_) | PartRole::Text),
            };
        if belongs_to_variant {
            self.variant.declarations.push(&row.line);
            self.variant.is_declared = true;
        }
        belongs_to_variant
    }
}
