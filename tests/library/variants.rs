//! Variants in every layout that is read, and the typos in them.

use serde_json::json;
use sudoku::solver::Solver;
use sudoku::{Puzzle, Rule};

use crate::support::*;
use crate::{assert_reads, puzzle, read};

/// The rows of a 4x4 puzzle, separated by spaces.
pub(crate) const SMALL_ROWS: &str = "1... ..2. .... ...4";
/// `SMALL_ROWS` as a line of cells.
pub(crate) const SMALL_CELLS: &str = "1.....2........4";
/// The rows of a map of regions for a 4x4 jigsaw.
pub(crate) const SMALL_MAP: &str = "1112 1322 3342 3444";

/// Puts each of the space-separated rows on a line of its own.
pub(crate) fn one_row_per_line(rows: &str) -> String {
    rows.split(' ').map(|row| format!("{row}\n")).collect()
}

/// A 9x9 killer or jigsaw taken apart, for writing in other layouts.
struct VariantParts {
    line: String,
    /// The number of each cell's cage or region, from 0, in the order of their first cells.
    groups: Vec<usize>,
    sums: Vec<usize>,
}

impl VariantParts {
    fn parse(text: &str) -> Self {
        let puzzle = puzzle(text);
        let line = puzzle.to_string();
        let cells = puzzle.shape().cells();
        let rules = puzzle.rules();
        let sum = |rule: &Rule| rule.to_string().split([' ', ':']).nth(1).unwrap().parse().ok();
        let groups = match line.split_once("regions: ") {
            Some((_, map)) => map.bytes().map(|label| usize::from(label - b'1')).collect(),
            None => cells
                .map(|cell| rules.iter().position(|rule| rule.cells().contains(&cell)).unwrap())
                .collect(),
        };
        Self { groups, sums: rules.iter().filter_map(sum).collect(), line }
    }

    /// Calls `cell` with the index and the group of each cell, and collects the results.
    fn each_cell(&self, cell: impl Fn(usize, usize) -> String) -> Vec<String> {
        self.groups.iter().enumerate().map(|(index, &group)| cell(index, group)).collect()
    }

    fn first_cell(&self, group: usize) -> usize {
        self.groups.iter().position(|&other| other == group).unwrap()
    }

    /// A text for each cell: the sum of its cage if it is the first cell of the cage, or else
    /// `blank`.
    fn sums_or(&self, blank: &str) -> Vec<String> {
        self.each_cell(|cell, cage| {
            if cell == self.first_cell(cage) { self.sums[cage].to_string() } else { blank.into() }
        })
    }

    fn label(group: usize) -> String {
        char::from((b'a'..=b'z').chain(b'A'..=b'Z').nth(group).unwrap()).into()
    }

    fn map(&self) -> String {
        in_rows_of_nine(&self.each_cell(|_, group| Self::label(group)), "")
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

    /// The walls between groups, as Simon Tatham's Solo writes them.
    fn walls(&self) -> String {
        let across = (0..81).filter(|cell| cell % 9 < 8).map(|cell| (cell, cell + 1));
        let down = (0..72).map(|index| index % 8 * 9 + index / 8).map(|cell| (cell, cell + 9));
        let open: Vec<bool> =
            across.chain(down).map(|(a, b)| self.groups[a] == self.groups[b]).collect();
        open.split(|open| !open)
            .map(|run| char::from(if run.is_empty() { b'_' } else { b'`' + run.len() as u8 }))
            .collect()
    }
}

fn in_rows_of_nine(cells: &[String], between: &str) -> String {
    cells.chunks(9).map(|row| row.join(between) + "\n").collect()
}

/// Checks that each named text reads as the single puzzle `line`.
#[track_caller]
pub(crate) fn assert_all_read(line: &str, texts: &[(&str, String)]) {
    let expected = [line];
    assert_reads(
        &texts.iter().map(|(name, text)| (*name, text.clone(), &expected[..])).collect::<Vec<_>>(),
    );
}

#[test]
fn a_killer_is_read_in_every_layout() {
    let killer = VariantParts::parse(KILLER);
    let map = killer.map();
    let sums = killer.listed_sums("=", " ");
    let dots = ".........\n".repeat(9);
    let list: String = killer.line.split("; ").skip(1).map(|rule| format!("{rule}\n")).collect();
    let ids = killer.each_cell(|_, cage| (cage + 1).to_string());
    let codes = killer.each_cell(|_, cage| format!("{}:", killer.sums[cage] * 256 + cage));
    let sumo = |cell, cage| match killer.first_cell(cage) {
        first if first == cell => format!("={}", killer.sums[cage]),
        first => format!("+{first}"),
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
                format!(
                    "9 9\n{}{}",
                    in_rows_of_nine(&killer.sums_or("-"), " "),
                    in_rows_of_nine(&ids, " ")
                ),
            ),
            ("perfect", format!("3x3::k:{}", codes.concat())),
            (
                "perfect-wrapped",
                format!("3x3::k:{}\n{}\n", codes[..40].concat(), codes[40..].concat()),
            ),
            ("sumocue", format!("SumoCueV1{}", killer.each_cell(sumo).concat())),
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
    let jigsaw = VariantParts::parse(JIGSAW);
    let givens = jigsaw.givens();
    let ids = jigsaw.each_cell(|_, region| (region + 1).to_string());
    let rows = in_rows_of_nine(&givens, "");
    let cells = givens.concat();
    let map = ids.concat();
    let value = |cell: usize| givens[cell].parse().unwrap_or(0_usize);
    let base_36 = |code: usize| {
        [1296, 36, 1].map(|power| char::from_digit((code / power % 36) as u32, 36).unwrap())
    };
    let packed =
        jigsaw.each_cell(|cell, region| base_36(1024 * region + value(cell)).iter().collect());
    let zone = |region| json!({"cells": (0..81).filter(|&cell| jigsaw.groups[cell] == region).map(|cell| [cell % 9 + 1, cell / 9 + 1]).collect::<Vec<_>>()});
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
            ("stacked", rows.clone() + &in_rows_of_nine(&ids, "")),
            (
                "two-grids",
                format!(
                    "9 9\n{}{}",
                    in_rows_of_nine(&givens, " ").replace('.', "-"),
                    in_rows_of_nine(&ids, " ")
                ),
            ),
            ("one-line", format!("{cells}{map}")),
            ("one-line-spaced", format!("{cells} {map}")),
            ("solo", format!("9j:{},{}", givens.join("_").replace('.', "a"), jigsaw.walls())),
            (
                "sumocue",
                format!(
                    "SumoCueV1{}",
                    jigsaw.each_cell(|cell, region| format!("={}J{region}", value(cell))).concat()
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
            ("iss", format!(".NoBoxes.Jigsaw~{map}.{}", jigsaw.each_cell(iss).concat())),
            ("ipuz", ipuz.to_string()),
        ],
    );
    // In a file, rules may follow their grid after a blank line, or the grid may be on one line.
    for text in [
        format!("{rows}\nregions:\n{}", jigsaw.map()),
        format!("{rows}\n{}", in_rows_of_nine(&ids, " ")),
        format!("{cells}\nregions: {map}"),
    ] {
        assert_eq!(read(&text), [&jigsaw.line[..]], "{text}");
        let many = format!("{text}\n\n").repeat(400);
        assert_eq!(read(many), [&jigsaw.line[..]; 400], "{text}");
    }
}

#[test]
fn a_grid_above_a_killer_is_its_givens_only_if_it_can_be() {
    let killer = VariantParts::parse(KILLER);
    let classic = rows(WING).join("\n");
    let cages = format!("cages:\n{}{}", killer.map(), killer.listed_sums("=", " "));
    let list: String = killer.line.split("; ").skip(1).map(|rule| format!("{rule}\n")).collect();
    let solution = Solver::new().solve(&puzzle(KILLER)).solution().unwrap().to_string();
    let givens = format!("{:.<81}", &solution[..27]);
    let own = rows(&givens).join("\n");
    let whole = format!("{givens}{}", &killer.line[81..]);
    for (text, expected) in [
        (format!("{classic}\n\n{cages}"), vec![WING, &killer.line]),
        (format!("{classic}\n\n{list}"), vec![WING, &killer.line]),
        (format!("{list}\n{classic}"), vec![&killer.line, WING]),
        (format!("{}\n{cages}", one_row_per_line(SMALL_ROWS)), vec![SMALL_CELLS, &killer.line]),
        (format!("{own}\n# The cages\n{cages}"), vec![&whole]),
        (format!("{list}{own}"), vec![&whole]),
    ] {
        assert_eq!(read(&text), expected, "{text}");
    }
}

#[test]
fn a_mistake_in_the_rules_is_reported_with_its_position() {
    let grid = one_row_per_line(SMALL_ROWS);
    let map = one_row_per_line("aabb ccdd eeff gghh");
    let sums = "a=3 b=7 c=7 d=3 e=5 f=5 g=5";
    let many = format!("{SMALL_CELLS}{}", "; x: r1c1 r1c2".repeat(2001));
    for (text, place, message) in [
        (
            format!("{grid}regions:\n{}", one_row_per_line(&SMALL_MAP.replace("3342", "3322"))),
            (9, 2),
            "has 3 cells, but needs 4",
        ),
        (
            format!("{grid}regions:\n{}", one_row_per_line("1112 132 3342 3444")),
            (7, 4),
            "this row has 3 cells",
        ),
        (format!("{grid}regions:\nsee the paper"), (5, 1), "no map of regions"),
        (format!("cages:\n{map}{sums}"), (5, 3), "cage h has no sum"),
        (format!("cages:\n{map}{sums} h=5 i=4"), (6, 33), "cage i is not in the map"),
        (format!("cages:\n{map}{sums} h=9"), (6, 29), "add up to between 3 and 7"),
        (format!("{grid}cage: r1c1 r1c2"), (5, 1), "this cage has no sum"),
        (format!("{grid}thermo: r1c1 r1c5"), (5, 1), "r1c5 is outside the 4x4 grid"),
        (format!("{grid}thermo: r1c1 r1c2 r13"), (5, 19), "a cell such as"),
        (format!("{grid}thermo: r1c1-r1c3"), (5, 9), "a cell such as"),
        (format!("{grid}x: r1c1 r1c2\narrow: top left"), (6, 8), "a cell such as"),
        (format!("{grid}thermo: r1c1 r1c2\nr1c3 r1c4"), (6, 1), "each rule takes one whole line"),
        (format!("{grid}zipper: r1c1 r1c2"), (5, 1), "\"zipper\" is not known"),
        (format!("rules: diagonal, magic\n{grid}"), (1, 8), "\"magic\" is not known"),
        (format!("{SMALL_CELLS}; diagonal; cage 3: r1c1 r1c1"), (1, 29), "r1c1 appears twice"),
        (format!("{}; diagonal", ".".repeat(49)), (1, 1), "needs boxes"),
        (format!("{}; diagonal", ".".repeat(625)), (1, 1), "at most 16x16"),
        (".Cage~3~R1C1~R1C2.Skyscraper~3~R1".into(), (1, 19), "\"Skyscraper\" is not known"),
        (many, (1, 28019), "more than 2000 rules"),
    ] {
        let error = text.parse::<Puzzle>().expect_err(&text);
        assert!(
            (error.line(), error.column()) == place && error.to_string().contains(message),
            "{text}\n{}:{}: {error}",
            error.line(),
            error.column()
        );
    }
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
