//! Opening, saving and exporting, with the questions that keep work from being lost.

mod examples;
mod flow;
mod home;
mod mending;
mod transfer;
mod watch;

pub use examples::examples;
pub use flow::{Files, Question};
pub use home::DiskNews;
pub use mending::{Mended, Mending};
