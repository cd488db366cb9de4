//! One tile for each way in which a cell or a piece of some levels looks, at the start and in play.

use std::collections::{BTreeMap, BTreeSet};

use crate::level::{Board, Direction, Floor, Level, Position};
use crate::picture::{
    Art, Canvas, LONGEST_SIDE, Look, PictureError, Sprite, Stamp, USUAL_TILE, scene,
};

pub const FILE: &str = "tiles.png";
const MIN_COLUMNS: usize = 8;
const LETTERS: [&str; 4] = ["A", "B", "C", "D"];

/// Names and values.
type Properties = Vec<(&'static str, String)>;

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
    /// `None` for a sprite, which no map uses.
    layer: Option<Layer>,
    properties: Properties,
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
    let mut draw = |stamp: Stamp| stamps.push(stamp);
    match layer {
        Layer::Ground => scene::bare_ground(board, at, art, true, draw),
        Layer::Target => {
            if scene::hides_its_floor(board, at) {
                scene::bare_ground(board, at, art, false, &mut draw);
            }
            scene::target(board, at, art, draw)
        }
        Layer::Piece => scene::piece(board, at, Direction::Down, art, draw),
    }
    let properties = if layer == Layer::Ground { properties_of(board, at) } else { Vec::new() };
    keyed(Some(layer), properties, stamps)
}

fn keyed(layer: Option<Layer>, properties: Properties, stamps: Vec<Stamp>) -> (Key, Vec<Stamp>) {
    let bits =
        |it: &Stamp| (it.tile, it.tint, [it.shift[0], it.shift[1], it.side].map(f32::to_bits));
    (Key { layer, properties, stamps: stamps.iter().map(bits).collect() }, stamps)
}

fn properties_of(board: &Board, at: Position) -> Properties {
    let (kind, detail) = match board.floor(at) {
        _ if board.is_wall(at) => ("wall", None),
        Floor::Plain | Floor::FilledHole(_) => ("floor", None),
        Floor::Ice => ("ice", None),
        Floor::Hole => ("hole", None),
        Floor::Arrow(direction) => ("arrow", Some(("direction", direction.word()))),
        Floor::Plate(letter) => ("plate", Some(("letter", LETTERS[letter as usize]))),
        Floor::Door(letter) => ("door", Some(("letter", LETTERS[letter as usize]))),
    };
    [("kind", kind)].into_iter().chain(detail).map(|(name, it)| (name, it.to_owned())).collect()
}

/// What a game needs to draw these levels in play, with no badges on it.
fn sprites(levels: &[Level], art: &Art) -> Vec<(Key, Vec<Stamp>)> {
    let mut all = Vec::new();
    let mut add = |name: &str, detail: Option<(&'static str, String)>, stamps: Vec<Stamp>| {
        let properties = [("sprite", name.to_owned())].into_iter().chain(detail).collect();
        all.push(keyed(None, properties, stamps));
    };
    for facing in Direction::ALL {
        let direction = ("direction", facing.word().to_owned());
        add("player", Some(direction), vec![Sprite::player(facing).into()]);
    }
    let placed = if art.has_skin { Stamp::player_on_target() } else { Sprite::PlayerDown.into() };
    add("player_on_target", None, vec![placed]);
    let boards = || levels.iter().map(|level| &level.board);
    for colour in BTreeSet::from_iter(boards().flat_map(|it| it.colours().concat())) {
        for (name, target) in [("box", None), ("box_on_target", Some(colour))] {
            let mut stamps = Vec::new();
            scene::the_box(colour, target, art, |it| stamps.push(it));
            add(name, (colour > 0).then(|| ("colour", colour.to_string())), stamps);
        }
    }
    for (_, extra) in boards().flat_map(Board::extras) {
        let mut floor = |name: &str, detail: Option<_>, floor: Floor, is_open: bool| {
            let mut stamps = Vec::new();
            scene::floor(floor, is_open, |it| stamps.push(it));
            add(name, detail, stamps);
        };
        match extra.floor {
            Floor::Hole => floor("filled_hole", None, Floor::FilledHole(0), false),
            door @ Floor::Door(letter) => {
                let letter = Some(("letter", LETTERS[letter as usize].to_owned()));
                floor("open_door", letter.clone(), door, true);
                floor("shut_door", letter, door, false);
            }
            _ => {}
        }
    }
    all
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
        let unnumbered = |(key, stamps): (Key, Vec<Stamp>)| (key, (0, stamps));
        let mut tiles: BTreeMap<_, _> = sprites(levels, &art).into_iter().map(unnumbered).collect();
        for Level { board, .. } in levels {
            for layer in [Layer::Ground, Layer::Target, Layer::Piece] {
                let looks =
                    cells_of(board, layer).into_iter().map(|at| look_of(board, at, layer, &art));
                tiles.extend(looks.map(unnumbered));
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

    /// The number and the properties of each tile that has any.
    pub fn described(&self) -> impl Iterator<Item = (usize, &Properties)> {
        let tiles = self.tiles.iter().map(|(key, &(number, _))| (number, &key.properties));
        tiles.filter(|(_, properties)| !properties.is_empty())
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
