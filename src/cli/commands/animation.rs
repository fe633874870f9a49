//! A search on the screen, at a pace that keys can change.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use sudoku::parser::Entry;
use sudoku::printer::{Figure, Look, wrap};
use sudoku::{Alphabet, Cell, Digit, Grid};

use crate::cli::terminal::{self, Keyboard, Screen};

/// Steps a second, at first and at most. Each key doubles or halves them.
const FIRST_PACE: u32 = 32;
const FASTEST_PACE: u32 = 1 << 24;

/// Until a key is pressed, the pace doubles this often, so that any search comes to an end.
const QUICKENING: Duration = Duration::from_secs(2);

/// At a faster pace, a frame holds several steps.
const MOST_FRAMES_A_SECOND: u32 = 32;

const KEYS: &str = "[+] faster, [-] slower, [space] pause, [n] one step, [q] quit";

pub(super) struct Animation<'a> {
    entry: &'a Entry,
    look: Look,
    grid: Grid,
    written: u64,
    rubbed_out: u64,
    blanks: u64,
    has_solution: bool,
    pace: u32,
    /// When the pace doubles next, unless the viewer has taken over.
    quickens_at: Option<Instant>,
    is_paused: bool,
    /// The steps that may pass before the next frame.
    steps_unseen: u32,
    last_frame: Instant,
    keyboard: Option<Keyboard>,
    screen: Screen,
}

/// Such as `r1c2=1`, or `r1c2=.` for a digit that is taken back.
pub(super) fn step_text(cell: Cell, digit: Option<Digit>, alphabet: &Alphabet) -> String {
    format!("{cell}={}", digit.map_or(".".into(), |digit| alphabet.symbol(digit)))
}

impl<'a> Animation<'a> {
    pub(super) fn start(entry: &'a Entry, look: Look) -> io::Result<Self> {
        let (grid, screen) = (entry.puzzle.givens().clone(), Screen::new());
        Ok(Self {
            entry,
            look,
            blanks: (grid.shape().cells().count() - grid.filled().count()) as u64,
            grid,
            written: 0,
            rubbed_out: 0,
            has_solution: false,
            pace: FIRST_PACE,
            quickens_at: Some(Instant::now() + QUICKENING),
            is_paused: false,
            steps_unseen: 0,
            last_frame: Instant::now(),
            keyboard: terminal::has_keyboard().then(Keyboard::open).transpose()?,
            screen,
        })
    }

    /// Takes a step of the search, and holds the search up if a frame is due. It breaks on `q`.
    pub(super) fn step(&mut self, cell: Cell, digit: Option<Digit>) -> io::Result<ControlFlow<()>> {
        self.grid.set(cell, digit);
        *if digit.is_some() { &mut self.written } else { &mut self.rubbed_out } += 1;
        self.has_solution |= self.written - self.rubbed_out == self.blanks;
        if let Some(left) = self.steps_unseen.checked_sub(1) {
            self.steps_unseen = left;
            return Ok(ControlFlow::Continue(()));
        }
        loop {
            self.screen.draw(&self.frame(&step_text(cell, digit, &self.entry.alphabet)))?;
            let key = self.wait();
            self.quickens_at.take_if(|_| key.is_some());
            match key {
                Some('+' | '=' | 'f') => self.quicken(),
                Some('-' | '_' | 's') => self.pace = self.pace.div_ceil(2),
                Some(' ' | 'p') => self.is_paused ^= true,
                Some('n') => {
                    self.is_paused = true;
                    break;
                }
                Some('q') => return Ok(ControlFlow::Break(())),
                None if !self.is_paused => {
                    self.steps_unseen = self.steps_in_a_frame() - 1;
                    break;
                }
                _ => {}
            }
        }
        self.last_frame = Instant::now();
        if self.quickens_at.is_some_and(|due| due <= self.last_frame) {
            self.quickens_at = Some(self.last_frame + QUICKENING);
            self.quicken();
        }
        Ok(ControlFlow::Continue(()))
    }

    fn quicken(&mut self) {
        self.pace = FASTEST_PACE.min(2 * self.pace);
    }

    fn steps_in_a_frame(&self) -> u32 {
        self.pace.div_ceil(MOST_FRAMES_A_SECOND)
    }

    /// Waits for a key, or until the frame's time is over.
    fn wait(&mut self) -> Option<char> {
        let length = Duration::from_secs(self.steps_in_a_frame().into()) / self.pace;
        let left = if self.is_paused {
            Duration::MAX
        } else {
            length.saturating_sub(self.last_frame.elapsed())
        };
        let Some(keyboard) = &mut self.keyboard else {
            std::thread::sleep(left);
            return None;
        };
        keyboard.key(left)
    }

    fn frame(&self, step: &str) -> String {
        let Self { entry, written, rubbed_out, pace, .. } = self;
        let mut grid = Vec::new();
        Figure::new(&entry.puzzle)
            .filled(&self.grid)
            .alphabet(&entry.alphabet)
            .append_grid(&mut grid, self.look);
        let paused = if self.is_paused { ", paused" } else { "" };
        let keys = if self.keyboard.is_some() { KEYS } else { "" };
        let aim =
            if self.has_solution { "A solution is found; now looking for a second." } else { "" };
        let words = format!(
            "{step}; {written} written, {rubbed_out} taken back; {pace} steps/s{paused}\n{keys}\n{aim}"
        );
        // The words come first, since a large grid may not fit.
        format!(
            "{}\n{}",
            wrap(&(words + "\n"), terminal::size().columns),
            String::from_utf8_lossy(&grid)
        )
    }
}
