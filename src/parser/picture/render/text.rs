//! The characters that have been drawn on a page.

use hayro_interpret::kurbo::{Affine, Point, Rect, Vec2};

use super::super::detect::{Character, Picture};

/// A character is visible if some colour channel varies by more than this within its bounds.
const MIN_CONTRAST: u8 = 16;

#[derive(Default)]
pub(super) struct DrawnText {
    /// Each character with its bounds in pixels, in the order in which they were drawn.
    characters: Vec<(Character, Rect)>,
}

impl DrawnText {
    /// Records a character. `ink` is the bounding box of its outline, in the coordinates of its
    /// font.
    pub(super) fn add(&mut self, symbol: char, ink: Rect, to_pixels: Affine) {
        let centre = to_pixels * ink.center();
        let up = to_pixels * (ink.center() + Vec2::new(0.0, ink.height())) - centre;
        let character = Character {
            symbol,
            centre: [centre.x as f32, centre.y as f32],
            up: [up.x as f32, up.y as f32],
            is_editable: false,
        };
        self.characters.push((character, to_pixels.transform_rect_bbox(ink)));
    }

    /// The characters whose centres lie in an area.
    pub(super) fn within(&self, area: Rect) -> String {
        let inside = self.characters.iter().filter(|(_, bounds)| area.contains(bounds.center()));
        inside.map(|(character, _)| character.symbol).collect()
    }

    /// Removes the characters in an area that has been painted over.
    pub(super) fn cover(&mut self, area: Rect) {
        self.characters.retain(|(_, bounds)| !area.contains(bounds.center()));
    }

    pub(super) fn mark_editable(&mut self, area: Rect) {
        for (character, bounds) in &mut self.characters {
            character.is_editable |= area.contains(bounds.center());
        }
    }

    /// The characters that can be seen on the finished page. That excludes, for example, a solution
    /// that is printed in white.
    pub(super) fn into_visible(self, page: &Picture) -> Vec<Character> {
        let visible = self.characters.into_iter().filter(|&(_, bounds)| has_contrast(page, bounds));
        visible.map(|(character, _)| character).collect()
    }
}

fn has_contrast(page: &Picture, area: Rect) -> bool {
    let whole = Rect::from_points(Point::ZERO, (page.width() as f64, page.height() as f64));
    let area = area.expand().intersect(whole);
    let rows = page.pixels().chunks(page.width()).take(area.y1 as usize).skip(area.y0 as usize);
    let mut pixels = rows.filter_map(|row| row.get(area.x0 as usize..area.x1 as usize)).flatten();
    let Some(first) = pixels.next() else { return false };
    pixels.any(|pixel| (0..3).any(|channel| pixel[channel].abs_diff(first[channel]) > MIN_CONTRAST))
}
