//! The clipping paths that are in force.
//!
//! Most are rectangles that cut nothing off. A mask is as large as the page, so one is made only
//! when a shape needs it.

use hayro_interpret::ClipPath;
use hayro_interpret::kurbo::{Affine, Rect, Shape};
use tiny_skia::{Mask, Transform};

use super::outline::Outline;

pub(super) struct Clips {
    page: Rect,
    stack: Vec<Clip>,
    /// The mask of the whole stack, if it has been made since the stack last changed.
    mask: Option<Mask>,
}

struct Clip {
    /// Nothing outside this rectangle passes this clip and those before it.
    bounds: Rect,
    /// The clip's shape, unless that is the rectangle.
    outline: Option<Outline>,
}

impl Clips {
    pub(super) fn new(page: Rect) -> Self {
        Self { page, stack: Vec::new(), mask: None }
    }

    pub(super) fn bounds(&self) -> Rect {
        self.stack.last().map_or(self.page, |clip| clip.bounds)
    }

    pub(super) fn push_rectangle(&mut self, rectangle: Rect) {
        self.push(rectangle.expand(), None);
    }

    pub(super) fn push_path(&mut self, ClipPath { path, fill }: &ClipPath) {
        let bounds = path.bounding_box();
        let is_rectangle = path.segments().count() <= 4 && bounds.area() - path.area().abs() < 0.5;
        match Outline::of_fill(path, *fill, Affine::IDENTITY) {
            Some(outline) if !is_rectangle => self.push(bounds.expand(), Some(outline)),
            _ => self.push_rectangle(bounds),
        }
    }

    fn push(&mut self, bounds: Rect, outline: Option<Outline>) {
        self.stack.push(Clip { bounds: bounds.intersect(self.bounds()), outline });
        self.mask = None;
    }

    pub(super) fn pop(&mut self) {
        self.stack.pop();
        self.mask = None;
    }

    /// The mask through which to draw a shape with these bounds, if it needs one.
    pub(super) fn mask_for(&mut self, shape: Rect) -> Option<&Mask> {
        let is_inside = self.bounds().contains_rect(shape.intersect(self.page));
        if is_inside && self.stack.iter().all(|clip| clip.outline.is_none()) {
            return None;
        }
        self.mask = self.mask.take().or_else(|| self.make_mask());
        self.mask.as_ref()
    }

    fn make_mask(&self) -> Option<Mask> {
        let mut mask = Mask::new(self.page.width() as u32, self.page.height() as u32)?;
        let Outline { path, rule } = Outline::of_rectangle(self.bounds(), Affine::IDENTITY)?;
        mask.fill_path(&path, rule, false, Transform::identity());
        for Outline { path, rule } in self.stack.iter().filter_map(|clip| clip.outline.as_ref()) {
            mask.intersect_path(path, *rule, true, Transform::identity());
        }
        Some(mask)
    }
}
