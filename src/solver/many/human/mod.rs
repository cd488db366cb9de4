//! A level as a person meets it, who sees dead squares and frozen blocks of four but no deeper.

mod greedy;
mod stance;
mod winnable;

pub(crate) use greedy::Struggle;
pub(super) use greedy::struggle;
pub(super) use winnable::winnable;
