//! The values of a tree, built in parts of bounded size.

use serde_json::Value as Json;

use crate::parser::input::{LENGTH_LIMIT, Span};
use crate::parser::matching::{DeclaredRule, declared};
use crate::parser::names;
use crate::parser::names::{KeyValue, Meaning};
use crate::parser::types::{Fault, ParseError};

/// The deepest nesting that is read.
const DEPTH_LIMIT: usize = 64;

/// A list or an object that has gathered so many bytes is a collection, and is read in parts.
const PART_WEIGHT: usize = LENGTH_LIMIT;

/// The bytes that a value counts for besides its text.
const NODE_WEIGHT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum NodeKind {
    /// A number or a name.
    Word,
    String,
    List,
    Object,
    /// An XML element, whose children are its attributes, texts and elements.
    Element,
}

#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) kind: NodeKind,
    /// Its key or tag, if it has one.
    pub(crate) name: Vec<u8>,
    pub(crate) text: Vec<u8>,
    pub(crate) children: Vec<Node>,
    pub(crate) line: u64,
    pub(crate) indent: usize,
    pub(crate) last_line: u64,
    /// It is not cut short, nor one part of something long.
    pub(crate) is_whole: bool,
    /// It opened with a brace, which is all that tells `{}` from `[]`.
    pub(crate) has_braces: bool,
}

impl Node {
    pub(crate) fn new(kind: NodeKind, name: Vec<u8>, span: Span) -> Self {
        let Span { bytes, line, indent } = span;
        Self {
            kind,
            name,
            text: bytes.to_vec(),
            children: Vec::new(),
            line,
            indent,
            last_line: line,
            is_whole: true,
            has_braces: false,
        }
    }

    pub(crate) fn is_scalar(&self) -> bool {
        matches!(self.kind, NodeKind::Word | NodeKind::String)
    }

    pub(crate) fn span(&self) -> Span<'_> {
        Span { bytes: &self.text, line: self.line, indent: self.indent }
    }

    /// What it holds if it only wraps that: an element's text, or an object's one list.
    pub(crate) fn content(&self) -> &Self {
        let mut inner =
            self.children.iter().filter(|child| child.name.is_empty() || !child.is_scalar());
        match (self.kind, inner.next(), inner.next()) {
            (NodeKind::Element, Some(text), None) if text.is_scalar() => text,
            (NodeKind::Object, Some(list), None) if list.kind == NodeKind::List => list,
            _ => self,
        }
    }

    /// An empty pair of braces counts too, although nothing in it shows that it is one.
    pub(crate) fn is_object(&self) -> bool {
        self.kind == NodeKind::Object || self.kind == NodeKind::List && self.children.is_empty()
    }

    pub(crate) fn member(&self, key: &[u8]) -> Option<&Self> {
        self.children.iter().find(|child| self.kind == NodeKind::Object && child.name == key)
    }

    pub(crate) fn to_json(&self) -> Json {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        match self.kind {
            NodeKind::String => text(&self.text).into(),
            NodeKind::Word => {
                serde_json::from_slice(&self.text.to_ascii_lowercase()).unwrap_or_default()
            }
            NodeKind::List => self.children.iter().map(Self::to_json).collect(),
            _ => self.children.iter().map(|child| (text(&child.name), child.to_json())).collect(),
        }
    }

    /// What this member declares of a puzzle's rules.
    pub(crate) fn declared_rules(&self) -> Vec<DeclaredRule> {
        if !names::may_declare(&self.name) {
            return Vec::new();
        }
        let declared =
            |value| declared::in_member(&self.name, value, |fault| self.span().error(fault));
        let scalars = std::iter::once(self).chain(&self.children).filter(|node| node.is_scalar());
        let is_named = |node: &Self| {
            node.children.is_empty()
                && (names::is_classic_rule(&node.text) || names::switch(&node.text).is_some())
        };
        let is_list = Meaning::of_key(&self.name) == Meaning::Kind;
        let has_content = self.children.iter().any(|child| {
            if is_list {
                !is_named(child)
            } else {
                !names::is_classic_rule(&child.text) || !child.children.is_empty()
            }
        });
        let mut all = if has_content { declared(KeyValue::Several) } else { Vec::new() };
        all.extend(scalars.take(DEPTH_LIMIT).flat_map(|node| declared(KeyValue::Text(&node.text))));
        all
    }
}

/// The lists and objects that are open, the innermost last, each with the weight that it holds.
#[derive(Default)]
pub(crate) struct Tree {
    open: Vec<(Node, usize)>,
}

impl Tree {
    pub(crate) fn outermost(&self) -> Option<&Node> {
        self.open.first().map(|(node, _)| node)
    }

    pub(crate) fn innermost(&mut self) -> Option<&mut Node> {
        self.open.last_mut().map(|(node, _)| node)
    }

    pub(crate) fn open(&mut self, node: Node) -> Result<(), ParseError> {
        if self.open.len() == DEPTH_LIMIT {
            return Err(node.span().error(Fault::TooDeep));
        }
        self.open.push((node, NODE_WEIGHT));
        Ok(())
    }

    /// Adds a scalar, and returns what is ready to be read.
    pub(crate) fn add(&mut self, node: Node) -> Result<Option<Node>, ParseError> {
        let weight = NODE_WEIGHT + node.name.len() + node.text.len();
        self.add_weighed(node, weight)
    }

    /// Closes the innermost node, and returns what is ready to be read.
    pub(crate) fn close(&mut self, last_line: u64) -> Result<Option<Node>, ParseError> {
        let Some((node, weight)) = self.open.pop() else { return Ok(None) };
        self.add_weighed(Node { last_line, ..node }, weight)
    }

    /// All that is held, when the input breaks off.
    pub(crate) fn close_all(&mut self) -> Option<Node> {
        self.open.drain(..).rev().map(|(node, _)| node).fold(None, |inner, mut node| {
            node.children.extend(inner);
            node.is_whole = false;
            node.last_line = node.children.last().map_or(node.line, |last| last.last_line);
            Some(node)
        })
    }

    fn add_weighed(&mut self, node: Node, weight: usize) -> Result<Option<Node>, ParseError> {
        let Some((parent, held)) = self.open.last_mut() else { return Ok(Some(node)) };
        parent.children.push(node);
        *held += weight;
        // A long list of rows should not be cut inside a 9x9 grid.
        if *held <= PART_WEIGHT || *held <= 2 * PART_WEIGHT && parent.children.len() % 9 != 0 {
            return Ok(None);
        } else if parent.kind == NodeKind::List
            && parent.children.iter().all(|child| child.text.len() == 1)
        {
            return Err(parent.span().error(Fault::ValueTooLong));
        }
        let mut part = Self::default();
        for (node, held) in &mut self.open {
            let children = std::mem::take(&mut node.children);
            part.open.push((Node { children, ..node.clone() }, 0));
            node.is_whole = false;
            // A rule holds for the later parts too.
            let rules = part.innermost().into_iter().flat_map(|node| &node.children);
            let rule = rules
                .filter(|rule| rule.is_scalar())
                .filter(|rule| !rule.declared_rules().is_empty());
            (node.children, *held) = (rule.take(DEPTH_LIMIT).cloned().collect(), NODE_WEIGHT);
        }
        Ok(part.close_all())
    }
}
