//! Where the places of a lattice lie in the picture: a view in perspective, and the page's bends.

use super::point::Point;

pub(super) struct Mesh {
    /// The eight unknowns of a homography.
    view: [f64; 8],
    /// Known places of the lattice, and how far each lies from where the view puts it.
    bends: Vec<(Point, Point)>,
}

impl Mesh {
    /// Fits places of the lattice to places in the picture. They must not all lie on a line.
    pub(super) fn fit(pairs: &[(Point, Point)]) -> Option<Self> {
        // A least-squares fit. A few cells cannot show perspective, so its two unknowns are pulled
        // towards zero with this weight (ridge regression).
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
        (system[6][6], system[7][7]) = (system[6][6] + RIDGE, system[7][7] + RIDGE);
        let mut mesh = Self { view: solve(system)?, bends: Vec::new() };
        mesh.bends = pairs.iter().map(|&(from, to)| (from, to - mesh.in_view(from))).collect();
        Some(mesh)
    }

    /// The bend at a place is that of the known places, weighted by nearness.
    pub(super) fn at(&self, place: Point) -> Point {
        let (mut bend, mut total) = (Point::default(), 0.0);
        for &(known, own) in &self.bends {
            let weight = ((known - place).dot(known - place) + 1.0).powi(-3);
            (bend, total) = (bend + own * weight, total + weight);
        }
        self.in_view(place) + bend * (1.0 / total)
    }

    fn in_view(&self, place: Point) -> Point {
        let ([a, b, c, d, e, f, g, h], u, v) = (self.view, f64::from(place.x), f64::from(place.y));
        // Far outside the lattice, the divisor could reach zero.
        let depth = (g * u + h * v + 1.0).max(0.1);
        Point::new(((a * u + b * v + c) / depth) as f32, ((d * u + e * v + f) / depth) as f32)
    }
}

/// Gaussian elimination. Normal equations need no exchange of rows.
fn solve(mut system: [[f64; 9]; 8]) -> Option<[f64; 8]> {
    for nth in 0..system.len() {
        let pivot = Some(system[nth][nth]).filter(|&it| it > 1e-6)?;
        let unit = system[nth].map(|it| it / pivot);
        for row in &mut system {
            let factor = row[nth];
            row.iter_mut().zip(unit).for_each(|(term, it)| *term -= factor * it);
        }
        system[nth] = unit;
    }
    Some(system.map(|row| row[8]))
}
