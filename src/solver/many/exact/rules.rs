//! Which moves the exact search makes, and what each adds to the key.

use super::mailbox::{Mailbox, PostedState};
use super::symmetry::{Image, canonical};
use super::vicinity::Vicinity;
use crate::level::{Direction, Measure};
use crate::solver::grid::{Square, Way};
use crate::solver::lone_box::{NEVER, steps_with_jumps};
use crate::solver::many::bounds::matching;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use crate::solver::many::pruning::corral::boxes_to_push;
use crate::solver::many::pruning::deadlock;
use crate::solver::table::shard_of;

pub(super) struct Rules<'a, const W: usize> {
    pub layout: &'a Layout<'a, W>,
    pub vicinity: Option<Vicinity<W>>,
    pub measure: Measure,
    pub images: Vec<Image>,
    /// For each square, the pushes that a box there has ahead of it, less those behind it. A push
    /// lowers this by at most 2, which is what makes the search's keys never fall.
    potential: Vec<i64>,
}

impl<'a, const W: usize> Rules<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, measure: Measure, vicinity: Option<Vicinity<W>>) -> Self {
        let images = if vicinity.is_some() { Vec::new() } else { Image::all_of(layout) };
        // Prices can differ between goals that a symmetry swaps, so a symmetric level gets none.
        let [ahead, behind] = Way::BOTH.map(|way| steps_to_goals(layout, way, images.is_empty()));
        let potential = ahead.into_iter().zip(behind).map(|(ahead, behind)| {
            if ahead == NEVER || behind == NEVER { 0 } else { i64::from(ahead) - i64::from(behind) }
        });
        Self { layout, measure, vicinity, images, potential: potential.collect() }
    }

    /// The key of the state with which the search in this way begins.
    pub fn first_key(&self, way: Way) -> i64 {
        self.layout.origin(way).squares().map(|square| self.height(way, square)).sum()
    }

    #[inline(always)]
    fn height(&self, way: Way, square: Square) -> i64 {
        match way {
            Way::Push => self.potential[square],
            Way::Pull => -self.potential[square],
        }
    }

    #[inline(always)]
    pub fn admits(&self, boxes: &Bits<W>) -> bool {
        self.vicinity.as_ref().is_none_or(|vicinity| vicinity.admits(boxes))
    }

    /// Posts every useful push or pull by a player on one of `players`.
    #[inline(always)]
    pub fn post_moves(
        &self,
        way: Way,
        boxes: &Bits<W>,
        players: &Bits<W>,
        moves: u32,
        mailbox: &mut Mailbox<W>,
    ) {
        let grid = self.layout.grid;
        let destinations =
            |direction: Direction| self.layout.destinations(way, direction, boxes, players);
        // Spelled out, so that each shift is compiled for its own direction.
        let all = [
            destinations(Direction::Left),
            destinations(Direction::Up),
            destinations(Direction::Right),
            destinations(Direction::Down),
        ];
        if (all[0] | all[1] | all[2] | all[3]).is_empty() {
            return;
        }
        // Corral pruning needs `players` to be a whole region and reorders pushes, so it suits only
        // the search for the fewest pushes.
        let has_corrals =
            self.measure == Measure::Pushes && way == Way::Push && self.vicinity.is_none();
        let pushable =
            if has_corrals { boxes_to_push(self.layout, boxes, players) } else { *boxes };
        for (direction, destinations) in Direction::ALL.into_iter().zip(&all) {
            for to in destinations.squares() {
                let from = grid.next(to, direction.opposite());
                if !pushable.has(from) {
                    continue;
                }
                let moved = boxes.toggled(from).toggled(to);
                if !deadlock::is_deadlock(self.layout, way, &moved, from, to) {
                    let delay = 2 + self.height(way, to) - self.height(way, from);
                    self.post(
                        &moved,
                        grid.next(to, way.side(direction)),
                        moves,
                        delay as u32,
                        mailbox,
                    );
                }
            }
        }
    }

    #[inline(always)]
    pub fn post(
        &self,
        boxes: &Bits<W>,
        player: Square,
        moves: u32,
        delay: u32,
        mailbox: &mut Mailbox<W>,
    ) {
        let mut send = |boxes: Bits<W>, player: Square| {
            let hash = boxes.hash(0);
            mailbox[shard_of(hash)].push(PostedState {
                boxes,
                hash,
                player: player as u32,
                moves,
                delay,
            });
        };
        if self.images.is_empty() {
            send(*boxes, player);
        } else {
            let (boxes, players) = canonical(&self.images, boxes, player);
            players.squares().for_each(|player| send(boxes, player));
        }
    }
}

/// For each square, the steps to the cheapest goal, counting the goal's price if `with_prices`.
fn steps_to_goals<const W: usize>(layout: &Layout<'_, W>, way: Way, with_prices: bool) -> Vec<u32> {
    let goals = layout.problem.goals(way);
    let prices = if with_prices { matching::prices(layout, way) } else { vec![0; goals.len()] };
    steps_with_jumps(layout.grid, way.reversed(), goals.iter().copied().zip(prices))
}
