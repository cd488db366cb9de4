//! Some solution, quickly: a search in feature space, after Shoham and Schaeffer's FESS (2020).
//!
//! A node is the boxes and the player's region, and a step takes one box as far as it likes. Each
//! thread runs a searcher of its own style, from both ends. A searcher leaves out nothing that a
//! solution needs, so one that runs out of nodes has proved the level unsolvable.

mod carry;
mod corral;
mod frontier;
mod packing;
mod searcher;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Turn;
use super::layout::Layout;
use crate::solver::{Meter, threads};
use searcher::Searcher;

const MOST_SEARCHERS: usize = 8;

pub(super) struct Quick<'a, const W: usize> {
    meter: &'a Meter<'a>,
    searchers: Vec<Searcher<'a, W>>,
}

impl<'a, const W: usize> Quick<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, meter: &'a Meter<'a>) -> Self {
        let styles = 0..meter.budget.threads.get().min(MOST_SEARCHERS);
        Self { meter, searchers: styles.map(|style| Searcher::new(layout, style, meter)).collect() }
    }

    pub fn run(&mut self, end: Duration) -> Turn {
        let (finished, out_of_memory) = (AtomicBool::new(false), AtomicBool::new(false));
        threads::for_each(self.searchers.len(), self.searchers.iter_mut(), |searcher| {
            while !finished.load(Relaxed)
                && !out_of_memory.load(Relaxed)
                && !self.meter.is_past(end)
            {
                match searcher.step() {
                    Turn::Paused => {}
                    Turn::Finished => finished.store(true, Relaxed),
                    Turn::OutOfMemory => out_of_memory.store(true, Relaxed),
                }
            }
        });
        match (finished.into_inner(), out_of_memory.into_inner()) {
            (true, _) => Turn::Finished,
            (false, true) => Turn::OutOfMemory,
            (false, false) => Turn::Paused,
        }
    }
}
