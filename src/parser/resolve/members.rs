//! The members of an object or an element, as the record of the puzzles in it.

use crate::grid::CLASSIC_CELLS;
use crate::parser::matching::{Content, Match};
use crate::parser::structured::{Node, NodeKind};
use crate::parser::types::{Datum, Record};

/// Gives its members to each result in a node that nothing deeper has given any.
pub(crate) fn keep(node: &Node, matches: &mut [Match]) {
    add_to_inner(node, matches);
    let is_due = |found: &&mut Match| {
        matches!(found.content, Content::Puzzle(..) | Content::Invalid(_)) && found.record.is_none()
    };
    let due: Vec<&mut Match> = matches.iter_mut().filter(is_due).collect();
    // What holds several puzzles would repeat them all with each.
    let is_shared =
        due.iter().filter(|found| !found.is_empty_record()).count() > 1 || !node.is_whole;
    let is_kept = |child: &&Node| {
        (node.kind == NodeKind::Object || !child.name.is_empty())
            && (!is_shared
                || child.content().is_scalar() && child.content().text.len() < CLASSIC_CELLS)
    };
    if !due.is_empty() && node.children.iter().any(|child| is_kept(&child)) {
        let record =
            Record::members(node.children.iter().filter(is_kept).map(member)).shared_by(due.len());
        due.into_iter().for_each(|found| found.record = Some(record.clone().into()));
    }
}

/// An object that wraps one record, as `{"id": 1, "data": {…}}` does, adds its own values to it.
fn add_to_inner(node: &Node, matches: &mut [Match]) {
    let mut records = matches.iter_mut().filter_map(|found| found.record.as_deref_mut());
    let has_list =
        |child: &Node| child.kind == NodeKind::List && child.children.iter().any(Node::is_object);
    if let (Some(inner), None, NodeKind::Object) = (records.next(), records.next(), node.kind)
        && node.is_whole
        && !node.children.iter().any(has_list)
    {
        let is_new = |child: &&Node| {
            child.is_scalar() && inner.fields().all(|field| field.0.as_bytes() != child.name)
        };
        let outer = node.children.iter().filter(is_new).map(member);
        *inner = Record::members(
            outer.chain(inner.fields().map(|field| (field.0.into_owned(), field.1.into_owned()))),
        );
    }
}

fn member(node: &Node) -> (String, Datum<'static>) {
    (String::from_utf8_lossy(&node.name).into_owned(), datum(node))
}

fn datum(node: &Node) -> Datum<'static> {
    let node = if node.kind == NodeKind::Element { node.content() } else { node };
    let text = || String::from_utf8_lossy(&node.text).into_owned().into();
    match node.kind {
        NodeKind::Word if is_json(&node.text) => Datum::Json(text()),
        NodeKind::Word | NodeKind::String => Datum::Text(text()),
        NodeKind::List if node.children.is_empty() && node.has_braces => Datum::Json("{}".into()),
        NodeKind::List => Datum::Json(format!("[{}]", joined(node, json)).into()),
        NodeKind::Object | NodeKind::Element => {
            let member = |member: &Node| {
                format!("{}:{}", quoted(&String::from_utf8_lossy(&member.name)), json(member))
            };
            Datum::Json(format!("{{{}}}", joined(node, member)).into())
        }
    }
}

fn is_json(word: &[u8]) -> bool {
    serde_json::from_slice::<serde_json::Value>(word).is_ok()
}

/// Unlike a parsed value, this keeps the order of keys and the digits of numbers.
fn json(node: &Node) -> String {
    match datum(node) {
        Datum::Text(text) => quoted(&text),
        Datum::Json(json) => json.into_owned(),
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn joined(node: &Node, write: impl Fn(&Node) -> String) -> String {
    node.children.iter().map(write).collect::<Vec<_>>().join(",")
}
