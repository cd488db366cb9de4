//! Lower bounds on the pushes that are left.

pub mod conflicts;
mod disjoint;
pub mod exits;
mod group;
pub mod matching;
pub mod pairs;
pub mod penalties;
pub mod relaxed;
pub mod split;
pub mod waste;
