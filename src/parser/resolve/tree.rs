//! The nodes of a tree as records, so that each record gives one result.

use super::beside::{Bond, Member};
use super::line::LineResolver;
use super::value::resolve_value;
use super::{beside, members, siblings};
use crate::parser::matching::{
    Condition, Content, Context, DeclaredRule, Match, Reason, RecordFormat, Role,
};
use crate::parser::names;
use crate::parser::names::{Meaning, Variants};
use crate::parser::structured::{
    Node, NodeKind, Unclosed, cell_objects, lists, read_cage_list, read_game, read_map_and_sums,
    read_region_map, read_variant, rows_of,
};
use crate::parser::text::{Block, Row, divide, read_parts};
use crate::parser::thresholds::SIXTEEN;
use crate::parser::types::Fault;

/// No record declares so many rules, and each is checked against every puzzle in it.
const MOST_DECLARED_RULES: usize = 64;

/// What some whole trees hold. Those that are rows of a grid are read together.
pub(crate) fn resolve_trees(roots: &[Node], context: Context) -> Vec<Match> {
    let mut walker = Walker { context, other_values: 0 };
    let rows = roots.iter().map(|root| lists::row_of_list(root).ok_or(root));
    let mut matches = walker.read_rows(rows, Walker::root);
    if let (Some(root), 1..) = (roots.first(), walker.other_values) {
        matches.insert(0, Match::skipped(root.line, Reason::OtherValues(walker.other_values)));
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
        Some(last) if last.is_result() && last.entry().is_none() => {}
        // It is one record of many, and its puzzle is whole.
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
            matches.push(context.breakdown(error));
        }
        _ => {}
    }
}

/// What a node holds.
#[derive(Default)]
struct Held {
    matches: Vec<Match>,
    /// The rules that it declares, and that have not yet met their puzzle.
    declared: Vec<DeclaredRule>,
}

impl Held {
    fn has_result(&self) -> bool {
        self.matches.iter().any(Match::is_result)
    }

    fn has_certain(&self) -> bool {
        self.matches.iter().any(Match::is_certain)
    }

    /// Applies the declared rules to the puzzles. If there are none, they are left for the parent.
    fn enforce(&mut self) {
        if self.has_result() {
            let declared = std::mem::take(&mut self.declared);
            self.matches.iter_mut().for_each(|found| found.enforce(&declared));
        }
    }
}

struct Walker<'a> {
    context: Context<'a>,
    /// How many values have been text.
    other_values: u64,
}

impl Walker<'_> {
    fn root(&mut self, root: &Node) -> Vec<Match> {
        let Held { mut matches, declared } = self.node(root);
        let format = RecordFormat::Object(siblings::format_of(root));
        match &mut matches.iter_mut().filter(|found| found.is_result()).collect::<Vec<_>>()[..] {
            [] if root.kind == NodeKind::Object => {
                let empty = Match::invalid(siblings::error_of_empty(root, self.context.history));
                matches.push(Match { format, condition: Condition::SimilarRecord, ..empty });
                self.keep(root, &mut matches);
            }
            [only] if root.kind == NodeKind::Object => only.format = format,
            // A program declares an empty grid to work in.
            [only]
                if root.kind == NodeKind::List
                    && only.entry().is_some_and(|entry| beside::is_empty(&entry.puzzle)) =>
            {
                only.condition = Condition::NoOtherPuzzle
            }
            _ => {}
        }
        if let Some(Fault::Variant(variant)) = declared.first().map(|rule| rule.error.fault()) {
            matches.push(Match::hint(Variants::called(variant), root.line));
        }
        if matches.iter().any(Match::is_certain) {
            let rest = Content::Skipped(Reason::BelongsToPuzzle(Role::Container));
            matches.push(Match::new(root.line, root.last_line, rest));
        }
        matches
    }

    fn node(&mut self, node: &Node) -> Held {
        // An answer is no puzzle, however little it has to do with one.
        let is_undo_history =
            node.name.len() >= "undo".len() && Meaning::of_key(&node.name) == Meaning::UndoHistory;
        if is_undo_history || names::answer_rank(&node.name, self.context.options).is_some() {
            return Held::default();
        }
        let mut held = if let Some(variant) = read_variant(node).or_else(|| read_region_map(node)) {
            Held { matches: vec![variant], declared: Vec::new() }
        } else if let Some(matches) = self.leaf(node) {
            Held {
                matches,
                declared: node.children.iter().flat_map(Node::declared_rules).collect(),
            }
        } else {
            self.container(node)
        };
        if !held
            .matches
            .iter()
            .any(|found| found.is_certain() && (found.entry().is_some() || found.lacks_givens))
            && let Some(rules) = read_cage_list(node)
        {
            held = Held { matches: vec![rules], declared: Vec::new() };
        }
        held.enforce();
        self.keep(node, &mut held.matches);
        held
    }

    fn keep(&self, node: &Node, matches: &mut [Match]) {
        if self.context.options.needs_records() {
            members::keep(node, matches);
        }
    }

    /// What a node holds if it is one value or one grid.
    fn leaf(&mut self, node: &Node) -> Option<Vec<Match>> {
        if !node.is_scalar() {
            return read_game(node).map(|game| vec![game]).or_else(|| {
                let rows = rows_of(node, self.context.options)?;
                let matches =
                    self.read_rows(rows.into_iter(), |walker, child| walker.node(child).matches);
                Some(self.without_text(matches))
            });
        }
        let mut matches = match node.text.len() {
            SIXTEEN.. => resolve_value(node.span(), node.last_line, self.context),
            _ => vec![Match::skipped(node.line, Reason::Text(Meaning::Unknown))],
        };
        matches.iter().for_each(|found| self.context.history.add(found));
        matches = self.without_text(matches);
        if Meaning::Title == Meaning::of_key(&node.name) {
            matches.extend(
                Variants::named_in(&node.text).map(|variants| Match::hint(variants, node.line)),
            );
        }
        Some(matches)
    }

    /// Reads some rows as grids, and the other nodes among them with `read_node`.
    fn read_rows<'n>(
        &mut self,
        items: impl Iterator<Item = Result<Row, &'n Node>>,
        read_node: impl Fn(&mut Self, &Node) -> Vec<Match>,
    ) -> Vec<Match> {
        let (mut block, mut matches) = (Block::default(), Vec::new());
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
        let parts = divide(&block.rows, false, self.context.options);
        let matches = read_parts(&parts, &block.rows, self.context);
        let mut matches = LineResolver::default().resolve(&block.rows, matches, self.context);
        for found in &mut matches {
            self.context.history.add(found);
            found.record = None;
        }
        matches
    }

    /// Drops the titles and comments inside a value, and the format of a lone puzzle, since they say
    /// nothing of the values after it.
    fn without_text(&mut self, mut matches: Vec<Match>) -> Vec<Match> {
        let (is_list, count) = (matches.iter().any(Match::is_certain), matches.len());
        matches.retain(|found| match found.content {
            Content::Skipped(
                Reason::Text(_) | Reason::Comment(_) | Reason::Declaration(_) | Reason::Border,
            ) => false,
            _ => is_list || !found.is_empty_record(),
        });
        self.other_values += (count - matches.len()) as u64;
        if let [only] = &mut matches[..] {
            only.format = RecordFormat::None;
        }
        matches
    }

    /// What the children of a node hold, once each has been compared with the others.
    fn container(&mut self, node: &Node) -> Held {
        let mut by_child: Vec<Held> = node.children.iter().map(|child| self.node(child)).collect();
        if let Some((map, killer)) = read_map_and_sums(node) {
            by_child[map] = Held { matches: vec![killer], declared: Vec::new() };
        }
        let declared = declared_in_children(node, &mut by_child);
        let are_alike = siblings::are_alike(node);
        let is_believed = |(child, held): (&Node, &Held)| {
            held.has_certain()
                || held.has_result() && Meaning::of_key(&child.name) == Meaning::Puzzle
        };
        if !by_child.iter().all(Held::has_result)
            && node.children.iter().zip(&by_child).any(is_believed)
        {
            let matches: Vec<&[Match]> = by_child.iter().map(|held| &held.matches[..]).collect();
            for nth in siblings::empty_records(node, &matches, self.context.options) {
                let (child, matches) = (&node.children[nth], &mut by_child[nth].matches);
                matches.push(Match::invalid(siblings::error_of_empty(child, self.context.history)));
                self.keep(child, matches);
            }
        }
        if are_alike && by_child.iter().any(Held::has_certain) {
            // Among records, one that is doubtful is a record too.
            let doubtful = by_child
                .iter_mut()
                .filter(|held| !held.has_certain())
                .flat_map(|held| &mut held.matches);
            doubtful
                .filter(|found| found.is_result())
                .for_each(|found| found.condition = Condition::None);
        }

        let (mut members, mut matches): (Vec<Member>, _) = (Vec::new(), Vec::new());
        for (child, held) in node.children.iter().zip(by_child) {
            // A title may come after its puzzle, but its hint must come before.
            if !held.has_result() && node.kind != NodeKind::List {
                matches.extend(held.matches);
                continue;
            }
            let meaning =
                if held.has_result() { Meaning::of_key(&child.name) } else { Meaning::Unknown };
            if let Meaning::Hint(variants) | Meaning::Rule(variants) = meaning {
                members.push((meaning, Match::hint(variants, child.line)));
            }
            members.extend(held.matches.into_iter().map(|found| (meaning, found)));
        }
        if node.kind != NodeKind::List || node.children.len() == 2 {
            beside::join_members(&mut members);
        }
        beside::assign_roles(&mut members, if are_alike { Bond::List } else { Bond::Object });
        resolve_only_grid(node, &mut members);
        matches.extend(members.into_iter().map(|(_, found)| found));
        Held { matches, declared }
    }
}

/// The rules that the children of a node declare for the puzzles beside them.
fn declared_in_children(node: &Node, by_child: &mut [Held]) -> Vec<DeclaredRule> {
    let mut declared = Vec::new();
    for (child, held) in node.children.iter().zip(by_child) {
        held.declared.splice(..0, child.declared_rules());
        // A key such as `diagonal` over whole puzzles is about those alone.
        if held
            .matches
            .iter()
            .any(|found| found.entry().is_some() && found.is_unsolved && found.is_certain())
        {
            held.enforce();
        }
        declared.extend(held.declared.drain(..).filter(|_| node.kind != NodeKind::List));
    }
    let is_about_symmetry = !declared.is_empty() && names::is_symmetry(&node.name);
    declared.truncate(if is_about_symmetry { 0 } else { MOST_DECLARED_RULES });
    declared
}

/// A record's only grid is no puzzle if it is called a solution, and may have a mask of its givens.
fn resolve_only_grid(node: &Node, members: &mut [Member]) {
    let mut results = members.iter_mut().filter(|(_, found)| found.is_result());
    let (Some((meaning, only)), None) = (results.next(), results.next()) else { return };
    if *meaning == Meaning::Solution && only.entry().is_some() && !only.is_unsolved {
        *only = Match::invalid(node.span().error(Fault::OnlySolution));
    } else if let (Some(entry), NodeKind::Object) = (only.entry_mut(), node.kind) {
        cell_objects::apply_mask(node, entry);
    }
}
