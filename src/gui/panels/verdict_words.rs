//! What the card says: of a level, a layer of the search, or a game.

use std::cmp::Ordering;
use std::time::Duration;

use egui::Color32;

use crate::editor::{BoardSearch, Detail, Editor, Halt, Play, PlayCommand, Playthrough, Tab};
use crate::gui::style::Palette;
use crate::gui::widgets::start_of;
use crate::insight::difficulty::{Basis, UNCHECKED};
use crate::insight::layers::Layers;
use crate::level::{Score, Solution, counted};
use crate::solver::Outcome;
use crate::solver::classic::Classic;

/// Most searches are over within this. Announcing each one would make the window flicker.
const QUIET_START: Duration = Duration::from_millis(200);

pub struct Words {
    pub headline: String,
    pub colour: Color32,
    pub line: String,
    /// What a click on the card shows, a sentence each.
    pub details: Vec<String>,
}

impl Words {
    fn new(headline: impl Into<String>, colour: Color32, line: impl Into<String>) -> Self {
        Self { headline: headline.into(), colour, line: line.into(), details: Vec::new() }
    }

    fn and(mut self, detail: impl Into<String>) -> Self {
        self.details.push(detail.into());
        self
    }
}

/// While a search is too new to be told of, the share of that time that has passed.
pub fn quiet_share(tab: &Tab) -> Option<f32> {
    let age = tab.verdict().searching_for().filter(|_| !tab.mode().is_playing())?;
    (age < QUIET_START).then(|| age.div_duration_f32(QUIET_START))
}

pub fn words_on(editor: &Editor, colours: &Palette) -> Words {
    let (tab, mode) = (editor.tab(), editor.tab().mode());
    match mode.play() {
        Some(play) => on_game(play, editor, colours),
        None if let Some((layers, moves)) = mode.search() => on_layer(layers, moves, colours),
        None if let Some(game) = mode.backwards() => on_backwards(game, colours),
        None => on_difficulty(tab)
            .into_iter()
            .flatten()
            .fold(on_level(tab.verdict(), colours), Words::and),
    }
}

fn on_difficulty(tab: &Tab) -> Option<Vec<String>> {
    let (solution, rating) =
        (tab.verdict().solution()?, tab.analysis.findings.rating_of(tab.board())?);
    let band = format!("Looks {}: {}.", rating.difficulty().band(), rating.signs.reason());
    let changes = match rating.basis {
        _ if !tab.board().is_classic() => return Some(vec![band, UNCHECKED.to_owned()]),
        _ if tab.board().box_count() == 1 => return Some(vec![band]),
        Basis::Complete { fewest_box_changes, .. } => {
            format!("At least {}", counted(fewest_box_changes, "box change"))
        }
        Basis::Sampled => counted(Score::of(solution.moves()).box_changes, "box change"),
    };
    let places = match tab.analysis.pitfalls.value.len() {
        0 => String::new(),
        count => format!("; {} where most pushes lose", counted(count, "place")),
    };
    Some(vec![band, format!("{changes}{places}.")])
}

fn on_level(search: &BoardSearch, colours: &Palette) -> Words {
    let (board, measure, other) = (search.board(), search.measure(), search.measure().other());
    let is_exercise = board.box_count() == 1 && Classic::fits(board) && board.is_classic();
    let unsolvable = if is_exercise { "Unsolvable (-1)" } else { "Unsolvable" };
    let by_other =
        |it: &Solution| format!("That solution has {}.", counted(it.count(other), other.noun()));
    let bound = |at_least: usize| match at_least {
        0 => String::new(),
        _ => format!("it takes at least {}", counted(at_least, measure.noun())),
    };
    match (search.outcome(), search.detail()) {
        (Ok(outcome), _) if let (false, Some(Halt::Failed(cause))) = (outcome.is_proved(), search.halt()) => {
            Words::new("The search failed", colours.bad, format!("It ended with {}.", start_of(cause, 120)))
        }
        (Err(_), _) if let Some(game) = board.other_game => Words::new("Another game", colours.faint, game.to_string())
            .and("Its notes or the collection's say so. Boxwright keeps such a level, but cannot play or solve it."),
        (Err(draft), _) => Words::new("Draft", colours.faint, draft.to_string())
            .and(match board.is_classic() {
                true => "A level needs a player, and a target for each box.",
                false => "A level needs a player, boxes and targets that suit each other in each colour, and a plate for each door.",
            }),
        (Ok(Outcome::Optimal(solution)), detail) => {
            let ways = match detail {
                Some(Detail::ShortestSolutions(1)) => "It is the only one of this length.".to_owned(),
                Some(Detail::ShortestSolutions(ways @ ..1_000_000)) => {
                    format!("{} solutions of this length.", with_separators(*ways))
                }
                Some(Detail::ShortestSolutions(_)) => "A million or more solutions of this length.".to_owned(),
                _ => String::new(),
            };
            let headline = counted(solution.count(measure), measure.noun());
            Words::new(headline, colours.good, "the fewest possible to solve it").and(by_other(solution)).and(ways)
        }
        (Ok(Outcome::Unsolvable), Some(Detail::Reason(reason))) => {
            let range = "The box can be pushed only to the tinted cells.";
            Words::new(unsolvable, colours.bad, reason.with_cells_marked())
                .and(if reason.box_range.len() > 1 { range } else { "That is proved." })
        }
        (Ok(Outcome::Unsolvable), _) => Words::new(unsolvable, colours.bad, ""),
        (Ok(Outcome::Solvable { solution, at_least }), _) => {
            let headline = format!("Solvable in {}", solution.count(measure));
            Words::new(headline, colours.doubt, bound(*at_least))
                .and(by_other(solution) + " There may be a shorter one.")
        }
        (Ok(Outcome::Unknown { at_least }), _) => {
            let headline = if search.searching_for().is_some() { "Searching…" } else { "No answer yet" };
            Words::new(headline, colours.doubt, bound(*at_least)).and("No solution is known, but there may be one.")
        }
    }
}

fn on_layer(layers: &Layers, moves: usize, colours: &Palette) -> Words {
    let [new, seen] =
        [layers.new_after(moves).len(), layers.seen(moves)].map(|it| with_separators(it as u64));
    let counts = format!("{new} new, {seen} seen");
    let (colour, line) = match layers.solution() {
        _ if moves < layers.depth() => (colours.text, format!("positions: {counts}")),
        Some(_) => (
            colours.good,
            "The box is on its target for the first time, so no way is shorter.".to_owned(),
        ),
        None => (
            colours.bad,
            "Nothing is new, so the box never gets to its target: the answer is -1.".to_owned(),
        ),
    };
    Words::new(format!("After {}", counted(moves, "move")), colour, line)
        .and(format!("A position is a place for the box and one for the player: {counts}."))
}

fn on_backwards(game: &Playthrough, colours: &Palette) -> Words {
    let (level, board) = (game.level(), game.board());
    if let Some(solution) = game.solution_from_end() {
        let headline = format!("Solved in {}", solution.len());
        return Words::new(
            headline,
            colours.good,
            "It is kept with the level, as a solution forwards.",
        );
    }
    let line = match level.box_count() {
        0 => "from the solved board".to_owned(),
        _ if game.pushes() > 0 && level.cells() == board.cells() && level.player().is_some() => {
            "From here the player cannot walk to the level's start.".to_owned()
        }
        all => format!(
            "{} of {all} on the orange starts",
            level.boxes().filter(|&at| board.has_box(at)).count()
        ),
    };
    Words::new(format!("{} back", counted(game.pushes(), "pull")), colours.text, line)
        .and("Wherever you stop, Edit from here makes a level that can be solved.")
}

fn on_game(play: &Play, editor: &Editor, colours: &Palette) -> Words {
    let (game, verdict) = (play.game(), editor.tab().verdict());
    let (is_proved, measure) = (verdict.is_proved(), verdict.measure());
    let par_name = if is_proved { "the fewest possible" } else { "the best known" };
    if !game.is_won() || game.timeline().is_moving() {
        let par = match play.par(measure) {
            Some(par) => format!("{par_name} is {par}"),
            None if is_proved => "this level is unsolvable".to_owned(),
            None if game.level().is_solved() => "push a box, and solve it again".to_owned(),
            None => "no solution is known yet".to_owned(),
        };
        let headline = counted(
            measure.count(&game.timeline().moves()[..game.timeline().applied()]),
            measure.noun(),
        );
        let hint = if play.hint().is_some() {
            "The arrow shows the next move."
        } else {
            "H shows a hint."
        };
        return Words::new(headline, colours.text, outlook(play).unwrap_or(par)).and(hint);
    }
    let moves = measure.count(game.moves());
    let best = editor.tab().solutions().best(measure).map(|best| best.score.rank(measure)[0]);
    let best = best.map_or(moves, |best| best.min(moves));
    let line = match (moves.cmp(&best), play.par(measure)) {
        (Ordering::Greater, _) => format!("{} more than {par_name}", moves - best),
        _ if is_proved => par_name.to_owned(),
        (_, Some(par)) if moves < par => format!("{} fewer than the best known", par - moves),
        (_, Some(_)) => "as short as the best known".to_owned(),
        (_, None) => "the first known solution".to_owned(),
    };
    Words::new(format!("Solved in {moves}"), colours.good, line).and(
        match editor.allows(PlayCommand::Keep) {
            true => "It is no new best. K keeps it all the same.",
            false => "It is kept with the level.",
        },
    )
}

/// Whether the game can still be won, if that is plain or has been asked.
fn outlook(play: &Play) -> Option<String> {
    if !play.lost_pieces().is_empty() {
        let cause = match play.lost_pieces().iter().all(|&at| play.game().board().has_box(at)) {
            true => "a marked box cannot get to a target",
            false => "a marked target cannot get its box",
        };
        return Some(format!("It can no longer be won: {cause}."));
    }
    let advice = play.advice().filter(|_| !play.game().is_won())?;
    let more = |rest: &Solution| rest.count(advice.measure());
    Some(match advice.outcome() {
        Ok(Outcome::Optimal(rest)) => format!("It can still be won, in {} more.", more(rest)),
        Ok(Outcome::Solvable { solution, .. }) => {
            format!("It can still be won, in {} more or perhaps fewer.", more(solution))
        }
        Ok(Outcome::Unsolvable) => "It can no longer be won.".to_owned(),
        _ if let Some(Halt::Failed(cause)) = advice.halt() => {
            format!("The search ended with {cause}.")
        }
        _ if advice.searching_for().is_some() => "Looking for a way to win…".to_owned(),
        _ => "No way to win was found in time, but there may be one.".to_owned(),
    })
}

fn with_separators(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_separators(number / 1000), number % 1000),
    }
}
