//! Splits the steps of a hint into pages, one for each key press.

use sudoku::Alphabet;
use sudoku::printer::{Detail, Look, Narration};

use crate::cli::answer::Steps;
use crate::cli::terminal::Size;

/// The rows left free on each page: one for the prompt, and one for the end of the previous page.
const RESERVED_ROWS: usize = 2;

/// One step of a hint, ready for the pager.
pub(crate) struct PagedStep {
    /// Each page reveals more of the step, and fits on the screen.
    pub(crate) pages: Vec<String>,
    /// How many of the first pages are previews, which say only where to look or which technique to
    /// use.
    pub(crate) preview_count: usize,
    /// What the step does. It is shown to a player who skips to the next step from a preview.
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

/// Splits a step into pages. The prose may break at any line, but the grid stays on one page.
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
