//! A level as a PNG, and its solution as an animated GIF.

use std::borrow::Cow;
use std::collections::HashMap;

use color_quant::NeuQuant;

use super::{Art, Canvas, Look, metadata, scene};
use crate::level::{Board, Cell, Direction, Extra, Floor, Position, PublicCopy, Region, Solution};

pub const USUAL_TILE: usize = 48;
const LARGEST_TILE: usize = 1024;
pub const LONGEST_SIDE: usize = 8192;
/// The most pixels in all the frames of an animation together.
const MAX_PIXELS: usize = 1 << 28;

/// How long a move's frame is shown, in hundredths of a second, as is the pause below.
const MOVE_DELAY: u16 = 14;
const SLIDE_DELAY: u16 = 6;
const PAUSE_DELAY: u16 = 120;
/// The palette is learnt from at most so many of a level's floors and colours.
const MAX_KINDS: usize = 64;
const TRANSPARENT: u8 = 255;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error(
        "tiles of {asked} pixels would make the picture too large; {fits} is the most that will do"
    )]
    TooLarge { asked: usize, fits: usize },
    #[error("{0} levels are too many for one picture")]
    TooMany(usize),
    #[error("there is no level to draw")]
    NoLevel,
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

/// The tile that was asked for, or else the usual one, made smaller if need be.
/// Later frames redraw so many `more` cells.
fn tile_size(
    board: &Board,
    more: usize,
    asked: Option<usize>,
    look: &Look,
) -> Result<usize, PictureError> {
    let by_area = (MAX_PIXELS / board.cells().len().saturating_add(more)).isqrt();
    let fits = by_area.min(LONGEST_SIDE / board.rows().max(board.columns())).clamp(1, LARGEST_TILE);
    match asked {
        Some(asked) if asked > fits => Err(PictureError::TooLarge { asked, fits }),
        Some(asked) => Ok(asked.max(1)),
        None => {
            // A whole multiple keeps small pixel art even.
            let side = look.skin.as_ref().map_or(USUAL_TILE, |it| it.side());
            Ok(((USUAL_TILE / side).max(1) * side).min(fits))
        }
    }
}

fn first_board(copy: &PublicCopy) -> Result<&Board, PictureError> {
    Ok(&copy.collection.levels.first().ok_or(PictureError::NoLevel)?.board)
}

/// The first level of `copy`.
pub fn png(copy: &PublicCopy, tile: Option<usize>, look: &Look) -> Result<Vec<u8>, PictureError> {
    let board = first_board(copy)?;
    let art = Art::new(tile_size(board, 0, tile, look)?, look, !board.is_classic());
    Ok(Canvas::of_board(board, &art).png(metadata::of(copy))?)
}

/// The first level of `copy` being solved: one frame for the start, and one for each move, which
/// holds only the cells that changed. A slide has one for each cell.
pub fn gif(
    copy: &PublicCopy,
    solution: &Solution,
    tile: Option<usize>,
    look: &Look,
) -> Result<Vec<u8>, PictureError> {
    let board = first_board(copy)?;
    let doors = Region::around(
        board.extras().filter(|it| matches!(it.1.floor, Floor::Door(_))).map(|it| it.0),
    );
    // A frame redraws at most three cells, unless it reaches to the doors.
    let frames: usize = solution.moves().iter().map(|made| usize::from(made.distance)).sum();
    let more = 3 * frames + doors.map_or(0, |_| solution.len().saturating_mul(board.cells().len()));
    let art = Art::new(tile_size(board, more, tile, look)?, look, !board.is_classic());
    let background = scene::background(board);
    let mut palette = Palette::new(look, board);
    let pixels = |cells: usize| (cells * art.tile) as u16;
    let mut encoder = gif::Encoder::new(
        Vec::new(),
        pixels(board.columns()),
        pixels(board.rows()),
        &palette.colours.color_map_rgb(),
    )?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for (keyword, text) in metadata::of(copy) {
        let comment = format!("{keyword}: {text}");
        encoder.write_raw_extension(gif::Extension::Comment.into(), &[comment.as_bytes()])?;
    }
    let mut add_frame = |board: &Board, region: Region, facing: Direction, delay: u16| {
        let canvas = Canvas::of_region(board, region, &background, facing, &art);
        encoder.write_frame(&gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            left: pixels(region.first.column),
            top: pixels(region.first.row),
            width: pixels(region.columns()),
            height: pixels(region.rows()),
            buffer: Cow::Owned(palette.indices(&canvas)),
            ..gif::Frame::default()
        })
    };
    let mut board = board.clone();
    add_frame(&board, board.region(), Direction::Down, PAUSE_DELAY)?;
    for (done, made) in solution.moves().iter().enumerate() {
        let (Some(player), direction) = (board.player(), made.direction) else { break };
        let (mut sliding, first) =
            ((made.distance > 1).then(|| board.clone()), player.neighbour(direction));
        let place = |cells: u8| if made.pushes { first } else { player }.towards(direction, cells);
        let changed = |cells: u8| {
            Region::spanning(if cells == 1 { player } else { place(cells - 1) }, place(cells))
        };
        for cells in 1..made.distance {
            let Some(sliding) = &mut sliding else { break };
            if made.pushes {
                sliding.move_box(place(cells - 1), place(cells));
            }
            sliding.place_player(if made.pushes { first } else { place(cells) });
            add_frame(sliding, changed(cells), direction, SLIDE_DELAY)?;
        }
        board.step(direction);
        let Region { first, last } = changed(made.distance);
        let corners = doors.iter().flat_map(|it| [it.first, it.last]).chain([first, last]);
        let delay = if done + 1 == solution.len() { PAUSE_DELAY } else { MOVE_DELAY };
        add_frame(&board, Region::around(corners).unwrap_or(board.region()), direction, delay)?;
    }
    Ok(encoder.into_inner()?)
}

struct Palette {
    colours: NeuQuant,
    nearest: HashMap<[u8; 4], u8>,
}

impl Palette {
    /// A palette learnt from a sample board with every piece, so that rare colours are not crowded
    /// out. Each kind of floor and each colour that `board` has is added.
    fn new(look: &Look, board: &Board) -> Self {
        let art = Art::new(USUAL_TILE, look, !board.is_classic());
        let mut sample = Board::blank(2, 4);
        let cells = [Cell::Wall, Cell::Wall, Cell::Box, Cell::BoxOnTarget, Cell::Target];
        for (at, cell) in sample.positions().zip(cells) {
            sample.set(at, cell);
        }
        sample.place_player(Position::new(1, 2));
        let views = Direction::ALL.map(|facing| {
            Canvas::of_region(&sample, sample.region(), &[false; 8], facing, &art).pixels
        });
        let mut pixels = views.concat();
        if art.has_skin {
            // A thick wall shows parts of a skin that a thin one does not.
            let mut walls = Board::blank(3, 3);
            walls.positions().skip(1).for_each(|at| walls.set(at, Cell::Wall));
            pixels.extend(Canvas::of_board(&walls, &art).pixels);
        }
        let mut kinds: Vec<(Cell, Extra)> = Vec::new();
        for (at, _) in board.extras() {
            if kinds.len() < MAX_KINDS && !kinds.contains(&board.content(at)) {
                kinds.push(board.content(at));
                let cell = Canvas::of_board(&board.cropped(Region::spanning(at, at)), &art).pixels;
                pixels.extend(cell.repeat(2));
            }
        }
        Self {
            colours: NeuQuant::new(1, usize::from(TRANSPARENT), &pixels),
            nearest: HashMap::new(),
        }
    }

    fn indices(&mut self, canvas: &Canvas) -> Vec<u8> {
        let mut last = ([0; 4], TRANSPARENT);
        let index = |&pixel: &[u8; 4]| -> u8 {
            if pixel[3] == 0 {
                return TRANSPARENT;
            } else if pixel != last.0 {
                last = (
                    pixel,
                    *self
                        .nearest
                        .entry(pixel)
                        .or_insert_with(|| self.colours.index_of(&pixel) as u8),
                );
            }
            last.1
        };
        canvas.pixels.as_chunks().0.iter().map(index).collect()
    }
}
