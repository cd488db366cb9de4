//! Some solution, quickly: a search in feature space, after Shoham and Schaeffer's FESS (2020).
//!
//! A node is the boxes and the player's region, and a step takes one box as far as it likes. There
//! are searchers of several styles, each from both ends. A searcher leaves out nothing that a
//! solution needs, so one that runs out of nodes has proved the level unsolvable.

mod carry;
mod corral;
mod frontier;
mod packing;
mod searcher;
mod siege;
mod style;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Turn;
use super::layout::Layout;
use crate::solver::grid::Way;
use crate::solver::{Meter, threads};
use packing::PackingOrder;
use searcher::Searcher;
use style::Style;

const MOST_SEARCHERS: usize = 8;

/// Where there are fewer threads than searchers, they change places this often.
const SLICE: Duration = Duration::from_millis(15);

pub(super) struct Quick<'a, const W: usize> {
    meter: &'a Meter<'a>,
    searchers: Vec<Searcher<'a, W>>,
}

impl<'a, const W: usize> Quick<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, meter: &'a Meter<'a>) -> Self {
        let styles = (0..meter.budget.threads.get().clamp(Style::KINDS, MOST_SEARCHERS))
            .map(Style::numbered);
        let orders = Way::BOTH.map(|way| PackingOrder::by_unpacking(layout, way, meter));
        Self {
            meter,
            searchers: styles.map(|style| Searcher::new(layout, style, &orders, meter)).collect(),
        }
    }

    pub fn run(&mut self, end: Duration) -> Turn {
        let (finished, out_of_memory) = (AtomicBool::new(false), AtomicBool::new(false));
        let goes_on = |end: Duration| {
            !finished.load(Relaxed) && !out_of_memory.load(Relaxed) && !self.meter.is_past(end)
        };
        while goes_on(end) {
            threads::for_each(
                self.meter.budget.threads.get(),
                self.searchers.iter_mut(),
                |searcher| {
                    let end = end.min(self.meter.elapsed() + SLICE);
                    while goes_on(end) {
                        match searcher.step() {
                            Turn::Paused => {}
                            Turn::Finished => finished.store(true, Relaxed),
                            Turn::OutOfMemory => out_of_memory.store(true, Relaxed),
                        }
                    }
                },
            );
        }
        // A finished searcher may have left a node half expanded. Run again, it could prove a falsehood.
        match (finished.into_inner(), out_of_memory.into_inner()) {
            (true, _) => Turn::Finished,
            (false, true) => Turn::OutOfMemory,
            (false, false) => Turn::Paused,
        }
    }
}
