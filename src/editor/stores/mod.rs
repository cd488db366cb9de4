//! What the app keeps for itself, outside the user's files: findings, games, attempts, versions and unsaved work.

mod archive;
mod board_file;
mod cache;
mod findings;
mod games;
mod recovery;
mod sent_games;
mod versions;
mod work_store;

pub use board_file::key_of;
pub use findings::{Findings, Reporter};
pub use games::Games;
pub use recovery::{Orphan, Recovery};
pub use sent_games::SentGames;
pub use versions::{Version, Versions};
pub use work_store::WorkStore;
