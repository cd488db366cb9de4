//! A game as text, so that it can be kept with all its turns.

use crate::level::{Board, Symmetry};

/// In a log: the point up to which turns have been undone.
pub const HERE: &str = "here";

/// A game that can be stored as a log: a word for each turn, done or undone.
pub trait Logged: Sized {
    /// The name of the folder that such games are kept in.
    const FOLDER: &str;

    /// The game of a `log` on the `level`, with its moves turned by `symmetry`, as far as the level
    /// allows them. An empty log gives a new game. `None` if the level cannot be played this way.
    fn from_log(level: &Board, log: &str, symmetry: Symmetry) -> Option<Self>;

    fn log(&self) -> String;

    fn level(&self) -> &Board;

    /// The moves that would be lost if the game could not go on.
    fn moves_at_stake(&self) -> usize;
}

pub fn join_turns(
    done: impl Iterator<Item = String>,
    undone: impl Iterator<Item = String>,
) -> String {
    done.chain([HERE.to_owned()]).chain(undone).collect::<Vec<String>>().join(" ")
}
