//! Variant puzzles in each command.

use crate::support::*;
use crate::{Scratch, piped, run};

const EMPTY_4X4: &str = "................";

#[test]
fn rules_are_added_to_every_puzzle() {
    assert_eq!(run(&format!("count --rules diagonal {EMPTY_4X4}")).assert_quiet(0).lines(), ["48"]);
    let both = piped("convert -f line --rules anti-king,windoku", format!("{WING}\n{WING}\n"));
    assert_eq!(both.lines(), [&format!("{WING}; windoku; anti-king")[..]; 2]);
    let titled = format!("Sudoku X\n{WING}");
    piped("solve", &titled).assert(0, "suggests a variant");
    piped("solve --rules classic", &titled).assert_quiet(0);
    run(&format!("solve --rules thermo {WING}")).assert(2, "possible values");
}

#[test]
fn a_variant_survives_every_text_format() {
    let all = format!("{KILLER}\n{JIGSAW}\n{WING}\n{}; no-boxes", ".".repeat(25));
    let lines = piped("convert -f line", &all);
    assert_eq!(lines.assert_quiet(0).lines().len(), 4);
    for command in [
        "convert -f grid",
        "convert -f plain --with-source",
        "convert -f line --with-source",
        "solve -q -f json",
        "solve -q -f csv",
    ] {
        assert_eq!(piped("convert -f line", piped(command, &all).out), lines, "{command}");
    }
}

#[test]
fn a_killer_without_a_grid_has_the_size_that_its_cages_fill() {
    for size in [4, 6, 9] {
        let killer = run(&format!("generate --variant killer --size {size} --seed 1 -f line")).out;
        let cages = Vec::from_iter(killer.split("; ").skip(1)).join("\n");
        assert_eq!(piped("convert -f line", cages).out, killer);
    }
    let partial = piped("convert -f line", "cage 3: r1c1 r1c2\ncage 7: r4c3 r4c4\n").out;
    assert!(partial.starts_with(&".".repeat(81)), "{partial}");
}

#[test]
fn the_mark_on_a_doubtful_sum_is_ignored() {
    let marked = KILLER.replace("a=17", "a=*17").replace("g=26", "g=*26");
    let read = piped("convert -f line", marked);
    assert_eq!(read.assert_quiet(0).out, piped("convert -f line", KILLER).out);
}

#[test]
fn the_backtracking_solvers_give_the_same_solutions_of_a_variant() {
    for puzzle in [JIGSAW, "................; diagonal; cage 3: r1c1 r1c2"] {
        let fast = piped("solve --all", puzzle);
        assert!(!fast.out.is_empty(), "{puzzle}");
        for solver in ["dfs", "iterative"] {
            assert_eq!(
                piped(&format!("solve -q --all --solver {solver}"), puzzle).out,
                fast.assert_quiet(0).out
            );
        }
    }
}

#[test]
fn check_names_the_broken_rule_and_its_cells() {
    let record = &piped("check -f json", "1.........1.....; diagonal").assert_quiet(1).json()[0];
    assert_eq!(record["clashes"], serde_json::json!(["r1c1", "r3c3"]));
    assert!(
        record["message"]
            .as_str()
            .unwrap()
            .starts_with("the rule `diagonal` is broken by 1 in r1c1, 1 in r3c3")
    );
}

#[test]
fn check_names_the_cell_that_has_the_wrong_letter_in_a_map_of_cages() {
    let map_start = KILLER.find("a a b").unwrap();
    for (index, letter) in (0..81).step_by(4).zip("fgdpzE.".chars().cycle()) {
        let offset = map_start + 2 * index;
        let cell = format!("r{}c{}", index / 9 + 1, index % 9 + 1);
        if !KILLER[offset..].starts_with(letter) {
            let result = piped("check -f line", with_cell(KILLER, offset, letter));
            let output = format!("{}{}", result.out, result.err);
            assert!(
                result.status > 0 && output.contains(&format!("{cell} may be in the wrong cage")),
                "{cell}={letter}: {output}"
            );
        }
    }
}

#[test]
fn check_names_the_only_cell_of_a_cage_if_it_has_the_wrong_letter() {
    let killer = KILLER.replace("a a b b c c", "a a b b c S").replace("c=3", "c=1 S=2");
    assert!(piped("check -f line", &killer).out.starts_with("proper"));
    piped("check", killer.replace("c S d", "c d d")).assert(2, "r1c6 may be in the wrong cage");
}

#[test]
fn steps_and_ratings_refuse_a_large_variant_by_name() {
    for command in ["hint", "explain", "rate"] {
        piped(command, ".".repeat(144) + "; cage 3: r1c1 r1c2")
            .assert(2, "a larger one with the rule `cage`");
    }
}

#[test]
fn rules_that_were_not_read_are_mentioned_when_the_puzzle_is_not_proper() {
    let grid = vec![vec![serde_json::json!({}); 4]; 4];
    let json = serde_json::json!({"size": 4, "grid": grid, "ruleset": "The corners add up to 10."});
    let scratch = Scratch::new().with("puzzle.json", json.to_string());
    for command in ["solve -f line", "solve --all", "count", "check"] {
        scratch
            .run(&format!("{command} puzzle.json"))
            .assert(2, "its written description may have rules");
    }
    let titled = piped("solve -f line", format!("Anti-knight\n{SIX_SOLUTIONS}"));
    assert_eq!(titled.assert(1, "suggests a variant").lines(), ["multiple"]);
}

#[test]
fn the_findings_under_a_variant_are_not_read_back_as_one_of_its_rules() {
    for puzzle in [
        "1...............; diagonal\n",
        "1234341221434321; cage 3: r1c1 r1c2\n",
        "..34341221434321; cage 3: r1c1 r1c2\n",
    ] {
        let checked = piped("check -f grid", puzzle).out;
        assert_eq!(piped("convert -f line", &checked).assert_quiet(0).out, puzzle);
    }
}
