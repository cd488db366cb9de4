//! The Solutions tab: everything that is stored with the level, and the solver's best.

use egui::{
    Align, Button, Key, Label, Layout, Rect, RichText, Role, ScrollArea, TextEdit, Ui, UiBuilder,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::rework::{close_shortcuts, rework_status};
use crate::editor::{
    AnalysisCommand, ClipboardCommand, Listed, ModeCommand, Owner, Rework, SolutionCommand,
};
use crate::gui::actions::View;
use crate::gui::style::palette;
use crate::gui::widgets::{icon, one_line, row};
use crate::level::{Ending, Measure, Place, counted};

const ROW_HEIGHT: f32 = 60.0;
const LONGEST_TITLE: usize = 200;

#[derive(Default)]
pub struct SolutionsPage {
    /// The record whose title is being typed, the index of its level, and the text so far.
    renaming: Option<(Place, usize, String)>,
}

impl SolutionsPage {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let solutions = view.tab.solutions();
        let listed: Vec<&Listed> = solutions.listed().collect();
        self.renaming.take_if(|(_, level, _)| *level != view.tab.document.current());
        let is_classic = view.tab.board().is_classic();
        if is_classic && view.tab.board().box_count() == 1 && !view.tab.mode().is_playing() {
            view.labelled_button(ui, ModeCommand::WatchSearch, Icon::Radar);
        }
        if listed.is_empty() {
            ui.weak(if solutions.is_busy() {
                "Replaying the stored solutions…"
            } else {
                "None yet. Solutions appear here when the solver finds one, or when you play or paste one."
            });
            return;
        }
        if let Some(shown) = solutions.shown() {
            self.buttons(ui, view, shown);
            // The solver's own solution is nobody's intention.
            let is_intended = shown.trace.is_solved() && shown.owner != Owner::Solver;
            if is_intended && is_classic && !view.tab.mode().is_playing() {
                close_shortcuts(ui, view, shown.owner, None);
            }
        }
        rework_status(ui, view);
        ui.label(RichText::new("Scores are moves/pushes.").small().weak());
        let has_rivals = listed.iter().filter(|it| it.trace.is_solved()).nth(1).is_some();
        let best =
            Measure::BOTH.map(|it| solutions.best(it).filter(|_| has_rivals).map(|it| it.owner));
        let shown = solutions.shown().map(|shown| shown.owner);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt("solutions").auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            listed.len(),
            |ui, rows| {
                for (index, listed) in rows.clone().zip(&listed[rows]) {
                    let is_best = best.map(|best| best == Some(listed.owner));
                    self.row(ui, view, index, listed, shown == Some(listed.owner), is_best);
                }
            },
        );
    }

    /// The buttons that act on the chosen solution.
    fn buttons(&mut self, ui: &mut Ui, view: &mut View<'_>, listed: &Listed) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 6.0;
            let is_playing = view.tab.mode().is_playing();
            let mut button = |glyph: Icon, word: &str, name: &str| {
                let has_room = ui.max_rect().width() > if is_playing { 410.0 } else { 325.0 };
                let button = if has_room || !is_playing && matches!(word, "Keep" | "Shorten") {
                    Button::new((icon(glyph), word))
                } else {
                    Button::new(icon(glyph))
                };
                let response = ui.add(button);
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
                response.on_hover_text(name).clicked()
            };
            if is_playing && button(Icon::Play, "Watch", "Watch these moves") {
                view.send(ModeCommand::Watch(Some(listed.owner)));
            }
            if button(Icon::Copy, "Copy", "Copy these moves") {
                view.send(ClipboardCommand::CopySolution(listed.owner));
            }
            let name = "Shorten these moves, and list the result beside them";
            if listed.trace.is_solved() && button(Icon::Scissors, "Shorten", name) {
                view.send(AnalysisCommand::Rework(Rework::Shorten, listed.owner));
            }
            match listed.owner {
                Owner::Level(place) => {
                    if button(Icon::Pencil, "Rename", "Rename these moves") {
                        let title = listed.title.chars().take(LONGEST_TITLE).collect();
                        self.renaming = Some((place, view.tab.document.current(), title));
                    }
                    if button(Icon::Trash2, "Delete", "Delete these moves") {
                        view.send(SolutionCommand::Delete(place));
                    }
                }
                owner => {
                    if button(
                        Icon::Bookmark,
                        "Keep",
                        "Keep these moves with the level, in any format",
                    ) {
                        view.send(SolutionCommand::Keep(owner));
                    }
                }
            }
        });
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        view: &mut View<'_>,
        index: usize,
        listed: &Listed,
        is_shown: bool,
        is_best: [bool; 2],
    ) {
        let colours = palette(ui);
        let response = row(ui, index, ROW_HEIGHT, is_shown);
        if response.clicked() {
            // A replay would interrupt the game.
            let is_playing = view.tab.mode().is_playing();
            if is_playing {
                view.send(AnalysisCommand::ChooseSolution(listed.owner));
            } else {
                view.send(ModeCommand::Watch(Some(listed.owner)));
            }
        }
        let title = Some(one_line(&listed.title))
            .filter(|it| !it.is_empty())
            .unwrap_or("Untitled".to_owned());
        let [standing, detail] = words(listed, is_best);
        let is_sound =
            matches!(listed.trace.ending, Ending::Solved | Ending::Unfinished | Ending::Backwards);
        let colour = match listed.trace.ending {
            Ending::Solved if is_best.contains(&true) => colours.good,
            _ if is_sound => colours.text,
            _ => colours.bad,
        };
        let inside = response.rect.shrink2(vec2(8.0, 4.0));
        let first_line = Rect::from_min_size(inside.min, vec2(inside.width(), 19.0));
        let mut top = ui.new_child(
            UiBuilder::new().max_rect(first_line).layout(Layout::left_to_right(Align::Center)),
        );
        top.spacing_mut().interact_size.y = 18.0;
        match &mut self.renaming {
            Some((place, _, text)) if Owner::Level(*place) == listed.owner => {
                let field = top.add(
                    TextEdit::singleline(text)
                        .char_limit(LONGEST_TITLE)
                        .desired_width(f32::INFINITY)
                        .margin(1.0),
                );
                field.widget_info(|| {
                    WidgetInfo::labeled(Role::TextInput, true, "Title of the moves")
                });
                if field.lost_focus() {
                    if !ui.input(|input| input.key_pressed(Key::Escape)) {
                        view.send(SolutionCommand::Rename(*place, text.trim().to_owned()));
                    }
                    self.renaming = None;
                } else if !field.has_focus() {
                    field.request_focus();
                    crate::gui::widgets::select(ui.ctx(), field.id, 0..text.chars().count());
                }
            }
            _ => drop(top.add(Label::new(&title).truncate())),
        }
        let mut lines =
            ui.new_child(UiBuilder::new().max_rect(inside.with_min_y(first_line.bottom() + 1.0)));
        lines.spacing_mut().item_spacing.y = 1.0;
        lines.add(Label::new(RichText::new(&standing).small().color(colour)).truncate());
        lines.add(Label::new(RichText::new(&detail).small().weak()).truncate());
        let about =
            [&listed.title, &listed.notes].map(|text| crate::gui::widgets::start_of(text, 1000));
        let response = response.on_hover_text(about.join("\n").trim());
        response.widget_info(|| {
            WidgetInfo::selected(
                Role::ListBoxOption,
                true,
                is_shown,
                format!("{title}: {standing}"),
            )
        });
    }
}

/// How some moves stand, and a line of detail.
fn words(listed: &Listed, is_best: [bool; 2]) -> [String; 2] {
    let score = listed.score;
    let measures = format!(
        "{}, {}",
        counted(score.box_lines, "box line"),
        counted(score.box_changes, "box change")
    );
    match &listed.trace.ending {
        Ending::Solved => {
            let mark = match is_best {
                [true, true] => " · best by both",
                [true, false] => " · best by moves",
                [false, true] => " · best by pushes",
                [false, false] => "",
            };
            [format!("{score}{mark}"), measures]
        }
        Ending::Unfinished => {
            [format!("{score} · not finished"), "Click it, and then Play from here.".to_owned()]
        }
        Ending::Blocked => [
            format!("Stops: move {} is blocked", score.moves + 1),
            "Kept, in case the board changes.".to_owned(),
        ],
        Ending::Backwards => {
            ["Played backwards, by pulling".to_owned(), "It is kept as it is.".to_owned()]
        }
        Ending::Unreadable(fault) => {
            [format!("Does not replay: {fault}"), "It is kept as it is.".to_owned()]
        }
    }
}
