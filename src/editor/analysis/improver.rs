//! Improving levels: the generator works beside the level, and changes it only when a candidate is tried.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::gallery::{Gallery, PLACES};
use crate::editor::document::{Document, Entry, Gesture, LevelId, Occasion, Revision, arrange};
use crate::editor::runtime::{Derived, Message, Priority, Run, Scheduler};
use crate::editor::stores::Findings;
use crate::insight::difficulty::{self, Band};
use crate::insight::generate::{
    self, Aim, Candidate, Effort, Generator, Keep, Refusal, StartingPoint,
};
use crate::insight::{GraphCache, Shape, is_closed, with_tidy_walls};
use crate::level::{Board, Cell, Level, Measure, Puzzle, Region, Solution};
use crate::solver::{Budget, Clock, Outcome};

/// The generator starts afresh for each candidate. Each round of the gallery takes twice as long as
/// the last, until the time for all is up. On a large level the first round is longer.
const FIRST_RUN: Duration = Duration::from_millis(250);
const LONGEST_FIRST_RUN: Duration = Duration::from_secs(15);
const ALL_RUNS: Duration = Duration::from_secs(240);
/// The original of a large level is searched as in a run of this length.
const TYPICAL_RUN: Duration = Duration::from_secs(8);
/// However short its run, a large candidate is searched for this long, so that its caption is near the truth.
const OVERTIME: Duration = Duration::from_millis(1500);
/// If this long brings nothing, it gives up.
const PATIENCE: Duration = Duration::from_secs(60);

/// What the author asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImproveOptions {
    pub aims_at_length: bool,
    /// For a puzzle. Without one it is as hard as can be.
    pub band: Option<Band>,
    pub keep: Keep,
}

impl Default for ImproveOptions {
    fn default() -> Self {
        Self { aims_at_length: false, band: None, keep: Keep { targets: true, ..Keep::default() } }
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
    starting_point: StartingPoint,
    aim: Aim,
    /// The level that was on show, which no candidate may repeat.
    board: Board,
    /// Its author, its credits and whether it is unpublished, for variations that become new levels.
    model: Level,
}

#[derive(Default)]
pub struct Improver {
    pub options: ImproveOptions,
    task: Option<Task>,
    gallery: Derived<(), Gallery>,
    /// The level that candidates are tried in. A new one has none until the first is tried.
    level: Option<LevelId>,
    /// The revision that the last try has made.
    tried: Option<Revision>,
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

    /// The board that the candidates are variations of.
    pub fn original(&self) -> Option<&Board> {
        Some(&self.task.as_ref()?.board).filter(|_| self.is_varying())
    }

    /// The index of the level that the candidates are variations of.
    pub fn subject(&self, document: &Document) -> Option<usize> {
        let level = self.level.filter(|_| self.is_varying())?;
        document.entries().iter().position(|entry| entry.id == level)
    }

    /// Whether it has ended by itself with no candidate.
    pub fn has_found_nothing(&self) -> bool {
        self.gallery.value.has_found_nothing
    }

    /// Variations change only the `selection`, if there is one. `chosen` is the solution to keep.
    pub fn handle(
        &mut self,
        command: ImproveCommand,
        document: &mut Document,
        (selection, chosen): (Option<Region>, Option<&Solution>),
        findings: &mut Findings,
        user: &str,
        message: &mut Message,
    ) {
        match command {
            ImproveCommand::SetOptions(options) => self.options = options,
            ImproveCommand::Start(order) => {
                let task = self.task_for(order, document.level(), (selection, chosen), findings);
                if let Err(refusal) = task.starting_point.check() {
                    return message.refuse(format!("That is not possible: {refusal}."));
                }
                (self.task, self.gallery) = (Some(task), Derived::default());
                self.level = self.is_varying().then_some(document.entry().id);
            }
            ImproveCommand::Stop => self.gallery.stop(),
            ImproveCommand::Try(place) => self.try_out(place, document, findings, user, message),
        }
    }

    fn task_for(
        &self,
        order: Order,
        level @ Level { board, .. }: &Level,
        (selection, chosen): (Option<Region>, Option<&Solution>),
        findings: &Findings,
    ) -> Task {
        let ImproveOptions { aims_at_length, band, keep } = self.options;
        let starting_point = match order {
            Order::NewLevels => nothing_like(board),
            Order::Variations => StartingPoint::Board {
                region: selection.unwrap_or(board.region()),
                board: board.clone(),
                keep,
                solution: findings.solution_of(board).or(chosen).cloned(),
                intended: chosen.cloned(),
            },
        };
        let aim = if aims_at_length { Aim::Length } else { Aim::Puzzle(band.map(Band::range)) };
        Task {
            order,
            starting_point,
            aim,
            board: board.clone(),
            model: level.with_only(board.clone()),
        }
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
                fill_gallery(&task, run)
                    .unwrap_or_else(|it| own.report(format!("That is not possible: {it}.")));
            });
        }
    }

    /// Tries that follow each other are one step of the history.
    fn try_out(
        &mut self,
        place: usize,
        document: &mut Document,
        findings: &mut Findings,
        user: &str,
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
        // Once anything has been changed or saved since a try, its level is the author's.
        let is_untouched = self.tried == Some(document.revision()) && document.is_dirty();
        let index = document.entries().iter().position(|entry| Some(entry.id) == self.level);
        let subject = index.map(|index| &document.entries()[index].level);
        match index.filter(|_| {
            is_untouched || subject.is_some_and(|it| self.original() == Some(&it.board))
        }) {
            Some(index) => {
                if index != document.current() {
                    document.show(index);
                }
                if self.original() == Some(document.board()) {
                    document.keep_version(Occasion::Improve);
                }
                document.set_board(Some(Gesture::Try), board);
                let whose = match document.about().author_of(document.level()) {
                    author if ["", user].contains(&author) || !self.is_varying() => String::new(),
                    author => format!("This changes a level by {author}. "),
                };
                message.say(whose + "Undo takes back all the tries in a row.");
            }
            None => {
                let model = subject.or(self.task.as_ref().map(|task| &task.model));
                let mut level = match model.filter(|_| self.is_varying()) {
                    Some(model) => model.with_only(board),
                    None => document.new_level(board, user),
                };
                level.keep_game("", document.about().other_game());
                document.end_gesture();
                arrange::add(document, Some(Gesture::Try), vec![Arc::new(Entry::new(level))]);
                self.level = Some(document.entry().id);
                message.say("It is a new level. Undo takes it out again.");
            }
        }
        self.tried = Some(document.revision());
    }
}

fn fill_gallery(
    Task { order, starting_point, aim, board, .. }: &Task,
    run: &Run<'_, Gallery>,
) -> Result<(), Refusal> {
    let request = generate::Request {
        starting_point: starting_point.clone(),
        aim: aim.clone(),
        moves: 1..=usize::MAX,
        needs_proof: false,
        must_beat_original: !matches!(aim, Aim::Puzzle(Some(_))),
        overtime: OVERTIME,
        threads: run.budget.threads.get(),
        memory_mib: run.budget.memory_mib,
        keeps_targets_clear: false,
    };
    let generator = Generator::new(&request, Effort::Time(TYPICAL_RUN), run.cancel)?;
    let (taken, mut has_found) = (HashSet::from([Shape::of(board)]), false);
    for (seed, effort, spent) in runs(run.budget, generator.shortest_run()) {
        if run.cancel.is_cancelled() || !has_found && spent >= PATIENCE {
            break;
        }
        let Some(mut found) = generator.run(seed, effort, &taken, run.cancel) else { continue };
        if *order == Order::NewLevels && is_closed(board) {
            found.board = walled_in(&found.board);
        }
        has_found = true;
        found.difficulty = found.difficulty.or_else(|| {
            let puzzle = Puzzle::new(&found.board).ok()?;
            Some(
                difficulty::rate(puzzle, &GraphCache::default(), run.budget, run.cancel)
                    .ok()?
                    .difficulty(),
            )
        });
        run.update(|gallery| gallery.offer(found));
    }
    run.update(move |gallery| gallery.has_found_nothing = !has_found);
    Ok(())
}

/// The seed and the effort of each run of the generator, and the time of the runs before it.
fn runs(budget: &Budget, shortest: Duration) -> Vec<(u64, Effort, Duration)> {
    if budget.clock == Clock::Work {
        let effort = Effort::Rounds(budget.time.as_millis() as u64);
        return (0..PLACES as u64).map(|seed| (seed, effort, Duration::ZERO)).collect();
    }
    let (first, mut spent, mut runs) =
        (shortest.clamp(FIRST_RUN, LONGEST_FIRST_RUN), Duration::ZERO, Vec::new());
    while spent < ALL_RUNS {
        let time = first * (1 << (runs.len() / PLACES));
        runs.push((generate::random_seed(), Effort::Time(time), spent));
        spent += time;
    }
    runs
}

/// The size inside any outer wall, and the number of boxes.
fn nothing_like(board: &Board) -> StartingPoint {
    let area = board.player_area();
    let inside = Region::around(board.positions().filter(|&at| area[board.index(at)]));
    let room = inside.filter(|_| is_closed(board)).unwrap_or(board.region());
    StartingPoint::Nothing {
        rows: room.rows(),
        columns: room.columns(),
        boxes: board.box_count().max(1),
    }
}

fn walled_in(board: &Board) -> Board {
    let mut ringed = board.reframed(board.rows() + 2, board.columns() + 2, 1, 1);
    let whole = ringed.region();
    whole.positions().filter(|&at| whole.is_on_rim(at)).for_each(|at| ringed.set(at, Cell::Wall));
    let tidy = with_tidy_walls(&ringed);
    if tidy.region() == whole { tidy } else { ringed }
}
