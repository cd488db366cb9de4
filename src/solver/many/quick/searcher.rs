//! The quick search by steps that carry one box any distance, in one style, from one end.

use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Search;
use super::advisors::{self, Child};
use super::carry::Carrier;
use super::features::{Features, Terrain};
use super::meeting::{Meeting, NodeId, Visit};
use super::plan::Plan;
use super::precedent::OldPath;
use super::shared::Shared;
use super::style::Guide;
use crate::level::Direction;
use crate::solver::Meter;
use crate::solver::budget::Lease;
use crate::solver::grid::{Square, Way};
use crate::solver::many::bits::{Bits, FEW_WORDS};

use crate::solver::many::TurnEnd;
use crate::solver::many::frontier::{Class, Frontier};
use crate::solver::many::layout::Layout;
use crate::solver::many::matching::{Matching, OUT_OF_REACH};
use crate::solver::many::pruning::Pruning;
use crate::solver::many::table::Arena;

/// On a large board a box has too many stops. Its single steps are kept, and this many more.
const FAR_STOPS_ON_LARGE_BOARDS: usize = 4;
/// The clock is read after so many children, which is about a tenth of a millisecond.
const CHILDREN_PER_TICK: usize = 150;
/// A rank has the path's weight above this many bits, and what breaks ties below.
const TIE_BITS: u32 = 19;

/// Set in a step whose box had cut the floor in parts.
const OPENS: u32 = 1 << 31;

/// A step that waits: the newest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    parent: u32,
    from: u32,
    /// `4 * square + side`, for the box and the player, and [`OPENS`].
    stop: u32,
}

pub(super) struct Searcher<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    lease: Lease<'a>,
    number: usize,
    way: Way,
    guide: Guide,
    meeting: Arc<Meeting<'a, W>>,
    old_path: Option<Arc<OldPath<W>>>,
    plan: Arc<Plan<W>>,
    terrain: Arc<Terrain<W>>,
    matching: Option<Matching<'a>>,
    /// Children rated since the clock was read.
    work: usize,
    carrier: Carrier,
    expanded: Arena<(Bits<W>, NodeId)>,
    frontier: Frontier<Step>,
    /// Steps to what the other end seems to have seen.
    urgent: Vec<(Class, u32, Step)>,
    /// For each class, the squares that have had a box.
    familiar: FxHashMap<Class, Bits<W>>,
    /// A square of each region that the player may start in, until it has been expanded.
    roots: Vec<Square>,
    children: Vec<Child>,
    /// Whether every step of every expanded position has been kept.
    is_complete: bool,
}

impl<'a, const W: usize> Searcher<'a, W> {
    pub fn new(number: usize, way: Way, guide: Guide, shared: &Shared<'a, W>) -> Self {
        let Shared { layout, meter, .. } = *shared;
        Self {
            plan: shared.plan(way, guide),
            terrain: shared.terrain(way, guide),
            layout,
            meter,
            lease: meter.lease(),
            number,
            way,
            guide,
            meeting: Arc::clone(&shared.meeting),
            old_path: shared.old_path.clone().filter(|_| guide == Guide::OldPath),
            matching: layout
                .course(way)
                .distances
                .as_ref()
                .filter(|_| matches!(guide, Guide::Distance | Guide::Mobility))
                .map(|it| Matching::new(it, layout.origin(way).squares())),
            work: 0,
            carrier: Carrier::new(layout),
            expanded: Arena::new(),
            frontier: Frontier::new(),
            urgent: Vec::new(),
            familiar: FxHashMap::default(),
            roots: layout.first_players(way),
            children: Vec::new(),
            is_complete: true,
        }
    }

    fn fits(&mut self) -> bool {
        self.lease.resize(self.expanded.bytes() + self.frontier.bytes())
            && self.meeting.fits()
            && !self.expanded.is_full()
    }

    /// Whether to leave a position half expanded. Only on a large board is it worth reading the clock.
    fn must_hurry(&self) -> bool {
        if W > FEW_WORDS { self.meter.is_over() } else { self.meter.progress.is_cancelled() }
    }

    /// Takes one step, and says whether it led to a position that was worth expanding.
    fn take(
        &mut self,
        after_useless: bool,
        pruning: &mut Pruning<'a, W>,
    ) -> ControlFlow<TurnEnd, bool> {
        if let Some(player) = self.roots.pop() {
            return self.reach(
                self.layout.origin(self.way),
                player,
                None,
                [u16::MAX; 3],
                0,
                pruning,
            );
        }
        let next = self.urgent.pop().or_else(|| {
            if after_useless { self.frontier.pop_again() } else { self.frontier.pop() }
        });
        let Some((class, rank, Step { parent, from, stop })) = next else {
            if self.is_complete {
                self.meter.progress.prove_unsolvable();
            }
            return ControlFlow::Break(TurnEnd::Exhausted);
        };
        let ((boxes, id), to) = (self.expanded[parent], (stop & !OPENS) as usize / 4);
        let player = self.layout.grid.next(to, Direction::ALL[stop as usize % 4]);
        self.reach(
            boxes.toggled(from as usize).toggled(to),
            player,
            Some((
                id,
                if stop & OPENS == 0 && W <= FEW_WORDS { Bits::only(to) } else { Bits::EMPTY },
            )),
            class,
            rank >> TIE_BITS,
            pruning,
        )
    }

    fn reach(
        &mut self,
        boxes: Bits<W>,
        player: Square,
        parent: Option<(NodeId, Bits<W>)>,
        class: Class,
        weight: u32,
        pruning: &mut Pruning<'a, W>,
    ) -> ControlFlow<TurnEnd, bool> {
        let (layout, way) = (self.layout, self.way);
        let region = layout.region(&boxes, player);
        self.work += 3;
        let id = match self.meeting.visit(self.number, way, boxes, &region, parent.map(|it| it.0)) {
            Visit::Met(ending) => return ControlFlow::Break(ending),
            Visit::First(id) if self.meeting.unless_lost(id, pruning).is_some() => id,
            Visit::First(_) | Visit::Again => return ControlFlow::Continue(false),
        };
        // Wherever the box that was just carried can go, the parent has offered already. That leaves
        // out only its old square, which is a new position if the player can now be on another side.
        let carried = parent.map_or(Bits::EMPTY, |(_, carried)| carried);
        let now = self.list_children(&boxes, &region, &carried, pruning);
        self.work += 20 + self.children.len();
        if self.children.is_empty() {
            return ControlFlow::Continue(false);
        }
        let mut children = std::mem::take(&mut self.children);
        if self.guide.has_advisors() && !self.must_hurry() {
            self.advise(&mut children, &boxes, now, pruning);
        }
        let parent = self.expanded.push((boxes, id));
        let own = self.class(now, class);
        if self.guide == Guide::Novelty {
            let familiar = self.familiar.entry(own).or_default();
            *familiar = *familiar | boxes;
            advisors::mark_stale(&mut children, familiar);
        }
        for child in &children {
            if self.must_hurry() {
                self.is_complete = false;
                break;
            }
            let (moved, class) =
                (boxes.toggled(child.from).toggled(child.to), self.class(child.features, own));
            let is_forgiven = self.guide == Guide::Forgiving && class < own;
            let rank = self.rank(child, class, if is_forgiven { 0 } else { weight });
            let step = Step {
                parent,
                from: child.from as u32,
                stop: 4 * child.to as u32 + child.side as u32 + if child.opens { OPENS } else { 0 },
            };
            if self.meeting.sight(way, &moved) || moved == layout.course(way).goals {
                self.urgent.push((class, rank, step));
            } else {
                self.frontier.push(class, rank, step);
            }
        }
        self.children = children;
        ControlFlow::Continue(true)
    }

    fn class(&self, features: Features, best_on_path: Class) -> Class {
        match self.guide {
            // A setback opens no class of its own: it stays in the best that its path has had.
            Guide::Advisors => {
                best_on_path.min([features.unpacked, features.regions, features.broken_doors])
            }
            Guide::Forgiving => {
                best_on_path.min([features.unpacked, features.regions, features.out_of_plan])
            }
            Guide::Novelty | Guide::Distance | Guide::Mobility => {
                [features.unpacked, features.regions, 0]
            }
            Guide::OldPath => [0, features.regions, 0],
        }
    }

    fn rank(&self, child: &Child, class: Class, weight: u32) -> u32 {
        let features = child.features;
        match self.guide {
            Guide::Advisors | Guide::Forgiving | Guide::Novelty => {
                let parts = [
                    (features.unpacked.saturating_sub(class[0]), 3),
                    (features.regions, 4),
                    (features.broken_doors, 4),
                    (features.out_of_plan, 4),
                    (features.hotspots, 4),
                ];
                let weight = (weight + u32::from(child.weight)).min(u32::MAX >> TIE_BITS);
                parts.into_iter().fold(weight, |rank, (part, bits)| {
                    rank << bits | u32::from(part).min((1 << bits) - 1)
                })
            }
            Guide::Distance | Guide::OldPath => child.distance,
            Guide::Mobility => child.distance,
        }
    }

    fn advise(
        &self,
        children: &mut [Child],
        boxes: &Bits<W>,
        now: Features,
        pruning: &mut Pruning<'a, W>,
    ) {
        let (layout, stage) = (self.layout, self.plan.stage(u16::MAX - now.unpacked));
        let steps = self.terrain.steps_to_next.get(stage).map_or(&[][..], Vec::as_slice);
        let lane = advisors::lane(layout, self.way, steps, &(*boxes - self.plan.stages[stage]));
        advisors::advise(children, now, &lane, |child| {
            let moved = boxes.toggled(child.from).toggled(child.to);
            let region = layout.region(&moved, layout.grid.next(child.to, child.side));
            !self.meeting.has_visited(self.number, &moved, region.first().unwrap_or(0))
                && !pruning.is_lost(self.way, &moved, &region)
        });
    }

    /// Fills `children` with every step that does not plainly lose, and gives the features now.
    fn list_children(
        &mut self,
        boxes: &Bits<W>,
        region: &Bits<W>,
        carried: &Bits<W>,
        pruning: &mut Pruning<'a, W>,
    ) -> Features {
        let (layout, grid, way) = (self.layout, self.layout.grid, self.way);
        let movable = (layout.movable_boxes(way, boxes, region)
            & pruning.boxes_to_move(way, boxes, region))
            - *carried;
        let regions = if W <= FEW_WORDS {
            1 + layout.regions(layout.floor - *boxes - *region).count()
        } else {
            4
        };
        let uses_matching = matches!(self.guide, Guide::Distance | Guide::Mobility);
        if let Some(matching) = &mut self.matching {
            matching.update(boxes.squares(), |square| boxes.has(square));
        }
        let nearest =
            |square: Square| layout.problem.to_goals(way).steps(square).min(1 << 14) as i32;
        let all_nearest: i32 = if uses_matching { boxes.squares().map(nearest).sum() } else { 0 };
        let (mut now, live) = (Features::default(), pruning.live_squares(way, boxes));
        self.children.clear();
        for from in movable.squares() {
            if self.must_hurry() || W > FEW_WORDS && !self.fits() {
                self.is_complete = false;
                break;
            }
            self.carrier.carry(layout, way, boxes, from, region);
            let rest = boxes.toggled(from);
            let (others, packed) = (self.terrain.others(rest), self.plan.rater(&rest));
            let features = |to: Square, regions: usize| {
                self.terrain.features(
                    &others,
                    to,
                    packed(to),
                    self.plan.stage(packed(to)),
                    regions as u16,
                )
            };
            now = features(from, regions);
            let costs = layout
                .course(way)
                .distances
                .as_ref()
                .zip(self.matching.as_ref())
                .map(|(distances, it)| (distances, it.costs_without(from)));
            let old_path = self.old_path.as_ref().map(|path| path.rater(way, &rest));
            let distance = |to: Square| match (&costs, &old_path) {
                (Some((distances, others)), _) => distances
                    .from(to)
                    .iter()
                    .zip(others)
                    .map(|(own, others)| own + others)
                    .min()
                    .filter(|&it| it < OUT_OF_REACH),
                (_, Some(rate)) => Some(rate(to) as i32),
                _ if uses_matching => Some(all_nearest - nearest(from) + nearest(to)),

                _ => Some(0),
            };
            let own_parts = self.carrier.parts(from);
            let first = self.children.len();
            // Where the player can go once the box is out of the way.
            let room = LazyCell::new(|| layout.flood(region.toggled(from), &(layout.floor - rest)));
            for stop in self
                .carrier
                .stops
                .iter()
                .filter(|stop| stop.square != from && live.has(stop.square))
            {
                let to = stop.square;
                let Some(distance) = distance(to) else { continue };
                let is_far = W > FEW_WORDS && stop.before.is_some();
                if is_far
                    && self.children.len() >= first + 4 + FAR_STOPS_ON_LARGE_BOARDS
                    && !layout.course(way).goals.has(to)
                {
                    continue;
                }
                let moved = rest.toggled(to);
                if pruning.is_lost_by_step(way, &moved, from, to) {
                    continue;
                }
                let parts = self.carrier.parts(to);
                let explores = own_parts > 1
                    && matches!(self.guide, Guide::Advisors | Guide::Novelty)
                    && (parts == 1
                        || self.children.len() < first + 8 && {
                            let opened = layout.region(&moved, grid.next(to, stop.side))
                                - region.toggled(from);
                            !layout.movable_boxes(way, &moved, &opened).is_empty()
                        });
                let distance = if self.guide == Guide::Mobility {
                    let region = if parts == 1 {
                        room.toggled(to)
                    } else {
                        layout.region(&moved, grid.next(to, stop.side))
                    };
                    2 * distance as u32 + layout.immobility(way, &moved, &region)
                } else {
                    distance as u32
                };
                let features = features(to, (regions + parts).saturating_sub(own_parts));
                self.children.push(Child {
                    from,
                    to,
                    side: stop.side,
                    features,
                    distance,
                    explores,
                    opens: own_parts > 1,
                    weight: 1,
                });
            }
        }
        now
    }
}

impl<'a, const W: usize> Search<'a, W> for Searcher<'a, W> {
    fn run(&mut self, end: Duration, pruning: &mut Pruning<'a, W>) -> TurnEnd {
        let mut was_useless = false;
        loop {
            match self.take(was_useless, pruning) {
                ControlFlow::Continue(was_useful) => was_useless = !was_useful,
                ControlFlow::Break(ending) => return ending,
            }
            if W > FEW_WORDS || self.work > CHILDREN_PER_TICK {
                self.work = 0;
                if !self.fits() {
                    return TurnEnd::OutOfMemory;
                } else if self.meter.is_past(end) {
                    return TurnEnd::Paused;
                }
            }
        }
    }
}
