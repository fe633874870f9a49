//! The formats of results, and the names of their files.

use std::path::Path;

use clap::ValueEnum;

/// The extensions by which other programs expect something other than plain text.
const NOT_TEXT: &str = "svg pdf png jpg jpeg gif bmp tif tiff webp avif heic ps eps html htm xml \
                        xls xlsx ods doc docx odt rtf ppt pptx epub db sqlite parquet gz zip xz zst";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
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
    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "json" | "jsonl" => Some(Self::Json),
            "csv" => Some(Self::Csv),
            "svg" => Some(Self::Svg),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Auto | Self::Line | Self::Grid | Self::Plain => "txt",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Svg => "svg",
            Self::Pdf => "pdf",
        }
    }

    /// A warning, if the file's name promises something that this format is not.
    pub(crate) fn mismatch(self, file: &Path) -> Option<String> {
        let (end, own) = (file.extension()?.to_str()?.to_ascii_lowercase(), self.extension());
        let named = Self::of_file(file).is_some_and(|named| named != self && own != "txt");
        let own = own.replace("txt", "plain text");
        (named || end != own && NOT_TEXT.split(' ').any(|other| other == end))
            .then(|| format!("sudoku: warning: the .{end} file will hold {own}; see --format"))
    }

    pub(crate) fn is_plain_text(self) -> bool {
        matches!(self, Self::Auto | Self::Line | Self::Grid | Self::Plain)
    }

    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Pdf)
    }
}
