//! What a designer asks beyond the fewest moves: why not, what if, what is amiss, make it harder.

pub mod generate;
mod lint;
mod lost;
mod reach;
mod reason;
pub mod what_if;

pub use lint::{Linter, Shape};
pub use lost::lost_boxes;
pub use reach::{box_range, dead_squares};
pub use reason::Reason;
