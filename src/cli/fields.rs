//! The fields of results in `json` and `csv`. Scripts depend on the names and their order.

pub(crate) type FieldNames = &'static [&'static str];

/// The fields that every result starts with. The command's own fields follow them.
pub(crate) const COMMON: [&str; 6] = ["source", "line", "puzzle", "status", "solution", "message"];

pub(crate) const SOLVE: FieldNames = &[];
pub(crate) const COUNT: FieldNames = &["count", "limit_reached"];
pub(crate) const CHECK: FieldNames = CHECK_PROGRESS.split_last().expect("it has fields").1;
/// With `--progress`, `check` has one more field at the end.
pub(crate) const CHECK_PROGRESS: FieldNames = &[
    "givens",
    "minimal",
    "clashes",
    "suspects",
    "undecided",
    "count",
    "limit_reached",
    "redundant",
    "mistakes",
];
pub(crate) const CHECK_ANSWERS: FieldNames = &[
    "givens",
    "minimal",
    "clashes",
    "suspects",
    "undecided",
    "count",
    "limit_reached",
    "mistakes",
];
pub(crate) const HINT: FieldNames = &["steps", "mistakes"];
pub(crate) const EXPLAIN: FieldNames =
    &["steps", "mistakes", "rating", "pearl", "diamond", "band", "techniques"];
pub(crate) const RATE: FieldNames = &["rating", "pearl", "diamond", "band", "techniques"];
pub(crate) const CONVERT: FieldNames = &["progress"];

pub(crate) const ALL_COMMANDS: [FieldNames; 9] =
    [SOLVE, COUNT, CHECK, CHECK_PROGRESS, CHECK_ANSWERS, HINT, EXPLAIN, RATE, CONVERT];

/// Put before a field's name, repeatedly if necessary, when a kept input column has the same name.
pub(crate) const PREFIX: &str = "sudoku_";
