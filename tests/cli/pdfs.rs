//! PDFs as input: text, form fields, unusual or damaged files, and limits.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::json;

use crate::picture_builder::*;
use crate::support::*;
use crate::{Scratch, piped};

/// A PDF of one page. `entries` are added to the page, and `objects` are numbered from 5.
fn one_page_pdf(content: &str, entries: &str, objects: &[String]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(content.as_bytes()).unwrap();
    let compressed = encoder.finish().unwrap();
    let start = format!(
        "%PDF-1.7\n1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj\n\
         2 0 obj << /Type /Pages /Kids [3 0 R] /Count 1 >> endobj\n\
         3 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 700 700] /Contents 4 0 R {entries}\n\
         /Resources << /XObject << /X 5 0 R >>\n\
         /Font << /Helvetica << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >> endobj\n\
         4 0 obj << /Filter /FlateDecode /Length {} >>\nstream\n",
        compressed.len()
    );
    let objects: String = (5..)
        .zip(objects)
        .map(|(number, object)| format!("{number} 0 obj {object} endobj\n"))
        .collect();
    let end = format!("\nendstream endobj\n{objects}trailer << /Root 1 0 R >>\n%%EOF\n");
    [start.as_bytes(), &compressed, end.as_bytes()].concat()
}

/// A PDF stream object, with `entries` in its dictionary.
fn stream(entries: &str, data: &str) -> String {
    format!("<< {entries} /Length {} >>\nstream\n{data}\nendstream", data.len())
}

fn empty_grid() -> Page {
    Page::new(WHITE).lines(BLACK)
}

#[test]
fn small_print_is_read_exactly_even_if_the_puzzle_is_not_proper() {
    for puzzle in [WING, SIX_SOLUTIONS, &with_cell(WING, 8, '6')] {
        let page = empty_grid().digits_of_height(puzzle, 0.2, 0, BLACK);
        assert_eq!(piped("convert -f line", page.pdf(1)).lines(), [puzzle]);
    }
}

#[test]
fn small_digits_in_the_corners_of_a_table_are_givens() {
    let page = empty_grid().grid_at(115.0, 115.0, 440.0, 9).digits_of_height(WING, 0.2, 0, BLACK);
    assert_eq!(piped("convert -f line", page.pdf(1)).lines(), [WING]);
}

#[test]
fn text_that_cannot_be_seen_is_not_read() {
    let shifted = Page::new(WHITE).grid_at(138.0, 130.0, 440.0, 9).digits(INKALA, 0, BLACK);
    let covered = shifted.grid_at(130.0, 130.0, 440.0, 9).shade(WHITE, |_| true).lines(BLACK);
    let in_white = empty_grid().digits(WING_SOLVED, 0, WHITE);
    for page in [covered, in_white] {
        assert_eq!(
            piped("convert -f json", page.digits(WING, 0, BLACK).pdf(1)).json()[0]["puzzle"],
            WING
        );
    }
}

#[test]
fn smaller_digits_among_the_givens_are_progress_unless_they_are_pencil_marks() {
    let read = |page: Page| piped("convert -f json", page.pdf(1)).json()[0]["progress"].clone();
    let played = Page::from_puzzle(WING).digits_of_height(".62", 0.25, 0, BLACK);
    assert_eq!(read(played), format!("762{}", &WING[3..]));
    assert!(read(Page::from_puzzle(WING).marks(1, "5").marks(2, "59")).is_null());
}

#[test]
fn the_digits_in_form_fields_are_givens_or_progress() {
    let fields = |cells: &str, flags: u32| -> String {
        let field = |(index, digit): (usize, char)| {
            let (x, y) = (134.0 + 48.9 * (index % 9) as f32, 525.0 - 48.9 * (index / 9) as f32);
            format!(
                "<< /Subtype /Widget /FT /Tx /Ff {flags} /V ({digit}) /Rect [{x} {y} {} {}] >>",
                x + 41.0,
                y + 41.0
            )
        };
        cells.char_indices().filter(|(_, digit)| *digit != '.').map(field).collect()
    };
    let with_mistake = json!([WING, with_cell(WING, 2, '2')]);
    for (page, fields, expected) in [
        (empty_grid(), fields(WING, 0), json!([WING, null])),
        (empty_grid(), fields(WING, 1) + &fields("..2", 0), with_mistake.clone()),
        (Page::from_puzzle(WING), fields("..2", 0), with_mistake),
    ] {
        let pdf = one_page_pdf(page.content(), &format!("/Annots [{fields}]"), &[]);
        let read = &piped("convert -f json", pdf).json()[0];
        assert_eq!(json!([read["puzzle"], read["progress"]]), expected);
    }
}

#[test]
fn faults_that_a_pdf_viewer_ignores_are_ignored() {
    let page = Page::from_puzzle(WING);
    let huge = [stream(
        "/Subtype /Image /Width 20000 /Height 20000 /ColorSpace /DeviceGray /BitsPerComponent 8",
        "x",
    )];
    let shifted = format!("1 0 0 1 1000 0 cm {}", page.content());
    for (case, pdf) in [
        ("an image that is not drawn", one_page_pdf(page.content(), "", &huge)),
        (
            "an empty crop box",
            one_page_pdf(&shifted, "/MediaBox [1000 0 1700 700] /CropBox [0 0 0 0]", &[]),
        ),
        ("padding", [page.pdf(1), vec![0; 5000]].concat()),
        ("a web page", [page.pdf(1), "<p>Thank you</p>\n".repeat(500).into()].concat()),
        (
            "a line before the header",
            [b"Content-Type: application/pdf\r\n\r\n".into(), page.pdf(1)].concat(),
        ),
    ] {
        assert_eq!(piped("solve -f line", pdf).lines(), [WING_SOLVED], "{case}");
    }
    let drawn = format!("{} 700 0 0 700 0 0 cm /X Do", page.content());
    piped("solve", one_page_pdf(&drawn, "", &huge)).assert(2, "20000 by 20000");
}

#[test]
fn damage_in_a_page_or_in_an_update_is_reported() {
    let mut corrupted = one_page_pdf(Page::from_puzzle(WING).content(), "", &[]);
    let middle = corrupted.len() - 200;
    corrupted[middle] ^= 0x55;
    let updated = [Page::from_puzzle(WING).pdf(1), b"\n20 0 obj << /Type /Page".into()].concat();
    let whole = one_page_pdf(Page::from_puzzle(WING).content(), "", &[]);
    let end = whole.windows(10).position(|word| word == b"\nendstream").unwrap();
    let cut_page = [&whole[..end - 50], &whole[end..]].concat();
    let scan = [stream("/Subtype /Image /Width 8 /Height 8 /Filter /DCTDecode", "no whole JPEG")];
    for pdf in
        [corrupted, updated, cut_page, one_page_pdf(Page::from_puzzle(WING).content(), "", &scan)]
    {
        assert_eq!(piped("solve", pdf).assert(2, "damaged").out, "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_page_with_too_many_shapes_is_refused_and_the_other_files_are_solved() {
    for content in [
        "0 0 m 600 690 l S\n".repeat(1_000_000),
        format!("0 0 m {} S", "600 690 l 5 5 l\n".repeat(50_000)),
        format!("[0.1] 0 d 0 0 m {} S", "600 690 l 5 5 l\n".repeat(100)),
        "0 0 m 700 0 l 690 700 l 0 690 l h W n\n".repeat(100),
    ] {
        let scratch = Scratch::new()
            .with("a", WING)
            .with("b", one_page_pdf(&content, "", &[]))
            .with("c", INKALA);
        let result = scratch.shell("ulimit -v 1000000; sudoku solve a b c -f line");
        assert_eq!(
            result.assert(2, "b: this PDF has a page with too many").lines(),
            [WING_SOLVED, INKALA_SOLVED]
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_drawing_of_a_page_ends_at_the_timeout() {
    use std::io::{BufRead, BufReader};

    let slow = one_page_pdf(&"0 0 m 690 690 l 5 600 l f\n".repeat(100_000), "", &[]);
    let scratch = Scratch::new().with("slow", slow);
    let mut child = scratch.start("solve -j1 --timeout 0.3 slow -");
    let error = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(error.starts_with("slow: time ran out after 0.3 s on page 1"), "{error}");
    // The run now waits for its standard input. Every thread but the main one must end.
    let threads = || std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
    let has_ended = (0..300).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        threads() == 1
    });
    drop(child.stdin.take());
    assert!(child.wait().unwrap().code() == Some(2) && has_ended);
}
