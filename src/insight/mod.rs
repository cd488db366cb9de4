//! What a designer asks beyond the fewest moves: why not, what if, what is amiss, make it harder.

mod dead_squares;
pub mod generate;
mod lint;
mod reason;
pub mod what_if;

pub use dead_squares::dead_squares;
pub use lint::{Linter, Shape};
pub use reason::Reason;
