//! Measurements of the line between two cells.

use super::grey_image::GreyImage;
use super::point::Point;
use super::quantile::quantile;

/// How far a profile extends to either side of the expected line, as a fraction of a cell.
const PROFILE_RADIUS: f32 = 0.22;

/// Where the profiles cross a line, as fractions of its length. They avoid the perpendicular lines
/// at its ends.
const CROSSINGS: [f32; 7] = [0.14, 0.26, 0.38, 0.5, 0.62, 0.74, 0.86];

/// The quantile that selects the second lowest value among the crossings.
const SECOND_LOWEST: f32 = 0.17;

/// An intensity *profile* for each crossing: the grey levels along a short cut across the line. It
/// holds `None` if the line is outside the picture.
pub(super) struct LineProfiles(Option<[Vec<f32>; CROSSINGS.len()]>);

impl LineProfiles {
    /// Samples the line between two corners. `across` is a vector of one cell, across the line.
    pub(super) fn between(grey: &GreyImage, start: Point, end: Point, across: Point) -> Self {
        let steps = ((PROFILE_RADIUS * across.length()) as i32 / grey.scale as i32).clamp(5, 24);
        let profile = |along: f32| -> Vec<f32> {
            let point = |step: i32| {
                start.lerp(end, along) + across * (PROFILE_RADIUS * step as f32 / steps as f32)
            };
            (-steps..=steps).map(|step| grey.sample(point(step))).collect()
        };
        let is_in_picture = grey.contains(start.lerp(end, 0.5));
        Self(is_in_picture.then(|| CROSSINGS.map(profile)))
    }

    /// The height of the highest ridge, dark or light, that all profiles but one have at nearly the
    /// same position.
    pub(super) fn strength(&self) -> f32 {
        let Some(profiles) = &self.0 else { return 0.0 };
        let flank = profiles[0].len() / 4;
        let height = |profile: &[f32], start: usize| {
            profile[start + flank] - (profile[start] + profile[start + 2 * flank]) / 2.0
        };
        let ridge = |start: usize, sign: f32| {
            let nearby = |profile: &Vec<f32>| {
                (start..start + 3).map(|start| sign * height(profile, start)).fold(0.0, f32::max)
            };
            quantile(&mut profiles.each_ref().map(nearby), SECOND_LOWEST)
        };
        let starts = 0..profiles[0].len() - 2 * flank - 2;
        starts.flat_map(|start| [ridge(start, 1.0), ridge(start, -1.0)]).fold(0.0, f32::max)
    }

    /// The line's contrast times its width in cells: the area by which a profile leaves the range
    /// between the grey levels at its two ends. A low quantile is taken, to avoid the profiles that
    /// cross a digit.
    pub(super) fn weight(&self) -> f32 {
        let Some(profiles) = &self.0 else { return 0.0 };
        let area = |profile: &Vec<f32>| {
            let (first, last) = (profile[0], profile[profile.len() - 1]);
            profile
                .iter()
                .map(|value| (value - value.clamp(first.min(last), first.max(last))).abs())
                .sum()
        };
        quantile(&mut profiles.each_ref().map(area), 0.3) * PROFILE_RADIUS
            / (profiles[0].len() / 2) as f32
    }
}
