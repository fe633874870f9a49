//! Finds the grids that fill the outline of a canvas, for a layout that has no name.

use std::collections::BTreeSet;

use crate::grid::{BOX_SIDE, Cell, Shape};

/// The boxes of a canvas, each as its band and its stack.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Outline(pub(crate) BTreeSet<[usize; 2]>);

impl Outline {
    pub(crate) fn of_shape(shape: Shape) -> Self {
        let boxes = shape.corners().flat_map(|corner| {
            boxes_of([corner.row(), corner.column()].map(|line| line / BOX_SIDE))
        });
        Self(boxes.collect())
    }

    /// Whether every band starts in the first stack and has no gap. Rows that are written without
    /// their spaces look like that, whatever their layout.
    pub(crate) fn is_flush_left(&self) -> bool {
        self.0.iter().all(|&[band, stack]| stack == 0 || self.0.contains(&[band, stack - 1]))
    }

    /// The layouts whose grids fill the outline: first the one with the fewest grids, if that is clear,
    /// and then the one with a grid wherever there is room.
    pub(crate) fn layouts(&self) -> Vec<Shape> {
        let all = self.possible_grids();
        let mut layouts = Vec::from_iter(self.needed_grids(&all));
        layouts.extend(self.covered_by(&all).filter(|shape| !layouts.contains(shape)));
        layouts
    }

    /// Whether the outline is also that of separate puzzles whose rows or columns touch.
    pub(crate) fn may_be_separate_puzzles(&self) -> bool {
        let needed = self.sole_covering_grids(&self.possible_grids());
        self.is_covered_by(&needed) && self.covered_by(&needed).is_none()
    }

    /// The layout that `sole_covering_grids` make, if they cover all the boxes. A grid is given by its
    /// top left box.
    pub(crate) fn needed_grids(&self, possible: &[[usize; 2]]) -> Option<Shape> {
        self.covered_by(&self.sole_covering_grids(possible))
    }

    fn possible_grids(&self) -> Vec<[usize; 2]> {
        let has_room = |corner: &[usize; 2]| boxes_of(*corner).all(|place| self.0.contains(&place));
        self.0.iter().copied().filter(has_room).collect()
    }

    /// Each of the `possible` grids that is the only one to cover some box.
    fn sole_covering_grids(&self, possible: &[[usize; 2]]) -> Vec<[usize; 2]> {
        let only_cover = |place: &[usize; 2]| {
            let mut covers = possible.iter().filter(|&&corner| covers(corner, *place));
            covers.next().filter(|_| covers.next().is_none()).copied()
        };
        self.0.iter().filter_map(only_cover).collect()
    }

    fn is_covered_by(&self, corners: &[[usize; 2]]) -> bool {
        self.0.iter().all(|&place| corners.iter().any(|&corner| covers(corner, place)))
    }

    fn covered_by(&self, corners: &[[usize; 2]]) -> Option<Shape> {
        let is_covered = self.is_covered_by(corners);
        let first_cell = |&[band, stack]: &[usize; 2]| {
            Cell::new((BOX_SIDE * band) as u8, (BOX_SIDE * stack) as u8)
        };
        let shape = Shape::overlapping(corners.iter().map(first_cell)).ok();
        // A plain rectangle may as well be grids side by side, such as a puzzle and its solution.
        shape.filter(|shape| is_covered && shape.cell_count() < shape.height() * shape.width())
    }
}

/// The boxes of the grid that has this top left box.
pub(crate) fn boxes_of([band, stack]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    (0..BOX_SIDE * BOX_SIDE).map(move |index| [band + index / BOX_SIDE, stack + index % BOX_SIDE])
}

fn covers(corner: [usize; 2], place: [usize; 2]) -> bool {
    (0..2).all(|axis| (corner[axis]..corner[axis] + BOX_SIDE).contains(&place[axis]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_with_room_for_more_grids_has_two_layouts() {
        let named = |name| Shape::named(name).unwrap();
        let layouts = |name| Outline::of_shape(named(name)).layouts();
        assert_eq!(layouts("samurai"), [named("samurai")]);
        let counts =
            |name| Vec::from_iter(layouts(name).iter().map(|shape| shape.corners().count()));
        assert_eq!(counts("flower"), [4, 5]);
        assert_eq!(layouts("flower")[1], named("flower"));
    }
}
