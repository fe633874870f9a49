//! One stream or file of results, from its header to its last picture.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::destination::Destination;
use super::guard::Guard;
use super::replacement::Replacement;
use crate::cli::format::Format;
use crate::cli::render::{CsvHeader, PictureDocument, Renderer};

/// Small writes are gathered up to this size. A whole chunk of lines is larger, and is not copied.
const BUFFER_BYTES: usize = 32 << 10;

pub(super) struct Sink {
    pub(super) name: String,
    out: BufWriter<Destination>,
    /// The header, until it is written before the first text.
    csv_header: Option<CsvHeader>,
    has_text: bool,
    /// Whether a blank line must separate the next text from the text before it.
    pub(super) needs_blank_line: bool,
    pub(super) has_puzzles: bool,
    /// Whether an input could not be read to its end.
    pub(super) is_partial: bool,
    pub(super) document: PictureDocument,
    guard: Option<Guard>,
}

impl Sink {
    /// Opens the file at `path`, or standard output if there is no path.
    pub(super) fn open(
        path: Option<&Path>,
        guard: Option<Guard>,
        renderer: &Renderer,
    ) -> Result<Self> {
        let name = path.map_or("the output".into(), |path| path.to_string_lossy().into_owned());
        let destination = path
            .map_or(Ok(Destination::Stdout), Destination::open)
            .with_context(|| cannot_write(&name))?;
        ensure!(
            renderer.format != Format::Pdf || !destination.is_terminal(),
            "a PDF cannot be shown in a terminal; name a file with -o, as in -o puzzles.pdf"
        );
        Ok(Self {
            name,
            out: BufWriter::with_capacity(BUFFER_BYTES, destination),
            csv_header: renderer.csv_header(),
            has_text: false,
            needs_blank_line: false,
            has_puzzles: false,
            is_partial: false,
            document: renderer.document(),
            guard,
        })
    }

    pub(super) fn write(&mut self, text: &[u8]) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        if std::mem::take(&mut self.needs_blank_line) && self.has_text {
            self.out.write_all(b"\n")?;
        }
        self.has_text = true;
        write_csv_header(self.csv_header.take(), &mut self.out)?;
        self.out.write_all(text)
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Completes the output, and returns its file if that is to be committed. If no puzzle was
    /// read, an existing file stays as it was.
    pub(super) fn finish(mut self) -> Result<Option<Replacement>> {
        let finish = || -> io::Result<Option<Replacement>> {
            if self.has_puzzles {
                write_csv_header(self.csv_header, &mut self.out)?;
                self.document.write(&mut self.out)?;
            }
            self.out.flush()?;
            let Some(mut new) = self.out.into_inner()?.finish()? else { return Ok(None) };
            if let Some(guard) = self.guard {
                guard.check(&mut new)?;
            }
            Ok(self.has_puzzles.then_some(new))
        };
        finish().with_context(|| cannot_write(&self.name))
    }
}

fn write_csv_header(csv_header: Option<CsvHeader>, out: &mut impl Write) -> io::Result<()> {
    csv_header.map_or(Ok(()), |csv_header| out.write_all(&csv_header.text()))
}

pub(super) fn cannot_write(name: &str) -> String {
    format!("cannot write {name}")
}
