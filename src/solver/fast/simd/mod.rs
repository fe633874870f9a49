//! SIMD support: `level` chooses the instruction set, and `vector` has the vector operations that
//! the engines share.

pub(crate) mod level;
pub(super) mod vector;
