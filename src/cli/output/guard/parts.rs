//! Splits a file into parts that could each be a result: lines, paragraphs, records or drawings.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;

use crate::cli::fields::COMMON;

/// A longer line or paragraph is split, which bounds the memory needed for any file.
const MAX_PART_BYTES: usize = 16 << 20;

/// The first bytes of every PDF that this program writes.
const PDF_START: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n\n1 0 obj\n<<\n  /Type /Catalog\n  /Pages 2 0 R\n>>\nendobj\n\n3 0 obj\n<<\n  ";
/// One of these properties follows `PDF_START`. Earlier releases wrote a fixed title and no creator.
const PDF_PROPERTIES: [&[u8]; 2] = [b"/Creator (sudoku)\n", b"/Title (Sudoku)\n>>"];
/// The first bytes of every SVG that this program writes.
const SVG_START: &[u8] = b"<svg xmlns=\"http://www.w3.org/2000/svg\" width=";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PartKind {
    /// A result in the format `line`.
    Line,
    /// Lines up to a blank one, such as a grid with its caption.
    Paragraph,
    Json,
    CsvHeader,
    CsvRow,
    /// The drawing commands of one grid, without its position on the page and its number.
    Drawing,
    /// Text that cannot be part of any result.
    Other,
}

pub(super) struct FilePart {
    pub(super) kind: PartKind,
    /// The line where the part starts, counted from 1.
    pub(super) line: u64,
    /// The part's lines, each ending with a line feed.
    pub(super) text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FileFormat {
    Text,
    Csv,
    Svg,
    Pdf,
}

pub(super) struct PartReader {
    input: Box<dyn BufRead>,
    format: FileFormat,
    /// The number of the last line that was read.
    line: u64,
    /// The last line that was read, if it turned out to start the next part.
    peeked: Option<String>,
}

/// The bytes of a file, unpacked if it is gzipped.
pub(super) fn open_decompressed(file: File) -> io::Result<Box<dyn BufRead>> {
    let mut input = BufReader::new(file);
    Ok(if input.fill_buf()?.starts_with(b"\x1f\x8b") {
        Box::new(BufReader::new(MultiGzDecoder::new(input)))
    } else {
        Box::new(input)
    })
}

impl PartReader {
    pub(super) fn new(file: File) -> io::Result<Self> {
        let mut input = open_decompressed(file)?;
        let format = match input.fill_buf()? {
            start if is_own_pdf(start) => FileFormat::Pdf,
            start if start.starts_with(SVG_START) => FileFormat::Svg,
            _ => FileFormat::Text,
        };
        Ok(Self { input, format, line: 0, peeked: None })
    }

    pub(super) fn next(&mut self) -> io::Result<Option<FilePart>> {
        while let Some(mut text) = self.next_line()? {
            let line = self.line;
            let kind = self.kind_started_by(&text);
            match kind {
                None => continue,
                Some(PartKind::Paragraph) => self.extend_while(&mut text, |next| next != "\n")?,
                Some(PartKind::CsvHeader | PartKind::CsvRow) => {
                    self.format = FileFormat::Csv;
                    let mut is_quoted = has_odd_quotes(&text);
                    self.extend_while(&mut text, |next| {
                        let continues_row = is_quoted;
                        is_quoted ^= has_odd_quotes(next);
                        continues_row
                    })?
                }
                Some(PartKind::Drawing) => text = self.read_drawing()?,
                Some(_) => {}
            }
            return Ok(kind.map(|kind| FilePart { kind, line, text }));
        }
        Ok(None)
    }

    /// The kind of part that a line starts, or `None` if the line only separates or frames results.
    fn kind_started_by(&mut self, line: &str) -> Option<PartKind> {
        let first_field = line.split(['\t', ';', '\n']).next().unwrap_or(line);
        let is_header = || COMMON.iter().all(|name| line.contains(name)) && line.contains(',');
        Some(match self.format {
            _ if line == "\n" => return None,
            FileFormat::Pdf if starts_pdf_drawing(line) => PartKind::Drawing,
            // A PDF viewer appends annotations and edits after the end marker.
            FileFormat::Pdf if line.starts_with("%%EOF") => {
                self.format = FileFormat::Text;
                return (line != "%%EOF\n").then_some(PartKind::Other);
            }
            FileFormat::Pdf => return None,
            FileFormat::Svg if line.starts_with("<g transform=") => PartKind::Drawing,
            FileFormat::Svg if self.line <= 2 || line == "</svg>\n" => return None,
            FileFormat::Svg => PartKind::Other,
            FileFormat::Csv => PartKind::CsvRow,
            FileFormat::Text if line.starts_with('{') => PartKind::Json,
            FileFormat::Text if self.line == 1 && is_header() => PartKind::CsvHeader,
            FileFormat::Text if line.contains('\t') || line.starts_with("https://") => {
                PartKind::Line
            }
            FileFormat::Text if first_field.contains([' ', '+']) && !is_count(first_field) => {
                PartKind::Paragraph
            }
            FileFormat::Text if first_field.ends_with(':') => PartKind::Paragraph,
            FileFormat::Text => PartKind::Line,
        })
    }

    /// Reads the commands of one drawing. Its numbered caption is left out, since the number may
    /// differ between runs.
    fn read_drawing(&mut self) -> io::Result<String> {
        let mut text = String::new();
        let is_end =
            |next: &str| next == "</g>\n" || next == "endstream\n" || starts_pdf_drawing(next);
        self.extend_while(&mut text, |next| !is_end(next))?;
        self.peeked.take_if(|end| end == "</g>\n");
        let mut strokes = Vec::new();
        for line in text.lines().filter(|&line| line != "q" && line != "Q") {
            if !is_numbered_caption(line) {
                strokes.push(line);
            } else if self.format == FileFormat::Pdf {
                // The line before a caption sets its position, which depends on the caption's
                // length.
                strokes.pop();
            }
        }
        Ok(strokes.join("\n"))
    }

    /// Adds the next lines for as long as they belong to the text.
    fn extend_while(
        &mut self,
        text: &mut String,
        mut belongs: impl FnMut(&str) -> bool,
    ) -> io::Result<()> {
        while let Some(next) = self.next_line()? {
            if text.len() > MAX_PART_BYTES || !belongs(&next) {
                self.peeked = Some(next);
                break;
            }
            *text += &next;
        }
        Ok(())
    }

    fn next_line(&mut self) -> io::Result<Option<String>> {
        if self.peeked.is_some() {
            return Ok(self.peeked.take());
        }
        let mut bytes = Vec::new();
        (&mut self.input).take(MAX_PART_BYTES as u64).read_until(b'\n', &mut bytes)?;
        self.line += 1;
        let text = String::from_utf8_lossy(bytes.strip_suffix(b"\n").unwrap_or(&bytes));
        Ok((!bytes.is_empty()).then(|| format!("{text}\n")))
    }
}

/// Whether a file with these first bytes is a PDF that this program wrote.
fn is_own_pdf(start: &[u8]) -> bool {
    let Some(rest) = start.strip_prefix(PDF_START) else { return false };
    PDF_PROPERTIES.iter().any(|property| rest.starts_with(property))
}

/// Whether a text is a result of `count`.
pub(super) fn is_count(text: &str) -> bool {
    let number = text.strip_suffix('+').unwrap_or(text);
    number.parse::<u64>().is_ok_and(|count| count.to_string() == number)
}

/// Whether a line draws a caption such as `Puzzle 3`. A PDF stores the caption in hexadecimal if it
/// contains a character beyond ASCII.
fn is_numbered_caption(line: &str) -> bool {
    // `Puzzle ` in hexadecimal, followed by the 3 that starts the code of every digit.
    const PUZZLE_IN_HEX: &str = "<50757A7A6C65203";
    let caption = line.split_once(['(', '>']).map_or("", |(_, caption)| caption);
    let number = ["Puzzle ", "Solution "].iter().find_map(|noun| caption.strip_prefix(noun));
    line.starts_with(PUZZLE_IN_HEX)
        || number.is_some_and(|number| number.starts_with(|first: char| first.is_ascii_digit()))
}

/// Whether a line sets the scale and position of a drawing. Each page starts with the same operator
/// to flip its y axis, and that line does not count.
fn starts_pdf_drawing(line: &str) -> bool {
    line.ends_with(" cm\n") && !line.starts_with("1 0 0 -1 ")
}

fn has_odd_quotes(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}
