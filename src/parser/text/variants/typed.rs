//! Reads the parts of a typed variant as a puzzle, or finds the mistake in them.

use super::parts::{GivensSource, MapSection, TypedVariant};
use crate::grid::rules::{RuleErrorKind, RuleKind};
use crate::grid::{Cell, Puzzle, Rule, Shape};
use crate::parser::cells::fit::SEARCH_TIMEOUT;
use crate::parser::cells::{
    Statements, Symbol, Symbols, givens_of_variant, maps, nearest_size, symbols_of_word,
    variant_shape, with_rules, without_givens,
};
use crate::parser::input::{Line, split_with_offsets, without_comment};
use crate::parser::matching::declared;
use crate::parser::names::statement;
use crate::parser::text::grids::area::GridArea;
use crate::parser::text::grids::bad_rows::with_other_bad_rows;
use crate::parser::text::row::rule_line::{ListedSum, listed_sums};
use crate::parser::types::{Entry, Fault, Layout, OverlapFault, ParseError, ReadOptions};
use crate::solver::{Deadline, MisplacedCell, misplaced_cells};

/// A line, and an offset in it.
type Location<'p> = (&'p Line, usize);

/// Reads a variant whose first line is `first`. `known_givens` are its givens, if another reader
/// has already read them.
pub(crate) fn read_variant<'p>(
    variant: &TypedVariant<'p>,
    first: &'p Line,
    known_givens: Option<&Entry>,
    options: &ReadOptions,
) -> Result<Entry, ParseError> {
    let mut statements = read_statements(variant)?;
    let areas =
        || variant.areas().filter(|&area| known_givens.is_none() || !is_givens(variant, area));
    let line_symbols = match variant.givens {
        Some(GivensSource::Record(row)) if known_givens.is_none() => {
            Some((row, symbols_of_word(without_comment(row.text()).trim_ascii()).0))
        }
        _ => None,
    };
    if let Some((_, symbols)) = &line_symbols {
        statements.infer_layout(&without_place(symbols), options);
    }
    let known_shape = known_givens.map(|entry| entry.puzzle.shape());
    let layout = statements.layout.or(known_shape).filter(|shape| shape.is_overlapping());
    if let Some(layout) = layout {
        let line_length = line_symbols.as_ref().map(|(_, symbols)| symbols.len());
        if let Some(line) = layout_without_canvas(variant, known_shape, line_length) {
            return Err(line.error(0, Fault::Overlapping(OverlapFault::MissingGrids, layout)));
        }
        check_overlapping(variant, layout, known_shape)?;
    }
    let size = (layout.or(known_shape).map(Shape::size))
        .or(line_symbols.as_ref().map(|(_, symbols)| nearest_size(symbols.len())))
        .or(areas().next().map(|area| area.size))
        .or_else(|| statements.implied_size())
        .unwrap_or(Shape::CLASSIC.size());
    for view in areas().map(|area| area.view()) {
        view.check(size).map_err(|error| with_other_bad_rows(error, view, size, options))?;
    }
    variant_shape(size).map_err(|fault| first.error(0, fault))?;
    add_regions(variant, first, &mut statements)?;
    let shape = statements.shape(size, options).map_err(|fault| first.error(0, fault))?;

    let givens = |symbols: &[Symbol]| givens_of_variant(without_place(symbols), shape, options);
    let mut entry = match (known_givens, line_symbols, variant.givens) {
        (Some(entry), ..) => {
            statements.boxes.map_or_else(|| entry.clone(), |boxes| entry.clone().reshaped(boxes))
        }
        (_, Some((row, symbols)), _) => {
            givens(&symbols).map_err(|(index, fault)| row.line.error(index, fault))?
        }
        (.., Some(GivensSource::Rows(area))) if grid_of_sums(variant).is_none() => {
            let symbols: Vec<Symbol> = area.view().symbols().collect();
            givens(&symbols).map_err(|(index, fault)| {
                with_other_bad_rows(area.view().error(index, fault), area.view(), size, options)
            })?
        }
        _ => without_givens(shape, 0, Layout::Rows),
    };
    if entry.puzzle.shape().is_overlapping() {
        check_overlapping(variant, entry.puzzle.shape(), Some(entry.puzzle.shape()))?;
    }
    entry.line = if known_givens.is_some() { entry.line.min(first.number) } else { first.number };
    add_cages(variant, &entry.puzzle, &mut statements)?;

    let Statements { rules, locations, .. } = statements;
    let cage_map = variant.cages.area.map(|map| (map, entry.puzzle.clone(), rules.clone()));
    with_rules(entry, rules, |index, fault| {
        if let Some((map, plain_puzzle, rules)) = &cage_map
            && let Some((cell, fault)) = find_mislabelled_cell(&fault, plain_puzzle, rules)
        {
            return map.view().error(shape.index(cell), fault);
        }
        let (line, offset) = locations.get(index).copied().unwrap_or((first, 0));
        match (fault.region_cell(), variant.regions.area.or(variant.areas().next())) {
            (Some(cell), Some(map))
                if variant.regions.is_started() || variant.drawn_regions.is_some() =>
            {
                map.view().error(shape.index(cell), fault)
            }
            _ => line.error(offset, fault),
        }
    })
}

/// The symbols of a variant's givens. The entry gets its line from the whole variant.
fn without_place(symbols: &[Symbol]) -> Symbols<'_> {
    Symbols { symbols, box_width: None, line: 0, layout: Layout::Rows }
}

/// The `layout:` line of a variant that has no other rule, and whose givens are missing or are a single
/// 9x9 grid. `line_length` is the number of cells, if the givens are on one line.
fn layout_without_canvas<'p>(
    variant: &TypedVariant<'p>,
    known_shape: Option<Shape>,
    line_length: Option<usize>,
) -> Option<&'p Line> {
    let [line] = variant.statements[..] else { return None };
    let has_no_canvas = match (variant.givens, known_shape, line_length) {
        (_, Some(shape), _) => shape == Shape::CLASSIC,
        (.., Some(length)) => length == Shape::CLASSIC.cell_count(),
        (Some(GivensSource::Rows(area)), ..) => area.size == Shape::CLASSIC.size(),
        _ => true,
    };
    (has_no_canvas && !variant.cages.is_started() && !variant.regions.is_started()).then_some(line)
}

/// Checks that the parts of a variant suit overlapping grids. `known_shape` is that of its givens, if
/// another reader has read them.
fn check_overlapping(
    variant: &TypedVariant,
    layout: Shape,
    known_shape: Option<Shape>,
) -> Result<(), ParseError> {
    let error = |line: &Line, fault| Err(line.error(0, Fault::Overlapping(fault, layout)));
    if let Some(map) = variant.cages.area.or(variant.regions.area) {
        return error(&map.rows[0].line, OverlapFault::Map);
    }
    let expected = layout.cell_count();
    match (variant.givens, known_shape) {
        (Some(GivensSource::Rows(area)), None) => {
            let fault =
                OverlapFault::RowCount { found: area.rows.len(), expected: layout.height() };
            error(&area.rows[0].line, fault)
        }
        (_, Some(shape)) if shape != layout => error(
            variant.statements[0],
            OverlapFault::CellCount { found: shape.cell_count(), expected },
        ),
        _ => Ok(()),
    }
}

fn is_givens(variant: &TypedVariant, area: &GridArea) -> bool {
    matches!(variant.givens, Some(GivensSource::Rows(givens)) if std::ptr::addr_eq(givens, area))
}

/// Parses the variant's statements and declarations.
fn read_statements<'p>(variant: &TypedVariant<'p>) -> Result<Statements<Location<'p>>, ParseError> {
    let mut statements = Statements::new();
    for &line in &variant.statements {
        let text = line.text().split(|&byte| byte == b'#').next().unwrap_or_default();
        for (offset, item) in split_with_offsets(text, |byte| byte == b';') {
            if statement::is_formula(item) {
                return Err(line.error(offset, Fault::Formula));
            } else if !item.trim_ascii().is_empty() {
                statements
                    .read(item, (line, offset))
                    .map_err(|(inner_offset, fault)| line.error(offset + inner_offset, fault))?;
            }
        }
    }
    for &line in &variant.declarations {
        let global_rules =
            declared::in_line(line).into_iter().filter_map(|rule| rule.global_rule());
        global_rules.for_each(|rule| statements.add(rule, (line, 0)));
    }
    Ok(statements)
}

/// Adds the regions from a map or from drawn walls. If there are none, takes the box shape from the
/// bars in the givens.
fn add_regions<'p>(
    variant: &TypedVariant<'p>,
    first: &'p Line,
    statements: &mut Statements<Location<'p>>,
) -> Result<(), ParseError> {
    match (variant.regions, &variant.drawn_regions, variant.givens) {
        (MapSection { area: Some(map), .. }, ..) => {
            statements.add(Rule::regions(map.view().labels()), (first, 0))
        }
        (MapSection { line: Some(line), .. }, ..) => {
            let labels = line.text().iter().filter(|byte| byte.is_ascii_alphanumeric());
            statements.add(Rule::regions(labels.map(Some)), (line, 0))
        }
        (MapSection { heading: Some(line), .. }, ..) => {
            return Err(line.error(0, Fault::NoMap("regions")));
        }
        (_, Some(labels), _) => statements.add(Rule::regions(labels.iter().copied()), (first, 0)),
        (.., Some(GivensSource::Rows(area))) if area.canvas.is_none() => {
            let drawn = || Shape::with_box_width(area.size, area.view().box_width()?);
            statements.boxes = statements.boxes.or_else(drawn);
        }
        _ => {}
    }
    Ok(())
}

/// The first grid and its numbers, if those numbers are cage sums rather than givens.
fn grid_of_sums<'p>(variant: &TypedVariant<'p>) -> Option<(&'p GridArea<'p>, Vec<Option<u16>>)> {
    let (Some(GivensSource::Rows(area)), Some(_), []) =
        (variant.givens, variant.cages.area, &variant.sums[..])
    else {
        return None;
    };
    let sum = |label: Option<&[u8]>| parse_sum(label?).filter(|&sum| sum > 0);
    let sums: Vec<Option<u16>> = area.view().labels().map(sum).collect();
    sums.iter().flatten().any(|&sum| usize::from(sum) > area.size).then_some((area, sums))
}

/// Adds the cages of the map. `plain_puzzle` is the puzzle without its rules.
fn add_cages<'p>(
    variant: &TypedVariant<'p>,
    plain_puzzle: &Puzzle,
    statements: &mut Statements<Location<'p>>,
) -> Result<(), ParseError> {
    let shape = plain_puzzle.shape();
    let Some(map) = variant.cages.area.map(GridArea::view) else {
        let is_listed = statements.rules.iter().any(|rule| rule.kind == RuleKind::CAGE);
        let heading = variant.cages.heading.filter(|_| !is_listed);
        return heading.map_or(Ok(()), |line| Err(line.error(0, Fault::NoMap("cages"))));
    };
    if let Some((area, sums)) = grid_of_sums(variant) {
        let error = |cell| area.view().error(shape.index(cell), Fault::SumsInCage(cell));
        for cage in maps::cages_with_sums(shape, map.labels(), &sums).map_err(error)? {
            let row = area.rows[cage.cells[0].row()];
            let column = cage.cells[0].column();
            statements.add(cage, (&row.line, area.view().cells_of(row)[column].offset));
        }
        return Ok(());
    }
    let mut cages = maps::groups(shape, map.labels());
    let mut unmatched_sum_error = None;
    for &line in &variant.sums {
        for ListedSum { offset, label, value } in listed_sums(line.text()) {
            let name = || String::from_utf8_lossy(label).chars().take(8).collect();
            // A sum without a cage may belong to a one-cell cage whose label was mistyped. The
            // error is deferred until all cages are known, so that the cell can be searched for.
            let has_lost_cell = || {
                parse_sum(value).is_some_and(|sum| usize::from(sum) <= shape.size())
                    && !map.labels().any(|other| other == Some(label))
            };
            let cells = match cages.iter().position(|(known, _)| *known == label) {
                Some(index) => cages.remove(index).1,
                None if unmatched_sum_error.is_none() && has_lost_cell() => {
                    unmatched_sum_error = Some(line.error(offset, Fault::SpareSum(name())));
                    Vec::new()
                }
                None => {
                    return Err(unmatched_sum_error
                        .unwrap_or_else(|| line.error(offset, Fault::SpareSum(name()))));
                }
            };
            let rule = match parse_sum(value) {
                Some(sum) => Rule::new(RuleKind::CAGE, [sum], cells),
                None if value == b"?" => Rule::new(RuleKind::GROUP, [], cells),
                None => return Err(line.error(offset, Fault::NoSum(name()))),
            };
            statements.add(rule, (line, offset));
        }
    }
    if let Some(error) = unmatched_sum_error {
        let repair = find_mislabelled_cell(error.fault(), plain_puzzle, &statements.rules)
            .filter(|_| cages.is_empty());
        return Err(repair.map_or(error, |(cell, fault)| map.error(shape.index(cell), fault)));
    }
    cages.first().map_or(Ok(()), |(label, cells)| {
        Err(map.error(shape.index(cells[0]), Fault::NoSum(String::from_utf8_lossy(label).into())))
    })
}

/// Searches for one wrong label in the map that explains `fault`, since a cage that cannot reach
/// its sum may have gained or lost a cell. Returns that cell, and a fault that suggests repairs.
fn find_mislabelled_cell(
    fault: &Fault,
    plain_puzzle: &Puzzle,
    rules: &[Rule],
) -> Option<(Cell, Fault)> {
    if !matches!(
        fault,
        Fault::Rule(RuleErrorKind::UnreachableSum { .. } | RuleErrorKind::TooLong { .. })
            | Fault::SpareSum(_)
    ) {
        return None;
    }
    let cells = misplaced_cells(plain_puzzle, rules, Deadline::after(Some(SEARCH_TIMEOUT))).ok()?;
    let repairs: Vec<String> = cells.iter().map(MisplacedCell::to_string).collect();
    Some((cells.first()?.cell, Fault::WrongCage(fault.to_string(), repairs.join("; or "))))
}

fn parse_sum(word: &[u8]) -> Option<u16> {
    std::str::from_utf8(word).ok()?.parse().ok()
}
