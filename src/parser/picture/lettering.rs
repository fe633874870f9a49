//! What the text of a PDF says of a grid's cells. It is exact, so it overrules the classifier.

use super::detect::{Character, Frame, Point};
use super::network::Glance;
use crate::grid::Digit;

/// Heights and places are in cells. A taller character is a heading or a watermark.
const TALLEST: f32 = 1.05;

/// A character that is this small, and this far from the middle both ways, may be the sum of a cage.
const LABEL_HEIGHT: f32 = 0.22;
const LABEL_OFFSET: f32 = 0.22;

/// A character below this share of the height of the grid's digits is no given.
const FULL_HEIGHT: f32 = 0.6;

/// The classifier is sure of a digit with a higher probability.
const SURE: f32 = 0.99;

/// A character in a cell.
struct Placed {
    symbol: char,
    /// The index of the cell, in reading order.
    cell: usize,
    centre: Point,
    height: f32,
    /// The quarter turns by which it lies clockwise.
    turns: usize,
    /// It is a player's, unless the grid has no other digits.
    is_played: bool,
}

/// Corrects the glance at each cell that holds characters of full height.
pub(super) fn overrule(glances: &mut [Glance], frame: &Frame, text: &[Character]) {
    let mut characters: Vec<Placed> =
        text.iter().filter_map(|character| Placed::in_frame(character, frame)).collect();
    characters.sort_by_key(|character| character.cell);
    let has_labels = drop_labels(&mut characters);
    // The fields of a form have a font of their own.
    let usual = [false, true].map(|is_played| usual_height(&characters, is_played));
    let (mut digits, mut small): (Vec<Placed>, Vec<Placed>) = characters
        .into_iter()
        .partition(|own| own.height >= FULL_HEIGHT * usual[usize::from(own.is_played)]);
    if is_misencoded(&digits, glances) {
        return;
    }
    small.retain(|character| character.digit().is_some());
    // Pencil marks come several to a cell, or off its middle. Other small digits are a player's.
    if !has_labels && are_alone(&small) && small.iter().all(Placed::is_central) {
        small.retain(|own| digits.iter().all(|other| other.cell != own.cell));
        digits.extend(small.into_iter().map(|digit| Placed { is_played: true, ..digit }));
    } else {
        small.iter().for_each(|mark| glances[mark.cell].know_marks());
    }
    for characters in digits.chunk_by(|a, b| a.cell == b.cell) {
        read_cell(characters, &mut glances[characters[0].cell]);
    }
}

/// Small numbers in the corners are sums or pencil marks, unless they are single digits and the grid
/// has no others. Says whether any was dropped.
fn drop_labels(characters: &mut Vec<Placed>) -> bool {
    let count = characters.len();
    let has_other_digits =
        characters.iter().any(|own| !own.is_label() && !own.is_played && own.digit().is_some());
    if has_other_digits || !are_alone(characters) {
        characters.retain(|character| !character.is_label());
    }
    characters.len() < count
}

/// Whether no two share a cell. They must be in the order of their cells.
fn are_alone(characters: &[Placed]) -> bool {
    characters.windows(2).all(|pair| pair[0].cell != pair[1].cell)
}

impl Placed {
    fn in_frame(character: &Character, frame: &Frame) -> Option<Self> {
        let point = |[x, y]: [f32; 2]| Point::new(x, y);
        let (centre, up) =
            (frame.locate(point(character.centre)), frame.in_cells(point(character.up)));
        let (height, places) = (up.length(), [centre.x, centre.y]);
        let is_inside = places.iter().all(|place| (0.0..frame.size as f32).contains(place));
        if !is_inside || height > TALLEST {
            return None;
        }
        let turns =
            (up.x.atan2(-up.y) / std::f32::consts::FRAC_PI_2).round().rem_euclid(4.0) as usize;
        let cell = centre.y as usize * frame.size + centre.x as usize;
        Some(Self {
            symbol: character.symbol,
            cell,
            centre,
            height,
            turns,
            is_played: character.is_editable,
        })
    }

    fn is_label(&self) -> bool {
        let is_in_corner = self.offsets().iter().all(|&offset| offset > LABEL_OFFSET);
        is_in_corner && self.height < LABEL_HEIGHT && !self.is_played
    }

    fn is_central(&self) -> bool {
        self.offsets().iter().all(|&offset| offset < LABEL_OFFSET)
    }

    /// How far it is from the middle of its cell, across and down.
    fn offsets(&self) -> [f32; 2] {
        [self.centre.x, self.centre.y].map(|place| (place.fract() - 0.5).abs())
    }

    fn digit(&self) -> Option<Digit> {
        Digit::new(self.symbol.to_digit(10)? as u8)
    }
}

/// The height of the third tallest digit, so that a stray one does not count. Without digits, no
/// character reaches it.
fn usual_height(characters: &[Placed], is_played: bool) -> f32 {
    let digits =
        characters.iter().filter(|own| own.is_played == is_played && own.digit().is_some());
    let mut heights: Vec<f32> = digits.map(|digit| digit.height).collect();
    heights.sort_by(|a, b| b.total_cmp(a));
    heights.get(2).or(heights.last()).copied().unwrap_or(f32::INFINITY)
}

/// Whether the font draws other digits than it says: the classifier is sure of several, and most differ.
fn is_misencoded(characters: &[Placed], glances: &[Glance]) -> bool {
    let agreement = |character: &Placed| {
        let glance = &glances[character.cell];
        let seen = glance
            .digit()
            .filter(|&digit| glance.of_digit(digit) > SURE && character.turns == 0)?;
        Some(character.digit() == Some(seen))
    };
    let (agreed, differing): (Vec<bool>, Vec<bool>) =
        characters.iter().filter_map(agreement).partition(|&agrees| agrees);
    differing.len() > agreed.len().max(2)
}

fn read_cell(characters: &[Placed], glance: &mut Glance) {
    // Of characters at one place only the last is seen. A bold digit may be drawn several times.
    let is_covered = |nth: usize| {
        let Placed { centre, height, .. } = characters[nth];
        characters[nth + 1..].iter().any(|later| (later.centre - centre).length() < height / 4.0)
    };
    let shown: Vec<&Placed> =
        (0..characters.len()).filter(|&nth| !is_covered(nth)).map(|nth| &characters[nth]).collect();
    let digits: Option<Vec<Digit>> = shown.iter().map(|character| character.digit()).collect();
    match (&shown[..], digits.as_deref()) {
        ([only], Some(&[digit])) => glance.know_digit(digit, only.turns, only.is_played),
        ([Placed { symbol: '0', .. }], _) => glance.know_blank(),
        // Several digits in rising order are candidates.
        (_, Some(digits)) if digits.is_sorted_by(|a, b| a < b) => glance.know_blank(),
        _ if shown.iter().all(|character| character.symbol.is_numeric()) => glance.know_other(),
        // A word may run across a cell, and a font may put any picture in a letter's place.
        _ => {}
    }
}
