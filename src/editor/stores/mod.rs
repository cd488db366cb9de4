//! What the app keeps for itself, outside the user's files: findings, games, attempts and unsaved work.

mod archive;
mod bounded_store;
mod findings;
mod games;
mod recovery;
mod sent_games;

pub use bounded_store::key_of;
pub use findings::{Findings, Reporter};
pub use games::Games;
pub use recovery::{Orphan, Recovery};
pub use sent_games::SentGames;
