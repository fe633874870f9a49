//! Overlapping grids: their solutions, and how they are told from classic puzzles and from mistakes.

use rand::seq::IndexedRandom;
use sudoku::Puzzle;
use sudoku::generator::Generator;
use sudoku::parser::ReadOptions;
use sudoku::solver::{Count, Engine, Solver};

use crate::formats::{all_overlapping_layouts, separate_grid_layouts};
use crate::rules::all_solutions;
use crate::support::overlapping::*;
use crate::support::*;
use crate::writers::{grid_text, side_by_side};
use crate::{puzzle, read, read_with};

fn error_of(text: &str) -> String {
    text.parse::<Puzzle>().expect_err(text).to_string()
}

#[test]
fn every_engine_finds_the_same_solutions_in_the_same_order() {
    let mut random = seeded_random(1);
    let mut with_several = 0;
    for layout in KNOWN_LAYOUTS.into_iter().chain([UNNAMED]) {
        for _ in 0..4 {
            let solution = Canvas::solved(layout, &mut random);
            let canvas = solution.with_random_blanks(0.6, &mut random);
            let puzzle = puzzle(&canvas.line());
            let found = all_solutions(&puzzle, Engine::Auto);
            assert!(found.contains(&solution.bare_cells()), "{puzzle}");
            assert!(found.iter().all(|cells| canvas.with_cells(cells).solves(&canvas)), "{puzzle}");
            assert_eq!(all_solutions(&puzzle, Engine::Dfs), found, "{puzzle}");
            let solver = Solver::new();
            assert_eq!(solver.count(&puzzle, u64::MAX), Count::Exactly(found.len() as u64));
            assert_eq!(solver.solve(&puzzle).solution().unwrap().to_string(), found[0]);
            with_several += usize::from(found.len() > 1);
        }
    }
    assert!(with_several >= 5, "{with_several}");
}

#[test]
fn a_rule_on_the_canvas_leaves_the_solutions_that_satisfy_it() {
    let solution = Canvas::solved(SAMURAI, &mut seeded_random(2));
    // With every 1 and 2 blank, the two digits can be exchanged.
    let canvas = solution.with_cells(&solution.bare_cells().replace(['1', '2'], "."));
    let (&(row, column), _) = solution.cells.iter().rfind(|&(_, &digit)| digit == '1').unwrap();
    let mut expected = all_solutions(&puzzle(&canvas.line()), Engine::Auto);
    let count_without_rule = expected.len();
    expected.retain(|cells| canvas.with_cells(cells).cells[&(row, column)] == '1');
    assert_eq!(2 * expected.len(), count_without_rule);
    let with_rule = puzzle(&format!("{}; odd: r{}c{}", canvas.line(), row + 1, column + 1));
    assert_eq!(all_solutions(&with_rule, Engine::Auto), expected);
    assert_eq!(all_solutions(&with_rule, Engine::Dfs), expected);
}

#[test]
fn a_layout_without_a_name_is_read_from_its_outline_or_its_corners() {
    let (canvas, _) = Canvas::proper(UNNAMED, &mut seeded_random(3));
    let stated = |text: String| format!("layout: {}\n{text}", UNNAMED.0);
    for text in [
        canvas.line(),
        canvas.text(".", Some(" "), ""),
        canvas.text("0", Some("#"), " "),
        stated(canvas.text(".", Some("."), "")),
        stated(canvas.text(".", None, "")),
    ] {
        assert_eq!(read(&text), [canvas.line()], "{text}");
    }
}

#[test]
fn a_long_file_of_classic_and_overlapping_puzzles_gives_each_once() {
    let mut random = seeded_random(4);
    let mut choices = Vec::from(
        [grid_text(WING, ".", " "), format!("{WING}\n")].map(|text| (text, WING.to_owned())),
    );
    for layout in [SAMURAI, SAMURAI, KNOWN_LAYOUTS[5]] {
        let (canvas, _) = Canvas::proper(layout, &mut random);
        let grids = canvas.grids().into_iter().map(|grid| grid_text(&grid, ".", ""));
        let texts = [
            canvas.line() + "\n",
            canvas.text(".", Some(" "), " "),
            canvas.text("0", Some("0"), ""),
            canvas.text(".", None, ""),
            Vec::from_iter(
                canvas.rows(".", Some(" "), " ").chunks(3).map(|band| band.join("\n") + "\n"),
            )
            .join("\n"),
            Vec::from_iter(grids).join("\n"),
        ];
        choices.extend(texts.map(|text| (text, canvas.line())));
    }
    let (texts, expected): (Vec<_>, Vec<_>) =
        (0..1500).map(|_| choices.choose(&mut random).unwrap().clone()).unzip();
    let found = read(texts.join("\n"));
    for (index, (found, expected)) in found.iter().zip(&expected).enumerate() {
        assert_eq!(found, expected, "{:#?}", Vec::from_iter(texts[index..].iter().take(3)));
    }
    assert_eq!(found.len(), expected.len());
}

#[test]
fn unrelated_classic_puzzles_are_never_joined() {
    let generated = Generator::new(5).puzzles().unwrap().take(300);
    let mut lines = Vec::from_iter(generated.map(|generated| generated.puzzle.to_string()));
    // Repeated puzzles, solutions and empty grids have boxes that agree without being shared.
    let empty = ".".repeat(81);
    lines
        .extend([WING, WING_SOLVED, &empty].into_iter().flat_map(|line| [line; 5]).map(Into::into));
    for five in lines.chunks(5) {
        let grids = Vec::from_iter(five.iter().map(|line| grid_text(line, ".", "")));
        assert_eq!(read(five.join("\n")), five);
        assert_eq!(read(grids.join("\n")), five);
    }
}

#[test]
fn puzzles_whose_rows_touch_are_not_taken_for_one_large_layout() {
    let [wing, inkala, stuck] = [WING, INKALA, STUCK].map(|cells| grid_text(cells, ".", " "));
    assert_eq!(read(side_by_side(&wing, "    ", &inkala) + &stuck), [WING, INKALA, STUCK]);
    let mut random = seeded_random(11);
    let [one, other] = [(); 2].map(|()| Canvas::proper(SAMURAI, &mut random).0);
    for filler in [" ", "#", "."] {
        let text = [&one, &other, &one].map(|canvas| canvas.text(".", Some(filler), " ")).concat();
        assert_eq!(read(&text), [one.line(), other.line(), one.line()], "{text}");
    }
}

#[test]
fn a_stated_layout_joins_the_grids_below_it_or_says_that_some_are_missing() {
    let mut random = seeded_random(12);
    for layout in [SAMURAI, UNNAMED] {
        let (canvas, _) = Canvas::proper(layout, &mut random);
        let (statement, grids) = (format!("layout: {}\n", layout.0), canvas.grids());
        let titled = format!("Puzzle 12\n{}", canvas.text(".", Some(" "), " "));
        for text in separate_grid_layouts(&grids).into_iter().chain([titled]) {
            assert_eq!(read(format!("{statement}{text}")), [canvas.line()], "{text}");
        }
        for text in [String::new(), grids[1..].join("\n")] {
            assert_eq!(read(format!("{statement}{text}")), ["invalid"], "{text}");
            assert!(error_of(&format!("{statement}{text}")).contains("not all its grids"));
        }
    }
}

#[test]
fn five_grids_are_joined_in_each_usual_order_unless_they_are_said_to_be_classic() {
    let (canvas, _) = Canvas::proper(SAMURAI, &mut seeded_random(13));
    for order in [[0, 1, 3, 4, 2], [2, 0, 1, 4, 3], [0, 3, 4, 1, 2], [3, 4, 2, 0, 1]] {
        let grids = order.map(|index| canvas.grids().swap_remove(index));
        let text = grids.join("\n");
        assert_eq!(read(&text), [canvas.line()]);
        assert_eq!(read_with(text.as_bytes(), ReadOptions::new().rules([])), grids);
    }
}

#[test]
fn a_shared_box_that_is_written_twice_differently_is_named() {
    let (mut canvas, solution) = Canvas::proper(SAMURAI, &mut seeded_random(6));
    canvas.cells.insert((6, 6), solution.cells[&(6, 6)]);
    let mut grids = canvas.grids();
    grids[2] = with_cell(&grids[2], 0, solution.cells[&(7, 7)]);
    let text = Vec::from_iter(grids.iter().map(|grid| grid_text(grid, ".", ""))).join("\n");
    assert_eq!(read(&text), ["invalid"]);
    let error = error_of(&text);
    assert!(error.contains("box") && error.contains("r7c7"), "{error}");
}

#[test]
fn separate_grids_of_which_one_is_mistyped_or_has_a_rule_are_refused_together() {
    let grids = Canvas::proper(SAMURAI, &mut seeded_random(10)).0.grids();
    let as_rows = Vec::from_iter(grids.iter().map(|grid| grid_text(grid, ".", "")));
    for index in 0..grids.len() {
        let mut with_rule = as_rows.clone();
        with_rule[index] += "odd: r1c1\n";
        assert_eq!(read(with_rule.join("\n")), ["invalid"]);
        assert!(error_of(&with_rule.join("\n")).contains("part of a samurai"));
        // Without the middle grid, nothing shows that the other four belong together.
        if index != 2 {
            let mut mistyped = as_rows.clone();
            mistyped[index].remove(30);
            assert_eq!(read(mistyped.join("\n")), ["invalid"], "{}", mistyped.join("\n"));
        }
    }
}

#[test]
fn a_canvas_with_a_row_missing_or_a_cell_too_many_is_never_read_as_other_puzzles() {
    let (canvas, _) = Canvas::proper(SAMURAI, &mut seeded_random(7));
    for (blank, filler, between) in [(".", Some(" "), ""), ("0", Some("0"), " "), (".", None, "")] {
        let rows = canvas.rows(blank, filler, between);
        for index in 0..rows.len() {
            let (mut shorter, mut wider) = (rows.clone(), rows.clone());
            shorter.remove(index);
            wider[index] = format!("{}{between}5", rows[index].trim_end());
            for text in [shorter.join("\n"), wider.join("\n")] {
                let found = read(&text);
                let is_refusal = |record: &String| record == "invalid" || record == "nothing";
                assert!(found.iter().all(is_refusal), "{text}\n=> {found:?}");
            }
        }
    }
}

#[test]
fn a_puzzle_with_a_wrong_digit_keeps_its_layout() {
    let mut random = seeded_random(8);
    for layout in KNOWN_LAYOUTS {
        let (mut canvas, solution) = Canvas::proper(layout, &mut random);
        let (&(row, column), _) = canvas.cells.first_key_value().unwrap();
        canvas.cells.insert((row, column), solution.cells[&(row, column + 1)]);
        canvas.cells.insert((row, column + 1), solution.cells[&(row, column + 1)]);
        for text in
            [all_overlapping_layouts(&canvas), separate_grid_layouts(&canvas.grids())].concat()
        {
            assert_eq!(read(&text), [canvas.line()], "{text}");
        }
    }
}

#[test]
fn what_does_not_suit_overlapping_grids_is_refused_with_the_cause() {
    let (canvas, _) = Canvas::proper(SAMURAI, &mut seeded_random(9));
    let (cells, line) = (canvas.bare_cells(), canvas.line());
    for (text, cause) in [
        (format!("{line}; diagonal"), "diagonal"),
        (format!("{line}; odd: r1c10"), "r1c10"),
        (format!("{cells}; layout: ninja"), "samurai, twodoku"),
        (format!("{cells}; layout: twodoku"), "153"),
        (format!("{cells}; layout: r1c1 r5c5"), "r5c5"),
    ] {
        let error = error_of(&text);
        assert!(error.contains(cause), "{text}: {error}");
    }
}
