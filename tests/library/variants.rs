//! Variants in every layout that is read, and the slips in them.

use serde_json::json;
use sudoku::parser::ReadOptions;
use sudoku::solver::{Outcome, Solver};
use sudoku::{Puzzle, Rule};

use crate::support::*;
use crate::{assert_reads, notes, puzzle, read, read_with};

pub(crate) const KILLER: &str = include_str!("../../puzzles/killer.txt");
pub(crate) const JIGSAW: &str = include_str!("../../puzzles/jigsaw.txt");

const SMALL: &str = "1... ..2. .... ...4";
pub(crate) const SMALL_CELLS: &str = "1.....2........4";
pub(crate) const SMALL_MAP: &str = "1112 1322 3342 3444";

fn lines(rows: &str) -> String {
    rows.split(' ').map(|row| format!("{row}\n")).collect()
}

/// A 9x9 killer or jigsaw taken apart, for writing in other layouts.
struct Parts {
    line: String,
    /// The number of each cell's cage or region, from 0, in the order of their first cells.
    groups: Vec<usize>,
    sums: Vec<usize>,
}

impl Parts {
    fn of(text: &str) -> Self {
        let puzzle = puzzle(text);
        let (line, cells, rules) = (puzzle.to_string(), puzzle.shape().cells(), puzzle.rules());
        let sum = |rule: &Rule| rule.to_string().split([' ', ':']).nth(1).unwrap().parse().ok();
        let groups = match line.split_once("regions: ") {
            Some((_, map)) => map.bytes().map(|label| usize::from(label - b'1')).collect(),
            None => cells
                .map(|cell| rules.iter().position(|it| it.cells().contains(&cell)).unwrap())
                .collect(),
        };
        Self { groups, sums: rules.iter().filter_map(sum).collect(), line }
    }

    fn each(&self, cell: impl Fn(usize, usize) -> String) -> Vec<String> {
        self.groups.iter().enumerate().map(|(index, &group)| cell(index, group)).collect()
    }

    fn head(&self, group: usize) -> usize {
        self.groups.iter().position(|&it| it == group).unwrap()
    }

    /// The sum of a cage in its first cell, and this in the others.
    fn sums_or(&self, blank: &str) -> Vec<String> {
        self.each(
            |cell, cage| {
                if cell == self.head(cage) { self.sums[cage].to_string() } else { blank.into() }
            },
        )
    }

    fn label(group: usize) -> String {
        char::from((b'a'..=b'z').chain(b'A'..=b'Z').nth(group).unwrap()).into()
    }

    fn map(&self) -> String {
        grid_of(&self.each(|_, group| Self::label(group)), "")
    }

    fn listed_sums(&self, sign: &str, between: &str) -> String {
        let sums = self
            .sums
            .iter()
            .enumerate()
            .map(|(cage, sum)| format!("{}{sign}{sum}", Self::label(cage)));
        sums.collect::<Vec<_>>().join(between) + "\n"
    }

    fn givens(&self) -> Vec<String> {
        self.line[..81].chars().map(String::from).collect()
    }

    /// The walls as Solo writes them.
    fn walls(&self) -> String {
        let across = (0..81).filter(|cell| cell % 9 < 8).map(|cell| (cell, cell + 1));
        let down = (0..72).map(|nth| nth % 8 * 9 + nth / 8).map(|cell| (cell, cell + 9));
        let open: Vec<bool> =
            across.chain(down).map(|(a, b)| self.groups[a] == self.groups[b]).collect();
        open.split(|open| !open)
            .map(|run| char::from(if run.is_empty() { b'_' } else { b'`' + run.len() as u8 }))
            .collect()
    }
}

fn grid_of(cells: &[String], between: &str) -> String {
    cells.chunks(9).map(|row| row.join(between) + "\n").collect()
}

#[track_caller]
pub(crate) fn assert_all_read(line: &str, texts: &[(&str, String)]) {
    let expected = [line];
    assert_reads(
        &texts.iter().map(|(name, text)| (*name, text.clone(), &expected[..])).collect::<Vec<_>>(),
    );
}

#[test]
fn a_killer_is_read_in_every_layout() {
    let killer = Parts::of(KILLER);
    let (map, sums, dots) = (killer.map(), killer.listed_sums("=", " "), ".........\n".repeat(9));
    let list: String = killer.line.split("; ").skip(1).map(|rule| format!("{rule}\n")).collect();
    let ids = killer.each(|_, cage| (cage + 1).to_string());
    let codes = killer.each(|_, cage| format!("{}:", killer.sums[cage] * 256 + cage));
    let sumo = |cell, cage| match killer.head(cage) {
        head if head == cell => format!("={}", killer.sums[cage]),
        head => format!("+{head}"),
    };
    let solo_sums = killer.sums_or("a").join("_");
    let iss = killer.line[81..].replace("; cage ", ".Cage~").replace(": ", "~").replace(' ', "~");
    assert_all_read(
        &killer.line,
        &[
            ("no-givens", format!("cages:\n{map}{sums}")),
            (
                "spaced-out",
                format!("Killer 12\n\nCages\n\n{map}\nSums:\n{}", killer.listed_sums(" = ", "\n")),
            ),
            ("declared", format!("rules: killer\n{dots}\ncages:\n{map}\n{sums}")),
            ("list", list.clone()),
            ("list-of-sums", format!("cages:\n{}", list.replace("cage ", ""))),
            (
                "side-by-side",
                map.lines().map(|row| format!("......... {row}\n")).collect::<String>() + &sums,
            ),
            ("stacked", format!("{dots}{map}{}", killer.listed_sums("", ","))),
            ("totals", format!("cages:\n{map}Totals:\n{}", killer.listed_sums(" ", "\n"))),
            ("comments", format!("cages:\n{map}{sums}").replace('\n', " # so far\n")),
            ("map-alone", format!("{map}{sums}")),
            (
                "two-grids",
                format!("9 9\n{}{}", grid_of(&killer.sums_or("-"), " "), grid_of(&ids, " ")),
            ),
            ("perfect", format!("3x3::k:{}", codes.concat())),
            (
                "perfect-wrapped",
                format!("3x3::k:{}\n{}\n", codes[..40].concat(), codes[40..].concat()),
            ),
            ("sumocue", format!("SumoCueV1{}", killer.each(sumo).concat())),
            ("solo", format!("3x3k:zzzc,{},{solo_sums}", killer.walls())),
            ("iss", iss.clone()),
            ("iss-in-lines", format!("# A killer\n{}", iss.replace('.', "\n."))),
            ("iss-link", format!("https://example.org/solver/?q={}", iss.replace('~', "%7E"))),
            (
                "json-string",
                json!({"name": "Killer", "puzzle": format!("cages:\n{map}{sums}")}).to_string(),
            ),
        ],
    );
}

#[test]
fn pointers_and_colours_make_cages() {
    let pointers = format!("6<<>O<v<<{}", "F<<".repeat(24)).replacen("F<<F<<F<<", "F<<F<<U<<", 1);
    let cages: Vec<String> = puzzle(&pointers).rules().iter().map(Rule::to_string).collect();
    assert_eq!(cages[1..3], ["cage 24: r1c4 r1c5 r1c6", "cage 30: r1c7 r1c8 r1c9 r2c7 r2c8 r2c9"]);
    assert_eq!(read(pointers.replace("6<<", "><<")), ["invalid"]);

    let colours: String = (0..81).map(|cell| char::from(b'1' + (cell / 3 % 2) as u8)).collect();
    let link = format!(
        "https://www.sudokuwiki.org/killersudoku.aspx?bd={colours},{}",
        "150000".repeat(27)
    );
    assert_eq!(puzzle(&link).rules()[26].to_string(), "cage 15: r9c7 r9c8 r9c9");
}

#[test]
fn a_jigsaw_is_read_in_every_layout() {
    let jigsaw = Parts::of(JIGSAW);
    let (givens, ids) = (jigsaw.givens(), jigsaw.each(|_, region| (region + 1).to_string()));
    let (rows, cells, map) = (grid_of(&givens, ""), givens.concat(), ids.concat());
    let value = |cell: usize| givens[cell].parse().unwrap_or(0_usize);
    let base_36 = |code: usize| {
        [1296, 36, 1].map(|it| char::from_digit((code / it % 36) as u32, 36).unwrap())
    };
    let packed = jigsaw.each(|cell, region| base_36(1024 * region + value(cell)).iter().collect());
    let zone = |region| json!({"cells": (0..81).filter(|&it| jigsaw.groups[it] == region).map(|it| [it % 9 + 1, it / 9 + 1]).collect::<Vec<_>>()});
    let values: Vec<usize> = (0..81).map(value).collect();
    let ipuz = json!({"kind": ["http://ipuz.org/sudoku/jigsawsudoku#1"], "puzzle": values.chunks(9).collect::<Vec<_>>(), "zones": (0..9).map(zone).collect::<Vec<_>>()});
    let iss = |cell: usize, _| {
        if value(cell) == 0 {
            String::new()
        } else {
            format!("~R{}C{}_{}", cell / 9 + 1, cell % 9 + 1, value(cell))
        }
    };
    assert_all_read(
        &jigsaw.line,
        &[
            ("headed", format!("{rows}regions:\n{}", jigsaw.map())),
            ("regions-first", format!("regions:\n{}\ngivens:\n{rows}", jigsaw.map())),
            ("stacked", rows.clone() + &grid_of(&ids, "")),
            (
                "two-grids",
                format!("9 9\n{}{}", grid_of(&givens, " ").replace('.', "-"), grid_of(&ids, " ")),
            ),
            ("one-line", format!("{cells}{map}")),
            ("one-line-spaced", format!("{cells} {map}")),
            ("solo", format!("9j:{},{}", givens.join("_").replace('.', "a"), jigsaw.walls())),
            (
                "sumocue",
                format!(
                    "SumoCueV1{}",
                    jigsaw.each(|cell, it| format!("={}J{it}", value(cell))).concat()
                ),
            ),
            (
                "sudokuwiki",
                format!(
                    "https://www.sudokuwiki.org/jigsaw.aspx?shape=33&bd={}&jigmap={map}",
                    cells.replace('.', "0")
                ),
            ),
            (
                "sudokuwiki-packed",
                format!("https://www.sudokuwiki.org/Jigsaw?bd=J9B{}", packed.concat()),
            ),
            ("iss", format!(".NoBoxes.Jigsaw~{map}.{}", jigsaw.each(iss).concat())),
            ("ipuz", ipuz.to_string()),
        ],
    );
    // In a file, rules may follow their grid after a blank line, or the grid may be on one line.
    for text in [
        format!("{rows}\nregions:\n{}", jigsaw.map()),
        format!("{rows}\n{}", grid_of(&ids, " ")),
        format!("{cells}\nregions: {map}"),
    ] {
        assert_eq!(read(&text), [&jigsaw.line[..]], "{text}");
        let many = format!("{text}\n\n").repeat(400);
        assert_eq!(read(many), [&jigsaw.line[..]; 400], "{text}");
    }
}

#[test]
fn rules_that_come_after_their_grid_was_answered_are_refused() {
    let (grid, rest) = (format!("{}\n", lines(SMALL)), "cage 3: r1c1 r1c2\n");
    assert_eq!(
        read_with(Pausing(vec![grid.as_bytes(), rest.as_bytes()]), ReadOptions::new()),
        [SMALL_CELLS, "invalid"]
    );
}

#[test]
fn a_line_of_rules_is_about_the_grid_that_it_touches_or_else_all_that_follow() {
    let (grid, x) = (lines(SMALL), format!("{SMALL_CELLS}; diagonal"));
    let (wing, inkala) =
        (format!("{WING}; anti-king; disjoint"), format!("{INKALA}; anti-king; disjoint"));
    let (wing, inkala) = (puzzle(&wing).to_string(), puzzle(&inkala).to_string());
    assert_reads(&[
        ("above", format!("rules: diagonal\n{grid}\n{grid}"), &[&x, SMALL_CELLS]),
        ("below", format!("{grid}rules: diagonal\n\n{grid}"), &[&x, SMALL_CELLS]),
        ("between", format!("{grid}\nrules: diagonal\n{grid}"), &[SMALL_CELLS, &x]),
        ("apart", format!("Rules: Sudoku X\n\n{grid}\n{grid}"), &[&x, &x]),
        (
            "lines",
            format!("rules: anti-king, disjoint\n{WING}\n{INKALA}\nNext\n{WING}"),
            &[&wing, &inkala, WING],
        ),
        (
            "keys",
            format!(r#"{{"puzzle": "{WING}", "antiKing": true, "variants": ["disjoint"]}}"#),
            &[&wing],
        ),
        (
            "keys-and-a-list",
            format!(r#"{{"puzzle": "{WING}", "antiking": true, "thermos": [[1, 2]]}}"#),
            &["invalid"],
        ),
        ("one-diagonal", format!(r#"{{"puzzle": "{WING}", "diagonal-": true}}"#), &["invalid"]),
        ("killer-without-cages", format!("rules: killer\n{grid}"), &["invalid"]),
        ("classic", format!("rules: standard\n{grid}"), &[SMALL_CELLS]),
        (
            "a-solver's-log",
            format!("{WING}\nHidden single: r3c5\nX-Wing: r1c2 r1c5 => r2c2<>5"),
            &[WING],
        ),
    ]);
    let added = ReadOptions::new().rules(["diagonal".parse().unwrap()]);
    assert_eq!(
        read_with(format!("{WING}\n{WING}\n").as_bytes(), added),
        [&format!("{WING}; diagonal")[..]; 2]
    );
    assert!(notes(format!("Sudoku X\n{WING}"), ReadOptions::new().rules([])).is_empty());
}

#[test]
fn a_rule_is_told_from_a_note_and_from_a_title() {
    let (grid, x) = (lines(SMALL), format!("{SMALL_CELLS}; diagonal"));
    let (both, thermo) = (format!("{x}; anti-king"), format!("{SMALL_CELLS}; thermo: r1c1 r1c2"));
    assert_reads(&[
        ("bare-switch", format!("{grid}diagonal\n"), &[&x]),
        ("title", format!("{grid}\nDiagonal\n{grid}"), &[SMALL_CELLS, SMALL_CELLS]),
        ("group-title", format!("Group 1: A1\n{grid}"), &[SMALL_CELLS]),
        ("note", format!("{grid}naked pair: r1c2 r1c3\nlook at r2c1 r2c2"), &[SMALL_CELLS]),
        ("code", format!("{grid}groups: u32,\nanti-symmetric:\n"), &[SMALL_CELLS]),
        ("capital", format!("{grid}Zipper: r1c1 r1c2"), &["invalid"]),
        ("misspelt", format!("{grid}Thremo: r1c1"), &["invalid"]),
        ("other-places", format!("{grid}thermo: 11 12 13"), &["invalid"]),
        ("subheading", format!("{grid}\nThermos:\nthermo: r1c1 r1c2 # top"), &[&thermo]),
        ("commented", format!("rules: diagonal # both\n{grid}"), &[&x]),
        ("capitals", format!("{SMALL_CELLS};\tDIAGONAL"), &[&x]),
        ("commas", format!("{SMALL_CELLS}; diagonal, anti-king"), &[&both]),
        ("misspelt-switch", format!("{SMALL_CELLS}; diagnal"), &["invalid"]),
        ("unknown-switch", format!("{SMALL_CELLS}; anti-queen"), &["invalid"]),
        ("iss-unknown", ".Shape~4x4\n.GlobalEntropy\n.~R1C1_1".into(), &["invalid"]),
        ("iss-unknown-first", ".GlobalEntropy\n.Shape~4x4\n.~R1C1_1".into(), &["invalid"]),
        (
            "iss-comments",
            ".Shape~4x4 # small\n.~R1C1_1~R2C3_2~R4C4_4\t.Thermo~R1C1~R1C2".into(),
            &[&thermo],
        ),
        ("sudokuwiki-cut", format!("x.org/killer.aspx?bd={}", "1".repeat(81)), &["invalid"]),
    ]);
}

#[test]
fn a_grid_above_a_killer_is_its_givens_only_if_it_can_be() {
    let (killer, classic) = (Parts::of(KILLER), rows(WING).join("\n"));
    let cages = format!("cages:\n{}{}", killer.map(), killer.listed_sums("=", " "));
    let list: String = killer.line.split("; ").skip(1).map(|rule| format!("{rule}\n")).collect();
    let solution = Solver::new().solve(&puzzle(KILLER)).solution().unwrap().to_string();
    let givens = format!("{:.<81}", &solution[..27]);
    let (own, whole) = (rows(&givens).join("\n"), format!("{givens}{}", &killer.line[81..]));
    for (text, expected) in [
        (format!("{classic}\n\n{cages}"), vec![WING, &killer.line]),
        (format!("{classic}\n\n{list}"), vec![WING, &killer.line]),
        (format!("{list}\n{classic}"), vec![&killer.line, WING]),
        (format!("{}\n{cages}", lines(SMALL)), vec![SMALL_CELLS, &killer.line]),
        (format!("{own}\n# The cages\n{cages}"), vec![&whole]),
        (format!("{list}{own}"), vec![&whole]),
    ] {
        assert_eq!(read(&text), expected, "{text}");
    }
}

#[test]
fn a_slip_is_named_with_its_place() {
    let (grid, map) = (lines(SMALL), lines("aabb ccdd eeff gghh"));
    let sums = "a=3 b=7 c=7 d=3 e=5 f=5 g=5";
    let many = format!("{SMALL_CELLS}{}", "; x: r1c1 r1c2".repeat(2001));
    for (text, place, words) in [
        (
            format!("{grid}regions:\n{}", lines(&SMALL_MAP.replace("3342", "3322"))),
            (9, 2),
            "has 3 cells, but needs 4",
        ),
        (
            format!("{grid}regions:\n{}", lines("1112 132 3342 3444")),
            (7, 4),
            "this row has 3 cells",
        ),
        (format!("{grid}regions:\nsee the paper"), (5, 1), "no map of regions"),
        (format!("cages:\n{map}{sums}"), (5, 3), "cage h has no sum"),
        (format!("cages:\n{map}{sums} h=5 i=4"), (6, 33), "no cage i"),
        (format!("cages:\n{map}{sums} h=9"), (6, 29), "can only make 3 to 7"),
        (format!("{grid}cage: r1c1 r1c2"), (5, 1), "this cage has no sum"),
        (format!("{grid}thermo: r1c1 r1c5"), (5, 1), "r1c5 is outside the 4x4 grid"),
        (format!("{grid}thermo: r1c1 r1c2 r13"), (5, 19), "a cell such as"),
        (format!("{grid}thermo: r1c1-r1c3"), (5, 9), "a cell such as"),
        (format!("{grid}x: r1c1 r1c2\narrow: top left"), (6, 8), "a cell such as"),
        (format!("{grid}thermo: r1c1 r1c2\nr1c3 r1c4"), (6, 1), "a rule takes one line"),
        (format!("{grid}zipper: r1c1 r1c2"), (5, 1), "\"zipper\" is not known"),
        (format!("rules: diagonal, magic\n{grid}"), (1, 8), "\"magic\" is not known"),
        (format!("{SMALL_CELLS}; diagonal; cage 3: r1c1 r1c1"), (1, 29), "r1c1 stands twice"),
        (format!("{}; diagonal", ".".repeat(49)), (1, 1), "needs boxes"),
        (format!("{}; diagonal", ".".repeat(625)), (1, 1), "up to 16x16"),
        (".Cage~3~R1C1~R1C2.Skyscraper~3~R1".into(), (1, 19), "\"Skyscraper\" is not known"),
        (many, (1, 28019), "more than 2000 rules"),
    ] {
        let error = text.parse::<Puzzle>().expect_err(&text);
        assert!(
            (error.line(), error.column()) == place && error.to_string().contains(words),
            "{text}\n{}:{}: {error}",
            error.line(),
            error.column()
        );
    }
}

#[test]
fn a_line_with_the_form_of_a_rule_is_read_or_refused_by_name() {
    let (grid, next) = (lines(SMALL), lines(SMALL));
    for (rule, words) in [
        ("sandwhich 5: r1", "\"sandwich\""),
        ("magnet 9: r1", "\"magnet\""),
        ("magnet: r1c1", "\"magnet\""),
        ("cage 3: (1,2) (1,3)", "a cell such as"),
    ] {
        let error = format!("{grid}{rule}\n").parse::<Puzzle>().expect_err(rule);
        assert!(error.to_string().contains(words), "{rule}: {error}");
        assert_eq!(read(format!("{grid}{rule}\nodd: r1c1\n\n{next}")), ["invalid", SMALL_CELLS]);
    }
    assert_reads(&[
        ("misspelt-in-a-column", format!("puzzle,variant\n{WING},diagnal\n"), &["invalid"]),
        (
            "wrapped",
            format!("rules: diagonal,\nanti-king\n{grid}"),
            &[&format!("{SMALL_CELLS}; diagonal; anti-king")],
        ),
        ("boxes", format!("{:.<36}\nboxes: 3x2\n", 1), &[&format!("{:.<36}; boxes: 3x2", 1)]),
    ]);
}

#[test]
fn a_title_or_a_file_s_name_gives_its_rule_to_a_puzzle_that_is_proper_only_with_it() {
    let (cells, ruled) = ("123......1......", "123......1......; diagonal");
    let is_proper = |text: &str| matches!(Solver::new().solve(&puzzle(text)), Outcome::Solved(_));
    assert!(is_proper(ruled) && !is_proper(cells));

    let titled =
        format!("Diagonal sudokus, Monday\n{cells}\n{cells}\n{SMALL_CELLS}\nOthers\n{cells}\n");
    assert_eq!(read(&titled), [ruled, ruled, SMALL_CELLS, cells]);
    assert!(notes(&titled, ReadOptions::new())[0].starts_with("1 Assumption"));
    let named = || ReadOptions::new().name("monday-sudokuX");
    assert_eq!(
        read_with(
            format!("{WING}\n{WING}\n\n{}", crate::formats::sheet(cells, ".", "")).as_bytes(),
            named()
        ),
        [WING, WING, ruled]
    );
    assert_eq!(notes(format!("{WING}\n{WING}\n"), named()).len(), 1);
    assert_eq!(read_with(titled.as_bytes(), named().rules([])), [cells, cells, SMALL_CELLS, cells]);
}

#[test]
fn a_jigsaw_is_read_from_its_walls_with_any_corners() {
    let drawn = "\
.-----------.---.
| 1   .   . | . |
|   .-------:   |
| . | .   2 | . |
:---'   .---'   |
| .   . | .   . |
:-------'-------:
| .   .   .   4 |
'---------------'
";
    assert_eq!(read(drawn), [format!("{SMALL_CELLS}; regions: 1112133233224444")]);
}

#[test]
fn a_rule_beside_a_grid_is_its_own_or_is_refused() {
    let (grid, ruled) = (lines(SMALL), format!("{SMALL_CELLS}; diagonal"));
    let beside = |left: &str, right: &str| {
        String::from_iter(
            rows(left).iter().zip(rows(right)).map(|(left, right)| format!("{left}     {right}\n")),
        )
    };
    let noted = crate::formats::sheet(WING, "", ",").replacen('\n', ",rules: disjoint\n", 1);
    let regions = "1112133233224444";
    assert_reads(&[
        ("two-grids", beside(WING, INKALA) + "thermo: r1c2 r1c3\n", &["invalid"]),
        ("another-key", format!("{grid}constraints: diagonal\n\n{grid}"), &[&ruled, SMALL_CELLS]),
        ("in-a-cell", noted, &[&format!("{WING}; disjoint")]),
        ("a-sum", format!("{grid}r1c2+r1c3 = 5\n"), &["invalid"]),
        ("a-comparison", format!("{grid}r1c2 > r1c3\n"), &["invalid"]),
        (
            "a-map-on-one-line",
            format!("{grid}regions:\n{regions}\n"),
            &[&format!("{SMALL_CELLS}; regions: {regions}")],
        ),
    ]);
}
