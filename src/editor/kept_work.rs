//! The games, attempts and versions that the app keeps outside any file, and deleting them.

use std::io;
use std::path::PathBuf;

use super::runtime::Message;
use super::stores::WorkStore;
use super::tabs::Tabs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeptWork {
    GamesOnThisBoard,
    AllGames,
    AllAttempts,
    AllVersions,
}

/// The question of what to delete.
pub struct KeptWorkForm {
    pub folder: Option<PathBuf>,
    /// How many boards have games, and how many have attempts.
    pub games: usize,
    pub attempts: usize,
    /// How many files have been set aside.
    pub damaged: usize,
    pub chosen: Option<KeptWork>,
}

impl KeptWorkForm {
    pub fn of(tabs: &Tabs) -> Self {
        let (games, attempts) =
            (tabs.shown().active.games.stores(), tabs.services.sent_games.store());
        Self {
            folder: tabs.services.data_folder.clone(),
            games: games.iter().map(WorkStore::board_count).sum(),
            attempts: attempts.map_or(0, WorkStore::board_count),
            damaged: games
                .iter()
                .chain(attempts)
                .chain(tabs.services.versions.store())
                .map(WorkStore::damaged_count)
                .sum(),
            chosen: None,
        }
    }

    pub fn confirm(&self, tabs: &mut Tabs, message: &mut Message) {
        match self.chosen.map(|it| it.delete(tabs)) {
            Some(Ok(())) => message.say("They are deleted."),
            Some(Err(error)) => message.refuse(format!("Cannot delete them: {error}")),
            None => {}
        }
    }
}

impl KeptWork {
    fn delete(self, tabs: &mut Tabs) -> io::Result<()> {
        let board = match self {
            Self::AllAttempts => return tabs.services.sent_games.delete_all(),
            Self::AllVersions => return tabs.services.versions.delete_all(),
            Self::AllGames => None,
            Self::GamesOnThisBoard => Some(tabs.shown().board().clone()),
        };
        for tab in &mut tabs.all {
            if board.as_ref().is_none_or(|board| board == tab.board()) {
                tab.edit();
            }
            tab.active.games.forget(board.as_ref());
        }
        tabs.shown().active.games.stores().iter().try_for_each(|store| {
            board.as_ref().map_or_else(|| store.delete_all(), |it| store.delete(it))
        })
    }
}
