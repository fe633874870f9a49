//! No input makes the reader panic, and how an input is split makes no difference to its results.
//!
//! Make the folder `.ci/fuzz/corpus`, and then run
//! `cargo +nightly fuzz run --fuzz-dir .ci/fuzz reader .ci/fuzz/corpus puzzles`.

#![no_main]

use std::io::{self, Read};

use sudoku::parser::{Entry, ReadOptions, Reader};

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn results(input: impl Read) -> Vec<Option<Entry>> {
    Reader::with_options(input, ReadOptions::new().await_progress(true)).map(Result::ok).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = results(bytes);
    assert!(!whole.is_empty(), "an input without puzzles must say so");
    // How much of a damaged gzip can be unpacked depends on the size of the reads.
    if !bytes.starts_with(b"\x1f\x8b") {
        assert_eq!(whole, results(Trickle(bytes, 1 + bytes.len() % 97)));
    }
});
