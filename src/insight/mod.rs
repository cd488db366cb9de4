//! What a designer asks beyond the fewest moves: why not, what if, what is amiss, how hard, what is
//! forced, and a better level.

pub mod attempts;
pub mod difficulty;
pub mod forced;
pub mod generate;
mod graph_cache;
pub mod layers;
pub mod library;
mod lint;
pub mod pitfalls;
mod pulls;
mod reach;
mod reason;
pub mod shortcuts;
pub mod similar;
mod walls;
pub mod what_if;
mod wrong_turns;

pub use graph_cache::GraphCache;
pub use lint::{Linter, Shape, open_wall, own_warnings};
pub use pulls::Pulls;
pub use reach::{box_range, dead_squares};
pub use reason::{Evidence, Reason};
pub use walls::{is_closed, is_mostly_closed, leaks, walled_in, with_tidy_walls};
