//! Choosing among the members of a JSON object or an XML element: the puzzle, not what is beside it.

use crate::parser::Finding;
use crate::parser::error::{Fault, Span};
use crate::parser::source::characters::Meaning;

/// The deepest nesting that is read.
pub(crate) const DEPTH_LIMIT: usize = 64;

/// An object with more records than this is a collection, and they are passed on as they come.
const MOST_HELD: usize = 4;

/// The objects that are open, the innermost last.
#[derive(Default)]
pub(crate) struct Objects {
    open: Vec<Object>,
    /// The records that no object holds back.
    pub(crate) records: Vec<Finding>,
}

#[derive(Default)]
struct Object {
    /// The role of the member being read.
    role: Meaning,
    held: Vec<(Meaning, Finding)>,
    is_collection: bool,
    variant: Option<(Fault, u64, usize)>,
}

impl Objects {
    pub(crate) fn open(&mut self) {
        self.open.push(Object::default());
    }

    /// Starts a member of the innermost object.
    pub(crate) fn member(&mut self, name: &[u8]) {
        let Some(object) = self.open.last_mut() else { return };
        object.role = Meaning::of(name);
    }

    /// Notes that the current member has something in it, at this place.
    pub(crate) fn has_content(&mut self, line: u64, indent: usize) {
        for object in &mut self.open {
            if let Meaning::Variant(feature) = object.role {
                object.variant.get_or_insert((Fault::Variant(feature), line, indent));
            }
        }
    }

    /// Whether the current member is a solution or the like, and need not be read.
    pub(crate) fn is_skipping(&self) -> bool {
        self.open
            .iter()
            .any(|object| matches!(object.role, Meaning::Solution | Meaning::Variant(_)))
    }

    pub(crate) fn add(&mut self, record: Finding) {
        self.add_at(self.open.len(), record);
    }

    fn add_at(&mut self, depth: usize, record: Finding) {
        let Some(depth) = self.open[..depth].iter().rposition(|object| !object.is_collection)
        else {
            return self.records.push(record);
        };
        let object = &mut self.open[depth];
        object.held.push((object.role, record));
        if object.held.len() > MOST_HELD {
            object.is_collection = true;
            std::mem::take(&mut object.held)
                .into_iter()
                .for_each(|(_, record)| self.add_at(depth, record));
        }
    }

    pub(crate) fn close(&mut self) {
        let Some(Object { mut held, variant, .. }) = self.open.pop() else { return };
        if let Some((fault, line, indent)) = variant {
            return self.add(Err(Span { bytes: b"", line, indent }.error(0, fault)));
        }
        if held.iter().any(|(role, _)| *role == Meaning::Puzzle) {
            held.retain(|(role, _)| *role == Meaning::Puzzle);
        }
        let givens =
            |record: &Finding| record.as_ref().ok().map(|entry| entry.puzzle.givens().clone());
        let unfinished: Vec<_> = held
            .iter()
            .filter_map(|(_, record)| givens(record))
            .filter(|grid| !grid.is_full())
            .collect();
        let is_solution = |record: &Finding| {
            givens(record).is_some_and(|grid| {
                grid.is_full() && unfinished.iter().any(|puzzle| grid.extends(puzzle))
            })
        };
        held.into_iter()
            .filter(|(_, record)| !is_solution(record))
            .for_each(|(_, record)| self.add(record));
    }

    /// Lets go of what is held, when the input breaks off.
    pub(crate) fn close_all(&mut self) {
        while !self.open.is_empty() {
            self.close();
        }
    }
}
