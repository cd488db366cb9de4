//! Whether a box can get to an exit of a relaxed level without waste.

use super::waste::Waste;
use crate::level::Direction;
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;

#[derive(Clone)]
pub struct Exits<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    way: Way,
    pub squares: Bits<W>,
    /// For each direction, the squares that a box can leave that way without waste.
    thrifty: [Bits<W>; 4],
    /// The squares of the box that are yet to be left, each with that of the player.
    pending: Vec<(Square, Option<Square>)>,
}

impl<'a, const W: usize> Exits<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, waste: &Waste, squares: Bits<W>) -> Self {
        let thrifty = Direction::ALL.map(|direction| {
            layout.floor.squares().filter(|&from| waste.of(from, direction) == 0).collect()
        });
        Self { layout, way: waste.way, squares, thrifty, pending: Vec::new() }
    }

    /// If the box on `start` can leave while the others stand still: the player's region without it.
    pub fn leave(&mut self, boxes: &Bits<W>, start: Square, region: &Bits<W>) -> Option<Bits<W>> {
        let (layout, way, grid) = (self.layout, self.way, self.layout.grid);
        let open = layout.floor - boxes.toggled(start);
        let can_start = |direction: Direction| {
            self.thrifty[direction as usize].has(start)
                && region.has(grid.next(start, way.side(direction)))
                && open.has(grid.next(start, direction))
        };
        if self.squares.is_empty() || !Direction::ALL.into_iter().any(can_start) {
            return None;
        }
        let room = layout.flood(region.toggled(start), &open);
        let steps = Direction::ALL.map(|direction| {
            let before = layout.shift(&room, direction.opposite());
            let for_player = match way {
                Way::Push => layout.shift(&room, direction),
                Way::Pull => layout.shift(&before, direction.opposite()),
            };
            self.thrifty[direction as usize] & before & for_player
        });
        (self.could_leave(start, &steps) && self.can_leave((start, region), &room, &steps))
            .then_some(room)
    }

    /// Whether it could leave by `steps` if it were never in the player's way. That is quick to tell.
    fn could_leave(&self, start: Square, [left, up, right, down]: &[Bits<W>; 4]) -> bool {
        let (layout, mut reached) = (self.layout, Bits::only(start));
        while (reached & self.squares).is_empty() {
            let before = reached;
            reached = reached | layout.shift(&(reached & *left), Direction::Left);
            reached = reached | layout.shift(&(reached & *up), Direction::Up);
            reached = reached | layout.shift(&(reached & *right), Direction::Right);
            reached = reached | layout.shift(&(reached & *down), Direction::Down);
            if reached == before {
                return false;
            }
        }
        true
    }

    /// `room` is the floor that the box and the player have between them.
    fn can_leave(
        &mut self,
        (start, region): (Square, &Bits<W>),
        room: &Bits<W>,
        steps: &[Bits<W>; 4],
    ) -> bool {
        let (layout, way, grid) = (self.layout, self.way, self.layout.grid);
        let (narrows, mut seen) = (layout.narrows(room), [Bits::<W>::EMPTY; 4]);
        self.pending.clear();
        self.pending.push((start, None));
        while let Some((square, player)) = self.pending.pop() {
            let mut region =
                player.map_or(Some(*region), |_| (!narrows.has(square)).then_some(*room));
            for direction in Direction::ALL {
                let (to, side) = (grid.next(square, direction), way.side(direction));
                let flood = || layout.flood(player.into_iter().collect(), &room.toggled(square));
                let stand = grid.next(square, side);
                if steps[direction as usize].has(square)
                    && !seen[direction as usize].has(to)
                    && (player == Some(stand) || region.get_or_insert_with(flood).has(stand))
                {
                    if self.squares.has(to) {
                        return true;
                    }
                    seen[direction as usize].toggle(to);
                    self.pending.push((to, Some(grid.next(to, side))));
                }
            }
        }
        false
    }
}
