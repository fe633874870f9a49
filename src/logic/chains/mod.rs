//! Chains: suppose that a candidate is true or false, and follow what that implies.
//!
//! - `simple` finds the chains and cycles that are a single line of implications.
//! - `links` lists the links that those are made of, and `survey` shows where to look for them.
//! - `branch` finds everything that follows from one assumption, which is called a *branch*.
//! - `clue_link` finds the parents of a link that a cage or another rule provides.
//! - `clue_cache` remembers what those rules have ruled out.
//! - `forcing` compares the branches of different assumptions to find forcing chains.
//! - `method` lists the kinds of forcing chain, from the weakest to the strongest.
//! - `nesting` extends a branch that has run out of implications, using patterns and inner chains.
//! - `conclusion` turns a finished chain into a rated deduction.

mod branch;
mod clue_cache;
mod clue_link;
mod conclusion;
mod forcing;
mod links;
mod method;
mod nesting;
mod simple;
mod survey;

pub(super) use self::forcing::{Workspace, best as best_forcing};
pub(super) use self::method::Method;
pub(super) use self::simple::best as best_simple;
