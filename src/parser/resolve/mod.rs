//! The last stage, which decides which matches are results and turns them into events.
//!
//! First each record is resolved by itself:
//!
//! - `line`, `table`, `tree`: a line of a list, a row of a table, and a node of a tree.
//! - `value`: a string or a field, which is parsed as a text of its own.
//! - `roles`: tells a puzzle from its solution and the other grids in the same record.
//! - `empty_record`, `siblings`: find the lines and the nodes whose puzzle is missing.
//! - `line_records`, `node_records`: attach the surrounding data to results, as a `Record`.
//!
//! Then the `resolver` takes the matches of the whole input in order, with the help of:
//!
//! - `separate_grids`: joins the grids of an overlapping puzzle that are written one after the other.
//! - `deferred`: holds a doubtful match until the input shows whether its condition is met.
//! - `titles`: applies what titles and declarations say about the puzzles below them.
//! - `pairing`: gives a puzzle the solution, answer or progress that follows it.
//! - `answer`: finds the answer in a puzzle's record.
//! - `queue`: the events that are ready for the caller.

mod answer;
mod deferred;
mod empty_record;
mod line;
mod line_records;
mod node_records;
mod pairing;
mod queue;
mod resolver;
mod roles;
mod separate_grids;
mod siblings;
mod table;
mod titles;
mod tree;
mod value;

pub(crate) use self::line::LineResolver;
pub(crate) use self::resolver::Resolver;
pub(crate) use self::table::TableResolver;
pub(crate) use self::tree::{resolve_trees, resolve_unclosed};
