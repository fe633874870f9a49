//! The names of the columns and keys that hold answers.

use super::words::{has_only_words, has_word, squeezed};
use crate::parser::types::ReadOptions;

/// Names for an answer, the best first. A table with a model's answer and the true one is about the
/// model's.
const NAMES: [&str; 4] = [
    "prediction predictions predicted pred guess attempt response output completion generation reply submission",
    "answer answers",
    "solution solutions",
    "solved",
];

/// Beside such a name, these words say whose answer it is.
const OWN: &str = "model llm my student player user";
const TRUE: &str = "expected true truth reference ref target gold correct label labels";

/// With one of these, a name is that of a fact about the answer.
const FACTS: &str = "count number num time ms seconds length len tokens id is has valid unique format type score \
     date at status rate reason";

/// These words add nothing to a name.
const NEUTRAL: &str = "the final full grid board sudoku puzzle text string";

/// Whether a column or a key is named like the answer. Of several, that with the lowest rank holds it.
pub(crate) fn answer_rank(name: &[u8], options: &ReadOptions) -> Option<usize> {
    match options.answers.as_ref()? {
        Some(column) => {
            let own_name = name.rsplit(|&byte| byte == b'.').next().unwrap_or(name);
            let is_named = |name: &[u8]| name.trim_ascii().eq_ignore_ascii_case(column.as_bytes());
            [name, own_name].into_iter().position(is_named)
        }
        None if has_word(name, FACTS) => None,
        None => {
            let rank = NAMES.iter().position(|list| has_word(name, list))?;
            // A `response_model` is no model's response.
            let is_own = has_word(name, OWN) && !squeezed(name).ends_with("model");
            let whose = 1 + usize::from(has_word(name, TRUE)) - usize::from(is_own);
            Some(whose * NAMES.len() + rank)
        }
    }
}

/// Whether every word of a name is known, so that its rank says whose answers it has.
pub(crate) fn is_plain_answer_name(name: &[u8]) -> bool {
    has_only_words(name, &[&NAMES[..], &[OWN, TRUE, NEUTRAL]].concat().join(" "))
}

/// Whether a name is that of the true answer.
pub(crate) fn is_reference_name(name: &[u8]) -> bool {
    has_word(name, TRUE)
}
