//! Checks against public collections, which are not part of this repository.
//!
//! `.ci/samples DIR` runs these tests. `DIR` must have these folders:
//!
//! - `puzzles` holds sets with one puzzle on each line, and rated sets named `rated-*.tsv`.
//! - `formats` holds files of every kind. Its `expected.tsv` has a row for each puzzle, with the
//!   file, the cells and the result.
//! - `reading` holds files that are harder to read. Its `expected.tsv` has a row for each file,
//!   with the file, a requirement such as `read` or `warned`, and the results.
//! - `variants` holds sets, each with a `.solutions` file. Its `files/expected.tsv` has a row for
//!   each file, with the file and either its solution or `refused`.
//! - `more-variants` holds sets with `.solutions` files too. Its `overlapping/expected.tsv` has a row
//!   for each file, with the file and its solution, `several` or `no-solution`. Its `graded-killers.tsv` and
//!   `graded-solo.tsv` have puzzles with their makers' levels.
//! - `pictures` holds pictures. Its `expected.tsv` has a row for each file, with the file, its kind
//!   and its givens.
//! - `variant-pictures` holds pictures of killers and jigsaws. Its `expected.tsv` has a row for each
//!   file, with the file, its kind and its solution.

use std::fs;
use std::path::PathBuf;

use sudoku::Puzzle;
use sudoku::logic::{Analyst, Step, Technique};

use crate::support::hints::{checked_hint, checked_hints};
use crate::support::overlapping::{Canvas, SAMURAI};
use crate::support::*;
use crate::{Run, Scratch, piped};

fn sample_path(path: &str) -> PathBuf {
    fs::canonicalize(std::env::var_os("SUDOKU_SAMPLES").expect("SUDOKU_SAMPLES names the folder"))
        .unwrap()
        .join(path)
}

fn read_sample(path: &str) -> String {
    fs::read_to_string(sample_path(path)).unwrap()
}

fn run_on(arguments: &str, path: &str) -> Run {
    Run::wait_for(
        Scratch::new()
            .command(&crate::binary())
            .args(arguments.split(' '))
            .arg(sample_path(path))
            .spawn()
            .unwrap(),
    )
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn every_sample_file_reads_as_expected() {
    let table = read_sample("formats/expected.tsv");
    let rows: Vec<Vec<&str>> =
        table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let path = format!("formats/{}", rows[0][0]);
        let read = run_on("convert -f line", &path);
        let solved = run_on("solve -f line", &path);
        assert_eq!((read.lines().len(), solved.lines().len()), (rows.len(), rows.len()), "{path}");
        for ((row, puzzle), result) in rows.iter().zip(read.lines()).zip(solved.lines()) {
            assert!(
                puzzle == row[1] || (row[1] == "pencil-marks" && puzzle.len() == 729),
                "{path}"
            );
            assert!(
                result == row[2] || (row[2] == "any-valid" && is_solution(result, puzzle)),
                "{path}"
            );
        }
        assert_reads_alike_from_a_pipe(&path, &read);
    }
}

fn assert_reads_alike_from_a_pipe(path: &str, from_file: &Run) {
    let bytes = fs::read(sample_path(path)).unwrap();
    assert_eq!(piped("convert -f line", &bytes).out, from_file.out, "{path}");
    let entries = |input: &mut dyn std::io::Read| {
        let options = sudoku::parser::ReadOptions::new().await_progress(true);
        sudoku::parser::Reader::with_options(input, options).map(Result::ok).collect::<Vec<_>>()
    };
    for seed in 0..20 {
        assert_eq!(
            entries(&mut ChunkedReader::short_chunks(&bytes, seeded_random(seed))),
            entries(&mut &bytes[..]),
            "{path}"
        );
    }
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn every_hard_file_meets_its_requirement() {
    let table = read_sample("reading/expected.tsv");
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let path = format!("reading/{}", row[0]);
        let expected = row.get(2).copied().unwrap_or_default();
        let result = run_on("convert -f line", &path);
        let puzzles = result.out.replace("invalid\n", "").trim().replace('\n', ",");
        let holds = match row[1] {
            "read" => result.lines().join(",") == expected,
            "warned" => puzzles == expected && result.err.contains("warning"),
            "honest" => puzzles == expected,
            "not-classic" => {
                puzzles.contains("; ") || puzzles.is_empty() && result.err.contains("variant")
            }
            _ => result.out.is_empty(),
        };
        assert!(holds, "{path}: {result:#?}");
        assert_reads_alike_from_a_pipe(&path, &result);
    }
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn every_set_is_answered_correctly_and_alike_on_any_number_of_threads() {
    let proper = [
        "kaggle",
        "random-minimal",
        "17-clue",
        "top1465",
        "hardest-11plus",
        "hardest-1106",
        "16x16-hard",
    ];
    let all_proper = proper.map(|name| (name, None));
    // Each other set has its numbers of puzzles with no solution and with several solutions.
    let mixed = [
        ("multi-solution", (0, 10_000)),
        ("sparse", (20, 23)),
        ("25x25", (0, 69)),
        ("25x25-barren", (2, 0)),
        ("16x16", (0, 0)),
    ]
    .map(|(name, counts)| (name, Some(counts)));
    for (name, improper) in all_proper.into_iter().chain(mixed) {
        let path = format!("puzzles/{name}.txt");
        let result = run_on("solve -f json -j1", &path);
        assert!(
            ["-j2", "-j8"]
                .iter()
                .all(|threads| run_on(&format!("solve -f json {threads}"), &path) == result),
            "{name}"
        );
        let records = result.json();
        let puzzles = read_sample(&path);
        assert_eq!(records.len(), puzzles.lines().count());
        for (record, puzzle) in records.iter().zip(puzzles.lines()) {
            assert!(
                record["solution"].as_str().map_or(record["status"] == "no-solution", |solution| {
                    is_solution(solution, puzzle)
                }),
                "{puzzle}"
            );
        }
        let count =
            |status: &str| records.iter().filter(|record| record["status"] == status).count();
        assert_eq!(
            (count("no-solution"), count("multiple")),
            improper.unwrap_or_default(),
            "{name}"
        );
    }
    let path = "puzzles/multi-solution.txt";
    let reference = run_on("solve --solver dfs", path);
    assert_eq!(reference.lines().len(), read_sample(path).lines().count());
    assert!(reference.out == run_on("solve", path).out);
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn ratings_agree_with_the_reference() {
    // These are the numbers of differing ratings that `docs/difficulty.md` reports.
    for (name, differences) in [("rated-natural", 0), ("rated-bank", 1), ("rated-hardest", 6)] {
        let path = format!("puzzles/{name}.tsv");
        let ours = run_on("rate", &path);
        let theirs = read_sample(&path);
        let rating = |line: &str| line.split(['\t', '/']).nth(1).map(String::from);
        let agreed = ours
            .lines()
            .into_iter()
            .zip(theirs.lines())
            .filter(|(ours, theirs)| rating(ours) == rating(theirs))
            .count();
        println!("{name}: {agreed} of {} agree", theirs.lines().count());
        assert!(agreed > 0 && agreed + differences >= theirs.lines().count(), "{name}");
    }
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn no_step_is_wrong_and_no_path_needs_a_guess() {
    for name in ["rated-natural.tsv", "rated-bank.tsv", "top1465.txt"] {
        let puzzles = read_sample(&format!("puzzles/{name}"));
        let steps = |line: &str| checked_explanation(&line.parse().unwrap()).steps.len();
        assert!(puzzles.lines().map(steps).sum::<usize>() > 0, "{name}");
    }
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn hints_are_valid_and_need_at_most_half_as_many_chains_as_explanations() {
    let is_chain = |step: &&Step| {
        let name = step.technique().name();
        ["forcing", "cycle", "aligned"].iter().any(|word| name.contains(word))
    };
    let mut in_hints = 0;
    let mut on_scale = 0;
    for (line, rating) in
        read_sample("puzzles/rated-bank.tsv").lines().filter_map(|line| line.split_once('\t'))
    {
        let puzzle = line.parse().unwrap();
        let hints = checked_hints(&puzzle);
        if ("6.5"..="7.2").contains(&rating) {
            in_hints += hints.iter().filter(is_chain).count();
            on_scale += checked_explanation(&puzzle).steps.iter().filter(is_chain).count();
        }
    }
    println!("chains from 6.5 to 7.2: {in_hints} in hints, {on_scale} on the scale");
    assert!(on_scale > 0 && 2 * in_hints <= on_scale);
    for line in read_sample("puzzles/rated-natural.tsv").lines() {
        checked_hints(&line[..81].parse().unwrap());
    }
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn the_first_hint_for_each_of_the_hardest_puzzles_is_valid() {
    let sample = read_sample("puzzles/rated-hardest.tsv");
    let puzzles = sample.lines().map(|line| line[..81].parse().unwrap());
    let longest = puzzles.map(|puzzle| checked_hint(&puzzle, &puzzle).len()).max();
    assert!(longest > Some(10));
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn every_variant_is_solved_or_refused_as_expected() {
    let table = read_sample("variants/files/expected.tsv");
    assert!(table.lines().count() > 1);
    for (file, expected) in table.lines().skip(1).filter_map(|row| row.split_once('\t')) {
        let path = format!("variants/files/{file}");
        let (read, solved) = (run_on("convert -f line", &path), run_on("solve -f line", &path));
        // The table has no solution for a samurai, so the tests' own checker judges it.
        if let Some(cells) = read.out.strip_suffix("; layout: samurai\n") {
            let puzzle = Canvas::empty(SAMURAI).with_cells(cells);
            assert!(
                puzzle.with_cells(solved.assert_quiet(0).out.trim_end()).solves(&puzzle),
                "{path}"
            );
        } else {
            let expected = if expected == "refused" { "invalid" } else { expected };
            assert_eq!(solved.lines(), [expected], "{path}");
        }
        assert_reads_alike_from_a_pipe(&path, &read);
    }
    for set in ["killer", "jigsaw", "diagonal", "f-puzzles", "mixed", "killer-hard", "hardest"] {
        let path = format!("variants/{set}.txt");
        let expected = read_sample(&format!("variants/{set}.solutions"));
        for format in ["line", "grid", "plain", "json", "csv"] {
            let written = run_on(&format!("convert -f {format}"), &path).out;
            assert_eq!(piped("solve --unique -f line", written).out, expected, "{set} as {format}");
        }
    }
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn every_sample_of_overlapping_grids_is_solved() {
    let table = read_sample("more-variants/overlapping/expected.tsv");
    assert!(table.lines().count() > 1);
    for (file, expected) in table.lines().filter_map(|row| row.split_once('\t')) {
        let path = format!("more-variants/overlapping/{file}");
        let expected = if expected == "several" { "multiple" } else { expected };
        assert_eq!(run_on("solve --unique -f line", &path).lines(), [expected], "{path}");
        assert_reads_alike_from_a_pipe(&path, &run_on("convert -f line", &path));
    }
    let expected = read_sample("more-variants/samurai.solutions");
    for format in ["line", "grid", "plain", "json", "csv"] {
        let written = run_on(&format!("convert -f {format}"), "more-variants/samurai.txt").out;
        assert_eq!(piped("solve --unique -f line", written).out, expected, "{format}");
    }
}

#[cfg(feature = "pdf")]
#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn no_picture_is_solved_wrongly_and_nearly_all_are_solved() {
    let table = read_sample("pictures/expected.tsv");
    let mut scores = std::collections::BTreeMap::new();
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let file = row[0];
        let kind = row[1];
        let givens = row[2];
        if kind == "training" {
            continue;
        }
        let results = run_on("solve -f json", &format!("pictures/{file}")).json();
        let solved = Vec::from_iter(results.iter().filter(|record| record["status"] == "solved"));
        let has_rules =
            |record: &&serde_json::Value| record["puzzle"].as_str().unwrap().contains(';');
        assert!(solved.iter().all(|record| has_rules(record) == (kind == "variant")), "{file}");
        let solved =
            Vec::from_iter(solved.iter().map(|record| record["solution"].as_str().unwrap()));
        let puzzles: Vec<&str> = givens.split(',').filter(|_| kind != "none").collect();
        let is_right = |solution: &&str| puzzles.iter().any(|puzzle| is_solution(solution, puzzle));
        assert!(solved.iter().all(is_right), "{file}");
        let (right, all) = scores.entry(kind).or_insert((0, 0));
        *right += usize::from(solved.len() == puzzles.len());
        *all += 1;
    }
    println!("{scores:?}");
    // These are the percentages that `docs/pictures.md` reports.
    for (kind, min_percent) in
        [("newspaper", 100), ("screenshot", 90), ("photo", 100), ("pdf", 100), ("handwritten", 100)]
    {
        let (right, all) = scores[kind];
        assert!(100 * right >= min_percent * all, "{kind}: {right} of {all}");
    }
}

#[cfg(feature = "pdf")]
#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn no_picture_of_a_killer_or_a_jigsaw_is_solved_wrongly_and_nearly_all_are_solved() {
    let table = read_sample("variant-pictures/expected.tsv");
    let rows = Vec::from_iter(table.lines().skip(1).map(|line| Vec::from_iter(line.split('\t'))));
    for (kind, min_percent) in [("killer", 85), ("jigsaw", 90)] {
        let is_solved = |row: &&Vec<&str>| {
            let results = run_on("solve -f json", &format!("variant-pictures/{}", row[0])).json();
            let solved =
                Vec::from_iter(results.iter().filter(|record| record["status"] == "solved"));
            assert!(solved.iter().all(|record| record["solution"] == row[2]), "{}", row[0]);
            !solved.is_empty()
        };
        let of_kind = || rows.iter().filter(|row| row[1] == kind);
        let (right, all) = (of_kind().filter(is_solved).count(), of_kind().count());
        println!("{kind}: {right} of {all}");
        assert!(all > 0 && 100 * right >= min_percent * all, "{kind}");
    }
}

#[cfg(all(unix, feature = "pdf"))]
#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn no_picture_workbook_or_gzip_is_misread_when_it_is_cut_short() {
    const EXTENSIONS: [&str; 9] = ["png", "jpg", "webp", "gif", "pdf", "xlsx", "xls", "ods", "gz"];
    let paths =
        walkdir::WalkDir::new(sample_path("")).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<PathBuf> = paths
        .filter(|path| {
            EXTENSIONS.iter().any(|extension| path.extension() == Some(extension.as_ref()))
        })
        .collect();
    // Each file is checked on a thread named after it, so that a failure names the file and does
    // not stop the other checks.
    let check = |path: &PathBuf| {
        let thread = std::thread::Builder::new().name(path.display().to_string());
        let bytes = fs::read(path).unwrap();
        thread.spawn(move || crate::data_loss::assert_truncation_is_noticed(&bytes)).unwrap().join()
    };
    let failures = files.iter().filter(|path| check(path).is_err()).count();
    println!("{} files were cut", files.len());
    assert!(!files.is_empty() && failures == 0, "{failures} failed");
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn the_17_clue_puzzles_are_distinct_and_their_transformed_copies_are_dropped() {
    let puzzles = read_sample("puzzles/17-clue.txt");
    let transform = |line: &str| {
        let cell = |index: usize| line.as_bytes()[(index % 9 + 3) % 9 * 9 + 8 - index / 9];
        let renamed = |byte: u8| if byte > b'0' { b'1' + (byte - b'0') % 9 } else { byte };
        (0..81).map(|index| char::from(renamed(cell(index)))).chain(['\n']).collect::<String>()
    };
    let both = puzzles.clone() + &puzzles.lines().map(transform).collect::<String>();
    let distinct = piped("convert --distinct", both).out;
    assert_eq!(distinct.lines().count(), puzzles.lines().count());
    assert!(distinct == piped("convert", puzzles).out);
}

/// The puzzles of a graded set, each with its level. The two are in these columns.
fn graded(name: &str, [level, puzzle]: [usize; 2]) -> Vec<(String, Puzzle)> {
    let table = read_sample(&format!("more-variants/graded-{name}.tsv"));
    let rows = table.lines().skip(1).map(|line| Vec::from_iter(line.split('\t')));
    rows.map(|row| (row[level].into(), row[puzzle].parse().unwrap())).collect()
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn no_step_for_a_variant_is_wrong_and_ordinary_ones_need_no_trial() {
    let set = |path: &str| {
        Vec::from_iter(
            run_on("convert -f line", path)
                .lines()
                .iter()
                .map(|line| line.parse::<Puzzle>().unwrap()),
        )
    };
    let mut ordinary = Vec::from_iter(
        [graded("killers", [2, 3]), graded("solo", [0, 1])]
            .concat()
            .into_iter()
            .map(|(_, puzzle)| puzzle),
    );
    ordinary.extend(
        [
            "variants/killer.txt",
            "variants/jigsaw.txt",
            "variants/diagonal.txt",
            "more-variants/samurai.txt",
        ]
        .into_iter()
        .flat_map(set),
    );
    let others = ["mixed", "f-puzzles", "killer-hard", "hardest"]
        .map(|name| set(&format!("variants/{name}.txt")));
    for (puzzles, may_need_trial) in [(ordinary, false), (others.concat(), true)] {
        assert!(puzzles.len() > 50);
        for puzzle in puzzles {
            let explanation = Analyst::new().explain(&puzzle).unwrap();
            assert_steps_reach(&explanation.steps, &puzzle, &explanation.solution);
            assert!(
                may_need_trial || explanation.difficulty.hardest != Some(Technique::BruteForce),
                "{puzzle}"
            );
            if explanation.difficulty.rating.tenths() < 80 {
                assert_steps_reach(&all_hints(&puzzle), &puzzle, &explanation.solution);
            }
        }
    }
}

#[test]
#[ignore = "needs SUDOKU_SAMPLES"]
fn the_median_rating_of_variants_rises_with_their_makers_levels() {
    let all = [graded("killers", [2, 3]), graded("solo", [0, 1])].concat();
    let median = |level: &str| {
        let puzzles = all.iter().filter(|(own, _)| own == level);
        let mut tenths = Vec::from_iter(
            puzzles.map(|(_, puzzle)| Analyst::new().rate(puzzle).unwrap().rating.tenths()),
        );
        tenths.sort_unstable();
        f64::from(tenths[(tenths.len() - 1) / 2] + tenths[tenths.len() / 2]) / 20.0
    };
    for levels in
        ["leicht mittel schwer", "3x3xdb 3x3xdi 3x3xda 3x3xde 3x3xdu", "9jdb 9jdi 9jda 9jde 9jdu"]
    {
        let medians = Vec::from_iter(levels.split(' ').map(median));
        println!("{levels}: {medians:?}");
        assert!(medians.is_sorted_by(|easier, harder| easier < harder), "{levels}");
    }
}
