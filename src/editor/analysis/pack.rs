//! The verdicts and ratings of the pack's levels, worked out with spare time in order of need.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::editor::document::{Document, Entry, Revision};
use crate::editor::runtime::{Job, Priority, Scheduler, Status};
use crate::editor::stores::{Findings, Reporter};
use crate::insight::GraphCache;
use crate::insight::difficulty::{self, Difficulty};
use crate::level::{Measure, Puzzle};
use crate::solver::{self, Budget, Outcome, Progress, threads};

/// The time of a search for the list.
pub const QUICK_SEARCH: Duration = Duration::from_millis(200);
/// Levels are searched side by side only as long as each gets this much memory.
const MIN_MIB_PER_LEVEL: usize = 128;
/// The curve of a longer pack goes by so many of its levels, evenly spaced.
const MAX_ON_CURVE: usize = 200;
const NEEDS_PER_JOB: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Verdict,
    Rating,
}

#[derive(Default)]
pub struct PackAnalysis {
    job: Option<Job<()>>,
    /// What that job is working on.
    batch: Vec<(Need, Arc<Entry>)>,
    /// After a failure it stops, since it would fail again in every frame.
    has_failed: bool,
    /// Indices of levels, each with its difficulty if that is known.
    pub curve: Vec<(usize, Option<Difficulty>)>,
    /// The document, the levels in view and the measure for which nothing was lacking.
    settled: Option<(Revision, usize, Vec<usize>, Measure)>,
}

impl PackAnalysis {
    /// First comes the rating of the level on show, then the `visible` rows of the list, then the curve.
    pub fn refresh(
        &mut self,
        document: &Document,
        visible: &[usize],
        findings: &mut Findings,
        scheduler: &Scheduler,
    ) {
        self.has_failed |=
            matches!(Job::ending(&mut self.job, Duration::ZERO), Some(Status::Failed(_)));
        findings.poll();
        let now =
            Some((document.revision(), document.current(), visible.to_vec(), findings.measure()));
        if self.settled == now || self.has_failed {
            return;
        }
        let entries = document.entries();
        let sampled = (0..entries.len()).step_by(entries.len().div_ceil(MAX_ON_CURVE));
        let difficulty = |index: usize| findings.difficulty_of(entries[index].board());
        self.curve = sampled.clone().map(|index| (index, difficulty(index))).collect();
        if !scheduler.has_room_for_spare_work() {
            return;
        }
        let rated =
            visible.iter().copied().chain(sampled).filter(|&index| index != document.current());
        let wanted = [(Need::Rating, document.current())]
            .into_iter()
            .chain(visible.iter().map(|&index| (Need::Verdict, index)))
            .chain(rated.map(|index| (Need::Rating, index)));
        let wanted =
            wanted.filter_map(|(need, index)| Some((need, Arc::clone(entries.get(index)?))));
        let mut lacking = wanted
            .filter(|(need, entry)| match need {
                Need::Verdict => findings.lacks_verdict(entry.board()),
                Need::Rating => findings.lacks_rating(entry.board()),
            })
            .peekable();
        if self.job.is_some() && lacking.peek().is_none_or(|first| self.batch.contains(first)) {
            return;
        }
        self.batch.clear();
        for item in lacking.take(NEEDS_PER_JOB) {
            self.batch.extend((!self.batch.contains(&item)).then_some(item));
        }
        self.settled = now.filter(|_| self.batch.is_empty());
        let (batch, reporter) = (self.batch.clone(), findings.reporter());
        let (shown, graphs) = (document.entry().id, Arc::clone(&findings.graphs));
        let work = move |budget: &Budget, cancel: &Cancel| {
            for_each_level(&batch, 2, budget, cancel, |(need, entry), budget| {
                let graphs = if entry.id == shown { &*graphs } else { &GraphCache::default() };
                match need {
                    Need::Verdict => {
                        _ = search_level(entry, &reporter, &budget.share(QUICK_SEARCH), cancel)
                    }
                    Need::Rating => rate_level(entry, graphs, &reporter, budget, cancel),
                }
            });
        };
        self.job = (!self.batch.is_empty())
            .then(|| scheduler.start(Priority::Spare, Cancel::default(), work));
    }
}

/// Works on up to `max_at_once` levels side by side, each with one thread and its part of the memory.
pub fn for_each_level<T: Sync>(
    levels: &[T],
    max_at_once: usize,
    budget: &Budget,
    cancel: &Cancel,
    work: impl Fn(&T, &Budget) + Sync,
) {
    let at_once =
        (budget.memory_mib / MIN_MIB_PER_LEVEL).clamp(1, max_at_once.min(budget.threads.get()));
    let each = Budget { memory_mib: budget.memory_mib / at_once, ..budget.share(budget.time) };
    threads::for_each(at_once, levels.iter(), |level| {
        if !cancel.is_cancelled() {
            work(level, &each);
        }
    });
}

pub fn rate_level(
    entry: &Entry,
    graphs: &GraphCache,
    reporter: &Reporter,
    budget: &Budget,
    cancel: &Cancel,
) {
    let rated =
        Puzzle::new(entry.board()).map(|puzzle| difficulty::rate(puzzle, graphs, budget, cancel));
    if let (Ok(rated), false) = (rated, cancel.is_cancelled()) {
        reporter.report_rating(entry.board(), rated);
    }
}

/// Searches a level unless it is proved already, and reports what is then known.
pub fn search_level(
    entry: &Entry,
    reporter: &Reporter,
    budget: &Budget,
    cancel: &Cancel,
) -> Option<Outcome> {
    let puzzle = Puzzle::new(entry.board()).ok()?;
    let (mut outcome, mut time) = (reporter.prior(entry, std::iter::empty()), Duration::ZERO);
    if !outcome.is_proved() {
        let (progress, started) = (Progress::new(cancel), Instant::now());
        progress.resume(&outcome, reporter.measure);
        let budget = Budget { goal: reporter.measure.into(), ..*budget };
        outcome = solver::search(puzzle, None, &budget, &progress);
        time = started.elapsed();
    }
    // A search that was cut short has to be made again, unless it has something to show.
    if !cancel.is_cancelled() || outcome.solution().is_some() {
        reporter.report_search(entry.board(), &outcome, time);
    }
    Some(outcome)
}
