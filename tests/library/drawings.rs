//! Drawings as SVG and PDF.

use std::io::{self, Write};

use sudoku::printer::{self, Booklet, Drawing, Figure};

use crate::puzzle;
use crate::support::*;

fn captioned(caption: &str) -> Drawing {
    Figure::new(&puzzle(WING)).draw().caption(caption)
}

#[test]
fn an_svg_holds_only_characters_that_xml_allows() {
    let picture = printer::svg(&[captioned("a\u{ffff}b\u{fffe}c\u{7}<é")]);
    assert!(picture.contains(">a\u{fffd}b\u{fffd}c &lt;é</text>"), "{picture}");
}

#[test]
fn a_pdf_caption_keeps_every_character_of_its_encoding() {
    let pdf = Booklet::new().pdf(&[captioned("é€–…Šœ→")], &[]);
    assert!(String::from_utf8_lossy(&pdf).contains("<E98096858A9C3F>"));
}

#[test]
fn pictures_are_written_a_piece_at_a_time() {
    #[derive(Default)]
    struct WriteSizes(Vec<usize>);
    impl Write for WriteSizes {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.push(bytes.len());
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let drawings = vec![captioned("One of many"); 200];
    let mut svg = WriteSizes::default();
    let mut pdf = WriteSizes::default();
    printer::write_svg(&drawings, &mut svg).unwrap();
    Booklet::new().write_pdf(&drawings, &[], &mut pdf).unwrap();
    let total_sizes = [printer::svg(&drawings).len(), Booklet::new().pdf(&drawings, &[]).len()];
    for (WriteSizes(sizes), total_size) in [svg, pdf].into_iter().zip(total_sizes) {
        assert_eq!(sizes.iter().sum::<usize>(), total_size);
        assert!(sizes.iter().all(|&size| size < total_size / 10));
    }
}

/// A rectangle: its left, top, right and bottom.
type Bounds = [f32; 4];

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

/// The font size and the bounds of each text of an SVG.
fn texts(picture: &str) -> Vec<(f32, Bounds)> {
    let measure = |element: &str| {
        let [x, y, size] =
            ["x", "y", "font-size"].map(|name| attribute(element, name).parse::<f32>().unwrap());
        let half_width = 0.28 * size * element.split(['<', '>']).nth(2).unwrap().len() as f32;
        (size, [x - half_width, y - 0.72 * size, x + half_width, y])
    };
    picture.lines().filter(|line| line.starts_with("<text")).map(measure).collect()
}

/// The bounds of each straight line of an SVG.
fn lines(picture: &str) -> Vec<Bounds> {
    let measure = |element: &str| {
        let numbers = attribute(element, "d")[1..].split([' ', 'L']);
        let ends: Vec<f32> = numbers.map(|number| number.parse().unwrap()).collect();
        let half_width = attribute(element, "stroke-width").parse::<f32>().unwrap() / 2.0;
        let (x, y) = ([ends[0], ends[2]], [ends[1], ends[3]]);
        let low = |[a, b]: [f32; 2]| a.min(b) - half_width;
        let high = |[a, b]: [f32; 2]| a.max(b) + half_width;
        [low(x), low(y), high(x), high(y)]
    };
    picture.lines().filter(|line| line.starts_with("<path")).map(measure).collect()
}

fn overlap(a: &Bounds, b: &Bounds) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

#[test]
fn the_sum_of_a_cage_is_large_and_touches_nothing() {
    // At four grids to an A4 page, this many points make one unit of a drawing.
    const SCALE: f32 = 0.6629;
    for (size, points) in [(4, 8.0), (6, 8.0), (9, 8.0), (12, 8.0), (16, 6.0)] {
        let row: Vec<String> = (1..=size).map(|column| format!("r1c{column}")).collect();
        let rule = format!("cage {}: {}", size * (size + 1) / 2, row.join(" "));
        let given = puzzle(&format!("1{}; {rule}", ".".repeat(size * size - 1)));
        let marks = || format!("{}12.......; {rule}", "123456789".repeat(80));
        for killer in [given].into_iter().chain((size == 9).then(|| puzzle(&marks()))) {
            let picture = printer::svg(&[Figure::new(&killer).draw()]);
            let texts = texts(&picture);
            // The sum is drawn before the digits and the marks.
            let ((font_size, sum), others) = texts.split_first().unwrap();
            assert!(font_size * SCALE >= points && !others.is_empty(), "{size}");
            assert!(!others.iter().any(|(_, bounds)| overlap(sum, bounds)), "{size}");
            assert!(!lines(&picture).iter().any(|line| overlap(sum, line)), "{size}");
        }
    }
}
