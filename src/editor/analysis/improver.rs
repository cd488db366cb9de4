//! Improving levels: the generator works beside the level, and changes it only when a candidate is tried.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::gallery::{Gallery, PLACES};
use crate::editor::document::{Document, Entry, Gesture, LevelId, arrange};
use crate::editor::runtime::{Derived, Message, Priority, Run, Scheduler};
use crate::editor::stores::Findings;
use crate::insight::difficulty::Difficulty;
use crate::insight::generate::{self, Aim, Candidate, Effort, Keep, Origin};
use crate::insight::{Shape, is_closed, with_tidy_walls};
use crate::level::{Board, Cell, Measure, Region};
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

#[derive(Clone, Debug, PartialEq)]
pub enum ImproveCommand {
    SetOptions(ImproveOptions),
    Start(Order),
    Stop,
    /// Tries the candidate in this place of the gallery.
    Try(usize),
}

/// All that the generator's work depends on.
#[derive(Clone)]
struct Task {
    order: Order,
    origin: Origin,
    aim: Aim,
    /// The level that was on show, which no candidate may repeat.
    board: Board,
}

#[derive(Default)]
pub struct Improver {
    pub options: ImproveOptions,
    task: Option<Task>,
    gallery: Derived<(), Gallery>,
    /// The level that candidates are tried in. A new one has none until the first is tried.
    level: Option<LevelId>,
}

impl Improver {
    pub fn candidates(&self) -> &[Arc<Candidate>] {
        self.gallery.value.candidates()
    }

    /// What is being made, if anything is.
    pub fn working_on(&self) -> Option<Order> {
        Some(self.task.as_ref()?.order).filter(|_| self.gallery.is_pending())
    }

    fn is_varying(&self) -> bool {
        self.task.as_ref().is_some_and(|task| task.order == Order::Variations)
    }

    /// The index of the level that the candidates are variations of.
    pub fn subject(&self, document: &Document) -> Option<usize> {
        let level = self.level.filter(|_| self.is_varying())?;
        document.entries().iter().position(|entry| entry.id == level)
    }

    /// Variations change only the `selection`, if there is one.
    pub fn handle(
        &mut self,
        command: ImproveCommand,
        document: &mut Document,
        selection: Option<Region>,
        findings: &mut Findings,
        message: &mut Message,
    ) {
        match command {
            ImproveCommand::SetOptions(options) => self.options = options,
            ImproveCommand::Start(order) => {
                let task = self.task_for(order, document.board(), selection, findings);
                if let Err(refusal) = task.origin.check() {
                    return message.refuse(format!("That is not possible: {refusal}."));
                }
                (self.task, self.gallery) = (Some(task), Derived::default());
                self.level = self.is_varying().then_some(document.entry().id);
            }
            ImproveCommand::Stop => self.gallery.stop(),
            ImproveCommand::Try(place) => self.try_out(place, document, findings, message),
        }
    }

    fn task_for(
        &self,
        order: Order,
        board: &Board,
        selection: Option<Region>,
        findings: &Findings,
    ) -> Task {
        let ImproveOptions { aims_at_length, difficulty, keep } = self.options;
        let origin = match order {
            Order::NewLevels => nothing_like(board),
            Order::Variations => Origin::Board {
                region: selection.unwrap_or(board.region()),
                board: board.clone(),
                keep,
                solution: findings.solution_of(board).cloned(),
            },
        };
        let near = |top: Difficulty| Difficulty::nearest(top.points() - LEEWAY)..=top;
        let aim = if aims_at_length { Aim::Length } else { Aim::Puzzle(difficulty.map(near)) };
        Task { order, origin, aim, board: board.clone() }
    }

    /// Takes in new candidates, unless the gallery has to hold still because it `is_pointed_at`.
    pub fn refresh(&mut self, is_pointed_at: bool, scheduler: &Scheduler) {
        let holds_still = is_pointed_at && self.gallery.key().is_some();
        if let Some(task) = &self.task
            && !holds_still
            && self.gallery.follow(Some(()))
        {
            let (task, own) = (task.clone(), scheduler.clone());
            self.gallery.start(scheduler, Priority::Requested, move |(), run| {
                fill_gallery(&task, run).unwrap_or_else(|failure| own.report(failure));
            });
        }
    }

    /// Tries that follow each other are one step of the history.
    fn try_out(
        &mut self,
        place: usize,
        document: &mut Document,
        findings: &mut Findings,
        message: &mut Message,
    ) {
        let Some(Candidate { board, solution, is_shortest, .. }) =
            self.gallery.value.take_out(place)
        else {
            return;
        };
        let at_least = if is_shortest { solution.len() } else { 0 };
        let outcome = Outcome::from_bounds(Some(solution), at_least, Measure::Moves);
        findings.learn(&board, Measure::Moves, &outcome, Duration::ZERO);
        // A new level that has been worked on is the author's, and the next try is another.
        let is_for_tries = |entry: &Arc<Entry>| {
            let is_candidate = self.candidates().iter().any(|it| it.board == *entry.board());
            Some(entry.id) == self.level && (self.is_varying() || is_candidate)
        };
        match document.entries().iter().position(is_for_tries) {
            Some(index) => {
                if index != document.current() {
                    document.show(index);
                }
                document.set_board(Some(Gesture::Try), board);
                message.say("Undo takes back all the tries in a row.");
            }
            None => {
                document.end_gesture();
                let entry = Arc::new(Entry::new(board.into()));
                arrange::add(document, Some(Gesture::Try), vec![entry]);
                self.level = Some(document.entry().id);
                message.say("It is a new level. Undo takes it out again.");
            }
        }
    }
}

fn fill_gallery(
    Task { order, origin, aim, board }: &Task,
    run: &Run<'_, Gallery>,
) -> Result<(), String> {
    let (taken, mut has_found) = (HashSet::from([Shape::of(board)]), false);
    for (seed, effort) in runs(run.budget).take_while(|_| !run.cancel.is_cancelled()) {
        let (origin, aim, threads) = (origin.clone(), aim.clone(), run.budget.threads.get());
        let request = generate::Request {
            origin,
            aim,
            moves: 1..=usize::MAX,
            needs_proof: false,
            seed,
            effort,
            threads,
            keeps_targets_clear: false,
        };
        let found = generate::generate(&request, &taken, run.cancel);
        if let Some(mut found) = found.map_err(|it| format!("That is not possible: {it}."))? {
            if *order == Order::NewLevels && is_closed(board) {
                found.board = walled_in(&found.board);
            }
            has_found = true;
            run.update(|gallery| gallery.offer(found));
        }
    }
    let failure =
        || "Nothing was found. Let more change, or ask for another difficulty.".to_owned();
    (has_found || run.cancel.is_cancelled()).then_some(()).ok_or_else(failure)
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
