//! The last stage, which decides what the matches come to and turns them into events.
//!
//! First each record is resolved by itself: a `line` of a list, a row of a `table`, or a node of a
//! `tree`. There `beside` tells a puzzle from its solution, and `empty_record` notices a record that has
//! lost its puzzle. Then the `resolver` takes the matches of the whole input in order. It holds a
//! doubtful one until the input shows whether its condition is met, applies what titles say, and gives a
//! puzzle the answer or the progress that follows it.

mod answer;
mod beside;
mod doubts;
mod empty_record;
mod keeping;
mod line;
mod members;
mod pairing;
mod queue;
mod resolver;
mod siblings;
mod table;
mod titles;
mod tree;
mod value;

pub(crate) use self::line::LineResolver;
pub(crate) use self::resolver::Resolver;
pub(crate) use self::table::TableResolver;
pub(crate) use self::tree::{resolve_trees, resolve_unclosed};
