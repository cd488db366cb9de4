//! Background work and delayed writing. It knows nothing of levels.

mod delayed_writer;
mod derived;
mod job;
mod message;
mod scheduler;

pub use delayed_writer::{DelayedWriter, Topic};
pub use derived::{Derived, Run};
pub use job::{Job, Runner, Status};
pub use message::Message;
pub use scheduler::{Priority, Scheduler};
