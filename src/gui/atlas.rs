//! The tile art as textures, at just the sizes that are on screen.

use egui::{
    Color32, ColorImage, Context, Image, Mesh, Rect, TextureHandle, TextureOptions, Vec2, pos2,
};

use crate::level::{Board, Direction};
use crate::picture::{Art, Canvas, Sprite, Theme};

/// Sheets of tiles are kept in so many sizes: enough for the board, the toolbar and the thumbnails.
const MAX_SHEETS: usize = 16;

pub fn theme_of(context: &Context) -> Theme {
    match context.theme() {
        egui::Theme::Light => Theme::Light,
        egui::Theme::Dark => Theme::Dark,
    }
}

pub struct Sheet {
    art: Art,
    theme: Theme,
    texture: TextureHandle,
}

/// The least recently used first.
#[derive(Default)]
pub struct Atlas(Vec<Sheet>);

impl Atlas {
    /// The art with tiles of `tile` pixels.
    pub fn sheet(&mut self, context: &Context, tile: usize) -> &Sheet {
        let (theme, tile) = (theme_of(context), tile.clamp(1, 512));
        let sheet =
            match self.0.iter().position(|sheet| (sheet.art.tile, sheet.theme) == (tile, theme)) {
                Some(index) => self.0.remove(index),
                None => {
                    let art = Art::new(tile, theme);
                    let image = ColorImage::from_rgba_premultiplied([art.side(); 2], &art.pixels);
                    Sheet {
                        texture: context.load_texture("tiles", image, TextureOptions::NEAREST),
                        art,
                        theme,
                    }
                }
            };
        if self.0.len() >= MAX_SHEETS {
            self.0.remove(0);
        }
        self.0.push_mut(sheet)
    }
}

impl Sheet {
    pub fn mesh(&self) -> Mesh {
        Mesh::with_texture(self.texture.id())
    }

    pub fn image(&self, sprite: Sprite, side: f32) -> Image<'static> {
        Image::new((self.texture.id(), Vec2::splat(side))).uv(uv(sprite))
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

#[inline]
pub fn add_sprite(mesh: &mut Mesh, sprite: Sprite, rect: Rect, opacity: f32) {
    mesh.add_rect_with_uv(rect, uv(sprite), Color32::from_white_alpha((opacity * 255.0) as u8));
}

#[inline]
fn uv(sprite: Sprite) -> Rect {
    let ((column, row), side) = (sprite.place(), 1.0 / Sprite::PER_ROW as f32);
    Rect::from_min_size(pos2(column as f32 * side, row as f32 * side), Vec2::splat(side))
}
