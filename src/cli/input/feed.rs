//! Batches of puzzles, which fill across files but never wait on a pipe to fill.

use std::iter::Peekable;
use std::num::NonZeroUsize;
use std::sync::Arc;

use sudoku::Shape;
use sudoku::parser::{Entry, Event, ReadOptions};

use super::any_reader::AnyReader;
use super::inputs::Inputs;
use super::source::Source;
use crate::cli::pipeline::Supply;
use crate::cli::terminal::stdin_is_ready_soon;

/// A larger puzzle counts as this many 9x9 ones, since it takes so much longer.
const LARGE_PUZZLE_WEIGHT: usize = 256;

#[derive(Default)]
pub(crate) struct Batch {
    items: Vec<Event>,
    /// Each source, and the index of its first item.
    sources: Vec<(Arc<Source>, usize)>,
    /// It is known to hold the run's only puzzle.
    pub(crate) is_lone: bool,
}

impl Batch {
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn entries(&self) -> Vec<&Entry> {
        let mut entries = Vec::with_capacity(self.items.len());
        entries.extend(self.items.iter().filter_map(|item| match item {
            Event::Puzzle(entry) => Some(entry),
            _ => None,
        }));
        entries
    }

    pub(crate) fn by_source(&self) -> impl Iterator<Item = (&Arc<Source>, &[Event])> {
        let ends = self.sources.iter().skip(1).map(|&(_, start)| start).chain([self.items.len()]);
        self.sources
            .iter()
            .zip(ends)
            .map(|((source, start), end)| (source, &self.items[*start..end]))
    }
}

struct Open {
    source: Arc<Source>,
    reader: AnyReader,
    may_block: bool,
    /// The last item was a puzzle up to 9x9. More of its kind are likely, and are taken together.
    has_small_puzzles: bool,
    /// An item that was read to see whether there is one.
    peeked: Option<Event>,
}

impl Open {
    fn would_block(&self) -> bool {
        self.may_block && self.peeked.is_none() && self.reader.ready() == 0
    }
}

pub(crate) struct Feed {
    sources: Peekable<Box<dyn Iterator<Item = Source> + Send>>,
    options: ReadOptions,
    open: Option<Open>,
    /// Whether the next batch is the first, and it matters if its puzzle is alone.
    watches_for_lone: bool,
    has_more: bool,
}

impl Feed {
    pub(crate) fn new(mut inputs: Inputs, watches_for_lone: bool) -> Self {
        let sources = inputs.take_sources().peekable();
        Self { sources, options: inputs.options, open: None, watches_for_lone, has_more: false }
    }

    /// Adds to the batch from the open source, and returns the weight still wanted.
    fn read_open(&mut self, batch: &mut Batch, mut wanted: usize) -> usize {
        let Some(open) = &mut self.open else { return wanted };
        let start = batch.items.len();
        let source = open.source.clone();
        batch.items.extend(open.peeked.take());
        wanted = wanted.saturating_sub(batch.items.len() - start);
        while let Some(room) = NonZeroUsize::new(wanted) {
            if open.would_block() && !batch.items.is_empty() {
                wanted = 0;
                break;
            }
            let most = if open.has_small_puzzles { room } else { NonZeroUsize::MIN };
            let count = open.reader.next_events(&mut batch.items, most);
            let Some(last) = batch.items.last().filter(|_| count > 0) else {
                self.open = None;
                break;
            };
            let size =
                if let Event::Puzzle(entry) = last { entry.puzzle.shape().size() } else { 0 };
            open.has_small_puzzles = (1..=Shape::CLASSIC.size()).contains(&size);
            let is_large = size > Shape::CLASSIC.size();
            wanted = wanted.saturating_sub(if is_large { LARGE_PUZZLE_WEIGHT } else { count });
            // A batch that is nearly full ends with this read, so that the next gets a whole one.
            wanted = if 3 * wanted < count { 0 } else { wanted };
        }
        if batch.items.len() > start {
            batch.sources.push((source, start));
        }
        wanted
    }

    /// Opens the next source if there is one, and if that cannot keep the batch waiting.
    fn open_next(&mut self, batch: &mut Batch) -> bool {
        let may_wait = batch.items.is_empty();
        let Some(source) = self.sources.next_if(|source| may_wait || !source.may_block()) else {
            return false;
        };
        let source = Arc::new(source);
        match source.open(&self.options) {
            Ok(reader) => {
                self.open = Some(Open {
                    may_block: source.may_block(),
                    source,
                    reader,
                    has_small_puzzles: false,
                    peeked: None,
                })
            }
            Err(error) => {
                batch.sources.push((source, batch.items.len()));
                batch.items.push(Event::Error(error));
            }
        }
        true
    }

    fn is_at_end(&mut self) -> bool {
        if let Some(open) = &mut self.open {
            if open.would_block() && !stdin_is_ready_soon() {
                return false;
            }
            open.peeked = open.reader.next_event();
            self.open.take_if(|open| open.peeked.is_none());
        }
        self.open.is_none() && self.sources.peek().is_none()
    }
}

impl Supply for Feed {
    type Batch = Batch;

    fn next_batch(&mut self, size: usize) -> Option<Batch> {
        let mut batch = Batch { items: Vec::with_capacity(size), ..Batch::default() };
        let mut wanted = size;
        loop {
            wanted = self.read_open(&mut batch, wanted);
            if wanted == 0 || batch.len() >= size || !self.open_next(&mut batch) {
                break;
            }
        }
        let results = batch.items.iter().filter(|it| !matches!(it, Event::Note(_))).take(2).count();
        batch.is_lone = self.watches_for_lone && results == 1 && self.is_at_end();
        self.watches_for_lone &= results == 0;
        self.has_more = self.open.as_ref().is_some_and(|open| !open.would_block())
            || self.sources.peek().is_some();
        (batch.len() > 0).then_some(batch)
    }

    fn has_more(&self) -> bool {
        self.has_more
    }
}
