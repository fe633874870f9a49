//! Builds pictures for the tests. Grids are drawn on a PDF page, which can then be rendered as a
//! screenshot or distorted to look like a photograph.

use std::io::Cursor;

use image::imageops::{self, interpolate_bilinear};
use image::{ImageFormat, Rgb, RgbImage};
use pdf_writer::{Name, Rect, Ref};
use rand::RngExt;

use crate::rendering::drawn;
use crate::support::{Random, usual_box_rows};

/// The side of the page, in points and in pixels.
const SIDE: f32 = 700.0;

pub(crate) const FONTS: [&str; 4] = ["Helvetica", "Helvetica-Bold", "Times-Roman", "Courier"];

pub(crate) const IMAGE_FORMATS: [ImageFormat; 4] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif];

// A colour is its red, green and blue from 0 to 1, as a PDF writes them.
pub(crate) const BLACK: &str = "0 0 0";
pub(crate) const WHITE: &str = "1 1 1";

/// A square page on which grids are drawn.
pub(crate) struct Page {
    /// The PDF operators that draw the page.
    content: String,
    /// The grid that the drawing methods apply to.
    grid: GridPlacement,
}

/// Where a grid lies on the page, in PDF coordinates, in which y increases upwards.
#[derive(Clone, Copy, Default)]
struct GridPlacement {
    left: f32,
    top: f32,
    cell_side: f32,
    /// The number of cells in a row.
    size: usize,
}

impl Page {
    /// An empty page of the colour `paper`, ready for a 9x9 grid in its middle.
    pub(crate) fn new(paper: &str) -> Self {
        let content = format!("{paper} rg 0 0 {SIDE} {SIDE} re f\n");
        Self { content, grid: GridPlacement::default() }.grid_at(130.0, 130.0, 440.0, 9)
    }

    /// A black puzzle in the middle of a white page.
    pub(crate) fn from_puzzle(puzzle: &str) -> Self {
        Self::new(WHITE)
            .grid_at(130.0, 130.0, 440.0, puzzle.len().isqrt())
            .lines(BLACK)
            .digits(puzzle, 0, BLACK)
    }

    /// Places the next grid. `left` and `top` are measured from the top left corner of the page.
    pub(crate) fn grid_at(self, left: f32, top: f32, side: f32, size: usize) -> Self {
        let grid = GridPlacement { left, top: SIDE - top, cell_side: side / size as f32, size };
        Self { grid, ..self }
    }

    /// The PDF coordinates of a point that is measured in cells from the top left of the grid.
    fn point(&self, across: f32, down: f32) -> String {
        format!(
            "{} {}",
            self.grid.left + across * self.grid.cell_side,
            self.grid.top - down * self.grid.cell_side
        )
    }

    pub(crate) fn lines(self, ink: &str) -> Self {
        self.lines_of_widths(ink, 1, 3)
    }

    pub(crate) fn lines_of_widths(mut self, ink: &str, thin: u32, thick: u32) -> Self {
        let size = self.grid.size;
        let box_rows = usual_box_rows(size);
        for index in 0..=size {
            let offset = index as f32;
            let end = size as f32;
            for (from, to, step) in [
                ((0.0, offset), (end, offset), box_rows),
                ((offset, 0.0), (offset, end), size / box_rows),
            ] {
                let (from, to) = (self.point(from.0, from.1), self.point(to.0, to.1));
                self.content += &format!(
                    "{ink} RG {} w {from} m {to} l S\n",
                    if index % step == 0 { thick } else { thin }
                );
            }
        }
        self
    }

    /// Draws a straight line between two points that are measured in cells. `style` sets its colour,
    /// width and dashes.
    pub(crate) fn line(mut self, style: &str, from: (f32, f32), to: (f32, f32)) -> Self {
        let (from, to) = (self.point(from.0, from.1), self.point(to.0, to.1));
        self.content += &format!("q {style} {from} m {to} l S Q\n");
        self
    }

    /// Draws a line around each area, `inset` cells inside it. `areas` has an item for each cell,
    /// which is `None` if it is in no area.
    pub(crate) fn outlines(mut self, areas: &[Option<usize>], inset: f32, style: &str) -> Self {
        let size = self.grid.size as i32;
        let area_at = |x: i32, y: i32| {
            let is_in_grid = (0..size).contains(&x) && (0..size).contains(&y);
            is_in_grid.then(|| areas[(y * size + x) as usize]).flatten()
        };
        for (x, y) in (0..size * size).map(|index| (index % size, index / size)) {
            let is_own = |right: i32, down: i32| area_at(x + right, y + down) == area_at(x, y);
            for (right, down) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
                if area_at(x, y).is_none() || is_own(right, down) {
                    continue;
                }
                let [from, to] = [(down, right), (-down, -right)].map(|(along_x, along_y)| {
                    let reach = if is_own(along_x, along_y) { 0.5 } else { 0.5 - inset };
                    let offset = |outward: i32, along: i32| {
                        0.5 + outward as f32 * (0.5 - inset) + along as f32 * reach
                    };
                    (x as f32 + offset(right, along_x), y as f32 + offset(down, along_y))
                });
                self = self.line(style, from, to);
            }
        }
        self
    }

    /// Writes a small number in a cell. Its first digit is centred on `place`, which is measured in
    /// cells from the corner of that cell.
    pub(crate) fn label(
        mut self,
        cell: usize,
        number: &str,
        place: (f32, f32),
        font: usize,
        ink: &str,
    ) -> Self {
        const HEIGHT: f32 = 0.26;
        let (x, y) =
            ((cell % self.grid.size) as f32 + place.0, (cell / self.grid.size) as f32 + place.1);
        for (index, digit) in number.char_indices() {
            self.draw_symbol(digit, (x + 0.56 * HEIGHT * index as f32, y), HEIGHT, font, ink);
        }
        self
    }

    /// Covers the top left corner of a cell, where a sum is.
    pub(crate) fn blot(mut self, cell: usize, ink: &str) -> Self {
        let GridPlacement { cell_side, size, .. } = self.grid;
        let corner = self.point((cell % size) as f32 + 0.12, (cell / size) as f32 + 0.37);
        self.content +=
            &format!("{ink} rg {corner} {} {} re f\n", 0.35 * cell_side, 0.25 * cell_side);
        self
    }

    pub(crate) fn shade(mut self, paper: &str, is_shaded: impl Fn(usize) -> bool) -> Self {
        let GridPlacement { cell_side, size, .. } = self.grid;
        for index in (0..size * size).filter(|&index| is_shaded(index)) {
            let corner = self.point((index % size) as f32, (index / size + 1) as f32);
            self.content += &format!("{paper} rg {corner} {cell_side} {cell_side} re f\n");
        }
        self
    }

    pub(crate) fn digits(self, cells: &str, font: usize, ink: &str) -> Self {
        self.digits_of_height(cells, 0.7, font, ink)
    }

    /// Draws digits in a font size of `height` times the side of a cell.
    pub(crate) fn digits_of_height(
        mut self,
        cells: &str,
        height: f32,
        font: usize,
        ink: &str,
    ) -> Self {
        let size = self.grid.size;
        for (index, symbol) in cells.char_indices().filter(|&(_, symbol)| symbol != '.') {
            self.draw_symbol(
                symbol,
                ((index % size) as f32 + 0.5, (index / size) as f32 + 0.5),
                height,
                font,
                ink,
            );
        }
        self
    }

    /// Draws pencil marks in one cell of a 9x9 grid, each at its usual place in the cell.
    pub(crate) fn marks(mut self, cell: usize, digits: &str) -> Self {
        for digit in digits.bytes() {
            let position = |line: usize, slot: u8| line as f32 + 0.2 + 0.3 * f32::from(slot);
            let centre =
                (position(cell % 9, (digit - b'1') % 3), position(cell / 9, (digit - b'1') / 3));
            self.draw_symbol(digit.into(), centre, 0.27, 0, "0.3 0.3 0.3");
        }
        self
    }

    /// Draws one symbol, centred on a point that is measured in cells.
    fn draw_symbol(
        &mut self,
        symbol: char,
        (across, down): (f32, f32),
        height: f32,
        font: usize,
        ink: &str,
    ) {
        let origin = self.point(across - 0.27 * height, down + 0.34 * height);
        let height = height * self.grid.cell_side;
        self.content +=
            &format!("{ink} rg BT /{} {height} Tf {origin} Td ({symbol}) Tj ET\n", FONTS[font]);
    }

    pub(crate) fn content(&self) -> &str {
        &self.content
    }

    /// A PDF that repeats this page `copies` times.
    pub(crate) fn pdf(&self, copies: i32) -> Vec<u8> {
        let mut pdf = pdf_writer::Pdf::new();
        let [tree, content] = [2, 3].map(Ref::new);
        let fonts = || (4..).map(Ref::new).zip(FONTS);
        let pages = || (10..10 + copies).map(Ref::new);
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

    /// A simulated photograph of the page: rotated by any angle, in perspective, curved, half in
    /// shadow, out of focus and noisy.
    pub(crate) fn photo(&self, random: &mut Random) -> RgbImage {
        let page = self.screenshot();
        let (sine, cosine) = random.random_range(0.0..std::f32::consts::TAU).sin_cos();
        let [tilt, lean, curve, shadow] =
            [0.25, 0.25, 0.08, 0.4].map(|max: f32| random.random_range(-max..max));
        let distorted = RgbImage::from_fn(800, 800, |x, y| {
            let (x, y) = (x as f32 / SIDE - 0.57, y as f32 / SIDE - 0.57);
            let depth = 1.0 + tilt * x + lean * y;
            let (across, down) = ((x * cosine - y * sine) / depth, (x * sine + y * cosine) / depth);
            let (across, down) = (across + 0.5, down + 0.5 + curve * across * across);
            let colour = interpolate_bilinear(&page, across * SIDE, down * SIDE)
                .unwrap_or(Rgb([120, 90, 60]));
            let light = 0.6 + 0.15 * (40.0 * (x + shadow * y - shadow / 2.0)).tanh();
            Rgb(colour.0.map(|channel| (30.0 + f32::from(channel) * light) as u8))
        });
        let mut photo = imageops::fast_blur(&distorted, random.random_range(0.5..1.8));
        for channel in photo.iter_mut() {
            *channel = channel.saturating_add_signed(random.random_range(-7..=7));
        }
        photo
    }
}

pub(crate) fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
