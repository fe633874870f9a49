//! JSON, and the array literals of programming languages, as trees.

use super::lexer::{Lexeme, Lexer};
use super::node::{Node, NodeKind, Tree};
use super::walk;
use crate::parser::input::{LENGTH_LIMIT, LineChunk, Span, starts_with_word};
use crate::parser::matching::{Condition, Context, Match};
use crate::parser::text::Classifier;
use crate::parser::types::{Fault, ParseError};

/// A name and a type may come before a literal, but a puzzle may not.
const LONGEST_DECLARATION: usize = 79;

/// Where a literal opens in a line: at its start, or after an `=`, a `(` or a `:`.
pub(crate) fn start_in(line: &[u8]) -> Option<usize> {
    let head = &line[..line.len().min(LONGEST_DECLARATION + 1)];
    if matches!(head.trim_ascii_start(), [b'#' | b'%', ..] | [b'/', b'/', ..]) {
        return None;
    }
    memchr::memchr3_iter(b'[', b'{', b'(', head).find(|&at| {
        let before = line[..at].trim_ascii_end();
        let is_placed = before.is_empty()
            || [&b"="[..], b"(", b":", b"!", b"= &", b"[][]", b"[]int", b"]int", b"-"]
                .iter()
                .any(|end| before.ends_with(end));
        let has_data = match line[at + 1..].trim_ascii_start() {
            []
            | [
                b'['
                | b'{'
                | b'('
                | b'"'
                | b'\''
                | b'-'
                | b'.'
                | b'#'
                | b'/'
                | b'|'
                | b'_'
                | b','
                | b'0'..=b'9',
                ..,
            ] => true,
            inside => {
                [&b"null"[..], b"none", b"nan"].iter().any(|word| starts_with_word(inside, word))
            }
        };
        let is_nested = matches!(line[at..], [b'[', b'[', ..] | [b'{', b'{', ..]);
        (is_placed || is_nested) && has_data
    })
}

/// What a table's field holds, if it is a literal.
pub(crate) fn read_field(value: Span, context: &mut Context) -> Vec<Match> {
    let (mut literal, mut classifier) = (Literal::default(), Classifier::for_values());
    let start = context.matches.len();
    for (line, bytes) in (value.line..).zip(value.bytes.split(|&byte| byte == b'\n')) {
        let indent = if line == value.line { value.indent } else { 0 };
        let chunk =
            LineChunk { span: Span { bytes, line, indent }, ends_line: true, has_return: false };
        if literal.read(&chunk, &mut classifier, context).is_err() || !literal.is_open() {
            break;
        }
    }
    literal.salvage(&mut classifier, context);
    classifier.close(context);
    context.matches.split_off(start)
}

/// Reads one literal after another. Errors that it returns end the input.
#[derive(Default)]
pub(crate) struct Literal {
    lexer: Lexer,
    tree: Tree,
    /// The bracket of each open node. A brace is a C array until a colon shows it to be an object.
    brackets: Vec<u8>,
    /// The last word or string, which may yet turn out to be a key.
    pending: Option<Node>,
    key: Vec<u8>,
    /// No value has come since the last comma or bracket, so a comma now leaves a hole.
    lacks_value: bool,
    is_json: bool,
    has_had_puzzle: bool,
    /// A tree, or a part of a long one, that is ready to be read.
    ready: Vec<Node>,
}

impl Literal {
    pub(crate) fn is_open(&self) -> bool {
        !self.brackets.is_empty()
    }

    /// Reads `stretch` up to the end of the literal, and returns how many bytes that is.
    pub(crate) fn read(
        &mut self,
        chunk: &LineChunk,
        classifier: &mut Classifier,
        context: &mut Context,
    ) -> Result<usize, ParseError> {
        if self.is_broken_json_line(chunk.span) {
            self.abandon(classifier, context);
        }
        let mut at = 0;
        while let Some(lexeme) = (self.lexer.next(chunk.span, &mut at))
            .or_else(|| chunk.ends_line.then(|| self.lexer.end_line())?)
        {
            self.check_length()?;
            let taken = self.take(lexeme);
            self.read_ready(classifier, context);
            taken?;
            if !self.is_open() {
                break;
            }
        }
        self.check_length().map(|()| at)
    }

    /// In JSON Lines, a line that was cut short must not swallow the next.
    fn is_broken_json_line(&mut self, line: Span) -> bool {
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

    fn check_length(&self) -> Result<(), ParseError> {
        let value = self.lexer.value();
        if value.bytes.len() > LENGTH_LIMIT {
            Err(value.error(Fault::ValueTooLong))
        } else {
            Ok(())
        }
    }

    /// Reports a literal that is never closed, after what could be read of it.
    pub(crate) fn abandon(&mut self, classifier: &mut Classifier, context: &mut Context) {
        let Some(root) = self.tree.outermost() else { return };
        let (bracket, start) = (self.brackets[0], context.matches.len());
        let error = Span { bytes: &[bracket], ..root.span() }.error(Fault::Unclosed);
        let is_record = bracket == b'{' && self.is_json;
        self.salvage(classifier, context);
        let last =
            context.matches[start..].iter_mut().rfind(|it| it.is_result() || it.is_empty_record());
        match last {
            Some(last) if last.is_result() && last.entry().is_none() => {}
            // It is one record of many, and its puzzle is whole.
            Some(last)
                if is_record
                    && last.is_result()
                    && last.first == error.line()
                    && context.known.is_some()
                    && last.format != Default::default() =>
            {
                *last = Match { format: last.format, ..Match::refusal(error) };
            }
            // Prose and code leave brackets open too.
            _ if self.has_had_puzzle && (self.is_json || bracket == b'[') => {
                context.report(Match::refusal(error))
            }
            _ if is_record => {
                context.matches.retain(|it| {
                    !(it.condition == Condition::SimilarRecord && it.first == error.line())
                });
                context.breakdown(error);
            }
            _ => {}
        }
    }

    /// Reads what is held, when the input breaks off.
    pub(crate) fn salvage(&mut self, classifier: &mut Classifier, context: &mut Context) {
        // A list that is too long has been reported already.
        let _ = self.add_pending();
        self.ready.extend(self.tree.close_all());
        self.brackets.clear();
        self.read_ready(classifier, context);
    }

    fn read_ready(&mut self, classifier: &mut Classifier, context: &mut Context) {
        for node in self.ready.drain(..) {
            let start = context.matches.len();
            walk::read(&node, classifier, context);
            let is_own = |it: &Match| it.is_sure() && it.first >= node.line;
            self.has_had_puzzle |= context.matches[start..].iter().any(is_own);
        }
    }

    fn take(&mut self, lexeme: Lexeme) -> Result<(), ParseError> {
        if lexeme == Lexeme::Colon && self.brackets.last() == Some(&b'{') {
            let Some(key) = self.pending.take() else { return Ok(()) };
            self.is_json |= key.kind == NodeKind::String;
            self.key = key.text;
            self.tree.innermost().into_iter().for_each(|object| object.kind = NodeKind::Object);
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
                    (self.is_json, self.has_had_puzzle) = (false, false);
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
