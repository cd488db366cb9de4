//! The bar under the board: the controls of the search, the replay or the game.

use egui::{
    Align, Atom, Button, Label, Layout, Rect, Response, RichText, Role, Sense, Slider, Ui,
    WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use super::verdict_words::quiet_share;
use crate::editor::EditCommand;
use crate::editor::{
    AnalysisCommand, BoardSearch, Command, GameCommand, Halt, ModeCommand, PlayCommand, Playhead,
    Playthrough, ReplayCommand, Stride,
};
use crate::gui::actions::{Action, View};
use crate::gui::canvas::marks::arrowhead;
use crate::gui::settings::{SPEEDS, SUITING};
use crate::gui::style::palette;
use crate::gui::widgets::{drop_down, icon, primary_button};
use crate::insight::Reason;
use crate::level::{Direction, Draft, Score, Win, counted};

const HANDLE_ASPECT: f32 = 0.75;

pub fn moves_bar(ui: &mut Ui, view: &mut View<'_>) {
    let (mode, search) = (view.tab.mode(), view.tab.verdict());
    if let Some(game) = mode.game() {
        return history(ui, view, game, game.line().moves.len());
    }
    ui.horizontal_centered(|ui| {
        let (glyph, name) = match mode.playhead() {
            None => (Icon::Play, "Watch the solution"),
            Some(playhead) if playhead.is_running() => (Icon::Pause, "Pause"),
            Some(playhead) if playhead.done() == playhead.length() => {
                (Icon::RotateCcw, "Watch again")
            }
            Some(_) => (Icon::Play, "Go on"),
        };
        // It keeps its width whatever it says, so that it stays under the pointer.
        let button = Button::new((Atom::grow(), icon(glyph), name, Atom::grow()))
            .min_size(vec2(184.0, 28.0));
        view.named_button(ui, (name, name), ReplayCommand::PlayOrPause, button.selected(true));
        if let Some(playhead) = mode.playhead() {
            transport(ui, view, playhead);
        } else if let Some((name, command, state)) =
            next_step(search).filter(|_| quiet_share(view.tab).is_none())
        {
            view.named_button(
                ui,
                (&name, &name),
                command,
                Button::new(&name).min_size(vec2(0.0, 28.0)),
            );
            ui.add(Label::new(RichText::new(state).weak()).truncate());
        }
    });
}

/// What can be done about a verdict that is not a shortest solution: a button, its command, and why.
fn next_step(search: &BoardSearch) -> Option<(String, Command, String)> {
    if search.outcome().is_err() {
        let win = Draft::remedy(search.board())?;
        let name = if win == Win::Targets { "Allow spare boxes" } else { "Allow spare targets" };
        return Some((name.to_owned(), EditCommand::SetWin(win).into(), String::new()));
    } else if search.is_proved() {
        search.reason().and_then(Reason::nearest_miss)?;
        return Some((
            "Watch the nearest miss".to_owned(),
            ModeCommand::WatchNearestMiss.into(),
            String::new(),
        ));
    } else if let Some(age) = search.searching_for() {
        let state = format!("Searching for {} s", age.as_secs());
        return Some(("Stop searching".to_owned(), AnalysisCommand::StopSearch.into(), state));
    }
    let name = match (search.more_memory(), search.longer_time().as_secs()) {
        (Some(mib @ ..1024), _) => format!("Search with {mib} MiB"),
        (Some(mib), _) => format!("Search with {} GiB", mib / 1024),
        (None, seconds @ ..120) => format!("Search for {} s more", seconds.max(1)),
        (None, seconds) => format!("Search for {} min more", seconds / 60),
    };
    let state = match search.halt() {
        Some(Halt::OutOfMemory) => "Memory ran out",
        Some(Halt::Stopped | Halt::Failed(_)) => "Stopped",
        None => "Time ran out",
    };
    Some((name, AnalysisCommand::SearchLonger.into(), state.to_owned()))
}

/// The slider through a game's line of `length` moves, its other lines, and what can be made of the position.
fn history(ui: &mut Ui, view: &mut View<'_>, game: &Playthrough, length: usize) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        if view.tab.mode().play().is_some() {
            view.button(ui, ModeCommand::EditFromHere, Button::new("Edit from here"));
            let name = match game.is_won() {
                true if view.editor.allows(PlayCommand::Keep) => "Keep my win",
                true => "Win is kept",
                false => "Keep game",
            };
            view.button(ui, PlayCommand::Keep, Button::new(name).min_size(vec2(104.0, 0.0)));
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
    ui.add_enabled_ui(!lines.is_empty(), |ui| {
        drop_down(ui, "Other tries", "Other tries", |ui| {
            for (index, moves, shared) in lines {
                let words =
                    format!("{}, leaves this line at move {}", Score::of(moves), shared + 1);
                view.named_menu_item(ui, &words, GameCommand::SwitchLine(index), false);
            }
        })
    });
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

fn transport(ui: &mut Ui, view: &mut View<'_>, playhead: Playhead) {
    let (mut done, length, speed) = (playhead.done(), playhead.length(), view.settings.speed);
    ui.spacing_mut().item_spacing.x = 2.0;
    view.icon_button(ui, ReplayCommand::Step(-1), Icon::ChevronLeft);
    view.icon_button(ui, ReplayCommand::Step(1), Icon::ChevronRight);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let chosen = format!("{:.0} moves/s", view.settings.moves_a_second(length));
        drop_down(ui, "Replay speed", chosen, |ui| {
            for option in SPEEDS {
                let name = match option {
                    SUITING => "To suit the length".to_owned(),
                    _ => format!("{option} moves a second"),
                };
                view.named_menu_item(ui, &name, Action::SetSpeed(option), option == speed);
            }
        });
        ui.add_space(6.0);
        ui.spacing_mut().slider_width = (ui.available_width() - 4.0).max(20.0);
        let scrubber = slider(ui, &mut done, length, "Replay position");
        if scrubber.changed() {
            view.send(ReplayCommand::Seek(done));
        }
        pitfall_marks(ui, view, scrubber.rect, length);
    });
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
