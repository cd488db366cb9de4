//! Keeping the pushes of some moves on a board that has changed, and finding the walks between them again.

use super::{Board, Direction, Move, Position, PushAt, Solution};

/// Moves that are being made on a changed board.
pub struct Rewalk {
    pub board: Board,
    pub moves: Vec<Move>,
}

/// The direction and the number of steps from one cell to another in its row or column.
fn line(from: Position, to: Position) -> Option<(Direction, usize)> {
    let offset = (to.row.cmp(&from.row) as isize, to.column.cmp(&from.column) as isize);
    Some((Direction::ALL.into_iter().find(|step| step.offset() == offset)?, from.distance(to)))
}

impl Rewalk {
    pub fn on(board: &Board) -> Self {
        Self { board: board.clone(), moves: Vec::new() }
    }

    /// Makes the pushes of `moves`, which were made from `start`. `image` gives the cell that each
    /// old one has become. An old walk is kept wherever it is still possible. Gives the old cell on
    /// which the moves end, or `None` if a push cannot be made.
    pub fn follow(
        &mut self,
        start: Position,
        moves: &[Move],
        image: &dyn Fn(Position) -> Position,
    ) -> Option<Position> {
        let (mut player, mut walk) = (start, vec![image(start)]);
        for made in moves {
            player = made.end(player);
            let (from, to) = (image(player), image(player.neighbour(made.direction)));
            // A push across a row or column that has been deleted is needed no more.
            if made.pushes && from != to {
                let is_on_board = self.board.contains(from) && self.board.contains(to);
                let (direction, steps) = is_on_board.then(|| line(from, to))??;
                self.walk(&walk, PushAt { from, direction }.behind())?;
                (0..steps).try_for_each(|_| self.step(direction, true))?;
                walk.clear();
            }
            walk.push(image(player));
        }
        // The walk after the last push is made if it can be, but nothing depends on it.
        if moves.last().is_some_and(|last| !last.pushes) {
            self.walk(&walk, image(player));
        }
        Some(player)
    }

    /// Walks the shortest way to a push, and makes it.
    pub fn push(&mut self, push: PushAt) -> Option<()> {
        self.walk(&[], push.behind())?;
        self.step(push.direction, true)
    }

    /// Goes to a cell by the `old` cells if they lead there from the player, and else the shortest way.
    fn walk(&mut self, old: &[Position], to: Position) -> Option<()> {
        let step = |pair: &[Position]| {
            Direction::ALL
                .into_iter()
                .find(|&it| self.board.walk_from(pair[0], it) == Some(pair[1]))
        };
        let has_same_ends = old.first().copied() == self.board.player() && old.last() == Some(&to);
        let kept: Option<Vec<Direction>> =
            has_same_ends.then(|| old.windows(2).map(step).collect()).flatten();
        let steps = kept.or_else(|| self.board.walk_to(to))?;
        steps.into_iter().try_for_each(|direction| self.step(direction, false))
    }

    fn step(&mut self, direction: Direction, pushes: bool) -> Option<()> {
        self.board.step(direction).filter(|it| it.pushes == pushes).map(|it| self.moves.push(it))
    }
}

impl Solution {
    /// This solution of `old`, with the same pushes on `new`, if they can be made there and win.
    pub(crate) fn rewalked(&self, old: &Board, new: &Board) -> Option<Self> {
        let mut rewalk = Rewalk::on(new);
        rewalk.follow(old.player()?, self.moves(), &|at| at)?;
        Self::replay(new, rewalk.moves.iter().map(|made| made.direction)).ok()
    }
}
