//! Solo: `3x3:`, then decimal givens, `a` to `z` for 1 to 26 blanks, and `_` between numbers.
//!
//! Further sections follow after commas: the walls of a jigsaw, and then the walls and the sums of
//! a killer. A *wall* is an edge between two cells of different regions or cages.

use super::format_name::FormatName;
use crate::grid::rules::RuleKind;
use crate::grid::{Cell, Digit, Rule, Shape};
use crate::parser::cells::{GameCell, maps, variant_shape};
use crate::parser::input::{Line, is_number, key_and_value, parse_number, split_with_offsets};
use crate::parser::matching::Match;
use crate::parser::types::Fault;

const FORMAT: FormatName = FormatName { error_name: "a Solo game ID", description: "from Solo" };

/// Solo's seeds have fifteen digits. A version or a date has fewer digits than this minimum.
const MIN_SEED_DIGITS: usize = 10;

pub(crate) fn read(line: &Line) -> Option<Match> {
    memchr::memchr2(b':', b'#', line.text())?;
    let mut words = split_with_offsets(line.text(), |byte| {
        !(byte.is_ascii_alphanumeric() || b":_,".contains(&byte))
    });
    words.find_map(|(offset, word)| {
        let Some(colon) = memchr::memchr(b':', word) else {
            return refuse_seed(line, offset, word);
        };
        let start = memchr::memrchr(b',', &word[..colon]).map_or(0, |comma| comma + 1);
        read_game_id(line, offset + start, &word[start..colon], &word[colon + 1..])
    })
}

/// An error if the parameters are followed by `#` and a random seed, which holds no puzzle.
fn refuse_seed(line: &Line, offset: usize, parameters: &[u8]) -> Option<Match> {
    let seed = line.text()[offset + parameters.len()..].strip_prefix(b"#")?;
    let (_, columns, flags) = split_parameters(parameters)?;
    let is_seed = seed.iter().take_while(|byte| byte.is_ascii_digit()).count() >= MIN_SEED_DIGITS;
    let ends_line = seed.trim_ascii().iter().all(u8::is_ascii_digit);
    (is_seed && ends_line && (columns.is_some() || flags.contains(&b'j')))
        .then(|| Match::invalid(line.error(offset, Fault::SoloSeed)))
}

/// Reads a game ID from its parts before and after the colon.
fn read_game_id(
    line: &Line,
    offset: usize,
    parameters: &[u8],
    description: &[u8],
) -> Option<Match> {
    let (rows, columns, flags) = split_parameters(parameters)?;
    let mut sections = description.split(|&byte| byte == b',');
    let cells = sections.next()?;
    let is_jigsaw = flags.contains(&b'j');
    let givens = decode_numbers(cells)?;
    let size = rows * columns.unwrap_or(if is_jigsaw { 1 } else { rows });
    // A size followed by a word is common in other text, so an ID with the wrong number of cells
    // needs more evidence before it is reported.
    let is_clearly_an_id = columns.is_some() && cells.contains(&b'_') && givens.len() > size;
    let has_runs = cells.iter().any(u8::is_ascii_lowercase) || cells.contains(&b'_');
    if size < Shape::MIN_SIZE || !has_runs || (givens.len() != size * size && !is_clearly_an_id) {
        return None;
    }
    let shape = if is_jigsaw {
        variant_shape(size)
    } else {
        Shape::new(rows, size / rows).map_err(Fault::Shape)
    };
    let shape = match shape {
        Ok(shape) => shape,
        Err(fault) => return Some(Match::invalid(line.error(offset, fault))),
    };
    let game_cell = |given: &Option<u16>| match *given {
        Some(given) => Some(GameCell::Given(Digit::new(given.try_into().ok()?)?)),
        None => Some(GameCell::BLANK),
    };
    let rules = decode_rules(shape, flags, sections);
    let game_cells =
        givens.iter().map(game_cell).collect::<Option<_>>().filter(|_| rules.is_some());
    Some(FORMAT.variant(line, offset, shape, game_cells, rules.unwrap_or_default()))
}

fn decode_rules<'a>(
    shape: Shape,
    flags: &[u8],
    mut sections: impl Iterator<Item = &'a [u8]>,
) -> Option<Vec<Rule>> {
    let mut rules = Vec::new();
    if flags.contains(&b'x') {
        rules.push(RuleKind::DIAGONAL.into());
    }
    if flags.contains(&b'j') {
        rules.push(Rule::regions(decode_areas(shape, sections.next()?)?));
    }
    if flags.contains(&b'k') {
        let cages = decode_areas(shape, sections.next()?)?;
        let sums =
            decode_numbers(sections.next()?).filter(|sums| sums.len() == shape.cell_count())?;
        rules.extend(maps::cages_with_sums(shape, cages, &sums).ok()?);
    }
    Some(rules)
}

/// The rows of a box, its columns if they are given, and the letters after them.
fn split_parameters(parameters: &[u8]) -> Option<(usize, Option<usize>, &[u8])> {
    fn leading_number(text: &[u8]) -> Option<(usize, &[u8])> {
        let (digits, rest) =
            text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
        Some((parse_number(digits, 10).filter(|_| digits.len() <= 2)? as usize, rest))
    }
    let (rows, rest) = leading_number(parameters)?;
    Some(match rest.strip_prefix(b"x").and_then(leading_number) {
        Some((columns, flags)) => (rows, Some(columns), flags),
        None => (rows, None, rest),
    })
}

/// The number in each cell, if it has one.
fn decode_numbers(code: &[u8]) -> Option<Vec<Option<u16>>> {
    let mut numbers = Vec::new();
    for piece in code.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match piece[0] {
            b'_' => {}
            letter @ b'a'..=b'z' => {
                numbers.extend(std::iter::repeat_n(None, usize::from(letter - b'a') + 1))
            }
            _ => numbers.push(Some(parse_number(piece, 10)?.try_into().ok()?)),
        }
    }
    Some(numbers)
}

/// Decodes walls, and labels each cell with the area that it is in. The code lists the edges within
/// each row, and then those within each column.
fn decode_areas(shape: Shape, code: &[u8]) -> Option<Vec<Option<usize>>> {
    let edges_per_line = shape.size() - 1;
    let edges_per_direction = shape.size() * edges_per_line;
    // Solo's reader takes `z` for 26 open edges, and its writer for 25.
    let mut readings =
        [26, 25].into_iter().filter_map(|z_length| decode_open_edges(code, z_length));
    let open = readings.find(|open| open.len() == 2 * edges_per_direction + 1)?;
    Some(shape.connected_areas(|a: Cell, b: Cell| {
        if a.row() == b.row() {
            open[a.row() * edges_per_line + a.column()]
        } else {
            open[edges_per_direction + a.column() * edges_per_line + a.row()]
        }
    }))
}

/// Whether each edge is open. `_` is a wall, `a` to `y` are 1 to 25 open edges and then a wall, and
/// `z` is `z_length` open edges without a wall.
fn decode_open_edges(code: &[u8], z_length: usize) -> Option<Vec<bool>> {
    let run = |symbol: &u8| match symbol {
        b'_' => Some(vec![false]),
        b'a'..=b'y' => Some([vec![true; usize::from(symbol - b'a') + 1], vec![false]].concat()),
        b'z' => Some(vec![true; z_length]),
        _ => None,
    };
    Some(
        code.iter().take(4 * Shape::MAX_SIZE.pow(2)).map(run).collect::<Option<Vec<_>>>()?.concat(),
    )
}

/// Whether a line is the first of a saved game.
pub(crate) fn starts_save(text: &[u8]) -> bool {
    text.starts_with(b"SAVEFILE:41:")
}

/// The key and the value of a line of a saved game, which is `KEY:LENGTH:VALUE`.
pub(crate) fn field_of_save(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (key, [b':', rest @ ..]) = text.split_at_checked(8)? else { return None };
    let (length, _, value) = key_and_value(rest)?;
    is_number(length).then_some((key.trim_ascii(), value))
}

/// Reads a saved game from its lines, with the digits that the player has placed.
pub(crate) fn read_save<'a>(first: &Line, lines: impl Iterator<Item = &'a [u8]>) -> Option<Match> {
    let entries: Vec<(&[u8], &[u8])> = lines.filter_map(field_of_save).collect();
    let value =
        |wanted: &[u8]| entries.iter().find(|(key, _)| *key == wanted).map(|&(_, value)| value);
    value(b"GAME").filter(|game| *game == b"Solo")?;
    let id = value(b"CPARAMS").or(value(b"PARAMS")).zip(value(b"DESC"));
    let found =
        id.and_then(|(parameters, description)| read_game_id(first, 0, parameters, description));
    let mut found = found.unwrap_or_else(|| {
        Match::invalid(first.error(0, Fault::Encoded("a saved game from Solo")))
    });
    let Some(entry) = found.entry_mut() else { return Some(found) };

    // The moves after the current state have been undone.
    let move_count = value(b"STATEPOS")
        .and_then(|position| parse_number(position, 10))
        .map_or(usize::MAX, |position| position.saturating_sub(1) as usize);
    let givens = entry.puzzle.givens();
    let mut grid = givens.clone();
    let moves =
        entries.iter().filter(|(key, _)| [&b"MOVE"[..], b"SOLVE", b"RESTART"].contains(key));
    for &(key, move_text) in moves.take(move_count) {
        let numbers = move_text
            .get(1..)
            .unwrap_or_default()
            .split(|&byte| byte == b',')
            .map(|digits| u8::try_from(parse_number(digits, 10)?).ok());
        match (key, move_text.first(), &numbers.collect::<Vec<_>>()[..]) {
            (b"RESTART", ..) => grid = givens.clone(),
            (_, Some(b'R'), &[Some(column), Some(row), Some(digit)])
                if usize::from(row.max(column).max(digit.saturating_sub(1)))
                    < givens.shape().size() =>
            {
                let cell = Cell::new(row, column);
                grid.set(cell, givens.get(cell).or(Digit::new(digit)));
            }
            _ => {}
        }
    }
    if grid != *givens {
        entry.set_progress(grid.into());
    }
    Some(found)
}
