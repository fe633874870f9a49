//! A thread whose panic ends nothing else, even in a program that aborts on a panic.
//!
//! The release build is such a program. A panic hook runs before the abort, so the hook here closes
//! the thread's channel and then never returns. The thread and its memory stay until the program ends.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Once;
use std::sync::mpsc::{self, Receiver};
use std::{io, panic, thread};

/// The size in bytes of the thread's stack. The objects of a PDF may be nested deep.
const STACK: usize = 64 << 20;

thread_local! {
    /// On an isolated thread, this closes its channel.
    static CLOSE: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// Runs `work` on a new thread, and gives what it sends. If it panics, the channel closes.
///
/// `work` is given a function that sends an item. That function returns `false` once the receiver is gone.
pub(super) fn spawn<T: Send + 'static>(
    work: impl FnOnce(&dyn Fn(T) -> bool) + Send + 'static,
) -> io::Result<Receiver<T>> {
    static HOOK: Once = Once::new();
    HOOK.call_once(add_panic_hook);
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::Builder::new().stack_size(STACK).spawn(move || {
        // `CLOSE` owns the sender and `work` only borrows it, so that the hook can drop it.
        let sender = Rc::new(sender);
        let borrowed = Rc::downgrade(&sender);
        CLOSE.set(Some(Box::new(move || drop(sender))));
        work(&|item| borrowed.upgrade().is_some_and(|sender| sender.send(item).is_ok()));
        CLOSE.take();
    })?;
    Ok(receiver)
}

/// The panics of other threads go on to the hook that was there before.
fn add_panic_hook() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let Ok(Some(close)) = CLOSE.try_with(Cell::take) else { return earlier(panic) };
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
