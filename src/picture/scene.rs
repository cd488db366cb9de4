//! Which sprites make up each cell. The window and the exported pictures both draw from this.

use super::art::{Art, COLOURS, Sprite, Stamp};
use super::wall::WallForm;
use crate::level::{Board, Cell, Direction, Floor, Position};

/// The numbers of the tiles that follow the floors in `assets/floors.svg`.
const OPEN_DOORS: usize = 14;
const FILLED_HOLE: usize = 18;
const COLOURED_BOX: usize = 19;
const COLOURED_TARGET: usize = 20;
const TICK: usize = 21;
const DISC: usize = 22;
const DIGITS: usize = 23;

const WOOD: [u8; 3] = [0xEE, 0xB0, 0x60];
const GREEN: [u8; 3] = [0x1B, 0x9E, 0x6A];
/// In cells: the width of a digit, and the room for a number.
const DIGIT: f32 = 0.25;
const NUMBER: f32 = 0.6;

/// Edges and shadows would be less than a pixel wide on smaller tiles.
const MIN_DETAILED_TILE: usize = 12;

/// For every cell, whether it is background: floor that is walled off from every piece and special floor.
pub fn background(board: &Board) -> Vec<bool> {
    let pieces = board.positions().filter(|&at| board.has_box(at) || board.is_target(at));
    let pieces = pieces.chain(board.extras().map(|(at, _)| at));
    let pieces: Vec<Position> = pieces.chain(board.player()).collect();
    if pieces.is_empty() {
        return vec![false; board.cells().len()];
    }
    let inhabited = board.flood(pieces, |at| !board.is_wall(at));
    inhabited
        .into_iter()
        .zip(board.cells())
        .map(|(inside, &cell)| !inside && cell != Cell::Wall)
        .collect()
}

/// Draws what lies under the pieces of a cell that is not background: its wall, or its floor and target.
#[inline]
pub fn ground(board: &Board, at: Position, art: &Art, mut stamp: impl FnMut(Stamp)) {
    bare_ground(board, at, art, !hides_its_floor(board, at), &mut stamp);
    if board.is_target(at) {
        target(board, at, art, stamp);
    }
}

/// A target on an arrow or a plate would be a muddle, so there only the badge shows the floor.
#[inline]
pub fn hides_its_floor(board: &Board, at: Position) -> bool {
    !board.is_classic()
        && board.is_target(at)
        && matches!(board.floor(at), Floor::Arrow(_) | Floor::Plate(_))
}

/// A cell's wall or floor, with no target.
#[inline]
pub fn bare_ground(
    board: &Board,
    at: Position,
    art: &Art,
    shows_special: bool,
    mut stamp: impl FnMut(Stamp),
) {
    let mut draw = |sprite: Sprite| stamp(sprite.into());
    let is_detailed = art.tile >= MIN_DETAILED_TILE && !art.has_skin;
    let wall_towards = |direction: Direction| -> bool {
        let next = at.neighbour(direction);
        board.contains(next) && board.is_wall(next)
    };
    let cell = board.cell(at);
    if cell != Cell::Wall {
        let is_even = art.has_skin || (at.row + at.column).is_multiple_of(2);
        draw(if is_even { Sprite::Floor } else { Sprite::OddFloor });
        if shows_special && !board.is_classic() {
            floor(board.floor(at), is_open_door(board, at), &mut stamp);
        }
        if is_detailed && wall_towards(Direction::Up) {
            stamp(Sprite::WallShadow.into());
        }
    } else if art.has_skin {
        stamp(Stamp::of_wall(WallForm::of(board, at)));
    } else if is_detailed {
        draw(if wall_towards(Direction::Down) { Sprite::Wall } else { Sprite::WallWithFace });
        let edges = [Sprite::WallLeftEdge, Sprite::WallTopEdge, Sprite::WallRightEdge];
        for (direction, edge) in Direction::ALL.into_iter().zip(edges) {
            if !wall_towards(direction) {
                draw(edge);
            }
        }
    } else {
        draw(Sprite::Wall);
    }
}

/// A special floor. `is_open` is for a door.
pub fn floor(floor: Floor, is_open: bool, mut draw: impl FnMut(Stamp)) {
    match floor {
        Floor::Door(letter) if is_open => draw(Stamp::of_rules(OPEN_DOORS + letter as usize)),
        Floor::FilledHole(colour) => draw(tinted(FILLED_HOLE, colour, WOOD)),
        _ => Floor::all()
            .position(|it| it.0 == floor)
            .into_iter()
            .map(Stamp::of_rules)
            .for_each(draw),
    }
}

pub fn is_open_door(board: &Board, at: Position) -> bool {
    matches!(board.floor(at), Floor::Door(letter) if board.is_door_open(letter))
}

/// Shows again in the corner a floor that a box or a target hides. Ice can be seen round a target.
#[inline]
fn floor_badge(board: &Board, at: Position, mut draw: impl FnMut(Stamp)) {
    let own = board.floor(at);
    let is_marked = matches!(own, Floor::Arrow(_) | Floor::Plate(_) | Floor::Door(_));
    if is_marked || own == Floor::Ice && board.has_box(at) {
        let shift = [-0.3; 2];
        draw(Stamp { shift, side: 0.56, ..Stamp::of_rules(DISC) });
        floor(own, is_open_door(board, at), |stamp| draw(Stamp { shift, side: 0.38, ..stamp }));
    }
}

fn tinted(tile: usize, colour: u16, plain: [u8; 3]) -> Stamp {
    let place = usize::from(colour).checked_sub(1);
    Stamp { tint: place.map_or(plain, |it| COLOURS[it % COLOURS.len()]), ..Stamp::of_rules(tile) }
}

/// A colour's number, so that it can be told without seeing colour. It goes on the `base`.
fn number(colour: u16, base: Stamp, mut draw: impl FnMut(Stamp)) {
    let digits = if colour == 0 { String::new() } else { colour.to_string() };
    let side = base.side * (NUMBER / (DIGIT * digits.len() as f32)).min(1.0);
    for (place, digit) in digits.bytes().enumerate() {
        let right = (place as f32 - (digits.len() - 1) as f32 / 2.0) * DIGIT * side;
        let shift = [base.shift[0] + right, base.shift[1]];
        draw(Stamp { shift, side, ..Stamp::of_rules(DIGITS + usize::from(digit - b'0')) });
    }
}

/// A colour on a piece of a skin, which leaves most of that to be seen.
fn spot(colour: u16, mut draw: impl FnMut(Stamp)) {
    if colour > 0 {
        let spot = Stamp { side: 0.72, ..tinted(DISC, colour, WOOD) };
        draw(spot);
        number(colour, spot, draw);
    }
}

/// Draws the target of a cell that has one.
#[inline]
pub fn target(board: &Board, at: Position, art: &Art, mut draw: impl FnMut(Stamp)) {
    let colour = board.extra(at).target_colour;
    if colour == 0 || art.has_skin {
        draw(Sprite::Target.into());
    }
    if colour > 0 {
        draw(tinted(COLOURED_TARGET, colour, GREEN));
        number(colour, Sprite::Target.into(), &mut draw);
    }
    floor_badge(board, at, draw);
}

/// A box of this colour, on a target of that one if on any.
#[inline]
pub fn the_box(colour: u16, target: Option<u16>, art: &Art, mut draw: impl FnMut(Stamp)) {
    let is_placed = target == Some(colour);
    if colour == 0 || art.has_skin {
        draw(if is_placed { Sprite::BoxOnTarget } else { Sprite::Box }.into());
        spot(colour, &mut draw);
    } else {
        draw(tinted(COLOURED_BOX, colour, WOOD));
        number(colour, Stamp { shift: [0.0, -1.0 / 16.0], ..Sprite::Box.into() }, &mut draw);
    }
    if is_placed && colour > 0 {
        draw(Stamp::of_rules(TICK));
    }
    // The box hides a target that is not its own.
    if let Some(other) = target.filter(|_| !is_placed) {
        let badge = Stamp { shift: [0.3; 2], side: 0.5, ..tinted(DISC, other, GREEN) };
        draw(badge);
        number(other, badge, draw);
    }
}

/// Draws the box or player that stands in a cell.
#[inline]
pub fn piece(
    board: &Board,
    at: Position,
    facing: Direction,
    art: &Art,
    mut draw: impl FnMut(Stamp),
) {
    match board.cell(at) {
        Cell::Box | Cell::BoxOnTarget => {
            the_box(board.extra(at).box_colour, board.target_colour(at), art, &mut draw);
            floor_badge(board, at, draw);
        }
        Cell::OtherPlayer | Cell::OtherPlayerOnTarget => draw(Sprite::player(facing).into()),
        Cell::Target if art.has_skin && board.player() == Some(at) => {
            draw(Stamp::player_on_target())
        }
        _ if board.player() == Some(at) => draw(Sprite::player(facing).into()),
        _ => {}
    }
}
