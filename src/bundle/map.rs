//! A level as a map of the Tiled editor.

use super::entry::Entry;
use super::tileset::{self, Layer, Tileset, cells_of};
use crate::level::Board;

/// A game's data whose key is one of these gets this before it.
const OWN_NAMES: [&str; 9] =
    ["title", "author", "notes", "win", "moves", "pushes", "is_shortest", "difficulty", "solution"];
const DATA_PREFIX: &str = "data.";

pub fn write(entry: &Entry<'_>, board: &Board, tileset: &Tileset) -> String {
    let (Entry { width, height, .. }, side) = (entry, tileset.side());
    let (size, tile) = (
        format!(r#"width="{width}" height="{height}""#),
        format!(r#"tilewidth="{side}" tileheight="{side}""#),
    );
    let (columns, rows) = (tileset.columns(), tileset.rows());
    let tiles = tileset.described().map(|(id, properties)| {
        let kind = |name: &str| if name == "colour" { "int" } else { "" };
        let properties: String =
            properties.iter().map(|(name, value)| property(name, kind(name), value)).collect();
        format!("  <tile id=\"{id}\"><properties>{properties}</properties></tile>\n")
    });
    let objects = objects(board, tileset);
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} {tile} infinite="0" nextlayerid="3" nextobjectid="{next}">
 <properties>
  {properties}
 </properties>
 <tileset firstgid="1" name="tiles" {tile} tilecount="{count}" columns="{columns}">
  <image source="{file}" width="{image_width}" height="{image_height}"/>
{tiles} </tileset>
 <layer id="1" name="ground" {size}>
  <data encoding="csv">
{ground}
</data>
 </layer>
 <objectgroup id="2" name="pieces" draworder="index">
  {objects}
 </objectgroup>
</map>
"#,
        next = objects.len() + 1,
        properties = properties(entry).join("\n  "),
        count = columns * rows,
        file = tileset::FILE,
        image_width = columns * side,
        image_height = rows * side,
        tiles = String::from_iter(tiles),
        ground = ground(board, tileset),
        objects = objects.join("\n  "),
    )
}

/// Tiled counts tiles from 1, and 0 is none.
fn ground(board: &Board, tileset: &Tileset) -> String {
    let mut numbers = vec!["0".to_owned(); board.cells().len()];
    for at in cells_of(board, Layer::Ground) {
        let number = tileset.number_of(board, at, Layer::Ground).map_or(0, |it| it + 1);
        numbers[board.index(at)] = number.to_string();
    }
    Vec::from_iter(numbers.chunks(board.columns()).map(|row| row.join(","))).join(",\n")
}

/// The targets come first, so that they are drawn under the rest.
fn objects(board: &Board, tileset: &Tileset) -> Vec<String> {
    let layers = [Layer::Target, Layer::Piece].into_iter();
    let pieces =
        layers.flat_map(|layer| cells_of(board, layer).into_iter().map(move |at| (layer, at)));
    let (side, mut objects) = (tileset.side(), Vec::new());
    for (id, (layer, at)) in (1..).zip(pieces) {
        let (name, colour) = match layer {
            Layer::Target => ("target", board.target_colour(at)),
            _ if board.has_box(at) => ("box", board.box_colour(at)),
            _ => ("player", None),
        };
        let end = match colour {
            None | Some(0) => "/>".to_owned(),
            Some(colour) => {
                format!(
                    "><properties>{}</properties></object>",
                    property("colour", "int", &colour.to_string())
                )
            }
        };
        let gid = tileset.number_of(board, at, layer).map_or(0, |it| it + 1);
        // A tile object stands on its bottom edge.
        let (x, y) = (at.column * side, (at.row + 1) * side);
        objects.push(format!(
            r#"<object id="{id}" name="{name}" gid="{gid}" x="{x}" y="{y}" width="{side}" height="{side}"{end}"#
        ));
    }
    objects
}

fn properties(entry: &Entry<'_>) -> Vec<String> {
    let text = |it: &str| Some(("", it.to_owned()));
    // In the order of `OWN_NAMES`.
    let own = [
        text(entry.title),
        text(entry.author),
        text(entry.notes),
        text(entry.win).filter(|_| !entry.win.is_empty()),
        Some(("int", entry.moves.to_string())),
        Some(("int", entry.pushes.to_string())),
        Some(("bool", entry.is_shortest.to_string())),
        entry.difficulty.map(|it| ("float", it.to_string())),
        entry.solution.as_deref().and_then(text),
    ];
    let own = OWN_NAMES.into_iter().zip(own);
    let own = own.filter_map(|(name, it)| it.map(|(kind, value)| property(name, kind, &value)));
    let data = entry.data.iter().map(|(key, value)| {
        // A key that has the prefix already gets another, so no two names are the same.
        let is_taken = OWN_NAMES.contains(&key.trim_start_matches(DATA_PREFIX));
        property(&format!("{}{key}", if is_taken { DATA_PREFIX } else { "" }), "", value)
    });
    own.chain(data).collect()
}

/// With no `kind` it is text.
fn property(name: &str, kind: &str, value: &str) -> String {
    let kind = if kind.is_empty() { String::new() } else { format!(r#" type="{kind}""#) };
    format!(r#"<property name="{}"{kind} value="{}"/>"#, attribute(name), attribute(value))
}

/// A reader would turn a bare line end or tab into a space, and XML has no way to write the other controls.
fn attribute(text: &str) -> String {
    let sign = |sign: char| match sign {
        '\t' | '\n' | '\r' | '\u{85}' | '\u{2028}' => format!("&#{};", u32::from(sign)),
        '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => char::REPLACEMENT_CHARACTER.into(),
        _ => sign.into(),
    };
    quick_xml::escape::escape(text).chars().map(sign).collect()
}
