//! Pictures for the tests: grids are set on a page, and the page is photographed.

use std::io::Cursor;

use image::imageops::{self, interpolate_bilinear};
use image::{ImageFormat, Rgb, RgbImage};
use pdf_writer::{Name, Rect, Ref};
use rand::RngExt;

use crate::rendering::drawn;
use crate::support::Random;

/// The side of the page, in points and in pixels.
const SIDE: f32 = 700.0;

pub(crate) const FONTS: [&str; 4] = ["Helvetica", "Helvetica-Bold", "Times-Roman", "Courier"];

/// Red, green and blue from 0 to 1, as a PDF writes them.
pub(crate) const BLACK: &str = "0 0 0";
pub(crate) const WHITE: &str = "1 1 1";

pub(crate) struct Page {
    content: String,
    /// The top left corner of the grid that is being set, the side of its cells, and its size.
    place: (f32, f32, f32, usize),
}

impl Page {
    pub(crate) fn new(paper: &str) -> Self {
        Self { content: format!("{paper} rg 0 0 {SIDE} {SIDE} re f\n"), place: (0.0, 0.0, 0.0, 0) }
            .at(130.0, 130.0, 440.0, 9)
    }

    /// A black puzzle in the middle of a white page.
    pub(crate) fn of(puzzle: &str) -> Self {
        Self::new(WHITE)
            .at(130.0, 130.0, 440.0, puzzle.len().isqrt())
            .lines(BLACK)
            .digits(puzzle, 0, BLACK)
    }

    pub(crate) fn at(self, left: f32, top: f32, side: f32, size: usize) -> Self {
        Self { place: (left, SIDE - top, side / size as f32, size), ..self }
    }

    fn point(&self, across: f32, down: f32) -> String {
        format!("{} {}", self.place.0 + across * self.place.2, self.place.1 - down * self.place.2)
    }

    pub(crate) fn lines(self, ink: &str) -> Self {
        self.lines_of_widths(ink, 1, 3)
    }

    pub(crate) fn lines_of_widths(mut self, ink: &str, thin: u32, thick: u32) -> Self {
        let size = self.place.3;
        let box_rows = (1..=size.isqrt()).rfind(|&it| size.is_multiple_of(it)).unwrap();
        for nth in 0..=size {
            let (at, end) = (nth as f32, size as f32);
            for (from, to, step) in
                [((0.0, at), (end, at), box_rows), ((at, 0.0), (at, end), size / box_rows)]
            {
                let (from, to) = (self.point(from.0, from.1), self.point(to.0, to.1));
                self.content += &format!(
                    "{ink} RG {} w {from} m {to} l S\n",
                    if nth % step == 0 { thick } else { thin }
                );
            }
        }
        self
    }

    pub(crate) fn shade(mut self, paper: &str, is_shaded: impl Fn(usize) -> bool) -> Self {
        let (.., cell, size) = self.place;
        for nth in (0..size * size).filter(|&it| is_shaded(it)) {
            let corner = self.point((nth % size) as f32, (nth / size + 1) as f32);
            self.content += &format!("{paper} rg {corner} {cell} {cell} re f\n");
        }
        self
    }

    pub(crate) fn digits(self, cells: &str, font: usize, ink: &str) -> Self {
        self.digits_of_height(cells, 0.7, font, ink)
    }

    /// The `height` is the font's size, as a share of a cell.
    pub(crate) fn digits_of_height(
        mut self,
        cells: &str,
        height: f32,
        font: usize,
        ink: &str,
    ) -> Self {
        let size = self.place.3;
        for (nth, symbol) in cells.char_indices().filter(|it| it.1 != '.') {
            self.set(
                symbol,
                ((nth % size) as f32 + 0.5, (nth / size) as f32 + 0.5),
                height,
                font,
                ink,
            );
        }
        self
    }

    pub(crate) fn marks(mut self, cell: usize, digits: &str) -> Self {
        for digit in digits.bytes() {
            let at = |line: usize, slot: u8| line as f32 + 0.2 + 0.3 * f32::from(slot);
            let centre = (at(cell % 9, (digit - b'1') % 3), at(cell / 9, (digit - b'1') / 3));
            self.set(digit.into(), centre, 0.27, 0, "0.3 0.3 0.3");
        }
        self
    }

    fn set(
        &mut self,
        symbol: char,
        (across, down): (f32, f32),
        height: f32,
        font: usize,
        ink: &str,
    ) {
        let (origin, height) =
            (self.point(across - 0.27 * height, down + 0.34 * height), height * self.place.2);
        self.content +=
            &format!("{ink} rg BT /{} {height} Tf {origin} Td ({symbol}) Tj ET\n", FONTS[font]);
    }

    pub(crate) fn content(&self) -> &str {
        &self.content
    }

    /// A PDF with this page so many times.
    pub(crate) fn pdf(&self, copies: i32) -> Vec<u8> {
        let (mut pdf, [tree, content]) = (pdf_writer::Pdf::new(), [2, 3].map(Ref::new));
        let (fonts, pages) =
            (|| (4..).map(Ref::new).zip(FONTS), || (10..10 + copies).map(Ref::new));
        pdf.catalog(Ref::new(1)).pages(tree);
        pdf.stream(content, self.content.as_bytes());
        for (font, name) in fonts() {
            pdf.type1_font(font).base_font(Name(name.as_bytes()));
        }
        let mut root = pdf.pages(tree);
        root.kids(pages()).count(copies).media_box(Rect::new(0.0, 0.0, SIDE, SIDE));
        root.resources().fonts().pairs(fonts().map(|(font, name)| (Name(name.as_bytes()), font)));
        drop(root);
        for page in pages() {
            pdf.page(page).parent(tree).contents(content);
        }
        pdf.finish()
    }

    pub(crate) fn screenshot(&self) -> RgbImage {
        drawn(self.pdf(1))
    }

    pub(crate) fn png(&self) -> Vec<u8> {
        encoded(&self.screenshot(), ImageFormat::Png)
    }

    /// At any turn, askew, curved, half in shadow, out of focus and noisy.
    pub(crate) fn photo(&self, random: &mut Random) -> RgbImage {
        let page = self.screenshot();
        let (sine, cosine) = random.random_range(0.0..std::f32::consts::TAU).sin_cos();
        let [tilt, lean, curve, shadow] =
            [0.25, 0.25, 0.08, 0.4].map(|most: f32| random.random_range(-most..most));
        let seen = RgbImage::from_fn(800, 800, |x, y| {
            let (x, y) = (x as f32 / SIDE - 0.57, y as f32 / SIDE - 0.57);
            let depth = 1.0 + tilt * x + lean * y;
            let (across, down) = ((x * cosine - y * sine) / depth, (x * sine + y * cosine) / depth);
            let (across, down) = (across + 0.5, down + 0.5 + curve * across * across);
            let colour = interpolate_bilinear(&page, across * SIDE, down * SIDE)
                .unwrap_or(Rgb([120, 90, 60]));
            let light = 0.6 + 0.15 * (40.0 * (x + shadow * y - shadow / 2.0)).tanh();
            Rgb(colour.0.map(|it| (30.0 + f32::from(it) * light) as u8))
        });
        let mut photo = imageops::fast_blur(&seen, random.random_range(0.5..1.8));
        photo.iter_mut().for_each(|it| *it = it.saturating_add_signed(random.random_range(-7..=7)));
        photo
    }
}

pub(crate) fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
