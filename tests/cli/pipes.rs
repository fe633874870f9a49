//! Standard input and output as streams.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use crate::support::*;
use crate::{Run, Scratch};

#[test]
fn a_program_that_writes_one_puzzle_and_waits_gets_its_answer() {
    let scratch = Scratch::new();
    let mut child = scratch.start("solve -f line");
    let mut stdin = child.stdin.take().unwrap();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    let grid = rows(WING).join("\n");
    for input in [
        format!("{WING}\n"),
        format!("{grid}\n\n"),
        format!("{WING}\r\n"),
        format!("{{\"puzzle\": \"{WING}\"}}\n"),
        format!("{WING}\n{}", &WING[..9]),
    ] {
        stdin.write_all(input.as_bytes()).unwrap();
        // The timeout is there only to turn a hang into a failure.
        assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), WING_SOLVED);
    }
    child.kill().and_then(|()| child.wait()).unwrap();
}

#[test]
fn the_answers_ahead_of_a_slow_puzzle_do_not_wait_for_it() {
    let scratch = Scratch::new().with("p.txt", format!("{WING}\n{INKALA}\n{}\n", ".".repeat(81)));
    let mut child = scratch.start(&format!("count p.txt -j1 --limit {}", u64::MAX));
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    // The timeout is there only to turn a hang into a failure.
    let first = [(); 2].map(|()| answers.recv_timeout(Duration::from_secs(60)));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(first, [Ok("1".into()), Ok("1".into())]);
}

#[test]
fn a_closed_pipe_is_a_quiet_success_even_while_input_stays_open() {
    let scratch = Scratch::new();
    let mut child = scratch.start("solve -j2");
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    // The child process of another test may briefly inherit the pipe and keep it open, so the
    // puzzle is written until a write fails.
    while writeln!(stdin, "{WING}").is_ok() {}
    assert_eq!(Run::wait_for(child), Run { out: String::new(), err: String::new(), status: 0 });
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_clear_error() {
    for arguments in [
        format!("solve {WING} > /dev/full"),
        format!("solve {WING} -o /dev/full"),
        "generate > /dev/full".into(),
    ] {
        Scratch::new().shell(&format!("sudoku {arguments}")).assert(2, "No space left");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_reader_that_stalls_stops_the_input_rather_than_filling_memory() {
    let scratch = Scratch::new();
    let mut child = scratch.start("convert -j4");
    let mut stdin = child.stdin.take().unwrap();
    let (sender, progress) = mpsc::channel();
    std::thread::spawn(move || {
        let puzzles = format!("{WING}\n").repeat(1000);
        while stdin.write_all(puzzles.as_bytes()).is_ok() && sender.send(()).is_ok() {}
    });
    // The first batch is more than a pipe holds, so waiting for it shows that the run has started.
    progress.recv_timeout(Duration::from_secs(60)).unwrap();
    let batches_written =
        std::iter::from_fn(|| progress.recv_timeout(Duration::from_secs(1)).ok()).take(800).count();
    assert_eq!(child.try_wait().unwrap(), None);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(batches_written < 200, "{batches_written}");
}

#[test]
fn rules_stay_with_their_grid_wherever_the_pipe_buffer_ends() {
    let text = format!("{WING}\nthermo: r1c2 r1c3\n").repeat(3000);
    let result = crate::piped("convert -f line -q", text);
    assert!(result.lines() == [&format!("{WING}; thermo: r1c2 r1c3")[..]; 3000]);
}
