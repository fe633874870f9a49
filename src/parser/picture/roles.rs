//! Which digits are givens, and which a player's.
//!
//! The classifier tells handwriting from print. In an app both kinds are printed, and differ in
//! colour, background or weight, which only the whole grid shows. So each clear gap in one of those
//! measures is a proposal, and the solver says which of them leaves a puzzle.

use super::detect::{Colour, Patch};
use super::view::View;
use crate::grid::{Cell, DigitSet, Shape};

/// The cells whose digits are taken for a player's, although they are not handwritten.
pub(super) type Played = Vec<Cell>;

/// Something to measure in a cell. It is usually lower for a given.
struct Measure {
    of: fn(&Patch) -> f32,
    /// A narrower gap between two styles would be noise.
    least_gap: f32,
    subject: Subject,
}

/// A printed digit's cell, and its value by some measure.
struct Sample {
    value: f32,
    cell: Cell,
}

/// A gap must be this many times as wide as the densest third of the larger side.
const GAP_OVER_DENSEST: f32 = 2.5;

/// Without such a gap, the means of the sides must be this many times their spreads apart.
const DISTANCE_OVER_SPREADS: f32 = 2.2;

/// What a measure looks at.
#[derive(PartialEq)]
enum Subject {
    /// The hue of the ink.
    Colour,
    /// The brightest channel of the paper. Grey behind a given dims all three, while a coloured
    /// highlight mostly spares one. A highlight also covers empty cells.
    Background,
    /// The weight or the darkness of the strokes. It also differs from one digit to another.
    Form,
    /// The redness of the paper, by which an app warns of a digit that clashes.
    Warning,
}

const MEASURES: [Measure; 7] = [
    Measure {
        of: |it| redness(it.ink).hypot(blueness(it.ink)),
        least_gap: 14.0,
        subject: Subject::Colour,
    },
    Measure { of: |it| blueness(it.ink), least_gap: 14.0, subject: Subject::Colour },
    Measure { of: |it| redness(it.ink), least_gap: 14.0, subject: Subject::Colour },
    Measure {
        of: |it| it.paper.into_iter().fold(0.0, f32::max),
        least_gap: 7.0,
        subject: Subject::Background,
    },
    // Givens are bolder.
    Measure { of: |it| -it.stroke().ln(), least_gap: 0.09, subject: Subject::Form },
    // Givens are darker on light paper, and lighter on dark.
    Measure {
        of: |it| (lightness(it.paper) - 128.0).signum() * lightness(it.ink),
        least_gap: 18.0,
        subject: Subject::Form,
    },
    Measure { of: |patch| redness(patch.paper), least_gap: 14.0, subject: Subject::Warning },
];

fn redness([red, green, _]: Colour) -> f32 {
    red - green
}

fn blueness([red, green, blue]: Colour) -> f32 {
    blue - (red + green) / 2.0
}

fn lightness(colour: Colour) -> f32 {
    colour.iter().sum::<f32>() / 3.0
}

pub(super) fn printed(view: &View) -> impl Iterator<Item = Cell> {
    view.digits().map(|it| it.0).filter(|&cell| view.glance(cell).by_hand < 0.5)
}

/// The ways in which the printed digits fall into two styles, the likeliest first.
pub(super) fn proposals(view: &View) -> Vec<Played> {
    let mut proposals = Vec::new();
    for measure in &MEASURES {
        let mut cells: Vec<Sample> = printed(view)
            .map(|cell| Sample { value: (measure.of)(view.patch(cell)), cell })
            .collect();
        cells.sort_by(|a, b| a.value.total_cmp(&b.value));
        let gaps: Vec<usize> = (1..cells.len()).filter(|&at| measure.has_gap(&cells, at)).collect();
        let above = gaps.iter().map(|&at| cells.split_at(at));
        let below = gaps.iter().rev().map(|&at| (&cells[at..], &cells[..at]));
        for (givens, played) in above.chain(below) {
            if measure.may_part(view, givens, played) {
                proposals.push(played.iter().map(|it| it.cell).collect());
            }
        }
    }
    proposals
}

impl Measure {
    /// Whether a gap is wide, both as such and against the spread of the larger side. Or else a stray
    /// cell or two lie in it, but the sides are far apart for their spread.
    fn has_gap(&self, cells: &[Sample], at: usize) -> bool {
        let (below, above) = cells.split_at(at);
        let larger = if below.len() > above.len() { below } else { above };
        let thirds = larger.windows(1 + larger.len() / 3);
        let densest =
            thirds.map(|it| it[it.len() - 1].value - it[0].value).fold(f32::MAX, f32::min);
        let ((low, low_spread), (high, high_spread)) =
            (mean_and_spread(below), mean_and_spread(above));
        let is_midway = (below[at - 1].value..above[0].value).contains(&((low + high) / 2.0));
        above[0].value - below[at - 1].value > self.least_gap.max(GAP_OVER_DENSEST * densest)
            || is_midway
                && high - low
                    > (2.0 * self.least_gap).max(DISTANCE_OVER_SPREADS * (low_spread + high_spread))
    }

    /// Whether this division can be one of givens from a player's digits, and no mere highlight.
    fn may_part(&self, view: &View, givens: &[Sample], played: &[Sample]) -> bool {
        let kinds: DigitSet = played.iter().filter_map(|it| view.glance(it.cell).digit()).collect();
        // Apps highlight every digit that is like the selected one.
        let is_highlight = kinds.len() == 1 && played.len() > 2;
        let (low, high) = (
            givens[0].value - self.least_gap / 2.0,
            givens[givens.len() - 1].value + self.least_gap / 2.0,
        );
        let is_blank_like_givens = |&cell: &Cell| {
            view.glance(cell).digit().is_none()
                && (low..high).contains(&(self.of)(view.patch(cell)))
        };
        givens.len() >= view.frame.size
            && match self.subject {
                Subject::Colour => !is_highlight,
                Subject::Background => {
                    !is_highlight && view.shape().cells().filter(is_blank_like_givens).count() <= 1
                }
                Subject::Form => kinds.len() >= 3,
                // Some apps mark the given too, and then the colour does not say which digit is the player's.
                Subject::Warning => played.iter().all(|sample| {
                    clashes_with(view, sample.cell, givens)
                        && !clashes_with(view, sample.cell, played)
                }),
            }
    }
}

/// Whether a cell's digit stands in one of these other cells of its row, column or box too.
fn clashes_with(view: &View, cell: Cell, others: &[Sample]) -> bool {
    let shape = Shape::of_size(view.frame.size).unwrap_or(view.shape());
    let is_peer = |other: Cell| {
        shape.houses_of(other).iter().any(|house| shape.houses_of(cell).contains(house))
    };
    let is_alike = |other: Cell| view.glance(other).digit() == view.glance(cell).digit();
    others.iter().any(|other| other.cell != cell && is_alike(other.cell) && is_peer(other.cell))
}

fn mean_and_spread(cells: &[Sample]) -> (f32, f32) {
    let mean = |of: &dyn Fn(f32) -> f32| {
        cells.iter().map(|it| of(it.value)).sum::<f32>() / cells.len() as f32
    };
    let middle = mean(&|it| it);
    (middle, mean(&|it| (it - middle).powi(2)).sqrt())
}
