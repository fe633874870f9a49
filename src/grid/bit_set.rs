//! Helpers for sets that are stored as bit masks.

/// The positions of the set bits of `mask`, lowest first.
#[inline(always)]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}

/// Implements union (`|`), intersection (`&`) and difference (`-`) for a newtype around a bit mask.
/// The right operand may be a set or a single member.
macro_rules! set_operators {
    ($set:ty) => {
        set_operators!($set, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        set_operators!($set, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        set_operators!($set, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
    };
    ($set:ty, $op:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<$set>> std::ops::$op<T> for $set {
            type Output = Self;
            #[inline]
            fn $method(self, other: T) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($bits)
            }
        }
        impl<T: Into<$set>> std::ops::$assign<T> for $set {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    };
}

pub(crate) use set_operators;
