//! Reads the sources into batches. A batch may span several files, but a batch that already has an
//! event never waits for a pipe.

use std::iter::Peekable;
use std::num::NonZeroUsize;
use std::sync::Arc;

use sudoku::Shape;
use sudoku::parser::{Entry, Event, ReadError, ReadOptions};

use super::any_reader::AnyReader;
use super::inputs::Inputs;
use super::source::Source;
use crate::cli::pipeline::BatchSource;
use crate::cli::terminal::stdin_is_ready_soon;

/// A puzzle larger than 9x9 counts as this many 9x9 puzzles, since it takes far longer to solve.
const LARGE_PUZZLE_WEIGHT: usize = 256;

/// Consecutive events from the reader: puzzles, errors and notes.
#[derive(Default)]
pub(crate) struct Batch {
    events: Vec<Event>,
    /// Each source, and the index of its first event.
    sources: Vec<(Arc<Source>, usize)>,
    /// The number of puzzles in the whole run, if this batch is known to hold them all.
    pub(crate) short_run_puzzles: Option<usize>,
}

impl Batch {
    pub(crate) fn len(&self) -> usize {
        self.events.len()
    }

    pub(crate) fn entries(&self) -> Vec<&Entry> {
        let mut entries = Vec::with_capacity(self.events.len());
        entries.extend(self.events.iter().filter_map(|event| match event {
            Event::Puzzle(entry) => Some(entry),
            _ => None,
        }));
        entries
    }

    pub(crate) fn by_source(&self) -> impl Iterator<Item = (&Arc<Source>, &[Event])> {
        let ends = self.sources.iter().skip(1).map(|&(_, start)| start).chain([self.events.len()]);
        self.sources
            .iter()
            .zip(ends)
            .map(|((source, start), end)| (source, &self.events[*start..end]))
    }
}

/// The source that is being read.
struct CurrentSource {
    source: Arc<Source>,
    reader: AnyReader,
    may_block: bool,
    /// Whether the last event was a puzzle of at most 9x9. More of those are then likely, so many
    /// events are read in one call.
    has_small_puzzles: bool,
    /// An event that was read ahead to find out whether the source has ended.
    peeked: Option<Event>,
}

impl CurrentSource {
    fn would_block(&self) -> bool {
        self.may_block && self.peeked.is_none() && self.reader.ready() == 0
    }
}

/// The batch source of every command that reads puzzles. It opens one input at a time.
pub(crate) struct BatchReader {
    sources: Peekable<Box<dyn Iterator<Item = Source> + Send>>,
    options: ReadOptions,
    current: Option<CurrentSource>,
    /// A run of up to this many puzzles is short. It is read as one batch, so that they can be
    /// counted first. This is 0 once a puzzle has been passed on.
    max_short_run: usize,
    has_more: bool,
}

impl BatchReader {
    pub(crate) fn new(mut inputs: Inputs, max_short_run: usize) -> Self {
        let sources = inputs.take_sources().peekable();
        Self { sources, options: inputs.options, current: None, max_short_run, has_more: false }
    }

    /// Adds events from the current source to the batch. `wanted` and the return value are the room
    /// left in the batch, counted in 9x9 puzzles.
    fn read_current(&mut self, batch: &mut Batch, mut wanted: usize) -> usize {
        let Some(current) = &mut self.current else { return wanted };
        let start = batch.events.len();
        let source = current.source.clone();
        batch.events.extend(current.peeked.take());
        wanted = wanted.saturating_sub(batch.events.len() - start);
        while let Some(room) = NonZeroUsize::new(wanted) {
            if current.would_block() && !batch.events.is_empty() {
                wanted = 0;
                break;
            }
            let max_events = if current.has_small_puzzles { room } else { NonZeroUsize::MIN };
            let count = current.reader.next_events(&mut batch.events, max_events);
            let Some(last) = batch.events.last().filter(|_| count > 0) else {
                self.current = None;
                break;
            };
            let cells =
                if let Event::Puzzle(entry) = last { entry.puzzle.shape().cell_count() } else { 0 };
            current.has_small_puzzles = (1..=Shape::CLASSIC.cell_count()).contains(&cells);
            let is_large = cells > Shape::CLASSIC.cell_count();
            wanted = wanted.saturating_sub(if is_large { LARGE_PUZZLE_WEIGHT } else { count });
            // A nearly full batch ends here, so that the next batch starts with a full-sized read.
            if 3 * wanted < count {
                wanted = 0;
            }
        }
        if batch.events.len() > start {
            batch.sources.push((source, start));
        }
        wanted
    }

    /// Opens the next source, unless there is none or it could block a batch that already has
    /// events. Returns whether a source was taken.
    fn open_next(&mut self, batch: &mut Batch) -> bool {
        let can_wait = batch.events.is_empty();
        let Some(source) = self.sources.next_if(|source| can_wait || !source.may_block()) else {
            return false;
        };
        let source = Arc::new(source);
        match source.open(&self.options) {
            Ok(reader) => {
                self.current = Some(CurrentSource {
                    may_block: source.may_block(),
                    source,
                    reader,
                    has_small_puzzles: false,
                    peeked: None,
                })
            }
            Err(error) => {
                batch.sources.push((source, batch.events.len()));
                batch.events.push(Event::Error(error));
            }
        }
        true
    }

    /// Adds about `size` events to the batch, or fewer if the input ends or would block.
    fn fill(&mut self, batch: &mut Batch, size: usize) {
        let full_length = batch.len() + size;
        let mut wanted = size;
        loop {
            wanted = self.read_current(batch, wanted);
            if wanted == 0 || batch.len() >= full_length || !self.open_next(batch) {
                break;
            }
        }
    }

    /// Reads on, to learn whether the run is short. If it is, the batch gets all of it.
    fn count_short_run(&mut self, batch: &mut Batch) {
        let is_puzzle = |event: &&Event| {
            matches!(event, Event::Puzzle(_) | Event::Error(ReadError::Invalid(_)))
        };
        let (mut puzzles, mut counted_events) = (0, 0);
        while counted_events < batch.len() {
            puzzles += batch.events[counted_events..].iter().filter(is_puzzle).count();
            counted_events = batch.len();
            if puzzles <= self.max_short_run && self.is_at_end() {
                batch.short_run_puzzles = Some(puzzles);
            } else if puzzles < self.max_short_run {
                self.fill(batch, 1);
            }
        }
        if puzzles > 0 {
            self.max_short_run = 0;
        }
    }

    /// Whether all input is known to have been read.
    fn is_at_end(&mut self) -> bool {
        if let Some(current) = &mut self.current {
            if current.would_block() && !stdin_is_ready_soon() {
                return false;
            }
            current.peeked = current.reader.next_event();
            self.current.take_if(|current| current.peeked.is_none());
        }
        self.current.is_none() && self.sources.peek().is_none()
    }
}

impl BatchSource for BatchReader {
    type Batch = Batch;

    fn next_batch(&mut self, size: usize) -> Option<Batch> {
        let mut batch = Batch { events: Vec::with_capacity(size), ..Batch::default() };
        self.fill(&mut batch, size);
        if self.max_short_run > 0 {
            self.count_short_run(&mut batch);
        }
        self.has_more = self.current.as_ref().is_some_and(|current| !current.would_block())
            || self.sources.peek().is_some();
        (batch.len() > 0).then_some(batch)
    }

    fn has_more(&self) -> bool {
        self.has_more
    }
}
