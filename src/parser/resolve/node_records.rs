//! Builds a `Record` from the members of an object or an element, for the puzzles in it.

use crate::grid::CLASSIC_CELLS;
use crate::parser::matching::{Content, Match};
use crate::parser::structured::{Node, NodeKind};
use crate::parser::types::{Datum, Record};

/// Attaches the members of `node` to each result that has no record from a deeper node.
pub(crate) fn attach_record(node: &Node, matches: &mut [Match]) {
    merge_into_inner_record(node, matches);
    let needs_record = |found: &&mut Match| {
        matches!(found.content, Content::Puzzle(..) | Content::Invalid(_)) && found.record.is_none()
    };
    let results: Vec<&mut Match> = matches.iter_mut().filter(needs_record).collect();
    // A node with several puzzles would repeat them all in each record, so only its short scalars
    // are kept.
    let is_shared =
        results.iter().filter(|found| !found.is_empty_record()).count() > 1 || !node.is_whole;
    let is_kept = |child: &&Node| {
        (node.kind == NodeKind::Object || !child.name.is_empty())
            && (!is_shared
                || child.content().is_scalar() && child.content().text.len() < CLASSIC_CELLS)
    };
    if !results.is_empty() && node.children.iter().any(|child| is_kept(&child)) {
        let record = Record::members(node.children.iter().filter(is_kept).map(member))
            .shared_by(results.len());
        for found in results {
            found.record = Some(record.clone().into());
        }
    }
}

/// An object that wraps one record, as `{"id": 1, "data": {…}}` does, adds its own values to it.
fn merge_into_inner_record(node: &Node, matches: &mut [Match]) {
    let mut records = matches.iter_mut().filter_map(|found| found.record.as_deref_mut());
    let has_list =
        |child: &Node| child.kind == NodeKind::List && child.children.iter().any(Node::is_object);
    if let (Some(inner), None, NodeKind::Object) = (records.next(), records.next(), node.kind)
        && node.is_whole
        && !node.children.iter().any(has_list)
    {
        let is_new = |child: &&Node| {
            child.is_scalar() && inner.fields().all(|(name, _)| name.as_bytes() != child.name)
        };
        let outer = node.children.iter().filter(is_new).map(member);
        *inner = Record::members(
            outer
                .chain(inner.fields().map(|(name, datum)| (name.into_owned(), datum.into_owned()))),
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
        NodeKind::List => Datum::Json(format!("[{}]", join_children(node, json)).into()),
        NodeKind::Object | NodeKind::Element => {
            let member = |member: &Node| {
                format!("{}:{}", quoted(&String::from_utf8_lossy(&member.name)), json(member))
            };
            Datum::Json(format!("{{{}}}", join_children(node, member)).into())
        }
    }
}

fn is_json(word: &[u8]) -> bool {
    serde_json::from_slice::<serde_json::Value>(word).is_ok()
}

/// A node as JSON text. Unlike `Node::to_json`, this keeps the order of keys and the exact digits
/// of numbers.
fn json(node: &Node) -> String {
    match datum(node) {
        Datum::Text(text) => quoted(&text),
        Datum::Json(json) => json.into_owned(),
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn join_children(node: &Node, write: impl Fn(&Node) -> String) -> String {
    node.children.iter().map(write).collect::<Vec<_>>().join(",")
}
