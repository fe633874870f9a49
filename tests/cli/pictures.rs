//! Puzzles in screenshots, photographs and PDFs.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgba, RgbaImage, imageops};
use rand::RngExt;

use crate::picture_builder::*;
use crate::support::*;
use crate::{Scratch, piped, run};

const BLUE: &str = "0.15 0.35 0.85";

/// The cells of `later` that are blank in `earlier`.
fn added_digits(earlier: &str, later: &str) -> String {
    earlier.chars().zip(later.chars()).map(|(a, b)| if a == '.' { b } else { '.' }).collect()
}

#[test]
fn every_format_is_read_from_a_pipe() {
    let page = Page::from_puzzle(WING);
    for bytes in IMAGE_FORMATS
        .map(|format| encoded(&page.screenshot(), format))
        .into_iter()
        .chain([page.pdf(1)])
    {
        assert_eq!(piped("solve -f line", bytes).assert_quiet(0).lines(), [WING_SOLVED]);
    }
}

#[test]
fn stray_bytes_in_a_whole_jpeg_do_no_harm() {
    let whole = encoded(&Page::from_puzzle(WING).screenshot(), ImageFormat::Jpeg);
    let scan = whole.windows(2).position(|marker| marker == b"\xff\xda").unwrap();
    for place in [scan, whole.len() - 2, whole.len()] {
        let bytes = [&whole[..place], &[0; 8], &whole[place..]].concat();
        assert_eq!(piped("solve -f line", bytes).lines(), [WING_SOLVED], "{place}");
    }
}

#[test]
fn every_kind_of_pixel_is_read() {
    let page = DynamicImage::from(Page::from_puzzle(WING).screenshot());
    let grey = DynamicImage::from(page.to_luma8());
    let sixteen_bit = DynamicImage::from(page.to_rgb16());
    let grey_alpha = DynamicImage::from(page.to_luma_alpha8());
    let rgba = DynamicImage::from(page.to_rgba8());
    let pngs = [&grey, &sixteen_bit, &grey_alpha, &rgba].map(|picture| (picture, ImageFormat::Png));
    for (picture, format) in
        pngs.into_iter().chain([(&grey, ImageFormat::Jpeg), (&rgba, ImageFormat::WebP)])
    {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, format).unwrap();
        let read = piped("convert -f line", bytes.into_inner());
        assert_eq!(read.lines(), [WING], "{:?} in {format:?}", picture.color());
    }
}

#[test]
fn a_picture_is_rotated_and_mirrored_as_its_exif_data_says() {
    // The reader copes with any rotation by itself, but not with a mirror image.
    let page = Page::from_puzzle(WING).screenshot();
    let page = DynamicImage::from(imageops::crop_imm(&page, 110, 100, 480, 500).to_image());
    for code in 1..=8 {
        // Codes 6 and 8 are opposite quarter turns. Every other orientation is its own inverse.
        let inverse = match code {
            6 => 8,
            8 => 6,
            _ => code,
        };
        let mut stored = page.clone();
        stored.apply_orientation(Orientation::from_exif(inverse).unwrap());
        // Even codes are written in little-endian EXIF data, and odd codes in big-endian.
        let exif = match code % 2 {
            0 => [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[code, 0, 0, 0]].concat(),
            _ => [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01"[..], &[0, code, 0, 0]].concat(),
        };
        let mut bytes = Vec::new();
        let mut encoder = JpegEncoder::new(&mut bytes);
        encoder.set_exif_metadata(exif).unwrap();
        stored.write_with_encoder(encoder).unwrap();
        assert_eq!(piped("convert -f line", bytes).lines(), [WING], "{code}");
    }
}

#[test]
fn photographs_are_read_at_any_rotation() {
    let generate = |size| run(&format!("generate -n 8 --seed 1 --size {size} -f line")).out;
    for (seed, puzzle) in [9, 6, 4].map(generate).concat().lines().enumerate() {
        let page = Page::new(WHITE).grid_at(130.0, 130.0, 440.0, puzzle.len().isqrt()).lines(BLACK);
        let photo =
            page.digits(puzzle, seed % FONTS.len(), BLACK).photo(&mut seeded_random(seed as u64));
        let read = piped("convert -f line", encoded(&photo, ImageFormat::Jpeg));
        assert_eq!(read.lines(), [puzzle], "seed {seed}: {}", read.err);
    }
}

#[test]
fn digits_in_another_colour_weight_or_background_are_progress() {
    // The third cell should be 3.
    let game = with_cell(&[&WING_SOLVED[..20], &WING[20..]].concat(), 2, '2');
    let played = added_digits(WING, &game);
    let is_given = |index: usize| WING.as_bytes()[index] != b'.';
    let dark = Page::new("0.1 0.1 0.15").lines("0.4 0.4 0.45").digits(WING, 0, WHITE);
    for (cue, page) in [
        ("colour", Page::from_puzzle(WING).digits(&played, 0, BLUE)),
        ("grey", Page::from_puzzle(WING).digits(&played, 0, "0.5 0.5 0.5")),
        ("dark", dark.digits(&played, 0, "0.4 0.8 0.5")),
        ("weight", Page::new(WHITE).lines(BLACK).digits(WING, 1, BLACK).digits(&played, 0, BLACK)),
        (
            "background",
            Page::new(WHITE).shade("0.87 0.87 0.87", is_given).lines(BLACK).digits(&game, 0, BLACK),
        ),
    ] {
        let read = &piped("convert -f json", page.png()).json()[0];
        assert_eq!([&read["puzzle"], &read["progress"]], [WING, &game], "{cue}");
        assert_eq!(
            piped("hint -f json", page.png()).json()[0]["mistakes"],
            serde_json::json!(["r1c3"])
        );
    }
}

#[test]
fn an_unreadable_digit_of_the_player_is_called_neither_right_nor_wrong() {
    // The third cell should be 3. With one digit drawn over another, the cell is either unreadable
    // or read as one of the two.
    let mut unread_count = 0;
    for other_digit in ["..2", "..5", "..6", "..8", "..9"] {
        let blot = Page::from_puzzle(WING)
            .digits(".6.912", 0, BLUE)
            .digits("..3", 0, BLUE)
            .digits(other_digit, 2, BLUE)
            .png();
        let hint = piped("hint -f line", &blot);
        let verdict = piped("check --answers -f line", &blot);
        let is_unread = hint.err.contains("r1c3 could not be read");
        assert_eq!(
            verdict.out.contains("r1c3 could not be read"),
            is_unread,
            "{other_digit}: {verdict:#?}"
        );
        assert!(!(is_unread && hint.out.contains("wrong")), "{other_digit}: {hint:#?}");
        unread_count += usize::from(is_unread);
    }
    assert!(unread_count > 0);
}

#[test]
fn light_digits_among_dark_lines_on_a_transparent_background_are_read() {
    let [lines, digits] = [Page::new(WHITE).lines(BLACK), Page::new(WHITE).digits(WING, 0, BLACK)]
        .map(|page| page.screenshot());
    let picture =
        RgbaImage::from_fn(700, 700, |x, y| match (lines[(x, y)][0], digits[(x, y)][0]) {
            (line, 255) => Rgba([50, 50, 50, 255 - line]),
            (_, digit) => Rgba([255, 255, 255, 255 - digit]),
        });
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    assert_eq!(piped("convert -f line", bytes.into_inner()).lines(), [WING]);
}

#[test]
fn separate_tiles_with_small_digits_are_read_and_a_red_tile_is_progress() {
    let background = "0.27 0.16 0.12";
    let tiles = Page::new(background)
        .shade("0.38 0.28 0.21", |_| true)
        .shade("0.6 0.3 0.25", |index| index == 1);
    let game = with_cell(WING, 1, '7');
    let page =
        tiles.lines_of_widths(background, 5, 10).digits_of_height(&game, 0.36, 1, "0.95 0.9 0.85");
    let read = &piped("convert -f json", page.png()).json()[0];
    assert_eq!([&read["puzzle"], &read["progress"]], [WING, &game]);
}

#[test]
fn pencil_marks_are_progress_if_they_list_candidates() {
    let progress = |page: Page| piped("convert -f json", page.png()).json()[0]["progress"].clone();
    let marked = progress(Page::from_puzzle(WING).marks(1, "369").marks(2, "239"));
    assert_eq!(&marked.as_str().unwrap()[9..27], "..3..6..9.23.....9");
    assert!(progress(Page::from_puzzle(WING).marks(1, "39").marks(2, "239")).is_null());
}

#[test]
fn digits_that_look_alike_are_all_read_as_givens_with_a_note() {
    let game = [&WING_SOLVED[..50], &WING[50..]].concat();
    assert_eq!(
        piped("convert -f line", Page::from_puzzle(&game).png()).assert(0, "look alike").lines(),
        [game]
    );
}

#[test]
fn the_solver_decides_a_smudged_digit_and_reports_it() {
    // Drawing a 4 and another digit in one cell makes a blot that may be classified as either.
    let results = ["1", "5", "6", "7", "9"].map(|other_digit| {
        let blot = |ink| {
            Page::from_puzzle(&with_cell(WING, 8, '.'))
                .digits(&format!("{other_digit:.>9}"), 0, BLACK)
                .digits("........4", 0, ink)
                .png()
        };
        [BLACK, "0.25 0.25 0.25"].map(|ink| piped("solve -f line", blot(ink)))
    });
    let results = results.as_flattened();
    assert!(
        results.iter().any(|result| result.lines() == [WING_SOLVED]
            && result.err.contains("read r1c9 as 4 and not"))
    );
    assert!(
        results
            .iter()
            .all(|result| result.lines() == [WING_SOLVED] || result.err.contains("as read")),
        "{results:#?}"
    );
}

#[test]
fn a_puzzle_that_is_not_proper_stays_so_and_its_transcript_reads_back() {
    for (puzzle, status) in
        [(with_cell(WING, 8, '6'), "no-solution"), (SIX_SOLUTIONS.into(), "multiple")]
    {
        let result = piped("solve -f json", Page::from_puzzle(&puzzle).png());
        assert!(result.status == 1 && result.json()[0]["solution"].is_null(), "{result:#?}");
        assert_eq!(result.json()[0]["status"], status);
        let rows: Vec<&str> =
            result.err.split("as read:\n").nth(1).unwrap().lines().take(9).collect();
        assert_eq!(piped("convert -f line", rows.join("\n")).lines(), [puzzle]);
    }
}

#[test]
fn every_grid_on_a_page_is_read_in_order_but_not_an_old_solution() {
    let grids = [
        (30.0, 40.0, 300.0, WING),
        (370.0, 30.0, 300.0, INKALA),
        (30.0, 370.0, 300.0, SIX_SOLUTIONS),
    ];
    let old = (400.0, 400.0, 200.0, &*WING_SOLVED.chars().rev().collect::<String>());
    let page =
        grids.into_iter().chain([old]).fold(Page::new(WHITE), |page, (left, top, side, cells)| {
            page.grid_at(left, top, side, 9).lines(BLACK).digits(cells, 0, BLACK)
        });
    for picture in [page.screenshot(), imageops::rotate90(&page.screenshot())] {
        let read = piped("convert -f line", encoded(&picture, ImageFormat::Png));
        assert_eq!(read.lines(), [WING, INKALA, SIX_SOLUTIONS]);
    }
}

#[test]
fn a_book_of_sixty_puzzles_reads_back_with_its_page_numbers() {
    let scratch = Scratch::new();
    let flags = "generate -n 60 --seed 7";
    scratch.run(&format!("{flags} --with-solutions --per-page 6 -o book.pdf")).assert_quiet(0);
    let read = scratch.run("convert book.pdf -f line --with-source");
    let generated = run(&format!("{flags} -f line"));
    let expected = generated
        .lines()
        .into_iter()
        .enumerate()
        .map(|(index, puzzle)| format!("{puzzle}\tbook.pdf:{}", index / 6 + 1));
    assert_eq!(read.assert_quiet(0).lines(), expected.collect::<Vec<_>>());
}

#[test]
fn small_grids_that_are_closer_than_the_width_of_a_cell_are_read_apart() {
    let flags = "generate -n 12 --size 4 --seed 1";
    for per_page in [4, 6] {
        let scratch = Scratch::new();
        scratch.run(&format!("{flags} --per-page {per_page} -o book.pdf")).assert_quiet(0);
        assert_eq!(
            scratch.run("convert book.pdf -f line").out,
            run(&format!("{flags} -f line")).out
        );
    }
}

#[test]
fn a_picture_that_cannot_be_read_gets_an_error_with_the_reason() {
    let large = run("generate --size 16 --seed 1 -f line").out;
    let cut =
        imageops::crop_imm(&Page::from_puzzle(INKALA).screenshot(), 0, 0, 700, 520).to_image();
    let letters: String = (0..81_u8).map(|index| char::from(b'A' + index % 7 * 4)).collect();
    let without_houses =
        Page::new(WHITE).grid_at(130.0, 130.0, 440.0, 5).lines_of_widths(BLACK, 1, 1);
    for (bytes, message) in [
        (Page::from_puzzle(large.trim()).png(), "is 16x16"),
        (without_houses.digits("1.345.345134.1.4.12351.34", 0, BLACK).png(), "is 5x5"),
        (Page::new(WHITE).pdf(2).split_last_chunk::<7>().unwrap().0.to_vec(), "end is missing"),
        (encoded(&cut, ImageFormat::Png), "off the edge"),
        (Page::new(WHITE).png(), "no sudoku was found"),
        (Page::from_puzzle(&letters).png(), "no sudoku was found"),
        (Page::from_puzzle(&"112".repeat(27)).png(), "no sudoku was found"),
        (b"\0\0\0\x18ftypheic\0\0\0\0".to_vec(), "HEIC"),
        (Page::from_puzzle(WING).pdf(501), "has 501 pages"),
        (
            b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\x02\0;".to_vec(),
            "65535 by 65535 pixels",
        ),
    ] {
        assert!(
            !piped("solve -f line", bytes).assert(2, message).out.contains(char::is_numeric),
            "{message}"
        );
    }
}

#[test]
fn a_damaged_file_gets_an_error_or_the_right_answer() {
    let page = Page::from_puzzle(WING);
    let mut random = seeded_random(3);
    for whole in IMAGE_FORMATS
        .map(|format| encoded(&page.screenshot(), format))
        .into_iter()
        .chain([page.pdf(1)])
    {
        for length in [40, whole.len() * 3 / 4] {
            assert_eq!(piped("solve", &whole[..length]).assert(2, "damaged").out, "");
        }
        for _ in 0..3 {
            let mut bytes = whole[..random.random_range(whole.len() / 2..whole.len())].to_vec();
            bytes[random.random_range(12..whole.len() / 2)] ^= 0x55;
            let result = piped("solve --unique -f line", bytes);
            assert!(
                matches!(result.status, 1 | 2) || result.lines() == [WING_SOLVED],
                "{result:#?}"
            );
        }
    }
}

#[test]
fn pictures_in_a_folder_are_read_only_on_request() {
    let scratch =
        Scratch::new().with("p/a.png", Page::from_puzzle(INKALA).png()).with("p/b.txt", WING);
    let without = scratch.run("convert p -f line");
    assert_eq!(
        without.assert(0, "1 picture skipped (add --pictures to read pictures)").lines(),
        [WING]
    );
    assert_eq!(scratch.run("convert p -f line --pictures").lines(), [INKALA, WING]);
}
