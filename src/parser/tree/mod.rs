//! JSON, array literals and XML.

pub(super) mod lexer;
pub(super) mod literal;
pub(super) mod objects;
pub(super) mod xml;
