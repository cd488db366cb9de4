//! The versions of the level on show: comparing, restoring, naming and deleting them.

use std::sync::Arc;
use std::time::Duration;

use super::analysis::{Analysis, Need, played_on};
use super::document::{Document, Entry, Occasion, VersionId, arrange};
use super::runtime::{Derived, Message, Priority};
use super::stores::{Version, Versions};
use crate::insight::attempts::Summary;
use crate::insight::difficulty::Difficulty;
use crate::insight::similar::Comparison;
use crate::level::Level;
use crate::solver::Outcome;

/// Most histories are read within this, and the dialog then opens with its list.
const PATIENCE: Duration = Duration::from_millis(50);

/// What the dialog's first button will do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum VersionsStep {
    #[default]
    Restore,
    /// Keeps today's board under this name.
    Name(String),
    Delete,
}

/// What is known of one of the two boards.
#[derive(Clone, Default)]
pub struct Figures {
    pub outcome: Option<Outcome>,
    pub difficulty: Option<Difficulty>,
    pub friends: Option<Summary>,
}

#[derive(Default)]
pub struct VersionsForm {
    history: Derived<(), Option<Vec<Version>>>,
    /// The newest first. `None` until they have been read.
    pub versions: Option<Vec<Version>>,
    pub chosen: usize,
    pub step: VersionsStep,
    /// Today's board beside the chosen one, and how friends fared on that.
    compared: Derived<VersionId, Option<(Comparison, Option<Summary>)>>,
    /// Of today's board, and of the chosen one.
    pub figures: [Figures; 2],
}

impl VersionsForm {
    pub fn version(&self) -> Option<&Version> {
        self.versions.as_ref()?.get(self.chosen)
    }

    /// `None` until it is ready for the version that is chosen.
    pub fn comparison(&self) -> Option<&Comparison> {
        let is_current = self.compared.key() == self.version().map(|it| &it.id);
        self.compared.value.as_ref().filter(|_| is_current).map(|(comparison, _)| comparison)
    }

    pub fn refresh(&mut self, document: &Document, analysis: &Analysis) {
        let (today, Analysis { findings, scheduler, attempts, .. }) = (document.entry(), analysis);
        if self.history.follow(Some(())) {
            let (entry, store) = (Arc::clone(today), analysis.versions.clone());
            self.history.start(scheduler, Priority::Light, move |(), run| {
                run.set(Some(store.history(&entry, run.cancel)))
            });
            self.history.wait(PATIENCE);
        }
        if let Some(mut all) = self.history.value.take() {
            let is_earlier = |it: &Version| it.entry.board() != today.board();
            all.retain(|it| !it.adds_nothing_to(&today.level));
            self.chosen = all.iter().position(is_earlier).unwrap_or(0);
            self.versions = Some(all);
        }
        let chosen = self.version().map(|it| (it.id.clone(), Arc::clone(&it.entry)));
        let (id, earlier) = chosen.unzip();
        if self.compared.follow(id)
            && let Some(earlier) = earlier.clone()
        {
            let (today, sent, reporter) =
                (Arc::clone(today), attempts.sent.clone(), findings.reporter());
            let is_rated = !findings.lacks_rating(earlier.board());
            self.compared.start(scheduler, Priority::Requested, move |_, run| {
                let friends = played_on(&earlier.level, &sent).map(|it| it.summary);
                run.set(Some((Comparison::of_versions(today.board(), earlier.board()), friends)));
                let supply = |need: Need| {
                    need.supply(&earlier, (&reporter, &Arc::default()), run.budget, run.cancel)
                };
                let is_proved = supply(Need::Verdict).is_some_and(|it| it.is_proved());
                (!is_rated).then(|| supply(Need::Rating));
                (!is_proved).then(|| supply(Need::Proof));
            });
        }
        let friends = [
            attempts.of(today).map(|it| it.summary.clone()),
            self.compared.value.as_ref().and_then(|(_, friends)| friends.clone()),
        ];
        let sides = [Some(today), earlier.as_ref()].into_iter().zip(friends);
        for (figures, (entry, friends)) in self.figures.iter_mut().zip(sides) {
            let outcome = entry.and_then(|it| findings.of(it.board())).cloned();
            let difficulty = entry.and_then(|it| findings.difficulty_of(it.board()));
            *figures = Figures { outcome, difficulty, friends };
        }
    }

    /// Goes back from a name or a deletion to the list, and says whether it was at either.
    pub fn go_back(&mut self) -> bool {
        std::mem::take(&mut self.step) != VersionsStep::Restore
    }

    /// Takes the step that the dialog is at, and says whether the dialog stays open.
    pub fn confirm(
        &mut self,
        document: &mut Document,
        store: &Versions,
        message: &mut Message,
    ) -> bool {
        let done = match (std::mem::take(&mut self.step), self.version()) {
            (VersionsStep::Name(name), _) => {
                store.keep(document.entry(), Occasion::Named(name.trim().to_owned()));
                "Today's board is kept under that name."
            }
            (VersionsStep::Delete, Some(version)) => {
                store.delete(version);
                "The version is deleted."
            }
            (VersionsStep::Restore, Some(version)) => {
                restore(&version.entry.level, document);
                let mark = if version.entry.level.unpublished {
                    " It is unpublished, as it was."
                } else {
                    ""
                };
                message.say(format!(
                    "The version is restored, with its solutions.{mark} Undo takes that back."
                ));
                return false;
            }
            (_, None) => return false,
        };
        match store.write() {
            Ok(()) => message.say(done),
            Err(error) => message.refuse(format!("The versions cannot be written: {error}")),
        }
        self.history = Derived::default();
        true
    }

    /// Adds the chosen version after the level on show. It has the same history.
    pub fn add_as_level(&self, document: &mut Document, message: &mut Message) {
        let Some(Version { entry, occasion, .. }) = self.version() else { return };
        let (mut new, today) = (document.entry().duplicate(), document.level());
        let name = if let Occasion::Named(name) = occasion { name } else { "earlier" };
        let title = format!("{} ({name})", today.title).trim_start().to_owned();
        new.level = Level { title, ..today.with_only(today.board.clone()) };
        take_over(&mut new, &entry.level);
        new.level.keep_game("", document.about().other_game());
        arrange::insert(document, new);
        message.say(format!("The version is now level {}.", document.current() + 1));
    }
}

fn restore(version: &Level, document: &mut Document) {
    document.keep_version(Occasion::Restore);
    document.edit_entry(None, |entry| take_over(entry, version));
}

/// A board that is brought back does not become public by that, nor lose its credits.
fn take_over(entry: &mut Entry, version: &Level) {
    let Level { board, solution, saved_games, unpublished, .. } = version.clone();
    let level = &mut entry.level;
    (level.board, level.solution, level.saved_games) = (board, solution, saved_games);
    level.unpublished |= unpublished;
    for credit in version.credit_lines() {
        if level.credit_lines().all(|own| own != credit) {
            level.notes = format!("{}\n{credit}", level.notes).trim_start_matches('\n').to_owned();
        }
    }
    entry.solvers_answer.clear();
}
