//! A button with the picture of a drawing tool.

use egui::{Atom, Button, IdSalt, Ui, Vec2};

use crate::editor::{Brush, Tool};
use crate::gui::actions::{Action, View};
use crate::gui::atlas::Atlas;
use crate::gui::board::tiles::draw_tool;
use crate::gui::canvas::marks;
use crate::gui::style::palette;
use crate::picture::Sprite;

const TILE: f32 = 26.0;

pub struct ToolButton<'a> {
    pub tool: Tool,
    pub name: &'a str,
    pub shows_name: bool,
    /// Whether the tool in hand is this one, or one that it stands for.
    pub is_on: bool,
}

impl ToolButton<'_> {
    pub fn show(&self, ui: &mut Ui, view: &mut View<'_>, atlas: &mut Atlas, action: Action) {
        let Self { tool, name, shows_name, is_on } = *self;
        let is_on = is_on && view.editor.tools().brush() != Brush::Select;
        let room = Atom::custom(IdSalt::new("tool"), Vec2::splat(TILE));
        let button = match shows_name {
            true => Button::selectable(is_on, (room, name)),
            false => Button::selectable(is_on, room),
        };
        let rect = view.named_button(ui, (name, name), action, button).rect;
        let left =
            if shows_name { ui.spacing().button_padding.x } else { (rect.width() - TILE) / 2.0 };
        let corner = rect.left_center() + Vec2::new(left, -TILE / 2.0);
        let tile = egui::Rect::from_min_size(corner.round(), Vec2::splat(TILE));
        let pixels = (TILE * ui.pixels_per_point()).round() as usize;
        let sheet = atlas.sheet(ui.ctx(), pixels, tool.is_for_rules());
        let mut stamps = sheet.stamps();
        // A skin's pieces were painted to be seen on its floor.
        if matches!(tool, Tool::Special(_)) || sheet.art.has_skin {
            stamps.add(Sprite::OddFloor, tile, 1.0);
        }
        draw_tool(tool, &sheet.art, |stamp| stamps.add(stamp, tile, 1.0));
        ui.painter().add(stamps.mesh);
        // The floor is nearly the colour of the bar.
        if tool == Tool::Floor {
            marks::outline(ui, tile, palette(ui).faint, 1.0);
        }
    }
}
