//! Finding the inputs, and reading them in batches.

mod any_reader;
mod archive;
mod feed;
mod folder;
mod inputs;
mod pipe;
mod proofreader;
mod source;
pub(crate) mod stamp;
mod trace;
pub(crate) mod typed;
mod typing;

pub(crate) use self::any_reader::AnyReader;
pub(crate) use self::feed::{Batch, Feed};
pub(crate) use self::inputs::Inputs;
pub(crate) use self::source::{CHANGED, Origin, Source};
pub(crate) use self::trace::Trace;
