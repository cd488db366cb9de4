//! One tile for each way in which a cell or a piece of some levels looks.

use std::collections::BTreeMap;

use crate::level::{Board, Direction, Floor, Level, Position};
use crate::picture::{Art, Canvas, LONGEST_SIDE, Look, PictureError, Stamp, USUAL_TILE, scene};

pub const FILE: &str = "tiles.png";
const MIN_COLUMNS: usize = 8;

/// What of a cell a tile shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Ground,
    Target,
    /// A box or the player.
    Piece,
}

/// The tiles are numbered in the order of these, so that moving a level or a piece renumbers none.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    layer: Layer,
    /// The names and values of a ground tile's properties.
    properties: Vec<(&'static str, &'static str)>,
    /// Each stamp's tile, tint, shift and side.
    stamps: Vec<(usize, [u8; 3], [u32; 3])>,
}

pub struct Tileset {
    art: Art,
    /// Each with its number and its stamps.
    tiles: BTreeMap<Key, (usize, Vec<Stamp>)>,
}

/// The cells that have something in a layer.
pub fn cells_of(board: &Board, layer: Layer) -> Vec<Position> {
    match layer {
        Layer::Ground => {
            let cells = board.positions().zip(scene::background(board));
            cells.filter_map(|(at, is_outside)| (!is_outside).then_some(at)).collect()
        }
        Layer::Target => board.targets().collect(),
        Layer::Piece => board.boxes().chain(board.player()).collect(),
    }
}

fn look_of(board: &Board, at: Position, layer: Layer, art: &Art) -> (Key, Vec<Stamp>) {
    let mut stamps = Vec::new();
    let draw = |stamp: Stamp| stamps.push(stamp);
    match layer {
        Layer::Ground => scene::bare_ground(board, at, art, draw),
        Layer::Target => scene::target(board, at, art, draw),
        Layer::Piece => scene::piece(board, at, Direction::Down, art, draw),
    }
    let properties = if layer == Layer::Ground { properties_of(board, at) } else { Vec::new() };
    let bits =
        |it: &Stamp| (it.tile, it.tint, [it.shift[0], it.shift[1], it.side].map(f32::to_bits));
    (Key { layer, properties, stamps: stamps.iter().map(bits).collect() }, stamps)
}

fn properties_of(board: &Board, at: Position) -> Vec<(&'static str, &'static str)> {
    let letters = ["A", "B", "C", "D"];
    let (kind, detail) = match board.floor(at) {
        _ if board.is_wall(at) => ("wall", None),
        Floor::Plain | Floor::FilledHole(_) => ("floor", None),
        Floor::Ice => ("ice", None),
        Floor::Hole => ("hole", None),
        Floor::Arrow(direction) => ("arrow", Some(("direction", direction.word()))),
        Floor::Plate(letter) => ("plate", Some(("letter", letters[letter as usize]))),
        Floor::Door(letter) => ("door", Some(("letter", letters[letter as usize]))),
    };
    [("kind", kind)].into_iter().chain(detail).collect()
}

impl Tileset {
    pub fn new(levels: &[Level], tile: Option<usize>, look: &Look) -> Result<Self, PictureError> {
        let has_rules = levels.iter().any(|level| !level.board.is_classic());
        let usual = look.skin.as_ref().map_or(USUAL_TILE, |skin| skin.side());
        let asked = tile.unwrap_or(usual);
        let check = |columns: usize| match LONGEST_SIDE / columns {
            fits if asked > fits => Err(PictureError::TooLarge { asked, fits }),
            _ => Ok(()),
        };
        check(MIN_COLUMNS)?;
        let art = Art::new(asked, look, has_rules);
        let mut tiles = BTreeMap::new();
        for Level { board, .. } in levels {
            for layer in [Layer::Ground, Layer::Target, Layer::Piece] {
                let looks =
                    cells_of(board, layer).into_iter().map(|at| look_of(board, at, layer, &art));
                tiles.extend(looks.map(|(key, stamps)| (key, (0, stamps))));
            }
        }
        tiles.values_mut().enumerate().for_each(|(number, tile)| tile.0 = number);
        let tileset = Self { art, tiles };
        check(tileset.columns()).map(|()| tileset)
    }

    /// That of a tile, in pixels.
    pub fn side(&self) -> usize {
        self.art.tile
    }

    pub fn columns(&self) -> usize {
        (self.tiles.len().isqrt() + 1).next_multiple_of(MIN_COLUMNS)
    }

    pub fn rows(&self) -> usize {
        self.tiles.len().div_ceil(self.columns())
    }

    /// For a cell of one of its levels.
    pub fn number_of(&self, board: &Board, at: Position, layer: Layer) -> Option<usize> {
        Some(self.tiles.get(&look_of(board, at, layer, &self.art).0)?.0)
    }

    /// The number and the properties of each tile of the ground.
    pub fn ground(&self) -> impl Iterator<Item = (usize, &[(&'static str, &'static str)])> {
        let ground = self.tiles.iter().take_while(|(key, _)| key.layer == Layer::Ground);
        ground.map(|(key, &(number, _))| (number, &key.properties[..]))
    }

    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        let columns = self.columns();
        let mut canvas = Canvas::blank(columns * self.side(), self.rows() * self.side());
        for (number, stamps) in self.tiles.values() {
            let at = Position::new(number / columns, number % columns);
            stamps.iter().for_each(|&stamp| canvas.draw(&self.art, stamp, at));
        }
        Ok(canvas.png([])?)
    }
}
