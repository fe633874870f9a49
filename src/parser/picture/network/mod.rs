//! The three classifiers: of a whole `cell`, of the `sum` in its corner, and of the `border` between
//! two cells. Each is a neural network with the same `layers` and its own weights, which the scripts
//! in `training/` produce.

mod border;
mod cell;
mod layers;
mod sum;

pub(super) use border::BorderScores;
pub(super) use cell::{CLEAR_MARK_THRESHOLD, CellProbabilities};
pub(super) use sum::{MAX_SUM, SumProbabilities};
