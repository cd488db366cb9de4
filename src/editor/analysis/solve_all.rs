//! Solving every level of the pack, and then reporting, sorting or keeping the solutions.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::pack::{QUICK_SEARCH, for_each_level, rate_level, search_level};
use crate::editor::document::{Document, Entry, arrange};
use crate::editor::runtime::{Derived, Priority, Run, Scheduler};
use crate::editor::stores::{Findings, Reporter};
use crate::insight::GraphCache;
use crate::level::{SOLVERS_TITLE, counted};
use crate::solver::Outcome;
use crate::solver::threads::locked;

/// What all the levels are being solved for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterSolving {
    /// Only this gives each level the whole budget. The others make do with the list's quick search.
    Report,
    SortByLength,
    SortByDifficulty,
    KeepSolutions,
}

/// How far a pass over the levels has come.
#[derive(Default)]
struct Tally {
    done: usize,
    total: usize,
    is_second_pass: bool,
}

#[derive(Default)]
pub struct SolveAll {
    /// Setting this starts the work, and clearing it stops it.
    pub purpose: Option<AfterSolving>,
    tally: Derived<AfterSolving, Tally>,
}

impl SolveAll {
    /// In words, and as a share of the pass.
    pub fn progress(&self) -> Option<(String, f32)> {
        let Tally { done, total, is_second_pass } = self.tally.value;
        let what = match self.purpose? {
            AfterSolving::SortByLength | AfterSolving::SortByDifficulty => "Solving to sort",
            _ if is_second_pass => "Searching longer where nothing is proved",
            AfterSolving::Report | AfterSolving::KeepSolutions => "Solving all levels",
        };
        Some((format!("{what}: {done} of {total}"), done as f32 / total.max(1) as f32))
    }

    pub fn refresh(&mut self, document: &Document, findings: &Findings, scheduler: &Scheduler) {
        // The end of the work is left for `finish` to see.
        let is_running = self.tally.is_running() && self.tally.key() == self.purpose.as_ref();
        if is_running || !self.tally.follow(self.purpose) {
            return;
        }
        let is_open = |entry: &&Arc<Entry>| match (self.purpose, findings.of(entry.board())) {
            (Some(AfterSolving::SortByDifficulty), _) if findings.lacks_rating(entry.board()) => {
                true
            }
            (purpose, Some(outcome)) => {
                purpose == Some(AfterSolving::Report) && !outcome.is_proved()
            }
            (_, None) => findings.lacks_verdict(entry.board()),
        };
        let open: Vec<Arc<Entry>> = document.entries().iter().filter(is_open).cloned().collect();
        let reporter = findings.reporter();
        self.tally.value.total = open.len();
        self.tally.start(scheduler, Priority::Requested, move |purpose, run| {
            solve_all(&open, purpose, &reporter, run)
        });
    }

    /// Once all levels are done, does what they were solved for, and says what came of it.
    pub fn finish(&mut self, document: &mut Document, findings: &mut Findings) -> Option<String> {
        self.tally.wait(Duration::ZERO);
        let purpose =
            self.purpose.take_if(|_| self.tally.key().is_some() && !self.tally.is_pending())?;
        self.tally.follow(None);
        findings.poll();
        Some(conclude(purpose, document, findings))
    }
}

fn solve_all(
    levels: &[Arc<Entry>],
    purpose: AfterSolving,
    reporter: &Reporter,
    run: &Run<'_, Tally>,
) {
    let pass = |levels: &[Arc<Entry>], time: Duration| {
        let (unproved, total, is_second_pass) =
            (Mutex::new(Vec::new()), levels.len(), time > QUICK_SEARCH);
        run.set(Tally { done: 0, total, is_second_pass });
        for_each_level(levels, usize::MAX, run.budget, run.cancel, |entry, budget| {
            let outcome = search_level(entry, reporter, &budget.share(time), run.cancel);
            let open = outcome.filter(|it| !it.is_proved());
            locked(&unproved).extend(open.map(|it| (it.solution().is_some(), Arc::clone(entry))));
            if purpose == AfterSolving::SortByDifficulty {
                rate_level(entry, &GraphCache::default(), reporter, budget, run.cancel);
            }
            run.update(|tally| tally.done += 1);
        });
        std::mem::take(&mut *locked(&unproved))
    };
    let mut unproved: Vec<(bool, Arc<Entry>)> = pass(levels, QUICK_SEARCH);
    if purpose == AfterSolving::Report {
        // Levels with no solution at all come first.
        unproved.sort_by_key(|&(is_solved, _)| is_solved);
        let open: Vec<Arc<Entry>> = unproved.into_iter().map(|(_, entry)| entry).collect();
        pass(&open, run.budget.time);
    }
}

/// Does what all the levels were solved for, and says what came of it.
fn conclude(purpose: AfterSolving, document: &mut Document, findings: &Findings) -> String {
    // Levels with a solution by its length; then the unknown, the unsolvable and the drafts.
    let standing = |entry: &Entry| match findings.of(entry.board()) {
        Some(Outcome::Optimal(solution) | Outcome::Solvable { solution, .. }) => {
            (0, solution.count(findings.measure()))
        }
        Some(Outcome::Unknown { .. }) => (1, 0),
        Some(Outcome::Unsolvable) => (2, 0),
        None => (3, 0),
    };
    match purpose {
        AfterSolving::SortByDifficulty => {
            arrange::sort(document, |entry| match findings.difficulty_of(entry.board()) {
                Some(difficulty) => (0, Some(difficulty)),
                None => (1 + standing(entry).0, None),
            });
            "Sorted by difficulty, with levels that have no known solution last.".to_owned()
        }
        AfterSolving::SortByLength => {
            arrange::sort(document, standing);
            let measure = findings.measure().plural();
            format!("Sorted by {measure}, with levels that have no known solution last.")
        }
        AfterSolving::KeepSolutions => match keep_solutions(document, findings) {
            0 => "No level lacks a solution that the solver knows.".to_owned(),
            kept => format!("Kept the solver's solution with {}.", counted(kept, "level")),
        },
        AfterSolving::Report => {
            let entries = document.entries();
            let count = |kind: u8| entries.iter().filter(|entry| standing(entry).0 == kind).count();
            let others = [
                (count(2), "unsolvable"),
                (count(1), "with no answer yet"),
                (count(3), "unfinished"),
            ];
            let others = others
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, what)| format!("; {count} {what}"));
            let levels = counted(entries.len(), "level");
            format!("Solved {} of {levels}{}.", count(0), others.collect::<String>())
        }
    }
}

/// Gives each level the solver's solution, if that beats its records. Says how many gained one.
fn keep_solutions(document: &mut Document, findings: &Findings) -> usize {
    let (mut entries, mut kept, measure) = (document.entries().to_vec(), 0, findings.measure());
    for entry in &mut entries {
        let record = || entry.level.best_record_by(measure).map(|it| it.cost_by(measure));
        if let Some(found) = findings.solution_of(entry.board())
            && record().is_none_or(|record| found.cost_by(measure) < record)
        {
            Arc::make_mut(entry).level.add_record(SOLVERS_TITLE, found.to_string());
            kept += 1;
        }
    }
    document.splice(None, 0..entries.len(), entries, document.current());
    kept
}
