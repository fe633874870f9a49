//! Commits many finished files on a background thread, which waits for the disk only once for each
//! batch of files.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Error, Result};

use super::replacement::{self, Replacement};
use super::sink::cannot_write;

/// The most files in a batch. The same number may wait in the channel, and all of them are open.
const MAX_BATCH_SIZE: usize = 256;

/// A file, and its name for messages.
type FinishedFile = (Replacement, String);

pub(super) struct Committer {
    sender: SyncSender<FinishedFile>,
    thread: JoinHandle<Vec<Error>>,
}

impl Committer {
    pub(super) fn start() -> Result<Self> {
        let batch_size = MAX_BATCH_SIZE.min(max_open_files() / 4).max(1);
        let (sender, receiver) = mpsc::sync_channel(batch_size);
        let thread = thread::Builder::new().spawn(move || commit_all(&receiver, batch_size))?;
        Ok(Self { sender, thread })
    }

    pub(super) fn add(&self, file: Replacement, name: String) {
        self.sender.send((file, name)).expect("the thread lives as long as the sender");
    }

    /// Waits until every file has been committed, and returns the errors of those that failed.
    pub(super) fn finish(self) -> Vec<Error> {
        drop(self.sender);
        self.thread.join().expect("a panic ends the process")
    }
}

/// Commits files until the channel closes. A batch consists of the files that were finished while
/// the previous batch was being committed.
fn commit_all(receiver: &Receiver<FinishedFile>, batch_size: usize) -> Vec<Error> {
    let mut errors = Vec::new();
    for first in receiver {
        let (mut files, names): (Vec<_>, Vec<_>) =
            [first].into_iter().chain(receiver.try_iter()).take(batch_size).unzip();
        replacement::sync_together(&mut files);
        for (file, name) in files.into_iter().zip(names) {
            if let Err(error) = file.commit().with_context(|| cannot_write(&name)) {
                errors.push(error);
            }
        }
    }
    errors
}

#[cfg(unix)]
fn max_open_files() -> usize {
    use nix::sys::resource::{Resource, getrlimit};

    getrlimit(Resource::RLIMIT_NOFILE).map_or(0, |(soft, _)| soft.try_into().unwrap_or(usize::MAX))
}

#[cfg(not(unix))]
fn max_open_files() -> usize {
    usize::MAX
}
