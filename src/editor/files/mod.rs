//! Opening, saving and exporting, with the questions that keep work from being lost.

mod disk_file;
mod document_file;
mod examples;
mod export;
mod mending;
mod opener;
mod pending_write;
mod purpose;
mod question;
mod reading;
mod review;
mod skin_file;

pub use disk_file::{DiskFile, DiskNews};
pub use document_file::{DocumentFile, FileCommand};
pub use examples::{examples, first_example};
pub use export::{Export, ExportOptions, Included};
pub use mending::{Mending, Opened};
pub use opener::{FileToOpen, Intent, OpenCommand, Opener};
pub use purpose::{Purpose, Target};
pub use question::Question;
pub use review::{Concern, ExportForm, Preview, Remark, Review, Subject};
pub use skin_file::{SkinCommand, SkinFile};
