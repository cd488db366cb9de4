//! The earlier versions of levels, kept outside any file.
//!
//! A version is stored under its board, and records the versions that it came from. So a level that is
//! opened finds its own by its very board, and the rest by following those records. Nothing is read for
//! a level until it changes or its history is asked for, however many versions there are.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::WorkStore;
use crate::cancel::Cancel;
use crate::editor::document::{Entry, Occasion, VersionId};
use crate::editor::runtime::{DelayedWriter, Scheduler, Topic};
use crate::format::{self, Format};
use crate::insight::generate::random_seed;
use crate::level::{Board, Level};
use crate::solver::threads::locked;
use crate::storage::stable_hash;

/// A version as the history of a level lists it.
#[derive(Clone)]
pub struct Version {
    pub id: VersionId,
    pub occasion: Occasion,
    pub time: SystemTime,
    /// The board and its records, with the title, author and credits that it had.
    pub entry: Arc<Entry>,
    /// Older ones with the same board and no name, which it stands for.
    repeats: Vec<VersionId>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Stored {
    id: VersionId,
    parents: Vec<VersionId>,
    /// Later versions that were never saved, so that the level in the file still leads to them.
    unsaved: Vec<VersionId>,
    file: String,
    /// In milliseconds since 1970.
    time: u64,
    occasion: Occasion,
    /// As a level file. It is empty once the version is deleted, and only its records of others stay.
    level: String,
}

/// Making one twice does no more than making it once, so it can be made on a file that may have it already.
#[derive(Clone)]
enum Change {
    Add(Stored),
    ReplaceUnsaved { of: VersionId, old: Vec<VersionId>, new: Option<VersionId> },
    Delete(VersionId),
}

impl Change {
    fn id(&self) -> &VersionId {
        let (Self::Add(Stored { id, .. }) | Self::ReplaceUnsaved { of: id, .. } | Self::Delete(id)) =
            self;
        id
    }

    fn make(&self, all: &mut Vec<Stored>) {
        match (self, all.iter_mut().find(|it| it.id == *self.id())) {
            (Self::Add(version), None) => all.push(version.clone()),
            (Self::ReplaceUnsaved { old, new, .. }, Some(Stored { unsaved, .. })) => {
                unsaved.retain(|it| !old.contains(it) && Some(it) != new.as_ref());
                unsaved.extend(new.clone());
            }
            (Self::Delete(_), Some(version)) => {
                (version.level, version.occasion) = (String::new(), Occasion::Edit)
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct Unwritten {
    /// By the hash of the board.
    changes: BTreeMap<String, Vec<Change>>,
    /// Whether one has been made since the writer was last told.
    has_news: bool,
    deletions: u64,
}

/// A handle: all clones share the same versions.
#[derive(Clone)]
pub struct Versions {
    store: Option<WorkStore>,
    unwritten: Arc<Mutex<Unwritten>>,
    /// Held while changes are written, so that they are made in order.
    writing: Arc<Mutex<()>>,
    /// The file that this handle's levels are in, or empty.
    file: String,
}

fn hash_of(board: &Board) -> String {
    stable_hash(board.to_string().as_bytes())
}

fn text_of(level: &Level) -> Option<String> {
    let Level { title, solution, saved_games, board, .. } = level.clone();
    let kept = Level { title, solution, saved_games, ..level.with_only(board) };
    Some(format::write(&vec![kept].into(), Format::Ron).ok()?.text)
}

fn milliseconds_now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_millis() as u64)
}

impl Versions {
    pub fn new(data_folder: Option<&Path>, scheduler: &Scheduler) -> Self {
        let store =
            data_folder.map(|it| WorkStore::new(it.join("versions"), "versions", scheduler));
        Self { store, unwritten: Arc::default(), writing: Arc::default(), file: String::new() }
    }

    pub fn in_file(&self, file: Option<&Path>) -> Self {
        Self { file: file.map(|it| it.display().to_string()).unwrap_or_default(), ..self.clone() }
    }

    pub fn store(&self) -> Option<&WorkStore> {
        self.store.as_ref()
    }

    /// It is another number after every deletion.
    pub fn deletions(&self) -> u64 {
        locked(&self.unwritten).deletions
    }

    /// Those that have the board with this hash, the oldest first.
    fn read(&self, board: &String) -> Vec<Stored> {
        // A change that is written meanwhile is then in one of the two at least.
        let changes = locked(&self.unwritten).changes.get(board).cloned();
        let mut all = self.store.as_ref().and_then(|it| it.get(board)).unwrap_or_default();
        changes.iter().flatten().for_each(|change| change.make(&mut all));
        all
    }

    fn change(&self, change: Change) {
        let mut unwritten = locked(&self.unwritten);
        unwritten.has_news = true;
        unwritten.deletions += u64::from(matches!(change, Change::Delete(_)));
        unwritten.changes.entry(change.id().board.clone()).or_default().push(change);
    }

    /// Of the versions that have an opened level's board, those of its file. If there are none, the
    /// file has been moved or copied, and all of them count.
    fn opened_as(&self, all: &[Stored]) -> Vec<VersionId> {
        let has_own = all.iter().any(|it| it.file == self.file);
        all.iter().filter(|it| !has_own || it.file == self.file).map(|it| it.id.clone()).collect()
    }

    /// Keeps the level as it is in `entry`, unless that adds nothing. A level that is as it was opened
    /// is kept only when it changes, or a large pack would fill the store on every save.
    pub fn keep(&self, entry: &Entry, occasion: Occasion) {
        use Occasion as O;
        let (board, mut lineage) = (entry.board(), locked(&entry.lineage));
        let is_as_opened = lineage.parents.is_none();
        let is_due = match occasion {
            O::Saved | O::Exported | O::Copied | O::Played => !is_as_opened,
            // It may have gained a solution since it was kept.
            O::Edit => is_as_opened || lineage.kept.as_ref() == Some(board),
            O::Opened | O::Named(_) | O::Improve | O::CloseShortcuts | O::Restore => true,
        };
        let Some(level) = is_due.then(|| text_of(&entry.level)).flatten() else { return };
        // Every blank level would share its history.
        if board.positions().all(|at| board.is_bare(at)) {
            lineage.parents.get_or_insert_default();
            return;
        }
        let (hash, file) = (hash_of(board), self.file.clone());
        let all = self.read(&hash);
        let parents = lineage.parents.clone().unwrap_or_else(|| self.opened_as(&all));
        let is_in_file = is_as_opened || occasion == O::Saved;
        let last = all.iter().rfind(|it| parents.contains(&it.id));
        let says_more = |last: &Stored| {
            matches!(occasion, O::Named(_) | O::Exported) && last.occasion != occasion
        };
        let id = match last {
            Some(last) if last.level == level && last.file == file && !says_more(last) => {
                lineage.parents = Some(parents.clone());
                last.id.clone()
            }
            _ => {
                let (occasion, time) = match (occasion, last) {
                    (O::Edit, Some(last)) if !matches!(last.occasion, O::Named(_)) => {
                        (last.occasion.clone(), last.time)
                    }
                    (O::Edit, _) if is_as_opened => (O::Opened, milliseconds_now()),
                    (occasion, _) => (occasion, milliseconds_now()),
                };
                let id = VersionId { board: hash, number: random_seed() };
                lineage.parents = Some(vec![id.clone()]);
                let (own, parents, unsaved) = (id.clone(), parents.clone(), Vec::new());
                let version = Stored { id: own, parents, unsaved, file, time, occasion, level };
                self.change(Change::Add(version));
                id
            }
        };
        if let Some(of) = lineage.in_file.clone().filter(|it| *it != id) {
            let new = (!is_in_file).then(|| id.clone());
            self.change(Change::ReplaceUnsaved { of, old: parents, new });
        }
        lineage.in_file = is_in_file.then_some(id).or(lineage.in_file.take());
        lineage.kept = Some(board.clone());
    }

    /// The versions of a level, the newest first. One with no name is left out if a newer one has its board.
    pub fn history(&self, entry: &Entry, cancel: &Cancel) -> Vec<Version> {
        let lineage = locked(&entry.lineage).clone();
        let parents =
            lineage.parents.unwrap_or_else(|| self.opened_as(&self.read(&hash_of(entry.board()))));
        let mut next: Vec<VersionId> = lineage.in_file.into_iter().chain(parents).collect();
        let (mut files, mut found) = (HashMap::new(), Vec::new());
        while let Some(id) = next.pop().filter(|_| !cancel.is_cancelled()) {
            let unseen = files.entry(id.board.clone()).or_insert_with(|| self.read(&id.board));
            // Each is taken out when it is found, so it is followed once.
            let Some(place) = unseen.iter().position(|it| it.id == id) else { continue };
            let version = unseen.swap_remove(place);
            next.extend(version.unsaved.iter().chain(&version.parents).cloned());
            found.push(version);
        }
        found.sort_by_key(|it| std::cmp::Reverse(it.time));

        let (mut history, mut places) = (Vec::<Version>::new(), HashMap::new());
        for Stored { id, occasion, time, level, .. } in found {
            match places.get(&id.board).and_then(|&place| history.get_mut(place)) {
                Some::<&mut Version>(newer) if !matches!(occasion, Occasion::Named(_)) => {
                    newer.repeats.push(id)
                }
                _ => {
                    let reading = format::read_text(&level).ok();
                    let Some(mut level) = reading.and_then(|mut it| it.collection.levels.pop())
                    else {
                        continue;
                    };
                    level.board.other_game = entry.board().other_game;
                    let time = SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(time));
                    let (time, entry) =
                        (time.unwrap_or(SystemTime::UNIX_EPOCH), Arc::new(Entry::new(level)));
                    places.insert(id.board.clone(), history.len());
                    history.push(Version { id, occasion, time, entry, repeats: Vec::new() });
                }
            }
        }
        history
    }

    /// The versions of each of these levels, with the level's index. A board comes once.
    pub fn of_all(&self, entries: &[Arc<Entry>]) -> Vec<(usize, Arc<Entry>)> {
        let (mut boards, cancel) = (HashSet::new(), Cancel::default());
        let all = entries.iter().enumerate().flat_map(|(index, entry)| {
            self.history(entry, &cancel).into_iter().map(move |version| (index, version))
        });
        all.filter(|(_, it)| boards.insert(it.id.board.clone()))
            .map(|it| (it.0, it.1.entry))
            .collect()
    }

    pub fn delete(&self, version: &Version) {
        version
            .repeats
            .iter()
            .chain([&version.id])
            .for_each(|id| self.change(Change::Delete(id.clone())));
    }

    pub fn delete_all(&self) -> io::Result<()> {
        let (_turn, mut unwritten) = (locked(&self.writing), locked(&self.unwritten));
        unwritten.changes.clear();
        unwritten.deletions += 1;
        self.store.iter().try_for_each(WorkStore::delete_all)
    }

    /// Has the `writer` write any new changes in a moment.
    pub fn write_soon(&self, writer: &DelayedWriter) {
        if std::mem::take(&mut locked(&self.unwritten).has_news) {
            let own = self.clone();
            writer.write(Topic::Versions, move || own.write());
        }
    }

    /// Makes the changes on what is on disk by then, which another window may have added to. Those
    /// that cannot be written stay in memory, and are tried again with the next.
    pub fn write(&self) -> io::Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        let (_turn, mut result) = (locked(&self.writing), Ok(()));
        let due = locked(&self.unwritten).changes.clone();
        for (board, changes) in due {
            let written = store.change(&board, |all| changes.iter().for_each(|it| it.make(all)));
            let all = &mut locked(&self.unwritten).changes;
            if let (Ok(()), Some(waiting)) = (&written, all.get_mut(&board)) {
                waiting.drain(..changes.len());
                waiting.is_empty().then(|| all.remove(&board));
            }
            result = result.and(written);
        }
        result
    }
}
