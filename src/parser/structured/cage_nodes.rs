//! Reads the nodes of a tree that list the cages of a killer or the regions of a jigsaw.

use super::node::{Node, NodeKind};
use crate::grid::Shape;
use crate::grid::rules::MAX_VARIANT_SIZE;
use crate::parser::input::alphanumeric_runs;
use crate::parser::matching::Match;
use crate::parser::names;
use crate::parser::names::{KeyValue, list_contains, normalised_name};
use crate::parser::text::{ListedRules, MAX_LABEL_LENGTH, numbers_in};
use crate::parser::thresholds::CELLS_IN_4X4;

const SUM_KEYS: &str = "sum total target value clue result cagesum";
const SUM_LIST_KEYS: &str = "sums totals targets sum cage cages";

/// The rules of a node whose children are each one cage or region.
pub(crate) fn read_cage_list(node: &Node) -> Option<Match> {
    let is_cage = |child: &&Node| {
        !child.is_scalar() || node.kind == NodeKind::List && child.kind == NodeKind::String
    };
    let cages: Vec<&Node> =
        node.children.iter().filter(is_cage).take(MAX_VARIANT_SIZE.pow(2) + 1).collect();
    if !(Shape::MIN_SIZE..=MAX_VARIANT_SIZE.pow(2)).contains(&cages.len()) || !node.is_whole {
        return None;
    }
    let lists =
        cages.iter().map(|cage| Some(numbers_of_cage(cage)).filter(|numbers| !numbers.is_empty()));
    let listed = ListedRules::from_lists(&lists.collect::<Option<Vec<_>>>()?)?;
    Some(
        listed
            .into_match(node.line, node.last_line, |index, fault| cages[index].span().error(fault)),
    )
}

/// The regions of a node that has a label for each cell.
pub(crate) fn read_region_map(node: &Node) -> Option<Match> {
    // The first rows of any map have two equal neighbours, and those of a puzzle do not.
    let has_equal_neighbours = |row: &Node| {
        row.children.windows(2).take(MAX_VARIANT_SIZE * 2).any(|pair| {
            pair[0].text == pair[1].text
                && matches!(pair[0].text[..], [b'1'..=b'9' | b'A'..=b'Z' | b'a'..=b'z'] | [b'1', _])
        })
    };
    let is_named = || {
        node.name.len() > 3
            && names::may_declare(&node.name)
            && names::declared_variant(&node.name, KeyValue::Several).is_some()
    };
    if !node.children.iter().take(3).chain([node]).any(has_equal_neighbours) && !is_named() {
        return None;
    }
    let listed = ListedRules::from_region_map(&labels_of(node))?;
    Some(listed.into_match(node.line, node.last_line, |_, fault| node.span().error(fault)))
}

/// The killer in an object that has a map of cages and a list of sums, with the index of the child
/// that is the map.
pub(crate) fn read_map_and_sums(node: &Node) -> Option<(usize, Match)> {
    let is_sums = |child: &&Node| {
        (child.children.len() > Shape::MIN_SIZE || child.content().text.len() > CELLS_IN_4X4)
            && names::has_word(&child.name, SUM_LIST_KEYS)
    };
    let sums = node.children.iter().rfind(is_sums).filter(|_| node.kind != NodeKind::List)?;
    let named = sums.children.iter().flat_map(|sum| [&sum.name[..], &sum.text]);
    let words: Vec<&[u8]> =
        named.chain([&sums.text[..]]).flat_map(alphanumeric_runs).map(|(_, word)| word).collect();
    node.children.iter().enumerate().find_map(|(index, map)| {
        let listed = ListedRules::from_map_and_sums(&labels_of(map), &words)?;
        Some((
            index,
            listed.into_match(map.line, map.last_line, |_, fault| sums.span().error(fault)),
        ))
    })
}

/// The labels in a node. In a long word, each character is a label.
fn labels_of(node: &Node) -> Vec<&[u8]> {
    let words = alphanumeric_runs(&node.text).map(|(_, word)| word);
    let own = words.flat_map(|word| {
        word.chunks(if word.len() > MAX_LABEL_LENGTH { 1 } else { MAX_LABEL_LENGTH })
    });
    own.chain(node.children.iter().flat_map(labels_of)).take(MAX_VARIANT_SIZE.pow(2) + 1).collect()
}

/// The numbers of a cage. If its keys say which is the sum, that comes first and others are left
/// out.
fn numbers_of_cage(cage: &Node) -> Vec<u16> {
    let is_sum = |member: &&Node| {
        !member.name.is_empty()
            && member.content().is_scalar()
            && list_contains(SUM_KEYS, &normalised_name(&member.name))
    };
    let Some(sum) = cage.children.iter().find(is_sum) else { return numbers_of(cage) };
    let cells = cage
        .children
        .iter()
        .filter(|member| !is_sum(member))
        .map(|member| (member, numbers_of(member)));
    let cells =
        cells.filter(|(member, numbers)| !member.content().is_scalar() || numbers.len() > 1);
    numbers_of(sum).into_iter().chain(cells.flat_map(|(_, numbers)| numbers)).collect()
}

/// All the numbers in a node, with each row before its column.
fn numbers_of(node: &Node) -> Vec<u16> {
    let mut numbers = numbers_in(&node.text);
    numbers.extend(node.children.iter().take(4 * MAX_VARIANT_SIZE).flat_map(numbers_of));
    if let [first, second] = &node.children[..]
        && !first.name.is_empty()
        && names::is_column_then_row(&first.name, &second.name)
    {
        numbers.reverse();
    }
    numbers
}
