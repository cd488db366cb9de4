//! The folder that a game loads.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use boxwright::internal::{
    Choice, Dialog, Editor, Export, FileCommand, Included, Question, Reply, Risk, SkinCommand,
};
use boxwright::{Board, Floor, Game, Position};
use image::{RgbaImage, imageops};
use serde_json::{Value, json};
use tempfile::tempdir;
use tiled::{Loader, Map, PropertyValue};

use crate::skins::flat_skin;
use crate::support::app::Window;
use crate::support::program::run_in;
use crate::support::{
    at, cells, exported, files_in, opened, perform, project_file, read_file, risks,
};

const NUDGE: &str = r########"(version: 3, title: "Pack", author: "Bo", data: {"world": "1"}, levels: [
    (title: "Nudge", rows: ["######--", "#@-$.#--", "######--"]),
    (title: "Later", unpublished: true, rows: ["@$"]),
])"########;

fn bundle(folder: &Path, text: &str, flags: &str) -> Value {
    let run = run_in(folder, &format!("bundle - out {flags}"), text);
    assert_eq!(run.status, 0, "{}", run.errors);
    serde_json::from_slice(&fs::read(folder.join("out/levels.json")).unwrap()).unwrap()
}

fn map_in(folder: &Path, number: usize) -> Map {
    Loader::new().load_tmx_map(folder.join(format!("out/{number:03}.tmx"))).unwrap()
}

fn text(value: &str) -> PropertyValue {
    PropertyValue::StringValue(value.to_owned())
}

#[test]
fn the_index_has_the_par_and_the_outside_and_a_solution_only_on_request() {
    let folder = tempdir().unwrap();
    let mut index = bundle(folder.path(), NUDGE, "");
    let rated = &run_in(folder.path(), "rate - --json --level 1", NUDGE).json()[0];
    let mut level = json!({"title": "Nudge", "author": "Bo", "notes": "", "data": {}, "map": "001.tmx",
        "width": 8, "height": 3, "rows": ["######  ", "#@-$.#  ", "######  "],
        "moves": 2, "pushes": 1, "is_shortest": true, "difficulty": rated["difficulty"]});
    let pack = json!({"title": "Pack", "author": "Bo", "notes": "", "data": {"world": "1"}, "levels": [level]});
    assert_eq!(index, pack);
    assert!(files_in(&folder.path().join("out")).keys().eq([
        "001.tmx",
        "levels.json",
        "tiles.png"
    ]));
    assert!(!map_in(folder.path(), 1).properties.contains_key("solution"));
    index = bundle(folder.path(), NUDGE, "--solutions --force");
    level["solution"] = json!("rR");
    assert_eq!(index["levels"][0], level);
}

fn kind_of(board: &Board, cell: Position) -> &'static str {
    match board.floor(cell) {
        _ if board.is_wall(cell) => "wall",
        Floor::Ice => "ice",
        Floor::Hole => "hole",
        Floor::Arrow(_) => "arrow",
        Floor::Plate(_) => "plate",
        Floor::Door(_) => "door",
        _ => "floor",
    }
}

/// Checks a map against its board and its `rows`, and draws it as a game would.
fn drawn(map: &Map, tiles: &RgbaImage, board: &Board, rows: &Value) -> RgbaImage {
    let (side, columns) = (map.tile_width, map.tilesets()[0].columns);
    let mut picture = RgbaImage::new(map.width * side, map.height * side);
    let mut draw = |id: u32, cell: Position| {
        let tile = imageops::crop_imm(tiles, id % columns * side, id / columns * side, side, side);
        let [x, y] = [cell.column, cell.row].map(|it| it as i64 * i64::from(side));
        imageops::overlay(&mut picture, &*tile, x, y);
    };
    let layer = |name: &str| map.layers().find(|it| it.name == name).unwrap();
    let ground = layer("ground").as_tile_layer().unwrap();
    for cell in cells(board) {
        let tile = ground.get_tile(cell.column as i32, cell.row as i32);
        assert_eq!(
            tile.is_none(),
            rows[cell.row].as_str().unwrap().as_bytes()[cell.column] == b' '
        );
        if let Some(tile) = tile {
            assert_eq!(tile.get_tile().unwrap().properties["kind"], text(kind_of(board, cell)));
            draw(tile.id(), cell);
        }
    }
    let mut pieces = Vec::new();
    for object in layer("pieces").as_object_layer().unwrap().objects() {
        let cell = at(object.y as usize / side as usize - 1, object.x as usize / side as usize);
        let colour = match object.properties.get("colour") {
            Some(&PropertyValue::IntValue(colour)) => Some(colour as u16),
            _ => None,
        };
        pieces.push((object.name.clone(), cell, colour));
        draw(object.get_tile().unwrap().id(), cell);
    }
    let targets = board.targets().map(|it| ("target", it, board.target_colour(it)));
    let boxes = board.boxes().map(|it| ("box", it, board.box_colour(it)));
    let expected = targets.chain(boxes).chain(board.player().map(|it| ("player", it, None)));
    let expected =
        expected.map(|(name, cell, it)| (name.to_owned(), cell, it.filter(|&it| it > 0)));
    assert_eq!(pieces, Vec::from_iter(expected));
    picture
}

#[test]
fn the_maps_of_the_examples_are_their_levels_and_look_as_their_pictures_do() {
    for (name, skin) in [("first-steps", ""), ("rules", ""), ("rules", "--skin skin.png")] {
        let (folder, path) = (tempdir().unwrap(), project_file(&format!("levels/{name}.ron")));
        let (folder, source) = (folder.path(), fs::read_to_string(&path).unwrap());
        flat_skin(4, 4).save(folder.join("skin.png")).unwrap();
        let index = bundle(folder, &source, &format!("--tile 16 --solutions --time 0 {skin}"));
        let open = |name: &str| image::open(folder.join(name)).unwrap().into_rgba8();
        for (number, level) in (1..).zip(&read_file(&path).collection.levels) {
            let (entry, map) = (&index["levels"][number - 1], map_in(folder, number));
            let mut game = Game::new(level.board.clone()).unwrap();
            game.replay(entry["solution"].as_str().unwrap()).unwrap();
            assert!(game.is_won() && entry["moves"] == game.moves().len());
            assert_eq!(map.properties["moves"], PropertyValue::IntValue(game.moves().len() as i32));
            run_in(
                folder,
                &format!("render - level.png --tile 16 --level {number} {skin}"),
                &source,
            );
            let own = drawn(&map, &open("out/tiles.png"), &level.board, &entry["rows"]);
            let expected = open("level.png");
            let worst = own.iter().zip(expected.iter()).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(
                own.dimensions() == expected.dimensions() && worst < Some(6),
                "{name} {number}: {worst:?}"
            );
        }
    }
}

#[test]
fn the_tileset_has_each_floor_in_sight_and_a_clean_sprite_for_each_state() {
    let folder = tempdir().unwrap();
    let level = r#"(version: 4, levels: [(rows: ["@$-.-"], tiles: ["-~->o"])])"#;
    bundle(folder.path(), level, "--tile 16");
    let (map, tiles) = (map_in(folder.path(), 1), image::open(folder.path().join("out/tiles.png")));
    let (tileset, tiles) = (&map.tilesets()[0], tiles.unwrap());
    let pixels = |id: u32| tiles.crop_imm(id % 8 * 16, id / 8 * 16, 16, 16).into_bytes();
    let all = |name: &str, value: &str| -> Vec<Vec<u8>> {
        let own = tileset.tiles().filter(|it| it.1.properties.get(name) == Some(&text(value)));
        own.map(|(id, _)| pixels(id)).collect()
    };
    for (name, count) in [("player", 4), ("box", 1), ("box_on_target", 1), ("filled_hole", 1)] {
        assert_eq!(all("sprite", name).len(), count, "{name}");
    }
    let colours = |tile: &[u8]| BTreeSet::from_iter(tile.chunks(4)).len();
    assert!(colours(&all("kind", "arrow")[0]) > colours(&all("kind", "floor")[0]));
    let pieces = map.get_layer(1).unwrap().as_object_layer().unwrap();
    let on_ice = pieces.objects().find(|it| it.name == "box").unwrap().get_tile().unwrap().id();
    assert!(pixels(on_ice) != all("sprite", "box")[0]);
}

#[test]
fn the_bytes_are_the_same_whatever_the_threads_and_from_the_window() {
    let source = fs::read_to_string(project_file("levels/first-steps.ron")).unwrap();
    let (folder, _, mut editor) = opened("pack.ron", &source);
    let path = |name: &str| folder.path().join(name);
    exported(&mut editor, Export::Bundle, &path("window"));
    for threads in [1, 3] {
        run_in(folder.path(), &format!("bundle pack.ron out{threads} --threads {threads}"), "");
        assert!(files_in(&path(&format!("out{threads}"))) == files_in(&path("window")));
    }
    assert_eq!(files_in(&path("window")).len(), 14);
}

#[test]
fn text_stays_text_and_names_no_file() {
    let folder = tempdir().unwrap();
    let odd = "../<a b=\"c\">&amp; ']]>\\ 秘密";
    let notes = format!("{odd}\n\ttwo  lines");
    let data = BTreeMap::from([("moves", "mine"), ("data.moves", "too"), (odd, odd)]);
    let level = json!({"title": odd, "notes": notes, "data": data, "rows": ["@$."]});
    let index = bundle(folder.path(), &json!({"version": 2, "levels": [level]}).to_string(), "");
    assert!(["title", "notes", "data"].iter().all(|key| index["levels"][0][key] == level[key]));
    let properties = map_in(folder.path(), 1).properties;
    for (name, value) in [
        ("title", odd),
        ("notes", &notes),
        (odd, odd),
        ("data.moves", "mine"),
        ("data.data.moves", "too"),
    ] {
        assert_eq!(properties[name], text(value));
    }
    assert_eq!(properties["moves"], PropertyValue::IntValue(1));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_level_without_a_solution_fails_as_in_check_and_nothing_is_written() {
    let folder = tempdir().unwrap();
    for (rows, flags, status) in
        [("@$-", "", 1), ("$@.", "", 1), ("@$?.", "", 1), ("@$.$.", "--time 0", 3)]
    {
        let text =
            json!({"version": 1, "levels": [{"rows": ["@$."], "solution": "R"}, {"rows": [rows]}]});
        let [check, run] = ["check -", "bundle - out"]
            .map(|command| run_in(folder.path(), &format!("{command} {flags}"), &text.to_string()));
        assert_eq!((check.status, run.status), (status, status), "{rows}: {}", run.errors);
        assert!(
            run.errors.contains("level 2") && !folder.path().join("out").exists(),
            "{}",
            run.errors
        );
    }
}

#[test]
fn files_are_replaced_only_by_force_none_is_deleted_and_an_input_stays() {
    let folder = tempdir().unwrap();
    let (out, status) =
        (folder.path().join("out"), |line: &str| run_in(folder.path(), line, NUDGE).status);
    fs::create_dir(&out).unwrap();
    for name in ["tiles.png", "002.tmx"] {
        fs::write(out.join(name), "mine").unwrap();
    }
    let before = files_in(&out);
    assert!(status("bundle - out") == 1 && files_in(&out) == before);
    fs::create_dir(out.join("levels.json")).unwrap();
    let run = run_in(folder.path(), "bundle - out --force", NUDGE);
    assert!(run.errors.contains("levels.json is no file") && !out.join("001.tmx").exists());
    fs::remove_dir(out.join("levels.json")).unwrap();
    let run = run_in(folder.path(), "bundle - out --force", NUDGE);
    assert!(run.status == 0 && run.errors.contains("also has 002.tmx"), "{}", run.errors);
    let after = files_in(&out);
    assert!(after["002.tmx"] == b"mine" && after["tiles.png"] != b"mine");
    assert_eq!(status("convert - out/levels.json --force"), 0);
    let before = files_in(&out);
    assert!(status("bundle out/levels.json out --force") == 1 && files_in(&out) == before);
}

#[test]
fn the_window_asks_before_it_replaces_a_bundle_and_never_replaces_its_skin() {
    let (folder, _, mut editor) = opened("pack.ron", NUDGE);
    let out = folder.path().join("out");
    let export = |editor: &mut Editor| {
        let chosen = Reply::FileChosen(vec![out.clone()]);
        perform(
            editor,
            [
                FileCommand::Export(Export::Bundle).into(),
                Reply::Answer(Choice::Yes).into(),
                chosen.into(),
            ],
        );
    };
    export(&mut editor);
    let first = files_in(&out);
    fs::write(out.join("001.tmx"), "mine").unwrap();
    export(&mut editor);
    assert!(matches!(risks(&mut editor)[..], [Risk::Files { count: 3, .. }]));
    assert_eq!(files_in(&out)["001.tmx"], b"mine");
    perform(&mut editor, [Reply::Answer(Choice::Yes).into()]);
    assert!(files_in(&out) == first);
    flat_skin(4, 4).save(out.join("tiles.png")).unwrap();
    perform(&mut editor, [SkinCommand::Use(out.join("tiles.png")).into()]);
    export(&mut editor);
    let Some(Dialog::File(Question::Notice { text, .. })) = editor.dialog() else { panic!() };
    assert!(text.contains("it is the skin"), "{text}");
}

#[test]
fn leave_to_include_solutions_does_not_pass_to_another_kind_of_export() {
    let mut window = Window::new();
    window.ctrl(egui::Key::E);
    for name in ["Bundle for a game", "With each level's best solution", "Level file"] {
        window.click(name);
    }
    let Some(Dialog::File(Question::Export(form))) =
        window.harness.state_mut().editor_mut().dialog()
    else {
        panic!()
    };
    assert_eq!(form.options.solutions, Included::None);
}

#[test]
fn convert_names_the_command_that_writes_such_a_file() {
    let folder = tempdir().unwrap();
    for (name, command) in
        [("a.tmx", "bundle"), ("a.HTML", "page"), ("a.png", "render"), ("a.gif", "render")]
    {
        let run = run_in(folder.path(), &format!("convert - {name}"), NUDGE);
        assert!(
            run.status != 0 && run.errors.contains(&format!("boxwright {command}")),
            "{}",
            run.errors
        );
        assert!(!folder.path().join(name).exists());
        assert_eq!(run_in(folder.path(), &format!("convert - {name} --to xsb"), NUDGE).status, 0);
    }
}
