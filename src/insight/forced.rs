//! Which of a solution's pushes every solution contains, and the solutions that bypass the others.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::GraphCache;
use crate::cancel::Cancel;
use crate::level::{Board, ClassicPuzzle, PushAt, Solution};
use crate::solver::grid::{Push, Way};
use crate::solver::lone_box::LoneBox;
use crate::solver::problem::Problem;
use crate::solver::{Budget, Meter, Progress, many};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// It is proved that every solution contains the push.
    Forced,
    /// The push can be avoided, as this solution shows.
    Avoidable(Arc<Solution>),
}

/// The result of one attempt to solve the level without a given push.
enum Attempt {
    Impossible,
    Found(Vec<Push>),
    Undecided,
}

struct Inquiry<'a> {
    problem: &'a Problem<'a>,
    meter: &'a Meter<'a>,
    /// The pushes not yet known to be forced or avoidable. The last is tried next.
    open: Vec<Push>,
    report: &'a mut dyn FnMut(PushAt, Need),
}

/// Reports whether each distinct push of `solution` is forced, as soon as that is known. Returns
/// whether every push was decided.
pub fn find_needs(
    puzzle: ClassicPuzzle<'_>,
    solution: &Solution,
    graphs: &GraphCache,
    budget: &Budget,
    cancel: &Cancel,
    report: &mut dyn FnMut(PushAt, Need),
) -> bool {
    let Some(problem) = Problem::new(puzzle).ok().filter(|_| !puzzle.board().is_solved()) else {
        return false;
    };
    let (pushes, progress) = (problem.pushes(solution), Progress::new(cancel));
    let (meter, mut seen) = (Meter::start(budget, &progress), HashSet::new());
    let mut open: Vec<Push> = pushes.iter().copied().filter(|&push| seen.insert(push)).collect();
    open.reverse();
    let mut inquiry = Inquiry { problem: &problem, meter: &meter, open, report };
    let decided = |pushes: Option<Vec<Push>>| pushes.map_or(Attempt::Impossible, Attempt::Found);

    if let (&[the_box], &[target]) = (&problem.boxes[..], &problem.targets[..]) {
        let Problem { grid, sides, player, .. } = &problem;
        inquiry.pass(|push| {
            let range = LoneBox::around(grid, sides, Way::Push, (the_box, *player), Some(push));
            decided(range.path(target))
        });
    }
    inquiry.pass(|push| {
        if many::is_only_way(&problem, push) { Attempt::Impossible } else { Attempt::Undecided }
    });
    if !inquiry.open.is_empty()
        && let Some(graph) = graphs.of(&problem, &meter)
    {
        inquiry.pass(|push| decided(graph.shortest(Some(push))));
    }
    inquiry.pass(|push| {
        many::pushes_without(&problem, &pushes, push, &meter)
            .map_or(Attempt::Undecided, Attempt::Found)
    });
    inquiry.open.is_empty()
}

impl Inquiry<'_> {
    fn pass(&mut self, attempt: impl Fn(Push) -> Attempt) {
        let mut undecided: Vec<Push> = Vec::new();
        while let Some(push) = self.open.pop_if(|_| !self.meter.is_spent()) {
            match attempt(push) {
                Attempt::Impossible => self.tell(push, Need::Forced),
                Attempt::Found(pushes)
                    if let Some(bypass) = self.problem.solution(&pushes, self.meter) =>
                {
                    // A bypass usually avoids other open pushes too, which settles them as well.
                    let (made, bypass): (HashSet<Push>, _) =
                        (pushes.into_iter().collect(), Arc::new(bypass));
                    undecided.push(push);
                    let lists = [&mut self.open, &mut undecided];
                    let avoided: Vec<Push> = lists
                        .into_iter()
                        .flat_map(|list| list.extract_if(.., |it| !made.contains(it)))
                        .collect();
                    avoided
                        .into_iter()
                        .for_each(|it| self.tell(it, Need::Avoidable(Arc::clone(&bypass))));
                }
                Attempt::Found(_) | Attempt::Undecided => undecided.push(push),
            }
        }
        self.open.extend(undecided.into_iter().rev());
    }

    fn tell(&mut self, push: Push, need: Need) {
        if let Some(push) = self.problem.push_at(push) {
            (self.report)(push, need);
        }
    }
}

/// The pushes that every solution contains, in reading order, if all of them could be established.
pub fn forced_pushes(
    puzzle: ClassicPuzzle<'_>,
    solution: &Solution,
    graphs: &GraphCache,
    budget: &Budget,
) -> Option<Vec<PushAt>> {
    let mut forced: Vec<PushAt> = Vec::new();
    let mut report =
        |push: PushAt, need: Need| forced.extend((need == Need::Forced).then_some(push));
    let is_whole = budget.time != Duration::ZERO
        && find_needs(puzzle, solution, graphs, budget, &Cancel::default(), &mut report);
    forced.sort_unstable_by_key(|push| (push.from, push.direction.letter()));
    is_whole.then_some(forced)
}

/// For each cell, whether the player or a box enters it.
pub(super) fn footprint(board: &Board, solution: &Solution) -> Vec<bool> {
    let (mut is_used, mut player) =
        (vec![false; board.cells().len()], board.player().unwrap_or_default());
    for made in solution.moves() {
        let first = player.neighbour(made.direction);
        let beyond = made.distance - u8::from(!made.pushes);
        (0..=beyond)
            .for_each(|steps| is_used[board.index(first.towards(made.direction, steps))] = true);
        player = made.end(player);
    }
    is_used
}
