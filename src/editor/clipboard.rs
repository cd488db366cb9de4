//! Copying and pasting levels, regions and solutions as text.

use super::document::Content;
use super::mending::Mending;
use super::timeline::Timeline;
use super::{Editor, Prompt, Request};
use crate::format::{self, Format, lurd};
use crate::level::{Collection, Direction, Level, Move, Solution, counted};

impl Editor {
    /// Copies the selection, or else the level.
    pub(super) fn copy(&mut self) {
        let Some(region) = self.selection() else { return self.copy_level(Format::Xsb) };
        let content = self.board().cropped(region);
        let text = content.to_string();
        self.requests.push(Request::Copy(text.clone()));
        self.copied_region = Some((text, content));
        self.message = "Copied the selection.".to_owned();
    }

    pub(super) fn copy_level(&mut self, format: Format) {
        let Content { about, .. } = self.document.content();
        let mut level = Level::clone(self.document.level());
        level.author = about.author_of(&level).to_owned();
        self.message = match format::write(&Collection::from(vec![level]), format) {
            Ok(written) => {
                self.requests.push(Request::Copy(written.text));
                format!("Copied the level as {format}.")
            }
            Err(error) => format!("Cannot copy it as {format}: {error}."),
        };
    }

    pub(super) fn copy_moves(&mut self) {
        let moves = self.listed_moves();
        let (text, count) = (moves.iter().map(Move::to_string).collect(), moves.len());
        self.requests.push(Request::Copy(text));
        self.message = format!("Copied {}.", counted(count, "move"));
    }

    pub(super) fn paste(&mut self, text: String) {
        let copied = self.copied_region.as_ref().filter(|(own, _)| own.lines().eq(text.lines()));
        if let Some((_, content)) = copied.cloned() {
            self.play = None;
            return self.paste_region(content);
        }
        match format::read_text(&text) {
            Ok(reading) if reading.bad_levels.is_empty() => self.paste_levels(reading.collection),
            Err(_) if let Some(moves) = lurd::find_in(&text) => self.paste_moves(&moves),
            result => self.prompt = Some(Prompt::Mend(Box::new(Mending::new(&text, result, None)))),
        }
    }

    pub(super) fn paste_levels(&mut self, collection: Collection) {
        let Collection { author, mut levels, .. } = collection;
        self.play = None;
        if let (Some(_), [level]) = (self.selection(), &levels[..]) {
            return self.paste_region(level.board.clone());
        }
        let is_foreign = author != self.document.content().about.author;
        for level in levels.iter_mut().filter(|level| is_foreign && level.author.is_empty()) {
            level.author.clone_from(&author);
        }
        self.message = format!("Pasted {}.", counted(levels.len(), "level"));
        self.add_levels(None, levels);
    }

    /// Replays as much of `lurd` as is legal here.
    fn paste_moves(&mut self, lurd: &str) {
        let directions: Vec<Direction> =
            lurd::spelled_out(lurd).chars().filter_map(Direction::from_letter).collect();
        let mut board = self.board().clone();
        let moves: Vec<Move> =
            directions.iter().map_while(|&direction| board.step(direction)).collect();
        self.message = match Solution::from_lurd(self.board(), lurd) {
            Ok(solution) => {
                self.keep_if_best(&solution);
                format!("The pasted solution takes {}.", counted(solution.len(), "move"))
            }
            Err(fault) => format!("The pasted moves do not solve this level: {fault}."),
        };
        let mut replay = Timeline::new(self.board().clone(), moves);
        replay.head_for(usize::MAX);
        (self.play, self.replay) = (None, Some(replay));
    }
}
