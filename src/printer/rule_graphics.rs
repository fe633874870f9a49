//! Draws a variant's rules on its grid. A rule that has no conventional drawing is written in the
//! caption instead.

use super::cell_layout::{CAGE_INSET, CellLayout};
use super::stroke::{Anchor, BLACK, Color, GREY, Point, SIDE, Stroke, cell_side, chevron, towards};
use crate::grid::rules::RuleKind;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Cell, Rule};

const WHITE: Color = [0xff; 3];
const LIGHT_GREY: Color = [0xd4; 3];
const WINDOW_COLOR: Color = [0xe4, 0xec, 0xf6];
const DIAGONAL_COLOR: Color = [0x9c, 0xb8, 0xe0];

/// The kinds of line that differ only in colour, each with its colour and the name of that colour
/// for the caption.
pub(super) const COLORED_LINES: [(RuleKind, Color, &str); 4] = [
    (RuleKind::WHISPER, [0x9c, 0xe0, 0x9c], "green"),
    (RuleKind::RENBAN, [0xe0, 0xb4, 0xf0], "purple"),
    (RuleKind::PALINDROME, [0xf8, 0xcc, 0x98], "orange"),
    (RuleKind::REGION_SUM, [0x9c, 0xd8, 0xf0], "blue"),
];

/// The line width of an arrowhead and of a greater-than sign.
const SIGN_WIDTH: f32 = 1.4;

/// The shapes and the caption text that show a puzzle's rules.
pub(super) struct RuleGraphics<'a> {
    layout: RuleLayout<'a>,
    /// The side of a cell.
    side: f32,
    /// The shapes that go under the lines of the grid.
    pub(super) under: Vec<Stroke>,
    /// The shapes that go on top of the lines of the grid.
    pub(super) over: Vec<Stroke>,
    /// The rules that the shapes do not fully show, and the meanings of the coloured lines.
    pub(super) captions: Vec<String>,
    /// The places within the cells, which leave room for the sums of the cages.
    pub(super) cell_layout: CellLayout,
    /// The cells that already have a cage drawn around them.
    caged: Vec<Cell>,
}

impl<'a> RuleGraphics<'a> {
    pub(super) fn new(layout: RuleLayout<'a>) -> Self {
        let mut graphics = Self {
            layout,
            side: cell_side(layout.shape),
            under: Vec::new(),
            over: Vec::new(),
            captions: Vec::new(),
            cell_layout: CellLayout::new(layout.shape),
            caged: Vec::new(),
        };
        // Draw windows first, or they would hide the diagonals. Draw thermometers last, or a ring
        // could hide a bulb.
        let mut rules: Vec<&Rule> = layout.rules.iter().collect();
        rules.sort_by_key(|rule| (rule.kind != RuleKind::WINDOKU, rule.kind == RuleKind::THERMO));
        for rule in rules {
            if !graphics.draw(rule) {
                graphics.captions.push(rule.to_string());
            }
        }
        graphics.sums();
        graphics.captions.dedup();
        graphics
    }

    /// Draws the rule if possible. Returns whether the drawing shows the rule completely.
    fn draw(&mut self, rule: &Rule) -> bool {
        let cells = &rule.cells[..];
        let side = self.side;
        let is_path =
            cells.windows(2).all(|pair| distance(pair[0], pair[1]).iter().all(|&gap| gap <= 1));
        match rule.kind {
            RuleKind::REGIONS => {}
            RuleKind::DIAGONAL | RuleKind::DIAGONAL_DOWN | RuleKind::DIAGONAL_UP => {
                let down = (rule.kind != RuleKind::DIAGONAL_UP).then_some((0.0, SIDE));
                let up = (rule.kind != RuleKind::DIAGONAL_DOWN).then_some((SIDE, 0.0));
                for (start, end) in down.into_iter().chain(up) {
                    self.under.push(Stroke::Line {
                        from: (0.0, start),
                        to: (SIDE, end),
                        width: 1.5,
                        color: DIAGONAL_COLOR,
                    });
                }
            }
            RuleKind::WINDOKU => {
                let layout = self.layout;
                let windows = layout
                    .shape
                    .cells()
                    .filter(|&cell| layout.has_house_at(RuleKind::WINDOKU, cell));
                windows.for_each(|cell| self.square(cell, 1.0, WINDOW_COLOR));
                return false;
            }
            RuleKind::CAGE | RuleKind::GROUP if self.can_outline(cells) => self.cage(rule),
            RuleKind::THERMO if is_path => {
                self.path(cells, 0.28, LIGHT_GREY);
                self.under.push(disc(self.centre(cells[0]), 0.34 * side, LIGHT_GREY));
            }
            RuleKind::ARROW if is_path && matches!(rule.numbers[..], [] | [1]) => self.arrow(cells),
            RuleKind::BETWEEN if is_path => {
                self.path(cells, 0.06, GREY);
                [cells[0], cells[cells.len() - 1]].into_iter().for_each(|end| self.ring(end));
            }
            RuleKind::WHITE | RuleKind::BLACK
                if rule.is_adjacent_pair() && rule.numbers.is_empty() =>
            {
                self.over.push(disc(self.middle(cells), 0.12 * side, BLACK));
                if rule.kind == RuleKind::WHITE {
                    self.over.push(disc(self.middle(cells), 0.095 * side, WHITE));
                }
            }
            RuleKind::X | RuleKind::V if rule.is_adjacent_pair() => {
                self.badge(cells, 0.16, 0.3, &rule.name().to_uppercase())
            }
            RuleKind::GREATER_THAN if rule.is_adjacent_pair() => {
                let (tip, base) = (self.middle(cells), self.centre(cells[0]));
                self.over.push(disc(tip, 0.13 * side, WHITE));
                self.over.extend(chevron(
                    towards(tip, base, -0.06 * side),
                    base,
                    0.17 * side,
                    SIGN_WIDTH,
                    BLACK,
                ));
            }
            RuleKind::ODD => {
                for &cell in cells {
                    self.under.push(disc(self.centre(cell), 0.38 * side, LIGHT_GREY));
                }
            }
            RuleKind::EVEN => cells.iter().for_each(|&cell| self.square(cell, 0.72, LIGHT_GREY)),
            kind => {
                let line =
                    COLORED_LINES.iter().find(|&&(line_kind, ..)| line_kind == kind && is_path);
                let Some(&(_, color, name)) = line.filter(|_| rule.numbers.is_empty()) else {
                    return false;
                };
                self.path(cells, 0.22, color);
                self.captions.push(format!("{name} lines: {}", rule.name()));
            }
        }
        true
    }

    fn centre(&self, cell: Cell) -> Point {
        ((cell.column() as f32 + 0.5) * self.side, (cell.row() as f32 + 0.5) * self.side)
    }

    /// The middle of the edge between two adjacent cells.
    fn middle(&self, pair: &[Cell]) -> Point {
        towards(self.centre(pair[0]), self.centre(pair[1]), self.side / 2.0)
    }

    /// Draws a square in the centre of a cell. Its side is this fraction of the cell's.
    fn square(&mut self, cell: Cell, fraction: f32, color: Color) {
        let (x, y) = self.centre(cell);
        let side = fraction * self.side;
        self.under.push(Stroke::Fill { x: x - side / 2.0, y: y - side / 2.0, side, color });
    }

    /// Draws a line with round joins through the cells. Its width is this fraction of a cell's
    /// side.
    fn path(&mut self, cells: &[Cell], fraction: f32, color: Color) {
        let width = fraction * self.side;
        for pair in cells.windows(2) {
            let (from, to) = (self.centre(pair[0]), self.centre(pair[1]));
            self.under.extend([disc(from, width / 2.0, color), disc(to, width / 2.0, color)]);
            self.under.push(Stroke::Line { from, to, width, color });
        }
    }

    fn ring(&mut self, cell: Cell) {
        let (centre, radius) = (self.centre(cell), 0.4 * self.side);
        self.under.extend([disc(centre, radius, GREY), disc(centre, 0.9 * radius, WHITE)]);
    }

    fn arrow(&mut self, cells: &[Cell]) {
        self.path(cells, 0.04, GREY);
        self.ring(cells[0]);
        let (tip, base) =
            (self.centre(cells[cells.len() - 1]), self.centre(cells[cells.len() - 2]));
        self.under.extend(chevron(tip, base, 0.25 * self.side, SIGN_WIDTH, GREY));
    }

    /// Draws text on a white disc, on the edge between two cells. `radius` and `size` are fractions
    /// of a cell's side.
    fn badge(&mut self, pair: &[Cell], radius: f32, size: f32, text: &str) {
        let (x, y) = self.middle(pair);
        let size = size * self.side;
        self.over.push(disc((x, y), radius * self.side, WHITE));
        self.over.push(Stroke::Text {
            anchor: Anchor::Middle,
            x,
            y: y + 0.35 * size,
            size,
            bold: true,
            color: BLACK,
            text: text.into(),
        });
    }

    /// Whether the cells are connected, and no other cage has been drawn around any of them.
    fn can_outline(&self, cells: &[Cell]) -> bool {
        self.layout.shape.are_connected(cells)
            && !cells.iter().any(|cell| self.caged.contains(cell))
    }

    /// Draws a dashed outline around the cells. If there is a sum, the outline leaves the top left
    /// corner of the first cell free for it.
    fn cage(&mut self, Rule { cells, numbers, .. }: &Rule) {
        let shape = self.layout.shape;
        let side = self.side;
        let sum = numbers.first().map(ToString::to_string);
        let sum_end = sum.as_ref().map(|sum| self.cell_layout.sum_end(cells[0], sum));
        for &cell in cells {
            let is_in_cage = |down, right| {
                shape.step(cell, (down, right)).is_some_and(|other| cells.contains(&other))
            };
            for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0)]
                .into_iter()
                .filter(|&(down, right)| !is_in_cage(down, right))
            {
                // An edge of the outline stops short of the cell's corner where the cage has an
                // outer corner, and extends past it where the cage has an inner corner.
                let end = |sign: isize| {
                    let along = (sign * right, sign * down);
                    let (x, y) = self.centre(cell);
                    let reach = match (
                        is_in_cage(along.0, along.1),
                        is_in_cage(along.0 + down, along.1 + right),
                    ) {
                        (false, _) => 0.5 - CAGE_INSET,
                        (true, false) => 0.5,
                        (true, true) => 0.5 + CAGE_INSET,
                    };
                    let offset = |outward: isize, lengthwise: isize| {
                        side * (outward as f32 * (0.5 - CAGE_INSET) + lengthwise as f32 * reach)
                    };
                    (x + offset(right, along.1), y + offset(down, along.0))
                };
                let (from, to) = match (sum_end.filter(|_| cell == cells[0]), down, right) {
                    // The top edge and the left edge are drawn towards the corner with the sum.
                    (Some((x, _)), -1, 0) => (end(-1), (x.min(end(-1).0), end(1).1)),
                    (Some((_, y)), 0, -1) => (end(-1), (end(1).0, y)),
                    _ => (end(-1), end(1)),
                };
                self.under.push(Stroke::Dashes { from, to });
            }
        }
        self.cell_layout.sums.extend(sum.map(|sum| (cells[0], sum)));
        self.caged.extend(cells);
    }

    /// Draws the sums of the cages, each on a white background that hides the other rules' lines.
    fn sums(&mut self) {
        for (cell, sum) in &self.cell_layout.sums {
            let place = self.cell_layout.sum(*cell, sum);
            let (x, y) = place.centre;
            let (width, height) = self.cell_layout.sum_extent(sum);
            // The background is a row of overlapping squares, one for each digit.
            let step = (width - height) / (sum.len() - 1).max(1) as f32;
            self.under.extend((0..sum.len()).map(|index| Stroke::Fill {
                x: x - width / 2.0 + index as f32 * step,
                y: y - height / 2.0,
                side: height,
                color: WHITE,
            }));
            self.over.push(Stroke::Text {
                anchor: Anchor::Middle,
                x,
                y: place.baseline(),
                size: place.font_size,
                bold: false,
                color: BLACK,
                text: sum.clone(),
            });
        }
    }
}

/// How many rows and how many columns apart two cells are.
fn distance(a: Cell, b: Cell) -> [usize; 2] {
    [a.row().abs_diff(b.row()), a.column().abs_diff(b.column())]
}

fn disc(centre: Point, radius: f32, color: Color) -> Stroke {
    Stroke::Disc { centre, radius, color }
}
