//! Small pictures of boards, each kept for as long as it is drawn in every frame.

use std::sync::Arc;

use egui::{Image, Rect, TextureHandle, TextureOptions, Ui};

use super::atlas::Atlas;
use crate::level::Board;
use crate::picture::{Look, scene};

/// The art is drawn in only these sizes, so that the atlas can keep them all.
const TILES: [usize; 10] = [1, 2, 3, 5, 8, 12, 16, 24, 32, 48];

struct Thumbnail<Owner> {
    owner: Arc<Owner>,
    look: (Look, usize),
    texture: TextureHandle,
}

/// The `Owner` of a board never changes, so it is told by its address.
pub struct Thumbnails<Owner> {
    drawn: Vec<Thumbnail<Owner>>,
    earlier: Vec<Thumbnail<Owner>>,
}

impl<Owner> Default for Thumbnails<Owner> {
    fn default() -> Self {
        Self { drawn: Vec::new(), earlier: Vec::new() }
    }
}

impl<Owner> Thumbnails<Owner> {
    pub fn begin_frame(&mut self) {
        self.earlier = std::mem::take(&mut self.drawn);
    }

    /// As large as fits in the square `room`.
    pub fn paint(
        &mut self,
        ui: &Ui,
        atlas: &mut Atlas,
        (owner, board): (&Arc<Owner>, &Board),
        room: Rect,
    ) {
        let longer_side = board.rows().max(board.columns()) as f32;
        let wanted = (room.width() * ui.pixels_per_point() / longer_side).ceil() as usize;
        let tile = TILES.into_iter().find(|&tile| tile >= wanted).unwrap_or(TILES[TILES.len() - 1]);
        let look = (atlas.look().clone(), tile);
        let thumbnail = match self
            .earlier
            .iter()
            .position(|it| Arc::ptr_eq(&it.owner, owner) && it.look == look)
        {
            Some(place) => self.earlier.swap_remove(place),
            None => {
                let texture = atlas.sheet(ui.ctx(), tile, !board.is_classic()).picture(
                    ui.ctx(),
                    board,
                    &scene::background(board),
                    TextureOptions::LINEAR,
                );
                Thumbnail { owner: Arc::clone(owner), look, texture }
            }
        };
        let size = thumbnail.texture.resolution_vec2();
        let size = size * room.width() / size.max_elem();
        Image::new((thumbnail.texture.id(), size))
            .corner_radius(2)
            .paint_at(ui, Rect::from_center_size(room.center(), size));
        self.drawn.push(thumbnail);
    }
}
