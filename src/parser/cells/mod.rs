//! Symbols, and the digits that they stand for.

pub(super) mod digits;
pub(super) mod symbol;
