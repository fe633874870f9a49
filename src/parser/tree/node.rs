//! The values of a tree, built in parts of bounded size.

use crate::parser::ParseError;
use crate::parser::fault::Fault;
use crate::parser::judge::names::{self, Value};
use crate::parser::source::{LENGTH_LIMIT, Span};

/// The deepest nesting that is read.
const DEPTH_LIMIT: usize = 64;

/// A list or an object that has gathered so many bytes is a collection, and is read in parts.
const PART_WEIGHT: usize = LENGTH_LIMIT;

/// What a value counts for besides its text.
const NODE_WEIGHT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// A number or a name.
    Word,
    String,
    List,
    Object,
    /// An XML element, whose children are its attributes, texts and elements.
    Element,
}

#[derive(Clone)]
pub(super) struct Node {
    pub(super) kind: Kind,
    /// Its key or tag, if it has one.
    pub(super) name: Vec<u8>,
    pub(super) text: Vec<u8>,
    pub(super) children: Vec<Node>,
    pub(super) line: u64,
    pub(super) indent: usize,
    pub(super) last_line: u64,
}

impl Node {
    pub(super) fn new(kind: Kind, name: Vec<u8>, span: Span) -> Self {
        let Span { bytes, line, indent } = span;
        Self {
            kind,
            name,
            text: bytes.to_vec(),
            children: Vec::new(),
            line,
            indent,
            last_line: line,
        }
    }

    pub(super) fn is_scalar(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::String)
    }

    pub(super) fn span(&self) -> Span<'_> {
        Span { bytes: &self.text, line: self.line, indent: self.indent }
    }

    /// What it holds if it only wraps that: an element's text, or an object's one list.
    pub(super) fn content(&self) -> &Self {
        let mut inner = self.children.iter().filter(|it| it.name.is_empty() || !it.is_scalar());
        match (self.kind, inner.next(), inner.next()) {
            (Kind::Element, Some(text), None) if text.is_scalar() => text,
            (Kind::Object, Some(list), None) if list.kind == Kind::List => list,
            _ => self,
        }
    }

    /// The refusal that this member calls for, if it declares a variant.
    pub(super) fn declared_rule(&self) -> Option<ParseError> {
        if !names::may_declare(&self.name) {
            return None;
        }
        let declared = |value| names::declared(&self.name, value);
        let mut scalars = std::iter::once(self).chain(&self.children).filter(|it| it.is_scalar());
        let has_content = self
            .children
            .iter()
            .any(|it| !names::is_classic_rule(&it.text) || !it.children.is_empty());
        let variant = (has_content.then(|| declared(Value::Several)).flatten()).or_else(|| {
            scalars.by_ref().take(DEPTH_LIMIT).find_map(|it| declared(Value::Text(&it.text)))
        })?;
        Some(self.span().error(Fault::Variant(variant)))
    }
}

/// The lists and objects that are open, the innermost last, each with the weight that it holds.
#[derive(Default)]
pub(super) struct Tree {
    open: Vec<(Node, usize)>,
}

impl Tree {
    pub(super) fn outermost(&self) -> Option<&Node> {
        self.open.first().map(|(node, _)| node)
    }

    pub(super) fn innermost(&mut self) -> Option<&mut Node> {
        self.open.last_mut().map(|(node, _)| node)
    }

    pub(super) fn open(&mut self, node: Node) -> Result<(), ParseError> {
        if self.open.len() == DEPTH_LIMIT {
            return Err(node.span().error(Fault::TooDeep));
        }
        self.open.push((node, NODE_WEIGHT));
        Ok(())
    }

    /// Adds a scalar, and returns what is ready to be read.
    pub(super) fn add(&mut self, node: Node) -> Result<Option<Node>, ParseError> {
        let weight = NODE_WEIGHT + node.name.len() + node.text.len();
        self.add_weighed(node, weight)
    }

    /// Closes the innermost node, and returns what is ready to be read.
    pub(super) fn close(&mut self, last_line: u64) -> Result<Option<Node>, ParseError> {
        let Some((node, weight)) = self.open.pop() else { return Ok(None) };
        self.add_weighed(Node { last_line, ..node }, weight)
    }

    /// All that is held, when the input breaks off.
    pub(super) fn close_all(&mut self) -> Option<Node> {
        self.open.drain(..).rev().map(|(node, _)| node).fold(None, |inner, mut node| {
            node.children.extend(inner);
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
        } else if parent.kind == Kind::List && parent.children.iter().all(|it| it.text.len() == 1) {
            return Err(parent.span().error(Fault::ValueTooLong));
        }
        let mut part = Self::default();
        for (node, held) in &mut self.open {
            let children = std::mem::take(&mut node.children);
            part.open.push((Node { children, ..node.clone() }, 0));
            // A rule holds for the later parts too.
            let rules = part.innermost().into_iter().flat_map(|it| &it.children);
            let rule = rules.filter(|it| it.is_scalar()).find(|it| it.declared_rule().is_some());
            (node.children, *held) = (rule.cloned().into_iter().collect(), NODE_WEIGHT);
        }
        Ok(part.close_all())
    }
}
