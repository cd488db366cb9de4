//! Watching the generator make a level, or make one harder.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use crate::editor::desk::Desk;
use crate::editor::document::{Document, Entry, Gesture, arrange};
use crate::editor::job::{Job, Status};
use crate::insight::generate::{self, Best, Effort, Origin, Refusal, Request};
use crate::level::{Region, counted};
use crate::solver::Clock;

/// The generator starts afresh this often, each time for twice as long: four minutes in all.
const FIRST_RUN: Duration = Duration::from_millis(500);
const RUNS: u32 = 9;

pub struct Improve {
    job: Job<Result<(), Refusal>>,
    best: Arc<Best>,
    selection: Option<Region>,
    /// The moves of the level that it began with; `None` if it adds a new one.
    moves_before: Option<usize>,
    moves_shown: usize,
    least_moves: usize,
    failure: Option<String>,
}

impl Improve {
    pub fn harder(
        document: &Document,
        selection: Option<Region>,
        moves: usize,
        desk: &Desk,
    ) -> Self {
        let board = document.board().clone();
        let origin = Origin::Board { region: selection.unwrap_or(board.region()), board };
        Self {
            selection,
            moves_before: Some(moves),
            moves_shown: moves,
            ..Self::start(origin, 1..=usize::MAX, desk)
        }
    }

    pub fn start(origin: Origin, moves: RangeInclusive<usize>, desk: &Desk) -> Self {
        let best = Arc::new(Best::default());
        let (shared, least_moves, budget) = (Arc::clone(&best), *moves.start(), desk.side_budget());
        let runs: Vec<(u64, Effort)> = match budget.clock {
            Clock::Wall => (0..RUNS)
                .map(|run| (generate::random_seed(), Effort::Time(FIRST_RUN * (1 << run))))
                .collect(),
            Clock::Work => vec![(0, Effort::Rounds(budget.time.as_millis() as u64))],
        };
        let job = desk.runner.start(move |cancel| {
            let mut origin = origin;
            for (seed, effort) in runs {
                let threads = budget.threads.get();
                let request = Request {
                    origin: origin.clone(),
                    moves: moves.clone(),
                    seed,
                    effort,
                    threads,
                    keeps_targets_clear: false,
                };
                generate::generate(&request, &HashSet::new(), &shared, cancel)?;
                if cancel.is_cancelled() || shared.moves() >= *moves.end() {
                    break;
                }
                if let (Origin::Board { board, .. }, Some(best)) = (&mut origin, shared.get()) {
                    *board = best.board;
                }
            }
            Ok(())
        });
        Self {
            job,
            best,
            selection: None,
            moves_before: None,
            moves_shown: 0,
            least_moves,
            failure: None,
        }
    }

    pub fn selection(&self) -> Option<Region> {
        self.selection
    }

    /// Puts the best level so far in the document, and says whether the generator has ended.
    pub fn poll(&mut self, document: &mut Document) -> bool {
        let status = self.job.poll();
        if let Some(found) =
            (self.best.moves() > self.moves_shown).then(|| self.best.get()).flatten()
        {
            if self.moves_before.is_none() && self.moves_shown == 0 {
                let entry = Arc::new(Entry::new(found.board.into()));
                arrange::add(document, Some(Gesture::Generate), vec![entry]);
            } else {
                document.set_board(Some(Gesture::Generate), found.board);
            }
            self.moves_shown = found.moves;
        }
        self.failure = match status {
            Status::Pending => return false,
            Status::Done(result) => {
                result.err().map(|refusal| format!("That is not possible: {refusal}."))
            }
            Status::Failed(cause) => Some(format!("The generator failed: {cause}.")),
        };
        true
    }

    pub fn description(&self) -> String {
        match self.moves_before {
            None => "Generating…".to_owned(),
            Some(0) => "Making it solvable, and hard…".to_owned(),
            Some(moves) => format!("Making it harder than {moves}…"),
        }
    }

    /// What has come of it.
    pub fn summary(&self) -> String {
        let (shown, least) = (self.moves_shown, self.least_moves);
        let moves = counted(shown, "move");
        match self.moves_before {
            _ if let Some(failure) = &self.failure => failure.clone(),
            Some(before) if before == shown => "Nothing harder was found.".to_owned(),
            Some(_) => format!("It now takes {moves}. Undo brings back the level as it was."),
            None if shown == 0 => "No solvable level was found.".to_owned(),
            None if shown < least => format!("It reached {moves}, short of {least}."),
            None => format!("Generated a level of {moves}."),
        }
    }
}
