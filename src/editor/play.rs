//! Play mode: the game, the solver's advice on it, and what a win leaves behind.

use std::time::Duration;

use super::Editor;
use super::analysis::Analysis;
use super::game::Game;
use super::route;
use crate::level::{Board, Move, Solution};

/// "Finish for me" waits this long for a proof before it takes the best solution known.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    Hint,
    Finish,
}

pub struct Play {
    pub game: Game,
    /// Whether to keep saying if the position can still be won.
    pub shows_outlook: bool,
    /// Asked for in this position.
    pub help: Option<Help>,
    /// The verdict on this position, once something has needed it.
    pub advice: Option<Analysis>,
    /// The last position that had a known solution, to go on from.
    lead: Option<(Board, Solution)>,
    /// The best known when the game was won, before it counted itself; `None` while it is not won.
    pub won_against: Option<Option<usize>>,
}

impl Play {
    pub fn new(board: Board) -> Self {
        let game = Game::new(board);
        Self { game, shows_outlook: false, help: None, advice: None, lead: None, won_against: None }
    }

    /// The next move of the best solution known from here, if a hint was asked for.
    pub fn hint(&self) -> Option<Move> {
        let advice = self
            .advice
            .as_ref()
            .filter(|advice| self.help == Some(Help::Hint) && is_ripe(advice))?;
        advice.solution()?.moves().first().copied()
    }
}

fn is_ripe(advice: &Analysis) -> bool {
    advice.searching_for().is_none_or(|age| age >= PATIENCE)
}

impl Editor {
    /// Brings the advice in line with the position, and acts on it.
    pub(super) fn refresh_play(&mut self) {
        let Some(play) = &mut self.play else { return };
        if let Some(stale) = play.advice.take_if(|advice| advice.board() != play.game.board()) {
            play.lead =
                stale.solution().map(|it| (stale.board().clone(), it.clone())).or(play.lead.take());
        }
        if play.advice.is_none() && (play.shows_outlook || play.help.is_some()) {
            let par = self.analysis.solution().map(|par| (play.game.start().clone(), par.clone()));
            let paths: Vec<(Board, Solution)> = par.into_iter().chain(play.lead.clone()).collect();
            let mut advice =
                Analysis::new(play.game.board().clone(), self.side_budget, &self.waker);
            advice.search(Box::new(move |now| {
                paths
                    .iter()
                    .filter_map(|(start, solution)| route::rejoin(start, solution, now))
                    .collect()
            }));
            play.advice = Some(advice);
        }
        if let Some(advice) = &mut play.advice {
            advice.poll();
            if play.help == Some(Help::Finish)
                && let Some(rest) = advice.solution().filter(|_| is_ripe(advice)).cloned()
            {
                if !advice.is_proved() {
                    self.message =
                        "Finished with the best solution known, which may not be the shortest."
                            .to_owned();
                }
                play.game.play(rest.directions());
                (play.help, play.advice) = (None, None);
            }
        }
        if !play.game.board().is_solved() {
            play.won_against = None;
        } else if play.won_against.is_none() {
            play.won_against = Some(self.analysis.solution().map(Solution::len));
            let moves = play.game.moves().iter().map(|made| made.direction);
            if let Ok(solution) = Solution::replay(play.game.start(), moves) {
                self.keep_if_best(&solution);
            }
        }
    }

    /// Stores a solution with the level if none shorter is known.
    pub(super) fn keep_if_best(&mut self, solution: &Solution) {
        if self.analysis.solution().is_none_or(|best| solution.len() <= best.len()) {
            self.document.edit_level(None, |level| level.keep_solution(solution));
        }
    }
}
