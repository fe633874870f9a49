//! The last stage, which turns matches into events.

pub(crate) mod answer;
pub(crate) mod beside;
mod doubts;
mod pairing;
mod queue;
mod resolver;
mod titles;

pub(crate) use self::beside::{Bond, Member};
pub(crate) use self::resolver::Resolver;
