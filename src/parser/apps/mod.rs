//! The strings and saves of other programs. Each says what it is, so nothing has to be guessed.

mod exchange;
pub(crate) mod fpuzzles;
mod hodoku;
mod iss;
pub(crate) mod killer;
pub(crate) mod ksudoku;
mod link;
mod lz_link;
mod opensudoku;
mod own;
mod program;
mod simple_sudoku;
mod solo;
mod string;
mod sudokuwiki;
pub(crate) mod wrapped;

pub(crate) use self::fpuzzles::{json_number, list};
pub(crate) use self::string::read_string;
