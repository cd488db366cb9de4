//! Other people's attempts on the pack's levels. Those on the level on show are judged too.

use std::sync::Arc;

use super::earlier_attempts::{EarlierAttempts, PlayedVersion, of_earlier_versions, other_shapes};
use super::gathered::Gathered;
use super::played::{Judgement, Played};
use crate::editor::document::{Document, Entry, Occasion, Revision};
use crate::editor::runtime::{DelayedWriter, Derived, Message, Priority, Scheduler};
use crate::editor::stores::{Findings, SentGames, Versions};
use crate::format::{Reading, Sent};
use crate::insight::Reason;
use crate::insight::attempts::{CUT_SHORT, Finder, Sender, SentGame};
use crate::level::{Board, Move, Place, Puzzle, counted};

pub struct Attempts {
    pub sent: SentGames,
    writer: DelayedWriter,
    gathering: Derived<(Revision, u64), Option<Gathered>>,
    /// The last that was finished, and the count of changes to the stores that it is for.
    gathered: (Arc<Gathered>, u64),
    pub earlier: EarlierAttempts,
    pub judgement: Derived<Arc<Played>, Judgement>,
    /// Why the attempt that is being replayed is lost, for its position after the losing push.
    pub reason: Derived<Board, Option<Reason>>,
    /// How many times games have come in.
    pub arrivals: usize,
}

impl Attempts {
    pub fn new(sent: &SentGames, writer: &DelayedWriter) -> Self {
        let (gathering, gathered, earlier, judgement, reason) = Default::default();
        let (sent, writer) = (sent.clone(), writer.clone());
        Self { sent, writer, gathering, gathered, earlier, judgement, reason, arrivals: 0 }
    }

    /// Whether there is anything to show.
    pub fn are_any(&self) -> bool {
        self.gathered.0.has_any
    }

    /// Whether what it says of a level that has just changed may be out of date.
    pub fn is_gathering(&self) -> bool {
        self.gathering.is_pending()
    }

    /// The level's earlier versions that were played, the newest first.
    pub fn earlier_of(&self, entry: &Entry) -> &[PlayedVersion] {
        self.gathered.0.versions(entry.id).map_or(&[], |it| &it.earlier)
    }

    pub fn of(&self, entry: &Entry) -> Option<&Arc<Played>> {
        self.gathered.0.played(entry.id).filter(|it| it.board == *entry.board())
    }

    /// The level's number on the pack's page, if that is not its own.
    pub fn page_number(&self, entry: &Entry) -> Option<usize> {
        self.gathered.0.page_numbers.get(&entry.id).copied()
    }

    /// Takes in the games of `reading` that were played on the document's levels or their earlier
    /// versions, and shows one of those levels. `sender` stands for any player who is not named.
    pub fn receive(
        &mut self,
        (reading, sender): (&Reading, &Sender),
        document: &mut Document,
        versions: &Versions,
        message: &mut Message,
    ) {
        let entries = document.entries();
        let find = |earlier: &[(usize, Arc<Entry>)]| {
            let all = entries.iter().chain(earlier.iter().map(|(_, entry)| entry));
            Finder::new(all.map(|entry| &entry.level)).attempts_in(reading)
        };
        let (mut earlier, mut result) = (Vec::new(), find(&[]));
        if result.1.on_other_boards > 0 {
            earlier = other_shapes(entries, versions);
            result = find(&earlier);
        }
        let ((all, left_out), mut levels, mut new, mut late) = (result, Vec::new(), 0, 0);
        let mut gained = Vec::new();
        for (index, found, records) in all {
            let games = records.iter().map(|it| SentGame::of(it, &found.address, sender));
            let added = self.sent.add(&reading.collection.levels[index].board, games, &self.writer);
            let version = found.index.checked_sub(entries.len());
            let level = version.map_or(found.index, |version| earlier[version].0);
            match version {
                Some(_) => late += added,
                None => versions.keep(&entries[level], Occasion::Played),
            }
            new += added;
            levels.push(level);
            gained.extend((added > 0 && !gained.contains(&level)).then_some(level));
        }
        let (backwards, left_out) = (left_out.backwards, left_out.words());
        let levels = if gained.is_empty() { levels } else { gained };
        let Some(&first) = levels.first() else {
            return message.refuse(match backwards {
                0 => "These attempts are not on these levels, nor on any version of them that is kept."
                    .to_owned(),
                _ => format!("There is no attempt on these levels.{left_out}"),
            });
        };
        if !levels.contains(&document.current()) {
            document.show(first);
        }
        self.arrivals += 1;
        let new_attempts = counted(new, "new attempt");
        if reading.sent == Sent::CutShort {
            return message.refuse(format!("Took in {new_attempts}. The text {CUT_SHORT}."));
        } else if new == 0 {
            return message.say("You have these attempts already.");
        }
        let (levels, late) = (counted(levels.len(), "level"), of_earlier_versions(late));
        message.say(format!("Took in {new_attempts}, on {levels}.{late}{left_out}"));
    }

    /// Drops the games that were sent for today's board of the level on show.
    pub fn forget(&self, document: &mut Document, message: &mut Message) {
        let others = self.gathered.0.twins_addresses(document.entry().id);
        self.sent.forget(document.board(), others, &self.writer);
        let sent = document.level().records().filter(|it| it.player().is_some());
        let saved: Vec<Place> = sent.map(|it| it.place).collect();
        document.edit_level(None, |it| saved.into_iter().rev().for_each(|at| it.remove_record(at)));
        message.say("The attempts that were sent for this board are forgotten.");
    }

    /// `replayed` are the moves that the replay is showing, if it is.
    pub fn refresh(
        &mut self,
        document: &Document,
        replayed: Option<&[Move]>,
        findings: &Findings,
        scheduler: &Scheduler,
    ) {
        let played = self.of(document.entry()).cloned();
        Judgement::follow(&mut self.judgement, played.clone(), findings, scheduler);
        let version = self.earlier_of(document.entry()).first().cloned();
        self.earlier.refresh(version.as_ref(), document.board(), findings, scheduler);
        let lost_position = || {
            let (mut board, moves) = (document.board().clone(), replayed?);
            let loss = self.judgement.value.loss(played?.index_of(moves)?)?;
            board.follow(&moves[..loss.at]);
            Some(board)
        };
        if self.reason.follow(lost_position()) {
            self.reason.start(scheduler, Priority::Light, |board, run| {
                run.set(Puzzle::new(&board).ok().map(|it| Reason::with_evidence(it, run.cancel)))
            });
        }
    }

    /// Only levels that have changed are looked at again, unless more games have come.
    pub fn gather(&mut self, document: &Document, versions: &Versions, scheduler: &Scheduler) {
        let changes = self.sent.changes() + versions.deletions();
        if self.gathering.follow(Some((document.revision(), changes))) {
            let (entries, sent, versions) =
                (document.entries().to_vec(), self.sent.clone(), versions.clone());
            let before = Some(Arc::clone(&self.gathered.0))
                .filter(|_| self.gathered.1 == changes)
                .unwrap_or_default();
            self.gathering.start(scheduler, Priority::Light, move |_, run| {
                run.set(Some(Gathered::of(&entries, &before, (&sent, &versions), run.cancel)))
            });
        }
        if let Some(all) = self.gathering.value.take() {
            self.gathered = (all.into(), changes);
        }
    }
}
