//! The default engine, `Engine::Auto`. It gives the same answers as `dfs.rs`, but is far faster.
//! For a puzzle that is larger than 9x9 and has several solutions, it may choose a different one.
//!
//! It is made of four engines, and `auto` chooses among them:
//!
//! | Engine | What it searches |
//! |---|---|
//! | `lanes` | Classic 9x9 and 16x16 puzzles, one in each lane of a SIMD vector. |
//! | `any_size` | Classic puzzles of every size, by propagation and backtracking. |
//! | `learning` | Puzzles that are too hard for `any_size`, by clause learning. |
//! | `variant` | Puzzles with rules, such as killers and jigsaws, and overlapping grids. |
//!
//! Start with `lanes/kernel.rs`. The other modules support the engines:
//!
//! - `problem` is what an engine is asked to search, and `effort` is what it may spend.
//! - `ascending` finds the solution that the reference would print, since the engines find
//!   solutions in any order.
//! - `parallel` splits one long search among the threads of `workers`.
//! - `simd` has the vector operations.

pub(crate) mod any_size;
pub(super) mod ascending;
pub(crate) mod auto;
pub(super) mod effort;
mod lanes;
mod learning;
mod parallel;
pub(crate) mod problem;
pub(crate) mod simd;
mod variant;
mod workers;
