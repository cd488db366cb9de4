//! The kinds of level file. `table.rs` says how each is read and written.

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Boxwright's own.
    Ron,
    /// The text that Sokoban programs trade: `.xsb`, `.sok` and `.txt`.
    Xsb,
    /// The XML of `.slc` files.
    Slc,
    /// The notation of the classic one-box exercise.
    Grid,
    /// Boxwright's own fields, as JSON.
    Json,
}
