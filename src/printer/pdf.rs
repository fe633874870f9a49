//! Drawings as sheets to print.

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::drawing::{Color, Drawing, SIDE, Stroke};

/// In points: the edge of a page, the space between grids, and the band for a heading or page number.
const MARGIN: f32 = 45.0;
const GUTTER: f32 = 28.0;
const BAND: f32 = 30.0;

/// Every PDF reader has these fonts, so none is embedded.
const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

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
    per_page: PerPage,
}

impl Booklet {
    /// Four grids on each A4 page.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the paper.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Chooses how many puzzles a page holds. Answers always come six to a page.
    pub fn per_page(self, per_page: PerPage) -> Self {
        Self { per_page, ..self }
    }

    /// A PDF of the puzzles, with any answers on pages of their own at the back.
    pub fn pdf(&self, puzzles: &[Drawing], answers: &[Drawing]) -> Vec<u8> {
        let mut pages = Vec::new();
        self.lay_out("Sudoku", puzzles, self.per_page, &mut pages);
        self.lay_out("Solutions", answers, PerPage::Six, &mut pages);
        if pages.is_empty() {
            pages.push(Content::new());
        }
        self.bind(pages)
    }

    fn page_size(&self) -> (f32, f32) {
        match self.paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        }
    }

    fn lay_out(
        &self,
        heading: &str,
        drawings: &[Drawing],
        per_page: PerPage,
        pages: &mut Vec<Content>,
    ) {
        let (columns, rows) = match per_page {
            PerPage::One => (1, 1),
            PerPage::Two => (1, 2),
            PerPage::Four => (2, 2),
            PerPage::Six => (2, 3),
        };
        let (width, height) = self.page_size();
        let slot_width = (width - 2.0 * MARGIN + GUTTER) / columns as f32;
        let slot_height = (height - 2.0 * MARGIN - BAND) / rows as f32;
        for sheet in drawings.chunks(columns * rows) {
            let mut page = Content::new();
            // From here on y runs downwards, as in a drawing.
            page.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
            text(&mut page, (width / 2.0, MARGIN + BAND / 3.0), 18.0, true, [0; 3], heading);
            text(
                &mut page,
                (width / 2.0, height - MARGIN + BAND / 2.0),
                9.0,
                false,
                [0x60; 3],
                &(pages.len() + 1).to_string(),
            );
            let tallest = sheet.iter().map(Drawing::height).fold(SIDE, f32::max);
            let scale = ((slot_width - GUTTER) / SIDE).min((slot_height - GUTTER / 2.0) / tallest);
            for (nth, drawing) in sheet.iter().enumerate() {
                let x = MARGIN - GUTTER / 2.0
                    + (nth % columns) as f32 * slot_width
                    + (slot_width - scale * SIDE) / 2.0;
                let y = MARGIN
                    + BAND
                    + (nth / columns) as f32 * slot_height
                    + (slot_height - scale * tallest) / 2.0;
                page.save_state().transform([scale, 0.0, 0.0, scale, x, y]);
                drawing.strokes.iter().for_each(|stroke| draw(&mut page, stroke));
                page.restore_state();
            }
            pages.push(page);
        }
    }

    fn bind(&self, pages: Vec<Content>) -> Vec<u8> {
        let mut next = Ref::new(1);
        let (catalog, tree, info, fonts) =
            (next.bump(), next.bump(), next.bump(), FONTS.map(|name| (name, next.bump())));
        let ids: Vec<(Ref, Ref)> = pages.iter().map(|_| (next.bump(), next.bump())).collect();
        let (width, height) = self.page_size();
        let mut pdf = Pdf::new();
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(info).title(TextStr("Sudoku"));
        pdf.pages(tree).kids(ids.iter().map(|&(page, _)| page)).count(ids.len() as i32);
        for (name, id) in fonts {
            pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
        }
        for (content, (id, content_id)) in pages.into_iter().zip(ids) {
            let mut page = pdf.page(id);
            page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content_id);
            page.resources().fonts().pairs(fonts);
            page.finish();
            pdf.stream(content_id, &content.finish());
        }
        pdf.finish()
    }
}

fn draw(page: &mut Content, stroke: &Stroke) {
    match *stroke {
        Stroke::Fill { x, y, side, color } => {
            let [red, green, blue] = shares(color);
            page.set_fill_rgb(red, green, blue).rect(x, y, side, side).fill_nonzero();
        }
        Stroke::Line { from, to, width, color } => {
            let [red, green, blue] = shares(color);
            page.set_stroke_rgb(red, green, blue)
                .set_line_width(width)
                .move_to(from.0, from.1)
                .line_to(to.0, to.1)
                .stroke();
        }
        Stroke::Text { x, y, size, bold, color, text: ref words } => {
            text(page, (x, y), size, bold, color, words)
        }
    }
}

fn text(
    page: &mut Content,
    (centre, baseline): (f32, f32),
    size: f32,
    bold: bool,
    color: Color,
    words: &str,
) {
    let latin: Vec<u8> = words
        .chars()
        .map(|c| u8::try_from(c).ok().filter(|_| !c.is_control()).unwrap_or(b'?'))
        .collect();
    let width = size * latin.iter().map(|&byte| advance(byte)).sum::<f32>();
    let [red, green, blue] = shares(color);
    page.begin_text().set_fill_rgb(red, green, blue).set_font(FONTS[usize::from(bold)], size);
    page.set_text_matrix([1.0, 0.0, 0.0, -1.0, centre - width / 2.0, baseline])
        .show(Str(&latin))
        .end_text();
}

/// The width of a character in Helvetica, as a share of its size: exact for digits, near for the rest.
fn advance(character: u8) -> f32 {
    match character {
        b' ' | b'.' | b',' | b':' | b';' | b'/' | b'I' | b'f' | b't' | 0xb7 => 0.278,
        b'i' | b'j' | b'l' | b'\'' => 0.222,
        b'r' | b'(' | b')' | b'-' => 0.333,
        b'm' | b'M' | b'W' => 0.85,
        b'J' => 0.556,
        b'A'..=b'Z' | b'w' => 0.7,
        _ => 0.556,
    }
}

fn shares(color: Color) -> [f32; 3] {
    color.map(|level| f32::from(level) / 255.0)
}
