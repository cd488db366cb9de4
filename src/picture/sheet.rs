//! Many levels on one picture, each with its title.

use super::export::{LONGEST_SIDE, PictureError, encode_png};
use super::lettering::Lettering;
use super::{Art, Canvas, Theme};
use crate::level::Level;

const USUAL_TILE: usize = 24;
/// A level's place is at least this many tiles wide, to have room for its title.
const MIN_COLUMNS: usize = 7;
/// Below this many pixels no letter could be read.
const MIN_TEXT: usize = 7;

/// Where everything goes, in tiles.
struct SheetLayout {
    /// The top left corner of each level's place, and its width.
    places: Vec<[usize; 3]>,
    width: usize,
    height: usize,
}

impl SheetLayout {
    /// Levels follow each other in lines, like words, on a sheet a little wider than high.
    fn of(levels: &[(String, &Level)]) -> Self {
        let sizes = || {
            levels
                .iter()
                .map(|(_, it)| (it.board.columns().max(MIN_COLUMNS) + 1, it.board.rows() + 2))
        };
        let area: usize = sizes().map(|(width, height)| width * height).sum();
        let room =
            (area * 3 / 2).isqrt().max(sizes().map(|(width, _)| width).max().unwrap_or(0)) + 1;
        let mut plan = Self { places: Vec::new(), width: 1, height: 1 };
        let (mut left, mut top) = (1, 1);
        for (width, height) in sizes() {
            if left + width > room {
                (left, top) = (1, plan.height);
            }
            plan.places.push([left, top, width - 1]);
            left += width;
            (plan.width, plan.height) = (plan.width.max(left), plan.height.max(top + height));
        }
        plan
    }
}

/// A PNG of levels, each under its caption.
pub fn sheet(
    levels: &[(String, &Level)],
    tile: Option<usize>,
    theme: Theme,
) -> Result<Vec<u8>, PictureError> {
    let plan = SheetLayout::of(levels);
    let tile = match (tile, LONGEST_SIDE / plan.width.max(plan.height)) {
        (_, 0) => return Err(PictureError::TooMany(levels.len())),
        (Some(asked), fits) if asked > fits => return Err(PictureError::TooLarge { asked, fits }),
        (asked, fits) => asked.unwrap_or(USUAL_TILE.min(fits)),
    };
    let (paper, ink) = match theme {
        Theme::Light => ([0xFF; 4], [0x16, 0x1A, 0x26]),
        Theme::Dark => ([0x15, 0x17, 0x1E, 0xFF], [0xED, 0xEF, 0xF5]),
    };
    let (width, height) = (plan.width * tile, plan.height * tile);
    let mut canvas = Canvas { width, height, pixels: paper.repeat(width * height) };
    let (art, mut lettering) = (Art::new(tile, theme), Lettering::default());
    for ((caption, level), [left, top, columns]) in levels.iter().zip(plan.places) {
        canvas.lay(&Canvas::of_board(&level.board, &art), left * tile, (top + 1) * tile);
        if tile >= MIN_TEXT {
            let size = (tile as f32 * 0.75).max(MIN_TEXT as f32);
            lettering.draw(caption, size, (columns * tile) as f32, |x, y, cover| {
                canvas.tint(left * tile + x, top * tile + y, ink, cover);
            });
        }
    }
    encode_png(&canvas)
}
