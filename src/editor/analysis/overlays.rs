//! What can be laid over the board, and the background work behind each. `gui/overlays/` draws them.

use std::sync::Arc;

use super::forced_pushes::ForcedPushes;
use super::what_if::WhatIf;
use crate::editor::document::TrialEdit;
use crate::editor::runtime::{Derived, Priority, Scheduler};
use crate::editor::stores::Findings;
use crate::insight::dead_squares;
use crate::level::{Board, Move, Position, Solution};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Route,
    ForcedPushes,
    DeadSquares,
    WhatIf,
}

impl Overlay {
    /// In the order of the menus.
    pub const ALL: &[Self] = &[Self::Route, Self::ForcedPushes, Self::DeadSquares, Self::WhatIf];

    /// Those that the menus offer for a board.
    pub fn all_for(board: &Board) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|it| it.suited_to(board) == *it)
    }

    /// The route of several boxes is a tangle, so they get their forced pushes in its place. Those
    /// are known only for the classic game.
    fn suited_to(self, board: &Board) -> Self {
        match self {
            Self::ForcedPushes if !board.is_classic() => Self::Route,
            Self::Route if board.box_count() > 1 && board.is_classic() => Self::ForcedPushes,
            _ => self,
        }
    }
}

/// What the tab is showing, as far as analysis needs to know.
pub struct Scene<'a> {
    pub board: &'a Board,
    pub is_playing: bool,
    /// The moves that the replay is showing, if it is running.
    pub replayed: Option<&'a [Move]>,
    /// The board before the drag that is under way, if any, and what a click or the drop would do.
    pub trial: Option<(&'a Board, TrialEdit)>,
    /// The cell that the user is pointing at.
    pub focus: Option<Position>,
    /// The rows of the list that are in view.
    pub visible_levels: &'a [usize],
    pub is_over_gallery: bool,
}

#[derive(Default)]
pub struct Overlays {
    pub chosen: Option<Overlay>,
    pub forced_pushes: ForcedPushes,
    pub dead_squares: Derived<Board, Vec<Position>>,
    pub what_if: WhatIf,
}

impl Overlays {
    pub fn toggle(&mut self, overlay: Overlay, board: &Board) {
        self.chosen = Some(overlay.suited_to(board)).filter(|&it| Some(it) != self.chosen);
    }

    /// Gives the chosen overlay its key, and the others none. `solution` is the one that is chosen.
    pub fn refresh(
        &mut self,
        scene: &Scene<'_>,
        solution: Option<&Arc<Solution>>,
        findings: &Findings,
        scheduler: &Scheduler,
    ) {
        self.chosen = self.chosen.map(|overlay| overlay.suited_to(scene.board));
        let is_on =
            |overlay: Overlay| self.chosen == Some(overlay) && scene.board.other_game.is_none();

        if self.dead_squares.follow(is_on(Overlay::DeadSquares).then(|| scene.board.clone())) {
            self.dead_squares
                .start(scheduler, Priority::Light, |board, run| run.set(dead_squares(&board)));
        }

        let solution = solution.filter(|_| is_on(Overlay::ForcedPushes) && !scene.is_playing);
        let subject = solution.map(|it| (scene.board.clone(), Arc::clone(it)));
        self.forced_pushes.refresh(subject, &findings.graphs, scheduler);

        let trial = scene.trial.filter(|_| is_on(Overlay::WhatIf));
        self.what_if.refresh(trial, scene.focus, findings, scheduler);
    }
}
