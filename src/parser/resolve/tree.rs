//! Resolves the nodes of a tree as records, so that each record gives one result.

use super::line::LineResolver;
use super::roles::{Grouping, Member};
use super::value::resolve_value;
use super::{node_records, roles, siblings};
use crate::parser::matching::{
    Condition, Content, Context, DeclaredRule, Match, RecordFormat, Role, SkipReason,
};
use crate::parser::names;
use crate::parser::names::{Meaning, Variants};
use crate::parser::structured::{
    Node, NodeKind, Unclosed, cell_objects, lists, read_cage_list, read_game, read_map_and_sums,
    read_region_map, read_variant, rows_of,
};
use crate::parser::text::{Block, Row, divide_into_parts, read_parts};
use crate::parser::thresholds::CELLS_IN_4X4;
use crate::parser::types::Fault;

/// A limit on the rules of one record, since each is checked against every puzzle in it. No real
/// record declares this many.
const MAX_DECLARED_RULES: usize = 64;

/// The matches in some trees. Consecutive trees that are rows of a grid are read together.
pub(crate) fn resolve_trees(roots: &[Node], context: Context) -> Vec<Match> {
    let mut walker = TreeWalker { context, other_values: 0 };
    let rows = roots.iter().map(|root| lists::row_of_list(root).ok_or(root));
    let mut matches = walker.read_rows(rows, TreeWalker::visit_root);
    if let (Some(root), 1..) = (roots.first(), walker.other_values) {
        matches.insert(0, Match::skipped(root.line, SkipReason::OtherValues(walker.other_values)));
    }
    matches
}

/// Adds the error of a literal that is never closed to the `matches` that could be read of it.
pub(crate) fn resolve_unclosed(
    unclosed: Unclosed,
    matches: &mut Vec<Match>,
    had_puzzle: bool,
    context: Context,
) {
    let Unclosed { error, is_record, is_data } = unclosed;
    let had_puzzle = had_puzzle || matches.iter().any(Match::is_certain);
    match matches.iter_mut().rfind(|found| found.is_result() || found.is_empty_record()) {
        // The last result is already an error.
        Some(last) if last.is_result() && last.entry().is_none() => {}
        // The literal is one record of many, and its puzzle is complete. The error replaces it.
        Some(last)
            if is_record
                && last.is_result()
                && last.first == error.line()
                && had_puzzle
                && last.format != RecordFormat::None =>
        {
            *last = Match { format: last.format, ..Match::invalid(error) };
        }
        _ if had_puzzle && is_data => matches.push(Match::invalid(error)),
        _ if is_record => {
            matches.retain(|found| !found.is_empty_record());
            matches.push(context.match_for_fatal_error(error));
        }
        _ => {}
    }
}

/// The matches in a node and its descendants.
#[derive(Default)]
struct NodeMatches {
    matches: Vec<Match>,
    /// The rules that the node declares and that have not yet been applied to a puzzle.
    declared: Vec<DeclaredRule>,
}

impl NodeMatches {
    fn has_result(&self) -> bool {
        self.matches.iter().any(Match::is_result)
    }

    fn has_certain(&self) -> bool {
        self.matches.iter().any(Match::is_certain)
    }

    /// Applies the declared rules to the puzzles. If there is no puzzle, the rules are left for the
    /// parent node.
    fn enforce(&mut self) {
        if self.has_result() {
            let declared = std::mem::take(&mut self.declared);
            for found in &mut self.matches {
                found.enforce(&declared);
            }
        }
    }
}

struct TreeWalker<'a> {
    context: Context<'a>,
    /// How many values have been text.
    other_values: u64,
}

impl TreeWalker<'_> {
    fn visit_root(&mut self, root: &Node) -> Vec<Match> {
        let NodeMatches { mut matches, declared } = self.visit_node(root);
        let format = RecordFormat::Object(siblings::format_hash(root));
        match &mut matches.iter_mut().filter(|found| found.is_result()).collect::<Vec<_>>()[..] {
            [] if root.kind == NodeKind::Object => {
                let empty =
                    Match::invalid(siblings::empty_record_error(root, self.context.history));
                matches.push(Match { format, condition: Condition::SimilarRecord, ..empty });
                self.attach_record(root, &mut matches);
            }
            [only] if root.kind == NodeKind::Object => only.format = format,
            // Source code often declares an empty grid as working space.
            [only]
                if root.kind == NodeKind::List
                    && only.entry().is_some_and(|entry| roles::is_empty_grid(&entry.puzzle)) =>
            {
                only.condition = Condition::NoOtherPuzzle
            }
            _ => {}
        }
        if let Some(Fault::Variant(variant)) = declared.first().map(|rule| rule.error.fault()) {
            matches.push(Match::hint(Variants::with_description(variant), root.line));
        }
        if matches.iter().any(Match::is_certain) {
            let rest = Content::Skipped(SkipReason::BelongsToPuzzle(Role::Container));
            matches.push(Match::new(root.line, root.last_line, rest));
        }
        matches
    }

    fn visit_node(&mut self, node: &Node) -> NodeMatches {
        // Neither an undo history nor an answer is a puzzle, whatever it holds.
        let is_undo_history =
            node.name.len() >= "undo".len() && Meaning::of_key(&node.name) == Meaning::UndoHistory;
        if is_undo_history || names::answer_rank(&node.name, self.context.options).is_some() {
            return NodeMatches::default();
        }
        let mut contents =
            if let Some(variant) = read_variant(node).or_else(|| read_region_map(node)) {
                NodeMatches { matches: vec![variant], declared: Vec::new() }
            } else if let Some(matches) = self.visit_leaf(node) {
                NodeMatches {
                    matches,
                    declared: node.children.iter().flat_map(Node::declared_rules).collect(),
                }
            } else {
                self.visit_container(node)
            };
        let is_puzzle_or_rules =
            |found: &Match| found.is_certain() && (found.entry().is_some() || found.lacks_givens);
        if !contents.matches.iter().any(is_puzzle_or_rules)
            && let Some(rules) = read_cage_list(node)
        {
            contents = NodeMatches { matches: vec![rules], declared: Vec::new() };
        }
        contents.enforce();
        self.attach_record(node, &mut contents.matches);
        contents
    }

    fn attach_record(&self, node: &Node, matches: &mut [Match]) {
        if self.context.options.needs_records() {
            node_records::attach_record(node, matches);
        }
    }

    /// The matches in a node that is one value or one grid. `None` for any other node.
    fn visit_leaf(&mut self, node: &Node) -> Option<Vec<Match>> {
        if !node.is_scalar() {
            return read_game(node).map(|game| vec![game]).or_else(|| {
                let rows = rows_of(node, self.context.options)?;
                let matches = self
                    .read_rows(rows.into_iter(), |walker, child| walker.visit_node(child).matches);
                Some(self.without_text(matches))
            });
        }
        let mut matches = match node.text.len() {
            CELLS_IN_4X4.. => resolve_value(node.span(), node.last_line, self.context),
            _ => vec![Match::skipped(node.line, SkipReason::Text(Meaning::Unknown))],
        };
        for found in &matches {
            self.context.history.add(found);
        }
        matches = self.without_text(matches);
        if Meaning::of_key(&node.name) == Meaning::Title
            && let Some(variants) = Variants::named_in(&node.text)
        {
            matches.push(Match::hint(variants, node.line));
        }
        Some(matches)
    }

    /// Reads some rows as grids, and the other nodes among them with `read_node`.
    fn read_rows<'n>(
        &mut self,
        items: impl Iterator<Item = Result<Row, &'n Node>>,
        read_node: impl Fn(&mut Self, &Node) -> Vec<Match>,
    ) -> Vec<Match> {
        let mut block = Block::default();
        let mut matches = Vec::new();
        for item in items {
            match item {
                Ok(row) => block.push(row),
                Err(node) => {
                    matches.extend(self.read_block(std::mem::take(&mut block)));
                    matches.extend(read_node(self, node));
                }
            }
        }
        matches.extend(self.read_block(block));
        matches
    }

    fn read_block(&mut self, block: Block) -> Vec<Match> {
        if block.rows.is_empty() {
            return Vec::new();
        }
        let parts = divide_into_parts(&block.rows, false, self.context.options);
        let matches = read_parts(&parts, &block.rows, self.context);
        let mut matches = LineResolver::default().resolve(&block.rows, matches, self.context);
        for found in &mut matches {
            self.context.history.add(found);
            found.record = None;
        }
        matches
    }

    /// Drops the titles and comments inside a value, and the record format of a single puzzle,
    /// since they say nothing about later values.
    fn without_text(&mut self, mut matches: Vec<Match>) -> Vec<Match> {
        let is_list = matches.iter().any(Match::is_certain);
        let count = matches.len();
        matches.retain(|found| match found.content {
            Content::Skipped(
                SkipReason::Text(_)
                | SkipReason::Comment(_)
                | SkipReason::Declaration(_)
                | SkipReason::Border,
            ) => false,
            _ => is_list || !found.is_empty_record(),
        });
        self.other_values += (count - matches.len()) as u64;
        if let [only] = &mut matches[..] {
            only.format = RecordFormat::None;
        }
        matches
    }

    /// The matches in the children of a node, after each child has been compared with the others.
    fn visit_container(&mut self, node: &Node) -> NodeMatches {
        let mut by_child: Vec<NodeMatches> =
            node.children.iter().map(|child| self.visit_node(child)).collect();
        if let Some((map, killer)) = read_map_and_sums(node) {
            by_child[map] = NodeMatches { matches: vec![killer], declared: Vec::new() };
        }
        let declared = declared_in_children(node, &mut by_child);
        skip_nested_solutions(node, &mut by_child);
        let are_alike = by_child.iter().any(NodeMatches::has_result) && siblings::are_alike(node);
        let has_likely_puzzle = |(child, contents): (&Node, &NodeMatches)| {
            contents.has_certain()
                || contents.has_result() && Meaning::of_key(&child.name) == Meaning::Puzzle
        };
        if !by_child.iter().all(NodeMatches::has_result)
            && node.children.iter().zip(&by_child).any(has_likely_puzzle)
        {
            let matches: Vec<&[Match]> =
                by_child.iter().map(|contents| &contents.matches[..]).collect();
            for index in siblings::empty_records(node, &matches, are_alike, self.context.options) {
                let child = &node.children[index];
                let matches = &mut by_child[index].matches;
                matches.push(Match::invalid(siblings::empty_record_error(
                    child,
                    self.context.history,
                )));
                self.attach_record(child, matches);
            }
        }
        if are_alike && by_child.iter().any(NodeMatches::has_certain) {
            // A doubtful puzzle is accepted if its siblings are similar and one of them is certain.
            let doubtful = by_child
                .iter_mut()
                .filter(|contents| !contents.has_certain())
                .flat_map(|contents| &mut contents.matches);
            for found in doubtful.filter(|found| found.is_result()) {
                found.condition = Condition::None;
            }
        }

        let mut members: Vec<Member> = Vec::new();
        let mut matches = Vec::new();
        for (child, contents) in node.children.iter().zip(by_child) {
            // A title may come after its puzzle, but its hint must come before.
            if !contents.has_result() && node.kind != NodeKind::List {
                matches.extend(contents.matches);
                continue;
            }
            let meaning =
                if contents.has_result() { Meaning::of_key(&child.name) } else { Meaning::Unknown };
            if let Meaning::Hint(variants) | Meaning::Rule(variants) = meaning {
                members.push((meaning, Match::hint(variants, child.line)));
            }
            members.extend(contents.matches.into_iter().map(|found| (meaning, found)));
        }
        if node.kind != NodeKind::List || node.children.len() == 2 {
            roles::merge_rules_into_givens(&mut members);
        }
        roles::assign_roles(
            &mut members,
            if are_alike { Grouping::List } else { Grouping::Object },
        );
        resolve_only_grid(node, &mut members);
        matches.extend(members.into_iter().map(|(_, found)| found));
        NodeMatches { matches, declared }
    }
}

/// The rules that the children of a node declare for the puzzles beside them.
fn declared_in_children(node: &Node, by_child: &mut [NodeMatches]) -> Vec<DeclaredRule> {
    let mut declared = Vec::new();
    for (child, contents) in node.children.iter().zip(by_child) {
        contents.declared.splice(..0, child.declared_rules());
        // A key such as `diagonal` whose value holds puzzles applies only to those puzzles.
        if contents
            .matches
            .iter()
            .any(|found| found.entry().is_some() && found.is_unsolved && found.is_certain())
        {
            contents.enforce();
        }
        let rules = std::mem::take(&mut contents.declared);
        if node.kind != NodeKind::List {
            declared.extend(rules);
        }
    }
    let is_about_symmetry = !declared.is_empty() && names::is_symmetry(&node.name);
    declared.truncate(if is_about_symmetry { 0 } else { MAX_DECLARED_RULES });
    declared
}

/// Skips a solution that is alone in an inner object, such as `metadata`, if the outer object has the
/// puzzle. By itself, the inner object looks like a record that has lost its puzzle.
fn skip_nested_solutions(node: &Node, by_child: &mut [NodeMatches]) {
    let is_only_solution = |found: &Match| matches!(found.fault(), Some(Fault::OnlySolution));
    let has_only_solution = |contents: &NodeMatches| contents.matches.iter().any(is_only_solution);
    if node.kind == NodeKind::List || !by_child.iter().any(has_only_solution) {
        return;
    }
    let is_named_puzzle = |child: &Node| Meaning::of_key(&child.name) == Meaning::Puzzle;
    let mut children = node.children.iter().zip(by_child.iter());
    if !children.any(|(child, contents)| is_named_puzzle(child) && contents.has_result()) {
        return;
    }
    for (child, contents) in node.children.iter().zip(by_child) {
        let mut results = contents.matches.iter_mut().filter(|found| found.is_result());
        if let (Some(only), None) = (results.next(), results.next())
            && is_only_solution(only)
            && !is_named_puzzle(child)
        {
            only.skip(SkipReason::BelongsToPuzzle(Role::Solution));
        }
    }
}

/// Handles a record with just one valid grid. If that is a full grid called a solution, and there is
/// no damaged grid either, the puzzle is missing. Otherwise another member may be a mask that marks
/// its givens.
fn resolve_only_grid(node: &Node, members: &mut [Member]) {
    let result_count = members.iter().filter(|(_, found)| found.is_result()).count();
    let mut valid = members.iter_mut().filter(|(_, found)| found.entry().is_some());
    let (Some((meaning, only)), None) = (valid.next(), valid.next()) else { return };
    if *meaning == Meaning::Solution && result_count == 1 && !only.is_unsolved {
        *only = Match::invalid(node.span().error(Fault::OnlySolution));
    } else if let (Some(entry), NodeKind::Object) = (only.entry_mut(), node.kind) {
        cell_objects::apply_mask(node, entry);
    }
}
