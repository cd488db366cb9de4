//! Level files as bytes: reading them, writing them, and changing only what was edited.
//!
//! A format is a module of its own, and an entry in `table.rs`.

mod capacity;
mod coding;
mod decode;
mod dialect;
mod embedded;
mod error;
mod grid;
mod heading_style;
mod kind;
mod legend;
mod lines;
pub mod lurd;
mod marks;
mod native;
mod patch;
mod read;
mod reading;
mod rewrite;
mod ring;
mod rows;
mod sent;
mod slc;
mod table;
mod write;
mod written;
mod xsb;

pub use coding::with_text;
pub use decode::{Charset, decode, tidy};
pub use dialect::Version;
pub use error::{Fault, ReadError, WriteError};
pub use kind::Format;
pub use legend::Legend;
pub use native::{colours_of, salvage, tiles_of};
pub use read::{ReadOptions, Wanted, read, read_strict, read_text, read_text_with, read_with};
pub use reading::{BadLevel, Reading, Sent};
pub use rewrite::{Original, Rewrite};
pub use ring::closed_rows;
pub use sent::{PAGE_FIRST_LINE, PAGE_LAST_LINE};
pub use write::{write, write_marking};
pub use written::Written;
