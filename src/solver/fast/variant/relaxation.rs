//! Proves that sums contradict each other, or rule out digits, by taking all of them at once.
//!
//! In the *linear relaxation* of a puzzle, each cell holds a *share* of each of its candidates. The
//! shares of a cell add up to one, and so do those of a digit in a house. Each sum must hold for the
//! mean digits of its cells. Iterative proportional fitting looks for such shares, by scaling them to
//! satisfy one constraint after the other. If there are none, the scaling never settles, and its
//! factors are a proof of that.
//!
//! A search looks at one sum at a time. So it could take hours to find that, say, some sums add up to
//! 91 over two rows.

use super::model::Model;
use super::round::{self, RoundRequest};
use crate::grid::bits;
use crate::grid::digit_sets;
use crate::grid::geometry::Position;
use crate::grid::rules::MAX_VARIANT_SIZE;

/// A number for each digit.
type PerDigit = [f64; MAX_VARIANT_SIZE];

/// The shares are fitted this many times before each attempt at a proof. Sums that are only just
/// possible need the most.
const FITS_BEFORE_PROOFS: [u32; 6] = [32, 64, 128, 256, 512, 1024];

/// A share that falls below this is dropped, to avoid subnormal numbers, which CPUs handle slowly.
const MIN_SHARE: f64 = 1e-100;

/// One step keeps the `ratio` of a sum within this distance of 1, divided by the sum's largest factor.
const MAX_TILT: f64 = 0.3;

/// A proof must have this much to spare, which is far more than any rounding error.
const PROOF_MARGIN: f64 = 1e-9;

/// The digits of some cells, each multiplied by a factor, add up to `total`.
struct LinearSum {
    terms: Vec<(Position, i16)>,
    total: i16,
    /// What the latest step multiplied each digit's share by, relative to the digit below it.
    ratio: f64,
}

/// Removes the starting candidates that the relaxation proves impossible. Returns `None` if there is
/// no solution.
pub(super) fn narrow(model: &Model, request: RoundRequest) -> Option<Box<[u16]>> {
    let mut candidates = round::propagate(model, &model.start, request)?;
    let mut relaxation = Relaxation::new(model);
    for fits in FITS_BEFORE_PROOFS {
        if relaxation.sums.is_empty() || request.deadline.check().is_err() {
            break;
        }
        relaxation.restrict(&candidates);
        (0..fits).take_while(|_| request.deadline.check().is_ok()).for_each(|_| relaxation.fit());
        relaxation.remove_impossible(&mut candidates);
        candidates = round::propagate(model, &candidates, request)?;
    }
    Some(candidates)
}

struct Relaxation<'a> {
    model: &'a Model,
    sums: Vec<LinearSum>,
    shares: Vec<PerDigit>,
    /// For each house, what the latest step multiplied the shares of each digit by.
    house_factors: Vec<PerDigit>,
}

impl<'a> Relaxation<'a> {
    /// Gives all the digits of a cell equal shares.
    fn new(model: &'a Model) -> Self {
        let equations = model.equations.iter().map(|equation| {
            let cells = |&(part, factor): &(usize, i16)| {
                model.parts[part].iter().map(move |&cell| (cell, factor))
            };
            (equation.terms.iter().flat_map(cells).collect(), equation.total)
        });
        let cages = model.cages.iter().filter_map(|cage| {
            let total = digit_sets::sum(*cage.sets.first()?);
            let terms = cage.cells.iter().map(|&cell| (cell, 1)).collect();
            cage.sets.iter().all(|&set| digit_sets::sum(set) == total).then_some((terms, total))
        });
        let sums =
            equations.chain(cages).map(|(terms, total)| LinearSum { terms, total, ratio: 1.0 });
        Self {
            model,
            sums: sums.collect(),
            shares: vec![[1.0; MAX_VARIANT_SIZE]; model.start.len()],
            house_factors: vec![[1.0; MAX_VARIANT_SIZE]; model.houses.len()],
        }
    }

    /// Drops the shares of all digits but the candidates.
    fn restrict(&mut self, candidates: &[u16]) {
        for (shares, &set) in self.shares.iter_mut().zip(candidates) {
            scale(shares, &std::array::from_fn(|index| f64::from(set >> index & 1)));
        }
    }

    /// Scales the shares to satisfy each constraint in turn.
    fn fit(&mut self) {
        for sum in &mut self.sums {
            let (mut missing, mut variance) = (f64::from(sum.total), 0.0);
            for &(cell, factor) in &sum.terms {
                let (mean, cell_variance) = mean_and_variance(&self.shares[usize::from(cell)]);
                missing -= f64::from(factor) * mean;
                variance += f64::from(factor) * f64::from(factor) * cell_variance;
            }
            // This is one step of Newton's method.
            let largest = sum.terms.iter().map(|(_, factor)| factor.abs()).max().unwrap_or(1);
            let limit = MAX_TILT / f64::from(largest);
            sum.ratio = 1.0 + (missing / (variance + 0.1)).clamp(-limit, limit);
            for terms in sum.terms.chunk_by(|a, b| a.1 == b.1) {
                let factors = powers(sum.ratio, terms[0].1);
                terms
                    .iter()
                    .for_each(|&(cell, _)| scale(&mut self.shares[usize::from(cell)], &factors));
            }
        }
        for (house, factors) in self.model.houses.iter().zip(&mut self.house_factors) {
            let mut totals = [0.0; MAX_VARIANT_SIZE];
            for &cell in house.iter() {
                for (total, share) in totals.iter_mut().zip(&self.shares[usize::from(cell)]) {
                    *total += share;
                }
            }
            *factors = totals.map(|total| 1.0 / total.max(0.01));
            house.iter().for_each(|&cell| scale(&mut self.shares[usize::from(cell)], factors));
        }
    }

    /// Removes the candidates that the factors of the latest step prove impossible.
    ///
    /// Give each digit of each cell a *score*: the logarithm of what the step multiplied its share by.
    /// A solution has every digit once in each house and meets every sum, so its total score is known.
    /// A digit is impossible if that total cannot be reached with it, even with the best digit in each
    /// other cell. That holds whatever the factors are.
    fn remove_impossible(&self, candidates: &mut [u16]) {
        let mut scores = vec![[0.0; MAX_VARIANT_SIZE]; candidates.len()];
        let mut needed = 0.0;
        for (house, factors) in self.model.houses.iter().zip(&self.house_factors) {
            for (index, factor) in factors.iter().enumerate().take(house.len()) {
                let score = factor.ln();
                needed += score;
                house.iter().for_each(|&cell| scores[usize::from(cell)][index] += score);
            }
        }
        for LinearSum { terms, total, ratio } in &self.sums {
            needed += ratio.ln() * f64::from(*total);
            for &(cell, factor) in terms {
                for (digit, score) in (1..).zip(&mut scores[usize::from(cell)]) {
                    *score += ratio.ln() * f64::from(factor * digit);
                }
            }
        }
        let best = |set: u16, scores: &PerDigit| {
            bits(set.into()).map(|index| scores[index]).fold(f64::MIN, f64::max)
        };
        let reachable: f64 =
            candidates.iter().zip(&scores).map(|(&set, scores)| best(set, scores)).sum();
        for (set, scores) in candidates.iter_mut().zip(&scores) {
            let least = best(*set, scores) - (reachable - needed) - PROOF_MARGIN;
            *set &= digit_sets::matching(self.model.size(), |digit| {
                scores[digit as usize - 1] >= least
            });
        }
    }
}

/// Multiplies the shares of a cell by the factors, and then makes them add up to one.
fn scale(shares: &mut PerDigit, factors: &PerDigit) {
    for (share, factor) in shares.iter_mut().zip(factors) {
        *share = if *share < MIN_SHARE { 0.0 } else { *share * factor };
    }
    let reciprocal = 1.0 / total(*shares).max(MIN_SHARE);
    shares.iter_mut().for_each(|share| *share *= reciprocal);
}

fn mean_and_variance(shares: &PerDigit) -> (f64, f64) {
    let times_digit =
        |numbers: &PerDigit| std::array::from_fn(|index| numbers[index] * (index + 1) as f64);
    let weighted = times_digit(shares);
    let mean = total(weighted);
    (mean, total(times_digit(&weighted)) - mean * mean)
}

/// Adds the numbers in pairs, which the compiler can do with vectors.
fn total(mut numbers: PerDigit) -> f64 {
    for half in [8, 4, 2, 1] {
        for index in 0..half {
            numbers[index] += numbers[index + half];
        }
    }
    numbers[0]
}

/// For each digit, `ratio` to the power of that digit times `factor`.
fn powers(ratio: f64, factor: i16) -> PerDigit {
    let base = if factor < 0 { 1.0 / ratio } else { ratio };
    let step: f64 = std::iter::repeat_n(base, factor.unsigned_abs().into()).product();
    let mut power = 1.0;
    std::array::from_fn(|_| {
        power *= step;
        power
    })
}
