//! The figures of the simulated players, who head for the targets, stay with one box, and go back when that fails.

pub(crate) const PLAYERS: u64 = 12;
/// A simulated player gives up after this many positions.
pub(crate) const PATIENCE: usize = 5000;
/// A position can seem up to this many pushes farther from the end than it is.
pub(crate) const MISJUDGEMENT: u64 = 4;
pub(crate) const PARTS_OF_A_PUSH: u64 = 256;

#[derive(Clone, Copy)]
pub(crate) struct Struggle {
    /// The mean over the players of the logarithm of the positions that each has visited.
    pub effort: f64,
    /// How many positions the players visited in all.
    pub visited: usize,
}

impl Struggle {
    /// From the positions that each player has visited.
    pub fn of(visits: &[usize]) -> Self {
        let logarithms: f64 = visits.iter().map(|&it| (it as f64).ln()).sum();
        Self { effort: logarithms / visits.len() as f64, visited: visits.iter().sum() }
    }
}
