//! The steps of a hint, cut into what each key shows.

use sudoku::Alphabet;
use sudoku::printer::{Detail, Look, Narration};

use crate::cli::answer::Steps;
use crate::cli::terminal::Size;

/// The question, and one line of what came before.
const RESERVED_ROWS: usize = 2;

pub(crate) struct PagedStep {
    /// More and more of the step, a screenful at most each time.
    pub(crate) pages: Vec<String>,
    /// How many of the parts do not yet say what the step does.
    pub(crate) preview_count: usize,
    /// What it does, for a player who goes on from a teaser.
    pub(crate) effect: String,
    /// A sentence that says how many steps follow, if any do.
    pub(crate) steps_after: Option<String>,
}

pub(super) fn paginate(
    view: &Steps,
    alphabet: &Alphabet,
    grid_look: Option<Look>,
    size: Size,
) -> Vec<PagedStep> {
    let narration = view.narration(alphabet).columns(size.columns);
    let paginate_step = |index| {
        let preview_details =
            [Detail::Place, Detail::Technique].into_iter().filter(|&detail| detail >= view.detail);
        let mut pages = Vec::from_iter(
            preview_details.map(|detail| step_text(narration.detail(detail), index, None)),
        );
        let preview_count = pages.len();
        let whole = narration.detail(Detail::Whole);
        let prose = step_text(whole, index, None);
        let with_grid = step_text(whole, index, grid_look);
        pages.extend(split_into_pages(&prose, &with_grid[prose.len()..], size.rows));
        let mut effect = Vec::new();
        narration.append_effect(&mut effect, index);
        let effect = String::from_utf8_lossy(&effect).into_owned();
        PagedStep { pages, preview_count, effect, steps_after: narration.steps_after(index) }
    };
    (0..view.steps.len()).map(paginate_step).collect()
}

fn step_text(narration: Narration, index: usize, grid_look: Option<Look>) -> String {
    let mut text = Vec::new();
    narration.append_step(&mut text, index, grid_look);
    String::from_utf8_lossy(&text).into_owned()
}

/// The words may be cut anywhere, but the grid stays in one piece.
fn split_into_pages(prose: &str, grid: &str, rows: usize) -> Vec<String> {
    let rows_per_page = rows.saturating_sub(RESERVED_ROWS).max(1);
    let lines: Vec<&str> = prose.split_inclusive('\n').collect();
    let mut pages: Vec<String> = lines.chunks(rows_per_page).map(|lines| lines.concat()).collect();
    match pages.last_mut() {
        Some(last) if last.lines().count() + grid.lines().count() <= rows_per_page => *last += grid,
        _ => pages.push(grid.into()),
    }
    pages
}
