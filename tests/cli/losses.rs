//! Whatever lies in an input folder, and wherever the output points, nothing is lost.

#![cfg(all(unix, feature = "pdf"))]

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use image::ImageFormat;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::camera::{Page, encoded};
use crate::support::*;
use crate::{Scratch, piped};

const COMMANDS: [&str; 8] =
    ["solve", "count", "check", "rate", "hint", "explain", "convert", "convert --with-solutions"];

/// Each format, and the extension that it gets in an output folder.
const FORMATS: [(&str, &str); 8] = [
    ("auto", "txt"),
    ("line", "txt"),
    ("grid", "txt"),
    ("plain", "txt"),
    ("json", "json"),
    ("csv", "csv"),
    ("svg", "svg"),
    ("pdf", "pdf"),
];

/// A puzzle that is in none of the inputs.
const OTHER: &str =
    "2.......7..4.9.8...5.21..4...75...1.41.....23.2...39...8..72.9...6.3.2..9.......6";

/// A puzzle whose explanation has chains, and a single by itself.
const HARD: &str =
    "..73.2....9..7..5.4.1.95...8....4.6....268....4.7....8...92.8.1.6..4..9....1.34..";

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn written(arguments: &str, input: &str) -> Vec<u8> {
    let scratch = Scratch::new().with("d/a", input);
    scratch.run(&format!("{arguments} d -o out"));
    fs::read(scratch.path("out")).unwrap()
}

/// Files that each hold something that a folder with `WING` in `d/a` does not.
fn precious_files() -> Vec<Vec<u8>> {
    let result =
        |format: &str| String::from_utf8(written(&format!("solve -f {format}"), WING)).unwrap();
    let texts = [
        "Remember the milk.\n".into(),
        "1. Buy milk\n2. Solve the puzzle\n".into(),
        "42\n17\n".into(),
        "Rating these by hand.\nThe digit 7 is smudged.\n".into(),
        format!("{}\n", with_cell(WING_SOLVED, 1, '3')),
        format!("{}\n", rows(WING_SOLVED).join("\n")),
        format!("{WING} # from Monday's paper\n"),
        format!("{WING}\t4.2\tmy favourite\n"),
        format!("Monday\n{}\n", rows(WING).join("\n")),
        format!("id,puzzle,solver\n7,{WING},Ann\n"),
        format!("7+6{}\n", &WING[2..]),
        json!({"puzzle": WING, "progress": with_cell(WING, 1, '6')}).to_string(),
        format!("<opensudoku><game data=\"{WING}\" note=\"hard\"/></opensudoku>"),
        format!("<html><body><p>Our club</p><pre>{WING}</pre></body></html>"),
        include_str!("../../puzzles/killer.txt").into(),
        include_str!("../../puzzles/jigsaw.txt").into(),
        // Results to which someone has added.
        result("auto") + "checked on Monday\n",
        result("auto").replace('\n', "\ttook me an hour\n"),
        result("grid") + "Checked on Monday.\n",
        result("csv").replace("message\n", "message,rating\n").replace(",\n", ",,5\n"),
        result("json").replace('}', ",\"note\":\"mine\"}"),
        result("svg").replace("</svg>", "<text>Monday</text>\n</svg>"),
    ];
    let mut files: Vec<Vec<u8>> = texts.map(String::into_bytes).into();
    for format in ["line", "grid", "plain", "json", "csv", "svg", "pdf"] {
        files.push(written(&format!("convert -f {format}"), OTHER));
        files.push(written(
            &format!("solve --keep -f {format}"),
            &format!("solver,puzzle\nAnn,{WING}"),
        ));
    }
    let page = Page::of(WING);
    let pictures = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif];
    files.extend(pictures.map(|format| encoded(&page.screenshot(), format)));
    let annotated =
        [written("solve -f pdf", WING), b"\n9 0 obj\n(a note)\nendobj\n%%EOF".into()].concat();
    let workbook = include_bytes!("../library/two-sheets.xls").into();
    files.extend([
        page.pdf(1),
        annotated,
        workbook,
        gzipped(OTHER.as_bytes()),
        vec![0, 159, 146, 150],
    ]);
    files
}

#[test]
fn no_output_replaces_a_file_that_holds_anything_of_its_own() {
    let mut random = random(21);
    for content in precious_files() {
        for place in 0..4 {
            let (command, (format, end)) =
                (COMMANDS.choose(&mut random).unwrap(), FORMATS.choose(&mut random).unwrap());
            let (output, file) = match place {
                0 => (format!("-o d/mine.{end}"), format!("d/mine.{end}")),
                1 => (format!("-o d/sub/.hidden.{end}"), format!("d/sub/.hidden.{end}")),
                2 => ("--output-dir d".into(), format!("d/a.{end}")),
                _ => ("--output-dir d/out".into(), format!("d/out/a.{end}")),
            };
            let pictures = if random.random() { "--pictures" } else { "" };
            let arguments = format!("{command} d -f {format} {output} {pictures}");
            let scratch = Scratch::new().with("d/a", WING).with(&file, &content);
            let result = scratch.run(&arguments);
            let start = String::from_utf8_lossy(&content[..content.len().min(300)]);
            assert!(
                fs::read(scratch.path(&file)).unwrap() == content,
                "{arguments} replaced {start}"
            );
            result.assert(2, "would replace a file");
        }
    }
}

#[test]
fn an_earlier_result_gives_way_to_that_of_any_command_after_the_folder_has_grown() {
    let mut random = random(22);
    let puzzles = format!("{HARD}\n{}\n{}\n{SIX_SOLUTIONS}\n", &WING[1..], with_cell(WING, 8, '6'));
    let (killer, jigsaw) =
        (include_str!("../../puzzles/killer.txt"), include_str!("../../puzzles/jigsaw.txt"));
    for (command, (format, end)) in
        COMMANDS.iter().flat_map(|command| FORMATS.map(|format| (command, format)))
    {
        for output in [
            format!("--with-source -o d/r.{end}"),
            "--output-dir d".into(),
            "--output-dir d/out".into(),
        ] {
            let scratch = Scratch::new()
                .with("d/b.sdk", &puzzles)
                .with("d/k.sdk", killer)
                .with("d/j.sdk", jigsaw);
            scratch.run(&format!("{command} d -f {format} {output}"));
            // A drawing can be compared only with the same drawing.
            let next = if ["svg", "pdf"].contains(&format) {
                command
            } else {
                COMMANDS.choose(&mut random).unwrap()
            };
            let result =
                scratch.with("d/a.sdk", OTHER).run(&format!("{next} d -f {format} {output}"));
            let is_replaced =
                result.err.contains("7 puzzles") && !result.err.contains("cannot write");
            assert!(is_replaced, "{command}, then {next} -f {format} {output}: {}", result.err);
        }
    }
}

#[test]
fn the_solution_of_a_puzzle_that_was_edited_gives_way_but_not_that_of_one_that_is_gone() {
    for (output, file) in [("-o d/r", "d/r"), ("--output-dir d/out", "d/out/a.txt")] {
        let scratch = Scratch::new().with("d/a", WING);
        scratch.run(&format!("solve d {output}")).assert(0, "1 solved");
        let scratch = scratch.with("d/a", INKALA);
        scratch.run(&format!("solve d {output}")).assert(0, "1 solved");
        assert!(scratch.read(file).starts_with(INKALA_SOLVED));
    }
    let scratch =
        Scratch::new().with("d/a", WING).with("d/r", format!("{INKALA_SOLVED}\td/gone:1\n"));
    scratch.run("solve d -o d/r").assert(2, "line 1");
}

#[test]
fn kept_columns_give_way_while_their_table_is_there() {
    let table = format!("id,puzzle,note\n1,{WING},=easy\n");
    for file in ["d/r.csv", "d/r.json", "d/r.csv.gz", "d/r.txt", "d/r -f grid"] {
        let scratch = Scratch::new().with("d/t", &table);
        scratch.run(&format!("solve d --keep -o {file}")).assert(0, "1 solved");
        scratch.run(&format!("rate d -o {file}")).assert(0, "1 solved");
        scratch.run(&format!("solve d --keep -o {file}")).assert(0, "1 solved");
        scratch.with("d/t", WING).run(&format!("solve d -o {file}")).assert(2, "would replace");
    }
}

#[test]
fn results_give_way_after_their_input_is_renamed_or_named_differently() {
    for command in COMMANDS {
        let scratch = Scratch::new().with("d/a", WING).with("d/b", HARD);
        let line = format!(
            "sudoku {command} d -o d/r && mv d/a d/c && cd d && sudoku {command} $PWD -o r"
        );
        scratch.shell(&line).assert(0, "2 puzzles");
    }
}

#[test]
fn results_in_another_format_are_not_read_as_puzzles_but_other_files_are() {
    for folder in ["d", "d/out"] {
        let scratch =
            Scratch::new().with("d/a.sdk", WING).with("d/b.csv", format!("id,puzzle\n1,{HARD}"));
        let scratch = scratch
            .with(format!("{folder}/mine.txt"), OTHER)
            .with("d/a.sdk.json", json!([INKALA]).to_string());
        for arguments in [
            "solve -f csv",
            "convert -f pdf",
            "convert -f svg",
            "solve --keep",
            "rate -f csv",
            "convert",
        ] {
            let result = scratch.run(&format!("{arguments} d --pictures --output-dir {folder}"));
            assert!(
                result.status == 0 && result.err.starts_with("4 puzzles"),
                "{arguments} {folder}: {result:#?}"
            );
        }
    }
}

#[test]
fn results_of_an_input_that_is_gone_are_not_read_from_the_output_folder() {
    let line = "sudoku solve -q d --output-dir d/out -f csv; mv d/a.sdk d/b.sdk; sudoku solve d --output-dir d/out";
    Scratch::new().with("d/a.sdk", WING).shell(line).assert(0, "1 puzzle: 1 solved");
}

#[test]
fn the_file_behind_a_pipe_is_guarded() {
    let scratch = Scratch::new().with("p", format!("{WING}\n")).with("old", INKALA);
    scratch.shell("cat p | sudoku solve -o p").assert(2, "would replace a file");
    scratch.shell("(cat old; echo; cat p) | sudoku solve -o p").assert(2, "would replace a file");
    scratch.shell("cat p | sudoku convert -o p && cat p | sudoku solve -o old").assert_quiet(0);
    assert_eq!([scratch.read("p").trim(), scratch.read("old").trim()], [WING, WING_SOLVED]);
    assert_eq!(piped("solve", scratch.read("p")).lines(), [WING_SOLVED]);
}

#[test]
fn a_file_that_is_cut_short_gives_every_solution_or_an_error() {
    let page = Page::of(WING);
    let pictures = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif];
    let list = format!("{WING}\n{INKALA}\n{OTHER}\n").repeat(3);
    let workbook = include_bytes!("../library/two-sheets.xls").into();
    let others = [
        page.pdf(2),
        gzipped(list.as_bytes()),
        gzipped(include_bytes!("../../puzzles/jigsaw.txt")),
        workbook,
    ];
    for whole in
        pictures.map(|format| encoded(&page.screenshot(), format)).into_iter().chain(others)
    {
        assert!(assert_cuts_are_noticed(&whole) > 0);
    }
}

/// Cuts a file in a folder at twenty places, and gives the number of results that it has when whole.
pub(crate) fn assert_cuts_are_noticed(whole: &[u8]) -> usize {
    let solve = |bytes: &[u8]| {
        Scratch::new().with("d/a", bytes).with("d/b", WING).run("solve d --pictures -f line")
    };
    let all = solve(whole);
    let is_right = |line: &&str| *line == "invalid" || all.lines().contains(line);
    for place in 1..=20 {
        let cut = solve(&whole[..whole.len() * place / 21]);
        let wrong = cut.lines().into_iter().find(|line| !is_right(line));
        assert!(
            cut.out == all.out || cut.status == 2 && wrong.is_none(),
            "{:?} at {place}: status {}, wrong line {wrong:?}\n{}",
            &whole[..4],
            cut.status,
            cut.err
        );
    }
    all.lines().len() - 1
}
