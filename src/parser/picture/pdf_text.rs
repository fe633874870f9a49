//! Reads cells, sums and captions from the text of a PDF. That text is exact, so it overrides the
//! classifiers.

use super::detect::{Character, Corner, GridGeometry, Point};
use super::network::{CellProbabilities, MAX_SUM, SumProbabilities};
use crate::grid::Digit;

/// A taller character is a heading or a watermark. In this file, heights and positions are measured
/// in cells.
const MAX_HEIGHT: f32 = 1.05;

/// A *label* is a character that is below this height, and further than this offset from the centre
/// of its cell on both axes. It may be the sum of a cage.
const LABEL_HEIGHT: f32 = 0.22;
const LABEL_OFFSET: f32 = 0.22;

/// A character below this fraction of the usual height of the grid's digits is not a given.
const MIN_RELATIVE_HEIGHT: f32 = 0.6;

/// Above this probability, the classifier counts as sure of a digit.
const SURE_THRESHOLD: f32 = 0.99;

/// A character of a sum is below this height, and the one nearest to the corner is within this
/// distance of it.
const MAX_SUM_HEIGHT: f32 = 0.36;
const MAX_SUM_DISTANCE: f32 = 0.5;

/// A caption lies within this distance above or below its grid.
const MAX_CAPTION_DISTANCE: f32 = 1.5;

/// A character in a cell.
struct CellCharacter {
    symbol: char,
    /// The index of the cell, in reading order.
    cell: usize,
    centre: Point,
    height: f32,
    /// The number of quarter turns by which the character is rotated clockwise.
    turns: usize,
    /// Whether the character is attributed to a player. It still becomes a given if the grid has no
    /// other digits.
    is_from_player: bool,
}

/// Overrides the probabilities of each cell whose contents the text shows.
pub(super) fn override_probabilities(
    probabilities: &mut [CellProbabilities],
    geometry: &GridGeometry,
    text: &[Character],
) {
    let mut characters: Vec<CellCharacter> =
        text.iter().filter_map(|character| CellCharacter::in_grid(character, geometry)).collect();
    characters.sort_by_key(|character| character.cell);
    let has_labels = drop_labels(&mut characters);
    // The fields of a form have their own font, so their usual height is measured separately.
    let usual_heights =
        [false, true].map(|is_from_player| usual_height(&characters, is_from_player));
    let (mut digits, mut small): (Vec<CellCharacter>, Vec<CellCharacter>) =
        characters.into_iter().partition(|character| {
            character.height
                >= MIN_RELATIVE_HEIGHT * usual_heights[usize::from(character.is_from_player)]
        });
    if is_misencoded(&digits, probabilities) {
        return;
    }
    small.retain(|character| character.digit().is_some());
    // Pencil marks share a cell or lie off its centre. Other small digits were placed by a player.
    if !has_labels && are_in_distinct_cells(&small) && small.iter().all(CellCharacter::is_central) {
        small.retain(|character| digits.iter().all(|other| other.cell != character.cell));
        digits
            .extend(small.into_iter().map(|digit| CellCharacter { is_from_player: true, ..digit }));
    } else {
        for mark in &small {
            probabilities[mark.cell].set_only_marks();
        }
    }
    for characters in digits.chunk_by(|a, b| a.cell == b.cell) {
        read_cell(characters, &mut probabilities[characters[0].cell]);
    }
}

/// Overrides the sum in each corner that shows one, and returns the indices of the characters of those
/// sums. The text alone cannot tell a sum from a pencil mark, so it adds no sum.
pub(super) fn override_sums(
    corners: &mut [SumProbabilities],
    geometry: &GridGeometry,
    corner: Corner,
    text: &[Character],
) -> Vec<usize> {
    let small_digit = |(index, character): (usize, &Character)| {
        let character = CellCharacter::in_grid(character, geometry)?;
        let is_in_sum = character.symbol.is_ascii_digit()
            && character.height < MAX_SUM_HEIGHT
            && corners[character.cell].is_present();
        is_in_sum.then_some((index, character))
    };
    let mut digits: Vec<_> = text.iter().enumerate().filter_map(small_digit).collect();
    digits.sort_by_key(|(_, digit)| digit.cell);
    let sums: Vec<TextSum> = digits
        .chunk_by(|a, b| a.1.cell == b.1.cell)
        .filter_map(|digits| TextSum::in_corner(digits, corner))
        .collect();
    // A font may draw different digits from those that it encodes.
    let agreed = sums.iter().filter(|sum| corners[sum.cell].likeliest() == sum.value).count();
    if 2 * agreed > sums.len() {
        for sum in &sums {
            corners[sum.cell] = SumProbabilities::certain(sum.value);
        }
    }
    sums.into_iter().flat_map(|sum| sum.characters).collect()
}

/// The sum of a cage, as the text gives it.
struct TextSum {
    cell: usize,
    value: u16,
    /// The indices of its characters in the text.
    characters: Vec<usize>,
}

impl TextSum {
    /// The number that is nearest to a corner, among the small digits of one cell.
    fn in_corner(digits: &[(usize, CellCharacter)], corner: Corner) -> Option<Self> {
        let distance = |digit: &CellCharacter| {
            let in_cell = Point::new(digit.centre.x.fract(), digit.centre.y.fract());
            (in_cell - corner.point_inside(0.0)).length()
        };
        let (_, nearest) =
            digits.iter().min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)))?;
        let is_beside = |(_, digit): &&(usize, CellCharacter)| {
            let offset = digit.centre - nearest.centre;
            offset.y.abs() < 0.2 * nearest.height && offset.x.abs() < 1.1 * nearest.height
        };
        let mut number: Vec<_> = digits.iter().filter(is_beside).collect();
        number.sort_by(|a, b| a.1.centre.x.total_cmp(&b.1.centre.x));
        let characters = number.iter().map(|(index, _)| *index).collect();
        // A bold digit may be drawn several times.
        number.dedup_by(|a, b| a.1.centre.x - b.1.centre.x < nearest.height / 4.0);
        let value = String::from_iter(number.iter().map(|(_, digit)| digit.symbol)).parse().ok()?;
        (distance(nearest) < MAX_SUM_DISTANCE && (1..=MAX_SUM).contains(&value)).then_some(Self {
            cell: nearest.cell,
            value,
            characters,
        })
    }
}

/// The lines of text just above and below a grid, without their spaces.
pub(super) fn lines_beside(geometry: &GridGeometry, text: &[Character]) -> Vec<String> {
    let size = geometry.size as f32;
    let locate = |character: &Character| {
        let (centre, up) = centre_and_up(character, geometry);
        let distance = (centre.y - size / 2.0).abs() - size / 2.0;
        let is_beside =
            (0.0..MAX_CAPTION_DISTANCE).contains(&distance) && (0.0..size).contains(&centre.x);
        is_beside.then(|| (character.symbol, centre, up.length()))
    };
    let characters: Vec<(char, Point, f32)> = text.iter().filter_map(locate).collect();
    let lines = characters.chunk_by(|(_, a, a_height), (_, b, b_height)| {
        b.x > a.x && (b.y - a.y).abs() < a_height.max(*b_height)
    });
    lines.map(|line| line.iter().map(|&(symbol, ..)| symbol).collect()).collect()
}

/// Drops the labels, which are cage sums or pencil marks. They are kept if no two characters share
/// a cell and the grid has no other digits, apart from a player's. Returns whether any was dropped.
fn drop_labels(characters: &mut Vec<CellCharacter>) -> bool {
    let count = characters.len();
    let has_other_digits = characters.iter().any(|character| {
        !character.is_label() && !character.is_from_player && character.digit().is_some()
    });
    if has_other_digits || !are_in_distinct_cells(characters) {
        characters.retain(|character| !character.is_label());
    }
    characters.len() < count
}

/// Whether no two characters share a cell. They must be sorted by cell.
fn are_in_distinct_cells(characters: &[CellCharacter]) -> bool {
    characters.windows(2).all(|pair| pair[0].cell != pair[1].cell)
}

/// The centre of a character, and the vector from its bottom to its top, both measured in cells.
fn centre_and_up(character: &Character, geometry: &GridGeometry) -> (Point, Point) {
    let [centre, up] = [character.centre, character.up].map(|[x, y]| Point::new(x, y));
    (geometry.locate(centre), geometry.in_cells(up))
}

impl CellCharacter {
    /// Locates a character in a grid. Returns `None` if it lies outside or is too tall.
    fn in_grid(character: &Character, geometry: &GridGeometry) -> Option<Self> {
        let (centre, up) = centre_and_up(character, geometry);
        let height = up.length();
        let is_inside = [centre.x, centre.y]
            .iter()
            .all(|coordinate| (0.0..geometry.size as f32).contains(coordinate));
        if !is_inside || height > MAX_HEIGHT {
            return None;
        }
        let turns =
            (up.x.atan2(-up.y) / std::f32::consts::FRAC_PI_2).round().rem_euclid(4.0) as usize;
        let cell = centre.y as usize * geometry.size + centre.x as usize;
        Some(Self {
            symbol: character.symbol,
            cell,
            centre,
            height,
            turns,
            is_from_player: character.is_editable,
        })
    }

    fn is_label(&self) -> bool {
        let is_in_corner = self.offsets().iter().all(|&offset| offset > LABEL_OFFSET);
        is_in_corner && self.height < LABEL_HEIGHT && !self.is_from_player
    }

    fn is_central(&self) -> bool {
        self.offsets().iter().all(|&offset| offset < LABEL_OFFSET)
    }

    /// The distance from the centre of the cell, across and down.
    fn offsets(&self) -> [f32; 2] {
        [self.centre.x, self.centre.y].map(|coordinate| (coordinate.fract() - 0.5).abs())
    }

    fn digit(&self) -> Option<Digit> {
        Digit::new(self.symbol.to_digit(10)? as u8)
    }
}

/// The height of the third tallest digit, so that an outlier does not count. If there are no digits
/// it is infinite, so that no character reaches it.
fn usual_height(characters: &[CellCharacter], is_from_player: bool) -> f32 {
    let digits = characters.iter().filter(|character| {
        character.is_from_player == is_from_player && character.digit().is_some()
    });
    let mut heights: Vec<f32> = digits.map(|digit| digit.height).collect();
    heights.sort_by(|a, b| b.total_cmp(a));
    heights.get(2).or(heights.last()).copied().unwrap_or(f32::INFINITY)
}

/// Whether the font draws different digits from those that it encodes: the classifier is sure of
/// several digits, and most of them disagree with the text.
fn is_misencoded(characters: &[CellCharacter], probabilities: &[CellProbabilities]) -> bool {
    let agreement = |character: &CellCharacter| {
        let probabilities = &probabilities[character.cell];
        let seen = probabilities.digit().filter(|&digit| {
            probabilities.digit_probability(digit) > SURE_THRESHOLD && character.turns == 0
        })?;
        Some(character.digit() == Some(seen))
    };
    let (agreed, differing): (Vec<bool>, Vec<bool>) =
        characters.iter().filter_map(agreement).partition(|&agrees| agrees);
    differing.len() > agreed.len().max(2)
}

/// Overrides the probabilities of one cell with its characters, which are in drawing order.
fn read_cell(characters: &[CellCharacter], probabilities: &mut CellProbabilities) {
    // Where characters overlap, only the last is visible. A bold digit may be drawn several times.
    let is_covered = |index: usize| {
        let CellCharacter { centre, height, .. } = characters[index];
        characters[index + 1..].iter().any(|later| (later.centre - centre).length() < height / 4.0)
    };
    let shown: Vec<&CellCharacter> = (0..characters.len())
        .filter(|&index| !is_covered(index))
        .map(|index| &characters[index])
        .collect();
    let digits: Option<Vec<Digit>> = shown.iter().map(|character| character.digit()).collect();
    match (&shown[..], digits.as_deref()) {
        ([only], Some(&[digit])) => probabilities.set_digit(digit, only.turns, only.is_from_player),
        ([CellCharacter { symbol: '0', .. }], _) => probabilities.set_blank(),
        // Several digits in rising order are candidates.
        (_, Some(digits)) if digits.is_sorted_by(|a, b| a < b) => probabilities.set_blank(),
        _ if shown.iter().all(|character| character.symbol.is_numeric()) => {
            probabilities.set_other()
        }
        // Letters prove nothing. A word may run across a cell, and a font may draw any symbol for a
        // letter.
        _ => {}
    }
}
