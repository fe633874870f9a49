//! The nodes of a tree. A large tree is built in parts, so that memory use stays bounded.

use serde_json::Value as Json;

use crate::parser::input::{MAX_TEXT_LENGTH, Span};
use crate::parser::matching::{DeclaredRule, declared};
use crate::parser::names;
use crate::parser::names::{KeyValue, Meaning};
use crate::parser::types::{Fault, ParseError};

/// The deepest nesting that is read.
const MAX_DEPTH: usize = 64;

/// A list or an object that grows past this many bytes is a collection, and is read in parts.
const MAX_PART_BYTES: usize = MAX_TEXT_LENGTH;

/// The bytes that each node is counted as, in addition to its name and text.
const NODE_OVERHEAD: usize = 8;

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

/// A value in JSON, an array literal or XML, with its position.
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
    /// Whether the node is complete: neither cut short, nor one part of a long collection.
    pub(crate) is_whole: bool,
    /// Whether the node opened with a brace, which is all that tells `{}` from `[]`.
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

    /// The value that this node merely wraps, which is an element's text or an object's only list.
    /// Any other node is its own content.
    pub(crate) fn content(&self) -> &Self {
        let mut inner =
            self.children.iter().filter(|child| child.name.is_empty() || !child.is_scalar());
        match (self.kind, inner.next(), inner.next()) {
            (NodeKind::Element, Some(text), None) if text.is_scalar() => text,
            (NodeKind::Object, Some(list), None) if list.kind == NodeKind::List => list,
            _ => self,
        }
    }

    /// Whether this is an object. An empty list counts too, since `{}` is parsed as one.
    pub(crate) fn is_object(&self) -> bool {
        self.kind == NodeKind::Object || self.kind == NodeKind::List && self.children.is_empty()
    }

    pub(crate) fn member(&self, key: &[u8]) -> Option<&Self> {
        self.children.iter().find(|child| self.kind == NodeKind::Object && child.name == key)
    }

    /// The node as a JSON value. Words are read in any letter case, and one that is not JSON
    /// becomes `null`.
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

    /// The rules that this member declares for a puzzle.
    pub(crate) fn declared_rules(&self) -> Vec<DeclaredRule> {
        if !names::may_declare(&self.name) {
            return Vec::new();
        }
        let declared =
            |value| declared::in_member(&self.name, value, |fault| self.span().error(fault));
        let scalars = std::iter::once(self).chain(&self.children).filter(|node| node.is_scalar());
        let is_named = |node: &Self| {
            node.children.is_empty()
                && (names::is_classic_rule(&node.text)
                    || names::global_rule_kind(&node.text).is_some())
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
        all.extend(scalars.take(MAX_DEPTH).flat_map(|node| declared(KeyValue::Text(&node.text))));
        all
    }
}

/// Builds trees from their nodes in order, and hands over each tree or part once it is complete.
#[derive(Default)]
pub(crate) struct TreeBuilder {
    /// The open lists and objects, innermost last, each with the number of bytes that it holds.
    open: Vec<(Node, usize)>,
}

impl TreeBuilder {
    pub(crate) fn outermost(&self) -> Option<&Node> {
        self.open.first().map(|(node, _)| node)
    }

    pub(crate) fn innermost(&mut self) -> Option<&mut Node> {
        self.open.last_mut().map(|(node, _)| node)
    }

    pub(crate) fn open(&mut self, node: Node) -> Result<(), ParseError> {
        if self.open.len() == MAX_DEPTH {
            return Err(node.span().error(Fault::TooDeep));
        }
        self.open.push((node, NODE_OVERHEAD));
        Ok(())
    }

    /// Adds a scalar, and returns the tree or part that this completes, if any.
    pub(crate) fn add(&mut self, node: Node) -> Result<Option<Node>, ParseError> {
        let bytes = NODE_OVERHEAD + node.name.len() + node.text.len();
        self.add_child(node, bytes)
    }

    /// Closes the innermost node, and returns the tree or part that this completes, if any.
    pub(crate) fn close(&mut self, last_line: u64) -> Result<Option<Node>, ParseError> {
        let Some((node, bytes)) = self.open.pop() else { return Ok(None) };
        self.add_child(Node { last_line, ..node }, bytes)
    }

    /// Closes every open node, marks each as incomplete, and returns the root.
    pub(crate) fn close_all(&mut self) -> Option<Node> {
        self.open.drain(..).rev().map(|(node, _)| node).fold(None, |inner, mut node| {
            node.children.extend(inner);
            node.is_whole = false;
            node.last_line = node.children.last().map_or(node.line, |last| last.last_line);
            Some(node)
        })
    }

    /// Adds a node to the innermost open one. If that grows too large, everything held so far is
    /// split off and returned as a part.
    fn add_child(&mut self, node: Node, bytes: usize) -> Result<Option<Node>, ParseError> {
        let Some((parent, held_bytes)) = self.open.last_mut() else { return Ok(Some(node)) };
        parent.children.push(node);
        *held_bytes += bytes;
        // A long list of rows should not be cut inside a 9x9 grid.
        if *held_bytes <= MAX_PART_BYTES
            || *held_bytes <= 2 * MAX_PART_BYTES && parent.children.len() % 9 != 0
        {
            return Ok(None);
        } else if parent.kind == NodeKind::List
            && parent.children.iter().all(|child| child.text.len() == 1)
        {
            return Err(parent.span().error(Fault::ValueTooLong));
        }
        let mut part = Self::default();
        for (node, held_bytes) in &mut self.open {
            let children = std::mem::take(&mut node.children);
            part.open.push((Node { children, ..node.clone() }, 0));
            node.is_whole = false;
            // A declared rule applies to the later parts too, so it stays in the open node.
            let members = part.innermost().into_iter().flat_map(|node| &node.children);
            let rules =
                members.filter(|member| member.is_scalar() && !member.declared_rules().is_empty());
            node.children = rules.take(MAX_DEPTH).cloned().collect();
            *held_bytes = NODE_OVERHEAD;
        }
        Ok(part.close_all())
    }
}
