//! The right-hand panel: the verdict, the overlay's legend, and the tabs.

use egui::{Button, Label, RichText, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::properties::properties;
use super::solutions::SolutionsTab;
use super::verdict::VerdictCard;
use crate::editor::{Brush, Command, Overlay, Tool};
use crate::gui::actions::View;
use crate::gui::board::marks;
use crate::gui::style::palette;
use crate::gui::widgets::{icon, primary_button};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Level,
    Solutions,
    Improve,
}

#[derive(Default)]
pub struct SidePanel {
    verdict: VerdictCard,
    solutions: SolutionsTab,
    tab: Tab,
    was_improving: bool,
}

impl SidePanel {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let is_improving = view.session.improving().is_some();
        if !std::mem::replace(&mut self.was_improving, is_improving) && is_improving {
            self.tab = Tab::Improve;
        }
        self.verdict.show(ui, view);
        if view.session.play().is_none() || view.session.overlays().chosen() == Overlay::DeadSquares
        {
            legend(ui, view);
        }
        warnings(ui, view);
        let has_records = view.session.document().level().records().next().is_some();
        self.tabs(ui, if has_records { view.session.solutions().listed().count() } else { 0 });
        match self.tab {
            Tab::Level => properties(ui, view),
            Tab::Solutions => self.solutions.show(ui, view),
            Tab::Improve => improve(ui, view),
        }
    }

    fn tabs(&mut self, ui: &mut Ui, records: usize) {
        let colours = palette(ui);
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x =
                if ui.available_width() < 230.0 { 4.0 } else { 10.0 };
            [(Tab::Level, "Level"), (Tab::Solutions, "Solutions"), (Tab::Improve, "Improve")].map(
                |(tab, name)| {
                    let is_on = self.tab == tab;
                    let text = if tab == Tab::Solutions && records > 0 {
                        format!("{name} {}", records.min(99))
                    } else {
                        name.to_owned()
                    };
                    let text = RichText::new(text).color(if is_on {
                        colours.accent
                    } else {
                        colours.faint
                    });
                    let response = ui.add(Button::new(text).frame_when_inactive(false));
                    response.widget_info(|| {
                        WidgetInfo::selected(Role::Tab, true, is_on, format!("{name} tab"))
                    });
                    if response.clicked() {
                        self.tab = tab;
                    }
                    is_on.then_some(response.rect)
                },
            )
        });
        let bottom = row.response.rect.bottom() + 1.0;
        ui.painter().hline(ui.max_rect().x_range(), bottom, Stroke::new(1.0, colours.line));
        for open in row.inner.into_iter().flatten() {
            ui.painter().hline(open.x_range(), bottom, Stroke::new(2.0, colours.accent));
        }
        ui.add_space(4.0);
    }
}

/// What `check` would say of the level, and where it leaks.
fn warnings(ui: &mut Ui, view: &View<'_>) {
    const MOST_SHOWN: usize = 3;
    let (remarks, entry) = (view.session.remarks(), view.session.document().entry());
    let leak = (!remarks.leaks(entry).is_empty())
        .then_some("The wall has a gap where it is marked, and the player can get out.");
    let all = leak.into_iter().chain(remarks.warnings(entry).iter().map(String::as_str));
    for warning in all.take(MOST_SHOWN).filter(|_| view.session.play().is_none()) {
        ui.label(RichText::new(warning).small().color(palette(ui).doubt));
    }
}

fn improve(ui: &mut Ui, view: &mut View<'_>) {
    if let Some(task) = view.session.improving() {
        ui.horizontal(|ui| {
            if ui.add(primary_button("Stop")).clicked() {
                view.send(Command::Stop);
            }
            ui.add(Label::new(task).truncate());
        });
        return;
    }
    view.labelled_button(ui, Command::MakeHarder, Icon::TrendingUp);
    let about =
        "Reshapes the level, or only the selection, until you stop it. One undo takes it all back.";
    ui.label(
        RichText::new(view.session.why_not_harder().as_deref().unwrap_or(about)).small().weak(),
    );
    ui.add_space(6.0);
    view.button(ui, Command::Generate, Button::new((icon(Icon::Sparkles), "Generate")));
    ui.label(RichText::new("Adds a new level of the size that you choose.").small().weak());
}

fn legend(ui: &mut Ui, view: &View<'_>) {
    let (shown, tools) = (view.session.overlays().chosen(), view.editor.tools());
    let is_one_of_many = matches!(tools.tool(), Tool::Box | Tool::Target) && !tools.is_single_box();
    match shown {
        Overlay::None => return,
        Overlay::WhatIf if tools.brush() == Brush::Select => {
            drop(ui.small("Choose a tool to see what it would do."))
        }
        Overlay::WhatIf if is_one_of_many => {
            drop(ui.small(format!("Drag a {} to see where it could go.", tools.tool().noun())))
        }
        _ => {}
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 17.0;
        for &(colour, sign, meaning) in marks::legend(shown) {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(26.0, 16.0), Sense::hover());
                let rect = if sign.is_empty() { rect.shrink2(vec2(0.0, 5.0)) } else { rect };
                marks::badge(ui.painter(), rect, colour, sign);
                ui.add(Label::new(RichText::new(meaning).small().weak()).truncate());
            });
        }
    });
}
