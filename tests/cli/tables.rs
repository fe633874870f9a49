//! `--keep`, `check --answers`, and the flags of `convert` for collections.

use serde_json::json;

use crate::support::*;
use crate::{Scratch, piped, run};

#[test]
fn kept_columns_come_first_as_they_were_written() {
    let zeros = WING.replace('.', "0");
    let name = "\" Zoë, \"\"the\"\"\r\n[code]…\"";
    let table = format!(
        "id,Puzzle,note\r\n007,{zeros},{name}\r\n-5,N/A,=1+1\r\n3,{zeros}, x\r\n4,{zeros}\r\n"
    );
    let result = piped("count --keep -f csv", &table);
    let rows = [
        "id,Puzzle,note,source,line,sudoku_puzzle,status,solution,message,count,limit_reached\n"
            .into(),
        format!("007,{zeros},{name},<stdin>,2,{WING},solved,,,1,false\n"),
        "-5,N/A,'=1+1,<stdin>,4,,invalid,".into(),
    ];
    assert!(result.out.starts_with(&rows.concat()), "{result:#?}");
    let end = format!(
        "3,{zeros}, x,<stdin>,5,{WING},solved,,,1,false\n4,{zeros},,<stdin>,6,{WING},solved,,,1,false\n"
    );
    assert!(result.out.ends_with(&end), "{result:#?}");
    let objects = piped("solve --keep -f json", &table).json();
    assert_eq!([&objects[0]["id"], &objects[0]["note"]], ["007", " Zoë, \"the\"\r\n[code]…"]);
    assert_eq!([&objects[1]["note"], &objects[1]["status"]], ["=1+1", "invalid"]);
}

#[test]
fn each_row_of_a_long_table_keeps_its_own_fields() {
    let puzzles = [(WING, WING_SOLVED), (INKALA, INKALA_SOLVED), ("", "invalid")];
    let rows = || (0..9000).map(|index| (index, puzzles[index % 7 % 3]));
    let table: String = rows().map(|(index, (puzzle, _))| format!("{index},{puzzle}\n")).collect();
    let expected: String =
        rows().map(|(index, (puzzle, result))| format!("{result}\t{index}\t{puzzle}\n")).collect();
    for header in ["id,puzzle\n", "n,grid\n", ""] {
        assert!(piped("solve --keep", [header, &table].concat()).out == expected, "{header}");
    }
}

#[test]
fn json_members_keep_their_types_and_their_order() {
    let members = format!(
        r#""n":1.50,"puzzle":"{WING}","tags":["a",{{"z":null,"b":true}}],"line":12345678901234567890123"#
    );
    for text in [format!("{{{members}}}\n"), format!("{{\"set\": [\n{{{members}}}\n]}}")] {
        let out = piped("solve --keep -f json", text).out;
        assert!(
            out.starts_with(&format!(r#"{{{members},"source":"<stdin>","sudoku_line":"#)),
            "{out}"
        );
    }
}

#[test]
fn a_field_without_a_header_is_kept_as_a_numbered_column_or_a_label() {
    let grid = rows(WING).join("\n");
    for (text, name, value) in [
        (format!("{WING},{WING_SOLVED}\n").repeat(3), "column_2", json!(WING_SOLVED)),
        (format!(",puzzle\n1,{WING}"), "column_1", json!("1")),
        (format!("| name | grid |\n|---|---|\n| Ann | {WING} |"), "name", json!("Ann")),
        (format!("No. 7: {WING} # café, easy"), "label", json!("No. 7: café, easy")),
        (format!("Grid 01\n{grid}\nGrid 02\n{grid}\n"), "label", json!("Grid 02")),
        (format!("{WING} \"Easy\" one, 95%"), "label", json!("\"Easy\" one, 95%")),
        (format!("番号,問題\n7,{WING}"), "番号", json!("7")),
        (format!("tags;puzzle\n[1,2];{WING}"), "tags", json!("[1,2]")),
        (
            format!("note,puzzle\n\"{}\",{WING}", "a\n".repeat(300)),
            "note",
            json!("a\n".repeat(300)),
        ),
        (json!({"id": 4, "data": {"puzzle": WING}}).to_string(), "id", json!(4)),
        (json!({"meta": {}, "puzzle": WING}).to_string(), "meta", json!({})),
        (format!("# Monday\n\n{grid}\n"), "label", json!("Monday")),
        (format!("# A list\n{WING}\n{WING}\n"), "label", json!(null)),
        (format!("<set><game id=\"9\" data=\"{WING}\"/></set>"), "id", json!("9")),
    ] {
        assert_eq!(
            piped("solve --keep -f json", &text).json().pop().unwrap().get(name),
            Some(&value),
            "{text}"
        );
    }
    assert!(piped("solve --keep", format!("Monday\n{grid}")).out.starts_with("# Monday\n+"));
}

#[test]
fn csv_output_has_the_columns_of_all_files_but_a_new_column_in_a_pipe_is_an_error() {
    let objects = format!("{{\"puzzle\":\"{WING}\"}}\n{{\"by\":\"me\",\"puzzle\":\"{WING}\"}}\n");
    let scratch = Scratch::new().with("a", &objects).with("b", format!("id,puzzle\n5,{WING}"));
    let result = scratch.run("convert a b --keep -f csv");
    let starts: Vec<_> = result
        .assert_quiet(0)
        .out
        .lines()
        .map(|line| line.split(',').take(4).collect::<Vec<_>>())
        .collect();
    assert_eq!(
        starts,
        [
            ["puzzle", "by", "id", "source"],
            [WING, "", "", "a"],
            [WING, "me", "", "a"],
            [WING, "", "5", "b"]
        ]
    );
    piped("convert --keep -f csv", objects).assert(2, "no column for `by`");
    let late = format!("{{\"puzzle\":\"{WING}\"}}\n").repeat(10_001)
        + &json!({"puzzle": WING, "by": "me"}).to_string();
    let result = Scratch::new().with("late", late).run("convert late --keep -f csv");
    assert!(result.assert_quiet(0).out.starts_with("puzzle,by,"));
}

#[test]
fn a_line_of_many_puzzles_is_not_repeated_with_each() {
    let list = |between: &str| vec![WING; 1000].join(between);
    for (text, start) in [
        (list(" "), "{\"label\":null,"),
        (format!("7,{}", list(",")), "{\"column_1\":\"7\","),
        (format!("id,puzzles\n7,{}", list(" ")), "{\"id\":\"7\","),
    ] {
        let result = piped("solve --keep -f json", text);
        assert_eq!(result.lines().len(), 1000);
        assert!(
            result.lines().iter().all(|line| line.starts_with(start) && line.len() < 300),
            "{start}"
        );
    }
}

#[test]
fn proper_drops_bad_puzzles_and_with_solutions_reports_an_unsolvable_one() {
    let text = format!("{WING}\n{}\n{}\n", &WING[1..], clashing_puzzle());
    for (format, lines) in [("line", 1), ("json", 1), ("csv", 2), ("plain", 9)] {
        let result = piped(&format!("convert --proper -f {format}"), &text);
        assert_eq!(result.assert(2, "<stdin>:2:81: invalid").lines().len(), lines, "{format}");
    }
    assert_eq!(
        piped("convert --with-solutions", clashing_puzzle()).assert(1, "both 1").lines(),
        ["no-solution"]
    );
}

#[test]
fn answers_are_checked_in_tables_objects_and_grids() {
    let wrong = with_cell(WING_SOLVED, 1, '3');
    let partial = with_cell(WING_SOLVED, 1, '.');
    let answers = [WING_SOLVED, &wrong, &partial, "", INKALA_SOLVED, WING_SOLVED];
    let grid = |cells: &str| rows(cells).join("\n") + "\n\n";
    let each_answer = |write: &dyn Fn(&str) -> String| answers.map(write).concat();
    for (flag, text) in [
        ("", format!("puzzle,solution\n{}", each_answer(&|answer| format!("{WING},{answer}\n")))),
        (
            "",
            format!(
                "grid,solution,prediction\n{}",
                each_answer(&|answer| format!("{WING},{WING_SOLVED},{answer}\n"))
            ),
        ),
        (
            "=Guess",
            format!(
                "guess,puzzle,solution\n{}",
                each_answer(&|answer| format!("{answer},{WING},{WING_SOLVED}\n"))
            ),
        ),
        (
            "",
            format!(
                "puzzle,solved,expected_output,output_ms,model_answer\n{}",
                each_answer(&|answer| format!("{WING},true,{WING_SOLVED},5,{answer}\n"))
            ),
        ),
        ("", each_answer(&|answer| format!("{WING},{answer}\n"))),
        ("", each_answer(&|answer| format!("{}\n", json!({"question": WING, "answer": answer})))),
        ("", each_answer(&|answer| grid(WING) + &grid(answer))),
        ("", each_answer(&|answer| format!("{}Solution:\n{}Puzzle:\n", grid(WING), grid(answer)))),
    ] {
        let result = piped(&format!("check --answers{flag} -f line"), &text);
        let statuses = ["correct", "wrong", "incomplete", "invalid", "wrong", "correct"];
        assert_eq!(result.first_fields(), statuses, "{text}");
        result.assert(2, "33.3% of the puzzles and ");
        assert_eq!(
            piped(&format!("check --answers{flag} -f json"), text).json()[1]["mistakes"],
            json!(["r1c2"])
        );
    }
}

#[test]
fn only_a_correct_answer_exits_with_zero_and_any_solution_is_correct() {
    let check = |puzzle: &str, answer: &str| {
        piped("check --answers -f json", format!("puzzle,answer\n{puzzle},{answer}\n"))
    };
    let ambiguous = "..34..12..43..21";
    for answer in ["1234341221434321", "2134 4312 1243 3421"] {
        check(ambiguous, answer).assert(0, "100.0% of the puzzles and 100.0% of 8 blank cells");
    }
    for (answer, status, mistakes) in [
        ("21..............", "incomplete", json!([])),
        ("1134341221434321", "wrong", json!(["r1c2"])),
        ("1243341221434321", "wrong", json!(["r1c3", "r1c4"])),
    ] {
        let result = check(ambiguous, answer);
        assert_eq!(
            (result.status, &result.json()[0]["status"], &result.json()[0]["mistakes"]),
            (1, &json!(status), &mistakes)
        );
    }
    check(WING, &"1".repeat(81)).assert(1, "1 wrong");
    check(WING, &WING_SOLVED[..80]).assert(2, "no 9x9 answer was found");
    for between in [" ", "\n"] {
        let [puzzle, answer] =
            [WING, WING_SOLVED].map(|line| rows(line).join(between.trim_matches(' ')));
        check(WING, &format!("\"Puzzle:{between}{puzzle}\nAnswer:{between}{answer}\nDone.\""))
            .assert(0, "1 correct");
    }
    check(&clashing_puzzle(), WING_SOLVED).assert(1, "no answer is right");
    let saved = json!({"puzzle": WING, "progress": with_cell(WING, 1, '6')}).to_string();
    piped("check --answers", saved).assert(1, "1 incomplete");
}

#[test]
fn convert_drops_improper_and_repeated_puzzles_and_makes_them_minimal_or_canonical() {
    let swap_one_and_two = |symbol| match symbol {
        '1' => '2',
        '2' => '1',
        _ => symbol,
    };
    let equivalent: String = WING.chars().rev().map(swap_one_and_two).collect();
    let text = [WING, SIX_SOLUTIONS, &equivalent, &clashing_puzzle(), INKALA, WING].join("\n");
    let convert = |flags: &str| piped(&format!("convert {flags}"), &text);
    assert_eq!(
        convert("--proper").assert(0, "2 left out for having no solution or several").lines(),
        [WING, &equivalent, INKALA, WING]
    );
    assert_eq!(convert("--proper --distinct").assert(0, "2 repeated").lines(), [WING, INKALA]);
    let forms = convert("--proper --canonical");
    assert!(forms.lines()[0] == forms.lines()[1] && forms.lines()[0] < WING);
    let minimal = convert("--minimal");
    assert_eq!(
        minimal.assert(0, "so no digit was removed; add --proper").lines()[1],
        SIX_SOLUTIONS
    );
    assert_eq!(piped("check -f json", &minimal.out).json()[0]["minimal"], true);
    for flags in ["--proper --with-solutions", "--proper --minimal --canonical --with-solutions"] {
        assert_solutions_beside_puzzles(&convert(flags).out, 4);
    }
    let others = format!("{WING}; diagonal\n{WING}\n{equivalent}; diagonal\n{WING}; diagonal\n");
    assert_eq!(piped("convert --distinct", &others).lines().len(), 3);
    assert_eq!(
        piped("convert --canonical", others).assert(2, "only a classic 9x9").lines()[0],
        "invalid"
    );
}

#[test]
fn check_lists_the_givens_that_are_not_needed() {
    let result = &run(&format!("check -f json {}", with_cell(INKALA, 1, '1'))).json()[0];
    assert!(result["redundant"].as_array().unwrap().contains(&json!("r1c2")));
    assert!(result["message"].as_str().unwrap().contains("r1c2"));
}

#[test]
fn a_count_that_times_out_has_the_number_so_far() {
    let result =
        &run(&format!("count --limit 1000000000000 --timeout 0.2 -f json {}", ".".repeat(81)))
            .json()[0];
    assert_eq!(result["status"], "timeout");
    assert!(
        result["message"].as_str().unwrap().starts_with(&format!(
            "{} solutions had been found when time ran out",
            result["count"]
        ))
    );
}
