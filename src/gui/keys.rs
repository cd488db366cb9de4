//! Keys, the clipboard and dropped files, turned into actions.

use std::path::PathBuf;

use egui::{Context, Event, Id, Key, Modifiers, PointerButton, RawInput};

use super::actions::{BINDINGS, Scope, View};
use crate::editor::{
    ClipboardCommand, EditCommand, FileToOpen, GameCommand, Input, Intent, ModeCommand,
    OpenCommand, Purpose, ReplayCommand, SkinCommand,
};
use crate::gui::actions::Action;
use crate::level::Direction;

/// Who the keyboard belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Board,
    /// A button or the like, which needs the keys that work it and move on from it.
    Control,
    Text,
}

pub fn read(context: &Context, board: Id, view: &mut View<'_>) {
    let focus = match context.memory(|memory| memory.focused()) {
        _ if context.text_edit_focused() => Focus::Text,
        Some(focused) if focused != board => Focus::Control,
        _ if egui::Popup::is_any_open(context) => Focus::Control,
        _ => Focus::Board,
    };
    let mut is_playing = view.tab.mode().is_playing();
    context.input_mut(|input| {
        let dropped = input.raw.dropped_files.iter().map(|file| file.path().to_owned());
        let (mut skins, levels): (Vec<PathBuf>, Vec<PathBuf>) =
            dropped.partition(|path| Purpose::Skin.complete(path) == *path);
        skins.pop().into_iter().for_each(|path| view.send(SkinCommand::Use(path)));
        if !levels.is_empty() {
            view.send(OpenCommand::Files(FileToOpen::all_as(levels, Intent::Either)));
        }
        input.events.retain(|event| {
            let sent = view.actions.len();
            match event {
                &Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                    let (key, modifiers) = as_meant(key, physical_key, modifiers);
                    press(key, modifiers, focus, &mut is_playing, view);
                }
                Event::ModifiersChanged(modifiers)
                    if !modifiers.shift
                        && view.tab.mode().cursor().is_some()
                        && view.tab.mode().is_drawing() =>
                {
                    view.send(Input::Release);
                    return true;
                }
                _ if focus == Focus::Text => {}
                Event::Copy => view.send(ClipboardCommand::Copy),
                Event::Cut => view.send(ClipboardCommand::Cut),
                Event::Paste(text) => view.send(ClipboardCommand::Paste(text.clone())),
                _ => {}
            }
            view.actions.len() == sent
        });
    });
}

/// Holds back what would leave a field in the frame in which text was typed into it. egui takes the
/// focus away first, so after a slow frame the last letters would be lost, and act as shortcuts.
#[derive(Default)]
pub struct TextFirst {
    held_back: Vec<Event>,
}

impl egui::Plugin for TextFirst {
    fn debug_name(&self) -> &'static str {
        "text first"
    }

    fn input_hook(&mut self, context: &Context, RawInput { events, .. }: &mut RawInput) {
        events.splice(..0, self.held_back.drain(..));
        let is_text = |event: &Event| matches!(event, Event::Text(_) | Event::Paste(_));
        let leaves = |event: &Event| {
            matches!(
                event,
                Event::Key { key: Key::Escape | Key::Tab, pressed: true, .. }
                    | Event::PointerButton { pressed: true, .. }
            )
        };
        if context.text_edit_focused()
            && let Some(typed) = events.iter().position(is_text)
            && let Some(later) = events[typed..].iter().position(leaves)
        {
            self.held_back = events.split_off(typed + later);
            context.request_repaint();
        }
    }
}

/// On macOS a click with Ctrl is the right button, until it is let go.
pub fn ctrl_click_as_right_button(events: &mut [Event], context: &Context) {
    let mut is_right = context.input(|input| input.pointer.secondary_down());
    for event in events {
        if let Event::PointerButton {
            button: button @ PointerButton::Primary,
            pressed,
            modifiers,
            ..
        } = event
        {
            is_right = if *pressed { modifiers.ctrl } else { is_right };
            if is_right {
                *button = PointerButton::Secondary;
            }
        }
    }
}

/// Evens out what keyboards differ in.
fn as_meant(key: Key, physical_key: Option<Key>, modifiers: Modifiers) -> (Key, Modifiers) {
    use Key::*;
    // Without Num Lock the number pad moves, though its places are reported as those of digits.
    let moves = matches!(
        key,
        ArrowLeft
            | ArrowUp
            | ArrowRight
            | ArrowDown
            | Home
            | End
            | PageUp
            | PageDown
            | Insert
            | Delete
    );
    // On AZERTY the row of digits types signs.
    let is_in_top_row = |place: &Key| (Num0..=Num9).contains(place) || *place == Minus;
    let digit = physical_key.filter(|place| is_in_top_row(place) && modifiers.is_none() && !moves);
    let may_need_shift = matches!(key, Plus | Period) || (Num0..=Num9).contains(&key);
    (digit.unwrap_or(key), Modifiers { shift: modifiers.shift && !may_need_shift, ..modifiers })
}

fn press(key: Key, modifiers: Modifiers, focus: Focus, is_playing: &mut bool, view: &mut View<'_>) {
    let arrows = [Key::ArrowLeft, Key::ArrowUp, Key::ArrowRight, Key::ArrowDown];
    let arrow = arrows.into_iter().zip(Direction::ALL).find(|&(arrow, _)| arrow == key);
    if focus == Focus::Control
        && (arrow.is_some() || matches!(key, Key::Enter | Key::Space | Key::Escape))
    {
        return;
    }
    let mode = match *is_playing {
        true => Scope::Playing,
        false if view.shows_grid => Scope::Grid,
        false => Scope::Editing,
    };
    match arrow.filter(|_| focus == Focus::Board) {
        Some((_, direction)) if mode == Scope::Grid => {
            return view.send(Action::StepInGrid(direction));
        }
        Some((_, direction)) if !*is_playing && view.tab.mode().playhead().is_some() => {
            return view.send(ReplayCommand::Step(
                if matches!(direction, Direction::Left | Direction::Up) { -1 } else { 1 },
            ));
        }
        Some((_, direction)) if !*is_playing => {
            return view.send(EditCommand::MoveCursor { direction, draws: modifiers.shift });
        }
        Some((_, direction)) if modifiers.shift => {
            return view.send(GameCommand::WalkAway(direction));
        }
        _ => {}
    }
    let found = BINDINGS.iter().find(|binding| {
        binding.scope.applies(mode)
            && (focus != Focus::Text || binding.scope == Scope::Files)
            && binding
                .keys
                .iter()
                .any(|it| it.logical_key == key && modifiers.matches_exact(it.modifiers))
    });
    if let Some(binding) = found {
        let starts_play = [ModeCommand::PlayOn, ModeCommand::ToggleBackwards]
            .map(Action::from)
            .contains(&binding.action);
        let takes_over = starts_play && !*is_playing && view.allows(&binding.action);
        *is_playing ^= takes_over || binding.action == ModeCommand::TogglePlay.into();
        view.send(binding.action.clone());
    }
}
