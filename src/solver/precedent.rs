//! What a search after an edit starts from.

use crate::level::{Board, Solution};

/// A board as it was before an edit, and a solution that it had.
#[derive(Clone, Debug)]
pub struct Precedent {
    pub board: Board,
    pub solution: Solution,
}
