//! `check --answers`: which column is checked, and how the answer is found in its text.

use serde_json::json;

use crate::piped;
use crate::support::*;

fn wrong_answer() -> String {
    with_cell(WING_SOLVED, 1, '3')
}

#[test]
fn the_summary_names_the_column_that_is_checked() {
    let right = WING_SOLVED;
    let wrong = wrong_answer();
    for (text, column) in [
        (format!("puzzle,solution,completion\n{WING},{right},{wrong}"), "completion"),
        (format!("puzzle,target,prediction\n{WING},{right},{wrong}"), "prediction"),
        (format!("puzzle,answer,generation,submission_date\n{WING},{wrong},3,Monday"), "answer"),
        (format!("puzzle,label,gpt\n{WING},{right},{wrong}"), "gpt"),
        (format!("puzzle,response_model,response\n{WING},large,{wrong}"), "response"),
        (
            json!({"puzzle": WING, "meta": {"solution": right}, "answer": wrong}).to_string(),
            "answer",
        ),
        (
            json!({"puzzle": WING, "result": {"prediction": wrong}, "answer": right}).to_string(),
            "result.prediction",
        ),
    ] {
        let result = piped("check --answers -f line", &text);
        assert_eq!(
            result.assert(1, &format!("column `{column}`")).first_fields(),
            ["wrong"],
            "{text}"
        );
    }
    piped("check --answers", format!("{WING}\n{right}")).assert(0, "the grid after each puzzle");
}

#[test]
fn no_column_is_checked_if_two_could_hold_the_answers() {
    for (header, second) in [
        ("puzzle,solution,gpt", "gpt"),
        ("puzzle,answer,gpt_solution", "gpt_solution"),
        ("puzzle,a_response,b_response", "b_response"),
    ] {
        let table =
            format!("{header}\n{WING},{WING_SOLVED},{}\n{WING},{WING_SOLVED},\n", wrong_answer());
        let result = piped("check --answers -f line", &table);
        assert_eq!(
            result
                .assert(2, &format!("or `{second}`; say which with --answers=COLUMN"))
                .first_fields(),
            ["invalid"; 2]
        );
        assert_eq!(
            piped(&format!("check --answers={second} -f line"), table).first_fields(),
            ["wrong", "invalid"]
        );
    }
}

#[test]
fn the_answer_is_the_last_grid_whatever_its_markup() {
    let lines = |cells: &str, between: &str, write: &dyn Fn(usize, String) -> String| -> String {
        let spaced = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(between);
        (1..).zip(rows(cells)).map(|(number, row)| write(number, spaced(row))).collect()
    };
    let plain = |cells: &str| lines(cells, " ", &|_, row| row + "\n");
    let header = "| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|-|-|-|-|-|-|-|-|-|-|\n";
    for (cells, status) in
        [(WING_SOLVED, "correct"), (&wrong_answer(), "wrong"), (&"1".repeat(81), "wrong")]
    {
        for answer in [
            format!("**{cells}**"),
            cells.chars().map(|digit| char::from_u32(u32::from(digit) + 0xfee0).unwrap()).collect(),
            format!("Box by box, I get...__{cells}__"),
            format!("答案是{cells}。"),
            format!("{cells}\nThat fits {WING}."),
            serde_json::to_string_pretty(
                &rows(cells).iter().map(|row| row.chars().collect()).collect::<Vec<Vec<char>>>(),
            )
            .unwrap(),
            lines(cells, " ", &|number, row| format!("Row {number} - {row}\n")),
            format!(
                "| | | | | | | | | |\n{}",
                lines(cells, " | ", &|_, row| format!("| {row} |\n"))
            ),
            format!("So it is `{cells}` (81 digits)."),
            format!("The answer is {cells}."),
            format!("$\\boxed{{{cells}}}$"),
            format!("<answer>{}</answer> I first had {INKALA_SOLVED}", plain(cells)),
            format!(
                "With the digits 1, 2, 3, 4, 5, 6, 7, 8, 9 in each row:\n```\n{}```\nDone.",
                plain(cells)
            ),
            format!(
                "{}\nCheck:\n{}",
                plain(cells),
                lines(INKALA_SOLVED, " ", &|number, row| format!("Column {number}: {row}\n"))
            ),
            lines(cells, ", ", &|number, row| format!("- **Row {number}:** {row}\n")),
            lines(cells, " ", &|number, row| format!("{number}. {row}\n")),
            lines(cells, "** | **", &|_, row| format!("| **{row}** |\n")),
            header.to_owned()
                + &lines(cells, " | ", &|number, row| format!("| {number} | {row} |\n")),
            format!(
                "\\begin{{array}}{{ccc}} {}\\end{{array}}",
                lines(cells, " & ", &|_, row| row + " \\\\ \\hline ")
            ),
            format!(
                "<table>{}</table>",
                lines(cells, "</td><td>", &|_, row| format!("<tr><td>{row}</td></tr>"))
            ),
            format!("{{\"grid\": [{}]}}", lines(cells, ",", &|_, row| format!("[{row}],"))),
        ] {
            for reasoning in [
                String::new(),
                format!("<think>\n{}</think>\n", plain(WING)),
                format!("We start from\n{}and get\n", plain(WING)),
            ] {
                let record = json!({"puzzle": WING, "response": reasoning + &answer}).to_string();
                assert_eq!(
                    piped("check --answers -f line", &record).first_fields(),
                    [status],
                    "{record}"
                );
            }
        }
    }
}

#[test]
fn a_list_of_the_boxes_is_not_taken_for_the_answer_before_it() {
    let boxes = in_box_order(WING_SOLVED);
    let response = format!("{WING_SOLVED}\nThe boxes:\n{}", rows(&boxes).join("\n"));
    piped("check --answers", json!({"puzzle": WING, "response": response}).to_string())
        .assert(0, "1 correct");
}

#[test]
fn a_grid_in_the_reasoning_is_not_used_in_place_of_a_damaged_answer() {
    let eight_rows = rows(WING_SOLVED)[1..].join("\n");
    for response in [
        format!("Try {WING_SOLVED}. No:\n{eight_rows}"),
        format!("Try {WING_SOLVED}. No: {}", &WING_SOLVED[1..]),
        format!("<think>{WING_SOLVED}</think> I give up."),
    ] {
        let record = json!({"puzzle": WING, "response": response}).to_string();
        piped("check --answers", record)
            .assert(2, "no 9x9 answer was found in the column `response`");
    }
}

#[test]
fn the_solution_column_is_not_checked_in_place_of_a_column_of_damaged_answers() {
    let table = format!("puzzle,solution,gpt\n{WING},{WING_SOLVED},{}", &WING_SOLVED[1..]);
    piped("check --answers", table).assert(2, "--answers=COLUMN");
    for damaged in ["NaN", "7.6E+80", "-1"] {
        let table = format!("puzzle,solution,prediction\n{WING},{WING_SOLVED},{damaged}");
        piped("check --answers", table).assert(2, "column `prediction`");
    }
}

#[test]
fn a_prompt_or_a_log_does_not_hide_the_named_column() {
    let prompt = format!(
        "Fill in:\n{}\nWrite a row to a line, with spaces, and no more.",
        rows(WING).join("\n")
    );
    let log = "\"a log of the whole talk (which is long), with many more than eighty-one characters in it\"";
    for text in [
        json!({"question": prompt, "final_board": WING_SOLVED}).to_string(),
        format!("id,log,final_board,puzzle\n1,{log},{WING_SOLVED},{WING}"),
    ] {
        assert_eq!(
            piped("check --answers=final_board -f line", &text).first_fields(),
            ["correct"],
            "{text}"
        );
    }
}

#[test]
fn every_row_of_a_long_table_gets_its_own_verdict() {
    let wrong = wrong_answer();
    let partial = with_cell(WING_SOLVED, 1, '.');
    let answers = [
        (WING_SOLVED, "correct"),
        (&wrong, "wrong"),
        (&partial, "incomplete"),
        (WING_SOLVED, "correct"),
        ("", "invalid"),
    ];
    let rows = || (0..3000).map(|index| answers[index % 97 % 5]);
    for (header, start, end) in
        [("quizzes,solutions\n", "", ""), ("id,puzzle,solution,clues\n", "7,", ",28"), ("", "", "")]
    {
        let table: String =
            rows().map(|(answer, _)| format!("{start}{WING},{answer}{end}\n")).collect();
        for flags in ["", "--keep"] {
            let result =
                piped(&format!("check --answers -f line {flags}"), [header, &table].concat());
            assert!(
                result.first_fields().into_iter().eq(rows().map(|(_, status)| status)),
                "{header} {flags}"
            );
        }
    }
}
