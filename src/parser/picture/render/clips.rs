//! The active clipping paths, and the mask that they make for a shape.
//!
//! A page may have thousands of clips, so the work for each is kept to its own small area.

use std::ops::Range;

use hayro_interpret::ClipPath;
use hayro_interpret::kurbo::{Affine, Rect, Shape};
use tiny_skia::{Mask, Transform};

use super::outline::Outline;

/// The stack of active clipping paths.
pub(super) struct Clips {
    page: Rect,
    stack: Vec<Clip>,
    /// The rasteriser needs a mask as large as the page. Only the part under the latest shape is up
    /// to date.
    mask: Mask,
}

struct Clip {
    /// The intersection of the bounding boxes of this clip and all the earlier ones.
    bounds: Rect,
    /// The coverage within `bounds`, or `None` if the clip lets all of that rectangle through.
    coverage: Option<Coverage>,
}

/// How much paint each pixel of an area takes, from 0 to 255, row by row.
pub(super) struct Coverage {
    pub(super) area: Rect,
    pub(super) values: Vec<u8>,
}

impl Clips {
    pub(super) fn new(width: u32, height: u32) -> Self {
        let page = Rect::new(0.0, 0.0, width.into(), height.into());
        Self { page, stack: Vec::new(), mask: Mask::new(width, height).expect("a page has pixels") }
    }

    pub(super) fn page(&self) -> Rect {
        self.page
    }

    pub(super) fn bounds(&self) -> Rect {
        self.stack.last().map_or(self.page, |clip| clip.bounds)
    }

    pub(super) fn push_rectangle(&mut self, rectangle: Rect) {
        self.stack
            .push(Clip { bounds: rectangle.expand().intersect(self.bounds()), coverage: None });
    }

    pub(super) fn push_path(&mut self, clip: &ClipPath) {
        let path_bounds = clip.path.bounding_box();
        let is_rectangle =
            clip.path.segments().count() <= 4 && path_bounds.area() - clip.path.area().abs() < 0.5;
        let bounds = path_bounds.expand().intersect(self.bounds());
        let coverage = if is_rectangle { None } else { rasterise(clip, bounds) };
        self.stack.push(Clip { bounds, coverage });
    }

    /// The memory that the non-rectangular clips hold, as a multiple of the area of the page.
    pub(super) fn coverage_in_pages(&self) -> usize {
        let coverages = self.stack.iter().filter_map(|clip| clip.coverage.as_ref());
        coverages.map(|coverage| coverage.values.len()).sum::<usize>() / self.page.area() as usize
    }

    pub(super) fn pop(&mut self) {
        self.stack.pop();
    }

    /// The mask through which to draw a shape with these bounds, if it needs one. A soft mask must
    /// cover the part of the shape that is inside the clips.
    pub(super) fn mask_for(&mut self, shape: Rect, soft_mask: Option<&Coverage>) -> Option<&Mask> {
        let shape = shape.expand().intersect(self.page);
        let inside = shape.intersect(self.bounds());
        let coverages =
            self.stack.iter().filter_map(|clip| clip.coverage.as_ref()).chain(soft_mask);
        if inside == shape && coverages.clone().next().is_none() {
            return None;
        }
        let values = self.mask.data_mut();
        rows(shape, self.page).for_each(|row| values[row].fill(0));
        rows(inside, self.page).for_each(|row| values[row].fill(u8::MAX));
        for coverage in coverages {
            for (row, coverage_row) in rows(inside, self.page).zip(rows(inside, coverage.area)) {
                for (value, &factor) in values[row].iter_mut().zip(&coverage.values[coverage_row]) {
                    *value = (u16::from(*value) * u16::from(factor) / 255) as u8;
                }
            }
        }
        Some(&self.mask)
    }
}

fn rasterise(clip: &ClipPath, area: Rect) -> Option<Coverage> {
    let mut mask = Mask::new(area.width() as u32, area.height() as u32)?;
    let to_area = Affine::translate(-area.origin().to_vec2());
    if let Some(Outline { path, rule }) = Outline::from_fill(&clip.path, clip.fill, to_area) {
        mask.fill_path(&path, rule, true, Transform::identity());
    }
    Some(Coverage { area, values: mask.take() })
}

/// The range of indices of each row of `part` among the pixels of `whole`. The corners of both must
/// be whole numbers.
pub(super) fn rows(part: Rect, whole: Rect) -> impl Iterator<Item = Range<usize>> {
    let (left, top) = ((part.x0 - whole.x0) as usize, (part.y0 - whole.y0) as usize);
    let starts =
        (top..top + part.height() as usize).map(move |row| row * whole.width() as usize + left);
    starts.map(move |start| start..start + part.width() as usize)
}
