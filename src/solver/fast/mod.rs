//! The default engine, `Engine::Auto`. It gives the answers of `dfs.rs`, far faster.
//!
//! It is made of four engines, and `auto` chooses among them:
//!
//! | Engine | What it searches |
//! |---|---|
//! | `lanes` | Classic 9x9 and 16x16 puzzles, one in each lane of a SIMD vector. Start with `lanes/kernel.rs`. |
//! | `any_size` | Classic puzzles of every size, by propagation and backtracking. |
//! | `learning` | What is too hard for `any_size`, by clause learning. |
//! | `variant` | Puzzles with rules, such as killers and jigsaws. |
//!
//! The engines meet solutions in any order, so `ascending` finds the one that the reference would print.
//! `parallel` splits one long search among the threads of `workers`, and `simd` has the vector operations.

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
