//! The whole window without a display, worked as a person would.

use std::path::PathBuf;

use boxwright::internal::{App, Command, Editor, LevelsCommand, Options, TabsCommand};
use boxwright::{Budget, Position};
use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::{budget, ron, rows, wait_until};

pub struct Window {
    pub harness: Harness<'static, App>,
    pub clipboard: String,
}

impl Window {
    pub fn open(file: Option<PathBuf>, budget: Budget) -> Self {
        Self::with(Options { files: Vec::from_iter(file), budget, ..Options::default() })
    }

    pub fn with(options: Options) -> Self {
        let builder =
            Harness::builder().with_size([1100.0, 760.0]).with_step_dt(0.05).allow_missing_glyphs();
        let mut window = Self {
            harness: builder.build_eframe(|context| App::new(context, options)),
            clipboard: String::new(),
        };
        window.wait_until("the file", |editor| editor.file_activity().is_none());
        window.frames(2);
        window
    }

    /// On the second level of the first collection of examples.
    pub fn new() -> Self {
        let mut window = Self::open(None, budget(2));
        window.apply(TabsCommand::OpenExample(0));
        window.apply(LevelsCommand::Show(1));
        window
    }

    pub fn apply(&mut self, command: impl Into<Command>) {
        self.harness.state_mut().editor_mut().apply(command);
        self.frames(2);
    }

    /// Opens the card, so that it says all that it can.
    pub fn with_details(mut self) -> Self {
        self.click("Details");
        self
    }

    pub fn showing(rows: &str) -> Self {
        let mut window = Self::new();
        window.paste(&ron(rows));
        window
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state().editor()
    }

    pub fn rows(&self) -> String {
        rows(self.editor().tab().board())
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.harness.step();
            for command in &self.harness.output().platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    self.clipboard.clone_from(text);
                }
            }
        }
    }

    pub fn send(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
        self.frames(1);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn wait_for(&mut self, text: &str) {
        wait_until(text, || {
            self.frames(1);
            self.shows(text)
        });
        // A panel takes its size from the frame before, so what has just come is not yet in place.
        self.frames(1);
    }

    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Editor) -> bool) {
        wait_until(what, || {
            self.frames(1);
            holds(self.editor())
        });
    }

    pub fn settle(&mut self) {
        self.frames(1);
        self.wait_until("rest", |editor| {
            !editor.is_busy() && editor.tab().mode().timeline().is_none_or(|it| !it.is_moving())
        });
        self.frames(1);
    }

    /// The last control with this name, which is a dialog's or a menu's if one is open.
    pub fn place_of(&self, name: &str) -> Pos2 {
        self.harness.get_all_by_label(name).next_back().unwrap().rect().center()
    }

    pub fn click(&mut self, name: &str) {
        self.drag_points(&[self.place_of(name)], PointerButton::Primary);
    }

    /// Clicks the number or text box with this caption.
    pub fn click_field(&mut self, caption: &str) {
        let is_field = |role: Role| {
            matches!(role, Role::SpinButton | Role::TextInput | Role::MultilineTextInput)
        };
        let field = self
            .harness
            .get_all_by_label(caption)
            .rfind(|node| is_field(node.accesskit_node().role()));
        self.drag_points(&[field.unwrap().rect().center()], PointerButton::Primary);
    }

    pub fn drag_points(&mut self, path: &[Pos2], button: PointerButton) {
        let press = |pos: Pos2, pressed: bool| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send(Event::PointerMoved(path[0]));
        self.send(press(path[0], true));
        path[1..].iter().for_each(|&point| self.send(Event::PointerMoved(point)));
        self.send(press(path[path.len() - 1], false));
        self.frames(3);
    }

    pub fn centre(&self, cell: Position) -> Pos2 {
        self.harness.state().cell_rect(cell).center()
    }

    pub fn drag(&mut self, path: &[Position]) {
        let points: Vec<Pos2> = path.iter().map(|&cell| self.centre(cell)).collect();
        self.drag_points(&points, PointerButton::Primary);
    }

    pub fn keys(&mut self, modifiers: Modifiers, keys: &[Key]) {
        for (&key, pressed) in keys.iter().flat_map(|key| [(key, true), (key, false)]) {
            self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        self.frames(2);
    }

    pub fn press(&mut self, keys: &[Key]) {
        self.keys(Modifiers::NONE, keys);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.keys(Modifiers::COMMAND, &[key]);
    }

    /// Replaces the text of the field that has the keyboard.
    pub fn retype(&mut self, text: &str) {
        self.ctrl(Key::A);
        self.send(Event::Text(text.to_owned()));
        self.frames(3);
    }

    pub fn paste(&mut self, text: &str) {
        self.send(Event::Paste(text.to_owned()));
        self.frames(3);
    }
}
