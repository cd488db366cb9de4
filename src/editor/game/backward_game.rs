//! Playing backwards: from the solved board, the player pulls boxes.

use super::playthrough::Held;
use super::timeline::Timeline;
use crate::editor::command::Command;
use crate::editor::desk::Outbox;
use crate::insight::Pulls;
use crate::level::{Board, Direction, Move, Position, Solution};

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
    pub fn new(level: &Board) -> Option<Self> {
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

    pub fn is_of(&self, level: &Board) -> bool {
        self.level == *level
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

    pub fn handle(&mut self, command: &Command, outbox: &mut Outbox) {
        let held = self.held.take().map(|held| held.at);
        match *command {
            Command::Walk(direction) | Command::WalkAway(direction) => {
                let player = self.board.player().unwrap_or_default();
                let pushes = *command == Command::Walk(direction)
                    && self.board.has_box(player.neighbour(direction.opposite()));
                if self.board.cell(player.neighbour(direction)).is_free() {
                    self.play(vec![Move { direction: direction.opposite(), pushes }]);
                }
            }
            Command::Press { at, erases: false } if !self.click(held, at) => {
                outbox.refuse("There is no way to get there.")
            }
            Command::Undo => self.undo(),
            Command::Redo if let Some(turn) = self.undone.pop() => self.take_back(turn),
            Command::Restart => (0..self.done.len()).for_each(|_| self.undo()),
            _ => {}
        }
    }

    /// Says whether it was possible.
    fn click(&mut self, held: Option<Position>, at: Position) -> bool {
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
            Some(steps) => self.play(steps),
            // A solution may end with the player anywhere, so before the first pull it can jump.
            None if held.is_none() && self.pulls() == 0 && self.solved.cell(at).is_free() => {
                self.solved.place_player(at);
                (self.board, self.done, self.undone) =
                    (self.solved.clone(), Vec::new(), Vec::new());
                self.timeline = Timeline::new(self.board.clone(), Vec::new());
            }
            None => return false,
        }
        true
    }

    fn play(&mut self, turn: Vec<Move>) {
        if !turn.is_empty() {
            self.undone.clear();
            self.take_back(turn);
        }
    }

    fn take_back(&mut self, turn: Vec<Move>) {
        turn.iter().for_each(|&made| self.board.take_back(made));
        self.timeline = Timeline::new(self.board.clone(), turn.iter().rev().copied().collect());
        self.timeline.jump_to(usize::MAX);
        self.timeline.head_for(0);
        self.done.push(turn);
    }

    fn undo(&mut self) {
        let Some(turn) = self.done.pop() else { return };
        for made in turn.iter().rev() {
            self.board.step(made.direction);
        }
        self.timeline = Timeline::new(self.board.clone(), Vec::new());
        self.undone.push(turn);
    }
}
