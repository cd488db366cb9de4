//! The fewest moves or pushes for many boxes: Dijkstra's search from both ends, over single steps.
//!
//! A state's key is twice its moves plus the potential of its boxes, or minus it for the search
//! that pulls. The two keys of a state on a solution add up to twice its length. So half the sum
//! of the two searches' current keys is a lower bound on every solution that they have not met on.
//!
//! The player's walks within one arrangement of the boxes advance as waves of bits. For the
//! fewest pushes walking is free, and "moves" here count only pushes.

mod mailbox;
mod rules;
mod shard;
mod symmetry;
pub mod vicinity;

use std::time::Duration;

use crate::level::{Direction, Measure, Solution};
use crate::solver::budget::Lease;
use crate::solver::engine::{Engine, TurnEnd};
use crate::solver::grid::{Push, Square, Way};
use crate::solver::many::position::bits::Bits;
use crate::solver::many::position::layout::Layout;
use crate::solver::table::{SHARDS, shard_of};
use crate::solver::{Meter, threads};
use mailbox::{Mailbox, PostedState};
use rules::Rules;
use shard::{MeetingPoint, Shard};
use symmetry::{Image, canonical};
use vicinity::Vicinity;

/// One thread is used for each this many due waves times words in a set. Less work than that is
/// done sooner than a thread is started.
const WAVES_FOR_A_THREAD: usize = 4000;

/// The most bytes of states that one batch may post, since memory is counted only afterwards.
const MAX_POSTED_BYTES: usize = 24 << 20;
/// Where walking is free, a wave pushes every box that it can get to. Such a batch has this many
/// times fewer waves, or it would hold up a cancel.
const FLOOD_DRAG: usize = 8;

pub(super) struct Exact<'a, const W: usize> {
    rules: Rules<'a, W>,
    meter: &'a Meter<'a>,
    lease: Lease<'a>,
    shards: Vec<Shard<W>>,
    /// The states posted in the current batch, with a mailbox for each thread.
    mailboxes: Vec<Mailbox<W>>,
    /// For each way, the key below which every state has been expanded.
    keys: [i64; 2],
    /// The length of the shortest solution that the two ends have met on.
    shortest_met: u32,
    /// The ways that have yet to be given their first states.
    unstarted: Vec<Way>,
}

impl<'a, const W: usize> Exact<'a, W> {
    /// With a `vicinity`, the search stays inside it, and so finds solutions but proves nothing.
    pub fn new(
        layout: &'a Layout<'a, W>,
        measure: Measure,
        vicinity: Option<Vicinity<W>>,
        meter: &'a Meter<'a>,
    ) -> Self {
        let rules = Rules::new(layout, measure, vicinity);
        let threads = meter.budget.threads.get().min(SHARDS);
        Self {
            keys: Way::BOTH.map(|way| rules.first_key(way)),
            rules,
            meter,
            lease: meter.lease(),
            shards: (0..SHARDS).map(Shard::new).collect(),
            mailboxes: (0..threads).map(|_| std::array::from_fn(|_| Vec::new())).collect(),
            shortest_met: u32::MAX,
            unstarted: Way::BOTH.to_vec(),
        }
    }

    fn total(&self, count: impl Fn(&Shard<W>) -> usize) -> usize {
        self.shards.iter().map(count).sum()
    }

    fn to_beat(&self) -> u32 {
        let best = self
            .meter
            .progress
            .at_most(self.rules.measure)
            .and_then(|moves| u32::try_from(moves).ok());
        best.unwrap_or(u32::MAX).min(self.shortest_met)
    }

    /// Gives each way its first states, unless there are too many to expand between two looks at
    /// the clock. Then a proof is out of reach anyway, and only the potential gives a bound.
    fn start(&mut self) -> bool {
        const MAX_FIRST_WORDS: usize = 1_000_000;
        let layout = self.rules.layout;
        while let Some(way) = self.unstarted.pop() {
            let boxes = layout.origin(way);
            let players = match way {
                Way::Push => Bits::only(layout.problem.player),
                Way::Pull => layout.around(&boxes) & (layout.floor - boxes),
            };
            if players.count() * W > MAX_FIRST_WORDS
                || self.most_bytes_posted_by_a_wave() > MAX_POSTED_BYTES
            {
                let pushes = usize::try_from(self.keys[0] + self.keys[1]).unwrap_or(0) / 2;
                self.meter.progress.prove_at_least(Measure::Pushes, pushes);
                return false;
            }
            for player in players.squares() {
                self.rules.post(&boxes, player, 0, 0, &mut self.mailboxes[0]);
            }
            self.deliver(way, 1);
        }
        true
    }

    fn most_bytes_posted_by_a_wave(&self) -> usize {
        4 * self.rules.layout.problem.boxes.len() * size_of::<PostedState<W>>()
    }

    /// Expands a batch of the waves at the current key, or moves on to the next key.
    fn advance(&mut self, way: Way) {
        let due = self.total(|shard| shard.waves_due(way));
        if due == 0 {
            self.keys[way as usize] += 1;
            return self.shards.iter_mut().for_each(|shard| shard.next_key(way));
        }
        let threads = (due * W / WAVES_FOR_A_THREAD).clamp(1, self.mailboxes.len());
        self.meter.note_threads(threads);
        // A batch takes a few milliseconds, and the clock is read after each.
        let batch = 2048 / W / self.rules.vicinity.as_ref().map_or(1, Vicinity::drag);
        let drag = if self.rules.measure == Measure::Pushes { FLOOD_DRAG } else { 1 };
        let waves = (MAX_POSTED_BYTES / self.most_bytes_posted_by_a_wave()).div_ceil(drag);
        let shards = self.shards.iter_mut().filter(|shard| shard.waves_due(way) > 0).take(waves);
        let batch = batch.min(waves / SHARDS).max(1);
        threads::share(&mut self.mailboxes[..threads], shards, |mailbox, shard| {
            shard.expand(&self.rules, way, batch, mailbox);
        });
        self.deliver(way, threads);
    }

    /// Hands the posted states to their shards, and reports a shorter solution if they make one.
    fn deliver(&mut self, way: Way, threads: usize) {
        let to_beat = self.to_beat();
        let mailboxes = &self.mailboxes[..threads];
        threads::for_each(threads, self.shards.iter_mut().enumerate(), |(number, shard)| {
            for mailbox in mailboxes {
                shard.absorb(&self.rules, way, &mailbox[number], to_beat);
            }
        });
        self.mailboxes[..threads].iter_mut().flatten().for_each(Vec::clear);
        let meetings = self.shards.iter_mut().filter_map(|shard| shard.meeting.take());
        if let Some(meeting) = meetings.min_by_key(|meeting| meeting.moves) {
            self.shortest_met = meeting.moves;
            if let Some(solution) = self.solution(&meeting) {
                self.meter.progress.offer(solution);
            }
        }
    }

    fn solution(&self, meeting: &MeetingPoint<W>) -> Option<Solution> {
        let mut pushes = self.retrace(Way::Push, meeting.boxes, meeting.player)?;
        pushes.reverse();
        let pulls = self.retrace(Way::Pull, meeting.boxes, meeting.player)?;
        pushes.extend(pulls.into_iter().map(Push::reversed));
        // With symmetry, the path may belong to a mirrored or turned start, so every image is
        // tried.
        let turned = |image: &Image| -> Vec<Push> {
            let turn =
                |push: &Push| Push { from: image.square(push.from), to: image.square(push.to) };
            pushes.iter().map(turn).collect()
        };
        let candidates = self.rules.images.iter().map(turned).chain([pushes.clone()]);
        let problem = self.rules.layout.problem;
        candidates
            .filter_map(|pushes| problem.solution(&pushes, self.meter))
            .min_by_key(|solution| solution.cost_by(self.rules.measure))
    }

    /// The pushes or pulls that led to a state, last first. No parents are stored: each is looked
    /// up.
    fn retrace(&self, way: Way, mut boxes: Bits<W>, player: Square) -> Option<Vec<Push>> {
        let grid = self.rules.layout.grid;
        let mut moved = Vec::new();
        let (mut player, mut moves) = self.entry(way, &boxes, player, u32::MAX)?;
        while moves > 0 {
            let (before, push, entry) = Direction::ALL.into_iter().find_map(|direction| {
                let side = way.side(direction);
                let to = grid.next_floor(player, side.opposite()).filter(|&to| boxes.has(to))?;
                let from =
                    grid.next_floor(to, direction.opposite()).filter(|&from| !boxes.has(from))?;
                let before = boxes.toggled(from).toggled(to);
                let stood = grid.next_floor(from, side).filter(|&stood| !before.has(stood))?;
                Some((before, Push { from, to }, self.entry(way, &before, stood, moves)?))
            })?;
            if W > crate::solver::many::position::bits::FEW_WORDS && self.meter.is_long_over() {
                return None;
            }
            moved.push(push);
            (boxes, (player, moves)) = (before, entry);
        }
        Some(moved)
    }

    /// The square and moves of the entry that leads to a state in fewer than `to_beat` moves.
    fn entry(
        &self,
        way: Way,
        boxes: &Bits<W>,
        player: Square,
        to_beat: u32,
    ) -> Option<(Square, u32)> {
        let images = &self.rules.images;
        let (stored, _) = canonical(images, boxes, player);
        let image = images.iter().find(|image| stored != *boxes && image.set(boxes) == stored);
        let turned = |square: Square| image.map_or(square, |image| image.square(square));
        let shard = &self.shards[shard_of(stored.hash(0))];
        let (entry, _) =
            shard.best_entry(&self.rules, way, &stored, &Bits::only(turned(player)), to_beat)?;
        let stored_square = entry.player as usize;
        let square = match image {
            Some(_) => {
                self.rules.layout.grid.floor().find(|&square| turned(square) == stored_square)?
            }
            None => stored_square,
        };
        Some((square, entry.moves))
    }
}

impl<const W: usize> Engine for Exact<'_, W> {
    /// Take a shortest solution, and on it the last state that the pushing search has expanded. The
    /// next is waiting, with a key no less than that search's current one. Likewise for pulling. If
    /// the two ends have not met on this solution, some state of it is expanded by neither, and its
    /// two keys, which add up to twice the length, are at least the current two. If they have met,
    /// it has been counted in `to_beat`. So the lesser of the two figures is a lower bound.
    fn run(&mut self, end: Duration) -> TurnEnd {
        if !self.start() {
            return TurnEnd::OutOfMemory;
        }
        let (problem, measure) = (self.rules.layout.problem, self.rules.measure);
        loop {
            let waves = Way::BOTH.map(|way| self.total(|shard| shard.waves(way)));
            let keys = usize::try_from(self.keys[0] + self.keys[1]).unwrap_or(0).div_ceil(2);
            let unmet = match measure {
                _ if waves.contains(&0) => usize::MAX,
                Measure::Moves => keys,
                Measure::Pushes => problem.possible_pushes(keys),
            };
            let met = Some(self.to_beat())
                .filter(|&it| it != u32::MAX)
                .map_or(usize::MAX, |it| it as usize);
            if self.rules.vicinity.is_none() {
                self.meter.progress.prove_at_least(measure, unmet.min(met));
            }
            if unmet >= met {
                return if self.shortest_met == u32::MAX {
                    TurnEnd::Exhausted
                } else {
                    TurnEnd::Solved
                };
            } else if self.meter.is_past(end) {
                return TurnEnd::Paused;
            }
            self.advance(if waves[0] <= waves[1] { Way::Push } else { Way::Pull });
            let bytes: Option<usize> = self.shards.iter().map(Shard::bytes).sum();
            let posts = self.mailboxes.iter().flatten().map(Vec::capacity).sum::<usize>()
                * size_of::<PostedState<W>>();
            if !bytes.is_some_and(|bytes| self.lease.resize(bytes + posts)) {
                return TurnEnd::OutOfMemory;
            }
        }
    }
}
