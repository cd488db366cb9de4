//! A model of a player: head for the targets, stay with one box, and go back when that fails.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::push_state::{Floor, PushStates};
use crate::solver::grid::{Square, Way};
use crate::solver::many::bits::Bits;
use crate::solver::many::matching::{Distances, Matching};
use crate::solver::many::table::Memo;
use crate::solver::problem::Problem;

const PLAYERS: u64 = 12;
/// A simulated player gives up after this many positions.
const PATIENCE: usize = 5000;
/// A position can seem up to this many pushes farther from the end than it is.
const MISJUDGEMENT: u64 = 4;
const PARTS_OF_A_PUSH: u64 = 256;

#[derive(Clone, Copy)]
pub(crate) struct Struggle {
    /// The pushes that the level would take if no box were in another's way.
    pub direct_pushes: usize,
    /// The mean over the players of ln(1 + the times that the player went back to an earlier
    /// position).
    pub dead_ends: f64,
    /// How many positions the players visited in all.
    pub visited: usize,
}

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
    distances: Distances,
    direct_pushes: Memo<Bits<W>, u64>,
    visited: usize,
}

/// How hard simulated players find the level; every run agrees. `None` if the level is too large.
pub(in crate::solver::many) fn struggle<const W: usize>(problem: &Problem<'_>) -> Option<Struggle> {
    let mut players = Box::new(Players::<W> {
        problem,
        floor: Floor::new(&problem.grid, &problem.targets),
        distances: Distances::new(problem, Way::Push)?,
        direct_pushes: Memo::default(),
        visited: 0,
    });
    let logarithms: f64 = (0..PLAYERS).map(|seed| f64::from(players.dead_ends(seed)).ln_1p()).sum();
    let direct_pushes =
        Matching::new(&players.distances, problem.boxes.iter().copied()).cost() as usize;
    Some(Struggle {
        direct_pushes,
        dead_ends: logarithms / PLAYERS as f64,
        visited: players.visited,
    })
}

impl<const W: usize> Players<'_, W> {
    fn dead_ends(&mut self, seed: u64) -> u32 {
        let Self { problem, floor, distances, direct_pushes, visited } = self;
        let mut states = PushStates::<W>::new();
        states.number(floor, problem.boxes.iter().copied().collect(), problem.player);
        let mut open = BinaryHeap::from([Reverse(Prospect::default())]);
        let (mut dead_ends, mut first_new) = (0, 0);
        for _ in 0..PATIENCE {
            let Some(Reverse(Prospect { number, in_hand, changes, .. })) = open.pop() else {
                break;
            };
            *visited += 1;
            dead_ends += u32::from(number < first_new);
            first_new = states.len() as u32;
            let Some(state) = states.get(number as usize).filter(|it| it.boxes != floor.targets)
            else {
                break;
            };
            floor.for_each_push(&state, |push, boxes| {
                let new = states.len() as u32;
                if states.number(floor, boxes, push.from) == new {
                    let changes = changes + u64::from(Some(push.from) != in_hand);
                    let ahead = direct_pushes
                        .get_or(boxes, || Matching::new(distances, boxes.squares()).cost() as u64);
                    let error = boxes.hash(seed) % (MISJUDGEMENT * PARTS_OF_A_PUSH);
                    let seeming_cost = (*ahead + changes) * PARTS_OF_A_PUSH + error;
                    open.push(Reverse(Prospect {
                        seeming_cost,
                        number: new,
                        in_hand: Some(push.to),
                        changes,
                    }));
                }
            });
        }
        dead_ends
    }
}
