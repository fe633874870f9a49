//! Drawings as SVG.

use quick_xml::escape::escape;

use super::drawing::{Color, Drawing, SIDE, Stroke};

const MARGIN: f32 = 20.0;
const MOST_COLUMNS: usize = 3;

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
    let (mut body, mut height) = (String::new(), MARGIN);
    for row in drawings.chunks(MOST_COLUMNS) {
        for (column, drawing) in row.iter().enumerate() {
            body += &format!(
                "<g transform=\"translate({} {height})\">\n",
                MARGIN + column as f32 * (SIDE + 2.0 * MARGIN)
            );
            body.extend(drawing.strokes.iter().map(element));
            body += "</g>\n";
        }
        height += row.iter().map(Drawing::height).fold(0.0, f32::max) + 2.0 * MARGIN;
    }
    let (width, height) = (
        drawings.len().clamp(1, MOST_COLUMNS) as f32 * (SIDE + 2.0 * MARGIN),
        (height - MARGIN).max(MARGIN),
    );
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n{body}</svg>\n"
    )
}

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
        Stroke::Text { x, y, size, bold, color, text } => {
            let weight = if *bold { " font-weight=\"bold\"" } else { "" };
            let text = escape(text.replace(char::is_control, " "));
            format!(
                "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\"{weight} fill=\"{}\">{text}</text>\n",
                hex(*color)
            )
        }
    }
}

fn hex([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
