//! The title of a book, and how it is fitted to the top of a page.

use std::str::FromStr;

use super::pdf_font;

/// The width and the height of the space for a heading, in points. It fits every size of paper.
const WIDTH: f32 = 505.0;
const HEIGHT: f32 = 44.0;

/// The font sizes that a heading may have, in points.
const MAX_FONT_SIZE: u8 = 18;
const MIN_FONT_SIZE: u8 = 9;

/// The distance between two lines, as a multiple of the font size.
pub(super) const LINE_SPACING: f32 = 1.2;

const DEFAULT_NAME: &str = "Sudoku";
const SOLUTIONS: &str = "Solutions";

/// A title that the pages of a [`Booklet`](super::Booklet) can show in full.
///
/// A line break starts a new line, and a long title is set smaller and wrapped. An empty title
/// leaves the pages of puzzles without a heading. The default heads them with the word "Sudoku".
///
/// ```
/// use sudoku::printer::{Title, TitleError};
///
/// assert!("Noël 2026".parse::<Title>().is_ok());
/// assert_eq!("数独".parse::<Title>(), Err(TitleError::Character('数')));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Title {
    /// The title in the properties of the document.
    pub(super) name: String,
    pub(super) above_puzzles: Heading,
    pub(super) above_solutions: Heading,
}

/// Why a text cannot be a [`Title`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TitleError {
    /// The fonts do not have this character.
    #[error(
        "the fonts of a PDF cannot show {0:?} (U+{code:04X}); use only Western European letters and signs",
        code = u32::from(*.0)
    )]
    Character(char),
    /// The text does not fit even in the smallest font size.
    #[error(
        "the title does not fit at the top of a page, which has room for three lines of about 100 characters; shorten it"
    )]
    TooLong,
}

impl Default for Title {
    fn default() -> Self {
        let heading = |text: &str| Heading { lines: vec![text.into()], font_size: MAX_FONT_SIZE };
        Self {
            name: DEFAULT_NAME.into(),
            above_puzzles: heading(DEFAULT_NAME),
            above_solutions: heading(SOLUTIONS),
        }
    }
}

impl FromStr for Title {
    type Err = TitleError;

    fn from_str(text: &str) -> Result<Self, TitleError> {
        let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
        let mut characters = lines.iter().flat_map(|line| line.chars());
        if let Some(missing) = characters.find(|&character| pdf_font::encode(character).is_none()) {
            return Err(TitleError::Character(missing));
        }
        Ok(Self {
            name: if lines.is_empty() { DEFAULT_NAME.into() } else { lines.join(" ") },
            above_puzzles: Heading::fit(&lines)?,
            above_solutions: Heading::fit(&[&lines[..], &[SOLUTIONS]].concat())?,
        })
    }
}

/// The lines at the top of a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Heading {
    pub(super) lines: Vec<String>,
    pub(super) font_size: u8,
}

impl Heading {
    /// Wraps the lines, in the largest font size at which they fit.
    fn fit(lines: &[&str]) -> Result<Self, TitleError> {
        let mut wrapped = (MIN_FONT_SIZE..=MAX_FONT_SIZE).rev().map(|font_size| Self {
            lines: lines.iter().flat_map(|line| wrap(line, font_size.into())).collect(),
            font_size,
        });
        wrapped.find(|heading| heading.height() <= HEIGHT).ok_or(TitleError::TooLong)
    }

    fn height(&self) -> f32 {
        self.lines.len() as f32 * LINE_SPACING * f32::from(self.font_size)
    }
}

/// Breaks a line at its spaces so that it fits the page. A word that is wider than the page is
/// broken too.
fn wrap(mut line: &str, font_size: f32) -> Vec<String> {
    let mut lines = Vec::new();
    while let Some(overflow) = first_overflow(line, font_size) {
        let is_at_space = line[overflow..].starts_with(' ');
        let end = line[..overflow].rfind(' ').filter(|_| !is_at_space).unwrap_or(overflow);
        lines.push(line[..end].trim_end().into());
        line = line[end..].trim_start();
    }
    lines.push(line.into());
    lines
}

/// The offset of the first character that does not fit on a line.
fn first_overflow(line: &str, font_size: f32) -> Option<usize> {
    let mut width = 0.0;
    line.char_indices().find_map(|(offset, character)| {
        width += font_size * pdf_font::bold_width(character);
        (width > WIDTH).then_some(offset)
    })
}
