//! Properties of the reader, on seeded random input.

use rand::RngExt;
use rand::seq::IndexedRandom;
use sudoku::parser::{ReadOptions, Reader};
use sudoku::printer::{Figure, Look};
use sudoku::{Alphabet, Digit, DigitSet, Puzzle};

use crate::formats::{all_layouts, all_overlapping_layouts, separate_grid_layouts};
use crate::support::overlapping::{Canvas, SAMURAI};
use crate::support::*;
use crate::writers::{boxed_grid, grid_text};
use crate::{puzzle, read, read_with};

/// A figure printed in each text format.
fn printed_forms(figure: Figure) -> [String; 4] {
    let mut texts = [const { Vec::new() }; 4];
    figure.append_line(&mut texts[0]);
    figure.append_plain(&mut texts[1]);
    figure.append_grid(&mut texts[2], Look::new());
    figure.append_grid(&mut texts[3], Look::new().box_drawing(true).color(true));
    texts.map(|text| String::from_utf8(text).unwrap())
}

#[test]
fn whatever_is_printed_reads_back() {
    let mut random = seeded_random(1);
    for size in [4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25] {
        for keep in [0.0, 0.05, 0.3, 0.6, 1.0] {
            let original =
                puzzle(&with_random_blanks(&full_grid(size, &mut random), keep, &mut random));
            let letters: Alphabet = "abcdefghijklmnopqrstuvwxy"[..size].parse().unwrap();
            for text in [Alphabet::default(), letters]
                .iter()
                .flat_map(|alphabet| printed_forms(Figure::new(&original).alphabet(alphabet)))
            {
                let twice = Reader::new(format!("{text}\n{text}").as_bytes())
                    .map(|entry| Some(entry.ok()?.puzzle))
                    .collect::<Vec<_>>();
                assert_eq!(twice, [Some(original.clone()), Some(original.clone())], "\n{text}");
            }
        }
    }
}

#[test]
fn printed_pencil_marks_read_back() {
    let mut random = seeded_random(2);
    for density in [0.1, 0.3, 0.6, 0.99].repeat(10) {
        let original = Puzzle::from_marks(|_| {
            (1..=9)
                .filter(|_| random.random_bool(density))
                .filter_map(Digit::new)
                .collect::<DigitSet>()
        });
        for text in printed_forms(Figure::new(&original)) {
            assert_eq!(puzzle(&text), original, "\n{text}");
        }
    }
}

#[test]
fn a_missing_or_extra_cell_invalidates_only_its_own_record() {
    type Write = fn(&str) -> String;
    let layouts: [(&str, Write, &str); 10] = [
        ("", |puzzle| format!("{puzzle}\n"), ""),
        ("", |puzzle| format!("{puzzle} 4\n"), ""),
        (
            "quizzes,solutions\n",
            |puzzle| format!("{},{WING_SOLVED}\n", puzzle.replace('.', "0")),
            "",
        ),
        ("", |puzzle| format!("{{\"puzzle\": \"{puzzle}\"}}\n"), ""),
        ("", |puzzle| rows(puzzle).join(" ") + "\n", ""),
        ("", |puzzle| grid_text(puzzle, ".", "") + "\n", ""),
        ("", |puzzle| format!("Grid\n{}", grid_text(puzzle, "0", "")), ""),
        ("", |puzzle| grid_text(puzzle, "0", ",") + "========\n", ","),
        ("", |puzzle| boxed_grid(puzzle, ".", " ", ["", "  ", ""], "") + "\n", " "),
        (
            "",
            |puzzle| boxed_grid(puzzle, ".", " ", ["| ", " | ", " |"], "+---+---+---+") + "\n",
            " ",
        ),
    ];
    let mut random = seeded_random(3);
    for (header, write, between) in layouts {
        for _ in 0..100 {
            let puzzles = assorted_puzzles(9, 3, &mut random);
            let mut records = puzzles.iter().map(|puzzle| write(puzzle)).collect::<Vec<_>>();
            let damaged_index = random.random_range(0..3);
            let record = &mut records[damaged_index];
            let cells: Vec<usize> = record
                .match_indices(|c: char| c == '.' || c.is_ascii_digit())
                .map(|(offset, _)| offset)
                .take(81)
                .collect();
            let offset = *cells.choose(&mut random).unwrap();
            if random.random() {
                record.insert_str(offset, &format!("{}{between}", random.random_range('1'..='9')));
            } else {
                let cell_and_separator = if record[offset + 1..].starts_with(between) {
                    offset..offset + 1 + between.len()
                } else {
                    offset - between.len()..offset + 1
                };
                record.replace_range(cell_and_separator, "");
            }
            let mut expected = puzzles.clone();
            expected[damaged_index] = "invalid".into();
            assert_eq!(
                read(header.to_owned() + &records.concat()),
                expected,
                "\n{}",
                records.concat()
            );
        }
    }
}

#[test]
fn a_missing_row_invalidates_only_its_own_grid() {
    let banded = |puzzle| boxed_grid(puzzle, ".", " ", ["", "  ", ""], "");
    let framed =
        |puzzle| format!("+---+\n{}+---+\n", boxed_grid(puzzle, ".", "", ["|", "|", "|"], "+---+"));
    for write in [
        &(|puzzle| grid_text(puzzle, ".", "")) as &dyn Fn(&'static str) -> String,
        &banded,
        &framed,
    ] {
        let whole = write(INKALA);
        for row in whole.lines().filter(|line| line.contains('.')) {
            let text =
                [write(WING), whole.replacen(&format!("{row}\n"), "", 1), write(WING)].join("\n");
            assert_eq!(read(&text), [WING, "invalid", WING], "\n{text}");
        }
    }
}

#[test]
fn mangled_input_never_panics_and_reads_the_same_however_it_is_split() {
    let mut random = seeded_random(4);
    let (samurai, _) = Canvas::proper(SAMURAI, &mut random);
    let samples = [
        all_layouts(WING, WING_SOLVED),
        all_overlapping_layouts(&samurai),
        separate_grid_layouts(&samurai.grids()),
    ]
    .concat();
    let pieces = [
        "\n", "\r", " ", "\t", ",", "|", "[", "]", "{", "}", "\"", ":", "<", ">", "\\", "0", "12",
        "-", ".", "é", "\u{1b}[", "\0", "/*", "=",
    ];
    for round in 0..5000 {
        let mut bytes = samples.choose(&mut random).unwrap().clone().into_bytes();
        for _ in 0..random.random_range(0..8) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + [0, 1, 30].choose(&mut random).unwrap());
            bytes.splice(start..end, pieces.choose(&mut random).unwrap().bytes());
        }
        if round % 10 == 0 {
            for byte in bytes.iter_mut().step_by(random.random_range(1..20)) {
                *byte = random.random();
            }
        }
        let chunked = read_with(
            ChunkedReader::short_chunks(&bytes, seeded_random(round)),
            ReadOptions::new(),
        );
        assert_eq!(chunked, read(&bytes), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_row_with_an_extra_field_reads_the_same_on_the_fast_and_the_general_path() {
    for tail in [",1.5", ",\0", ",\"a,b\"", ",[1, 2]", ",", ""] {
        // The fast path skips lines that end in CR alone.
        let [fast, general] = ["\n", "\r"]
            .map(|end| read(format!("id,puzzle{end}1,{WING}{tail}{end}2,{INKALA}{end}")));
        assert_eq!(fast, general, "{tail:?}");
        assert!(tail.contains('\0') || fast == [WING, INKALA], "{tail:?}: {fast:?}");
    }
}

#[test]
fn events_read_in_batches_equal_those_read_one_by_one() {
    let text = format!("{WING}\n{}\n{}\n", &WING[1..], INKALA.replace('.', ":")).repeat(300);
    let [mut one_by_one, mut batched] =
        [(); 2].map(|()| sudoku::parser::Reader::new(text.as_bytes()));
    let mut events = Vec::new();
    let mut batch_sizes = [1000, 1, 7].into_iter().cycle();
    while batched.next_events(&mut events, batch_sizes.next().unwrap().try_into().unwrap()) > 0 {
        for event in events.drain(..) {
            assert_eq!(format!("{:?}", Some(event)), format!("{:?}", one_by_one.next_event()));
        }
        assert_eq!(batched.ready(), one_by_one.ready());
    }
    assert!(one_by_one.next_event().is_none());
}
