//! Many levels on one picture, each with its title, under the names of the pack and its authors.
//! The credits for borrowed levels and remixes stand at its foot.

use super::export::{LONGEST_SIDE, PictureError};
use super::lettering::Lettering;
use super::{Art, Canvas, Look, Theme, metadata};
use crate::level::{Credit, Level, PublicCopy, UNKNOWN_AUTHOR, listed};

const USUAL_TILE: usize = 24;
/// A level's place is at least this many tiles wide, to have room for its title.
const MIN_COLUMNS: usize = 7;
/// The same for a sheet that has lines above or below its levels.
const MIN_COLUMNS_FOR_TEXT: usize = 22;
/// Below this many pixels no letter could be read.
const MIN_TEXT: usize = 7;
/// A longer text is cut short, or it would crowd out the levels.
const LONGEST_TEXT: usize = 6000;

/// The sizes of the letters, in tiles.
const HEADING: f32 = 1.25;
const CAPTION: f32 = 0.75;
const SMALL: f32 = 0.62;

/// A line of text. Its corner and its room are in tiles.
struct Line {
    text: String,
    size: f32,
    place: [usize; 3],
}

/// Where everything goes, in tiles.
pub struct Sheet<'a> {
    copy: &'a PublicCopy,
    /// The top left corner of each board.
    corners: Vec<[usize; 2]>,
    lines: Vec<Line>,
    width: usize,
    height: usize,
    lettering: Lettering,
}

fn columns_for(level: &Level) -> usize {
    level.board.columns().max(MIN_COLUMNS)
}

impl<'a> Sheet<'a> {
    /// `number_of` gives a level's number in its file from its index. Unpublished levels leave no gap.
    pub fn of(copy: &'a PublicCopy, number_of: impl Fn(usize) -> usize) -> Self {
        let PublicCopy { collection, indices, withheld, .. } = copy;
        let number = |&index: &usize| number_of(index) - withheld.partition_point(|&it| it < index);
        let numbered = || collection.levels.iter().zip(indices.iter().map(number));
        let authors = metadata::authors(collection);
        let mut named: Vec<&str> =
            authors.iter().copied().filter(|&it| it != UNKNOWN_AUTHOR).collect();
        named.extend((!named.is_empty() && named.len() < authors.len()).then_some("others"));
        let heading = [collection.title.clone(), byline(&named)];
        let remixes = numbered().flat_map(|(level, number)| level.words_on_models(number));
        let footing = remixes
            .chain(collection.credits().iter().map(Credit::words))
            .collect::<Vec<String>>()
            .join("\n");

        let (corners, lines, lettering) = Default::default();
        let mut sheet = Self { copy, corners, lines, width: 1, height: 1, lettering };
        let has_text = heading.iter().chain([&footing]).any(|text| !text.is_empty());
        // Levels follow each other in lines, like words, on a sheet a little wider than high.
        let levels = || collection.levels.iter();
        let area: usize = levels().map(|it| (columns_for(it) + 1) * (it.board.rows() + 2)).sum();
        let widest = levels().map(columns_for).max().unwrap_or(0);
        let least = widest.max(if has_text { MIN_COLUMNS_FOR_TEXT } else { 0 }) + 2;
        let rows = sheet.rows((area * 3 / 2).isqrt().max(least - 1) + 1);
        let row_width =
            |row: &&[Level]| 1 + row.iter().map(|it| columns_for(it) + 1).sum::<usize>();
        sheet.width = rows.iter().map(row_width).fold(least, usize::max);

        sheet.add_text(&heading[0], HEADING, 2);
        sheet.add_text(&heading[1], CAPTION, 1);
        sheet.height += usize::from(!sheet.lines.is_empty());
        let mut captions = numbered().map(|(level, number)| level.label(number));
        rows.into_iter().for_each(|row| sheet.add_row(row, &mut captions, authors.len() > 1));
        sheet.add_text(&footing, SMALL, 1);
        sheet.height += usize::from(!footing.is_empty());
        sheet
    }

    /// The levels, in rows that are at most `room` wide.
    fn rows(&self, room: usize) -> Vec<&'a [Level]> {
        let (mut rows, mut rest) = (Vec::new(), &self.copy.collection.levels[..]);
        while !rest.is_empty() {
            let rights = rest.iter().scan(1, |right, level| {
                *right += columns_for(level) + 1;
                Some(*right)
            });
            let (row, others) = rest.split_at(rights.take_while(|&it| it <= room).count().max(1));
            rows.push(row);
            rest = others;
        }
        rows
    }

    /// Adds a text across the sheet, with `pitch` tiles for each of its lines.
    fn add_text(&mut self, text: &str, size: f32, pitch: usize) {
        let cut =
            text.char_indices().nth(LONGEST_TEXT).map(|(end, _)| format!("{}…", &text[..end]));
        let room = self.width - 2;
        for text in self.lettering.wrap(cut.as_deref().unwrap_or(text), size, room as f32) {
            self.lines.push(Line { text, size, place: [1, self.height, room] });
            self.height += pitch;
        }
    }

    fn add_row(
        &mut self,
        row: &[Level],
        captions: impl Iterator<Item = String>,
        has_bylines: bool,
    ) {
        let (mut left, top) = (1, self.height);
        let board_top = top + 1 + usize::from(has_bylines);
        for (level, text) in row.iter().zip(captions) {
            let room = columns_for(level);
            self.lines.push(Line { text, size: CAPTION, place: [left, top, room] });
            if has_bylines {
                let text = byline(&[self.copy.collection.author_of(level)]);
                self.lines.push(Line { text, size: SMALL, place: [left, top + 1, room] });
            }
            self.corners.push([left, board_top]);
            self.height = self.height.max(board_top + level.board.rows() + 1);
            left += room + 1;
        }
    }

    pub fn png(mut self, tile: Option<usize>, look: &Look) -> Result<Vec<u8>, PictureError> {
        Ok(self.draw(self.tile_size(tile)?, look).png(metadata::of(self.copy))?)
    }

    /// The same picture with no side over about `longest_side` pixels.
    pub fn preview(mut self, longest_side: usize, look: &Look) -> Result<Canvas, PictureError> {
        let tile = (longest_side / self.width.max(self.height)).clamp(1, self.tile_size(None)?);
        Ok(self.draw(tile, look))
    }

    fn tile_size(&self, asked: Option<usize>) -> Result<usize, PictureError> {
        match (asked, LONGEST_SIDE / self.width.max(self.height)) {
            _ if self.corners.is_empty() => Err(PictureError::NoLevel),
            (_, 0) => Err(PictureError::TooMany(self.corners.len())),
            (Some(asked), fits) if asked > fits => Err(PictureError::TooLarge { asked, fits }),
            (asked, fits) => Ok(asked.unwrap_or(USUAL_TILE.min(fits))),
        }
    }

    fn draw(&mut self, tile: usize, look: &Look) -> Canvas {
        let (paper, ink) = match look.theme {
            Theme::Light => ([0xFF; 4], [0x16, 0x1A, 0x26]),
            Theme::Dark => ([0x15, 0x17, 0x1E, 0xFF], [0xED, 0xEF, 0xF5]),
        };
        let (width, height) = (self.width * tile, self.height * tile);
        let mut canvas = Canvas { width, height, pixels: paper.repeat(width * height) };
        let has_rules = self.copy.collection.levels.iter().any(|it| !it.board.is_classic());
        let art = Art::new(tile, look, has_rules);
        for (level, [left, top]) in self.copy.collection.levels.iter().zip(&self.corners) {
            canvas.lay(&Canvas::of_board(&level.board, &art), left * tile, top * tile);
        }
        for Line { text, size, place } in self.lines.iter().filter(|_| tile >= MIN_TEXT) {
            let [left, top, room] = place.map(|tiles| tiles * tile);
            self.lettering.draw(text, tile as f32 * size, room as f32, |x, y, cover| {
                canvas.tint(left + x, top + y, ink, cover);
            });
        }
        canvas
    }
}

/// "by Al, Bo and Cy", or nothing if nobody is named.
fn byline(authors: &[&str]) -> String {
    match authors {
        [] | [""] => String::new(),
        _ => format!("by {}", listed(authors)),
    }
}
