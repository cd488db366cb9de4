//! XSB and SOK text.
//!
//! Reading finds the boards (`board_lines`), decides once for the file on which side of its board
//! a level's text stands, and so where each gap between boards is parted (`layout`), and then reads
//! each level's lines (`items`, `texts`).

mod board_lines;
mod edge;
mod items;
mod layout;
mod patch;
mod read;
mod texts;
mod write;

pub use board_lines::{follows_open_quote, is_telltale_row};
pub use items::{comment_length, comments, is_mark, is_private_mark};
pub use patch::Dialect;
pub use read::{read, restore_parities};
pub use write::write;

/// Other programs drop lines that start with `::`. These tell our reader what it could not guess.
pub mod mark {
    pub const PREFIX: &str = "boxwright:";
    /// The text on the next line is a RON string.
    pub const QUOTED: &str = "boxwright: the next line is quoted";
    /// In the rest of this comment, the `;` that starts a line is only there for other programs.
    pub const SHIELDED: &str = "boxwright: each line has a ; put before it";
    /// The next moves are the level's solution, exactly as written, even if they do not replay.
    pub const SOLUTION: &str = "boxwright: the stored solution";
    /// The next moves stay a saved game, even if they solve the level.
    pub const SAVED_GAME: &str = "boxwright: a saved game";
    /// The next moves are a saved game, which the level's solution repeats.
    pub const REPEATED: &str = "boxwright: a saved game, and the stored solution";
    /// JSoko takes moves for a game only below a word such as "solution". The next title had none.
    pub const ADDED_WORD: &str = "boxwright: the last word of the next name was added";
    /// The rest of the line is the `data` of the level or collection, as a RON map.
    pub const DATA: &str = "boxwright: data ";
    /// The rest of the line is one line of the private notes, as a RON string.
    pub const PRIVATE_NOTE: &str = "boxwright: private note";
    pub const UNPUBLISHED: &str = "boxwright: this level is unpublished";
    /// Before the first board: a level that has only a number above it has no title.
    pub const NUMBERED: &str = "boxwright: the numbers are not titles";
    /// Below the mark of a ring. JSoko takes a lone line above an untitled board for its title.
    pub const RING_SEQUEL: &str = "boxwright: to the board";
    /// Nothing above it belongs to the next board, and all below it does.
    pub const BOUNDARY: &str = "boxwright: a level starts here";
    /// Before the first board, these settle the layout.
    pub const TITLES_ABOVE: &str = "boxwright: titles stand above their boards";
    pub const TITLES_BELOW: &str = "boxwright: titles stand below their boards";

    /// The marks that make up a whole line, which are all but `DATA` and the private ones.
    pub const ALL: [&str; 12] = [
        QUOTED,
        SHIELDED,
        SOLUTION,
        SAVED_GAME,
        REPEATED,
        ADDED_WORD,
        NUMBERED,
        RING_SEQUEL,
        BOUNDARY,
        TITLES_ABOVE,
        TITLES_BELOW,
        crate::format::ring::MARK,
    ];
}

fn mark_line(mark: &str) -> String {
    format!(":: {mark}\n")
}
