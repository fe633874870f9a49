//! Ending a run that cannot go on.

use std::io;

use super::status::Exit;
use super::{console, output, terminal};

/// Cleans up, prints the error and returns the exit status. A broken pipe counts as success, since
/// it only means that the program reading the output has had enough.
pub(crate) fn report(error: &anyhow::Error) -> Exit {
    drop(output::discard_unfinished_files());
    terminal::restore();
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return Exit::Success;
    }
    console::print_to_stderr(&console::describe_failure(error));
    Exit::Error
}

/// Reports the error and exits, from any thread. Joining the other threads is not possible, since
/// one may be waiting for input that never comes.
pub(crate) fn fail(error: &anyhow::Error) -> ! {
    std::process::exit(report(error) as i32)
}

/// Makes a panic on any thread end the process. Threads write their results in order, so the others
/// would wait for ever for the one that panicked.
pub(crate) fn end_process_on_panic() {
    let default_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        terminal::restore();
        default_hook(panic);
        std::process::exit(101);
    }));
}
