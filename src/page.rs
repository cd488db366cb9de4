//! One HTML file in which a pack can be played. Its parts are in `assets/page/`.

use std::collections::HashMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use crate::format::{PAGE_FIRST_LINE, PAGE_LAST_LINE, closed_rows};
use crate::level::{Board, Collection, Draft, Level, PublicCopy, Puzzle, limits};
use crate::picture::{
    Art, COLOURS, Canvas, FLOORS, Look, PictureError, Skin, Stamp, TILES, Theme, WallForm,
};
use crate::storage::stable_hash;

const STYLE: &str = include_str!("../assets/page/page.css");

/// Each module after those that it imports.
const MODULES: [&str; 23] = [
    include_str!("../assets/page/elements.js"),
    include_str!("../assets/page/pack.js"),
    include_str!("../assets/page/rules.js"),
    include_str!("../assets/page/game.js"),
    include_str!("../assets/page/routes.js"),
    include_str!("../assets/page/language.js"),
    include_str!("../assets/page/storage.js"),
    include_str!("../assets/page/players.js"),
    include_str!("../assets/page/progress.js"),
    include_str!("../assets/page/migration.js"),
    include_str!("../assets/page/attempts.js"),
    include_str!("../assets/page/sending.js"),
    include_str!("../assets/page/list.js"),
    include_str!("../assets/page/keys.js"),
    include_str!("../assets/page/camera.js"),
    include_str!("../assets/page/scene.js"),
    include_str!("../assets/page/sheet.js"),
    include_str!("../assets/page/view.js"),
    include_str!("../assets/page/playback.js"),
    include_str!("../assets/page/pointer.js"),
    include_str!("../assets/page/speech.js"),
    include_str!("../assets/page/table.js"),
    include_str!("../assets/page/main.js"),
];

/// These come first, but only for a pack that has rules beyond the classic ones.
const RULE_MODULES: [&str; 2] =
    [include_str!("../assets/page/rule_scene.js"), include_str!("../assets/page/rule_speech.js")];

const SKIN_MODULE: &str = include_str!("../assets/page/skin.js");
/// A skin with larger tiles is made smaller for the page.
const LARGEST_SKIN_TILE: usize = 128;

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
    /// Each level's index in the collection that the copy was made from.
    pub indices: Vec<usize>,
    /// The levels that cannot be played, by their indices in the collection that the copy was made from.
    pub drafts: Vec<(usize, Draft)>,
}

impl Page {
    /// If the copy has solutions, each level gets its best that is not a friend's.
    pub fn of(copy: &PublicCopy) -> Result<Self, PageError> {
        let Collection { title, author, notes, levels, .. } = &copy.collection;
        let mut pack = Collection::default();
        [pack.title, pack.author, pack.notes] = [title, author, notes].map(String::clone);
        let (mut indices, mut drafts) = (Vec::new(), Vec::new());
        for (level, &index) in levels.iter().zip(&copy.indices) {
            if let Err(draft) = Puzzle::new(&level.board) {
                drafts.push((index, draft));
                continue;
            }
            let [title, author, notes] =
                [&level.title, &level.author, &level.notes].map(String::clone);
            let solution = level.best_own_record().map(|it| it.to_string()).unwrap_or_default();
            indices.push(index);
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
            _ => Ok(Self { pack, indices, drafts }),
        }
    }

    /// Which levels have another number on the page, if any do. `number_of` gives an index's own.
    pub fn words_on_numbers(&self, number_of: impl Fn(usize) -> usize) -> Option<String> {
        const MAX_RUNS: usize = 4;
        let pairs = self.indices.iter().map(|&index| number_of(index)).zip(1..);
        let pairs: Vec<(usize, usize)> = pairs.filter(|(own, on_page)| own != on_page).collect();
        let runs = pairs.chunk_by(|a, b| a.0 + 1 == b.0).map(|run| match run {
            [first, .., last] => format!("{}–{} as {}–{}", first.0, last.0, first.1, last.1),
            _ => run.iter().map(|(own, on_page)| format!("{own} as {on_page}")).collect(),
        });
        let mut runs: Vec<String> = runs.take(MAX_RUNS + 1).collect();
        runs.iter_mut().skip(MAX_RUNS).for_each(|rest| *rest = "and so on".to_owned());
        let levels = if pairs.len() == 1 { "level" } else { "levels" };
        (!runs.is_empty()).then(|| format!("page shows your {levels} {}", runs.join(", ")))
    }

    pub fn html(&self, skin: Option<Arc<Skin>>) -> Result<String, PictureError> {
        let title = if self.pack.title.is_empty() { "Sokoban" } else { &self.pack.title };
        // With no `<`, no user's text can end the element that the data stands in.
        let [pack, levels] = self.data().map(|it| it.to_string().replace('<', "\\u003c"));
        let has_rules = self.pack.levels.iter().any(|level| !level.board.is_classic());
        let look = Look { skin, ..Look::default() };
        let (words, art) = (words(has_rules), art(&look, has_rules)?);
        let data = format!(r#"{{"pack":{pack},"levels":{levels},"words":{words},"art":{art}}}"#);
        // The template is cut at its `%` signs before any user's text is in it.
        let fill = |part: &'static str| match part {
            "title" => quick_xml::escape::escape(title).into_owned(),
            "style" => minified_css(STYLE),
            "data" => data.clone(),
            "script" => script(has_rules, look.skin.is_some()),
            markup => markup.to_owned(),
        };
        Ok(include_str!("../assets/page/page.html").split('%').map(fill).collect())
    }

    /// What the page knows of the pack, and of its levels.
    fn data(&self) -> [Value; 2] {
        let Collection { title, author, notes, levels, .. } = &self.pack;
        let mut twins: HashMap<&Board, usize> = HashMap::new();
        let levels = levels.iter().map(|level| {
            let (rows, rules) = closed_rows(&level.board);
            let twin = *twins.entry(&level.board).and_modify(|count| *count += 1).or_default();
            let mut fields = json!({"key": key_of(&rows, &rules, twin), "board": in_runs(&rows)});
            if !rules.is_empty() {
                fields["rules"] = rules.into();
            }
            let texts = [
                ("title", &*level.title, ""),
                ("author", self.pack.author_of(level), author),
                ("notes", &level.notes, ""),
                ("solution", &level.solution, ""),
            ];
            for (name, text, _) in texts.into_iter().filter(|(_, text, usual)| text != usual) {
                fields[name] = text.into();
            }
            fields
        });
        let pack = json!({"title": title, "author": author, "notes": notes, "firstLine": PAGE_FIRST_LINE, "lastLine": PAGE_LAST_LINE});
        [pack, levels.collect()]
    }
}

/// Only a page that `has_rules` beyond the classic ones carries their words.
fn words(has_rules: bool) -> Value {
    let rules = has_rules.then_some(include_str!("../assets/page/rule_words.json"));
    let tables = [include_str!("../assets/page/words.json")].into_iter().chain(rules);
    let tables = tables.filter_map(|it| serde_json::from_str::<Map<String, Value>>(it).ok());
    Value::Object(tables.flatten().collect())
}

/// The same for their art.
fn art(look: &Look, has_rules: bool) -> Result<Value, PictureError> {
    let floors = if has_rules { FLOORS.replacen("<svg", "<svg y='256'", 1) } else { String::new() };
    let colours = COLOURS.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
    Ok(json!({
        "tiles": minified_svg(if look.skin.is_some() { "" } else { TILES }) + &minified_svg(&floors),
        "skin": look.skin.as_ref().map(|skin| sheet_of(skin, look)).transpose()?,
        "rows": Art::rows_for(look, has_rules),
        "colours": colours,
        "light": minified_css(Theme::Light.style_sheet()),
        "dark": minified_css(Theme::Dark.style_sheet()),
    }))
}

/// What `skin.js` needs.
fn sheet_of(skin: &Skin, look: &Look) -> Result<Value, PictureError> {
    let png = Canvas::from(Art::new(skin.side().min(LARGEST_SKIN_TILE), look, false)).png([])?;
    Ok(json!({
        "url": format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)),
        "isPixelArt": skin.is_pixel_art,
        "walls": Vec::from_iter(WallForm::all().map(|form| form.0)),
        "firstWall": Stamp::of_wall(WallForm(0)).tile,
        "playerOnTarget": Stamp::player_on_target().tile,
    }))
}

/// Our own art without its comments and indents, and with quotes that JSON need not escape.
fn minified_svg(svg: &str) -> String {
    let parts = svg.split("<!--").filter_map(|part| part.rsplit("-->").next());
    parts.flat_map(str::lines).map(|line| line.trim().replace('"', "'")).collect()
}

fn minified_css(css: &str) -> String {
    minifier::css::minify(css).map_or(css.to_owned(), |it| it.to_string())
}

/// Players' browsers keep their progress under this, so no release may change it. `twin` counts
/// the earlier levels with the same board.
fn key_of(rows: &[String], rules: &[String], twin: usize) -> String {
    format!("{}.{twin}", stable_hash([rows, rules].concat().join("\n").as_bytes()))
}

/// Rows parted by `|`. A capital is a run of walls and a small letter one of floor, as long as its
/// place in the alphabet.
fn in_runs(rows: &[String]) -> String {
    let text = rows.join("|");
    let runs = text.as_bytes().chunk_by(|a, b| a == b && b"# ".contains(a));
    let sign = |run: &[u8]| match run[0] {
        b'#' => b'A' + run.len() as u8 - 1,
        b' ' => b'a' + run.len() as u8 - 1,
        other => other,
    };
    runs.flat_map(|run| run.chunks(26)).map(|run| char::from(sign(run))).collect()
}

/// The modules as one, without their imports, comments and spaces.
fn script(has_rules: bool, has_skin: bool) -> String {
    let modules = RULE_MODULES.into_iter().filter(|_| has_rules);
    let modules = modules.chain(has_skin.then_some(SKIN_MODULE)).chain(MODULES);
    let lines = modules.flat_map(str::lines).filter(|it| !it.starts_with("import "));
    let joined: String =
        lines.flat_map(|line| [line.trim_start_matches("export "), "\n"]).collect();
    minifier::js::minify(&joined).map_or(joined.clone(), |it| it.to_string())
}
