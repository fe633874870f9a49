//! SudokuWiki: `S9B` and a pair of base-36 characters for each cell, or `bd=` and pairs in base 32.
//!
//! The variant is identified by the letter before `9B`, or by the name of the page.

use super::format_name::FormatName;
use crate::grid::rules::RuleKind;
use crate::grid::{CLASSIC_CELLS, Cell, Digit, DigitSet, Rule, Shape};
use crate::parser::cells::{GameCell, maps, marks_from_mask};
use crate::parser::input::{Line, alphanumeric_runs, is_number, parse_number};
use crate::parser::matching::Match;
use crate::parser::names::{KILLER, normalised_name};
use crate::parser::types::Fault;

const FORMAT: FormatName =
    FormatName { error_name: "a SudokuWiki string", description: "from SudokuWiki" };
const SHAPE: Shape = Shape::CLASSIC;

/// In a packed jigsaw, a cell's code has its region times this factor added to it.
const REGION_FACTOR: u32 = 1024;

pub(crate) fn read(line: &Line) -> Option<Match> {
    let mut words = alphanumeric_runs(line.text()).filter(|(_, word)| word.len() > Shape::MAX_SIZE);
    words.find_map(|(offset, word)| {
        let is_board = line.text()[..offset].ends_with(b"bd=");
        let is_packed = word[1..].starts_with(b"9B")
            && !word[3..].iter().any(u8::is_ascii_uppercase)
            && (is_board || word.len() > CLASSIC_CELLS);
        let link = Link::containing(line.text(), offset).filter(|_| is_board).unwrap_or_default();
        let is_flagged = word.len() == 2 * CLASSIC_CELLS && !is_number(word);
        let refusal = |variant| Some(Match::invalid(line.error(offset, Fault::Variant(variant))));
        let mut rules = link.page_rules();
        let game_cells = match word[0] {
            b'S' | b'X' if is_packed => {
                if word[0] == b'X' {
                    rules.push(RuleKind::DIAGONAL.into());
                }
                codes(&word[3..], 2, 36)
                    .and_then(|codes| codes.into_iter().map(decode_packed).collect())
            }
            b'J' if is_packed => codes(&word[3..], 3, 36).and_then(|codes| {
                rules.push(Rule::regions(codes.iter().map(|code| Some(code / REGION_FACTOR))));
                codes.into_iter().map(|code| decode_packed(code % REGION_FACTOR)).collect()
            }),
            b'L' | b'M' if is_packed => return refusal(KILLER),
            _ if link.page_mentions("killer") => {
                decode_killer(word, link.second_board(), &mut rules)
            }
            _ if is_board && is_flagged => decode_flagged(word),
            _ if link.page_mentions("jigsaw")
                || link.parameter(b"jigmap=").is_some()
                || !rules.is_empty() =>
            {
                let digit =
                    |byte: &u8| if *byte == b'.' { Some(0) } else { parse_number(&[*byte], 10) };
                word.iter().map(|byte| decode_packed(digit(byte)?)).collect()
            }
            _ => return None,
        };
        if let Some(map) = link.parameter(b"jigmap=") {
            rules.push(Rule::regions(map.iter().map(Some)));
        }
        if link.page_mentions("jigsaw") && !rules.iter().any(|rule| rule.kind == RuleKind::REGIONS)
        {
            return refusal("irregular boxes (jigsaw) whose shapes are stored only on the website");
        }
        Some(FORMAT.variant(line, offset, SHAPE, game_cells, rules))
    })
}

/// The parts of a link that say which variant its board is.
#[derive(Default)]
struct Link<'a> {
    /// The name of the page, in lower case.
    page: String,
    query: &'a [u8],
}

impl<'a> Link<'a> {
    /// The link whose query contains this offset of the text.
    fn containing(text: &'a [u8], offset: usize) -> Option<Self> {
        let (address, query) = text.split_at(memchr::memrchr(b'?', &text[..offset])?);
        let page = normalised_name(address.rsplit(|&byte| byte == b'/').next()?);
        Some(Self { page, query: query.split(|byte| b" \t\"'<>()".contains(byte)).next()? })
    }

    fn page_mentions(&self, variant: &str) -> bool {
        self.page.contains(variant)
    }

    /// The rules that the name of the page implies.
    fn page_rules(&self) -> Vec<Rule> {
        let pages = [
            ("sudokux", RuleKind::DIAGONAL),
            ("windoku", RuleKind::WINDOKU),
            ("colour", RuleKind::DISJOINT),
        ];
        pages
            .into_iter()
            .filter(|(page, _)| self.page_mentions(page))
            .map(|(_, kind)| kind.into())
            .collect()
    }

    fn parameter(&self, key: &[u8]) -> Option<&'a [u8]> {
        self.query
            .split(|byte| b"?&".contains(byte))
            .find_map(|parameter| parameter.strip_prefix(key))
    }

    /// The part of `bd=` after its comma, which may be percent-encoded.
    fn second_board(&self) -> &'a [u8] {
        let board = self.parameter(b"bd=").unwrap_or_default();
        let after = |separator: &[u8]| {
            Some(&board[memchr::memmem::find(board, separator)? + separator.len()..])
        };
        [&b","[..], b"%2C", b"%2c"].into_iter().find_map(after).unwrap_or_default()
    }
}

/// Parses a number for each cell, each from `width` characters.
fn codes(text: &[u8], width: usize, base: u32) -> Option<Vec<u32>> {
    if text.len() != width * CLASSIC_CELLS {
        return None;
    }
    text.chunks(width).map(|code| parse_number(code, base)).collect()
}

/// Decodes a cell of the packed format. 0 is a blank, 1 to 9 is a given, 10 to 18 is a placed digit
/// plus 9, and a higher code is 18 plus a mask of pencil marks.
fn decode_packed(code: u32) -> Option<GameCell> {
    Some(match code {
        given @ ..=9 => GameCell::new(given as u8, true, DigitSet::EMPTY),
        placed @ 10..=18 => GameCell::Placed(Digit::new(placed as u8 - 9)?),
        marks @ 19..=529 => GameCell::Open(marks_from_mask(marks - 18)),
        _ => return None,
    })
}

/// Decodes the base-32 format. Each code is twice a mask of pencil marks, plus 1 for a given. A
/// placed digit is written as a single mark.
fn decode_flagged(text: &[u8]) -> Option<Vec<GameCell>> {
    let game_cell = |code: u32| {
        let marks = marks_from_mask(code / 2);
        if code % 2 == 1 {
            marks.single().map(GameCell::Given)
        } else {
            Some(marks.single().map_or(GameCell::Open(marks), GameCell::Placed))
        }
    };
    codes(text, 2, 32)?.into_iter().map(game_cell).collect()
}

/// Decodes a killer, and adds its cages to `rules`. A cage is a connected area of one colour.
///
/// Either `first` has the colours and `second` has the sums, or `first` has eight times the sum
/// plus the colour for each cell and `second` has the player's grid.
fn decode_killer(first: &[u8], second: &[u8], rules: &mut Vec<Rule>) -> Option<Vec<GameCell>> {
    let (colours, sums, game_cells) = match codes(first, 1, 10) {
        Some(colours) => (colours, codes(second, 2, 10)?, vec![GameCell::BLANK; CLASSIC_CELLS]),
        None => {
            let (colours, sums) =
                codes(first, 2, 32)?.iter().map(|code| (code % 8, code / 8)).unzip();
            (colours, sums, decode_flagged(second)?)
        }
    };
    let colour = |cell: Cell| colours[SHAPE.index(cell)];
    let sums: Vec<Option<u16>> = sums.iter().map(|&sum| (sum > 0).then_some(sum as u16)).collect();
    let cages = SHAPE.connected_areas(|a, b| colour(a) == colour(b));
    rules.extend(maps::cages_with_sums(SHAPE, cages, &sums).ok()?);
    Some(game_cells)
}
