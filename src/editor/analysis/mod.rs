//! All that is worked out from a board or a pack.

mod board_search;
mod forced_pushes;
mod gallery;
mod improver;
mod overlays;
mod pack;
pub mod records;
mod search_job;
mod shortening;
pub mod solutions;
mod solve_all;
mod verdict;
mod warnings;
mod what_if;

pub use board_search::{BoardSearch, Detail, Halt};
pub use improver::{ImproveOptions, Improver, Order};
pub use overlays::{Overlay, Overlays, Scene};
pub use pack::PackAnalysis;
pub use shortening::Shortening;
pub use solutions::{Listed, Owner, Solutions};
pub use solve_all::{AfterSolving, SolveAll};
pub use verdict::Verdict;
pub use warnings::Warnings;
pub use what_if::WhatIf;
