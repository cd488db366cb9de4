//! How the time is shared among the styles: as a bandit does, in favour of those that are doing well.

use std::time::Duration;

use super::style::Team;
use crate::solver::engine::Sharing;
use crate::solver::grid::{Square, Way};
use crate::solver::problem::{Problem, arrangement_bits};

/// A style that has come to this distance from its aim, and has stalled there, gets one share.
const USUAL_DISTANCE: f64 = 12.0;
/// Progress is measured over all but this part of a style's time.
const EARLY_PART: u32 = 3;
/// How steeply the sweep's share falls as a level has more arrangements, and its limits.
const STEEPNESS: i32 = 5;
const LEAST_SHARE: f64 = 0.1;
const MOST_SHARE: f64 = 30.0;

/// Carrying has a weight of 1 where each box has so many pushes to go.
const USUAL_PUSHES: f64 = 3.0;

/// What the share of each style in `team` is multiplied by. Carrying pays the more, the farther the
/// boxes go. On nearly every collection it does best when it forgives, and worst when it pulls.
pub(super) fn weight(team: Team, problem: &Problem<'_>, sharing: Sharing) -> f64 {
    let carrying = || (problem.pushes_per_box() as f64 / USUAL_PUSHES).clamp(0.7, 6.0);
    match team {
        Team::OldPath => carrying().max(1.0),
        Team::Forgiving => 1.5 * carrying(),
        Team::Strict => carrying(),
        Team::Supplying => 0.5 * carrying(),
        Team::PullingCarries => 0.25 * carrying(),
        Team::Packing => 1.0,
        Team::PullingHalfway | Team::PushingHalfway => 0.5,
        Team::Sweep => weight_of_sweep(problem, sharing),
    }
}

/// The sweep succeeds by going through most positions, so only their number tells its chances.
fn weight_of_sweep(problem: &Problem<'_>, sharing: Sharing) -> f64 {
    let is_live = |&at: &Square| Way::BOTH.iter().all(|&way| problem.to_goals(way).reaches(at));
    let (live, boxes) = (problem.grid.floor().filter(is_live).count(), problem.boxes.len());
    let ease = f64::from(sharing.cramped_bits) / (1.0 + arrangement_bits(live, boxes));
    ease.powi(STEEPNESS).clamp(LEAST_SHARE, MOST_SHARE)
}

/// The least distance that a style had come to at the end of each slice, with its time until then.
#[derive(Default)]
pub(super) struct Gains(Vec<(Duration, u32)>);

impl Gains {
    pub fn note(&mut self, time: Duration, distance: u32) {
        // A distance rises only when the style takes a new aim, and the old ones then say nothing.
        if self.0.last().is_some_and(|&(_, last)| distance > last) {
            self.0.clear();
        }
        // Of the slices that end at one distance, only the first and the last are needed.
        if let [.., (_, before), (_, last)] = self.0[..]
            && before == distance
            && last == distance
        {
            self.0.pop();
        }
        self.0.push((time, distance));
    }

    /// The style's share: the more, the nearer it is to its aim, and the faster it has been getting
    /// there.
    pub fn share(&self, sharing: Sharing) -> f64 {
        let Some(&(time, now)) = self.0.last() else { return 1.0 };
        let early = self.0.partition_point(|&(then, _)| then <= time / EARLY_PART);
        let [now, early] = [now, self.0[early.saturating_sub(1)].1].map(|it| 1.0 + f64::from(it));
        let nearness = (USUAL_DISTANCE / now).sqrt().powi(sharing.nearness.into());
        (nearness * early / now).clamp(LEAST_SHARE, MOST_SHARE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share_after(distances: &[u32]) -> f64 {
        let mut gains = Gains::default();
        (1..)
            .zip(distances)
            .for_each(|(time, &left)| gains.note(Duration::from_millis(time), left));
        gains.share(Sharing::default())
    }

    #[test]
    fn a_share_grows_with_nearness_and_with_recent_progress() {
        assert_eq!(share_after(&[11; 9]), 1.0);
        assert_eq!(share_after(&[2; 9]), 2.0);
        assert_eq!(share_after(&[47, 47, 47, 47, 30, 20, 11, 11, 11]), 4.0);
        assert_eq!(share_after(&[47, 30, 11, 11, 11, 11, 11, 11, 11]), 1.0);
        assert_eq!(share_after(&[2, 2, 2, 2, 2, 2, 2, 2, 47]), 0.5);
        assert_eq!(share_after(&[u32::MAX; 9]), LEAST_SHARE);
    }
}
