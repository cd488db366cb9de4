//! Changing the fields of a RON or JSON file, and leaving its comments and spacing.

use serde::Serialize;

use super::list::List;
use super::outline::comments;
use super::{COLOUR_FIELDS, GameRecord, rules, solvers_mark, version_of};
use crate::format::dialect::{self, Frame, Version};
use crate::format::lines::offset_in;
use crate::format::patch::Patch;
use crate::format::rows;
use crate::level::rule_lines::rule_in;
use crate::level::{Board, Collection, Data, Level};

/// The fields of a collection and of a level, in the order in which they are written.
const ORDER: [&str; 15] = [
    "version",
    "title",
    "author",
    "notes",
    "private_notes",
    "unpublished",
    "data",
    "levels",
    "rows",
    "tiles",
    "box_colours",
    "target_colours",
    "win",
    "solution",
    "saved_games",
];

pub struct Dialect {
    pub is_json: bool,
}

/// `text` without the comments that `goes` holds for, and without the white space before them.
fn without_comments(text: &str, goes: impl Fn(&str) -> bool) -> String {
    let mut patch = Patch::default();
    for comment in comments(text).filter(|comment| goes(comment.trim_end())) {
        let at = offset_in(text, comment);
        patch.remove(text[..at].trim_end().len()..at + comment.len());
    }
    patch.apply(text, 0..text.len())
}

impl Dialect {
    /// `value` as RON or JSON, on several lines if `spacing` starts with a line end.
    fn render(&self, value: &impl Serialize, spacing: &str) -> Option<String> {
        let style = ron::ser::PrettyConfig::new().new_line("\n");
        let text = match (self.is_json, spacing.starts_with('\n')) {
            (true, true) => serde_json::to_string_pretty(value).ok(),
            (true, false) => serde_json::to_string(value).ok(),
            (false, true) => ron::ser::to_string_pretty(value, style).ok(),
            (false, false) => ron::to_string(value).ok(),
        };
        Some(text?.replace('\n', spacing))
    }

    /// Gives a field its `new` value if that differs. An empty one is left out.
    fn set<T>(&self, record: &mut List, name: &str, [old, new]: [&T; 2])
    where
        T: Serialize + PartialEq + Default,
    {
        if old != new {
            let value = self.render(new, &record.spacing).filter(|_| *new != T::default());
            self.put(record, name, value);
        }
    }

    /// Gives a field this text, or takes it out.
    fn put(&self, record: &mut List, name: &str, value: Option<String>) {
        match (record.position(name), value) {
            (Some(index), Some(value)) => record.set(index, value),
            (Some(index), None) => record.remove(index),
            (None, Some(value)) => {
                let later = ORDER.into_iter().skip_while(|&own| own != name);
                let index = later.filter_map(|it| record.position(it)).min();
                let key = if self.is_json { format!("{name:?}: ") } else { format!("{name}: ") };
                record.insert(index.unwrap_or(record.members.len()), name, key, value);
            }
            (None, None) => {}
        }
    }

    fn set_about(&self, record: &mut List, [old, new]: [([&String; 4], &Data); 2]) {
        for (index, name) in ["title", "author", "notes", "private_notes"].into_iter().enumerate() {
            self.set(record, name, [old.0[index], new.0[index]]);
        }
        self.set(record, "data", [old.1, new.1]);
    }

    fn set_rules(&self, record: &mut List, [old, new]: [&Level; 2]) {
        // Rules that the file has as lines of its notes move into their fields, once the level has changed.
        let notes =
            record.position("notes").map(|index| record.members[index].value.replace("\\n", "\n"));
        let has_lines = notes.is_some_and(|it| it.lines().any(|line| rule_in(line).is_some()));
        let is_moved = (has_lines || old.notes != new.notes) && !old.board.is_classic();
        if is_moved {
            let notes = self.render(&new.notes, "").filter(|_| !new.notes.is_empty());
            self.put(record, "notes", notes);
            ["tiles", "win"].iter().chain(&COLOUR_FIELDS).for_each(|it| self.put(record, it, None));
        }
        let blank = Board::blank(1, 1);
        let boards = [if is_moved { &blank } else { &old.board }, &new.board];
        self.set(record, "tiles", boards.map(rules::tiles_of).each_ref());
        let [before, after] = boards.map(rules::colours_of);
        for (place, name) in COLOUR_FIELDS.into_iter().enumerate() {
            if before[place] != after[place] {
                self.put(
                    record,
                    name,
                    (!after[place].is_empty()).then(|| format!("{:?}", after[place])),
                );
            }
        }
        self.set(record, "win", boards.map(|it| it.win().word()).each_ref());
    }

    fn changed(&self, core: &str, before: Version<'_>, after: Version<'_>) -> Option<String> {
        let levels = [before.level, after.level];
        let has_new_mark = (&before.level.solution, before.is_solvers)
            != (&after.level.solution, after.is_solvers);
        let old_mark = solvers_mark(&before.level.solution);
        let mut record = List::parse(&without_comments(core, |it| has_new_mark && it == old_mark))?;
        self.set_about(
            &mut record,
            levels.map(|it| ([&it.title, &it.author, &it.notes, &it.private_notes], &it.data)),
        );
        self.set(&mut record, "unpublished", levels.map(|it| &it.unpublished));
        if before.level.board != after.level.board {
            let index = record.position("rows")?;
            record.members[index].value =
                with_rows(&record.members[index].value, &after.level.board)?;
        }
        self.set_rules(&mut record, levels);
        self.set(&mut record, "solution", levels.map(|it| &it.solution));
        let games = |level: &Level| level.saved_games.iter().map(GameRecord::from).collect();
        let games: [Vec<GameRecord>; 2] = levels.map(games);
        self.set(&mut record, "saved_games", games.each_ref());
        if has_new_mark
            && after.is_solvers
            && let Some(index) = record.position("solution")
        {
            let line_end = if record.spacing == " " { "\n" } else { &record.spacing };
            record.members[index].lead.extend([&solvers_mark(&after.level.solution), line_end]);
        }
        Some(record.text())
    }
}

/// A list of rows, changed to those of `board`.
fn with_rows(text: &str, board: &Board) -> Option<String> {
    let mut list = List::parse(text)?;
    let has = |sign: char| list.members.iter().any(|row| row.value.contains(sign));
    let floor = ['-', '_', ' '].into_iter().find(|&sign| has(sign)).unwrap_or('-');
    while list.members.len() > board.rows() {
        list.remove(board.rows());
    }
    for row in 0..board.rows() {
        if row == list.members.len() {
            list.insert(row, "", String::new(), String::new());
        }
        let old = list.members[row].value.trim_matches('"').chars();
        let signs = rows::in_old_signs(board.row_text(row, floor), old);
        list.set(row, format!("\"{signs}\""));
    }
    Some(list.text())
}

impl dialect::Dialect for Dialect {
    fn about(&self, frame: &Frame<'_>, old: &Collection, new: &Collection) -> Patch {
        // A placeholder for the levels. No user's text has it, since control characters are
        // escaped.
        const LEVELS: &str = "\0\u{1}";
        let (text, mut patch) = (frame.text, Patch::default());
        let Some(mut record) =
            List::parse(&[frame.header(), LEVELS, &text[frame.levels.end..]].concat())
        else {
            return patch;
        };
        // A file that had its colours in its notes may say less than its levels now need.
        let known = Some(version_of(old)).filter(|&it| it < 4 || version_of(new) < 4);
        self.set(&mut record, "version", [&known.unwrap_or(0), &version_of(new)]);
        self.set_about(
            &mut record,
            [old, new].map(|it| ([&it.title, &it.author, &it.notes, &it.private_notes], &it.data)),
        );
        if let Some((header, footer)) = record.text().split_once(LEVELS) {
            patch.change(text, 0..frame.levels.start, header);
            patch.change(text, frame.levels.end..text.len(), footer);
        }
        patch
    }

    fn change(&self, core: &str, old: Version<'_>, new: Version<'_>) -> Option<Patch> {
        let mut patch = Patch::default();
        patch.change(core, 0..core.len(), &self.changed(core, old, new)?);
        Some(patch)
    }

    fn imitate(
        &self,
        core: &str,
        model: Version<'_>,
        new: Version<'_>,
        _: usize,
    ) -> Option<String> {
        self.changed(&without_comments(core, |_| true), Version { is_solvers: false, ..model }, new)
    }

    fn has_comment(&self, between: &str) -> bool {
        between.contains('/')
    }

    fn joint(&self, own: &str) -> String {
        if own.trim_start().starts_with(',') { own.to_owned() } else { format!(",{own}") }
    }
}
