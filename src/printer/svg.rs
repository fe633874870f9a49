//! Drawings as SVG.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::drawing::Drawing;
use super::stroke::{Anchor, Color, DASH, SIDE, Stroke, THIN};

const MARGIN: f32 = 20.0;
const MAX_COLUMNS: usize = 3;

/// One SVG picture of all the drawings, in rows of up to three.
///
/// ```
/// use sudoku::{Puzzle, printer::{self, Figure}};
///
/// let puzzle: Puzzle = "...3..4114..3...".parse()?;
/// let picture = printer::svg(&[Figure::new(&puzzle).draw().caption("Warm-up")]);
/// assert!(picture.starts_with("<svg") && picture.contains(">Warm-up</text>"));
/// # Ok::<(), sudoku::parser::ParseError>(())
/// ```
pub fn svg(drawings: &[Drawing]) -> String {
    let mut bytes = Vec::new();
    write_svg(drawings, &mut bytes).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Like [`svg`], but it writes each drawing as it is made, in small pieces.
pub fn write_svg(drawings: &[Drawing], mut out: impl Write) -> io::Result<()> {
    let rows = drawings.chunks(MAX_COLUMNS);
    let row_height = |row: &[Drawing]| {
        f64::from(row.iter().map(Drawing::height).fold(0.0, f32::max) + 2.0 * MARGIN)
    };
    let column_width = drawings.iter().map(Drawing::width).fold(SIDE, f32::max) + 2.0 * MARGIN;
    let width = drawings.len().clamp(1, MAX_COLUMNS) as f32 * column_width;
    let height = rows.clone().map(row_height).sum::<f64>().max(MARGIN.into());
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>"
    )?;
    let mut y = f64::from(MARGIN);
    for row in rows {
        for (column, drawing) in row.iter().enumerate() {
            let x = MARGIN + column as f32 * column_width;
            let elements: String = drawing.strokes().map(|stroke| element(&stroke)).collect();
            writeln!(out, "<g transform=\"translate({x} {y})\">\n{elements}</g>")?;
        }
        y += row_height(row);
    }
    writeln!(out, "</svg>")
}

/// The SVG element for one stroke, on a line of its own.
fn element(stroke: &Stroke) -> String {
    match stroke {
        Stroke::Fill { x, y, side, color } => {
            format!(
                "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{side:.1}\" height=\"{side:.1}\" fill=\"{}\"/>\n",
                hex(*color)
            )
        }
        Stroke::Line { from: (x1, y1), to: (x2, y2), width, color } => {
            format!(
                "<path d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" stroke=\"{}\" stroke-width=\"{width}\"/>\n",
                hex(*color)
            )
        }
        Stroke::Dashes { from: (x1, y1), to: (x2, y2) } => format!(
            "<path d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" stroke=\"#000000\" stroke-width=\"{THIN}\" stroke-dasharray=\"{DASH}\"/>\n"
        ),
        Stroke::Disc { centre: (x, y), radius, color } => {
            format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"{}\"/>\n",
                hex(*color)
            )
        }
        Stroke::Curve { from: (x1, y1), via: (x, y), to: (x2, y2), width, color, dashed } => {
            let dashes =
                if *dashed { format!(" stroke-dasharray=\"{DASH}\"") } else { String::new() };
            format!(
                "<path d=\"M{x1:.1} {y1:.1}Q{x:.1} {y:.1} {x2:.1} {y2:.1}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{width}\"{dashes}/>\n",
                hex(*color)
            )
        }
        Stroke::Text { anchor, x, y, size, bold, color, text } => {
            let anchor = if *anchor == Anchor::Start { " text-anchor=\"start\"" } else { "" };
            let weight = if *bold { " font-weight=\"bold\"" } else { "" };
            // XML has no way to write these characters.
            let text = text.replace(char::is_control, " ");
            let text = escape(text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"));
            format!(
                "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\"{weight}{anchor} fill=\"{}\">{text}</text>\n",
                hex(*color)
            )
        }
    }
}

fn hex([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
