//! The tile art as pixels: for the window, and for PNG and GIF files.

mod art;
mod canvas;
mod export;
mod lettering;
mod metadata;
pub mod scene;
mod sheet;

pub use art::{Art, COLOURS, FLOORS, Sprite, Stamp, TILES, Theme, icon};
pub use canvas::Canvas;
pub use export::{gif, png};
pub use sheet::Sheet;
