//! Background work and delayed writing. It knows nothing of levels.

mod delayed_writer;
mod job;

pub use delayed_writer::{DelayedWriter, Topic};
pub use job::{Job, Runner, Status};
