//! The sizes past which input is refused. Nothing is written that exceeds them either.

/// Cells along one side of a board.
pub const SIDE: usize = 256;
/// Bytes in a file.
pub const FILE_BYTES: usize = 64 << 20;
/// Cells in one file, after run-length expansion.
pub const FILE_CELLS: usize = 100_000_000;
/// Moves in one solution, after run-length expansion.
pub const MOVES: usize = 10_000_000;
/// Moves in all of a file's solutions.
pub const FILE_MOVES: usize = 100_000_000;
/// Files in one folder.
pub const FOLDER_FILES: usize = 100_000;
/// Levels that one is compared with.
pub const LIBRARY_LEVELS: usize = 1_000_000;
/// Depth of run-length groups, RON and XML.
pub const NESTING: usize = 32;
/// Levels on one playable page.
pub const PAGE_LEVELS: usize = 10_000;
pub const BUNDLE_LEVELS: usize = 10_000;
/// In pixels.
pub const SKIN_SIDE: u32 = 4096;
pub const SKIN_BYTES: u64 = 16 << 20;
