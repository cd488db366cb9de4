//! Playing backwards: from the solved board, the player pulls boxes.

use super::log::{HERE, Logged, join_turns};
use super::playthrough::Held;
use super::timeline::Timeline;
use crate::insight::Pulls;
use crate::level::{Board, Direction, Move, Position, Solution, Symmetry};

pub struct BackwardGame {
    /// The level's own board, and that with every box on a target.
    level: Board,
    solved: Board,
    board: Board,
    /// What each key or click did, as the moves that it took back.
    done: Vec<Vec<Move>>,
    undone: Vec<Vec<Move>>,
    /// The last turn, running backwards.
    timeline: Timeline,
    held: Option<Held>,
}

impl BackwardGame {
    /// It needs only a target, and floor beside that.
    fn new(level: &Board) -> Option<Self> {
        let mut solved = level.clone();
        for at in level.positions().filter(|&at| !level.is_wall(at)) {
            solved.set(at, level.cell(at).with_box(level.is_target(at)));
        }
        let beside_targets =
            level.targets().flat_map(|at| Direction::ALL.map(|side| at.neighbour(side)));
        let area = level.player_area();
        let player = level.player().into_iter().chain(beside_targets).find(|&at| {
            solved.cell(at).is_free() && (level.player().is_none() || area[level.index(at)])
        });
        solved.place_player(player.filter(|_| level.target_count() > 0)?);
        let timeline = Timeline::new(solved.clone(), Vec::new());
        Some(Self {
            level: level.clone(),
            board: solved.clone(),
            solved,
            done: Vec::new(),
            undone: Vec::new(),
            timeline,
            held: None,
        })
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn held(&self) -> Option<&Held> {
        self.held.as_ref()
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn pulls(&self) -> usize {
        self.done.iter().flatten().filter(|made| made.pushes).count()
    }

    /// The way back to the solved board.
    pub fn solution(&self) -> Option<Solution> {
        let steps =
            self.done.iter().flatten().skip_while(|made| !made.pushes).map(|made| made.direction);
        Solution::replay(&self.board, steps.collect::<Vec<Direction>>().into_iter().rev()).ok()
    }

    pub fn animate(&mut self, seconds: f64, speed: f64) {
        self.timeline.hurry(seconds, speed);
    }

    pub fn let_go(&mut self) {
        self.held = None;
    }

    /// Steps to a free cell. If it `pulls`, a box behind the player comes along.
    pub fn walk(&mut self, direction: Direction, pulls: bool) {
        let behind = self.board.player().unwrap_or_default().neighbour(direction.opposite());
        self.play([Move {
            direction: direction.opposite(),
            pushes: pulls && self.board.has_box(behind),
        }]);
    }

    /// Walks to a cell, picks a box, or pulls the picked box there. Says whether that was possible.
    pub fn click(&mut self, at: Position) -> bool {
        let held = self.held.take().map(|held| held.at);
        if let Some(pulls) = Pulls::of(&self.board, at) {
            self.held = (held != Some(at)).then(|| Held { at, range: pulls.cells().collect() });
            return true;
        }
        let steps = match held {
            Some(the_box) => Pulls::of(&self.board, the_box).and_then(|pulls| pulls.steps_to(at)),
            None => self.board.walk_to(at).map(|walk| {
                walk.into_iter()
                    .map(|step| Move { direction: step.opposite(), pushes: false })
                    .collect()
            }),
        };
        match steps {
            Some(steps) => drop(self.play(steps)),
            // A solution may end with the player anywhere, so before the first pull it can jump.
            None if held.is_none() && self.pulls() == 0 && self.solved.cell(at).is_free() => {
                self.start_on(at)
            }
            None => return false,
        }
        true
    }

    fn start_on(&mut self, at: Position) {
        self.solved.place_player(at);
        (self.board, self.done, self.undone) = (self.solved.clone(), Vec::new(), Vec::new());
        self.timeline = Timeline::new(self.board.clone(), Vec::new());
    }

    /// Takes back these moves as one turn, as far as that is possible. Says how many those were.
    fn play(&mut self, moves: impl IntoIterator<Item = Move>) -> usize {
        let mut board = self.board.clone();
        let take_back = |made: Move| {
            let player = board.player()?;
            let has_box = !made.pushes || board.has_box(player.neighbour(made.direction));
            (has_box && board.cell(player.neighbour(made.direction.opposite())).is_free())
                .then(|| board.take_back(made))?;
            Some(made)
        };
        let turn: Vec<Move> = moves.into_iter().map_while(take_back).collect();
        let count = turn.len();
        if count > 0 {
            self.undone = vec![turn];
            self.redo();
        }
        count
    }

    pub fn redo(&mut self) {
        let Some(turn) = self.undone.pop() else { return };
        turn.iter().for_each(|&made| self.board.take_back(made));
        self.timeline = Timeline::new(self.board.clone(), turn.iter().rev().copied().collect());
        self.timeline.jump_to(usize::MAX);
        self.timeline.head_for(0);
        self.done.push(turn);
    }

    pub fn restart(&mut self) {
        (0..self.done.len()).for_each(|_| self.undo());
    }

    pub fn undo(&mut self) {
        let Some(turn) = self.done.pop() else { return };
        for made in turn.iter().rev() {
            self.board.step(made.direction);
        }
        self.timeline = Timeline::new(self.board.clone(), Vec::new());
        self.undone.push(turn);
    }
}

/// The log begins with the row and the column that the player started on.
impl Logged for BackwardGame {
    const FOLDER: &str = "games-backwards";

    fn from_log(level: &Board, log: &str, symmetry: Symmetry) -> Option<Self> {
        let (mut game, mut words) = (Self::new(level)?, log.split(' '));
        let before = symmetry.inverse().board(level);
        let mut number = || words.next()?.parse().ok();
        let start = number().zip(number()).map(|(row, column)| Position::new(row, column));
        let start = start.filter(|&at| before.contains(at));
        let start = start.map(|at| symmetry.position(at, before.rows(), before.columns()));
        let Some(start) = start.filter(|&at| game.solved.cell(at).is_free()) else {
            return Some(game);
        };
        game.start_on(start);
        let mut here = usize::MAX;
        for word in words {
            let made = |sign: char| {
                Some(Move {
                    direction: symmetry.direction(Direction::from_letter(sign)?),
                    pushes: sign.is_uppercase(),
                })
            };
            if word == HERE {
                here = game.done.len();
            } else if game.play(word.chars().map_while(made)) < word.len() {
                break;
            }
        }
        (here..game.done.len()).for_each(|_| game.undo());
        game.timeline.jump_to(0);
        Some(game)
    }

    fn log(&self) -> String {
        let Position { row, column } = self.solved.player().unwrap_or_default();
        let word = |turn: &Vec<Move>| turn.iter().map(Move::to_string).collect();
        format!(
            "{row} {column} {}",
            join_turns(self.done.iter().map(word), self.undone.iter().rev().map(word))
        )
    }

    fn level(&self) -> &Board {
        &self.level
    }

    fn moves_at_stake(&self) -> usize {
        self.done.iter().map(Vec::len).sum()
    }
}
