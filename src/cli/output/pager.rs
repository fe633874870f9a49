//! Shows a hint one page at a time, and waits for a key after each page.

use std::io;
use std::time::Duration;

use crate::cli::render::PagedStep;
use crate::cli::terminal::{self, ERASE_LINE, Keyboard, show};

const SHORT_PROMPT: &str = "[space] [n] [q]";

#[derive(Clone, Copy, PartialEq, Eq)]
enum PagerCommand {
    More,
    Next,
    Quit,
}

pub(super) fn run(steps: &[PagedStep]) -> io::Result<()> {
    let mut keyboard = None;
    for step in steps {
        for (page, shown) in step.pages.iter().zip(1..) {
            show(page)?;
            let has_more = shown < step.pages.len();
            if !has_more && step.steps_after.is_none() {
                return Ok(());
            }
            let keyboard = match &mut keyboard {
                Some(keyboard) => keyboard,
                none => none.insert(Keyboard::open()?),
            };
            match read_command(keyboard, has_more, step.steps_after.as_deref())? {
                PagerCommand::More => {}
                // The next step may depend on this one, so its effect is shown before moving on.
                PagerCommand::Next if shown <= step.preview_count => {
                    show(&step.effect)?;
                    break;
                }
                PagerCommand::Next => break,
                PagerCommand::Quit => return Ok(()),
            }
        }
        show("\n")?;
    }
    Ok(())
}

/// Shows the prompt and waits for a command. The prompt is then erased, but on quitting the number
/// of remaining steps is left on the screen.
fn read_command(
    keyboard: &mut Keyboard,
    has_more: bool,
    steps_after: Option<&str>,
) -> io::Result<PagerCommand> {
    let remaining_steps = steps_after.map_or(String::new(), |sentence| format!("{sentence} "));
    let keys = match (has_more, steps_after.is_some()) {
        (true, true) => "[space] more of this, [n] next, [q] quit",
        (true, false) => "[space] more, [q] quit",
        (false, _) => "[space] next, [q] quit",
    };
    // A prompt that wraps onto a second line could not be erased.
    let max_width = terminal::size().columns.saturating_sub(1);
    let prompts = [remaining_steps + keys, keys.into()];
    let prompt = prompts
        .iter()
        .find(|prompt| prompt.len() <= max_width)
        .map_or(SHORT_PROMPT, String::as_str);
    show(prompt)?;
    let command = loop {
        match keyboard.key(Duration::MAX) {
            Some(' ' | '\n' | 'm') => break PagerCommand::More,
            Some('n') if steps_after.is_some() => break PagerCommand::Next,
            Some('q') => break PagerCommand::Quit,
            Some(_) => {}
            None => show([ERASE_LINE, prompt].concat())?,
        }
    };
    show(ERASE_LINE)?;
    if command == PagerCommand::Quit
        && let Some(sentence) = steps_after
    {
        show(format!("{sentence}\n"))?;
    }
    Ok(command)
}
