//! Features of the reader in combination: rules in every layout, titles, and input that arrives in
//! chunks.

use std::io::Read;

use rand::RngExt;
use rand::seq::IndexedRandom;
use sudoku::generator::Generator;
use sudoku::parser::{Event, ReadOptions, Reader};
use sudoku::solver::Solver;

use crate::formats::{all_layouts, all_overlapping_layouts, separate_grid_layouts};
use crate::support::overlapping::{Canvas, KNOWN_LAYOUTS};
use crate::support::*;
use crate::writers::{each_given, each_row, grid_text};
use crate::{puzzle, read, read_with};

/// Proper puzzles, each with its solution.
fn proper_puzzles(seed: u64, count: usize) -> Vec<(String, String)> {
    let puzzles = Generator::new(seed).puzzles().unwrap().take(count);
    let with_solution = |puzzle: sudoku::Puzzle| {
        (puzzle.to_string(), Solver::new().solve(&puzzle).solution().unwrap().to_string())
    };
    puzzles.map(|generated| with_solution(generated.puzzle)).collect()
}

/// Layouts that only the fallback readers can read.
fn fallback_layouts(cells: &str) -> [String; 3] {
    [
        each_row(cells, "", " & ", |_, row| format!("{row} \\\\")),
        each_given(cells, 1, |row, column, digit| format!("given({row},{column},{digit}).\n")),
        grid_text(cells, " ", ""),
    ]
}

/// Random lines of rules, or the map of a jigsaw. A rule that lists cells holds in `solution`.
fn random_rules(solution: &str, random: &mut Random) -> String {
    let index = 9 * random.random_range(0..9) + random.random_range(0..8);
    let name = |index: usize| format!("r{}c{}", index / 9 + 1, index % 9 + 1);
    let [left, right] = [index, index + 1].map(|index| solution.as_bytes()[index] - b'0');
    let [low, high] = if left < right { [index, index + 1] } else { [index + 1, index] };
    match random.random_range(0..4) {
        0 => format!("thermo: {} {}\n", name(low), name(high)),
        1 => format!("cage {}: {} {}\n", left + right, name(low), name(high)),
        2 => format!("rules: anti-king\ngreater-than: {} {}\n", name(high), name(low)),
        _ => JIGSAW[JIGSAW.find("regions:").unwrap()..].into(),
    }
}

/// Texts of classic puzzles in every layout, with and without rules, each with the puzzle as a line.
fn single_grid_cases(random: &mut Random) -> Vec<(String, String)> {
    let mut cases = Vec::new();
    for (cells, solution) in proper_puzzles(22, 6) {
        for text in all_layouts(&cells, &solution).into_iter().chain(fallback_layouts(&cells)) {
            let text = text.trim_end_matches('\n').to_owned() + "\n";
            cases.push((text.clone(), cells.clone()));
            // Markup must be the whole input, so nothing can be added to it. Rules below a second
            // grid would apply to that grid.
            let second_grid_headings = ["Solution:", "[State]", "Output:", "solution ="];
            if !is_markup(&text) && !second_grid_headings.iter().any(|word| text.contains(word)) {
                let rules = random_rules(&solution, random);
                let expected = puzzle(&format!("{}{rules}", grid_text(&cells, ".", "")));
                assert!(!expected.rules().is_empty());
                cases.push((text + &rules, expected.to_string()));
            }
        }
    }
    assert!(cases.iter().filter(|(_, expected)| expected.contains(';')).count() > 500);
    cases
}

/// The same for overlapping grids. Those that are written apart cannot have rules.
fn overlapping_cases(random: &mut Random) -> Vec<(String, String)> {
    let mut cases = Vec::new();
    for layout in KNOWN_LAYOUTS {
        let (canvas, solution) = Canvas::proper(layout, random);
        let (&(row, column), digit) = solution.cells.last_key_value().unwrap();
        let rule = format!("cage {digit}: r{}c{}", row + 1, column + 1);
        for text in all_overlapping_layouts(&canvas) {
            let text = text.trim_end_matches('\n').to_owned() + "\n";
            cases.push((format!("{text}{rule}\n"), format!("{}; {rule}", canvas.line())));
            cases.push((text, canvas.line()));
        }
        let apart = separate_grid_layouts(&canvas.grids());
        cases.extend(apart.into_iter().map(|text| (text, canvas.line())));
    }
    cases
}

fn is_markup(text: &str) -> bool {
    text.starts_with('<')
}

#[test]
fn classic_variant_and_overlapping_puzzles_read_back_from_every_layout_however_it_is_split() {
    let mut random = seeded_random(22);
    let mut wrong = Vec::new();
    for (text, expected) in
        [single_grid_cases(&mut random), overlapping_cases(&mut random)].concat()
    {
        let title = ["Puzzle of the day\n", "No. 12 (hard)\n\n"].choose(&mut random).unwrap();
        let titled = (!is_markup(&text)).then(|| format!("{title}{text}"));
        for text in titled.into_iter().chain([text]) {
            let chunks =
                ChunkedReader::long_chunks(text.as_bytes(), seeded_random(random.random()));
            let results = read_with(chunks, ReadOptions::new());
            if results != [&expected[..]] {
                wrong.push(format!("{text}=> {results:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n\n"));
}

#[test]
fn a_long_file_of_mixed_layouts_gives_each_puzzle_once() {
    let mut random = seeded_random(23);
    let mut text = String::new();
    let mut expected = Vec::new();
    for (cells, solution) in proper_puzzles(23, 40).into_iter().cycle().take(1200) {
        let layouts = [
            format!("{cells}\n"),
            grid_text(&cells, ".", " "),
            grid_text(&cells, "", ","),
            format!("[{}]\n", each_row(&cells, "0", ",", |_, row| format!("[{row}],")).trim_end()),
            format!("{{\n\"puzzle\": \"{cells}\"\n}}\n"),
        ];
        let rules =
            if random.random() { random_rules(&solution, &mut random) } else { String::new() };
        expected.push(puzzle(&format!("{}{rules}", grid_text(&cells, ".", ""))).to_string());
        text += &format!("{}{rules}\n", layouts.choose(&mut random).unwrap());
    }
    assert_eq!(read(&text), expected);
    assert_eq!(
        read_with(ChunkedReader::long_chunks(text.as_bytes(), random), ReadOptions::new()),
        expected
    );
}

#[test]
fn rules_stay_with_each_of_many_grids_in_a_fallback_layout() {
    let layouts: [fn(&str) -> String; 3] = [
        |cells| each_given(cells, 1, |row, column, digit| format!("{row} {column} {digit}\n")),
        |cells| cells.chars().map(|cell| format!("{cell}\n")).collect(),
        |cells| grid_text(cells, " ", ""),
    ];
    let puzzles = proper_puzzles(26, 40);
    for layout in layouts {
        let write =
            |(cells, _): &(String, String)| format!("Next one\n{}odd: r1c2\n", layout(cells));
        let expected = puzzles.iter().map(|(cells, _)| format!("{cells}; odd: r1c2"));
        assert_eq!(read(String::from_iter(puzzles.iter().map(write))), Vec::from_iter(expected));
    }
}

#[test]
fn the_fast_path_for_plain_lines_agrees_with_the_general_path() {
    let mut random = seeded_random(24);
    let formats = [
        ("", "CELLS"),
        ("", "CELLS,FULL"),
        ("quizzes,solutions\n", "CELLS,FULL"),
        ("id;puzzle;rating\n", "7;CELLS;1.5"),
        ("id,puzzle,more\n", "7,CELLS,\"a,b\""),
        ("id,puzzle,more\n", "7,CELLS,[1, 2]"),
        ("puzzle,name\n", "CELLS,Rätsel"),
    ];
    let interruptions =
        ["", "# a note", "Solutions", "Hard", "N/A", "thermo: r1c1 r1c2", "rules: disjoint", "12"];
    for round in 0..300 {
        let (header, format) = formats[round % formats.len()];
        let mut text = header.to_owned();
        for _ in 0..random.random_range(1..30) {
            let full = full_grid(9, &mut random);
            let cells = match random.random_range(0..12) {
                0 => full.clone(),
                1 => with_random_blanks(&full, 0.03, &mut random),
                2 => {
                    with_random_blanks(&full, 0.4, &mut random)[random.random_range(0..3)..].into()
                }
                3 => (0..81).map(|_| random.random_range('0'..='2')).collect(),
                4 | 5 => with_random_blanks(&full, 0.4, &mut random).replace('.', "0"),
                _ => with_random_blanks(&full, 0.4, &mut random),
            };
            text += &(format.replace("CELLS", &cells).replace("FULL", &full) + "\n");
            if random.random_bool(0.1) {
                text += &format!("{}\n", interruptions.choose(&mut random).unwrap());
            }
        }
        let options = ReadOptions::new().keep(round % 2 == 0);
        let events = |text: &str| {
            let mut input = text.as_bytes();
            let mut reader = Reader::<&mut dyn Read>::with_options(&mut input, options.clone());
            let describe = |event| match event {
                Event::Puzzle(entry) => {
                    let fields = entry.record().map(|record| Vec::from_iter(record.fields()));
                    format!("{} {} {fields:?}", entry.line, entry.puzzle)
                }
                Event::Error(error) => error.to_string(),
                other => format!("{other:?}"),
            };
            std::iter::from_fn(|| reader.next_event()).map(describe).collect::<Vec<_>>()
        };
        // The fast path skips lines that end in CR alone, so the second text takes the general
        // path.
        assert_eq!(events(&text), events(&text.replace('\n', "\r")), "\n{text}");
    }
}

#[test]
fn parsing_a_plain_line_agrees_with_reading_it() {
    let mut random = seeded_random(25);
    for _ in 0..300 {
        let cell =
            |_| *[b'0', b'.', b'1', random.random_range(b'1'..=b'9')].choose(&mut random).unwrap();
        let line = String::from_utf8((0..81).map(cell).collect()).unwrap();
        assert_eq!(read(&line), [puzzle(&line).to_string()], "{line}");
    }
}

#[test]
fn a_pause_ends_a_puzzle_only_where_it_may_be_complete() {
    let grid = grid_text(WING, ".", "");
    let line = format!("{WING}\n");
    let with_rule = format!("{WING}; thermo: r1c2 r1c3");
    for (before, after, expected) in [
        (&grid[..], "thermo: r1c2 r1c3\n", vec![&with_rule[..]]),
        (&grid[..30], &grid[30..], vec![WING]),
        (&format!("{line}ther"), "mo: r1c2 r1c3\n", vec![&with_rule]),
        (&line, "thermo: r1c2 r1c3\n", vec![WING, "invalid"]),
        (&line, &grid, vec![WING, WING]),
        (&format!("[{:?},\n", &rows(WING)[0]), &format!("{:?}", &rows(WING)[1..])[1..], vec![WING]),
    ] {
        let input = PausingReader(vec![before.as_bytes(), after.as_bytes()]);
        assert_eq!(read_with(input, ReadOptions::new()), expected, "{before}|{after}");
    }
}
