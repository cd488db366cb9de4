//! How much the boxes waste by being in each other's way, by a search that learns from each failure.
//!
//! The level is relaxed: some squares are exits, and a box that gets to one vanishes. It is cleared
//! when every box has vanished or is on a goal. A real solution clears it, if the steps of vanished
//! boxes are left out, and so wastes no less. The same holds for any group of the boxes alone, since
//! taking boxes away only frees the others. So what a group alone has to waste, its boxes waste in
//! every position that contains it. That is a *penalty*, and penalties that share no box add up.
//!
//! Say that the known penalties of a position add up to `bound`. The search takes a box that has to
//! move, and rules out each of its steps in one of three ways:
//!
//! - It cannot be made, because of certain boxes.
//! - It wastes more than the box's own penalty, which is 0 if it has none.
//! - Its waste and some penalties of the position after it, found by recursion, exceed `bound`.
//!
//! The box *needs* the boxes in its way, those of its own penalty, and those of the penalties used
//! that are not known ones. Their steps are ruled out in turn, until some boxes need only each other.
//! Each known penalty then lies inside that group or outside it. Let those outside add up to `rest`.
//!
//! Take the group alone. It has to make a first step, which is not of the first kind. After one of the
//! second kind, that box has wasted more than its penalty and the other penalties inside still hold.
//! After one of the third kind, the penalties used add up to at most `rest` outside the group. Either
//! way the group wastes more than `bound - rest`. That is a new penalty, and raises the bound.
//!
//! The recursion ends, because a step either uses up some of the bound or wastes nothing, and steps
//! that take a box round in a ring always waste something.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::disjoint::{self, Disjoint};
use super::exits::Exits;
use super::group::{Needs, Next, fence};
use super::penalties::{BoxSet, LOST, Penalties, Penalty, members, total};
use super::waste::Waste;
use crate::level::Direction;
use crate::solver::Meter;
use crate::solver::grid::{Push, Square, Way};
use crate::solver::lone_box::NEVER;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;

/// The clock is read after so many positions.
const POSITIONS_PER_TICK: usize = 4;
/// A step is first followed with only the boxes that are needed, if that leaves out at least so many.
const WORTH_LEAVING_OUT: u32 = 2;

pub enum Verdict {
    /// The position wastes at least this, which is over the budget. [`LOST`] or more if it is lost.
    Wastes(u32),
    /// It can be cleared within the budget, by this step once all that can have left without waste.
    Clears(Option<Push>),
    /// The time or the effort ran out.
    Unknown,
    /// The search would go too deep for the stack.
    TooDeep,
}

/// What is done to clear a level.
#[derive(Clone, Copy)]
pub enum Action {
    /// The box on this square goes to an exit without waste, or stays on its goal for good.
    Leave(Square),
    Step(Push),
}

/// Penalties that exceed the budget, or else the verdict that ends the search.
type Excess = Result<Vec<Penalty>, Verdict>;

/// A position whose bound is being raised.
#[derive(Clone, Copy)]
struct Spot<'a, const W: usize> {
    player: Square,
    region: &'a Bits<W>,
    known: &'a [Penalty],
}

/// A step of the box with this `number`, and the square that the player ends on.
#[derive(Clone, Copy)]
struct Step {
    number: usize,
    push: Push,
    player: Square,
    waste: u32,
}

pub struct Conflicts<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    pub waste: Waste,
    pub exits: Exits<'a, W>,
    position: Penalties<W>,
    disjoint: Disjoint,
    /// For positions that have been cleared, and that no box could leave: the waste and first step.
    cleared: FxHashMap<(Bits<W>, Option<Square>), (u32, Push)>,
    end: Duration,
    /// The number of patterns when the search began.
    learnt_before: usize,
    effort_left: usize,
    depth: usize,
}

impl<'a, const W: usize> Conflicts<'a, W> {
    /// It keeps the stack under half a mebibyte.
    const MAX_DEPTH: usize = (1 << 19) / (1200 + 200 * W);

    pub fn new(
        layout: &'a Layout<'a, W>,
        waste: Waste,
        exits: Bits<W>,
        meter: &'a Meter<'a>,
    ) -> Self {
        Self {
            layout,
            meter,
            exits: Exits::new(layout, &waste, exits),
            waste,
            position: Penalties::new(),
            disjoint: Disjoint::default(),
            cleared: FxHashMap::default(),
            end: Duration::ZERO,
            learnt_before: 0,
            effort_left: 0,
            depth: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.position.bytes() + self.cleared.capacity() * (size_of::<Bits<W>>() + 48)
    }

    /// Whether a position can be cleared within `budget`. It searches no more than `effort`
    /// positions, and little after `end`. What it learns is kept, so a second call gets further.
    pub fn judge(
        &mut self,
        (boxes, player): (&Bits<W>, Square),
        budget: u32,
        effort: usize,
        end: Duration,
    ) -> Verdict {
        self.position.arrange(&(*boxes - self.exits.squares));
        (self.effort_left, self.end, self.learnt_before) = (effort, end, self.position.len());
        let excess = self.search(player, 0, budget, Vec::new());
        excess.map_or_else(|verdict| verdict, |known| Verdict::Wastes(total(&known)))
    }

    /// How the level is cleared from its start, once [`Self::judge`] has found that it can be.
    pub fn actions(&mut self, mut player: Square) -> Vec<Action> {
        let (mut boxes, mut actions) = (self.layout.origin(self.waste.way), Vec::new());
        loop {
            actions.extend((boxes & self.exits.squares).squares().map(Action::Leave));
            self.position.arrange(&(boxes - self.exits.squares));
            let (gone, region) = self.let_leave(player);
            actions.extend(gone.into_iter().map(|(_, square)| Action::Leave(square)));
            boxes = self.position.boxes();
            let Some(&(_, push)) = self.cleared.get(&(boxes, region.first())) else { break };
            actions.push(Action::Step(push));
            (boxes, player) = (boxes.after(push), push.player_after(self.waste.way));
        }
        actions.extend(boxes.squares().map(Action::Leave));
        actions
    }

    /// Lifts each box that can get to an exit without waste, which leaves the least waste as it
    /// was. Gives those boxes, and the player's region without them.
    fn let_leave(&mut self, player: Square) -> (Vec<(BoxSet, Square)>, Bits<W>) {
        let (layout, way) = (self.layout, self.waste.way);
        let (mut gone, mut region) = (Vec::new(), layout.region(&self.position.boxes(), player));
        loop {
            let count = gone.len();
            for square in layout.movable_boxes(way, &self.position.boxes(), &region).squares() {
                if let Some(wider) = self.exits.leave(&self.position.boxes(), square, &region) {
                    gone.push((self.position.lift(square), square));
                    region = wider;
                }
            }
            if gone.len() == count {
                return (gone, region);
            }
        }
    }

    fn improve(&mut self, known: &mut Vec<Penalty>, player: Square) {
        self.disjoint.improve(known, self.position.holding(player));
    }

    /// `known` are penalties that hold here, and `moved` is the box that has just moved.
    fn search(
        &mut self,
        player: Square,
        moved: BoxSet,
        budget: u32,
        mut known: Vec<Penalty>,
    ) -> Excess {
        self.improve(&mut known, player);
        if total(&known) > budget {
            return Ok(known);
        }
        self.effort_left = self.effort_left.checked_sub(1).ok_or(Verdict::Unknown)?;
        // A search that stopped before it had learnt anything would get no further the next time.
        let end = if self.position.len() > self.learnt_before { self.end } else { Duration::MAX };
        if self.effort_left.is_multiple_of(POSITIONS_PER_TICK) && self.meter.is_past(end) {
            return Err(Verdict::Unknown);
        } else if self.depth == Self::MAX_DEPTH {
            return Err(Verdict::TooDeep);
        }
        let (gone, region) = self.let_leave(player);
        let all_gone = gone.iter().fold(0, |set, (bit, _)| set | bit);
        if known.extract_if(.., |it| it.boxes & all_gone != 0).count() > 0 {
            self.improve(&mut known, player);
        }
        self.depth += 1;
        let excess = self.exceed(Spot { player, region: &region, known: &known }, moved, budget);
        self.depth -= 1;
        gone.into_iter().rev().for_each(|(bit, square)| self.position.put(bit, square));
        excess
    }

    /// Raises the bound a little at a time, since the less a proof allows, the fewer boxes it needs.
    fn exceed(&mut self, spot: Spot<'_, W>, moved: BoxSet, budget: u32) -> Excess {
        let (way, boxes) = (self.waste.way, self.position.boxes());
        let astray = self.position.set_of(&(boxes - self.layout.course(way).goals));
        let movable = self.position.set_of(&self.layout.movable_boxes(way, &boxes, spot.region));
        let first = [moved, movable, astray].into_iter().find_map(|it| members(it & astray).next());
        let (first, key) = (first.ok_or(Verdict::Clears(None))?, (boxes, spot.region.first()));
        if let Some(&(_, push)) = self.cleared.get(&key).filter(|(waste, _)| *waste <= budget) {
            return Err(Verdict::Clears(Some(push)));
        }
        let mut known = spot.known.to_vec();
        while total(&known) <= budget {
            let raised = self.raise(Spot { known: &known, ..spot }, first, Needs::new(astray));
            if let Err(Verdict::Clears(Some(push))) = raised {
                self.cleared.insert(key, (total(&known), push));
            }
            known = raised?;
        }
        Ok(known)
    }

    /// Penalties that add up to more than the known ones, by the argument at the top of this file.
    fn raise(&mut self, spot: Spot<'_, W>, mut number: usize, mut needs: Needs) -> Excess {
        // For each step that is not simply blocked, the least that the position wastes by it.
        let mut outcomes: Vec<(Push, u32)> = Vec::new();
        let group = loop {
            if let Some(better) = self.examine(spot, number, &mut needs, &mut outcomes)? {
                return Ok(better);
            }
            match needs.after(number) {
                Next::Examine(next) => number = next,
                Next::Closed(group) => break group,
            }
        };
        let mut better = self.learn(spot, group, &outcomes);
        self.improve(&mut better, spot.player);
        Ok(better)
    }

    /// Rules out each step of one box, unless what is learnt on the way gives a better bound.
    fn examine(
        &mut self,
        spot: Spot<'_, W>,
        number: usize,
        needs: &mut Needs,
        outcomes: &mut Vec<(Push, u32)>,
    ) -> Result<Option<Vec<Penalty>>, Verdict> {
        let (way, from, bound) = (self.waste.way, self.position.square(number), total(spot.known));
        let own = spot.known.iter().find(|it| it.boxes >> number & 1 != 0);
        let (own_boxes, own_waste) = own.map_or((1 << number, 0), |it| (it.boxes, it.waste));
        needs.add(number, own_boxes);
        // These come last, since the boxes that the others need may be enough to block them.
        let mut blocked: [Option<Step>; 4] = [None; 4];
        for direction in Direction::ALL {
            let waste = self.waste.of(from, direction);
            if waste == NEVER {
                continue;
            }
            let push = Push { from, to: self.layout.grid.next(from, direction) };
            let step = Step { number, push, player: push.player_after(way), waste };
            if waste > own_waste {
                outcomes.push((push, bound - own_waste + waste));
            } else if self.in_the_way(push) != 0 || !spot.region.has(push.player_before(way)) {
                blocked[direction as usize] = Some(step);
            } else {
                let learnt = self.position.len();
                let after = self.follow(spot, step, needs.wanted)?;
                if self.position.len() > learnt {
                    let mut better = spot.known.to_vec();
                    self.improve(&mut better, spot.player);
                    if total(&better) > bound {
                        return Ok(Some(better));
                    }
                }
                needs.add(number, new_boxes(&after, spot.known));
                outcomes.push((push, waste + total(&after)));
            }
        }
        for step in blocked.into_iter().flatten() {
            outcomes.extend(self.rule_out(spot, step, needs).map(|least| (step.push, least)));
        }
        Ok(None)
    }

    /// The boxes on the squares that a step needs free.
    fn in_the_way(&self, push: Push) -> BoxSet {
        let player = match self.waste.way {
            Way::Push => push.player_before(Way::Push),
            Way::Pull => push.player_after(Way::Pull),
        };
        self.position.bit(push.to) | self.position.bit(player)
    }

    /// Runs `work` in the position after `step`, and gives it the known penalties that still hold.
    fn after<T>(
        &mut self,
        spot: Spot<'_, W>,
        step: Step,
        work: impl FnOnce(&mut Self, Vec<Penalty>) -> T,
    ) -> T {
        let Push { from, to } = step.push;
        let (bit, stays) = (self.position.lift(from), !self.exits.squares.has(to));
        if stays {
            self.position.put(bit, to);
        }
        let result =
            work(self, spot.known.iter().copied().filter(|it| it.boxes & bit == 0).collect());
        if stays {
            self.position.lift(to);
        }
        self.position.put(bit, from);
        result
    }

    /// Penalties of the position after `step` that, with its waste, exceed the bound.
    fn follow(&mut self, spot: Spot<'_, W>, step: Step, wanted: BoxSet) -> Excess {
        let (budget, moved) = (total(spot.known) - step.waste, 1 << step.number);
        let excess = self.after(spot, step, |this, known| {
            let mut excess = known.clone();
            this.improve(&mut excess, step.player);
            if total(&excess) <= budget {
                excess = match this.search_among(wanted, step, budget, &known) {
                    Err(Verdict::Clears(_)) => this.search(step.player, moved, budget, excess)?,
                    other => other?,
                };
            }
            disjoint::narrow(
                &mut excess,
                this.position.holding(step.player),
                budget,
                (&known, wanted),
            );
            Ok(excess)
        });
        excess.map_err(|verdict| match verdict {
            Verdict::Clears(_) => Verdict::Clears(Some(step.push)),
            other => other,
        })
    }

    /// Searches with only the `wanted` boxes. Small patterns come of that, which hold in many
    /// positions. The penalties of the boxes that are left out still count.
    fn search_among(
        &mut self,
        wanted: BoxSet,
        step: Step,
        budget: u32,
        known: &[Penalty],
    ) -> Excess {
        let unwanted = self.position.set_of(&self.position.boxes()) & !wanted;
        if unwanted.count_ones() < WORTH_LEAVING_OUT {
            return Err(Verdict::Clears(None));
        }
        let (apart, known): (Vec<Penalty>, _) =
            known.iter().partition(|it| it.boxes & unwanted != 0);
        let unwanted = apart.iter().fold(unwanted, |set, it| set | it.boxes);
        let squares = self.position.squares_of(unwanted);
        let lifted: Vec<_> = squares.squares().map(|it| (self.position.lift(it), it)).collect();
        let excess = self.search(step.player, 1 << step.number, budget - total(&apart), known);
        lifted.into_iter().for_each(|(bit, square)| self.position.put(bit, square));
        Ok([excess?, apart].concat())
    }

    /// Notes the boxes that rule out a step which cannot be made now. If they do so by what the
    /// position would then waste, it gives that.
    fn rule_out(&mut self, spot: Spot<'_, W>, step: Step, needs: &mut Needs) -> Option<u32> {
        let (blockers, wanted) = (self.in_the_way(step.push), needs.wanted);
        let blocker = [needs.of(step.number), wanted, blockers].map(|it| it & blockers);
        if let Some(blocker) = blocker.into_iter().find_map(|it| members(it).next()) {
            needs.add(step.number, 1 << blocker);
            return None;
        }
        let stand = step.push.player_before(self.waste.way);
        let fence = fence(self.layout, &self.position, (spot.region, stand), wanted);
        let (budget, newcomers) =
            (total(spot.known) - step.waste, |set: BoxSet| (set & !wanted).count_ones());
        let look_up = |this: &mut Self, known: Vec<Penalty>| -> Option<Vec<Penalty>> {
            let mut excess = known.clone();
            this.improve(&mut excess, step.player);
            (total(&excess) > budget).then(|| {
                disjoint::narrow(
                    &mut excess,
                    this.position.holding(step.player),
                    budget,
                    (&known, wanted),
                );
                excess
            })
        };
        let excess = (newcomers(fence) > 0).then(|| self.after(spot, step, look_up)).flatten();
        let excess = excess.filter(|it| newcomers(new_boxes(it, spot.known)) <= newcomers(fence));
        needs.add(step.number, excess.as_ref().map_or(fence, |it| new_boxes(it, spot.known)));
        excess.map(|it| step.waste + total(&it))
    }

    /// Stores the penalty of a closed group, and gives it with the known ones outside the group.
    fn learn(
        &mut self,
        spot: Spot<'_, W>,
        group: BoxSet,
        outcomes: &[(Push, u32)],
    ) -> Vec<Penalty> {
        let (layout, boxes) = (self.layout, self.position.squares_of(group));
        let region = layout.flood(*spot.region, &(layout.floor - boxes));
        let is_possible = |push: Push| {
            let ends =
                [push.to, push.player_before(self.waste.way), push.player_after(self.waste.way)];
            boxes.has(push.from)
                && region.has(ends[1])
                && ends.iter().all(|&it| it == push.from || !boxes.has(it))
        };
        let least =
            outcomes.iter().filter(|(push, _)| is_possible(*push)).map(|&(_, least)| least).min();
        let Some(least) = least.filter(|&least| least < LOST) else {
            return vec![self.position.learn(group, region, LOST)];
        };
        let mut known: Vec<Penalty> =
            spot.known.iter().copied().filter(|it| it.boxes & group == 0).collect();
        known.push(self.position.learn(group, region, least - total(&known)));
        known
    }
}

/// The boxes of those `penalties` that are not `known`.
fn new_boxes(penalties: &[Penalty], known: &[Penalty]) -> BoxSet {
    penalties.iter().filter(|it| !known.contains(it)).fold(0, |set, it| set | it.boxes)
}
