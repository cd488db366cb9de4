//! Writing XSB so that other programs read it rightly, and our own reader gets every text back.
//!
//! JSoko takes a line that has `title:` or the like anywhere in it for that field. Simple Sokoban
//! takes a line that starts like a row for one, and needs a line of text between two boards. It
//! shows the first line of the file, and the first below each board, less their first character.

use super::items::{Items, Kind, Role, comment_bracket, key_and_value, mentions};
use super::texts::{ADDED_WORDS, COUNT_WORD, share_out};
use super::{board_lines, mark, mark_line};
use crate::format::{lurd, ring};
use crate::level::{
    Board, Collection, Data, Ending, Level, SavedGame, Trace, UNTITLED, rule_lines,
};

const MOVES_PER_LINE: usize = 70;

pub fn write(collection: &Collection) -> String {
    let levels = &collection.levels;
    let mut text = header(collection);
    let is_alone =
        text.is_empty() && levels.len() == 1 && !ring::export(&levels[0].board).ring_added;
    if !is_alone && levels.iter().any(|level| level.title.is_empty()) {
        text += &mark_line(mark::NUMBERED);
    }
    for (index, own) in levels.iter().enumerate() {
        if !text.is_empty() {
            text.push('\n');
        }
        // JSoko shows the heading of a level that has no title, with any `;` in it.
        let heading = match index + 1 {
            _ if is_alone => String::new(),
            number if own.title.is_empty() => format!("{COUNT_WORD}{number}\n"),
            number => format!("; {number}\n"),
        };
        text += &level(own, &heading);
    }
    text
}

pub fn header(about: &Collection) -> String {
    let texts = fields_and_notes("Collection", [&about.title, &about.author, &about.notes], "");
    [echo(&about.title), texts, private_marks(&about.private_notes, false), data(&about.data)]
        .concat()
}

/// JSoko takes `Co-author: …` for the author, but the last such line wins. So that note can be
/// written as it is if the real field follows it.
fn fields_and_notes(
    title_key: &str,
    [title, author, own_notes]: [&str; 3],
    colours: &str,
) -> String {
    let fields = field(title_key, title) + &field("Author", author);
    let is_overruled = |line: &str| {
        !mentions(line, "collection:")
            && (!title.is_empty() || !mentions(line, "title:"))
            && (!author.is_empty() || !names_an_author(line))
    };
    let (escaped, plain) = (notes(own_notes, author), notes_with(own_notes, author, is_overruled));
    if plain == escaped { fields + colours + &escaped } else { [colours, &plain, &fields].concat() }
}

/// The lines of Sokoban+. A level whose colours they cannot say has been refused by now.
pub fn colours(board: &Board) -> String {
    rule_lines::order_lines(board).unwrap_or_default()
}

pub fn level(level: &Level, heading: &str) -> String {
    let exported = ring::export(&level.board);
    let mut text = if exported.ring_added { mark_line(ring::MARK) + "\n" } else { String::new() };
    text += heading;
    text.extend(exported.rows.iter().flat_map(|row| [row, "\n"]));
    let count = heading.strip_suffix('\n').filter(|it| it.starts_with(COUNT_WORD));
    text.extend([
        echo(count.unwrap_or(&level.title)),
        fields_and_notes(
            "Title",
            [&level.title, &level.author, &level.notes],
            &colours(&level.board),
        ),
        private_marks(&level.private_notes, level.unpublished),
        data(&level.data),
    ]);
    text.extend(games(level).iter().map(|(role, own)| game(&level.board, *role, own)));
    text
}

/// Whether a text can stand at the end of a line and be read back.
pub fn fits_a_line(text: &str) -> bool {
    let is_fragile = |sign: char| (sign.is_control() && sign != '\t') || sign == '\u{feff}';
    !text.contains(is_fragile) && text == text.trim_end() && !text.ends_with("[/code]")
}

fn names_an_author(text: &str) -> bool {
    ["author:", "author :", "authors :"].iter().any(|key| mentions(text, key))
}

fn names_a_field(text: &str) -> bool {
    mentions(text, "title:") || mentions(text, "collection:") || names_an_author(text)
}

/// Whether a text has one of the other keys that JSoko looks for before it looks for a game.
fn names_another_key(text: &str) -> bool {
    ["id:", "view:", "difficulty:", "email:", "homepage:"].iter().any(|key| mentions(text, key))
}

fn starts_like_a_row(line: &str) -> bool {
    let rest = line.trim_start_matches(|sign: char| sign.is_ascii_digit());
    rest.starts_with([' ', '\t', '-', '_', '#', '@', '*', '$', '+', '.', '|'])
        || board_lines::resembles_row(line)
}

fn quoted(text: &str) -> String {
    let quoted = format!("{text:?}");
    if names_a_field(text) || names_another_key(text) {
        quoted.replace(':', "\\u{3a}")
    } else {
        quoted
    }
}

/// `prefix` and `value`, the value in quotes unless it `is_plain`.
fn line(prefix: &str, value: &str, is_plain: bool) -> String {
    if is_plain && fits_a_line(value) && !names_a_field(value) {
        format!("{prefix}{value}\n")
    } else {
        format!("{}{prefix}{}\n", mark_line(mark::QUOTED), quoted(value))
    }
}

/// A title once more, as a remark, for Simple Sokoban. Nothing, if that could be misread.
pub fn echo(title: &str) -> String {
    let line = format!("; {title}");
    let is_safe = fits_a_line(title)
        && !names_a_field(title)
        && !title.starts_with('(')
        && Items::within(&line, 0..line.len()).next().is_some_and(|item| {
            matches!(item.kind, Kind::Remark | Kind::Pair) && item.text == title
        });
    if is_safe { line + "\n" } else { String::new() }
}

pub fn field(key: &str, value: &str) -> String {
    if value.is_empty() {
        String::new()
    } else {
        line(&format!("{key}: "), value, value == value.trim_start())
    }
}

pub fn data(data: &Data) -> String {
    if data.is_empty() {
        return String::new();
    }
    let pairs: Vec<String> =
        data.iter().map(|(key, value)| format!("{}: {}", quoted(key), quoted(value))).collect();
    mark_line(&format!("{}{{{}}}", mark::DATA, pairs.join(", ")))
}

pub fn private_marks(notes: &str, unpublished: bool) -> String {
    let lines = notes.split('\n').filter(|_| !notes.is_empty());
    let notes = lines.map(|line| mark_line(&format!("{} {}", mark::PRIVATE_NOTE, quoted(line))));
    unpublished.then(|| mark_line(mark::UNPUBLISHED)).into_iter().chain(notes).collect()
}

/// The kind of item that the reader takes a lone line for, if it keeps the line's whole text.
fn kind_of(line: &str) -> Option<Kind> {
    Items::within(line, 0..line.len()).next().filter(|item| item.text == line).map(|item| item.kind)
}

pub fn notes(notes: &str, author: &str) -> String {
    notes_with(notes, author, |_| false)
}

/// A first or last paragraph of `Key: value` lines stands alone, where other programs look for
/// them, as do plain facts at the start. The rest goes in one comment, so that no bracket falls in
/// the middle of a sentence. A line that JSoko would take for a field is escaped, unless a later
/// field overrules it.
fn notes_with(notes: &str, author: &str, is_overruled: impl Fn(&str) -> bool) -> String {
    let stands_alone = |line: &&str| {
        let names_author = author.is_empty()
            && key_and_value(line).is_some_and(|(key, _)| key.eq_ignore_ascii_case("copyright"));
        fits_a_line(line)
            && kind_of(line) == Some(Kind::Pair)
            && comment_bracket(line).is_none()
            && (!names_a_field(line) || is_overruled(line))
            && !names_author
            && !board_lines::resembles_row(line)
    };
    let pairs_in = |paragraph: Option<&[&str]>| {
        paragraph.filter(|lines| lines.iter().all(stands_alone)).map_or(0, <[&str]>::len)
    };
    let lines: Vec<&str> = notes.split('\n').filter(|_| !notes.is_empty()).collect();
    let facts = (0..lines.len()).take_while(|&at| {
        let goes_on = lines.get(at + 1).is_some_and(|next| next.starts_with(char::is_lowercase));
        stands_alone(&lines[at]) && is_plain_fact(lines[at]) && !goes_on
    });
    let first = pairs_in(lines.split(|line| line.is_empty()).next()).max(facts.count());
    let (first, rest) = lines.split_at(first);
    let (prose, last) =
        rest.split_at(rest.len() - pairs_in(rest.rsplit(|it| it.is_empty()).next()));
    let alone = |pairs: &[&str]| -> String { pairs.iter().flat_map(|&it| [it, "\n"]).collect() };
    [alone(first), comment(prose, &is_overruled), alone(last)].concat()
}

/// Whether a pair's value is a date, a number or an address, and so not the start of a sentence.
fn is_plain_fact(pair: &str) -> bool {
    let is_datum = |word: &str| word.contains(|it: char| it.is_ascii_digit() || "@/".contains(it));
    key_and_value(pair)
        .is_some_and(|(_, value)| !value.is_empty() && value.split_whitespace().all(is_datum))
}

fn comment(lines: &[&str], is_overruled: impl Fn(&str) -> bool) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let is_shielded = lines.iter().any(|line| starts_like_a_row(line));
    let mut text = "Comment:\n".to_owned();
    text.extend(is_shielded.then(|| mark_line(mark::SHIELDED)));
    for &own in lines {
        let is_plain = fits_a_line(own)
            && (!names_a_field(own) || is_overruled(own))
            && (is_shielded
                || comment_bracket(own).is_none() && !own.trim_start().starts_with("::"));
        if is_plain {
            text.extend([if is_shielded && !own.is_empty() { "; " } else { "" }, own, "\n"]);
        } else {
            text += &line("", own, false);
        }
    }
    text + "Comment-End:\n"
}

/// The games to write for a level, with as few marks as will have it read back the same.
pub fn games(level: &Level) -> Vec<(Option<Role>, SavedGame)> {
    let saved = || level.saved_games.iter().map(|game| (None, game.clone()));
    let solution = SavedGame::new(UNTITLED.to_owned(), level.solution.clone());
    let reads_back = |games: &Vec<(Option<Role>, SavedGame)>| {
        let (solution, saved_games, _) = share_out(&level.board, games.clone());
        solution == level.solution && saved_games == level.saved_games
    };
    let repeated = level.saved_games.iter().position(|game| {
        !level.solution.is_empty() && lurd::spelled_out(&game.moves) == level.solution
    });
    let mut games: Vec<(Option<Role>, SavedGame)> = saved().collect();
    match repeated {
        // Without a mark, the author's solution would be only a copy of the same moves by a friend.
        Some(index) if level.repeated_game().is_none() => games[index].0 = Some(Role::Repeated),
        _ if games.is_empty() && level.solution.is_empty() || reads_back(&games) => {}
        Some(index) => games[index].0 = Some(Role::Repeated),
        None if level.solution.is_empty() => {
            for entry in &mut games {
                let would_count = !share_out(&level.board, vec![entry.clone()]).0.is_empty();
                entry.0 = would_count.then_some(Role::SavedGame);
            }
        }
        None => {
            games.insert(0, (None, solution));
            games[0].0 = (!reads_back(&games)).then_some(Role::Solution);
        }
    }
    games
}

pub fn role_mark(role: Option<Role>) -> String {
    let words = role.map(|role| match role {
        Role::Solution => mark::SOLUTION,
        Role::SavedGame => mark::SAVED_GAME,
        Role::Repeated => mark::REPEATED,
    });
    words.map(mark_line).unwrap_or_default()
}

/// The title with the word that JSoko needs to take the moves for a game, if it lacks one.
fn with_added_word(board: &Board, SavedGame { title, moves, .. }: &SavedGame) -> Option<String> {
    let is_any = mentions(title, "snapshot") || mentions(title, "savegame");
    let (word, alone) = match Trace::of_lurd(board, moves).ending {
        _ if is_any || !lurd::is_moves_line(moves) || moves.contains([' ', '[', '<']) => {
            return None;
        }
        Ending::Solved if !moves.contains('*') => ADDED_WORDS[0],
        Ending::Solved | Ending::Unfinished => ADDED_WORDS[1],
        _ => return None,
    };
    (!mentions(title, alone))
        .then(|| if title.is_empty() { alone.to_owned() } else { [title, word].concat() })
}

/// A game's lines, after a blank one.
pub fn game(board: &Board, role: Option<Role>, game: &SavedGame) -> String {
    let (added, moves) = (with_added_word(board, game), &game.moves);
    let mut text = "\n".to_owned() + &role_mark(role);
    text.extend(added.is_some().then(|| mark_line(mark::ADDED_WORD)));
    let title = added.as_ref().unwrap_or(&game.title);
    text.extend((!title.is_empty()).then(|| line("", title, reads_as_caption(title))));
    if !moves.is_empty() && lurd::is_plain(moves) {
        for start in (0..moves.len()).step_by(MOVES_PER_LINE) {
            text.extend([&moves[start..moves.len().min(start + MOVES_PER_LINE)], "\n"]);
        }
    } else {
        // JSoko writes `*RR` for a game that was rewound, and reads it in no other form.
        let is_plain = lurd::is_moves(moves)
            && moves == moves.trim()
            && !starts_like_a_row(moves.trim_start_matches('*'));
        text += &line(if is_plain { "" } else { "Moves: " }, moves, is_plain);
    }
    // A `Copyright:` below moves never names the level's author, so any author's name will do here.
    text + &notes(&game.notes, "anyone")
}

/// Whether a line alone is text to the reader, and stays so whatever moves follow it.
fn reads_as_caption(line: &str) -> bool {
    let could_start_moves = lurd::is_moves_line(line.rsplit(':').next().unwrap_or(line).trim());
    !could_start_moves
        && !names_another_key(line)
        && !starts_like_a_row(line)
        && comment_bracket(line).is_none()
        && matches!(kind_of(line), Some(Kind::Text | Kind::Pair))
}
