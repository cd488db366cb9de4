//! Levels, regions and moves as text for the clipboard, and back.

use super::analysis::Owner;
use super::document::{Guests, Occasion, Tools, add_guests, arrange};
use super::files::{Mending, Question};
use super::game::ReplayCommand;
use super::modes::{EditCommand, Mode};
use super::outbox::{Outbox, Request};
use super::runtime::Message;
use super::tab::Tab;
use super::travelling_levels::TravellingLevels;
use crate::format::{self, Format, ReadOptions, Reading, Wanted, lurd};
use crate::insight::attempts::Sender;
use crate::level::{
    Board, Ending, Level, Move, Position, PublicCopy, Scope, Score, Trace, counted, lurd_of,
};

#[derive(Clone, Debug, PartialEq)]
pub enum ClipboardCommand {
    Cut,
    Copy,
    CopyAsGrid,
    CopyMoves,
    CopySolution(Owner),
    AskForPaste,
    Paste(String),
}

impl ClipboardCommand {
    pub fn is_allowed(&self, tab: &Tab) -> bool {
        match self {
            Self::Cut => !tab.mode().is_playing(),
            Self::CopyMoves => !tab.listed_moves().is_empty(),
            Self::Copy
            | Self::CopyAsGrid
            | Self::CopySolution(_)
            | Self::AskForPaste
            | Self::Paste(_) => true,
        }
    }
}

/// What other programs get in the place of something unpublished.
const STAND_IN: &str =
    "Unpublished work, which only the Boxwright window that copied it can paste.";

#[derive(Default)]
pub struct Clipboard {
    /// As text a region may look like nothing at all, so the last one copied is known by its text.
    region: Option<(String, Board)>,
    /// The text is the public copy, since it may go anywhere. Pasted here, it brings these whole levels.
    levels: Option<(String, TravellingLevels)>,
}

impl Clipboard {
    /// A region is pasted at the `pointer`. `user` is the name of whoever is at work, if that is known.
    pub fn handle(
        &mut self,
        command: ClipboardCommand,
        tab: &mut Tab,
        tools: &mut Tools,
        (pointer, user): (Option<Position>, &str),
        outbox: &mut Outbox,
    ) {
        use ClipboardCommand as C;
        match (&command, tab.mode().selection()) {
            (C::Cut | C::Copy, Some(region)) => {
                let content = tab.board().cropped(region);
                let text = match tab.document.level().unpublished {
                    true => copy_stand_in("the selection", outbox),
                    false => copy(content.to_string(), "the selection", outbox),
                };
                // Only one thing at a time can be meant by the stand-in.
                self.levels.take_if(|(own, _)| own == STAND_IN);
                self.region = Some((text, content));
                if command == C::Cut {
                    let Tab { active, document, .. } = tab;
                    active.edit(EditCommand::Erase, document, tools, &mut outbox.message);
                }
            }
            (C::Cut | C::Copy, None) => {
                // If nothing is copied, what was cut before can still be pasted.
                let Some(text) = copy_levels(tab, Format::Xsb, outbox) else { return };
                let text = Some(text).filter(|_| !tab.mode().is_playing());
                self.region.take_if(|(own, _)| own == STAND_IN);
                self.levels = text.map(|text| (text, TravellingLevels::selected_in(tab)));
                if command == C::Cut && self.levels.is_some() {
                    let levels = counted(tab.document.selected_count(), "level");
                    outbox.message.say(format!("Cut {levels}. Undo takes that back."));
                    arrange::delete(tab.edit());
                }
            }
            (C::CopyAsGrid, _) => drop(copy_levels(tab, Format::Grid, outbox)),
            (C::CopyMoves, _) => copy_moves(tab.listed_moves(), outbox),
            (&C::CopySolution(owner), _) => copy_solution(owner, tab, outbox),
            (C::AskForPaste, _) => outbox.requests.push(Request::Paste),
            (C::Paste(text), selection) => {
                // Some systems change the line ends.
                let is_pasted = |own: &str| own.trim().lines().eq(text.trim().lines());
                let region = self.region.as_ref().filter(|(own, _)| is_pasted(own));
                let levels = self.levels.as_ref().filter(|(own, levels)| {
                    is_pasted(own) && (selection.is_none() || levels.count() > 1 || own == STAND_IN)
                });
                match (region, levels) {
                    (Some((own, region)), _) => {
                        let content =
                            Level { unpublished: own == STAND_IN, ..region.clone().into() };
                        paste_region(&content, pointer, tab, tools, &mut outbox.message)
                    }
                    (_, Some((_, it))) => {
                        outbox.message.say(it.add_to(tab, user).words("Pasted", ""))
                    }
                    (None, None) => paste_text(text, tab, tools, user, outbox),
                }
            }
        }
    }
}

/// Gives the text back.
fn copy(text: String, what: &str, outbox: &mut Outbox) -> String {
    outbox.requests.push(Request::Copy(text.clone()));
    outbox.message.say(format!("Copied {what}."));
    text
}

fn copy_stand_in(what: &str, outbox: &mut Outbox) -> String {
    copy(STAND_IN.to_owned(), &format!("{what} for this window only, as it is unpublished"), outbox)
}

/// Copies the public copy of the selected levels, or in play the position. Gives the text.
fn copy_levels(tab: &Tab, format: Format, outbox: &mut Outbox) -> Option<String> {
    let (document, game) = (&tab.document, tab.mode().game());
    let selected = if game.is_some() { vec![document.current()] } else { document.selected() };
    let public =
        document.content().public_copy(Scope { only: Some(&selected), ..Scope::default() });
    let public =
        public.map_err(|it| outbox.message.refuse(format!("Nothing was copied: {it}."))).ok()?;
    let removals = public.words_on_removals(|index| index + 1);
    let PublicCopy { mut collection, withheld, indices, .. } = public;
    // Friends may answer with attempts on it.
    for &index in indices.iter().filter(|_| game.is_none()) {
        tab.analysis.versions.keep(&document.entries()[index], Occasion::Copied);
    }
    let name = |count: usize| match count {
        _ if game.is_some() => "the position".to_owned(),
        1 if selected.len() == 1 => "the level".to_owned(),
        count => counted(count, "level"),
    };
    if collection.levels.is_empty() {
        if format == Format::Xsb && game.is_none() {
            return Some(copy_stand_in(&name(selected.len()), outbox));
        }
        outbox.message.refuse("Nothing was copied: an unpublished level stays in Boxwright.");
        return None;
    }
    // A level that is cut out of the text keeps its author's name.
    for level in collection.levels.iter_mut() {
        level.author = document.about().author_of(level).to_owned();
        if let Some(game) = game {
            level.board = game.board().as_a_start();
        }
    }
    let is_unfit = collection.levels.iter().any(|it| format.lacks_for(&it.board).is_some());
    let format = if format == Format::Xsb && is_unfit { Format::Ron } else { format };
    let mut what = format!("{} in {}", name(collection.levels.len()), format.spec().familiar_name);
    let written = format::write(&collection, format)
        .map_err(|error| outbox.message.refuse(format!("Cannot copy {what}: {error}.")));
    if !withheld.is_empty() {
        what += &format!(". Other programs do not get the {} unpublished", withheld.len());
    }
    let text = copy(written.ok()?.text, &what, outbox);
    let removals = removals.iter().filter(|_| format.holds_everything());
    outbox.message.text.extend(removals.flat_map(|it| [" ", it]));
    Some(text)
}

fn copy_moves(moves: &[Move], outbox: &mut Outbox) {
    copy(lurd_of(moves), &counted(moves.len(), "move"), outbox);
}

/// A record is copied as it is stored, even where it does not replay.
fn copy_solution(owner: Owner, tab: &Tab, outbox: &mut Outbox) {
    let Some(listed) = tab.solutions().get(owner) else { return };
    match tab.document.level().records().find(|record| Owner::Level(record.place) == owner) {
        Some(record) if !listed.trace.is_solved() => {
            copy(record.moves.to_owned(), "the moves as they are stored", outbox);
        }
        _ => copy_moves(&listed.trace.moves, outbox),
    }
}

fn paste_text(text: &str, tab: &mut Tab, tools: &mut Tools, user: &str, outbox: &mut Outbox) {
    let options = ReadOptions { wanted: Wanted::PageOrLevels, ..ReadOptions::default() };
    match format::read_text_with(text, &options) {
        Ok(it) if it.bad_levels.is_empty() && tab.takes_for_attempts(&it) => {
            tab.receive_attempts(&it, &Sender::of_message(text), &mut outbox.message)
        }
        Ok(it) if it.bad_levels.is_empty() => {
            paste_levels(it, tab, tools, user, &mut outbox.message)
        }
        Err(_) if let Some(it) = lurd::find_in(text) => paste_moves(&it, tab, &mut outbox.message),
        read => outbox.ask(Question::Mend(Mending::new(text, read, None).into())),
    }
}

/// A level that takes in a part of an unpublished one becomes unpublished too.
fn paste_region(
    content: &Level,
    pointer: Option<Position>,
    tab: &mut Tab,
    tools: &mut Tools,
    message: &mut Message,
) {
    let document = tab.edit();
    if content.unpublished && !document.level().unpublished {
        document.edit_level(None, |level| level.unpublished = true);
        message.say("That came from an unpublished level, so this one is now unpublished too.");
    }
    if let Mode::Edit(edit) = &mut tab.active.mode {
        edit.paste(content.board.clone(), pointer, &mut tab.document, tools);
    }
}

/// A single level goes into the selection, if there is one.
pub fn paste_levels(
    reading: Reading,
    tab: &mut Tab,
    tools: &mut Tools,
    user: &str,
    message: &mut Message,
) {
    if let ([level], Some(_)) = (&reading.collection.levels[..], tab.mode().selection()) {
        return paste_region(level, None, tab, tools, message);
    }
    let notation = (reading.format == Format::Grid)
        .then(|| format!(" in {}", Format::Grid.spec().familiar_name));
    let welcome = add_guests(tab.edit(), vec![Guests::of(reading, None)], user);
    message.say(welcome.words("Pasted", &notation.unwrap_or_default()));
}

/// In play they are played. Else they are replayed, and kept if they are a new best.
fn paste_moves(lurd: &str, tab: &mut Tab, message: &mut Message) {
    if let Mode::Play(play) = &mut tab.active.mode {
        return play.paste(lurd, message);
    }
    let trace = Trace::of_lurd(tab.edit().board(), lurd);
    let is_kept = tab.analysis.solutions.keep_if_best(&mut tab.document, "Pasted solution", &trace);
    tab.analysis.refresh_level(&tab.document);
    let tell = if trace.is_solved() { Message::say } else { Message::refuse };
    tell(message, words_on_pasted(&trace, is_kept));
    if !trace.moves.is_empty() {
        tab.analysis.solutions.choose_pasted(trace, tab.document.board());
        tab.active.steer(ReplayCommand::PlayOrPause, &mut tab.document, &tab.analysis.solutions);
    }
}

fn words_on_pasted(trace: &Trace, is_kept: bool) -> String {
    let score = Score::of(&trace.moves);
    let fault = match &trace.ending {
        Ending::Solved if is_kept => {
            return format!("The pasted solution, {score}, is kept with the level.");
        }
        Ending::Solved => {
            return format!(
                "The pasted solution, {score}, is no new best. Keep, in Solutions, stores it."
            );
        }
        Ending::Unfinished => "they end before it is won".to_owned(),
        Ending::Blocked => format!("move {} is blocked", score.moves + 1),
        Ending::Backwards => "they pull boxes".to_owned(),
        Ending::Unreadable(fault) => fault.to_string(),
    };
    format!("The pasted moves do not solve this level: {fault}.")
}
