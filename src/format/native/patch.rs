//! Changing single fields of a RON or JSON file, and leaving its comments and spacing.

use std::ops::Range;

use serde::Serialize;

use super::outline::{tokens, tokens_and_comments};
use super::{GameRecord, solvers_mark};
use crate::format::lines::{Lines, indent_at};
use crate::format::patch::Patch;
use crate::format::rewrite::{self, Version};
use crate::format::{Format, rows};
use crate::level::{Board, Collection, Level};

pub struct Dialect {
    is_json: bool,
    version: u64,
}

/// An element of a list, or a field of a record.
struct Member<'a> {
    /// Empty in a list.
    name: &'a str,
    start: usize,
    value: Range<usize>,
    /// After its comma, if it has one.
    end: usize,
}

/// The members of the first list or record in `range`.
fn members(text: &str, range: Range<usize>) -> Vec<Member<'_>> {
    let (mut members, mut open): (Vec<Member<'_>>, Option<Member<'_>>) = (Vec::new(), None);
    let mut depth = 0_usize;
    // A file may start with attributes: `#![enable(…)]`.
    let mut is_attribute = false;
    for (offset, token) in tokens(&text[range.clone()]) {
        let (start, end) = (range.start + offset, range.start + offset + token.len());
        is_attribute |= depth == 0 && token == "#";
        depth -= usize::from(depth > 0 && matches!(token, ")" | "]" | "}"));
        match (depth, token, &mut open) {
            (0, "]", _) if is_attribute => is_attribute = false,
            _ if is_attribute => {}
            (0, ")" | "]" | "}", _) => break,
            (0, ..) => {}
            (1, ",", _) => members.extend(open.take().map(|member| Member { end, ..member })),
            (1, ":", Some(member)) => {
                (member.name, member.value) =
                    (text[member.value.clone()].trim_matches('"'), end..end)
            }
            (_, _, Some(member)) => {
                member.value =
                    if member.value.is_empty() { start } else { member.value.start }..end;
                member.end = end;
            }
            (_, _, None) => open = Some(Member { name: "", start, value: start..end, end }),
        }
        depth += usize::from(matches!(token, "(" | "[" | "{"));
    }
    members.extend(open);
    members
}

fn comments_in(text: &str) -> impl Iterator<Item = (usize, &str)> {
    tokens_and_comments(text)
        .filter(|(_, token)| token.starts_with("//") || token.starts_with("/*"))
}

/// What stands between the members of a list or record, like that before `member`.
fn spacing(text: &str, member: &Member<'_>) -> String {
    indent_at(text, member.start)
        .filter(|_| text[..member.start].contains('\n'))
        .map_or(" ".to_owned(), |indent| format!("\n{indent}"))
}

impl Dialect {
    pub fn new(format: Format, version: u64) -> Self {
        Self { is_json: format == Format::Json, version }
    }

    /// On several lines if `spacing` starts one.
    fn render(&self, value: &impl Serialize, spacing: &str) -> String {
        let text = match (self.is_json, spacing.starts_with('\n')) {
            (true, true) => serde_json::to_string_pretty(value).ok(),
            (true, false) => serde_json::to_string(value).ok(),
            (false, true) => {
                ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::new().new_line("\n")).ok()
            }
            (false, false) => ron::to_string(value).ok(),
        };
        text.unwrap_or_default().replace('\n', spacing)
    }

    /// Gives a field this value, or removes it. A new one goes before the field called `before`.
    fn set(
        &self,
        patch: &mut Patch,
        text: &str,
        fields: &[Member<'_>],
        [name, before]: [&str; 2],
        value: Option<&impl Serialize>,
    ) {
        let Some(last) = fields.last() else { return };
        let spacing = spacing(text, last);
        let key = if self.is_json { format!("{name:?}") } else { name.to_owned() };
        let value = value.map(|value| self.render(value, &spacing));
        match (fields.iter().find(|field| field.name == name), value) {
            (Some(field), value) => {
                let comments = comments_in(&text[field.start..field.end]);
                let line_end = if spacing == " " { "\n" } else { &spacing };
                patch.insert(
                    field.start,
                    comments.flat_map(|(_, it)| [it, line_end]).collect::<String>(),
                );
                match value {
                    Some(value) => patch.replace(field.value.clone(), value),
                    None => {
                        let is_late = fields.iter().any(|it| {
                            it.start < field.start && ["rows", "levels"].contains(&it.name)
                        });
                        patch.remove(extent(text, field, self.is_json && is_late));
                    }
                }
            }
            (None, Some(value)) => match fields.iter().find(|field| field.name == before) {
                Some(next) => patch.insert(next.start, format!("{key}: {value},{spacing}")),
                None => append(patch, text, last, &format!("{spacing}{key}: {value}")),
            },
            (None, None) => {}
        }
    }

    fn set_about(
        &self,
        patch: &mut Patch,
        text: &str,
        fields: &[Member<'_>],
        before: &str,
        [old, new]: [[&String; 3]; 2],
    ) {
        for ((name, old), new) in ["title", "author", "notes"].into_iter().zip(old).zip(new) {
            if old != new {
                self.set(
                    patch,
                    text,
                    fields,
                    [name, before],
                    Some(new).filter(|it| !it.is_empty()),
                );
            }
        }
    }

    fn set_rows(
        &self,
        patch: &mut Patch,
        core: &str,
        fields: &[Member<'_>],
        [old, new]: [&Board; 2],
    ) -> Option<()> {
        let list = fields.iter().find(|field| field.name == "rows")?;
        let items = members(core, list.value.clone());
        let (first, last) = (items.first()?, items.last()?);
        let has = |sign: char| items.iter().any(|item| core[item.value.clone()].contains(sign));
        let floor = ['-', '_', ' '].into_iter().find(|&sign| has(sign)).unwrap_or('-');
        let row = |board: &Board, row: usize| board.row_text(row, floor).collect::<String>();
        for (index, item) in items.iter().enumerate() {
            if index >= new.rows() {
                patch.remove(extent(core, item, self.is_json));
            } else if row(old, index) != row(new, index) {
                let own: Vec<char> = core[item.value.clone()].chars().skip(1).collect();
                let keep = |(at, sign): (usize, char)| {
                    own.get(at)
                        .copied()
                        .filter(|&own| rows::meaning(own) == rows::meaning(sign))
                        .unwrap_or(sign)
                };
                patch.replace(
                    item.value.clone(),
                    format!(
                        "\"{}\"",
                        row(new, index).chars().enumerate().map(keep).collect::<String>()
                    ),
                );
            }
        }
        let more = (items.len()..new.rows())
            .map(|index| format!(",{}\"{}\"", spacing(core, first), row(new, index)));
        patch.insert(last.value.end, more.collect::<String>());
        Some(())
    }
}

/// Adds a member after the `last`, and after any comment beside that.
fn append(patch: &mut Patch, text: &str, last: &Member<'_>, member: &str) {
    let rest = text[last.end..]
        .split('\n')
        .next()
        .filter(|rest| rest.trim_start().starts_with("//") && member.starts_with('\n'));
    let place = last.end + rest.map_or(0, str::len);
    if last.end == last.value.end {
        patch.insert(last.end, ",");
        patch.insert(place, member);
    } else {
        patch.insert(place, format!("{member},"));
    }
}

/// All that goes when a member does. JSON allows no comma at the end, so there a late member
/// takes the comma before it.
fn extent(text: &str, member: &Member<'_>, takes_comma_before: bool) -> Range<usize> {
    let before = text[..member.start].trim_end();
    let is_after_comment = Lines::of(before).last().is_some_and(|line| line.text.contains("//"));
    match before.strip_suffix(',') {
        Some(before) if takes_comma_before => before.len()..member.value.end,
        _ if is_after_comment => member.start..text.len() - text[member.end..].trim_start().len(),
        _ => before.len()..member.end,
    }
}

fn texts_of(level: &Level) -> [&String; 3] {
    [&level.title, &level.author, &level.notes]
}

impl rewrite::Dialect for Dialect {
    fn about(&self, text: &str, _: Range<usize>, old: &Collection, new: &Collection) -> Patch {
        let (mut patch, fields) = (Patch::default(), members(text, 0..text.len()));
        if super::version_of(old) != self.version {
            self.set(&mut patch, text, &fields, ["version", "levels"], Some(&self.version));
        }
        self.set_about(
            &mut patch,
            text,
            &fields,
            "levels",
            [old, new].map(|it| [&it.title, &it.author, &it.notes]),
        );
        if old.data != new.data {
            self.set(
                &mut patch,
                text,
                &fields,
                ["data", "levels"],
                Some(&new.data).filter(|it| !it.is_empty()),
            );
        }
        patch
    }

    fn change(&self, core: &str, before: Version<'_>, after: Version<'_>) -> Option<Patch> {
        let (old, new) = (before.level, after.level);
        let (mut patch, fields) = (Patch::default(), members(core, 0..core.len()));
        self.set_about(&mut patch, core, &fields, "rows", [old, new].map(texts_of));
        if old.data != new.data {
            self.set(
                &mut patch,
                core,
                &fields,
                ["data", "rows"],
                Some(&new.data).filter(|it| !it.is_empty()),
            );
        }
        if old.board != new.board {
            self.set_rows(&mut patch, core, &fields, [&old.board, &new.board])?;
        }
        // A new field cannot be hung on one that is going.
        let stays = |name: &str| match name {
            "title" | "author" | "notes" => ["title", "author", "notes"]
                .into_iter()
                .zip(texts_of(new))
                .any(|(own, text)| own == name && !text.is_empty()),
            "data" => !new.data.is_empty(),
            "solution" => !new.solution.is_empty(),
            "saved_games" => !new.saved_games.is_empty(),
            _ => true,
        };
        let loses_last = !stays(fields.last()?.name);
        let after_solution = if loses_last {
            "rows"
        } else if stays("saved_games") {
            "saved_games"
        } else {
            ""
        };
        if (&old.solution, before.is_solvers) != (&new.solution, after.is_solvers) {
            let (old_mark, last) = (solvers_mark(&old.solution), fields.last()?);
            if let Some((at, mark)) = comments_in(core)
                .find(|&(_, comment)| before.is_solvers && comment.trim() == old_mark)
            {
                patch.remove(at..core.len() - core[at + mark.len()..].trim_start().len());
            }
            let spacing = spacing(core, last);
            let line = if spacing == " " { "\n" } else { &spacing };
            let mark =
                if after.is_solvers { solvers_mark(&new.solution) + line } else { String::new() };
            let own = fields.iter().find(|field| field.name == "solution");
            match own.or(fields.iter().find(|field| field.name == after_solution)) {
                None if after.is_solvers => append(
                    &mut patch,
                    core,
                    last,
                    &format!("{line}{mark}solution: {:?}", new.solution),
                ),
                next => {
                    next.into_iter().for_each(|next| patch.insert(next.start, mark.clone()));
                    self.set(
                        &mut patch,
                        core,
                        &fields,
                        ["solution", after_solution],
                        Some(&new.solution).filter(|it| !it.is_empty()),
                    );
                }
            }
        }
        if old.saved_games != new.saved_games {
            let games: Vec<GameRecord> = new.saved_games.iter().map(GameRecord::from).collect();
            self.set(
                &mut patch,
                core,
                &fields,
                ["saved_games", if loses_last { "rows" } else { "" }],
                Some(&games).filter(|it| !it.is_empty()),
            );
        }
        Some(patch)
    }

    fn imitate(
        &self,
        core: &str,
        model: Version<'_>,
        new: Version<'_>,
        _: usize,
    ) -> Option<String> {
        let mut bare = Patch::default();
        for (at, comment) in comments_in(core) {
            bare.remove(core[..at].trim_end().len()..at + comment.len());
        }
        let core = bare.apply(core, 0..core.len());
        Some(
            self.change(&core, Version { is_solvers: false, ..model }, new)?
                .apply(&core, 0..core.len()),
        )
    }

    fn has_comment(&self, between: &str) -> bool {
        between.contains('/')
    }

    fn joint(&self, own: &str) -> String {
        if own.trim_start().starts_with(',') { own.to_owned() } else { format!(",{own}") }
    }
}
