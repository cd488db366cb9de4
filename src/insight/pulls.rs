//! Playing backwards. A step is given as the move that it takes back.

use crate::level::{ClassicBoard, Move, Position};
use crate::solver::grid::{Grid, Push, Square, Way};
use crate::solver::lone_box::LoneBox;
use crate::solver::sides::Sides;
use crate::solver::walker::Walker;

/// Where one box can be pulled while the others stay.
pub struct Pulls {
    grid: Grid,
    player: Square,
    range: LoneBox,
}

impl Pulls {
    /// `None` if there is no player, or no box on that cell.
    pub fn of(classic: ClassicBoard<'_>, the_box: Position) -> Option<Self> {
        let board = classic.board();
        let player = board.player().filter(|_| board.has_box(the_box))?;
        let is_floor: Vec<bool> =
            board.positions().map(|at| at == the_box || board.cell(at).is_free()).collect();
        let grid = Grid::new(board, &is_floor);
        let (sides, player) = (Sides::of_empty(&grid), grid.square(player));
        let range = LoneBox::around(&grid, &sides, Way::Pull, (grid.square(the_box), player), None);
        Some(Self { grid, player, range })
    }

    pub fn cells(&self) -> impl Iterator<Item = Position> {
        self.grid
            .floor()
            .filter(|&square| self.range.reaches(square))
            .map(|square| self.grid.position(square))
    }

    /// The steps with the fewest pulls that bring the box to a cell.
    pub fn steps_to(&self, to: Position) -> Option<Vec<Move>> {
        let Self { grid, range, .. } = self;
        let to = grid.square(self.cells().find(|&at| at == to)?);
        let (mut walker, mut player, mut steps) = (Walker::new(grid), self.player, Vec::new());
        for Push { from, to } in range.path(to)? {
            let (mut walk, direction) = (Vec::new(), grid.direction(from, to)?);
            walker.extend(&mut walk, player, to, |square| square != from)?;
            steps.extend(walk.into_iter().map(|step| Move::plain(step.opposite(), false)));
            steps.push(Move::plain(direction.opposite(), true));
            player = grid.next(to, direction);
        }
        Some(steps)
    }
}
