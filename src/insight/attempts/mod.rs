//! Other people's games on an author's levels: finding them, and where each was lost.

mod finder;
mod judge;
mod players;
mod recheck;
mod saving;
mod shortcut;
mod summary;

use crate::level::{Board, Ending, Move, Score, Trace, run_length};
pub use finder::{Address, Finder, are_attempts, page_numbers};
pub use judge::{Loss, Standing, judge};
pub use players::{Players, Sender, SentGame, counted_once, which_count};
pub use recheck::{Recheck, recheck};
pub use saving::{save_into, saved_in};
pub use shortcut::Shortcut;
pub use summary::{Summary, losing_pushes};

/// Follows the name of a text from a page that lacks its last line.
pub const CUT_SHORT: &str = "was cut short, so attempts may be missing. Ask for it again as a file";

/// A game, replayed on its level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub game: SentGame,
    /// Up to the win, or to the position that a snapshot marks.
    pub trace: Trace,
    /// Of a game that does not replay, as it is written.
    pub score: Score,
}

impl Attempt {
    pub fn on(board: &Board, game: SentGame) -> Self {
        let mut trace = Trace::of_lurd(board, &game.moves);
        let score = match trace.ending {
            Ending::Solved => Score::of(&trace.moves),
            Ending::Unfinished => {
                trace.moves.truncate(trace.current);
                Score::of(&trace.moves)
            }
            Ending::Blocked | Ending::Backwards => {
                let text: String = game.moves.split_whitespace().collect();
                Score::of(
                    &run_length::expand(&text).filter_map(Move::from_letter).collect::<Vec<Move>>(),
                )
            }
            Ending::Unreadable(_) => Score::default(),
        };
        Self { game, trace, score }
    }

    pub fn replays(&self) -> bool {
        matches!(self.trace.ending, Ending::Solved | Ending::Unfinished)
    }
}
