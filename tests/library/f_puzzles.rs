//! The rules of f-puzzles, the same rules in Interactive Sudoku Solver (ISS), and what is refused.

use serde_json::{Value, json};
use sudoku::Puzzle;
use sudoku::parser::{ErrorKind, Reader};

use crate::support::*;
use crate::variants::assert_all_read;

/// A 4x4 puzzle in the JSON of f-puzzles, with a given 1, a player's 4 and these rules.
fn f_puzzle(rules: Value) -> Value {
    let mut grid = json!(vec![vec![json!({}); 4]; 4]);
    grid[0][0] = json!({"value": 1, "given": true});
    grid[0][1] = json!({"value": 4});
    let mut whole = json!({"size": 4, "grid": grid});
    whole.as_object_mut().unwrap().extend(rules.as_object().unwrap().clone());
    whole
}

fn link(json: &Value) -> String {
    format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&json.to_string()))
}

#[test]
fn each_key_of_f_puzzles_and_item_of_iss_becomes_its_rule() {
    let pair = json!(["R1C1", "R1C2"]);
    let line = json!([{"lines": [["R1C1", "R1C2", "R1C3"]]}]);
    for (rules, iss, expected) in [
        (json!({"diagonal+": true, "antiking": false}), "Diagonal~1", "diagonal-up"),
        (json!({"diagonal+": true, "diagonal-": true}), "Diagonal~1.Diagonal~-1", "diagonal"),
        (
            json!({"antiknight": true, "disjointgroups": true}),
            "AntiKnight.DisjointSets",
            "disjoint; anti-knight",
        ),
        (json!({"antiking": "true", "antiknight": 0}), "AntiKing", "anti-king"),
        (json!({"nonconsecutive": 1}), "AntiConsecutive", "non-consecutive"),
        (
            json!({"nonconsecutive": true, "negative": ["ratio"], "ratio": [{"cells": pair}]}),
            "StrictKropki.BlackDot~R1C1~R1C2~R3C3",
            "all-white-dots; all-black-dots; black: r1c1 r1c2",
        ),
        (
            json!({"negative": ["xv"], "xv": [{"cells": pair, "value": "v"}, {"cells": pair}]}),
            "StrictXV.V~R1C1~R1C2",
            "all-xv; v: r1c1 r1c2",
        ),
        (
            json!({"killercage": [{"cells": pair, "value": "5"}, {"cells": pair}]}),
            "Cage~5~R1C1~R1C2.Cage~0~R1C1~R1C2",
            "cage 5: r1c1 r1c2; group: r1c1 r1c2",
        ),
        (json!({"thermometer": line}), "Thermo~R1C1~R1C2~R1C3", "thermo: r1c1 r1c2 r1c3"),
        (json!({"betweenline": line}), "Between~R1C1~R1C2~R1C3", "between: r1c1 r1c2 r1c3"),
        (
            json!({"arrow": [{"cells": pair, "lines": [["R1C2", "R2C3", "R3C3"]]}]}),
            "PillArrow~2~R1C2~R1C1~R2C3~R3C3",
            "arrow 2: r1c1 r1c2 r2c3 r3c3",
        ),
        (
            json!({"whispers": [{"lines": [pair], "value": "2"}]}),
            "Whisper~2~R1C1~R1C2",
            "whisper 2: r1c1 r1c2",
        ),
        (
            json!({"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "5"}]}),
            "LittleKiller~5~R1C2",
            "little-killer 5: r1c2 r2c1",
        ),
        (
            json!({"sandwichsum": [{"cell": "R0C2", "value": "0"}, {"cell": "R1C0", "value": ""}]}),
            "Sandwich~0~C2",
            "sandwich 0: c2",
        ),
        (
            json!({"odd": [{"cell": "R2C2"}, {"cell": "R2C3"}]}),
            "~R2C2_1_3~R2C3_3_1",
            "odd: r2c2 r2c3",
        ),
        (
            json!({"text": [{"cells": pair, "value": "<"}]}),
            "GreaterThan~R1C2~R1C1",
            "greater-than: r1c2 r1c1",
        ),
        (
            json!({"clone": [{"cells": ["R1C1"], "cloneCells": ["R2C3"]}], "maximum": [{"cell": "R3C3"}]}),
            "",
            "clone: r1c1 r2c3; maximum: r3c3",
        ),
        (
            json!({"quadruple": [{"cells": pair, "values": [1]}], "line": [{"isNewConstraint": true}]}),
            "",
            "quadruple 1: r1c1 r1c2",
        ),
    ] {
        let json = f_puzzle(rules);
        let expected = format!("{:.<16}; {expected}", "1");
        let payload = link(&json).split_once('=').unwrap().1.trim_end_matches('=').to_owned();
        let mut texts = vec![
            ("json", format!("{json:#}")),
            ("link", link(&json).replace('+', " ")),
            (
                "pad",
                format!(
                    "https://sudokupad.app/fpuzzles{}?setting-nogrid=1",
                    payload.replace('+', "%2B")
                ),
            ),
        ];
        if !iss.is_empty() {
            texts.push(("iss", format!(".~R1C1_1.{iss}.Shape~4x4")));
        }
        assert_all_read(&expected, &texts);
    }
}

#[test]
fn drawings_and_prose_rules_are_reported_and_unreadable_links_are_refused() {
    let entry = |json: Value| Reader::new(link(&json).as_bytes()).next().unwrap().unwrap();
    let plain = entry(f_puzzle(json!({})));
    assert!(plain.caveat().is_none() && plain.progress().unwrap().to_string().starts_with("14."));
    let drawing = json!({"circle": [{"cells": ["R1C1"]}]});
    let prose = json!({"ruleset": "Corners add up."});
    for (mut extra_keys, message) in [(drawing, "drawings"), (prose, "written description")] {
        let error = link(&f_puzzle(extra_keys.clone())).parse::<Puzzle>().unwrap_err();
        assert!(
            error.kind() == ErrorKind::Variant && error.to_string().contains(message),
            "{error}"
        );
        // A puzzle that is proper as it was read needs no more rules.
        let cell = |cell: char| {
            cell.to_digit(10).map_or(json!({}), |value| json!({"value": value, "given": true}))
        };
        extra_keys["size"] = json!(9);
        extra_keys["grid"] =
            rows(WING).iter().map(|row| row.chars().map(cell).collect::<Value>()).collect();
        assert!(entry(extra_keys).caveat().unwrap().contains(message));
    }

    let whole = link(&f_puzzle(json!({"antiking": true})));
    let json = f_puzzle(json!({"xv": []})).to_string();
    for (text, kind, message) in [
        (whole[..whole.len() - 20].to_owned(), ErrorKind::CellCount, "cut off"),
        (json[..json.len() - 3].to_owned(), ErrorKind::CellCount, "incomplete or damaged"),
        (
            link(&f_puzzle(json!({"antiking": "often"}))),
            ErrorKind::CellCount,
            "incomplete or damaged",
        ),
        (link(&f_puzzle(json!({"renban": [{}]}))), ErrorKind::CellCount, "incomplete or damaged"),
        (
            link(&f_puzzle(json!({"odd": {"cell": "R1C1"}}))),
            ErrorKind::CellCount,
            "incomplete or damaged",
        ),
        (link(&json!({"title": "a".repeat(2 << 20)})), ErrorKind::TooLong, "larger than 1 MiB"),
        (link(&f_puzzle(json!({"zipperline": [{}]}))), ErrorKind::Variant, "zipperline"),
        ("https://f-puzzles.com/?id=yabcdefg".into(), ErrorKind::Variant, "does not download"),
        ("https://sudokupad.app/sclN4IglgJiBcIGYAcC".into(), ErrorKind::Variant, "own format"),
        ("3x3k#123456789012345".into(), ErrorKind::Missing, "seed for the game Solo"),
        (".Shape~6x9.~R1C1_1".into(), ErrorKind::Variant, "\"Shape\" that is not square"),
        (".Shape~9x9~0-8.~R1C1_1".into(), ErrorKind::Variant, "\"Shape\" that has digits"),
    ] {
        let error = text.parse::<Puzzle>().expect_err(&text);
        assert!(error.kind() == kind && error.to_string().contains(message), "{text}: {error}");
    }
}

#[test]
fn edge_cases_are_read_as_the_programs_that_wrote_them_mean_them() {
    let small = |rules: &str| format!("{}; {rules}", ".".repeat(16));
    let elsewhere =
        link(&f_puzzle(json!({}))).replace("f-puzzles.com/?load=", "example.org/play/fpuzzles");
    let signs = json!({"kind": ["http://ipuz.org/sudoku#1"], "puzzle": [[{"given": 0, "style": {"lessthan": "B"}}, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]});
    crate::assert_reads(&[
        ("another-site", elsewhere, &[&crate::read(link(&f_puzzle(json!({}))))[0]]),
        (
            "cell-twice",
            ".Shape~4x4.Cage~5~R1C1~R1C2~R1C2".into(),
            &[&small("group: r1c1 r1c2; sum 5: r1c1 r1c2 r1c2")],
        ),
        ("dot-between-strangers", ".Shape~4x4.WhiteDot~R1C1~R2C2".into(), &["invalid"]),
        ("pill-past-nine", ".Shape~12x12.PillArrow~2~R1C1~R1C2~R2C2".into(), &["invalid"]),
        ("ipuz-signs", signs.to_string(), &[&small("greater-than: r2c1 r1c1")]),
    ]);
    let disjoint = crate::puzzle(".Shape~4x4.NoBoxes.Jigsaw~0011021102233233.DisjointSets");
    assert_eq!(disjoint.rules()[1].to_string(), "group: r1c1 r1c3 r3c1 r3c3");
    let wrapped = ".Thermo~R1C1~R1C2.Thermo~R2C1~R2C2\n.Thermo~R3C1~R3C2.Thermo~R4C1~R4C2\n";
    assert_eq!(crate::puzzle(wrapped).rules().len(), 4);
}
