//! The search for levels that are not classic. It uses nothing of the classic engines' arguments.

mod assignment;
mod bound;
mod carry;
mod count;
mod pace;
mod people;
mod plain;
mod schedule;
mod search;
mod shorten;
mod space;
mod stage;

pub(crate) use carry::Carries;
pub(crate) use count::shortest_solutions;
pub(crate) use people::{direct_pushes, likely_pushes, push_graph, struggle};
pub(crate) use plain::{dead_squares, obstacle};
pub(crate) use schedule::search;
