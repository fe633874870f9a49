//! Classifies a line by the role that it would have in a typed variant. If the line turns out not
//! to be part of a variant, it is treated as ordinary text.

use crate::grid::rules::RuleKind;
use crate::parser::input::{is_number, key_and_value, split_with_offsets, without_comment};
use crate::parser::names;
use crate::parser::names::{StatementStrength, statement};

/// The maximum number of characters in a map label.
pub(crate) const MAX_LABEL_LENGTH: usize = 3;

/// The role of a line in a typed variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleLine {
    Heading(Section),
    /// A heading for rules of one kind, such as `Thermos`. It states nothing itself.
    Subheading,
    /// `rules:` followed by the names of rules.
    Declaration,
    /// One rule, or the size or the boxes.
    Statement(StatementStrength),
    /// A list of cage sums, such as `a=3 b=15`.
    Sums,
}

/// The part of a variant that a heading introduces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Givens,
    Regions,
    Cages,
    Sums,
}

/// The words that may head each section, separated by spaces.
const HEADINGS: [(&str, Section); 4] = [
    ("givens clues", Section::Givens),
    ("regions", Section::Regions),
    ("cages", Section::Cages),
    ("sums totals", Section::Sums),
];

impl RuleLine {
    /// Classifies a line. `has_cells` says that the line also looks like a row of a grid.
    pub(crate) fn classify(text: &[u8], has_cells: bool) -> Option<Self> {
        if !text.iter().any(|byte| byte.is_ascii_alphabetic() || b"=:".contains(byte)) {
            return None;
        }
        let text = without_comment(text).trim_ascii_end();
        if text.iter().any(|byte| b"[{(\"".contains(byte)) {
            return statement::has_cells_in_brackets(text)
                .then_some(Self::Statement(StatementStrength::Below));
        }
        match Self::classify_by_words(text) {
            Some(Self::Statement(StatementStrength::Weak)) if has_cells => None,
            None => is_list_of_sums(text, has_cells).then_some(Self::Sums),
            rule_line => rule_line,
        }
    }

    fn classify_by_words(text: &[u8]) -> Option<Self> {
        let trimmed = text.trim_ascii_start();
        let name = trimmed.strip_suffix(b":").unwrap_or(trimmed);
        let is_one_of = |name: &[u8], list: &str| {
            name.len() < 10
                && list.split(' ').any(|word| name.eq_ignore_ascii_case(word.as_bytes()))
        };
        if let Some(&(_, section)) = HEADINGS.iter().find(|(names, _)| is_one_of(name, names)) {
            return Some(Self::Heading(section));
        }
        let is_plural_of_rule = || {
            name.strip_suffix(b"s")
                .and_then(RuleKind::named)
                .is_some_and(|kind| kind.lists_cells() && kind != RuleKind::CAGE)
        };
        match key_and_value(text) {
            Some((key, _, b"")) if RuleKind::from_misspelt_name(key) == Some(RuleKind::REGIONS) => {
                Some(Self::Heading(Section::Regions))
            }
            _ if is_plural_of_rule() => Some(Self::Subheading),
            Some((key, _, value)) if is_one_of(key, "rules rule variant") => {
                names::is_list_of_rules(key, value).then_some(Self::Declaration)
            }
            _ => {
                let first = text.split(|&byte| byte == b';').next()?;
                let strength = if !statement::is_global_rule(first) {
                    statement::strength(first)
                } else if first.len() < text.len() {
                    Some(StatementStrength::Certain)
                } else {
                    Some(StatementStrength::Below)
                };
                strength.map(Self::Statement)
            }
        }
    }
}

/// One entry in a list of sums.
pub(crate) struct ListedSum<'a> {
    pub(crate) offset: usize,
    pub(crate) label: &'a [u8],
    pub(crate) value: &'a [u8],
}

/// The entries of a line such as `a=3, b = 15`, `a 3 b 15` or `a3,b15`. The `*` that marks a
/// doubtful sum is ignored.
pub(crate) fn listed_sums(text: &[u8]) -> Vec<ListedSum<'_>> {
    let text = without_comment(text);
    let start = match key_and_value(text) {
        Some((key, offset, _)) if key.eq_ignore_ascii_case(b"sums") => offset,
        _ => 0,
    };
    let pieces = split_with_offsets(&text[start..], |byte| b" \t,;=:*".contains(&byte));
    let pieces: Vec<(usize, &[u8])> = pieces
        .filter(|(_, piece)| !piece.is_empty())
        .map(|(offset, piece)| (start + offset, piece))
        .collect();
    let has_signs = memchr::memchr2(b'=', b':', &text[start..]).is_some();
    if has_signs || pieces.get(1).is_some_and(|(_, piece)| is_number(piece)) {
        let pairs = pieces.chunks(2).map(|pair| (pair[0], pair.get(1).map(|&(_, value)| value)));
        return pairs
            .map(|((offset, label), value)| ListedSum {
                offset,
                label,
                value: value.unwrap_or_default(),
            })
            .collect();
    }
    let sums = pieces.into_iter().map(|(offset, word)| {
        let (label, value) =
            word.split_at(word.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
        ListedSum { offset, label, value }
    });
    sums.collect()
}

/// Whether a line lists the sums of cages. `has_cells` says that it also looks like a row of a
/// grid.
fn is_list_of_sums(text: &[u8], has_cells: bool) -> bool {
    let first_word = text.trim_ascii_start().iter().take_while(|byte| byte.is_ascii_alphanumeric());
    if first_word.count() > MAX_LABEL_LENGTH + 2 {
        return false;
    }
    let sums = listed_sums(text);
    let is_sum = |sum: &ListedSum| {
        (1..=MAX_LABEL_LENGTH).contains(&sum.label.len())
            && (is_number(sum.value) || sum.value == b"?")
    };
    let signs = text.iter().filter(|byte| b"=:".contains(byte)).count();
    if !sums.first().is_some_and(is_sum) {
        false
    } else if signs > 0 {
        // In `r1: 5 3 . .` the colon follows the label of a row.
        signs > 1 || sums.len() == 1 || !has_cells
    } else {
        // No grid has both letters and numbers of two digits.
        let is_unlike_row = !has_cells || sums.iter().any(|sum| sum.value.len() > 1);
        let is_spaced = text
            .get(sums[0].offset + sums[0].label.len())
            .is_some_and(|byte| !byte.is_ascii_digit());
        let has_letters =
            sums.iter().all(|sum| is_sum(sum) && sum.label.iter().all(u8::is_ascii_alphabetic));
        has_letters && is_unlike_row && (sums.len() > 1 || is_spaced)
    }
}
