//! Writing results: formats, pages, and the files that they go to.

mod document;
mod file;
mod format;
mod mirror;
mod page;
mod record;
mod reply;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use sudoku::parser::Reader;
use sudoku::printer::Booklet;

use self::document::Document;
pub(super) use self::file::discard_unfinished_file;
pub(super) use self::format::{Format, Style};
use self::mirror::Mirror;
pub(super) use self::page::{Page, Spacing};
pub(super) use self::record::Record;
pub(super) use self::reply::{Reply, Report};
use super::console::{self, Console};
use super::flags::{CommonFlags, OutputFlags};
use super::input::{FileId, Inputs, Source};
use super::status::Totals;

/// Takes the pages of a run in order.
pub(super) struct Output<'a> {
    style: &'a Style,
    booklet: Booklet,
    document: Option<Document<'a>>,
    /// With `--output-dir`: the folder, and the input that the document is for.
    mirror: Option<(Mirror, Option<Arc<Source>>)>,
    totals: Totals,
    console: Console,
}

impl<'a> Output<'a> {
    /// Opens the file or standard output at once, so that no work is lost to a bad path.
    pub(super) fn new(flags: &OutputFlags, style: &'a Style, console: Console) -> Result<Self> {
        let document = Some(Document::open(flags.file(), style)?);
        Ok(Self {
            style,
            booklet: flags.booklet(),
            document,
            mirror: None,
            totals: Totals::default(),
            console,
        })
    }

    /// Like `new`, but it keeps the inputs and the output apart.
    pub(super) fn for_inputs(
        flags: &CommonFlags,
        style: &'a Style,
        inputs: &mut Inputs,
        console: Console,
        writes_no_puzzles: bool,
    ) -> Result<Self> {
        let own_file =
            flags.output.file().map_or_else(|| FileId::of_stream(io::stdout()), FileId::of_path);
        if let Some(source) = own_file.as_ref().and_then(|file| inputs.find(file)) {
            bail!("the output would replace the input {}; write to another file", source.name);
        }
        let is_foreign = |path: &Path| is_foreign(path, style.format, writes_no_puzzles);
        if let Some(path) =
            flags.output.file().filter(|path| inputs.folders_hold(path) && is_foreign(path))
        {
            bail!("the output would replace the input {}; write to another file", path.display());
        }
        inputs.leave_out(own_file.into_iter().chain(FileId::of_stream(io::stderr())));
        let Some(folder) = &flags.output_dir else {
            return Self::new(&flags.output, style, console);
        };
        let mirror = Some((Mirror::plan(folder, style.format, inputs, is_foreign)?, None));
        Ok(Self {
            style,
            booklet: flags.output.booklet(),
            document: None,
            mirror,
            totals: Totals::default(),
            console,
        })
    }

    /// Writes a page. If that fails, the run ends here.
    pub(super) fn deliver(&mut self, page: Page) {
        if let Err(error) = self.write(page) {
            self.console.progress.finish();
            super::fail(&error);
        }
    }

    fn write(&mut self, mut page: Page) -> Result<()> {
        self.totals.add(&page.totals);
        self.console.count_warnings(page.warnings);
        self.console.progress.set_done(self.totals.records());
        if page.totals.records() > 0 || page.edges.is_some() {
            self.turn_to(page.source.take())?;
        }
        let remarks = std::mem::take(&mut page.remarks).into_iter();
        let remarks: Vec<(usize, String)> =
            remarks.filter_map(|(at, remark)| Some((at, self.console.admit(remark)?))).collect();
        if self.style.is_piped && !page.text.is_empty() {
            // Whatever reads the pipe may now write to the spinner's terminal.
            self.console.progress.hush();
        }
        match &mut self.document {
            // On a terminal, each remark follows the result that it is about.
            Some(document) if self.style.is_terminal => self.console.progress.aside(|| {
                document.begin(&mut page)?;
                let mut written = 0;
                for (at, remark) in remarks {
                    document.write(&page.text[std::mem::replace(&mut written, at)..at])?;
                    console::say(&remark);
                }
                document.write(&page.text[written..])
            }),
            document => {
                if let Some(document) = document {
                    document.begin(&mut page)?;
                    document.write(&page.text)?;
                }
                self.console
                    .say(&remarks.into_iter().map(|(_, remark)| remark).collect::<String>());
                Ok(())
            }
        }
    }

    /// With `--output-dir`, completes the last input's file and starts the one for `source`.
    ///
    /// A file that cannot be opened is reported, and the run goes on.
    fn turn_to(&mut self, source: Option<Arc<Source>>) -> Result<()> {
        let (Some((mirror, current)), Some(source)) = (&mut self.mirror, source) else {
            return Ok(());
        };
        if current.as_ref().is_some_and(|current| Arc::ptr_eq(current, &source)) {
            return Ok(());
        }
        self.document.take().map_or(Ok(()), |document| document.finish(&self.booklet))?;
        let path = mirror.path_for(&source);
        *current = Some(source);
        let open = || {
            if let Some(folder) = path.parent() {
                std::fs::create_dir_all(folder)
                    .with_context(|| format!("cannot make the folder {}", folder.display()))?;
            }
            Document::open(Some(&path), self.style)
        };
        match open() {
            Ok(document) => self.document = Some(document),
            Err(error) => {
                self.totals.count_failed_file();
                self.console.say(&console::describe_failure(&error));
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<(Totals, Console)> {
        self.console.progress.finish();
        self.document.map_or(Ok(()), |document| document.finish(&self.booklet))?;
        Ok((self.totals, self.console))
    }
}

/// Whether an existing file among the inputs is someone's puzzles, rather than an earlier result.
fn is_foreign(path: &Path, format: Format, writes_no_puzzles: bool) -> bool {
    let first_puzzle = || Reader::new(File::open(path).ok()?).next()?.ok();
    let starts_unsolved =
        || path.is_file() && first_puzzle().is_some_and(|entry| !entry.puzzle.givens().is_full());
    let is_our_table = || {
        let mut start = [0; 9];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && [b"{\"source\"", b"source,li"].contains(&&start)
    };
    starts_unsolved() && if format.has_fields() { !is_our_table() } else { writes_no_puzzles }
}
