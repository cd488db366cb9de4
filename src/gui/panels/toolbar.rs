//! The row above the board: the mode, and then the tools of that mode.

use egui::{Align, Button, Layout, Role, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::grid::grid_tools;
use super::tool_button::ToolButton;
use crate::editor::{
    AnalysisCommand, Brush, Command, EditCommand, GameCommand, Help, Input, Mirroring, ModeCommand,
    Overlay, PlayCommand, Tool,
};
use crate::gui::actions::{Action, View};
use crate::gui::atlas::Atlas;
use crate::gui::overlays::look_of;
use crate::gui::widgets::{drop_down, icon};

pub fn toolbar(ui: &mut Ui, view: &mut View<'_>, atlas: &mut Atlas) {
    let has_room_for_names = ui.available_width() >= 1040.0;
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().interact_size.y = 34.0;
        let is_playing = view.tab.mode().is_playing();
        let play = Action::from(ModeCommand::TogglePlay);
        let edit = if view.shows_grid { Action::ToggleGrid } else { play.clone() };
        mode(ui, view, ("Edit mode", Icon::PencilRuler), !is_playing && !view.shows_grid, edit);
        mode(ui, view, ("Play mode", Icon::Gamepad2), is_playing, play);
        ui.separator();
        if view.shows_grid {
            grid_tools(ui, view);
        } else if is_playing {
            view.labelled_button(ui, GameCommand::Restart, Icon::RotateCcw);
            if view.tab.board().is_classic() {
                switch(
                    ui,
                    view,
                    ModeCommand::ToggleBackwards,
                    view.tab.mode().backwards().is_some(),
                );
            }
            if let Some(play) = view.tab.mode().play() {
                ui.separator();
                view.labelled_button(ui, PlayCommand::Ask(Help::Hint), Icon::Lightbulb);
                let name = if has_room_for_names { "Finish for me" } else { "Finish" };
                view.button(ui, PlayCommand::Ask(Help::Finish), Button::new(name));
                switch(ui, view, PlayCommand::ToggleOutlook, play.shows_outlook());
            }
        } else {
            drawing_tools(ui, view, atlas, has_room_for_names);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if view.shows_grid || view.tab.document.entries().len() > 1 && !is_playing {
                mode(
                    ui,
                    view,
                    ("All levels", Icon::LayoutGrid),
                    view.shows_grid,
                    Action::ToggleGrid,
                );
            }
            // They appear with the first change.
            if view.editor.allows(Input::Undo) || view.editor.allows(Input::Redo) {
                view.icon_button(ui, Input::Redo, Icon::Redo2);
                view.icon_button(ui, Input::Undo, Icon::Undo2);
            }
        });
    });
}

fn mode(
    ui: &mut Ui,
    view: &mut View<'_>,
    (name, glyph): (&str, Icon),
    is_on: bool,
    action: Action,
) {
    let word = name.trim_end_matches(" mode");
    let response = ui.add(match ui.available_width() > 180.0 {
        true => Button::selectable(is_on, (icon(glyph), word)),
        false => Button::selectable(is_on, icon(glyph)),
    });
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_on, name));
    let is_clicked =
        response.on_hover_text(format!("{word}  ({})", action.key_text(ui.ctx()))).clicked();
    if is_clicked && (!is_on || word == name) {
        view.send(action);
    }
}

fn drawing_tools(ui: &mut Ui, view: &mut View<'_>, atlas: &mut Atlas, has_room_for_names: bool) {
    let tools = view.editor.tools();
    ui.spacing_mut().button_padding.x = if has_room_for_names { 7.0 } else { 4.0 };
    for tool in [Tool::Wall, Tool::Floor, Tool::Player, Tool::Box, Tool::Target] {
        let action = Action::from(EditCommand::UseTool(tool));
        let look = ToolButton {
            tool,
            name: action.name(),
            shows_name: has_room_for_names,
            is_on: tools.tool() == tool,
        };
        look.show(ui, view, atlas, action);
    }
    ui.separator();
    ui.spacing_mut().button_padding.x = 7.0;
    brushes(ui, view);
    overlays(ui, view);
    if tools.mirroring != Mirroring::None {
        let button =
            Button::selectable(true, icon(Icon::FlipHorizontal2)).min_size(vec2(30.0, 34.0));
        view.button(ui, EditCommand::UseMirroring(Mirroring::None), button);
    } else if matches!(tools.tool(), Tool::Box | Tool::Target)
        && view.editor.allows(EditCommand::ToggleSingleBox)
    {
        ui.separator();
        switch(ui, view, EditCommand::ToggleSingleBox, tools.is_single_box());
    }
}

fn brushes(ui: &mut Ui, view: &mut View<'_>) {
    let tools = view.editor.tools();
    let all = [
        (Brush::Pen, Icon::Pencil),
        (Brush::Rectangle, Icon::Square),
        (Brush::Fill, Icon::PaintBucket),
        (Brush::Select, Icon::SquareDashed),
    ];
    let glyph =
        all.iter().find(|(brush, _)| *brush == tools.brush()).map_or(Icon::Pencil, |it| it.1);
    drop_down(ui, "Brush and symmetry", icon(glyph), |ui| {
        for (brush, _) in all {
            let action = Action::from(EditCommand::UseBrush(brush));
            view.named_menu_item(ui, action.name(), action, brush == tools.brush());
        }
        ui.separator();
        for mirroring in Mirroring::ALL {
            let name = match mirroring {
                Mirroring::None => "No symmetry",
                Mirroring::LeftRight => "Mirrored left and right",
                Mirroring::TopBottom => "Mirrored top and bottom",
                Mirroring::BothWays => "Mirrored both ways",
                Mirroring::HalfTurn => "Turned by a half",
                Mirroring::QuarterTurn => "Turned by quarters",
            };
            view.named_menu_item(
                ui,
                name,
                EditCommand::UseMirroring(mirroring),
                tools.mirroring == mirroring,
            );
        }
        if !Mirroring::QuarterTurn.suits(view.tab.board()) {
            ui.weak("Quarters need rows and columns that are both odd or both even.");
        }
    });
}

fn overlays(ui: &mut Ui, view: &mut View<'_>) {
    let shown = view.tab.analysis.overlays.chosen;
    drop_down(
        ui,
        "Show on the board",
        shown.map_or("Show", |overlay| look_of(overlay).name),
        |ui| {
            view.named_menu_item(ui, "Nothing", AnalysisCommand::HideOverlay, shown.is_none());
            for overlay in Overlay::all_for(view.tab.board()) {
                view.named_menu_item(
                    ui,
                    look_of(overlay).name,
                    AnalysisCommand::ToggleOverlay(overlay),
                    shown == Some(overlay),
                );
            }
        },
    );
}

fn switch(ui: &mut Ui, view: &mut View<'_>, command: impl Into<Command>, mut is_on: bool) {
    let command = command.into();
    let tip = match command {
        Command::Edit(EditCommand::ToggleSingleBox) => {
            "On, placing a box or target moves the one that is there. Off, it adds another."
        }
        Command::Mode(ModeCommand::ToggleBackwards) => {
            "Starts from the solved board, and pulls boxes: a way to design a level."
        }
        _ => "Says after every move whether the level can still be solved, and in how many moves.",
    };
    let action = Action::from(command);
    let tip = format!("{tip}  ({})", action.key_text(ui.ctx()));
    if ui.checkbox(&mut is_on, action.name()).on_hover_text(tip).changed() {
        view.send(action);
    }
}
