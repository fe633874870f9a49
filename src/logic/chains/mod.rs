//! Chains: suppose that a candidate is true or false, and follow what that implies.
//!
//! `simple` finds the chains and cycles that are one line of implications. `branch` grows the
//! whole tree of an assumption, and `forcing` compares such trees by one `method` or another. In a
//! nested chain, `nesting` adds to a stalled branch what patterns and inner chains find.
//! `conclusion` turns a finished chain into a rated step.

mod branch;
mod conclusion;
mod forcing;
mod method;
mod nesting;
mod simple;

pub(super) use self::forcing::{Workspace, best as best_forcing};
pub(super) use self::method::Method;
pub(super) use self::simple::best as best_simple;
