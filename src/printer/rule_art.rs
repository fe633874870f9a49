//! A variant's rules as shapes on its grid. What has no usual picture is put into words.

use super::stroke::{Anchor, BLACK, Color, GREY, Point, SIDE, Stroke, chevron, towards};
use crate::grid::rules::RuleKind;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Cell, Rule};

const WHITE: Color = [0xff; 3];
const LIGHT: Color = [0xd4; 3];
const WINDOW: Color = [0xe4, 0xec, 0xf6];
const DIAGONAL: Color = [0x9c, 0xb8, 0xe0];

/// The lines that only their colours tell apart, with the names of those for the caption.
const LINES: [(RuleKind, Color, &str); 4] = [
    (RuleKind::Whisper, [0x9c, 0xe0, 0x9c], "green"),
    (RuleKind::Renban, [0xe0, 0xb4, 0xf0], "purple"),
    (RuleKind::Palindrome, [0xf8, 0xcc, 0x98], "orange"),
    (RuleKind::RegionSum, [0x9c, 0xd8, 0xf0], "blue"),
];

/// How far inside its cells the outline of a cage runs, as a share of a cell.
const CAGE_INSET: f32 = 0.09;

/// The strokes of an arrow's head and of a greater-than sign.
const SIGN_WIDTH: f32 = 1.4;

/// The shapes of some rules, and the words for the rest.
pub(super) struct Art<'a> {
    layout: RuleLayout<'a>,
    /// The side of a cell.
    side: f32,
    /// What lies under the lines of the grid, and what on top of them.
    pub(super) under: Vec<Stroke>,
    pub(super) over: Vec<Stroke>,
    pub(super) words: Vec<String>,
    caged: Vec<Cell>,
}

impl<'a> Art<'a> {
    pub(super) fn of(layout: RuleLayout<'a>) -> Self {
        let (side, (under, over, words, caged)) =
            (SIDE / layout.shape.size() as f32, Default::default());
        let mut art = Self { layout, side, under, over, words, caged };
        // Windows would hide the diagonals, and a ring the bulb of a thermometer.
        let mut rules: Vec<&Rule> = layout.rules.iter().collect();
        rules.sort_by_key(|rule| (rule.kind != RuleKind::Windoku, rule.kind == RuleKind::Thermo));
        for rule in rules {
            if !art.draw(rule) {
                art.words.push(rule.to_string());
            }
        }
        art.words.dedup();
        art
    }

    /// Says whether the picture tells all that there is to the rule.
    fn draw(&mut self, rule: &Rule) -> bool {
        let (cells, side) = (&rule.cells[..], self.side);
        let is_path = cells.windows(2).all(|it| distance(it[0], it[1]).iter().all(|&it| it <= 1));
        let is_edge = matches!(cells, &[a, b] if distance(a, b).iter().sum::<usize>() == 1);
        match rule.kind {
            RuleKind::Regions => {}
            RuleKind::Diagonal | RuleKind::DiagonalDown | RuleKind::DiagonalUp => {
                for &kind in rule.kind.houses() {
                    let (start, end) =
                        if kind == RuleKind::DiagonalDown { (0.0, SIDE) } else { (SIDE, 0.0) };
                    self.under.push(Stroke::Line {
                        from: (0.0, start),
                        to: (SIDE, end),
                        width: 1.5,
                        color: DIAGONAL,
                    });
                }
            }
            RuleKind::Windoku => {
                let layout = self.layout;
                let windows = layout
                    .shape
                    .cells()
                    .filter(|&it| layout.house_of(RuleKind::Windoku, it).is_some());
                windows.for_each(|cell| self.square(cell, 1.0, WINDOW));
                return false;
            }
            RuleKind::Cage | RuleKind::Group if self.can_outline(cells) => self.cage(rule),
            RuleKind::Thermo if is_path => {
                self.path(cells, 0.28, LIGHT);
                self.under.push(disc(self.centre(cells[0]), 0.34 * side, LIGHT));
            }
            RuleKind::Arrow if is_path && rule.bulb_and_shaft().0.len() == 1 => self.arrow(cells),
            RuleKind::Between if is_path => {
                self.path(cells, 0.06, GREY);
                [cells[0], cells[cells.len() - 1]].into_iter().for_each(|end| self.ring(end));
            }
            RuleKind::White | RuleKind::Black if is_edge && rule.numbers.is_empty() => {
                self.over.push(disc(self.middle(cells), 0.12 * side, BLACK));
                self.over.extend(
                    (rule.kind == RuleKind::White)
                        .then(|| disc(self.middle(cells), 0.095 * side, WHITE)),
                );
            }
            RuleKind::X | RuleKind::V if is_edge => {
                self.badge(cells, 0.16, 0.3, &rule.name().to_uppercase())
            }
            RuleKind::GreaterThan if is_edge => {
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
            RuleKind::Odd => cells
                .iter()
                .for_each(|&it| self.under.push(disc(self.centre(it), 0.38 * side, LIGHT))),
            RuleKind::Even => cells.iter().for_each(|&cell| self.square(cell, 0.72, LIGHT)),
            kind => {
                let line = LINES.iter().find(|line| line.0 == kind && is_path);
                let Some(&(_, color, name)) = line.filter(|_| rule.numbers.is_empty()) else {
                    return false;
                };
                self.path(cells, 0.22, color);
                self.words.push(format!("{name} lines: {}", rule.name()));
            }
        }
        true
    }

    fn centre(&self, cell: Cell) -> Point {
        ((cell.column() as f32 + 0.5) * self.side, (cell.row() as f32 + 0.5) * self.side)
    }

    fn middle(&self, pair: &[Cell]) -> Point {
        towards(self.centre(pair[0]), self.centre(pair[1]), self.side / 2.0)
    }

    fn square(&mut self, cell: Cell, share: f32, color: Color) {
        let ((x, y), side) = (self.centre(cell), share * self.side);
        self.under.push(Stroke::Fill { x: x - side / 2.0, y: y - side / 2.0, side, color });
    }

    fn path(&mut self, cells: &[Cell], share: f32, color: Color) {
        let width = share * self.side;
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

    /// Text on the edge between two cells.
    fn badge(&mut self, pair: &[Cell], radius: f32, size: f32, text: &str) {
        let ((x, y), size) = (self.middle(pair), size * self.side);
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

    /// Whether the cells hang together, and no other cage has been drawn around any of them.
    fn can_outline(&self, cells: &[Cell]) -> bool {
        let mut reached = vec![cells[0]];
        for nth in 0..cells.len() {
            let Some(&cell) = reached.get(nth) else { return false };
            let near: Vec<Cell> =
                self.layout.shape.neighbours(cell).filter(|it| !reached.contains(it)).collect();
            reached.extend(near.into_iter().filter(|it| cells.contains(it)));
        }
        !cells.iter().any(|cell| self.caged.contains(cell))
    }

    fn cage(&mut self, Rule { cells, numbers, .. }: &Rule) {
        let (shape, side) = (self.layout.shape, self.side);
        for &cell in cells {
            let has =
                |down, right| shape.step(cell, (down, right)).is_some_and(|it| cells.contains(&it));
            for (down, right) in
                [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter(|it| !has(it.0, it.1))
            {
                // An edge stops short at a corner, and runs on into a bend.
                let end = |way: isize| {
                    let (along, (x, y)) = ((way * right, way * down), self.centre(cell));
                    let reach = match (has(along.0, along.1), has(along.0 + down, along.1 + right))
                    {
                        (false, _) => 0.5 - CAGE_INSET,
                        (true, false) => 0.5,
                        (true, true) => 0.5 + CAGE_INSET,
                    };
                    let offset = |out: isize, on: isize| {
                        side * (out as f32 * (0.5 - CAGE_INSET) + on as f32 * reach)
                    };
                    (x + offset(right, along.1), y + offset(down, along.0))
                };
                self.under.push(Stroke::Dashes { from: end(-1), to: end(1) });
            }
        }
        if let Some(sum) = numbers.first() {
            let ((x, y), text, size) = (self.centre(cells[0]), sum.to_string(), 0.24 * side);
            let (left, top, digit_width) = (x - 0.46 * side, y - 0.46 * side, 0.56 * size);
            let backing = |nth: usize| Stroke::Fill {
                x: left + nth as f32 * digit_width,
                y: top,
                side: 0.9 * size,
                color: WHITE,
            };
            self.over.extend((0..text.len()).map(backing));
            let x = left + 0.1 * size + text.len() as f32 * digit_width / 2.0;
            self.over.push(Stroke::Text {
                anchor: Anchor::Middle,
                x,
                y: top + 0.8 * size,
                size,
                bold: false,
                color: BLACK,
                text,
            });
        }
        self.caged.extend(cells);
    }
}

/// The rows and the columns between two cells.
fn distance(a: Cell, b: Cell) -> [usize; 2] {
    [a.row().abs_diff(b.row()), a.column().abs_diff(b.column())]
}

fn disc(centre: Point, radius: f32, color: Color) -> Stroke {
    Stroke::Disc { centre, radius, color }
}
