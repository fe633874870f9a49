//! Parses JSON, and the array literals of programming languages, into trees.

use super::lexer::{Lexeme, Lexer};
use super::node::{Node, NodeKind, TreeBuilder};
use crate::parser::input::{MAX_TEXT_LENGTH, Span, has_comment_mark, starts_with_word};
use crate::parser::names::statement;
use crate::parser::types::{Fault, ParseError};

/// The most bytes before a literal on its line: enough for a name and a type, but not for a puzzle.
const MAX_PREFIX_LENGTH: usize = 79;

/// What may come just before the bracket that opens a literal.
const BEFORE_LITERAL: [&[u8]; 9] =
    [b"=", b"(", b":", b"!", b"= &", b"[][]", b"[]int", b"]int", b"-"];

/// Where a literal opens in a line: at its start, or after an `=`, a `(` or a `:`.
pub(crate) fn start_in(line: &[u8]) -> Option<usize> {
    let head = &line[..line.len().min(MAX_PREFIX_LENGTH + 1)];
    let start = memchr::memchr3_iter(b'[', b'{', b'(', head).find(|&offset| {
        let (before, inside) =
            (line[..offset].trim_ascii_end(), line[offset + 1..].trim_ascii_start());
        let has_valid_prefix =
            before.is_empty() || BEFORE_LITERAL.iter().any(|end| before.ends_with(end));
        let is_nested = matches!(
            line[offset..],
            [b'[', b'[', ..] | [b'{', b'{', ..] | [b'(', b'(', b'0'..=b'9', b' ', ..]
        );
        let has_data = inside.first().is_none_or(|byte| b"[{(\"'-.#/|_,0123456789".contains(byte))
            || [&b"null"[..], b"none", b"nan"].iter().any(|word| starts_with_word(inside, word));
        (has_valid_prefix || is_nested) && has_data
    })?;
    let is_comment = has_comment_mark(head) && !head.trim_ascii_start().starts_with(b"#2A(");
    (!is_comment && !statement::has_cells_in_brackets(line)).then_some(start)
}

/// The trees of a text that starts with a literal, such as a table's field.
pub(crate) fn trees_of(value: Span) -> Vec<Node> {
    let mut literal = LiteralParser::default();
    for span in value.lines() {
        let mut offset = 0;
        while literal.read(span, true, &mut offset).is_ok_and(|has_more| has_more) {}
        if !literal.is_open() {
            break;
        }
    }
    literal.abandon();
    literal.ready
}

/// A literal that was never closed.
pub(crate) struct Unclosed {
    pub(crate) error: ParseError,
    /// Whether it is a JSON object, and so may be one record of many.
    pub(crate) is_record: bool,
    /// Whether it looks like data, as opposed to prose or code, which leave brackets open too.
    pub(crate) is_data: bool,
}

/// A streaming parser for one literal after another. Any error that it returns ends the input.
#[derive(Default)]
pub(crate) struct LiteralParser {
    lexer: Lexer,
    tree: TreeBuilder,
    /// The bracket of each open node. A brace is a C array until a colon shows it to be an object.
    brackets: Vec<u8>,
    /// The last word or string, which may yet turn out to be a key.
    pending: Option<Node>,
    key: Vec<u8>,
    /// Whether no value has come since the last comma or opening bracket. A comma then adds an
    /// empty value.
    lacks_value: bool,
    is_json: bool,
    /// The trees, or the parts of a long one, that are ready to be read.
    pub(crate) ready: Vec<Node>,
}

impl LiteralParser {
    pub(crate) fn is_open(&self) -> bool {
        !self.brackets.is_empty()
    }

    /// Reads `span` from `offset` on, until a tree is ready or the span ends. Returns whether the
    /// span has more of the literal.
    pub(crate) fn read(
        &mut self,
        span: Span,
        ends_line: bool,
        offset: &mut usize,
    ) -> Result<bool, ParseError> {
        let ready = self.ready.len();
        while let Some(lexeme) =
            self.lexer.next(span, offset).or_else(|| ends_line.then(|| self.lexer.end_line())?)
        {
            self.check_length()?;
            self.handle_lexeme(lexeme)?;
            if !self.is_open() || self.ready.len() > ready {
                return Ok(self.is_open());
            }
        }
        self.check_length().map(|()| false)
    }

    /// Whether a line starts the next record of JSON Lines, although the last was cut short.
    pub(crate) fn is_interrupted_by(&mut self, line: Span) -> bool {
        let follows = self.tree.outermost().is_some_and(|root| root.line + 1 == line.line);
        let is_in_list_of_objects = self.tree.innermost().is_some_and(|inner| {
            inner.kind == NodeKind::List
                && inner.children.last().is_none_or(|last| !last.is_scalar())
        });
        follows
            && line.indent == 0
            && line.bytes.starts_with(b"{\"")
            && self.brackets[0] == b'{'
            && !(is_in_list_of_objects && self.brackets.len() > 1)
    }

    /// Gives up on a literal that will not be closed, and makes what was parsed of it ready.
    pub(crate) fn abandon(&mut self) -> Option<Unclosed> {
        let (root, bracket) = (self.tree.outermost()?, *self.brackets.first()?);
        let error = Span { bytes: &[bracket], ..root.span() }.error(Fault::Unclosed);
        // A list that is too long has been reported already.
        let _ = self.add_pending();
        self.ready.extend(self.tree.close_all());
        self.brackets.clear();
        Some(Unclosed {
            error,
            is_record: bracket == b'{' && self.is_json,
            is_data: self.is_json || bracket == b'[',
        })
    }

    fn check_length(&self) -> Result<(), ParseError> {
        let value = self.lexer.value();
        if value.bytes.len() > MAX_TEXT_LENGTH {
            Err(value.error(Fault::ValueTooLong))
        } else {
            Ok(())
        }
    }

    fn handle_lexeme(&mut self, lexeme: Lexeme) -> Result<(), ParseError> {
        if lexeme == Lexeme::Colon && self.brackets.last() == Some(&b'{') {
            let Some(key) = self.pending.take() else { return Ok(()) };
            self.is_json |= key.kind == NodeKind::String;
            self.key = key.text;
            if let Some(object) = self.tree.innermost() {
                object.kind = NodeKind::Object;
            }
            return Ok(());
        }
        self.add_pending()?;
        let lacked_value = std::mem::replace(
            &mut self.lacks_value,
            matches!(lexeme, Lexeme::Open(_) | Lexeme::Comma),
        );
        let value = self.lexer.value();
        match lexeme {
            Lexeme::Open(bracket) => {
                if self.brackets.is_empty() {
                    self.is_json = false;
                }
                let list = Node::new(NodeKind::List, std::mem::take(&mut self.key), value);
                self.tree.open(Node { has_braces: bracket == b'{', ..list })?;
                self.brackets.push(bracket);
            }
            Lexeme::Close => {
                self.brackets.pop();
                self.key.clear();
                self.ready.extend(self.tree.close(value.line)?);
            }
            Lexeme::Word => self.pending = Some(Node::new(NodeKind::Word, Vec::new(), value)),
            Lexeme::String => {
                self.pending = Some(unescaped(Node::new(NodeKind::String, Vec::new(), value)))
            }
            Lexeme::Comma if lacked_value => {
                self.pending = Some(Node::new(NodeKind::Word, Vec::new(), value))
            }
            Lexeme::Comma | Lexeme::Semicolon | Lexeme::Colon => {}
        }
        Ok(())
    }

    fn add_pending(&mut self) -> Result<(), ParseError> {
        let Some(node) = self.pending.take() else { return Ok(()) };
        self.ready.extend(self.tree.add(Node { name: std::mem::take(&mut self.key), ..node })?);
        Ok(())
    }
}

fn unescaped(mut string: Node) -> Node {
    if string.text.contains(&b'\\') {
        let text = serde_json::from_slice::<String>(&[b"\"", &string.text[..], b"\""].concat());
        string.text = text.map_or(string.text, String::into_bytes);
    }
    string
}
