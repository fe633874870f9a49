//! The parts of a typed variant to a puzzle, or to the mistake in it.

use std::time::Duration;

use super::parts::{Givens, Map, TypedVariant};
use crate::grid::rules::{RuleErrorKind, RuleKind};
use crate::grid::{Cell, Puzzle, Rule, Shape};
use crate::parser::cells::{
    Statements, Symbol, Symbols, givens_of_variant, maps, nearest_size, shape_of, symbols_of_word,
    with_rules, without_givens,
};
use crate::parser::input::{Line, split_at, without_comment};
use crate::parser::matching::declared;
use crate::parser::names::statement;
use crate::parser::text::grids::area::Area;
use crate::parser::text::row::rule_line::{Sum, listed_sums};
use crate::parser::types::{Entry, Fault, Layout, ParseError, ReadOptions};
use crate::solver::{Deadline, MisplacedCell, misplaced_cells};

/// A line, and an index in it.
type Place<'p> = (&'p Line, usize);

/// Reads a variant that starts with the line `first`. `read_givens` are its givens, if another
/// reader has read them.
pub(crate) fn read_typed<'p>(
    variant: &TypedVariant<'p>,
    first: &'p Line,
    read_givens: Option<&Entry>,
    options: &ReadOptions,
) -> Result<Entry, ParseError> {
    let mut statements = stated(variant)?;
    let areas =
        || variant.areas().filter(|&area| read_givens.is_none() || !is_givens(variant, area));
    let line_symbols = match variant.givens {
        Some(Givens::Record(row)) if read_givens.is_none() => {
            Some((row, symbols_of_word(without_comment(row.text()).trim_ascii()).0))
        }
        _ => None,
    };
    let of_regions = statements.rules.iter().find(|rule| rule.kind == RuleKind::Regions);
    let size = (read_givens.map(|entry| entry.puzzle.shape().size()))
        .or(line_symbols.as_ref().map(|(_, symbols)| nearest_size(symbols.len())))
        .or(areas().next().map(|area| area.size))
        .or(statements.size.or(statements.boxes.map(Shape::size)))
        .or(of_regions.map(|regions| regions.numbers.len().isqrt()))
        .unwrap_or(Shape::CLASSIC.size());
    areas().try_for_each(|area| area.frame().check(size))?;
    shape_of(size).map_err(|fault| first.error(0, fault))?;
    add_regions(variant, first, &mut statements)?;
    let shape = statements.shape(size, options).map_err(|fault| first.error(0, fault))?;

    let givens = |symbols: &[Symbol]| {
        givens_of_variant(
            Symbols { symbols, box_width: None, line: 0, layout: Layout::Rows },
            shape,
            options,
        )
    };
    let mut entry = match (read_givens, line_symbols, variant.givens) {
        (Some(entry), ..) => {
            statements.boxes.map_or(entry.clone(), |boxes| entry.clone().reshaped(boxes))
        }
        (_, Some((row, symbols)), _) => {
            givens(&symbols).map_err(|(nth, fault)| row.line.error(nth, fault))?
        }
        (.., Some(Givens::Rows(area))) if grid_of_sums(variant).is_none() => {
            let symbols: Vec<Symbol> = area.frame().symbols().collect();
            givens(&symbols).map_err(|(nth, fault)| area.frame().error(nth, fault))?
        }
        _ => without_givens(shape, 0, Layout::Rows),
    };
    entry.line = if read_givens.is_some() { entry.line.min(first.number) } else { first.number };
    add_cages(variant, &entry.puzzle, &mut statements)?;

    let Statements { rules, places, .. } = statements;
    let cage_map = variant.cages.area.map(|map| (map, entry.puzzle.clone(), rules.clone()));
    with_rules(entry, rules, |nth, fault| {
        if let Some((map, plain, rules)) = &cage_map
            && let Some((cell, fault)) = wrong_cage(&fault, plain, rules)
        {
            return map.frame().error(shape.index(cell), fault);
        }
        let (line, at) = places.get(nth).copied().unwrap_or((first, 0));
        match (fault.region_cell(), variant.regions.area.or(variant.areas().next())) {
            (Some(cell), Some(map))
                if variant.regions.is_begun() || variant.drawn_regions.is_some() =>
            {
                map.frame().error(shape.index(cell), fault)
            }
            _ => line.error(at, fault),
        }
    })
}

fn is_givens(variant: &TypedVariant, area: &Area) -> bool {
    matches!(variant.givens, Some(Givens::Rows(givens)) if std::ptr::addr_eq(givens, area))
}

/// What the lines of rules say.
fn stated<'p>(variant: &TypedVariant<'p>) -> Result<Statements<Place<'p>>, ParseError> {
    let mut statements = Statements::new();
    for &line in &variant.statements {
        let text = line.text().split(|&byte| byte == b'#').next().unwrap_or_default();
        for (at, item) in split_at(text, |byte| byte == b';') {
            if statement::is_formula(item) {
                return Err(line.error(at, Fault::Formula));
            } else if !item.trim_ascii().is_empty() {
                statements
                    .read(item, (line, at))
                    .map_err(|(within, fault)| line.error(at + within, fault))?;
            }
        }
    }
    for &line in &variant.declarations {
        let switches = declared::in_line(line).into_iter().filter_map(|rule| rule.switch());
        switches.for_each(|rule| statements.add(rule, (line, 0)));
    }
    Ok(statements)
}

fn add_regions<'p>(
    variant: &TypedVariant<'p>,
    first: &'p Line,
    statements: &mut Statements<Place<'p>>,
) -> Result<(), ParseError> {
    match (variant.regions, &variant.drawn_regions, variant.givens) {
        (Map { area: Some(map), .. }, ..) => {
            statements.add(Rule::regions(map.frame().labels()), (first, 0))
        }
        (Map { line: Some(line), .. }, ..) => {
            let labels = line.text().iter().filter(|byte| byte.is_ascii_alphanumeric());
            statements.add(Rule::regions(labels.map(Some)), (line, 0))
        }
        (Map { heading: Some(line), .. }, ..) => return Err(line.error(0, Fault::NoMap("regions"))),
        (_, Some(labels), _) => statements.add(Rule::regions(labels.iter().copied()), (first, 0)),
        (.., Some(Givens::Rows(area))) => {
            let drawn = area
                .frame()
                .box_width()
                .and_then(|width| Shape::new(area.size / width, width).ok());
            statements.boxes = statements.boxes.or(drawn.filter(|shape| shape.size() == area.size));
        }
        _ => {}
    }
    Ok(())
}

/// The first grid and its numbers, if those are the sums of the cages and not givens.
fn grid_of_sums<'p>(variant: &TypedVariant<'p>) -> Option<(&'p Area<'p>, Vec<Option<u16>>)> {
    let (Some(Givens::Rows(area)), Some(_), []) =
        (variant.givens, variant.cages.area, &variant.sums[..])
    else {
        return None;
    };
    let sum = |label: Option<&[u8]>| sum_of(label?).filter(|&sum| sum > 0);
    let sums: Vec<Option<u16>> = area.frame().labels().map(sum).collect();
    sums.iter().flatten().any(|&sum| usize::from(sum) > area.size).then_some((area, sums))
}

/// Adds the cages of the map. `plain` is the puzzle without its rules.
fn add_cages<'p>(
    variant: &TypedVariant<'p>,
    plain: &Puzzle,
    statements: &mut Statements<Place<'p>>,
) -> Result<(), ParseError> {
    let shape = plain.shape();
    let Some(map) = variant.cages.area.map(Area::frame) else {
        let is_listed = statements.rules.iter().any(|rule| rule.kind == RuleKind::Cage);
        let heading = variant.cages.heading.filter(|_| !is_listed);
        return heading.map_or(Ok(()), |line| Err(line.error(0, Fault::NoMap("cages"))));
    };
    if let Some((area, sums)) = grid_of_sums(variant) {
        let error = |cell| area.frame().error(shape.index(cell), Fault::SumsInCage(cell));
        for cage in maps::cages_with_sums(shape, map.labels(), &sums).map_err(error)? {
            let (row, column) = (area.rows[cage.cells[0].row()], cage.cells[0].column());
            statements.add(cage, (&row.line, area.frame().cells_of(row)[column].at));
        }
        return Ok(());
    }
    let (mut cages, mut spare_sum) = (maps::groups(shape, map.labels()), None);
    for &line in &variant.sums {
        for Sum { at, label, value } in listed_sums(line.text()) {
            let name = || String::from_utf8_lossy(label).chars().take(8).collect();
            // A cage that has lost its only cell is reported later, when that cell can be sought.
            let has_lost_cell = || {
                sum_of(value).is_some_and(|sum| usize::from(sum) <= shape.size())
                    && !map.labels().any(|other| other == Some(label))
            };
            let cells = match cages.iter().position(|(known, _)| *known == label) {
                Some(nth) => cages.remove(nth).1,
                None if spare_sum.is_none() && has_lost_cell() => {
                    spare_sum = Some(line.error(at, Fault::SpareSum(name())));
                    Vec::new()
                }
                None => {
                    return Err(
                        spare_sum.unwrap_or_else(|| line.error(at, Fault::SpareSum(name())))
                    );
                }
            };
            let rule = match sum_of(value) {
                Some(sum) => Rule::new(RuleKind::Cage, [sum], cells),
                None if value == b"?" => Rule::new(RuleKind::Group, [], cells),
                None => return Err(line.error(at, Fault::NoSum(name()))),
            };
            statements.add(rule, (line, at));
        }
    }
    if let Some(error) = spare_sum {
        let repair =
            wrong_cage(error.fault(), plain, &statements.rules).filter(|_| cages.is_empty());
        return Err(repair.map_or(error, |(cell, fault)| map.error(shape.index(cell), fault)));
    }
    cages.first().map_or(Ok(()), |(label, cells)| {
        Err(map.error(shape.index(cells[0]), Fault::NoSum(String::from_utf8_lossy(label).into())))
    })
}

/// A cage that cannot make its sum may have gained or lost a cell by one wrong label in the map.
fn wrong_cage(fault: &Fault, plain: &Puzzle, rules: &[Rule]) -> Option<(Cell, Fault)> {
    const LONGEST_SEARCH: Duration = Duration::from_secs(2);
    if !matches!(
        fault,
        Fault::Rule(RuleErrorKind::Unreachable { .. } | RuleErrorKind::TooLong { .. })
            | Fault::SpareSum(_)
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
