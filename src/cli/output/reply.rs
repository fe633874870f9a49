//! A command's answer to one puzzle, in whatever format the run writes.

use serde_json::Value;
use sudoku::parser::Entry;
use sudoku::printer::{Drawing, Figure, Look};
use sudoku::{Alphabet, Grid, Puzzle};

use super::format::{Format, Style};
use super::page::{Page, Spacing, end_line, place};
use super::record::Record;
use crate::cli::console::Warning;
use crate::cli::input::Source;
use crate::cli::pipeline::SendEarly;
use crate::cli::status::{Exit, Status};

/// A page is sent on when its text passes this, so that many results of one puzzle need no more memory.
const FULL_PAGE: usize = 1 << 20;

/// One result. Each format takes the parts that it has a place for.
#[derive(Clone, Copy)]
pub(in crate::cli) struct Report<'a> {
    pub(in crate::cli) status: Status,
    /// For JSON and CSV.
    pub(in crate::cli) solution: Option<&'a Grid>,
    pub(in crate::cli) message: Option<&'a str>,
    pub(in crate::cli) fields: &'a [Value],
    /// What the other formats show. Without it they show `line`, or else the status.
    pub(in crate::cli) figure: Option<Figure<'a>>,
    /// What `line` format has in place of the figure.
    pub(in crate::cli) line: Option<&'a str>,
    /// Words under the figure.
    pub(in crate::cli) caption: Option<&'a str>,
}

impl Report<'_> {
    #[inline]
    pub(in crate::cli) fn new(status: Status) -> Self {
        Self {
            status,
            solution: None,
            message: None,
            fields: &[],
            figure: None,
            line: None,
            caption: None,
        }
    }
}

pub(in crate::cli) struct Reply<'a> {
    page: &'a mut Page,
    style: &'a Style,
    source: &'a Source,
    entry: &'a Entry,
    pub(in crate::cli) format: Format,
    send_early: SendEarly<'a, Page>,
}

impl<'a> Reply<'a> {
    #[inline]
    pub(in crate::cli) fn new(
        page: &'a mut Page,
        style: &'a Style,
        source: &'a Source,
        entry: &'a Entry,
        is_lone: bool,
        send_early: SendEarly<'a, Page>,
    ) -> Self {
        Self {
            page,
            style,
            source,
            entry,
            format: style.format_for(source, entry, is_lone),
            send_early,
        }
    }

    #[inline]
    pub(in crate::cli) fn puzzle(&self) -> &'a Puzzle {
        &self.entry.puzzle
    }

    pub(in crate::cli) fn alphabet(&self) -> &'a Alphabet {
        &self.entry.alphabet
    }

    pub(in crate::cli) fn look(&self) -> Look {
        self.style.look
    }

    /// The puzzle, in its own symbols.
    #[inline]
    pub(in crate::cli) fn figure(&self) -> Figure<'a> {
        self.figure_of(&self.entry.puzzle)
    }

    /// Another grid, in the puzzle's symbols.
    #[inline]
    pub(in crate::cli) fn figure_of(&self, puzzle: &'a Puzzle) -> Figure<'a> {
        Figure::new(puzzle).alphabet(&self.entry.alphabet)
    }

    pub(in crate::cli) fn append_figure(&self, out: &mut Vec<u8>, figure: &Figure) {
        self.style.append_figure(out, self.format, figure);
    }

    pub(in crate::cli) fn draw(&mut self, drawing: Drawing) {
        self.page.drawings.push(drawing);
    }

    fn place(&self) -> String {
        place(self.source, self.entry.line)
    }

    /// Counts the puzzle. This is due once, however many results it has.
    #[inline]
    pub(in crate::cli) fn count(&mut self, status: Status, exit: Exit) {
        self.page.totals.count(status, exit);
    }

    /// Counts the puzzle and writes its one result.
    #[inline]
    pub(in crate::cli) fn conclude(&mut self, report: Report) {
        self.count(report.status, report.status.exit());
        self.write(report);
    }

    /// Concludes that the puzzle has no answer, and says why.
    pub(in crate::cli) fn refuse(&mut self, status: Status, message: &str) {
        self.conclude(Report { message: Some(message), ..Report::new(status) });
        self.error(status, message);
    }

    pub(in crate::cli) fn error(&mut self, status: Status, message: &str) {
        self.page.error(format!("{}: {}: {message}\n", self.place(), status.name()));
    }

    pub(in crate::cli) fn warn(&mut self, warning: Warning, message: &str) {
        self.page.warn(warning, || {
            format!("{}: warning: {message}\n", place(self.source, self.entry.line))
        });
    }

    /// Puts a blank line before the next result, if that is a line of text.
    pub(in crate::cli) fn set_apart(&mut self) {
        if self.format == Format::Line {
            self.page.begin(Spacing::Apart, Spacing::Close);
        }
    }

    #[inline(always)]
    pub(in crate::cli) fn write(&mut self, report: Report) {
        if self.format == Format::Line {
            self.write_line(&report)
        } else {
            self.write_other(&report)
        }
        if self.page.text.len() > FULL_PAGE {
            self.send_page();
        }
    }

    #[inline(always)]
    fn write_line(&mut self, report: &Report) {
        let out = self.page.begin(Spacing::Close, Spacing::Close);
        match (report.line, &report.figure) {
            (None, Some(figure)) => figure.append_line(out),
            (line, _) => out.extend_from_slice(line.unwrap_or(report.status.name()).as_bytes()),
        }
        end_line(out, self.style, self.source, self.entry.line);
    }

    fn write_other(&mut self, report: &Report) {
        if self.format.has_fields() {
            let record = Record {
                source: Some(&self.source.name),
                line: Some(self.entry.line),
                puzzle: Some(self.figure().to_string()),
                status: report.status,
                solution: report
                    .solution
                    .map(|solution| self.figure().filled(solution).to_string()),
                message: report.message,
                own: report.fields,
            };
            return self.page.record(self.style, record);
        }
        let without_figure =
            report.figure.is_none().then(|| report.line.unwrap_or(report.status.name()));
        let caption = report.caption.or(without_figure);
        if self.format.is_picture() {
            let drawing = report.figure.unwrap_or(self.figure()).draw();
            let source = self.style.with_source.then(|| self.place());
            let caption: Vec<&str> = source.as_deref().into_iter().chain(caption).collect();
            return self.draw(drawing.caption(&caption.join("\n")));
        }
        let (format, style) = (self.format, self.style);
        self.write_block(|out| {
            report.figure.iter().for_each(|figure| style.append_figure(out, format, figure));
            out.extend(caption.iter().flat_map(|caption| caption.bytes().chain([b'\n'])));
        });
    }

    /// Writes a result of several lines, apart from its neighbours.
    pub(in crate::cli) fn write_block(&mut self, append: impl FnOnce(&mut Vec<u8>)) {
        let heading = self.style.with_source.then(|| format!("# {}\n", self.place()));
        let out = self.page.begin(Spacing::Apart, Spacing::Apart);
        out.extend(heading.unwrap_or_default().bytes());
        append(out);
    }

    #[cold]
    fn send_page(&mut self) {
        let next = Page { source: self.page.source.clone(), ..Page::default() };
        (self.send_early)(std::mem::replace(self.page, next));
    }
}
