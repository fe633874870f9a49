//! Writing results: formats, pages, and the files that they go to.

mod document;
mod file;
mod format;
mod guard;
mod mirror;
mod page;
mod record;
mod reply;

use std::sync::Arc;

use anyhow::{Context, Result};
use sudoku::printer::Booklet;

use self::document::Document;
pub(super) use self::file::discard_unfinished_file;
pub(super) use self::format::{Format, Style};
use self::guard::Guard;
use self::mirror::Mirror;
pub(super) use self::page::{Page, Spacing};
pub(super) use self::record::Record;
pub(super) use self::reply::{Reply, Report};
use super::console::{self, Console};
use super::flags::{CommonFlags, OutputFlags};
use super::input::{Inputs, Source};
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
        repeats_puzzles: bool,
    ) -> Result<Self> {
        let guard = Guard { format: style.format, repeats_puzzles };
        guard.keep_apart(flags.output.file(), inputs)?;
        let Some(folder) = &flags.output_dir else {
            return Self::new(&flags.output, style, console);
        };
        let mirror = Some((Mirror::plan(folder, inputs, guard)?, None));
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
