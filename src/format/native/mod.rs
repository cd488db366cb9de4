//! The native file, as RON or as JSON with the same fields.

mod list;
mod outline;
mod patch;
mod rules;

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use self::outline::{Outline, VERSION};
pub use self::outline::{format_by_keys, is_json, is_ron};
pub use self::patch::Dialect;
pub use self::rules::COLOUR_FIELDS;
use super::lines::{LineCounter, offset_in};
use super::patch::spans;
use super::rows::{self, CheckedRows, RowLine};
use super::{Fault, Format, ReadError, Reading, WriteError};
use crate::level::{Collection, Data, Level, OtherGame, SavedGame};
pub use rules::{colours_of, tiles_of};

const LEGEND: &str =
    "// # wall   - floor   @ player   $ box   . target   * box on target   + player on target";
const SOLVERS_MARK: &str = "// the solver's ";

/// The line that a level begins with, as `write_ron` lays it out.
const LEVEL_START: &str = "        (";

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
    #[serde(default, skip_serializing_if = "str::is_empty")]
    private_notes: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Data::is_empty")]
    data: Data,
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
    #[serde(default, skip_serializing_if = "str::is_empty")]
    private_notes: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unpublished: bool,
    #[serde(default, skip_serializing_if = "Data::is_empty")]
    data: Data,
    #[serde(borrow)]
    rows: Vec<RowRecord<'a>>,
    #[serde(borrow, default, skip_serializing_if = "Vec::is_empty")]
    tiles: Vec<RowRecord<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    box_colours: Vec<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    target_colours: Vec<u64>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    win: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    solution: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    saved_games: Vec<GameRecord>,
}

/// A row is borrowed from the file where it can be, and its address then gives its line.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct RowRecord<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "SavedGame")]
pub struct GameRecord {
    #[serde(default)]
    title: String,
    #[serde(default)]
    moves: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    notes: String,
}

impl From<&SavedGame> for GameRecord {
    fn from(game: &SavedGame) -> Self {
        Self { title: game.title.clone(), moves: game.moves.clone(), notes: game.notes.clone() }
    }
}

impl From<GameRecord> for SavedGame {
    fn from(record: GameRecord) -> Self {
        Self { title: record.title, moves: record.moves, notes: record.notes }
    }
}

/// The lowest file version that can hold the collection. Games read these files with their own
/// code, so the version is not raised without need.
pub fn version_of(collection: &Collection) -> u64 {
    let needs_second = |level: &Level| {
        !level.data.is_empty() || level.saved_games.iter().any(|it| !it.notes.is_empty())
    };
    if collection
        .levels
        .iter()
        .any(|it| !it.board.is_classic() && !it.board.rule_names().is_empty())
    {
        4
    } else if collection.has_private_fields() {
        3
    } else if !collection.data.is_empty() || collection.levels.iter().any(needs_second) {
        2
    } else {
        1
    }
}

fn json_error(error: &serde_json::Error) -> ReadError {
    let words = error.to_string();
    let cause = words.rsplit_once(" at line ").map_or(&*words, |(cause, _)| cause);
    Fault::syntax(cause).at(error.line(), error.column())
}

/// A clearer error for two common faults: text before the opening bracket, and a malformed version.
fn plainer_error(text: &str, format: Format, outline: &Outline) -> Option<ReadError> {
    let (start, opening, is_opened) = if format == Format::Json {
        let rest = text.trim_start();
        (text.len() - rest.len(), '{', rest.starts_with('{'))
    } else {
        let (start, first) = outline::tokens(text).next()?;
        (start, '(', first == "(" || is_ron(text))
    };
    if !is_opened {
        return Some(
            Fault::TextAround {
                format: if format == Format::Json { "JSON" } else { "RON" },
                opening,
            }
            .at_offset(text, start),
        );
    }
    outline.odd_version_at.map(|offset| Fault::OddVersion.at_offset(text, offset))
}

pub fn read(text: &str, format: Format) -> Result<Reading, ReadError> {
    let outline = Outline::of(text);
    if let Some(version) = outline.version.filter(|&version| version > VERSION) {
        return Err(newer(version));
    }
    if let Some(offset) = outline.too_deep_at {
        return Err(Fault::TooDeep.at_offset(text, offset));
    }
    let parsed: Result<FileRecord<'_>, ReadError> = match format {
        Format::Json => serde_json::from_str(text).map_err(|error| json_error(&error)),
        _ => ron::from_str(text).map_err(|error| {
            Fault::syntax(error.code).at(error.span.start.line, error.span.start.col)
        }),
    };
    let file = parsed.map_err(|error| plainer_error(text, format, &outline).unwrap_or(error))?;
    match file.version {
        1..=VERSION => {}
        0 => return Err(Fault::OddVersion.into()),
        version => return Err(newer(version)),
    }
    let (mut reading, mut lines) = (Reading::new(format), LineCounter::new(text));
    reading.collection.data = file.data;
    reading.collection.title = file.title.into();
    reading.collection.author = file.author.into();
    reading.collection.notes = file.notes.into();
    reading.collection.private_notes = file.private_notes.into();
    let game = reading.collection.other_game();
    for (index, record) in file.levels.into_iter().enumerate() {
        let core = outline.levels.get(index).cloned().unwrap_or_default();
        add_level(&mut reading, record, &text[core.clone()], lines.at(core.start), game)?;
    }
    reading.spans = spans(text, outline.list_start, &outline.levels, |rest| {
        rest.is_empty() || rest.starts_with("//")
    });
    Ok(reading)
}

/// Adds a parsed level to `reading`, as good or bad. `source` is its text, which starts on `line`.
fn add_level(
    reading: &mut Reading,
    record: LevelRecord<'_>,
    source: &str,
    line: usize,
    usual_game: Option<OtherGame>,
) -> Result<(), ReadError> {
    let game = OtherGame::of_level(&record.notes, usual_game);
    let board = checked_rows(record.rows, source, line).and_then(|rows| {
        let (mut board, tiles) = (rows.build(game)?, numbered(record.tiles, source, line));
        let colours = [&record.box_colours[..], &record.target_colours];
        rules::apply(&mut board, (&tiles, colours, &record.win), source, line).map(|()| board)
    });
    let board = match board {
        Ok(board) => board,
        Err(error) => {
            reading.add_bad(record.title.into(), error);
            return Ok(());
        }
    };
    let level = Level {
        title: record.title.into(),
        author: record.author.into(),
        notes: record.notes.into(),
        private_notes: record.private_notes.into(),
        unpublished: record.unpublished,
        data: record.data,
        board,
        solution: record.solution.into(),
        saved_games: record.saved_games.into_iter().map(SavedGame::from).collect(),
    };
    let is_marked = source.contains("//") && {
        let mark = solvers_mark(&level.solution);
        outline::comments(source).any(|comment| comment.trim_end() == mark)
    };
    let index = reading.collection.levels.len();
    reading.add(level, line)?;
    if is_marked && reading.collection.levels.len() > index {
        reading.solvers_answers.insert(index);
    }
    Ok(())
}

/// The comment above a solution that the solver may replace. It names the score, so that it stops
/// counting when someone types in a solution of their own.
fn solvers_mark(lurd: &str) -> String {
    format!("{SOLVERS_MARK}{}/{}", lurd.len(), lurd.matches(char::is_uppercase).count())
}

/// The comments that people wrote.
pub fn comments(text: &str) -> Vec<&str> {
    let is_ours = |comment: &str| {
        let score = comment.strip_prefix(SOLVERS_MARK);
        comment == LEGEND || score.is_some_and(|it| !it.contains(char::is_alphabetic))
    };
    outline::comments(text).map(str::trim_end).filter(|comment| !is_ours(comment)).collect()
}

/// The levels that are still whole in a damaged file which `write_ron` made.
pub fn salvage(text: &str) -> Reading {
    let mut reading = Reading::new(Format::Ron);
    // The collection's notes may name the game of its levels.
    let header =
        text.split_once("\n    levels: [").map(|(header, _)| format!("{header} levels: [])"));
    if let Some(header) = header.and_then(|header| read(&header, Format::Ron).ok()) {
        reading.collection = header.collection;
    }
    let game = reading.collection.other_game();
    for source in text.split(&format!("\n{LEVEL_START}\n")).skip(1) {
        let Some((fields, _)) = source.split_once("\n        ),") else { continue };
        if let Ok(record) = ron::from_str(&format!("({fields}\n)")) {
            add_level(&mut reading, record, fields, 1, game).ok();
        }
    }
    reading.collection.mark_games(None);
    reading
}

fn newer(version: u64) -> ReadError {
    Fault::Newer { version, latest: VERSION }.into()
}

/// The rows with the numbers of their lines. `source` is the level's text, from `number`.
fn numbered<'a>(
    records: Vec<RowRecord<'a>>,
    mut source: &str,
    mut number: usize,
) -> Vec<RowLine<'a>> {
    let lines = records.into_iter().map(|RowRecord(text)| {
        if let Some((skipped, rest)) = source.split_at_checked(offset_in(source, &text)) {
            number += skipped.bytes().filter(|&byte| byte == b'\n').count();
            source = rest;
        }
        RowLine { number, text }
    });
    lines.collect()
}

fn checked_rows<'a>(
    records: Vec<RowRecord<'a>>,
    source: &str,
    first_line: usize,
) -> Result<CheckedRows<'a>, ReadError> {
    let width = records.first().map_or(0, |row| row.0.chars().count());
    let lines = numbered(records, source, first_line);
    for RowLine { number, text } in &lines {
        if let Some(sign) = text.chars().find(|&sign| rows::meaning(sign).is_none()) {
            return Err(rows::foreign_sign(*number, sign));
        }
        let length = text.chars().count();
        if length != width {
            return Err(Fault::UnevenRow { length, first: width }.on_line(*number));
        }
    }
    CheckedRows::measure(first_line, lines, false)
}

fn record_of(collection: &Collection) -> FileRecord<'_> {
    let colours = |level: &Level, place: usize| -> Vec<u64> {
        rules::colours_of(&level.board)[place].iter().map(|&it| it.into()).collect()
    };
    let levels = collection.levels.iter().map(|level| LevelRecord {
        title: level.title.as_str().into(),
        author: level.author.as_str().into(),
        notes: level.notes.as_str().into(),
        private_notes: level.private_notes.as_str().into(),
        unpublished: level.unpublished,
        data: level.data.clone(),
        rows: (0..level.board.rows())
            .map(|row| RowRecord(level.board.row_text(row, '-').collect()))
            .collect(),
        tiles: rules::tiles_of(&level.board).into_iter().map(|row| RowRecord(row.into())).collect(),
        box_colours: colours(level, 0),
        target_colours: colours(level, 1),
        win: level.board.win().word().into(),
        solution: level.solution.as_str().into(),
        saved_games: level.saved_games.iter().map(GameRecord::from).collect(),
    });
    FileRecord {
        version: version_of(collection),
        data: collection.data.clone(),
        title: collection.title.as_str().into(),
        author: collection.author.as_str().into(),
        notes: collection.notes.as_str().into(),
        private_notes: collection.private_notes.as_str().into(),
        levels: levels.collect(),
    }
}

pub fn write_json(collection: &Collection) -> Result<String, WriteError> {
    Ok(serde_json::to_string_pretty(&record_of(collection)).map_err(Fault::syntax)? + "\n")
}

pub fn write_ron(
    collection: &Collection,
    solvers_answers: &BTreeSet<usize>,
) -> Result<String, WriteError> {
    let mut text = format!("{LEGEND}\n");
    let style = ron::ser::PrettyConfig::new().new_line("\n");
    ron::ser::to_writer_pretty(&mut text, &record_of(collection), style).map_err(Fault::syntax)?;
    let (mut marked, mut levels_begun) = (String::with_capacity(text.len() + 1), 0);
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        levels_begun += usize::from(line == LEVEL_START);
        if line.starts_with("            solution: ")
            && solvers_answers.contains(&(levels_begun - 1))
        {
            let mark = solvers_mark(&collection.levels[levels_begun - 1].solution);
            marked.extend(["            ", &mark, "\n"]);
        }
        // A list of colours reads best on one line.
        let field = line.trim_start().strip_suffix(": [").filter(|it| COLOUR_FIELDS.contains(it));
        if field.is_some() {
            let numbers = lines.by_ref().map(str::trim).take_while(|&it| it != "],");
            marked.extend([
                line,
                numbers.collect::<Vec<&str>>().join(" ").trim_end_matches(','),
                "],\n",
            ]);
        } else {
            marked.extend([line, "\n"]);
        }
    }
    Ok(marked)
}
