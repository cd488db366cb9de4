//! XSB and SOK text. Reading cuts it into boards and the gaps between them (`sections`), then
//! shares out the lines of each gap between the levels on either side (`read`).

mod board_lines;
mod read;
mod sections;
mod write;

pub use board_lines::is_telltale_row;
pub use read::read;
pub use sections::comment_length;
pub use write::write;

/// Other programs drop lines that start with `::`. These tell our reader what it could not guess.
mod mark {
    /// The text on the next line is a RON string.
    pub const QUOTED: &str = "boxwright: the next line is quoted";
    /// The next moves are the level's solution, exactly as written, even if they do not replay.
    pub const SOLUTION: &str = "boxwright: the stored solution";
    /// The next moves stay a saved game, even if they solve the level.
    pub const SAVED_GAME: &str = "boxwright: a saved game";
}
