//! Match the puzzles in a tree, so that each of its records gives one result.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::node::{Node, NodeKind};
use super::{fpuzzles, ipuz, lists, members, squares};
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::apps::ksudoku;
use crate::parser::cells::{CellRow, placeholders};
use crate::parser::input::Line;
use crate::parser::matching::{
    Condition, Content, Context, DeclaredRule, Match, Reason, RecordFormat, Role, declared,
};
use crate::parser::names;
use crate::parser::names::Meaning;
use crate::parser::resolve::{Bond, Member, answer, beside};
use crate::parser::text::{Classifier, SIXTEEN, WIDEST_ROW, is_row, read_value};
use crate::parser::thresholds::HALF;
use crate::parser::types::{Fault, ParseError};

/// No record declares so many rules, and each is held against every puzzle in it.
const MOST_CLAIMS: usize = 64;

/// What a node holds.
#[derive(Default)]
struct Found {
    matches: Vec<Match>,
    /// Rules that it declares, and that have not yet met their puzzle.
    claims: Vec<DeclaredRule>,
}

impl Found {
    fn has_result(&self) -> bool {
        self.matches.iter().any(Match::is_result)
    }
}

/// Reports what a whole tree holds. A lone row goes to the `classifier`, since more may follow.
pub(crate) fn read(root: &Node, classifier: &mut Classifier, context: &mut Context) {
    if let Some(row) = lists::row(root).filter(|_| root.kind == NodeKind::List) {
        return classifier.row(row, context);
    }
    classifier.close(context);
    let Found { mut matches, claims } = walk(root, context);
    let format = RecordFormat::Object(format(root));
    match &mut matches.iter_mut().filter(|it| it.is_result()).collect::<Vec<_>>()[..] {
        [] if root.kind == NodeKind::Object => {
            matches.push(Match::empty_record(
                vacancy(root, context),
                format,
                Condition::SimilarRecord,
            ));
            keep(root, &mut matches, context);
        }
        [only] if root.kind == NodeKind::Object => only.format = format,
        // A program declares an empty grid to work in.
        [only] if only.entry().is_some_and(|it| beside::is_empty(&it.puzzle)) => {
            only.condition =
                if root.kind == NodeKind::List { Condition::NoOtherPuzzle } else { only.condition }
        }
        _ => {}
    }
    if let Some(Fault::Variant(variant)) = claims.first().map(|claim| claim.refusal.fault()) {
        matches.push(Match::hint(variant, root.line));
    }
    if matches.iter().any(Match::is_sure) {
        let rest = Reason::Beside(Role::Container);
        matches.push(Match::new(root.line, root.last_line, Content::Skipped(rest)));
    }
    matches.into_iter().for_each(|found| context.report(found));
}

fn walk(node: &Node, context: &mut Context) -> Found {
    // An answer is no puzzle, however little it has to do with one.
    let is_answer = answer::rank(&node.name, &context.options).is_some();
    let mut found = if is_answer { Found::default() } else { find(node, context) };
    keep(node, &mut found.matches, context);
    found
}

fn keep(node: &Node, matches: &mut [Match], context: &Context) {
    if context.options.needs_records() {
        members::keep(node, matches);
    }
}

fn find(node: &Node, context: &mut Context) -> Found {
    if let Some(variant) = fpuzzles::read(node).or_else(|| ipuz::read(node)) {
        return Found { matches: vec![variant], claims: Vec::new() };
    }
    let matches = if node.is_scalar() {
        scalar(node, context)
    } else if node.kind == NodeKind::Element
        && node.name == b"values"
        && is_ksudoku(&node.content().text)
    {
        vec![ksudoku::read(&Line::new(node.content().span()))]
    } else if let Some(game) = squares::read(node) {
        vec![game]
    } else if let Some(matches) = grid(node, context) {
        matches
    } else {
        return container(node, context);
    };
    enforce_claims(Found { matches, claims: node.children.iter().flat_map(Node::claims).collect() })
}

fn is_ksudoku(text: &[u8]) -> bool {
    text.len() >= SIXTEEN && text.trim_ascii().iter().all(|it| matches!(it, b'_' | b'b'..=b'z'))
}

fn scalar(node: &Node, context: &mut Context) -> Vec<Match> {
    let mut matches = Vec::new();
    if node.text.len() >= SIXTEEN {
        matches = without_text(read_value(node.span(), node.last_line, context));
    } else {
        context.texts += 1;
    }
    if Meaning::Title == Meaning::of_key(&node.name) {
        matches.extend(
            names::named_variant(&node.text).map(|variant| Match::hint(variant, node.line)),
        );
    }
    matches
}

/// Drops the titles and comments inside a value, and the format of a lone puzzle, since they say
/// nothing of the values after it.
fn without_text(mut matches: Vec<Match>) -> Vec<Match> {
    let is_list = matches.iter().any(Match::is_sure);
    matches.retain(|it| match it.content {
        Content::Skipped(Reason::Text(_) | Reason::Comment(_) | Reason::Declaration(_)) => false,
        _ => is_list || !it.is_empty_record(),
    });
    if let [only] = &mut matches[..] {
        only.format = RecordFormat::None;
    }
    matches
}

/// What a node holds if it is a list of cells, or if most of its children are rows.
fn grid(node: &Node, context: &mut Context) -> Option<Vec<Match>> {
    enum Part {
        Row(CellRow),
        Line(Line),
    }
    let part = |child: &Node| match child.content() {
        text if text.is_scalar() => {
            let is_short = (Shape::MIN_SIZE..CLASSIC_CELLS - WIDEST_ROW).contains(&text.text.len());
            let line = (is_short && !text.text.contains(&b'\n')).then(|| Line::new(text.span()))?;
            is_row(&line, context.options.alphabet.as_ref()).then_some(Part::Line(line))
        }
        list => lists::row(list).filter(|row| row.width() <= WIDEST_ROW).map(Part::Row),
    };
    let children = || node.children.iter().filter(|it| it.is_scalar() || !it.children.is_empty());
    let parts: Vec<(Option<Part>, &Node)> = match lists::row(node) {
        Some(row) => vec![(Some(Part::Row(row)), node)],
        None if node.children.len() < 2 => return None,
        None => children().map(|child| (part(child), child)).collect(),
    };
    let rows = parts.iter().filter(|(part, _)| part.is_some()).count();
    let is_record = node.kind != NodeKind::List && parts.len() > 1 && rows < Shape::MIN_SIZE;
    if !HALF.is_exceeded(rows, parts.len()) || is_record {
        return None;
    }
    let (mut classifier, start) = (Classifier::for_values(), context.matches.len());
    for (part, child) in parts {
        match part {
            Some(Part::Row(row)) => classifier.row(row, context),
            Some(Part::Line(line)) => classifier.line(&line, context),
            None if child.content().is_scalar() => {
                classifier.line(&Line::new(child.content().span()), context)
            }
            None => {
                classifier.close(context);
                let matches = walk(child, context).matches;
                context.matches.extend(matches);
            }
        }
    }
    classifier.close(context);
    Some(without_text(context.matches.split_off(start)))
}

/// What the children of a node hold, once each has been weighed against the others.
fn container(node: &Node, context: &mut Context) -> Found {
    let mut by_child: Vec<Found> = node.children.iter().map(|child| walk(child, context)).collect();
    let mut claims = Vec::new();
    for (child, found) in node.children.iter().zip(&mut by_child) {
        found.claims.splice(..0, child.claims());
        // A key such as `diagonal` over whole puzzles is about those alone.
        if found.matches.iter().any(|it| it.entry().is_some() && it.is_unsolved && it.is_sure()) {
            *found = enforce_claims(std::mem::take(found));
        }
        claims.extend(found.claims.drain(..).filter(|_| node.kind != NodeKind::List));
    }
    claims.truncate(if !claims.is_empty() && names::is_symmetry(&node.name) {
        0
    } else {
        MOST_CLAIMS
    });
    let has_result = by_child.iter().any(Found::has_result);
    let is_believed = |(child, found): (&Node, &Found)| {
        found.matches.iter().any(Match::is_sure)
            || found.has_result() && Meaning::of_key(&child.name) == Meaning::Puzzle
    };
    if !by_child.iter().all(Found::has_result)
        && node.children.iter().zip(&by_child).any(is_believed)
    {
        fill_vacancies(node, &mut by_child, context);
    }
    let is_sure = |found: &Found| found.matches.iter().any(Match::is_sure);
    if by_child.iter().any(is_sure) && is_list_of_like(node) {
        // Among records, one that is doubtful is a record too.
        let doubtful = by_child.iter_mut().filter(|it| !is_sure(it)).flat_map(|it| &mut it.matches);
        doubtful.filter(|it| it.is_result()).for_each(|it| it.condition = Condition::None);
    }
    let (mut members, mut hints): (Vec<Member>, _) = (Vec::new(), Vec::new());
    for (child, found) in node.children.iter().zip(by_child) {
        let meaning =
            if found.has_result() { Meaning::of_key(&child.name) } else { Meaning::Unknown };
        match meaning {
            Meaning::Hint(variant) | Meaning::Rule(variant) => {
                members.push((meaning, Match::hint(variant, child.line)))
            }
            // A title may come after its puzzle.
            _ if !found.has_result() && node.kind != NodeKind::List => {
                hints.extend(found.matches);
                continue;
            }
            _ => {}
        }
        members.extend(found.matches.into_iter().map(|found| (meaning, found)));
    }
    if has_result {
        beside::sort_out(
            &mut members,
            if is_list_of_like(node) { Bond::List } else { Bond::Object },
        );
        refuse_lone_solution(node, &mut members);
        let mut entries = members.iter_mut().filter_map(|(_, found)| found.entry_mut());
        if let (Some(only), None, NodeKind::Object) = (entries.next(), entries.next(), node.kind) {
            squares::apply_mask(node, only);
        }
    }
    hints.extend(members.into_iter().map(|(_, found)| found));
    enforce_claims(Found { matches: hints, claims })
}

/// Applies the claims to the puzzles beside them. With no puzzle there, they are left for the
/// parent node.
fn enforce_claims(mut found: Found) -> Found {
    if found.has_result() {
        let claims = std::mem::take(&mut found.claims);
        found.matches.iter_mut().for_each(|found| declared::enforce(&claims, found));
    }
    found
}

/// Whether the children are of one kind, and have one name but for a number.
fn is_list_of_like(node: &Node) -> bool {
    fn stem(node: &Node) -> impl Iterator<Item = &u8> {
        node.name.iter().filter(|byte| !byte.is_ascii_digit())
    }
    let is_like = |pair: &[Node]| {
        (pair[0].kind == pair[1].kind
            || pair.iter().any(|it| placeholders::is_placeholder(&it.text) && it.is_scalar()))
            && stem(&pair[0]).eq(stem(&pair[1]))
    };
    node.children.windows(2).all(is_like)
}

/// A record whose puzzle is gone must not be answered from its solution.
fn refuse_lone_solution(node: &Node, members: &mut [Member]) {
    let mut results = members.iter_mut().filter(|(_, found)| found.is_result());
    if let (Some((Meaning::Solution, only)), None) = (results.next(), results.next())
        && only.entry().is_some()
        && !only.is_unsolved
    {
        *only = Match::refusal(node.span().error(Fault::OnlySolution));
    }
}

/// The children of one format.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// Those that have a puzzle.
    records: usize,
    /// Those that have none, nor a trace of one.
    strangers: usize,
}

/// Refuses each child that has no puzzle although it is like those that have.
fn fill_vacancies(node: &Node, by_child: &mut [Found], context: &Context) {
    let outlines: Vec<u64> = node.children.iter().map(format).collect();
    let mut tallies: HashMap<u64, Tally> = HashMap::new();
    for ((child, found), &format) in node.children.iter().zip(&*by_child).zip(&outlines) {
        let is_puzzle = found.matches.iter().any(|it| it.is_result() && it.is_unsolved);
        let Tally { records, strangers } = tallies.entry(format).or_default();
        *records += usize::from(is_puzzle || found.has_result() && node.kind == NodeKind::List);
        *strangers += usize::from(!found.has_result() && !has_scrap(child));
    }
    let (is_uniform, all_records) =
        (is_list_of_like(node), tallies.values().map(|it| it.records).sum::<usize>());
    for ((child, found), format) in node.children.iter().zip(by_child).zip(&outlines) {
        let Tally { records, strangers } = tallies[format];
        let is_record = match (node.kind, child.kind) {
            _ if found.has_result() || answer::rank(&child.name, &context.options).is_some() => {
                false
            }
            (NodeKind::List, _) if is_uniform && is_scrap(child) && strangers == 0 => {
                all_records > 0
            }
            _ if records == 0 => false,
            (NodeKind::List, NodeKind::Object) => true,
            _ if is_uniform && records > strangers => true,
            (NodeKind::List, _) => false,
            (NodeKind::Object, NodeKind::Object) | (_, NodeKind::Element) => {
                has_scrap(child) || records > strangers
            }
            _ => records > 1 && strangers == 0 && Meaning::of_key(&child.name) == Meaning::Unknown,
        };
        if is_record {
            found.matches.push(Match::refusal(vacancy(child, context)));
            keep(child, &mut found.matches, context);
        }
    }
}

/// What like records share: a tag, or a kind and a first key.
fn format(node: &Node) -> u64 {
    let key = match node.kind {
        NodeKind::Element => Some(&node.name),
        NodeKind::Object => node.children.first().map(|first| &first.name),
        _ => None,
    };
    BuildHasherDefault::<DefaultHasher>::new().hash_one((node.is_scalar(), key))
}

fn is_scrap(node: &Node) -> bool {
    node.content().children.is_empty() && placeholders::is_scrap(&node.content().text)
}

fn has_scrap(node: &Node) -> bool {
    is_scrap(node) || node.children.iter().any(is_scrap)
}

/// The error of a record without a puzzle, at the place where that should be.
fn vacancy(record: &Node, context: &Context) -> ParseError {
    let slot = record.children.iter().find(|it| {
        placeholders::is_fragment(&it.text) || Meaning::of_key(&it.name) == Meaning::Puzzle
    });
    let slot = slot.unwrap_or(record);
    slot.span().error(placeholders::fault(&slot.text, context.known_size()))
}
