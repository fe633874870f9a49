//! XML, streamed: any attribute or text may be a puzzle.

use std::io::{self, BufRead, Read};

use quick_xml::events::{BytesStart, Event};

use super::objects::{DEPTH_LIMIT, Objects};
use crate::grid::Shape;
use crate::parser::error::{Fault, ParseError, ReadError, Span};
use crate::parser::source::lines::{LENGTH_LIMIT, Lines};
use crate::parser::text::classify::Classifier;

/// Whether an input that starts with this text is XML.
pub(crate) fn is_start(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..])
}

/// Feeds the XML reader, which would hold a value of any length, no more than the limit for one.
struct Rationed<R> {
    lines: Lines<R>,
    chunk: Vec<u8>,
    taken: usize,
    allowance: usize,
    line: u64,
    indent: usize,
}

impl<R: Read> BufRead for Rationed<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.allowance == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        if self.taken == self.chunk.len() {
            if self.lines.unread().bytes.is_empty() && !self.lines.at_end() {
                self.lines.refill()?;
            }
            // Puzzles are ASCII, and this way a title in Latin-1 is no error.
            self.chunk.clear();
            self.chunk.extend(
                self.lines
                    .unread()
                    .bytes
                    .iter()
                    .map(|&byte| if byte.is_ascii() { byte } else { b'^' }),
            );
            self.lines.skip(self.chunk.len(), 0);
            self.taken = 0;
        }
        Ok(&self.chunk[self.taken..])
    }

    fn consume(&mut self, length: usize) {
        let consumed = &self.chunk[self.taken..self.taken + length];
        (self.line, self.indent) = place_after(consumed, self.line, self.indent);
        self.taken += length;
        self.allowance = self.allowance.saturating_sub(length);
    }
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

fn place_after(text: &[u8], line: u64, indent: usize) -> (u64, usize) {
    let line_ends = memchr::memchr_iter(b'\n', text).count() as u64;
    (
        line + line_ends,
        memchr::memrchr(b'\n', text).map_or(indent + text.len(), |last| text.len() - last - 1),
    )
}

pub(crate) struct Xml<R> {
    reader: quick_xml::Reader<Rationed<R>>,
    buffer: Vec<u8>,
    elements: Elements,
}

#[derive(Default)]
struct Elements {
    open: Vec<Element>,
    is_web_page: bool,
    objects: Objects,
}

struct Element {
    line: u64,
    indent: usize,
    /// It may hold one row of a grid that goes on in the next element.
    is_row: bool,
}

impl<R: Read> Xml<R> {
    pub(crate) fn new(lines: Lines<R>) -> Self {
        let Span { line, indent, .. } = lines.unread();
        let rationed = Rationed { lines, chunk: Vec::new(), taken: 0, allowance: 0, line, indent };
        let mut reader = quick_xml::Reader::from_reader(rationed);
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) =
            (false, true, true);
        Self { reader, buffer: Vec::new(), elements: Elements::default() }
    }

    pub(crate) fn objects(&mut self) -> &mut Objects {
        &mut self.elements.objects
    }

    /// Reads one tag or text, and says whether there is more. An error ends the input.
    pub(crate) fn read(&mut self, classifier: &mut Classifier) -> Result<bool, ReadError> {
        let input = self.reader.get_mut();
        input.allowance = LENGTH_LIMIT;
        let here = Span { bytes: b"", line: input.line, indent: input.indent };
        self.buffer.clear();
        match self.reader.read_event_into(&mut self.buffer) {
            Ok(Event::Eof) => return Ok(self.elements.finish().map(|()| false)?),
            Ok(event) => self.elements.take(&event, here, classifier)?,
            Err(_) if self.reader.get_ref().allowance == 0 => {
                Err(here.error(0, Fault::ValueTooLong))?
            }
            Err(quick_xml::Error::Io(error)) => {
                Err(io::Error::new(error.kind(), error.to_string()))?
            }
            Err(error) => {
                Err(here.error(0, Fault::Xml(error.to_string().escape_debug().to_string())))?
            }
        }
        Ok(true)
    }
}

impl Elements {
    fn take(
        &mut self,
        event: &Event,
        here: Span,
        classifier: &mut Classifier,
    ) -> Result<(), ParseError> {
        match event {
            // In a web page these are never closed.
            Event::Start(tag)
                if ["br", "hr", "p", "li", "img", "meta", "link", "dd", "dt"]
                    .contains(&tag.local_name().as_ref())
                    && self.is_web_page => {}
            Event::Start(tag) => self.open(tag, here, classifier)?,
            Event::Empty(tag) => {
                self.open(tag, here, classifier)?;
                self.close(classifier);
            }
            Event::End(_) => self.close(classifier),
            Event::Text(text) => self.value(Span { bytes: text.as_bytes(), ..here }, classifier),
            Event::CData(text) => self.value(Span { bytes: text.as_bytes(), ..here }, classifier),
            _ => {}
        }
        Ok(())
    }

    fn open(
        &mut self,
        tag: &BytesStart,
        here: Span,
        classifier: &mut Classifier,
    ) -> Result<(), ParseError> {
        if self.open.len() == DEPTH_LIMIT {
            return Err(here.error(0, Fault::TooDeep));
        }
        self.is_web_page |= tag.local_name().as_ref().eq_ignore_ascii_case("html");
        let is_row = matches!(tag.local_name().as_ref(), "row" | "Row" | "line");
        self.open.push(Element { line: here.line, indent: here.indent, is_row });
        self.objects.member(tag.local_name().as_ref().as_bytes());
        self.objects.open();
        for attribute in tag.html_attributes().with_checks(false) {
            let attribute =
                attribute.map_err(|error| here.error(0, Fault::Xml(error.to_string())))?;
            let bytes = attribute.value.as_bytes();
            let before = bytes.as_ptr().addr().saturating_sub(tag.as_ptr().addr()).min(tag.len());
            let (line, indent) = place_after(&tag.as_bytes()[..before], here.line, here.indent + 1);
            self.objects.member(attribute.key.as_ref().as_bytes());
            // A row's number would end the grid, like a title.
            if !is_row || bytes.len() >= Shape::MIN_SIZE {
                self.value(Span { bytes, line, indent }, classifier);
                self.end_rows(classifier);
            }
        }
        self.objects.member(b"");
        Ok(())
    }

    fn value(&mut self, value: Span, classifier: &mut Classifier) {
        if value.bytes.trim_ascii().is_empty() {
            return;
        }
        self.objects.has_content(value.line, value.indent);
        if !self.objects.is_skipping() {
            for (nth, bytes) in value.bytes.split(|&byte| byte == b'\n').enumerate() {
                classifier.value(Span {
                    bytes,
                    line: value.line + nth as u64,
                    indent: if nth == 0 { value.indent } else { 0 },
                });
            }
        }
    }

    fn close(&mut self, classifier: &mut Classifier) {
        self.end_rows(classifier);
        self.open.pop();
        self.objects.close();
        self.objects.member(b"");
    }

    fn end_rows(&mut self, classifier: &mut Classifier) {
        if !self.open.last().is_some_and(|element| element.is_row) {
            classifier.close();
        }
        classifier.take_records().for_each(|record| self.objects.add(record));
    }

    fn finish(&mut self) -> Result<(), ParseError> {
        self.open.first().map_or(Ok(()), |&Element { line, indent, .. }| {
            Err(Span { bytes: b"<", line, indent }.error(0, Fault::Unclosed))
        })
    }
}
