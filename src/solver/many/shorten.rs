//! Shortens the best solution by exact searches that may stray only a little from its path.

use std::time::Duration;

use super::Turn;
use super::bits::Bits;
use super::exact::Exact;
use super::layout::Layout;
use crate::solver::Meter;
use crate::solver::grid::Way;

/// A longer path is followed too slowly to be worth it.
const MOST_PATH_WORDS: usize = 200_000;

/// The arrangements that differ in at most `strays` boxes from one on a solution's path.
pub(super) struct Fence<const W: usize> {
    path: Vec<Bits<W>>,
    strays: usize,
    squares: Bits<W>,
}

impl<const W: usize> Fence<W> {
    /// Roughly how many times slower the search is for asking [`Self::admits`].
    pub fn drag(&self) -> usize {
        1 + self.path.len() / 256
    }

    #[inline]
    pub fn admits(&self, boxes: &Bits<W>) -> bool {
        if !(*boxes - self.squares).is_empty() {
            return false;
        }
        let mut at = 0;
        while let Some(on_path) = self.path.get(at) {
            let strays = (*boxes - *on_path).count();
            if strays <= self.strays {
                return true;
            }
            // A push along the path mends at most one difference.
            at += strays - self.strays;
        }
        false
    }
}

pub(super) struct Shortener<'a, const W: usize> {
    layout: &'a Layout<'a, W>,
    meter: &'a Meter<'a>,
    /// The search under way, and the length of the solution that it is fenced around.
    search: Option<(Exact<'a, W>, Option<usize>)>,
    /// How many ever wider fences have held nothing shorter.
    width: usize,
}

impl<'a, const W: usize> Shortener<'a, W> {
    pub fn new(layout: &'a Layout<'a, W>, meter: &'a Meter<'a>) -> Self {
        Self { layout, meter, search: None, width: 0 }
    }

    pub fn run(&mut self, mut end: Duration) -> Turn {
        let progress = self.meter.progress;
        while !self.meter.is_past(end) {
            let (mut search, length) = match self.search.take() {
                Some(under_way) => under_way,
                None => match self.fence() {
                    Some(fence) => {
                        (Exact::new(self.layout, Some(fence), self.meter), progress.at_most())
                    }
                    None => return Turn::Finished,
                },
            };
            let started = self.meter.elapsed();
            if self.width >= 2 {
                // Wide fences rarely pay, so they get ever less of the time.
                end = end.min(started + (end.saturating_sub(started)) / self.width as u32 / 2);
            }
            let turn = search.run(end);
            match turn {
                Turn::Paused => self.search = Some((search, length)),
                _ if progress.at_most() < length => self.width = 0,
                Turn::Finished => self.width += 1,
                Turn::OutOfMemory => return turn,
            }
        }
        Turn::Paused
    }

    /// One stray box anywhere; two on squares that the path uses; two anywhere; and so on.
    fn fence(&self) -> Option<Fence<W>> {
        let problem = self.layout.problem;
        let pushes = problem.pushes(&self.meter.progress.best()?);
        let strays = (self.width + 3) / 2;
        if strays >= problem.boxes.len() || pushes.len() * W > MOST_PATH_WORDS {
            return None;
        }
        let mut path = vec![self.layout.origin(Way::Push)];
        for push in pushes {
            path.push(path.last()?.toggled(push.from).toggled(push.to));
        }
        let squares = match self.width % 2 {
            0 => self.layout.floor,
            _ => path.iter().fold(Bits::EMPTY, |used, boxes| used | *boxes),
        };
        Some(Fence { path, strays, squares })
    }
}
