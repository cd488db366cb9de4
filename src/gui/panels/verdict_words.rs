//! What the card says: of a level, a layer of the search, or a game.

use std::cmp::Ordering;

use egui::{Color32, RichText, Ui};

use crate::editor::{
    AnalysisCommand, BoardSearch, Command, Detail, Editor, Halt, Input, LevelsCommand, ModeCommand,
    Play, PlayCommand, Playthrough,
};
use crate::gui::style::{Palette, palette};
use crate::gui::widgets::start_of;
use crate::insight::difficulty::Basis;
use crate::insight::layers::Layers;
use crate::level::{Score, Solution, counted};
use crate::solver::Outcome;
use crate::solver::classic::Classic;

#[derive(Default)]
pub struct Words {
    pub headline: String,
    pub colour: Color32,
    pub subline: String,
    pub detail: String,
    pub button: Option<(String, Command)>,
}

pub fn words_on(editor: &Editor, colours: &Palette) -> Words {
    match editor.tab().mode().play() {
        Some(play) => on_game(play, editor, colours),
        None if let Some((layers, moves)) = editor.tab().mode().search() => {
            on_layer(layers, moves, colours)
        }
        None if let Some(game) = editor.tab().mode().backwards() => on_backwards(game, colours),
        None => on_level(editor.tab().verdict(), colours),
    }
}

/// `None` while it is being worked out.
pub fn on_difficulty(editor: &Editor) -> Option<String> {
    let tab = editor.tab();
    let Some(rating) = tab.analysis.findings.rating_of(tab.board()) else {
        return (!tab.analysis.findings.lacks_rating(tab.board())).then(String::new);
    };
    let band = format!("Looks {}: {}.", rating.difficulty().band(), rating.signs.reason());
    let changes = match rating.basis {
        _ if tab.board().box_count() == 1 => return Some(band),
        Basis::Complete { fewest_box_changes, .. } => {
            format!("At least {}", counted(fewest_box_changes, "box change"))
        }
        Basis::Sampled => {
            counted(Score::of(tab.verdict().solution()?.moves()).box_changes, "box change")
        }
    };
    let places = match tab.analysis.pitfalls.value.len() {
        0 => String::new(),
        count => format!("; {} where most pushes lose", counted(count, "place")),
    };
    Some(format!("{band}\n{changes}{places}"))
}

/// The card's first line alone.
pub fn headline(ui: &Ui, editor: &Editor) -> RichText {
    let words = words_on(editor, palette(ui));
    RichText::new(words.headline).color(words.colour)
}

fn on_level(analysis: &BoardSearch, colours: &Palette) -> Words {
    let words = |headline: &str, colour: Color32, subline: String, detail: String| Words {
        headline: headline.to_owned(),
        colour,
        subline,
        detail,
        button: None,
    };
    let is_exercise = analysis.board().box_count() == 1 && Classic::fits(analysis.board());
    let unsolvable = if is_exercise { "Unsolvable (-1)" } else { "Unsolvable" };
    let (measure, other) = (analysis.measure(), analysis.measure().other());
    let route = |solution: &Solution| counted(solution.count(other), other.noun());
    let (state, button) = match analysis.searching_for() {
        Some(age) => (
            format!("Searching for {} s.", age.as_secs()),
            ("Stop searching".to_owned(), AnalysisCommand::StopSearch.into()),
        ),
        None if let Some(mib) = analysis.more_memory() => {
            let size =
                if mib < 1024 { format!("{mib} MiB") } else { format!("{} GiB", mib / 1024) };
            (
                "Memory ran out.".to_owned(),
                (format!("Search with {size}"), AnalysisCommand::SearchLonger.into()),
            )
        }
        None => {
            let seconds = analysis.longer_time().as_secs();
            let why = match analysis.halt() {
                Some(Halt::OutOfMemory) => "Memory ran out.",
                Some(_) => "Stopped.",
                None => "Time ran out.",
            };
            let time = if seconds < 120 {
                format!("{} s", seconds.max(1))
            } else {
                format!("{} min", seconds / 60)
            };
            (
                why.to_owned(),
                (format!("Search for {time} more"), AnalysisCommand::SearchLonger.into()),
            )
        }
    };
    let button = Some(button);
    let bound = |at_least: usize| {
        if at_least == 0 {
            String::new()
        } else {
            format!("at least {}", counted(at_least, measure.noun()))
        }
    };
    match (analysis.outcome(), analysis.detail()) {
        (Ok(Outcome::Unknown { .. } | Outcome::Solvable { .. }), _)
            if let Some(Halt::Failed(cause)) = analysis.halt() =>
        {
            Words {
                button: Some(("Try again".to_owned(), AnalysisCommand::SearchLonger.into())),
                ..words(
                    "The search failed",
                    colours.bad,
                    String::new(),
                    format!("It ended with {}.", start_of(cause, 120)),
                )
            }
        }
        (Err(_), _) if let Some(game) = analysis.board().other_game => words(
            "Another game",
            colours.faint,
            game.to_string(),
            "Its notes or the collection's say so. Boxwright keeps such a level, but cannot play or solve it."
                .to_owned(),
        ),
        (Err(draft), _) => words(
            "Draft",
            colours.faint,
            draft.to_string(),
            "A level needs a player, and a target for each box.".to_owned(),
        ),
        (Ok(Outcome::Optimal(solution)), detail) => {
            let ways = match detail {
                Some(Detail::ShortestSolutions(1)) => " · a unique way".to_owned(),
                Some(Detail::ShortestSolutions(ways @ ..1_000_000)) => {
                    format!(" · {} ways as short", with_separators(*ways))
                }
                Some(Detail::ShortestSolutions(_)) => " · 1,000,000+ ways".to_owned(),
                _ => String::new(),
            };
            let detail = route(solution) + &ways;
            words(
                &counted(solution.count(measure), measure.noun()),
                colours.good,
                "the fewest possible".to_owned(),
                detail,
            )
        }
        (Ok(Outcome::Unsolvable), Some(Detail::Reason(reason))) => {
            let range = if reason.box_range.len() > 1 {
                "The box can be pushed only to the tinted cells."
            } else {
                ""
            };
            let button = reason.nearest_miss().map(|_| {
                ("Watch the nearest miss".to_owned(), ModeCommand::WatchNearestMiss.into())
            });
            Words {
                button,
                ..words(unsolvable, colours.bad, reason.with_cells_marked(), range.to_owned())
            }
        }
        (Ok(Outcome::Unsolvable), _) => {
            words(unsolvable, colours.bad, String::new(), String::new())
        }
        (Ok(Outcome::Solvable { solution, at_least }), _) => {
            let detail = format!("{}. {state}", route(solution));
            Words {
                button,
                ..words(
                    &format!("Solvable in {}", solution.count(measure)),
                    colours.doubt,
                    bound(*at_least),
                    detail,
                )
            }
        }
        (Ok(Outcome::Unknown { at_least }), _) => {
            let headline =
                if analysis.searching_for().is_some() { "Searching…" } else { "No answer yet" };
            Words { button, ..words(headline, colours.doubt, bound(*at_least), state) }
        }
    }
}

fn on_layer(layers: &Layers, moves: usize, colours: &Palette) -> Words {
    let (colour, detail) = match layers.solution() {
        _ if moves < layers.depth() => {
            (colours.text, "A position is a place for the box and one for the player.")
        }
        Some(_) => {
            (colours.good, "The box is on its target for the first time, so no way is shorter.")
        }
        None => {
            (colours.bad, "Nothing is new, so the box never gets to its target: the answer is -1.")
        }
    };
    Words {
        headline: format!("After {}", counted(moves, "move")),
        colour,
        subline: format!(
            "{} new, {} seen",
            with_separators(layers.new_after(moves).len() as u64),
            with_separators(layers.seen(moves) as u64)
        ),
        detail: detail.to_owned(),
        button: Some(("Back to editing".to_owned(), Input::Escape.into())),
    }
}

fn on_backwards(game: &Playthrough, colours: &Palette) -> Words {
    let (level, board) = (game.level(), game.board());
    let placed = level.boxes().filter(|&at| board.has_box(at)).count();
    let (headline, colour, detail) = match game.solution_from_end() {
        Some(solution) => (
            format!("Solved in {}", solution.len()),
            colours.good,
            "It is kept with the level, as a solution forwards.",
        ),
        None => {
            let is_cut_off =
                game.pushes() > 0 && level.cells() == board.cells() && level.player().is_some();
            let detail = if is_cut_off {
                "But from here the player cannot walk to the level's start."
            } else {
                "Wherever you stop, Edit from here makes a level that can be solved."
            };
            (format!("{} back", counted(game.pushes(), "pull")), colours.text, detail)
        }
    };
    let subline = match level.box_count() {
        0 => "from the solved board".to_owned(),
        boxes => format!("{placed} of {boxes} on the orange starts"),
    };
    Words { headline, colour, subline, detail: detail.to_owned(), button: None }
}

fn on_game(play: &Play, editor: &Editor, colours: &Palette) -> Words {
    let (game, analysis) = (play.game(), editor.tab().verdict());
    let starts_solved = game.level().is_solved();
    let is_proved = analysis.is_proved();
    let par_name = if is_proved { "par" } else { "the best known" };
    let measure = analysis.measure();
    let best = editor.tab().solutions().best(measure).map(|best| best.score.rank(measure)[0]);
    if !game.is_won() || game.timeline().is_moving() {
        let subline = match play.par(measure) {
            Some(par) => format!("{par_name} is {par}"),
            None if is_proved => "this level is unsolvable".to_owned(),
            None if starts_solved => "end with every box on a target again".to_owned(),
            None => "no par is known yet".to_owned(),
        };
        let headline = counted(
            measure.count(&game.timeline().moves()[..game.timeline().applied()]),
            measure.noun(),
        );
        return Words {
            headline,
            colour: colours.text,
            subline,
            detail: outlook(play),
            button: None,
        };
    }
    let moves = measure.count(game.moves());
    let best = best.map_or(moves, |best| best.min(moves));
    let subline = match (moves.cmp(&best), play.par(measure)) {
        (Ordering::Greater, _) => format!("{} over {par_name}, {best}", moves - best),
        _ if is_proved => "on par: the fewest possible".to_owned(),
        (_, Some(par)) if moves < par => format!("{} fewer than the best known", par - moves),
        (_, Some(_)) => "as short as the best known".to_owned(),
        (_, None) => "the first known solution".to_owned(),
    };
    let is_kept = !editor.allows(PlayCommand::Keep);
    Words {
        headline: format!("Solved in {moves}"),
        colour: colours.good,
        subline,
        detail: if is_kept {
            "It is kept with the level."
        } else {
            "It is no new best. K keeps it all the same."
        }
        .to_owned(),
        button: editor
            .allows(LevelsCommand::Next)
            .then(|| ("Next level".to_owned(), LevelsCommand::Next.into())),
    }
}

fn outlook(play: &Play) -> String {
    if !play.lost_boxes().is_empty() {
        return "It can no longer be won: a marked box cannot get to a target.".to_owned();
    }
    let Some(advice) = play.advice().filter(|_| !play.game().is_won()) else {
        return String::new();
    };
    let hint = if play.hint().is_some() { "\nThe arrow shows the next move." } else { "" };
    match advice.outcome() {
        Ok(Outcome::Optimal(rest)) => {
            format!("It can still be won, in {} more.{hint}", rest.count(advice.measure()))
        }
        Ok(Outcome::Solvable { solution, .. }) => {
            format!(
                "It can still be won. The best way known takes {} more, and may not be the shortest.{hint}",
                solution.count(advice.measure())
            )
        }
        Ok(Outcome::Unsolvable) => "It can no longer be won.".to_owned(),
        _ if let Some(Halt::Failed(cause)) = advice.halt() => {
            format!("The search ended with {cause}.")
        }
        _ if advice.searching_for().is_some() => "Looking for a way to win…".to_owned(),
        _ => "No way to win was found in time, but there may be one.".to_owned(),
    }
}

fn with_separators(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", with_separators(number / 1000), number % 1000)
    }
}
