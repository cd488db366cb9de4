//! Games and replays as plain values, with their own undo.

mod backward_game;
mod log;
mod playhead;
mod playthrough;
pub mod route;
mod timeline;

pub use backward_game::BackwardGame;
pub use log::Logged;
pub use playhead::{Playhead, ReplayCommand};
pub use playthrough::{Held, Playthrough};
pub use timeline::Timeline;
