//! The built-in art as a skin, for an artist to start from.

use super::art::{Art, Look, Sprite, Theme};
use super::canvas::Canvas;
use super::export::PictureError;
use super::skin::Part;
use crate::level::Position;

const TILE: usize = 64;

/// A PNG of four by four tiles. Its pieces have no floor under them.
pub fn starter_skin(theme: Theme) -> Result<Vec<u8>, PictureError> {
    use Sprite::*;
    // In the order of `Part`.
    let parts: [&[Sprite]; 12] = [
        &[Floor],
        &[PlayerDown],
        &[Box],
        &[Floor, Target],
        &[PlayerDown],
        &[BoxOnTarget],
        &[WallWithFace, WallLeftEdge, WallTopEdge, WallRightEdge],
        &[WallWithFace, WallTopEdge],
        &[Wall, WallLeftEdge, WallRightEdge],
        &[Wall],
        &[],
        &[OddFloor],
    ];
    let art = Art::new(TILE, &Look { theme, skin: None }, false);
    let mut canvas = Canvas::blank(4 * TILE, 4 * TILE);
    for (sprites, [column, row]) in parts.into_iter().zip(Part::PLACES) {
        let at = Position::new(row as usize, column as usize);
        sprites.iter().for_each(|&sprite| canvas.draw(&art, sprite.into(), at));
    }
    Ok(canvas.png([])?)
}
