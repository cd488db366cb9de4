//! Where the board lies on screen. Cells are whole pixels, so that the art stays crisp.

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Vec2, vec2};

use crate::level::{Board, Direction, Position, Region};

/// Room for the frame and its handles.
const MARGIN: f32 = 28.0;
/// In a view narrower than this, there is only just room for the handles.
const SMALL_VIEW: f32 = 600.0;
const SMALL_MARGIN: f32 = 18.0;
const LARGEST_FITTED_TILE: f32 = 112.0;
const LARGEST_TILE: f32 = 192.0;

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub origin: Pos2,
    /// The side of a cell, in points and in pixels.
    pub tile: f32,
    pub tile_pixels: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Default for Placement {
    fn default() -> Self {
        Self { origin: Pos2::ZERO, tile: 1.0, tile_pixels: 1, rows: 1, columns: 1 }
    }
}

impl Placement {
    pub fn rect(&self) -> Rect {
        Rect::from_min_size(self.origin, vec2(self.columns as f32, self.rows as f32) * self.tile)
    }

    #[inline]
    pub fn cell(&self, at: Position) -> Rect {
        Rect::from_min_size(
            self.origin + vec2(at.column as f32, at.row as f32) * self.tile,
            Vec2::splat(self.tile),
        )
    }

    pub fn region(&self, region: Region) -> Rect {
        self.cell(region.first).union(self.cell(region.last))
    }

    pub fn nearest_cell(&self, point: Pos2) -> Position {
        let cells = (point - self.origin) / self.tile;
        Position::new(
            (cells.y as usize).min(self.rows - 1),
            (cells.x as usize).min(self.columns - 1),
        )
    }

    pub fn cell_at(&self, point: Pos2) -> Option<Position> {
        self.rect().contains(point).then(|| self.nearest_cell(point))
    }

    pub fn visible(&self, view: Rect) -> Region {
        Region::spanning(self.nearest_cell(view.min), self.nearest_cell(view.max))
    }
}

#[derive(Default)]
pub struct Camera {
    /// The tile size that the user chose, and how far the board is off centre, in cells.
    chosen: Option<(f32, Vec2)>,
    fitted_tile: f32,
    view_centre: Pos2,
}

impl Camera {
    pub fn fit(&mut self) {
        self.chosen = None;
    }

    pub fn is_fitted(&self) -> bool {
        self.chosen.is_none()
    }

    /// The point `about`, or else the middle of the view, stays where it is.
    pub fn zoom(&mut self, factor: f32, about: Option<Pos2>) {
        let (old, offset) = self.chosen.unwrap_or((self.fitted_tile, Vec2::ZERO));
        let new = (old * factor).min(LARGEST_TILE);
        let from_centre = about.map_or(Vec2::ZERO, |point| point - self.view_centre);
        self.chosen =
            (new > self.fitted_tile).then(|| (new, offset + from_centre / new - from_centre / old));
    }

    pub fn pan(&mut self, by: Vec2) {
        let (tile, offset) = self.chosen.unwrap_or((self.fitted_tile, Vec2::ZERO));
        self.chosen = Some((tile, offset + by / tile));
    }

    /// Pans just enough to bring `rect` into `view`.
    pub fn reveal(&mut self, rect: Rect, view: Rect) {
        let by = (view.min - rect.min).max(Vec2::ZERO) + (view.max - rect.max).min(Vec2::ZERO);
        if !self.is_fitted() && by != Vec2::ZERO {
            self.pan(by);
        }
    }

    pub fn place(&mut self, board: &Board, view: Rect, pixels_per_point: f32) -> Placement {
        let cells = vec2(board.columns() as f32, board.rows() as f32);
        let margin = if view.width() < SMALL_VIEW { SMALL_MARGIN } else { MARGIN };
        let room = (view.size() - Vec2::splat(2.0 * margin)) / cells;
        self.fitted_tile = room.min_elem().clamp(0.25, LARGEST_FITTED_TILE);
        self.view_centre = view.center();
        if let Some((_, offset)) = &mut self.chosen {
            *offset = offset.clamp(-cells / 2.0, cells / 2.0);
        }
        let (tile, offset) = self.chosen.unwrap_or((self.fitted_tile, Vec2::ZERO));
        let pixels = tile * pixels_per_point;
        // Rounding a very small tile down would waste much of the view.
        let tile = if pixels < 3.0 { tile } else { pixels.floor() / pixels_per_point };
        let origin =
            (view.center() + (offset - cells / 2.0) * tile).round_to_pixels(pixels_per_point);
        Placement {
            origin,
            tile,
            tile_pixels: pixels as usize,
            rows: board.rows(),
            columns: board.columns(),
        }
    }
}

pub fn outwards(direction: Direction) -> Vec2 {
    let (down, right) = direction.offset();
    vec2(right as f32, down as f32)
}
