//! Ending a run that cannot go on.

use std::io;

use super::status::Exit;
use super::{console, output, terminal};

/// Says why the run could not go on. A reader that has gone away is no failure.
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

/// Ends the run from any thread, since another may be waiting for input that never comes.
pub(crate) fn fail(error: &anyhow::Error) -> ! {
    std::process::exit(report(error) as i32)
}

/// Threads take turns to write, so the others would wait for ever on one that has panicked.
pub(crate) fn end_process_on_panic() {
    let default_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        terminal::restore();
        default_hook(panic);
        std::process::exit(101);
    }));
}
