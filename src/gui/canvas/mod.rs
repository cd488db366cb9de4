//! Where the board lies on screen, and the shapes that are drawn on it.

pub mod camera;
pub mod marks;
