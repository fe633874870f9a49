//! Word wrapping.

/// Breaks each line of a text at its spaces, into lines of at most `columns` characters where
/// possible. The new lines keep the indent of the original line.
///
/// ```
/// assert_eq!(sudoku::printer::wrap("Hint:\n  look at box 2", 10), "Hint:\n  look at\n  box 2");
/// ```
pub fn wrap(text: &str, columns: usize) -> String {
    let wrap_line = |line: &str| {
        let indent = line.len() - line.trim_start_matches(' ').len();
        indented_lines(line, indent, 0, columns).join("\n")
    };
    text.lines().map(wrap_line).collect::<Vec<_>>().join("\n")
}

/// Wraps a paragraph, and indents each line by `indent` spaces. Every line but the first is
/// indented by `hanging` more.
pub(super) fn indented_lines(
    paragraph: &str,
    indent: usize,
    hanging: usize,
    columns: usize,
) -> Vec<String> {
    let indents = std::iter::once(indent).chain(std::iter::repeat(indent + hanging));
    let lines = lines(paragraph, columns.saturating_sub(indent + hanging));
    lines.iter().zip(indents).map(|(line, indent)| " ".repeat(indent) + line).collect()
}

/// Wraps a paragraph into lines.
pub(super) fn lines(paragraph: &str, columns: usize) -> Vec<String> {
    fill(paragraph.split_whitespace(), columns)
}

/// Joins words or phrases into lines, without breaking any of them.
pub(super) fn fill<'a>(words: impl Iterator<Item = &'a str>, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        let has_room =
            |line: &&mut String| line.chars().count() + 1 + word.chars().count() <= columns;
        match lines.last_mut().filter(has_room) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}
