//! Chooses the next guess. It picks a group that has been in recent conflicts, and in that group
//! prefers the member that was true on the longest trail so far.
//!
//! The guess is always that a variable is true, which implies far more than that it is false.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::belief_propagation;
use super::formula::{Formula, Literal};
use super::trail::{Trail, TruthValue};

/// Each conflict weighs this many times as much as the one before.
const BUMP_GROWTH: f32 = 1.02;

/// Activities are scaled down before they could overflow, and never reach zero.
const MAX_BUMP: f32 = 1e20;
const MIN_ACTIVITY: f32 = 1e-20;

/// The highest activity that a variable can start with. It is far less than one conflict adds.
const MAX_INITIAL_ACTIVITY: f32 = 1e-3;

/// This many activities are compared at once.
const CHUNK: usize = 16;

/// The statistics from which guesses are chosen.
#[derive(Clone)]
pub(super) struct GuessHeuristic {
    /// For each variable, the weight of the conflicts that it took part in.
    activity: Vec<f32>,
    /// What the next conflict adds to an activity.
    bump: f32,
    /// A copy of `activity` that is zero for the variables of the first `closed` literals of the
    /// trail. It is padded to a whole number of chunks.
    open_activity: Vec<f32>,
    /// How many literals of the trail have been zeroed in `open_activity`.
    closed: usize,
    /// Whether each variable was true on the longest trail that had no conflict.
    target: Vec<bool>,
    /// The length of the trail that `target` was taken from.
    target_length: usize,
    /// How likely each variable is to be true, by belief propagation.
    probabilities: Vec<f32>,
}

impl GuessHeuristic {
    pub(super) fn new(formula: &Formula) -> Self {
        let probabilities = belief_propagation::probabilities(formula);
        Self::with_initial_activity(probabilities.iter().copied(), &probabilities)
    }

    /// A copy with random activities and no target, so that its search starts somewhere else.
    pub(super) fn randomised(&self, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let fractions =
            self.probabilities.iter().map(|_| random.next_u32() as f32 / u32::MAX as f32);
        Self::with_initial_activity(fractions, &self.probabilities)
    }

    /// Each variable starts with its fraction of `MAX_INITIAL_ACTIVITY`.
    fn with_initial_activity(fractions: impl Iterator<Item = f32>, probabilities: &[f32]) -> Self {
        let mut heuristic = Self {
            activity: fractions
                .map(|fraction| (MAX_INITIAL_ACTIVITY * fraction).max(MIN_ACTIVITY))
                .collect(),
            bump: 1.0,
            open_activity: vec![0.0; probabilities.len().next_multiple_of(CHUNK)],
            closed: 0,
            target: vec![false; probabilities.len()],
            target_length: 0,
            probabilities: probabilities.into(),
        };
        heuristic.reopen_all();
        heuristic
    }

    /// Raises the activity of the variables in a conflict, and updates the target.
    pub(super) fn note_conflict(&mut self, involved: &[Literal], trail: &Trail) {
        for literal in involved {
            self.activity[literal.variable()] += self.bump;
        }
        self.bump *= BUMP_GROWTH;
        if self.bump > MAX_BUMP {
            for activity in &mut self.activity {
                *activity = (*activity / MAX_BUMP).max(MIN_ACTIVITY);
            }
            self.bump /= MAX_BUMP;
            self.reopen_all();
        }
        for variable in involved.iter().map(|literal| literal.variable()) {
            if self.open_activity[variable] > 0.0 {
                self.open_activity[variable] = self.activity[variable];
            }
        }
        let conflict_free = trail.up_to(trail.level() - 1);
        if conflict_free.len() > self.target_length {
            self.target_length = conflict_free.len();
            for literal in conflict_free {
                self.target[literal.variable()] = literal.is_positive();
            }
        }
    }

    /// Notes that the trail is about to be cut back to `kept` literals.
    pub(super) fn reopen(&mut self, trail: &Trail, kept: usize) {
        for literal in trail.literals.get(kept..self.closed).unwrap_or_default() {
            self.open_activity[literal.variable()] = self.activity[literal.variable()];
        }
        self.closed = self.closed.min(kept);
    }

    fn reopen_all(&mut self) {
        self.open_activity[..self.activity.len()].copy_from_slice(&self.activity);
        self.closed = 0;
    }

    /// The next guess, unless no variable is open.
    pub(super) fn choose(&mut self, formula: &Formula, trail: &Trail) -> Option<Literal> {
        for literal in &trail.literals[self.closed..] {
            self.open_activity[literal.variable()] = 0.0;
        }
        self.closed = trail.literals.len();
        let members = self.most_active_group(formula, trail)?.iter().copied();
        // Floats that are not negative sort in the same order as their bits.
        let rank = |member: &Literal| {
            let variable = member.variable();
            (self.target[variable], self.probabilities[variable].to_bits())
        };
        members.filter(|&member| trail.value(member) == TruthValue::Open).max_by_key(rank)
    }

    /// The group whose open members have the highest mean activity. A mean can beat the best so
    /// far only if some member does, so the other variables are skipped.
    fn most_active_group<'a>(&self, formula: &'a Formula, trail: &Trail) -> Option<&'a [Literal]> {
        let (mut best_mean, mut best_group) = (0.0, None);
        for (start, chunk) in (0..).step_by(CHUNK).zip(self.open_activity.as_chunks::<CHUNK>().0) {
            if !chunk.iter().fold(false, |any, &activity| any | (activity > best_mean)) {
                continue;
            }
            for (variable, &activity) in (start..).zip(chunk) {
                if activity <= best_mean {
                    continue;
                }
                for effect in &formula.effects[Literal::positive(variable).index()] {
                    let members = &formula.groups[effect.group as usize];
                    let sum: f32 =
                        members.iter().map(|member| self.open_activity[member.variable()]).sum();
                    let mean = sum / trail.open_members(effect.group) as f32;
                    if mean > best_mean {
                        (best_mean, best_group) = (mean, Some(members));
                    }
                }
            }
        }
        best_group
    }
}
