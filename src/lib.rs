pub mod format;
pub mod level;
pub mod solver;
