//! Printed books: their titles and the captions of their grids.

use crate::support::*;
use crate::{Run, Scratch, binary, piped};

/// Runs `sudoku` with a title, which may contain spaces.
fn titled(scratch: &Scratch, arguments: &str, title: &str) -> Run {
    let mut command = scratch.command(&binary());
    Run::wait_for(command.args(arguments.split(' ')).args(["--title", title]).spawn().unwrap())
}

/// The lines of the heading on each page of a PDF. They come before the page's number.
fn headings(pdf: &str) -> Vec<Vec<&str>> {
    let pages = pdf.split("\nstream\n").skip(1);
    let tops = pages.map(|page| page.split("/Helvetica ").next().unwrap());
    tops.map(|top| {
        top.lines().filter_map(|line| line.strip_prefix('(')?.strip_suffix(") Tj")).collect()
    })
    .collect()
}

fn book_of_one_puzzle(title: &str) -> Run {
    titled(&Scratch::new(), "generate --seed 1 --with-solutions -f pdf", title)
}

#[test]
fn every_command_puts_the_title_on_every_page_and_in_the_properties() {
    let scratch = Scratch::new().with("a", WING);
    for command in ["solve", "count", "check", "hint", "explain", "rate", "convert"] {
        let pdf = titled(&scratch, &format!("{command} a -f pdf"), "Our club").out;
        assert!(pdf.contains("/Title (Our club)"), "{command}");
        assert!(headings(&pdf).iter().all(|lines| lines == &["Our club"]), "{command}");
    }
}

#[test]
fn the_pages_of_solutions_have_the_title_and_say_what_they_are() {
    let expected: [(&str, &[&str], &str); 3] = [
        ("Our club", &["Our club"], "Our club"),
        ("Our club\r\nVolume 3\n", &["Our club", "Volume 3"], "Our club Volume 3"),
        (" ", &[], "Sudoku"),
    ];
    for (title, lines, name) in expected {
        let pdf = book_of_one_puzzle(title).out;
        assert_eq!(headings(&pdf), [lines, &[lines, &["Solutions"]].concat()]);
        assert!(pdf.contains(&format!("/Title ({name})")));
    }
}

#[test]
fn a_long_title_is_wrapped_and_loses_nothing() {
    let words = ["Winter puzzles"; 15].join(" ");
    let lines = headings(&book_of_one_puzzle(&words).out)[0].join("\n");
    assert_eq!((lines.lines().count(), lines.replace('\n', " ")), (3, words));
    // At 18 points, 29 of the widest letter fit between the margins.
    let pdf = book_of_one_puzzle(&"W".repeat(40)).out;
    assert_eq!(headings(&pdf)[0], ["W".repeat(29), "W".repeat(11)]);
}

#[test]
fn a_title_that_would_not_be_shown_in_full_is_refused_before_anything_is_written() {
    let scratch = Scratch::new().with("d/a", WING);
    for (output, title, message) in [
        ("-o out -f pdf", "Łódź", "'Ł' (U+0141)"),
        ("--output-dir out -f pdf", "a\tb", "(U+0009)"),
        ("-o out -f pdf", "a\nb\nc\nd", "three lines"),
        ("-o out -f pdf", &"long ".repeat(100), "three lines"),
        ("-o out", "Club", "only for a PDF"),
        ("-o out -f svg", "", "only for a PDF"),
        ("--output-dir out", "Club", "only for a PDF"),
    ] {
        titled(&scratch, &format!("convert d {output}"), title).assert(2, message);
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn each_file_of_an_output_folder_gets_the_title_and_may_be_replaced() {
    let scratch = Scratch::new().with("d/a", WING).with("d/b", INKALA);
    for title in ["Noël (draft)", "Final"] {
        titled(&scratch, "convert d -f pdf --output-dir d", title).assert(0, "2 puzzles");
    }
    for name in ["d/a.pdf", "d/b.pdf"] {
        let pdf = std::fs::read(scratch.path(name)).unwrap();
        assert_eq!(headings(&String::from_utf8_lossy(&pdf)), [["Final"]]);
    }
}

#[test]
fn a_pdf_that_names_no_creator_as_in_earlier_releases_may_be_replaced() {
    let scratch = Scratch::new().with("d/a", WING);
    scratch.run("convert d -o new.pdf");
    let mut old = std::fs::read(scratch.path("new.pdf")).unwrap();
    let creator = b"  /Creator (sudoku)\n";
    let start = old.windows(creator.len()).position(|bytes| bytes == creator).unwrap();
    old.drain(start..start + creator.len());
    titled(&scratch.with("d/r.pdf", old), "convert d -o d/r.pdf", "Club").assert(0, "1 puzzle");
}

#[cfg(feature = "pdf")]
#[test]
fn a_book_with_digits_in_its_title_reads_back() {
    let scratch = Scratch::new();
    let flags = "generate -n 7 --seed 3";
    for title in ["Christmas 2026, volume 3", &"1 2 3 4 5 6 7 8 9 ".repeat(15)] {
        titled(&scratch, &format!("{flags} --with-solutions -o book.pdf"), title).assert_quiet(0);
        assert_eq!(scratch.run("convert book.pdf -f line"), scratch.run(flags));
    }
}

#[test]
fn every_view_shows_the_kept_title_and_the_source() {
    let once =
        ["solve", "count", "check", "hint", "explain", "rate", "convert"].map(|name| (name, 1));
    for (command, labels) in once.into_iter().chain([("convert --with-solutions", 2)]) {
        let draw = |format| {
            piped(&format!("{command} --keep --with-source -f {format}"), format!("{WING} Monday"))
        };
        for file in [draw("svg").out, draw("pdf").out] {
            let counts = ["Monday", ":1"].map(|end| {
                file.matches(&format!("{end}</text>")).count()
                    + file.matches(&format!("{end}) Tj")).count()
            });
            assert_eq!(counts, [labels; 2], "{command}");
        }
    }
}

#[test]
fn a_kept_title_that_a_pdf_cannot_show_is_reported_once() {
    let convert = |flags: &str, title: &str| {
        piped(&format!("convert --with-solutions {flags}"), format!("name,puzzle\n{title},{WING}"))
    };
    let warned = convert("--keep -f pdf", "Łódź");
    warned.assert(0, "<stdin>:2: warning: the fonts of a PDF cannot show 'Ł' (U+0141)");
    assert_eq!(warned.err.lines().count(), 1);
    assert!(convert("--keep -f svg", "Łódź").assert_quiet(0).out.contains("Łódź"));
    convert("--keep -f pdf", "Noël\u{2003}2026").assert_quiet(0);
    convert("-f pdf", "Łódź").assert_quiet(0);
}
