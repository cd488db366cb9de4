//! The parts of the window around the board.

mod attempts;
mod banner;
mod earlier_attempts;
mod encodings;
mod fields;
mod grid;
mod improve;
mod legend;
mod level_list;
mod level_search;
mod level_tiles;
mod menu;
mod move_list;
mod moves_bar;
mod notes;
mod properties;
mod rework;
mod side;
mod solutions;
mod status_line;
mod tab_bar;
mod toolbar;
mod verdict;
mod verdict_words;

pub use banner::banners;
pub use grid::grid;
pub use level_list::level_list;
pub use level_tiles::LevelTiles;
pub use menu::menu;
pub use move_list::move_list;
pub use moves_bar::moves_bar;
pub use side::SidePanel;
pub use status_line::status_line;
pub use toolbar::toolbar;
