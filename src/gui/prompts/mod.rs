//! The dialogs over the window: the editor's questions, and the window's own.

mod buttons;
mod comparison;
mod data;
mod export;
mod kept_work;
mod lookalikes;
mod manual;
mod mend;
mod remix;
mod settings;
mod shortcuts;
mod skin;
mod versions;

use std::mem::discriminant;

use egui::{Context, Frame, Id, Key, Label, Modal, Modifiers, ScrollArea, TextEdit, Ui};

use super::actions::{View, WindowDialog};
use super::atlas::Atlas;
use super::widgets::{self, Typing, one_line};
use crate::editor::{Choice, Dialog, Orphan, Purpose, Question, VersionsStep};
use crate::level::counted;
use crate::manual::Place;
use crate::storage::Risk;
use crate::storage::disk::file_name;
use buttons::{Buttons, buttons};

const RULES: [&str; 5] = [
    "A level is solved when every box stands on a target.",
    "The player steps left, up, right or down, and pushes a box by walking into it. A box cannot be pulled, nor pushed into a wall or another box. The edge of the board is a wall.",
    "Every step is a move, and one that moves a box is also a push. A score of 11/3 is 11 moves, of which 3 push.",
    "A solution is written as letters: l, u, r and d for left, up, right and down, with capitals for pushes.",
    "A level may also have colours, spare pieces, ice, holes, arrows and doors. The manual has their rules, and File > Examples > Other rules teaches them.",
];

/// Shows the prompt about the document called `name`, and gives the answer once there is one.
pub fn show(
    context: &Context,
    dialog: &mut Dialog,
    name: &str,
    atlas: &mut Atlas,
) -> Option<Choice> {
    let width: f32 = match dialog {
        Dialog::File(Question::Export(_)) => 900.0,
        Dialog::Versions(form)
            if form.step == VersionsStep::Restore && form.version().is_some() =>
        {
            1000.0
        }
        Dialog::Lookalikes(..) | Dialog::File(Question::Mend(_)) => 680.0,
        _ => 400.0,
    };
    let question = if let Dialog::File(it) = &*dialog { Some(discriminant(it)) } else { None };
    let step = if let Dialog::Versions(it) = &*dialog {
        Some((discriminant(&it.step), width as u32))
    } else {
        None
    };
    let id = Id::unique((discriminant(&*dialog), question, step));
    modal(context, id, width, |ui| content(ui, dialog, &one_line(name), atlas))
}

/// Shows one of the window's own dialogs, and says whether it has been closed.
pub fn show_own(
    context: &Context,
    dialog: WindowDialog,
    view: &mut View<'_>,
    manual: &mut Place,
) -> bool {
    let width = match dialog {
        WindowDialog::Manual => 920.0,
        WindowDialog::Keys => 680.0,
        WindowDialog::Settings | WindowDialog::Skin | WindowDialog::Rules => 420.0,
    };
    let content = |ui: &mut Ui| {
        match dialog {
            WindowDialog::Settings => settings::content(ui, view),
            WindowDialog::Skin => skin::content(ui, view),
            WindowDialog::Manual => manual::content(ui, manual),
            WindowDialog::Keys => shortcuts::content(ui),
            WindowDialog::Rules => {
                ui.heading("The rules");
                RULES.into_iter().for_each(|rule| drop(ui.label(rule)));
            }
        }
        Buttons::only("Close")
    };
    modal(context, Id::unique(dialog), width, content).is_some()
}

fn modal(
    context: &Context,
    id: Id,
    width: f32,
    content: impl FnOnce(&mut Ui) -> Buttons,
) -> Option<Choice> {
    let frame = Frame::popup(&context.global_style()).inner_margin(18).corner_radius(10);
    let is_on_a_button =
        context.memory(|memory| memory.focused().is_some()) && !context.text_edit_focused();
    let modal = Modal::new(id).frame(frame).show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - 70.0));
        ui.spacing_mut().item_spacing.y = 10.0;
        let choices = content(ui);
        ui.add_space(2.0);
        let takes_enter = choices.enter_says_yes && choices.can_say_yes && !is_on_a_button;
        buttons(ui, &choices).or_else(|| {
            (takes_enter && ui.input(|input| input.key_pressed(Key::Enter))).then_some(Choice::Yes)
        })
    });
    // A stray click beside the dialog does not dismiss it: it may hold typed text.
    let is_escaped = context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    modal.inner.or(is_escaped.then_some(Choice::Cancel))
}

fn ask(ui: &mut Ui, question: &mut Question, name: &str) -> Buttons {
    match question {
        Question::Unsaved { is_deleted: true } => {
            ui.heading("Save it again?");
            ui.label(format!("{name} is no longer on disk, so this is the only copy."));
            Buttons::new("Save").or("Don't save")
        }
        Question::Unsaved { is_deleted: false } => {
            ui.heading("Save your changes?");
            ui.label(format!("{name} has changes that are not saved."));
            Buttons::new("Save").or("Don't save")
        }
        Question::Replace { risks, path, .. } => {
            replace(ui, &risks.list, &one_line(&file_name(path)))
        }
        Question::Export(form) => export::content(ui, form),
        Question::NewSize { rows, columns } => {
            ui.heading("New collection");
            let [first, _] = widgets::board_size(ui, rows, columns, Typing::AtOnce);
            if widgets::first_field(&first) {
                widgets::select(ui.ctx(), first.id, 0..rows.to_string().len());
            }
            ui.weak("It starts with one blank level of this size. The edge of the board stops the player, so it needs no ring of wall.");
            Buttons::new("Create")
        }
        Question::Mend(mending) => mend::content(ui, mending),
        Question::TypePath { purpose, path } => {
            let verb = match purpose {
                Purpose::Open | Purpose::Skin => "Open",
                Purpose::Add | Purpose::Attempts | Purpose::Library => "Add",
                Purpose::Save(_) | Purpose::NewSkin(_) => "Save",
                Purpose::Export(..) => "Export",
            };
            ui.heading(format!(
                "{verb} a {}",
                if purpose.is_for_folder() { "folder" } else { "file" }
            ));
            let label = ui.label("This system has no file dialog, so type the path:");
            let field = ui
                .add(TextEdit::singleline(path).desired_width(f32::INFINITY).margin(5.0))
                .labelled_by(label.id);
            widgets::first_field(&field);
            Buttons::new(verb)
        }
        Question::Notice { title, text } => {
            ui.heading(one_line(title));
            ScrollArea::vertical()
                .max_height(240.0)
                .show(ui, |ui| ui.label(widgets::start_of(text, 10_000)));
            Buttons::only("OK")
        }
        Question::ChooseFile(_) => Buttons::only("OK"),
        Question::Recover(orphan) => recover(ui, orphan),
    }
}

fn content(ui: &mut Ui, dialog: &mut Dialog, name: &str, atlas: &mut Atlas) -> Buttons {
    match dialog {
        Dialog::Data(form) => data::content(ui, form),
        Dialog::Remix(form) => remix::content(ui, form),
        Dialog::Versions(form) => versions::content(ui, form, atlas),
        Dialog::KeptWork(form) => kept_work::content(ui, form),
        Dialog::File(question) => ask(ui, question, name),
        Dialog::Lookalikes(all, chosen) => {
            lookalikes::content(ui, all, chosen, atlas);
            Buttons::only("Close")
        }
    }
}

fn replace(ui: &mut Ui, risks: &[Risk], name: &str) -> Buttons {
    let yes = match risks {
        [Risk::Encoding(encoding)] => {
            ui.heading("Save it as UTF-8?");
            ui.label(format!(
                "{name} is in {encoding}, which cannot hold all of the new text. UTF-8 can, but old programs may garble it."
            ));
            "Save as UTF-8"
        }
        [Risk::Exists] => {
            ui.heading("Replace the file?");
            ui.label(format!("{name} already exists."));
            "Replace it"
        }
        [files @ Risk::Files { .. }] => {
            ui.heading("Replace the files?");
            ui.label(format!(
                "Writing to {name} would replace {files}. Any others stay as they are."
            ));
            "Replace them"
        }
        _ => {
            ui.heading("Write the file all the same?");
            ui.label(format!("Writing {name} would lose:"));
            ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                for risk in risks {
                    ui.horizontal_top(|ui| {
                        ui.label("•");
                        ui.add(Label::new(widgets::start_of(&risk.to_string(), 400)).wrap());
                    });
                }
            });
            "Write it"
        }
    };
    let is_folder = matches!(risks, [Risk::Files { .. }]);
    let other = if is_folder { "Choose another folder…" } else { "Choose another name…" };
    Buttons { enter_says_yes: false, ..Buttons::new(yes).or(other) }
}

fn recover(ui: &mut Ui, orphan: &Orphan) -> Buttons {
    let age = widgets::age_of(orphan.written);
    let name = orphan.origin().map_or("a new collection".to_owned(), file_name);
    let levels = counted(orphan.level_count(), "level");
    let later =
        |buttons: Buttons| Buttons { cancel: Some("Ask next time"), ..buttons.or("Discard") };
    let Some(damage) = &orphan.damage else {
        ui.heading("Recover unsaved work?");
        ui.label(format!("Boxwright did not close properly. It kept your changes to {name} ({levels}), from {age} ago."));
        return later(Buttons::new("Recover"));
    };
    ui.heading("Some unsaved work is damaged");
    ui.label(format!(
        "Boxwright kept your changes to {name} from {age} ago, but cannot read them whole: {}.",
        one_line(damage)
    ));
    ui.weak(orphan.path().display().to_string());
    if orphan.level_count() == 0 {
        ui.label("No level in it can be read.");
        return later(Buttons::new("Set the file aside"));
    }
    later(Buttons::new(&format!("Recover {levels}")))
}
