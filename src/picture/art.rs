//! The one sheet of tiles that the window, the pictures and the page draw from. It is made afresh for
//! each size, from the art in `assets/` or from a skin.

use std::sync::Arc;

use image::RgbaImage;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::skin::{Part, Skin};
use super::wall::WallForm;
use crate::level::Direction;

/// The art to draw in.
#[derive(Clone, Default, PartialEq)]
pub struct Look {
    pub theme: Theme,
    pub skin: Option<Arc<Skin>>,
}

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

    /// These two are only in the sheet of a skin.
    pub fn of_wall(form: WallForm) -> Self {
        Self::of_rules(RULE_ROWS * Sprite::PER_ROW + form.number())
    }

    pub fn player_on_target() -> Self {
        Self::of_rules(RULE_ROWS * Sprite::PER_ROW + WallForm::COUNT)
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
const SKIN_ROWS: usize = (WallForm::COUNT + 1).div_ceil(Sprite::PER_ROW);

/// The sheet at one size.
pub struct Art {
    pub tile: usize,
    /// How many rows of tiles it has.
    pub rows: usize,
    pub has_skin: bool,
    /// Premultiplied RGBA.
    pub pixels: Vec<u8>,
}

impl Art {
    /// With all that a board needs, if it `has_rules` beyond the classic ones.
    pub fn new(tile: usize, look: &Look, has_rules: bool) -> Self {
        let (width, rows) = (tile * Sprite::PER_ROW, Self::rows_for(look, has_rules));
        let mut pixels = draw(TILES, look.theme.style_sheet(), [width, tile * CLASSIC_ROWS]);
        if has_rules {
            pixels.extend(draw(FLOORS, "", [width, tile * RULE_ROWS]));
        }
        pixels.resize(4 * width * tile * rows, 0);
        let mut art = Self { tile, rows, has_skin: look.skin.is_some(), pixels };
        look.skin.iter().for_each(|skin| art.take_tiles_of(skin));
        art
    }

    fn take_tiles_of(&mut self, skin: &Skin) {
        let tiles = skin.scaled(self.tile);
        let players = Direction::ALL.map(|facing| (Sprite::player(facing), Part::Player));
        let others = [
            (Sprite::Floor, Part::Floor),
            (Sprite::OddFloor, Part::Floor),
            (Sprite::WallWithFace, Part::WallAlone),
            (Sprite::Target, Part::Target),
            (Sprite::Box, Part::Box),
            (Sprite::BoxOnTarget, Part::BoxOnTarget),
        ];
        others.into_iter().chain(players).for_each(|(it, part)| self.set(it.into(), &tiles[part]));
        self.set(Stamp::player_on_target(), &tiles[Part::PlayerOnTarget]);
        WallForm::all().for_each(|form| self.set(Stamp::of_wall(form), &tiles.wall(form)));
    }

    fn set(&mut self, stamp: Stamp, tile: &RgbaImage) {
        let ((column, row), length) = (stamp.place(), 4 * self.tile);
        for (line, pixels) in (row * self.tile..).zip(tile.chunks(length)) {
            let start = (line * Sprite::PER_ROW + column) * length;
            self.pixels[start..][..length].copy_from_slice(pixels);
        }
    }

    pub fn rows_for(look: &Look, has_rules: bool) -> usize {
        match look.skin {
            Some(_) => CLASSIC_ROWS + RULE_ROWS + SKIN_ROWS,
            None => CLASSIC_ROWS + if has_rules { RULE_ROWS } else { 0 },
        }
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
