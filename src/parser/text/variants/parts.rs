//! The parts of one typed variant, and the checks that they really form a variant.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::grid::rules::{parse_cell_name, words};
use crate::grid::{Cell, Shape};
use crate::parser::cells::{Symbol, maps};
use crate::parser::input::{Line, starts_with_word, without_comment};
use crate::parser::names::{StatementStrength, statement};
use crate::parser::text::grids::area::{AreaKind, GridArea};
use crate::parser::text::row::parsed::Row;
use crate::parser::text::row::rule_line::{Section, listed_sums};
use crate::parser::thresholds::{HALF, MAX_WRONG_SYMBOLS};

/// Where the givens of a variant are written.
#[derive(Clone, Copy)]
pub(crate) enum GivensSource<'p> {
    Rows(&'p GridArea<'p>),
    /// A line or a value that holds a whole puzzle.
    Record(&'p Row),
}

/// A map of regions or cages, and the heading that introduces it.
#[derive(Clone, Copy, Default)]
pub(crate) struct MapSection<'p> {
    pub(crate) heading: Option<&'p Line>,
    pub(crate) area: Option<&'p GridArea<'p>>,
    /// The line below the heading, if the whole map is written on that line.
    pub(crate) line: Option<&'p Line>,
}

impl MapSection<'_> {
    pub(crate) fn is_started(&self) -> bool {
        self.heading.is_some() || self.area.is_some()
    }
}

/// The parts of a block that were grouped as one variant, before they are read.
#[derive(Clone, Default)]
pub(crate) struct TypedVariant<'p> {
    /// The indices of the block's rows that the variant covers.
    pub(crate) extent: Range<usize>,
    pub(crate) givens: Option<GivensSource<'p>>,
    /// The region of each cell, if walls are drawn among the givens.
    pub(crate) drawn_regions: Option<Vec<Option<usize>>>,
    pub(crate) regions: MapSection<'p>,
    pub(crate) cages: MapSection<'p>,
    pub(crate) sums: Vec<&'p Line>,
    pub(crate) declarations: Vec<&'p Line>,
    pub(crate) statements: Vec<&'p Line>,
    /// One of the lines says explicitly that the puzzle is a variant.
    pub(crate) is_declared: bool,
    /// The row at which the rules start, if a blank line or a comment separates them from the
    /// givens.
    pub(crate) detached_rules: Option<usize>,
}

impl<'p> TypedVariant<'p> {
    pub(crate) fn has(&self, section: Section) -> bool {
        match section {
            Section::Givens => self.givens.is_some(),
            Section::Regions => self.regions.is_started(),
            Section::Cages => self.cages.is_started(),
            Section::Sums => false,
        }
    }

    pub(crate) fn has_rules(&self) -> bool {
        self.regions.is_started() || self.cages.is_started() || !self.statements.is_empty()
    }

    pub(crate) fn has_content(&self) -> bool {
        self.givens.is_some() || self.has_rules()
    }

    /// Whether the givens are a whole grid or a record, and so lie within the variant's own rows.
    pub(crate) fn has_plain_givens(&self) -> bool {
        match self.givens {
            Some(GivensSource::Rows(area)) => {
                area.kind == AreaKind::Square && area.size >= Shape::CLASSIC.size()
            }
            givens => givens.is_some(),
        }
    }

    /// Whether a list of sums may come next, because there is a map that is or could be one of
    /// cages.
    pub(crate) fn accepts_sums(&self) -> bool {
        self.cages.is_started() || self.regions.heading.is_none() && self.regions.area.is_some()
    }

    /// A map with few labels and no heading is first taken for regions. If sums follow it, this
    /// makes it the map of cages.
    pub(crate) fn treat_map_as_cages_if_summed(&mut self) {
        if !self.sums.is_empty() && !self.cages.is_started() {
            self.cages = std::mem::take(&mut self.regions);
        }
    }

    pub(crate) fn areas(&self) -> impl Iterator<Item = &'p GridArea<'p>> {
        let givens =
            if let Some(GivensSource::Rows(area)) = self.givens { Some(area) } else { None };
        [givens, self.regions.area, self.cages.area].into_iter().flatten()
    }

    /// Whether the cage statements name at least as many cells as the grid has.
    pub(crate) fn lists_all_cages(&self) -> bool {
        let is_cage = |text: &&[u8]| {
            let text = text.trim_ascii_start();
            starts_with_word(text, b"cage") || text.first().is_some_and(u8::is_ascii_digit)
        };
        let cages = self.statements.iter().map(|line| line.text()).filter(is_cage);
        let cells: Vec<Cell> =
            cages.flat_map(words).filter_map(|(_, word)| parse_cell_name(word)).collect();
        let last = cells.iter().map(|cell| cell.row().max(cell.column())).max();
        last.is_some_and(|last| last + 1 >= Shape::MIN_SIZE && cells.len() >= (last + 1).pow(2))
    }

    /// Whether the variant is a killer, which is a complete puzzle even without givens.
    pub(crate) fn needs_no_givens(&self) -> bool {
        self.cages.area.is_some() || self.lists_all_cages()
    }

    /// Whether a declaration, a heading or a list of sums shows that this is a variant. A
    /// declaration counts only if there is a grid, or a rule that names cells.
    pub(crate) fn is_certain(&self) -> bool {
        let has_heading = |map: MapSection| {
            map.heading.is_some() && (map.area.is_some() || self.givens.is_some())
        };
        let names_cells = |line: &&Line| {
            let text = without_comment(line.text());
            statement::strength(text) == Some(StatementStrength::Certain)
                && !statement::states_boxes(text)
        };
        let has_grid = self.areas().next().is_some() || self.givens.is_some();
        let has_subject = || has_grid || self.statements.iter().any(names_cells);
        self.is_declared && has_subject()
            || has_heading(self.regions)
            || has_heading(self.cages)
            || self.has_listed_sums()
    }

    /// Whether there is a map of cages, and the listed sums cover most of its cells.
    fn has_listed_sums(&self) -> bool {
        let Some(map) = self.cages.area.filter(|map| map.is_nearly_whole()) else { return false };
        let sums = self.sums.iter().flat_map(|line| listed_sums(line.text()));
        let labels: BTreeSet<&[u8]> = sums.map(|sum| sum.label).collect();
        let summed = map.view().labels().flatten().filter(|label| labels.contains(label));
        HALF.is_exceeded(summed.count(), map.size.pow(2))
    }

    /// Whether this is probably a variant even if no text says so: the givens come with a map whose
    /// groups of cells could be regions or cages.
    pub(crate) fn is_likely(&self) -> bool {
        let Some(givens) = self.givens else { return false };
        let groups = |map: MapSection<'p>| {
            let area = map.area.filter(|area| area.is_nearly_whole())?;
            let groups = maps::groups(Shape::without_boxes(area.size), area.view().labels());
            Some((area.size, groups.into_iter().map(|(_, cells)| cells.len()).collect::<Vec<_>>()))
        };
        // The size of the region map, and the total by which its regions differ from that size.
        let misplaced = groups(self.regions).map(|(size, counts)| {
            (size, counts.iter().map(|count| count.abs_diff(size)).sum::<usize>())
        });
        let GivensSource::Rows(area) = givens else {
            return misplaced.is_some_and(|(_, cells)| cells == 0);
        };
        let grid = area.view();
        let size = area.size;
        let has_blanks = grid.symbols().any(Symbol::is_blank);
        let allowed = if has_blanks { 2 * MAX_WRONG_SYMBOLS + size } else { 0 };
        let are_regions =
            misplaced.is_some_and(|(map_size, cells)| map_size == size && cells <= allowed);
        let are_cages = groups(self.cages).is_some_and(|(map_size, counts)| {
            let numbers = grid.symbols().filter(|symbol| !symbol.is_blank()).count();
            let has_sums =
                grid.symbols().any(|symbol| !symbol.is_letter() && symbol.ordinal() > Some(size));
            let are_cages_small = counts.iter().all(|&count| count <= size + MAX_WRONG_SYMBOLS);
            let has_sum_per_cage = numbers.abs_diff(counts.len()) <= MAX_WRONG_SYMBOLS;
            map_size == size && has_blanks && are_cages_small && (!has_sums || has_sum_per_cage)
        });
        let is_invalid = |symbol: &Symbol| {
            !symbol.is_blank() && (symbol.ordinal().is_none() || symbol.is_letter() && size <= 9)
        };
        (are_regions || are_cages)
            && area.is_nearly_whole()
            && grid.symbols().filter(is_invalid).count() <= MAX_WRONG_SYMBOLS
    }
}
