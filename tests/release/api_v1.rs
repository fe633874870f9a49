//! The documented Rust items of the first release. The check is that this file compiles.

#![expect(dead_code, reason = "these functions are compiled, not run")]
#![allow(clippy::type_complexity, reason = "the types are what is checked")]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;
use std::time::Duration;

use sudoku::generator::{GenerateError, Generated, Generator, Puzzles, Symmetry};
use sudoku::logic::{
    Advice, Analyst, Band, Candidate, Difficulty, Explanation, LogicError, Mistakes, Rating,
    ScaleError, Step, Technique,
};
use sudoku::parser::{Entry, Layout, ParseError, ReadError, ReadOptions, Reader};
use sudoku::printer::{self, Booklet, Detail, Drawing, Figure, Look, Paper, PerPage, StepView};
use sudoku::solver::{self, Count, Diagnosis, Engine, Outcome, Solver, Suspect, TimedOut};
use sudoku::{
    Alphabet, AlphabetError, Cell, Clash, Digit, DigitSet, Grid, House, Puzzle, Shape, ShapeError,
};

use crate::typing::{implement, typed, yields, yields_again};

fn traits() {
    implement! {
        [Clone + Debug + Send + Sync]
            Advice<Vec<Step>>, Alphabet, AlphabetError, Analyst, Band, Booklet, Candidate, Cell,
            Clash, Count, Detail, Diagnosis, Difficulty, Digit, DigitSet, Drawing, Engine, Entry,
            Explanation, Figure, GenerateError, Generated, Generator, Grid, House, Layout,
            LogicError, Look, Mistakes, Outcome, Paper, ParseError, PerPage, Puzzle, Puzzles,
            Rating, ReadOptions, ScaleError, Shape, ShapeError, Solver, Step, StepView, Suspect,
            Symmetry, Technique, TimedOut;
        [Send + Sync] ReadError;
        [Send] Reader<io::Empty>;
        [Copy] Alphabet, Band, Booklet, Candidate, Cell, Clash, Count, Detail, Digit, DigitSet,
            Engine, Figure, House, Layout, LogicError, Look, Paper, PerPage, Rating, Shape,
            StepView, Suspect, Symmetry, Technique, TimedOut;
        [Eq] AlphabetError, Count, Diagnosis, Difficulty, Engine, Entry, GenerateError, Generated,
            Layout, LogicError, Mistakes, Outcome, Paper, ParseError, PerPage, ScaleError,
            ShapeError, Suspect, Symmetry, TimedOut;
        [Eq + Hash] Alphabet, Clash, DigitSet, Puzzle, Shape;
        [Ord + Hash] Band, Candidate, Cell, Digit, Grid, House, Rating, Technique;
        [Ord] Detail;
        [Default] Alphabet, Analyst, Booklet, Difficulty, DigitSet, Engine, Look, Paper, PerPage,
            Rating, ReadOptions, Solver, Symmetry;
        [Display] Band, Cell, Digit, Figure, Grid, House, Rating, Technique;
        [Error] AlphabetError, GenerateError, LogicError, ParseError, ReadError, ScaleError,
            ShapeError, TimedOut;
        [FromStr<Err = AlphabetError>] Alphabet;
        [FromStr<Err = ShapeError>] Shape;
        [FromStr<Err = ParseError> + From<Grid>] Puzzle;
        [FromStr<Err = ScaleError>] Band, Rating, Technique;
        [From<Digit> + FromIterator<Digit>] DigitSet;
        [BitOr<Output = DigitSet> + BitOr<Digit> + BitOrAssign + BitOrAssign<Digit>] DigitSet;
        [BitAnd<Output = DigitSet> + BitAnd<Digit> + BitAndAssign + BitAndAssign<Digit>] DigitSet;
        [Sub<Output = DigitSet> + Sub<Digit> + SubAssign + SubAssign<Digit>] DigitSet;
        [From<ParseError> + From<io::Error>] ReadError;
        [From<TimedOut>] LogicError;
        [Iterator<Item = Generated>] Puzzles;
        [Iterator<Item = Result<Entry, ReadError>>] Reader<io::Empty>;
    }
}

const fn constant(cell: Cell, digit: Digit, technique: Technique) {
    typed! {
        [cell.row(), Cell::new(0_u8, 0_u8).column()] => [usize; 2];
        Digit::new(digit.get()) => Option<Digit>;
        digit.get() => u8;
        [DigitSet::EMPTY.contains(digit), DigitSet::EMPTY.is_empty()] => [bool; 2];
        DigitSet::EMPTY.len() => usize;
        [Shape::CLASSIC.box_rows(), Shape::CLASSIC.box_columns()] => [usize; 2];
        (Shape::CLASSIC.size(), Shape::CLASSIC.digits()) => (usize, DigitSet);
        [Rating::MIN, Rating::MAX, Rating::from_tenths(1_u8)] => [Rating; 3];
        Rating::MAX.tenths() => u8;
        [technique.name(), Band::Easy.name(), StepView::LEGEND] => [&'static str; 3];
        [technique.can_rate(Rating::MIN), technique.is_single()] => [bool; 2];
        Band::Easy.ratings() => RangeInclusive<Rating>;
    }
}

fn grids(grid: &Grid, clash: Clash) {
    typed! {
        Alphabet::symbol => fn(&Alphabet, Digit) -> String;
        AlphabetError::Length => fn(usize) -> AlphabetError;
        [AlphabetError::Unsupported, AlphabetError::Repeated] => [fn(char) -> AlphabetError; 2];
        [House::Box, House::Row, House::Column] => [fn(u8) -> House; 3];
        Shape::new => fn(usize, usize) -> Result<Shape, ShapeError>;
        Shape::of_size => fn(usize) -> Result<Shape, ShapeError>;
        [ShapeError::OutOfRange, ShapeError::NoBoxes] => [fn(usize) -> ShapeError; 2];
        ShapeError::Syntax => ShapeError;
        Grid::empty => fn(Shape) -> Grid;
        Grid::shape => fn(&Grid) -> Shape;
        Grid::get => fn(&Grid, Cell) -> Option<Digit>;
        Grid::set => fn(&mut Grid, Cell, Option<Digit>);
        Grid::is_full => fn(&Grid) -> bool;
        (clash.first, clash.second, clash.digit, clash.house) => (Cell, Cell, Digit, House);
        Puzzle::from_marks(|_: Cell| DigitSet::EMPTY) => Puzzle;
        Puzzle::givens => fn(&Puzzle) -> &Grid;
        Puzzle::shape => fn(&Puzzle) -> Shape;
        Puzzle::has_marks => fn(&Puzzle) -> bool;
        Puzzle::allowed => fn(&Puzzle, Cell) -> DigitSet;
    }
    yields_again::<Digit>(DigitSet::EMPTY.iter());
    yields_again::<Cell>(Shape::CLASSIC.cells());
    yields_again::<(Cell, Digit)>(grid.filled());
    yields::<Clash>(grid.clashes());
}

fn reading<R: Read>(entry: Entry, shape: Shape, alphabet: Alphabet) {
    typed! {
        Reader::new => fn(R) -> Reader<R>;
        Reader::with_options => fn(R, ReadOptions) -> Reader<R>;
        Reader::ready => fn(&Reader<R>) -> usize;
        ReadOptions::new().shape(shape).shape(Some(shape)).interactive(true) => ReadOptions;
        ReadOptions::new().alphabet(alphabet).alphabet(Some(alphabet)) => ReadOptions;
        (entry.puzzle, entry.alphabet, entry.line, entry.layout) => (Puzzle, Alphabet, u64, Layout);
        [Layout::Line, Layout::Rows] => [Layout; 2];
        ReadError::Invalid => fn(ParseError) -> ReadError;
        ReadError::NoPuzzle => fn(&'static str) -> ReadError;
        ReadError::Io => fn(io::Error) -> ReadError;
        ParseError::line => fn(&ParseError) -> u64;
        ParseError::column => fn(&ParseError) -> usize;
        ParseError::excerpt => fn(&ParseError) -> (&str, usize);
    }
}

fn solving(puzzle: &Puzzle, suspect: Suspect, time: Duration) {
    let solver = Solver::new().engine(Engine::Auto).prove_unique(true);
    typed! {
        [Engine::Dfs, Engine::Iterative] => [Engine; 2];
        Solver::new().timeout(time).timeout(Some(time)) => Solver;
        Solver::solve => fn(&Solver, &Puzzle) -> Outcome;
        Solver::count => fn(&Solver, &Puzzle, u64) -> Count;
        solver.solve_batch([puzzle]) => Vec<Outcome>;
        solver.count_batch([puzzle], 1_u64) => Vec<Count>;
        solver.for_each_solution(puzzle, |_: &Grid| ControlFlow::Break(())) => Result<(), TimedOut>;
        [Outcome::Solved, Outcome::Multiple, Outcome::Unproved] => [fn(Grid) -> Outcome; 3];
        [Outcome::NoSolution, Outcome::TimedOut] => [Outcome; 2];
        Outcome::solution => fn(&Outcome) -> Option<&Grid>;
        [Count::Exactly, Count::AtLeast, Count::TimedOut] => [fn(u64) -> Count; 3];
        Count::found => fn(Count) -> u64;
        (suspect.cell, suspect.digit, suspect.corrections) => (Cell, Digit, DigitSet);
        solver::diagnose(puzzle, time) => Result<Diagnosis, TimedOut>;
        Diagnosis::Complete => Diagnosis;
    }
    match solver::diagnose(puzzle, Some(time)) {
        Ok(Diagnosis::Proper { solution, redundant, .. }) => {
            let _: (Grid, Option<Vec<Cell>>) = (solution, redundant);
        }
        Ok(Diagnosis::Multiple { count, undecided, .. }) => {
            let _: (Count, Option<Vec<Cell>>) = (count, undecided);
        }
        Ok(Diagnosis::NoSolution { clashes, suspects, .. }) => {
            let _: (Vec<Clash>, Option<Vec<Suspect>>) = (clashes, suspects);
        }
        _ => {}
    }
}

fn logic(advice: Advice<Explanation>, step: &Step, candidate: Candidate, time: Duration) {
    typed! {
        Analyst::new().timeout(time).timeout(Some(time)) => Analyst;
        Analyst::rate => fn(&Analyst, &Puzzle) -> Result<Difficulty, LogicError>;
        Analyst::rate_up_to
            => fn(&Analyst, &Puzzle, Rating) -> Result<Option<Difficulty>, LogicError>;
        Analyst::explain => fn(&Analyst, &Puzzle) -> Result<Explanation, LogicError>;
        Analyst::explain_from
            => fn(&Analyst, &Puzzle, &Puzzle) -> Result<Advice<Explanation>, LogicError>;
        Analyst::hint => fn(&Analyst, &Puzzle, &Puzzle) -> Result<Advice<Vec<Step>>, LogicError>;
        LogicError::UnsupportedSize => fn(usize) -> LogicError;
        LogicError::TimedOut => fn(TimedOut) -> LogicError;
        LogicError::NotProper => LogicError;
        (step.technique(), step.rating(), step.placed()) => (Technique, Rating, Option<Candidate>);
        (candidate.cell, candidate.digit) => (Cell, Digit);
        Rating::band => fn(Rating) -> Band;
        [Band::Easy, Band::Medium, Band::Hard, Band::Diabolical] => [Band; 4];
    }
    yields::<Candidate>(step.removed());
    yields_again::<Band>(Band::all());
    yields_again::<Technique>(Technique::all());
    // With no other arm, since a program may match `Advice` in full.
    match advice {
        Advice::Mistakes(Mistakes { wrong, erased, .. }) => {
            let _: [Vec<Cell>; 2] = [wrong, erased];
        }
        Advice::Onward(Explanation { steps, solution, difficulty, .. }) => {
            typed! {
                (steps, solution) => (Vec<Step>, Grid);
                [difficulty.rating, difficulty.pearl, difficulty.diamond] => [Rating; 3];
                (difficulty.hardest, difficulty.techniques) => (Option<Technique>, Vec<Technique>);
            }
        }
    }
}

#[rustfmt::skip]
const TECHNIQUES: [Technique; 44] = {
    use Technique::*;
    [
        FullHouse, HiddenSingle, DirectPointing, DirectClaiming, DirectHiddenPair, NakedSingle,
        DirectHiddenTriplet, Pointing, Claiming, NakedPair, XWing, HiddenPair, NakedTriplet,
        Swordfish, HiddenTriplet, Skyscraper, TwoStringKite, TurbotCrane, XyWing,
        GroupedStrongLinks, XyzWing, UniqueRectangle, UniqueLoop, NakedQuad, Jellyfish, HiddenQuad,
        ThreeStrongLinks, WxyzWing, Bug, VwxyzWing, AlignedPairExclusion, XCycle, YCycle, XChain,
        MixedCycle, ForcingChain, AlignedTripletExclusion, Nishio, CellForcingChain,
        RegionForcingChain, DynamicChain, DynamicPlusChain, NestedChain, BruteForce,
    ]
};

#[test]
fn techniques_keep_their_names_and_their_order() {
    let names = std::fs::read_to_string(crate::folder_of("v1").join("techniques.txt")).unwrap();
    assert_eq!(names.lines().collect::<Vec<_>>(), TECHNIQUES.map(Technique::name));
    assert!(TECHNIQUES.is_sorted());
}

fn generating(puzzles: &Puzzles, made: Generated, time: Duration) {
    typed! {
        Generator::new => fn(u64) -> Generator;
        Generator::shape => fn(Generator, Shape) -> Generator;
        Generator::symmetry => fn(Generator, Symmetry) -> Generator;
        Generator::ratings => fn(Generator, RangeInclusive<Rating>) -> Generator;
        Generator::technique => fn(Generator, Technique) -> Generator;
        Generator::puzzles => fn(&Generator) -> Result<Puzzles, GenerateError>;
        (made.puzzle, made.solution, made.difficulty) => (Puzzle, Grid, Option<Difficulty>);
        [Symmetry::None, Symmetry::Rotate180, Symmetry::Rotate90] => [Symmetry; 3];
        [Symmetry::Mirror, Symmetry::Diagonal] => [Symmetry; 2];
        GenerateError::TooLarge => fn(usize) -> GenerateError;
        GenerateError::Impossible => fn(String) -> GenerateError;
        GenerateError::NotRated => GenerateError;
    }
    yields::<Result<Generated, TimedOut>>(puzzles.attempts(0..1_u64, time));
    yields::<Result<Generated, TimedOut>>(puzzles.attempts(0..1_u64, Some(time)));
}

fn printing<'a>(puzzle: &'a Puzzle, step: &'a Step, alphabet: &'a Alphabet, cells: &'a [Cell]) {
    typed! {
        Figure::new(puzzle).filled(puzzle.givens()).alphabet(alphabet).marked(cells) => Figure<'a>;
        [Figure::append_line, Figure::append_plain] => [fn(&Figure<'a>, &mut Vec<u8>); 2];
        Figure::append_grid => fn(&Figure<'a>, &mut Vec<u8>, Look);
        Figure::draw => fn(&Figure<'a>) -> Drawing;
        Look::new().box_drawing(true).color(true) => Look;
        StepView::new(step).alphabet(alphabet) => StepView<'a>;
        StepView::text => fn(&StepView<'a>, Detail) -> String;
        StepView::brief => fn(&StepView<'a>) -> String;
        StepView::append_grid => fn(&StepView<'a>, &mut Vec<u8>, Look);
        [StepView::draw, StepView::draw_position] => [fn(&StepView<'a>) -> Drawing; 2];
        [Detail::Place, Detail::Technique, Detail::Whole] => [Detail; 3];
        Drawing::caption => fn(Drawing, &str) -> Drawing;
        printer::svg => fn(&[Drawing]) -> String;
        Booklet::new().paper(Paper::A4).paper(Paper::Letter).per_page(PerPage::One) => Booklet;
        [PerPage::Two, PerPage::Four, PerPage::Six] => [PerPage; 3];
        Booklet::pdf => fn(&Booklet, &[Drawing], &[Drawing]) -> Vec<u8>;
    }
}
