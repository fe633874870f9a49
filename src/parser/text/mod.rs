//! Lines, tables, rows and grids.

pub(super) mod assemble;
pub(super) mod bare;
pub(super) mod classify;
pub(super) mod document;
pub(super) mod fields;
pub(super) mod frame;
pub(super) mod one_line;
pub(super) mod row;
pub(super) mod ruled;
pub(super) mod words;
