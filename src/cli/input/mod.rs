//! Finding the inputs, and reading them in batches.

mod any_reader;
mod archive;
pub(crate) mod argument;
mod batch;
mod fingerprint;
mod folder;
mod inputs;
mod pipe;
mod row_validator;
mod source;
pub(crate) mod stamp;
mod terminal_input;

pub(crate) use self::any_reader::AnyReader;
pub(crate) use self::batch::{Batch, BatchReader};
pub(crate) use self::fingerprint::Fingerprint;
pub(crate) use self::inputs::Inputs;
pub(crate) use self::source::{CHANGED_DURING_RUN, Origin, Source};
