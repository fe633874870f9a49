//! The names of the columns and keys that hold answers.

use super::words::{has_only_words, has_word, normalised_name};
use crate::parser::types::ReadOptions;

/// Words for an answer, best first. In a table with both a model's answer and the true one, the
/// model's is the one to check.
const ANSWER_WORDS: [&str; 4] = [
    "prediction predictions predicted pred guess attempt response output completion generation reply submission",
    "answer answers",
    "solution solutions",
    "solved",
];

/// These words mark an answer as submitted by a model or a person.
const SUBMITTER_WORDS: &str = "model llm my student player user";

/// These words mark an answer as the true one.
const REFERENCE_WORDS: &str = "expected true truth reference ref target gold correct label labels";

/// A name with one of these words refers to a fact about the answer, such as its length.
const METADATA_WORDS: &str = "count number num time ms seconds length len tokens id is has valid unique format type score \
     date at status rate reason";

/// These words add nothing to a name.
const NEUTRAL_WORDS: &str = "the final full grid board sudoku puzzle text string";

/// The rank of a column or a key that is named like an answer, or `None` if it is not. Of several,
/// the one with the lowest rank holds the answer.
pub(crate) fn answer_rank(name: &[u8], options: &ReadOptions) -> Option<usize> {
    match options.answers.as_ref()? {
        Some(column) => {
            let last_segment = name.rsplit(|&byte| byte == b'.').next().unwrap_or(name);
            let is_named = |name: &[u8]| name.trim_ascii().eq_ignore_ascii_case(column.as_bytes());
            [name, last_segment].into_iter().position(is_named)
        }
        None if has_word(name, METADATA_WORDS) => None,
        None => {
            let rank = ANSWER_WORDS.iter().position(|list| has_word(name, list))?;
            // A `response_model` column names a model, and does not hold its response.
            let is_submitted =
                has_word(name, SUBMITTER_WORDS) && !normalised_name(name).ends_with("model");
            let source_rank =
                1 + usize::from(has_word(name, REFERENCE_WORDS)) - usize::from(is_submitted);
            Some(source_rank * ANSWER_WORDS.len() + rank)
        }
    }
}

/// Whether every word of a name is known, so that its rank reliably tells a submitted answer from
/// the true solution.
pub(crate) fn is_fully_known_answer_name(name: &[u8]) -> bool {
    has_only_words(
        name,
        &[&ANSWER_WORDS[..], &[SUBMITTER_WORDS, REFERENCE_WORDS, NEUTRAL_WORDS]].concat().join(" "),
    )
}

/// Whether a name is that of the true answer.
pub(crate) fn is_reference_name(name: &[u8]) -> bool {
    has_word(name, REFERENCE_WORDS)
}
