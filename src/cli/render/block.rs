//! An answer of several lines, with its figures in a boxed grid, in plain rows or on a line.

use sudoku::printer::{Figure, Look, Narration};

use super::subject::{Place, Subject};
use crate::cli::answer::{Answer, View};
use crate::cli::format::Format;

pub(super) struct Block<'a> {
    pub(super) out: &'a mut Vec<u8>,
    pub(super) format: Format,
    pub(super) look: Look,
}

impl Block<'_> {
    pub(super) fn append(&mut self, subject: &Subject, answer: &Answer, heading: Option<Place>) {
        heading.inspect(|place| self.words(&format!("# {place}")));
        match &answer.view {
            View::Figure(figure) => self.figure(figure),
            View::Captioned { figure, caption, .. } => {
                figure.inspect(|figure| self.figure(figure));
                self.words(caption);
            }
            View::Steps(steps) => self.steps(steps),
            View::Walk { start, steps, solved, summary } => {
                self.figure(start);
                self.words("");
                let length = self.out.len();
                self.steps(steps);
                self.words(if self.out.len() > length { "\nSolution:" } else { "Solution:" });
                self.figure(solved);
                self.words(summary);
            }
            View::New { .. } => {
                self.figure(&subject.figure());
                if let Some(solution) = answer.solution {
                    self.words("Solution:");
                    self.figure(&subject.figure().filled(solution));
                }
            }
            _ => self.words(answer.status.name()),
        }
    }

    fn words(&mut self, words: &str) {
        self.out.extend(words.bytes().chain([b'\n']));
    }

    fn steps(&mut self, steps: &Narration) {
        steps.append_text(self.out, (self.format != Format::Line).then_some(self.look));
    }

    fn figure(&mut self, figure: &Figure) {
        match self.format {
            Format::Grid => figure.append_grid(self.out, self.look),
            Format::Plain => figure.append_plain(self.out),
            _ => self.words(&figure.to_string()),
        }
    }
}
