//! Sharing out the text between boards: titles, authors, notes and solutions.

use std::borrow::Cow;

use super::sections::{Field, Item, Role, Sections};
use crate::format::reading::check_cells;
use crate::format::rows::Sketch;
use crate::format::{Format, ReadError, Reading, lurd};
use crate::level::{Board, Level, SavedGame, Solution, run_length};

pub fn read(text: &str) -> Result<Reading, ReadError> {
    let Sections { boards, last_gap, .. } = Sections::of(text);
    check_cells(boards.iter().flat_map(|section| &section.sketch).map(Sketch::cells))?;
    let (mut gaps, boards): (Vec<_>, Vec<_>) = boards
        .into_iter()
        .map(|section| (section.gap_before, (section.line, section.sketch)))
        .unzip();
    gaps.push(last_gap);
    let fields_lead = fields_lead(&gaps);
    let mut gaps = gaps.into_iter();
    let mut reading = Reading::new(Format::Xsb);

    let mut header = gaps.next().unwrap_or_default();
    let mut lead = Lead::take_from(&mut header, fields_lead, |_| true);
    let texts = Texts::of(header, false);
    reading.collection.title =
        if texts.collection.is_empty() { texts.title.clone() } else { texts.collection.clone() };
    reading.collection.author = texts.author.clone();
    reading.collection.notes =
        texts.notes_with((!texts.collection.is_empty()).then_some(&texts.title));

    for (line, sketch) in boards {
        let board = sketch.and_then(|sketch| sketch.build());
        let mut gap = gaps.next().unwrap_or_default();
        let touches_next_board = gap.last() != Some(&Item::Blank);
        let is_word = |moves: &str| {
            let solves =
                board.as_ref().is_ok_and(|board| Solution::from_lurd(board, moves).is_ok());
            (touches_next_board || lead.title.is_some()) && moves.len() <= 12 && !solves
        };
        let next_lead = if gaps.len() > 0 {
            Lead::take_from(&mut gap, fields_lead, is_word)
        } else {
            Lead::default()
        };
        let own = std::mem::replace(&mut lead, next_lead);
        let mut texts = Texts::of(own.fields.into_iter().chain(gap).collect(), true);
        let mut displaced = own.title;
        if texts.title.is_empty() {
            texts.title = displaced.take().unwrap_or_default();
        }
        if reading.collection.title.is_empty() {
            reading.collection.title = std::mem::take(&mut texts.collection);
        } else if !texts.collection.is_empty() && texts.collection != reading.collection.title {
            texts.notes.push(format!("Collection: {}", texts.collection).into());
        }
        match board {
            Ok(board) => reading.add(texts.into_level(board, displaced), line),
            Err(error) => reading.add_bad(texts.title, error),
        }
    }
    Ok(reading)
}

/// The start of the last paragraph of a gap.
fn last_paragraph(gap: &[Item<'_>]) -> usize {
    let end = gap.iter().rposition(|item| *item != Item::Blank).unwrap_or(0);
    gap[..end].iter().rposition(|item| *item == Item::Blank).map_or(0, |blank| blank + 1)
}

/// Whether this file puts its `Title:` lines above the boards instead of below.
fn fields_lead(gaps: &[Vec<Item<'_>>]) -> bool {
    let has_title =
        |items: &[Item<'_>]| items.iter().any(|item| matches!(item, Item::Field(Field::Title, _)));
    let Some((last, others)) = gaps.split_last() else { return false };
    !has_title(last) && others.iter().all(|gap| has_title(&gap[last_paragraph(gap)..]))
}

/// The end of a gap, which belongs to the board below it.
#[derive(Default)]
struct Lead<'a> {
    title: Option<String>,
    fields: Vec<Item<'a>>,
}

impl<'a> Lead<'a> {
    /// `is_word` tells a title such as "Lull" from the moves of the level above.
    fn take_from(
        gap: &mut Vec<Item<'a>>,
        fields_lead: bool,
        is_word: impl Fn(&str) -> bool,
    ) -> Self {
        let paragraph = last_paragraph(gap);
        let Some(mut last) = gap.iter().rposition(|item| *item != Item::Blank) else {
            return Self::default();
        };
        let mut fields = Vec::new();
        // `; 1`, then `Author: …`, then the board.
        let is_headed = paragraph > 0 && matches!(gap[paragraph], Item::Remark(_));
        if fields_lead || is_headed {
            let is_own =
                |item: &Item<'_>| matches!(item, Item::Field(Field::Title | Field::Author, _));
            let first = if fields_lead {
                gap[paragraph..].iter().position(is_own).map_or(last + 1, |at| paragraph + at)
            } else {
                last + 1 - gap[..=last].iter().rev().take_while(|item| is_own(item)).count()
            };
            fields = gap.split_off(first);
            if first == paragraph {
                return Self { title: None, fields };
            }
            last = first - 1;
        }
        let title = match &gap[last] {
            Item::Remark(text) => Some((*text).to_owned()),
            Item::Text(text) if last == paragraph => Some(without_heading_marks(text).to_owned()),
            Item::Moves(text) if last == paragraph && is_word(text) => Some(text.to_string()),
            _ => None,
        };
        if title.is_some() {
            gap.truncate(last);
        }
        Self { title, fields }
    }
}

fn without_heading_marks(text: &str) -> &str {
    text.trim_start_matches('#').strip_prefix(' ').unwrap_or(text).trim_start()
}

/// Whether a title says no more than these words and some numbers do.
fn says_only(title: &str, words: &[&str]) -> bool {
    let mut own = title.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty());
    own.all(|word| words.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// What the lines of one level, or of the file's header, say.
#[derive(Default)]
struct Texts<'a> {
    title: String,
    author: String,
    collection: String,
    notes: Vec<Cow<'a, str>>,
    games: Vec<(Option<Role>, SavedGame)>,
}

impl<'a> Texts<'a> {
    fn of(items: Vec<Item<'a>>, has_games: bool) -> Self {
        let mut texts = Self::default();
        let (mut role, mut caption): (Option<Role>, Option<Cow<'_, str>>) = (None, None);
        let (mut after_text, mut paragraph_ended) = (false, false);
        let mut items = items.into_iter().peekable();
        while let Some(item) = items.next() {
            let was_after_text = std::mem::replace(&mut after_text, matches!(item, Item::Text(_)));
            let before_moves = has_games && matches!(items.peek(), Some(Item::Moves(_)));
            let note = match item {
                Item::Blank | Item::Remark("") => {
                    paragraph_ended = !texts.notes.is_empty();
                    continue;
                }
                Item::Role(next) => {
                    role = Some(next);
                    continue;
                }
                Item::Text(text)
                    if before_moves
                        && (!was_after_text || text.to_lowercase().contains("solution")) =>
                {
                    caption = Some(text);
                    continue;
                }
                Item::Moves(moves) if has_games => {
                    let title = caption.take().unwrap_or_default().into();
                    texts.games.push((role.take(), SavedGame { title, moves: moves.into() }));
                    continue;
                }
                Item::Field(field, value) => match texts.set(field, value) {
                    Some(surplus) => surplus.into(),
                    None => continue,
                },
                Item::Remark(text) => text.into(),
                Item::Text(text) | Item::Note(text) | Item::Moves(text) => text,
            };
            if std::mem::take(&mut paragraph_ended) {
                texts.notes.push("".into());
            }
            texts.notes.push(note);
        }
        texts
    }

    /// Fills a field. A second value for it comes back as a note.
    fn set(&mut self, field: Field, value: Cow<'_, str>) -> Option<String> {
        let (slot, key) = match field {
            Field::Title => (&mut self.title, "Title"),
            Field::Author => (&mut self.author, "Author"),
            Field::Collection => (&mut self.collection, "Collection"),
        };
        if slot.is_empty() {
            *slot = value.into();
            return None;
        }
        (*slot != value && !value.is_empty()).then(|| format!("{key}: {value}"))
    }

    /// The notes, headed by a title that another took the place of.
    fn notes_with(&self, displaced: Option<&String>) -> String {
        let telling = displaced.filter(|title| !says_only(title, &["level"]));
        let lines: Vec<&str> = telling
            .map(String::as_str)
            .into_iter()
            .chain(self.notes.iter().map(AsRef::as_ref))
            .collect();
        lines.join("\n")
    }

    fn into_level(mut self, board: Board, displaced: Option<String>) -> Level {
        let mut solution = String::new();
        if let Some(index) = self.solution_index(&board) {
            let (role, game) = self.games.remove(index);
            solution = if role.is_some() { game.moves } else { lurd::spelled_out(&game.moves) };
            // The caption may credit whoever found the solution.
            if !says_only(&game.title, &["best", "solution", "moves", "pushes"]) {
                self.notes.push(game.title.into());
            }
        }
        let notes = self.notes_with(displaced.as_ref().filter(|&title| *title != self.title));
        let saved_games = self.games.into_iter().map(|(_, game)| game).collect();
        Level { title: self.title, author: self.author, notes, board, solution, saved_games }
    }

    /// The game that is marked as the solution, else the shortest that replays.
    fn solution_index(&self, board: &Board) -> Option<usize> {
        let marked = self.games.iter().position(|(role, _)| *role == Some(Role::Solution));
        marked.or_else(|| {
            let moves = |index: usize| &self.games[index].1.moves;
            let mut unmarked: Vec<usize> =
                (0..self.games.len()).filter(|&index| self.games[index].0.is_none()).collect();
            unmarked.sort_by_cached_key(|&index| {
                run_length::expanded_len(&moves(index).replace(' ', "")).ok()
            });
            unmarked.into_iter().find(|&index| Solution::from_lurd(board, moves(index)).is_ok())
        })
    }
}
