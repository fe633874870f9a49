//! The classifier of the border between two cells.

use super::super::detect::Patch;
use super::layers::Network;

/// The outputs are in the order of the labels in `training/killer_pages.py`.
static NETWORK: Network<4> = Network::new(include_bytes!("borders.bin"));

/// The classifier's output for one border. Each number is the log-odds of what its field describes,
/// and so is positive if that is more likely than not.
#[derive(Clone, Copy)]
pub(crate) struct BorderScores {
    /// The outline of a cage runs between the two cells.
    pub(crate) separates_cages: f32,
    /// The first cell, and the second, has an outline of its own along the border. A cell that is in
    /// no cage has none.
    pub(crate) has_outline: [f32; 2],
    /// The grid line is a heavy one, as around a box or a region.
    pub(crate) is_heavy: f32,
}

impl BorderScores {
    pub(crate) fn classify(patch: &Patch) -> Self {
        let [separates_cages, first, second, is_heavy] = NETWORK.run(patch);
        Self { separates_cages, has_outline: [first, second], is_heavy }
    }
}
