//! The fields of results in `json` and `csv`. Scripts depend on the names and their order.

pub(crate) type Names = &'static [&'static str];

/// Every command has these, and then its own.
pub(crate) const COMMON: [&str; 6] = ["source", "line", "puzzle", "status", "solution", "message"];

pub(crate) const SOLVE: Names = &[];
pub(crate) const COUNT: Names = &["count", "limit_reached"];
pub(crate) const CHECK: Names = &[
    "givens",
    "minimal",
    "clashes",
    "suspects",
    "undecided",
    "count",
    "limit_reached",
    "redundant",
];
pub(crate) const CHECK_ANSWERS: Names = &[
    "givens",
    "minimal",
    "clashes",
    "suspects",
    "undecided",
    "count",
    "limit_reached",
    "mistakes",
];
pub(crate) const HINT: Names = &["steps", "mistakes"];
pub(crate) const EXPLAIN: Names =
    &["steps", "mistakes", "rating", "pearl", "diamond", "band", "techniques"];
pub(crate) const RATE: Names = &["rating", "pearl", "diamond", "band", "techniques"];
pub(crate) const CONVERT: Names = &["progress"];

pub(crate) const OF_EACH_COMMAND: [Names; 8] =
    [SOLVE, COUNT, CHECK, CHECK_ANSWERS, HINT, EXPLAIN, RATE, CONVERT];

/// It is put before a field's name for as long as a kept column has that name.
pub(crate) const PREFIX: &str = "sudoku_";
