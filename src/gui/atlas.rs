//! The tile art as textures, at just the sizes that are on screen.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Context, Mesh, Rect, TextureFilter, TextureHandle, TextureOptions, Vec2,
    pos2, vec2,
};

use crate::level::{Board, Direction};
use crate::picture::{Art, Canvas, Look, Skin, Sprite, Stamp, Theme};

/// Sheets of tiles are kept in so many sizes: enough for the board, the toolbar and the thumbnails.
const MAX_SHEETS: usize = 16;

pub fn theme_of(context: &Context) -> Theme {
    match context.theme() {
        egui::Theme::Light => Theme::Light,
        egui::Theme::Dark => Theme::Dark,
    }
}

pub struct Sheet {
    pub art: Art,
    has_rules: bool,
    texture: TextureHandle,
}

#[derive(Default)]
pub struct Atlas {
    look: Look,
    /// The least recently used first.
    sheets: Vec<Sheet>,
}

impl Atlas {
    /// Takes the theme and the skin for this frame.
    pub fn follow(&mut self, context: &Context, skin: Option<&Arc<Skin>>) {
        let look = Look { theme: theme_of(context), skin: skin.cloned() };
        if look != self.look {
            *self = Self { look, sheets: Vec::new() };
        }
    }

    /// A picture that is kept has to be made again when this changes.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// The art with tiles of `tile` pixels. If it `has_rules`, that is of more than the classic game.
    pub fn sheet(&mut self, context: &Context, tile: usize, has_rules: bool) -> &Sheet {
        let rows = Art::rows_for(&self.look, has_rules);
        let tile = tile.min(context.input(|input| input.max_texture_side) / rows).clamp(1, 512);
        let is_it = |it: &Sheet| (it.art.tile, it.has_rules) == (tile, has_rules);
        let sheet = match self.sheets.iter().position(is_it) {
            Some(index) => self.sheets.remove(index),
            None => {
                let art = Art::new(tile, &self.look, has_rules);
                let image =
                    ColorImage::from_rgba_premultiplied([art.width(), tile * rows], &art.pixels);
                // Small numbers are drawn from large ones.
                let minification =
                    if has_rules { TextureFilter::Linear } else { TextureFilter::Nearest };
                let options = TextureOptions { minification, ..TextureOptions::NEAREST };
                Sheet { texture: context.load_texture("tiles", image, options), art, has_rules }
            }
        };
        if self.sheets.len() >= MAX_SHEETS {
            self.sheets.remove(0);
        }
        self.sheets.push_mut(sheet)
    }
}

impl Sheet {
    pub fn stamps(&self) -> Stamps {
        Stamps { mesh: Mesh::with_texture(self.texture.id()), rows: self.art.rows }
    }

    /// The whole board as one texture, given which cells are its background.
    pub fn picture(
        &self,
        context: &Context,
        board: &Board,
        background: &[bool],
        options: TextureOptions,
    ) -> TextureHandle {
        let canvas =
            Canvas::of_region(board, board.region(), background, Direction::Down, &self.art);
        let image =
            ColorImage::from_rgba_premultiplied([canvas.width, canvas.height], &canvas.pixels);
        context.load_texture("board", image, options)
    }
}

/// Tiles of one sheet, to be painted together.
pub struct Stamps {
    pub mesh: Mesh,
    rows: usize,
}

impl Stamps {
    #[inline]
    pub fn add(&mut self, stamp: impl Into<Stamp>, cell: Rect, opacity: f32) {
        let stamp @ Stamp { tint: [red, green, blue], shift, side, .. } = stamp.into();
        let middle = cell.center() + (Vec2::from(shift) * cell.size()).round();
        let rect = if (shift, side) == ([0.0; 2], 1.0) {
            cell
        } else {
            Rect::from_center_size(middle, cell.size() * side)
        };
        let colour = Color32::from_rgb(red, green, blue);
        let colour = if opacity < 1.0 { colour.gamma_multiply(opacity) } else { colour };
        self.mesh.add_rect_with_uv(rect, uv(stamp, self.rows), colour);
    }
}

#[inline]
fn uv(stamp: Stamp, rows: usize) -> Rect {
    let ((column, row), size) =
        (stamp.place(), vec2(1.0 / Sprite::PER_ROW as f32, 1.0 / rows as f32));
    Rect::from_min_size(pos2(column as f32 * size.x, row as f32 * size.y), size)
}
