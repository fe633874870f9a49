//! Lays out drawings on the pages of a PDF.

use std::io::{self, Write};

use pdf_writer::{Content, Str, types::LineCapStyle};

use super::drawing::Drawing;
use super::pdf_file::{self, FONTS};
use super::pdf_font::{self, advance_width, bold_width};
use super::stroke::{Anchor, BLACK, Color, DASH, Point, SIDE, Stroke, THIN};
use super::title::{Heading, LINE_SPACING, Title};

/// The margin of a page, in points.
const MARGIN: f32 = 45.0;
/// The space between grids, in points.
const GUTTER: f32 = 28.0;
/// The height of the space for a heading or a page number, in points.
const HEADING_HEIGHT: f32 = 30.0;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// How many grids a page holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerPage {
    /// One, as wide as the page.
    One,
    /// Two, one above the other.
    Two,
    /// Two rows of two.
    #[default]
    Four,
    /// Three rows of two.
    Six,
}

impl PerPage {
    fn columns_and_rows(self) -> (usize, usize) {
        match self {
            Self::One => (1, 1),
            Self::Two => (1, 2),
            Self::Four => (2, 2),
            Self::Six => (2, 3),
        }
    }
}

/// The layout of printed sheets.
///
/// ```
/// use sudoku::{Puzzle, printer::{Booklet, Figure, PerPage}};
///
/// let puzzle: Puzzle = "...3..4114..3...".parse()?;
/// let pdf = Booklet::new().per_page(PerPage::One).pdf(&[Figure::new(&puzzle).draw()], &[]);
/// assert!(pdf.starts_with(b"%PDF-"));
/// # Ok::<(), sudoku::parser::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Booklet {
    paper: Paper,
    per_page: Option<PerPage>,
}

impl Booklet {
    /// Four grids on each A4 page. A puzzle of overlapping grids has a page to itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the paper.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Chooses how many puzzles a page holds. Answers always come six to a page, or two if their
    /// grids overlap.
    pub fn per_page(self, per_page: PerPage) -> Self {
        Self { per_page: Some(per_page), ..self }
    }

    /// Whether the fonts of a PDF have this character. A caption shows `?` in place of any other.
    pub fn can_show(character: char) -> bool {
        pdf_font::encode(character).is_some()
    }

    /// A PDF of the puzzles, with any answers on pages of their own at the back.
    pub fn pdf(&self, puzzles: &[Drawing], answers: &[Drawing]) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_pdf(puzzles, answers, &mut bytes).expect("no PDF in memory is too long");
        bytes
    }

    /// Like [`Booklet::pdf`], but it writes each page as it is made. Fails if the PDF would exceed
    /// 10 GB.
    pub fn write_pdf(
        &self,
        puzzles: &[Drawing],
        answers: &[Drawing],
        out: impl Write,
    ) -> io::Result<()> {
        self.write_titled_pdf(&Title::default(), puzzles, answers, out)
    }

    /// Like [`Booklet::write_pdf`], with this title on every page and in the document's properties.
    pub fn write_titled_pdf(
        &self,
        title: &Title,
        puzzles: &[Drawing],
        answers: &[Drawing],
        out: impl Write,
    ) -> io::Result<()> {
        // For each part of the book: how many single grids a page holds, and how many large drawings.
        let for_puzzles = self.per_page.map_or([PerPage::Four, PerPage::One], |chosen| [chosen; 2]);
        let parts = [
            (&title.above_puzzles, puzzles, for_puzzles),
            (&title.above_solutions, answers, [PerPage::Six, PerPage::Two]),
        ];
        let mut sheets = Vec::new();
        for (heading, drawings, per_page) in parts {
            for alike in drawings.chunk_by(|a, b| a.is_large() == b.is_large()) {
                let per_page = per_page[usize::from(alike[0].is_large())];
                let (columns, rows) = per_page.columns_and_rows();
                sheets.extend(alike.chunks(columns * rows).map(|sheet| (heading, sheet, per_page)));
            }
        }
        // With no drawings at all, the PDF gets one blank page.
        let page = |index: usize| match sheets.get(index) {
            Some(&(heading, sheet, per_page)) => self.page(index + 1, heading, sheet, per_page),
            None => Content::new(),
        };
        pdf_file::write_pages(
            (0..sheets.len().max(1)).map(page),
            self.page_size(),
            &title.name,
            out,
        )
    }

    fn page_size(&self) -> (f32, f32) {
        match self.paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        }
    }

    fn page(
        &self,
        number: usize,
        heading: &Heading,
        sheet: &[Drawing],
        per_page: PerPage,
    ) -> Content {
        let (columns, rows) = per_page.columns_and_rows();
        let (width, height) = self.page_size();
        let slot_width = (width - 2.0 * MARGIN + GUTTER) / columns as f32;
        let slot_height = (height - 2.0 * MARGIN - HEADING_HEIGHT) / rows as f32;
        let mut page = Content::new();
        // From here on y runs downwards, as in a drawing.
        page.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
        draw_heading(&mut page, heading, width / 2.0);
        let footer = (width / 2.0, height - MARGIN + HEADING_HEIGHT / 2.0);
        draw_text(&mut page, Anchor::Middle, footer, 9.0, false, [0x60; 3], &number.to_string());
        let tallest = sheet.iter().map(Drawing::height).fold(SIDE, f32::max);
        let widest = sheet.iter().map(Drawing::width).fold(SIDE, f32::max);
        let scale = ((slot_width - GUTTER) / widest).min((slot_height - GUTTER / 2.0) / tallest);
        for (index, drawing) in sheet.iter().enumerate() {
            let x = MARGIN - GUTTER / 2.0
                + (index % columns) as f32 * slot_width
                + (slot_width - scale * drawing.width()) / 2.0;
            let y = MARGIN
                + HEADING_HEIGHT
                + (index / columns) as f32 * slot_height
                + (slot_height - scale * tallest) / 2.0;
            page.save_state().transform([scale, 0.0, 0.0, scale, x, y]);
            drawing.strokes().for_each(|stroke| draw(&mut page, &stroke));
            page.restore_state();
        }
        page
    }
}

/// Draws the lines of a heading, which extend equally far above and below the place of a single
/// line.
fn draw_heading(page: &mut Content, heading: &Heading, centre: f32) {
    let size = f32::from(heading.font_size);
    let middle_line = (heading.lines.len() as f32 - 1.0) / 2.0;
    for (index, line) in heading.lines.iter().enumerate() {
        let left = centre - size * line.chars().map(bold_width).sum::<f32>() / 2.0;
        let baseline =
            MARGIN + HEADING_HEIGHT / 3.0 + (index as f32 - middle_line) * LINE_SPACING * size;
        draw_text(page, Anchor::Start, (left, baseline), size, true, BLACK, line);
    }
}

fn draw(page: &mut Content, stroke: &Stroke) {
    match *stroke {
        Stroke::Fill { x, y, side, color } => {
            let [red, green, blue] = rgb_fractions(color);
            page.set_fill_rgb(red, green, blue).rect(x, y, side, side).fill_nonzero();
        }
        Stroke::Line { from, to, width, color } => {
            let [red, green, blue] = rgb_fractions(color);
            page.set_stroke_rgb(red, green, blue)
                .set_line_width(width)
                .move_to(from.0, from.1)
                .line_to(to.0, to.1)
                .stroke();
        }
        Stroke::Dashes { from, to } => {
            page.save_state().set_dash_pattern([DASH], 0.0);
            draw(page, &Stroke::Line { from, to, width: THIN, color: BLACK });
            page.restore_state();
        }
        // A line of zero length with round caps is a disc.
        Stroke::Disc { centre, radius, color } => {
            page.save_state().set_line_cap(LineCapStyle::RoundCap);
            draw(page, &Stroke::Line { from: centre, to: centre, width: 2.0 * radius, color });
            page.restore_state();
        }
        Stroke::Curve { from, via, to, width, color, dashed } => {
            // PDF has only cubic curves. These two control points give the same curve as the
            // quadratic one.
            let control_point =
                |end: Point| ((end.0 + 2.0 * via.0) / 3.0, (end.1 + 2.0 * via.1) / 3.0);
            let (first, second) = (control_point(from), control_point(to));
            let [red, green, blue] = rgb_fractions(color);
            page.save_state().set_dash_pattern(dashed.then_some(DASH), 0.0);
            page.set_stroke_rgb(red, green, blue).set_line_width(width).move_to(from.0, from.1);
            page.cubic_to(first.0, first.1, second.0, second.1, to.0, to.1)
                .stroke()
                .restore_state();
        }
        Stroke::Text { anchor, x, y, size, bold, color, ref text } => {
            draw_text(page, anchor, (x, y), size, bold, color, text)
        }
    }
}

fn draw_text(
    page: &mut Content,
    anchor: Anchor,
    (x, baseline): Point,
    size: f32,
    bold: bool,
    color: Color,
    text: &str,
) {
    let encoded: Vec<u8> =
        text.chars().map(|character| pdf_font::encode(character).unwrap_or(b'?')).collect();
    let width = size * encoded.iter().map(|&byte| advance_width(byte)).sum::<f32>();
    let left = if anchor == Anchor::Middle { x - width / 2.0 } else { x };
    let [red, green, blue] = rgb_fractions(color);
    page.begin_text().set_fill_rgb(red, green, blue).set_font(FONTS[usize::from(bold)], size);
    page.set_text_matrix([1.0, 0.0, 0.0, -1.0, left, baseline]).show(Str(&encoded)).end_text();
}

/// The components of a colour, each from 0 to 1.
fn rgb_fractions(color: Color) -> [f32; 3] {
    color.map(|level| f32::from(level) / 255.0)
}
