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

/// The tiles for the rules beyond the classic game. They go below the others in a sheet.
pub const FLOORS: &str = include_str!("../../assets/floors.svg");

/// Those of the boxes and targets that have one, from 1. They repeat, and a number tells them apart.
pub const COLOURS: [[u8; 3]; 8] = [
    [0xF0, 0x5A, 0x50],
    [0x55, 0x99, 0xFF],
    [0xFF, 0xD8, 0x3D],
    [0xB0, 0x7C, 0xFF],
    [0x35, 0xD4, 0xD4],
    [0xFF, 0x8F, 0xC8],
    [0xA8, 0xD8, 0x45],
    [0xD5, 0xDA, 0xE5],
];

/// The tiles of the classic game, row by row.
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
}

/// A tile of the sheet as it is to be drawn in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// Its place in the sheet, row by row.
    pub tile: usize,
    /// Its colours are multiplied by this.
    pub tint: [u8; 3],
    /// How far its middle is right of and below the cell's, and its side, all in cells.
    pub shift: [f32; 2],
    pub side: f32,
}

impl Stamp {
    /// The tile with this number in [`FLOORS`].
    pub fn of_rules(number: usize) -> Self {
        Self { tile: CLASSIC_ROWS * Sprite::PER_ROW + number, ..Sprite::Floor.into() }
    }

    /// The tile's column and row in the sheet.
    pub fn place(self) -> (usize, usize) {
        (self.tile % Sprite::PER_ROW, self.tile / Sprite::PER_ROW)
    }
}

impl From<Sprite> for Stamp {
    fn from(sprite: Sprite) -> Self {
        Self { tile: sprite as usize, tint: [u8::MAX; 3], shift: [0.0; 2], side: 1.0 }
    }
}

const CLASSIC_ROWS: usize = 4;
const RULE_ROWS: usize = 9;

/// The sheet at one size.
pub struct Art {
    pub tile: usize,
    /// How many rows of tiles it has.
    pub rows: usize,
    /// Premultiplied RGBA.
    pub pixels: Vec<u8>,
}

impl Art {
    /// With all that a board needs, if it `has_rules` beyond the classic ones.
    pub fn new(tile: usize, theme: Theme, has_rules: bool) -> Self {
        let width = tile * Sprite::PER_ROW;
        let mut pixels = draw(TILES, theme.style_sheet(), [width, tile * CLASSIC_ROWS]);
        if has_rules {
            pixels.extend(draw(FLOORS, "", [width, tile * RULE_ROWS]));
        }
        Self { tile, rows: Self::rows_for(has_rules), pixels }
    }

    pub fn rows_for(has_rules: bool) -> usize {
        CLASSIC_ROWS + if has_rules { RULE_ROWS } else { 0 }
    }

    pub fn width(&self) -> usize {
        self.tile * Sprite::PER_ROW
    }
}

/// The app's icon, as premultiplied RGBA.
pub fn icon(side: usize) -> Vec<u8> {
    draw(include_str!("../../assets/icon.svg"), "", [side; 2])
}

fn draw(svg: &str, style_sheet: &str, [width, height]: [usize; 2]) -> Vec<u8> {
    let options = Options { style_sheet: Some(style_sheet.to_owned()), ..Options::default() };
    let (Ok(tree), Some(mut pixmap)) = (
        Tree::from_str(svg, &options, &Resolvers::default()),
        Pixmap::new(width as u32, height as u32),
    ) else {
        return vec![0; width * height * 4];
    };
    let scale = width as f32 / tree.size().width();
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.take()
}
