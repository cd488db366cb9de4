//! The scale from 1 to 10, its bands in words, and the model that puts a level on it.

use std::fmt;

/// What each of [`Signs::terms`] adds to the log odds that a player fails. `cargo bench --
/// difficulty` fits them.
pub const WEIGHTS: [f64; 3] = [0.178, 0.237, 0.113];
/// The weighted sum at which the scale begins: that of a level of a push or two.
const LEAST_LOG_ODDS: f64 = 0.2;
/// Small levels span the scale up to the knee. Above it the scale rises half as fast, which leaves
/// room for the largest published levels.
const POINTS_FOR_LOG_ODDS: f64 = 3.2;
const KNEE: f64 = 7.0;

/// An estimate of how hard a level is, from 1.0 to 10.0, stored in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty(u8);

/// A stretch of the scale. The estimate is too rough to show people more than this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Band {
    VeryEasy,
    Easy,
    Medium,
    Hard,
    VeryHard,
    Extreme,
}

impl Band {
    pub const ALL: [Self; 6] =
        [Self::VeryEasy, Self::Easy, Self::Medium, Self::Hard, Self::VeryHard, Self::Extreme];

    pub fn name(self) -> &'static str {
        ["very easy", "easy", "medium", "hard", "very hard", "extreme"][self as usize]
    }

    pub fn range(self) -> std::ops::RangeInclusive<Difficulty> {
        const STARTS: [u8; 7] = [10, 25, 40, 55, 70, 85, 101];
        Difficulty(STARTS[self as usize])..=Difficulty(STARTS[self as usize + 1] - 1)
    }
}

impl Difficulty {
    pub const MIN: Self = Self(10);
    pub const MAX: Self = Self(100);

    pub fn nearest(points: f64) -> Self {
        Self(((points * 10.0).round() as u8).clamp(Self::MIN.0, Self::MAX.0))
    }

    pub fn points(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    pub fn band(self) -> Band {
        Band::ALL.into_iter().find(|band| band.range().contains(&self)).unwrap_or(Band::Extreme)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What a difficulty is worked out from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signs {
    /// The mean logarithm of the positions that a greedy player visits before winning.
    pub effort: f64,
    /// In bits: how unlikely it is that random pushes along a solution never lose.
    pub traps: f64,
    pub moves: usize,
}

impl Signs {
    pub fn terms(self) -> [f64; 3] {
        [self.effort, self.traps.ln_1p(), (self.moves.max(1) as f64).ln()]
    }

    /// The difficulty as it would be without the knee.
    pub fn open_points(self) -> f64 {
        let log_odds: f64 =
            self.terms().iter().zip(WEIGHTS).map(|(term, weight)| term * weight).sum();
        1.0 + POINTS_FOR_LOG_ODDS * (log_odds - LEAST_LOG_ODDS)
    }

    /// The difficulty, not rounded and with no upper end.
    pub fn points(self) -> f64 {
        let open = self.open_points();
        open.min((KNEE + open) / 2.0)
    }

    pub fn difficulty(self) -> Difficulty {
        Difficulty::nearest(self.points())
    }

    /// The term that sets the level apart most from a typical small one, in words.
    pub fn reason(self) -> &'static str {
        const TYPICAL: [f64; 3] = [3.9, 1.2, 3.9];
        const FOR_HARD: [&str; 3] =
            ["the obvious plans fail", "it is easy to get stuck", "the solution is long"];
        const FOR_EASY: [&str; 3] =
            ["an obvious plan works", "it is hard to get stuck", "the solution is short"];
        let (sign, words) = if self.difficulty().band() < Band::Medium {
            (-1.0, FOR_EASY)
        } else {
            (1.0, FOR_HARD)
        };
        let weight = |term: usize| sign * WEIGHTS[term] * (self.terms()[term] - TYPICAL[term]);
        words[(0..3).max_by(|&a, &b| weight(a).total_cmp(&weight(b))).unwrap_or(0)]
    }
}
