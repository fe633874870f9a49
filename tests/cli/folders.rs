//! Folders and ZIP archives as input, with every kind of entry that they may hold.

use crate::Scratch;
use crate::support::*;

#[test]
fn a_folder_is_read_in_natural_order_with_sources_and_a_summary() {
    let scratch = Scratch::new()
        .with("p/10.txt", INKALA)
        .with("p/2.txt", rows(WING).join("\n"))
        .with("p/sub/1", WING)
        .with("p/.hidden", WING)
        .with("p/.git/x", WING);
    let result = scratch.run("solve p");
    assert_eq!(
        result.out,
        format!(
            "{WING_SOLVED}\tp/2.txt:1\n{INKALA_SOLVED}\tp/10.txt:1\n{WING_SOLVED}\tp/sub/1:1\n"
        )
    );
    assert_eq!(result.err, "3 puzzles: 3 solved\n");
    assert_eq!(
        scratch.run("solve p -f line -q").lines(),
        [WING_SOLVED, INKALA_SOLVED, WING_SOLVED]
    );
}

#[test]
fn numbers_in_names_sort_by_value() {
    let sorted = ["01.txt", "1.txt", "2.txt", "10.txt", "a", "a9b", "a10", "a10b2", "a10b11", "b"];
    let scratch = sorted.iter().fold(Scratch::new(), |scratch, name| scratch.with(name, WING));
    let records = scratch.run("solve . -f json").json();
    let names: Vec<_> =
        records.iter().map(|record| &record["source"].as_str().unwrap()[2..]).collect();
    assert_eq!(names, sorted);
}

#[test]
fn a_file_without_puzzles_is_skipped_in_a_folder_but_is_an_error_as_an_argument() {
    let scratch = Scratch::new()
        .with("p/a.txt", WING)
        .with("p/README", "words")
        .with("p/photo", b"II*\0\x08\0\0\0")
        .with("q/README", "words");
    scratch.run("solve p").assert(0, "2 files without puzzles skipped");
    assert_eq!(
        scratch
            .run("solve p/photo p/a.txt")
            .assert(2, "p/photo: this picture's format")
            .lines()
            .len(),
        1
    );
    scratch.run("solve q").assert(2, "no puzzle found");
}

#[cfg(target_os = "linux")]
#[test]
fn links_pipes_and_unreadable_files_are_reported_or_skipped_and_never_stop_the_run() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let scratch = Scratch::new().with(OsStr::from_bytes(b"p/a\xff\x1b[2J"), WING).with("p/z", WING);
    // Reading this file fails for every user, even for one who may read anything.
    let result = scratch.shell("ln -s gone p/broken; ln -s . p/loop; mkfifo p/pipe; ln -s /proc/self/mem p/unreadable; sudoku solve p");
    for message in [
        "p/broken: this link leads nowhere",
        "p/loop: this link makes a loop",
        "p/unreadable: ",
        "1 file without puzzles skipped",
    ] {
        result.assert(2, message);
    }
    assert_eq!(
        result.lines(),
        [format!("{WING_SOLVED}\tp/a\u{fffd}\\u{{1b}}[2J:1"), format!("{WING_SOLVED}\tp/z:1")]
    );
}

#[cfg(unix)]
#[test]
fn a_run_does_not_read_its_own_output() {
    let scratch = Scratch::new().with("a.txt", WING).with("z.txt", INKALA);
    scratch.shell("sudoku solve . -o z.txt").assert(2, "would replace a file");
    let scratch = scratch.with("z.txt", WING_SOLVED);
    scratch.shell("sudoku solve . -o z.txt").assert(0, "1 puzzle: 1 solved");
    scratch.shell("sudoku solve . >> z.txt").assert(0, "1 puzzle: 1 solved");
}

fn zip_archive(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut writer, text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_zip_archive_is_read_like_a_folder() {
    let files =
        [("set/10.txt", INKALA), ("set/2.csv", WING), ("README", "Hello"), ("x/._2.csv", WING)];
    let scratch = Scratch::new().with("d/set.zip", zip_archive(&files));
    let expected =
        format!("{WING_SOLVED}\td/set.zip/set/2.csv:1\n{INKALA_SOLVED}\td/set.zip/set/10.txt:1\n");
    for input in ["d", "d/set.zip"] {
        assert_eq!(scratch.run(&format!("solve {input}")).assert(0, "1 file").out, expected);
    }
    scratch.run("solve d/set.zip --output-dir out").assert(0, "2 solved");
    assert_eq!(scratch.run("convert out/set/2.csv.txt -f line").lines(), [WING_SOLVED]);
    scratch.run("solve d/set.zip -o d/set.zip").assert(2, "would replace the input");
}

#[test]
fn an_archive_that_is_damaged_or_expands_too_much_is_an_error() {
    let whole = zip_archive(&[("a.txt", &format!("{WING}\n"))]);
    let directory = whole.windows(4).position(|four| four == b"PK\x01\x02").unwrap();
    let changed = |offset: usize, byte: u8| {
        [&whole[..directory + offset], &[byte], &whole[directory + offset + 1..]].concat()
    };
    // The archive's central directory has each file's checksum at offset 16, and its size at 24.
    for (bytes, message) in [
        (whole[..whole.len() - 30].to_vec(), "cut short"),
        (changed(16, !whole[directory + 16]), "damaged"),
        (changed(27, 0x70), "100 times its size"),
    ] {
        Scratch::new().with("d/a.zip", bytes).run("solve d").assert(2, message);
    }
}

#[test]
fn a_file_that_nearly_holds_a_puzzle_gets_a_warning() {
    let scattered = format!("({}) and then\n({})\n", &WING[..22], WING[24..].replace("..", ". ."));
    let scratch = Scratch::new()
        .with("d/a.txt", WING)
        .with("d/b.txt", format!("Some\nlines\nof\ntext\n{scattered}"));
    scratch.run("solve d").assert(0, "d/b.txt:5: warning: some text here was skipped");
}
