//! Other people's attempts on the pack's levels. Those on the level on show are judged too.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::played::{Gathered, Played};
use crate::editor::document::{Document, Entry, LevelId, Revision};
use crate::editor::runtime::{DelayedWriter, Derived, Message, Priority, Run, Scheduler};
use crate::editor::stores::{Findings, SentGames};
use crate::format::{Reading, Sent};
use crate::insight::Reason;
use crate::insight::attempts::{CUT_SHORT, Finder, Loss, Sender, SentGame, Standing, judge};
use crate::level::{Board, Move, Place, Puzzle, Record, Solution, counted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AttemptsCommand {
    /// Drops the games that were sent for the level on show.
    Forget,
}

/// By the index of the attempt. One that is missing has not been judged yet.
type Judgement = HashMap<usize, Standing>;

pub struct Attempts {
    sent: SentGames,
    writer: DelayedWriter,
    gathering: Derived<(Revision, u64), Option<Gathered>>,
    /// The last that was finished, and the version of the sent games that it is for.
    gathered: (Arc<Gathered>, u64),
    /// The levels that have had attempts, on this board or on one before an edit.
    tried: HashSet<LevelId>,
    pub judgement: Derived<Arc<Played>, Judgement>,
    /// Why the attempt that is being replayed is lost, for its position after the losing push.
    pub reason: Derived<Board, Option<Reason>>,
    /// How many times games have come in.
    pub arrivals: usize,
}

impl Attempts {
    pub fn new(sent: &SentGames, writer: &DelayedWriter) -> Self {
        let (gathering, gathered, tried, judgement, reason) = Default::default();
        let (sent, writer) = (sent.clone(), writer.clone());
        Self { sent, writer, gathering, gathered, tried, judgement, reason, arrivals: 0 }
    }

    /// Whether there is anything to show.
    pub fn are_any(&self) -> bool {
        !self.tried.is_empty()
    }

    pub fn of(&self, entry: &Entry) -> Option<&Arc<Played>> {
        self.gathered.0.played(entry.id).filter(|it| it.board == *entry.board())
    }

    /// The level's number on the pack's page, if that is not its own.
    pub fn page_number(&self, entry: &Entry) -> Option<usize> {
        self.gathered.0.page_numbers.get(&entry.id).copied()
    }

    pub fn forget_tried(&mut self) {
        self.tried.clear();
    }

    pub fn has_been_tried(&self, entry: &Entry) -> bool {
        self.tried.contains(&entry.id)
    }

    /// For an attempt on the level on show.
    pub fn standing(&self, index: usize) -> Option<Standing> {
        self.judgement.value.get(&index).copied()
    }

    pub fn loss(&self, index: usize) -> Option<Loss> {
        if let Standing::Lost(loss) = self.standing(index)? { loss } else { None }
    }

    /// Takes in the games of `reading` that were played on the document's levels, and shows one of
    /// those. `sender` stands for any player who is not named.
    pub fn receive(
        &mut self,
        reading: &Reading,
        sender: &Sender,
        document: &mut Document,
        message: &mut Message,
    ) {
        let finder = Finder::new(document.entries().iter().map(|entry| &entry.level));
        let (all, left_out) = finder.attempts_in(reading);
        let (mut levels, mut new) = (Vec::new(), 0);
        for (index, found, records) in all {
            let games = records.iter().map(|it| SentGame::of(it, &found.address, sender));
            new += self.sent.add(&reading.collection.levels[index].board, games, &self.writer);
            levels.extend((!levels.contains(&found.index)).then_some(found.index));
        }
        let (backwards, left_out) = (left_out.backwards, left_out.words());
        let Some(&first) = levels.first() else {
            return message.refuse(match backwards {
                0 => "These attempts are on other levels, or on boards that have changed since."
                    .to_owned(),
                _ => format!("There is no attempt on these levels.{left_out}"),
            });
        };
        if !levels.contains(&document.current()) {
            document.show(first);
        }
        self.arrivals += 1;
        if reading.sent == Sent::CutShort {
            return message
                .refuse(format!("Took in {}. The text {CUT_SHORT}.", counted(new, "new attempt")));
        } else if new == 0 {
            return message.say("You have these attempts already.");
        }
        message.say(format!(
            "Took in {}, on {}.{left_out}",
            counted(new, "new attempt"),
            counted(levels.len(), "level")
        ));
    }

    pub fn handle(
        &mut self,
        command: AttemptsCommand,
        document: &mut Document,
        message: &mut Message,
    ) {
        match command {
            AttemptsCommand::Forget => {
                let others = self.gathered.0.twins_addresses(document.entry().id);
                self.sent.forget(document.board(), others, &self.writer);
                self.tried.remove(&document.entry().id);
                let is_sent = |it: &Record<'_>| it.player().is_some();
                let saved: Vec<Place> =
                    document.level().records().filter(is_sent).map(|it| it.place).collect();
                document.edit_level(None, |level| {
                    saved.into_iter().rev().for_each(|it| level.remove_record(it))
                });
                message.say("The attempts that were sent for this level are forgotten.");
            }
        }
    }

    /// `replayed` are the moves that the replay is showing, if it is.
    pub fn refresh(
        &mut self,
        document: &Document,
        replayed: Option<&[Move]>,
        findings: &Findings,
        scheduler: &Scheduler,
    ) {
        self.gather(document, scheduler);
        let played = self.of(document.entry()).cloned();
        if self.judgement.follow(played.clone()) {
            let known = findings.solution_of(document.board()).cloned();
            self.judgement.start(scheduler, Priority::Requested, move |it, run| {
                judge_played(&it, known, run)
            });
        }
        let lost_position = || {
            let (mut board, moves) = (document.board().clone(), replayed?);
            let loss = self.loss(played?.index_of(moves)?)?;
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
    fn gather(&mut self, document: &Document, scheduler: &Scheduler) {
        let version = self.sent.changes();
        if self.gathering.follow(Some((document.revision(), version))) {
            let (entries, sent) = (document.entries().to_vec(), self.sent.clone());
            let earlier = Some(Arc::clone(&self.gathered.0))
                .filter(|_| self.gathered.1 == version)
                .unwrap_or_default();
            self.gathering.start(scheduler, Priority::Light, move |_, run| {
                run.set(Some(Gathered::of(&entries, &earlier, &sent, run.cancel)))
            });
        }
        if let Some(all) = self.gathering.value.take() {
            self.tried.retain(|&level| all.has(level));
            self.tried.extend(all.tried());
            self.gathered = (all.into(), version);
        }
    }
}

fn judge_played(played: &Played, known: Option<Solution>, run: &Run<'_, Judgement>) {
    let Ok(puzzle) = Puzzle::new(&played.board) else { return };
    let own = played.own.as_ref().map(|(_, solution)| solution);
    let wins: Vec<&[Move]> = own.into_iter().chain(&known).map(Solution::moves).collect();
    judge(puzzle, &played.attempts, &wins, (run.budget, run.cancel), |index, standing| {
        run.update(move |judgement| _ = judgement.insert(index, standing))
    });
}
