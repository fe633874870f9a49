//! JSON, array literals, XML, web pages and workbooks.
//!
//! `literal` and `xml` build a `node` for each value, a record at a time. `walk` finds the grids in
//! it, and hands its strings back to `text`. `html` and `workbook` write what they hold as text.
//! `fpuzzles` and `ipuz` read the objects that are variants, `lists` the lists that are rows, and
//! `squares` the games with an object for each cell. `members` gives results their records.

pub(crate) mod fpuzzles;
#[cfg(feature = "html")]
pub(crate) mod html;
#[cfg(feature = "html")]
mod html_tokens;
mod ipuz;
mod lexer;
mod lists;
pub(crate) mod literal;
mod members;
mod node;
#[cfg(feature = "workbooks")]
mod ods;
#[cfg(feature = "workbooks")]
mod sheet;
mod squares;
mod walk;
#[cfg(feature = "workbooks")]
pub(crate) mod workbook;
pub(crate) mod xml;

pub(crate) use self::literal::Literal;
pub(crate) use self::xml::Xml;
