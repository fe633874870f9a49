//! The techniques short of chains, a family to a file. Each searches in the order that the scale
//! prescribes, since the first pattern found decides the rest of the path.

pub(super) mod aligned;
pub(super) mod fish;
pub(super) mod grave;
pub(super) mod intersections;
pub(super) mod large_wings;
pub(super) mod singles;
pub(super) mod strong_links;
pub(super) mod subsets;
pub(super) mod unique_loops;
pub(super) mod wings;
