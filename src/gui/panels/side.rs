//! The right-hand panel: the card, the pages under their tabs, and at its foot what comes and goes.

use egui::{Button, Frame, Margin, Panel, Rect, RichText, Role, Stroke, Ui, WidgetInfo};

use super::attempts::AttemptsPage;
use super::grid::collection_page;
use super::improve::ImprovePage;
use super::legend::legend;
use super::notes::notes;
use super::properties::LevelPage;
use super::solutions::SolutionsPage;
use super::verdict::VerdictCard;
use crate::editor::{Order, Tab};
use crate::gui::actions::View;
use crate::gui::atlas::Atlas;
use crate::gui::style::palette;

/// With this much height left, a level's stored solutions are shown under its texts.
const ROOM_FOR_TWO_PAGES: f32 = 640.0;
/// In a narrower panel the names of four tabs fit only in small letters.
const ROOM_FOR_TABS: f32 = 270.0;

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
    /// The order that Improve was last seen working on, which brings its page to the front.
    order: Option<Order>,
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
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, atlas: &mut Atlas) -> Option<Rect> {
        let order = view.tab.analysis.improver.working_on();
        if std::mem::replace(&mut self.order, order) != order && order.is_some() {
            self.page = Page::Improve;
        }
        if view.shows_grid {
            collection_page(ui, view, &mut self.level);
            return None;
        }
        self.verdict.show(ui, view);
        self.tabs(ui, view.tab.analysis.attempts.are_any());
        // Notes that come with a try must not cover the gallery.
        let is_crowded = self.page == Page::Improve && ui.available_height() < ROOM_FOR_TWO_PAGES;
        let foot = Panel::bottom("notes")
            .frame(Frame::new().inner_margin(Margin { top: 4, ..Margin::ZERO }));
        foot.show_separator_line(false).resizable(false).min_size(0.0).show(ui, |ui| {
            (!is_crowded).then(|| notes(ui, view));
            legend(ui, view);
        });
        let has_records = view.tab.document.level().records().next().is_some();
        match self.page {
            Page::Level if has_records && ui.available_height() > ROOM_FOR_TWO_PAGES => {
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

    fn tabs(&mut self, ui: &mut Ui, has_attempts: bool) {
        let (colours, is_tight) =
            (palette(ui), has_attempts && ui.available_width() < ROOM_FOR_TABS);
        let pages = [
            (Page::Level, "Level"),
            (Page::Solutions, "Solutions"),
            (Page::Improve, "Improve"),
            (Page::Attempts, "Attempts"),
        ];
        let bottom = ui.cursor().top() + ui.spacing().interact_size.y + 1.0;
        ui.painter().hline(ui.max_rect().x_range(), bottom, Stroke::new(1.0, colours.line));
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) =
                (0.0, if is_tight { 4.0 } else { 8.0 });
            for (page, name) in pages.into_iter().take(3 + usize::from(has_attempts)) {
                let is_on = self.page == page;
                let text =
                    RichText::new(name).color(if is_on { colours.accent } else { colours.faint });
                let button = Button::new(if is_tight { text.size(12.5) } else { text });
                let response = ui.add(button.frame_when_inactive(false));
                response.widget_info(|| {
                    WidgetInfo::selected(Role::Tab, true, is_on, format!("{name} tab"))
                });
                if response.clicked() {
                    self.page = page;
                } else if is_on {
                    ui.painter().hline(
                        response.rect.x_range(),
                        bottom,
                        Stroke::new(2.0, colours.accent),
                    );
                }
            }
        });
        ui.add_space(4.0);
    }
}
