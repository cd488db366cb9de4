//! Somebody's own art, in pictures and in the window.

use std::fs;
use std::path::Path;

use boxwright::internal::{Choice, Dialog, Editor, Export, Question, Reply, SkinCommand, Theme};
use egui::Key;
use image::{ImageFormat, Rgba, RgbaImage};
use tempfile::{TempDir, tempdir};

use crate::support::app::Window;
use crate::support::program::run_in;
use crate::support::{exported, opened, perform, wait_until};

const LEVEL: &str = "#####\n#@$.#\n##*-#\n##-##\n#####\n";
const SIDE: u32 = 8;

/// That of the tile in this column and row.
fn colour(column: u32, row: u32) -> Rgba<u8> {
    Rgba([40 + 30 * column as u8, 40 + 20 * row as u8, 200, 255])
}

/// Each tile is of its own colour, and the box has the floor painted round it.
pub fn flat_skin(columns: u32, rows: u32) -> RgbaImage {
    RgbaImage::from_fn(columns * SIDE, rows * SIDE, |x, y| {
        let is_rim = [x, y].iter().any(|it| !(2..SIDE - 2).contains(&(it % SIDE)));
        match (x / SIDE, y / SIDE) {
            (2, 0) if is_rim => colour(0, 0),
            (column, row) => colour(column, row),
        }
    })
}

fn folder_with_skin() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.xsb"), LEVEL).unwrap();
    flat_skin(4, 4).save(folder.path().join("skin.png")).unwrap();
    folder
}

fn rendered(folder: &Path, arguments: &str) -> RgbaImage {
    let run = run_in(folder, &format!("render {arguments} out.png"), "");
    assert_eq!(run.status, 0, "{}", run.errors);
    image::open(folder.join("out.png")).unwrap().into_rgba8()
}

#[test]
fn each_cell_has_its_tile_and_each_quarter_of_a_wall_is_joined_as_its_sides_are() {
    let folder = folder_with_skin();
    let picture = rendered(folder.path(), "a.xsb --skin skin.png --tile 8");
    let (across, down, all_sides, alone, cap) = ((1, 2), (0, 3), (0, 2), (1, 3), (2, 2));
    for ((x, y), (column, row)) in [
        ((12, 12), (1, 0)),
        ((20, 12), (2, 0)),
        ((28, 12), (0, 1)),
        ((20, 20), (2, 1)),
        ((28, 20), (0, 0)),
        ((1, 1), alone),
        ((6, 1), across),
        ((1, 6), down),
        ((6, 6), all_sides),
        ((6, 22), cap),
        ((9, 25), cap),
    ] {
        assert_eq!(picture[(x, y)], colour(column, row), "at {x}, {y}");
    }
}

#[test]
fn a_small_mark_in_the_middle_of_the_cap_is_drawn_where_four_walls_meet() {
    let (folder, mark) = (folder_with_skin(), Rgba([255, 0, 0, 255]));
    let mut skin = flat_skin(4, 4);
    let cap = RgbaImage::from_fn(8, 8, |x, y| if (x, y) == (4, 4) { mark } else { colour(0, 2) });
    image::imageops::replace(&mut skin, &cap, 16, 16);
    skin.save(folder.path().join("skin.png")).unwrap();
    let picture = rendered(folder.path(), "a.xsb --skin skin.png --tile 8");
    let marks = picture.enumerate_pixels().filter(|it| *it.2 == mark).map(|it| (it.0, it.1));
    assert_eq!(Vec::from_iter(marks), [(8, 24), (8, 32), (32, 32)]);
}

#[test]
fn further_tiles_and_the_kind_of_file_change_nothing() {
    let folder = folder_with_skin();
    let expected = rendered(folder.path(), "a.xsb --skin skin.png");
    for (columns, rows, format) in
        [(4, 8, ImageFormat::Bmp), (6, 8, ImageFormat::Png), (7, 10, ImageFormat::Bmp)]
    {
        flat_skin(columns, rows).save_with_format(folder.path().join("other"), format).unwrap();
        assert!(rendered(folder.path(), "a.xsb --skin other") == expected, "{columns}×{rows}");
    }
}

#[test]
fn pixel_art_stays_crisp_and_painted_art_smooth() {
    let folder = folder_with_skin();
    let painted = RgbaImage::from_fn(64, 64, |x, y| Rgba([4 * x as u8, 4 * y as u8, 0, 255]));
    painted.save(folder.path().join("painted.png")).unwrap();
    for (name, own) in [("skin.png", flat_skin(4, 4)), ("painted.png", painted)] {
        let picture = rendered(folder.path(), &format!("a.xsb --skin {name} --tile 37"));
        let is_crisp = picture.pixels().all(|pixel| own.pixels().any(|it| it == pixel));
        assert_eq!(is_crisp, name == "skin.png");
    }
}

#[test]
fn the_floor_that_is_painted_round_a_box_does_not_hide_a_special_one() {
    let folder = folder_with_skin();
    let level = r#"(version: 4, levels: [(rows: ["@$-."], tiles: ["-~~-"])])"#;
    fs::write(folder.path().join("ice.ron"), level).unwrap();
    let picture = rendered(folder.path(), "ice.ron --skin skin.png --tile 32");
    assert_eq!(picture[(48, 16)], colour(2, 0));
    assert!(picture[(60, 28)] == picture[(92, 28)] && picture[(60, 28)] != colour(0, 0));
}

#[test]
fn what_is_no_skin_is_refused_with_the_layout_and_nothing_is_written() {
    let folder = folder_with_skin();
    let path = |name: &str| folder.path().join(name);
    let whole = fs::read(path("skin.png")).unwrap();
    fs::write(path("cut.png"), &whole[..whole.len() / 2]).unwrap();
    fs::write(path("long.png"), vec![0; (16 << 20) + 1]).unwrap();
    for (name, width, height) in
        [("strip.png", 287, 69), ("wide.png", 4100, 4), ("blank.png", 32, 32)]
    {
        RgbaImage::new(width, height).save(path(name)).unwrap();
    }
    image::RgbImage::new(32, 32).save(path("black.png")).unwrap();
    for (name, words) in [
        ("a.xsb", "no PNG or BMP"),
        ("cut.png", "damaged"),
        ("long.png", "16 MiB"),
        ("wide.png", "4096 pixels"),
        ("strip.png", "287×69"),
        ("blank.png", "transparent"),
        ("black.png", "box cannot be told"),
    ] {
        for (command, output) in [("render", "out.png"), ("page", "out.html"), ("bundle", "out")] {
            let run = run_in(folder.path(), &format!("{command} a.xsb {output} --skin {name}"), "");
            assert!(run.status == 1 && !path(output).exists(), "{command} {name}");
            assert!(
                run.errors.contains(words) && run.errors.contains("square tiles"),
                "{}",
                run.errors
            );
        }
    }
}

#[test]
fn no_command_writes_over_its_skin() {
    let folder = folder_with_skin();
    let skin = fs::read(folder.path().join("skin.png")).unwrap();
    for (name, line) in [
        ("skin.png", "render a.xsb ./skin.png"),
        ("skin.html", "page a.xsb skin.html"),
        ("tiles.png", "bundle a.xsb . --force"),
    ] {
        fs::write(folder.path().join(name), &skin).unwrap();
        let run = run_in(folder.path(), &format!("{line} --skin {name}"), "");
        assert!(run.status == 1 && run.errors.contains("it is the skin"), "{}", run.errors);
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), skin);
    }
}

fn poll_until(editor: &mut Editor, holds: impl Fn(&Editor) -> bool) {
    wait_until("the skin", || {
        editor.poll();
        holds(editor)
    });
}

#[test]
fn the_window_follows_the_file_keeps_the_last_good_art_and_notes_a_missing_one() {
    let (folder, _, mut editor) = opened("a.xsb", LEVEL);
    let path = folder.path().join("mine.png");
    let chosen = Reply::FileChosen(vec![path.clone()]);
    perform(&mut editor, [SkinCommand::SaveBuiltIn(Theme::Light).into(), chosen.into()]);
    let side = |editor: &Editor| editor.skin.skin().map(|it| it.side());
    assert_eq!(side(&editor), Some(64));
    flat_skin(4, 4).save(&path).unwrap();
    poll_until(&mut editor, |it| side(it) == Some(8));
    fs::write(&path, "half written").unwrap();
    poll_until(&mut editor, |it| it.skin.fault.is_some());
    assert_eq!(side(&editor), Some(8));
    fs::remove_file(&path).unwrap();
    poll_until(&mut editor, |it| side(it).is_none());
    assert!(editor.message().contains("mine.png is missing"));
    flat_skin(4, 8).save(&path).unwrap();
    poll_until(&mut editor, |it| side(it) == Some(8) && it.skin.fault.is_none());
}

#[test]
fn a_picture_that_is_no_skin_leaves_the_one_in_use() {
    let (folder, level, mut editor) = opened("a.xsb", LEVEL);
    let path = folder.path().join("skin.png");
    flat_skin(4, 4).save(&path).unwrap();
    perform(&mut editor, [path.clone(), level].map(|it| SkinCommand::Use(it).into()));
    let Some(Dialog::File(Question::Notice { text, .. })) = editor.dialog() else { panic!() };
    assert!(text.contains("square tiles") && editor.skin.path() == Some(&path));
}

#[test]
fn a_skin_goes_out_only_if_that_is_chosen_and_no_export_replaces_it() {
    let (folder, _, mut editor) = opened("a.xsb", LEVEL);
    let path = |name: &str| folder.path().join(name);
    let all = |editor: &mut Editor| {
        [(Export::Png, "a.png"), (Export::Sheet, "b.png"), (Export::Page, "a.html")]
            .map(|(export, name)| exported(editor, export, &path(name)).unwrap())
    };
    let without = all(&mut editor);
    flat_skin(4, 4).save(path("skin.png")).unwrap();
    let skin = fs::read(path("skin.png")).ok();
    perform(&mut editor, [SkinCommand::Use(path("skin.png")).into()]);
    assert!(all(&mut editor) == without);
    assert!(exported(&mut editor, Export::Png, &path("skin.png")) == skin);

    let mut window = Window::open(Some(path("a.xsb")), crate::support::budget(2));
    window.apply(SkinCommand::Use(path("skin.png")));
    window.settle();
    window.ctrl(Key::E);
    window.click("Picture of this level");
    window.click("In the skin skin.png");
    window.apply(Reply::Answer(Choice::Yes));
    window.retype(path("chosen.png").to_str().unwrap());
    window.press(&[Key::Enter]);
    window.settle();
    let chosen = image::open(path("chosen.png")).unwrap().into_rgba8();
    assert!(chosen == rendered(folder.path(), "a.xsb --skin skin.png"));
}
