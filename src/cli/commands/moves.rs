//! A player's moves as text: `r5c1=3` places a digit, and `r1c7-3` removes a pencil mark.

use anyhow::{Context, Result, bail, ensure};
use sudoku::grid::Move;
use sudoku::parser::Entry;
use sudoku::{Cell, Puzzle};

use crate::cli::console::printable;

const PLACE: char = '=';
const ERASE: char = '-';

/// One move as it was written. Its symbol means a digit only once the puzzle is known.
pub(super) struct WrittenMove {
    cell: Cell,
    sign: char,
    symbol: String,
}

/// Parses a list of moves, or returns `None` if the text does not start like one.
pub(super) fn parse(text: &str) -> Option<Result<Vec<WrittenMove>>> {
    let words = words(text);
    let (cell, _) = words.first()?.split_once([PLACE, ERASE])?;
    cell.parse::<Cell>().ok()?;
    let parse_word = |word: &String| {
        parse_one(word).with_context(|| {
            format!(
                "`{word}` is not a move; write r5c1=3 to place a digit, or r1c7-3 to remove a pencil mark"
            )
        })
    };
    Some(words.iter().map(parse_word).collect())
}

/// Splits the text into moves. Comments are left out, and a sign joins the words around it.
fn words(text: &str) -> Vec<String> {
    let lines =
        text.trim_start_matches('\u{feff}').lines().filter_map(|line| line.split('#').next());
    let is_separator = |character: char| character.is_whitespace() || ",;".contains(character);
    let mut words: Vec<String> = Vec::new();
    for word in lines.flat_map(|line| line.split(is_separator)).filter(|word| !word.is_empty()) {
        match words.last_mut() {
            Some(last) if last.ends_with([PLACE, ERASE]) || word.starts_with([PLACE, ERASE]) => {
                *last += word
            }
            _ => words.push(word.into()),
        }
    }
    words
}

fn parse_one(word: &str) -> Option<WrittenMove> {
    let (cell, symbol) = word.split_once([PLACE, ERASE])?;
    let sign = word[cell.len()..].chars().next()?;
    let is_symbol = !symbol.is_empty() && !symbol.contains([PLACE, ERASE]);
    is_symbol.then_some(WrittenMove { cell: cell.parse().ok()?, sign, symbol: symbol.into() })
}

/// The player's grid after the moves, which are made on the grid `progress`.
pub(super) fn play(moves: &[WrittenMove], entry: &Entry, mut progress: Puzzle) -> Result<Puzzle> {
    for written @ WrittenMove { cell, sign, symbol } in moves {
        let context = || format!("the move {cell}{sign}{} cannot be made", printable(symbol));
        progress = progress.after(written.resolve(entry).with_context(context)?);
    }
    Ok(progress)
}

impl WrittenMove {
    fn resolve(&self, Entry { puzzle, alphabet, .. }: &Entry) -> Result<Move> {
        let Self { cell, sign, ref symbol } = *self;
        ensure_inside(cell, puzzle)?;
        let symbols = Vec::from_iter(
            puzzle.shape().digits().iter().map(|digit| (digit, alphabet.symbol(digit))),
        );
        let written = symbols.iter().find(|(_, known)| known.eq_ignore_ascii_case(symbol));
        match (sign, written.map(|&(digit, _)| digit), puzzle.givens().get(cell)) {
            (PLACE, Some(digit), given) if given.is_none_or(|given| given == digit) => {
                Ok(Move::Place(cell, digit))
            }
            (_, _, Some(_)) => bail!("the digit in {cell} is part of the puzzle"),
            (PLACE, None, _) if symbol == "." => Ok(Move::Clear(cell)),
            (_, Some(digit), _) => Ok(Move::Erase(cell, digit)),
            _ => bail!(
                "a move needs one digit, from {} to {}",
                symbols[0].1,
                symbols[symbols.len() - 1].1
            ),
        }
    }
}

/// Fails if the puzzle has no such cell.
pub(super) fn ensure_inside(cell: Cell, puzzle: &Puzzle) -> Result<()> {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    if shape.is_overlapping() {
        ensure!(shape.contains(cell), "there is no cell {cell} in {}", shape.description());
    }
    ensure!(shape.contains(cell), "there is no cell {cell}, since the grid ends at r{size}c{size}");
    Ok(())
}
