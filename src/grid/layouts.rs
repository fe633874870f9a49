//! The layouts of overlapping grids that have names, and a layout as text.

use std::sync::LazyLock;

use super::canvas::LayoutError;
use super::place::Cell;
use super::shape::Shape;
use super::wording::a_size;

/// Each name, with the row and the column of the top left cell of each grid, counted from 0.
///
/// A new entry is enough for a layout to be recognised, read and written by its name.
#[rustfmt::skip]
const NAMED_LAYOUTS: [(&str, &[(u8, u8)]); 9] = [
    ("samurai", &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]),
    ("twodoku", &[(0, 0), (6, 6)]),
    ("butterfly", &[(0, 0), (0, 3), (3, 0), (3, 3)]),
    ("flower", &[(0, 3), (3, 0), (3, 3), (3, 6), (6, 3)]),
    ("sohei", &[(0, 6), (6, 0), (6, 12), (12, 6)]),
    ("windmill", &[(0, 3), (3, 12), (6, 6), (9, 0), (12, 9)]),
    ("gattai-8", &[(0, 0), (0, 12), (0, 24), (6, 6), (6, 18), (12, 0), (12, 12), (12, 24)]),
    ("shogun", &[
        (0, 0), (0, 12), (0, 24), (0, 36), (6, 6), (6, 18), (6, 30),
        (12, 0), (12, 12), (12, 24), (12, 36),
    ]),
    ("sumo", &[
        (0, 0), (0, 12), (0, 24), (6, 6), (6, 18), (12, 0), (12, 12), (12, 24),
        (18, 6), (18, 18), (24, 0), (24, 12), (24, 24),
    ]),
];

/// The shape of each of `NAMED_LAYOUTS`, followed by those of their turned and mirrored forms that
/// differ from them.
static KNOWN_SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| {
    let mut shapes = Vec::new();
    // Every named layout is unchanged by half a turn, so these are all its forms.
    let images: [fn(u8, u8, u8) -> Cell; 3] = [
        |row, column, _| Cell::new(row, column),
        |row, column, last_column| Cell::new(row, last_column - column),
        |row, column, _| Cell::new(column, row),
    ];
    for image in images {
        for (_, corners) in NAMED_LAYOUTS {
            let last_column = corners.iter().map(|&(_, column)| column).max().unwrap_or(0);
            let cells = corners.iter().map(|&(row, column)| image(row, column, last_column));
            let shape = Shape::overlapping(cells).expect("a named layout is valid");
            if !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
    }
    shapes
});

impl Shape {
    /// The overlapping grids that have this name, such as `samurai`, in either letter case.
    ///
    /// ```
    /// let samurai = sudoku::Shape::named("samurai").unwrap();
    /// assert_eq!((samurai.height(), samurai.cell_count(), samurai.size()), (21, 369, 9));
    /// assert_eq!(samurai.name(), Some("samurai"));
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        let index = layout_names().position(|known| known.eq_ignore_ascii_case(name))?;
        Some(KNOWN_SHAPES[index])
    }

    /// The name of these overlapping grids, if they have one.
    pub fn name(self) -> Option<&'static str> {
        let index = Self::known_layouts().iter().position(|&known| known == self)?;
        layout_names().nth(index)
    }

    /// The overlapping grids that have a name, and then the same grids turned or mirrored.
    pub(crate) fn known_layouts() -> &'static [Self] {
        &KNOWN_SHAPES
    }

    /// Reads a layout: a name, or the top left cell of each grid.
    pub(crate) fn read_layout(text: &[u8]) -> Result<Self, LayoutError> {
        let text = String::from_utf8_lossy(text);
        if let Some(shape) = Self::named(text.trim()) {
            return Ok(shape);
        }
        let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let corners: Result<Vec<Cell>, _> = words.map(str::parse).collect();
        let corners = corners.ok().filter(|corners| !corners.is_empty());
        let names = || Vec::from_iter(layout_names()).join(", ");
        Self::overlapping(corners.ok_or_else(|| LayoutError::Unknown(names()))?)
    }

    /// The layout of overlapping grids as it is written: its name, or else its top left cells.
    pub(crate) fn layout_text(self) -> String {
        let corners = || Vec::from_iter(self.corners().map(|cell| cell.to_string())).join(" ");
        self.name().map_or_else(corners, String::from)
    }

    /// What a puzzle of this shape is called in a message, such as "a 9x9 grid" or "a samurai".
    #[doc(hidden)]
    pub fn description(self) -> String {
        if !self.is_overlapping() {
            return format!("{} grid", a_size(self.size()));
        }
        let unnamed = || format!("the layout `{}`", self.layout_text());
        self.name().map_or_else(unnamed, |name| format!("a {name}"))
    }
}

/// The names of the layouts.
fn layout_names() -> impl Iterator<Item = &'static str> {
    NAMED_LAYOUTS.into_iter().map(|(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_has_its_own_number_of_cells() {
        let shapes = layout_names().map(|name| Shape::named(name).unwrap());
        let counts = Vec::from_iter(shapes.map(Shape::cell_count));
        assert_eq!(counts, [369, 153, 144, 189, 288, 333, 576, 783, 909]);
    }

    #[test]
    fn a_known_layout_is_still_known_when_it_is_turned_or_mirrored() {
        for shape in Shape::known_layouts() {
            let last_row = (shape.height() - shape.size()) as u8;
            let flipped = |cell: Cell| Cell::new(last_row - cell.row() as u8, cell.column() as u8);
            let transposed = |cell: Cell| Cell::new(cell.column() as u8, cell.row() as u8);
            for image in [&flipped as &dyn Fn(Cell) -> Cell, &transposed] {
                let image = Shape::overlapping(shape.corners().map(image)).unwrap();
                assert!(Shape::known_layouts().contains(&image), "{}", shape.layout_text());
            }
        }
    }
}
