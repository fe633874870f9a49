//! Text that is pasted or typed at a terminal is read as it is in a file, and is answered before the
//! input ends.

use std::io::{self, Read};

use sudoku::parser::ReadOptions;

use crate::support::*;
use crate::{read, read_with};

/// Gives one burst of text for each read. It then fails, so that only the results that came before
/// the end of the input are seen.
struct Keyboard<'a>(std::vec::IntoIter<&'a [u8]>, &'a [u8]);

impl Read for Keyboard<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_empty() {
            self.1 = self.0.next().ok_or_else(|| io::Error::other("nothing more is typed"))?;
        }
        self.1.read(buffer)
    }
}

/// The results that come while the user is still at the keyboard.
fn answers<'a>(bursts: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let bursts: Vec<&[u8]> = bursts.into_iter().map(str::as_bytes).collect();
    let keyboard = Keyboard(bursts.into_iter(), b"");
    let mut results = read_with(keyboard, ReadOptions::new().interactive(true));
    assert_eq!(results.pop().as_deref(), Some("unreadable"));
    results
}

#[test]
fn rows_with_spaces_for_blanks_can_be_pasted_or_typed() {
    let with_empty_row =
        "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    let layouts: [fn(&str) -> String; 3] = [
        str::to_owned,
        |row| row.chars().flat_map(|cell| [cell, ' ']).collect(),
        |row| [&row[..3], &row[3..6], &row[6..]].join("|"),
    ];
    for original in [WING, INKALA, with_empty_row] {
        // Moving the bands and turning the grid over puts each kind of row first and last.
        for turn in 0..6 {
            let mut rows = rows(original);
            rows.rotate_left(turn % 3 * 3);
            if turn >= 3 {
                rows.reverse();
            }
            let puzzle = rows.concat();
            for (layout, is_trimmed) in
                layouts.iter().flat_map(|layout| [(layout, true), (layout, false)])
            {
                let line = |row: &&str| {
                    let line = layout(row).replace('.', " ");
                    format!("{}\n", if is_trimmed { line.trim_end() } else { &line })
                };
                let text: String = rows.iter().map(line).collect();
                assert_eq!(read(&text), [&*puzzle], "{text}");
                assert_eq!(answers([&*text, &text]), [&*puzzle; 2], "{text}");
                assert_eq!(answers(text.split_inclusive('\n')), [&*puzzle], "{text}");
            }
        }
    }
}

#[test]
fn a_blank_line_does_not_stand_in_for_a_row_that_is_still_to_be_typed() {
    let small = "\n1234\n3412\n2143\n4321\n\n";
    assert_eq!(answers(small.split_inclusive('\n')), ["1234341221434321"]);
    // This puzzle has one solution even without its last row.
    let crowded =
        (0..9).fold(WING_SOLVED.to_owned(), |cells, row| with_cell(&cells, row * 9 + row % 8, '.'));
    let bands: Vec<String> = rows(&crowded).chunks(3).map(|band| band.join("\n") + "\n").collect();
    let text = bands.join("\n").replace('.', " ");
    assert_eq!(answers(text.split_inclusive('\n')), [crowded]);
}

#[test]
fn a_paste_gives_the_results_of_a_file() {
    let grid = rows(WING).join("\n") + "\n";
    let a_cell_per_line: String = WING.chars().map(|cell| format!("{cell:>20}\n")).collect();
    for text in [
        format!("{grid}.........\n"),
        format!("{grid}{grid}"),
        format!("10/10\n{grid}"),
        format!("echo \"{}\" | sudoku\n", grid.trim_end()),
        grid.replace("2.......8", "#.......8"),
        a_cell_per_line,
    ] {
        assert_eq!(answers([&*text]), read(&text), "{text}");
    }
}

#[test]
fn a_title_of_digits_is_not_taken_for_the_first_row() {
    for title in ["10/10", "12345", "31/12/2024"] {
        let text = format!("{title}\n{}\n", rows(WING).join("\n"));
        assert_eq!(answers(text.split_inclusive('\n')), [WING], "{title}");
    }
}
