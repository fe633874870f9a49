//! The cells of a line among any brackets, commas and words, given a guess at the symbol for a blank.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::parser::input::FOREIGN;
use crate::parser::thresholds::{BLANKS_TRIED, FEWEST_BLANKS, FEWEST_GIVENS};

/// The least piece of a line that may be a cell: a digit, another character, or a word such as
/// `None`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Atom<'a> {
    Digit(u8),
    Mark(u8),
    Word(&'a [u8]),
}

impl fmt::Display for Atom<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Digit(digit) => write!(f, "{digit}"),
            Self::Mark(FOREIGN) => f.write_str("a symbol beyond ASCII"),
            Self::Mark(mark) => write!(f, "'{}'", mark.escape_ascii()),
            Self::Word(word) => write!(f, "'{}'", word.escape_ascii()),
        }
    }
}

/// Digits belong to a name such as `r1` or `int8`, but not to a row such as `53oo7oooo`.
pub(crate) fn atoms(text: &[u8]) -> Vec<Atom<'_>> {
    let single = |&byte: &u8| {
        if byte.is_ascii_digit() { Atom::Digit(byte - b'0') } else { Atom::Mark(byte) }
    };
    let mut atoms = Vec::new();
    for word in text.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric()) {
        let mut letters = word.iter().filter(|byte| byte.is_ascii_alphabetic());
        let is_name =
            matches!(word, [b'A'..=b'z', b'0'..=b'9'] | [b'A'..=b'z', b'0'..=b'9', b'0'..=b'9']);
        if is_name || letters.next().is_some_and(|first| letters.any(|other| other != first)) {
            atoms.push(Atom::Word(word));
        } else {
            atoms.extend(word.iter().map(single));
        }
    }
    atoms
}

/// The atoms that are common in a passage.
pub(crate) struct Vocabulary<'a> {
    /// The words that may wrap each given, as `Just` does.
    wrappers: BTreeSet<&'a [u8]>,
    pub(crate) blanks: Vec<Atom<'a>>,
}

impl<'a> Vocabulary<'a> {
    pub(crate) fn of(lines: &[Vec<Atom<'a>>]) -> Self {
        let mut counts = BTreeMap::<Atom, usize>::new();
        let others = lines
            .iter()
            .flatten()
            .filter(|atom| !matches!(atom, Atom::Digit(_) | Atom::Mark(b' ' | b'\t')));
        others.for_each(|&atom| *counts.entry(atom).or_default() += 1);
        let mut common: Vec<_> =
            counts.into_iter().filter(|counted| counted.1 >= FEWEST_GIVENS).collect();
        common.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let word = |&(atom, _): &(Atom<'a>, usize)| {
            if let Atom::Word(word) = atom { Some(word) } else { None }
        };
        let blanks = common
            .iter()
            .filter(|counted| counted.1 >= FEWEST_BLANKS)
            .map(|counted| counted.0)
            .take(BLANKS_TRIED);
        Self {
            wrappers: common.iter().filter_map(word).collect(),
            blanks: [Atom::Digit(0)].into_iter().chain(blanks).collect(),
        }
    }

    /// The longest stretch of cells that no rare word, assignment or comment interrupts.
    pub(crate) fn cells(&self, atoms: &[Atom], blank: Atom) -> CellRun {
        let is_rare =
            |mark: u8| atoms.iter().filter(|&&atom| atom == Atom::Mark(mark)).nth(2).is_none();
        let breaks: Vec<u8> = b"=:#%/".iter().copied().filter(|&mark| is_rare(mark)).collect();
        let (mut longest, mut current, mut marks) = (CellRun::default(), CellRun::default(), 0);
        for (nth, &atom) in atoms.iter().enumerate() {
            let value = match atom {
                _ if atom == blank => Some(0),
                Atom::Digit(0) => Some(STRAY_ZERO),
                Atom::Digit(digit) => Some(digit),
                _ => None,
            };
            let is_arrow = atoms.get(nth + 1) == Some(&Atom::Mark(b'>'));
            match (value, atom) {
                (Some(value), _) => {
                    current.cells.push(WrappedCell { value, marks: std::mem::take(&mut marks) })
                }
                (_, Atom::Word(word)) if self.wrappers.contains(word) => {}
                (_, Atom::Mark(mark)) if is_arrow || !breaks.contains(&mark) => {
                    marks |= 1 << (mark & 127)
                }
                _ => {
                    longest.has_words |= matches!(atom, Atom::Word(_));
                    longest.keep_longer(std::mem::take(&mut current));
                }
            }
        }
        longest.keep_longer(current);
        longest
    }
}

/// A zero where blanks are written otherwise. No grid that has one is read.
pub(crate) const STRAY_ZERO: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(crate) struct WrappedCell {
    /// 0 for a blank.
    pub(crate) value: u8,
    /// A bit for each ASCII mark between the cell before and this one.
    pub(crate) marks: u128,
}

impl WrappedCell {
    pub(crate) fn follows_bracket(self) -> bool {
        b"[](){}\"'".iter().any(|&mark| self.marks >> mark & 1 == 1)
    }
}

#[derive(Default)]
pub(crate) struct CellRun {
    pub(crate) cells: Vec<WrappedCell>,
    /// Its line has rare words too.
    pub(crate) has_words: bool,
}

impl CellRun {
    fn keep_longer(&mut self, other: Self) {
        if other.cells.len() >= self.cells.len() {
            self.cells = other.cells;
        }
    }

    pub(crate) fn has_digits(&self) -> bool {
        self.cells.iter().any(|cell| cell.value != 0)
    }
}
