//! A level with any rules as a person meets it: the graph of its pushes, and players who head for the targets.
//! These follow `many/studies/human/`, so that a difficulty is on the same scale.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::pace::Pacer;
use super::space::Space;
use super::stage::{BoxMove, NONE, Square};
use crate::cancel::Cancel;
use crate::level::{PushAt, Puzzle};
use crate::solver::Meter;
use crate::solver::grid::{Push, Way};
use crate::solver::player_model::{MISJUDGEMENT, PARTS_OF_A_PUSH, PATIENCE, PLAYERS, Struggle};
use crate::solver::push_graph::{Edge, NoGraph, PushGraph};

/// Positions that are lost are listed too, so a graph may have one for so many of the words that it is allowed.
const WORDS_FOR_A_POSITION: usize = 3;
/// On a large level only as many players try as fit in this much work, about a fifth of a second.
const MAX_WORK: usize = 20_000_000;

/// An arrangement's number and the player's square.
type Place = (u32, Square);

/// Lists the pushes from a place. It gives the place that stands for all that are as good: with no
/// floors, every walk can be taken back, so that is the first square that the player can walk to.
fn pushes_from(space: &mut Space, place: Place, pushes: &mut Vec<BoxMove>) -> Place {
    space.moves(place, Way::Push, pushes);
    if space.stage.has_floors { place } else { (place.0, space.stage.least_reached()) }
}

/// The pushes that the player can walk to and make, other than those that plainly lose.
pub fn likely_pushes(puzzle: Puzzle<'_>) -> Vec<PushAt> {
    let (mut space, mut pushes) = (Space::new(puzzle.board(), false), Vec::new());
    space.moves((0, space.stage.square(puzzle.player())), Way::Push, &mut pushes);
    pushes.retain(|&it| !space.is_onto_dead_square(it, Way::Push) && !space.stage.freezes(it));
    pushes.into_iter().map(|it| space.stage.push_at(it.from, it.direction)).collect()
}

/// The pushes that the level would take if no box were in another's way.
pub fn direct_pushes(puzzle: Puzzle<'_>) -> usize {
    Space::new(puzzle.board(), false).bound(0, Way::Push).unwrap_or_default() as usize
}

/// The graph of the positions that can still be won. With no pulls to find them by, it lists all that can be reached.
pub fn push_graph(
    puzzle: Puzzle<'_>,
    max_words: usize,
    meter: &Meter<'_>,
) -> Result<PushGraph, NoGraph> {
    let (mut space, mut pacer) = (Space::new(puzzle.board(), false), Pacer::new(meter));
    let mut places = vec![(0, space.stage.square(puzzle.player()))];
    let (mut numbers, mut expanded) =
        (FxHashMap::<Place, u32>::default(), FxHashMap::<Place, usize>::default());
    // For each place, its pushes with the places that they lead to, as a range of `edges`.
    let (mut ranges, mut edges, mut pushes) = (Vec::new(), Vec::<(Push, u32)>::new(), Vec::new());
    while let Some(&place) = places.get(ranges.len()) {
        let (own, start) = (ranges.len(), edges.len());
        let twin = *expanded.entry(pushes_from(&mut space, place, &mut pushes)).or_insert(own);
        for &made in pushes.iter().filter(|_| twin == own) {
            if space.is_solved(place.0)
                || space.is_onto_dead_square(made, Way::Push)
                || space.stage.freezes(made)
            {
                continue;
            }
            let next = space.after(made, Way::Push).map_or(NONE, |after| {
                *numbers.entry((after, made.player)).or_insert_with(|| {
                    places.push((after, made.player));
                    places.len() as u32 - 1
                })
            });
            edges.push((Push { from: made.from as usize, to: made.to as usize }, next));
            let bytes = 64 * places.len() + 32 * edges.len();
            pacer.check_spent(&space, bytes).or(Err(NoGraph::OutOfBudget))?;
            if places.len() * (WORDS_FOR_A_POSITION + space.stage.size() / 512) > max_words {
                return Err(NoGraph::TooLarge);
            }
        }
        ranges.push(ranges.get(twin).cloned().unwrap_or(start..edges.len()));
    }
    let next_of =
        |place: usize| edges[ranges[place].clone()].iter().map(|it| it.1).filter(|&it| it != NONE);
    let mut before: Vec<Vec<u32>> = vec![Vec::new(); places.len()];
    for place in 0..places.len() {
        next_of(place).for_each(|next| before[next as usize].push(place as u32));
    }
    let mut can_win: Vec<bool> = places.iter().map(|place| space.is_solved(place.0)).collect();
    let mut pending: Vec<usize> = (0..places.len()).filter(|&it| can_win[it]).collect();
    while let Some(place) = pending.pop() {
        let earlier = before[place].iter().map(|&it| it as usize);
        pending.extend(earlier.filter(|&it| !std::mem::replace(&mut can_win[it], true)));
    }
    let mut graph = PushGraph::default();
    for (place, range) in ranges.iter().enumerate() {
        let edge = |&(push, next): &(Push, u32)| {
            Edge::new(push, Some(next).filter(|&it| it != NONE && can_win[it as usize]))
        };
        let own: Vec<Edge> =
            edges[range.clone()].iter().filter(|_| can_win[place]).map(edge).collect();
        graph.add_node(space.is_solved(places[place].0), &own);
    }
    if can_win[0] { Ok(graph) } else { Err(NoGraph::Unsolvable) }
}

/// How hard simulated players find the level. Every run that is not cancelled agrees.
pub fn struggle(puzzle: Puzzle<'_>, cancel: &Cancel) -> Struggle {
    let mut space = Space::new(puzzle.board(), false);
    let start = (0, space.stage.square(puzzle.player()));
    let play = |seed: u64| {
        (space.work < MAX_WORK).then(|| positions_visited(&mut space, start, seed, cancel))
    };
    Struggle::of(&(0..PLAYERS).map_while(play).collect::<Vec<usize>>())
}

fn positions_visited(space: &mut Space, start: Place, seed: u64, cancel: &Cancel) -> usize {
    let (mut seen, mut pushes) = (FxHashSet::<Place>::default(), Vec::new());
    // What a position seems to cost, the position, the square of the box in hand, and the changes of box so far.
    let mut open = BinaryHeap::from([Reverse((0, start, NONE, 0))]);
    while let Some(Reverse((_, place, in_hand, changes))) = open.pop() {
        if !seen.insert(pushes_from(space, place, &mut pushes)) {
            continue;
        } else if seen.len() >= PATIENCE || in_hand != NONE && space.is_solved(place.0) {
            break;
        }
        for &made in &pushes {
            if space.work > 2 * MAX_WORK || cancel.is_cancelled() {
                return PATIENCE;
            }
            let Some(after) = space.after(made, Way::Push) else { continue };
            let changes = changes + u64::from(made.from != in_hand);
            let error = FxBuildHasher.hash_one((space.arrangement(after), seed))
                % (MISJUDGEMENT * PARTS_OF_A_PUSH);
            let left = u64::from(space.bound(after, Way::Push).unwrap_or_default());
            open.push(Reverse((
                (left + changes) * PARTS_OF_A_PUSH + error,
                (after, made.player),
                made.to,
                changes,
            )));
        }
    }
    seen.len()
}
