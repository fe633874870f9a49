//! Which lines belong to one typed puzzle.
//!
//! A puzzle has givens, regions and cages at most once. So the next starts where one of them comes
//! again, or at a line of text. Blank lines only settle which puzzle a line of `rules:` is about.

use std::ops::Range;

use super::blocks::Block;
use super::sorts::{Section, Sort};
use super::statement::Sign;
use super::{sorts, walls};
use crate::grid::Shape;
use crate::grid::rules::{cell_named, words};
use crate::parser::input::Line;

/// So many lines hold any grid, with a border or a blank line after each row.
pub(crate) const LINES_OF_A_GRID: usize = 40;

pub(crate) enum Givens<'a> {
    Rows(Block<'a>),
    Line(&'a Line),
}

/// A map, and the heading that says what it is a map of.
#[derive(Default)]
pub(crate) struct Map<'a> {
    pub(crate) heading: Option<&'a Line>,
    pub(crate) block: Option<Block<'a>>,
}

impl Map<'_> {
    fn is_begun(&self) -> bool {
        self.heading.is_some() || self.block.is_some()
    }
}

/// The lines of one typed puzzle, sorted by what they give it.
#[derive(Default)]
pub(crate) struct Sheet<'a> {
    pub(crate) lines: Range<usize>,
    pub(crate) givens: Option<Givens<'a>>,
    pub(crate) regions: Map<'a>,
    pub(crate) cages: Map<'a>,
    pub(crate) sums: Vec<&'a Line>,
    pub(crate) declarations: Vec<&'a Line>,
    pub(crate) statements: Vec<&'a Line>,
    /// Something on it says outright that it is a variant.
    pub(crate) is_declared: bool,
    /// The line at which its rules start, if they stand apart from its givens.
    pub(crate) seam: Option<usize>,
}

/// What comes after the lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    /// More such lines may come, so the last sheet is not done.
    Open,
    /// A line of another kind.
    Text,
    /// Nothing, or nothing that can be waited for.
    Input,
}

/// The sheets of some lines, which they cover from the first to the last.
pub(crate) fn sheets(lines: &[(Sort, Line)], end: End) -> Vec<Sheet<'_>> {
    let mut sorter =
        Sorter { lines, end, done: Vec::new(), sheet: Sheet::default(), heading: None };
    while sorter.sheet.lines.end < lines.len() {
        sorter.sheet.lines.end += sorter.take(sorter.sheet.lines.end);
    }
    sorter.done.push(sorter.sheet);
    sorter.done
}

struct Sorter<'a> {
    lines: &'a [(Sort, Line)],
    end: End,
    done: Vec<Sheet<'a>>,
    sheet: Sheet<'a>,
    /// The heading whose block is due.
    heading: Option<Section>,
}

impl<'a> Sorter<'a> {
    /// Puts what starts at a line on a sheet, and returns how many lines that is.
    fn take(&mut self, at: usize) -> usize {
        let (sort, line) = &self.lines[at];
        match *sort {
            Sort::Gap | Sort::Comment => return 1,
            Sort::Row if self.sheet.cages.block.is_some() && sorts::is_spaced_sums(line.text()) => {
                self.sheet.sums.push(line)
            }
            Sort::Row | Sort::Border => match Block::first(&self.lines[at..]) {
                block if self.may_grow(at, block.as_ref()) => return self.lines.len() - at,
                Some(block) => return self.take_block(block),
                None if *sort == Sort::Border => return 1,
                None => self.pass_text(),
            },
            Sort::Cells => self.take_givens(Givens::Line(line), self.heading),
            Sort::Heading(section) => self.take_heading(section, at),
            Sort::Declaration => self.take_declaration(at),
            Sort::Statement(sign) => self.take_statement(sign, at),
            Sort::Sums if self.sheet.cages.is_begun() || self.sheet.has_unnamed_regions() => {
                self.sheet.sums.push(line)
            }
            Sort::Sums | Sort::Text => self.pass_text(),
        }
        self.heading = if let Sort::Heading(section) = *sort { Some(section) } else { None };
        1
    }

    /// Whether the rows from `at` on are the last so far, and do not yet show what they will be.
    fn may_grow(&self, at: usize, block: Option<&Block>) -> bool {
        let may_have_bands = block.is_none_or(Block::is_short);
        let is_inside = |(sort, _): &(Sort, Line)| {
            matches!(sort, Sort::Row | Sort::Border | Sort::Comment)
                || *sort == Sort::Gap && may_have_bands
        };
        let rest = &self.lines[at..];
        self.end == End::Open && rest.len() < 2 * LINES_OF_A_GRID && rest.iter().all(is_inside)
    }

    fn next_sheet(&mut self) {
        let at = self.sheet.lines.end;
        self.done
            .push(std::mem::replace(&mut self.sheet, Sheet { lines: at..at, ..Sheet::default() }));
    }

    /// A line of text is a sheet by itself.
    fn pass_text(&mut self) {
        self.next_sheet();
        let at = self.sheet.lines.end;
        self.done.push(Sheet { lines: at..at + 1, ..Sheet::default() });
        self.sheet.lines.start = at + 1;
    }

    fn take_heading(&mut self, section: Section, at: usize) {
        let line = &self.lines[at].1;
        if self.sheet.has(section) {
            self.next_sheet();
        }
        self.note_start_of_rules(at);
        match section {
            Section::Regions => self.sheet.regions.heading = Some(line),
            Section::Cages => self.sheet.cages.heading = Some(line),
            Section::Givens | Section::Sums => {}
        }
    }

    fn take_statement(&mut self, sign: Sign, at: usize) {
        let is_prose =
            matches!(&self.sheet.givens, Some(Givens::Rows(block)) if !block.is_nearly_whole());
        let is_below = self.sheet.has_grid() && !is_prose && !self.stands_apart(at);
        let is_passed = |sort: &Sort| *sort == Sort::Comment || *sort == Sort::Gap && !is_below;
        let is_title = match self.lines[at + 1..].iter().map(|it| it.0).find(|it| !is_passed(it)) {
            Some(next) => next.is_of_grid(),
            None => self.end == End::Text,
        };
        if sign == Sign::Below && is_title && !(is_below && self.sheet.is_declared) {
            return self.pass_text();
        }
        self.note_start_of_rules(at);
        self.sheet.statements.push(&self.lines[at].1);
        self.sheet.is_declared |= sign == Sign::Sure || sign == Sign::Below && is_below;
    }

    fn stands_apart(&self, at: usize) -> bool {
        self.lines[..at].last().is_some_and(|it| it.0.is_filler())
    }

    fn note_start_of_rules(&mut self, at: usize) {
        let is_bare = self.sheet.givens.is_some() && !self.sheet.has_rules();
        if is_bare && self.sheet.declarations.is_empty() && self.stands_apart(at) {
            self.sheet.seam = Some(at);
        }
    }

    fn take_block(&mut self, block: Block<'a>) -> usize {
        let (length, heading) = (block.lines.len(), self.heading.take());
        match (heading, block.halves()) {
            (Some(Section::Regions), _) => self.sheet.regions.block = Some(block),
            (Some(Section::Cages), _) => self.sheet.cages.block = Some(block),
            (_, Some([givens, map])) if map.is_map() => {
                self.take_givens(Givens::Rows(givens), heading);
                self.take_map(map);
            }
            (None, _) if block.is_map() => self.take_map(block),
            _ => self.take_givens(Givens::Rows(block), heading),
        }
        length
    }

    fn take_givens(&mut self, givens: Givens<'a>, heading: Option<Section>) {
        // A killer needs no givens, so a grid after its cages is another puzzle.
        let at = self.sheet.lines.end;
        let is_apart = heading != Some(Section::Givens) && self.stands_apart(at);
        let is_killer = self.sheet.cages.is_begun() && heading != Some(Section::Givens)
            || is_apart && self.sheet.lists_a_grid_of_cages();
        if self.sheet.givens.is_some() || is_killer {
            self.next_sheet();
        }
        if let Givens::Rows(block) = &givens {
            self.sheet.is_declared |= walls::regions(block).is_some();
        }
        self.sheet.givens = Some(givens);
    }

    /// A map without a heading is one of regions if it has about as many labels as there are digits.
    fn take_map(&mut self, block: Block<'a>) {
        let mut labels: Vec<&[u8]> = block.labels().flatten().collect();
        labels.sort_unstable();
        labels.dedup();
        let is_regions = labels.len() <= block.size + 1;
        if self.sheet.has(if is_regions { Section::Regions } else { Section::Cages }) {
            self.next_sheet();
        }
        if is_regions { &mut self.sheet.regions } else { &mut self.sheet.cages }.block =
            Some(block);
    }

    /// A line of rules is about the puzzle that it touches, and else about all that follow it.
    fn take_declaration(&mut self, at: usize) {
        let is_said = |sort: &Sort| !matches!(sort, Sort::Comment | Sort::Declaration);
        let before = self.lines[..at].iter().rev().map(|it| it.0).find(is_said);
        let mut after = self.lines[at..].iter().map(|it| it.0).filter(is_said).peekable();
        let (touches_last, touches_next) =
            (before != Some(Sort::Gap), after.peek() != Some(&Sort::Gap));
        let next = after.find(|&sort| sort != Sort::Gap);
        let starts_puzzle = match next {
            Some(Sort::Heading(section)) => self.sheet.has(section),
            Some(sort) => sort.is_of_grid(),
            None => self.end == End::Text && !touches_last,
        };
        if starts_puzzle && (touches_next || !touches_last) && self.sheet.has_grid() {
            self.next_sheet();
        }
        let is_awaited = next.is_none() && self.end == End::Open;
        if self.sheet.has_grid()
            || is_awaited
            || touches_next && next.is_some_and(|it| it != Sort::Cells)
        {
            self.sheet.declarations.push(&self.lines[at].1);
            self.sheet.is_declared = true;
        } else {
            self.pass_text();
        }
    }
}

impl Sheet<'_> {
    fn has(&self, section: Section) -> bool {
        match section {
            Section::Givens => self.givens.is_some(),
            Section::Regions => self.regions.is_begun(),
            Section::Cages => self.cages.is_begun(),
            Section::Sums => false,
        }
    }

    /// Whether its lines of cages name as many cells as a grid has.
    pub(crate) fn lists_a_grid_of_cages(&self) -> bool {
        let are_cages = |text: &&[u8]| {
            let first = text.trim_ascii_start().to_ascii_lowercase();
            first.starts_with(b"cage") || first.first().is_some_and(u8::is_ascii_digit)
        };
        let cages = self.statements.iter().map(|line| line.text()).filter(are_cages);
        let cells: Vec<_> =
            cages.flat_map(|text| words(text)).filter_map(|it| cell_named(it.1)).collect();
        let last = cells.iter().map(|cell| cell.row().max(cell.column())).max();
        last.is_some_and(|last| last + 1 >= Shape::MIN_SIZE && cells.len() >= (last + 1).pow(2))
    }

    fn has_rules(&self) -> bool {
        self.regions.is_begun() || self.cages.is_begun() || !self.statements.is_empty()
    }

    fn has_grid(&self) -> bool {
        self.givens.is_some() || self.has_rules()
    }

    /// A map with few labels and no heading is one of cages after all, if sums follow it.
    pub(crate) fn has_unnamed_regions(&self) -> bool {
        self.regions.heading.is_none() && self.regions.block.is_some() && !self.cages.is_begun()
    }
}
