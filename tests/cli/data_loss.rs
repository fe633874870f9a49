//! No data is lost, whatever an input folder holds and wherever the output goes.

#![cfg(all(unix, feature = "pdf"))]

use std::fs;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::picture_builder::{IMAGE_FORMATS, Page, encoded};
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

/// A puzzle whose explanation has chains, and a single that is not next to other singles.
const HARD: &str =
    "..73.2....9..7..5.4.1.95...8....4.6....268....4.7....8...92.8.1.6..4..9....1.34..";

/// The file that a command writes with `-o`, when its input is a folder with `input` in `d/a`.
fn output_file(arguments: &str, input: &str) -> Vec<u8> {
    let scratch = Scratch::new().with("d/a", input);
    scratch.run(&format!("{arguments} d -o out"));
    fs::read(scratch.path("out")).unwrap()
}

/// The contents of files that must never be replaced. Each holds something that cannot be recovered
/// from an input folder that has only `WING` in `d/a`.
fn irreplaceable_files() -> Vec<Vec<u8>> {
    let result =
        |format: &str| String::from_utf8(output_file(&format!("solve -f {format}"), WING)).unwrap();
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
        KILLER.into(),
        JIGSAW.into(),
        // The rest are results that someone has edited.
        result("auto") + "checked on Monday\n",
        result("auto").replace('\n', "\ttook me an hour\n"),
        result("grid") + "Checked on Monday.\n",
        result("csv").replace("message\n", "message,rating\n").replace(",\n", ",,5\n"),
        result("json").replace('}', ",\"note\":\"mine\"}"),
        result("svg").replace("</svg>", "<text>Monday</text>\n</svg>"),
    ];
    let mut files: Vec<Vec<u8>> = texts.map(String::into_bytes).into();
    for format in ["line", "grid", "plain", "json", "csv", "svg", "pdf"] {
        files.push(output_file(&format!("convert -f {format}"), OTHER));
        files.push(output_file(
            &format!("solve --keep -f {format}"),
            &format!("solver,puzzle\nAnn,{WING}"),
        ));
    }
    files.push(output_file("convert -f link", OTHER));
    let page = Page::from_puzzle(WING);
    files.extend(IMAGE_FORMATS.map(|format| encoded(&page.screenshot(), format)));
    let annotated =
        [output_file("solve -f pdf", WING), b"\n9 0 obj\n(a note)\nendobj\n%%EOF".into()].concat();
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
fn no_output_replaces_a_file_whose_content_exists_nowhere_else() {
    let mut random = seeded_random(21);
    for content in irreplaceable_files() {
        for place in 0..4 {
            let command = COMMANDS.choose(&mut random).unwrap();
            let (format, extension) = FORMATS.choose(&mut random).unwrap();
            let (output, file) = match place {
                0 => (format!("-o d/mine.{extension}"), format!("d/mine.{extension}")),
                1 => {
                    (format!("-o d/sub/.hidden.{extension}"), format!("d/sub/.hidden.{extension}"))
                }
                2 => ("--output-dir d".into(), format!("d/a.{extension}")),
                _ => ("--output-dir d/out".into(), format!("d/out/a.{extension}")),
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
fn any_command_may_replace_an_earlier_result_after_the_folder_has_grown() {
    let mut random = seeded_random(22);
    let puzzles = format!("{HARD}\n{}\n{}\n{SIX_SOLUTIONS}\n", &WING[1..], with_cell(WING, 8, '6'));
    for (command, (format, extension)) in
        COMMANDS.iter().flat_map(|command| FORMATS.map(|format| (command, format)))
    {
        for output in [
            format!("--with-source -o d/r.{extension}"),
            "--output-dir d".into(),
            "--output-dir d/out".into(),
        ] {
            let scratch = Scratch::new()
                .with("d/b.sdk", &puzzles)
                .with("d/k.sdk", KILLER)
                .with("d/j.sdk", JIGSAW);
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
fn an_old_solution_is_replaced_if_its_input_was_edited_but_not_if_it_was_deleted() {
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
fn results_with_kept_columns_are_replaced_only_while_their_table_exists() {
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
fn results_are_replaced_after_their_input_is_renamed_or_given_by_another_path() {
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
fn a_file_that_feeds_the_input_pipe_is_guarded() {
    let scratch = Scratch::new().with("p", format!("{WING}\n")).with("old", INKALA);
    scratch.shell("cat p | sudoku solve -o p").assert(2, "would replace a file");
    scratch.shell("(cat old; echo; cat p) | sudoku solve -o p").assert(2, "would replace a file");
    scratch.shell("cat p | sudoku convert -o p && cat p | sudoku solve -o old").assert_quiet(0);
    assert_eq!([scratch.read("p").trim(), scratch.read("old").trim()], [WING, WING_SOLVED]);
    assert_eq!(piped("solve", scratch.read("p")).lines(), [WING_SOLVED]);
}

#[test]
fn a_file_that_is_cut_short_gives_every_solution_or_an_error() {
    let page = Page::from_puzzle(WING);
    let list = format!("{WING}\n{INKALA}\n{OTHER}\n").repeat(3);
    let workbook = include_bytes!("../library/two-sheets.xls").into();
    let others = [page.pdf(2), gzipped(list.as_bytes()), gzipped(JIGSAW.as_bytes()), workbook];
    for whole in
        IMAGE_FORMATS.map(|format| encoded(&page.screenshot(), format)).into_iter().chain(others)
    {
        assert!(assert_truncation_is_noticed(&whole) > 0);
    }
}

/// Truncates a file at twenty places, and solves each piece in a folder. Each run must give all the
/// results, or else fail without a wrong one. Returns the number of results in the whole file.
pub(crate) fn assert_truncation_is_noticed(whole: &[u8]) -> usize {
    let solve = |bytes: &[u8]| {
        Scratch::new().with("d/a", bytes).with("d/b", WING).run("solve d --pictures -f line")
    };
    let complete = solve(whole);
    let is_right = |line: &&str| *line == "invalid" || complete.lines().contains(line);
    for place in 1..=20 {
        let truncated = solve(&whole[..whole.len() * place / 21]);
        let wrong = truncated.lines().into_iter().find(|line| !is_right(line));
        assert!(
            truncated.out == complete.out || truncated.status == 2 && wrong.is_none(),
            "{:?} at {place}: status {}, wrong line {wrong:?}\n{}",
            &whole[..4],
            truncated.status,
            truncated.err
        );
    }
    complete.lines().len() - 1
}
