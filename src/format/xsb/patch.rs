//! Changing a level's lines as little as possible, in the manner in which they are written.

use std::ops::Range;

use super::board_lines::{self, Found};
use super::items::{Items, Kind, comments, directive, is_mark};
use super::layout::{Gap, number_in};
use super::read::{restore_parity, texts_of};
use super::texts::{Game, Part, Texts, Value, is_only_a_number};
use super::{mark, mark_line, write};
use crate::format::dialect::{self, Frame, Version};
use crate::format::heading_style::HeadingStyle;
use crate::format::lines::Lines;
use crate::format::patch::Patch;
use crate::format::{lurd, ring, rows};
use crate::level::{Collection, Level, SavedGame, UNTITLED, run_length};

pub struct Dialect(pub HeadingStyle);

/// A level's lines, taken apart.
struct Parsed {
    rows: Found,
    ring_mark: Option<Range<usize>>,
    texts: Texts,
}

impl Dialect {
    fn parse(&self, core: &str) -> Option<Parsed> {
        let [rows] = <[Found; 1]>::try_from(board_lines::find(core)).ok()?;
        let texts = texts_of(core, 0..core.len(), &rows.0, self.0);
        Some(Parsed { ring_mark: Gap::of(core, 0..rows.0.start).ring_mark, rows, texts })
    }

    fn reads_as(&self, core: &str, level: &Level) -> bool {
        self.parse(core).is_some_and(|Parsed { rows, ring_mark, mut texts }| {
            // In the whole file, the name of a second collection is a note.
            let note = texts.collection.take().map(|name| format!("Collection: {}", name.text));
            note.filter(|note| level.notes.ends_with(note)).inspect(|note| texts.add_note(note));
            // The header may name the game, and reading the whole file back checks that.
            let game = level.board.other_game;
            let board = rows.checked(core, 1, ring_mark.is_some()).and_then(|it| it.build(game));
            board.is_ok_and(|mut board| {
                board.other_game = game;
                restore_parity(&mut board, || rows.indent(core));
                texts.into_level(board, self.0).0 == *level
            })
        })
    }

    /// The first of a few ever safer patches that makes `core` read as the `new` level.
    fn patched(&self, core: &str, old: &Level, new: &Level) -> Option<Patch> {
        let parsed = self.parse(core)?;
        // Title lines and bare rows cannot hold everything, so each has a safer form to fall back on.
        let attempts = [(false, false), (true, false), (false, true), (true, true)];
        let line_ends: &[&str] = if core.ends_with('\n') { &[""] } else { &["", "\n"] };
        let mut attempts =
            attempts.into_iter().flat_map(|forms| line_ends.iter().map(move |end| (forms, *end)));
        attempts.find_map(|((as_fields, as_exported), line_end)| {
            let mut patch = Patch::default();
            if old.board != new.board {
                patch_board(&mut patch, core, &parsed, [old, new], as_exported);
            }
            let below = parsed.texts.echo.as_ref().map_or(parsed.rows.0.end, |it| it.span.end);
            let place = Place {
                fields: if self.0.fields_above { parsed.rows.0.start } else { below },
                notes: below,
                part: Part::BelowBoard,
                as_fields,
            };
            patch.insert(core.len(), line_end);
            let about = |level: &Level| Collection {
                title: level.title.clone(),
                author: level.author.clone(),
                notes: level.notes.clone(),
                data: level.data.clone(),
                ..Collection::default()
            };
            let colours = [old, new].map(|it| write::colours(&it.board));
            let abouts = [&about(old), &about(new)];
            self.patch_about(&mut patch, core, &parsed.texts, &place, (abouts, colours));
            let marks =
                [old, new].map(|it| write::private_marks(&it.private_notes, it.unpublished));
            patch_private_marks(&mut patch, &parsed.texts, &place, marks);
            // Changing the board can turn a saved game into a solution, or the other way round.
            if write::games(old) != write::games(new) {
                patch_games(&mut patch, core, &parsed.texts.games, new);
            }
            self.reads_as(&patch.apply(core, 0..core.len()), new).then_some(patch)
        })
    }

    fn patch_about(
        &self,
        patch: &mut Patch,
        core: &str,
        texts: &Texts,
        place: &Place,
        ([old, new], [old_colours, colours]): ([&Collection; 2], [String; 2]),
    ) {
        let after = |least: usize| place.after_fields(texts, least);
        if old.title != new.title {
            let key = if place.part == Part::Header { "Collection" } else { "Title" };
            if let Some(echo) = &texts.echo {
                patch.replace(echo.span.clone(), write::echo(&new.title));
            }
            let (title, displaced) = texts.titles(place.part, self.0);
            if let Some(displaced) = displaced.filter(|_| new.title.is_empty()) {
                patch.remove(displaced.span.clone());
            }
            let is_fields_first = place.fields != place.notes || self.0.titles_below;
            set(
                patch,
                core,
                title,
                key,
                &new.title,
                if is_fields_first { after(place.fields) } else { place.fields },
                place.as_fields,
            );
        }
        if old.author != new.author || old.notes != new.notes && texts.author.is_none() {
            set(
                patch,
                core,
                texts.author.as_ref(),
                "Author",
                &new.author,
                after(place.fields),
                place.as_fields,
            );
        }
        let displaced = texts.displaced(place.part, self.0).filter(|_| !new.title.is_empty());
        // The lines with the colours were read among the notes.
        if old.notes != new.notes
            || old_colours != colours
            || place.as_fields && (old.author != new.author || old.title != new.title)
        {
            texts.note_spans.iter().for_each(|span| patch.remove(span.clone()));
            let rest = displaced
                .and_then(|first| new.notes.strip_prefix(first))
                .filter(|it| it.is_empty() || it.starts_with('\n'));
            if let Some(heading) =
                texts.titles(place.part, self.0).1.filter(|_| displaced.is_some() && rest.is_none())
            {
                patch.remove(heading.span.clone());
            }
            let notes = rest.map_or(&*new.notes, |rest| rest.strip_prefix('\n').unwrap_or(rest));
            let first =
                texts.note_spans.iter().map(|span| span.start).find(|&start| start >= place.notes);
            patch.insert(
                first.unwrap_or(after(place.notes)),
                colours + &write::notes(notes, &new.author),
            );
        }
        if old.data != new.data {
            let at = after(place.notes);
            patch.replace(texts.data_span.clone().unwrap_or(at..at), write::data(&new.data));
        }
    }

    /// The level written afresh, below the `::` remarks and code fences kept from `core`.
    fn afresh(&self, core: &str, level: &Level) -> String {
        let needs_text = level.title.is_empty() && !self.0.titles_below;
        skipped_lines(core) + &write::level(level, if needs_text { ";\n" } else { "" })
    }
}

/// Where new lines go.
struct Place {
    fields: usize,
    notes: usize,
    part: Part,
    /// Whether to write `Key: value` even in the place of a line of another form.
    as_fields: bool,
}

impl Place {
    /// Where a line goes that belongs at `least`. At the place of the notes, that is below any fields.
    fn after_fields(&self, texts: &Texts, least: usize) -> usize {
        let fields = [&texts.title, &texts.author, &texts.collection].into_iter().flatten();
        let heading = texts.heading.iter().filter(|it| it.span.start >= least);
        let first_game = texts.games.first().map_or(usize::MAX, |game| game.span.start);
        let ends = fields.chain(heading).map(|it| it.span.end).filter(|&end| end <= first_game);
        ends.filter(|_| least == self.notes).fold(least, usize::max)
    }
}

fn patch_private_marks(patch: &mut Patch, texts: &Texts, place: &Place, [old, new]: [String; 2]) {
    if old != new {
        let first = texts.private_spans.first().map(|span| span.start);
        patch.insert(first.unwrap_or(place.after_fields(texts, place.notes)), new);
        texts.private_spans.iter().for_each(|span| patch.remove(span.clone()));
    }
}

fn is_remark(line: &str) -> bool {
    directive(line).is_some() && !is_mark(line)
}

fn skipped_lines(text: &str) -> String {
    comments(text).into_iter().flat_map(|line| [line, "\n"]).collect()
}

/// Changes a value within its line, or else writes a field, at `place` if it had no line.
fn set(
    patch: &mut Patch,
    core: &str,
    old: Option<&Value>,
    key: &str,
    new: &str,
    place: usize,
    as_field: bool,
) {
    let Some(Value { text, span }) = old else {
        return patch.insert(place, write::field(key, new));
    };
    let line = core[span.clone()].trim_end();
    let within = line
        .rfind(text.as_str())
        .filter(|_| !text.is_empty() && !line.contains('\n') && write::fits_a_line(new));
    match within {
        Some(at) if !as_field && !new.is_empty() => {
            patch.replace(span.start + at..span.start + at + text.len(), new)
        }
        _ if Items::within(core, span.clone()).all(|item| matches!(item.kind, Kind::Field(_))) => {
            patch.replace(span.clone(), write::field(key, new))
        }
        _ => {
            // Some programs need a line of text to tell one board from the next.
            patch.replace(
                span.clone(),
                if line.starts_with(';') && new.is_empty() { ";\n" } else { "" },
            );
            patch.insert(place, write::field(key, new));
        }
    }
}

fn patch_board(
    patch: &mut Patch,
    core: &str,
    parsed: &Parsed,
    [old, new]: [&Level; 2],
    as_exported: bool,
) {
    let sequel = if new.title.is_empty() { mark_line(mark::RING_SEQUEL) } else { String::new() };
    let (old, new) = (&old.board, &new.board);
    let lines: Vec<_> = Lines::within(core, parsed.rows.0.clone()).collect();
    let exported = ring::export(new);
    // An author who leaves walls open has no use for a ring.
    let is_left_open = parsed.ring_mark.is_none() && ring::export(old).ring_added && !as_exported;
    let has_ring = exported.ring_added && !is_left_open;
    match &parsed.ring_mark {
        Some(mark) if !has_ring => patch.remove(mark.clone()),
        Some(mark) if !core[mark.clone()].ends_with(&sequel) => patch.insert(mark.end, sequel),
        None if has_ring => patch.insert(0, mark_line(ring::MARK) + &sequel + "\n"),
        _ => {}
    }
    let block = &core[parsed.rows.0.clone()];
    let indent = lines
        .iter()
        .map(|line| &line.text[..line.text.len() - line.text.trim_start().len()])
        .min_by_key(|it| it.len())
        .unwrap_or("");
    let is_coded = block.contains(|sign: char| sign.is_ascii_digit() || sign == '|');
    let floor =
        ['-', '_'].into_iter().find(|&sign| block.contains(sign) && !as_exported).unwrap_or(' ');
    let rows: Vec<String> = if has_ring || as_exported {
        exported.rows.iter().map(|row| row.replace(' ', floor.encode_utf8(&mut [0; 4]))).collect()
    } else {
        (0..new.rows()).map(|row| new.row_text(row, floor).collect()).collect()
    };
    let dress = |row: &str| {
        if is_coded { run_length::encode(row.trim_end()) } else { row.trim_end().to_owned() }
    };
    let is_row_by_row = rows.len() == lines.len() && !block.contains('|') && !as_exported;
    let is_floor = |sign: char| rows::meaning(sign) == rows::meaning(' ');
    let rows = rows.iter().zip(lines.iter().map(Some).chain(std::iter::repeat(None)));
    let rows = rows.map(|(row, line)| {
        let Some(own) = line.filter(|_| is_row_by_row).and_then(|it| it.text.get(indent.len()..))
        else {
            return dress(row);
        };
        let old: String = run_length::expand(own.trim_end()).collect();
        let length = row.trim_end_matches(is_floor).len().max(old.chars().count());
        let new = rows::in_old_signs(row.chars().take(length), old.chars());
        if new == old { own.to_owned() } else { dress(&new) }
    });
    let joint =
        if block.contains('|') && !as_exported { "|".to_owned() } else { format!("\n{indent}") };
    let end = lines.last().map_or(0, |last| last.start + last.text.len());
    patch.replace(
        parsed.rows.0.start..end,
        indent.to_owned() + &rows.collect::<Vec<String>>().join(&joint),
    );
}

/// Writes the level's games in the place of the `old` ones. Those that stay keep their lines.
fn patch_games(patch: &mut Patch, core: &str, old: &[Game], level: &Level) {
    let end = old.last().map_or(core.len(), |last| last.span.end);
    let mut unused: Vec<&Game> = old.iter().collect();
    let mut new = String::new();
    for (role, game) in write::games(level) {
        let is_it = |old: &&Game| {
            let is_bare = ["", UNTITLED].contains(&&*old.game.title) && old.game.notes.is_empty();
            let is_solution = role.is_none()
                && game.moves == level.solution
                && !level.saved_games.contains(&game);
            old.game == game
                || is_bare && is_solution && lurd::spelled_out(&old.game.moves) == game.moves
        };
        let text_of = |old: &Game| core[old.span.clone()].trim_end();
        let same =
            unused.iter().position(is_it).map(|index| (index, text_of(unused[index]).to_owned()));
        // A game that another has kept as it was is not there for the taking.
        let is_spare = |old: &Game| !level.saved_games.contains(&old.game);
        let turned = || {
            (0..).zip(&unused).filter(|(_, old)| is_spare(old)).find_map(|(index, old)| {
                Some((index, with_turned_moves(text_of(old), &old.game, &game)?))
            })
        };
        new += &match same.or_else(turned) {
            Some((index, text)) => {
                unused.remove(index);
                ["\n", &write::role_mark(role), &text, "\n"].concat()
            }
            None => write::game(&level.board, role, &game),
        };
    }
    for game in old {
        let start = game.role_span.as_ref().map_or(game.span.start, |span| span.start);
        let start = core[..start].trim_end_matches('\n').len() + usize::from(start > 0);
        let is_gone = unused.iter().any(|it| it.span == game.span);
        patch.replace(
            start..game.span.end,
            skipped_lines(if is_gone { &core[game.span.clone()] } else { "" }),
        );
    }
    patch.insert(end, new);
}

/// The `text` of the `old` game with the letters of the `new` one, if only those differ, as after a turn.
fn with_turned_moves(text: &str, old: &SavedGame, new: &SavedGame) -> Option<String> {
    let is_alike =
        (&old.title, &old.notes, old.moves.len()) == (&new.title, &new.notes, new.moves.len());
    (is_alike && lurd::is_plain(&old.moves) && lurd::is_plain(&new.moves)).then_some(())?;
    let mut done = 0;
    let lines = text.split('\n').map(|line| match line.trim() {
        moves if !moves.is_empty() && old.moves[done..].starts_with(moves) => {
            done += moves.len();
            line.replacen(moves, &new.moves[done - moves.len()..done], 1)
        }
        _ => line.to_owned(),
    });
    let turned = lines.collect::<Vec<String>>().join("\n");
    (done == old.moves.len()).then_some(turned)
}

impl dialect::Dialect for Dialect {
    fn about(&self, frame: &Frame<'_>, old: &Collection, new: &Collection) -> Patch {
        if dialect::has_same_about(old, new) {
            return Patch::default();
        }
        let (text, mut texts) = (frame.header(), Texts::default());
        texts.read(text, 0..text.len(), Part::Header, self.0);
        let reads_right = |patch: &Patch| {
            let (text, mut texts) = (patch.apply(text, 0..text.len()), Texts::default());
            texts.read(&text, 0..text.len(), Part::Header, self.0);
            dialect::has_same_about(&texts.into_header(self.0), new)
        };
        let first = Items::within(text, 0..text.len())
            .find(|it| !matches!(it.kind, Kind::Skipped | Kind::Blank));
        let start = first.map_or(0, |item| item.span.start);
        let start = texts.echo.as_ref().map_or(start, |echo| echo.span.end);
        let attempt = |as_fields: bool| {
            let mut patch = Patch::default();
            let place = Place { fields: start, notes: start, part: Part::Header, as_fields };
            self.patch_about(&mut patch, text, &texts, &place, ([old, new], Default::default()));
            let marks = [old, new].map(|it| write::private_marks(&it.private_notes, false));
            patch_private_marks(&mut patch, &texts, &place, marks);
            if text.is_empty() {
                patch.insert(0, "\n");
            }
            Some(patch).filter(reads_right)
        };
        attempt(false).or_else(|| attempt(true)).unwrap_or_else(|| {
            let mut patch = Patch::default();
            let numbered =
                if self.0.is_numbered { mark_line(mark::NUMBERED) } else { String::new() };
            patch.replace(
                0..text.len(),
                [skipped_lines(text), write::header(new), numbered, "\n".to_owned()].concat(),
            );
            patch
        })
    }

    fn change(&self, core: &str, old: Version<'_>, new: Version<'_>) -> Option<Patch> {
        self.patched(core, old.level, new.level).or_else(|| {
            let mut patch = Patch::default();
            patch.replace(0..core.len(), self.afresh(core, new.level));
            Some(patch)
        })
    }

    fn imitate(
        &self,
        core: &str,
        model: Version<'_>,
        new: Version<'_>,
        number: usize,
    ) -> Option<String> {
        let mut bare = Patch::default();
        Lines::of(core)
            .filter(|line| is_remark(line.text) || directive(line.text) == Some(mark::BOUNDARY))
            .for_each(|line| bare.remove(line.start..line.end));
        let texts = self.parse(core)?.texts;
        let is_count = |it: &&Value| {
            is_only_a_number(&it.text)
                && texts
                    .titles(Part::BelowBoard, self.0)
                    .0
                    .is_none_or(|title| title.span != it.span)
        };
        if let Some((heading, old)) =
            texts.heading.as_ref().filter(is_count).and_then(|it| Some((it, number_in(&it.text)?)))
        {
            let echo = texts.echo.as_ref().filter(|_| model.level.title.is_empty());
            for Value { span, .. } in [heading].into_iter().chain(echo) {
                let line = core[span.clone()].replacen(&old.to_string(), &number.to_string(), 1);
                bare.replace(span.clone(), line);
            }
        }
        let core = bare.apply(core, 0..core.len());
        let patch = self.patched(&core, model.level, new.level);
        Some(
            patch.map_or_else(
                || self.afresh("", new.level),
                |patch| patch.apply(&core, 0..core.len()),
            ),
        )
    }

    fn number_of(&self, core: &str) -> Option<usize> {
        number_in(&self.parse(core)?.texts.heading?.text)?.try_into().ok()
    }

    fn has_comment(&self, between: &str) -> bool {
        between.contains("::")
    }

    fn joint(&self, own: &str) -> String {
        if own.is_empty() { "\n" } else { own }.to_owned()
    }

    fn boundary_marks(&self) -> Option<[String; 2]> {
        let layout = if self.0.titles_below { mark::TITLES_BELOW } else { mark::TITLES_ABOVE };
        Some([layout, mark::BOUNDARY].map(mark_line))
    }
}
