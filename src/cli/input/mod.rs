//! Finding the inputs, and reading them in batches.

mod feed;
mod folder;
mod identity;
mod inputs;
mod source;

pub(crate) use self::feed::{Batch, Feed};
pub(crate) use self::identity::FileId;
pub(crate) use self::inputs::Inputs;
pub(crate) use self::source::{Origin, Source};
