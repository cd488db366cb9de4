//! The tile art as pixels: for the window, and for PNG and GIF files.

mod art;
mod canvas;
mod export;
mod lettering;
mod metadata;
mod pixel;
pub mod scene;
mod sheet;
mod skin;
mod starter;
mod wall;

pub use art::{Art, COLOURS, FLOORS, Look, Sprite, Stamp, TILES, Theme, icon};
pub use canvas::Canvas;
pub use export::{LONGEST_SIDE, PictureError, USUAL_TILE, gif, png};
pub use sheet::Sheet;
pub use skin::{Skin, SkinError};
pub use starter::starter_skin;
pub use wall::WallForm;
