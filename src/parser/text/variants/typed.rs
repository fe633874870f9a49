//! A sheet to a puzzle, or to the mistake in it.

use std::time::Duration;

use super::blocks::Block;
use super::sheet::{Givens, Map, Sheet};
use super::statement::Sign;
use super::statements::{Statements, blank, givens};
use super::{sorts, statement, walls, with_semicolons};
use crate::grid::rules::{Kind, Slip};
use crate::grid::{Cell, Grid, Puzzle, Rule, Shape};
use crate::parser::cells::{Cells, Symbol, maps, shape_of, with_rules};
use crate::parser::input::{Line, split_at, without_comment};
use crate::parser::matching::{Condition, Match, declared};
use crate::parser::thresholds::{FEWEST_GIVENS, HALF, WRONG_SYMBOLS};
use crate::parser::types::{Entry, Fault, Layout, ParseError, ReadOptions};
use crate::solver::{Deadline, MisplacedCell, Solver, misplaced_cells};

/// A line, and an index in it.
type Place<'a> = (&'a Line, usize);

impl<'a> Sheet<'a> {
    /// The variant on the sheet, if it has one. It starts with the line `first`.
    pub(crate) fn read(mut self, first: &'a Line, options: &ReadOptions) -> Option<Match> {
        if self.has_unnamed_regions() && !self.sums.is_empty() {
            self.cages = std::mem::take(&mut self.regions);
        }
        let is_sure = self.is_sure();
        (is_sure || self.is_likely()).then_some(())?;
        let entry = self.entry(first, options);
        let mut found = Match::declared(entry, "with its rules");
        for line in &self.declarations {
            declared::enforce(&declared::of_line(line), &mut found);
        }
        // Small tables of numbers are common, and two of them may pass for a grid and a map.
        if !is_sure && self.blocks().all(|block| block.size < Shape::CLASSIC.size()) {
            found.condition = Condition::Support("nothing says that the second grid is a map");
        }
        Some(found)
    }

    /// Whether its givens cannot be meant for its rules: a map has another size, or the givens are
    /// enough for a classic puzzle and the rules leave them no solution.
    pub(crate) fn is_two_puzzles(&self, first: &'a Line, options: &ReadOptions) -> bool {
        let mut sizes = self.blocks().filter(|it| it.is_nearly_whole()).map(|block| block.size);
        let is_mixed = sizes.next().is_some_and(|size| sizes.any(|other| other != size));
        let is_hopeless = |Entry { puzzle, .. }: Entry| {
            puzzle.shape().size() <= Shape::CLASSIC.size()
                && puzzle.givens().filled().count() >= FEWEST_GIVENS
                && Solver::new().solve(&puzzle).solution().is_none()
        };
        self.is_whole_without_givens()
            && (is_mixed || self.entry(first, options).is_ok_and(is_hopeless))
    }

    fn is_whole_without_givens(&self) -> bool {
        self.cages.block.is_some() || self.lists_a_grid_of_cages()
    }

    /// Whether words or sums say that it is a variant. Rules need something to be about.
    pub(crate) fn is_sure(&self) -> bool {
        let is_headed =
            |map: &Map| map.heading.is_some() && (map.block.is_some() || self.givens.is_some());
        let has_content =
            self.blocks().next().is_some() || self.givens.is_some() || self.has_rules_on_cells();
        self.is_declared && has_content
            || is_headed(&self.regions)
            || is_headed(&self.cages)
            || self.has_listed_sums()
    }

    /// Whether it has a map of cages, and a sum for most of them.
    fn has_listed_sums(&self) -> bool {
        let Some(map) = self.cages.block.as_ref().filter(|map| map.is_nearly_whole()) else {
            return false;
        };
        let sums: Vec<_> = self.sums.iter().flat_map(|line| sorts::sums(line.text())).collect();
        let summed = map.words().filter(|&label| sums.iter().any(|sum| sum.1 == label));
        HALF.is_exceeded(summed.count(), map.size.pow(2))
    }

    fn has_rules_on_cells(&self) -> bool {
        self.statements
            .iter()
            .any(|line| statement::sign(without_comment(line.text())) == Some(Sign::Sure))
    }

    /// Whether a grid with blanks has a map after it, whose groups are regions or have a sum each.
    fn is_likely(&self) -> bool {
        let Some(Givens::Rows(first)) = &self.givens else { return false };
        let groups = |map: &Map<'a>| {
            let block =
                map.block.as_ref().filter(|it| it.size == first.size && it.is_nearly_whole())?;
            Some(maps::groups(Shape::without_boxes(block.size), block.labels()))
        };
        let are_regions = groups(&self.regions).is_some_and(|groups| {
            let slips: usize =
                groups.iter().map(|(_, cells)| cells.len().abs_diff(first.size)).sum();
            slips <= 2 * WRONG_SYMBOLS + first.size
        });
        let are_cages = groups(&self.cages).is_some_and(|groups| {
            let are_small =
                groups.iter().all(|(_, cells)| cells.len() <= first.size + WRONG_SYMBOLS);
            let numbers = first.words().filter(|word| !Symbol::of_word(word).is_blank()).count();
            let has_sums = first.words().any(|word| sum_of(word) > Some(first.size as u16));
            are_small && (!has_sums || numbers.abs_diff(groups.len()) <= WRONG_SYMBOLS)
        });
        let is_foreign = |word: &&[u8]| {
            let symbol = Symbol::of_word(word);
            !symbol.is_blank()
                && (symbol.ordinal().is_none() || symbol.is_letter() && first.size <= 9)
        };
        let is_grid =
            first.is_nearly_whole() && first.words().filter(is_foreign).count() <= WRONG_SYMBOLS;
        is_grid && first.has_blanks() && (are_regions || are_cages)
    }

    fn blocks(&self) -> impl Iterator<Item = &Block<'a>> {
        let givens = if let Some(Givens::Rows(block)) = &self.givens { Some(block) } else { None };
        [givens, self.regions.block.as_ref(), self.cages.block.as_ref()].into_iter().flatten()
    }

    fn entry(&self, first: &'a Line, options: &ReadOptions) -> Result<Entry, ParseError> {
        let mut statements: Statements<Place> = Statements::new();
        for &line in &self.statements {
            let text = line.text().split(|&byte| byte == b'#').next().unwrap_or_default();
            for (at, item) in split_at(text, |byte| byte == b';') {
                if !item.trim_ascii().is_empty() {
                    statements
                        .read(item, (line, at))
                        .map_err(|(within, fault)| line.error(at + within, fault))?;
                }
            }
        }
        for &line in &self.declarations {
            declared::switches(&declared::of_line(line))
                .for_each(|rule| statements.add(rule, (line, 0)));
        }
        let size = self.size(&statements);
        self.blocks().try_for_each(|block| block.check(size))?;
        shape_of(size).map_err(|fault| first.error(0, fault))?;
        self.add_regions(&mut statements)?;
        let shape = statements.shape(size, options).map_err(|fault| first.error(0, fault))?;
        let sums_grid = self.add_cages(shape, &mut statements, options)?;
        let mut entry = match &self.givens {
            Some(givens) if !sums_grid => givens.entry(shape, options)?,
            _ => blank(shape, first.number, Layout::Rows),
        };
        entry.line = first.number;
        let Statements { rules, places, .. } = statements;
        let cage_map =
            self.cages.block.as_ref().map(|map| (map, entry.puzzle.clone(), rules.clone()));
        with_rules(entry, rules, |nth, fault| {
            if let Some((map, plain, rules)) = &cage_map
                && let Some((cell, fault)) = wrong_cage(&fault, plain, rules)
            {
                return map.error(shape.index(cell), fault);
            }
            let (line, at) = places.get(nth).copied().unwrap_or((first, 0));
            match (fault.region_cell(), &self.regions.block) {
                (Some(cell), Some(map)) => map.error(shape.index(cell), fault),
                _ => line.error(at, fault),
            }
        })
    }

    fn size(&self, statements: &Statements<Place>) -> usize {
        let of_line = match self.givens {
            Some(Givens::Line(line)) => Some(line_cells(line, |cells| cells.nearest_size())),
            _ => None,
        };
        let of_regions = statements.rules.iter().find(|it| it.kind == Kind::Regions);
        (of_line.or(self.blocks().next().map(|block| block.size)))
            .or(statements.size.or(statements.boxes.map(Shape::size)))
            .or(of_regions.map(|regions| regions.numbers.len().isqrt()))
            .unwrap_or(Shape::CLASSIC.size())
    }

    fn add_regions(&self, statements: &mut Statements<Place<'a>>) -> Result<(), ParseError> {
        match (&self.regions, &self.givens) {
            (Map { block: Some(map), .. }, _) => {
                statements.add(Rule::regions(map.labels()), (map.rows[0].0, 0))
            }
            (Map { heading: Some(line), .. }, _) => {
                return Err(line.error(0, Fault::NoMap("regions")));
            }
            (_, Some(Givens::Rows(block))) => match walls::regions(block) {
                Some(labels) => statements.add(Rule::regions(labels), (block.rows[0].0, 0)),
                None => statements.boxes = statements.boxes.or(block.drawn_boxes()),
            },
            _ => {}
        }
        Ok(())
    }

    /// Says whether the sums stand in the first grid, which then has no givens.
    fn add_cages(
        &self,
        shape: Shape,
        statements: &mut Statements<Place<'a>>,
        options: &ReadOptions,
    ) -> Result<bool, ParseError> {
        let Some(map) = &self.cages.block else {
            let is_listed = statements.rules.iter().any(|rule| rule.kind == Kind::Cage);
            let bare = self.cages.heading.filter(|_| !is_listed);
            return bare.map_or(Ok(false), |line| Err(line.error(0, Fault::NoMap("cages"))));
        };
        if let (Some(Givens::Rows(grid)), []) = (&self.givens, &self.sums[..])
            && let sums =
                grid.words().map(|word| sum_of(word).filter(|&sum| sum > 0)).collect::<Vec<_>>()
            && sums.iter().flatten().any(|&sum| usize::from(sum) > shape.size())
        {
            let error = |cell| grid.error(shape.index(cell), Fault::SumsInCage(cell));
            for cage in maps::cages_with_sums(shape, map.labels(), &sums).map_err(error)? {
                let (line, cells) = &grid.rows[cage.cells[0].row()];
                let place = (*line, cells[cage.cells[0].column()].0);
                statements.add(cage, place);
            }
            return Ok(true);
        }
        let (mut cages, mut spare) = (maps::groups(shape, map.labels()), None);
        for &line in &self.sums {
            for (at, label, sum) in sorts::sums(line.text()) {
                let name = || String::from_utf8_lossy(label).chars().take(8).collect();
                let nth = cages.iter().position(|cage| cage.0 == label);
                // A cage without cells is refused later, when the cell that it has lost can be sought.
                let is_lost = sum_of(sum).is_some_and(|sum| usize::from(sum) <= shape.size())
                    && !map.words().any(|word| word == label);
                let cells = match nth {
                    Some(nth) => cages.remove(nth).1,
                    None if is_lost && spare.is_none() => {
                        spare = Some(line.error(at, Fault::SpareSum(name())));
                        Vec::new()
                    }
                    None => {
                        return Err(
                            spare.unwrap_or_else(|| line.error(at, Fault::SpareSum(name())))
                        );
                    }
                };
                let rule = match sum_of(sum) {
                    Some(sum) => Rule::new(Kind::Cage, [sum], cells),
                    None if sum == b"?" => Rule::new(Kind::Group, [], cells),
                    None => return Err(line.error(at, Fault::NoSum(name()))),
                };
                statements.add(rule, (line, at));
            }
        }
        if let Some(error) = spare {
            let plain = self.givens.as_ref().and_then(|givens| givens.entry(shape, options).ok());
            let plain = plain.map_or(Grid::empty(shape).into(), |entry| entry.puzzle);
            let repair =
                wrong_cage(error.fault(), &plain, &statements.rules).filter(|_| cages.is_empty());
            return Err(repair.map_or(error, |(cell, fault)| map.error(shape.index(cell), fault)));
        }
        cages.first().map_or(Ok(false), |(label, cells)| {
            Err(map
                .error(shape.index(cells[0]), Fault::NoSum(String::from_utf8_lossy(label).into())))
        })
    }
}

/// A cage that cannot make its sum may have gained or lost a cell by one wrong label in the map.
fn wrong_cage(fault: &Fault, plain: &Puzzle, rules: &[Rule]) -> Option<(Cell, Fault)> {
    const LONGEST_SEARCH: Duration = Duration::from_secs(2);
    if !matches!(
        fault,
        Fault::Rule(Slip::Unreachable { .. } | Slip::TooLong { .. }) | Fault::SpareSum(_)
    ) {
        return None;
    }
    let cells = misplaced_cells(plain, rules, Deadline::after(Some(LONGEST_SEARCH))).ok()?;
    let repairs: Vec<String> = cells.iter().map(MisplacedCell::to_string).collect();
    Some((cells.first()?.cell, Fault::WrongCage(fault.to_string(), repairs.join("; or "))))
}

fn sum_of(word: &[u8]) -> Option<u16> {
    std::str::from_utf8(word).ok()?.parse().ok()
}

fn line_cells<T>(line: &Line, read: impl FnOnce(Cells) -> T) -> T {
    let (symbols, _) = with_semicolons::symbols(without_comment(line.text()).trim_ascii());
    read(Cells { symbols: &symbols, box_width: None, line: line.number, layout: Layout::Rows })
}

impl Givens<'_> {
    fn entry(&self, shape: Shape, options: &ReadOptions) -> Result<Entry, ParseError> {
        match self {
            Self::Line(line) => line_cells(line, |cells| givens(cells, shape, options))
                .map_err(|(nth, fault)| line.error(nth, fault)),
            Self::Rows(block) => {
                let symbols: Vec<Symbol> = block.words().map(unmarked).collect();
                let cells =
                    Cells { symbols: &symbols, box_width: None, line: 0, layout: Layout::Rows };
                givens(cells, shape, options).map_err(|(nth, fault)| block.error(nth, fault))
            }
        }
    }
}

/// A cell, without the star that `check` puts on it.
fn unmarked(word: &[u8]) -> Symbol {
    Symbol::of_word(word.strip_prefix(b"*").filter(|rest| !rest.is_empty()).unwrap_or(word))
}
