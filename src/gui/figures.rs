//! A level's figures in brief: its verdict, its difficulty, and how friends fared.

use egui::{Color32, Rect, Ui, pos2};

use super::style::{MARKS, palette};
use crate::editor::{Entry, Judgement, Played, Tab};
use crate::insight::attempts::{Standing, Summary};
use crate::insight::difficulty::Band;
use crate::level::{Board, Puzzle, Solution, counted};
use crate::solver::Outcome;

pub const UNSOLVABLE: &str = "unsolvable";

/// `length` puts a solution's length into words.
pub fn verdict(
    ui: &Ui,
    (board, outcome): (&Board, Option<&Outcome>),
    length: impl Fn(&Solution) -> String,
) -> (String, Color32) {
    let colours = palette(ui);
    let (words, colour) = match outcome {
        Some(Outcome::Optimal(solution)) => return (length(solution), colours.good),
        Some(Outcome::Solvable { solution, .. }) => {
            return (format!("≤ {}", length(solution)), colours.doubt);
        }
        Some(Outcome::Unsolvable) => (UNSOLVABLE, colours.bad),
        Some(Outcome::Unknown { .. }) => ("no answer", colours.faint),
        None if board.other_game.is_some() => ("other game", colours.faint),
        None if Puzzle::new(board).is_err() => ("draft", colours.faint),
        None => ("…", colours.faint),
    };
    (words.to_owned(), colour)
}

/// Tells a level that everyone won from one that some did, and from one that nobody did.
pub fn colour_of_friends(ui: &Ui, summary: &Summary) -> Color32 {
    match summary.winners.len() {
        0 => palette(ui).bad,
        won if won == summary.players => palette(ui).good,
        _ => palette(ui).doubt,
    }
}

/// How friends fared on today's board, or else on the last one that they played.
pub fn friends(ui: &Ui, tab: &Tab, entry: &Entry) -> Option<(String, Color32)> {
    let attempts = &tab.analysis.attempts;
    let Some(Played { summary, .. }) = attempts.of(entry).map(|it| &**it) else {
        let earlier = attempts.earlier_of(entry).first()?;
        return Some((format!("{} earlier", earlier.played.summary.in_brief()), palette(ui).faint));
    };
    Some((summary.in_brief(), colour_of_friends(ui, summary)))
}

/// How one attempt ended.
pub fn attempt(
    ui: &Ui,
    played: &Played,
    index: usize,
    judgement: &Judgement,
    is_judging: bool,
) -> (String, Color32) {
    // With less room, the words in full would cut the player's name short.
    let (colours, score, is_narrow) =
        (palette(ui), played.attempts[index].score, ui.available_width() < 230.0);
    match judgement.standing(index) {
        _ if played.shortcuts[index].is_some() => (format!("shortcut {score}"), colours.doubt),
        Some(Standing::Won) => (format!("won in {score}"), colours.good),
        Some(Standing::Open) if is_narrow => ("unfinished".to_owned(), colours.text),
        Some(Standing::Open) => {
            (format!("stopped after {}", counted(score.moves, "move")), colours.text)
        }
        Some(Standing::Lost(Some(loss))) => (format!("lost at move {}", loss.at), colours.bad),
        Some(Standing::Lost(None)) => ("lost".to_owned(), colours.bad),
        Some(Standing::Broken) => ("does not replay".to_owned(), colours.faint),
        _ if is_judging => ("judging…".to_owned(), colours.faint),
        Some(Standing::Unknown) | None => ("not known".to_owned(), colours.faint),
    }
}

/// A band where there is no room for its name: a bar lit for it and for each band below it.
pub fn paint_band(ui: &Ui, rect: Rect, band: Band) {
    let colour = match band {
        Band::VeryEasy | Band::Easy => MARKS.good,
        Band::Medium | Band::Hard => MARKS.doubt,
        Band::VeryHard | Band::Extreme => MARKS.bad,
    };
    ui.painter().rect_filled(rect, 3.0, colour);
    let inside = rect.shrink(2.5);
    let width = inside.width() / Band::ALL.len() as f32;
    for (place, other) in Band::ALL.into_iter().enumerate() {
        let height = inside.height() * (place + 2) as f32 / (Band::ALL.len() + 1) as f32;
        let left = inside.left() + place as f32 * width;
        let corners =
            [pos2(left, inside.bottom() - height), pos2(left + width - 1.0, inside.bottom())];
        let colour = Color32::WHITE.gamma_multiply(if other <= band { 1.0 } else { 0.25 });
        ui.painter().rect_filled(Rect::from_points(&corners), 0.0, colour);
    }
}
