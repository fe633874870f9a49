//! The documented Rust items that the second release added. The check is that this file compiles.

#![expect(dead_code, reason = "these functions are compiled, not run")]
#![allow(clippy::type_complexity, reason = "the types are what is checked")]

use std::borrow::Cow;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::ops::{AddAssign, ControlFlow, Index, RangeInclusive};
use std::str::FromStr;
use std::time::Duration;

use sudoku::generator::Generator;
use sudoku::logic::{LogicError, Mistakes, Step, Technique};
use sudoku::parser::{
    Datum, Entry, ErrorKind, Event, Layout, Note, NoteKind, ParseError, RawRow, ReadError,
    ReadOptions, Reader, Record,
};
use sudoku::printer::{self, Booklet, Commentary, Detail, Drawing, Look, Narration, StepView};
use sudoku::solver::{
    self, Count, Diagnosis, Guesses, Outcome, Solver, SuspectRule, TimedOut, UnknownInstructionSet,
};
use sudoku::{
    Alphabet, Breach, Cell, Digit, DigitSet, Grid, GridError, House, Puzzle, Rule, RuleError, Shape,
};

use crate::typing::{implement, typed, yields, yields_again};

fn traits() {
    implement! {
        [Clone + Debug + Send + Sync + Eq] Breach, Datum, ErrorKind, GridError, Guesses, Note,
            NoteKind, Record, Rule, RuleError, SuspectRule, UnknownInstructionSet;
        [Copy + Debug] Commentary, ErrorKind, Guesses, Narration, NoteKind, RawRow;
        [Debug + Send] Event;
        [Display] Note, Rule;
        [Error] GridError, RuleError, UnknownInstructionSet;
        [Ord + Hash + FromStr<Err = RuleError>] Rule;
        [Default + AddAssign] Guesses;
        [FromStr<Err = ParseError> + Index<Cell, Output = Option<Digit>>] Grid;
        [for<'a> TryFrom<&'a [u8], Error = GridError> + TryFrom<[[u8; 9]; 9], Error = GridError>] Grid, Puzzle;
    }
}

fn grids(puzzle: Puzzle, breach: Breach, error: GridError) {
    typed! {
        Grid::canonical => fn(&Grid) -> Option<Grid>;
        Grid::as_bytes => fn(&Grid) -> &[u8];
        Grid::solves => fn(&Grid, &Puzzle) -> bool;
        GridError::Length => fn(usize) -> GridError;
        Puzzle::candidates => fn(&Puzzle, Cell) -> DigitSet;
        Puzzle::rules => fn(&Puzzle) -> &[Rule];
        puzzle.with_rules([breach.rule]) => Result<Puzzle, RuleError>;
        breach.cells => Vec<Cell>;
        Rule::name => fn(&Rule) -> &'static str;
        Rule::cells => fn(&Rule) -> &[Cell];
    }
    yields_again::<House>(Shape::CLASSIC.houses());
    yields_again::<Cell>(Shape::CLASSIC.cells_of(House::Row(0)));
    if let GridError::Value { cell, value, .. } = error {
        let _: (Cell, u8) = (cell, value);
    }
}

fn reading<R: Read>(record: &Record, row: RawRow, datum: Datum, rule: Rule) {
    use ErrorKind as Kind;
    typed! {
        Reader::next_event => fn(&mut Reader<R>) -> Option<Event>;
        Reader::next_events => fn(&mut Reader<R>, &mut Vec<Event>, NonZeroUsize) -> usize;
        ReadOptions::new().explain(true).await_progress(true).pictures(true).keep(true) => ReadOptions;
        ReadOptions::new().rules([rule]).answers(Some("answer")) => ReadOptions;
        Entry::progress => fn(&Entry) -> Option<&Puzzle>;
        Entry::caveat => fn(&Entry) -> Option<&str>;
        Entry::record => fn(&Entry) -> Option<&Record>;
        Entry::answer => fn(&Entry) -> Option<&Grid>;
        (Layout::Picture, ReadError::Picture) => (Layout, ReadError);
        Event::Puzzle => fn(Entry) -> Event;
        Event::Error => fn(ReadError) -> Event;
        Event::Note => fn(Note) -> Event;
        Note::kind => fn(&Note) -> NoteKind;
        Note::lines => fn(&Note) -> RangeInclusive<u64>;
        [NoteKind::Warning, NoteKind::Assumption, NoteKind::NearestMiss] => [NoteKind; 3];
        [NoteKind::Explanation, NoteKind::Transcript] => [NoteKind; 2];
        ParseError::kind => fn(&ParseError) -> ErrorKind;
        ParseError::record => fn(&ParseError) -> Option<&Record>;
        [Kind::CellCount, Kind::RowCount, Kind::Size, Kind::Symbol, Kind::Marks] => [Kind; 5];
        [Kind::AmbiguousSize, Kind::Ambiguous, Kind::Missing, Kind::Several, Kind::Variant] => [Kind; 5];
        [Kind::Rule, Kind::Illegible, Kind::Shaded, Kind::TooLong, Kind::Unfinished] => [Kind; 5];
        record.raw_row() => Option<RawRow>;
        (row.names, row.text, row.delimiter) => (&[String], &[u8], u8);
        [Datum::Text(Cow::Borrowed("")), Datum::Json(Cow::Borrowed(""))] => [Datum; 2];
        datum.as_str() => &str;
    }
    yields::<(Cow<str>, Datum)>(record.fields());
}

fn solving(puzzle: &Puzzle, suspect: SuspectRule, guesses: Guesses, time: Duration) {
    let solver = Solver::new().threads(NonZeroUsize::MIN);
    typed! {
        solver.watch(puzzle, |_: Cell, _: Option<Digit>| ControlFlow::Break(())) => Option<Outcome>;
        Guesses::during(|| true) => (bool, Guesses);
        [guesses.made, guesses.taken_back] => [u64; 2];
        solver::instruction_set() => Result<&'static str, UnknownInstructionSet>;
        solver::minimise(puzzle, time) => Result<Option<Puzzle>, TimedOut>;
        solver::mistakes(puzzle, puzzle.givens(), Some(time)) => Result<Option<Vec<Cell>>, TimedOut>;
        (suspect.rule, suspect.correction) => (Rule, Option<Rule>);
    }
    yields::<Vec<Outcome>>(solver.solve_in_runs([puzzle]));
    yields::<Vec<Count>>(solver.count_in_runs([puzzle], 1_u64));
    if let Ok(Diagnosis::NoSolution { breaches, suspect_rules, .. }) =
        solver::diagnose(puzzle, None)
    {
        let _: (Vec<Breach>, Option<Vec<SuspectRule>>) = (breaches, suspect_rules);
    }
}

fn logic(step: &Step) {
    typed! {
        const { Technique::WWing.is_on_scale() } => bool;
        LogicError::Variant => fn(&'static str) -> LogicError;
        Generator::clues => fn(Generator, RangeInclusive<usize>) -> Generator;
    }
    yields::<Cell>(step.pattern());
}

#[test]
fn the_techniques_of_hints_keep_their_names() {
    use Technique::*;
    #[rustfmt::skip]
    let techniques = [
        RemotePairs, EmptyRectangle, FinnedXWing, WWing, SimpleColouring, FinnedSwordfish,
        FinnedJellyfish, XyChain, AlsXz,
    ];
    let names = std::fs::read_to_string(crate::folder_of("v2").join("techniques.txt")).unwrap();
    assert_eq!(names.lines().collect::<Vec<_>>(), techniques.map(Technique::name));
}

fn printing<'a>(
    puzzle: &'a Puzzle,
    steps: &'a [Step],
    alphabet: &'a Alphabet,
    drawings: &[Drawing],
) {
    let narration = Narration::new(steps).alphabet(alphabet).detail(Detail::Whole);
    typed! {
        narration.fold_singles(true).columns(80_usize) => Narration<'a>;
        Narration::append_text => fn(&Narration<'a>, &mut Vec<u8>, Option<Look>);
        Narration::append_step => fn(&Narration<'a>, &mut Vec<u8>, usize, Option<Look>);
        StepView::columns => fn(StepView<'a>, usize) -> StepView<'a>;
        Commentary::new(puzzle).alphabet(alphabet) => Commentary<'a>;
        Commentary::diagnosis => fn(&Commentary<'a>, &Diagnosis) -> Vec<String>;
        Commentary::no_solution => fn(&Commentary<'a>) -> String;
        Commentary::mistakes => fn(&Commentary<'a>, &Mistakes) -> String;
        printer::wrap => fn(&str, usize) -> String;
        printer::write_svg(drawings, io::sink()) => io::Result<()>;
        Booklet::new().write_pdf(drawings, drawings, io::sink()) => io::Result<()>;
    }
    yields::<Drawing>(narration.drawings());
}
