//! The board's own art: ground, pieces, and the piece that a click would place.

use egui::emath::GuiRounding;
use egui::{Color32, Rect, TextureHandle, TextureOptions, Ui, pos2};

use crate::editor::{Timeline, Tool};
use crate::gui::atlas::Atlas;
use crate::gui::canvas::camera::Placement;
use crate::gui::canvas::camera::outwards;
use crate::gui::canvas::marks;
use crate::level::{Board, Direction, Floor, Position};
use crate::picture::{Art, Look, Sprite, Stamp, scene};

/// Below this many pixels a cell is only a colour, and the board is one texture.
const MIN_DRAWN_TILE: usize = 6;

/// What takes a pass over the whole board to work out, kept until the board changes.
pub struct Tiles {
    board: Board,
    background: Vec<bool>,
    miniature: Option<(Look, TextureHandle)>,
}

/// What a tool puts on the board.
pub fn draw_tool(tool: Tool, art: &Art, mut draw: impl FnMut(Stamp)) {
    match tool {
        Tool::Wall => draw(Sprite::WallWithFace.into()),
        Tool::Floor => draw(Sprite::OddFloor.into()),
        Tool::Player => draw(Sprite::PlayerDown.into()),
        Tool::Box => draw(Sprite::Box.into()),
        Tool::Target => draw(Sprite::Target.into()),
        Tool::Special(floor) => scene::floor(floor, false, draw),
        Tool::Colour(colour) => scene::the_box(colour, None, art, draw),
    }
}

/// The share of its time in which a box that falls gets to the hole.
const UNTIL_THE_FALL: f32 = 0.45;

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
            self.miniature.take_if(|(look, _)| look != atlas.look());
            let (_, texture) = self.miniature.get_or_insert_with(|| {
                (
                    atlas.look().clone(),
                    atlas.sheet(context, 1, !self.board.is_classic()).picture(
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
        let sheet = atlas.sheet(context, placement.tile_pixels, !self.board.is_classic());
        let mut stamps = sheet.stamps();
        for at in placement.visible(ui.clip_rect()).positions() {
            let rect = placement.cell(at);
            if !self.is_background(at) {
                scene::ground(&self.board, at, &sheet.art, |stamp| stamps.add(stamp, rect, 1.0));
            } else if marks_background {
                stamps.add(Sprite::Floor, rect, 0.3);
                stamps.add(Sprite::Outside, rect, 1.0);
            }
        }
        ui.painter().add(stamps.mesh);
    }

    /// Pales the floor of a skin, and then draws again what lies on it.
    pub fn veil_skin(&self, ui: &Ui, atlas: &mut Atlas, placement: &Placement) {
        if atlas.look().skin.is_none() || placement.tile_pixels < MIN_DRAWN_TILE {
            return;
        }
        let board = &self.board;
        let is_floor = |at: Position| !board.is_wall(at) && !self.is_background(at);
        marks::veil(ui, placement, is_floor);
        let sheet = atlas.sheet(ui.ctx(), placement.tile_pixels, !board.is_classic());
        let mut stamps = sheet.stamps();
        for at in placement.visible(ui.clip_rect()).positions() {
            let mut draw = |stamp: Stamp| stamps.add(stamp, placement.cell(at), 1.0);
            if !board.is_classic() && !scene::hides_its_floor(board, at) {
                scene::floor(board.floor(at), scene::is_open_door(board, at), &mut draw);
            }
            if board.is_target(at) {
                scene::target(board, at, &sheet.art, draw);
            }
        }
        ui.painter().add(stamps.mesh);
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
        let (board, facing) = (&self.board, timeline.map_or(Direction::Down, Timeline::facing));
        let has_rules = !board.is_classic() || tool.is_for_rules();
        let sheet = atlas.sheet(ui.ctx(), placement.tile_pixels, has_rules);
        let (art, mut stamps) = (&sheet.art, sheet.stamps());
        let under_way = timeline
            .and_then(Timeline::last_move)
            .filter(|&(_, left)| left > 0.0)
            .zip(board.player());
        let pushed = under_way
            .filter(|((made, _), _)| made.pushes)
            .map(|((made, _), at)| at.towards(facing, made.distance));
        let is_moving = |at: Position| Some(at) == pushed || under_way.is_some_and(|it| it.1 == at);
        for at in placement.visible(ui.clip_rect()).positions().filter(|&at| !is_moving(at)) {
            scene::piece(board, at, facing, art, |stamp| {
                stamps.add(stamp, placement.cell(at), 1.0)
            });
        }
        if let Some(((made, left), player)) = under_way {
            let behind = |at: Position, cells: f32| {
                let lag = outwards(facing) * -cells.max(0.0) * placement.tile;
                placement.cell(at).translate(lag.round_to_pixels(ui.pixels_per_point()))
            };
            let done = (1.0 - left) / if made.falls { UNTIL_THE_FALL } else { 1.0 };
            let [distance, gone] = [1.0, done].map(|share| share * f32::from(made.distance));
            if let Some(at) = pushed {
                let (mut colour, mut rect) =
                    (board.extra(at).box_colour, behind(at, distance - gone));
                if let (true, Floor::FilledHole(own)) = (made.falls, board.floor(at)) {
                    scene::floor(Floor::Hole, false, |stamp| {
                        stamps.add(stamp, placement.cell(at), 1.0)
                    });
                    (colour, rect) =
                        (own, rect.scale_from_center((left / (1.0 - UNTIL_THE_FALL)).min(1.0)));
                }
                scene::the_box(colour, None, art, |stamp| stamps.add(stamp, rect, 1.0));
            }
            stamps.add(
                Sprite::player(facing),
                behind(player, f32::from(made.walked()) - gone),
                1.0,
            );
        }
        for &at in preview {
            draw_tool(tool, art, |stamp| stamps.add(stamp, placement.cell(at), 0.55));
        }
        ui.painter().add(stamps.mesh);
    }
}
