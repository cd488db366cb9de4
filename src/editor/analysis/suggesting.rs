//! The runs of the generator that supply Improve with candidates.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::gallery::PLACES;
use crate::editor::document::LevelId;
use crate::editor::runtime::Run;
use crate::insight::difficulty::{self, Band, Difficulty};
use crate::insight::generate::{self, Aim, Candidate, Effort, Generator, Refusal, StartingPoint};
use crate::insight::{GraphCache, Shape, is_closed, with_tidy_walls};
use crate::level::{Board, Cell, Level, Puzzle, Region};
use crate::solver::{Budget, Clock};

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ImproveAim {
    /// The band above that of the level on show.
    #[default]
    OneBandHarder,
    Hardest,
    Longest,
    Band(Band),
}

/// All that the generator's work depends on.
pub struct Task {
    pub starting_point: StartingPoint,
    pub aim: ImproveAim,
    /// The level that was on show: its board, which no candidate may repeat, and for variations that
    /// become new levels its author, its credits and whether it is unpublished.
    pub model: Level,
    /// That level's difficulty, if it was known.
    pub difficulty: Option<Difficulty>,
    /// That level, if the candidates are variations of it.
    pub subject: Option<LevelId>,
}

/// What the runs have brought.
#[derive(Default)]
pub struct Suggestions {
    /// Those that the gallery has not looked at yet.
    pub waiting: Vec<Arc<Candidate>>,
    pub has_found_nothing: bool,
}

pub fn suggest(task: &Task, run: &Run<'_, Suggestions>) -> Result<(), Refusal> {
    let (board, is_new) = (&task.model.board, task.subject.is_none());
    let rate = |board: &Board| {
        let (puzzle, graphs) = (Puzzle::new(board).ok()?, GraphCache::default());
        Some(difficulty::rate(puzzle, &graphs, run.budget, run.cancel).ok()?.difficulty())
    };
    let aim = match task.aim {
        ImproveAim::OneBandHarder => {
            let own = task.difficulty.or_else(|| rate(board)).map_or(Band::Easy, Difficulty::band);
            let next = Band::ALL.into_iter().find(|&band| band > own).unwrap_or(own);
            // A small board may not allow that band, and the nearest to it is then still of use.
            Aim::Puzzle(Some(Difficulty::MIN..=*next.range().end()))
        }
        ImproveAim::Hardest => Aim::Puzzle(None),
        ImproveAim::Longest => Aim::Length,
        ImproveAim::Band(band) => Aim::Puzzle(Some(band.range())),
    };
    let request = generate::Request {
        starting_point: task.starting_point.clone(),
        aim,
        moves: 1..=usize::MAX,
        needs_proof: false,
        must_beat_original: !matches!(task.aim, ImproveAim::Band(_)),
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
        if is_new && is_closed(board) {
            found.board = walled_in(&found.board);
        }
        (has_found, found.difficulty) = (true, found.difficulty.or_else(|| rate(&found.board)));
        run.update(|all| all.waiting.push(found.into()));
    }
    run.update(move |all| all.has_found_nothing = !has_found);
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
pub fn nothing_like(board: &Board) -> StartingPoint {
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
