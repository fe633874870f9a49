//! The `hint`, `explain` and `rate` commands.

use serde_json::json;

use crate::support::*;
use crate::{piped, run};

#[test]
fn rate_prints_four_fields_and_filters_by_a_range() {
    assert_eq!(piped("rate", WING).lines(), [format!("{WING}\t4.2\thard\txy-wing")]);
    let input = [INKALA, WING, WING_SOLVED].join("\n");
    assert_eq!(
        piped("rate --min 4.2 --max 4.2", &input).assert_quiet(0).lines(),
        [format!("{WING}\t4.2\thard\txy-wing")]
    );
    piped("rate --min 9", WING).assert(0, "no puzzle has a rating in that range");
    let record = &piped("rate -f json", WING).json()[0];
    assert_eq!(
        ["rating", "pearl", "diamond", "band"].map(|field| &record[field]),
        [&json!(4.2), &json!(1.2), &json!(1.2), &json!("hard")]
    );
    assert_eq!(record["techniques"][4], "xy-wing");
}

#[test]
fn explain_folds_singles_unless_verbose() {
    let folded = piped("explain", WING).out;
    let verbose = piped("explain --verbose", WING).out;
    assert!(
        folded.contains("\n1-25. Singles: r3c5=4 (only place in box 2), ")
            && !verbose.contains("Singles:")
    );
    assert!(
        folded.contains("29. XY-wing (4.2): remove 5 from r5c5.")
            && folded.contains("r5 | [35] 1  8  | 6   9-5 ")
    );
    assert!(folded.ends_with(
        "Rating: 4.2 (hard)\nTechniques: full-house, hidden-single, pointing, naked-pair, xy-wing\n"
    ));
    let step = &piped("explain -f json", WING).json()[0]["steps"][28];
    assert_eq!(
        (&step["placed"], &step["removed"]),
        (&json!([]), &json!([{"row": 5, "column": 5, "digit": 5}]))
    );
}

#[test]
fn each_level_of_a_hint_reveals_more() {
    let hint = |level: u8| piped(&format!("hint --level {level}"), WING).out;
    assert_eq!(hint(1), "1. Look at box 2.\n");
    assert_eq!(hint(2), "1. Look at box 2. Technique: Hidden single.\n");
    assert!(hint(3).starts_with("1. Hidden single (1.2): r3c5 is 4."));
    let record = &piped("hint --level 1 -f json", WING).json()[0];
    assert_eq!((&record["steps"][0]["placed"], &record["solution"]), (&json!([]), &json!(null)));
    assert!(piped("hint -f svg", WING).out.contains("r3c5 is 4"));
}

#[test]
fn a_cell_with_one_candidate_is_shown_as_a_single_even_if_the_rating_uses_a_pair() {
    let puzzle =
        "849..1...613..5.982759386149587.4...427.83..936159284759.8.637.1....79.27....94..";
    assert!(piped("hint", puzzle).out.starts_with("1. Naked single (2.3): r7c9 is 1."));
    assert_eq!(
        piped("explain -f json", puzzle).json()[0]["steps"][0]["technique"],
        "direct-hidden-pair"
    );
    let folded = piped("explain", puzzle).out;
    assert!(folded.contains("1. Single: r7c9=1 (only candidate)"), "{folded}");
    assert!(
        piped("explain -v", puzzle).out.contains("1. Naked single (2.0 as direct-hidden-pair)")
    );
}

#[test]
fn the_lower_hint_levels_show_the_first_step_and_count_the_rest() {
    let steps =
        piped("hint --level 2 -f json", INKALA).json()[0]["steps"].as_array().unwrap().len();
    assert!(steps > 10);
    for level in [1, 2] {
        let text = piped(&format!("hint --level {level}"), INKALA).out;
        assert!(
            text.matches("Look at").count() == 1
                && text.ends_with(&format!("\n{} more steps follow.\n", steps - 1))
        );
    }
}

#[test]
fn a_mistake_is_reported_instead_of_steps_without_revealing_the_right_digit() {
    let progress = with_cell(WING, 1, '9');
    for command in ["hint", "explain"] {
        assert_eq!(
            run(&format!("{command} {WING} --progress {progress} -f line")).lines(),
            ["The digit in r1c2 is wrong."]
        );
        let record = &run(&format!("{command} {WING} --progress {progress} -f json")).json()[0];
        assert_eq!(
            [&record["mistakes"], &record["steps"], &record["solution"]],
            [&json!(["r1c2"]), &json!([]), &json!(null)]
        );
    }
    let next_hint = run(&format!("hint {WING} --progress {}", with_cell(WING, 22, '4'))).out;
    assert!(run(&format!("hint {WING}")).out.contains("r3c5"));
    assert!(next_hint.contains("Hidden single") && !next_hint.contains("r3c5"), "{next_hint}");
    assert_eq!(
        run(&format!("hint {WING} --progress {WING_SOLVED}")).lines(),
        ["The grid is full and correct."]
    );
    run(&format!("hint {WING} --progress missing.txt"))
        .assert(2, "cannot use missing.txt as --progress");
}

#[test]
fn puzzles_without_steps_get_a_diagnosis_or_a_reason() {
    for command in ["hint", "explain", "rate"] {
        assert!(piped(command, SIX_SOLUTIONS).assert_quiet(1).out.contains("6 solutions"));
        assert!(piped(command, clashing_puzzle()).assert_quiet(1).out.contains("r1c1 and r1c2"));
        piped(command, ".".repeat(144)).assert(2, "grids up to 9x9");
        piped(&format!("{command} --timeout 0.000001"), INKALA).assert(2, "timeout");
    }
}
