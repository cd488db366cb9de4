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
use crate::editor::document::{Entry, Lineage, Occasion, VersionId};
use crate::editor::runtime::{DelayedWriter, Scheduler, Topic};
use crate::format::{self, Format};
use crate::insight::generate::random_seed;
use crate::level::{Board, Level, Record};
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
    /// Older ones with no name that add nothing to it, and that it stands for.
    repeats: Vec<VersionId>,
}

impl Version {
    /// Whether it has no name, and `level` has its board and all its solutions.
    pub fn adds_nothing_to(&self, level: &Level) -> bool {
        let has = |own: Record<'_>| level.records().any(|it| it.moves == own.moves);
        !matches!(self.occasion, Occasion::Named(_))
            && *self.entry.board() == level.board
            && self.entry.level.records().all(has)
    }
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

impl Stored {
    /// One that holds no level.
    fn empty(id: VersionId, file: String) -> Self {
        let (parents, unsaved, level) = Default::default();
        let time = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_millis() as u64);
        Self { id, parents, unsaved, file, time, occasion: Occasion::Edit, level }
    }

    /// `None` once it is deleted. Its board is of the game that the level is of `today`.
    fn into_version(self, today: &Board) -> Option<Version> {
        let mut level = format::read_text(&self.level).ok()?.collection.levels.pop()?;
        level.board.other_game = today.other_game;
        let time = SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(self.time))?;
        let entry = Arc::new(Entry::new(level));
        Some(Version { id: self.id, occasion: self.occasion, time, entry, repeats: Vec::new() })
    }
}

/// Making one twice does no more than making it once, so it can be made on a file that may have it already.
#[derive(Clone)]
enum Change {
    Add(Stored),
    /// Has the version `of` a level in `file` lead to a `new` one, or to none, in the place of the `old`.
    ReplaceUnsaved {
        of: VersionId,
        file: String,
        old: Vec<VersionId>,
        new: Option<VersionId>,
    },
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
            // All versions have been deleted since.
            (Self::ReplaceUnsaved { of, file, new: Some(new), .. }, None) => all.push(Stored {
                unsaved: vec![new.clone()],
                ..Stored::empty(of.clone(), file.clone())
            }),
            // After Save as, the old file still has the level as it was.
            (Self::ReplaceUnsaved { file, new: None, .. }, Some(own)) if own.file != *file => {}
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
    /// How many have been made, how many of those the writer has been told of, and how many were deletions.
    count: u64,
    told: u64,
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

/// A level that is as it was opened is not kept by a save or an export, or a large pack would fill the
/// store. Its first edit keeps it. So does the first after it was kept, since it may have gained a solution.
fn is_due(lineage: &Lineage, board: &Board, occasion: &Occasion) -> bool {
    match occasion {
        Occasion::Saved | Occasion::Exported | Occasion::Copied => lineage.parents.is_some(),
        Occasion::Edit => lineage.parents.is_none() || lineage.kept.as_ref() == Some(board),
        _ => true,
    }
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

    /// It is another number after every change.
    pub fn changes(&self) -> u64 {
        locked(&self.unwritten).count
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
        unwritten.count += 1;
        unwritten.deletions += u64::from(matches!(change, Change::Delete(_)));
        unwritten.changes.entry(change.id().board.clone()).or_default().push(change);
    }

    /// Of the versions that have an opened level's board, those of its file. If there are none, the
    /// file has been moved or copied, and all of them count.
    fn opened_as(&self, all: &[Stored]) -> Vec<VersionId> {
        let has_own = all.iter().any(|it| it.file == self.file);
        all.iter().filter(|it| !has_own || it.file == self.file).map(|it| it.id.clone()).collect()
    }

    /// Keeps the level as it is in `entry`, if it is due and adds anything.
    pub fn keep(&self, entry: &Entry, occasion: Occasion) {
        let (board, mut lineage) = (entry.board(), locked(&entry.lineage));
        let level = is_due(&lineage, board, &occasion).then(|| text_of(&entry.level));
        let Some(level) = level.flatten() else { return };
        // Every blank level would share its history.
        if board.positions().all(|at| board.is_bare(at)) {
            lineage.parents.get_or_insert_default();
            return;
        }
        let is_as_opened = lineage.parents.is_none();
        let is_in_file = is_as_opened && !lineage.is_added || occasion == Occasion::Saved;
        let id = VersionId { board: hash_of(board), number: random_seed() };
        let all = self.read(&id.board);
        let parents = lineage.parents.clone().unwrap_or_else(|| self.opened_as(&all));
        let new = Stored {
            parents: parents.clone(),
            occasion,
            level,
            ..Stored::empty(id, self.file.clone())
        };
        let id = self.add(new, all.iter().rfind(|it| parents.contains(&it.id)), is_as_opened);
        if let Some(of) = lineage.in_file.clone().filter(|it| *it != id) {
            let (file, old, new) =
                (self.file.clone(), parents.clone(), (!is_in_file).then(|| id.clone()));
            self.change(Change::ReplaceUnsaved { of, file, old, new });
        }
        lineage.in_file = is_in_file.then(|| id.clone()).or(lineage.in_file.take());
        lineage.parents = Some(if parents.contains(&id) { parents } else { vec![id] });
        lineage.kept = Some(board.clone());
    }

    /// Stores a `new` version, unless its parent with the same board, the `last`, will do. Gives the one that it is.
    fn add(&self, mut new: Stored, last: Option<&Stored>, is_as_opened: bool) -> VersionId {
        let is_edit = new.occasion == Occasion::Edit;
        let is_noteworthy = matches!(new.occasion, Occasion::Named(_) | Occasion::Exported);
        match last {
            // An edit does not bring back what the user has deleted.
            Some(last) if is_edit && last.level.is_empty() && !is_as_opened => {
                return last.id.clone();
            }
            Some(last) if is_noteworthy && last.occasion != new.occasion => {}
            Some(last) if last.level == new.level && last.file == new.file => {
                return last.id.clone();
            }
            // It is the same version with other solutions.
            Some(last)
                if is_edit && !matches!(last.occasion, Occasion::Named(_) | Occasion::Edit) =>
            {
                (new.occasion, new.time) = (last.occasion.clone(), last.time)
            }
            _ if is_edit && is_as_opened => new.occasion = Occasion::Opened,
            _ => {}
        }
        let id = new.id.clone();
        self.change(Change::Add(new));
        id
    }

    /// The versions of a level, the newest first, without those that add nothing to a newer one.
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
            let stored = unseen.swap_remove(place);
            next.extend(stored.unsaved.iter().chain(&stored.parents).cloned());
            found.extend(stored.into_version(entry.board()));
        }
        found.sort_by_key(|it| std::cmp::Reverse(it.time));

        let (mut history, mut by_board) =
            (Vec::<Version>::new(), HashMap::<String, Vec<usize>>::new());
        for version in found {
            let newer = by_board.entry(version.id.board.clone()).or_default();
            match newer.iter().find(|&&place| version.adds_nothing_to(&history[place].entry.level))
            {
                Some(&place) => history[place].repeats.push(version.id),
                None => {
                    newer.push(history.len());
                    history.push(version);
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
        let Unwritten { count, told, .. } = &mut *locked(&self.unwritten);
        if std::mem::replace(told, *count) != *count {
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
