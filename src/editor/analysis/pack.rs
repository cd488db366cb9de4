//! The solver of the whole pack. It uses spare time in order of need, or goes through every level on request.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::after_solving::AfterSolving;
use super::needs::Need;
use crate::cancel::Cancel;
use crate::editor::document::{Document, Entry, Revision};
use crate::editor::runtime::{Job, Priority, Scheduler, Status};
use crate::editor::stores::Findings;
use crate::insight::difficulty::Difficulty;
use crate::level::Measure;
use crate::solver::{Budget, threads};

/// Levels are searched side by side only as long as each gets this much memory.
const MIN_MIB_PER_LEVEL: usize = 128;
/// The curve of a longer pack goes by so many of its levels, evenly spaced.
const MAX_ON_CURVE: usize = 200;
/// Spare work comes in batches of this size, on at most so many threads.
const SPARE_BATCH: usize = 12;
const SPARE_THREADS: usize = 2;

#[derive(Default)]
pub struct PackSolver {
    job: Option<Job<()>>,
    /// What that job is working on, and how much of it is done.
    batch: Vec<(Need, Arc<Entry>)>,
    done: Arc<AtomicUsize>,
    /// What all levels are being solved for, and the passes over them that are not finished.
    request: Option<(AfterSolving, &'static [Need])>,
    /// After a failure spare work stops, since it would fail again in every frame.
    has_failed: bool,
    /// Indices of levels, each with its difficulty if that is known.
    pub curve: Vec<(usize, Option<Difficulty>)>,
    /// The document, the levels in view and the measure for which nothing was lacking.
    settled: Option<(Revision, usize, Vec<usize>, Measure)>,
}

impl PackSolver {
    /// Starts on all levels, or with `None` stops that.
    pub fn solve_all(&mut self, purpose: Option<AfterSolving>) {
        (self.request, self.job, self.settled) = (purpose.map(|it| (it, it.needs())), None, None);
    }

    /// How far solving all levels has come: in words, and as a share of the pass.
    pub fn progress(&self) -> Option<(String, f32)> {
        let what = match self.request?.1.first() {
            Some(Need::Rating) => "Rating all levels",
            Some(Need::Proof) => "Searching longer where nothing is proved",
            Some(Need::Verdict) | None => "Solving all levels",
        };
        let (done, total) = (self.done.load(Relaxed), self.batch.len());
        Some((format!("{what}: {done} of {total}"), done as f32 / total.max(1) as f32))
    }

    /// Once all levels are done, gives what they were solved for.
    pub fn finish(&mut self) -> Option<AfterSolving> {
        let (_, passes) = self.request.as_mut()?;
        if Job::ending(&mut self.job, Duration::ZERO).is_some_and(|it| it != Status::Interrupted) {
            *passes = passes.get(1..).unwrap_or_default();
        }
        self.request.take_if(|(_, passes)| passes.is_empty()).map(|(purpose, _)| purpose)
    }

    /// Spare time goes to the rating of the level on show, then the `visible` levels, then the curve.
    pub fn refresh(
        &mut self,
        document: &Document,
        visible: &[usize],
        findings: &mut Findings,
        scheduler: &Scheduler,
    ) {
        if self.request.is_none() {
            self.has_failed |=
                matches!(Job::ending(&mut self.job, Duration::ZERO), Some(Status::Failed(_)));
        }
        findings.poll();
        let (entries, current) = (document.entries(), document.current());
        let now = Some((document.revision(), current, visible.to_vec(), findings.measure()));
        if self.settled == now {
            return;
        }
        let sampled = (0..entries.len()).step_by(entries.len().div_ceil(MAX_ON_CURVE));
        let difficulty = |index: usize| findings.difficulty_of(entries[index].board());
        self.curve = sampled.clone().map(|index| (index, difficulty(index))).collect();
        let if_open = |(need, index): (Need, usize)| {
            let entry = entries.get(index).filter(|it| need.is_open(it.board(), findings))?;
            Some((need, Arc::clone(entry)))
        };
        if let Some((_, passes)) = self.request {
            let (None, Some(&need)) = (&self.job, passes.first()) else { return };
            self.batch = (0..entries.len()).filter_map(|index| if_open((need, index))).collect();
            // Levels with no solution at all come first.
            self.batch.sort_by_cached_key(|(_, it)| findings.solution_of(it.board()).is_some());
            return self.start(Priority::Requested, document, findings, scheduler);
        } else if self.has_failed || !scheduler.has_room_for_spare_work() {
            return;
        }
        let rated = visible.iter().copied().chain(sampled).filter(|&index| index != current);
        let wanted = [(Need::Rating, current)]
            .into_iter()
            .chain(visible.iter().map(|&index| (Need::Verdict, index)))
            .chain(rated.map(|index| (Need::Rating, index)));
        let mut lacking = wanted.filter_map(if_open).peekable();
        if self.job.is_some() && lacking.peek().is_none_or(|first| self.batch.contains(first)) {
            return;
        }
        self.batch.clear();
        for item in lacking.take(SPARE_BATCH) {
            self.batch.extend((!self.batch.contains(&item)).then_some(item));
        }
        match self.batch.is_empty() {
            true => self.settled = now,
            false => self.start(Priority::Spare, document, findings, scheduler),
        }
    }

    /// Works on several levels side by side, each with one thread and its part of the memory.
    fn start(
        &mut self,
        priority: Priority,
        document: &Document,
        findings: &Findings,
        scheduler: &Scheduler,
    ) {
        self.done = Arc::default();
        let (batch, done) = (self.batch.clone(), Arc::clone(&self.done));
        let (reporter, graphs) = (findings.reporter(), Arc::clone(&findings.graphs));
        let (shown, is_spare) = (document.entry().id, priority == Priority::Spare);
        self.job = Some(scheduler.start(priority, Cancel::default(), move |budget, cancel| {
            let most = budget.threads.get().min(if is_spare { SPARE_THREADS } else { usize::MAX });
            let at_once = (budget.memory_mib / MIN_MIB_PER_LEVEL).clamp(1, most);
            let memory_mib = budget.memory_mib / at_once;
            let each = Budget { memory_mib, ..budget.share(budget.time) };
            threads::for_each(at_once, batch.iter(), |(need, entry)| {
                let graphs = if entry.id == shown { &graphs } else { &Arc::default() };
                if !cancel.is_cancelled() {
                    need.supply(entry, (&reporter, graphs), &each, cancel);
                }
                done.fetch_add(1, Relaxed);
            });
        }));
    }
}
