//! Games and replays as plain values, with their own undo.

mod playhead;
mod playthrough;
pub mod route;
mod timeline;

pub use playhead::{Playhead, ReplayCommand};
pub use playthrough::{Held, Playthrough};
pub use timeline::Timeline;
