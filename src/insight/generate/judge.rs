//! Solving and rating the boards that a chain proposes.
//!
//! A large board can only be estimated, and a chain that climbs on estimates finds the boards that are
//! estimated worst. So a board gets a second look before it displaces its parent, and an audit, with
//! a long search and the real rating, before it is given out.

use std::time::Duration;

use super::change::ChangedBoard;
use super::design::Design;
use super::rooms::{idle_cells, in_rooms};
use super::score::{Scorer, guessed_signs, inherited_signs};
use super::searches::Searches;
use super::workspace::Workspace;
use super::{Aim, Refusal, Request, StartingPoint};
use crate::insight::difficulty::Rating;
use crate::level::{Board, Cell, Direction, Floor, Position, Puzzle, Solution};
use crate::solver::Engines;
use crate::solver::many::{self, StartLimits};
use crate::solver::problem::Problem;
use crate::solver::push_graph::NoGraph;
use crate::solver::{Outcome, Precedent, rules};

/// A search back from the targets stops here, after some tens of milliseconds.
const MAX_BACKWARD_WORK: usize = 2_000_000;
/// The exact search is limited by memory. The smaller limit is for when no proof is needed.
const MAX_EXACT_MIB: usize = 96;
const BRISK_EXACT_MIB: usize = 4;
const CELLS_IN_A_ROUND: f64 = 4_000.0;
/// On a larger board, solving for one box is faster than listing all its states backwards.
const MAX_CELLS_FOR_ONE_BOX: usize = 400;
/// A new level with more boxes than this is rarely proved in a moment.
const MAX_PROVED_BOXES: usize = 4;
/// The limit on a puzzle's graph, low because thousands have to be rated. An original that needs the
/// higher one leaves time for some hundreds of variations, which is still better than estimates.
const SMALL_GRAPH_WORDS: usize = 12_000;
const MIDDLING_GRAPH_WORDS: usize = 200_000;
/// For a large level, the work to find the original's solution, to find a variation's, and to shorten
/// that at the first look and at the second.
const FINDING_ORIGINAL: Duration = Duration::from_secs(5);
const FINDING: Duration = Duration::from_millis(15);
const FIRST_LOOK: Duration = Duration::from_millis(4);
const SECOND_LOOK: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// One search back from the targets also puts boxes and player where they need the most moves.
    Backward,
    /// The exact search solves the level with its boxes and player where they stand.
    Exact,
    /// The length is that of the best solution found quickly, and need not be the minimum.
    Estimate,
    /// The level is rated if its graph is small enough, and otherwise its difficulty is guessed.
    Rating,
}

pub(super) struct Judge<'a> {
    method: Method,
    request: &'a Request,
    pub workspace: Workspace,
    scorer: Scorer<'a>,
    max_words: usize,
    fixed_boxes: Vec<Position>,
    fixed_player: Option<Position>,
}

impl<'a> Judge<'a> {
    pub fn new(request: &'a Request) -> Self {
        let workspace = Workspace::of(&request.starting_point);
        let (board, is_fixed) = (workspace.original(), |at: &Position| !workspace.contains(*at));
        let boxes = if let StartingPoint::Nothing { boxes, .. } = request.starting_point {
            boxes
        } else {
            board.box_count()
        };
        let is_wide = workspace.board_cells() > MAX_CELLS_FOR_ONE_BOX;
        let is_new_and_large = board.player().is_none() && (is_wide || boxes > MAX_PROVED_BOXES);
        let method = match request.aim {
            Aim::Puzzle(_) => Method::Rating,
            Aim::Length if !board.is_classic() => Method::Exact,
            Aim::Length if boxes == 1 && is_wide || !workspace.frees_boxes() => Method::Exact,
            Aim::Length if is_new_and_large && !request.needs_proof => Method::Estimate,
            Aim::Length => Method::Backward,
        };
        let (fixed_boxes, fixed_player) =
            (board.boxes().filter(is_fixed).collect(), board.player().filter(is_fixed));
        Self {
            method,
            request,
            scorer: Scorer::new(request, boxes),
            max_words: SMALL_GRAPH_WORDS,
            workspace,
            fixed_boxes,
            fixed_player,
        }
    }

    /// Judges the starting board, if there is one and it is solvable, and suits the method to it. A
    /// large one is audited, with `polishing` as for its variations.
    pub fn judge_original(
        &mut self,
        polishing: Duration,
        searches: &mut Searches,
    ) -> Result<Option<Design>, Refusal> {
        let StartingPoint::Board { board, solution, .. } = &self.request.starting_point else {
            return Ok(None);
        };
        let puzzle = Puzzle::new(board).map_err(Refusal::Draft)?;
        let needs_proof = self.request.needs_proof && self.request.aim == Aim::Length;
        let outcome =
            searches.exact(board, if needs_proof { MAX_EXACT_MIB } else { BRISK_EXACT_MIB });
        if !outcome.is_proved() && self.method != Method::Rating {
            self.method = Method::Estimate;
        }
        let original = match outcome {
            _ if searches.cancel.is_cancelled() => None,
            Outcome::Unsolvable => None,
            Outcome::Solvable { .. } | Outcome::Unknown { .. } if needs_proof => {
                return Err(Refusal::TooLarge);
            }
            _ if self.method == Method::Rating
                && let Ok(rating) = searches.rate_briefly(puzzle, self.max_words) =>
            {
                self.rated(board, rating)
            }
            _ if self.method == Method::Rating
                && let Ok(rating) = searches.rate_briefly(puzzle, MIDDLING_GRAPH_WORDS) =>
            {
                self.max_words = MIDDLING_GRAPH_WORDS;
                self.rated(board, rating).map(|it| Design { is_large: true, ..it })
            }
            Outcome::Optimal(_) if self.method != Method::Rating => {
                self.solved(board, &outcome, None)
            }
            _ => match self.examine(
                board,
                outcome.solution().or(solution.as_ref()).cloned(),
                polishing,
                searches,
            ) {
                None if !searches.cancel.is_cancelled() => return Err(Refusal::NoSolution),
                examined => examined,
            },
        };
        let Some(original) = original else { return Ok(None) };
        self.scorer.measure_against(&original, &self.workspace);
        let max_moves = *self.request.moves.end();
        if self.method == Method::Backward
            && self.backward(board, searches).map_or(0, |it| it.moves)
                < original.moves.min(max_moves)
        {
            self.method = Method::Exact;
        }
        let can_start = self.method == Method::Rating || original.moves <= max_moves;
        Ok(can_start.then(|| self.scorer.appraised(original, &self.workspace)))
    }

    /// Whether a large original's variations have to be estimated, so that only safe changes are made.
    pub fn distrusts_variations(&self) -> bool {
        self.request.must_beat_original && self.max_words == SMALL_GRAPH_WORDS
    }

    pub fn places_pieces(&self) -> bool {
        self.method == Method::Backward
    }

    /// Judges a changed board, or gives `None` if it is of no use.
    pub fn judge(
        &self,
        changed: ChangedBoard,
        parent: Option<&Design>,
        searches: &mut Searches,
    ) -> Option<Design> {
        if self.places_pieces() {
            return self.backward(&changed.board, searches);
        }
        searches.rounds += changed.board.cells().len() as f64 / CELLS_IN_A_ROUND;
        // With the exact method, sealed floor stays until the end, since a change may open it again.
        let ChangedBoard { board, pulled } = changed;
        let board = if self.method == Method::Exact {
            board
        } else {
            self.workspace.without_holes(board)?
        };
        if parent.is_some_and(|it| it.board == board)
            || self.method == Method::Rating && self.workspace.has_slab(&board)
            || !self.keeps_solution(&board)
        {
            return None;
        }
        let puzzle = Puzzle::new(&board).ok().filter(|_| !board.is_solved())?;
        if self.method == Method::Rating {
            match searches.rate_briefly(puzzle, self.max_words) {
                Ok(rating) => return self.rated(&board, rating),
                Err(NoGraph::Unsolvable) => return None,
                Err(NoGraph::TooLarge | NoGraph::OutOfBudget) => {}
            }
        }
        let design = if self.method == Method::Exact {
            let outcome = Some(searches.exact(&board, MAX_EXACT_MIB)).filter(Outcome::is_proved)?;
            self.solved(&board, &outcome, None)
        } else {
            self.estimated(
                puzzle,
                pulled.iter().rev().map(|it| it.direction).collect(),
                parent,
                searches,
            )
        };
        design.filter(|it| self.method == Method::Rating || it.moves <= *self.request.moves.end())
    }

    fn keeps_solution(&self, board: &Board) -> bool {
        match &self.request.starting_point {
            StartingPoint::Board { board: original, keep, intended: Some(intended), .. }
                if keep.solution =>
            {
                intended.rewalked(original, board).is_some()
            }
            _ => true,
        }
    }

    /// Judges a large board by a quick solution. The `first` steps lead back to its parent's start.
    fn estimated(
        &self,
        puzzle: Puzzle<'_>,
        first: Vec<Direction>,
        parent: Option<&Design>,
        searches: &mut Searches,
    ) -> Option<Design> {
        let board = puzzle.board();
        let precedent = parent.and_then(|it| {
            Some(Precedent { board: it.board.clone(), solution: it.solution.clone()? })
        });
        // A box that is moved no farther from the targets seems to add moves only because the old solution puts it back.
        let is_idle_move = |parent: &Design| {
            parent.board.boxes().ne(board.boxes())
                && direct_pushes(&parent.board)
                    .zip(direct_pushes(board))
                    .is_some_and(|(before, now)| now <= before)
        };
        if self.request.must_beat_original && parent.is_some_and(is_idle_move) {
            return None;
        }
        let rest = precedent.iter().flat_map(|it| it.solution.directions());
        let found = Solution::replay(board, first.into_iter().chain(rest))
            .ok()
            .or_else(|| precedent.as_ref().and_then(|it| it.solution.rewalked(&it.board, board)))
            .or_else(|| searches.find(puzzle, precedent.as_ref(), FINDING).solution().cloned())?;
        let design = self.solved(
            board,
            &searches.shorten(Engines::Shortener, puzzle, found, FIRST_LOOK),
            parent,
        )?;
        if parent.is_none_or(|parent| design.merit <= parent.merit) {
            return Some(design);
        }
        self.solved(
            board,
            &searches.shorten(Engines::All, puzzle, design.solution?, SECOND_LOOK),
            parent,
        )
    }

    /// A design that has only a length so far.
    fn unappraised(board: Board, moves: usize) -> Design {
        let (solution, signs, difficulty, is_rated_unsolved, merit, is_fit, is_enough) =
            Default::default();
        Design {
            board,
            moves,
            solution,
            is_shortest: true,
            is_large: false,
            signs,
            difficulty,
            is_rated_unsolved,
            merit,
            is_fit,
            is_enough,
        }
    }

    /// The design of a board that has been searched, and not rated.
    fn solved(&self, board: &Board, outcome: &Outcome, parent: Option<&Design>) -> Option<Design> {
        let solution = outcome.solution()?;
        let is_variation = matches!(self.request.starting_point, StartingPoint::Board { .. });
        let inherited = parent.filter(|it| it.is_large && is_variation).and_then(|parent| {
            Some(inherited_signs(parent.signs?, parent.solution.as_ref()?, solution))
        });
        let design = Design {
            solution: Some(solution.clone()),
            is_shortest: outcome.is_proved(),
            is_large: matches!(self.method, Method::Estimate | Method::Rating),
            signs: (self.method == Method::Rating)
                .then(|| inherited.unwrap_or_else(|| guessed_signs(board, solution))),
            ..Self::unappraised(board.clone(), solution.len())
        };
        Some(self.scorer.appraised(design, &self.workspace))
    }

    /// The design of a board whose rating is complete.
    fn rated(&self, board: &Board, Rating { signs, solution, .. }: Rating) -> Option<Design> {
        let design = Design {
            solution: Some(solution?),
            signs: Some(signs),
            difficulty: Some(signs.difficulty()),
            ..Self::unappraised(board.clone(), signs.moves)
        };
        Some(self.scorer.appraised(design, &self.workspace))
    }

    fn backward(&self, board: &Board, searches: &mut Searches) -> Option<Design> {
        let targets: Vec<Position> = board.targets().collect();
        let limits = StartLimits {
            targets: &targets,
            is_open: &|at| self.workspace.contains(at),
            fixed_boxes: &self.fixed_boxes,
            fixed_player: self.fixed_player,
            max_moves: *self.request.moves.end(),
            max_work: MAX_BACKWARD_WORK,
        };
        let (start, mut placed) = (searches.farthest_start(board, &limits)?, board.clone());
        board.boxes().for_each(|at| placed.set(at, board.cell(at).with_box(false)));
        start.boxes.into_iter().for_each(|at| placed.set(at, board.cell(at).with_box(true)));
        placed.place_player(start.player);
        Some(self.scorer.appraised(Self::unappraised(placed, start.moves), &self.workspace))
    }

    /// Builds walls in the rooms that the design's solution never enters. That leaves it a solution, and
    /// makes none shorter, except on ice, where only a design that is rated again gets them. A large variation keeps its rooms, since it is only a small step from its original.
    pub fn without_rooms(&self, mut design: Design, searches: &mut Searches) -> Option<Design> {
        let is_variation = matches!(self.request.starting_point, StartingPoint::Board { .. });
        let is_safe =
            self.method == Method::Rating || !design.board.has_floor(|it| it == Floor::Ice);
        let may_build =
            self.workspace.frees_floor() && !(is_variation && design.is_large) && is_safe;
        let Some(solution) = design.solution.as_ref().filter(|_| may_build) else {
            return Some(design);
        };
        let rooms = in_rooms(&design.board, &idle_cells(&design.board, solution, &self.workspace));
        if rooms.is_empty() {
            return Some(design);
        }
        rooms.into_iter().for_each(|at| design.board.set(at, Cell::Wall));
        design.board = self.workspace.without_holes(design.board)?;
        if design.is_large || self.method != Method::Rating {
            return Some(design);
        }
        // The rating may come with another solution of that length, which leaves other floor unused.
        let rating =
            searches.rate_briefly(Puzzle::new(&design.board).ok()?, self.max_words).ok()?;
        let filled = self.without_rooms(self.rated(&design.board, rating)?, searches)?;
        // Filling earns nothing, or a small level in a solid block would beat one that uses the board.
        Some(Design { merit: filled.merit.min(design.merit), is_enough: false, ..filled })
    }

    /// The design as it can be given out, which may no longer be fit. A length that the backward
    /// search found is proved again. A large design is searched for the work of `polishing`, and is
    /// rated if the request depends on that.
    pub fn audit(
        &self,
        design: Design,
        polishing: Duration,
        searches: &mut Searches,
    ) -> Option<Design> {
        let design = self.without_rooms(design, searches)?;
        let board = self
            .workspace
            .without_holes(design.board.clone())
            .filter(|_| design.board != *self.workspace.original());
        let board = board.unwrap_or(design.board);
        match design.solution {
            None => {
                let proof = searches.exact(&board, 8 * MAX_EXACT_MIB);
                let proved = self.solved(&board, &proof, None);
                self.without_rooms(
                    proved.filter(|it| it.is_shortest && it.moves == design.moves)?,
                    searches,
                )
            }
            solution if design.is_large => self.examine(&board, solution, polishing, searches),
            solution => Some(Design { board, solution, ..design }),
        }
    }

    /// The audit of a large board, which may have a `known` solution.
    fn examine(
        &self,
        board: &Board,
        known: Option<Solution>,
        polishing: Duration,
        searches: &mut Searches,
    ) -> Option<Design> {
        let (puzzle, is_variation) = (
            Puzzle::new(board).ok()?,
            matches!(self.request.starting_point, StartingPoint::Board { .. }),
        );
        let needs_rating = is_variation || matches!(self.request.aim, Aim::Puzzle(Some(_)));
        let rating = if needs_rating { Some(searches.rate(puzzle)?) } else { None };
        // A search that starts afresh may come on a shorter plan than the chain has followed.
        let fresh = match &rating {
            Some(rating) => rating.solution.clone(),
            None => searches.find(puzzle, None, polishing).solution().cloned().and_then(|it| {
                searches.shorten(Engines::All, puzzle, it, polishing).solution().cloned()
            }),
        };
        let best = fresh.into_iter().chain(known).min_by_key(Solution::cost);
        let best =
            best.or_else(|| searches.find(puzzle, None, FINDING_ORIGINAL).solution().cloned())?;
        let mut design =
            self.solved(board, &searches.shorten(Engines::All, puzzle, best, polishing), None)?;
        design.difficulty = rating.as_ref().map(Rating::difficulty);
        design.is_rated_unsolved = rating.as_ref().is_some_and(|it| it.solution.is_none());
        design.signs = rating.map(|it| it.signs).or(design.signs);
        Some(self.scorer.appraised(design, &self.workspace))
    }

    /// Spends `work` on the solution of an audited design. `None` if it then turns out too short.
    pub fn finish(
        &self,
        design: Design,
        work: Duration,
        searches: &mut Searches,
    ) -> Option<Design> {
        let puzzle = Puzzle::new(&design.board).ok()?;
        let outcome = searches.shorten(Engines::All, puzzle, design.solution.clone()?, work);
        let (solution, is_shortest) = (outcome.solution()?.clone(), outcome.is_proved());
        let finished =
            Design { moves: solution.len(), solution: Some(solution), is_shortest, ..design };
        Some(self.scorer.appraised(finished, &self.workspace)).filter(|it| it.is_fit)
    }
}

fn direct_pushes(board: &Board) -> Option<usize> {
    let puzzle = Puzzle::new(board).ok()?;
    match puzzle.classic() {
        Some(classic) => many::direct_pushes(&Problem::new(classic).ok()?),
        None => Some(rules::direct_pushes(puzzle)),
    }
}
