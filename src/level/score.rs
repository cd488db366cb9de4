//! The measures by which Sokoban players rank solutions.

use std::fmt;

use super::Move;

/// The figures by which a solution is ranked. It displays as moves/pushes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub moves: usize,
    pub pushes: usize,
    /// Unbroken runs of pushes in one direction.
    pub box_lines: usize,
    /// Pushes of another box than the last one pushed. The first push counts.
    pub box_changes: usize,
    pub pushing_sessions: usize,
    pub player_lines: usize,
}

/// What a solution is ranked by first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Moves,
    Pushes,
}

impl Measure {
    pub const BOTH: [Self; 2] = [Self::Moves, Self::Pushes];

    pub fn count(self, moves: &[Move]) -> usize {
        match self {
            Self::Moves => moves.len(),
            Self::Pushes => moves.iter().filter(|made| made.pushes).count(),
        }
    }

    pub fn other(self) -> Self {
        if self == Self::Moves { Self::Pushes } else { Self::Moves }
    }

    pub fn plural(self) -> &'static str {
        if self == Self::Moves { "moves" } else { "pushes" }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Moves => "move",
            Self::Pushes => "push",
        }
    }
}

impl Score {
    pub fn of(moves: &[Move]) -> Self {
        let mut score = Self { moves: moves.len(), ..Self::default() };
        // Places are counted from where the player starts.
        let (mut player, mut last_box) = ((0, 0), None);
        let mut last: Option<Move> = None;
        for &made in moves {
            let (down, right) = made.direction.offset();
            let ahead = |(row, column): (isize, isize), steps: u8| {
                (row + down * isize::from(steps), column + right * isize::from(steps))
            };
            player = ahead(player, made.walked());
            score.player_lines += usize::from(last.is_none_or(|it| it.direction != made.direction));
            if made.pushes {
                score.pushes += 1;
                score.box_lines +=
                    usize::from(last.map(Move::as_written) != Some(made.as_written()));
                score.box_changes += usize::from(last_box != Some(player));
                score.pushing_sessions += usize::from(last.is_none_or(|it| !it.pushes));
                last_box = Some(ahead(player, made.distance));
            }
            last = Some(made);
        }
        score
    }

    /// A sort key, least for the best solution. It begins with moves and pushes, in the measure's
    /// order.
    pub fn rank(self, measure: Measure) -> [usize; 6] {
        let (first, second) = match measure {
            Measure::Moves => (self.moves, self.pushes),
            Measure::Pushes => (self.pushes, self.moves),
        };
        [first, second, self.box_lines, self.box_changes, self.pushing_sessions, self.player_lines]
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.moves, self.pushes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(lurd: &str) -> [usize; 6] {
        Score::of(&lurd.chars().filter_map(Move::from_letter).collect::<Vec<Move>>())
            .rank(Measure::Moves)
    }

    #[test]
    fn walking_round_a_box_starts_a_line_but_changes_no_box() {
        assert_eq!(figures("RRurD"), [5, 3, 2, 1, 2, 4]);
    }

    #[test]
    fn turning_to_another_box_changes_it_within_a_session() {
        assert_eq!(figures("RU"), [2, 2, 2, 2, 1, 2]);
    }
}
