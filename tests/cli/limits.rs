//! Limits on the memory and the threads that a run uses.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};

use crate::Scratch;
use crate::support::*;

#[test]
#[ignore = "takes ten seconds or more"]
fn a_hundred_thousand_pictures_fit_in_a_gigabyte() {
    let scratch = Scratch::new().with("in", format!("{WING}\n").repeat(100_000));
    for (format, end) in [("pdf", "%%EOF"), ("svg", "</svg>")] {
        let line = format!("ulimit -v 1000000; sudoku solve in -f {format} | tail -n 1");
        assert_eq!(scratch.shell(&line).assert_quiet(0).out.trim(), end);
    }
}

#[test]
fn too_many_pictures_are_refused() {
    let scratch = Scratch::new().with("in", format!("{WING}\n").repeat(250_001));
    scratch.run("convert in -o out.pdf").assert(2, "cannot write out.pdf: ");
    assert!(!scratch.path("out.pdf").exists());
}

#[test]
fn too_many_pictures_are_refused_before_any_is_generated() {
    for request in ["-n 250001", "-n 125001 --with-solutions", "-n 100000 --size 16"] {
        Scratch::new()
            .run(&format!("generate {request} --timeout 0.000001 -f pdf"))
            .assert(2, "one file holds at most");
    }
}

#[test]
fn no_more_threads_start_than_there_are_cores() {
    let scratch = Scratch::new().with("in", format!("{WING}\n").repeat(100_000));
    let mut child = scratch.start("solve -j100000 in");
    let answers = BufReader::new(child.stdout.as_mut().unwrap());
    assert_eq!(answers.lines().take(50_000).count(), 50_000);
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(threads <= std::thread::available_parallelism().unwrap().get(), "{threads}");
}
