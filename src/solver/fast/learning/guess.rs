//! What to guess: in a group that has been in recent conflicts, as on the longest trail so far.
//!
//! The guess is always that a variable is true, which settles far more than that it is false.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::formula::{Formula, Literal};
use super::odds;
use super::trail::{Trail, Value};

/// Each conflict weighs so much more than the one before.
const GROWTH: f32 = 1.02;

/// Activities are scaled down before they could overflow, and never reach zero.
const LARGEST_BUMP: f32 = 1e20;
const LEAST_ACTIVITY: f32 = 1e-20;

/// The activity that a variable starts with, at most: far less than one conflict gives.
const FIRST_ACTIVITY: f32 = 1e-3;

/// So many activities are compared at once.
const CHUNK: usize = 16;

#[derive(Clone)]
pub(super) struct Guide {
    /// For each variable, the weight of the conflicts that it took part in.
    activity: Vec<f32>,
    /// What the next conflict adds to an activity.
    bump: f32,
    /// The same, but zero for the first `closed` literals of the trail, and padded to whole chunks.
    open_activity: Vec<f32>,
    closed: usize,
    /// Whether each variable was true on the longest trail that had no conflict.
    target: Vec<bool>,
    longest: usize,
    /// How likely each variable is to be true, by belief propagation.
    chances: Vec<f32>,
}

impl Guide {
    pub(super) fn new(formula: &Formula) -> Self {
        let chances = odds::chances(formula);
        Self::afresh(chances.iter().copied(), &chances)
    }

    /// A guide that has forgotten its conflicts and its target, and starts somewhere else.
    pub(super) fn scattered(&self, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let shares = self.chances.iter().map(|_| random.next_u32() as f32 / u32::MAX as f32);
        Self::afresh(shares, &self.chances)
    }

    fn afresh(shares: impl Iterator<Item = f32>, chances: &[f32]) -> Self {
        let mut guide = Self {
            activity: shares.map(|share| (FIRST_ACTIVITY * share).max(LEAST_ACTIVITY)).collect(),
            bump: 1.0,
            open_activity: vec![0.0; chances.len().next_multiple_of(CHUNK)],
            closed: 0,
            target: vec![false; chances.len()],
            longest: 0,
            chances: chances.into(),
        };
        guide.reopen_all();
        guide
    }

    pub(super) fn note_conflict(&mut self, involved: &[Literal], trail: &Trail) {
        involved.iter().for_each(|literal| self.activity[literal.variable()] += self.bump);
        self.bump *= GROWTH;
        if self.bump > LARGEST_BUMP {
            self.activity.iter_mut().for_each(|it| *it = (*it / LARGEST_BUMP).max(LEAST_ACTIVITY));
            self.bump /= LARGEST_BUMP;
            self.reopen_all();
        }
        for variable in involved.iter().map(|literal| literal.variable()) {
            if self.open_activity[variable] > 0.0 {
                self.open_activity[variable] = self.activity[variable];
            }
        }
        let sound = trail.up_to(trail.level() - 1);
        if sound.len() > self.longest {
            self.longest = sound.len();
            sound.iter().for_each(|it| self.target[it.variable()] = it.is_positive());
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
        trail.literals[self.closed..].iter().for_each(|it| self.open_activity[it.variable()] = 0.0);
        self.closed = trail.literals.len();
        let members = self.most_active_group(formula, trail)?.iter().copied();
        // Numbers that are not negative sort as their bits do.
        let rank = |member: &Literal| {
            let variable = member.variable();
            (self.target[variable], self.chances[variable].to_bits())
        };
        members.filter(|&member| trail.value(member) == Value::Open).max_by_key(rank)
    }

    /// The group whose open members have the highest mean activity. A mean can beat the best so
    /// far only if some member does, so the other variables are skipped.
    fn most_active_group<'a>(&self, formula: &'a Formula, trail: &Trail) -> Option<&'a [Literal]> {
        let (mut lead, mut leader) = (0.0, None);
        for (start, chunk) in (0..).step_by(CHUNK).zip(self.open_activity.as_chunks::<CHUNK>().0) {
            if !chunk.iter().fold(false, |any, &activity| any | (activity > lead)) {
                continue;
            }
            for (variable, &activity) in (start..).zip(chunk) {
                if activity <= lead {
                    continue;
                }
                for effect in &formula.effects[Literal::of(variable).index()] {
                    let members = &formula.groups[effect.group as usize];
                    let sum: f32 = members.iter().map(|it| self.open_activity[it.variable()]).sum();
                    let mean = sum / trail.open_members(effect.group) as f32;
                    if mean > lead {
                        (lead, leader) = (mean, Some(members));
                    }
                }
            }
        }
        leader
    }
}
