//! The native file: RON, version 1.

mod outline;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use self::outline::Outline;
pub use self::outline::is_ron;
use super::rows::{self, RowLine, Sketch};
use super::{Format, ReadError, Reading, WriteError};
use crate::level::{Board, Collection, Level, SavedGame, counted};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Collection")]
struct FileRecord<'a> {
    version: u64,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    title: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    author: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    notes: Cow<'a, str>,
    #[serde(borrow)]
    levels: Vec<LevelRecord<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Level")]
struct LevelRecord<'a> {
    #[serde(default, skip_serializing_if = "str::is_empty")]
    title: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    author: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    notes: Cow<'a, str>,
    #[serde(borrow)]
    rows: Vec<RowRecord<'a>>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    solution: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    saved_games: Vec<GameRecord>,
}

/// A row is borrowed from the file where it can be, and its address then gives its line.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct RowRecord<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "SavedGame")]
pub struct GameRecord {
    #[serde(default)]
    title: String,
    #[serde(default)]
    moves: String,
}

impl From<&SavedGame> for GameRecord {
    fn from(game: &SavedGame) -> Self {
        Self { title: game.title.clone(), moves: game.moves.clone() }
    }
}

impl From<GameRecord> for SavedGame {
    fn from(record: GameRecord) -> Self {
        Self { title: record.title, moves: record.moves }
    }
}

pub fn read(text: &str) -> Result<Reading, ReadError> {
    let outline = Outline::of(text);
    if let Some(version) = outline.version.filter(|&version| version > VERSION) {
        return Err(newer(version));
    }
    if let Some(offset) = outline.too_deep_at {
        return Err(ReadError::too_deep(text, offset));
    }
    let file: FileRecord<'_> = ron::from_str(text)
        .map_err(|error| ReadError::at(error.span.start.line, error.span.start.col, error.code))?;
    match file.version {
        VERSION => {}
        0 => return Err(ReadError::new("there is no version 0; the first is 1")),
        version => return Err(newer(version)),
    }
    let mut reading = Reading::new(Format::Ron);
    reading.collection.title = file.title.into();
    reading.collection.author = file.author.into();
    reading.collection.notes = file.notes.into();
    for (index, record) in file.levels.into_iter().enumerate() {
        let (offset, line) = outline.level_starts.get(index).copied().unwrap_or((0, 1));
        match board_of(record.rows, &text[offset..], line) {
            Ok(board) => {
                let level = Level {
                    title: record.title.into(),
                    author: record.author.into(),
                    notes: record.notes.into(),
                    board,
                    solution: record.solution.into(),
                    saved_games: record.saved_games.into_iter().map(SavedGame::from).collect(),
                };
                reading.add(level, line);
            }
            Err(error) => reading.add_bad(record.title.into(), error),
        }
    }
    Ok(reading)
}

fn newer(version: u64) -> ReadError {
    ReadError::new(format!(
        "the file was made by a newer release of Boxwright (version {version}; this one reads {VERSION})"
    ))
}

/// `source` is the file from the start of the level, which is on `first_line`.
fn board_of(
    records: Vec<RowRecord<'_>>,
    mut source: &str,
    first_line: usize,
) -> Result<Board, ReadError> {
    let width = records.first().map_or(0, |row| row.0.chars().count());
    let mut number = first_line;
    let mut lines = Vec::with_capacity(records.len());
    for RowRecord(text) in records {
        let offset = text.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
        if let Some((skipped, rest)) = source.split_at_checked(offset) {
            number += skipped.bytes().filter(|&byte| byte == b'\n').count();
            source = rest;
        }
        if let Some(sign) = text.chars().find(|&sign| rows::meaning(sign).is_none()) {
            return Err(rows::foreign_sign(number, sign));
        }
        let length = text.chars().count();
        if length != width {
            let cause =
                format!("the row has {}, but the first has {width}", counted(length, "cell"));
            return Err(ReadError::on_line(number, cause));
        }
        lines.push(RowLine { number, text });
    }
    Sketch::measure(first_line, lines, false)?.build()
}

pub fn write(collection: &Collection) -> Result<String, WriteError> {
    let levels = collection.levels.iter().map(|level| LevelRecord {
        title: level.title.as_str().into(),
        author: level.author.as_str().into(),
        notes: level.notes.as_str().into(),
        rows: (0..level.board.rows())
            .map(|row| RowRecord(level.board.row_text(row, '-').collect()))
            .collect(),
        solution: level.solution.as_str().into(),
        saved_games: level.saved_games.iter().map(GameRecord::from).collect(),
    });
    let file = FileRecord {
        version: VERSION,
        title: collection.title.as_str().into(),
        author: collection.author.as_str().into(),
        notes: collection.notes.as_str().into(),
        levels: levels.collect(),
    };
    let mut text = "// # wall   - floor   @ player   $ box   . target   * box on target   + player on target\n".to_owned();
    let style = ron::ser::PrettyConfig::new().new_line("\n");
    ron::ser::to_writer_pretty(&mut text, &file, style).map_err(WriteError::new)?;
    text.push('\n');
    Ok(text)
}
