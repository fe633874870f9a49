//! Reads the strings, links and saved games of other programs. Nearly every format identifies
//! itself. The exception is a bare code of Sudoku Exchange, which is recognised by solving it.
//!
//! | File | Its job |
//! |---|---|
//! | `string` | The entry point for one line, on which it tries each format. |
//! | `wrapped` | Joins a string that runs over several lines. |
//! | `format_name` | A format's name in messages, and the building of a match from its cells. |
//! | `own` | This program's own format for a variant on one line. |
//! | `fpuzzles`, `lz_link` | The JSON of f-puzzles, and the links that hold it compressed. |
//! | `link` | Recognises the links that cannot be read, to explain why. |
//! | `killer` | Several formats for a killer or a jigsaw on one line. |
//! | `iss` | Interactive Sudoku Solver. |
//! | `exchange` | Sudoku Exchange. |
//! | `hodoku`, `ksudoku`, `opensudoku` | The programs of those names. |
//! | `simple_sudoku`, `solo`, `sudokuwiki` | The programs of those names. |

mod exchange;
mod format_name;
pub(crate) mod fpuzzles;
mod hodoku;
mod iss;
pub(crate) mod killer;
pub(crate) mod ksudoku;
mod link;
mod lz_link;
mod opensudoku;
mod own;
mod simple_sudoku;
mod solo;
mod string;
mod sudokuwiki;
pub(crate) mod wrapped;

pub(crate) use self::fpuzzles::{json_number, list};
pub(crate) use self::string::read_string;
