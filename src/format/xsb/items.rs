//! What each line between boards is, taken by itself.

use std::borrow::Cow;
use std::ops::Range;

use super::mark;
use crate::format::lines::{Line, Lines};
use crate::format::lurd;
use crate::level::OtherGame;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Title,
    Author,
    Collection,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Solution,
    SavedGame,
    Repeated,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// An empty line, a rule or a separator.
    Blank,
    /// A note, or a title.
    Text,
    /// A note or a title after a `;`.
    Remark,
    /// `Key: value`, which is a level's title only where it stands alone in the place of one.
    Pair,
    Field(Field),
    /// A line of a comment: never anything but a note.
    Note,
    /// The first or last line of a comment, or a mark inside it.
    Bracket,
    /// All the lines of one saved game's moves.
    Moves,
    /// `Solution: …`, with the moves that run on below it.
    LabelledMoves,
    /// A mark that says whether the next moves are the solution or a saved game.
    Role(Role),
    Data,
    /// Any other `::` line, or a code fence. It has no bearing on whose text its neighbours are.
    Skipped,
}

impl Kind {
    pub fn may_be_title(self) -> bool {
        matches!(self, Self::Text | Self::Remark)
    }
}

#[derive(Clone, Debug)]
pub struct Item<'a> {
    pub kind: Kind,
    /// The item's text; for a field or labelled moves, only the value.
    pub text: Cow<'a, str>,
    /// The range of its whole lines in the file.
    pub span: Range<usize>,
}

impl Item<'_> {
    /// Whether it says which game a level is of. Such a line is always a note, and never a title.
    pub fn names_a_game(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Remark | Kind::Pair)
            && OtherGame::named_in_line(&self.text).is_some()
    }
}

/// The key of a `Key: value` line, and the value.
pub fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_wordy = key.chars().all(|sign| sign.is_alphabetic() || " \t-_'/".contains(sign));
    let is_key = key.len() < 40 && is_wordy && key.starts_with(char::is_alphabetic);
    (is_key && key.split_whitespace().count() <= 4).then(|| (key.trim(), value.trim()))
}

/// `Some(true)` for the line that opens a comment, and `Some(false)` for the one that ends it.
pub fn comment_bracket(line: &str) -> Option<bool> {
    let start = line.trim_start();
    if !start.get(..7)?.eq_ignore_ascii_case("comment") {
        return None;
    }
    let (key, _) = start[7..].split_once(':').unwrap_or((&start[7..], ""));
    match key.trim().to_ascii_lowercase().as_str() {
        "" if start.contains(':') => Some(true),
        "-end" | "_end" => Some(false),
        _ => None,
    }
}

/// If `line` opens a comment, how many lines come before its end. A comment that never ends gives
/// `None`, so that it cannot hide levels.
pub fn comment_length<'a>(line: &str, following: impl Iterator<Item = &'a str>) -> Option<usize> {
    comment_bracket(line).filter(|&opens| opens)?;
    let (length, opens) =
        following.enumerate().find_map(|(at, line)| Some((at, comment_bracket(line)?)))?;
    (!opens).then_some(length)
}

pub fn directive(line: &str) -> Option<&str> {
    let words = line.trim_start().strip_prefix("::")?.trim();
    // Text that was copied from a web page may have other kinds of space.
    let is_it = |mark: &&str| mark.split(' ').eq(words.split_whitespace());
    Some(mark::ALL.into_iter().find(is_it).unwrap_or(words))
}

/// The private marks are matched loosely, since one that is missed would be published.
#[derive(PartialEq)]
pub enum PrivateMark<'a> {
    /// With its text as it is written, in quotes unless those are damaged.
    Note(&'a str),
    Unpublished,
}

impl<'a> PrivateMark<'a> {
    pub fn of(directive: &'a str) -> Option<Self> {
        let after = |rest: &'a str, word: &str| {
            let (start, rest) = rest.trim_start().split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then_some(rest)
        };
        match mark::PRIVATE_NOTE.split(' ').try_fold(directive, after) {
            Some(text) => Some(Self::Note(unwrapped(text).trim_start())),
            None => after(directive, mark::PREFIX)
                .filter(|it| mentions(it, "unpublished"))
                .map(|_| Self::Unpublished),
        }
    }
}

pub fn is_private_mark(line: &str) -> bool {
    directive(line).and_then(PrivateMark::of).is_some()
}

pub fn is_mark(line: &str) -> bool {
    directive(line).is_some_and(|words| words.starts_with(mark::PREFIX))
}

/// The lines that are only for a person who looks at the file: `::` remarks and code fences.
pub fn comments(text: &str) -> Vec<&str> {
    let items = Items::within(text, 0..text.len()).filter(|item| item.kind == Kind::Skipped);
    items.map(|item| text[item.span].trim_end()).filter(|line| !is_mark(line)).collect()
}

/// A line without the wrapping of a forum post.
pub fn unwrapped(line: &str) -> &str {
    let line = line.trim_end();
    let line = line.strip_prefix("[code]").unwrap_or(line);
    line.strip_suffix("[/code]").unwrap_or(line)
}

pub fn unquoted(text: &str) -> Cow<'_, str> {
    ron::from_str::<String>(text).map_or(text.into(), Cow::Owned)
}

pub fn field_named(key: &str) -> Option<Field> {
    let names = [
        ("title", Field::Title),
        ("author", Field::Author),
        ("collection", Field::Collection),
        ("set", Field::Collection),
    ];
    names.into_iter().find_map(|(name, field)| key.eq_ignore_ascii_case(name).then_some(field))
}

pub fn mentions(text: &str, word: &str) -> bool {
    text.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

fn is_moves_line(line: &str) -> bool {
    lurd::is_moves_line(unwrapped(line).trim_start())
}

/// The first or last line of a comment, which may have a note on it.
fn bracket(line: &str) -> (Kind, Cow<'_, str>) {
    let note = line.split_once(':').map_or("", |(_, rest)| rest.trim());
    (if note.is_empty() { Kind::Bracket } else { Kind::Note }, note.into())
}

struct Comment {
    lines_left: usize,
    is_shielded: bool,
}

pub struct Items<'a> {
    lines: Lines<'a>,
    comment: Option<Comment>,
    /// The lines before this offset were already tried as moves, and together are not.
    no_moves_until: usize,
    was_blank: bool,
}

impl<'a> Items<'a> {
    pub fn within(text: &'a str, range: Range<usize>) -> Self {
        Self {
            lines: Lines::within(text, range),
            comment: None,
            no_moves_until: 0,
            was_blank: false,
        }
    }

    fn in_comment(&mut self, line: &'a str, mut comment: Comment) -> (Kind, Cow<'a, str>) {
        let Some(left) = comment.lines_left.checked_sub(1) else {
            return bracket(line);
        };
        comment.lines_left = left;
        let item = match directive(line) {
            Some(mark::QUOTED)
                if left > 0
                    && let Some(next) = self.lines.next() =>
            {
                comment.lines_left -= 1;
                (Kind::Note, unquoted(next.text))
            }
            Some(mark::SHIELDED) => {
                comment.is_shielded = true;
                (Kind::Bracket, "".into())
            }
            Some(words) => (Kind::Skipped, words.into()),
            None => {
                let bare = line.strip_prefix("; ").or(line.strip_prefix(';'));
                (Kind::Note, bare.filter(|_| comment.is_shielded).unwrap_or(line).trim_end().into())
            }
        };
        self.comment = Some(comment);
        item
    }

    fn after_directive(&mut self, directive: &'a str) -> (Kind, Cow<'a, str>) {
        let role = |role: Role| (Kind::Role(role), "".into());
        match directive {
            mark::QUOTED if let Some(Line { text, .. }) = self.lines.next() => {
                match key_and_value(text) {
                    Some((key, value)) => {
                        (field_named(key).map_or(Kind::Moves, Kind::Field), unquoted(value))
                    }
                    None => (Kind::Text, unquoted(text)),
                }
            }
            mark::SOLUTION => role(Role::Solution),
            mark::SAVED_GAME => role(Role::SavedGame),
            mark::REPEATED => role(Role::Repeated),
            _ if let Some(map) = directive.strip_prefix(mark::DATA) => (Kind::Data, map.into()),
            _ => (Kind::Skipped, self.with_wrapped_lines(directive)),
        }
    }

    /// If a mail has wrapped a private note, its other lines must not become public ones.
    fn with_wrapped_lines(&mut self, directive: &'a str) -> Cow<'a, str> {
        const MAX_LINES: usize = 100;
        let is_open = |directive: &str| matches!(PrivateMark::of(directive), Some(PrivateMark::Note(it)) if it.starts_with('"') && unquoted(it) == it);
        let (mut lines, mut joined) = (self.lines.clone(), Cow::from(directive));
        for _ in 0..MAX_LINES {
            if !is_open(&joined) {
                self.lines = lines;
                return joined;
            }
            let Some(line) =
                lines.next().filter(|it| !it.text.trim().is_empty() && !is_mark(it.text))
            else {
                break;
            };
            joined.to_mut().extend([" ", line.text.trim()]);
        }
        directive.into()
    }

    /// `first` and the lines that go on from it, if together they are moves.
    fn moves(&mut self, first: &'a str) -> Option<Cow<'a, str>> {
        if self.lines.offset() <= self.no_moves_until || !is_moves_line(first) {
            return None;
        }
        let (mut lines, mut moves) = (self.lines.clone(), Cow::from(first.trim()));
        for line in lines.take_run(|line| is_moves_line(line) || line.trim() == "*").texts() {
            moves.to_mut().push_str(unwrapped(line).trim_start());
        }
        if lurd::is_moves(&moves) {
            self.lines = lines;
            return Some(moves);
        }
        self.no_moves_until = lines.offset();
        None
    }

    fn plain(&mut self, line: &'a str) -> (Kind, Cow<'a, str>) {
        if let Some(moves) = self.moves(line) {
            return (Kind::Moves, moves);
        }
        if let Some((label, first)) = line.split_once(':')
            && mentions(label, "solution")
            && let Some(moves) = self.moves(first)
        {
            return (Kind::LabelledMoves, moves);
        }
        let line = line.trim();
        let remark = line.starts_with(';').then(|| line.trim_start_matches(';').trim_start());
        let words = remark.unwrap_or(line);
        let is_rule = words.len() > 2 && words.chars().all(|sign| "-=_#*~ ".contains(sign));
        match key_and_value(words) {
            _ if line.starts_with("```") || line.starts_with("~~~") => (Kind::Skipped, "".into()),
            _ if let Some(it) = directive(words).filter(|it| PrivateMark::of(it).is_some()) => {
                (Kind::Skipped, it.into())
            }
            _ if words.is_empty() || is_rule || self.is_separator(line) => (Kind::Blank, "".into()),
            Some((key, value)) if key.eq_ignore_ascii_case("comment") => (Kind::Note, value.into()),
            Some((key, value)) if let Some(field) = field_named(key) => {
                (Kind::Field(field), value.into())
            }
            // The program xsok writes `AUTHOR` and `COMMENT` remarks, with no colon.
            _ if let Some(name) = remark.and_then(|it| it.strip_prefix("AUTHOR ")) => {
                (Kind::Field(Field::Author), name.trim().into())
            }
            _ if let Some(note) = remark.and_then(|it| it.strip_prefix("COMMENT ")) => {
                (Kind::Note, note.trim().into())
            }
            Some(_) => (Kind::Pair, words.into()),
            None => (if remark.is_some() { Kind::Remark } else { Kind::Text }, words.into()),
        }
    }

    fn is_separator(&self, line: &str) -> bool {
        let heads_moves = || {
            let next = self.lines.clone().texts().next();
            next.is_some_and(|next| is_moves_line(next) || directive(next) == Some(mark::QUOTED))
        };
        line.chars().all(|sign| sign == '~' || sign.is_control() || sign == ' ')
            && !(self.was_blank && line.starts_with('~') && heads_moves())
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Item<'a>;

    fn next(&mut self) -> Option<Item<'a>> {
        let line = self.lines.next()?;
        let (kind, text) = if let Some(comment) = self.comment.take() {
            self.in_comment(line.text, comment)
        } else if let Some(lines_left) = comment_length(line.text, self.lines.clone().texts()) {
            self.comment = Some(Comment { lines_left, is_shielded: false });
            bracket(line.text)
        } else if let Some(directive) = directive(line.text) {
            self.after_directive(directive)
        } else {
            self.plain(unwrapped(line.text))
        };
        self.was_blank = matches!(kind, Kind::Blank | Kind::Role(_));
        Some(Item { kind, text, span: line.start..self.lines.offset() })
    }
}
