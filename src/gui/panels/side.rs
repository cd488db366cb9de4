//! The right-hand panel: the verdict, the overlay's legend, and the tabs.

use egui::{Button, RichText, Role, Stroke, Ui, WidgetInfo};

use super::attempts::AttemptsPage;
use super::improve::ImprovePage;
use super::legend::legend;
use super::properties::LevelPage;
use super::remix_offer::remix_offer;
use super::solutions::SolutionsPage;
use super::verdict::VerdictCard;
use crate::editor::Tab;
use crate::gui::actions::View;
use crate::gui::atlas::Atlas;
use crate::gui::style::palette;

/// With this much height left, the solutions are shown under the level's texts.
const ROOM_FOR_TWO_PAGES: f32 = 640.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Level,
    Solutions,
    Improve,
    Attempts,
}

#[derive(Default)]
pub struct SidePanel {
    verdict: VerdictCard,
    level: LevelPage,
    solutions: SolutionsPage,
    improve: ImprovePage,
    attempts: AttemptsPage,
    page: Page,
    /// How many arrivals of attempts have had their page brought to the front.
    arrivals: usize,
    was_improving: bool,
}

impl SidePanel {
    /// Drops all that belonged to the last file. The page on show stays.
    pub fn forget_tab(&mut self, next: &Tab) {
        *self =
            Self { page: self.page, arrivals: next.analysis.attempts.arrivals, ..Self::default() };
    }

    /// Opens the Attempts page when some have come, and leaves it when there are none. Says whether it is open.
    pub fn follow_attempts(&mut self, tab: &Tab) -> bool {
        let attempts = &tab.analysis.attempts;
        if !attempts.are_any() && self.page == Page::Attempts {
            self.page = Page::Level;
        } else if attempts.are_any()
            && std::mem::replace(&mut self.arrivals, attempts.arrivals) != attempts.arrivals
        {
            self.page = Page::Attempts;
        }
        self.page == Page::Attempts
    }

    /// Gives the gallery's place on screen, if it is showing.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &mut View<'_>,
        atlas: &mut Atlas,
    ) -> Option<egui::Rect> {
        let is_improving = view.tab.analysis.improver.working_on().is_some();
        if !std::mem::replace(&mut self.was_improving, is_improving) && is_improving {
            self.page = Page::Improve;
        }
        if view.shows_grid {
            super::grid::collection_page(ui, view, &mut self.level);
            return None;
        }
        self.verdict.show(ui, view);
        legend(ui, view);
        // Warnings that come and go would move the gallery under the pointer with each try.
        if self.page != Page::Improve {
            remix_offer(ui, view);
            warnings(ui, view);
        }
        let has_records = view.tab.document.level().records().next().is_some();
        let records = if has_records { view.tab.solutions().listed().count() } else { 0 };
        self.tabs(ui, records, view.tab.analysis.attempts.are_any());
        match self.page {
            Page::Level if ui.available_height() > ROOM_FOR_TWO_PAGES => {
                let room = egui::vec2(ui.available_width(), ui.available_height() / 2.0);
                ui.allocate_ui(room, |ui| self.level.show(ui, view));
                ui.separator();
                ui.strong("Solutions");
                ui.push_id("below", |ui| self.solutions.show(ui, view));
            }
            Page::Level => self.level.show(ui, view),
            Page::Solutions => self.solutions.show(ui, view),
            Page::Attempts => self.attempts.show(ui, view),
            Page::Improve => return Some(self.improve.show(ui, view, atlas)),
        }
        None
    }

    fn tabs(&mut self, ui: &mut Ui, records: usize, has_attempts: bool) {
        let (colours, width) = (palette(ui), ui.available_width());
        let pages = [
            (Page::Level, "Level"),
            (Page::Solutions, "Solutions"),
            (Page::Improve, "Improve"),
            (Page::Attempts, "Attempts"),
        ];
        let pages = &pages[..3 + usize::from(has_attempts)];
        let room = width / pages.len() as f32;
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = if room < 50.0 {
                2.8
            } else if room < 77.0 {
                4.0
            } else {
                10.0
            };
            let tab = |&(page, name): &(Page, &str)| {
                let is_on = self.page == page;
                let is_counted = page == Page::Solutions && records > 0 && room >= 50.0;
                let text = if is_counted {
                    format!("{name} {}", records.min(99))
                } else {
                    name.to_owned()
                };
                let text =
                    RichText::new(text).color(if is_on { colours.accent } else { colours.faint });
                let text = if has_attempts && room < 77.0 {
                    text.size(if room < 50.0 { 11.5 } else { 13.0 })
                } else {
                    text
                };
                let response = ui.add(Button::new(text).frame_when_inactive(false));
                response.widget_info(|| {
                    WidgetInfo::selected(Role::Tab, true, is_on, format!("{name} tab"))
                });
                if response.clicked() {
                    self.page = page;
                }
                is_on.then_some(response.rect)
            };
            pages.iter().filter_map(tab).collect::<Vec<egui::Rect>>()
        });
        let bottom = row.response.rect.bottom() + 1.0;
        ui.painter().hline(ui.max_rect().x_range(), bottom, Stroke::new(1.0, colours.line));
        for open in row.inner {
            ui.painter().hline(open.x_range(), bottom, Stroke::new(2.0, colours.accent));
        }
        ui.add_space(4.0);
    }
}

/// What `check` would say of the level.
fn warnings(ui: &mut Ui, view: &View<'_>) {
    const MAX_SHOWN: usize = 3;
    let (warnings, entry) = (&view.tab.analysis.warnings, view.tab.document.entry());
    let all = warnings.of(entry).iter();
    for warning in all.take(MAX_SHOWN).filter(|_| !view.tab.mode().is_playing()) {
        ui.label(RichText::new(warning).small().color(palette(ui).doubt));
    }
}
