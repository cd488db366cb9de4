//! Everything that can be asked of the editor. Menus, buttons, keys and tests all come through here.

use std::path::PathBuf;
use std::sync::Arc;

use super::document::Field;
use super::drawing::Frame;
use super::files::Purpose;
use super::overlay::Overlay;
use super::play::{Help, Play};
use super::prompt::{Answer, Prompt};
use super::selection::Selection;
use super::timeline::Timeline;
use super::tools::{Brush, Tool};
use super::{Editor, Request, examples};
use crate::format::Format;
use crate::level::{Board, Direction, Position, Symmetry};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    OpenFile(PathBuf),
    OpenExample {
        collection: usize,
        level: usize,
    },
    Save,
    SaveAs,
    Export(Format),
    ExportPng,
    ExportGif,
    /// What came of [`Request::ChooseFile`].
    FileChosen(Purpose, Option<PathBuf>),
    NoFileDialog(Purpose),
    Answer(Answer),
    Quit,
    ShowShortcuts,

    Undo,
    Redo,
    Cut,
    Copy,
    CopyAsGrid,
    CopyMoves,
    AskForPaste,
    Paste(String),
    SelectAll,
    /// Ends whatever is going on: a task, a selection, a replay.
    Escape,

    UseTool(Tool),
    UseBrush(Brush),
    ToggleSingleBox,
    ToggleOverlay(Overlay),
    Press {
        at: Position,
        erases: bool,
    },
    DragTo(Position),
    Release,
    MoveCursor {
        direction: Direction,
        draws: bool,
    },
    ClickAtCursor,
    Erase,
    Resize(Frame),
    Turn(Symmetry),
    Trim,
    WriteLevelText(Field, String),
    WriteCollectionText(Field, String),

    ShowLevel(usize),
    PreviousLevel,
    NextLevel,
    AddLevel,
    DuplicateLevel,
    DeleteLevel,
    MoveLevel {
        from: usize,
        to: usize,
    },
    MoveLevelUp,
    MoveLevelDown,
    SortByMoves,
    MakeHarder,
    Generate,
    Stop,
    SearchLonger,

    PlayOrPause,
    StepReplay(isize),
    SeekReplay(usize),

    TogglePlay,
    Walk(Direction),
    Restart,
    Ask(Help),
    ToggleOutlook,
}

impl Editor {
    /// Whether a command makes sense just now.
    pub fn allows(&self, command: &Command) -> bool {
        use Command as C;
        let (document, game) = (&self.document, self.play.as_ref().map(|play| &play.game));
        let (current, count) = (document.current(), document.levels().len());
        match command {
            C::Undo => game.map_or(document.can_undo(), |game| game.can_undo()),
            C::Redo => game.map_or(document.can_redo(), |game| game.can_redo()),
            C::ExportGif => self.analysis.solution().is_some(),
            C::CopyMoves => !self.listed_moves().is_empty(),
            C::PreviousLevel | C::MoveLevelUp => current > 0,
            C::NextLevel | C::MoveLevelDown => current + 1 < count,
            C::DeleteLevel | C::SortByMoves => count > 1,
            C::MakeHarder | C::Generate => self.task.is_none(),
            C::Cut => game.is_none() && self.selection.is_some(),
            C::PlayOrPause | C::StepReplay(_) | C::SeekReplay(_) => {
                game.is_none() && !self.route().is_empty()
            }
            C::Walk(_) | C::ToggleOutlook => game.is_some(),
            C::Restart => game.is_some_and(|game| !game.moves().is_empty()),
            C::Ask(_) => game.is_some_and(|game| !game.board().is_solved()),
            C::SelectAll | C::DragTo(_) | C::MoveCursor { .. } | C::ClickAtCursor | C::Erase => {
                game.is_none()
            }
            C::Resize(_) | C::Turn(_) | C::Trim => game.is_none(),
            _ => true,
        }
    }

    pub fn apply(&mut self, command: Command) {
        use Command as C;
        let awaits_answer =
            self.prompt.is_some() && !matches!(command, C::Answer(_) | C::Quit | C::Release);
        if awaits_answer || !self.allows(&command) {
            return;
        }
        let is_part_of_stroke = matches!(command, C::DragTo(_) | C::MoveCursor { .. } | C::Release);
        if !is_part_of_stroke {
            self.message.clear();
            if self.stroke.is_some() {
                self.release();
            }
        }
        let leaves_document =
            matches!(command, C::New | C::OpenFile(_) | C::OpenExample { .. } | C::Quit);
        let position = self.play.as_ref().map(|play| play.game.moves().len());
        if leaves_document && self.document.is_dirty() {
            self.prompt = Some(Prompt::Unsaved(command));
        } else {
            self.carry_out(command);
        }
        if let Some(play) =
            self.play.as_mut().filter(|play| Some(play.game.moves().len()) != position)
        {
            play.help = None;
        }
        self.refresh();
    }

    /// Does it without asking about unsaved work.
    pub(super) fn carry_out(&mut self, command: Command) {
        use Command as C;
        let current = self.document.current();
        match command {
            C::New => self.prompt = Some(Prompt::NewSize { rows: 8, columns: 8 }),
            C::Open => self.choose_file(Purpose::Open),
            C::OpenFile(path) => self.open(&path),
            C::OpenExample { collection, level } => {
                self.load(examples().get(collection).cloned().unwrap_or_default(), None);
                self.show_level(level);
            }
            C::Save => self.save(),
            C::SaveAs => self.choose_file(Purpose::Save(Format::Ron)),
            C::Export(format) => self.choose_file(Purpose::Export(format)),
            C::ExportPng => self.choose_file(Purpose::Png(self.theme)),
            C::ExportGif => self.choose_file(Purpose::Gif(self.theme)),
            C::FileChosen(purpose, Some(path)) => self.file_chosen(purpose, path, true),
            C::FileChosen(_, None) => self.after_saving = None,
            C::NoFileDialog(purpose) => {
                let path = self.suggested_path(purpose).display().to_string();
                self.prompt = Some(Prompt::TypePath { purpose, path });
            }
            C::Answer(answer) => self.answer(answer),
            C::Quit => self.has_quit = true,
            C::ShowShortcuts => self.prompt = Some(Prompt::Shortcuts),

            C::Undo | C::Redo => self.travel_in_history(command == C::Undo),
            C::Cut => {
                self.copy();
                self.clear_selection();
            }
            C::Copy => self.copy(),
            C::CopyAsGrid => self.copy_level(Format::Grid),
            C::CopyMoves => self.copy_moves(),
            C::AskForPaste => self.requests.push(Request::Paste),
            C::Paste(text) => self.paste(text),
            C::SelectAll => {
                (self.brush, self.selection) =
                    (Brush::Select, Some(Selection::of(self.board().region())))
            }
            C::Escape => self.escape(),

            C::UseTool(tool) => {
                (self.pen.tool, self.play) = (tool, None);
                if self.brush == Brush::Select {
                    (self.brush, self.selection) = (Brush::Pen, None);
                }
            }
            C::UseBrush(brush) => (self.brush, self.selection, self.play) = (brush, None, None),
            C::ToggleSingleBox => self.pen.single_box ^= true,
            C::ToggleOverlay(overlay) => {
                self.overlay = if self.overlay == overlay { Overlay::None } else { overlay }
            }
            C::Press { at, erases } => match &mut self.play {
                Some(play) if erases => play.game.held = None,
                Some(play) => {
                    if !play.game.click(at) {
                        self.message = "There is no way to get there.".to_owned();
                    }
                }
                None => {
                    self.cursor = None;
                    self.press(at, erases);
                }
            },
            C::DragTo(at) => self.drag_to(at),
            C::Release if self.task.is_some() && self.stroke.is_none() => {}
            C::Release => self.release(),
            C::MoveCursor { direction, draws } => self.move_cursor(direction, draws),
            C::Erase if self.selection.is_some() => self.clear_selection(),
            C::ClickAtCursor | C::Erase => {
                if let Some(at) = self.cursor {
                    self.press(at, command == C::Erase);
                    self.release();
                }
            }
            C::Resize(frame) => self.resize(frame),
            C::Turn(symmetry) => self.turn(symmetry),
            C::Trim => {
                self.selection = None;
                self.change_board(|board| *board = board.trimmed());
            }
            C::WriteLevelText(field, text) => self.write_level_text(field, text),
            C::WriteCollectionText(field, text) => self.write_collection_text(field, text),

            C::ShowLevel(index) => self.show_level(index),
            C::PreviousLevel => self.show_level(current - 1),
            C::NextLevel => self.show_level(current + 1),
            C::AddLevel => self.insert_level(Arc::new(
                Board::blank(self.board().rows(), self.board().columns()).into(),
            )),
            C::DuplicateLevel => self.insert_level(Arc::clone(self.document.level())),
            C::DeleteLevel => self.delete_level(),
            C::MoveLevel { from, to } => self.move_level(from, to),
            C::MoveLevelUp => self.move_level(current, current - 1),
            C::MoveLevelDown => self.move_level(current, current + 1),
            C::SortByMoves => self.sort_by_moves(),
            C::MakeHarder => self.make_harder(),
            C::Generate => self.prompt = Some(Prompt::Generate(self.recipe)),
            C::Stop if self.task.is_some() => self.stop_task(),
            C::Stop => self.analysis.stop(),
            C::SearchLonger => self.analysis.search_longer(),

            C::PlayOrPause | C::StepReplay(_) | C::SeekReplay(_) => self.steer_replay(&command),

            C::TogglePlay => self.toggle_play(),
            C::Walk(direction) => self.play.iter_mut().for_each(|play| play.game.play([direction])),
            C::Restart => self.play.iter_mut().for_each(|play| play.game.restart()),
            C::Ask(help) => self.play.iter_mut().for_each(|play| play.help = Some(help)),
            C::ToggleOutlook => self.play.iter_mut().for_each(|play| play.shows_outlook ^= true),
        }
    }

    pub(super) fn choose_file(&mut self, purpose: Purpose) {
        self.requests.push(Request::ChooseFile(purpose));
    }

    fn show_level(&mut self, index: usize) {
        self.stop_task();
        self.document.show(index);
        self.arrive_at_level();
    }

    fn travel_in_history(&mut self, is_back: bool) {
        match &mut self.play {
            Some(play) if is_back => play.game.undo(),
            Some(play) => play.game.redo(),
            None => {
                let (level, single_box) = (self.document.current(), self.pen.single_box);
                if is_back {
                    self.document.undo()
                } else {
                    self.document.redo()
                }
                self.arrive_at_level();
                self.pen.single_box &= single_box || level != self.document.current();
            }
        }
    }

    fn escape(&mut self) {
        match &mut self.play {
            _ if self.task.is_some() => self.stop_task(),
            Some(play) if play.game.held.is_some() => play.game.held = None,
            _ => (self.play, self.selection, self.replay, self.cursor) = (None, None, None, None),
        }
    }

    fn toggle_play(&mut self) {
        self.stop_task();
        (self.selection, self.replay) = (None, None);
        match self.analysis.outcome() {
            _ if self.play.is_some() => self.play = None,
            Ok(_) => self.play = Some(Play::new(self.board().clone())),
            Err(draft) => self.message = format!("A draft cannot be played: it has {draft}."),
        }
    }

    fn steer_replay(&mut self, command: &Command) {
        let mut replay = self
            .replay
            .take()
            .unwrap_or_else(|| Timeline::new(self.board().clone(), self.route().to_vec()));
        match *command {
            Command::SeekReplay(moves) => replay.jump_to(moves),
            Command::StepReplay(by) => {
                let from = if replay.goal().abs_diff(replay.applied()) > 1 {
                    replay.applied()
                } else {
                    replay.goal()
                };
                replay.jump_to(from);
                replay.head_for(from.saturating_add_signed(by));
            }
            _ if replay.is_running() => replay.head_for(replay.applied()),
            _ => {
                if replay.applied() == replay.moves().len() {
                    replay.jump_to(0);
                }
                replay.head_for(usize::MAX);
            }
        }
        self.replay = Some(replay);
    }
}
