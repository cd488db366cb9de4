//! A level being played, forwards or backwards: the moves so far, and their own undo.
//!
//! Backwards, the game starts from the solved board, and each of its moves is one that is taken back.

use super::lines::{Line, Lines};
use super::route;
use super::stride::Stride;
use super::timeline::Timeline;
use crate::insight::Pulls;
use crate::level::{
    Board, Direction, Measure, Move, Position, Puzzle, Solution, Symmetry, is_won, lurd_of,
};
use crate::solver::grid::Way;

/// Taking over from a longer replay is undone in one step, not move by move.
const MAX_SINGLE_TURNS: usize = 100_000;

/// In a game's log: a restart, and the point up to which turns have been undone.
const RESTART: &str = "restart";
const HERE: &str = "here";
/// Begins the cell that a game backwards starts from, which the level does not fix.
const START: char = '@';
/// Ends the moves of a line that was left, before the cell that it starts from.
const LINE: char = '/';

/// What one key or click did.
enum Turn {
    Moves(Vec<Move>),
    /// With the moves that it threw away.
    Restart(Vec<Move>),
    /// Of the player on the solved board, from one cell to another.
    Jump([Position; 2]),
}

/// A box that has been clicked, and the cells that it can be taken to.
pub struct Held {
    pub at: Position,
    pub range: Vec<Position>,
    /// The cell that it is being dragged over.
    pub over: Option<Position>,
}

pub struct Playthrough {
    pub way: Way,
    level: Board,
    /// Where the player stood before the first turn.
    start: Position,
    /// After all the moves made, which the timeline may not be showing yet.
    board: Board,
    moves: Vec<Move>,
    timeline: Timeline,
    pub held: Option<Held>,
    done: Vec<Turn>,
    undone: Vec<Turn>,
    lines: Lines,
    /// The box that was last pressed, until the button is let go.
    pressed: Option<Position>,
}

impl Playthrough {
    /// The game of a `log`, turned by `symmetry`. Where the level does not allow a move just as it was
    /// made, the turns up to the next restart are left out. `None` if it cannot be played this way.
    pub fn from_log(way: Way, level: &Board, log: &str, symmetry: Symmetry) -> Option<Self> {
        let board = match way {
            Way::Push => Puzzle::new(level).ok()?.board().clone(),
            Way::Pull => {
                route::solved_board(level.classic()?).filter(|_| level.other_game.is_none())?
            }
        };
        let (moves, held, done, undone, lines, pressed) = Default::default();
        let (start, timeline) = (board.player()?, Timeline::new(board.clone(), Vec::new()));
        let (level, first) = (level.clone(), board.clone());
        let mut game =
            Self { way, level, start, board, moves, timeline, held, done, undone, lines, pressed };
        let (rows, columns) = symmetry.size(first.rows(), first.columns());
        let cell_in = |word: &str| {
            let (row, column) = word.trim_start_matches(START).split_once(',')?;
            let at = Position::new(row.parse().ok()?, column.parse().ok()?);
            (at.row < rows && at.column < columns).then(|| symmetry.position(at, rows, columns))
        };
        let moves_in = |word: &str| -> Vec<Move> {
            symmetry.lurd(word).chars().map_while(Move::from_letter).collect()
        };
        let (mut here, mut is_on_course) = (usize::MAX, true);
        for word in log.split(' ') {
            match word {
                HERE => here = game.done.len(),
                RESTART => {
                    game.restart();
                    is_on_course = true;
                }
                _ if let Some((moves, start)) = word.split_once(LINE) => {
                    let (mut board, start) =
                        (first.clone(), cell_in(start).filter(|&at| first.cell(at).is_free()));
                    start.filter(|_| way == Way::Pull).inspect(|&at| board.place_player(at));
                    let (start, written) = (board.player()?, moves_in(moves).into_iter());
                    let moves = written.map_while(|made| try_move(way, &mut board, made)).collect();
                    game.lines.keep(Line { start, moves });
                }
                _ if word.contains(',') => {
                    is_on_course = cell_in(word).is_some_and(|at| game.jump_to(at));
                    if word.starts_with(START) {
                        (game.start, game.done) = (game.board.player()?, Vec::new());
                    }
                }
                _ if is_on_course => {
                    is_on_course = game.make(moves_in(word).into_iter()) == word.len()
                }
                _ => {}
            }
        }
        (here..game.done.len()).for_each(|_| game.undo());
        game.timeline.jump_to(game.timeline.playhead().goal());
        Some(game)
    }

    /// A word for every turn, done or undone, and for every line that was left. A jump is the row and column that it goes to.
    pub fn log(&self) -> String {
        let word = |turn: &Turn| match turn {
            Turn::Moves(moves) => lurd_of(moves),
            Turn::Restart(_) => RESTART.to_owned(),
            Turn::Jump([_, to]) => format!("{},{}", to.row, to.column),
        };
        let Position { row, column } = self.start;
        let has_turns = self.can_undo() || self.can_redo();
        let start = (self.way == Way::Pull && has_turns).then(|| format!("{START}{row},{column}"));
        let words = start.into_iter().chain(self.done.iter().map(word)).chain([HERE.to_owned()]);
        let line = |Line { start, moves }: &Line| {
            format!("{}{LINE}{},{}", lurd_of(moves), start.row, start.column)
        };
        let words = words.chain(self.undone.iter().rev().map(word));
        words.chain(self.lines.0.iter().map(line)).collect::<Vec<String>>().join(" ")
    }

    pub fn level(&self) -> &Board {
        &self.level
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The pushes so far, or backwards the pulls.
    pub fn pushes(&self) -> usize {
        Measure::Pushes.count(&self.moves)
    }

    pub fn is_won(&self) -> bool {
        self.way == Way::Push && is_won(&self.board, &self.moves)
    }

    /// The moves that would be lost if the game could not go on.
    pub fn moves_at_stake(&self) -> usize {
        if self.is_won() { 0 } else { self.moves.len() }
    }

    /// For a game backwards: the way from here to the solved board.
    pub fn way_back(&self) -> Option<Solution> {
        let first_pull = self.moves.iter().position(|made| made.pushes)?;
        Solution::replay(&self.board, self.moves[first_pull..].iter().rev().map(|it| it.direction))
            .ok()
    }

    /// For a game backwards that has pulled every box to where the level has it: the level's solution.
    pub fn solution_from_end(&self) -> Option<Solution> {
        (self.way == Way::Pull && self.board.cells() == self.level.cells()).then_some(())?;
        let (walk, rest) = (self.level.walk_to(self.board.player()?)?, self.way_back()?);
        Solution::replay(&self.level, walk.into_iter().chain(rest.directions())).ok()
    }

    /// The moves so far, and those that Redo would make before any restart.
    pub fn line(&self) -> Line {
        let ahead = self
            .undone
            .iter()
            .rev()
            .map_while(|it| if let Turn::Moves(moves) = it { Some(moves) } else { None });
        let jumped = self
            .done
            .iter()
            .rev()
            .find_map(|it| if let Turn::Jump([_, to]) = it { Some(*to) } else { None });
        Line {
            start: jumped.unwrap_or(self.start),
            moves: self.moves.iter().chain(ahead.flatten()).copied().collect(),
        }
    }

    /// The lines that were left, the latest first, each with its index and the moves that it shares with this one.
    pub fn other_lines(&self) -> Vec<(usize, &[Move], usize)> {
        let own = self.line();
        let others = self.lines.0.iter().enumerate().rev().filter(|(_, line)| !line.begins(&own));
        others.map(|(index, line)| (index, &line.moves[..], line.shared_with(&own))).collect()
    }

    /// Goes to the end of one of the other lines. This one joins them.
    pub fn switch_to(&mut self, index: usize) {
        let (Some(line), own) = (self.lines.0.get(index).cloned(), self.line()) else { return };
        let shared = line.shared_with(&own);
        self.seek(shared);
        if line.start != own.start {
            self.jump_to(line.start);
        }
        self.follow(&line.moves[shared..]);
        self.seek(usize::MAX);
    }

    /// Undoes or redoes until so many of the line's moves are made. A turn that holds that point is parted.
    pub fn seek(&mut self, count: usize) {
        while self.moves.len() > count {
            self.undo();
        }
        while self.moves.len() < count
            && let Some(Turn::Moves(turn)) = self.undone.last_mut()
        {
            let first: Vec<Move> = turn.drain(..turn.len().min(count - self.moves.len())).collect();
            self.undone.pop_if(|turn| matches!(turn, Turn::Moves(rest) if rest.is_empty()));
            self.undone.push(Turn::Moves(first));
            self.redo();
        }
        self.timeline.jump_to(self.timeline.playhead().goal());
    }

    pub fn step(&mut self, stride: Stride, is_forwards: bool) {
        let (mut stops, done) =
            (stride.stops(self.way, &self.line().moves).into_iter(), self.moves.len());
        let next =
            if is_forwards { stops.find(|&it| it > done) } else { stops.rfind(|&it| it < done) };
        self.seek(next.unwrap_or(done));
    }

    /// Makes a turn in the place of those that were undone, whose lines are kept. If it is the very
    /// turn that was undone last, the rest can still be redone.
    fn begin(&mut self, turn: Turn) {
        let is_redone =
            matches!((&turn, self.undone.last()), (Turn::Moves(a), Some(Turn::Moves(b))) if a == b);
        if !is_redone {
            if !self.undone.is_empty() || !matches!(turn, Turn::Moves(_)) {
                self.keep_undone_lines();
            }
            self.undone = vec![turn];
        }
        self.redo();
    }

    fn keep_undone_lines(&mut self) {
        let mut line = Line { moves: self.moves.clone(), ..self.line() };
        for turn in self.undone.iter().rev() {
            match turn {
                Turn::Moves(moves) => line.moves.extend(moves),
                Turn::Restart(_) => {
                    self.lines.keep(Line { moves: std::mem::take(&mut line.moves), ..line })
                }
                &Turn::Jump([_, to]) => line.start = to,
            }
        }
        self.lines.keep(line);
    }

    /// Makes each of these moves a turn, unless they are very many.
    fn follow(&mut self, moves: &[Move]) {
        let turn = if moves.len() > MAX_SINGLE_TURNS { moves.len() } else { 1 };
        moves.chunks(turn).for_each(|turn| _ = self.make(turn.iter().copied()));
    }

    pub fn animate(&mut self, seconds: f64, speed: f64) {
        self.timeline.hurry(seconds, speed);
    }

    /// Starts again and makes the first `done` of `moves`, each a turn. The rest can be redone.
    pub fn take_over(&mut self, moves: &[Move], done: usize) {
        self.restart();
        self.follow(moves);
        self.seek(done);
    }

    /// Takes these steps as one turn, as far as they are possible. Backwards, a box that is behind the
    /// player comes along if it `pulls`.
    pub fn walk(&mut self, steps: impl IntoIterator<Item = Direction>, pulls: bool) {
        let (mut board, way) = (self.board.clone(), self.way);
        self.make(steps.into_iter().map_while(|step| match way {
            Way::Push => board.step(step),
            Way::Pull => {
                let pushes = pulls && board.has_box(board.player()?.neighbour(step.opposite()));
                Some(Move::plain(step.opposite(), pushes))
            }
        }));
    }

    /// Makes these moves as one turn, as far as they are possible and the game is not won. Says how many.
    fn make(&mut self, moves: impl Iterator<Item = Move>) -> usize {
        let (mut board, mut is_over) = (self.board.clone(), self.is_won());
        let make = |written: Move| {
            let made = (!is_over).then(|| try_move(self.way, &mut board, written))??;
            is_over = self.way == Way::Push && made.pushes && board.is_solved();
            Some(made)
        };
        let turn: Vec<Move> = moves.map_while(make).collect();
        let count = turn.len();
        self.held = None;
        if count > 0 {
            self.begin(Turn::Moves(turn));
        }
        count
    }

    /// Walks to a cell, picks a box, or takes the picked box there. Says whether that was possible.
    pub fn click(&mut self, at: Position) -> bool {
        self.pressed = None;
        let (held, board) = (self.held.take().map(|held| held.at), &self.board);
        let is_possible = match (held, self.way) {
            _ if board.has_box(at) => {
                (self.pressed, self.held) = (Some(at), (held != Some(at)).then(|| self.hold(at)));
                Some(())
            }
            (None, _) => board.walk_to(at).map(|steps| self.walk(steps, false)),
            (Some(the_box), Way::Push) => {
                route::push(board, the_box, at).map(|it| self.walk(it, false))
            }
            (Some(the_box), Way::Pull) => board
                .classic()
                .and_then(|it| Pulls::of(it, the_box))
                .and_then(|it| it.steps_to(at))
                .map(|it| _ = self.make(it.into_iter())),
        };
        is_possible.is_some() || held.is_none() && self.jump_to(at)
    }

    fn hold(&self, at: Position) -> Held {
        let range = match self.way {
            Way::Push => route::push_range(&self.board, at),
            Way::Pull => self
                .board
                .classic()
                .and_then(|it| Pulls::of(it, at))
                .iter()
                .flat_map(Pulls::cells)
                .collect(),
        };
        Held { at, range, over: None }
    }

    /// Whether a box has been pressed, and the button is still down.
    pub fn is_dragging(&self) -> bool {
        self.pressed.is_some_and(|at| self.board.has_box(at))
    }

    pub fn drag_to(&mut self, over: Position) {
        let Some(at) = self.pressed.filter(|_| self.is_dragging()) else { return };
        let held = self.held.take().unwrap_or_else(|| self.hold(at));
        self.held = Some(Held { over: Some(over), ..held });
    }

    /// Takes a dragged box to where it is let go, and says whether that was possible.
    pub fn drop_box(&mut self) -> bool {
        self.pressed = None;
        let end =
            self.held.as_mut().and_then(|held| held.over.take().filter(|&over| over != held.at));
        match end {
            Some(at) if self.board.has_box(at) => self.held.take().is_none(),
            Some(at) => self.click(at),
            None => true,
        }
    }

    /// A solution may end with the player anywhere, so backwards it can jump before the first pull.
    fn jump_to(&mut self, at: Position) -> bool {
        let can_jump = self.way == Way::Pull && self.pushes() == 0 && self.board.cell(at).is_free();
        if can_jump {
            self.restart();
            self.begin(Turn::Jump([self.board.player().unwrap_or(at), at]));
        }
        can_jump
    }

    pub fn restart(&mut self) {
        if !self.moves.is_empty() {
            self.begin(Turn::Restart(self.moves.clone()));
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        let Some(turn) = self.done.pop() else { return };
        match &turn {
            Turn::Moves(moves) => self.go_back(moves.len()),
            Turn::Restart(moves) => {
                self.go_on(moves);
                self.timeline.jump_to(self.timeline.playhead().goal());
            }
            &Turn::Jump([from, _]) => self.place_player(from),
        }
        self.undone.push(turn);
    }

    pub fn redo(&mut self) {
        let Some(turn) = self.undone.pop() else { return };
        match &turn {
            Turn::Moves(moves) => self.go_on(moves),
            Turn::Restart(moves) => self.go_back(moves.len()),
            &Turn::Jump([_, to]) => self.place_player(to),
        }
        self.done.push(turn);
    }

    fn place_player(&mut self, at: Position) {
        self.board.place_player(at);
        self.timeline = Timeline::new(self.board.clone(), Vec::new());
    }

    fn go_on(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&made| _ = try_move(self.way, &mut self.board, made));
        self.moves.extend(moves);
        self.held = None;
        if self.way == Way::Push {
            return self.timeline.continue_with(moves);
        }
        // Backwards, the timeline holds only the last turn, and runs from its end to its start.
        self.timeline = Timeline::new(self.board.clone(), moves.iter().rev().copied().collect());
        self.timeline.jump_to(usize::MAX);
        self.timeline.head_for(0);
    }

    fn go_back(&mut self, count: usize) {
        let kept = self.moves.len() - count;
        for made in self.moves.drain(kept..).rev() {
            match self.way {
                Way::Push => self.board.take_back(made),
                Way::Pull => _ = self.board.step(made.direction),
            }
        }
        self.held = None;
        if self.way == Way::Pull {
            return self.timeline = Timeline::new(self.board.clone(), Vec::new());
        }
        // Only a single move is shown going backwards.
        self.timeline.jump_to(if count == 1 { kept + 1 } else { kept });
        self.timeline.head_for(kept);
    }
}

/// Makes a move or takes it back, and says what happened, if that was possible just as its letter has it.
fn try_move(way: Way, board: &mut Board, made: Move) -> Option<Move> {
    let (Way::Pull, Some(player)) = (way, board.player()) else {
        return board.step(made.direction).filter(|own| own.pushes == made.pushes);
    };
    let has_room = board.cell(player.neighbour(made.direction.opposite())).is_free();
    let is_possible = has_room && (!made.pushes || board.has_box(player.neighbour(made.direction)));
    is_possible.then(|| board.take_back(made)).map(|()| made)
}
