//! Games and replays as plain values, with their own undo.

mod lines;
mod playhead;
mod playthrough;
pub mod route;
mod stride;
mod timeline;

pub use playhead::{Playhead, ReplayCommand};
pub use playthrough::{Held, Playthrough};
pub use stride::Stride;
pub use timeline::Timeline;
