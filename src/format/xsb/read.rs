//! Reading a whole file.

use std::ops::Range;

use super::board_lines::{self, Found};
use super::items::Items;
use super::layout::{Gap, heading_style};
use super::texts::{Part, Texts};
use crate::format::heading_style::HeadingStyle;
use crate::format::lines::LineCounter;
use crate::format::patch::Span;
use crate::format::reading::check_cells;
use crate::format::{Format, ReadError, Reading};
use crate::level::{Board, OtherGame, solves};

pub fn read(text: &str) -> Result<Reading, ReadError> {
    let boards = board_lines::find(text);
    let gaps = gaps(text, &boards);
    let layout = heading_style(&gaps);
    let mut lines = LineCounter::new(text);
    let checked_boards = boards
        .iter()
        .zip(&gaps)
        .map(|(rows, gap)| rows.checked(text, lines.at(rows.0.start), gap.ring_mark.is_some()));
    check_cells(checked_boards.flatten().map(|checked| checked.cells()))?;

    let mut reading = Reading::new(Format::Xsb);
    reading.layout = layout;
    let mut start = gaps[0].part(layout, true, |_, _| true);
    let mut header = Texts::default();
    header.read(text, 0..start, Part::Header, layout);
    // A mark that was typed above the first board can only be meant for that.
    let is_first_unpublished = header.unpublished;
    reading.collection = header.into_header(layout);
    let usual_game = reading.collection.other_game();

    let mut lines = LineCounter::new(text);
    for (index, rows) in boards.iter().enumerate() {
        let line = lines.at(rows.0.start);
        let checked = rows.checked(text, line, gaps[index].ring_mark.is_some());
        let build = |game: Option<OtherGame>| checked.as_ref().map_err(Clone::clone)?.build(game);
        let board = build(None);
        let is_word = |moves: Range<usize>, touches_board: bool| {
            let moves = Items::within(text, moves).next().map(|item| item.text).unwrap_or_default();
            let has_heading = Items::within(text, start..rows.0.start)
                .any(|it| it.kind.may_be_title() || it.kind == super::items::Kind::Moves);
            (touches_board || has_heading)
                && !board.as_ref().is_ok_and(|board| solves(board, &moves))
        };
        let end = if index + 1 < boards.len() {
            gaps[index + 1].part(layout, false, is_word)
        } else {
            text.len()
        };
        let mut texts = texts_of(text, start..end, &rows.0, layout);
        texts.unpublished |= index == 0 && is_first_unpublished;
        reading.spans.push(Span { whole: start..end, core: start..texts.end.max(rows.0.end) });
        start = end;
        match texts.collection.take().map(|name| name.text).filter(|name| !name.is_empty()) {
            Some(name) if reading.collection.title.is_empty() => reading.collection.title = name,
            Some(name) if name != reading.collection.title => {
                texts.add_note(&format!("Collection: {name}"))
            }
            _ => {}
        }
        let board = board.or_else(|_| build(texts.other_game(usual_game)));
        let is_within_limits =
            reading.charge(texts.games.iter().map(|it| it.game.moves.as_str()))?;
        match board
            .and_then(|board| is_within_limits.map(|()| board).map_err(|fault| fault.on_line(line)))
        {
            Ok(board) => {
                let (level, place) = texts.into_level(board, layout);
                if place != Some(0) {
                    reading.solution_places.insert(reading.collection.levels.len(), place);
                }
                reading.collection.levels.push(level);
            }
            Err(error) => {
                let [title, ..] = texts.take_about(Part::BelowBoard, layout);
                reading.add_bad(title, error);
            }
        }
    }
    Ok(reading)
}

/// Gives a Trioban board back an odd `indent`, which decides which way its triangles point.
pub fn restore_parity(board: &mut Board, indent: impl FnOnce() -> usize) {
    if board.other_game == Some(OtherGame::Trioban) && indent() % 2 == 1 {
        *board = board.reframed(board.rows(), board.columns() + 1, 0, 1);
    }
}

/// The same for all the levels of `text`, once their games are known.
pub fn restore_parities(text: &str, reading: &mut Reading) {
    let Reading { collection, bad_levels, spans, .. } = reading;
    let is_good = |number: &usize| bad_levels.binary_search_by_key(number, |it| it.number).is_err();
    let spans = (1..).zip(spans).filter(|(number, _)| is_good(number));
    for (level, (_, Span { core, .. })) in collection.levels.iter_mut().zip(spans) {
        let own = &text[core.clone()];
        let indent = || board_lines::find(own).first().map_or(0, |rows| rows.indent(own));
        restore_parity(&mut level.board, indent);
    }
}

/// The text before each board, and after the last.
fn gaps(text: &str, boards: &[Found]) -> Vec<Gap> {
    let starts = [0].into_iter().chain(boards.iter().map(|rows| rows.0.end));
    let ends = boards.iter().map(|rows| rows.0.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| Gap::of(text, start..end)).collect()
}

/// Reads the texts in the range `level`, above and below the board at `rows`.
pub fn texts_of(
    text: &str,
    level: Range<usize>,
    rows: &Range<usize>,
    layout: HeadingStyle,
) -> Texts {
    let mut texts = Texts::default();
    texts.read(text, level.start..rows.start, Part::AboveBoard, layout);
    texts.read(text, rows.end..level.end, Part::BelowBoard, layout);
    texts
}
