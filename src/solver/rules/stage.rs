//! One position at a time, set out so that steps can be tried on it quickly.

use std::ops::Range;

use crate::level::{
    Board, Direction, Floor, Ground, Letter, Position, PushAt, Win, WithoutFloors, try_step,
};

/// A cell's index on the board.
pub(super) type Square = u32;

/// No square, box or colour. In an arrangement it is a box that has fallen, or a hole still to be filled.
pub(super) const NONE: u32 = u32::MAX;

/// A larger cluster of boxes is not tested for a freeze.
const MAX_CLUSTER: usize = 12;

/// The boxes and the targets of one colour.
pub(super) struct Group {
    /// The places of its boxes in an arrangement.
    pub slots: Range<usize>,
    pub targets: Vec<Square>,
}

/// A push, or a pull that takes one back.
#[derive(Clone, Copy)]
pub(super) struct BoxMove {
    pub from: Square,
    pub to: Square,
    pub falls: bool,
    /// That of the push, also for a pull.
    pub direction: Direction,
    /// Where the player stands afterwards, and the moves of the walk before it.
    pub player: Square,
    pub walk: u32,
}

/// An *arrangement* is all of a position but the player: the squares of the boxes, colour by colour,
/// and then those of the holes that are filled. Each part is in order, so that alike boxes can swap.
pub(super) struct Stage {
    columns: usize,
    pub win: Win,
    /// Floor that is walled off from the player has no neighbours.
    pub next: Vec<[Square; 4]>,
    pub floors: Vec<Floor>,
    pub has_floors: bool,
    /// Whether the level can be won without one of its boxes.
    pub can_fill_holes: bool,
    plates: [Vec<Square>; 4],
    pub groups: Vec<Group>,
    /// The group of each slot, and that of the target on each square.
    group_of: Vec<u32>,
    target_on: Vec<u32>,
    /// The arrangement that is set out, and the slot of the box on each square.
    pub arrangement: Vec<Square>,
    slot_on: Vec<u32>,
    /// The squares that the last walk has reached, the nearest first, and the moves to each square.
    reached: Vec<Square>,
    moves_to: Vec<u32>,
}

impl Ground for Stage {
    type Place = Square;

    #[inline(always)]
    fn next(&self, at: Square, direction: Direction) -> Option<Square> {
        Some(self.next[at as usize][direction as usize]).filter(|&next| next != NONE)
    }

    #[inline(always)]
    fn floor_at(&self, at: Square) -> Floor {
        self.floors[at as usize]
    }

    #[inline(always)]
    fn has_box_at(&self, at: Square) -> bool {
        self.slot_on[at as usize] != NONE
    }

    fn is_covered(&self, letter: Letter, player: Square) -> bool {
        self.plates[letter as usize].iter().all(|&at| at == player || self.has_box_at(at))
    }
}

impl Stage {
    /// With the board's own position set out. It may be a draft.
    pub fn new(board: &Board) -> Self {
        let (size, square) = (board.cells().len(), |at: Position| board.index(at) as Square);
        let area = board.player().map(|_| board.player_area());
        let neighbours = |at: Position| {
            let is_open = area.as_ref().map_or(!board.is_wall(at), |area| area[board.index(at)]);
            Direction::ALL.map(|it| board.next(at, it).filter(|_| is_open).map_or(NONE, square))
        };
        let [box_colours, target_colours] = board.colours();
        let mut colours = [&box_colours[..], &target_colours].concat();
        colours.sort_unstable();
        colours.dedup();
        let group = |colour: u16| colours.partition_point(|&it| it < colour) as u32;
        let mut boxes: Vec<(u32, Square)> =
            box_colours.into_iter().map(group).zip(board.boxes().map(square)).collect();
        boxes.sort_unstable();
        let (group_of, mut arrangement): (Vec<u32>, Vec<Square>) = boxes.into_iter().unzip();
        let first_slot = |group: usize| group_of.partition_point(|&it| (it as usize) < group);
        let mut groups: Vec<Group> = (0..colours.len())
            .map(|it| Group { slots: first_slot(it)..first_slot(it + 1), targets: Vec::new() })
            .collect();
        let (mut target_on, mut plates) = (vec![NONE; size], <[Vec<Square>; 4]>::default());
        for (at, own) in board.targets().zip(target_colours.into_iter().map(group)) {
            target_on[board.index(at)] = own;
            groups[own as usize].targets.push(square(at));
        }
        for (at, extra) in board.extras() {
            match extra.floor {
                Floor::Plate(letter) => plates[letter as usize].push(square(at)),
                Floor::Hole if arrangement.len() < 2 * group_of.len() => arrangement.push(NONE),
                _ => {}
            }
        }
        let mut stage = Self {
            can_fill_holes: board.win() == Win::Boxes || board.box_count() > board.target_count(),
            columns: board.columns(),
            win: board.win(),
            next: board.positions().map(neighbours).collect(),
            floors: board.positions().map(|at| board.floor(at)).collect(),
            has_floors: board.has_floors(),
            plates,
            groups,
            group_of,
            target_on,
            arrangement,
            slot_on: vec![NONE; size],
            reached: Vec::new(),
            moves_to: vec![NONE; size],
        };
        stage.mark(true);
        stage
    }

    pub fn size(&self) -> usize {
        self.next.len()
    }

    pub fn box_count(&self) -> usize {
        self.group_of.len()
    }

    pub fn plates(&self, letter: Letter) -> &[Square] {
        &self.plates[letter as usize]
    }

    pub fn square(&self, at: Position) -> Square {
        (at.row * self.columns + at.column) as Square
    }

    pub fn position(&self, square: Square) -> Position {
        Position::new(square as usize / self.columns, square as usize % self.columns)
    }

    pub fn push_at(&self, from: Square, direction: Direction) -> PushAt {
        PushAt { from: self.position(from), direction }
    }

    /// The index of the group of the box on a square.
    #[inline]
    pub fn group_on(&self, square: Square) -> usize {
        self.group_of[self.slot_on[square as usize] as usize] as usize
    }

    /// Whether the solved board is one arrangement, and every walk and push can be followed backwards.
    pub fn is_reversible(&self) -> bool {
        !self.has_floors && self.groups.iter().all(|it| it.slots.len() == it.targets.len())
    }

    #[inline]
    pub fn set_out(&mut self, arrangement: &[Square]) {
        self.mark(false);
        self.arrangement.copy_from_slice(arrangement);
        self.mark(true);
    }

    #[inline]
    fn mark(&mut self, is_there: bool) {
        let (boxes, filled) = self.arrangement.split_at(self.group_of.len());
        for (slot, &at) in (0..).zip(boxes).filter(|&(_, &at)| at != NONE) {
            self.slot_on[at as usize] = if is_there { slot } else { NONE };
        }
        for &at in filled.iter().take_while(|&&at| at != NONE) {
            self.floors[at as usize] = if is_there { Floor::Plain } else { Floor::Hole };
        }
    }

    /// Writes the arrangement that a move leads to.
    #[inline]
    pub fn after(&self, made: BoxMove, after: &mut Vec<Square>) {
        after.clone_from(&self.arrangement);
        after[self.slot_on[made.from as usize] as usize] = if made.falls { NONE } else { made.to };
        after[self.groups[self.group_on(made.from)].slots.clone()].sort_unstable();
        if made.falls {
            after[self.arrangement.len() - 1] = made.to;
            after[self.box_count()..].sort_unstable();
        }
    }

    pub fn is_solved(&self, arrangement: &[Square]) -> bool {
        let left = arrangement.iter().zip(&self.group_of).filter(|&(&at, _)| at != NONE);
        let placed = left.clone().filter(|&(&at, &own)| self.target_on[at as usize] == own).count();
        match self.win {
            Win::Boxes => placed == left.count(),
            Win::All | Win::Targets => {
                placed == self.groups.iter().map(|it| it.targets.len()).sum::<usize>()
            }
        }
    }

    /// Walks everywhere from `player`, and lists the pushes that can be made. Gives the number of squares reached.
    pub fn pushes(&mut self, player: Square, pushes: &mut Vec<BoxMove>) -> usize {
        let (mut reached, mut moves_to) =
            (std::mem::take(&mut self.reached), std::mem::take(&mut self.moves_to));
        reached.drain(..).for_each(|at| moves_to[at as usize] = NONE);
        pushes.clear();
        match self.has_floors {
            true => walk(self, player, (&mut reached, &mut moves_to), pushes),
            false => walk(&WithoutFloors(self), player, (&mut reached, &mut moves_to), pushes),
        }
        (self.reached, self.moves_to) = (reached, moves_to);
        self.reached.len()
    }

    /// The same for pulls, if the stage [is reversible](Self::is_reversible).
    pub fn pulls(&mut self, player: Square, pulls: &mut Vec<BoxMove>) -> usize {
        let reached = self.pushes(player, pulls);
        pulls.clear();
        for (&from, direction) in
            self.arrangement.iter().flat_map(|it| Direction::ALL.map(|to| (it, to)))
        {
            let back = |at: Square| Ground::next(self, at, direction.opposite());
            if let Some(to) = back(from)
                && let Some(walk) = self.moves_to(to)
                && let Some(player) = back(to).filter(|&at| !self.has_box_at(at))
            {
                pulls.push(BoxMove { from, to, falls: false, direction, player, walk });
            }
        }
        reached
    }

    /// The moves that the last walk took to a square.
    #[inline]
    pub fn moves_to(&self, square: Square) -> Option<u32> {
        Some(self.moves_to[square as usize]).filter(|&moves| moves != NONE)
    }

    /// The first square of those that the last walk has reached.
    pub fn least_reached(&self) -> Square {
        self.reached.iter().copied().min().unwrap_or(NONE)
    }

    /// Whether a box of this group that can never leave this square loses the level.
    ///
    /// If every box that is left has to be placed, it does unless it is on a target of its colour.
    /// Where boxes are spare, it does only on a target of another colour, which then never gets its own.
    pub fn is_fatal_for_good(&self, square: Square, group: usize) -> bool {
        let target = self.target_on[square as usize];
        target != group as u32 && (self.win != Win::Targets || target != NONE)
    }

    /// Whether a push freezes boxes where that loses the level.
    ///
    /// Under every rule a box moves only when it is pushed, and that needs the square behind it for
    /// the player and the one ahead for the box. So take a set of boxes, each of which has a wall or
    /// a box of the set beside it on both axes. None of them can be the first to move, so none ever does.
    pub fn freezes(&self, made: BoxMove) -> bool {
        let has_box = |at: Square| at == made.to || at != made.from && self.has_box_at(at);
        let is_held = |at: Square, holds: &dyn Fn(Square) -> bool| {
            let [left, up, right, down] = self.next[at as usize].map(|it| it == NONE || holds(it));
            (left || right) && (up || down)
        };
        if made.falls || !is_held(made.to, &has_box) {
            return false;
        }
        let (mut cluster, mut size, mut done) = ([made.to; MAX_CLUSTER], 1, 0);
        while done < size {
            for at in self.next[cluster[done] as usize] {
                let is_new = at != NONE && has_box(at) && !cluster[..size].contains(&at);
                if is_new && size < MAX_CLUSTER && is_held(at, &has_box) {
                    (cluster[size], size) = (at, size + 1);
                }
            }
            done += 1;
        }
        while let Some(loose) =
            (0..size).find(|&it| !is_held(cluster[it], &|at| cluster[..size].contains(&at)))
        {
            size -= 1;
            cluster[loose] = cluster[size];
        }
        let group = |at: Square| self.group_on(if at == made.to { made.from } else { at });
        cluster[..size].iter().any(|&at| self.is_fatal_for_good(at, group(at)))
    }
}

/// Breadth-first search over the player's squares. On ice and arrows a walk may have no way back.
#[inline(always)]
fn walk(
    ground: &impl Ground<Place = Square>,
    player: Square,
    (reached, moves_to): (&mut Vec<Square>, &mut [u32]),
    pushes: &mut Vec<BoxMove>,
) {
    reached.push(player);
    moves_to[player as usize] = 0;
    let mut done = 0;
    while let Some(&at) = reached.get(done) {
        let walk = moves_to[at as usize];
        for direction in Direction::ALL {
            match try_step(ground, at, direction) {
                Some((made, to)) if made.pushes => {
                    let from = ground.next(at, direction).unwrap_or(NONE);
                    pushes.push(BoxMove {
                        from,
                        to,
                        falls: made.falls,
                        direction,
                        player: from,
                        walk,
                    });
                }
                Some((_, to)) if moves_to[to as usize] == NONE => {
                    moves_to[to as usize] = walk + 1;
                    reached.push(to);
                }
                _ => {}
            }
        }
        done += 1;
    }
}
