//! The Improve tab: the generator works beside the level, and changes it only when a candidate is tried.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::gallery::{Gallery, PLACES};
use crate::cancel::Cancel;
use crate::editor::desk::Desk;
use crate::editor::document::{Document, Entry, Gesture, LevelId, arrange};
use crate::editor::runtime::{Job, Priority, Status};
use crate::insight::difficulty::Difficulty;
use crate::insight::generate::{self, Aim, Candidate, Effort, Keep, Origin, Refusal, Request};
use crate::insight::{Shape, is_closed, with_tidy_walls};
use crate::level::{Board, Cell, Measure, Region, Solution};
use crate::solver::{Budget, Clock, Outcome};

/// The generator starts afresh for each candidate. Each round of the gallery takes twice as long as
/// the last: four minutes in all.
const FIRST_RUN: Duration = Duration::from_millis(250);
const ROUNDS: usize = 8;
/// A candidate may be this far below the difficulty that was asked for.
const LEEWAY: f64 = 1.0;

/// What the author asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImproveOptions {
    pub aims_at_length: bool,
    /// For a puzzle. Without one it is as hard as can be.
    pub difficulty: Option<Difficulty>,
    pub keep: Keep,
}

impl Default for ImproveOptions {
    fn default() -> Self {
        Self {
            aims_at_length: false,
            difficulty: None,
            keep: Keep { targets: true, ..Keep::default() },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Variations,
    NewLevels,
}

struct Run {
    job: Job<Result<(), Refusal>>,
    found: Receiver<Candidate>,
}

#[derive(Default)]
pub struct Improver {
    run: Option<Run>,
    gallery: Gallery,
    order: Option<Order>,
    /// The level that candidates are tried in. A new one has none until the first is tried.
    level: Option<LevelId>,
}

impl Improver {
    pub fn candidates(&self) -> &[Arc<Candidate>] {
        self.gallery.candidates()
    }

    /// What is being made, if anything is.
    pub fn working_on(&self) -> Option<Order> {
        self.order.filter(|_| self.run.is_some())
    }

    /// The index of the level that the candidates are variations of.
    pub fn subject(&self, document: &Document) -> Option<usize> {
        let level = self.level.filter(|_| self.order == Some(Order::Variations))?;
        document.entries().iter().position(|entry| entry.id == level)
    }

    pub fn stop(&mut self) {
        self.run = None;
    }

    /// Only the `selection` changes, if there is one.
    pub fn start(
        &mut self,
        order: Order,
        document: &Document,
        selection: Option<Region>,
        desk: &mut Desk,
    ) {
        let (board, brief) = (document.board().clone(), desk.brief);
        let (taken, has_ring) =
            (HashSet::from([Shape::of(&board)]), order == Order::NewLevels && is_closed(&board));
        let origin = match order {
            Order::NewLevels => nothing_like(&board),
            Order::Variations => {
                let solution: Option<Solution> =
                    desk.findings.of(&board).and_then(Outcome::solution).cloned();
                Origin::Board {
                    region: selection.unwrap_or(board.region()),
                    board,
                    keep: brief.keep,
                    solution,
                }
            }
        };
        if let Err(refusal) = origin.check() {
            return desk.outbox.refuse(format!("That is not possible: {refusal}."));
        }
        let near = |top: Difficulty| Difficulty::nearest(top.points() - LEEWAY)..=top;
        let aim = if brief.aims_at_length {
            Aim::Length
        } else {
            Aim::Puzzle(brief.difficulty.map(near))
        };
        let ((sender, found), budget) = (mpsc::channel(), desk.side_budget());
        let job = desk.scheduler.start(Priority::Requested, Cancel::default(), move |_, cancel| {
            for (seed, effort) in runs(&budget).take_while(|_| !cancel.is_cancelled()) {
                let (origin, aim, threads) = (origin.clone(), aim.clone(), budget.threads.get());
                let request = Request {
                    origin,
                    aim,
                    moves: 1..=usize::MAX,
                    needs_proof: false,
                    seed,
                    effort,
                    threads,
                    keeps_targets_clear: false,
                };
                if let Some(found) = generate::generate(&request, &taken, cancel)? {
                    sender
                        .send(if has_ring {
                            Candidate { board: walled_in(&found.board), ..found }
                        } else {
                            found
                        })
                        .ok();
                }
            }
            Ok(())
        });
        let level = (order == Order::Variations).then_some(document.entry().id);
        *self = Self {
            run: Some(Run { job, found }),
            gallery: Gallery::default(),
            order: Some(order),
            level,
        };
    }

    /// The gallery holds still while the pointer is over it.
    pub fn poll(&mut self, desk: &mut Desk) {
        let Some(Run { job, found }) = self.run.as_mut().filter(|_| !desk.facts.is_over_gallery)
        else {
            return;
        };
        let status = job.poll();
        found.try_iter().for_each(|candidate| self.gallery.offer(candidate));
        match status {
            Status::Pending | Status::Interrupted => return,
            Status::Done(Ok(())) if self.candidates().is_empty() => desk
                .outbox
                .refuse("Nothing was found. Let more change, or ask for another difficulty."),
            Status::Done(Ok(())) => {}
            Status::Done(Err(refusal)) => {
                desk.outbox.refuse(format!("That is not possible: {refusal}."))
            }
            Status::Failed(cause) => desk.outbox.refuse(format!("The generator failed: {cause}.")),
        }
        self.run = None;
    }

    /// Tries that follow each other are one step of the history.
    pub fn try_out(&mut self, place: usize, document: &mut Document, desk: &mut Desk) {
        let Some(Candidate { board, solution, is_shortest, .. }) = self.gallery.take_out(place)
        else {
            return;
        };
        let at_least = if is_shortest { solution.len() } else { 0 };
        let outcome = Outcome::from_bounds(Some(solution), at_least, Measure::Moves);
        desk.findings.learn(&board, Measure::Moves, &outcome, Duration::ZERO);
        // A new level that has been worked on is the author's, and the next try is another.
        let is_for_tries = |entry: &Arc<Entry>| {
            let is_candidate = self.candidates().iter().any(|it| it.board == *entry.board());
            Some(entry.id) == self.level && (self.order == Some(Order::Variations) || is_candidate)
        };
        match document.entries().iter().position(is_for_tries) {
            Some(index) => {
                if index != document.current() {
                    document.show(index);
                }
                document.set_board(Some(Gesture::Try), board);
                desk.outbox.say("Undo takes back all the tries in a row.");
            }
            None => {
                document.end_gesture();
                arrange::add(
                    document,
                    Some(Gesture::Try),
                    vec![Arc::new(Entry::new(board.into()))],
                );
                self.level = Some(document.entry().id);
                desk.outbox.say("It is a new level. Undo takes it out again.");
            }
        }
    }
}

/// The seed and the effort of each run of the generator.
fn runs(budget: &Budget) -> impl Iterator<Item = (u64, Effort)> + use<> {
    let Budget { clock, time, .. } = *budget;
    let count = if clock == Clock::Wall { ROUNDS * PLACES } else { PLACES };
    (0..count).map(move |run| match clock {
        Clock::Wall => (generate::random_seed(), Effort::Time(FIRST_RUN * (1 << (run / PLACES)))),
        Clock::Work => (run as u64, Effort::Rounds(time.as_millis() as u64)),
    })
}

/// The size inside any outer wall, and the number of boxes.
fn nothing_like(board: &Board) -> Origin {
    let area = board.player_area();
    let inside = Region::around(board.positions().filter(|&at| area[board.index(at)]));
    let room = inside.filter(|_| is_closed(board)).unwrap_or(board.region());
    Origin::Nothing { rows: room.rows(), columns: room.columns(), boxes: board.box_count().max(1) }
}

fn walled_in(board: &Board) -> Board {
    let mut ringed = board.reframed(board.rows() + 2, board.columns() + 2, 1, 1);
    let whole = ringed.region();
    whole.positions().filter(|&at| whole.is_on_rim(at)).for_each(|at| ringed.set(at, Cell::Wall));
    let tidy = with_tidy_walls(&ringed);
    if tidy.region() == whole { tidy } else { ringed }
}
