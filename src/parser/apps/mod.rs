//! The strings and saves of other programs. Each says what it is, so nothing has to be guessed.

mod exchange;
mod hodoku;
pub(crate) mod iss;
pub(crate) mod killer;
pub(crate) mod ksudoku;
mod link;
mod lz_link;
mod opensudoku;
mod simple_sudoku;
mod solo;
mod string;
mod sudokuwiki;

pub(crate) use self::string::read_string;
