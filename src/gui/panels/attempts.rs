//! The Attempts page: how people did on the level on show, and where they lost it.

use egui::{Button, Frame, Rect, RichText, ScrollArea, Ui, vec2};

use super::earlier_attempts::earlier_attempts;
use super::rework::{close_shortcuts, rework_status};
use crate::editor::{LevelsCommand, ModeCommand, Owner, Played, SolutionCommand};
use crate::gui::actions::View;
use crate::gui::board::losses::watched_loss;
use crate::gui::figures::{self, colour_of_friends};
use crate::gui::style::palette;
use crate::gui::widgets::{one_line, start_of};
use crate::insight::Evidence;
use crate::insight::attempts::Loss;
use crate::insight::attempts::Shortcut;
use crate::level::counted;

const ROW_HEIGHT: f32 = 24.0;
/// Of the winners, and of the other levels with attempts.
const MAX_NAMED: usize = 4;
const MAX_LISTED: usize = 200;

#[derive(Default)]
pub struct AttemptsPage {
    /// The index of the level whose attempts the user is about to forget.
    forgetting: Option<usize>,
    /// The attempt whose loss was last scrolled into view, and the height of its words then.
    revealed: Option<(usize, f32)>,
}

impl AttemptsPage {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let (tab, current) = (view.tab, view.tab.document.current());
        self.forgetting.take_if(|level| *level != current);
        if tab.mode().is_playing() {
            ui.weak("They are hidden while you play.");
            return;
        }
        if let Some(number) = tab.analysis.attempts.page_number(tab.document.entry()) {
            let own = current + 1;
            ui.label(
                RichText::new(format!("Your level {own} is level {number} on the page.")).small(),
            );
        }
        let (attempts, entry) = (&tab.analysis.attempts, tab.document.entry());
        let (played, earlier) = (attempts.of(entry), attempts.earlier_of(entry));
        if played.is_none() && earlier.is_empty() {
            return other_levels(ui, view);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            played.into_iter().for_each(|played| self.todays(ui, view, played));
            earlier_attempts(ui, view, earlier);
        });
    }

    fn todays(&mut self, ui: &mut Ui, view: &mut View<'_>, played: &Played) {
        let judgement = &view.tab.analysis.attempts.judgement.value;
        summary(ui, played, (0..played.attempts.len()).any(|it| judgement.loss(it).is_some()));
        shortcut(ui, view, played);
        let replayed = view.tab.mode().timeline().and_then(|it| played.index_of(it.moves()));
        self.revealed.take_if(|_| replayed.is_none());
        for index in played.in_order() {
            let place =
                Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
            if ui.is_rect_visible(place) {
                ui.push_id(index, |ui| row(ui, view, played, index, replayed == Some(index)));
            } else {
                ui.allocate_space(place.size());
            }
            if replayed == Some(index)
                && let Some(words) = loss(ui, view)
            {
                let shown = (index, words.height().round());
                if self.revealed.replace(shown) != Some(shown) {
                    ui.scroll_to_rect(words.union(place), None);
                }
            }
        }
        // The second click of a double click lands on Keep, and forgets nothing.
        ui.horizontal_wrapped(|ui| {
            let is_asked = self.forgetting.is_some();
            let first = Button::new(if is_asked { "Keep them" } else { "Forget these…" })
                .min_size(vec2(110.0, 0.0));
            if ui.add(first).clicked() {
                self.forgetting = (!is_asked).then_some(view.tab.document.current());
            } else if is_asked
                && ui.button(format!("Forget {} for good", played.attempts.len())).clicked()
            {
                self.forgetting = None;
                view.send(SolutionCommand::ForgetAttempts);
            }
        });
    }
}

fn name(player: &str) -> String {
    one_line(start_of(player, 40))
}

fn summary(ui: &mut Ui, played: &Played, has_losses: bool) {
    let Played { attempts, summary, .. } = played;
    ui.colored_label(colour_of_friends(ui, summary), summary.in_full());
    let words =
        |&win: &usize| format!("{} by {}", attempts[win].score, name(&attempts[win].game.player));
    let best: Vec<String> = summary.winners.iter().take(MAX_NAMED).map(words).collect();
    if !best.is_empty() {
        ui.label(RichText::new(format!("Best moves/pushes: {}", best.join(", "))).small());
    }
    if has_losses {
        ui.label(RichText::new("Click a red arrow to watch it lose.").small().weak());
    }
}

fn shortcut(ui: &mut Ui, view: &mut View<'_>, played: &Played) {
    let (Some((place, own)), Some((index, shortcut))) = (&played.own, played.gravest_shortcut())
    else {
        if played.own.is_none() && !played.summary.wins.is_empty() {
            ui.label(
                RichText::new("Win the level yourself, and their wins are compared with yours.")
                    .small()
                    .weak(),
            );
        }
        return;
    };
    let (attempt, level) = (&played.attempts[index], view.tab.document.level());
    // Of several solutions, the author has to be told which one is meant.
    let record = level
        .records()
        .find(|it| it.place == *place)
        .filter(|_| level.own_records().nth(1).is_some());
    let which = record.map(|it| format!(" in “{}”", name(it.title))).unwrap_or_default();
    let words = match shortcut {
        Shortcut::FewerPushes(count) => {
            format!("needs {} fewer than your {}{which}.", counted(count, "push"), own.pushes())
        }
        Shortcut::Bypass(count) => {
            format!("does without {count} of your {}{which}.", counted(own.pushes(), "push"))
        }
        Shortcut::FewerMoves(count) => {
            format!("makes your pushes in {} fewer.", counted(count, "move"))
        }
    };
    Frame::new().stroke((1.0, palette(ui).doubt)).corner_radius(8).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(format!("{}'s win {words}", name(&attempt.game.player)));
        ui.horizontal_wrapped(|ui| {
            if ui.button("Watch it").clicked() {
                view.send(ModeCommand::WatchAttempt(index));
            }
            if !matches!(shortcut, Shortcut::FewerMoves(_)) {
                let win = attempt.trace.solution(&level.board).map(Into::into);
                close_shortcuts(ui, view, Owner::Level(*place), win);
            }
        });
        rework_status(ui, view);
    });
}

fn row(ui: &mut Ui, view: &mut View<'_>, played: &Played, index: usize, is_replayed: bool) {
    let (judgement, attempt) = (&view.tab.analysis.attempts.judgement, &played.attempts[index]);
    let (words, colour) =
        figures::attempt(ui, played, index, &judgement.value, judgement.is_pending());
    let player = name(&attempt.game.player);
    let button = Button::selectable(is_replayed, &player)
        .right_text(RichText::new(&words).small().color(colour));
    let response = ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    response.widget_info(|| {
        egui::WidgetInfo::selected(
            egui::Role::ListBoxOption,
            true,
            is_replayed,
            format!("{player}: {words}"),
        )
    });
    if response.on_hover_text(format!("{player}, {}. Click to replay it.", attempt.score)).clicked()
    {
        view.send(ModeCommand::WatchAttempt(index));
    }
}

/// Says why the attempt that is being replayed was lost, and returns where that stands.
fn loss(ui: &mut Ui, view: &View<'_>) -> Option<Rect> {
    let loss = watched_loss(view.tab)?;
    let reason =
        view.tab.analysis.attempts.reason.value.as_ref().map(|reason| match &reason.evidence {
            Some(Evidence::NearestMiss { placed, boxes, .. }) => {
                format!(
                    "Every way on was ruled out. The nearest miss places {placed} of {boxes} boxes."
                )
            }
            _ => reason.with_cells_marked(),
        });
    let frame = Frame::new().fill(palette(ui).card).corner_radius(6).inner_margin(6);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(
            RichText::new(format!(
                "The {} {} lost it. {}",
                Loss::noun_on(view.tab.board()),
                loss.push,
                reason.unwrap_or_default()
            ))
            .small(),
        );
        ui.label(
            RichText::new(format!(
                "The {} {} would have led to a win.",
                Loss::noun_on(view.tab.board()),
                loss.instead
            ))
            .small()
            .color(palette(ui).good),
        );
    });
    Some(shown.response.rect)
}

/// For a level that has no attempts.
fn other_levels(ui: &mut Ui, view: &mut View<'_>) {
    let (attempts, document) = (&view.tab.analysis.attempts, &view.tab.document);
    if attempts.is_gathering() {
        return;
    }
    ui.weak("Nobody has sent an attempt on this level.");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let all = document.entries().iter().enumerate();
        let all =
            all.filter_map(|(index, it)| Some((index, it, figures::friends(ui, view.tab, it)?)));
        for (index, entry, (words, colour)) in Vec::from_iter(all.take(MAX_LISTED)) {
            let button = Button::selectable(false, entry.level.label(index + 1))
                .right_text(RichText::new(words).small().color(colour));
            if ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked()
            {
                view.send(LevelsCommand::Show(index));
            }
        }
    });
}
