//! Improving levels: the generator works beside the level, and changes it only when a candidate is tried.

use std::sync::Arc;
use std::time::Duration;

use super::gallery::{Exhibit, Gallery};
use crate::editor::document::{Document, Entry, Gesture, LevelId, Occasion, Revision, arrange};
use crate::editor::runtime::{Derived, Message, Priority, Scheduler};
use crate::editor::stores::Findings;
use crate::insight::generate::{Candidate, ImproveAim, Keep, Series, StartingPoint};
use crate::level::{Board, Level, Measure, Region, Solution};
use crate::solver::Outcome;

/// What the author asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImproveOptions {
    pub aim: ImproveAim,
    pub keep: Keep,
}

impl Default for ImproveOptions {
    fn default() -> Self {
        Self { aim: ImproveAim::default(), keep: Keep { targets: true, ..Keep::default() } }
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
    /// These three are for the candidate in this place of the gallery.
    Try(usize),
    TogglePin(usize),
    Add(usize),
}

pub struct Task {
    series: Series,
    /// The level that was on show. A variation that becomes a new level has its author and credits.
    pub model: Level,
    /// That level, if the candidates are variations of it.
    pub subject: Option<LevelId>,
}

#[derive(Default)]
struct Suggestions {
    /// Those that the gallery has not looked at yet.
    waiting: Vec<Arc<Candidate>>,
    has_found_nothing: bool,
}

#[derive(Clone, Copy)]
struct LastTry {
    revision: Revision,
    level: LevelId,
    /// The level that its candidate was a variation of.
    subject: Option<LevelId>,
}

#[derive(Default)]
pub struct Improver {
    pub options: ImproveOptions,
    pub task: Option<Arc<Task>>,
    suggestions: Derived<(), Suggestions>,
    pub gallery: Gallery<Task>,
    last_try: Option<LastTry>,
}

impl Improver {
    pub fn candidates(&self) -> Vec<&Candidate> {
        self.gallery.places.iter().flatten().map(|it| &*it.candidate).collect()
    }

    /// What is being made, if anything is.
    pub fn working_on(&self) -> Option<Order> {
        let task = self.task.as_ref().filter(|_| self.suggestions.is_pending())?;
        Some(task.subject.map_or(Order::NewLevels, |_| Order::Variations))
    }

    /// Whether it has ended by itself with no candidate.
    pub fn has_found_nothing(&self) -> bool {
        self.suggestions.value.has_found_nothing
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
        let board = document.board();
        match command {
            ImproveCommand::SetOptions(options) => self.options = options,
            ImproveCommand::Start(order) => {
                let subject = (order == Order::Variations).then_some(document.entry().id);
                let starting_point = subject.map_or_else(
                    || StartingPoint::nothing_like(board),
                    |_| StartingPoint::Board {
                        region: selection.unwrap_or(board.region()),
                        board: board.clone(),
                        keep: self.options.keep,
                        solution: findings.solution_of(board).or(chosen).cloned(),
                        intended: chosen.cloned(),
                    },
                );
                if let Err(refusal) = starting_point.check() {
                    return message.refuse(format!("That is not possible: {refusal}."));
                } else if !self.gallery.make_room() {
                    return message.refuse("All four are pinned. Unpin one to make room.");
                }
                let (model, aim) = (document.level().with_only(board.clone()), self.options.aim);
                let difficulty = findings.difficulty_of(board);
                let series = Series { starting_point, aim, board: board.clone(), difficulty };
                self.task = Some(Task { series, model, subject }.into());
                (self.suggestions, self.gallery.tried) = Default::default();
                // A new level that has been tried stays when more are asked for.
                self.last_try.take_if(|it| it.subject.is_none());
            }
            ImproveCommand::Stop => self.suggestions.stop(),
            ImproveCommand::TogglePin(place) => {
                if let Some(Some(exhibit)) = self.gallery.places.get_mut(place) {
                    exhibit.is_pinned ^= true;
                }
            }
            ImproveCommand::Try(place) | ImproveCommand::Add(place) => {
                let Some(Some(Exhibit { candidate, task, .. })) = self.gallery.places.get(place)
                else {
                    return;
                };
                let Candidate { board, solution, is_shortest, .. } = Candidate::clone(candidate);
                let at_least = if is_shortest { solution.len() } else { 0 };
                let outcome = Outcome::from_bounds(Some(solution), at_least, Measure::Moves);
                findings.learn(&board, Measure::Moves, &outcome, Duration::ZERO);
                // Once anything has been changed or saved since a try, its level is the author's.
                let last = self
                    .last_try
                    .filter(|it| it.revision == document.revision() && document.is_dirty());
                if command == ImproveCommand::Try(place) {
                    let tried = last.filter(|it| it.subject == task.subject).map(|it| it.level);
                    message.say(try_out(board, task, tried, document, user));
                    let (revision, level) = (document.revision(), document.entry().id);
                    self.last_try = Some(LastTry { revision, level, subject: task.subject });
                    self.gallery.tried = Some(place);
                } else {
                    let shown = document.current();
                    add(None, board, task, document, user);
                    message.say(format!("It is added as level {}.", document.current() + 1));
                    document.show(shown);
                    self.last_try = last.map(|it| LastTry { revision: document.revision(), ..it });
                }
            }
        }
    }

    /// Takes in new candidates. None replaces another while the gallery `is_pointed_at`.
    pub fn refresh(&mut self, is_pointed_at: bool, scheduler: &Scheduler) {
        let Some(task) = &self.task else { return };
        if self.suggestions.follow(Some(())) {
            let (task, own) = (Arc::clone(task), scheduler.clone());
            self.suggestions.start(scheduler, Priority::Requested, move |(), run| {
                let report = |new: Candidate| run.update(|it| it.waiting.push(new.into()));
                match task.series.run(run.budget, run.cancel, &report) {
                    Ok(has_found) => run.update(move |it| it.has_found_nothing = !has_found),
                    Err(refusal) => own.report(format!("That is not possible: {refusal}.")),
                }
            });
        }
        self.suggestions.value.waiting.retain(|new| !self.gallery.offer(new, task, is_pointed_at));
    }
}

fn index_of(level: Option<LevelId>, document: &Document) -> Option<usize> {
    document.entries().iter().position(|entry| Some(entry.id) == level)
}

/// Puts a candidate in the place of the one that was `tried` last, or of its original if that is as it
/// was, or else into a new level. Tries that follow each other are one step of the history.
fn try_out(
    board: Board,
    task: &Task,
    tried: Option<LevelId>,
    document: &mut Document,
    user: &str,
) -> String {
    let is_original = |&index: &usize| *document.entries()[index].board() == task.model.board;
    let Some(index) =
        index_of(tried, document).or(index_of(task.subject, document).filter(is_original))
    else {
        add(Some(Gesture::Try), board, task, document, user);
        return "It is a new level. Undo takes it out again.".to_owned();
    };
    if index != document.current() {
        document.show(index);
    }
    if *document.board() == task.model.board {
        document.keep_version(Occasion::Improve);
    }
    document.set_board(Some(Gesture::Try), board);
    let whose = match document.about().author_of(document.level()) {
        author if ["", user].contains(&author) || task.subject.is_none() => String::new(),
        author => format!("This changes a level by {author}. "),
    };
    whose + "Undo takes back all the tries in a row."
}

/// A variation has the author and the credits of its original, and is as private.
fn add(gesture: Option<Gesture>, board: Board, task: &Task, document: &mut Document, user: &str) {
    let mut level = match index_of(task.subject, document) {
        Some(index) => document.entries()[index].level.with_only(board),
        None if task.subject.is_some() => task.model.with_only(board),
        None => document.new_level(board, user),
    };
    level.keep_game("", document.about().other_game());
    document.end_gesture();
    arrange::add(document, gesture, vec![Arc::new(Entry::new(level))]);
}
