//! Which format a result is written in.

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::{ColorChoice, ValueEnum};
use sudoku::parser::{Entry, Layout};
use sudoku::printer::{Figure, Look};

use crate::cli::flags::OutputFlags;
use crate::cli::input::Source;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(in crate::cli) enum Format {
    /// For people: in kind with the input, or by the extension of --output
    #[default]
    Auto,
    /// One line for each puzzle
    Line,
    /// A boxed grid
    Grid,
    /// Rows of cells separated by spaces
    Plain,
    /// One object on each line
    Json,
    /// A header, then the same fields as json
    Csv,
    /// A picture
    Svg,
    /// Sheets to print
    Pdf,
}

impl Format {
    fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "json" | "jsonl" => Some(Self::Json),
            "csv" => Some(Self::Csv),
            "svg" => Some(Self::Svg),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Auto | Self::Line | Self::Grid | Self::Plain => "txt",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Svg => "svg",
            Self::Pdf => "pdf",
        }
    }

    pub(in crate::cli) fn has_fields(self) -> bool {
        matches!(self, Self::Json | Self::Csv)
    }

    /// Whether it is for people to read as text.
    pub(in crate::cli) fn is_text(self) -> bool {
        !self.has_fields() && !self.is_picture()
    }

    pub(in crate::cli) fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Pdf)
    }
}

/// How a run writes its results.
pub(in crate::cli) struct Style {
    pub(in crate::cli) format: Format,
    pub(super) with_source: bool,
    pub(super) look: Look,
    pub(in crate::cli) is_terminal: bool,
    /// The command's own fields in JSON and CSV.
    pub(super) fields: &'static [&'static str],
    to_folder: bool,
}

impl Style {
    pub(in crate::cli) fn new(
        flags: &OutputFlags,
        fields: &'static [&'static str],
        to_folder: bool,
    ) -> Self {
        let by_extension =
            flags.file().and_then(Format::of_file).filter(|_| flags.format == Format::Auto);
        let format = by_extension.unwrap_or(flags.format);
        let is_terminal = flags.file().is_none() && !to_folder && io::stdout().is_terminal();

        let color = match flags.color {
            ColorChoice::Auto => {
                is_terminal
                    && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
            }
            choice => choice == ColorChoice::Always,
        };
        let look = Look::new().box_drawing(is_terminal).color(color);
        Self { format, with_source: false, look, is_terminal, fields, to_folder }
    }

    /// Results from several inputs need their sources, unless each goes to its own file.
    pub(in crate::cli) fn set_inputs(
        &mut self,
        are_several: bool,
        with_source: bool,
        narrates: bool,
    ) {
        let needs_sources = self.format == Format::Auto && are_several && !self.to_folder;
        self.with_source = with_source || needs_sources;
        if self.format == Format::Auto && narrates {
            self.format = Format::Grid;
        } else if needs_sources {
            self.format = Format::Line;
        }
    }

    /// Appends a figure in one of the formats for people, with its last line ended.
    pub(in crate::cli) fn append_figure(&self, out: &mut Vec<u8>, format: Format, figure: &Figure) {
        match format {
            Format::Grid => figure.append_grid(out, self.look),
            Format::Plain => figure.append_plain(out),
            _ => {
                figure.append_line(out);
                out.push(b'\n');
            }
        }
    }

    /// The format for one puzzle: never `Auto`.
    #[inline]
    pub(super) fn format_for(&self, source: &Source, entry: &Entry, is_lone: bool) -> Format {
        match self.format {
            Format::Auto if entry.layout == Layout::Rows => Format::Grid,
            Format::Auto if self.is_terminal && (is_lone || source.is_typed()) => Format::Grid,
            Format::Auto => Format::Line,
            named => named,
        }
    }
}
