//! How many different sequences of moves solve a level in the fewest moves.
//!
//! Two breadth-first searches, one from each end, count the shortest ways to every state. They stop
//! when their depths add up to the minimum; every shortest solution crosses there exactly once.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::grid::{Square, Way};
use super::problem::Problem;
use super::{Budget, Meter, Progress, rules};
use crate::level::{Direction, Puzzle};

/// Counts saturate at this value, above which JSON numbers are not exact.
pub(crate) const MAX_COUNTED: u64 = 1 << 53;

/// More states than this would take too long to free when the count is cancelled.
const MAX_STATES: usize = 3_000_000;

/// The number of an arrangement of the boxes, and the player's square.
type State = (u32, u32);

/// Every arrangement of the boxes met so far, each as sorted squares.
#[derive(Default)]
struct Arrangements {
    numbers: HashMap<Rc<[u32]>, u32>,
    squares: Vec<Rc<[u32]>>,
}

impl Arrangements {
    fn number(&mut self, squares: impl Iterator<Item = Square>) -> u32 {
        let mut squares: Vec<u32> = squares.map(|square| square as u32).collect();
        squares.sort_unstable();
        *self.numbers.entry(squares.into()).or_insert_with_key(|squares| {
            self.squares.push(Rc::clone(squares));
            self.squares.len() as u32 - 1
        })
    }

    fn has_box(&self, number: u32, square: Square) -> bool {
        self.squares[number as usize].binary_search(&(square as u32)).is_ok()
    }

    fn with_box_moved(&mut self, number: u32, from: Square, to: Square) -> u32 {
        let squares = Rc::clone(&self.squares[number as usize]);
        self.number(squares.iter().map(|&at| if at as usize == from { to } else { at as usize }))
    }
}

struct End {
    way: Way,
    seen: HashSet<State>,
    layer: HashMap<State, u64>,
}

/// The number of solutions of `moves` moves, which must be the fewest. `None` if it costs too much.
pub fn shortest_solutions(
    puzzle: Puzzle<'_>,
    moves: usize,
    budget: &Budget,
    progress: &Progress,
) -> Option<u64> {
    let meter = Meter::start(budget, progress);
    let Some(puzzle) = puzzle.classic() else {
        return rules::shortest_solutions(puzzle, moves, &meter).map(|it| it.min(MAX_COUNTED));
    };
    let mut lease = meter.lease();
    let problem = Problem::new(puzzle).ok()?;
    let mut arrangements = Arrangements::default();
    let solved = arrangements.number(problem.targets.iter().copied());
    let mut first = arrangements.number(problem.boxes.iter().copied());
    let starts_solved = first == solved;
    if starts_solved {
        // The level is won only after a push, so the start gets a number of its own, although its
        // boxes stand as at the end.
        first = arrangements.squares.len() as u32;
        arrangements.squares.push(Rc::clone(&arrangements.squares[solved as usize]));
    }
    let start = (first, problem.player as u32);
    let beside_targets = problem.targets.iter().flat_map(|&target| {
        Direction::ALL.map(|side| problem.grid.next_floor(target, side)).into_iter().flatten()
    });
    let finishes = beside_targets.filter(|&square| !arrangements.has_box(solved, square));
    let finishes: Vec<State> = finishes.map(|square| (solved, square as u32)).collect();
    let mut ends = [(Way::Push, vec![start]), (Way::Pull, finishes)].map(|(way, states)| End {
        way,
        layer: states.iter().map(|&state| (state, 1)).collect(),
        seen: states.into_iter().collect(),
    });

    for _ in 0..moves {
        let states = ends[0].seen.len() + ends[1].seen.len();
        let end = &mut ends[usize::from(ends[1].layer.len() < ends[0].layer.len())];
        let mut next: HashMap<State, u64> = HashMap::new();
        for (done, (&state, &ways)) in end.layer.iter().enumerate() {
            if done % 64 == 0 {
                let states = states + next.len();
                let bytes =
                    states * 64 + arrangements.squares.len() * (96 + 4 * problem.boxes.len());
                if meter.is_over() || states > MAX_STATES || !lease.resize(bytes) {
                    return None;
                }
            }
            let is_under_way = starts_solved && end.way == Way::Pull && state.0 != solved;
            for_each_step(&problem, &mut arrangements, end.way, state, |(boxes, player)| {
                let state = (if is_under_way && boxes == solved { first } else { boxes }, player);
                if !end.seen.contains(&state) {
                    let total = next.entry(state).or_default();
                    *total = MAX_COUNTED.min(*total + ways);
                }
            });
        }
        end.seen.extend(next.keys());
        end.layer = next;
    }
    let [forwards, backwards] = ends.map(|end| end.layer);
    let crossings = forwards
        .iter()
        .filter_map(|(state, ways)| Some(ways.saturating_mul(*backwards.get(state)?)));
    Some(crossings.fold(0, u64::saturating_add).min(MAX_COUNTED))
}

fn for_each_step(
    problem: &Problem<'_>,
    arrangements: &mut Arrangements,
    way: Way,
    (boxes, player): State,
    mut visit: impl FnMut(State),
) {
    let (grid, player) = (&problem.grid, player as usize);
    for direction in Direction::ALL {
        let Some(next) = grid.next_floor(player, direction) else { continue };
        let is_free = !arrangements.has_box(boxes, next);
        if is_free {
            visit((boxes, next as u32));
        }
        let (from, to) = match way {
            Way::Push => (next, grid.next(next, direction)),
            Way::Pull if is_free => (grid.next(player, direction.opposite()), player),
            Way::Pull => continue,
        };
        if arrangements.has_box(boxes, from)
            && !arrangements.has_box(boxes, to)
            && problem.to_goals(way).reaches(to)
        {
            visit((arrangements.with_box_moved(boxes, from, to), next as u32));
        }
    }
}
