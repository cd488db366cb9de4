//! People's files on disk. Every command and the window write them through [`write()`], which
//! works out what a write would lose, and writes only what the user has agreed to.

pub mod disk;
mod folder;
mod loss;
mod risk;
mod source;
mod stable_hash;
mod turn;
mod write;

pub use folder::{check_folder, write_folder};
pub use risk::{Consent, Risk, Risks};
pub use source::{Source, fingerprint};
pub use stable_hash::stable_hash;
pub use turn::replace_own_file;
pub use write::{Content, Error, Levels, Request, Stored, check, write};
