//! A search for a solution with fewer pushes than the best. It proves nothing.
//!
//! A step carries one box any distance. Positions are in classes by how far the packing has got, and
//! the classes take turns, each with its cheapest. So it gets to the end soon, and goes on to mend the
//! stage at which pushes were lost.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::guide::{Detours, Guide};
use crate::level::{Direction, Measure};
use crate::solver::Meter;
use crate::solver::engine::TurnEnd;
use crate::solver::grid::{Push, Square, Way};
use crate::solver::many::bounds::conflicts::{Conflicts, Verdict};
use crate::solver::many::bounds::matching::Matching;
use crate::solver::many::bounds::waste::Waste;
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::carry::{Carrier, Step};
use crate::solver::many::position::frontier::{Class, Frontier};
use crate::solver::many::position::layout::Layout;
use crate::solver::many::position::table::{Node, Table, hash_of};
use crate::solver::many::pruning::Pruning;

/// The most positions of the relaxed level that are searched to judge one of the real level.
const EFFORT: usize = 100;
/// A class keeps its turn until one of its positions is expanded, or so many have been tried.
const MAX_TRIES: usize = 100;
/// The most pushes that boxes in place can add to a position's rank.
const MAX_DETOUR: u32 = 30;
/// A rank has this many parts to a push, above the bits that break ties.
const PARTS_OF_A_PUSH: u32 = 4;
const TIE_BITS: u32 = 10;

/// How positions are ranked. No one way suits all levels.
#[derive(Clone, Copy)]
pub struct Taste {
    /// Whether positions with more regions are in other classes.
    pub counts_regions: bool,
    /// The parts of a push that it costs to go against the guide.
    pub whim: u32,
    /// The parts of a push that it costs if a box goes where one has been, at that class and total.
    pub familiar: u32,
}

#[derive(Clone, Copy)]
struct Arrival {
    parent: Option<u32>,
    step: Step,
    pushes: u32,
}

/// A position that waits in the frontier. Among equal ranks, that of the newest parent goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    parent: Option<u32>,
    step: Step,
    pushes: u32,
    /// The pushes of a solution through it that wastes no more.
    without_waste: u32,
    /// No solution through it has fewer pushes.
    total: u32,
    /// What the boxes in place seem to add to `without_waste`.
    detour: u8,
    /// The steps on the way that neither packed a box nor were the relaxed level's.
    whims: u8,
    /// The boxes that are on goals, and yet not in place.
    misplaced: u8,
    is_familiar: bool,
}

pub struct Guided<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    pub way: Way,
    taste: Taste,
    guide: Guide<'a, W>,
    /// The steps that are made before the search begins, and the boxes after them.
    lead: Vec<Push>,
    root: Bits<W>,
    detours: Detours<W>,
    matching: Matching<'a>,
    carrier: Carrier<'a, W>,
    nodes: Table<W, Arrival, 1>,
    frontier: Frontier<Entry>,
    /// For each class and total, the squares that have had a box.
    familiar: FxHashMap<(Class, u32), Bits<W>>,
}

impl<'a, const W: usize> Guided<'a, W> {
    pub fn new(
        layout: &'a Layout<'a, W>,
        waste: &Waste,
        (guide, taste): (Guide<'a, W>, Taste),
        lead: Vec<Push>,
        meter: &'a Meter<'a>,
    ) -> Option<Self> {
        let (way, pushes) = (waste.way, lead.len() as u32);
        let root = lead.iter().fold(layout.origin(way), |boxes, &step| boxes.after(step));
        let players =
            lead.last().map_or_else(|| layout.first_players(way), |it| vec![it.player_after(way)]);
        let mut search = Self {
            layout,
            meter,
            way,
            taste,
            guide,
            lead,
            root,
            detours: Detours::default(),
            matching: Matching::new(layout.course(way).distances.as_ref()?, root.squares()),
            carrier: Carrier::new(layout),
            nodes: Table::new(),
            frontier: Frontier::new(),
            familiar: FxHashMap::default(),
        };
        for player in players {
            let Some(total) = waste.least(layout, (&root, player), pushes) else { continue };
            let entry = Entry {
                parent: None,
                step: Step::new(Push { from: 0, to: 0 }, player),
                pushes,
                without_waste: total,
                total,
                detour: 0,
                whims: 0,
                misplaced: 0,
                is_familiar: false,
            };
            search.frontier.push([u16::MAX; 3], taste.rank(&entry), entry);
        }
        Some(search)
    }

    pub fn bytes(&self) -> usize {
        let familiar = self.familiar.capacity() * size_of::<(Class, u32, Bits<W>)>();
        self.nodes.bytes() + self.frontier.bytes() + self.detours.bytes() + familiar
    }

    pub fn is_from_scratch(&self) -> bool {
        self.lead.is_empty()
    }

    fn to_beat(&self) -> u32 {
        let most = u32::MAX >> TIE_BITS >> 4;
        self.meter.progress.at_most(Measure::Pushes).map_or(most, |it| it.min(most as usize) as u32)
    }

    pub fn run(
        &mut self,
        end: Duration,
        conflicts: &mut Conflicts<'a, W>,
        pruning: &mut Pruning<'a, W>,
    ) -> TurnEnd {
        let mut tries = 0;
        while !self.meter.is_past(end) {
            let next = if tries == 0 { self.frontier.pop() } else { self.frontier.pop_again() };
            let Some((class, _, entry)) = next else { return TurnEnd::Exhausted };
            let is_expanded = self.visit(class, entry, conflicts, pruning).is_some();
            tries = if is_expanded { 0 } else { (tries + 1) % MAX_TRIES };
        }
        TurnEnd::Paused
    }

    /// Expands a position, unless it is of no use, or turns out dearer and has to wait again.
    fn visit(
        &mut self,
        class: Class,
        entry: Entry,
        conflicts: &mut Conflicts<'a, W>,
        pruning: &mut Pruning<'a, W>,
    ) -> Option<()> {
        let (layout, way, Entry { parent, step, pushes, .. }) = (self.layout, self.way, entry);
        let boxes = parent.map_or(self.root, |it| step.applied_to(&self.nodes[it].boxes));
        let (hash, player) = (hash_of(&boxes), step.player());
        let known = self.nodes.find(hash, &boxes, player);
        if entry.total >= self.to_beat()
            || known.is_some_and(|it| self.nodes[it].note.pushes <= pushes)
            || parent.is_some() && pruning.is_lost_by_step(way, &boxes, step.push(), player)
        {
            return None;
        }
        let hint = match self.reconsider(entry, &boxes, conflicts) {
            Ok(hint) => hint,
            Err(dearer) => {
                if dearer.total < self.to_beat() {
                    self.frontier.push(class, self.taste.rank(&dearer), dearer);
                }
                return None;
            }
        };
        let (region, note) = (layout.region(&boxes, player), Arrival { parent, step, pushes });
        let number = known.unwrap_or_else(|| self.nodes.add(hash, Node { boxes, region, note }));
        *self.nodes.note_mut(number) = note;
        if layout.is_finish(way, &boxes, &region) {
            let steps = self.steps_to(number);
            self.meter.progress.offer(layout.problem.solution(&way.as_pushes(steps), self.meter)?);
        } else if pruning.is_lost(way, &boxes, &region) {
            return None;
        } else {
            self.expand(number, (class, entry), hint, &conflicts.waste, pruning);
        }
        Some(())
    }

    /// Applies the estimates that are too slow for every child. If none has risen, it gives the step
    /// that the relaxed level makes next.
    fn reconsider(
        &mut self,
        entry: Entry,
        boxes: &Bits<W>,
        conflicts: &mut Conflicts<'a, W>,
    ) -> Result<Option<Push>, Entry> {
        let Entry { pushes, without_waste, total, .. } = entry;
        let (_, placed) = self.guide.stage(boxes);
        let cost = pushes + self.detours.cost(self.layout, self.way, boxes, &placed);
        let detour = cost.saturating_sub(without_waste).min(MAX_DETOUR) as u8;
        if detour > entry.detour {
            return Err(Entry { detour, ..entry });
        }
        match conflicts.judge(
            (boxes, entry.step.player()),
            total - without_waste,
            EFFORT,
            Duration::MAX,
        ) {
            Verdict::Wastes(waste) => Err(Entry { total: without_waste + waste, ..entry }),
            Verdict::Clears(step) => Ok(step),
            Verdict::Unknown | Verdict::TooDeep => Ok(None),
        }
    }

    fn expand(
        &mut self,
        number: u32,
        (class, entry): (Class, Entry),
        hint: Option<Push>,
        waste: &Waste,
        pruning: &mut Pruning<'a, W>,
    ) {
        let (layout, way, to_beat) = (self.layout, self.way, self.to_beat());
        let Node { boxes, region, .. } = self.nodes[number];
        self.matching.update(boxes.squares(), |square| boxes.has(square));
        let (live, goals) = (pruning.live_squares(way, &boxes), layout.course(way).goals);
        let (regions, (unpacked, _)) =
            (layout.regions(layout.floor - boxes).count(), self.guide.stage(&boxes));
        let familiar = self.familiar.entry((class, entry.total)).or_default();
        *familiar = *familiar | boxes;
        for from in pruning.boxes_to_move(way, &boxes, &region).squares() {
            // On a wide floor each box has thousands of stops.
            if self.meter.progress.is_cancelled() {
                return;
            }
            let is_reached = |&side: &Direction| region.has(layout.grid.next(from, side));
            let Some(side) = Direction::ALL.into_iter().find(is_reached) else { continue };
            self.carrier.carry(way, &boxes, from, &region);
            let matched = self.matching.costs_of_moving(from);
            let other_regions = regions - usize::from(self.carrier.parts_at_start());
            for (step, stop) in self.carrier.steps().filter(|(step, _)| live.has(step.to())) {
                let (to, pushes): (Square, u32) = (step.to(), entry.pushes + stop.steps);
                let wasted =
                    stop.steps.saturating_add(waste.left(to, stop.side)) - waste.left(from, side);
                let without_waste = entry.without_waste.saturating_add(wasted);
                let total =
                    entry.total.max(without_waste).max(pushes + matched(to).cast_unsigned());
                if total >= to_beat {
                    continue;
                }
                let moved = step.applied_to(&boxes);
                let (left, placed) = self.guide.stage(&moved);
                let is_whim = left >= unpacked && hint != Some(step.push());
                let detour = if left == unpacked {
                    u32::from(entry.detour).saturating_sub(wasted)
                } else {
                    0
                };
                let child = Entry {
                    parent: Some(number),
                    step,
                    pushes,
                    without_waste,
                    total,
                    detour: detour as u8,
                    whims: entry.whims.saturating_add(is_whim.into()),
                    misplaced: ((moved & goals) - placed).count_few() as u8,
                    is_familiar: is_whim && familiar.has(to),
                };
                let regions = if self.taste.counts_regions {
                    other_regions + usize::from(stop.parts)
                } else {
                    0
                };
                self.frontier.push(
                    [left as u16, regions as u16, 0],
                    self.taste.rank(&child),
                    child,
                );
            }
        }
    }

    fn steps_to(&mut self, mut number: u32) -> Vec<Push> {
        let mut carries: Vec<Vec<Push>> = Vec::new();
        while let Arrival { parent: Some(parent), step, .. } = self.nodes[number].note {
            let Node { boxes, region, .. } = self.nodes[parent];
            self.carrier.carry(self.way, &boxes, step.from(), &region);
            let stop = self.carrier.steps().find(|&(own, _)| own == step);
            carries.extend(stop.map(|(_, stop)| self.carrier.path_to(stop)));
            number = parent;
        }
        self.lead.iter().copied().chain(carries.into_iter().rev().flatten()).collect()
    }
}

impl Taste {
    fn rank(&self, entry: &Entry) -> u32 {
        let whims = u32::from(entry.whims) + u32::from(entry.misplaced);
        let pushes = entry.total + u32::from(entry.detour);
        let parts = PARTS_OF_A_PUSH * pushes
            + self.whim * whims
            + self.familiar * u32::from(entry.is_familiar);
        parts << TIE_BITS | whims
    }
}
