//! The steps of a hint, cut into what each key shows.

use sudoku::Alphabet;
use sudoku::printer::{Detail, Look, Narration};

use crate::cli::answer::Steps;
use crate::cli::terminal::Size;

/// The question, and one line of what came before.
const ROWS_KEPT_FREE: usize = 2;

pub(crate) struct Told {
    /// More and more of the step, a screenful at most each time.
    pub(crate) parts: Vec<String>,
    /// How many of the parts do not yet say what the step does.
    pub(crate) teasers: usize,
    /// What it does, for a player who goes on from a teaser.
    pub(crate) outcome: String,
    /// A sentence that says how many steps follow, if any do.
    pub(crate) steps_after: Option<String>,
}

pub(super) fn lesson(
    view: &Steps,
    alphabet: &Alphabet,
    grids: Option<Look>,
    size: Size,
) -> Vec<Told> {
    let narration = view.narration(alphabet).columns(size.columns);
    let tell = |index| {
        let teasers =
            [Detail::Place, Detail::Technique].into_iter().filter(|&it| it >= view.detail);
        let mut parts = Vec::from_iter(teasers.map(|it| text(narration.detail(it), index, None)));
        let (teasers, whole) = (parts.len(), narration.detail(Detail::Whole));
        let (words, with_grid) = (text(whole, index, None), text(whole, index, grids));
        parts.extend(screenfuls(&words, &with_grid[words.len()..], size.rows));
        let mut outcome = Vec::new();
        narration.append_effect(&mut outcome, index);
        let outcome = String::from_utf8_lossy(&outcome).into_owned();
        Told { parts, teasers, outcome, steps_after: narration.steps_after(index) }
    };
    (0..view.steps.len()).map(tell).collect()
}

fn text(narration: Narration, index: usize, grids: Option<Look>) -> String {
    let mut text = Vec::new();
    narration.append_step(&mut text, index, grids);
    String::from_utf8_lossy(&text).into_owned()
}

/// The words may be cut anywhere, but the grid stays in one piece.
fn screenfuls(words: &str, grid: &str, rows: usize) -> Vec<String> {
    let room = rows.saturating_sub(ROWS_KEPT_FREE).max(1);
    let lines: Vec<&str> = words.split_inclusive('\n').collect();
    let mut parts: Vec<String> = lines.chunks(room).map(|lines| lines.concat()).collect();
    match parts.last_mut() {
        Some(last) if last.lines().count() + grid.lines().count() <= room => *last += grid,
        _ => parts.push(grid.into()),
    }
    parts
}
