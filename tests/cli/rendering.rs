//! Checks that each kind of drawing in a PDF gives the pixels that the PDF standard specifies.

// These modules are private to the library, and the tests use only their pixels.
#[allow(dead_code)]
#[path = "../../src/parser/picture/detect/picture.rs"]
mod detect;
#[allow(dead_code, unused_imports)]
#[path = "../../src/parser/picture/render/mod.rs"]
mod render;

use hayro_interpret::hayro_syntax::Pdf;
use image::RgbImage;

/// The first page of a PDF, with a pixel for each point.
pub(crate) fn drawn(pdf: Vec<u8>) -> RgbImage {
    let pdf = Pdf::new(pdf).unwrap();
    let cache = Default::default();
    let budget = render::Budget::new(std::time::Duration::MAX, u64::MAX);
    let page = render::draw_page(&pdf.pages()[0], &cache, |_| 1.0, budget).unwrap();
    let bytes = page.pixels().as_flattened().into();
    RgbImage::from_raw(page.width() as u32, page.height() as u32, bytes).unwrap()
}

const RESOURCES: &str = "
    /ExtGState << /Half << /ca 0.5 >> /Multiply << /BM /Multiply >>
        /Light << /SMask << /S /Luminosity /G 5 0 R >> >> /Opaque << /SMask << /S /Alpha /G 5 0 R >> >> >>
    /XObject << /Form 5 0 R /Masked 7 0 R >>
    /Pattern << /Stripes 6 0 R >>
    /Shading << /Ramp << /ShadingType 2 /ColorSpace /DeviceGray /Coords [0 0 80 0]
        /Function << /FunctionType 2 /Domain [0 1] /C0 [0] /C1 [1] /N 1 >> >> >>
    /Font << /Blocks << /Type /Font /Subtype /Type3 /FontBBox [0 0 1 1] /FontMatrix [1 0 0 1 0 0]
        /CharProcs << /a 9 0 R >> /Encoding << /Differences [97 /a] >> /FirstChar 97 /LastChar 97 /Widths [2] >> >>";

/// The dictionary and the data of each stream that `RESOURCES` needs, numbered from object 5.
const STREAMS: [(&str, &str); 5] = [
    (
        "/Subtype /Form /BBox [0 0 40 10] /Group << /S /Transparency /CS /DeviceGray >>",
        "1 g 0 0 20 10 re f 0.5 g 10 0 70 10 re f",
    ),
    (
        "/PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 10 10] /XStep 30 /YStep 10 /Resources << >>",
        "0 g 0 0 10 10 re f",
    ),
    (
        "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceRGB /BitsPerComponent 8 /SMask 8 0 R",
        "\0\0\0",
    ),
    (
        "/Subtype /Image /Width 8 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /ASCIIHexDecode",
        "FF FF 80 80 00 00 FF FF>",
    ),
    ("", "2 0 0 0 1 1 d1 0 0 1 1 re f"),
];

/// Draws a page of eight squares in a row. Returns the darkness of the centre of each, from 0 to 4.
fn shades(content: &str) -> String {
    let mut pdf = format!(
        "%PDF-1.7\n1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj\n\
         2 0 obj << /Type /Pages /Kids [3 0 R] /Count 1 >> endobj\n\
         3 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 80 10] /Contents 4 0 R /Resources << {RESOURCES} >> >> endobj\n"
    );
    for (number, (entries, data)) in (4..).zip([("", content)].into_iter().chain(STREAMS)) {
        let length = data.len();
        pdf += &format!(
            "{number} 0 obj << {entries} /Length {length} >>\nstream\n{data}\nendstream endobj\n"
        );
    }
    let page = drawn((pdf + "trailer << /Root 1 0 R >>\n%%EOF").into());
    let darkness = |index: u32| (255 + 31 - u32::from(page[(10 * index + 5, 5)][1])) / 64;
    (0..8).map(|index| darkness(index).to_string()).collect()
}

#[test]
fn paths_clips_transparency_patterns_images_and_glyphs_are_drawn() {
    let all = "0 0 80 10 re f";
    let image = |entries: &str, data: &str| {
        format!("80 0 0 10 0 0 cm BI /H 1 /F /AHx {entries} ID {data}> EI")
    };
    for (what, content, expected) in [
        ("an even-odd fill", "0 0 50 10 re 20 0 40 10 re f*".into(), "44000400"),
        ("a hairline", "0 w 0 4.5 m 30 4.5 l S".into(), "44400000"),
        ("dashes", "4 w [20] 10 d 0 5 m 80 5 l S".into(), "40044004"),
        ("square caps", "20 w 2 J 30 5 m 40 5 l S".into(), "00444000"),
        ("two clips", format!("10 0 40 10 re W n 30 0 50 10 re W n {all}"), "00044000"),
        ("a slanted clip", format!("0 0 m 45 0 l 35 10 l 0 10 l h W n {all}"), "44440000"),
        (
            "a clip that has ended",
            format!("q 0 0 10 10 re W n {all} Q 70 0 10 10 re f"),
            "40000004",
        ),
        ("an empty clip", format!("0 0 0 0 re W n {all}"), "00000000"),
        ("opacity", "/Half gs 0 0 40 10 re f 20 0 40 10 re f".into(), "22332200"),
        ("a group's box and opacity", "/Half gs /Form Do".into(), "01110000"),
        ("blending", format!("0.5 g 0 0 20 10 re f /Multiply gs {all}"), "33222222"),
        ("a mask of lightness", format!("/Light gs {all}"), "42220000"),
        ("a mask of opacity", format!("/Opaque gs {all}"), "44440000"),
        ("a shading", "/Ramp sh".into(), "43322110"),
        ("a tiling", format!("/Pattern cs /Stripes scn {all}"), "40040040"),
        ("an enlarged image", image("/W 8 /BPC 8 /CS /G", "00FF8000FFFF0000"), "40240044"),
        ("a reduced image", image("/W 160 /BPC 1 /CS /G", &"55".repeat(20)), "22222222"),
        ("a stencil", format!("0.5 g {}", image("/W 8 /IM true", "0F")), "22220000"),
        (
            "a stencil with a pattern",
            format!("/Pattern cs /Stripes scn {}", image("/W 8 /IM true", "0F")),
            "40040000",
        ),
        (
            "a shape far beyond the page",
            "-1000000000 -1000000000 1000000030 2000000000 re f".into(),
            "44400000",
        ),
        (
            "a mask that many shapes share",
            "/Light gs 0 0 10 10 re f 20 0 60 10 re f".into(),
            "40220000",
        ),
        (
            "a mask within a clip",
            format!("15 0 m 5 10 l 30 10 l 30 0 l h W n /Opaque gs {all}"),
            "04400000",
        ),
        ("an image with a mask", "80 0 0 10 0 0 cm /Masked Do".into(), "44220044"),
        ("drawn glyphs", "BT /Blocks 10 Tf (aaa) Tj ET".into(), "40404000"),
        ("invisible glyphs", "BT /Blocks 10 Tf 3 Tr (aaa) Tj ET".into(), "00000000"),
    ] {
        assert_eq!(shades(&content), expected, "{what}");
    }
}
