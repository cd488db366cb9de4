//! All the solutions and snapshots of the level that is showing, replayed and ranked.

use std::sync::Arc;

use super::board_search::BoardSearch;
use crate::editor::document::{Document, Entry};
use crate::editor::runtime::{Derived, Priority, Scheduler};
use crate::level::{
    Board, Ending, Level, Measure, Move, Place, Record, SOLVERS_TITLE, Score, Solution, Trace,
    are_same_moves, run_length, solves,
};

/// Records with more moves than this in all are replayed in the background.
const MAX_MOVES_AT_ONCE: usize = 50_000;

/// Whose moves they are, and so where they are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// A person's or a file's, stored with the level.
    Level(Place),
    Solver,
    /// Pasted, and not kept so far.
    Clipboard,
}

#[derive(Clone)]
pub struct Listed {
    pub owner: Owner,
    pub title: String,
    pub notes: String,
    /// Whether it is a game that somebody sent.
    is_sent: bool,
    pub trace: Trace,
    pub score: Score,
    /// Its moves, if they win.
    pub solution: Option<Arc<Solution>>,
}

impl Listed {
    fn new(owner: Owner, title: &str, trace: Trace, board: &Board) -> Self {
        // A snapshot counts up to its marked position.
        let counted =
            if trace.ending == Ending::Unfinished { trace.current } else { trace.moves.len() };
        let (score, solution) =
            (Score::of(&trace.moves[..counted]), trace.solution(board).map(Arc::new));
        Self {
            owner,
            title: title.to_owned(),
            notes: String::new(),
            is_sent: false,
            trace,
            score,
            solution,
        }
    }

    /// The title that it gets when it is stored with the level.
    pub fn title_when_kept(&self) -> &'static str {
        match self.owner {
            Owner::Solver => SOLVERS_TITLE,
            _ if self.trace.is_solved() => "Pasted solution",
            _ => "Pasted snapshot",
        }
    }
}

fn replay_records(level: &Level) -> Vec<Listed> {
    let list = level.records().map(|record| {
        let trace = Trace::of_lurd(&level.board, record.moves);
        let listed = Listed::new(Owner::Level(record.place), record.title, trace, &level.board);
        Listed { notes: record.notes.to_owned(), is_sent: record.player().is_some(), ..listed }
    });
    list.collect()
}

#[derive(Default)]
pub struct Solutions {
    entry: Option<Arc<Entry>>,
    /// It has a key only if they are replayed in the background.
    records: Derived<Arc<Entry>, Vec<Listed>>,
    solver: Option<Listed>,
    pasted: Option<Listed>,
    chosen: Option<Owner>,
    measure: Measure,
    /// Whether the solver's is proved to be the best.
    is_proved: bool,
}

impl Solutions {
    /// Brings the list in line with the level, and with the best solution that the `verdict` knows.
    pub fn refresh(&mut self, entry: &Arc<Entry>, verdict: &BoardSearch, scheduler: &Scheduler) {
        (self.measure, self.is_proved) = (verdict.measure(), verdict.is_proved());
        let best = verdict.solution();
        let before = self.entry.replace(Arc::clone(entry));
        if before.as_ref().is_none_or(|before| !Arc::ptr_eq(before, entry)) {
            self.read(before.as_deref(), entry);
        }
        if self.records.follow(self.records.key().cloned()) {
            self.records
                .start(scheduler, Priority::Light, |it, run| run.set(replay_records(&it.level)));
        }
        if self.solver.as_ref().map(|it| &it.trace.moves[..]) != best.map(Solution::moves) {
            self.solver = best.map(|it| {
                Listed::new(Owner::Solver, "The solver's best", it.into(), entry.board())
            });
        }
    }

    fn read(&mut self, before: Option<&Entry>, entry: &Arc<Entry>) {
        let level = &entry.level;
        let same_board = before.filter(|it| it.id == entry.id && it.board() == entry.board());
        if same_board.is_some_and(|before| before.level.records().eq(level.records())) {
            return;
        }
        self.pasted.take_if(|pasted| same_board.is_none() || is_stored(level, &pasted.trace));
        self.chosen = match same_board {
            // The author's own solution stays the one that is examined, while it still is one.
            None => self.chosen.filter(|&owner| {
                let still_solves = |record: Record<'_>| {
                    Owner::Level(record.place) == owner && solves(&level.board, record.moves)
                };
                before.is_some_and(|it| it.id == entry.id) && level.records().any(still_solves)
            }),
            // What has just been kept, renamed or brought back is what the user is looking at.
            Some(before) => {
                let old = || before.level.records().map(|it| (it.title, it.moves));
                let is_new =
                    |record: &Record<'_>| old().all(|it| it != (record.title, record.moves));
                level.records().find(is_new).map(|record| Owner::Level(record.place))
            }
        };
        let lengths = level.records().map(|it| run_length::expanded_len(it.moves).unwrap_or(0));
        let is_long = lengths.fold(0, usize::saturating_add) > MAX_MOVES_AT_ONCE;
        self.records.follow(is_long.then(|| Arc::clone(entry)));
        if !is_long {
            self.records.value = replay_records(level);
        }
    }

    /// The solver's is left out where it only repeats a record.
    pub fn listed(&self) -> impl Iterator<Item = &Listed> {
        let records = &self.records.value;
        let is_new =
            |solver: &&Listed| records.iter().all(|it| it.trace.moves != solver.trace.moves);
        records.iter().chain(self.solver.iter().filter(is_new)).chain(&self.pasted)
    }

    pub fn get(&self, owner: Owner) -> Option<&Listed> {
        self.listed().find(|listed| listed.owner == owner)
    }

    /// In a tie, the one that is listed first.
    pub fn best(&self, measure: Measure) -> Option<&Listed> {
        self.listed().filter(|it| it.trace.is_solved()).min_by_key(|it| it.score.rank(measure))
    }

    /// The one to replay: the one that was chosen, or else the best.
    pub fn shown(&self) -> Option<&Listed> {
        self.chosen.and_then(|owner| self.get(owner)).or_else(|| self.best(self.measure))
    }

    /// That one's moves, if they win.
    pub fn shown_solution(&self) -> Option<&Arc<Solution>> {
        self.shown()?.solution.as_ref()
    }

    pub fn choose(&mut self, owner: Option<Owner>) {
        self.chosen = owner;
    }

    /// Chooses these moves, and lists them for now if they are not listed.
    pub fn choose_pasted(&mut self, trace: Trace, board: &Board) {
        let listed = self.listed().find(|it| it.owner != Owner::Solver && it.trace == trace);
        self.chosen = Some(listed.map_or(Owner::Clipboard, |listed| listed.owner));
        if self.chosen == Some(Owner::Clipboard) {
            self.list_unkept("Pasted, not kept", trace, board);
        }
    }

    /// Lists moves until the board changes, in the place of any that were pasted.
    pub fn list_unkept(&mut self, title: &str, trace: Trace, board: &Board) {
        self.pasted = Some(Listed::new(Owner::Clipboard, title, trace, board));
    }

    pub fn has_record(&self, moves: &[Move]) -> bool {
        self.own_records().any(|it| it.trace.ending != Ending::Blocked && it.trace.moves == moves)
    }

    fn own_records(&self) -> impl Iterator<Item = &Listed> {
        self.records.value.iter().filter(|it| !it.is_sent)
    }

    pub fn is_busy(&self) -> bool {
        self.records.is_pending()
    }

    /// Stores a person's solution if it beats the level's records by either measure. Where the solver's
    /// solution is proved, it has to match that too. An unproved one may have come from this very game.
    pub fn keep_if_best(&self, document: &mut Document, title: &str, trace: &Trace) -> bool {
        let solver = self.solver.as_ref().filter(|_| self.is_proved);
        let score = Score::of(&trace.moves);
        let is_best = |measure: Measure| {
            let rank = score.rank(measure);
            let mut records = self.own_records().filter(|it| it.trace.is_solved());
            records.all(|record| rank < record.score.rank(measure))
                && solver.is_none_or(|it| rank[..2] <= it.score.rank(measure)[..2])
        };
        trace.is_solved() && Measure::BOTH.into_iter().any(is_best) && keep(document, title, trace)
    }
}

fn is_stored(level: &Level, trace: &Trace) -> bool {
    let lurd = trace.to_string();
    level.own_records().any(|record| are_same_moves(record.moves, &lurd))
}

/// Stores moves with the level, and says whether they were new to it.
pub fn keep(document: &mut Document, title: &str, trace: &Trace) -> bool {
    let is_new = !trace.moves.is_empty() && !is_stored(document.level(), trace);
    if is_new {
        document.edit_level(None, |level| level.add_record(title, trace.to_string()));
    }
    is_new
}
