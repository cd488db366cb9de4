//! Games and replays as plain values, with their own undo.

mod backward_game;
mod playhead;
mod playthrough;
pub mod route;
mod timeline;

pub use backward_game::BackwardGame;
pub use playhead::Playhead;
pub use playthrough::{Held, Playthrough};
pub use timeline::Timeline;
