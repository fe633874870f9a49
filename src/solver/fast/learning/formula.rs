//! The problem that a learner solves: groups of variables, with exactly one true in each group.

use std::ops::{Index, Not};

/// A variable or its negation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(u32);

impl Literal {
    /// The literal that says that `variable` is true.
    pub(crate) const fn positive(variable: usize) -> Self {
        Self::from_index(2 * variable)
    }

    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    pub(super) fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The members of a group that are not false, packed in one word: their count in the low byte, and
/// the sum of their literals above it.
///
/// When one member is left, the sum is that member. A true member adds `TRUE_MEMBER` to the count,
/// so a group that is already satisfied never seems to have one member left.
#[derive(Clone, Copy)]
pub(super) struct RemainingMembers(u32);

impl RemainingMembers {
    const COUNT_BITS: u32 = 8;
    const TRUE_MEMBER: u32 = 32;

    /// What an open member adds to the word.
    fn contribution(member: Literal) -> u32 {
        (member.0 << Self::COUNT_BITS) + 1
    }

    /// How many members are open, if none is true.
    pub(super) fn count(self) -> usize {
        usize::from(self.0 as u8)
    }

    /// The only open member, if exactly one is left and none is true.
    pub(super) fn last(self) -> Option<Literal> {
        (self.count() == 1).then_some(Literal(self.0 >> Self::COUNT_BITS))
    }

    pub(super) fn apply(&mut self, effect: Effect) {
        self.0 = self.0.wrapping_add(effect.change);
    }

    pub(super) fn undo(&mut self, effect: Effect) {
        self.0 = self.0.wrapping_sub(effect.change);
    }
}

/// How a group's `RemainingMembers` changes when a literal becomes true.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub(super) group: u32,
    change: u32,
}

/// The groups, with tables for propagating a literal through them.
pub(crate) struct Formula {
    pub(super) variables: usize,
    pub(super) groups: FlatLists<Literal>,
    /// For each literal, the negations of the other members of its groups.
    pub(super) implied: FlatLists<Literal>,
    /// For each literal, its effect on each group that contains it or its negation.
    pub(super) effects: FlatLists<Effect>,
}

impl Formula {
    /// Each group must have from 2 to 31 positive literals, and each variable must be in some
    /// group.
    pub(crate) fn new(variables: usize, groups: Vec<Vec<Literal>>) -> Self {
        let mut implied = vec![Vec::new(); 2 * variables];
        let mut effects = vec![Vec::new(); 2 * variables];
        for (group, members) in (0..).zip(&groups) {
            assert!((2..RemainingMembers::TRUE_MEMBER as usize).contains(&members.len()));
            for &member in members {
                let others = members.iter().filter(|&&other| other != member);
                implied[member.index()].extend(others.map(|&other| !other));
                effects[member.index()]
                    .push(Effect { group, change: RemainingMembers::TRUE_MEMBER });
                let change = RemainingMembers::contribution(member).wrapping_neg();
                effects[(!member).index()].push(Effect { group, change });
            }
        }
        for literals in &mut implied {
            literals.sort_unstable();
            literals.dedup();
        }
        Self { variables, groups: groups.into(), implied: implied.into(), effects: effects.into() }
    }

    /// The remaining members of each group before any variable has a value.
    pub(super) fn remaining_members(&self) -> Vec<RemainingMembers> {
        let sum_of_members = |group| {
            self.groups[group].iter().map(|&member| RemainingMembers::contribution(member)).sum()
        };
        (0..self.groups.len()).map(|group| RemainingMembers(sum_of_members(group))).collect()
    }
}

/// Many short lists, stored end to end in one vector.
pub(super) struct FlatLists<T> {
    items: Vec<T>,
    bounds: Vec<(u32, u32)>,
}

impl<T> FlatLists<T> {
    pub(super) fn len(&self) -> usize {
        self.bounds.len()
    }
}

impl<T> From<Vec<Vec<T>>> for FlatLists<T> {
    fn from(lists: Vec<Vec<T>>) -> Self {
        let mut items = Vec::new();
        let append = |list| {
            let start = items.len() as u32;
            items.extend(list);
            (start, items.len() as u32)
        };
        let bounds = lists.into_iter().map(append).collect();
        Self { items, bounds }
    }
}

impl<T> Index<usize> for FlatLists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        let (start, end) = self.bounds[list];
        &self.items[start as usize..end as usize]
    }
}
