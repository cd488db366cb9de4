//! A level as a person meets it, who sees dead squares and frozen blocks of four but no deeper.

mod greedy;
mod push_state;
mod winnable;

pub use greedy::struggle;
pub use push_state::likely_pushes;
pub use winnable::winnable;
