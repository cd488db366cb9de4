//! What is known about a level, during a search and after it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Outcome;
use super::outcome::ENDLESS;
use super::threads::{locked, while_idle};
use crate::cancel::Cancel;
use crate::level::{Measure, Solution};

/// What ended a search before a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
}

/// The two bounds by one measure.
#[derive(Debug)]
struct Bounds {
    at_least: AtomicUsize,
    at_most: AtomicUsize,
    best: Mutex<Option<Solution>>,
}

/// The bounds of a running search. Engines tighten them; any thread may read, interrupt or cancel.
#[derive(Debug)]
pub struct Progress {
    cancel: Cancel,
    bounds: [Bounds; 2],
    limit: Mutex<Option<Limit>>,
    is_interrupted: Arc<AtomicBool>,
    /// A nested search stops once its lower bound reaches this, as it can then not beat the outer
    /// one.
    enough: usize,
    /// If this is set, the search ends at the first solution with fewer pushes, as it is found.
    pub(super) pushes_to_beat: Option<usize>,
    /// Whether the level is about as likely to have no solution as to have one.
    pub(super) is_doubted: bool,
    pauses: AtomicUsize,
    /// A search that is out of time waits on this channel for more, and keeps its tables meanwhile.
    grants: Mutex<Option<Receiver<Duration>>>,
}

impl Default for Progress {
    fn default() -> Self {
        Self::new(&Cancel::default())
    }
}

impl Progress {
    pub fn new(cancel: &Cancel) -> Self {
        Self {
            cancel: cancel.clone(),
            bounds: Measure::BOTH.map(|_| Bounds {
                at_least: 0.into(),
                at_most: ENDLESS.into(),
                best: None.into(),
            }),
            limit: None.into(),
            is_interrupted: Arc::default(),
            enough: ENDLESS,
            pushes_to_beat: None,
            is_doubted: false,
            pauses: 0.into(),
            grants: None.into(),
        }
    }

    /// Makes the search pause when its time is up, until `grants` gives it more or is disconnected.
    pub fn pausing(self, grants: Receiver<Duration>) -> Self {
        Self { grants: Some(grants).into(), ..self }
    }

    /// For a search that only asks whether any solution has fewer pushes than `solution`.
    pub fn to_beat(solution: Solution, cancel: &Cancel) -> Self {
        let progress = Self { pushes_to_beat: Some(solution.pushes()), ..Self::new(cancel) };
        progress.offer(solution);
        progress
    }

    /// For a position that may well be lost, so that most of the time goes to proving that.
    pub fn doubting(cancel: &Cancel) -> Self {
        Self { is_doubted: true, ..Self::new(cancel) }
    }

    /// The progress of a nested search, which stops with this one, or once its bound reaches
    /// `enough`.
    pub(super) fn for_a_part(&self, enough: usize) -> Self {
        Self { is_interrupted: Arc::clone(&self.is_interrupted), enough, ..Self::new(&self.cancel) }
    }

    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Has the search behave as if its time were up.
    pub fn interrupt(&self) {
        self.is_interrupted.store(true, SeqCst);
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(SeqCst)
    }

    /// How often the search has come to a pause.
    pub fn pauses(&self) -> usize {
        self.pauses.load(SeqCst)
    }

    pub(super) fn wait_for_more_time(&self) -> Option<Duration> {
        let grants = locked(&self.grants);
        let grants = grants.as_ref().filter(|_| !self.is_cancelled())?;
        self.pauses.fetch_add(1, SeqCst);
        let time = while_idle(|| grants.recv()).ok()?;
        self.is_interrupted.store(false, SeqCst);
        Some(time)
    }

    pub(super) fn note_limit(&self, limit: Limit) {
        *locked(&self.limit) = Some(limit);
    }

    pub fn limit(&self) -> Option<Limit> {
        *locked(&self.limit)
    }

    /// Takes in what another search of the same board has established by `measure`.
    pub fn resume(&self, earlier: &Outcome, measure: Measure) {
        if let Some(solution) = earlier.solution() {
            self.offer(solution.clone());
        }
        self.prove_at_least(measure, earlier.at_least(measure));
    }

    /// Keeps `solution` if it is the best so far by either measure.
    pub fn offer(&self, solution: Solution) {
        for measure in Measure::BOTH {
            let (bounds, cost) = (&self.bounds[measure as usize], solution.cost_by(measure));
            let mut best = locked(&bounds.best);
            if best.as_ref().is_none_or(|best| cost < best.cost_by(measure)) {
                *best = Some(solution.clone());
                bounds.at_most.store(cost.0, SeqCst);
            }
        }
    }

    /// Raises the lower bound. Every push is a move, so a bound on pushes holds for moves too.
    pub fn prove_at_least(&self, measure: Measure, bound: usize) {
        self.bounds[measure as usize].at_least.fetch_max(bound, SeqCst);
        self.bounds[Measure::Moves as usize].at_least.fetch_max(bound, SeqCst);
    }

    pub fn prove_unsolvable(&self) {
        self.prove_at_least(Measure::Pushes, ENDLESS);
    }

    pub fn at_least(&self, measure: Measure) -> usize {
        self.bounds[measure as usize].at_least.load(SeqCst)
    }

    /// The moves or pushes of the best solution so far.
    pub fn at_most(&self, measure: Measure) -> Option<usize> {
        Some(self.bounds[measure as usize].at_most.load(SeqCst)).filter(|&count| count != ENDLESS)
    }

    pub fn best(&self, measure: Measure) -> Option<Solution> {
        locked(&self.bounds[measure as usize].best).clone()
    }

    pub fn is_settled(&self, measure: Measure) -> bool {
        self.at_least(measure) >= self.at_most(measure).unwrap_or(ENDLESS).min(self.enough)
    }

    pub fn outcome(&self, measure: Measure) -> Outcome {
        // The bound is read first: the solution that meets it was offered before it was proved.
        let at_least = self.at_least(measure);
        Outcome::from_bounds(self.best(measure), at_least, measure)
    }
}
