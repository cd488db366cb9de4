//! The board's own art: ground, pieces, and the piece that a click would place.

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Rect, TextureHandle, TextureOptions, Ui, pos2};

use crate::editor::{Timeline, Tool};
use crate::gui::atlas::{Atlas, add_sprite, theme_of};
use crate::gui::canvas::camera::Placement;
use crate::gui::canvas::camera::outwards;
use crate::level::{Board, Direction, Position, Region};
use crate::picture::{Sprite, Theme, scene};

/// Below this many pixels a cell is only a colour, and the board is one texture.
const MIN_DRAWN_TILE: usize = 6;

/// What takes a pass over the whole board to work out, kept until the board changes.
pub struct Tiles {
    board: Board,
    background: Vec<bool>,
    miniature: Option<(Theme, TextureHandle)>,
}

pub fn sprite_of(tool: Tool) -> Sprite {
    match tool {
        Tool::Wall => Sprite::WallWithFace,
        Tool::Floor => Sprite::OddFloor,
        Tool::Player => Sprite::PlayerDown,
        Tool::Box => Sprite::Box,
        Tool::Target => Sprite::Target,
    }
}

impl Tiles {
    pub fn of<'a>(kept: &'a mut Option<Self>, board: &Board) -> &'a mut Self {
        kept.take_if(|kept| kept.board != *board);
        kept.get_or_insert_with(|| Self {
            board: board.clone(),
            background: scene::background(board),
            miniature: None,
        })
    }

    pub fn is_background(&self, at: Position) -> bool {
        self.background[self.board.index(at)]
    }

    pub fn paint_ground(
        &mut self,
        ui: &Ui,
        atlas: &mut Atlas,
        placement: &Placement,
        marks_background: bool,
    ) {
        let context = ui.ctx();
        if placement.tile_pixels < MIN_DRAWN_TILE {
            self.miniature.take_if(|(theme, _)| *theme != theme_of(context));
            let (_, texture) = self.miniature.get_or_insert_with(|| {
                (
                    theme_of(context),
                    atlas.sheet(context, 1).picture(
                        context,
                        &self.board,
                        &self.background,
                        TextureOptions::NEAREST,
                    ),
                )
            });
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().image(texture.id(), placement.rect(), whole, Color32::WHITE);
            return;
        }
        let mut mesh = atlas.sheet(context, placement.tile_pixels).mesh();
        for at in placement.visible(ui.clip_rect()).positions() {
            let rect = placement.cell(at);
            if !self.is_background(at) {
                scene::ground(&self.board, at, placement.tile_pixels, |sprite| {
                    add_sprite(&mut mesh, sprite, rect, 1.0)
                });
            } else if marks_background {
                add_sprite(&mut mesh, Sprite::Floor, rect, 0.3);
                add_sprite(&mut mesh, Sprite::Outside, rect, 1.0);
            }
        }
        ui.painter().add(mesh);
    }

    pub fn paint_pieces(
        &self,
        ui: &Ui,
        atlas: &mut Atlas,
        placement: &Placement,
        timeline: Option<&Timeline>,
        (tool, preview): (Tool, &[Position]),
    ) {
        if placement.tile_pixels < MIN_DRAWN_TILE {
            return;
        }
        let mut mesh: Mesh = atlas.sheet(ui.ctx(), placement.tile_pixels).mesh();
        let facing = timeline.map_or(Direction::Down, Timeline::facing);
        let under_way = timeline
            .and_then(Timeline::last_move)
            .filter(|&(_, left)| left > 0.0)
            .zip(self.board.player());
        let moving = under_way.map(|((made, left), player)| {
            let cells = Region::spanning(
                player,
                if made.pushes { player.neighbour(facing) } else { player },
            );
            (
                cells,
                (outwards(facing) * -left * placement.tile).round_to_pixels(ui.pixels_per_point()),
            )
        });
        for at in placement.visible(ui.clip_rect()).positions() {
            let Some(sprite) = scene::piece(&self.board, at, facing) else { continue };
            match moving.filter(|(cells, _)| cells.contains(at)) {
                Some((_, lag)) => {
                    let sprite = if sprite == Sprite::BoxOnTarget { Sprite::Box } else { sprite };
                    add_sprite(&mut mesh, sprite, placement.cell(at).translate(lag), 1.0);
                }
                None => add_sprite(&mut mesh, sprite, placement.cell(at), 1.0),
            }
        }
        for &at in preview {
            add_sprite(&mut mesh, sprite_of(tool), placement.cell(at), 0.55);
        }
        ui.painter().add(mesh);
    }
}
