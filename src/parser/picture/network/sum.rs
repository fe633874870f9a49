//! The classifier of the sum of a cage, in the corner of a cell.

use super::super::detect::Patch;
use super::layers::{Network, softmax};

/// The highest sum that a cage can have in a 9x9.
pub(crate) const MAX_SUM: u16 = 45;

/// The first output is for a corner without a sum, and each other output is for the sum that equals
/// its index.
const OUTPUTS: usize = 1 + MAX_SUM as usize;
const NO_SUM: usize = 0;

static NETWORK: Network<OUTPUTS> = Network::new(include_bytes!("sums.bin"));

/// The classifier's output for one corner.
#[derive(Clone)]
pub(crate) struct SumProbabilities([f32; OUTPUTS]);

impl SumProbabilities {
    pub(crate) fn classify(patch: &Patch) -> Self {
        Self(softmax(&NETWORK.run(patch)))
    }

    /// A corner that certainly holds this sum, which must be in range.
    pub(crate) fn certain(sum: u16) -> Self {
        Self(std::array::from_fn(|index| f32::from(index == usize::from(sum))))
    }

    /// The geometric mean of several classifications of one corner.
    pub(crate) fn combined(views: &[&Self]) -> Self {
        let mean_logarithm = |index: usize| {
            let logarithms = views.iter().map(|view| view.0[index].max(f32::MIN_POSITIVE).ln());
            logarithms.sum::<f32>() / views.len() as f32
        };
        Self(softmax(&std::array::from_fn::<_, OUTPUTS, _>(mean_logarithm)))
    }

    /// The log-odds that the corner has a sum.
    pub(crate) fn presence(&self) -> f32 {
        (self.0[1..].iter().sum::<f32>() / self.0[NO_SUM]).ln()
    }

    pub(crate) fn is_present(&self) -> bool {
        self.0[NO_SUM] < 0.5
    }

    /// The probability of a sum, if the corner is known to have one. A sum that cannot be seen at
    /// all may be any.
    pub(crate) fn probability(&self, sum: u16) -> f32 {
        self.0[usize::from(sum)] + self.0[NO_SUM] / f32::from(MAX_SUM)
    }

    pub(crate) fn likeliest(&self) -> u16 {
        let sums = 1..=MAX_SUM;
        sums.max_by(|&a, &b| self.probability(a).total_cmp(&self.probability(b))).unwrap_or(1)
    }

    /// Whether the likeliest sum is more likely than not.
    pub(crate) fn is_legible(&self) -> bool {
        self.confidence() > 0.5
    }

    /// The probability of the likeliest sum, or 0 if the corner probably has none.
    pub(crate) fn confidence(&self) -> f32 {
        if self.is_present() { self.probability(self.likeliest()) } else { 0.0 }
    }
}
