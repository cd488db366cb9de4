//! A board drawn into memory.

use super::{Art, Sprite, scene};
use crate::level::{Board, Direction, Position, Region};

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    /// Premultiplied RGBA. The background is transparent.
    pub pixels: Vec<u8>,
}

impl Canvas {
    pub fn of_board(board: &Board, art: &Art) -> Self {
        Self::of_region(board, board.region(), &scene::background(board), Direction::Down, art)
    }

    pub fn of_region(
        board: &Board,
        region: Region,
        background: &[bool],
        facing: Direction,
        art: &Art,
    ) -> Self {
        let (width, height) = (region.columns() * art.tile, region.rows() * art.tile);
        let mut canvas = Self { width, height, pixels: vec![0; width * height * 4] };
        for at in region.positions().filter(|&at| !background[board.index(at)]) {
            let place = Position::new(at.row - region.first.row, at.column - region.first.column);
            scene::ground(board, at, art.tile, |sprite| canvas.draw(art, sprite, place));
            if let Some(sprite) = scene::piece(board, at, facing) {
                canvas.draw(art, sprite, place);
            }
        }
        canvas
    }

    /// Copies what is not background in `other`, with its corner at `left` and `top`.
    pub fn lay(&mut self, other: &Self, left: usize, top: usize) {
        for (index, pixel) in
            other.pixels.as_chunks::<4>().0.iter().enumerate().filter(|(_, it)| it[3] > 0)
        {
            self.tint(
                left + index % other.width,
                top + index / other.width,
                [pixel[0], pixel[1], pixel[2]],
                1.0,
            );
        }
    }

    /// Brings a pixel nearer to a colour, by a `share` from 0 to 1.
    pub fn tint(&mut self, x: usize, y: usize, colour: [u8; 3], share: f32) {
        let pixel = self.pixels.as_chunks_mut::<4>().0.get_mut(y * self.width + x);
        for (own, wanted) in pixel.into_iter().flatten().zip(colour) {
            *own = (f32::from(*own) + (f32::from(wanted) - f32::from(*own)) * share.min(1.0)) as u8;
        }
    }

    fn draw(&mut self, art: &Art, sprite: Sprite, at: Position) {
        let ((column, row), tile) = (sprite.place(), art.tile);
        for line in 0..tile {
            let source =
                &art.pixels[((row * tile + line) * art.side() + column * tile) * 4..][..tile * 4];
            let target =
                &mut self.pixels[((at.row * tile + line) * self.width + at.column * tile) * 4..];
            for (over, under) in source.as_chunks::<4>().0.iter().zip(target.as_chunks_mut::<4>().0)
            {
                if over[3] == u8::MAX {
                    *under = *over;
                    continue;
                }
                let showing = u16::from(255 - over[3]);
                for (over, under) in over.iter().zip(under) {
                    *under = over.saturating_add(((u16::from(*under) * showing + 127) / 255) as u8);
                }
            }
        }
    }
}
