//! A board's floors, colours and way to win as lines of text beside its rows.
//!
//! The `boxorder:` and `goalorder:` lines of Sokoban+ hold only colours. Our own line holds all of
//! it, for a page and the attempts that it sends, and for a board that is displayed. Its words are
//! `win=boxes`, and `f2,3=iio`, `b2,3=5` and `t2,3=5` for the floors from row 2, column 3 on, and for
//! the colour of the box and the target there. It ends in `;`, so that one cut short is not believed.

use std::fmt::{self, Write};

use super::other_game::{ORDER_KEYS, OWN_KEY, rule_key};
use super::{Board, Floor, Position, Win};

/// Sokoban+ writes this for no colour, unless the level has more boxes than this.
const NO_COLOUR: u16 = 99;
/// A chat may break a longer line.
const WORDS_IN_A_LINE: usize = 3;
const SIGNS_IN_A_WORD: usize = 8;
/// Ice has a letter in our lines, since a chat takes `~~` for markup and drops it.
const ICE: char = 'i';

/// Our own lines, for rows that have a `margin` round the board. A classic board has none.
///
/// A page keeps its players' progress under a hash of them, so no release may change them.
pub fn own_lines(board: &Board, margin: usize) -> Vec<String> {
    let word = |kind: char, at: Position, value: &dyn fmt::Display| {
        format!("{kind}{},{}={value}", at.row + margin + 1, at.column + margin + 1)
    };
    let win = (board.win() != Win::All).then(|| format!("win={}", board.win().word()));
    let mut words = Vec::from_iter(win);
    let sign = |floor: Floor| if floor == Floor::Ice { Some(ICE) } else { floor.sign() };
    let floors = board.extras().filter_map(|(at, extra)| Some((at, sign(extra.floor)?)));
    let floors: Vec<(Position, char)> = floors.collect();
    let runs = floors.chunk_by(|(a, _), (b, _)| (a.row, a.column + 1) == (b.row, b.column));
    for run in runs.flat_map(|run| run.chunks(SIGNS_IN_A_WORD)) {
        words.push(word('f', run[0].0, &String::from_iter(run.iter().map(|&(_, sign)| sign))));
    }
    for (at, extra) in board.extras() {
        let colours = [('b', extra.box_colour), ('t', extra.target_colour)];
        words.extend(colours.iter().filter(|it| it.1 > 0).map(|it| word(it.0, at, &it.1)));
    }
    words.chunks(WORDS_IN_A_LINE).map(|it| format!("{OWN_KEY}: {};", it.join(" "))).collect()
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut signs = (0..self.rows()).flat_map(|row| self.row_text(row, '-').chain(['\n']));
        signs.try_for_each(|sign| f.write_char(sign))?;
        own_lines(self, 0).iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

/// The lines of Sokoban+, which are none if nothing has a colour. `None` if they cannot say it.
pub fn order_lines(board: &Board) -> Option<String> {
    if !board.has_colours() {
        return Some(String::new());
    }
    let (lists, is_small) = (board.colours(), board.box_count() <= NO_COLOUR.into());
    let line = |(key, list): (&str, &Vec<u16>)| {
        list.iter().fold(format!("{key}:"), |line, colour| format!("{line} {colour}")) + "\n"
    };
    let is_ambiguous = is_small && lists.iter().any(|list| list.contains(&NO_COLOUR));
    let lines = ORDER_KEYS.into_iter().zip(&lists).filter(|(_, list)| !list.is_empty());
    (!is_ambiguous).then(|| lines.map(line).collect())
}

/// The key, as it is spelt here, and the value of a line of either kind.
pub fn rule_in(line: &str) -> Option<(&'static str, &str)> {
    let (key, value) = line.split_once([':', '='])?;
    Some((rule_key(key.trim_start_matches(|it: char| !it.is_alphanumeric()), value)?, value))
}

/// A classic `board` with the rules of these lines. `None` if they do not fit it, or each other.
pub fn with_rules<'a>(
    board: &Board,
    lines: impl Iterator<Item = (&'static str, &'a str)>,
) -> Option<Board> {
    let (mut new, mut lists) = (board.clone(), [None, None]);
    let is_small = board.box_count() <= NO_COLOUR.into();
    for (key, value) in lines {
        let Some(place) = ORDER_KEYS.iter().position(|&it| it == key) else {
            let mut words = value.trim_end().strip_suffix(';')?.split_whitespace();
            words.try_for_each(|word| add_word(&mut new, word))?;
            continue;
        };
        let colour = |word: &str| {
            word.parse::<u16>().ok().map(|it| if is_small && it == NO_COLOUR { 0 } else { it })
        };
        let list: Vec<u16> = value.split_whitespace().map(colour).collect::<Option<_>>()?;
        (*lists[place].get_or_insert_with(|| list.clone()) == list).then_some(())?;
    }
    if lists.iter().any(Option::is_some) {
        let [boxes, targets] = lists.map(Option::unwrap_or_default);
        (!new.has_colours()).then(|| new.set_colours([&boxes, &targets]))?.ok()?;
    }
    Some(new)
}

fn add_word(board: &mut Board, word: &str) -> Option<()> {
    let (name, value) = word.split_once('=')?;
    if name == "win" {
        return Win::of_word(value).map(|win| board.set_win(win));
    }
    let (kind, place) = name.split_at_checked(1)?;
    let (row, column) = place.split_once(',')?;
    let [row, column] = [row, column].map(|it| usize::from(it.parse::<u16>().ok()?).checked_sub(1));
    let at = Position::new(row?, column?);
    match kind {
        "b" if board.has_box(at) => board.colour_box(at, value.parse().ok()?),
        "t" if board.is_target(at) => board.colour_target(at, value.parse().ok()?),
        "f" if !value.is_empty() => {
            for (sign, column) in value.chars().zip(at.column..) {
                let floor = if sign == ICE { Floor::Ice } else { Floor::of_sign(sign)? };
                let at = Position { column, ..at };
                (!board.is_wall(at) && board.can_have(at, floor)).then_some(())?;
                board.set_floor(at, floor);
            }
        }
        _ => return None,
    }
    Some(())
}

/// Moves the rules that a level's notes have into its board. Lines that do not fit stay in the notes,
/// where they keep the level from being played.
pub fn take_from_notes(notes: &mut String, board: &mut Board) {
    let lines = || notes.split('\n');
    if notes.is_empty() || lines().all(|line| rule_in(line).is_none()) || board.has_colours() {
        return;
    }
    let Some(new) = with_rules(board, lines().filter_map(rule_in)) else { return };
    let rest = lines().filter(|it| rule_in(it).is_none()).collect::<Vec<&str>>().join("\n");
    let ended_them = lines().next_back().and_then(rule_in).is_some();
    *notes = if ended_them { rest.trim_end_matches('\n').to_owned() } else { rest };
    *board = new;
}
