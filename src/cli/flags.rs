//! The flags that the commands share.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice as Escapes};
use anyhow::{Context, ensure};
use clap::{Args, ColorChoice, ValueEnum};
use sudoku::parser::ReadOptions;
use sudoku::printer::{Booklet, Look, Paper, PerPage, Title};
use sudoku::{Alphabet, Rule, Shape};

use super::format::Format;
use super::terminal;

// The flags of every command that reads puzzles.
#[derive(Args)]
pub(crate) struct CommonFlags {
    /// A file, a folder, a zip archive or a puzzle typed as text; use - for standard input [default: standard input]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    pub(crate) inputs: Vec<OsString>,

    /// The rows and columns of a box, such as 3x2. Puzzles of other sizes are not affected
    #[arg(long = "box", value_name = "RxC", help_heading = "Input")]
    shape: Option<Shape>,

    /// The symbols that stand for the digits, from the lowest to the highest, such as 0123456789ABCDEF
    #[arg(long, value_name = "SYMBOLS", help_heading = "Input")]
    alphabet: Option<Alphabet>,

    /// A comma-separated list of rules to add to every puzzle. Use classic to ignore a title or a file name that mentions a variant,
    /// or to keep the five grids of a samurai apart
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        ignore_case = true,
        help_heading = "Input"
    )]
    rules: Vec<RuleName>,

    /// Also read the pictures and PDFs in a folder. A picture that you name is always read
    #[arg(long, help_heading = "Input")]
    pictures: bool,

    #[command(flatten)]
    pub(crate) output: OutputFlags,

    /// Write one file of results for each input file, into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "output", value_hint = clap::ValueHint::DirPath, help_heading = "Output")]
    pub(crate) output_dir: Option<PathBuf>,

    /// Add the file and line of each puzzle to its result
    #[arg(long, help_heading = "Output")]
    pub(crate) with_source: bool,

    /// Keep the input's other data, such as the columns of a table, beside each result
    #[arg(long, help_heading = "Output")]
    pub(crate) keep: bool,

    #[command(flatten)]
    pub(crate) work: WorkFlags,
}

impl CommonFlags {
    pub(crate) fn read_options(&self) -> ReadOptions {
        let options = ReadOptions::new()
            .shape(self.shape)
            .alphabet(self.alphabet)
            .pictures(self.pictures)
            .timeout(self.work.timeout)
            .keep(self.keep);
        if self.rules.is_empty() {
            options
        } else {
            options.rules(self.rules.iter().filter_map(RuleName::rule))
        }
    }
}

/// The rules that are stated by their names alone.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum RuleName {
    Classic,
    Diagonal,
    Windoku,
    AntiKnight,
    AntiKing,
    NonConsecutive,
    Disjoint,
}

impl RuleName {
    pub(crate) fn rule(&self) -> Option<Rule> {
        self.to_possible_value()?.get_name().parse().ok()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputFlags {
    /// The format of the results
    #[arg(short, long, value_enum, default_value_t)]
    format: Format,

    /// Write the results to this file. An existing file is replaced only when the run is complete. A name that ends in .gz gives a compressed file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The heading of each page of a PDF [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// The number of puzzles on each page of a PDF [default: 4, or 1 for overlapping grids]
    #[arg(long, value_name = "1|2|4|6", value_parser = parse_per_page)]
    per_page: Option<PerPage>,

    /// The paper size of a PDF
    #[arg(long, value_enum, default_value_t = PaperName::A4, ignore_case = true)]
    paper: PaperName,

    /// When to use colour. With auto, the variables NO_COLOR, CLICOLOR_FORCE and TERM are obeyed
    #[arg(long, value_name = "WHEN", default_value_t)]
    color: ColorChoice,

    /// End with a summary, the time taken, the puzzles per second and the CPU instruction set
    #[arg(long, conflicts_with = "quiet")]
    pub(crate) stats: bool,

    /// Print errors, but no warnings, notes or summary
    #[arg(short, long)]
    pub(crate) quiet: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

fn parse_per_page(text: &str) -> Result<PerPage, &'static str> {
    match text {
        "1" => Ok(PerPage::One),
        "2" => Ok(PerPage::Two),
        "4" => Ok(PerPage::Four),
        "6" => Ok(PerPage::Six),
        _ => Err("expected 1, 2, 4 or 6"),
    }
}

impl OutputFlags {
    /// The format that `--format` names, or else the one that the output file's extension implies.
    pub(crate) fn format(&self) -> Format {
        let by_extension = self.file().and_then(Format::from_extension);
        by_extension.filter(|_| self.format == Format::Auto).unwrap_or(self.format)
    }

    /// Whether standard output gets a structured format, which any other text would corrupt.
    pub(crate) fn prints_document(&self) -> bool {
        self.file().is_none() && !self.format().is_plain_text()
    }

    /// Chooses colour and box drawing. `is_for_stdout` is false for results that go to files, which
    /// get colour only from `--color`.
    pub(crate) fn look(&self, is_for_stdout: bool) -> Look {
        let supports_escapes = is_for_stdout && io::stdout().is_terminal() && !terminal::is_dumb();
        let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty());
        let is_forced = || {
            variable("CLICOLOR_FORCE").is_some_and(|value| value != "0")
                && variable("NO_COLOR").is_none()
        };
        // On Windows, making one of these streams switches on the console's escape codes.
        let always = || AutoStream::always_ansi(io::stdout()).current_choice();
        let escapes = match self.color {
            ColorChoice::Always => always(),
            ColorChoice::Auto if is_for_stdout && is_forced() => always(),
            ColorChoice::Auto if supports_escapes => {
                AutoStream::auto(io::stdout()).current_choice()
            }
            _ => Escapes::Never,
        };
        Look::new().box_drawing(supports_escapes).color(escapes == Escapes::AlwaysAnsi)
    }

    pub(crate) fn booklet(&self) -> Booklet {
        let paper = match self.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        };
        let booklet = Booklet::new().paper(paper);
        self.per_page.map_or(booklet, |per_page| booklet.per_page(per_page))
    }

    /// The title of a PDF. Fails if `--title` cannot be printed, or if the output is not a PDF.
    pub(crate) fn title(&self) -> anyhow::Result<Title> {
        let Some(text) = &self.title else { return Ok(Title::default()) };
        ensure!(
            self.format() == Format::Pdf,
            "--title is only for a PDF; use -f pdf, or -o with a name that ends in .pdf"
        );
        text.parse().context("cannot use this --title")
    }

    /// The file to write, if it is not standard output.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.output
            .as_deref()
            .filter(|&path| ["-", "/dev/stdout"].iter().all(|name| path != Path::new(name)))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub(crate) struct WorkFlags {
    /// The number of threads [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = at_least_one::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,

    /// Give up on a puzzle, or on reading a page of a PDF, after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(crate) timeout: Option<Duration>,
}

impl WorkFlags {
    pub(crate) fn threads(&self) -> NonZeroUsize {
        static CORES: LazyLock<NonZeroUsize> =
            LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
        match self.threads {
            // Asking the system for the number of cores takes longer than solving a puzzle.
            Some(NonZeroUsize::MIN) => NonZeroUsize::MIN,
            requested => requested.unwrap_or(NonZeroUsize::MAX).min(*CORES),
        }
    }
}

pub(crate) fn at_least_one<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
