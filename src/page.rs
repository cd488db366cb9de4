//! One HTML file in which a pack can be played. Its parts are in `assets/page/`.

use std::collections::HashMap;
use std::hash::Hasher;

use serde_json::{Value, json};

use crate::format::closed_rows;
use crate::insight::attempts::PAGE_MARK;
use crate::level::{Board, Collection, Draft, Level, PublicCopy, Puzzle, limits};
use crate::picture::{TILES, Theme};

/// Each module after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("../assets/page/rules.js"),
    include_str!("../assets/page/routes.js"),
    include_str!("../assets/page/storage.js"),
    include_str!("../assets/page/progress.js"),
    include_str!("../assets/page/view.js"),
    include_str!("../assets/page/playback.js"),
    include_str!("../assets/page/pointer.js"),
    include_str!("../assets/page/speech.js"),
    include_str!("../assets/page/main.js"),
];

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error("there is no level that can be played{}", .0.map(|it| format!("; the first is {}", it.words())).unwrap_or_default())]
    NoLevel(Option<Draft>),
    #[error("{0} levels are too many for one page; the limit is {limit}", limit = limits::PAGE_LEVELS)]
    TooMany(usize),
}

pub struct Page {
    /// All that the page holds: no drafts, data or saved games.
    pub pack: Collection,
    /// The levels that cannot be played, by their indices in the collection that the copy was made from.
    pub drafts: Vec<(usize, Draft)>,
}

impl Page {
    /// If the copy has solutions, each level gets its best that is not a friend's.
    pub fn of(copy: &PublicCopy) -> Result<Self, PageError> {
        let Collection { title, author, notes, levels, .. } = &copy.collection;
        let mut pack = Collection::default();
        [pack.title, pack.author, pack.notes] = [title, author, notes].map(String::clone);
        let mut drafts = Vec::new();
        for (level, &index) in levels.iter().zip(&copy.indices) {
            if let Err(draft) = Puzzle::new(&level.board) {
                drafts.push((index, draft));
                continue;
            }
            let [title, author, notes] =
                [&level.title, &level.author, &level.notes].map(String::clone);
            let solution = level.best_own_record().map(|it| it.to_string()).unwrap_or_default();
            pack.levels.push(Level {
                title,
                author,
                notes,
                solution,
                ..level.board.clone().into()
            });
        }
        match pack.levels.len() {
            0 => Err(PageError::NoLevel(drafts.first().map(|&(_, draft)| draft))),
            count if count > limits::PAGE_LEVELS => Err(PageError::TooMany(count)),
            _ => Ok(Self { pack, drafts }),
        }
    }

    pub fn html(&self) -> String {
        let title = if self.pack.title.is_empty() { "Sokoban" } else { &self.pack.title };
        // With no `<`, no text can end the element that the data stands in.
        let data = self.data().to_string().replace('<', "\\u003c");
        // The template is cut at its `%` signs before any user's text is in it.
        let fill = |part: &'static str| match part {
            "title" => quick_xml::escape::escape(title).into_owned(),
            "style" => include_str!("../assets/page/page.css").to_owned(),
            "data" => data.clone(),
            "script" => script(),
            markup => markup.to_owned(),
        };
        include_str!("../assets/page/page.html").split('%').map(fill).collect()
    }

    fn data(&self) -> Value {
        let Collection { title, author, notes, levels, .. } = &self.pack;
        let mut twins: HashMap<&Board, usize> = HashMap::new();
        let levels = levels.iter().map(|level| {
            let rows = closed_rows(&level.board);
            let twin = *twins.entry(&level.board).and_modify(|count| *count += 1).or_default();
            json!({
                "key": key_of(&rows, twin),
                "title": level.title,
                "author": self.pack.author_of(level),
                "notes": level.notes,
                "rows": rows,
                "solution": level.solution,
            })
        });
        let levels: Vec<Value> = levels.collect();
        json!({
            "pack": {"title": title, "author": author, "notes": notes, "mark": PAGE_MARK, "levels": levels},
            "art": {"tiles": TILES, "light": Theme::Light.style_sheet(), "dark": Theme::Dark.style_sheet()},
        })
    }
}

/// Players' browsers keep their progress under this, so no release may change it. `twin` counts
/// the earlier levels with the same board.
fn key_of(rows: &[String], twin: usize) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(rows.join("\n").as_bytes());
    format!("{:016x}.{twin}", hasher.finish())
}

/// The modules as one, without their imports, comment lines and indents.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).map(str::trim);
    let is_code = |line: &&str| {
        !line.is_empty()
            && !["import ", "//", "/**", "* ", "*/"].iter().any(|it| line.starts_with(it))
    };
    lines.filter(is_code).flat_map(|line| [line.trim_start_matches("export "), "\n"]).collect()
}
