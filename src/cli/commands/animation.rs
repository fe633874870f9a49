//! Animates a search on the screen, at a speed that keys can change.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use sudoku::parser::Entry;
use sudoku::printer::{Figure, Look, wrap};
use sudoku::{Alphabet, Cell, Digit, Grid};

use crate::cli::terminal::{self, Keyboard, Screen};

/// Speeds are in steps per second. A key press doubles or halves the speed.
const INITIAL_SPEED: u32 = 32;
const MAX_SPEED: u32 = 1 << 24;

/// Until a key is pressed, the speed doubles this often, so that even a long search ends.
const SPEED_UP_INTERVAL: Duration = Duration::from_secs(2);

/// At a higher speed, each frame covers several steps.
const MAX_FRAMES_PER_SECOND: u32 = 32;

const KEYS: &str = "[+] faster, [-] slower, [space] pause, [n] one step, [q] quit";

pub(super) struct Animation<'a> {
    entry: &'a Entry,
    look: Look,
    grid: Grid,
    written: u64,
    erased: u64,
    blanks: u64,
    has_solution: bool,
    speed: u32,
    /// When the speed next doubles. It is `None` once the viewer has pressed a key.
    next_speed_up: Option<Instant>,
    is_paused: bool,
    /// The number of steps to skip before the next frame is drawn.
    steps_until_frame: u32,
    last_frame: Instant,
    keyboard: Option<Keyboard>,
    screen: Screen,
}

/// A step as text, such as `r1c2=1`, or `r1c2=.` for a digit that is taken back.
pub(super) fn step_text(cell: Cell, digit: Option<Digit>, alphabet: &Alphabet) -> String {
    format!("{cell}={}", digit.map_or(".".into(), |digit| alphabet.symbol(digit)))
}

impl<'a> Animation<'a> {
    pub(super) fn start(entry: &'a Entry, look: Look) -> io::Result<Self> {
        let grid = entry.puzzle.givens().clone();
        let screen = Screen::new();
        Ok(Self {
            entry,
            look,
            blanks: (grid.shape().cells().count() - grid.filled().count()) as u64,
            grid,
            written: 0,
            erased: 0,
            has_solution: false,
            speed: INITIAL_SPEED,
            next_speed_up: Some(Instant::now() + SPEED_UP_INTERVAL),
            is_paused: false,
            steps_until_frame: 0,
            last_frame: Instant::now(),
            keyboard: terminal::has_keyboard().then(Keyboard::open).transpose()?,
            screen,
        })
    }

    /// Records a step of the search. If a frame is due, this draws it and blocks for the frame's
    /// duration. Returns `Break` when the viewer presses `q`.
    pub(super) fn step(&mut self, cell: Cell, digit: Option<Digit>) -> io::Result<ControlFlow<()>> {
        self.grid.set(cell, digit);
        if digit.is_some() {
            self.written += 1;
        } else {
            self.erased += 1;
        }
        self.has_solution |= self.written - self.erased == self.blanks;
        if let Some(remaining) = self.steps_until_frame.checked_sub(1) {
            self.steps_until_frame = remaining;
            return Ok(ControlFlow::Continue(()));
        }
        loop {
            self.screen.draw(&self.frame(&step_text(cell, digit, &self.entry.alphabet)))?;
            let key = self.wait();
            if key.is_some() {
                self.next_speed_up = None;
            }
            match key {
                Some('+' | '=' | 'f') => self.speed_up(),
                Some('-' | '_' | 's') => self.speed = self.speed.div_ceil(2),
                Some(' ' | 'p') => self.is_paused = !self.is_paused,
                Some('n') => {
                    self.is_paused = true;
                    break;
                }
                Some('q') => return Ok(ControlFlow::Break(())),
                None if !self.is_paused => {
                    self.steps_until_frame = self.steps_per_frame() - 1;
                    break;
                }
                _ => {}
            }
        }
        self.last_frame = Instant::now();
        if self.next_speed_up.is_some_and(|due| due <= self.last_frame) {
            self.next_speed_up = Some(self.last_frame + SPEED_UP_INTERVAL);
            self.speed_up();
        }
        Ok(ControlFlow::Continue(()))
    }

    fn speed_up(&mut self) {
        self.speed = MAX_SPEED.min(2 * self.speed);
    }

    fn steps_per_frame(&self) -> u32 {
        self.speed.div_ceil(MAX_FRAMES_PER_SECOND)
    }

    /// Waits for a key, or until the frame's time is over.
    fn wait(&mut self) -> Option<char> {
        let length = Duration::from_secs(self.steps_per_frame().into()) / self.speed;
        let remaining = if self.is_paused {
            Duration::MAX
        } else {
            length.saturating_sub(self.last_frame.elapsed())
        };
        let Some(keyboard) = &mut self.keyboard else {
            std::thread::sleep(remaining);
            return None;
        };
        keyboard.key(remaining)
    }

    fn frame(&self, step: &str) -> String {
        let Self { entry, written, erased, speed, .. } = self;
        let mut grid = Vec::new();
        Figure::new(&entry.puzzle)
            .filled(&self.grid)
            .alphabet(&entry.alphabet)
            .append_grid(&mut grid, self.look);
        let paused = if self.is_paused { ", paused" } else { "" };
        let keys = if self.keyboard.is_some() { KEYS } else { "" };
        let goal = if self.has_solution {
            "A solution was found. The search is now looking for a second."
        } else {
            ""
        };
        let status_text = format!(
            "{step}; {written} written, {erased} taken back; {speed} steps/s{paused}\n{keys}\n{goal}"
        );
        // The text comes first, since a large grid may not fit on the screen.
        format!(
            "{}\n{}",
            wrap(&(status_text + "\n"), terminal::size().columns),
            String::from_utf8_lossy(&grid)
        )
    }
}
