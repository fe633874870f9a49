//! The searches for every technique except general chains, with one family in each file.
//!
//! The techniques of the scale must search in the order that the scale prescribes, because the
//! first pattern found decides the rest of the solution path.
//!
//! - `singles`: full houses, hidden singles and naked singles.
//! - `intersections`: pointing and claiming.
//! - `subsets`: naked and hidden pairs, triplets and quads.
//! - `fish` and `finned_fish`: X-wings, swordfish and jellyfish, without and with fins.
//! - `strong_links` and `colouring`: patterns of strong links on one digit.
//! - `wings`, `w_wing` and `large_wings`: XY- and XYZ-wings, W-wings, and WXYZ- and VWXYZ-wings.
//! - `xy_chains`: XY-chains and remote pairs.
//! - `almost_locked`: ALS-XZ.
//! - `unique_loops` and `bug`: the techniques that rely on the solution being unique.
//! - `aligned`: aligned pair and triplet exclusion.
//!
//! Only variants need the others:
//!
//! - `cages`: what follows from the sum of one cage.
//! - `rule_of_45`: innies and outies.
//! - `leftovers`: the law of leftovers, for jigsaws.
//! - `common_peers`: a cell that sees every place of a digit in a house.
//! - `extra_rules`: the plain step of any rule other than a cage.

pub(super) mod aligned;
pub(super) mod almost_locked;
pub(super) mod bug;
pub(super) mod cages;
pub(super) mod colouring;
pub(super) mod common_peers;
pub(super) mod extra_rules;
pub(super) mod finned_fish;
pub(super) mod fish;
pub(super) mod intersections;
pub(super) mod large_wings;
pub(super) mod leftovers;
pub(super) mod rule_of_45;
pub(super) mod singles;
pub(super) mod strong_links;
pub(super) mod subsets;
pub(super) mod unique_loops;
pub(super) mod w_wing;
pub(super) mod wings;
pub(super) mod xy_chains;
