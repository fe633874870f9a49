//! The parts of one typed variant, and whether they really are one.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::grid::rules::{cell_named, words};
use crate::grid::{Cell, Shape};
use crate::parser::cells::{Symbol, maps};
use crate::parser::input::{Line, starts_with_word, without_comment};
use crate::parser::names::{Strength, statement};
use crate::parser::text::grids::area::{Area, AreaKind};
use crate::parser::text::row::parsed::Row;
use crate::parser::text::row::rule_line::{Section, listed_sums};
use crate::parser::thresholds::{HALF, WRONG_SYMBOLS};

#[derive(Clone, Copy)]
pub(crate) enum Givens<'p> {
    Rows(&'p Area<'p>),
    /// A line or a value that holds a whole puzzle.
    Record(&'p Row),
}

/// A map, and the heading that says what it is a map of.
#[derive(Clone, Copy, Default)]
pub(crate) struct Map<'p> {
    pub(crate) heading: Option<&'p Line>,
    pub(crate) area: Option<&'p Area<'p>>,
    /// The line below the heading, if it has all the labels.
    pub(crate) line: Option<&'p Line>,
}

impl Map<'_> {
    pub(crate) fn is_begun(&self) -> bool {
        self.heading.is_some() || self.area.is_some()
    }
}

#[derive(Clone, Default)]
pub(crate) struct TypedVariant<'p> {
    /// The rows of the block that it takes up.
    pub(crate) extent: Range<usize>,
    pub(crate) givens: Option<Givens<'p>>,
    /// The region of each cell, if walls are drawn among the givens.
    pub(crate) drawn_regions: Option<Vec<Option<usize>>>,
    pub(crate) regions: Map<'p>,
    pub(crate) cages: Map<'p>,
    pub(crate) sums: Vec<&'p Line>,
    pub(crate) declarations: Vec<&'p Line>,
    pub(crate) statements: Vec<&'p Line>,
    /// One of its lines says outright that it is a variant.
    pub(crate) is_declared: bool,
    /// The row at which its rules start, if a blank line or a comment separates them from its givens.
    pub(crate) detached_rules: Option<usize>,
}

impl<'p> TypedVariant<'p> {
    pub(crate) fn has(&self, section: Section) -> bool {
        match section {
            Section::Givens => self.givens.is_some(),
            Section::Regions => self.regions.is_begun(),
            Section::Cages => self.cages.is_begun(),
            Section::Sums => false,
        }
    }

    pub(crate) fn has_rules(&self) -> bool {
        self.regions.is_begun() || self.cages.is_begun() || !self.statements.is_empty()
    }

    pub(crate) fn has_content(&self) -> bool {
        self.givens.is_some() || self.has_rules()
    }

    /// Whether its givens are a whole grid or a record, and so lie within its own rows.
    pub(crate) fn has_plain_givens(&self) -> bool {
        match self.givens {
            Some(Givens::Rows(area)) => {
                area.kind == AreaKind::Square && area.size >= Shape::CLASSIC.size()
            }
            givens => givens.is_some(),
        }
    }

    pub(crate) fn awaits_sums(&self) -> bool {
        self.cages.is_begun() || self.regions.heading.is_none() && self.regions.area.is_some()
    }

    /// A map with few labels and no heading is one of cages after all, if sums follow it.
    pub(crate) fn settle_map(&mut self) {
        if !self.sums.is_empty() && !self.cages.is_begun() {
            self.cages = std::mem::take(&mut self.regions);
        }
    }

    pub(crate) fn areas(&self) -> impl Iterator<Item = &'p Area<'p>> {
        let givens = if let Some(Givens::Rows(area)) = self.givens { Some(area) } else { None };
        [givens, self.regions.area, self.cages.area].into_iter().flatten()
    }

    /// Whether its lines of cages name as many cells as a grid has.
    pub(crate) fn lists_all_cages(&self) -> bool {
        let is_cage = |text: &&[u8]| {
            let text = text.trim_ascii_start();
            starts_with_word(text, b"cage") || text.first().is_some_and(u8::is_ascii_digit)
        };
        let cages = self.statements.iter().map(|line| line.text()).filter(is_cage);
        let cells: Vec<Cell> =
            cages.flat_map(words).filter_map(|(_, word)| cell_named(word)).collect();
        let last = cells.iter().map(|cell| cell.row().max(cell.column())).max();
        last.is_some_and(|last| last + 1 >= Shape::MIN_SIZE && cells.len() >= (last + 1).pow(2))
    }

    /// Whether it is a killer, which is a whole puzzle even without givens.
    pub(crate) fn needs_no_givens(&self) -> bool {
        self.cages.area.is_some() || self.lists_all_cages()
    }

    /// Whether words or sums say that it is a variant. Rules need something to be about.
    pub(crate) fn is_certain(&self) -> bool {
        let is_headed =
            |map: Map| map.heading.is_some() && (map.area.is_some() || self.givens.is_some());
        let is_on_cells = |line: &&Line| {
            let text = without_comment(line.text());
            statement::strength(text) == Some(Strength::Certain) && !statement::states_boxes(text)
        };
        let has_subject = || {
            self.areas().next().is_some()
                || self.givens.is_some()
                || self.statements.iter().any(is_on_cells)
        };
        self.is_declared && has_subject()
            || is_headed(self.regions)
            || is_headed(self.cages)
            || self.has_listed_sums()
    }

    /// Whether it has a map of cages, and a sum for most of them.
    fn has_listed_sums(&self) -> bool {
        let Some(map) = self.cages.area.filter(|map| map.is_nearly_whole()) else { return false };
        let sums = self.sums.iter().flat_map(|line| listed_sums(line.text()));
        let labels: BTreeSet<&[u8]> = sums.map(|sum| sum.label).collect();
        let summed = map.frame().labels().flatten().filter(|label| labels.contains(label));
        HALF.is_exceeded(summed.count(), map.size.pow(2))
    }

    /// Whether a grid has a map beside it, whose groups are regions or have a sum each.
    pub(crate) fn is_likely(&self) -> bool {
        let Some(givens) = self.givens else { return false };
        let groups = |map: Map<'p>| {
            let area = map.area.filter(|area| area.is_nearly_whole())?;
            let groups = maps::groups(Shape::without_boxes(area.size), area.frame().labels());
            Some((area.size, groups.into_iter().map(|(_, cells)| cells.len()).collect::<Vec<_>>()))
        };
        let misplaced = groups(self.regions).map(|(size, counts)| {
            (size, counts.iter().map(|count| count.abs_diff(size)).sum::<usize>())
        });
        let Givens::Rows(area) = givens else {
            return misplaced.is_some_and(|(_, cells)| cells == 0);
        };
        let (grid, size) = (area.frame(), area.size);
        let has_blanks = grid.symbols().any(Symbol::is_blank);
        let allowed = if has_blanks { 2 * WRONG_SYMBOLS + size } else { 0 };
        let are_regions =
            misplaced.is_some_and(|(map_size, cells)| map_size == size && cells <= allowed);
        let are_cages = groups(self.cages).is_some_and(|(map_size, counts)| {
            let numbers = grid.symbols().filter(|symbol| !symbol.is_blank()).count();
            let has_sums =
                grid.symbols().any(|symbol| !symbol.is_letter() && symbol.ordinal() > Some(size));
            map_size == size
                && has_blanks
                && counts.iter().all(|&count| count <= size + WRONG_SYMBOLS)
                && (!has_sums || numbers.abs_diff(counts.len()) <= WRONG_SYMBOLS)
        });
        let is_foreign = |symbol: &Symbol| {
            !symbol.is_blank() && (symbol.ordinal().is_none() || symbol.is_letter() && size <= 9)
        };
        (are_regions || are_cages)
            && area.is_nearly_whole()
            && grid.symbols().filter(is_foreign).count() <= WRONG_SYMBOLS
    }
}
