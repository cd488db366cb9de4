//! The Attempts page: how people did on the level on show, and where they lost it.

use egui::{Button, Color32, Frame, Label, Rect, RichText, ScrollArea, Ui, vec2};

use super::earlier_attempts::earlier_attempts;
use super::rework::{close_shortcuts, rework_status};
use crate::editor::{AttemptsCommand, Judgement, LevelsCommand, ModeCommand, Owner, Played};
use crate::gui::actions::View;
use crate::gui::board::losses::watched_loss;
use crate::gui::figures::colour_of_friends;
use crate::gui::style::palette;
use crate::gui::widgets::{one_line, start_of};
use crate::insight::Evidence;
use crate::insight::attempts::{Shortcut, Standing};
use crate::level::counted;

const ROW_HEIGHT: f32 = 24.0;
/// In a row of less width, a result in full would cut the player's name short.
const NARROW: f32 = 210.0;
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
            if let (None, Some(version)) = (played, earlier.first()) {
                let judgement = &attempts.earlier.judgement;
                for index in in_order(&version.played) {
                    if_in_view(ui, index, |ui| {
                        let words = result(
                            ui,
                            (&version.played, index),
                            (&judgement.value, judgement.is_pending()),
                        );
                        let player = Label::new(name(&version.played.attempts[index].game.player));
                        ui.set_max_width(ui.available_width() - 8.0);
                        egui::Sides::new().shrink_left().height(ROW_HEIGHT).show(
                            ui,
                            |ui| ui.add(player.truncate()),
                            |ui| ui.label(RichText::new(words.0).small().color(words.1)),
                        );
                    });
                }
            }
            ui.add_space(4.0);
            let is_asked = self.forgetting.is_some();
            if ui.button(if is_asked { "Yes, forget them" } else { "Forget these…" }).clicked() {
                self.forgetting = (!is_asked).then_some(current);
                is_asked.then(|| view.send(AttemptsCommand::Forget));
            }
        });
    }

    fn todays(&mut self, ui: &mut Ui, view: &mut View<'_>, played: &Played) {
        let judgement = &view.tab.analysis.attempts.judgement.value;
        summary(ui, played, (0..played.attempts.len()).any(|it| judgement.loss(it).is_some()));
        shortcut(ui, view, played);
        let replayed = view.tab.mode().timeline().and_then(|it| played.index_of(it.moves()));
        self.revealed.take_if(|_| replayed.is_none());
        for index in in_order(played) {
            let place =
                if_in_view(ui, index, |ui| row(ui, view, played, index, replayed == Some(index)));
            if replayed == Some(index)
                && let Some(words) = loss(ui, view)
            {
                let shown = (index, words.height().round());
                if self.revealed.replace(shown) != Some(shown) {
                    ui.scroll_to_rect(words.union(place), None);
                }
            }
        }
    }
}

/// The wins, the best first, and then the others.
fn in_order(played: &Played) -> impl Iterator<Item = usize> {
    let others = (0..played.attempts.len()).filter(|&it| !played.attempts[it].trace.is_solved());
    played.summary.wins.iter().copied().chain(others)
}

/// Draws a row unless it is out of view, and gives its place.
fn if_in_view(ui: &mut Ui, index: usize, row: impl FnOnce(&mut Ui)) -> Rect {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    match ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, size)) {
        true => ui.push_id(index, row).response.rect,
        false => ui.allocate_space(size).1,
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
        ui.label(RichText::new("Click a red arrow to see that push lose.").small().weak());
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

/// How an attempt ended.
fn result(
    ui: &Ui,
    (played, index): (&Played, usize),
    (judgement, is_judging): (&Judgement, bool),
) -> (String, Color32) {
    let (colours, attempt) = (palette(ui), &played.attempts[index]);
    let is_narrow = ui.available_width() < NARROW;
    match judgement.standing(index) {
        _ if played.shortcuts[index].is_some() => {
            (format!("shortcut {}", attempt.score), colours.doubt)
        }
        Some(Standing::Won) => (format!("won in {}", attempt.score), colours.good),
        Some(Standing::Open) if is_narrow => ("open".to_owned(), colours.text),
        Some(Standing::Open) => {
            (format!("open after {}", counted(attempt.score.moves, "move")), colours.text)
        }
        Some(Standing::Lost(Some(loss))) if is_narrow => {
            (format!("lost at {}", loss.at), colours.bad)
        }
        Some(Standing::Lost(Some(loss))) => (format!("lost at move {}", loss.at), colours.bad),
        Some(Standing::Lost(None)) => ("lost".to_owned(), colours.bad),
        Some(Standing::Broken) => ("does not replay".to_owned(), colours.faint),
        _ if is_judging => ("judging…".to_owned(), colours.faint),
        Some(Standing::Unknown) | None => ("not known".to_owned(), colours.faint),
    }
}

fn row(ui: &mut Ui, view: &mut View<'_>, played: &Played, index: usize, is_replayed: bool) {
    let (judgement, attempt) = (&view.tab.analysis.attempts.judgement, &played.attempts[index]);
    let (words, colour) = result(ui, (played, index), (&judgement.value, judgement.is_pending()));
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
                "The push {} lost it. {}",
                loss.push,
                reason.unwrap_or_default()
            ))
            .small(),
        );
        ui.label(
            RichText::new(format!("The push {} would have led to a win.", loss.instead))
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
    let all = document
        .entries()
        .iter()
        .enumerate()
        .filter_map(|(index, it)| Some((index, it, attempts.of(it)?)));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, entry, played) in all.take(MAX_LISTED) {
            let colour = colour_of_friends(ui, &played.summary);
            let button = Button::selectable(false, entry.level.label(index + 1))
                .right_text(RichText::new(played.summary.in_brief()).small().color(colour));
            if ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked()
            {
                view.send(LevelsCommand::Show(index));
            }
        }
    });
}
