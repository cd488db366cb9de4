//! A place that moves smoothly along some number of steps, and the replay's controls on it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplayCommand {
    PlayOrPause,
    Step(isize),
    Seek(usize),
}

#[derive(Clone, Copy)]
pub struct Playhead {
    shown: f64,
    goal: usize,
    length: usize,
}

impl Playhead {
    pub fn new(length: usize) -> Self {
        Self { shown: 0.0, goal: 0, length }
    }

    pub fn length(self) -> usize {
        self.length
    }

    /// The steps behind it, the last of which may still be under way.
    pub fn done(self) -> usize {
        self.shown.ceil() as usize
    }

    /// The part of that step that is still to be shown, from 0 to 1.
    pub fn lag(self) -> f32 {
        (self.shown.ceil() - self.shown) as f32
    }

    pub fn goal(self) -> usize {
        self.goal
    }

    pub fn is_moving(self) -> bool {
        self.shown != self.goal as f64
    }

    /// Whether there are steps to come beyond the one under way.
    pub fn is_running(self) -> bool {
        self.goal > self.done()
    }

    pub fn has_left_start(self) -> bool {
        self.done() > 0 || self.goal > 0
    }

    pub fn head_for(&mut self, goal: usize) {
        self.goal = goal.min(self.length);
    }

    pub fn jump_to(&mut self, goal: usize) {
        self.head_for(goal);
        self.shown = self.goal as f64;
    }

    /// From its goal, it heads for `more` steps in the place of those that followed.
    pub fn continue_with(&mut self, more: usize) {
        *self = Self { shown: self.goal as f64, goal: self.goal + more, length: self.goal + more };
    }

    /// Goes up to `steps` nearer to the goal.
    pub fn advance(&mut self, steps: f64) {
        self.shown = (self.goal as f64).clamp(self.shown - steps, self.shown + steps);
    }

    pub fn handle(&mut self, command: ReplayCommand) {
        match command {
            ReplayCommand::Seek(steps) => self.jump_to(steps),
            ReplayCommand::Step(by) => {
                let from =
                    if self.goal.abs_diff(self.done()) > 1 { self.done() } else { self.goal };
                self.jump_to(from);
                self.head_for(from.saturating_add_signed(by));
            }
            ReplayCommand::PlayOrPause if self.is_running() => self.head_for(self.done()),
            ReplayCommand::PlayOrPause => {
                if self.done() == self.length {
                    self.jump_to(0);
                }
                self.head_for(usize::MAX);
            }
        }
    }
}
