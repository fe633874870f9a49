//! A list that needs no allocation while it is short.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

/// This many cells or numbers fit in the space that a `Vec` would take.
const INLINE_CAPACITY: usize = 11;

/// The cells or the numbers of a rule. It is used, compared and hashed as a slice.
///
/// A killer has dozens of rules, and allocating two vectors for each would take longer than parsing
/// them.
#[derive(Clone)]
pub(crate) enum ShortList<T> {
    /// The items after the first `len` are only padding.
    Inline {
        len: u8,
        items: [T; INLINE_CAPACITY],
    },
    Boxed(Box<[T]>),
}

impl<T: Copy + Ord> ShortList<T> {
    /// Converts each of `sources` to an item. Returns `None` if any conversion fails. This is quicker
    /// than `collect`, because the length is known.
    #[inline(always)]
    pub(crate) fn try_convert<S>(sources: &[S], convert: impl Fn(&S) -> Option<T>) -> Option<Self> {
        let Some(first) = sources.first().filter(|_| sources.len() <= INLINE_CAPACITY) else {
            return sources.iter().map(convert).collect::<Option<_>>().map(Self::Boxed);
        };
        let mut items = [convert(first)?; INLINE_CAPACITY];
        for index in 1..sources.len() {
            items[index] = convert(&sources[index])?;
        }
        Some(Self::Inline { len: sources.len() as u8, items })
    }

    /// The items in ascending order, without repeats.
    pub(crate) fn to_set(&self) -> Self {
        let mut sorted = self.clone();
        sorted.sort_unstable();
        sorted.chunk_by(T::eq).map(|repeats| repeats[0]).collect()
    }

    /// Whether the items are in ascending order, without repeats.
    #[inline]
    pub(crate) fn is_set(&self) -> bool {
        let items = &self[..];
        (1..items.len()).all(|index| items[index - 1] < items[index])
    }
}

impl<T: Copy> FromIterator<T> for ShortList<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut rest = items.into_iter();
        if rest.size_hint().0 > INLINE_CAPACITY {
            return Self::Boxed(rest.collect());
        }
        let Some(first) = rest.next() else { return Self::Boxed(Box::default()) };
        let mut items = [first; INLINE_CAPACITY];
        let mut len = 1;
        while let Some(item) = rest.next() {
            if len == INLINE_CAPACITY {
                return Self::Boxed(items.into_iter().chain([item]).chain(rest).collect());
            }
            items[len] = item;
            len += 1;
        }
        Self::Inline { len: len as u8, items }
    }
}

impl<T> Deref for ShortList<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Inline { len, items } => &items[..usize::from(*len)],
            Self::Boxed(items) => items,
        }
    }
}

impl<T> DerefMut for ShortList<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Inline { len, items } => &mut items[..usize::from(*len)],
            Self::Boxed(items) => items,
        }
    }
}

impl<'a, T> IntoIterator for &'a ShortList<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Eq> PartialEq for ShortList<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for ShortList<T> {}

impl<T: Ord> PartialOrd for ShortList<T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Ord> Ord for ShortList<T> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl<T: Hash> Hash for ShortList<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_list_of_any_length_behaves_as_a_vector_does() {
        let vectors = (0..2 * INLINE_CAPACITY as u16).flat_map(|len| {
            [3, 13, 29].map(|modulus| Vec::from_iter((0..len).map(|index| 7 * index % modulus)))
        });
        let list_of = |vector: &[u16]| ShortList::from_iter(vector.iter().copied());
        for vector in vectors.clone() {
            let list = list_of(&vector);
            assert_eq!(*list, vector);
            let without_ones = ShortList::try_convert(&vector, |&item| (item != 1).then_some(item));
            assert!(without_ones == (!vector.contains(&1)).then(|| list.clone()));
            assert!(list.to_set().iter().eq(BTreeSet::from_iter(&vector)));
            for other in vectors.clone() {
                assert_eq!(list.cmp(&list_of(&other)), vector.cmp(&other));
                assert_eq!(list == list_of(&other), vector == other);
            }
        }
    }
}
