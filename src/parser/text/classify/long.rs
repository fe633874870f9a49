//! A line with a word that is longer than any row, and so may hold whole puzzles.

use super::classifier::{Classifier, has_classic_puzzle};
use crate::grid::CLASSIC_CELLS;
use crate::parser::cells::placeholders;
use crate::parser::input::{Line, split_at};
use crate::parser::matching::{Context, Match};
use crate::parser::names::Meaning;
use crate::parser::resolve::{Bond, Member, beside};
use crate::parser::text::one_line::LongWord;
use crate::parser::text::{bare, one_line};
use crate::parser::types::Fault;

impl Classifier {
    /// Reads the puzzles that stand whole in a line, and says whether it has any.
    pub(crate) fn long_words(&mut self, line: &Line, context: &mut Context) -> bool {
        let (text, words) = (line.text(), one_line::long_words(line.text()));
        if let [word] = words[..]
            && let Some(row) = word.as_row_of_marks(line)
        {
            self.assembler.row(row, context);
            return true;
        }
        let member = |word: &LongWord| (Meaning::Unknown, word.weigh(line, context));
        let mut members: Vec<Member> = words.iter().map(member).collect();
        let is_cut = || {
            words.len() == 1
                && split_at(text, |it| b" \t,;".contains(&it))
                    .any(|it| placeholders::is_fragment(it.1))
        };
        if !members.iter().any(|(_, found)| found.is_result() || found.is_near_miss() && !is_cut())
        {
            return false;
        }
        self.assembler.close(context);
        let mut results = words.iter().zip(&mut members).filter(|(_, it)| it.1.is_result());
        if let (Some((word, (_, found))), None) = (results.next(), results.next())
            && !found.is_unsolved
        {
            let before = &text[..word.at];
            if Meaning::of_title(before) == Meaning::Solution {
                context.pass(line.number, before);
            } else if self.lacks_puzzle(text) {
                *found = Match::refusal(line.error(word.at, Fault::OnlySolution));
            }
        }
        if context.options.answers.is_some()
            && let Some(first) = members.iter().position(|it| it.1.is_sure() && it.1.is_unsolved)
        {
            // What follows a puzzle is its answer, however little it agrees.
            members.truncate(first + 1);
        }
        if members[0].1.is_sure() && members[0].1.is_unsolved {
            self.label.learn(line, words[0].at);
        }
        beside::sort_out(&mut members, Bond::Line);
        self.is_in_pairs = members.len() > 1 || self.is_in_pairs && members[0].1.entry().is_none();
        let matches: Vec<Match> = members.into_iter().map(|(_, found)| found).collect();
        let is_bare =
            has_classic_puzzle(&matches) && words.iter().all(|word| word.bare_grid().is_some());
        self.report_record(line, matches, context);
        self.bare_kind = match text.len() {
            CLASSIC_CELLS if is_bare => Some(bare::PlainFormat::Line),
            length if is_bare && length == 2 * CLASSIC_CELLS + 1 && text[CLASSIC_CELLS] == b',' => {
                Some(bare::PlainFormat::Pair)
            }
            _ => None,
        };
        true
    }

    /// Whether a line with a full grid has only what is left of the puzzle that it solves.
    fn lacks_puzzle(&self, text: &[u8]) -> bool {
        let fields: Vec<&[u8]> = text.split(|byte| b",;\t".contains(byte)).collect();
        fields.len() > 1
            && (self.is_in_pairs
                || placeholders::is_placeholder(fields[0])
                || fields.iter().any(|it| placeholders::is_fragment(it)))
    }
}
