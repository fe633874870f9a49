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
