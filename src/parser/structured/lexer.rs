//! The tokens of JSON and of array literals in Python, C and their like, from pieces of any size.
//!
//! One lenient lexer serves them all: a stream cannot be known to be strict JSON until its last
//! trailing comma has failed to appear.

use crate::parser::input::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lexeme {
    Open(u8),
    Close,
    Colon,
    Comma,
    Semicolon,
    /// A number or a name; `Lexer::value` has it.
    Word,
    /// A string without its quotes; `Lexer::value` has it.
    String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Between,
    Word,
    String {
        quote: u8,
        escaped: bool,
    },
    Slash,
    LineComment,
    BlockComment {
        after_star: bool,
    },
}

#[derive(Default)]
pub(crate) struct Lexer {
    state: State,
    value: Vec<u8>,
    /// The line and the indent at which the last lexeme starts.
    place: (u64, usize),
}

fn ends_word(byte: u8) -> bool {
    byte.is_ascii_whitespace()
        || matches!(
            byte,
            b',' | b';'
                | b':'
                | b'['
                | b']'
                | b'{'
                | b'}'
                | b'('
                | b')'
                | b'"'
                | b'\''
                | b'/'
                | b'='
                | b'|'
        )
}

impl Lexer {
    /// The last word or string, at the place of the last lexeme.
    pub(crate) fn value(&self) -> Span<'_> {
        Span { bytes: &self.value, line: self.place.0, indent: self.place.1 }
    }

    /// The next lexeme of `piece` from `*at` on, if one ends there.
    pub(crate) fn next(&mut self, piece: Span, at: &mut usize) -> Option<Lexeme> {
        while let Some(&byte) = piece.bytes.get(*at) {
            let rest = &piece.bytes[*at..];
            match self.state {
                State::Between => {
                    *at += 1;
                    if let Some(lexeme) = self.start(byte, (piece.line, piece.indent + *at - 1)) {
                        return Some(lexeme);
                    }
                }
                State::Word => {
                    let length = rest.iter().position(|&byte| ends_word(byte));
                    self.take(&rest[..length.unwrap_or(rest.len())], at);
                    if length.is_some() {
                        self.state = State::Between;
                        return Some(Lexeme::Word);
                    }
                }
                State::String { quote, escaped: false } if byte == quote => {
                    (self.state, *at) = (State::Between, *at + 1);
                    return Some(Lexeme::String);
                }
                State::String { quote, escaped } => {
                    let unescaped = if escaped {
                        0
                    } else {
                        memchr::memchr2(quote, b'\\', rest).unwrap_or(rest.len())
                    };
                    self.take(&rest[..unescaped.max(1)], at);
                    self.state = State::String { quote, escaped: !escaped && unescaped == 0 };
                }
                State::Slash if byte == b'/' => self.state = State::LineComment,
                State::Slash if byte == b'*' => {
                    (self.state, *at) = (State::BlockComment { after_star: false }, *at + 1)
                }
                State::Slash => self.state = State::Between,
                State::LineComment => *at = piece.bytes.len(),
                State::BlockComment { after_star: true } if byte == b'/' => {
                    (self.state, *at) = (State::Between, *at + 1)
                }
                State::BlockComment { .. } => {
                    (self.state, *at) = (State::BlockComment { after_star: byte == b'*' }, *at + 1)
                }
            }
        }
        None
    }

    /// The lexeme that the end of a line ends, if any.
    pub(crate) fn end_line(&mut self) -> Option<Lexeme> {
        match std::mem::take(&mut self.state) {
            State::Word => return Some(Lexeme::Word),
            State::String { .. } => return Some(Lexeme::String),
            State::BlockComment { .. } => self.state = State::BlockComment { after_star: false },
            State::Between | State::Slash | State::LineComment => {}
        }
        None
    }

    fn take(&mut self, bytes: &[u8], at: &mut usize) {
        self.value.extend_from_slice(bytes);
        *at += bytes.len();
    }

    fn start(&mut self, byte: u8, place: (u64, usize)) -> Option<Lexeme> {
        if byte.is_ascii_whitespace() || byte == b'=' || byte == b'|' {
            return None;
        }
        self.value.clear();
        self.place = place;
        match byte {
            b'[' | b'{' | b'(' => return Some(Lexeme::Open(byte)),
            b']' | b'}' | b')' => return Some(Lexeme::Close),
            b':' => return Some(Lexeme::Colon),
            b',' => return Some(Lexeme::Comma),
            b';' => return Some(Lexeme::Semicolon),
            b'/' => self.state = State::Slash,
            b'#' => self.state = State::LineComment,
            b'"' | b'\'' => {
                self.state = State::String { quote: byte, escaped: false };
                self.place.1 += 1;
            }
            _ => {
                self.state = State::Word;
                self.value.push(byte);
            }
        }
        None
    }
}
