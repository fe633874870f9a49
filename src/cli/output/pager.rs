//! Showing a hint a little at a time, as keys ask for more.

use std::io;
use std::time::Duration;

use crate::cli::render::Told;
use crate::cli::terminal::{self, ERASE_LINE, Keyboard, show};

const KEYS_ALONE: &str = "[space] [n] [q]";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wish {
    More,
    Next,
    Quit,
}

pub(super) fn run(lesson: &[Told]) -> io::Result<()> {
    let mut keyboard = None;
    for step in lesson {
        for (part, shown) in step.parts.iter().zip(1..) {
            show(part)?;
            let has_more = shown < step.parts.len();
            if !has_more && step.steps_after.is_none() {
                return Ok(());
            }
            let keyboard = match &mut keyboard {
                Some(keyboard) => keyboard,
                none => none.insert(Keyboard::open()?),
            };
            match ask(keyboard, has_more, step.steps_after.as_deref())? {
                Wish::More => {}
                // The next step may rest on what this one does.
                Wish::Next if shown <= step.teasers => {
                    show(&step.outcome)?;
                    break;
                }
                Wish::Next => break,
                Wish::Quit => return Ok(()),
            }
        }
        show("\n")?;
    }
    Ok(())
}

/// The question is erased once it is answered, but for the count of the steps that stay unseen.
fn ask(keyboard: &mut Keyboard, has_more: bool, steps_after: Option<&str>) -> io::Result<Wish> {
    let count = steps_after.map_or(String::new(), |sentence| format!("{sentence} "));
    let keys = match (has_more, steps_after.is_some()) {
        (true, true) => "[space] more of this, [n] next, [q] quit",
        (true, false) => "[space] more, [q] quit",
        (false, _) => "[space] next, [q] quit",
    };
    // A question of two lines could not be erased.
    let room = terminal::size().columns.saturating_sub(1);
    let questions = [count.clone() + keys, keys.into()];
    let question = questions.iter().find(|it| it.len() <= room).map_or(KEYS_ALONE, String::as_str);
    show(question)?;
    let wish = loop {
        match keyboard.key(Duration::MAX) {
            Some(' ' | '\n' | 'm') => break Wish::More,
            Some('n') if steps_after.is_some() => break Wish::Next,
            Some('q') => break Wish::Quit,
            Some(_) => {}
            None => show([ERASE_LINE, question].concat())?,
        }
    };
    show(ERASE_LINE)?;
    if wish == Wish::Quit && steps_after.is_some() {
        show(format!("{}\n", count.trim_end()))?;
    }
    Ok(wish)
}
