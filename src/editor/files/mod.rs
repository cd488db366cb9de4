//! Opening, saving and exporting, with the questions that keep work from being lost.

mod flow;
mod home;
mod mending;
mod recovery;

mod transfer;
mod watch;

pub use flow::{Files, Question};
pub use home::DiskNews;
pub use mending::{Mended, Mending};
pub use recovery::Orphan;
