//! Parses XML into trees, in which any attribute or text may be a puzzle.

use std::io::{self, BufRead, Read};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::node::{Node, NodeKind, TreeBuilder};
use crate::parser::input::{Lines, MAX_TEXT_LENGTH, Span};
use crate::parser::types::{Fault, ParseError, ReadError};

/// Whether an input that starts with this text is XML or a web page.
pub(crate) fn is_markup(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    matches!(text, [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..])
        && !text.starts_with(b"<?php")
}

/// Limits how many bytes the XML reader gets for one event, since it would otherwise buffer a value
/// of any length. Also tracks the position in the text.
struct LimitedReader<R> {
    lines: Lines<R>,
    chunk: String,
    taken: usize,
    bytes_allowed: usize,
    line: u64,
    indent: usize,
}

impl<R: Read> BufRead for LimitedReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.bytes_allowed == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        if self.taken == self.chunk.len() {
            self.taken = 0;
            self.chunk.clear();
            self.lines.append_line(&mut self.chunk)?;
        }
        Ok(&self.chunk.as_bytes()[self.taken..])
    }

    fn consume(&mut self, length: usize) {
        let consumed = &self.chunk.as_bytes()[self.taken..self.taken + length];
        (self.line, self.indent) = position_after(consumed, self.line, self.indent);
        self.taken += length;
        self.bytes_allowed = self.bytes_allowed.saturating_sub(length);
    }
}

impl<R: Read> Read for LimitedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

/// The line and the indent at the end of a text that starts at this position.
fn position_after(text: &[u8], line: u64, indent: usize) -> (u64, usize) {
    let line_ends = memchr::memchr_iter(b'\n', text).count() as u64;
    let (last_line, indent) =
        memchr::memrchr(b'\n', text).map_or((text, indent), |end| (&text[end + 1..], 0));
    (line + line_ends, Span { bytes: last_line, line, indent }.after(last_line.len()).indent)
}

/// A streaming XML parser that yields trees of nodes.
pub(crate) struct Xml<R> {
    reader: quick_xml::Reader<LimitedReader<R>>,
    buffer: Vec<u8>,
    elements: Elements,
}

/// Builds trees from the events of the XML reader.
#[derive(Default)]
struct Elements {
    tree: TreeBuilder,
    /// The text since the last tag. Entity references split it into several events.
    text: Option<Node>,
    /// The trees, or the parts of a long one, that are ready to be read.
    ready: Vec<Node>,
}

impl<R: Read> Xml<R> {
    pub(crate) fn new(lines: Lines<R>) -> Self {
        let input = LimitedReader {
            lines,
            chunk: String::new(),
            taken: 0,
            bytes_allowed: 0,
            line: 1,
            indent: 0,
        };
        let mut reader = quick_xml::Reader::from_reader(input);
        let config = reader.config_mut();
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;
        Self { reader, buffer: Vec::new(), elements: Elements::default() }
    }

    /// Reads until some trees are ready, and returns them, with whether there is more to read.
    pub(crate) fn read(&mut self) -> (Vec<Node>, Result<bool, ReadError>) {
        let mut has_more = Ok(true);
        while self.elements.ready.is_empty() && matches!(has_more, Ok(true)) {
            has_more = self.next_event();
        }
        let elements = &mut self.elements;
        if !matches!(has_more, Ok(true)) {
            // A text that is too long has been reported already.
            let _ = elements.end_text();
            elements.ready.extend(elements.tree.close_all());
        }
        (std::mem::take(&mut elements.ready), has_more)
    }

    fn next_event(&mut self) -> Result<bool, ReadError> {
        let input = self.reader.get_mut();
        input.bytes_allowed = MAX_TEXT_LENGTH;
        let here = Span { bytes: b"", line: input.line, indent: input.indent };
        self.buffer.clear();
        match self.reader.read_event_into(&mut self.buffer) {
            Ok(Event::Eof) => match self.elements.tree.outermost() {
                Some(root) => Err(Span { bytes: b"<", ..root.span() }
                    .error(Fault::Xml("this is never closed".into())))?,
                None => return Ok(false),
            },
            Ok(event) => self.elements.handle_event(&event, here)?,
            Err(_) if self.reader.get_ref().bytes_allowed == 0 => {
                Err(here.error(Fault::ValueTooLong))?
            }
            Err(quick_xml::Error::Io(error)) => {
                Err(io::Error::new(error.kind(), error.to_string()))?
            }
            Err(error) => {
                Err(here.error(Fault::Xml(error.to_string().escape_debug().to_string())))?
            }
        }
        Ok(true)
    }
}

impl Elements {
    fn handle_event(&mut self, event: &Event, here: Span) -> Result<(), ParseError> {
        match event {
            Event::Start(tag) => self.open(tag, here),
            Event::Empty(tag) => self.open(tag, here).and_then(|()| self.close(here)),
            Event::End(_) => self.close(here),
            Event::Text(text) => self.add_text(text, here),
            Event::CData(text) => self.add_text(text, here),
            Event::GeneralRef(name) => self.add_text(&unescaped(&format!("&{};", &**name)), here),
            _ => Ok(()),
        }
    }

    fn open(&mut self, tag: &BytesStart, here: Span) -> Result<(), ParseError> {
        self.end_text()?;
        self.tree.open(Node::new(NodeKind::Element, tag.local_name().as_ref().into(), here))?;
        let mut scanned = 0;
        let mut position = (here.line, here.indent + 1);
        for attribute in tag.html_attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| here.error(Fault::Xml(error.to_string())))?;
            let value = attribute.value.as_bytes();
            let start =
                value.as_ptr().addr().saturating_sub(tag.as_ptr().addr()).clamp(scanned, tag.len());
            position = position_after(&tag.as_bytes()[scanned..start], position.0, position.1);
            scanned = start;
            let text = unescaped(&attribute.value);
            let span = Span { bytes: text.as_bytes(), line: position.0, indent: position.1 };
            let node = Node::new(NodeKind::String, attribute.key.as_ref().into(), span);
            let last_line = position_after(value, position.0, 0).0;
            self.ready.extend(self.tree.add(Node { last_line, ..node })?);
        }
        Ok(())
    }

    fn close(&mut self, here: Span) -> Result<(), ParseError> {
        self.end_text()?;
        self.ready.extend(self.tree.close(here.line)?);
        Ok(())
    }

    fn add_text(&mut self, text: &str, here: Span) -> Result<(), ParseError> {
        let node = self.text.get_or_insert_with(|| Node::new(NodeKind::String, Vec::new(), here));
        node.text.extend(text.as_bytes());
        node.last_line = position_after(text.as_bytes(), here.line, 0).0;
        if node.text.len() > MAX_TEXT_LENGTH {
            Err(node.span().error(Fault::ValueTooLong))
        } else {
            Ok(())
        }
    }

    fn end_text(&mut self) -> Result<(), ParseError> {
        let Some(text) = self.text.take().filter(|node| !node.text.trim_ascii().is_empty()) else {
            return Ok(());
        };
        self.ready.extend(self.tree.add(text)?);
        Ok(())
    }
}

/// Decodes the entity references in a text. If XML does not define one, the text is left unchanged.
pub(crate) fn unescaped(text: &str) -> String {
    unescape(text).map_or_else(|_| text.into(), Into::into)
}

/// Whether a root element holds nothing but lines of text. Files of that kind often spread one
/// puzzle over several root elements.
pub(crate) fn is_tagged_text(root: &Node) -> bool {
    let is_lines = |text: &Node| {
        text.name.is_empty() && text.text.starts_with(b"\n") && text.last_line > text.line + 2
    };
    root.kind == NodeKind::Element && matches!(&root.children[..], [text] if is_lines(text))
}
