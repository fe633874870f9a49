//! Killers and jigsaws on one line: the strings of Perfect Sudoku and SumoCue, the forum's pointer
//! format, and 81 givens followed by 81 region labels.
//!
//! In the pointer format, one cell of each cage has its sum, and each of the others has a
//! *pointer*: a character that points to a neighbour in the same cage.

use super::format_name::FormatName;
use crate::grid::rules::RuleKind;
use crate::grid::{Alphabet, CLASSIC_CELLS, Cell, Digit, Rule, Shape};
use crate::parser::cells::{GameCell, Symbol, maps, variant_shape};
use crate::parser::input::{Line, is_number, parse_number, split_with_offsets};
use crate::parser::matching::Match;
use crate::parser::thresholds::CELL_COUNT_TOLERANCE;

const SHAPE: Shape = Shape::CLASSIC;

const PERFECT_SUDOKU: FormatName =
    FormatName { error_name: "a killer string", description: "from a killer string" };
const SUMO_CUE: FormatName =
    FormatName { error_name: "a SumoCue string", description: "from SumoCue" };
const POINTERS: FormatName = FormatName {
    error_name: "a killer whose cells point to their cages",
    description: "as a killer whose cells point to their cages",
};
const JIGSAW: FormatName =
    FormatName { error_name: "a jigsaw", description: "with its regions on one line" };

const PERFECT_SUDOKU_PREFIXES: [&[u8]; 2] = [b"3x3::k:", b"3x3:d:k:"];
const SUMO_CUE_PREFIX: &[u8] = b"SumoCueV1";

/// Each pointer, and the step in rows and columns to the neighbour that it points to.
const POINTER_STEPS: [(u8, (isize, isize)); 8] = [
    (b'<', (0, -1)),
    (b'>', (0, 1)),
    (b'^', (-1, 0)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];

/// How many cells of a killer in the pointer format may hold a pointer. At least nine hold a sum.
const POINTER_COUNT: std::ops::RangeInclusive<usize> = CLASSIC_CELLS / 4..=CLASSIC_CELLS - 9;

type CellsAndRules = (Vec<GameCell>, Vec<Rule>);

/// Whether a line starts a string that does not have all its cells yet.
pub(crate) fn is_unfinished(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let count = |symbols: &[u8]| text.iter().filter(|byte| symbols.contains(byte)).count();
    PERFECT_SUDOKU_PREFIXES.iter().any(|start| text.starts_with(start))
        && count(b":") < 3 + CLASSIC_CELLS
        || text.starts_with(SUMO_CUE_PREFIX) && count(b"=+") < CLASSIC_CELLS
}

/// Whether a line could be the continuation of an unfinished string.
pub(crate) fn is_continuation(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(|byte| byte.is_ascii_digit() || b":=+J ".contains(byte))
}

pub(crate) fn read(line: &Line) -> Option<Match> {
    let text = line.text();
    if text.len() + CELL_COUNT_TOLERANCE < CLASSIC_CELLS && !is_unfinished(text) {
        return None;
    }
    let find = |start: &[u8]| {
        memchr::memmem::find(text, start).map(|offset| (offset, offset + start.len()))
    };
    let body = |from: usize, symbols: &[u8]| -> Vec<u8> {
        let all = text[from..].iter().copied().filter(|&byte| byte != b' ');
        all.take_while(|byte| byte.is_ascii_digit() || symbols.contains(byte)).collect()
    };
    let (name, offset, is_diagonal, decoded) =
        match (PERFECT_SUDOKU_PREFIXES.map(find), find(SUMO_CUE_PREFIX)) {
            ([Some((offset, end)), _], _) => {
                (PERFECT_SUDOKU, offset, false, decode_perfect_sudoku(&body(end, b":")))
            }
            ([_, Some((offset, end))], _) => {
                (PERFECT_SUDOKU, offset, true, decode_perfect_sudoku(&body(end, b":")))
            }
            (_, Some((offset, end))) => {
                let is_diagonal = text.get(end) == Some(&b'D');
                (
                    SUMO_CUE,
                    offset,
                    is_diagonal,
                    decode_sumo_cue(&body(end + usize::from(is_diagonal), b"=+J")),
                )
            }
            _ => {
                let mut words = split_with_offsets(text, |byte| b" \t".contains(&byte));
                let (offset, word) = words.find(|(_, word)| are_pointers(word))?;
                (
                    POINTERS,
                    offset,
                    false,
                    decode_pointers(&Vec::from_iter(word.chunks(1)), |symbol| {
                        sum_of_symbol(symbol[0])
                    }),
                )
            }
        };
    let (game_cells, mut rules) =
        decoded.map_or((None, Vec::new()), |(game_cells, rules)| (Some(game_cells), rules));
    if is_diagonal {
        rules.push(RuleKind::DIAGONAL.into());
    }
    Some(name.variant(line, offset, SHAPE, game_cells, rules))
}

/// Builds a puzzle from the sum and the cells of each cage. These formats write a given as a cage
/// of one cell.
fn from_cages(cages: impl IntoIterator<Item = (u32, Vec<Cell>)>) -> Option<CellsAndRules> {
    let mut game_cells = vec![GameCell::BLANK; CLASSIC_CELLS];
    let mut rules = Vec::new();
    for (sum, cells) in cages {
        match (&cells[..], u8::try_from(sum).ok().and_then(Digit::new)) {
            (&[cell], Some(digit)) => game_cells[SHAPE.index(cell)] = GameCell::Given(digit),
            _ => rules.extend(maps::cage_or_group(sum.try_into().ok()?, cells)),
        }
    }
    Some((game_cells, rules))
}

/// Decodes Perfect Sudoku's format. Each number is 256 times a sum, plus the id of its cage. A cell
/// without a sum is in no cage.
fn decode_perfect_sudoku(body: &[u8]) -> Option<CellsAndRules> {
    let numbers = body.strip_suffix(b":").unwrap_or(body).split(|&byte| byte == b':');
    let numbers: Vec<u32> =
        numbers.map(|digits| parse_number(digits, 10)).collect::<Option<_>>()?;
    let cages = maps::groups(SHAPE, numbers.iter().map(|&code| (code >= 256).then_some(code)));
    from_cages(cages.into_iter().map(|(code, cells)| (code / 256, cells)))
        .filter(|_| numbers.len() == CLASSIC_CELLS)
}

/// Decodes SumoCue's format. `=S` starts a cage with the sum S, `+I` joins the cage of cell I, and
/// `J` comes before a region.
fn decode_sumo_cue(body: &[u8]) -> Option<CellsAndRules> {
    let mut sums = Vec::new();
    // For each cell, the index of the cell that starts its cage.
    let mut heads: Vec<usize> = Vec::new();
    let mut regions = Vec::new();
    for entry in body.chunk_by(|_, next| !b"=+".contains(next)) {
        let mut numbers =
            entry[1..].split(|&byte| byte == b'J').map(|digits| parse_number(digits, 10));
        let value = numbers.next()??;
        heads.push(if entry[0] == b'=' { heads.len() } else { *heads.get(value as usize)? });
        sums.push(value);
        regions.extend(numbers);
    }
    let is_complete = heads.len() == CLASSIC_CELLS && [0, CLASSIC_CELLS].contains(&regions.len());
    let cages = maps::groups(SHAPE, heads.into_iter().map(Some)).into_iter();
    let (game_cells, mut rules) =
        from_cages(cages.map(|(head, cells)| (sums[head], cells))).filter(|_| is_complete)?;
    if !regions.is_empty() {
        rules.extend(maps::regions(SHAPE, regions));
    }
    Some((game_cells, rules))
}

/// Whether a word is a killer in the pointer format. Markup in angle brackets has such characters
/// too, but not for a quarter of its length.
fn are_pointers(word: &[u8]) -> bool {
    let count = |symbols: &[u8]| word.iter().filter(|byte| symbols.contains(byte)).count();
    word.len().abs_diff(CLASSIC_CELLS) <= CELL_COUNT_TOLERANCE
        && word.iter().all(|&byte| step_of(byte).is_some() || sum_of_symbol(byte).is_some())
        && POINTER_COUNT.contains(&count(b"<>^v`'"))
        && count(b"<>`") > 0
        && count(b"^v`") > 0
        && count(b"<>^") > 0
}

fn step_of(pointer: u8) -> Option<(isize, isize)> {
    POINTER_STEPS.iter().find(|&&(known, _)| known == pointer).map(|&(_, step)| step)
}

/// A sum as one character: 0 to 9, then A to Z for 10 to 35, and a to j for 36 to 45.
fn sum_of_symbol(symbol: u8) -> Option<u32> {
    match symbol {
        b'a'..=b'j' => Some(36 + u32::from(symbol - b'a')),
        _ => char::from(symbol).to_digit(36).filter(|_| !symbol.is_ascii_lowercase()),
    }
}

/// Decodes 81 words, each of which is a pointer or a sum. A sum of 0 makes a group of distinct
/// digits.
fn decode_pointers(
    words: &[&[u8]],
    sum_of: impl Fn(&[u8]) -> Option<u32>,
) -> Option<CellsAndRules> {
    let words: &[&[u8]; CLASSIC_CELLS] = words.try_into().ok()?;
    let next = |&cell: &Cell| match words[SHAPE.index(cell)] {
        &[pointer] => SHAPE.step(cell, step_of(pointer)?),
        _ => None,
    };
    // A path that ends on a pointer has left the grid or is a cycle.
    let head = |cell| {
        let last = std::iter::successors(Some(cell), next).take(CLASSIC_CELLS).last()?;
        Some(Some((last, sum_of(words[SHAPE.index(last)])?)))
    };
    let cages = maps::groups(SHAPE, SHAPE.cells().map(head).collect::<Option<Vec<_>>>()?);
    // If an area without a sum is too large to be a group, its cells are simply in no cage.
    let cages = cages.into_iter().map(|((_, sum), cells)| (sum, cells));
    from_cages(cages.filter(|(sum, cells)| *sum > 0 || cells.len() <= SHAPE.size()))
}

/// Reads a killer from words that are pointers and decimal sums. The words start on `line`.
pub(crate) fn read_pointer_grid(words: &[&[u8]], line: &Line) -> Option<Match> {
    let is_pointer = |word: &&&[u8]| matches!(word, [b'<' | b'>' | b'^' | b'v']);
    let count = words.iter().filter(is_pointer).count();
    let is_killer = words.len() == CLASSIC_CELLS
        && POINTER_COUNT.contains(&count)
        && count + words.iter().filter(|word| is_number(word)).count() == CLASSIC_CELLS;
    if !is_killer {
        return None;
    }
    let (cells, rules) = decode_pointers(words, |word| parse_number(word, 10)).unzip();
    Some(POINTERS.variant(line, 0, SHAPE, cells, rules.unwrap_or_default()))
}

/// Reads a line that has the cells of a grid, and then the label of each cell's region.
pub(crate) fn read_jigsaw(line: &Line) -> Option<Match> {
    let text = line.text().trim_ascii();
    let size = (text.len() / 2).isqrt();
    let shape = variant_shape(size).ok().filter(|_| size > Shape::MIN_SIZE)?;
    let (cells, rest) = text.split_at(shape.cell_count());
    let (between, map) = rest.split_at(rest.len() - shape.cell_count());
    let is_separated = between.len() <= 3 && between.iter().all(|byte| b" \t,;:|".contains(byte));
    if !is_separated
        || map.windows(2).filter(|pair| pair[0] == pair[1]).count() < 2 * size
        || !map.iter().all(u8::is_ascii_alphanumeric)
    {
        return None;
    }
    let regions = maps::groups(shape, map.iter().map(Some));
    if regions.len() != size || regions.iter().any(|(_, cells)| cells.len().abs_diff(size) > 1) {
        return None;
    }
    // If there are no digits among the cells, the letters count from A.
    let alphabet = if size > 9 && !cells.iter().any(|byte| matches!(byte, b'1'..=b'9')) {
        Alphabet::LETTERS
    } else {
        Alphabet::STANDARD
    };
    let cell = |&byte: &u8| match alphabet.digit(byte).filter(|digit| digit.index() < size) {
        Some(digit) => Some(GameCell::Given(digit)),
        None => Symbol::Char(byte).is_blank().then_some(GameCell::BLANK),
    };
    let rules = Vec::from_iter(if shape.has_boxes() {
        maps::regions(shape, map.iter().map(Some))
    } else {
        Some(Rule::regions(map.iter().map(Some)))
    });
    Some(JIGSAW.variant(line, 0, shape, cells.iter().map(cell).collect(), rules))
}
