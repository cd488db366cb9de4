//! Levels of box-pushing (Sokoban) puzzles: their rules, their file formats, and a solver.
//!
//! This is the library under the Boxwright editor. With `default-features = false` it has no
//! window, picture or command-line code, and is light enough for a game:
//!
//! ```
//! use boxwright::{Budget, Direction, Game, Outcome};
//!
//! // In a game this would be `std::fs::read("levels.ron")?`. XSB, SOK and SLC files work too.
//! let file = br#"(version: 1, levels: [(title: "Nudge", rows: ["@-$."])])"#;
//! let level = &boxwright::read_strict(file)?.levels[0];
//!
//! let mut game = Game::new(level.board.clone())?;
//! assert!(game.step(Direction::Up).is_none(), "the edge stops the player");
//! game.step(Direction::Right);
//! game.step(Direction::Right);
//! assert!(game.is_won());
//!
//! let Outcome::Optimal(shortest) = boxwright::solve(level, &Budget::default())? else {
//!     panic!("one box always gets a proved answer");
//! };
//! assert_eq!(shortest.to_string(), "rR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used))]
// The smaller builds leave parts of the lower modules unused. The full build finds dead code.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

// Each module may use those above it, and none below.
mod cancel;

mod level;

mod format;

#[cfg(feature = "cli")]
mod storage;

mod solver;

mod game;

#[cfg(feature = "cli")]
mod insight;

#[cfg(feature = "cli")]
mod picture;

#[cfg(feature = "cli")]
mod page;

#[cfg(feature = "cli")]
mod bundle;

#[cfg(feature = "gui")]
mod manual;

#[cfg(feature = "gui")]
mod editor;

#[cfg(feature = "gui")]
mod gui;

#[cfg(feature = "cli")]
mod cli;

#[doc(hidden)]
pub mod internal;

pub use format::{
    BadLevel, Format, ReadError, Reading, WriteError, Written, read, read_strict, write,
};
pub use game::Game;
pub use level::{
    Board, Collection, Direction, Draft, Floor, Letter, Level, Move, Position, ReplayError,
    SavedGame, Solution, Win,
};
pub use solver::{Budget, Goal, Outcome, solve, use_clock};
