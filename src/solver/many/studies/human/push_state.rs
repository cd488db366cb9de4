//! Push states: positions in which walking is free, given by the boxes and the player's region.

use crate::level::{Board, Direction, Position};
use crate::solver::grid::{Grid, Push, Square, Way};
use crate::solver::lone_box::{NEVER, steps_with_jumps};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::steps::{all_destinations, steps_to};
use crate::solver::many::position::table::{Node, Table, hash_of};

pub(super) type PushState<const W: usize> = Node<W, ()>;
pub(super) type PushStates<const W: usize> = Table<W, (), 1>;

/// The walls and targets, and the moves that they allow.
pub(super) struct Floor<'a, const W: usize> {
    pub grid: &'a Grid,
    pub squares: Bits<W>,
    pub targets: Bits<W>,
    live: Bits<W>,
    /// For each direction, the squares with floor beyond them.
    pullable: [Bits<W>; 4],
}

impl<'a, const W: usize> Floor<'a, W> {
    pub fn new(grid: &'a Grid, targets: &[Square]) -> Self {
        let distances =
            steps_with_jumps(grid, Way::Pull, targets.iter().map(|&target| (target, 0)));
        let squares: Bits<W> = grid.floor().collect();
        Self {
            grid,
            squares,
            pullable: Direction::ALL
                .map(|it| squares & squares.shifted(it.opposite(), grid.stride())),
            targets: targets.iter().copied().collect(),
            live: grid.floor().filter(|&square| distances[square] != NEVER).collect(),
        }
    }

    pub fn live_squares(&self) -> usize {
        self.live.count()
    }

    #[inline]
    pub fn state(&self, boxes: Bits<W>, player: Square) -> PushState<W> {
        PushState {
            boxes,
            region: Bits::only(player).flooded(&(self.squares - boxes), self.grid),
            note: (),
        }
    }

    /// The number of the state with these boxes and this player. A new state gets the next number.
    #[inline]
    pub fn number(&self, states: &mut PushStates<W>, boxes: Bits<W>, player: Square) -> u32 {
        let hash = hash_of(&boxes);
        let known = states.find(hash, &boxes, player);
        known.unwrap_or_else(|| states.add(hash, self.state(boxes, player)))
    }

    /// The solved board, once for each region that the player can end in.
    pub fn endings(&self) -> PushStates<W> {
        let mut endings = PushStates::new();
        for player in (self.squares - self.targets).squares() {
            self.number(&mut endings, self.targets, player);
        }
        endings
    }

    /// Calls `visit` with each push that does not plainly lose, and the boxes after it.
    #[inline]
    pub fn for_each_push(&self, state: &PushState<W>, mut visit: impl FnMut(Push, Bits<W>)) {
        let PushState { boxes, region, .. } = *state;
        let ends =
            all_destinations(self.grid.stride(), Way::Push, &[self.live; 4], (&boxes, &region));
        for (push, _) in steps_to(self.grid, Way::Push, ends) {
            let pushed = boxes.after(push);
            if !self.freezes_a_block(&pushed, push.to) {
                visit(push, pushed);
            }
        }
    }

    /// Calls `visit` with each push that can have led here, and the boxes and the player before it.
    #[inline]
    pub fn for_each_pull(
        &self,
        state: &PushState<W>,
        mut visit: impl FnMut(Push, Bits<W>, Square),
    ) {
        let PushState { boxes, region, .. } = state;
        let ends = all_destinations(self.grid.stride(), Way::Pull, &self.pullable, (boxes, region));
        for (Push { from, to }, player) in steps_to(self.grid, Way::Pull, ends) {
            visit(Push { from: to, to: from }, boxes.toggled(from).toggled(to), player);
        }
    }

    /// Whether the box on `square` is in a 2×2 block of walls and boxes that has a box off target.
    #[inline]
    fn freezes_a_block(&self, boxes: &Bits<W>, square: Square) -> bool {
        let is_filled = |it: Square| boxes.has(it) || !self.squares.has(it);
        (0..4).any(|turn| {
            let (one, other) = (Direction::ALL[turn], Direction::ALL[(turn + 1) % 4]);
            let (beside, across) = (self.grid.next(square, one), self.grid.next(square, other));
            is_filled(beside) && is_filled(across) && {
                let corner = if self.squares.has(beside) {
                    self.grid.next(beside, other)
                } else {
                    self.grid.next(across, one)
                };
                is_filled(corner)
                    && [square, beside, across, corner]
                        .into_iter()
                        .any(|it| boxes.has(it) && !self.targets.has(it))
            }
        })
    }
}

/// The pushes that the player can make on `board`, other than those that plainly lose.
pub fn likely_pushes<const W: usize>(grid: &Grid, board: &Board) -> Vec<Push> {
    let squares = |cells: &mut dyn Iterator<Item = Position>| -> Vec<Square> {
        cells.filter_map(|at| grid.floor_square(at)).collect()
    };
    let floor = Box::new(Floor::<W>::new(grid, &squares(&mut board.targets())));
    let (boxes, mut pushes) = (squares(&mut board.boxes()).into_iter().collect(), Vec::new());
    if let Some(player) = board.player().and_then(|at| grid.floor_square(at)) {
        floor.for_each_push(&floor.state(boxes, player), |push, _| pushes.push(push));
    }
    pushes
}
