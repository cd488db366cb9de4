//! The sheet of tiles in `assets/`, drawn afresh for each size so that it is always crisp.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use crate::level::Direction;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

impl Theme {
    /// The colours of the classes in [`TILES`].
    pub fn style_sheet(self) -> &'static str {
        match self {
            Self::Light => include_str!("../../assets/light.css"),
            Self::Dark => include_str!("../../assets/dark.css"),
        }
    }
}

pub const TILES: &str = include_str!("../../assets/tiles.svg");

/// The tiles of the sheet, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sprite {
    Floor,
    OddFloor,
    Wall,
    WallWithFace,
    WallTopEdge,
    WallLeftEdge,
    WallRightEdge,
    WallShadow,
    Target,
    Box,
    BoxOnTarget,
    /// A dot that shows where a cell of the background is.
    Outside,
    PlayerLeft,
    PlayerUp,
    PlayerRight,
    PlayerDown,
}

impl Sprite {
    pub const PER_ROW: usize = 4;

    pub fn player(facing: Direction) -> Self {
        [Self::PlayerLeft, Self::PlayerUp, Self::PlayerRight, Self::PlayerDown][facing as usize]
    }

    /// The sprite's column and row in the sheet.
    pub fn place(self) -> (usize, usize) {
        (self as usize % Self::PER_ROW, self as usize / Self::PER_ROW)
    }
}

/// The sheet at one size.
pub struct Art {
    pub tile: usize,
    /// Premultiplied RGBA, `tile * Sprite::PER_ROW` pixels square.
    pub pixels: Vec<u8>,
}

impl Art {
    pub fn new(tile: usize, theme: Theme) -> Self {
        Self { tile, pixels: draw(TILES, theme.style_sheet(), tile * Sprite::PER_ROW) }
    }

    pub fn side(&self) -> usize {
        self.tile * Sprite::PER_ROW
    }
}

/// The app's icon, as premultiplied RGBA.
pub fn icon(side: usize) -> Vec<u8> {
    draw(include_str!("../../assets/icon.svg"), "", side)
}

fn draw(svg: &str, style_sheet: &str, side: usize) -> Vec<u8> {
    let options = Options { style_sheet: Some(style_sheet.to_owned()), ..Options::default() };
    let (Ok(tree), Some(mut pixmap)) = (
        Tree::from_str(svg, &options, &Resolvers::default()),
        Pixmap::new(side as u32, side as u32),
    ) else {
        return vec![0; side * side * 4];
    };
    let scale = side as f32 / tree.size().width();
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.take()
}
