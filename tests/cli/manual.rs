//! The manual tells the truth: its commands are run, and its examples of input are read.

use std::fs;
use std::path::Path;

use crate::support::*;
use crate::{Scratch, piped, run};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The contents of the fenced blocks with this label, in the README and the docs.
fn blocks(label: &str) -> Vec<String> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<String> = docs
        .chain([Path::new(ROOT).join("README.md")])
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let fenced = pages.iter().flat_map(|page| page.split("```").skip(1).step_by(2));
    let blocks: Vec<String> = fenced
        .filter_map(|block| block.strip_prefix(&format!("{label}\n")).map(String::from))
        .collect();
    assert!(!blocks.is_empty());
    blocks
}

#[cfg(unix)]
fn beside_the_examples() -> Scratch {
    let scratch = Scratch::new();
    for folder in ["puzzles", "examples"] {
        std::os::unix::fs::symlink(Path::new(ROOT).join(folder), scratch.path(folder)).unwrap();
    }
    scratch
}

#[cfg(unix)]
#[test]
fn every_command_shown_prints_what_is_shown() {
    for transcript in blocks("console") {
        let scratch = beside_the_examples();
        for exchange in format!("\n{transcript}").split("\n$ ").skip(1) {
            let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
            assert_eq!(
                scratch.shell(&format!("exec 2>&1; {command}")).out.trim_end(),
                shown.trim_end(),
                "{command}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs pandas"]
fn the_python_recipes_run() {
    for recipe in blocks("python") {
        let scratch = beside_the_examples().with("recipe.py", recipe);
        scratch.shell("${PYTHON:-python3} recipe.py").assert_quiet(0);
    }
}

#[test]
fn every_example_of_input_is_the_same_puzzle() {
    for example in blocks("text puzzle") {
        assert_eq!(
            piped("solve -f line", &example).assert_quiet(0).lines(),
            [WING_SOLVED],
            "{example}"
        );
    }
}

#[test]
fn the_docs_name_every_technique() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/difficulty.md")).unwrap();
    for technique in sudoku::logic::Technique::all() {
        assert!(page.contains(&format!("`{technique}`")), "{technique}");
    }
}

#[test]
fn each_command_s_help_opens_with_its_description_in_the_list_of_commands() {
    let help = run("--help").out;
    let list = help.split("Commands:\n").nth(1).unwrap().lines();
    let listed: Vec<_> = list.map_while(|line| line.trim().split_once(' ')).collect();
    assert!(listed.len() > 10, "{help}");
    for (command, description) in listed {
        assert!(run(&format!("help {command}")).out.starts_with(description.trim()), "{command}");
    }
}

#[test]
fn the_examples_fit_in_80_columns_in_the_manual_page_and_so_in_the_help() {
    const INDENT_OF_MAN: usize = 7;
    let page = run("man").out.replace("\\-", "-");
    let blocks = page.split(".nf\n").skip(1).map(|rest| rest.split_once(".fi\n").unwrap().0);
    let lines: Vec<&str> = blocks.flat_map(str::lines).collect();
    assert!(lines.len() > 50);
    for line in lines {
        assert!(INDENT_OF_MAN + line.len() <= 80, "{line}");
    }
}

#[test]
fn every_command_has_examples_a_section_in_the_manual_page_and_completions() {
    let (page, completions) = (run("man").out, run("completions bash").out);
    for command in [
        "solve",
        "count",
        "check",
        "hint",
        "explain",
        "rate",
        "generate",
        "convert",
        "completions",
        "man",
    ] {
        assert!(
            run(&format!("{command} --help"))
                .assert_quiet(0)
                .out
                .contains(&format!("sudoku {command} "))
        );
        assert!(
            page.contains(&format!(".SH \"SUDOKU {}\"", command.to_uppercase()))
                && completions.contains(&format!("sudoku,{command})"))
        );
    }
}
