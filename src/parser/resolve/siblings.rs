//! Decides whether the children of a node are records of one kind, and which of them lack a puzzle.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::parser::cells::placeholders;
use crate::parser::matching::{History, Match};
use crate::parser::names;
use crate::parser::names::Meaning;
use crate::parser::structured::{Node, NodeKind};
use crate::parser::types::{ParseError, ReadOptions};

/// Whether the children are all of one kind, and their names differ only in digits.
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
pub(crate) fn format_hash(node: &Node) -> u64 {
    let key = match node.kind {
        NodeKind::Element => Some(&node.name),
        NodeKind::Object => node.children.first().map(|first| &first.name),
        _ => None,
    };
    BuildHasherDefault::<DefaultHasher>::new().hash_one((node.is_scalar(), key))
}

/// How many children of one format there are.
#[derive(Clone, Copy, Default)]
struct FormatCounts {
    /// The children that have a puzzle.
    records: usize,
    /// The children that have no puzzle, and no placeholder or fragment of one.
    others: usize,
}

/// The indices of the children that have no puzzle, although they are like the children that do.
pub(crate) fn empty_records(
    node: &Node,
    by_child: &[&[Match]],
    is_uniform: bool,
    options: &ReadOptions,
) -> Vec<usize> {
    let has_result = |index: usize| by_child[index].iter().any(Match::is_result);
    let formats: Vec<u64> = node.children.iter().map(format_hash).collect();
    let mut counts: HashMap<u64, FormatCounts> = HashMap::new();
    for (index, child) in node.children.iter().enumerate() {
        let is_puzzle = by_child[index].iter().any(|found| found.is_result() && found.is_unsolved);
        let FormatCounts { records, others } = counts.entry(formats[index]).or_default();
        *records += usize::from(is_puzzle || has_result(index) && node.kind == NodeKind::List);
        *others += usize::from(!has_result(index) && !has_placeholder_or_fragment(child));
    }
    let has_records = counts.values().any(|count| count.records > 0);
    let is_empty_record = |&index: &usize| {
        let child = &node.children[index];
        let FormatCounts { records, others } = counts[&formats[index]];
        match (node.kind, child.kind) {
            _ if has_result(index) || names::answer_rank(&child.name, options).is_some() => false,
            (NodeKind::List, _)
                if is_uniform && is_placeholder_or_fragment(child) && others == 0 =>
            {
                has_records
            }
            _ if records == 0 => false,
            (NodeKind::List, NodeKind::Object) => true,
            _ if is_uniform && records > others => true,
            (NodeKind::List, _) => false,
            (NodeKind::Object, NodeKind::Object) | (_, NodeKind::Element) => {
                has_placeholder_or_fragment(child) || records > others
            }
            _ => records > 1 && others == 0 && Meaning::of_key(&child.name) == Meaning::Unknown,
        }
    };
    (0..node.children.len()).filter(is_empty_record).collect()
}

/// Whether a value is a placeholder, or the start of a puzzle.
fn is_placeholder_or_fragment(node: &Node) -> bool {
    let text = node.content().text.trim_ascii();
    node.content().children.is_empty()
        && (placeholders::is_placeholder(text) || placeholders::is_fragment(text))
}

fn has_placeholder_or_fragment(node: &Node) -> bool {
    is_placeholder_or_fragment(node) || node.children.iter().any(is_placeholder_or_fragment)
}

/// The error for a record without a puzzle, positioned where the puzzle should be.
pub(crate) fn empty_record_error(record: &Node, history: History) -> ParseError {
    let is_puzzle_field = |child: &&Node| {
        placeholders::is_fragment(&child.text) || Meaning::of_key(&child.name) == Meaning::Puzzle
    };
    let slot = record.children.iter().find(is_puzzle_field).unwrap_or(record);
    slot.span().error(placeholders::fault(&slot.text, history.size))
}
