//! The fields of version 4: a level's floors, its colours and its way to win.

use super::outline::tokens;
use crate::format::rows::RowLine;
use crate::format::{Fault, ReadError};
use crate::level::{Board, Floor, Position, Win, counted};

pub const COLOUR_FIELDS: [&str; 2] = ["box_colours", "target_colours"];

/// The rows of `tiles`, or none if every floor is plain.
pub fn tiles_of(board: &Board) -> Vec<String> {
    let sign =
        |at: Position| board.floor(at).sign().unwrap_or(if board.is_wall(at) { '#' } else { '-' });
    let row =
        |row: usize| (0..board.columns()).map(|column| sign(Position::new(row, column))).collect();
    (0..if board.has_floors() { board.rows() } else { 0 }).map(row).collect()
}

/// The two lists of colours. One is empty if none of its pieces has any.
pub fn colours_of(board: &Board) -> [Vec<u16>; 2] {
    let lists = if board.has_colours() { board.colours() } else { Default::default() };
    lists.map(|list| if list.iter().any(|&colour| colour > 0) { list } else { Vec::new() })
}

/// Gives a board the rules of these fields. `source` is the level's text, from `first_line`.
pub fn apply(
    board: &mut Board,
    (tiles, colours, win): (&[RowLine<'_>], [&[u64]; 2], &str),
    source: &str,
    first_line: usize,
) -> Result<(), ReadError> {
    let in_field = |name: &str, fault: Fault| {
        let keys = tokens(source).zip(tokens(source).skip(1)).filter(|(_, (_, next))| *next == ":");
        let key = keys.map(|(key, _)| key).find(|(_, key)| key.trim_matches('"') == name);
        fault.on_line(first_line + key.map_or(0, |(at, _)| source[..at].matches('\n').count()))
    };
    if !tiles.is_empty() && tiles.len() != board.rows() {
        let [own, rows] = [tiles.len(), board.rows()].map(|count| counted(count, "row"));
        return Err(in_field(
            "tiles",
            Fault::Rule(format!("`tiles` has {own}, but the level has {rows}")),
        ));
    }
    for (row, RowLine { number, text }) in tiles.iter().enumerate() {
        lay_row(board, row, text).map_err(|words| Fault::Rule(words).on_line(*number))?;
    }
    let narrowed = |place: usize| -> Result<Vec<u16>, ReadError> {
        let too_large =
            |colour: u64| Fault::Rule(format!("colour {colour} is over {}, the limit", u16::MAX));
        let narrow = |&it: &u64| {
            u16::try_from(it).map_err(|_| in_field(COLOUR_FIELDS[place], too_large(it)))
        };
        colours[place].iter().map(narrow).collect()
    };
    if colours.iter().any(|list| !list.is_empty()) {
        board.set_colours([&narrowed(0)?, &narrowed(1)?]).map_err(|place| {
            let pieces =
                [counted(board.box_count(), "box"), counted(board.target_count(), "target")];
            let (name, own) = (COLOUR_FIELDS[place], counted(colours[place].len(), "number"));
            in_field(
                name,
                Fault::Rule(format!("`{name}` has {own}, but the level has {}", pieces[place])),
            )
        })?;
    }
    let unknown = || Fault::Rule(format!("`win` is \"targets\" or \"boxes\", and not {win:?}"));
    board.set_win(Win::of_word(win).ok_or_else(|| in_field("win", unknown()))?);
    Ok(())
}

fn lay_row(board: &mut Board, row: usize, signs: &str) -> Result<(), String> {
    if signs.chars().count() != board.columns() {
        let own = counted(signs.chars().count(), "cell");
        return Err(format!(
            "this row of `tiles` has {own}, but the level's rows have {}",
            board.columns()
        ));
    }
    for (column, sign) in signs.chars().enumerate().filter(|(_, sign)| !"- #\u{a0}".contains(*sign))
    {
        let at = Position::new(row, column);
        let known = || String::from_iter(Floor::all().flat_map(|(_, sign)| [' ', sign]));
        let floor = Floor::of_sign(sign)
            .ok_or_else(|| format!("the tile {sign:?} at {at} is none of -{}", known()))?;
        if board.is_wall(at) {
            return Err(format!("the tile {sign:?} at {at} is under a wall"));
        } else if !board.can_have(at, floor) {
            return Err(format!("a piece stands on the hole at {at}"));
        }
        board.set_floor(at, floor);
    }
    Ok(())
}
