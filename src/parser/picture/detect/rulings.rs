//! What is drawn between two cells.

use super::plane::Plane;
use super::point::Point;
use super::quantile::quantile;

/// A line is sought this share of a cell to either side of where it should be.
const REACH: f32 = 0.22;

/// Where a line is crossed, as shares of its length. They keep clear of the lines that meet its ends.
const CROSSINGS: [f32; 7] = [0.14, 0.26, 0.38, 0.5, 0.62, 0.74, 0.86];

/// The quantile that gives the second lowest of the crossings.
const SECOND_LOWEST: f32 = 0.17;

/// A *profile* for each crossing: the greys across the line. There are none if the line is
/// outside the picture.
pub(super) struct Ruling(Option<[Vec<f32>; CROSSINGS.len()]>);

impl Ruling {
    /// The line between two corners. `aside` is the step of one cell across it.
    pub(super) fn between(plane: &Plane, start: Point, end: Point, aside: Point) -> Self {
        let steps = ((REACH * aside.length()) as i32 / plane.scale as i32).clamp(5, 24);
        let profile = |along: f32| -> Vec<f32> {
            let place = |step: i32| {
                start.towards(end, along) + aside * (REACH * step as f32 / steps as f32)
            };
            (-steps..=steps).map(|step| plane.at(place(step))).collect()
        };
        let is_seen = plane.holds(start.towards(end, 0.5));
        Self(is_seen.then(|| CROSSINGS.map(profile)))
    }

    /// The highest ridge, dark or light, that all profiles but one have at nearly the same place.
    pub(super) fn strength(&self) -> f32 {
        let Some(profiles) = &self.0 else { return 0.0 };
        let flank = profiles[0].len() / 4;
        let height = |profile: &[f32], at: usize| {
            profile[at + flank] - (profile[at] + profile[at + 2 * flank]) / 2.0
        };
        let ridge = |at: usize, sign: f32| {
            let nearby =
                |it: &Vec<f32>| (at..at + 3).map(|at| sign * height(it, at)).fold(0.0, f32::max);
            quantile(&mut profiles.each_ref().map(nearby), SECOND_LOWEST)
        };
        let places = 0..profiles[0].len() - 2 * flank - 2;
        places.flat_map(|at| [ridge(at, 1.0), ridge(at, -1.0)]).fold(0.0, f32::max)
    }

    /// Its darkness times its width in cells: the area by which a profile passes the greys at both
    /// its ends. A low one is taken, since that has no digit in it.
    pub(super) fn weight(&self) -> f32 {
        let Some(profiles) = &self.0 else { return 0.0 };
        let area = |profile: &Vec<f32>| {
            let (first, last) = (profile[0], profile[profile.len() - 1]);
            profile.iter().map(|it| (it - it.clamp(first.min(last), first.max(last))).abs()).sum()
        };
        quantile(&mut profiles.each_ref().map(area), 0.3) * REACH / (profiles[0].len() / 2) as f32
    }
}
