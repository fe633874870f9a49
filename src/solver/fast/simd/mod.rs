//! The choice of an instruction set, and the vector operations that the engines share.

pub(crate) mod level;
pub(super) mod vector;
