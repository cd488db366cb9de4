//! A model of a player: head for the targets, stay with one box, and go back when that fails.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::push_state::{Floor, PushStates};
use crate::cancel::Cancel;
use crate::solver::grid::{Push, Square, Way};
use crate::solver::many::bounds::matching::Matching;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::distances::Distances;
use crate::solver::player_model::{MISJUDGEMENT, PARTS_OF_A_PUSH, PATIENCE, PLAYERS, Struggle};
use crate::solver::problem::Problem;

/// On a large level only as many players try as fit in this much work, about a fifth of a second.
const MAX_WORK: usize = 4_000_000;

/// A position that a player has seen, and not yet looked beyond.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Prospect {
    seeming_cost: u64,
    number: u32,
    in_hand: Option<Square>,
    changes: u64,
}

struct Players<'a, const W: usize> {
    problem: &'a Problem<'a>,
    floor: Floor<'a, W>,
    /// `None` with too many boxes. Each box then heads for its nearest target.
    matching: Option<Matching<'a>>,
    work: usize,
}

/// How hard simulated players find the level. Every run that is not cancelled agrees.
pub fn struggle<const W: usize>(problem: &Problem<'_>, cancel: &Cancel) -> Struggle {
    let distances = Distances::new(problem, Way::Push);
    let mut players = Box::new(Players::<W> {
        problem,
        floor: Floor::new(&problem.grid, &problem.targets),
        matching: distances.as_ref().map(|it| Matching::new(it, problem.boxes.iter().copied())),
        work: 0,
    });
    let play =
        |seed: u64| (players.work < MAX_WORK).then(|| players.positions_visited(seed, cancel));
    Struggle::of(&(0..PLAYERS).map_while(play).collect::<Vec<usize>>())
}

impl<const W: usize> Players<'_, W> {
    fn positions_visited(&mut self, seed: u64, cancel: &Cancel) -> usize {
        let Self { problem, floor, matching, work } = self;
        let mut states = PushStates::<W>::new();
        floor.number(&mut states, problem.boxes.iter().copied().collect(), problem.player);
        let mut open = BinaryHeap::from([Reverse(Prospect::default())]);
        let work_for_a_push = W + matching.as_ref().map_or(0, |_| problem.boxes.len().pow(2) / 64);
        let nearest = |square: Square| u64::from(problem.to_goals(Way::Push).steps(square));
        for visited in 1..PATIENCE {
            let Some(Reverse(Prospect { number, in_hand, changes, .. })) = open.pop() else {
                return visited;
            };
            let Some(&state) = states.get(number as usize).filter(|it| it.boxes != floor.targets)
            else {
                return visited;
            };
            if *work > 2 * MAX_WORK || cancel.is_cancelled() {
                break;
            }
            matching
                .iter_mut()
                .for_each(|it| it.update(state.boxes.squares(), |at| state.boxes.has(at)));
            let mut ahead = |push: Push, boxes: &Bits<W>| match matching {
                Some(matching) => matching.costs_of_moving(push.from)(push.to) as u64,
                None => boxes.squares().map(nearest).sum(),
            };
            floor.for_each_push(&state, |push, boxes| {
                let new = states.len() as u32;
                *work += work_for_a_push;
                if floor.number(&mut states, boxes, push.from) == new {
                    let changes = changes + u64::from(Some(push.from) != in_hand);
                    let error = boxes.hash(seed) % (MISJUDGEMENT * PARTS_OF_A_PUSH);
                    let seeming_cost = (ahead(push, &boxes) + changes) * PARTS_OF_A_PUSH + error;
                    open.push(Reverse(Prospect {
                        seeming_cost,
                        number: new,
                        in_hand: Some(push.to),
                        changes,
                    }));
                }
            });
        }
        PATIENCE
    }
}
