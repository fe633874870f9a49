//! A streaming lexer for JSON, and for array literals in languages such as Python and C. The input
//! may arrive in pieces of any size.
//!
//! One lenient lexer serves them all, because a stream is not known to be strict JSON until it has
//! ended.

use crate::parser::input::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lexeme {
    Open(u8),
    Close,
    Colon,
    Comma,
    Semicolon,
    /// A number or a name. `Lexer::value` returns its text.
    Word,
    /// A string without its quotes. `Lexer::value` returns its text.
    String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum LexerState {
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
    state: LexerState,
    value: Vec<u8>,
    /// The line and the indent at which the last lexeme starts.
    position: (u64, usize),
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
        Span { bytes: &self.value, line: self.position.0, indent: self.position.1 }
    }

    /// Advances `offset` to the end of the next lexeme and returns it, or returns `None` if `piece`
    /// ends first.
    pub(crate) fn next(&mut self, piece: Span, offset: &mut usize) -> Option<Lexeme> {
        while let Some(&byte) = piece.bytes.get(*offset) {
            let rest = &piece.bytes[*offset..];
            match self.state {
                LexerState::Between => {
                    *offset += 1;
                    if let Some(lexeme) = self.start(byte, (piece.line, piece.indent + *offset - 1))
                    {
                        return Some(lexeme);
                    }
                }
                LexerState::Word => {
                    let length = rest.iter().position(|&byte| ends_word(byte));
                    self.append_to_value(&rest[..length.unwrap_or(rest.len())], offset);
                    if length.is_some() {
                        self.state = LexerState::Between;
                        return Some(Lexeme::Word);
                    }
                }
                LexerState::String { quote, escaped: false } if byte == quote => {
                    self.state = LexerState::Between;
                    *offset += 1;
                    return Some(Lexeme::String);
                }
                LexerState::String { quote, escaped } => {
                    let unescaped = if escaped {
                        0
                    } else {
                        memchr::memchr2(quote, b'\\', rest).unwrap_or(rest.len())
                    };
                    self.append_to_value(&rest[..unescaped.max(1)], offset);
                    self.state = LexerState::String { quote, escaped: !escaped && unescaped == 0 };
                }
                LexerState::Slash if byte == b'/' => self.state = LexerState::LineComment,
                LexerState::Slash if byte == b'*' => {
                    self.state = LexerState::BlockComment { after_star: false };
                    *offset += 1;
                }
                LexerState::Slash => self.state = LexerState::Between,
                LexerState::LineComment => *offset = piece.bytes.len(),
                LexerState::BlockComment { after_star: true } if byte == b'/' => {
                    self.state = LexerState::Between;
                    *offset += 1;
                }
                LexerState::BlockComment { .. } => {
                    self.state = LexerState::BlockComment { after_star: byte == b'*' };
                    *offset += 1;
                }
            }
        }
        None
    }

    /// Ends the line, and returns the word or string that was still open, if any.
    pub(crate) fn end_line(&mut self) -> Option<Lexeme> {
        match std::mem::take(&mut self.state) {
            LexerState::Word => return Some(Lexeme::Word),
            LexerState::String { .. } => return Some(Lexeme::String),
            LexerState::BlockComment { .. } => {
                self.state = LexerState::BlockComment { after_star: false }
            }
            LexerState::Between | LexerState::Slash | LexerState::LineComment => {}
        }
        None
    }

    fn append_to_value(&mut self, bytes: &[u8], offset: &mut usize) {
        self.value.extend_from_slice(bytes);
        *offset += bytes.len();
    }

    /// Handles a byte between lexemes, and returns its lexeme if it is punctuation.
    fn start(&mut self, byte: u8, position: (u64, usize)) -> Option<Lexeme> {
        if byte.is_ascii_whitespace() || byte == b'=' || byte == b'|' {
            return None;
        }
        self.value.clear();
        self.position = position;
        match byte {
            b'[' | b'{' | b'(' => return Some(Lexeme::Open(byte)),
            b']' | b'}' | b')' => return Some(Lexeme::Close),
            b':' => return Some(Lexeme::Colon),
            b',' => return Some(Lexeme::Comma),
            b';' => return Some(Lexeme::Semicolon),
            b'/' => self.state = LexerState::Slash,
            b'#' => self.state = LexerState::LineComment,
            b'"' | b'\'' => {
                self.state = LexerState::String { quote: byte, escaped: false };
                self.position.1 += 1;
            }
            _ => {
                self.state = LexerState::Word;
                self.value.push(byte);
            }
        }
        None
    }
}
