//! Inputs that have a structure of their own: JSON, array literals, XML, tables, web pages and workbooks.
//!
//! `literal` and `xml` build a tree of `node`s, a record at a time, and `grids` reads the nodes that
//! are grids. `table` splits the rows under a header. `html` and `workbook` give lines and rows of
//! fields, as a `section`.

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
pub(crate) use self::literal::{Literal, Unclosed};
pub(crate) use self::node::{Node, NodeKind};
#[cfg(any(feature = "html", feature = "workbooks"))]
pub(crate) use self::section::{ShownLine, ShownSection, line_of_fields};
pub(crate) use self::table::Table;
pub(crate) use self::xml::{Xml, is_markup, is_tagged_text};
