//! The parts of the window around the board.

mod attempts;
mod banner;
mod curve;
mod earlier_attempts;
mod encodings;
mod improve;
mod legend;
mod level_list;
mod level_search;
mod menu;
mod moves_bar;
mod properties;
mod remix_offer;
mod rework;
mod side;
mod solutions;
mod status_line;
mod tab_bar;
mod toolbar;
mod verdict;
mod verdict_words;

pub use banner::banners;
pub use level_list::LevelList;
pub use menu::menu;
pub use moves_bar::moves_bar;
pub use side::SidePanel;
pub use status_line::status_line;
pub use toolbar::toolbar;
