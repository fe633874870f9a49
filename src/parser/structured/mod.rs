//! Inputs that have a structure of their own: JSON, array literals, XML, tables, web pages and
//! workbooks.
//!
//! JSON, array literals and XML are parsed into trees, one record at a time:
//!
//! - `lexer`, `literal`: JSON and array literals.
//! - `xml`: XML.
//! - `node`: the tree that both build.
//! - `grids`, `lists`: the nodes that are grids, and those that are rows of cells.
//! - `cell_objects`: games that have an object for each cell.
//! - `cage_nodes`, `ipuz`: cages and regions, and the variants of the ipuz format.
//!
//! Tables are read one row at a time:
//!
//! - `table`: the columns of a table, and the lines that make each row.
//! - `cell_header`: headers that name a cell for each column.
//!
//! Web pages and workbooks are converted to lines of text and rows of fields:
//!
//! - `section`: the converted lines.
//! - `html_tokens`, `html`: web pages.
//! - `workbook`, `ods`, `sheet`: Excel files, OpenDocument files, and the sheets of both.

mod cage_nodes;
mod cell_header;
pub(crate) mod cell_objects;
mod grids;
#[cfg(feature = "html")]
pub(crate) mod html;
#[cfg(feature = "html")]
mod html_tokens;
mod ipuz;
mod lexer;
pub(crate) mod lists;
pub(crate) mod literal;
mod node;
#[cfg(feature = "workbooks")]
mod ods;
#[cfg(any(feature = "html", feature = "workbooks"))]
mod section;
#[cfg(feature = "workbooks")]
mod sheet;
mod table;
#[cfg(feature = "workbooks")]
pub(crate) mod workbook;
mod xml;

pub(crate) use self::cage_nodes::{read_cage_list, read_map_and_sums, read_region_map};
pub(crate) use self::grids::{read_game, read_variant, rows_of};
pub(crate) use self::literal::{LiteralParser, Unclosed};
pub(crate) use self::node::{Node, NodeKind};
#[cfg(any(feature = "html", feature = "workbooks"))]
pub(crate) use self::section::{ShownLine, ShownSection, line_of_fields};
pub(crate) use self::table::Table;
pub(crate) use self::xml::{Xml, is_markup, is_tagged_text};
