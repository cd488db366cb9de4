//! The bar under the board: the controls of the replay or the game, and the list of moves.

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align, Button, ComboBox, FontId, Label, Layout, Rect, Response, Role, Sense, Slider, Ui,
    WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use crate::editor::{
    ClipboardCommand, GameCommand, ModeCommand, PlayCommand, Playhead, Playthrough, ReplayCommand,
    Stride,
};
use crate::gui::actions::{Action, View};
use crate::gui::canvas::marks::arrowhead;
use crate::gui::settings::{SPEEDS, SUITING};
use crate::gui::style::palette;
use crate::gui::widgets::{icon, primary_button};
use crate::level::{Direction, Move, Score, counted};

const LETTERS: &str = "l u r d: left, up, right, down; capitals push";
const HANDLE_ASPECT: f32 = 0.75;

pub fn moves_bar(ui: &mut Ui, view: &mut View<'_>, speed: u16) {
    let (tab, game) = (view.tab, view.tab.mode().game());
    let line = game.map(|game| game.line().moves);
    let moves =
        line.as_deref().filter(|_| tab.mode().play().is_some()).unwrap_or(tab.listed_moves());
    let done = tab.mode().playhead().map_or(0, Playhead::done);
    ui.spacing_mut().item_spacing = vec2(2.0, 3.0);
    let row = vec2(ui.available_width(), 29.0);
    ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
        match game.zip(line.as_ref()) {
            Some((game, line)) => history(ui, view, game, line.len()),
            None => transport(ui, view, done, speed),
        }
    });
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        view.icon_button(ui, ClipboardCommand::CopyMoves, Icon::Copy);
        if view.editor.allows(ModeCommand::PlayOn) {
            ui.add_space(4.0);
            view.button(ui, ModeCommand::PlayOn, Button::new("Play on"));
            ui.add_space(4.0);
        }
        let done = done.min(moves.len());
        if !moves.is_empty() {
            ui.weak(format!(" {done} / {} ", moves.len()));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| move_list(ui, view, moves, done));
    });
}

/// The slider through a game's line of `length` moves, its other lines, and what can be made of the position.
fn history(ui: &mut Ui, view: &mut View<'_>, game: &Playthrough, length: usize) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        if view.tab.mode().play().is_some() {
            view.button(ui, ModeCommand::EditFromHere, Button::new("Edit from here"));
            view.button(
                ui,
                PlayCommand::Keep,
                Button::new(if game.is_won() { "Keep my win" } else { "Snapshot" }),
            );
        } else {
            view.button(ui, ModeCommand::EditFromHere, primary_button("Edit from here"));
        }
        other_lines(ui, view, game);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if ui.available_width() > 200.0 {
                view.icon_button(ui, GameCommand::Back(Stride::Push), Icon::ChevronLeft);
                view.icon_button(ui, GameCommand::Forward(Stride::Push), Icon::ChevronRight);
            }
            ui.spacing_mut().slider_width = (ui.available_width() - 4.0).max(20.0);
            let mut done = game.moves().len();
            if slider(ui, &mut done, length, "Position in the game").changed() {
                view.send(GameCommand::Seek(done));
            }
        });
    });
}

fn other_lines(ui: &mut Ui, view: &mut View<'_>, game: &Playthrough) {
    let lines = game.other_lines();
    let list =
        ComboBox::from_id_salt("lines").width(86.0).selected_text(format!("Lines {}", lines.len()));
    let list = ui.add_enabled_ui(!lines.is_empty(), |ui| {
        list.height(320.0).show_ui(ui, |ui| {
            for (index, moves, shared) in lines {
                let words =
                    format!("{}, leaves this line at move {}", Score::of(moves), shared + 1);
                view.named_menu_item(ui, &words, GameCommand::SwitchLine(index), false);
            }
        })
    });
    let (response, tip) =
        (list.inner.response, "The lines of play that you have left. None is lost.");
    response.widget_info(|| WidgetInfo::labeled(Role::ComboBox, response.enabled(), "Other lines"));
    response.on_hover_text(tip).on_disabled_hover_text(tip);
}

fn slider(ui: &mut Ui, done: &mut usize, length: usize, name: &str) -> Response {
    let handle = egui::style::HandleShape::Rect { aspect_ratio: HANDLE_ASPECT };
    let slider = Slider::new(done, 0..=length.max(1))
        .show_value(false)
        .smart_aim(false)
        .handle_shape(handle);
    let response = ui.add_enabled(length > 0, slider);
    response.widget_info(|| WidgetInfo::slider(length > 0, *done as f64, name));
    response
}

fn transport(ui: &mut Ui, view: &mut View<'_>, mut done: usize, speed: u16) {
    let is_running = view.tab.mode().playhead().is_some_and(Playhead::is_running);
    view.icon_button(ui, ReplayCommand::Seek(0), Icon::SkipBack);
    view.icon_button(ui, ReplayCommand::Step(-1), Icon::ChevronLeft);
    let play = Button::new(icon(if is_running { Icon::Pause } else { Icon::Play }))
        .selected(true)
        .min_size(vec2(36.0, 28.0));
    view.button(ui, ReplayCommand::PlayOrPause, play);
    view.icon_button(ui, ReplayCommand::Step(1), Icon::ChevronRight);
    view.icon_button(ui, ReplayCommand::Seek(usize::MAX), Icon::SkipForward);

    let length = view.tab.mode().playhead().map_or(view.tab.route().len(), Playhead::length);
    ui.spacing_mut().item_spacing.x = 8.0;
    ui.add_space(6.0);
    ui.spacing_mut().slider_width = (ui.available_width() - 84.0).max(20.0);
    let scrubber = slider(ui, &mut done, length, "Replay position");
    if scrubber.changed() {
        view.send(ReplayCommand::Seek(done));
    }
    pitfall_marks(ui, view, scrubber.rect, length);
    let chooser = ComboBox::from_id_salt("speed")
        .width(72.0)
        .selected_text(if speed == SUITING { "auto".to_owned() } else { format!("{speed}/s") })
        .show_ui(ui, |ui| {
            for option in SPEEDS {
                view.named_menu_item(
                    ui,
                    &if option == SUITING {
                        "To suit the length".to_owned()
                    } else {
                        format!("{option} moves a second")
                    },
                    Action::SetSpeed(option),
                    option == speed,
                );
            }
        });
    chooser.response.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, "Replay speed"));
    chooser.response.on_hover_text("Replay speed, in moves a second");
}

/// Over the scrubber, where most pushes lose.
fn pitfall_marks(ui: &Ui, view: &mut View<'_>, scrubber: Rect, length: usize) {
    // The slider leaves room for its handle at both ends, and the marks have to line up with it.
    let rail = scrubber.x_range().shrink(scrubber.height() / 2.5 * HANDLE_ASPECT);
    for (number, pitfall) in view.tab.analysis.pitfalls.value.iter().enumerate() {
        let done = *pitfall.moves.end();
        let tip = pos2(egui::lerp(rail, done as f32 / length.max(1) as f32), scrubber.top() + 5.0);
        let response = ui.interact(
            Rect::from_center_size(tip - vec2(0.0, 4.0), vec2(10.0, 12.0)),
            ui.scope_id().with(("pitfall", number)),
            Sense::CLICK,
        );
        ui.painter().add(arrowhead(
            tip,
            Direction::Down,
            if response.hovered() { 6.0 } else { 4.5 },
            palette(ui).bad,
        ));
        let name = format!("After {}, most pushes lose", counted(done, "move"));
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if response.on_hover_text(&name).clicked() {
            view.send(ReplayCommand::Seek(done));
        }
    }
}

/// As many moves as fit around the current one, which is marked. A click goes to a move.
fn move_list(ui: &mut Ui, view: &mut View<'_>, moves: &[Move], done: usize) {
    ui.add_space(6.0);
    let (font, colours) = (FontId::monospace(14.0), palette(ui));
    let letter_width = ui.fonts_mut(|fonts| fonts.glyph_width(&font, 'l')).max(1.0);
    let room = ((ui.available_width() / letter_width) as usize).saturating_sub(1).max(1);
    let first = done.saturating_sub(room / 2).min(moves.len().saturating_sub(room));
    let mut text = LayoutJob::default();
    for (index, made) in moves.iter().enumerate().skip(first).take(room) {
        let mut format = TextFormat::simple(
            font.clone(),
            if index < done { colours.faint } else { colours.text },
        );
        if index + 1 == done {
            (format.color, format.background) = (colours.panel, colours.accent);
        }
        text.append(&made.to_string(), 0.0, format);
    }
    if text.is_empty() {
        return;
    }
    let list = ui
        .add(Label::new(text).extend().sense(Sense::CLICK))
        .on_hover_text(format!("{LETTERS}. Click one to go there."));
    let explanations = [(245.0, LETTERS), (90.0, "capitals push")];
    if let Some((_, words)) =
        explanations.into_iter().find(|&(width, _)| ui.available_width() > width)
    {
        ui.add_space(12.0);
        ui.label(egui::RichText::new(words).small().weak());
    }
    if let Some(point) = list.interact_pointer_pos().filter(|_| list.clicked()) {
        let done = first + ((point.x - list.rect.left()) / letter_width) as usize + 1;
        if view.tab.mode().is_playing() {
            view.send(GameCommand::Seek(done))
        } else {
            view.send(ReplayCommand::Seek(done))
        }
    }
}
