//! Killers and jigsaws on one line: those of Perfect Sudoku and SumoCue, the forum's pointers, and
//! 81 givens with 81 regions.

use super::program::Name;
use crate::grid::rules::RuleKind;
use crate::grid::{Alphabet, CLASSIC_CELLS, Cell, Digit, Rule, Shape};
use crate::parser::cells::{GameCell, Symbol, maps, shape_of};
use crate::parser::input::{Line, is_number, number, split_at};
use crate::parser::matching::Match;
use crate::parser::thresholds::SPARE_CELLS;

const SHAPE: Shape = Shape::CLASSIC;

const PERFECT: Name = Name { string: "a killer string", manner: "from a killer string" };
const SUMO_CUE: Name = Name { string: "a SumoCue string", manner: "from SumoCue" };
const POINTERS: Name = Name { string: "a killer in pointers", manner: "from a killer's pointers" };
const JIGSAW: Name = Name { string: "a jigsaw", manner: "with its regions on one line" };

const PERFECT_STARTS: [&[u8]; 2] = [b"3x3::k:", b"3x3:d:k:"];
const SUMO_CUE_START: &[u8] = b"SumoCueV1";

/// Each pointer, and the step to the neighbour whose cage its cell is in.
const STEPS: [(u8, (isize, isize)); 8] = [
    (b'<', (0, -1)),
    (b'>', (0, 1)),
    (b'^', (-1, 0)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];

type Parts = (Vec<GameCell>, Vec<Rule>);

/// Whether a line starts a string that has not all its cells yet.
pub(crate) fn is_unfinished(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let count = |marks: &[u8]| text.iter().filter(|byte| marks.contains(byte)).count();
    PERFECT_STARTS.iter().any(|start| text.starts_with(start)) && count(b":") < 3 + CLASSIC_CELLS
        || text.starts_with(SUMO_CUE_START) && count(b"=+") < CLASSIC_CELLS
}

pub(crate) fn is_tail(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(|byte| byte.is_ascii_digit() || b":=+J ".contains(byte))
}

pub(crate) fn read(line: &Line) -> Option<Match> {
    let text = Some(line.text())
        .filter(|text| text.len() + SPARE_CELLS >= CLASSIC_CELLS || is_unfinished(text))?;
    let find = |start: &[u8]| memchr::memmem::find(text, start).map(|at| (at, at + start.len()));
    let body = |from: usize, marks: &[u8]| -> Vec<u8> {
        let all = text[from..].iter().copied().filter(|&byte| byte != b' ');
        all.take_while(|byte| byte.is_ascii_digit() || marks.contains(byte)).collect()
    };
    let (name, at, is_diagonal, parts) = match (PERFECT_STARTS.map(find), find(SUMO_CUE_START)) {
        ([Some((at, end)), _], _) => (PERFECT, at, false, perfect(&body(end, b":"))),
        ([_, Some((at, end))], _) => (PERFECT, at, true, perfect(&body(end, b":"))),
        (_, Some((at, end))) => {
            let is_diagonal = text.get(end) == Some(&b'D');
            (SUMO_CUE, at, is_diagonal, sumo_cue(&body(end + usize::from(is_diagonal), b"=+J")))
        }
        _ => {
            let mut words = split_at(text, |byte| b" \t".contains(&byte));
            let (at, word) = words.find(|(_, word)| are_pointers(word))?;
            (
                POINTERS,
                at,
                false,
                pointers(&Vec::from_iter(word.chunks(1)), |symbol| sum_of_symbol(symbol[0])),
            )
        }
    };
    let (squares, mut rules) =
        parts.map_or((None, Vec::new()), |(squares, rules)| (Some(squares), rules));
    rules.extend(is_diagonal.then(|| RuleKind::Diagonal.into()));
    Some(name.variant(line, at, SHAPE, squares, rules))
}

/// The puzzle of some cages. These strings write a given as a cage of one cell.
fn with_cages(cages: impl IntoIterator<Item = (u32, Vec<Cell>)>) -> Option<Parts> {
    let (mut squares, mut rules) = (vec![GameCell::BLANK; CLASSIC_CELLS], Vec::new());
    for (sum, cells) in cages {
        match (&cells[..], u8::try_from(sum).ok().and_then(Digit::new)) {
            (&[cell], Some(digit)) => squares[SHAPE.index(cell)] = GameCell::Given(digit),
            _ => rules.extend(maps::cage_or_group(sum.try_into().ok()?, cells)),
        }
    }
    Some((squares, rules))
}

/// Each number is 256 times a sum, plus the id of its cage. Cells without a sum are in no cage.
fn perfect(body: &[u8]) -> Option<Parts> {
    let numbers = body.strip_suffix(b":").unwrap_or(body).split(|&byte| byte == b':');
    let numbers: Vec<u32> = numbers.map(|digits| number(digits, 10)).collect::<Option<_>>()?;
    let cages = maps::groups(SHAPE, numbers.iter().map(|&code| (code >= 256).then_some(code)));
    with_cages(cages.into_iter().map(|(code, cells)| (code / 256, cells)))
        .filter(|_| numbers.len() == CLASSIC_CELLS)
}

/// `=S` starts a cage with the sum S, `+I` joins that of cell I, and `J` comes before a region.
fn sumo_cue(body: &[u8]) -> Option<Parts> {
    let (mut sums, mut heads, mut regions) = (Vec::new(), Vec::<usize>::new(), Vec::new());
    for entry in body.chunk_by(|_, next| !b"=+".contains(next)) {
        let mut numbers = entry[1..].split(|&byte| byte == b'J').map(|digits| number(digits, 10));
        let value = numbers.next()??;
        heads.push(if entry[0] == b'=' { heads.len() } else { *heads.get(value as usize)? });
        sums.push(value);
        regions.extend(numbers);
    }
    let is_whole = heads.len() == CLASSIC_CELLS && [0, CLASSIC_CELLS].contains(&regions.len());
    let cages = maps::groups(SHAPE, heads.into_iter().map(Some)).into_iter();
    let (squares, mut rules) =
        with_cages(cages.map(|(head, cells)| (sums[head], cells))).filter(|_| is_whole)?;
    rules.extend((!regions.is_empty()).then(|| maps::regions(SHAPE, regions)).flatten());
    Some((squares, rules))
}

/// Text in angle brackets has pointers too, but not for a third of its characters.
fn are_pointers(word: &[u8]) -> bool {
    let count = |marks: &[u8]| word.iter().filter(|byte| marks.contains(byte)).count();
    word.len().abs_diff(CLASSIC_CELLS) <= SPARE_CELLS
        && word.iter().all(|&byte| step_of(byte).is_some() || sum_of_symbol(byte).is_some())
        && (CLASSIC_CELLS / 4..=CLASSIC_CELLS - 9).contains(&count(b"<>^v`'"))
        && count(b"<>`") > 0
        && count(b"^v`") > 0
        && count(b"<>^") > 0
}

fn step_of(pointer: u8) -> Option<(isize, isize)> {
    STEPS.iter().find(|&&(known, _)| known == pointer).map(|&(_, step)| step)
}

fn sum_of_symbol(symbol: u8) -> Option<u32> {
    match symbol {
        b'a'..=b'j' => Some(36 + u32::from(symbol - b'a')),
        _ => char::from(symbol).to_digit(36).filter(|_| !symbol.is_ascii_lowercase()),
    }
}

/// The cages of 81 words, each of which is a pointer or has a sum. A sum of 0 makes a group.
fn pointers(words: &[&[u8]], sum_of: impl Fn(&[u8]) -> Option<u32>) -> Option<Parts> {
    let words: &[&[u8]; CLASSIC_CELLS] = words.try_into().ok()?;
    let next = |&cell: &Cell| match words[SHAPE.index(cell)] {
        &[pointer] => SHAPE.step(cell, step_of(pointer)?),
        _ => None,
    };
    // A path that ends on a pointer has left the grid or goes in a circle.
    let head = |cell| {
        let last = std::iter::successors(Some(cell), next).take(CLASSIC_CELLS).last()?;
        Some(Some((last, sum_of(words[SHAPE.index(last)])?)))
    };
    let cages = maps::groups(SHAPE, SHAPE.cells().map(head).collect::<Option<Vec<_>>>()?);
    // A patch without a sum that is too large for a group is only in no cage.
    let cages = cages.into_iter().map(|((_, sum), cells)| (sum, cells));
    with_cages(cages.filter(|(sum, cells)| *sum > 0 || cells.len() <= SHAPE.size()))
}

/// The killer that some words make, if they are pointers and decimal sums. They start on this line.
pub(crate) fn read_pointer_grid(words: &[&[u8]], line: &Line) -> Option<Match> {
    let is_pointer = |word: &&&[u8]| matches!(word, [b'<' | b'>' | b'^' | b'v']);
    let count = words.iter().filter(is_pointer).count();
    let is_killer = words.len() == CLASSIC_CELLS
        && (CLASSIC_CELLS / 4..=CLASSIC_CELLS - 9).contains(&count)
        && count + words.iter().filter(|word| is_number(word)).count() == CLASSIC_CELLS;
    let (cells, rules) = is_killer.then(|| pointers(words, |word| number(word, 10)))?.unzip();
    Some(POINTERS.variant(line, 0, SHAPE, cells, rules.unwrap_or_default()))
}

/// A line of the cells of a grid, and then of the label of each cell's region.
pub(crate) fn read_jigsaw(line: &Line) -> Option<Match> {
    let text = line.text().trim_ascii();
    let size = (text.len() / 2).isqrt();
    let shape = shape_of(size).ok().filter(|_| size > Shape::MIN_SIZE)?;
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
    // Without digits among them, the letters count from A.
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
