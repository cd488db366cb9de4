//! All that is worked out from a board or a pack.

mod after_solving;
mod attempts;
mod board_search;
mod earlier_attempts;
mod forced_pushes;
mod gallery;
mod gathered;
mod improver;
mod lookalikes;
mod needs;
mod overlays;
mod pack;
mod pars;
mod played;
mod records;
mod rework;
mod solutions;
mod verdict;
mod warnings;
mod what_if;

use std::sync::Arc;

use crate::editor::document::Document;
use crate::editor::runtime::{Derived, Message, Priority, Scheduler};
use crate::editor::stores::{Findings, Versions};
use crate::insight::difficulty::Basis;
use crate::insight::pitfalls::{Pitfall, find_pitfalls};
use crate::level::{Board, ClassicPuzzle, Solution};
pub use after_solving::AfterSolving;
pub use attempts::Attempts;
pub use board_search::{BoardSearch, Detail, Halt};
pub use earlier_attempts::{PlayedVersion, played_on};
use improver::Improver;
pub use improver::{ImproveCommand, ImproveOptions, Order};
pub use lookalikes::{LibraryCommand, Lookalike, Lookalikes};
pub use needs::Need;
use overlays::Overlays;
pub use overlays::{Overlay, Scene};
use pack::PackSolver;
pub use pars::Pars;
pub use played::{Judgement, Played};
pub use records::SolutionCommand;
pub use rework::Rework;
use rework::{Report, Reworking};
pub use solutions::{Listed, Owner, Solutions, keep};
use verdict::Verdict;
use warnings::Warnings;
pub use what_if::WhatIf;

#[derive(Clone, Debug, PartialEq)]
pub enum AnalysisCommand {
    StopSearch,
    SearchLonger,
    /// Whether the verdict, the list, hints and What if count moves or pushes.
    ToggleMeasure,
    SolveAll(AfterSolving),
    StopSolvingAll,
    ToggleOverlay(Overlay),
    HideOverlay,
    ChooseSolution(Owner),
    Rework(Rework, Owner),
    /// Settles for what that has found so far.
    StopReworking,
}

/// All that is worked out for one document.
pub struct Analysis {
    pub findings: Findings,
    pub verdict: Verdict,
    pub solutions: Solutions,
    pub reworking: Option<Reworking>,
    pub reworked: Option<Report>,
    pub warnings: Warnings,
    pub overlays: Overlays,
    /// The places along the chosen solution where most pushes lose.
    pub pitfalls: Derived<(Board, Arc<Solution>), Vec<Pitfall>>,
    pub attempts: Attempts,
    pub versions: Versions,
    pub pack: PackSolver,
    pub improver: Improver,
    pub pars: Pars,
    pub scheduler: Scheduler,
}

impl Analysis {
    pub fn new(
        board: &Board,
        findings: Findings,
        attempts: Attempts,
        versions: &Versions,
        scheduler: &Scheduler,
    ) -> Self {
        Self {
            verdict: Verdict::new(board, &findings, scheduler),
            findings,
            solutions: Solutions::default(),
            reworking: None,
            reworked: None,
            warnings: Warnings::default(),
            overlays: Overlays::default(),
            pitfalls: Derived::default(),
            attempts,
            versions: versions.clone(),
            pack: PackSolver::default(),
            improver: Improver::default(),
            pars: Pars::default(),
            scheduler: scheduler.clone(),
        }
    }

    pub fn allows(&self, command: &AnalysisCommand, document: &Document) -> bool {
        use AnalysisCommand as C;
        match *command {
            C::SolveAll(_) if self.pack.progress().is_some() => false,
            C::SolveAll(AfterSolving::SortByLength | AfterSolving::SortByDifficulty) => {
                document.entries().len() > 1
            }
            C::Rework(Rework::CloseShortcuts(_), _) if !document.board().is_classic() => false,
            C::Rework(_, owner) => {
                self.reworking.is_none()
                    && self.solutions.get(owner).is_some_and(|it| it.trace.is_solved())
            }
            _ => true,
        }
    }

    pub fn handle(&mut self, command: AnalysisCommand, document: &Document, message: &mut Message) {
        use AnalysisCommand as C;
        let measure = self.findings.measure();
        match command {
            C::StopSearch => self.verdict.search.stop(),
            C::SearchLonger => self.verdict.search.search_longer(),
            C::ToggleMeasure => {
                self.pack.solve_all(None);
                self.findings.count_by(measure.other());
                message.say(format!("Counting {}.", measure.other().plural()));
            }
            C::SolveAll(purpose) => self.pack.solve_all(Some(purpose)),
            C::StopSolvingAll => self.pack.solve_all(None),
            C::ToggleOverlay(Overlay::ForcedPushes) if !document.board().is_classic() => {
                message.refuse(document.board().words_on_not_classic("Finding forced pushes") + ".")
            }
            C::ToggleOverlay(overlay) => self.overlays.toggle(overlay, document.board()),
            C::HideOverlay => self.overlays.chosen = None,
            C::ChooseSolution(owner) => self.solutions.choose(Some(owner)),
            C::Rework(kind, owner) => {
                let subject = self.solutions.get(owner).map(|listed| (listed, document.entry()));
                self.reworking =
                    subject.and_then(|it| Reworking::start(kind, it, measure, &self.scheduler));
            }
            C::StopReworking => self.reworking.iter().for_each(Reworking::cut_short),
        }
    }

    /// Stops all work and frees its memory. The next refresh takes up whatever is still wanted,
    /// except that reworking settles for what it has found.
    /// Only the tab on show has such work, so all that the scheduler can interrupt is this one's.
    pub fn suspend(&mut self) {
        self.reworking.iter().for_each(Reworking::cut_short);
        self.scheduler.interrupt(|_| true);
        // A paused search holds its memory until its owner has seen the interruption.
        self.verdict.poll(&mut self.findings);
        self.scheduler.interrupt(|_| true);
        (self.findings.graphs, self.overlays.what_if) = Default::default();
    }

    /// Finishes the work whose result goes into the document.
    pub fn finish(&mut self, document: &mut Document, message: &mut Message) {
        if let Some(purpose) = self.pack.finish() {
            self.findings.poll();
            message.say(after_solving::conclude(purpose, document, &self.findings));
        }
        self.reworked.take_if(|report| !report.holds_for(document));
        if let Some(report) = self.reworking.as_mut().and_then(|it| it.finish(document)) {
            message.say(&report.words);
            self.refresh_level(document);
            if let Some(shortcut) = &report.shortcut {
                self.solutions.list_unkept(
                    "The shortcut that remains",
                    shortcut.into(),
                    document.board(),
                );
            }
            (self.reworking, self.reworked) = (None, Some(report));
        }
    }

    /// Brings the verdict and the list of solutions in line with the level on show.
    pub fn refresh_level(&mut self, document: &Document) {
        self.findings.poll();
        self.overlays.what_if.share(document.board(), &mut self.findings);
        self.verdict.poll(&mut self.findings);
        self.verdict.refresh(document, &mut self.findings, &self.scheduler);
        self.solutions.refresh(document.entry(), &self.verdict.search, &self.scheduler);
    }

    /// Brings everything in line with the document and the scene, and starts on what is missing.
    pub fn refresh(&mut self, document: &Document, scene: &Scene<'_>) {
        self.refresh_level(document);
        let Self { findings, scheduler, .. } = self;
        let solution = self.solutions.shown_solution();
        self.overlays.refresh(scene, solution, findings, scheduler);
        self.attempts.gather(document, &self.versions, scheduler);
        self.attempts.refresh(document, scene.replayed, findings, scheduler);
        self.warnings.refresh(document, scheduler);
        self.improver.refresh(scene.is_over_gallery, scheduler);
        self.pack.refresh(document, scene.visible_levels, findings, scheduler);

        // Without a graph they take seconds, so they wait until the solution has stopped changing.
        let is_due = findings.rating_of(scene.board).is_some_and(|rating| {
            rating.basis != Basis::Sampled || self.verdict.search.searching_for().is_none()
        });
        let is_on_show =
            |it: &&Arc<Solution>| scene.replayed.is_none_or(|moves| moves == it.moves());
        let solution =
            solution.filter(is_on_show).filter(|_| is_due && scene.board.box_count() > 1);
        if self.pitfalls.follow(solution.map(|it| (scene.board.clone(), Arc::clone(it)))) {
            let graphs = Arc::clone(&findings.graphs);
            self.pitfalls.value.clear();
            self.pitfalls.start(scheduler, Priority::Light, move |(board, solution), run| {
                let Some(puzzle) = ClassicPuzzle::new(&board) else { return };
                let mut report = |pitfall: Pitfall| run.update(|all| all.push(pitfall));
                find_pitfalls(puzzle, &solution, &graphs, run.budget, run.cancel, &mut report);
            });
        }
    }
}
