//! Killers, jigsaws and rules for the whole grid in screenshots, photographs and PDFs.

use image::{ImageFormat, imageops};
use sudoku::{Puzzle, Rule};

use crate::picture_builder::*;
use crate::support::*;
use crate::{Run, Scratch, piped, run};

const BLUE: &str = "0.15 0.35 0.85";
const DASHES: &str = "0 0 0 RG 1 w [3 3] 0 d";
const HEAVY: &str = "0 0 0 RG 3 w 2 J";
const TOP_LEFT: (f32, f32) = (0.22, 0.25);
const PASTELS: [&str; 5] =
    ["1 0.9 0.7", "0.75 0.9 0.75", "0.75 0.85 1", "1 0.8 0.8", "0.85 0.8 0.95"];

/// A puzzle in the one-line form, with the parts that a drawing of it needs.
struct Variant {
    line: String,
    givens: String,
    solution: String,
    /// The sum of each cage, and the indices of its cells.
    cages: Vec<(String, Vec<usize>)>,
    regions: Option<Vec<Option<usize>>>,
}

impl Variant {
    fn typed(text: &str) -> Self {
        let line = piped("convert -f line", text).out.trim_end().to_owned();
        let puzzle: Puzzle = line.parse().unwrap();
        let size = puzzle.shape().size();
        let cage = |rule: &Rule| {
            let sum = rule.to_string().strip_prefix("cage ")?.split(':').next()?.to_owned();
            Some((
                sum,
                Vec::from_iter(rule.cells().iter().map(|cell| cell.row() * size + cell.column())),
            ))
        };
        let labels = line.split("; ").find_map(|part| part.strip_prefix("regions:"));
        let region = |label: char| label.to_digit(10).map(|region| Some(region as usize));
        Self {
            givens: line[..size * size].to_owned(),
            solution: piped("solve -f line", &line).out.trim_end().to_owned(),
            cages: puzzle.rules().iter().filter_map(cage).collect(),
            regions: labels.map(|labels| labels.chars().filter_map(region).collect()),
            line,
        }
    }

    fn generated(flags: &str) -> Self {
        Self::typed(&run(&format!("generate {flags} -f line")).out)
    }

    fn cage_of_each_cell(&self) -> Vec<Option<usize>> {
        let cage_of = |cell| self.cages.iter().position(|(_, cells)| cells.contains(&cell));
        (0..self.givens.len()).map(cage_of).collect()
    }

    fn blank_page(&self, paper: &str) -> Page {
        Page::new(paper).grid_at(80.0, 80.0, 540.0, self.givens.len().isqrt())
    }

    fn with_sums(&self, page: Page, place: (f32, f32), font: usize, ink: &str) -> Page {
        self.cages
            .iter()
            .fold(page, |page, (sum, cells)| page.label(cells[0], sum, place, font, ink))
    }

    /// The puzzle in black on `page`, as a newspaper prints it.
    fn printed_on(&self, page: Page) -> Page {
        let page = match &self.regions {
            Some(regions) => page.lines_of_widths(BLACK, 1, 1).outlines(regions, 0.0, HEAVY),
            None => page.lines(BLACK),
        };
        let page = page.outlines(&self.cage_of_each_cell(), 0.09, DASHES);
        self.with_sums(page, TOP_LEFT, 0, BLACK).digits_of_height(&self.givens, 0.6, 0, BLACK)
    }

    fn printed(&self) -> Page {
        self.printed_on(self.blank_page(WHITE))
    }

    /// A page on which neighbouring areas have different colours.
    fn coloured(&self, areas: &[Option<usize>]) -> Page {
        let size = self.givens.len().isqrt();
        let touch =
            |a: usize, b: usize| (a / size).abs_diff(b / size) + (a % size).abs_diff(b % size) == 1;
        let mut colours: Vec<Option<usize>> = vec![None; areas.len()];
        for first in 0..areas.len() {
            let own = Vec::from_iter((0..areas.len()).filter(|&cell| areas[cell] == areas[first]));
            let is_taken = |colour| {
                (0..areas.len()).any(|other| {
                    colours[other] == Some(colour) && own.iter().any(|&cell| touch(cell, other))
                })
            };
            let colour = colours[first].or((0..PASTELS.len()).find(|&colour| !is_taken(colour)));
            own.into_iter().for_each(|cell| colours[cell] = colour);
        }
        let paint =
            |page: Page, (colour, paper)| page.shade(paper, |cell| colours[cell] == Some(colour));
        PASTELS.into_iter().enumerate().fold(self.blank_page(WHITE), paint)
    }

    #[track_caller]
    fn assert_is_read_from(&self, picture: Vec<u8>, style: &str) {
        let read = piped("convert -f line", picture);
        assert_eq!(read.lines(), [&self.line], "{style}: {}", read.err);
    }
}

/// The grid as it was read, from the standard error of a run.
fn transcript(result: &Run) -> String {
    let (_, rest) = result.err.split_once("as read:\n").expect("a transcript");
    Vec::from_iter(rest.lines().take_while(|line| !line.starts_with("<stdin>"))).join("\n")
}

#[test]
fn a_killer_is_read_in_every_style_of_cage() {
    let killer = Variant::typed(KILLER);
    let cages = killer.cage_of_each_cell();
    let outlined = |paper, ink, inset, style| {
        let page = killer.blank_page(paper).lines(ink).outlines(&cages, inset, style);
        killer.with_sums(page, TOP_LEFT, 2, ink)
    };
    let coloured = |place| killer.with_sums(killer.coloured(&cages).lines(BLACK), place, 1, BLACK);
    let heavy = killer.blank_page(WHITE).lines_of_widths(BLACK, 1, 1).outlines(&cages, 0.0, HEAVY);
    for (style, page) in [
        ("dashes", killer.printed()),
        ("red dots", outlined(WHITE, BLACK, 0.07, "0.9 0 0 RG 1.5 w [1.5 2.5] 0 d")),
        ("solid", outlined(WHITE, BLACK, 0.1, "0.2 0.4 0.8 RG 1 w")),
        ("dark", outlined("0.1 0.1 0.15", "0.85 0.85 0.9", 0.08, "0.6 0.6 0.7 RG 1 w [4 2] 0 d")),
        ("dashes on colours", killer.printed_on(killer.coloured(&cages))),
        ("colours", coloured(TOP_LEFT)),
        ("sums at the bottom right", coloured((0.68, 0.8))),
        ("heavy lines", killer.with_sums(heavy, TOP_LEFT, 0, BLACK)),
    ] {
        killer.assert_is_read_from(page.png(), style);
    }
    killer.assert_is_read_from(killer.printed().pdf(1), "PDF");
}

#[test]
fn a_jigsaw_is_read_by_its_heavy_lines_or_by_its_colours() {
    let jigsaw = Variant::typed(JIGSAW);
    let coloured = || jigsaw.coloured(jigsaw.regions.as_ref().unwrap());
    jigsaw.assert_is_read_from(jigsaw.printed().png(), "lines");
    jigsaw.assert_is_read_from(jigsaw.printed_on(coloured()).png(), "both");
    let page = coloured().lines_of_widths(BLACK, 1, 1).digits(&jigsaw.givens, 0, BLACK);
    jigsaw.assert_is_read_from(page.png(), "colours");
}

#[test]
fn photographs_of_killers_and_jigsaws_are_read_at_any_rotation_or_refused() {
    let is_read = |&seed: &usize| {
        let (kind, size) = (["killer", "killer", "jigsaw"][seed % 3], [9, 9, 6, 9][seed % 4]);
        let variant = Variant::generated(&format!("--variant {kind} --size {size} --seed {seed}"));
        let page = Page::new(WHITE).grid_at(110.0, 110.0, 480.0, size);
        let photo = variant.printed_on(page).photo(&mut seeded_random(seed as u64));
        let read = piped("convert -f line", encoded(&photo, ImageFormat::Jpeg));
        assert!(read.lines() == [&variant.line] || read.status == 2, "seed {seed}: {read:#?}");
        read.status == 0
    };
    // Four of these photographs are so blurred that a 5, a 6 and an 8 in a sum look alike.
    let read = Vec::from_iter((0..12).filter(is_read));
    assert!(read.len() >= 8, "{read:?}");
    let killer = Variant::typed(KILLER);
    let upside_down = imageops::rotate180(&killer.printed().screenshot());
    killer.assert_is_read_from(encoded(&upside_down, ImageFormat::Png), "upside down");
}

#[test]
fn a_killer_may_have_givens_regions_and_cells_in_no_cage() {
    let line = Variant::typed(KILLER).line;
    let few_cages = Vec::from_iter(line.split("; ").skip(1).step_by(3)).join("; ");
    let solution = Variant::typed(KILLER).solution;
    let givens = String::from_iter(
        solution.char_indices().map(|(index, digit)| if index % 2 == 1 { digit } else { '.' }),
    );
    let partial = Variant::typed(&format!("{givens}; {few_cages}"));
    partial.assert_is_read_from(partial.printed().png(), "few cages");

    let jigsaw = Variant::typed(JIGSAW);
    let digit = |cell: usize| jigsaw.solution.as_bytes()[cell] - b'0';
    let cage = |row: usize| {
        format!("; cage {}: r{1}c1 r{1}c2", digit(9 * row) + digit(9 * row + 1), row + 1)
    };
    let both = Variant::typed(&(jigsaw.line.clone() + &String::from_iter((0..9).map(cage))));
    both.assert_is_read_from(both.printed().png(), "regions and cages");
}

#[test]
fn a_hidden_sum_among_few_cages_is_not_dropped() {
    let killer = Variant::typed(KILLER);
    let few_cages = Vec::from_iter(killer.line.split("; ").skip(1).step_by(3)).join("; ");
    let partial = Variant::typed(&format!("{:.<81}; {few_cages}", &killer.solution[..72]));
    let result = &piped("convert -f json", partial.printed().blot(0, WHITE).png()).json()[0];
    assert_eq!(result["puzzle"], partial.line);
    assert!(result["message"].as_str().unwrap().contains("sum in r1c1 as 17"), "{result}");
}

#[test]
fn a_jigsaw_whose_colours_are_hidden_by_a_highlight_is_not_taken_for_a_classic() {
    for (seed, size) in [4, 4, 4, 4, 4, 4, 4, 4, 6, 9].into_iter().enumerate() {
        let jigsaw = Variant::generated(&format!("--variant jigsaw --size {size} --seed {seed}"));
        let page = jigsaw.coloured(jigsaw.regions.as_ref().unwrap());
        let page = page.shade("0.6 0.8 0.9", |cell| cell / size == 1 || cell % size == 2);
        let read = piped(
            "convert -f line",
            page.lines_of_widths(BLACK, 1, 1).digits(&jigsaw.givens, 0, BLACK).png(),
        );
        assert!(read.status == 2 || read.lines() == [&jigsaw.line], "seed {seed}: {read:#?}");
    }
}

#[test]
fn the_digits_in_a_killer_are_progress_and_a_wrong_one_is_a_mistake() {
    let killer = Variant::typed(KILLER);
    let begun = format!("{:.<81}", &killer.solution[..14]);
    let page = |game: &str, ink| killer.printed().digits_of_height(game, 0.6, 0, ink);
    let read = &piped("convert -f json", page(&begun, BLUE).marks(30, "2589").png()).json()[0];
    assert_eq!(read["puzzle"], killer.line);
    let hint = piped("hint -f line", page(&begun, BLUE).png());
    assert_eq!(hint.out, piped(&format!("hint -f line --progress {begun}"), KILLER).out);
    // The second cell should be 9. In black, only the cages show that it is not a given.
    for ink in [BLUE, BLACK] {
        let hint = piped("hint -f json", page(&with_cell(&begun, 1, '7'), ink).png());
        assert_eq!(hint.json()[0]["mistakes"], serde_json::json!(["r1c2"]), "{ink}: {hint:#?}");
    }
}

#[test]
fn a_hidden_sum_is_worked_out_and_the_message_says_so() {
    let killer = Variant::typed(KILLER);
    for ink in [WHITE, "0.3 0.3 0.3"] {
        let result = &piped("solve -f json", killer.printed().blot(11, ink).png()).json()[0];
        assert_eq!([&result["puzzle"], &result["solution"]], [&killer.line, &killer.solution]);
        assert!(result["message"].as_str().unwrap().contains("sum in r2c3 as 26"), "{result}");
    }
}

#[test]
fn a_killer_that_stays_in_doubt_is_shown_with_its_doubtful_sums_marked() {
    let killer = Variant::typed(KILLER);
    let hidden = &killer.cages[..6];
    let page =
        hidden.iter().fold(killer.printed(), |page, (_, cells)| page.blot(cells[0], "0.3 0.3 0.3"));
    let result = piped("solve -f line", page.png());
    assert_eq!(result.assert(2, "the sums in r1c1, r1c3,").lines(), ["invalid"]);
    // The user corrects the marked sums, and need not remove the marks.
    let mut sums = hidden.iter().map(|(sum, _)| sum);
    let correct = |word: &str| match word.split_once("=*") {
        Some((label, _)) => format!("{label}=*{}", sums.next().expect("no other sum is marked")),
        None => word.to_owned(),
    };
    let words = Vec::from_iter(transcript(&result).replace('\n', " \n ").split(' ').map(correct));
    assert_eq!(piped("convert -f line", words.join(" ")).lines(), [killer.line]);
}

#[test]
fn a_killer_with_a_misprinted_sum_is_not_solved() {
    let misprinted = Variant::typed(&KILLER.replace("g=26", "g=17"));
    for picture in [misprinted.printed().png(), misprinted.printed().pdf(1)] {
        let result = piped("solve -f json", picture);
        assert!(result.status != 0 && result.json()[0]["solution"].is_null(), "{result:#?}");
        assert_eq!(piped("convert -f line", transcript(&result)).lines(), [&misprinted.line]);
    }
}

#[test]
fn a_jigsaw_with_a_wall_in_the_wrong_place_is_shown_with_its_regions() {
    let mut jigsaw = Variant::typed(JIGSAW);
    let regions = jigsaw.regions.as_mut().unwrap();
    regions[2] = regions[3];
    let result = piped("solve -f line", jigsaw.printed().png());
    assert_eq!(result.assert(2, "the regions of r1c1, r1c3 ").lines(), ["invalid"]);
    let corrected = transcript(&result).replace("regions:\n1 1 2", "regions:\n1 1 1");
    assert_eq!(piped("solve -f line", corrected).lines(), [jigsaw.solution]);
}

#[test]
fn shading_or_a_line_is_a_rule_unless_the_puzzle_is_classic() {
    let on_diagonal = |index: usize| index / 9 == index % 9 || index / 9 + index % 9 == 8;
    let in_window =
        |index: usize| [index / 9, index % 9].iter().all(|line| !line.is_multiple_of(4));
    let shaded =
        |is_shaded: &dyn Fn(usize) -> bool| Page::new(WHITE).shade("0.8 0.85 1", is_shaded);
    let grey = "0.5 0.5 0.5 RG 1 w";
    let crossed =
        || Page::new(WHITE).line(grey, (0.0, 0.0), (9.0, 9.0)).line(grey, (0.0, 9.0), (9.0, 0.0));
    let pages: [(&str, &dyn Fn() -> Page); 3] = [
        ("diagonal", &|| shaded(&on_diagonal)),
        ("windoku", &|| shaded(&in_window)),
        ("diagonal", &crossed),
    ];
    for (rule, page) in pages {
        let picture = |givens: &str| page().lines(BLACK).digits(givens, 0, BLACK).png();
        let variant = Variant::generated(&format!("--rules {rule} --seed 1"));
        let result = &piped("solve -f json", picture(&variant.givens)).json()[0];
        assert_eq!([&result["puzzle"], &result["solution"]], [&variant.line, &variant.solution]);
        assert!(result["message"].as_str().unwrap().contains(&format!("added the rule `{rule}`")));
        let as_classic = piped("solve -f line --rules classic", picture(&variant.givens));
        assert_eq!(as_classic.lines(), ["multiple"]);
        assert_eq!(piped("convert -f line", picture(WING)).assert_quiet(0).lines(), [WING]);
        let improper = piped("solve -f line", picture(&with_cell(WING, 8, '6')));
        assert_eq!(improper.assert(2, &format!("suggests the rule `{rule}`")).lines(), ["invalid"]);
    }
}

#[test]
fn books_of_killers_and_jigsaws_read_back_exactly() {
    for (kind, per_page) in [
        ("killer", 6),
        ("killer --size 8", 4),
        ("killer --size 6", 2),
        ("killer --size 4", 6),
        ("killer --rules diagonal,anti-king", 4),
        ("jigsaw", 6),
        ("jigsaw --size 7", 4),
        ("jigsaw --size 5", 4),
        ("jigsaw --size 4", 4),
        ("jigsaw --rules windoku", 1),
    ] {
        let scratch = Scratch::new();
        let flags = format!("generate -n 6 --seed 3 --variant {kind}");
        scratch
            .run(&format!("{flags} --with-solutions --per-page {per_page} -o book.pdf"))
            .assert_quiet(0);
        let read = scratch.run("convert book.pdf -f line");
        assert_eq!(read.out, run(&format!("{flags} -f line")).out, "{kind}: {}", read.err);
    }
}
