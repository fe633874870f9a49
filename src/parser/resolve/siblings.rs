//! Whether the children of a node are records of one kind, and which of them have lost their puzzle.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::parser::cells::placeholders;
use crate::parser::matching::{History, Match};
use crate::parser::names;
use crate::parser::names::Meaning;
use crate::parser::structured::{Node, NodeKind};
use crate::parser::types::{ParseError, ReadOptions};

/// Whether the children are of one kind, and have one name but for a number.
pub(crate) fn are_alike(node: &Node) -> bool {
    fn stem(node: &Node) -> impl Iterator<Item = &u8> {
        node.name.iter().filter(|byte| !byte.is_ascii_digit())
    }
    let is_placeholder = |node: &Node| node.is_scalar() && placeholders::is_placeholder(&node.text);
    let is_like = |pair: &[Node]| {
        (pair[0].kind == pair[1].kind || pair.iter().any(is_placeholder))
            && stem(&pair[0]).eq(stem(&pair[1]))
    };
    node.children.windows(2).all(is_like)
}

/// A hash of what similar records share, which is a tag, or a kind and a first key.
pub(crate) fn format_of(node: &Node) -> u64 {
    let key = match node.kind {
        NodeKind::Element => Some(&node.name),
        NodeKind::Object => node.children.first().map(|first| &first.name),
        _ => None,
    };
    BuildHasherDefault::<DefaultHasher>::new().hash_one((node.is_scalar(), key))
}

/// How many children of one format there are.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// Those that have a puzzle.
    records: usize,
    /// Those that have none, and no trace of one.
    others: usize,
}

/// The positions of the children that have no puzzle although they are like those that have.
pub(crate) fn empty_records(
    node: &Node,
    by_child: &[&[Match]],
    options: &ReadOptions,
) -> Vec<usize> {
    let has_result = |nth: usize| by_child[nth].iter().any(Match::is_result);
    let formats: Vec<u64> = node.children.iter().map(format_of).collect();
    let mut tallies: HashMap<u64, Tally> = HashMap::new();
    for (nth, child) in node.children.iter().enumerate() {
        let is_puzzle = by_child[nth].iter().any(|found| found.is_result() && found.is_unsolved);
        let Tally { records, others } = tallies.entry(formats[nth]).or_default();
        *records += usize::from(is_puzzle || has_result(nth) && node.kind == NodeKind::List);
        *others += usize::from(!has_result(nth) && !has_remnant(child));
    }
    let (is_uniform, has_records) =
        (are_alike(node), tallies.values().any(|tally| tally.records > 0));
    let is_empty_record = |&nth: &usize| {
        let (child, Tally { records, others }) = (&node.children[nth], tallies[&formats[nth]]);
        match (node.kind, child.kind) {
            _ if has_result(nth) || names::answer_rank(&child.name, options).is_some() => false,
            (NodeKind::List, _) if is_uniform && is_remnant(child) && others == 0 => has_records,
            _ if records == 0 => false,
            (NodeKind::List, NodeKind::Object) => true,
            _ if is_uniform && records > others => true,
            (NodeKind::List, _) => false,
            (NodeKind::Object, NodeKind::Object) | (_, NodeKind::Element) => {
                has_remnant(child) || records > others
            }
            _ => records > 1 && others == 0 && Meaning::of_key(&child.name) == Meaning::Unknown,
        }
    };
    (0..node.children.len()).filter(is_empty_record).collect()
}

/// Whether a value is a placeholder, or the start of a puzzle.
fn is_remnant(node: &Node) -> bool {
    let text = node.content().text.trim_ascii();
    node.content().children.is_empty()
        && (placeholders::is_placeholder(text) || placeholders::is_fragment(text))
}

fn has_remnant(node: &Node) -> bool {
    is_remnant(node) || node.children.iter().any(is_remnant)
}

/// The error of a record without a puzzle, at the place where that should be.
pub(crate) fn error_of_empty(record: &Node, history: History) -> ParseError {
    let is_slot = |child: &&Node| {
        placeholders::is_fragment(&child.text) || Meaning::of_key(&child.name) == Meaning::Puzzle
    };
    let slot = record.children.iter().find(is_slot).unwrap_or(record);
    slot.span().error(placeholders::fault(&slot.text, history.size))
}
