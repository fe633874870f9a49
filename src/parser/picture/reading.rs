//! Reads one grid, or determines why it cannot be read.

use super::change::{Change, givens_and_changes};
use super::correction::{Hypothesis, ProperReading, SearchResult};
use super::detect::{PyramidLevel, USUAL_SIZES};
use super::progress::PlayerNotes;
use super::roles;
use super::rules::{self, DrawnRules, Houses, Suggestions};
use super::transcript::{Doubts, Transcript};
use super::view::ClassifiedCells;
use crate::grid::rules::RuleKind;
use crate::grid::{Cell, Grid, Rule, Shape};

/// The classifiers know only the digits up to 9.
pub(super) const MAX_READABLE_SIZE: usize = 9;

/// What the user has specified about the puzzles.
#[derive(Clone, Copy)]
pub(crate) struct GridOptions<'a> {
    pub(crate) shape: Option<Shape>,
    /// If the user lists the rules, even as an empty list, shading and lines are not taken as a
    /// sign of more rules.
    pub(crate) rules: Option<&'a [Rule]>,
}

/// The outcome of reading one grid.
#[allow(clippy::large_enum_variant, reason = "a page has only a few")]
pub(crate) enum GridResult {
    Read(Reading),
    /// The digits were read, but the picture shows more than could be.
    Variant(UnreadRule, Transcript),
    /// No proper reading was accepted.
    Illegible(Transcript, Doubts),
    /// The grid has this size, which is not supported.
    OtherSize(usize),
    /// The puzzle is not proper as read, and part of the grid lies outside the picture.
    CutOff,
}

/// Something in a picture that keeps its puzzle from being read.
#[derive(Clone, Copy)]
pub(crate) enum UnreadRule {
    /// The grid has cages, but their sums or their outlines could not be made out.
    Cages,
    /// The grid shares a corner with another.
    Overlap,
    /// The picture suggests this rule, but the puzzle is proper neither with it nor without it.
    Suggested(RuleKind),
}

/// The contents of a grid that was read.
pub(crate) struct Reading {
    pub(crate) transcript: Transcript,
    /// `None` unless the puzzle has exactly one solution.
    pub(crate) solution: Option<Grid>,
    /// A description of each change that the solver made to what the classifiers read.
    pub(crate) corrections: Vec<String>,
    /// The rules that the picture suggested, and that the puzzle was given.
    pub(crate) assumed_rules: Vec<RuleKind>,
    pub(crate) notes: PlayerNotes,
}

impl GridResult {
    /// Reads a grid. Returns `None` if it is not a sudoku at all, but for example a calendar or a
    /// table.
    pub(super) fn from_view(
        level: &PyramidLevel,
        view: &ClassifiedCells,
        drawn: &DrawnRules,
        options: GridOptions,
    ) -> Option<Self> {
        let size = view.geometry.size;
        let shows_cages = size <= MAX_READABLE_SIZE && rules::shows_cages(view);
        let is_jigsaw = matches!(drawn.houses, Houses::Regions(_)) && view.looks_like_jigsaw();
        if drawn.cages.is_none() && !shows_cages && !is_jigsaw && !view.looks_like_sudoku() {
            return None;
        } else if !(USUAL_SIZES.contains(&size)
            || size <= MAX_READABLE_SIZE && drawn.houses.are_whole())
        {
            // A grid of an unusual size may be a part of a 9x9, unless it shows boxes or regions.
            return Some(Self::OtherSize(size));
        }
        let reader = GridReader { level, view, drawn, options };
        let suggested = if options.rules.is_none() { &drawn.suggested } else { &Suggestions::NONE };
        let hypotheses = reader.hypotheses(suggested);
        let as_drawn = reader.hypothesis(&[], &[]);
        // A small jigsaw is often proper with boxes by chance. If a 9x9 is, its boxes were misread.
        let may_have_boxes = size == 9 || !matches!(drawn.houses, Houses::BrokenRegions(..));
        let proper = sparsest_proper(&hypotheses).filter(|_| may_have_boxes);
        let refusal = |rule| Self::Variant(rule, as_drawn.likeliest_reading());
        Some(if proper.is_none() && !level.contains(&view.geometry) {
            Self::CutOff
        } else if size == 9 && level.continues_past_a_corner(&view.geometry) {
            refusal(UnreadRule::Overlap)
        } else if shows_cages && drawn.cages.is_none() && (drawn.has_sums || proper.is_none()) {
            // The digits in a killer may be a player's, so they prove nothing without its cages.
            refusal(UnreadRule::Cages)
        } else if let Some(hypothesis) = proper {
            match hypothesis.search() {
                SearchResult::Found(reading) => reader.proper(reading),
                _ => Self::illegible(hypothesis),
            }
        } else if let Houses::BrokenRegions(regions, first_cells) = &drawn.houses {
            reader.with_broken_regions(&as_drawn, regions, first_cells)
        } else if let Some(result) = reader.first_corrected(&hypotheses, suggested) {
            result
        } else if !as_drawn.doubts().is_empty() {
            Self::illegible(&reader.hypothesis(&suggested.all(), &[]))
        } else if let Some(&kind) = suggested.all().first() {
            refusal(UnreadRule::Suggested(kind))
        } else {
            reader.improper(&as_drawn)
        })
    }

    fn illegible(hypothesis: &Hypothesis) -> Self {
        Self::Illegible(hypothesis.likeliest_reading(), hypothesis.doubts())
    }

    /// Whether the puzzle is proper exactly as the classifiers read it.
    pub(super) fn is_proper_without_correction(&self) -> bool {
        self.is_proper() && matches!(self, Self::Read(reading) if reading.corrections.is_empty())
    }

    pub(super) fn is_proper(&self) -> bool {
        matches!(self, Self::Read(Reading { solution: Some(_), .. }))
    }
}

/// All that is known about one grid.
struct GridReader<'a> {
    level: &'a PyramidLevel<'a>,
    view: &'a ClassifiedCells,
    drawn: &'a DrawnRules,
    options: GridOptions<'a>,
}

impl<'a> GridReader<'a> {
    /// The shape that the givens have.
    fn shape(&self) -> Shape {
        let without_boxes = self.view.shape();
        let stated = self.options.shape.filter(|shape| shape.size() == without_boxes.size());
        match self.drawn.houses {
            Houses::Regions(_) => without_boxes,
            Houses::Boxes(drawn) => stated.unwrap_or(drawn),
            _ => stated.or(Shape::of_size(without_boxes.size()).ok()).unwrap_or(without_boxes),
        }
    }

    /// A hypothesis for each choice of the suggested rules, and for each way to separate a player's
    /// printed digits from the givens. In the last of those ways, every printed digit is a given.
    fn hypotheses(&self, suggested: &Suggestions) -> Vec<Hypothesis<'a>> {
        let mut splits = roles::candidate_splits(self.view, self.drawn.cages.is_some());
        splits.push(Vec::new());
        let with_rules =
            |kinds: Vec<RuleKind>| splits.iter().map(move |split| self.hypothesis(&kinds, split));
        suggested.choices().into_iter().flat_map(with_rules).collect()
    }

    /// The hypothesis that the puzzle has these further rules, and that the digits in `player_cells`
    /// are not givens.
    fn hypothesis(&self, kinds: &[RuleKind], player_cells: &[Cell]) -> Hypothesis<'a> {
        let (view, shape, cages) = (self.view, self.shape(), self.drawn.cages.as_ref());
        // If fewer than one cell in eight is printed, the puzzle itself was copied out by hand. But a
        // killer needs no givens.
        let is_copied_by_hand =
            cages.is_none() && 8 * roles::printed_cells(view).count() < shape.cell_count();
        let given_probability = |cell| match (player_cells.contains(&cell), is_copied_by_hand) {
            (true, _) => 0.0,
            (false, true) => 1.0,
            (false, false) => 1.0 - view.probabilities(cell).handwritten,
        };
        let mut rules = self.options.rules.unwrap_or_default().to_vec();
        rules.extend(kinds.iter().map(|&kind| Rule::from(kind)));
        if let Houses::Regions(regions) = &self.drawn.houses {
            rules.push(regions.clone());
        }
        Hypothesis::new(givens_and_changes(view, shape, given_probability), rules, cages)
    }

    /// The result of the first hypothesis that can be corrected.
    fn first_corrected(
        &self,
        hypotheses: &[Hypothesis],
        suggested: &Suggestions,
    ) -> Option<GridResult> {
        for hypothesis in hypotheses {
            match hypothesis.search() {
                SearchResult::Found(reading) => return Some(self.proper(reading)),
                // A later hypothesis would let a player's digits decide a doubtful sum.
                SearchResult::Ambiguous if self.drawn.cages.is_some() => {
                    return Some(GridResult::illegible(hypothesis));
                }
                _ => {}
            }
        }
        suggested.choices().iter().find_map(|kinds| self.without_givens(kinds))
    }

    /// The result for a killer that is proper if all its digits are a player's, some of them wrong.
    fn without_givens(&self, kinds: &[RuleKind]) -> Option<GridResult> {
        self.drawn.cages.as_ref()?;
        let hypothesis = self.hypothesis(kinds, &Vec::from_iter(self.view.shape().cells()));
        let SearchResult::Found(reading) = hypothesis.search() else { return None };
        // If many digits disagreed with the solution, it would be the cages that were misread.
        let wrong =
            self.view.digits().filter(|&(cell, digit)| reading.solution.get(cell) != Some(digit));
        (wrong.count() <= 1 + self.view.digits().count() / 4).then(|| self.proper(reading))
    }

    fn proper(
        &self,
        ProperReading { transcript, solution, corrections }: ProperReading,
    ) -> GridResult {
        self.result(transcript, Some(solution), corrections.iter().map(Change::to_string).collect())
    }

    fn improper(&self, hypothesis: &Hypothesis) -> GridResult {
        self.result(hypothesis.likeliest_reading(), None, Vec::new())
    }

    fn result(
        &self,
        transcript: Transcript,
        solution: Option<Grid>,
        corrections: Vec<String>,
    ) -> GridResult {
        let notes = PlayerNotes::read(self.level, self.view, &transcript.givens, solution.as_ref());
        let is_assumed = |kind: &RuleKind| {
            self.options.rules.is_none() && self.drawn.suggested.all().contains(kind)
        };
        let assumed_rules =
            transcript.rules.iter().map(|rule| rule.kind).filter(is_assumed).collect();
        GridResult::Read(Reading { transcript, solution, corrections, assumed_rules, notes })
    }

    fn with_broken_regions(
        &self,
        hypothesis: &Hypothesis,
        regions: &Rule,
        first_cells: &[Cell],
    ) -> GridResult {
        let (mut transcript, mut doubts) = (hypothesis.likeliest_reading(), hypothesis.doubts());
        transcript.rules.push(regions.clone());
        doubts.regions.extend(first_cells);
        GridResult::Illegible(transcript, doubts)
    }
}

/// The first proper hypothesis, or a later one that attributes many more of its givens to the
/// player.
fn sparsest_proper<'a>(hypotheses: &'a [Hypothesis<'a>]) -> Option<&'a Hypothesis<'a>> {
    /// The later hypothesis must drop more than this many givens for each one that it adds.
    const DROPPED_PER_ADDED_GIVEN: usize = 4;
    let extra_givens = |a: &Hypothesis, b: &Hypothesis| {
        a.givens.filled().filter(|&(cell, _)| b.givens[cell].is_none()).count()
    };
    let proper = hypotheses.iter().filter(|hypothesis| hypothesis.is_proper());
    proper.reduce(|best, other| {
        if extra_givens(best, other) > DROPPED_PER_ADDED_GIVEN * extra_givens(other, best) {
            other
        } else {
            best
        }
    })
}
