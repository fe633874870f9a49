//! Printing variants, as text that reads back and as drawings.

use sudoku::Puzzle;
use sudoku::parser::ReadOptions;
use sudoku::printer::{self, Figure, Look};
use sudoku::solver::Solver;

use crate::support::rules::*;
use crate::support::*;
use crate::variants::{SMALL_CELLS, SMALL_MAP};
use crate::{puzzle, read_with};

#[test]
fn every_text_format_reads_back_with_its_rules() {
    let mut random = seeded_random(1);
    let mut puzzles = vec![puzzle(KILLER), puzzle(JIGSAW), puzzle(WING)];
    for (index, name) in CELL_RULES.split(' ').chain(WHOLE_GRID_RULES.split(' ')).enumerate() {
        let grid = full_grid([4, 6, 9, 12, 16][index % 5], &mut random);
        let mut clues = clues_for(&grid, name, 2, &mut random);
        clues.extend(cages_for(&grid, 4, &mut random).into_iter().skip(1).take(index % 2 * 45));
        puzzles.push(puzzle(&puzzle_line(
            &with_random_blanks(&grid, index as f64 / 100.0, &mut random),
            &clues,
        )));
    }
    let marks = Puzzle::from_marks(|cell| puzzle(WING).candidates(cell));
    puzzles.extend([
        marks.with_rules(["anti-king".parse().unwrap()]).unwrap(),
        puzzle(&format!("{:.<36}; boxes: 3x2; all-black-dots 3", "12")),
        puzzle(&format!("{:.<49}; no-boxes", "12")),
        puzzle(&format!("{SMALL_CELLS}; regions: 11..11....22..22")),
        puzzle(&format!("{:.<256}; diagonal", "A.G3")),
    ]);
    let write: [fn(Figure, &mut Vec<u8>); 4] = [
        |figure, out| out.extend(format!("{figure}\n").bytes()),
        |figure, out| figure.append_plain(out),
        |figure, out| figure.append_grid(out, Look::new()),
        |figure, out| figure.append_grid(out, Look::new().box_drawing(true).color(true)),
    ];
    for write in write {
        let mut all = Vec::new();
        for original in &puzzles {
            let mut text = Vec::new();
            write(Figure::new(original), &mut text);
            assert_eq!(
                &puzzle(str::from_utf8(&text).unwrap()),
                original,
                "{}",
                String::from_utf8_lossy(&text)
            );
            all.extend(text.iter().chain(b"\n"));
        }
        let expected: Vec<String> = puzzles.iter().map(Puzzle::to_string).collect();
        assert_eq!(
            read_with(ChunkedReader::short_chunks(&all, seeded_random(2)), ReadOptions::new()),
            expected
        );
    }
}

#[test]
fn the_walls_of_a_solved_jigsaw_read_back_as_its_regions() {
    let jigsaw = puzzle(JIGSAW);
    let solution = Solver::new().solve(&jigsaw).solution().unwrap().clone();
    for look in [Look::new(), Look::new().box_drawing(true)] {
        let mut text = Vec::new();
        Figure::new(&jigsaw).filled(&solution).append_grid(&mut text, look);
        let solved = puzzle(str::from_utf8(&text).unwrap());
        assert_eq!((solved.givens(), solved.rules()), (&solution, jigsaw.rules()));
    }
}

#[test]
fn a_picture_draws_each_rule_or_lists_it() {
    let picture = |rules: &str| {
        printer::svg(&[Figure::new(&puzzle(&format!("{SMALL_CELLS}; {rules}"))).draw()])
    };
    let cage = picture("cage 7: r2c1 r2c2");
    assert!(
        cage.matches("stroke-dasharray").count() == 6
            && cage.contains(">7</text>")
            && !cage.contains("cage")
    );
    assert!(picture("cage 7: r2c1 r4c2").contains(">cage 7: r2c1 r4c2</text>"));
    assert!(picture("anti-king; sandwich 2: r1").contains(">anti-king; sandwich 2: r1</text>"));
    assert!(picture("diagonal").contains("M0.0 360.0L360.0 0.0"));
    assert!(picture(&format!("regions: {SMALL_MAP}")).contains("M270.0 -1.0L270.0 91.0"));
}
