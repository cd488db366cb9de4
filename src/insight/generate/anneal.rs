//! One chain of small random changes, which takes a turn for the worse less and less often.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::change::Changes;
use super::design::Design;
use super::judge::Judge;
use super::{Aim, Request};
use crate::insight::Shape;
use crate::level::Position;

/// The temperature at the start and at the end of a run. A change that loses this share of the
/// moves is accepted about one time in three.
const HEAT_FOR_LENGTH: (f64, f64) = (0.05, 0.01);
/// The temperature at the start and at the end of a run for puzzles, in points of difficulty.
const HEAT_FOR_PUZZLES: (f64, f64) = (0.4, 0.1);

pub(super) struct Chain<'a> {
    judge: &'a Judge<'a>,
    request: &'a Request,
    taken: &'a HashSet<Shape>,
    changes: Changes<'a>,
    current: Option<Design>,
    best: Option<Design>,
}

impl<'a> Chain<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        request: &'a Request,
        number: usize,
        first: Option<Design>,
        taken: &'a HashSet<Shape>,
    ) -> Self {
        let mut seeds = Pcg64Mcg::seed_from_u64(request.seed);
        let random = Pcg64Mcg::seed_from_u64((0..=number).fold(0, |_, _| seeds.random()));
        let changes =
            Changes { workspace: &judge.workspace, moves_pieces: !judge.places_pieces(), random };
        let mut chain = Self { judge, request, taken, changes, current: None, best: None };
        if let Some(first) = first {
            chain.accept(first);
        }
        chain
    }

    pub fn into_best(self) -> Option<Design> {
        self.best
    }

    /// Runs until the best design is good enough or the effort is used up. `spent` maps the rounds
    /// done to the share of the effort used, from 0 to 1.
    pub fn run(&mut self, spent: impl Fn(f64) -> f64) {
        let mut rounds = 0.0;
        while !self.best.as_ref().is_some_and(|best| best.is_enough) {
            let spent = spent(rounds);
            if !(0.0..1.0).contains(&spent) {
                return;
            }
            let draft = match &self.current {
                Some(current) => self.changes.changed(current.board.clone()),
                None => self.changes.fresh(&self.request.origin),
            };
            let Some(found) = self.judge.rate(draft, self.current.as_ref(), &mut rounds) else {
                continue;
            };
            let merit = self.current.as_ref().map_or(found.merit, |current| current.merit);
            let (scale, (first, last)) = match self.request.aim {
                Aim::Length => (merit + 10.0, HEAT_FOR_LENGTH),
                Aim::Puzzle(_) => (1.0, HEAT_FOR_PUZZLES),
            };
            let heat = scale * (first + (last - first) * spent);
            if self.changes.random.random::<f64>() < ((found.merit - merit) / heat).exp() {
                self.accept(found);
            }
        }
    }

    fn accept(&mut self, found: Design) {
        let is_covered = |at: Position| found.board.has_box(at) || found.board.player() == Some(at);
        if found.is_fit
            && self.best.as_ref().is_none_or(|best| best.merit < found.merit)
            && !(self.request.keeps_targets_clear && found.board.targets().any(is_covered))
            && (self.taken.is_empty() || !self.taken.contains(&Shape::of(&found.board)))
        {
            self.best = Some(found.clone());
        }
        self.current = Some(found);
    }
}
