//! A level as a person meets it, who sees dead squares and frozen blocks of four but no deeper.

mod greedy;
mod push_state;
mod winnable;

pub(super) use greedy::struggle;
pub(super) use push_state::likely_pushes;
pub(super) use winnable::winnable;
