//! Makes the boxes of a grid, or the regions of a jigsaw, from its walls.

use super::walls::{Areas, Walls};
use crate::grid::{Cell, Rule, Shape};

/// Regions are accepted if they contradict the evidence at no more than one border in this many.
const BORDERS_PER_CONTRADICTION: usize = 16;

/// The evidence against the boxes must also be this many times that against the regions. In a blurred
/// photograph, the heavy lines of boxes may be mistaken for regions that are nearly the same.
const MIN_ADVANTAGE_OVER_BOXES: f32 = 4.0;

/// The houses that a grid has besides its rows and columns.
pub(crate) enum Houses {
    /// The grid has the boxes of this shape.
    Boxes(Shape),
    /// The grid has the regions of this rule.
    Regions(Rule),
    /// The walls are not those of boxes, but some of the regions in this rule have the wrong size.
    /// These cells are the first of each such region.
    BrokenRegions(Rule, Vec<Cell>),
    /// The walls show neither boxes nor regions.
    Unmarked,
}

impl Houses {
    /// The boxes or regions of the first set of walls that encloses them completely. If none does,
    /// the first set decides between `BrokenRegions` and `Unmarked`.
    pub(super) fn from_walls(candidates: &[&Walls]) -> Self {
        let mut whole = candidates.iter().filter_map(|walls| {
            whole_regions(walls).map(Self::Regions).or_else(|| drawn_boxes(walls).map(Self::Boxes))
        });
        whole.next().or_else(|| broken_regions(candidates[0])).unwrap_or(Self::Unmarked)
    }

    /// The areas that the likely walls enclose, which are known not to be whole regions.
    pub(super) fn as_drawn(walls: &Walls) -> Self {
        let (shape, areas) = (walls.shape, walls.areas());
        let broken = areas.iter().filter(|cells| cells.len() != shape.size());
        Self::BrokenRegions(regions_rule(shape, &areas), broken.map(|cells| cells[0]).collect())
    }

    pub(crate) fn are_whole(&self) -> bool {
        matches!(self, Self::Boxes(_) | Self::Regions(_))
    }
}

/// The usual shape of the grid and the one with its boxes turned, if its size allows boxes.
fn box_shapes(walls: &Walls) -> impl Iterator<Item = Shape> {
    let usual = Shape::of_size(walls.shape.size()).ok();
    let turned = usual.and_then(|usual| Shape::new(usual.box_columns(), usual.box_rows()).ok());
    usual.into_iter().chain(turned)
}

/// The number of likely walls that lie inside a box of this shape, where none should be.
fn count_inside_boxes(walls: &Walls, shape: Shape) -> usize {
    walls.likely().filter(|&[a, b]| shape.box_of(a) == shape.box_of(b)).count()
}

/// The shape whose boxes the walls follow. Some of those walls may have been missed, and a few may
/// be stray.
fn drawn_boxes(walls: &Walls) -> Option<Shape> {
    let shape = box_shapes(walls).min_by_key(|&shape| count_inside_boxes(walls, shape))?;
    (5 * count_inside_boxes(walls, shape) < walls.likely().count()).then_some(shape)
}

/// Joins cells across the least likely walls first, as long as no region grows too large. That
/// closes a gap in a wall, and ignores a stray one.
fn grow_regions(walls: &Walls) -> Areas {
    let mut areas = Areas::single_cells(walls.shape);
    for (border @ [a, b], _) in walls.iter() {
        if areas.are_separate_at(border)
            && areas.size_at(a) + areas.size_at(b) <= walls.shape.size()
        {
            areas.join(border);
        }
    }
    areas
}

/// The rule for the regions, if each has the right size, and they follow the walls closely and far
/// better than boxes do.
fn whole_regions(walls: &Walls) -> Option<Rule> {
    let areas = grow_regions(walls);
    let contradictions = || walls.contradictions(|border| areas.are_separate_at(border));
    let beats_boxes = |shape: Shape| {
        let against_boxes = walls.contradictions(|[a, b]| shape.box_of(a) != shape.box_of(b));
        against_boxes.sum::<f32>() > MIN_ADVANTAGE_OVER_BOXES * contradictions().sum::<f32>()
    };
    let is_whole = areas.iter().count() == walls.shape.size()
        && BORDERS_PER_CONTRADICTION * contradictions().count() <= walls.iter().count()
        && box_shapes(walls).all(beats_boxes);
    is_whole.then(|| regions_rule(walls.shape, &areas))
}

/// The areas as they are drawn, if at least a third of them have the size of a region.
fn broken_regions(walls: &Walls) -> Option<Houses> {
    let size = walls.shape.size();
    let whole = walls.areas().iter().filter(|cells| cells.len() == size).count();
    (3 * whole >= size).then(|| Houses::as_drawn(walls))
}

/// Whether the colours of the cells probably show regions, even if a highlight hides some of them.
/// The colour must change at many borders. It must also stay the same across some borders of the
/// boxes, or it might only shade the boxes. That second test is skipped in a 4x4, whose boxes have too
/// few borders to tell.
pub(super) fn are_coloured_regions(colours: &Walls) -> bool {
    let lacks_boxes = |shape: Shape| {
        let around_boxes =
            || colours.iter().filter(|&([a, b], _)| shape.box_of(a) != shape.box_of(b));
        8 * around_boxes().filter(|&(_, evidence)| evidence <= 0.0).count() > around_boxes().count()
    };
    3 * colours.likely().count() > colours.iter().count()
        && (colours.shape.size() == Shape::MIN_SIZE || box_shapes(colours).all(lacks_boxes))
}

fn regions_rule(shape: Shape, areas: &Areas) -> Rule {
    Rule::regions(shape.cells().map(|cell| Some(areas.label(cell))))
}
