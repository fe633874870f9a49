//! The map from lattice coordinates to pixels: a homography for the perspective, plus interpolated
//! residuals for the curvature of the page.

use super::point::Point;

/// A fitted map from lattice coordinates to pixels.
pub(super) struct Warp {
    /// The eight free coefficients of the homography.
    homography: [f64; 8],
    /// Each fitted lattice point, and the vector from where the homography puts it to where it is.
    residuals: Vec<(Point, Point)>,
}

impl Warp {
    /// Fits pairs of a lattice point and its position in the picture. Returns `None` if the points
    /// are collinear.
    pub(super) fn fit(pairs: &[(Point, Point)]) -> Option<Self> {
        // This is a least-squares fit. A few cells are too few to determine the perspective, so its
        // two coefficients are pulled towards zero with this weight (ridge regression).
        const RIDGE: f64 = 2000.0;
        let mut system = [[0.0; 9]; 8];
        for (from, to) in pairs {
            let [u, v, x, y] = [from.x, from.y, to.x, to.y].map(f64::from);
            for equation in [
                [u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x, x],
                [0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y, y],
            ] {
                for (row, factor) in system.iter_mut().zip(equation) {
                    row.iter_mut().zip(equation).for_each(|(sum, term)| *sum += factor * term);
                }
            }
        }
        system[6][6] += RIDGE;
        system[7][7] += RIDGE;
        let mut warp = Self { homography: solve(system)?, residuals: Vec::new() };
        warp.residuals = pairs.iter().map(|&(from, to)| (from, to - warp.project(from))).collect();
        Some(warp)
    }

    /// Maps a lattice point to pixels. Its residual is the mean of the known residuals, in which
    /// nearer points have more weight.
    pub(super) fn apply(&self, point: Point) -> Point {
        let mut weighted_sum = Point::default();
        let mut total_weight = 0.0;
        for &(known, residual) in &self.residuals {
            let weight = ((known - point).dot(known - point) + 1.0).powi(-3);
            weighted_sum = weighted_sum + residual * weight;
            total_weight += weight;
        }
        self.project(point) + weighted_sum * (1.0 / total_weight)
    }

    /// Applies the homography alone.
    fn project(&self, point: Point) -> Point {
        let [a, b, c, d, e, f, g, h] = self.homography;
        let (u, v) = (f64::from(point.x), f64::from(point.y));
        // Far outside the lattice, the divisor could reach zero.
        let depth = (g * u + h * v + 1.0).max(0.1);
        Point::new(((a * u + b * v + c) / depth) as f32, ((d * u + e * v + f) / depth) as f32)
    }
}

/// Solves a linear system by Gaussian elimination, or returns `None` if it is singular. Normal
/// equations need no exchange of rows.
fn solve(mut system: [[f64; 9]; 8]) -> Option<[f64; 8]> {
    for index in 0..system.len() {
        let pivot = Some(system[index][index]).filter(|&pivot| pivot > 1e-6)?;
        let pivot_row = system[index].map(|term| term / pivot);
        for row in &mut system {
            let factor = row[index];
            row.iter_mut()
                .zip(pivot_row)
                .for_each(|(term, pivot_term)| *term -= factor * pivot_term);
        }
        system[index] = pivot_row;
    }
    Some(system.map(|row| row[8]))
}
