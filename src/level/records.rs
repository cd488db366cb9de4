//! A level's solution and saved games as one list of records.
//!
//! The `solution` field has no title. A solution with a title is therefore a saved game, which the
//! field repeats while it is the best. Only `remove_record` ever drops any moves here.

use serde::{Deserialize, Serialize};

use super::{Level, Measure, ReplayError, SavedGame, Solution, Trace, run_length, solves};

/// Where in a level some moves are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Solution,
    SavedGame(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<'a> {
    pub place: Place,
    pub title: &'a str,
    pub moves: &'a str,
    pub notes: &'a str,
}

/// Begins the note in which a saved game names who played it, if that was not the author.
const PLAYER: &str = "Player: ";
/// Begins the note that tells that player from others of the name.
const PLAYER_ID: &str = "Player id: ";

/// It is written `3f9c02d1e8a7b654/2`, or with no number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerId {
    pub id: String,
    /// Which of the player's names goes with it. A page counts them from 1.
    pub naming: u32,
}

fn player_in(notes: &str) -> Option<&str> {
    notes.lines().find_map(|line| line.strip_prefix(PLAYER))
}

impl<'a> Record<'a> {
    /// Who played it, if it is a game that somebody sent.
    pub fn player(&self) -> Option<&'a str> {
        player_in(self.notes)
    }

    pub fn player_id(&self) -> Option<PlayerId> {
        let text = self.notes.lines().find_map(|line| line.strip_prefix(PLAYER_ID))?.trim();
        let (id, naming) = text.split_once('/').unwrap_or((text, ""));
        Some(PlayerId { id: id.to_owned(), naming: naming.parse().unwrap_or(0) })
    }
}

impl SavedGame {
    pub(crate) fn names_a_player(&self) -> bool {
        player_in(&self.notes).is_some()
    }

    /// Says in its notes who played it, in the place of what they said of that.
    pub(crate) fn sign(&mut self, name: &str, id: Option<&PlayerId>) {
        let id = id.map(|PlayerId { id, naming }| match naming {
            0 => format!("{PLAYER_ID}{id}"),
            _ => format!("{PLAYER_ID}{id}/{naming}"),
        });
        let others =
            self.notes.lines().filter(|it| !it.starts_with(PLAYER) && !it.starts_with(PLAYER_ID));
        let lines =
            [[PLAYER, name].concat()].into_iter().chain(id).chain(others.map(str::to_owned));
        self.notes = Vec::from_iter(lines).join("\n");
    }
}

/// What a solution that had no title is called once it is a saved game.
pub const UNTITLED: &str = "Solution";

pub const SOLVERS_TITLE: &str = "Solution by Boxwright";
/// The first release gave this title to solutions that it knew to be out of date.
const OUT_OF_DATE: &str = "Solution of an earlier board";

/// Whether two texts spell the same steps, whatever their case, spacing and run-length coding.
pub fn are_same_moves(a: &str, b: &str) -> bool {
    let compact = |text: &str| text.replace([' ', '*'], "").to_ascii_lowercase();
    let (a, b) = (compact(a), compact(b));
    let length = |text: &str| run_length::expanded_len(text).ok();
    a == b
        || length(&a).is_some_and(|own| own <= super::limits::MOVES && Some(own) == length(&b))
            && run_length::expand(&a).eq(run_length::expand(&b))
}

impl Level {
    /// The index of the saved game that has the same moves as `solution`. A friend who found the same
    /// moves does not make them theirs.
    pub(crate) fn repeated_game(&self) -> Option<usize> {
        let repeats = |game: &SavedGame| {
            player_in(&game.notes).is_none() && are_same_moves(&game.moves, &self.solution)
        };
        self.saved_games.iter().position(|game| !self.solution.is_empty() && repeats(game))
    }

    fn has_untitled_solution(&self) -> bool {
        !self.solution.is_empty() && self.repeated_game().is_none()
    }

    pub(crate) fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let solution =
            Record { place: Place::Solution, title: UNTITLED, moves: &self.solution, notes: "" };
        let games = self.saved_games.iter().enumerate().map(|(index, game)| Record {
            place: Place::SavedGame(index),
            title: &game.title,
            moves: &game.moves,
            notes: &game.notes,
        });
        self.has_untitled_solution().then_some(solution).into_iter().chain(games)
    }

    /// The record that solves the board in the fewest moves, and then pushes.
    pub(crate) fn best_record(&self) -> Option<Solution> {
        self.best_record_by(Measure::Moves)
    }

    /// The records, without the games that other people have sent.
    pub(crate) fn own_records(&self) -> impl Iterator<Item = Record<'_>> {
        self.records().filter(|record| record.player().is_none())
    }

    pub(crate) fn solution_in(&self, record: Record<'_>) -> Option<Solution> {
        Trace::of_lurd(&self.board, record.moves).solution(&self.board)
    }

    /// Like [`Self::best_record`], among those.
    pub(crate) fn best_own_record(&self) -> Option<Solution> {
        self.own_records().filter_map(|it| self.solution_in(it)).min_by_key(Solution::cost)
    }

    /// Of those that win and are not marked as the solver's, the first with the most pushes. So a
    /// shortcut of any of them is one of this.
    pub(crate) fn authors_solution(&self) -> Option<(Place, Solution)> {
        let own = self.own_records().filter(|it| it.title != SOLVERS_TITLE);
        let wins = own.filter_map(|it| Some((it.place, self.solution_in(it)?)));
        wins.min_by_key(|(_, solution)| std::cmp::Reverse(solution.pushes()))
    }

    pub(crate) fn best_record_by(&self, measure: Measure) -> Option<Solution> {
        self.records().filter_map(|it| self.solution_in(it)).min_by_key(|it| it.cost_by(measure))
    }

    /// The title and the fault of each record that is meant as a solution but does not solve the
    /// board.
    pub(crate) fn broken_solutions(&self) -> impl Iterator<Item = (&str, ReplayError)> {
        let records = self.own_records().filter(|_| self.board.other_game.is_none());
        records.filter_map(|Record { place, title, moves, .. }| {
            let (words, moves) = (title.to_lowercase(), moves.trim_end().trim_end_matches('*'));
            let is_repeated = || self.repeated_game().map(Place::SavedGame) == Some(place);
            let is_meant =
                words.contains("solution") && title != OUT_OF_DATE && !words.contains("snapshot");
            // Pulls, jumps and marked positions cannot be checked here.
            let is_plain = place == Place::Solution || !moves.contains(['[', '<', '{', '*']);
            let wins =
                || solves(&self.board, moves) || Trace::of_lurd(&self.board, moves).is_solved();
            let is_broken = (is_meant || is_repeated()) && is_plain && !wins();
            Some((title, is_broken.then(|| Solution::from_lurd(&self.board, moves).err())??))
        })
    }

    pub(crate) fn add_record(&mut self, title: &str, moves: String) {
        self.saved_games.push(SavedGame::new(title.to_owned(), moves));
    }

    pub(crate) fn rename_record(&mut self, place: Place, title: String) {
        match place {
            Place::Solution if title == UNTITLED => {}
            Place::Solution => {
                self.saved_games.insert(0, SavedGame::new(title, self.solution.clone()));
            }
            Place::SavedGame(index) => {
                if let Some(game) = self.saved_games.get_mut(index) {
                    game.title = title;
                }
            }
        }
    }

    pub(crate) fn remove_record(&mut self, place: Place) {
        let was_repeated = self.repeated_game().is_some();
        match place {
            Place::SavedGame(index) if index < self.saved_games.len() => {
                self.saved_games.remove(index);
            }
            Place::SavedGame(_) => {}
            Place::Solution => self.solution.clear(),
        }
        if was_repeated && self.repeated_game().is_none() {
            self.solution.clear();
        }
    }

    /// Stores `found` as the solution, unless the stored one is as good. The old one is kept as a
    /// saved game.
    pub(crate) fn keep_solution(&mut self, found: &Solution) {
        if self.stored_solution().is_some_and(|stored| stored.cost() <= found.cost()) {
            return;
        }
        let moves = found.to_string();
        if self.has_untitled_solution() {
            let old = SavedGame::new(UNTITLED.to_owned(), self.solution.clone());
            self.saved_games.insert(0, old);
        }
        self.solution = moves;
    }
}
