//! A panic on an isolated thread must not end a program that aborts on panics, as a release does.
//!
//! Cargo never builds tests that way, so `.ci/run` compiles and runs this program by itself.

#[path = "../src/parser/picture/decode/isolation.rs"]
mod isolation;

use std::time::Duration;

fn main() {
    let received = isolation::spawn(|send| {
        send(1);
        panic!("a decoder has failed");
    });
    assert_eq!(Vec::from_iter(received.unwrap()), [1]);
    // The channel closes before an abort would happen, so wait long enough for one to show.
    std::thread::sleep(Duration::from_millis(300));
}
