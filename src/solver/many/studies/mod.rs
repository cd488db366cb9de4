//! Searches that answer other questions than how to solve a level.

pub mod assess;
pub mod farthest;
pub mod human;
pub mod partial;
