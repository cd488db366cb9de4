//! The fewest wall changes that close every shortcut, by iterative deepening.
//!
//! Say that some set of changes works, and that a part of it has been made. If the author's pushes then
//! stop, the rest must take away a wall beside the player's region at that point, since added walls
//! never help the player. If instead a shortcut is open, the rest must put a wall on the cells of any one
//! way to play it, since taking walls away never hinders the player. Either way one of a few changes is
//! in the set. The search tries each, and bars those already tried from the later branches. So it misses
//! no set, and the first that it finds is a smallest.

use std::collections::HashSet;

use super::known::{Answer, Shortcuts};
use crate::insight::walls::outline;
use crate::level::{Board, Cell, Direction, Position};

pub(super) enum Search {
    Found(Board),
    /// It is proved that there is no such set of changes.
    Exhausted,
    OutOfBudget,
}

/// For each known shortcut that has been looked at on a board, its trail there if it is open.
type Trails = Vec<Option<Vec<Position>>>;

struct Deepening<'a, 'b> {
    shortcuts: &'a mut Shortcuts<'b>,
    board: Board,
    /// For each cell, whether it must stay as it now is.
    is_barred: Vec<bool>,
    /// Whether a branch has been given up only for the limit on changes.
    was_cut: bool,
}

/// Looks for a smallest set of changes that has fewer than `count`.
pub(super) fn fewer_than(count: usize, start: &Board, shortcuts: &mut Shortcuts<'_>) -> Search {
    let mut deepening =
        Deepening { shortcuts, board: start.clone(), is_barred: outline(start), was_cut: false };
    for changes in 0..count {
        match deepening.search(changes, Vec::new()) {
            Search::Exhausted if std::mem::take(&mut deepening.was_cut) => {}
            result => return result,
        }
    }
    Search::Exhausted
}

impl Deepening<'_, '_> {
    /// Looks for at most so many more `changes`.
    fn search(&mut self, changes: usize, mut trails: Trails) -> Search {
        let (choices, needed) = match self.shortcuts.own_stop(&self.board) {
            _ if self.shortcuts.meter.is_spent() => return Search::OutOfBudget,
            Some(stop) => (self.walls_round(&stop), 1),
            None => loop {
                let unseen = trails.len()..self.shortcuts.all.len();
                trails
                    .extend(unseen.map(|shortcut| self.shortcuts.trail_of(shortcut, &self.board)));
                if let Some(narrowest) = self.narrowest(&trails) {
                    break narrowest;
                }
                match self.shortcuts.search(&self.board, 1) {
                    Answer::Yes => {}
                    Answer::No => return Search::Found(self.board.clone()),
                    Answer::Undecided => return Search::OutOfBudget,
                }
            },
        };
        if needed > changes {
            self.was_cut |= !choices.is_empty();
            return Search::Exhausted;
        }
        let mut result = Search::Exhausted;
        for &at in &choices {
            self.is_barred[self.board.index(at)] = true;
            let old = self.board.cell(at);
            self.board.set(at, if old == Cell::Wall { Cell::Floor } else { Cell::Wall });
            result = self.search(changes - 1, self.after_changing(at, &trails));
            self.board.set(at, old);
            if !matches!(result, Search::Exhausted) {
                break;
            }
        }
        choices.into_iter().for_each(|at| self.is_barred[self.board.index(at)] = false);
        result
    }

    /// A new wall affects only the trails that it is on. Taking one away may open any shortcut again.
    fn after_changing(&self, at: Position, trails: &Trails) -> Trails {
        let update = |(shortcut, trail): (usize, &Option<Vec<Position>>)| match trail {
            Some(cells) if cells.contains(&at) => self.shortcuts.trail_of(shortcut, &self.board),
            _ => trail.clone(),
        };
        if self.board.is_wall(at) {
            trails.iter().enumerate().map(update).collect()
        } else {
            Vec::new()
        }
    }

    /// The fewest cells of which one must get a wall, and how many walls are needed at least: one for
    /// each of some trails that share no cell. `None` if no shortcut is open.
    fn narrowest(&self, trails: &Trails) -> Option<(Vec<Position>, usize)> {
        let free = |cells: &Vec<Position>| -> Vec<Position> {
            cells.iter().copied().filter(|&at| !self.is_barred[self.board.index(at)]).collect()
        };
        let mut open: Vec<Vec<Position>> = trails.iter().flatten().map(free).collect();
        open.sort_by_key(Vec::len);
        let (mut taken, mut apart): (HashSet<Position>, usize) = (HashSet::new(), 0);
        for cells in &open {
            if !cells.iter().any(|at| taken.contains(at)) {
                taken.extend(cells);
                apart += 1;
            }
        }
        Some((open.into_iter().next()?, apart))
    }

    /// The walls that may go and that touch the floor that the player can walk to in `position`.
    fn walls_round(&self, position: &Board) -> Vec<Position> {
        let region = position.flood(position.player(), |at| position.cell(at).is_free());
        let is_in_region = |at: Position| position.contains(at) && region[position.index(at)];
        let may_go = |&at: &Position| position.is_wall(at) && !self.is_barred[position.index(at)];
        let walls = position.positions().filter(may_go);
        walls
            .filter(|at| Direction::ALL.into_iter().any(|side| is_in_region(at.neighbour(side))))
            .collect()
    }
}
