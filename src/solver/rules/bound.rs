//! A lower bound on the pushes that are left, which holds under every rule.
//!
//! First the game is made easier for a lone box. Every door is open, a hole may be crossed as if it
//! were filled, the player can stand on any floor, and the box may stop anywhere on ice, as if another
//! stood in its way. Walls and arrows still hold. Every real push is a push of that game, so its
//! distances are never too long, and a square with no distance is dead. If a win needs every box, no
//! solution fills a hole, and then holes hold as walls do.
//!
//! A win pairs boxes with targets of their colour: all of both, or every target, or every box. A push
//! moves one box, so the cheapest such pairing is a bound. If it is the boxes that have to be placed, a
//! box may fall instead. Then a hole counts as every target at once. There are no more boxes than
//! targets, so each box that falls can be paired with a target that stays empty.

use std::collections::VecDeque;

use super::assignment::Assignment;
use super::stage::{NONE, Square, Stage};
use crate::level::{Direction, Floor, Ground, Win};
use crate::solver::grid::Way;

pub(super) const NEVER: u16 = u16::MAX;

/// More entries would hold up a cancelled search. Colours then share one table.
const MAX_ENTRIES: usize = 1 << 20;
/// With more boxes or targets of one colour, each box goes by its nearest target.
const MAX_PAIRED: usize = 32;

/// The indices of one colour's tables.
struct Tables {
    nearest: usize,
    /// One for each goal, or none.
    goals: Vec<usize>,
}

pub(super) struct Bound {
    tables: Vec<Vec<u16>>,
    groups: Vec<Tables>,
    assignment: Assignment,
}

/// For each square, the pushes of the easier game that take a box from there to one of the `goals`.
/// For [`Way::Pull`], which needs a stage without floors, it is from one of them to there.
pub(super) fn distances(stage: &Stage, way: Way, goals: &[Square]) -> Vec<u16> {
    let can_enter = |at: Square, direction: Direction| match stage.floor_at(at) {
        Floor::Arrow(own) => own == direction,
        Floor::Hole => stage.can_fill_holes,
        _ => true,
    };
    let can_stand = |at: Square| stage.can_fill_holes || stage.floor_at(at) != Floor::Hole;
    let holes = (0..stage.size() as Square).filter(|&at| stage.floor_at(at) == Floor::Hole);
    let holes = holes.take_while(|_| stage.win == Win::Boxes);
    let mut pending: VecDeque<Square> = goals.iter().copied().chain(holes).collect();
    let mut steps = vec![NEVER; stage.size()];
    pending.iter().for_each(|&goal| steps[goal as usize] = 0);
    while let Some(end) = pending.pop_front() {
        let own = steps[end as usize];
        for direction in Direction::ALL {
            let back = |at: Square| Ground::next(stage, at, direction.opposite());
            let mut at = end;
            // A square that is no farther has been, or will be, followed back by itself.
            while let Some(from) = back(at).filter(|&it| steps[it as usize] > own)
                && can_enter(at, direction)
            {
                let has_room = match way {
                    Way::Push => back(from).is_some_and(can_stand) && can_enter(from, direction),
                    Way::Pull => Ground::next(stage, at, direction).is_some(),
                };
                if has_room && steps[from as usize] == NEVER {
                    steps[from as usize] = (own + 1).min(NEVER - 1);
                    pending.push_back(from);
                }
                at = from;
                if stage.floor_at(at) != Floor::Ice {
                    break;
                }
            }
        }
    }
    steps
}

impl Bound {
    /// For the way to the targets, or for that back to the arrangement that is set out.
    pub fn new(stage: &Stage, way: Way) -> Self {
        let goals_of = |group: usize| match way {
            Way::Push => &stage.groups[group].targets[..],
            Way::Pull => &stage.arrangement[stage.groups[group].slots.clone()],
        };
        let (mut tables, mut shared) = (Vec::new(), None);
        let groups = (0..stage.groups.len()).map(|group| {
            let (goals, boxes) = (goals_of(group), stage.groups[group].slots.len());
            let room = (MAX_ENTRIES / stage.size()).saturating_sub(tables.len());
            let mut add = |goals: &[Square]| {
                tables.push(distances(stage, way, goals));
                tables.len() - 1
            };
            let nearest = match room {
                0 => *shared.get_or_insert_with(|| {
                    add(&(0..stage.groups.len())
                        .flat_map(goals_of)
                        .copied()
                        .collect::<Vec<Square>>())
                }),
                _ => add(goals),
            };
            let is_paired =
                (2..=MAX_PAIRED).contains(&goals.len().max(boxes)) && goals.len() < room;
            let goals = goals.iter().filter(|_| is_paired).map(|&goal| add(&[goal])).collect();
            Tables { nearest, goals }
        });
        Self { groups: groups.collect(), tables, assignment: Assignment::default() }
    }

    /// The pushes from a square to the nearest goal of a group.
    #[inline]
    pub fn nearest(&self, group: usize, square: Square) -> u16 {
        self.tables[self.groups[group].nearest][square as usize]
    }

    pub fn bytes(&self) -> usize {
        self.tables.first().map_or(0, |table| 2 * table.len() * self.tables.len())
    }

    /// Roughly what it takes to bound a group, in the units of a search's work.
    pub fn work_for(&self, stage: &Stage, group: usize) -> usize {
        let (boxes, goals) = (stage.groups[group].slots.len(), self.groups[group].goals.len());
        boxes / 4 + boxes * goals * (1 + goals / 8)
    }

    /// The targets that no box of the arrangement that is set out can get to, as far as the tables tell.
    pub fn unserved_targets(&self, stage: &Stage) -> impl Iterator<Item = Square> {
        self.groups.iter().zip(&stage.groups).flat_map(move |(Tables { goals, .. }, group)| {
            let boxes = &stage.arrangement[group.slots.clone()];
            let is_served = move |table: usize| {
                boxes.iter().any(|&at| self.tables[table][at as usize] != NEVER)
            };
            goals.iter().zip(&group.targets).filter(move |it| !is_served(*it.0)).map(|it| *it.1)
        })
    }

    /// `None` if the level cannot be won from this arrangement.
    pub fn of(&mut self, stage: &Stage, arrangement: &[Square]) -> Option<u32> {
        (0..self.groups.len()).map(|group| self.of_group(stage, group, arrangement)).sum()
    }

    #[inline]
    pub fn of_group(&mut self, stage: &Stage, group: usize, arrangement: &[Square]) -> Option<u32> {
        let (own, targets) = (&stage.groups[group], stage.groups[group].targets.len());
        let boxes = &arrangement[own.slots.clone()];
        let boxes = &boxes[..boxes.partition_point(|&at| at != NONE)];
        stage.win.allows(boxes.len(), targets).then_some(())?;
        let (Tables { nearest, goals }, tables) = (&self.groups[group], &self.tables);
        let steps =
            |table: usize, at: Square| Some(tables[table][at as usize]).filter(|&it| it != NEVER);
        let pair = |the_box: usize, goal: usize| steps(goals[goal], boxes[the_box]);
        let each = boxes.iter().map(|&at| steps(*nearest, at).map(u32::from));
        match (boxes.len() > targets, goals.is_empty()) {
            (false, true) => each.sum(),
            (false, false) => self.assignment.cheapest([boxes.len(), targets], pair),
            // Each target that is empty takes a push of another box.
            (true, true) => {
                Some(targets.saturating_sub(each.filter(|&it| it == Some(0)).count()) as u32)
            }
            (true, false) => {
                self.assignment.cheapest([targets, boxes.len()], |goal, it| pair(it, goal))
            }
        }
    }
}
