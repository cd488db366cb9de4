//! Where one box can be taken while the others stand still, under any rules.

use rustc_hash::FxHashMap;

use super::stage::{Square, Stage};
use crate::level::{Board, Direction, Floor, Ground, Letter, Position, try_step};

/// On a huge board the search ends after so many positions, or the window would hang.
const MAX_POSITIONS: usize = 500_000;

/// The squares of the box and of the player.
type Place = (Square, Square);

/// The stage with one of its boxes on another square.
struct Moved<'a> {
    stage: &'a Stage,
    from: Square,
    to: Square,
}

impl Ground for Moved<'_> {
    type Place = Square;

    fn next(&self, at: Square, direction: Direction) -> Option<Square> {
        Ground::next(self.stage, at, direction)
    }

    fn floor_at(&self, at: Square) -> Floor {
        self.stage.floor_at(at)
    }

    fn has_box_at(&self, at: Square) -> bool {
        at == self.to || at != self.from && self.stage.has_box_at(at)
    }

    fn is_covered(&self, letter: Letter, player: Square) -> bool {
        self.stage.plates(letter).iter().all(|&at| at == player || self.has_box_at(at))
    }
}

pub struct Carries {
    /// For each position that was reached, the one before it and the step from that.
    reached: FxHashMap<Place, Option<(Place, Direction)>>,
    /// For each cell that the box gets to, the first position with it there.
    ends: FxHashMap<Position, Place>,
}

impl Carries {
    /// By breadth-first search. A hole that the box can be pushed into is among its cells.
    pub fn of(board: &Board, the_box: Position) -> Option<Self> {
        let stage = Stage::new(board);
        let start = (
            stage.square(the_box),
            stage.square(board.player().filter(|_| board.has_box(the_box))?),
        );
        let (mut reached, mut ends) = (FxHashMap::from_iter([(start, None)]), FxHashMap::default());
        let (mut queue, mut done) = (vec![start], 0);
        while let Some(&place @ (at, player)) = queue.get(done).filter(|_| done < MAX_POSITIONS) {
            done += 1;
            ends.entry(stage.position(at)).or_insert(place);
            let ground = Moved { stage: &stage, from: start.0, to: at };
            for direction in
                Direction::ALL.into_iter().filter(|_| stage.floor_at(at) != Floor::Hole)
            {
                let next = match try_step(&ground, player, direction) {
                    Some((made, end)) if !made.pushes => (at, end),
                    Some((_, end)) if ground.next(player, direction) == Some(at) => (end, at),
                    _ => continue,
                };
                reached.entry(next).or_insert_with(|| {
                    queue.push(next);
                    Some((place, direction))
                });
            }
        }
        Some(Self { reached, ends })
    }

    /// Whether the search came to its end, so that the box gets to no other cells.
    pub fn is_complete(&self) -> bool {
        self.reached.len() < MAX_POSITIONS
    }

    /// The box's own cell included, in reading order.
    pub fn cells(&self) -> Vec<Position> {
        let mut cells: Vec<Position> = self.ends.keys().copied().collect();
        cells.sort_unstable();
        cells
    }

    /// The fewest moves that take the box to a cell.
    pub fn steps_to(&self, to: Position) -> Option<Vec<Direction>> {
        let back = std::iter::successors(self.reached[self.ends.get(&to)?], |(before, _)| {
            self.reached[before]
        });
        let mut steps: Vec<Direction> = back.map(|(_, step)| step).collect();
        steps.reverse();
        Some(steps)
    }
}
