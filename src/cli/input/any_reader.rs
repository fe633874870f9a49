//! The only reader type that the command line uses. The parser is generic over its input, so each
//! further type would compile it again.

use std::io::Read;

use sudoku::parser::Reader;

pub(crate) type AnyReader = Reader<Box<dyn Read + Send>>;
