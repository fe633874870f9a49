//! A thread whose panic ends nothing else, even in a program that aborts on a panic.
//!
//! The release build is such a program. A panic hook runs before the abort, so the hook here closes
//! the thread's channel and then never returns. The thread and its memory remain until the program
//! ends.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Once;
use std::sync::mpsc::{self, Receiver};
use std::{io, panic, thread};

/// The size of the thread's stack in bytes. The objects of a PDF may be deeply nested.
const STACK_SIZE: usize = 64 << 20;

thread_local! {
    /// On an isolated thread, this closes its channel.
    static CLOSE: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// Runs `work` on a new thread, and returns the receiver of what it sends. If `work` panics, the
/// channel closes.
///
/// `work` is given a function that sends an item. That function returns `false` once the receiver
/// has been dropped.
pub(super) fn spawn<T: Send + 'static>(
    work: impl FnOnce(&dyn Fn(T) -> bool) + Send + 'static,
) -> io::Result<Receiver<T>> {
    static HOOK: Once = Once::new();
    HOOK.call_once(add_panic_hook);
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
        // `CLOSE` owns the sender and `work` only borrows it, so that the hook can drop it.
        let sender = Rc::new(sender);
        let borrowed = Rc::downgrade(&sender);
        CLOSE.set(Some(Box::new(move || drop(sender))));
        work(&|item| borrowed.upgrade().is_some_and(|sender| sender.send(item).is_ok()));
        CLOSE.take();
    })?;
    Ok(receiver)
}

/// Installs the hook. It passes the panics of other threads on to the previous hook.
fn add_panic_hook() {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let Ok(Some(close)) = CLOSE.try_with(Cell::take) else { return previous_hook(panic) };
        close();
        if cfg!(panic = "abort") {
            loop {
                thread::park();
            }
        }
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_sent_before_a_panic_arrives_and_then_the_channel_closes() {
        let received = spawn(|send| {
            send(1);
            panic!("a decoder has failed");
        });
        assert_eq!(Vec::from_iter(received.unwrap()), [1]);
    }
}
