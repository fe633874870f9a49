//! Writing to files with `-o` and `--output-dir`, which must never lose data.

#![cfg(unix)]

use std::fs;
use std::io::Write;

use crate::support::*;
use crate::{Run, Scratch, binary};

/// The sorted relative paths of all the files in a scratch folder.
fn file_names(scratch: &Scratch) -> Vec<String> {
    scratch
        .shell("find . ! -type d | LC_ALL=C sort")
        .lines()
        .iter()
        .map(|line| line[2..].into())
        .collect()
}

#[test]
fn the_extension_chooses_the_format_and_bad_puzzles_do_not_discard_the_results() {
    let scratch = Scratch::new().with("in.txt", format!("{WING}\n{}\n", &WING[1..]));
    for (name, start) in [
        ("a.txt", WING_SOLVED),
        ("a.json", "{\"source\""),
        ("a.JSONL", "{"),
        ("a.csv", "source,"),
        ("a.svg", "<svg"),
    ] {
        assert_eq!(scratch.run(&format!("solve in.txt -o {name}")).assert(2, "invalid").out, "");
        assert!(scratch.read(name).starts_with(start), "{name}");
    }
}

#[test]
fn the_old_file_stays_if_no_puzzle_is_read_or_a_write_fails() {
    let scratch = Scratch::new()
        .with("old.txt", "old")
        .with("bad.txt", &WING[1..])
        .with("many.txt", format!("{WING}\n").repeat(1000));
    scratch.run("solve missing.txt -o old.txt").assert(2, "missing.txt");
    scratch.run("solve bad.txt -o old.txt").assert(2, "invalid");
    scratch
        .shell("ulimit -f 8; sudoku solve many.txt -o old.txt")
        .assert(2, "cannot write old.txt");
    scratch.run("solve many.txt -o nowhere/new.txt").assert(2, "cannot write nowhere/new.txt");
    assert_eq!((scratch.read("old.txt"), file_names(&scratch).len()), ("old".into(), 3));
}

#[test]
fn an_interrupted_run_leaves_the_old_file_and_nothing_else() {
    // A shell starts a background job with INT ignored, and its children inherit that. So INT can
    // be tested only if the tests were not started in that way.
    let is_int_ignored = Scratch::new().shell("kill -INT $$").status != -1;
    let signals: &[&str] = if is_int_ignored { &["TERM"] } else { &["INT", "TERM"] };
    for signal in signals {
        let scratch = Scratch::new().with("old.txt", "old");
        let mut child = scratch.start("solve -o old.txt");
        let mut stdin = child.stdin.take().unwrap();
        // This is more than a pipe holds, so some results are written before the call returns.
        stdin.write_all(format!("{WING}\n").repeat(5000).as_bytes()).unwrap();
        scratch.shell(&format!("kill -{signal} {}", child.id())).assert_quiet(0);
        assert_eq!(Run::wait_for(child).status, -1);
        assert_eq!(
            (scratch.read("old.txt"), file_names(&scratch)),
            ("old".into(), vec!["old.txt".into()])
        );
    }
}

#[test]
fn an_input_is_never_replaced() {
    let scratch = Scratch::new().with("in.txt", WING).with("in.txt.txt", WING);
    scratch.shell("ln -s in.txt link; ln in.txt twin").assert_quiet(0);
    for arguments in [
        "in.txt -o in.txt",
        "in.txt -o link",
        "link -o twin",
        "-o in.txt < in.txt",
        "in.txt >> in.txt",
        "in.txt in.txt.txt --output-dir .",
    ] {
        scratch.shell(&format!("sudoku solve {arguments}")).assert(2, "would replace the input");
    }
    assert_eq!([scratch.read("in.txt"), scratch.read("in.txt.txt")], [WING; 2]);
}

#[test]
fn a_link_is_followed_and_a_pipe_is_written_directly() {
    let scratch = Scratch::new();
    let result = scratch.shell(&format!("ln -s real link; mkfifo pipe; sudoku solve {WING} -o link; sudoku solve {WING} -o pipe & cat pipe real"));
    assert_eq!(result.assert_quiet(0).lines(), [WING_SOLVED; 2]);
    assert!(fs::read_link(scratch.path("link")).is_ok());
}

#[test]
fn an_output_folder_mirrors_the_input_and_is_not_read_again() {
    let scratch = Scratch::new()
        .with("in/a.csv", WING)
        .with("in/sub/b", format!("{INKALA}\n").repeat(3000))
        .with("in/README", "words");
    for _ in 0..2 {
        scratch.run("solve in --output-dir in/out").assert(0, "3001 puzzles");
    }
    assert_eq!(
        file_names(&scratch),
        ["in/README", "in/a.csv", "in/out/a.csv.txt", "in/out/sub/b.txt", "in/sub/b"]
    );
    assert_eq!(scratch.read("in/out/sub/b.txt"), format!("{INKALA_SOLVED}\n").repeat(3000));
}

#[test]
fn a_result_that_cannot_be_written_does_not_stop_the_other_results() {
    let scratch =
        Scratch::new().with("in/a", WING).with("in/b", WING).with("out/a.txt/in-the-way", "");
    scratch.run("solve in --output-dir out").assert(2, "cannot write out/a.txt");
    assert_eq!(scratch.read("out/b.txt").trim(), WING_SOLVED);
    scratch.run("solve in/a -o new/").assert(2, "--output-dir");
}

#[test]
fn a_redirected_stream_is_written_to_and_not_replaced() {
    let result = Scratch::new().shell(&format!(
        "{{ echo a; sudoku solve {WING} -o /dev/stdout; echo b; }} > log; cat log"
    ));
    assert_eq!(result.lines(), ["a", WING_SOLVED, "b"]);
}

#[test]
fn two_inputs_with_the_same_output_name_are_an_error() {
    let scratch = Scratch::new()
        .with("a/p", WING)
        .with("b/p", WING)
        .with("a/README", "words")
        .with("c/README", "words");
    scratch.run("solve a b --output-dir out").assert(2, "would both be written");
    assert!(!scratch.path("out").exists());
    scratch.run("solve a c --output-dir out -f csv").assert(0, "2 files without puzzles");
    assert!(scratch.read("out/p.csv").starts_with("source,"));
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let scratch = Scratch::new();
    let script = format!("trap '' INT; exec {} solve -q -o out.txt", binary());
    let mut child = scratch.command("sh").args(["-c", &script]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let puzzles = format!("{WING}\n").repeat(5000);
    stdin.write_all(puzzles.as_bytes()).unwrap();
    scratch.shell(&format!("kill -INT {}", child.id())).assert_quiet(0);
    stdin.write_all(puzzles.as_bytes()).unwrap();
    drop(stdin);
    Run::wait_for(child).assert_quiet(0);
    assert_eq!(scratch.read("out.txt").lines().count(), 10_000);
}

#[test]
fn a_read_only_file_is_not_replaced_and_another_keeps_its_mode() {
    let scratch = Scratch::new().with("locked.txt", "old").with("private.txt", "old");
    scratch.shell("chmod 444 locked.txt; chmod 600 private.txt").assert_quiet(0);
    scratch.run(&format!("solve {WING} -o locked.txt")).assert(2, "locked.txt: it is read-only");
    scratch.run(&format!("solve {WING} -o private.txt")).assert_quiet(0);
    assert_eq!(scratch.read("locked.txt"), "old");
    assert_eq!(scratch.read("private.txt").trim(), WING_SOLVED);
    assert!(scratch.shell("ls -l private.txt").out.starts_with("-rw-------"));
}

#[test]
fn the_longest_legal_name_can_be_written() {
    let scratch = Scratch::new();
    let name = "n".repeat(255);
    scratch.run(&format!("solve {WING} -o {name}")).assert_quiet(0);
    assert_eq!(scratch.read(&name).trim(), WING_SOLVED);
    scratch.run(&format!("solve {WING} -o {name}n")).assert(2, "too long");
}

#[test]
#[ignore = "needs strace"]
fn no_file_is_renamed_before_it_is_synced_and_many_share_a_sync() {
    let scratch =
        (0..500).fold(Scratch::new(), |scratch, index| scratch.with(format!("in/{index}"), WING));
    let calls = "fsync,fdatasync,syncfs";
    let trace = format!(
        "strace -f -o log -e trace={calls},write,/rename -e inject={calls}:delay_exit=20000"
    );
    scratch.shell(&format!("{trace} sudoku solve -q in --output-dir out")).assert_quiet(0);
    let mut written = 0;
    let mut synced = 0;
    let mut renamed = 0;
    let mut syncs = 0;
    for line in scratch.read("log").lines().filter(|line| !line.contains("resumed>")) {
        written += usize::from(line.contains(" write("));
        renamed += usize::from(line.contains(" rename"));
        syncs += usize::from(line.contains("sync(") || line.contains("syncfs("));
        if line.contains("syncfs(") {
            synced = written;
        } else if line.contains("sync(") {
            synced += 1;
        }
        assert!(renamed <= synced, "{line}");
    }
    assert!(renamed == 500 && syncs < 250, "{renamed} files, {syncs} syncs");
}

#[test]
fn an_output_folder_needs_few_open_files() {
    let scratch =
        (0..300).fold(Scratch::new(), |scratch, index| scratch.with(format!("in/{index}"), WING));
    scratch.shell("ulimit -n 24; sudoku solve -q in --output-dir out").assert_quiet(0);
    assert_eq!(scratch.shell("cat out/*").lines(), [WING_SOLVED; 300]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_keeps_its_access_control_list_and_gains_none() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    const ACCESS: &str = "system.posix_acl_access";
    // Each entry is a tag, permissions and an id. The entries are for the owner, one other user,
    // the group, the mask and everyone else.
    let entries: [(u16, u16, u32); 5] =
        [(1, 6, !0), (2, 4, 1234), (4, 0, !0), (16, 4, !0), (32, 0, !0)];
    let bytes = |(tag, permissions, id): (u16, u16, u32)| {
        [&tag.to_le_bytes()[..], &permissions.to_le_bytes(), &id.to_le_bytes()].concat()
    };
    let list = [2_u32.to_le_bytes().into(), entries.map(bytes).concat()].concat();
    let scratch = Scratch::new().with("listed", "old").with("d/plain", "old");
    if setxattr(scratch.path("listed"), ACCESS, &list, XattrFlags::empty()).is_err() {
        eprintln!("This file system has no access control lists.");
        return;
    }
    setxattr(scratch.path("d"), "system.posix_acl_default", &list, XattrFlags::empty()).unwrap();
    for (name, expected) in [("listed", Some(list)), ("d/plain", None)] {
        scratch.run(&format!("solve {WING} -o {name}")).assert_quiet(0);
        let mut value = [0; 256];
        let length = getxattr(scratch.path(name), ACCESS, &mut value).ok();
        assert_eq!(length.map(|length| value[..length].to_vec()), expected, "{name}");
    }
}

#[test]
fn output_from_input_that_was_only_partly_read_is_reported_as_partial() {
    let many: String = Scratch::new().run("generate -n 300 --seed 1").out;
    let scratch = Scratch::new().with("many", many).with("bad", format!("{WING}\n{}", &WING[1..]));
    scratch.shell("gzip < many | head -c 3000 > cut.gz").assert_quiet(0);
    scratch.run("solve -q cut.gz -o out").assert(2, "out is partial");
    scratch.run("solve missing many -o out").assert(2, "out is partial");
    assert_eq!(scratch.read("out").lines().count(), 300);
    scratch.run("solve cut.gz --output-dir .").assert(2, "cut.gz.txt is partial");
    for whole_or_unwritten in ["bad -o out", "missing -o out", "missing many"] {
        assert!(!scratch.run(&format!("solve {whole_or_unwritten}")).err.contains("partial"));
    }
}

#[test]
fn a_gz_file_is_compressed_in_the_format_of_the_extension_before_that() {
    let scratch = Scratch::new();
    for (name, start) in
        [("x.csv.gz", "source,"), ("x.jsonl.GZ", "{"), ("x.gz", WING_SOLVED), ("x.pdf.gz", "%PDF")]
    {
        let result = scratch.shell(&format!("sudoku solve {WING} -o {name} && gzip -d < {name}"));
        assert!(result.assert_quiet(0).out.starts_with(start), "{name}");
    }
}

#[test]
fn an_extension_of_another_kind_of_file_is_refused_unless_the_format_is_named() {
    for command in ["solve", "hint", "generate"] {
        for name in ["x.png", "x.HTML", "x.xlsx", "x.png.gz", "x.txt.zip"] {
            let scratch = Scratch::new();
            let result = scratch.run(&format!("{command} -o {name}"));
            result.assert(2, "cannot be written");
            result.assert(2, ".csv, .json");
            assert!(!scratch.path(name).exists());
        }
    }
    for output in ["x.png -f line", "x.pdf -f svg", "x.csv -f line", "x.json.gz -f grid"] {
        Scratch::new().run(&format!("solve {WING} -o {output}")).assert(0, "file will hold");
    }
    for output in ["x", "x.out", "x.sdk", "x.svg", "x.txt -f csv", "x.jsonl -f json"] {
        Scratch::new().run(&format!("solve {WING} -o {output}")).assert_quiet(0);
    }
}

#[cfg(unix)]
#[test]
fn an_error_of_the_system_is_given_without_its_number() {
    let scratch = Scratch::new().with("p", WING);
    for (command, words) in [
        ("sudoku solve p -o none/out", "its folder does not exist"),
        ("sudoku solve p -o p/out", "Not a directory"),
        ("sudoku hint p --progress none", "No such file or directory"),
        ("ln -s loop loop; sudoku solve loop", "symbolic links"),
    ] {
        assert!(!scratch.shell(command).assert(2, words).err.contains("os error"));
    }
}
