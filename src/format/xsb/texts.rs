//! What the lines of one level, or of the file's header, say, and where they say it.

use std::collections::VecDeque;
use std::ops::Range;

use super::items::{
    Field, Item, Items, Kind, PrivateMark, Role, directive, key_and_value, mentions, unquoted,
};
use super::layout::number_in;
use super::mark;
use crate::format::heading_style::HeadingStyle;
use crate::format::lines::line_start;
use crate::format::lurd;
use crate::level::{
    Board, Collection, Data, Level, OtherGame, SavedGame, UNTITLED, rule_lines, run_length, solves,
};

/// How the heading starts that we write above a level with no title.
pub const COUNT_WORD: &str = "Level ";

/// For a solution and for a snapshot: what is added to its title for JSoko, and the title if it has
/// none.
pub const ADDED_WORDS: [(&str, &str); 2] =
    [(" (solution)", "Solution"), (" (snapshot)", "Snapshot")];

/// A title or an author, with the lines that it is on.
#[derive(Clone, Default)]
pub struct Value {
    pub text: String,
    pub span: Range<usize>,
}

#[derive(Default)]
struct Notes {
    text: String,
    has_lines: bool,
    has_paragraph_ended: bool,
}

impl Notes {
    fn push(&mut self, line: &str) {
        let breaks =
            usize::from(self.has_lines) + usize::from(self.has_lines && self.has_paragraph_ended);
        self.text.extend([&"\n\n"[..breaks], line]);
        (self.has_lines, self.has_paragraph_ended) = (true, false);
    }
}

pub struct Game {
    pub role: Option<Role>,
    pub game: SavedGame,
    /// The game's lines, from its title to the last of its notes.
    pub span: Range<usize>,
    pub role_span: Option<Range<usize>>,
}

#[derive(Default)]
pub struct Texts {
    pub heading: Option<Value>,
    pub title: Option<Value>,
    pub author: Option<Value>,
    pub collection: Option<Value>,
    /// A remark that opens the header or the text below the board, and only repeats the title.
    pub echo: Option<Value>,
    copyright: Option<String>,
    notes: Notes,
    pub note_spans: Vec<Range<usize>>,
    pub data: Data,
    pub data_span: Option<Range<usize>>,
    private_notes: Vec<String>,
    pub unpublished: bool,
    /// The lines that hold those two.
    pub private_spans: Vec<Range<usize>>,
    pub games: Vec<Game>,
    /// The notes of the last game, for as long as further lines belong to it.
    game_notes: Option<Notes>,
    /// The end of the last line that says anything.
    pub end: usize,
}

/// Which of a level's lines are being read.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Header,
    AboveBoard,
    BelowBoard,
}

fn without_heading_marks(text: &str) -> &str {
    text.trim_start_matches('#').strip_prefix(' ').unwrap_or(text).trim_start()
}

/// Whether a heading says no more than which level it is.
pub fn is_only_a_number(heading: &str) -> bool {
    let mut words =
        heading.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| word.eq_ignore_ascii_case("level"))
}

/// Whether a heading is one that stands for no title, in a file that is marked as numbered.
fn is_mere_count(heading: &str, layout: HeadingStyle) -> bool {
    let digits = heading.strip_prefix(COUNT_WORD).unwrap_or(heading);
    layout.is_numbered
        && number_in(digits).is_some()
        && digits.bytes().all(|it| it.is_ascii_digit())
}

fn name_in_quotes(line: &str) -> Option<&str> {
    ['\'', '"'].into_iter().find_map(|quote| line.strip_prefix(quote)?.strip_suffix(quote))
}

impl Texts {
    pub fn read(&mut self, text: &str, range: Range<usize>, part: Part, layout: HeadingStyle) {
        let echo = self.echo_in(text, range.clone(), part, layout);
        let start = echo.as_ref().map_or(range.start, |echo| echo.span.end);
        let mut items =
            Items::within(text, start..range.end).filter(|item| item.kind != Kind::Skipped);
        let mut ahead: VecDeque<Item<'_>> = VecDeque::new();
        let mut is_heading =
            part == if layout.titles_below { Part::BelowBoard } else { Part::AboveBoard };
        if echo.is_some() {
            (self.echo, self.end, is_heading) = (echo, start, false);
        }
        let (mut role, mut caption): (Option<Item<'_>>, Option<Item<'_>>) = (None, None);
        let (mut before, mut was_note) = (None, false);
        loop {
            ahead.extend(items.by_ref().take(3 - ahead.len()));
            let Some(item) = ahead.pop_front() else { break };
            let before = before.replace(item.kind);
            if item.kind == Kind::Blank {
                self.game_notes.as_mut().unwrap_or(&mut self.notes).has_paragraph_ended = true;
                is_heading &= self.heading.is_none();
                continue;
            }
            let (is_below, span) = (part == Part::BelowBoard, item.span.clone());
            let follows_note = std::mem::take(&mut was_note);
            self.end = span.end;
            let note = match item.kind {
                _ if item.names_a_game() => Some(&*item.text),
                Kind::Role(_) => {
                    role = Some(item);
                    continue;
                }
                _ if is_below && is_caption(&item, before, &ahead) => {
                    caption = Some(item);
                    continue;
                }
                Kind::Moves | Kind::LabelledMoves if is_below => {
                    self.add_game(text, item, caption.take(), role.take());
                    is_heading = false;
                    continue;
                }
                Kind::Data if let Ok(data) = ron::from_str(&item.text) => {
                    (self.data, self.data_span) = (data, Some(span));
                    continue;
                }
                Kind::Text | Kind::Remark | Kind::Moves
                    if is_heading && self.take_heading(&item) =>
                {
                    continue;
                }
                Kind::Pair
                    if is_heading
                        && !is_below
                        && before.is_none()
                        && ahead.iter().all(|it| it.kind == Kind::Blank)
                        && self.take_heading(&item) =>
                {
                    continue;
                }
                Kind::Field(field) if self.fill(field, &item) => continue,
                Kind::Field(_) | Kind::LabelledMoves | Kind::Data => Some(line_of(text, &item)),
                Kind::Bracket => None,
                _ => Some(&*item.text),
            };
            is_heading &= self.heading.is_some() || !is_below || item.names_a_game();
            if let Some((notes, game)) = self.game_notes.as_mut().zip(self.games.last_mut())
                && !item.names_a_game()
            {
                note.into_iter().for_each(|note| notes.push(note));
                game.span.end = span.end;
                continue;
            }
            note.into_iter().for_each(|note| self.notes.push(note));
            if item.kind == Kind::Pair && self.copyright.is_none() {
                let pair = key_and_value(&item.text).filter(|(key, value)| {
                    key.eq_ignore_ascii_case("copyright") && !value.is_empty()
                });
                self.copyright = pair.map(|(_, value)| value.to_owned());
            }
            match self.note_spans.last_mut() {
                Some(last) if follows_note && text[last.end..span.start].trim().is_empty() => {
                    last.end = span.end
                }
                _ => self.note_spans.push(span),
            }
            was_note = true;
        }
        self.close_game();
        self.notes.has_paragraph_ended = false;
        self.read_private_marks(text, range);
    }

    /// They count wherever they stand, even in a comment or among the games.
    fn read_private_marks(&mut self, text: &str, range: Range<usize>) {
        if !text[range.clone()].contains("::") {
            return;
        }
        for item in Items::within(text, range).filter(|item| item.kind == Kind::Skipped) {
            match PrivateMark::of(&item.text) {
                Some(PrivateMark::Note(line)) => {
                    self.private_notes.push(unquoted(line).into_owned())
                }
                Some(PrivateMark::Unpublished) => self.unpublished = true,
                None => continue,
            }
            self.end = self.end.max(item.span.end);
            self.private_spans.push(item.span);
        }
    }

    fn echo_in(
        &self,
        text: &str,
        range: Range<usize>,
        part: Part,
        layout: HeadingStyle,
    ) -> Option<Value> {
        if part == Part::AboveBoard || !text[range.clone()].starts_with("; ") {
            return None;
        }
        let mut items = Items::within(text, range);
        let first = items.next().filter(|it| matches!(it.kind, Kind::Remark | Kind::Pair))?;
        let field = if part == Part::Header { Field::Collection } else { Field::Title };
        let repeats_count = is_mere_count(&first.text, layout)
            && self.heading.as_ref().is_some_and(|heading| heading.text == first.text);
        let title =
            items.take_while(|it| it.kind != Kind::Blank).find(|it| it.kind == Kind::Field(field));
        (repeats_count || title.is_some_and(|title| title.text == first.text))
            .then(|| Value { text: first.text.into_owned(), span: first.span })
    }

    /// Takes a line as the heading, and says whether it did. The first line is the title, unless it
    /// is only a number and a name in quotes follows.
    fn take_heading(&mut self, item: &Item<'_>) -> bool {
        let text = match &self.heading {
            None if item.kind == Kind::Text => without_heading_marks(&item.text),
            None => &item.text,
            Some(first)
                if is_only_a_number(&first.text)
                    && let Some(name) = name_in_quotes(&item.text) =>
            {
                name
            }
            Some(_) => return false,
        };
        self.heading = Some(Value { text: text.to_owned(), span: item.span.clone() });
        true
    }

    /// Stores a field's value. Returns `false` if the line is a note instead: a second, different
    /// value, or a saved game's author.
    fn fill(&mut self, field: Field, item: &Item<'_>) -> bool {
        let slot = match field {
            Field::Author if self.game_notes.is_some() => return false,
            Field::Title => &mut self.title,
            Field::Author => &mut self.author,
            Field::Collection => &mut self.collection,
        };
        match slot {
            Some(first) if !first.text.is_empty() => {
                first.text == item.text || item.text.is_empty()
            }
            _ => {
                *slot = Some(Value { text: item.text.to_string(), span: item.span.clone() });
                true
            }
        }
    }

    fn add_game(
        &mut self,
        text: &str,
        moves: Item<'_>,
        caption: Option<Item<'_>>,
        role: Option<Item<'_>>,
    ) {
        self.close_game();
        let label =
            line_of(text, &moves).split(':').next().filter(|_| moves.kind == Kind::LabelledMoves);
        let title = label.or(caption.as_ref().map(|caption| &*caption.text)).unwrap_or_default();
        let mut title = if label.is_some() { title.trim() } else { title };
        let mut span =
            caption.as_ref().map_or(moves.span.start, |it| it.span.start)..moves.span.end;
        let above = line_start(text, span.start.saturating_sub(1));
        if directive(&text[above..span.start]) == Some(mark::ADDED_WORD) {
            let without = |(word, alone): (&str, &str)| {
                title.strip_suffix(word).or((title == alone).then_some(""))
            };
            (title, span.start) =
                (ADDED_WORDS.into_iter().find_map(without).unwrap_or(title), above);
        }
        // `Solution: …` is one of the level's own fields, and so are those below it.
        self.game_notes = label.is_none().then(Notes::default);
        let kind = role
            .as_ref()
            .and_then(|it| if let Kind::Role(role) = it.kind { Some(role) } else { None });
        let game = SavedGame::new(title.to_owned(), moves.text.to_string());
        self.games.push(Game { role: kind, game, span, role_span: role.map(|role| role.span) });
    }

    fn close_game(&mut self) {
        if let Some((notes, last)) = self.game_notes.take().zip(self.games.last_mut()) {
            last.game.notes = notes.text;
        }
    }

    fn text_of(value: Option<&Value>) -> &str {
        value.map_or("", |value| &value.text)
    }

    pub fn author(&self) -> String {
        let named = Some(Self::text_of(self.author.as_ref())).filter(|name| !name.is_empty());
        named.or(self.copyright.as_deref()).unwrap_or_default().to_owned()
    }

    /// The value that gives the title, and the one that it takes the place of.
    pub fn titles(&self, part: Part, layout: HeadingStyle) -> (Option<&Value>, Option<&Value>) {
        let (first, second) = match part {
            Part::Header => (&self.collection, &self.title),
            _ => (&self.title, &self.heading),
        };
        let is_count = |it: &&Value| part != Part::Header && is_mere_count(&it.text, layout);
        match first.as_ref().filter(|first| !first.text.is_empty()) {
            Some(first) => (Some(first), second.as_ref()),
            None => (second.as_ref().filter(|it| !is_count(it)), None),
        }
    }

    /// A heading or title that a field overrides, if it says enough to be kept as a note.
    pub fn displaced(&self, part: Part, layout: HeadingStyle) -> Option<&str> {
        let (title, displaced) = self.titles(part, layout);
        Some(Self::text_of(displaced))
            .filter(|&it| !is_only_a_number(it) && it != Self::text_of(title))
    }

    /// The title, the author and the notes.
    pub fn take_about(&mut self, part: Part, layout: HeadingStyle) -> [String; 3] {
        let mut notes = std::mem::take(&mut self.notes);
        if let Some(displaced) = self.displaced(part, layout) {
            notes
                .text
                .insert_str(0, &[displaced, if notes.has_lines { "\n" } else { "" }].concat());
        }
        [Self::text_of(self.titles(part, layout).0).to_owned(), self.author(), notes.text]
    }

    /// The collection, still without levels, whose header these texts are.
    pub fn into_header(mut self, layout: HeadingStyle) -> Collection {
        let [title, author, notes] = self.take_about(Part::Header, layout);
        let private_notes = self.private_notes.join("\n");
        Collection { title, author, notes, private_notes, data: self.data, levels: Vec::new() }
    }

    pub fn other_game(&self, usual: Option<OtherGame>) -> Option<OtherGame> {
        OtherGame::of_level(&self.notes.text, usual)
    }

    pub fn add_note(&mut self, note: &str) {
        self.notes.push(note);
    }

    /// The level, and the place of its solution as [`share_out`] gives it.
    pub fn into_level(mut self, mut board: Board, layout: HeadingStyle) -> (Level, Option<usize>) {
        let [title, author, mut notes] = self.take_about(Part::BelowBoard, layout);
        // The rules decide which of the games is a solution.
        rule_lines::take_from_notes(&mut notes, &mut board);
        let games = self.games.drain(..).map(|it| (it.role, it.game)).collect();
        let (solution, saved_games, place) = share_out(&board, games);
        let (private_notes, Self { unpublished, data, .. }) = (self.private_notes.join("\n"), self);
        let level = Level {
            title,
            author,
            notes,
            private_notes,
            unpublished,
            board,
            solution,
            saved_games,
            data,
        };
        (level, place)
    }
}

/// The line of an item as it stands, but for a `;` before it.
fn line_of<'a>(text: &'a str, item: &Item<'_>) -> &'a str {
    text[item.span.clone()].trim().trim_start_matches(';').trim_start()
}

/// Whether a line is the title of the moves that follow it.
fn is_caption(item: &Item<'_>, before: Option<Kind>, ahead: &VecDeque<Item<'_>>) -> bool {
    let is_plain = || mentions(&item.text, "solution") || mentions(&item.text, "snapshot");
    let is_apart = matches!(before, Some(Kind::Blank | Kind::Role(_)));
    match (item.kind, ahead.front().map(|it| it.kind), ahead.get(1).map(|it| it.kind)) {
        (Kind::Text, Some(Kind::Moves), _) => {
            !matches!(before, Some(Kind::Text | Kind::Pair)) || is_plain()
        }
        (Kind::Pair, Some(Kind::Moves), _) => is_apart || is_plain(),
        (Kind::Text, Some(Kind::Blank), Some(Kind::Moves)) => is_apart || is_plain(),
        (Kind::Remark, Some(Kind::Moves), _) => is_plain(),
        _ => false,
    }
}

/// A level's solution and saved games, from the games below its board, and how many of those came
/// before the solution. That is `None` if the solution is only the copy of an unmarked game.
///
/// The solution is the game that is marked so, or else the shortest that solves the board. It stays
/// a saved game as well if it has a title or notes of its own.
pub fn share_out(
    board: &Board,
    mut games: Vec<(Option<Role>, SavedGame)>,
) -> (String, Vec<SavedGame>, Option<usize>) {
    let marked =
        games.iter().position(|(role, _)| matches!(role, Some(Role::Solution | Role::Repeated)));
    let chosen = marked.or_else(|| {
        let moves = |index: usize| &games[index].1.moves;
        let mut unmarked: Vec<usize> = (0..games.len())
            .filter(|&index| games[index].0.is_none() && lurd::is_moves_line(moves(index)))
            .collect();
        unmarked.sort_by_cached_key(|&index| {
            run_length::expanded_len(&moves(index).replace([' ', '*'], "")).ok()
        });
        unmarked.into_iter().find(|&index| solves(board, moves(index)))
    });
    let count = games.len();
    let solution = chosen.map(|index| match &games[index] {
        (Some(Role::Solution), _) => games.remove(index).1.moves,
        (None, game) if ["", UNTITLED].contains(&&*game.title) && game.notes.is_empty() => {
            lurd::spelled_out(&games.remove(index).1.moves)
        }
        (_, game) => lurd::spelled_out(&game.moves),
    });
    let place =
        chosen.map_or(Some(0), |it| (marked.is_some() || games.len() < count).then_some(it));
    (solution.unwrap_or_default(), games.into_iter().map(|(_, game)| game).collect(), place)
}
