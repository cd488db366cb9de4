//! What the app keeps for itself, outside the user's files: findings, games and unsaved work.

mod archive;
mod bounded_store;
mod findings;
mod games;
mod recovery;

pub use findings::{Findings, Reporter};
pub use games::Games;
pub use recovery::{Orphan, Recovery};
