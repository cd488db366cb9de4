//! Whether an attempt can still be won, and if not, which move lost it.
//!
//! If a position can be won, so can every earlier one of the game, by playing on to it. The positions
//! of a game are therefore winnable up to some point and lost from there on, and halving finds that
//! point. Without special floors walking can be taken back, so only the pushes are looked at. It is
//! reported only when the position before it has a solution and the one after it is proved lost.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Attempt;
use crate::cancel::Cancel;
use crate::level::{Board, Ending, Floor, Move, PushAt, Puzzle};
use crate::solver::Engines;
use crate::solver::{Budget, Goal, Meter, Outcome, Progress, lost_pieces, search_by};

/// Every position gets this long before any gets more, so that a hard one holds up no other attempt.
const FIRST_TIME: Duration = Duration::from_millis(30);
const GROWTH: u32 = 8;
/// A round leaves an attempt after so many searches that have settled nothing.
const MAX_FAILURES: usize = 2;
/// The most cells, over all its pushes, that are looked at to remember the positions of one win.
const MAX_CELLS_LEARNT: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Won,
    /// It can still be won.
    Open,
    /// With the push that lost it, if that is proved. An unsolvable level has none.
    Lost(Option<Loss>),
    Unknown,
    /// It does not replay.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    /// The number of the move, from 1.
    pub at: usize,
    /// If the move pushed nothing, this is from the player's own cell.
    pub push: PushAt,
    pub is_walk: bool,
    /// A move that would have kept the level winnable in its place.
    pub instead: PushAt,
}

impl Loss {
    /// What to call a move that loses on this board.
    pub fn noun_on(board: &Board) -> &'static str {
        if board.has_floors() { "move" } else { "push" }
    }
}

#[derive(Clone, Copy)]
enum Prospect {
    /// With the next push of a win.
    Wins(PushAt),
    Loses,
    /// A search of this long has not told.
    Unsettled(Duration),
}

/// The indices of the boxes' cells, and the first cell that the player can walk to. Under other
/// rules it is the player's own cell, and the colours of the boxes and the holes that are left follow.
type Key = Vec<u16>;

fn key_of(board: &Board) -> Key {
    let player = match board.has_floors() {
        true => board.player().map(|at| board.index(at)),
        false => {
            board.flood(board.player(), |at| board.cell(at).is_free()).iter().position(|&it| it)
        }
    };
    let cells = board.boxes().map(|at| board.index(at)).chain(player);
    let mut key: Key = cells.map(|index| index as u16).collect();
    if !board.is_classic() {
        key.insert(0, key.len() as u16);
        key.extend(board.boxes().filter_map(|at| board.box_colour(at)));
        let holes = board.extras().filter(|(_, extra)| extra.floor == Floor::Hole);
        key.extend(holes.map(|(at, _)| board.index(at) as u16));
    }
    key
}

/// The moves that can lose a game, each with the number of moves before it.
fn risks(start: &Board, moves: &[Move]) -> Vec<(usize, PushAt)> {
    let (mut player, has_floors) = (start.player().unwrap_or_default(), start.has_floors());
    let risk = |(done, made): (usize, &Move)| {
        let before = player;
        player = made.end(before);
        let from = if made.pushes { player } else { before };
        (made.pushes || has_floors).then_some((done, PushAt { from, direction: made.direction }))
    };
    moves.iter().enumerate().filter_map(risk).collect()
}

/// What is known of the positions of one level.
struct Prospects<'a> {
    known: FxHashMap<Key, Prospect>,
    meter: Meter<'a>,
    cancel: &'a Cancel,
}

impl Prospects<'_> {
    /// Remembers that each position on the way of these winning `moves` can be won.
    fn learn_win(&mut self, start: &Board, moves: &[Move]) {
        let (mut board, mut done) = (start.clone(), 0);
        let pushes = risks(start, moves).into_iter();
        for (before, push) in pushes.take(1 + MAX_CELLS_LEARNT / start.cells().len()) {
            self.known.insert(key_of(&board), Prospect::Wins(push));
            board.follow(&moves[done..=before]);
            done = before + 1;
        }
    }

    /// Searches for up to `time`, unless the answer is known or that much has been tried.
    fn of(&mut self, board: &Board, time: Duration) -> Prospect {
        let key = key_of(board);
        let progress = match self.known.get(&key) {
            // Where a shorter search has found no win, the position is more often lost than not.
            Some(&Prospect::Unsettled(tried)) if tried < time => Progress::doubting(self.cancel),
            Some(&prospect) => return prospect,
            None if !lost_pieces(board).is_empty() => return Prospect::Loses,
            None if time > FIRST_TIME => {
                self.of(board, FIRST_TIME);
                return self.of(board, time);
            }
            None => Progress::new(self.cancel),
        };
        let budget = Budget { time: time.min(self.meter.time_left()), ..self.meter.budget };
        let meter = Meter::start(&budget, &progress);
        let outcome = Puzzle::new(board).map(|puzzle| search_by(Engines::All, puzzle, &meter));
        self.meter.charge(&meter);
        // A position is a draft only once a box that is needed has fallen.
        let is_lost = matches!(outcome, Ok(Outcome::Unsolvable) | Err(_));
        self.known
            .insert(key.clone(), if is_lost { Prospect::Loses } else { Prospect::Unsettled(time) });
        if let Some(solution) = outcome.as_ref().ok().and_then(Outcome::solution) {
            self.learn_win(board, solution.moves());
        }
        self.known[&key]
    }
}

/// One unfinished attempt. Its positions are numbered by the [`risks`] that lead to them.
struct Inquiry<'a> {
    moves: &'a [Move],
    pushes: Vec<(usize, PushAt)>,
    /// The last position that is known to be winnable, with a push that wins there, and the first that is lost.
    winnable: Option<(usize, PushAt)>,
    lost: Option<usize>,
}

impl Inquiry<'_> {
    fn position(&self, start: &Board, number: usize) -> Board {
        let count = number.checked_sub(1).map_or(0, |last| self.pushes[last].0 + 1);
        let mut board = start.clone();
        board.follow(&self.moves[..count]);
        board
    }

    /// The positions whose prospect is not known yet.
    fn doubtful(&self) -> std::ops::Range<usize> {
        self.winnable.map_or(0, |(number, _)| number + 1)
            ..self.lost.unwrap_or(self.pushes.len() + 1)
    }

    /// Narrows the doubt as far as searches of `time` each can.
    fn pursue(&mut self, start: &Board, prospects: &mut Prospects<'_>, time: Duration) {
        let mut failures: Vec<usize> = Vec::new();
        while failures.len() < MAX_FAILURES && !prospects.cancel.is_cancelled() {
            let untried: Vec<usize> = self.doubtful().filter(|it| !failures.contains(it)).collect();
            let next = match self.lost {
                None if failures.is_empty() => untried.last(),
                // An earlier position is no easier to prove lost than the last.
                None => None,
                Some(_) => untried.get(untried.len() / 2),
            };
            let Some(&number) = next else { return };
            match prospects.of(&self.position(start, number), time) {
                Prospect::Wins(push) => self.winnable = Some((number, push)),
                Prospect::Loses => self.lost = Some(number),
                Prospect::Unsettled(_) => failures.push(number),
            }
        }
    }

    fn standing(&self) -> Standing {
        match (self.winnable, self.lost) {
            (Some((number, instead)), Some(lost)) if lost == number + 1 => {
                let (before, push) = self.pushes[number];
                let is_walk = !self.moves[before].pushes;
                Standing::Lost(Some(Loss { at: before + 1, push, is_walk, instead }))
            }
            (_, Some(_)) => Standing::Lost(None),
            (_, None) if self.doubtful().is_empty() => Standing::Open,
            (_, None) => Standing::Unknown,
        }
    }
}

/// Judges the attempts on one level, all within the budget. `wins` are solutions that are known
/// already. `report` is told an attempt's index and standing whenever more is known of it.
pub fn judge(
    puzzle: Puzzle<'_>,
    attempts: &[Attempt],
    wins: &[&[Move]],
    (budget, cancel): (&Budget, &Cancel),
    mut report: impl FnMut(usize, Standing),
) {
    let (board, progress) = (puzzle.board(), Progress::new(cancel));
    let meter = Meter::start(&Budget { goal: Goal::Any, ..*budget }, &progress);
    let (mut prospects, mut open) =
        (Prospects { known: FxHashMap::default(), meter, cancel }, Vec::new());
    wins.iter().for_each(|moves| prospects.learn_win(board, moves));
    for (index, Attempt { trace, .. }) in attempts.iter().enumerate() {
        let moves = &trace.moves[..];
        match trace.ending {
            Ending::Solved => {
                prospects.learn_win(board, moves);
                report(index, Standing::Won);
            }
            Ending::Unfinished => {
                let pushes = risks(board, moves);
                open.push((index, Inquiry { moves, pushes, winnable: None, lost: None }));
            }
            Ending::Blocked | Ending::Backwards | Ending::Unreadable(_) => {
                report(index, Standing::Broken)
            }
        }
    }
    let mut time = FIRST_TIME;
    while !open.is_empty() {
        for (index, inquiry) in &mut open {
            inquiry.pursue(board, &mut prospects, time);
            report(*index, inquiry.standing());
        }
        open.retain(|(_, inquiry)| !inquiry.doubtful().is_empty());
        if time >= budget.time || prospects.meter.is_spent() {
            break;
        }
        time = time.saturating_mul(GROWTH);
    }
}
