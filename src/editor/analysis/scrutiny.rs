//! A closer look at the chosen solution: where most pushes lose, and which of its pushes are forced.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::cancel::Cancel;
use crate::editor::desk::Desk;
use crate::editor::runtime::{Job, Priority};
use crate::insight::GraphCache;
use crate::insight::forced::{Need, find_needs, stops};
use crate::insight::pitfalls::{Pitfall, pitfalls};
use crate::level::{Board, Move, Position, PushAt, Puzzle, Solution, pushes_along};

/// The pitfalls of the moves that the replay shows.
struct Pitfalls {
    board: Board,
    moves: Vec<Move>,
    job: Option<Job<Option<Vec<Pitfall>>>>,
    found: Option<Vec<Pitfall>>,
}

impl Pitfalls {
    pub fn start(board: &Board, moves: &[Move], desk: &Desk) -> Self {
        let (own, steps, budget) = (board.clone(), moves.to_vec(), desk.side_budget());
        let job = desk.scheduler.start(Priority::Requested, Cancel::default(), move |_, cancel| {
            let solution = Solution::replay(&own, steps.iter().map(|made| made.direction)).ok()?;
            pitfalls(Puzzle::new(&own).ok()?, &solution, &GraphCache::default(), &budget, cancel)
        });
        Self { board: board.clone(), moves: moves.to_vec(), job: Some(job), found: None }
    }

    pub fn is_of(&self, board: &Board, moves: &[Move]) -> bool {
        self.board == *board && self.moves == moves
    }

    pub fn found(&self) -> Option<&[Pitfall]> {
        self.found.as_deref()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn poll(&mut self) -> Result<(), String> {
        if let Some(found) = Job::finished(&mut self.job, Duration::ZERO) {
            self.found = found?;
        }
        Ok(())
    }
}

/// What is known of the need for each push of one solution.
pub struct ForcedPushes {
    board: Board,
    solution: Solution,
    /// Each once, in the solution's order.
    pushes: Vec<PushAt>,
    needs: HashMap<PushAt, Need>,
    news: Receiver<(PushAt, Need)>,
    job: Option<Job<bool>>,
    /// The push that was last asked about, and where a wall would stop its bypass.
    bypassed: Option<PushAt>,
    stops: Vec<Position>,
    stopping: Option<Job<Vec<Position>>>,
}

impl ForcedPushes {
    pub fn start(board: &Board, solution: Solution, desk: &Desk) -> Self {
        let (sender, news) = mpsc::channel();
        let (own, inquired, budget) = (board.clone(), solution.clone(), desk.side_budget());
        let job = desk.scheduler.start(Priority::Requested, Cancel::default(), move |_, cancel| {
            let mut report = |push: PushAt, need: Need| drop(sender.send((push, need)));
            Puzzle::new(&own).is_ok_and(|puzzle| {
                find_needs(puzzle, &inquired, &GraphCache::default(), &budget, cancel, &mut report)
            })
        });
        let (all, mut seen) =
            (pushes_along(board.player().unwrap_or_default(), solution.moves()), HashSet::new());
        let pushes = all.map(|(_, push)| push).filter(|&push| seen.insert(push)).collect();
        Self {
            board: board.clone(),
            solution,
            pushes,
            needs: HashMap::new(),
            news,
            job: Some(job),
            bypassed: None,
            stops: Vec::new(),
            stopping: None,
        }
    }

    pub fn is_of(&self, board: &Board, moves: &[Move]) -> bool {
        self.board == *board && self.solution.moves() == moves
    }

    pub fn pushes(&self) -> impl Iterator<Item = (PushAt, Option<&Need>)> {
        self.pushes.iter().map(|&push| (push, self.needs.get(&push)))
    }

    pub fn bypassed(&self) -> Option<PushAt> {
        self.bypassed
    }

    /// `None` while they are being worked out.
    pub fn stops(&self) -> Option<&[Position]> {
        (self.bypassed.is_some() && self.stopping.is_none()).then_some(&self.stops)
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.stopping.is_some()
    }

    /// A solution without `push`, if one is known. Its stops are then looked for.
    pub fn bypass(&mut self, push: PushAt, desk: &Desk) -> Option<Arc<Solution>> {
        let Need::Avoidable(bypass) = self.needs.get(&push)? else { return None };
        let (board, own, other) = (self.board.clone(), self.solution.clone(), Arc::clone(bypass));
        self.stopping =
            Some(desk.scheduler.start(Priority::Requested, Cancel::default(), move |_, cancel| {
                Puzzle::new(&board)
                    .map(|puzzle| stops(puzzle, &own, &other, cancel))
                    .unwrap_or_default()
            }));
        self.bypassed = Some(push);
        Some(Arc::clone(bypass))
    }

    pub fn poll(&mut self) -> Result<(), String> {
        let ending = Job::finished(&mut self.job, Duration::ZERO);
        self.needs.extend(self.news.try_iter());
        if let Some(stops) = Job::finished(&mut self.stopping, Duration::ZERO) {
            self.stops = stops?;
        }
        ending.transpose().map(drop)
    }
}

/// Keeps both up with the board.
#[derive(Default)]
pub struct Scrutiny {
    pitfalls: Option<Pitfalls>,
    forced: Option<ForcedPushes>,
}

impl Scrutiny {
    pub fn pitfalls(&self) -> Option<&[Pitfall]> {
        self.pitfalls.as_ref()?.found()
    }

    pub fn forced(&self) -> Option<&ForcedPushes> {
        self.forced.as_ref()
    }

    pub fn forced_mut(&mut self) -> Option<&mut ForcedPushes> {
        self.forced.as_mut()
    }

    pub fn is_busy(&self) -> bool {
        self.pitfalls.as_ref().is_some_and(Pitfalls::is_busy)
            || self.forced().is_some_and(ForcedPushes::is_busy)
    }

    /// `route` is what the replay shows, and `chosen` the solution whose forced pushes are asked for.
    pub fn follow(
        &mut self,
        board: &Board,
        route: &[Move],
        chosen: Option<&[Move]>,
        desk: &mut Desk,
    ) {
        self.pitfalls.take_if(|it| !it.is_of(board, route));
        let is_rated = || matches!(desk.findings.rating(board), Some(Ok(_)));
        if self.pitfalls.is_none() && !route.is_empty() && board.box_count() > 1 && is_rated() {
            self.pitfalls = Some(Pitfalls::start(board, route, desk));
        }
        self.forced.take_if(|it| chosen.is_none_or(|moves| !it.is_of(board, moves)));
        if let (None, Some(moves)) = (&self.forced, chosen) {
            let solution = Solution::replay(board, moves.iter().map(|made| made.direction));
            self.forced = solution.ok().map(|solution| ForcedPushes::start(board, solution, desk));
        }
        let polled = self
            .pitfalls
            .iter_mut()
            .map(Pitfalls::poll)
            .chain(self.forced.iter_mut().map(ForcedPushes::poll));
        for cause in polled.filter_map(Result::err) {
            desk.outbox.refuse(format!("The solution cannot be examined: {cause}."));
        }
    }
}
