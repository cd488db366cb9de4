//! All that is worked out from a board or a pack.

mod board_search;
mod gallery;
mod improver;
mod overlays;
mod pack;
pub mod records;
mod scrutiny;
mod search_job;
mod shortening;
pub mod solutions;
mod solve_all;
mod verdict;
mod warnings;

pub use board_search::{BoardSearch, Detail, Halt};
pub use improver::{ImproveOptions, Improver, Order};
pub use overlays::{Overlay, Overlays, WhatIf};
pub use pack::PackAnalysis;
pub use scrutiny::{ForcedPushes, Scrutiny};
pub use shortening::Shortening;
pub use solutions::{Listed, Owner, Solutions};
pub use solve_all::{AfterSolving, SolveAll};
pub use verdict::Verdict;
pub use warnings::Warnings;
