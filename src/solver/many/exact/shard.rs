//! The arrangements of boxes with one range of hashes, and the waves that are crossing them.

use std::collections::VecDeque;

use super::mailbox::{Mailbox, PostedState};
use super::rules::Rules;
use crate::level::Measure;
use crate::solver::grid::{Square, Way};
use crate::solver::many::position::bits::Bits;
use crate::solver::table::{Arena, Index};

/// An arrangement of the boxes, as the search in one way knows it.
struct Record<const W: usize> {
    boxes: Bits<W>,
    /// The free squares that no wave has reached.
    unvisited: Bits<W>,
    last_entry: u32,
    way: Way,
    /// Whether the search from the other end has this arrangement too.
    is_shared: bool,
}

/// A square on which the player came into an arrangement, and after how many moves.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub player: u32,
    pub moves: u32,
    earlier: u32,
}

const NO_ENTRY: u32 = u32::MAX;

/// The squares that the player can be on after exactly `moves` moves, spreading from an entry.
#[derive(Clone, Copy)]
struct Wave<const W: usize> {
    players: Bits<W>,
    record: u32,
    moves: u32,
}

/// A state that both searches can get to, and the length of the solution through it.
#[derive(Clone, Copy)]
pub(super) struct MeetingPoint<const W: usize> {
    pub boxes: Bits<W>,
    pub player: Square,
    pub moves: u32,
}

/// Waves by key, from the current key on.
struct Queue<const W: usize> {
    by_delay: VecDeque<Vec<Wave<W>>>,
    len: usize,
}

impl<const W: usize> Queue<W> {
    #[inline]
    fn bucket(&mut self, delay: usize) -> &mut Vec<Wave<W>> {
        if self.by_delay.len() <= delay {
            self.by_delay.resize_with(delay + 1, Vec::new);
        }
        &mut self.by_delay[delay]
    }
}

pub(super) struct Shard<const W: usize> {
    index: Index,
    records: Arena<Record<W>>,
    entries: Arena<Entry>,
    queues: [Queue<W>; 2],
    pub meeting: Option<MeetingPoint<W>>,
}

/// Memory is prefetched for this many items at a time, so that their cache misses overlap.
const FETCH_AHEAD: usize = 32;

impl<const W: usize> Shard<W> {
    pub fn new(number: usize) -> Self {
        Self {
            index: Index::new(number),
            records: Arena::new(),
            entries: Arena::new(),
            queues: Way::BOTH.map(|_| Queue { by_delay: VecDeque::new(), len: 0 }),
            meeting: None,
        }
    }

    pub fn waves(&self, way: Way) -> usize {
        self.queues[way as usize].len
    }

    /// How many waves wait at the current key.
    pub fn waves_due(&self, way: Way) -> usize {
        self.queues[way as usize].by_delay.front().map_or(0, Vec::len)
    }

    pub fn next_key(&mut self, way: Way) {
        self.queues[way as usize].by_delay.pop_front();
    }

    /// The memory that the shard takes, or `None` if it has run out of entry numbers.
    pub fn bytes(&self) -> Option<usize> {
        // Doubled, since a bucket may have as much spare capacity as it has waves.
        let waves = 2 * (self.waves(Way::Push) + self.waves(Way::Pull)) * size_of::<Wave<W>>();
        let bytes = self.index.bytes() + self.records.bytes() + self.entries.bytes() + waves;
        (!self.entries.is_full()).then_some(bytes)
    }

    /// Moves up to `most` of the waves that are due on by one step, and posts the boxes they move.
    pub fn expand(
        &mut self,
        rules: &Rules<'_, W>,
        way: Way,
        most: usize,
        mailbox: &mut Mailbox<W>,
    ) {
        if self.waves_due(way) == 0 {
            return;
        }
        let queue = &mut self.queues[way as usize];
        let mut due = std::mem::take(queue.bucket(0));
        let staying = due.len().saturating_sub(most);
        // A step that moves no box adds 2 to the key.
        let later = queue.bucket(2);
        let waiting = later.len();
        for batch in due[staying..].chunks(FETCH_AHEAD) {
            std::hint::black_box(
                batch.iter().fold(0, |sum, wave| sum ^ self.records[wave.record].last_entry),
            );
            for wave in batch {
                let record = &mut self.records[wave.record];
                let players = wave.players & record.unvisited;
                if players.is_empty() {
                    continue;
                }
                // Where walking is free, a wave covers its whole region at once.
                let players = match rules.measure {
                    Measure::Moves => players,
                    Measure::Pushes => rules.layout.flood(players, &record.unvisited),
                };
                record.unvisited = record.unvisited - players;
                let around = rules.layout.around(&players);
                if !(around & record.boxes).is_empty() {
                    rules.post_moves(way, &record.boxes, &players, wave.moves + 1, mailbox);
                }
                let players = around & record.unvisited;
                if !players.is_empty() {
                    later.push(Wave { players, record: wave.record, moves: wave.moves + 1 });
                }
            }
        }
        let added = later.len() - waiting;
        queue.len = queue.len + added - (due.len() - staying);
        due.truncate(staying);
        *queue.bucket(0) = due;
    }

    /// Starts a wave for each arrival on an unvisited square, and looks for solutions below `to_beat`.
    pub fn absorb(
        &mut self,
        rules: &Rules<'_, W>,
        way: Way,
        arrivals: &[PostedState<W>],
        to_beat: u32,
    ) {
        for batch in arrivals.chunks(FETCH_AHEAD) {
            std::hint::black_box(
                batch.iter().fold(0, |sum, arrival| sum ^ self.index.touch(arrival.hash)),
            );
            let known =
                batch.iter().filter_map(|arrival| self.index.candidates(arrival.hash).next());
            std::hint::black_box(
                known.fold(0, |sum, number| sum ^ self.records[number].last_entry),
            );
            for arrival in batch {
                let Some(number) = self.record_for(rules, way, arrival) else { continue };
                let (record, player) = (&mut self.records[number], arrival.player as usize);
                if !record.unvisited.has(player) {
                    continue;
                }
                let PostedState { moves, delay, .. } = *arrival;
                let entry = Entry { player: arrival.player, moves, earlier: record.last_entry };
                record.last_entry = self.entries.push(entry);
                let queue = &mut self.queues[way as usize];
                queue.bucket(delay as usize).push(Wave {
                    players: Bits::only(player),
                    record: number,
                    moves,
                });
                queue.len += 1;
                if record.is_shared {
                    self.meet(rules, way, arrival, to_beat);
                }
            }
        }
    }

    #[inline(always)]
    fn record_for(
        &mut self,
        rules: &Rules<'_, W>,
        way: Way,
        arrival: &PostedState<W>,
    ) -> Option<u32> {
        let mut twin = None;
        for number in self.index.candidates(arrival.hash) {
            let record = &self.records[number];
            if record.boxes == arrival.boxes {
                if record.way == way {
                    return Some(number);
                }
                twin = Some(number);
            }
        }
        if let Some(twin) = twin {
            self.records[twin].is_shared = true;
        } else if !rules.admits(&arrival.boxes) {
            return None;
        }
        let number = self.records.push(Record {
            boxes: arrival.boxes,
            unvisited: rules.layout.floor - arrival.boxes,
            last_entry: NO_ENTRY,
            way,
            is_shared: twin.is_some(),
        });
        self.index.insert(arrival.hash, number);
        Some(number)
    }

    fn meet(&mut self, rules: &Rules<'_, W>, way: Way, arrival: &PostedState<W>, to_beat: u32) {
        let to_beat = self.meeting.as_ref().map_or(to_beat, |meeting| meeting.moves.min(to_beat));
        let (boxes, player) = (arrival.boxes, arrival.player as usize);
        let allowed = to_beat.saturating_sub(arrival.moves);
        if let Some((_, rest)) =
            self.best_entry(rules, way.reversed(), &boxes, &Bits::only(player), allowed)
        {
            self.meeting = Some(MeetingPoint { boxes, player, moves: arrival.moves + rest });
        }
    }

    /// The entry that gets the player to one of `players` soonest, and the moves that this takes
    /// in all, if they are fewer than `to_beat`.
    pub fn best_entry(
        &self,
        rules: &Rules<'_, W>,
        way: Way,
        boxes: &Bits<W>,
        players: &Bits<W>,
        mut to_beat: u32,
    ) -> Option<(Entry, u32)> {
        let mut records = self.index.candidates(boxes.hash(0)).map(|number| &self.records[number]);
        let record = records.find(|record| record.way == way && record.boxes == *boxes)?;
        let entry = |number: u32| (number != NO_ENTRY).then(|| self.entries[number]);
        let entries =
            || std::iter::successors(entry(record.last_entry), |later| entry(later.earlier));
        let fewest = entries().map(|entry| entry.moves).min()?;
        let mut best = None;
        let (mut wave, mut unvisited, mut steps) = (*players, rules.layout.floor - *boxes, 0);
        while !wave.is_empty() && fewest + steps < to_beat {
            for entry in entries().filter(|entry| wave.has(entry.player as usize)) {
                if entry.moves + steps < to_beat {
                    to_beat = entry.moves + steps;
                    best = Some((entry, to_beat));
                }
            }
            unvisited = unvisited - wave;
            wave = rules.layout.around(&wave) & unvisited;
            steps += u32::from(rules.measure == Measure::Moves);
        }
        best
    }
}
