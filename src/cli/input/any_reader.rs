//! The one type of reader in the command line. The parser would be compiled again for any other.

use std::io::Read;

use sudoku::parser::Reader;

pub(crate) type AnyReader = Reader<Box<dyn Read + Send>>;
