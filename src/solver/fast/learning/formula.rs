//! What the learner is asked: groups of variables, of each of which exactly one is true.

use std::ops::{Index, Not};

/// That a variable is true, or that it is false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(u32);

impl Literal {
    /// That the variable is true.
    pub(crate) fn of(variable: usize) -> Self {
        Self::from_index(2 * variable)
    }

    pub(super) fn from_index(index: usize) -> Self {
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

/// The members of a group that are not false, in one word: their number in the low byte, and the
/// sum of their literals above it.
///
/// When one is left, the sum says which. A true member adds `TRUE_MEMBER` to the number, so a group
/// that is settled never seems to have one left.
#[derive(Clone, Copy)]
pub(super) struct Remainder(u32);

impl Remainder {
    const COUNT_BITS: u32 = 8;
    const TRUE_MEMBER: u32 = 32;

    fn of(member: Literal) -> u32 {
        (member.0 << Self::COUNT_BITS) + 1
    }

    /// How many members are open, if none is true.
    pub(super) fn count(self) -> usize {
        usize::from(self.0 as u8)
    }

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

/// What a true literal does to the remainder of a group.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub(super) group: u32,
    change: u32,
}

pub(crate) struct Formula {
    pub(super) variables: usize,
    pub(super) groups: Lists<Literal>,
    /// For each literal, the denials of the other members of its groups.
    pub(super) implied: Lists<Literal>,
    /// For each literal, the groups that hold it or its denial.
    pub(super) effects: Lists<Effect>,
}

impl Formula {
    /// Each group has from 2 to 31 positive literals, and each variable is in some group.
    pub(crate) fn new(variables: usize, groups: Vec<Vec<Literal>>) -> Self {
        let mut implied = vec![Vec::new(); 2 * variables];
        let mut effects = vec![Vec::new(); 2 * variables];
        for (group, members) in (0..).zip(&groups) {
            assert!((2..Remainder::TRUE_MEMBER as usize).contains(&members.len()));
            for &member in members {
                let others = members.iter().filter(|&&other| other != member);
                implied[member.index()].extend(others.map(|&other| !other));
                effects[member.index()].push(Effect { group, change: Remainder::TRUE_MEMBER });
                let change = Remainder::of(member).wrapping_neg();
                effects[(!member).index()].push(Effect { group, change });
            }
        }
        for literals in &mut implied {
            literals.sort_unstable();
            literals.dedup();
        }
        Self { variables, groups: groups.into(), implied: implied.into(), effects: effects.into() }
    }

    /// The remainder of each group, before anything is known.
    pub(super) fn remainders(&self) -> Vec<Remainder> {
        let whole = |group| self.groups[group].iter().map(|&member| Remainder::of(member)).sum();
        (0..self.groups.len()).map(|group| Remainder(whole(group))).collect()
    }
}

/// Many short lists, end to end in memory.
pub(super) struct Lists<T> {
    items: Vec<T>,
    bounds: Vec<(u32, u32)>,
}

impl<T> Lists<T> {
    pub(super) fn len(&self) -> usize {
        self.bounds.len()
    }
}

impl<T> From<Vec<Vec<T>>> for Lists<T> {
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

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        let (start, end) = self.bounds[list];
        &self.items[start as usize..end as usize]
    }
}
