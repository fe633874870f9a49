//! Finds the sums of a killer, and reads them.
//!
//! A killer often has no digits by which to turn it upright, and a few have their sums in another
//! corner than the top left. A *placement* is one rotation of the grid and one corner. Each is first
//! tried on a sample of the cells.

use super::super::detect::{Corner, GridGeometry, PyramidLevel, SUM_SPANS, Window, extract_sample};
use super::super::network::SumProbabilities;
use super::super::pdf_text;
use super::super::view::ClassifiedCells;

/// The corners in which a sum is looked for only if the picture is upright.
const UNUSUAL_CORNERS: [Corner; 3] = [Corner::BottomRight, Corner::TopRight, Corner::BottomLeft];

/// A sample has about this many cells. In a grid that cages cover, a third of them have a sum.
const SAMPLE_SIZE: usize = 20;

/// A placement is taken without trying the others if the confidences of its sample add up to this.
const CONVINCING_SAMPLE: f32 = 2.9;

/// With fewer sums than this, a grid is not taken for a killer.
const MIN_SUMS: usize = 2;

/// If any sum has a lower confidence, all the sums are read again in close-up.
const SURE_CONFIDENCE: f32 = 0.98;

/// A close-up is not used if it loses more than this many sums of two digits for each that it keeps.
const MAX_LOST_SHARE: f32 = 0.1;

/// The sums are too small for the usual span if their mean confidence is this much higher in close-up.
const TOO_SMALL_MARGIN: f32 = 0.15;

/// The sums of a grid.
pub(super) struct Sums {
    /// The quarter turns by which the view is rotated clockwise.
    pub(super) quarter_turns: usize,
    /// The corner of each cell of the upright grid, in reading order.
    pub(super) corners: Vec<SumProbabilities>,
    /// The indices of the sums' characters in the text of a PDF.
    pub(super) characters: Vec<usize>,
}

impl Sums {
    /// The number of sums that are probably read rightly.
    pub(super) fn count_legible(&self) -> usize {
        self.corners.iter().filter(|sum| sum.is_legible()).count()
    }

    /// Reads the sums, if the grid has any. `is_exact` says whether its location is certain.
    pub(super) fn find(
        level: &PyramidLevel,
        view: &ClassifiedCells,
        is_exact: bool,
    ) -> Option<Self> {
        let (quarter_turns, corner) = best_placement(level, view, is_exact)?;
        let geometry = view.geometry.rotated(quarter_turns);
        let mut corners = read_corners(level, &geometry, corner);
        let characters =
            pdf_text::override_sums(&mut corners, &geometry, corner, &level.picture.characters);
        let count = corners.iter().filter(|sum| sum.is_present()).count();
        (count >= MIN_SUMS).then_some(Self { quarter_turns, corners, characters })
    }
}

/// The quarter turns by which the view is rotated clockwise, and the corner that holds the sums when
/// it is upright. A page may have dozens of uncertain locations, so for those only the
/// usual placement is tried, and it must be convincing.
fn best_placement(
    level: &PyramidLevel,
    view: &ClassifiedCells,
    is_exact: bool,
) -> Option<(usize, Corner)> {
    let as_pictured = view.geometry.turns_to_picture();
    let usual = (0..4).map(|turns| ((as_pictured + turns) % 4, Corner::TopLeft));
    let step = view.shape().cell_count().div_ceil(SAMPLE_SIZE);
    let mut best = (0.0, (as_pictured, Corner::TopLeft));
    for placement @ (turns, corner) in
        usual.chain(UNUSUAL_CORNERS.map(|corner| (as_pictured, corner)))
    {
        let window = Window::corner(corner, SUM_SPANS[0]);
        let confidence =
            total_confidence(&classify(level, &view.geometry.rotated(turns), window, step));
        if confidence > CONVINCING_SAMPLE {
            return Some(placement);
        } else if !is_exact {
            return None;
        } else if confidence > best.0 {
            best = (confidence, placement);
        }
    }
    Some(best.1)
}

/// Classifies this corner of every cell. If some sum is unsure, they are all classified again at closer
/// spans, and the results are combined.
fn read_corners(
    level: &PyramidLevel,
    geometry: &GridGeometry,
    corner: Corner,
) -> Vec<SumProbabilities> {
    let at_span = |span| classify(level, geometry, Window::corner(corner, span), 1);
    let [usual_span, closest_span] = SUM_SPANS;
    let usual = at_span(usual_span);
    if usual.iter().all(|sum| !sum.is_present() || sum.confidence() > SURE_CONFIDENCE) {
        return usual;
    }
    // A close-up may cut off the second digit of a large sum, and then reads it as another number.
    let is_whole = |close_ups: &Vec<SumProbabilities>| {
        let two_digit_sums =
            usual.iter().zip(close_ups).filter(|(sum, _)| sum.is_present() && sum.likeliest() > 9);
        let (kept, lost): (Vec<_>, Vec<_>) =
            two_digit_sums.partition(|(_, close)| close.is_present() && close.likeliest() > 9);
        let lost_confidence: f32 = lost.iter().map(|(sum, _)| sum.confidence()).sum();
        lost_confidence < MAX_LOST_SHARE * kept.len() as f32
    };
    let close_ups = [(usual_span + closest_span) / 2.0, closest_span].into_iter().map(at_span);
    let mut views: Vec<Vec<SumProbabilities>> = close_ups.take_while(is_whole).collect();
    // The usual span adds nothing if the sums are too small for it.
    if views
        .last()
        .is_none_or(|closest| mean_confidence(&usual) > mean_confidence(closest) - TOO_SMALL_MARGIN)
    {
        views.push(usual);
    }
    let combined = |cell: usize| {
        SumProbabilities::combined(&Vec::from_iter(views.iter().map(|view| &view[cell])))
    };
    (0..views[0].len()).map(combined).collect()
}

/// Classifies a window of every `step`th cell.
fn classify(
    level: &PyramidLevel,
    geometry: &GridGeometry,
    window: Window,
    step: usize,
) -> Vec<SumProbabilities> {
    extract_sample(level, geometry, window, step).iter().map(SumProbabilities::classify).collect()
}

fn mean_confidence(corners: &[SumProbabilities]) -> f32 {
    total_confidence(corners) / corners.iter().filter(|sum| sum.is_present()).count().max(1) as f32
}

fn total_confidence(corners: &[SumProbabilities]) -> f32 {
    corners.iter().map(SumProbabilities::confidence).sum()
}
