//! A board drawn into memory.

use super::pixel::{blend, straight};
use super::{Art, Sprite, Stamp, scene};
use crate::level::{Board, Direction, Position, Region};

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    /// Premultiplied RGBA. The background is transparent.
    pub pixels: Vec<u8>,
}

impl From<Art> for Canvas {
    fn from(art: Art) -> Self {
        Self { width: art.width(), height: art.rows * art.tile, pixels: art.pixels }
    }
}

impl Canvas {
    pub fn blank(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![0; width * height * 4] }
    }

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
        let mut canvas = Self::blank(region.columns() * art.tile, region.rows() * art.tile);
        for at in region.positions().filter(|&at| !background[board.index(at)]) {
            let place = Position::new(at.row - region.first.row, at.column - region.first.column);
            scene::ground(board, at, art, |stamp| canvas.draw(art, stamp, place));
            scene::piece(board, at, facing, art, |stamp| canvas.draw(art, stamp, place));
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

    /// A PNG file with these keywords and their texts.
    pub fn png<'a>(
        mut self,
        texts: impl IntoIterator<Item = (&'a str, String)>,
    ) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        for (keyword, text) in texts {
            encoder.add_itxt_chunk(keyword.to_owned(), text.replace('\0', " "))?;
        }
        self.pixels.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = straight(*pixel));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }

    pub fn draw(&mut self, art: &Art, stamp: Stamp, at: Position) {
        let ((column, row), tile) = (stamp.place(), art.tile);
        let is_as_it_is = stamp == Stamp { tile: stamp.tile, ..Sprite::Floor.into() };
        let pixels = art.pixels.as_chunks::<4>().0;
        let source =
            |line: usize| &pixels[(row * tile + line) * art.width() + column * tile..][..tile];
        for line in 0..tile {
            let start = (at.row * tile + line) * self.width + at.column * tile;
            let target = &mut self.pixels.as_chunks_mut::<4>().0[start..][..tile];
            if is_as_it_is {
                source(line).iter().zip(target).for_each(|(&over, under)| blend(over, under));
                continue;
            }
            for (x, under) in target.iter_mut().enumerate() {
                blend(sample(stamp, tile, [x, line], |[x, y]| source(y)[x]), under);
            }
        }
    }
}

/// A pixel of a cell with a stamp that is moved, scaled or tinted: the mean of four of the tile's.
fn sample(
    stamp: Stamp,
    tile: usize,
    pixel: [usize; 2],
    source: impl Fn([usize; 2]) -> [u8; 4],
) -> [u8; 4] {
    let (size, mut sum) = (tile as f32, [0_u32; 4]);
    let within = |axis: usize, part: f32| {
        let from_middle =
            pixel[axis] as f32 + part - size / 2.0 - (stamp.shift[axis] * size).round();
        Some(from_middle / stamp.side + size / 2.0).filter(|it| (0.0..size).contains(it))
    };
    for [right, down] in [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]] {
        let own = within(0, right)
            .zip(within(1, down))
            .map_or([0; 4], |(x, y)| source([x as usize, y as usize]));
        sum.iter_mut().zip(own).for_each(|(sum, own)| *sum += u32::from(own));
    }
    let [red, green, blue] = stamp.tint.map(u32::from);
    [sum[0] * red, sum[1] * green, sum[2] * blue, sum[3] * 255].map(|it| (it / (4 * 255)) as u8)
}
