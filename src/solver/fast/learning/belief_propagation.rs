//! How likely each variable is to be true, by belief propagation.
//!
//! Each group sends a message to each of its members. The message is higher the less likely the
//! other members are, as judged by their other groups.
//!
//! Only `+`, `*`, `/` and square roots are used, which every CPU rounds alike.

use super::formula::Formula;

const ROUNDS: usize = 20;

/// A lower bound that prevents division by zero in a group that is nearly decided.
const MIN_ODDS: f32 = 1e-4;

/// The estimated probability that each variable is true.
pub(super) fn probabilities(formula: &Formula) -> Vec<f32> {
    let groups = || (0..formula.groups.len()).map(|group| &formula.groups[group]);
    let mut messages: Vec<Vec<f32>> = groups().map(|members| vec![1.0; members.len()]).collect();
    // The odds of a variable are the product of the messages that it gets.
    let mut odds = vec![1.0_f32; formula.variables];
    for _ in 0..ROUNDS {
        for (members, messages) in groups().zip(&mut messages) {
            let mut total = 0.0;
            for (member, message) in members.iter().zip(&*messages) {
                odds[member.variable()] /= message;
                total += odds[member.variable()];
            }
            for (member, message) in members.iter().zip(messages) {
                let odds_of_others =
                    (total - odds[member.variable()]).clamp(MIN_ODDS, 1.0 / MIN_ODDS);
                // Groups that overlap count their evidence twice, so it is taken to the power 3/4.
                let root = odds_of_others.sqrt();
                *message = (*message + 1.0 / (root * root.sqrt())) / 2.0;
                odds[member.variable()] *= *message;
            }
        }
    }
    odds.iter().map(|odds| odds / (1.0 + odds)).collect()
}
