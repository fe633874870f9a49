//! One stream or file of results, from its header to its last page.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sudoku::printer::{self, Booklet, Drawing};

use super::file::{Destination, discard_unfinished_file};
use super::format::{Format, Style};
use super::page::{Page, Spacing};
use super::record::csv_header;

pub(super) struct Document<'a> {
    name: String,
    destination: Destination,
    style: &'a Style,
    /// The spacing after the last result, once there is one.
    last: Option<Spacing>,
    has_puzzles: bool,
    /// Pictures wait for the end, where their number decides the layout.
    drawings: Vec<Drawing>,
    answers: Vec<Drawing>,
}

impl<'a> Document<'a> {
    /// Without a path, it is standard output.
    pub(super) fn open(path: Option<&Path>, style: &'a Style) -> Result<Self> {
        let name = path.map_or("the output".into(), |path| path.to_string_lossy().into_owned());
        let destination = path
            .map_or(Ok(Destination::Stdout), Destination::open)
            .with_context(|| format!("cannot write {name}"))?;
        ensure!(
            style.format != Format::Pdf || !destination.is_terminal(),
            "a PDF is not written to a terminal; name a file with -o"
        );
        Ok(Self {
            name,
            destination,
            style,
            last: None,
            has_puzzles: false,
            drawings: Vec::new(),
            answers: Vec::new(),
        })
    }

    /// Takes all of a page but its text, and writes what must come before that.
    pub(super) fn begin(&mut self, page: &mut Page) -> Result<()> {
        self.has_puzzles |= page.totals.has_puzzles();
        self.drawings.append(&mut page.drawings);
        self.answers.append(&mut page.answers);
        let Some((first, last)) = page.edges else { return Ok(()) };
        match self.last.replace(last) {
            None => self.write_header(),
            Some(before) if before == Spacing::Apart || first == Spacing::Apart => {
                self.write(b"\n")
            }
            Some(_) => Ok(()),
        }
    }

    fn write_header(&mut self) -> Result<()> {
        if self.style.format == Format::Csv {
            self.write(csv_header(self.style.fields).as_bytes())
        } else {
            Ok(())
        }
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.destination.write(bytes).with_context(|| format!("cannot write {}", self.name))
    }

    /// Completes the document. If no puzzle was read, an old file stays as it was.
    pub(super) fn finish(mut self, booklet: &Booklet) -> Result<()> {
        if !self.has_puzzles {
            discard_unfinished_file();
            return Ok(());
        }
        match self.style.format {
            Format::Svg => {
                self.drawings.append(&mut self.answers);
                self.write(printer::svg(&self.drawings).as_bytes())?;
            }
            Format::Pdf => self.write(&booklet.pdf(&self.drawings, &self.answers))?,
            _ if self.last.is_none() => self.write_header()?,
            _ => {}
        }
        self.destination.commit().with_context(|| format!("cannot write {}", self.name))
    }
}
