//! The formats of results, and the names of their files.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::ValueEnum;

/// The extensions from which other programs expect something other than plain text.
const NON_TEXT_EXTENSIONS: &str = "svg pdf png jpg jpeg gif bmp tif tiff webp avif heic svgz ps eps html htm xml \
                        xls xlsx xlsm ods doc docx odt rtf ppt pptx epub db sqlite parquet \
                        zip tar tgz gz bz2 xz zst 7z rar";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// Chosen by the name of the --output file, or else like the input
    #[default]
    Auto,
    /// One line for each puzzle
    Line,
    /// A grid with borders
    Grid,
    /// Rows of cells separated by spaces
    Plain,
    /// One JSON object on each line
    Json,
    /// A header, and then a row for each puzzle with the same fields as json
    Csv,
    /// One picture of all the results
    Svg,
    /// Pages to print
    Pdf,
    /// A link on each line, to play the puzzle in a browser (only for convert and generate)
    Link,
}

impl Format {
    /// The format that a file's extension implies, if it implies one.
    pub(crate) fn from_extension(path: &Path) -> Option<Self> {
        match extension(path)?.as_str() {
            "json" | "jsonl" => Some(Self::Json),
            "csv" => Some(Self::Csv),
            "svg" => Some(Self::Svg),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Auto | Self::Line | Self::Grid | Self::Plain | Self::Link => "txt",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Svg => "svg",
            Self::Pdf => "pdf",
        }
    }

    /// Whether a file has the extension that some format gets in an output folder.
    pub(crate) fn has_result_extension(file: &Path) -> bool {
        Self::value_variants()
            .iter()
            .any(|format| file.extension() == Some(format.extension().as_ref()))
    }

    /// Returns a warning if the file's extension promises a different kind of content than this
    /// format. If the user chose no format, such an extension is an error.
    pub(crate) fn check_extension(self, file: &Path) -> Result<Option<String>> {
        let Some(found) = extension(file) else { return Ok(None) };
        let own = self.extension();
        let implies_other_format =
            Self::from_extension(file).is_some_and(|implied| implied != self);
        let is_wrong = implies_other_format
            || found != own && NON_TEXT_EXTENSIONS.split(' ').any(|other| other == found);
        ensure!(
            !is_wrong || self != Self::Auto,
            "a .{found} file cannot be written; name one that ends in .txt, .csv, .json, .jsonl, .svg \
             or .pdf, with .gz after that to compress it"
        );
        let own = own.replace("txt", "plain text");
        Ok(is_wrong
            .then(|| format!("sudoku: warning: the .{found} file will hold {own}, as --format asks; change the format or the name to make them agree")))
    }

    pub(crate) fn is_plain_text(self) -> bool {
        matches!(self, Self::Auto | Self::Line | Self::Grid | Self::Plain | Self::Link)
    }

    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Pdf)
    }
}

pub(crate) fn is_compressed(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// A file's extension in lower case, or the one before `.gz`.
fn extension(file: &Path) -> Option<String> {
    let file = if is_compressed(file) { Path::new(file.file_stem()?) } else { file };
    Some(file.extension()?.to_str()?.to_ascii_lowercase())
}
