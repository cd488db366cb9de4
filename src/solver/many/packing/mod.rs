//! The order in which to fill the goals, which several searches go by.

mod plan;
mod unpacking;

pub use plan::{PackingPlan, Supply};
pub use unpacking::{Order, Sinks};
