//! Assembling and publishing a pack.

use std::fs;

use boxwright::Format;
use boxwright::internal::{
    Choice, ClipboardCommand, Command, EditCommand, Editor, Field, FileCommand, Input,
    LevelsCommand, Reply, Request, Risk, Tool,
};
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::support::app::Window;
use crate::support::{
    CORNER, at, budget, drag, editor_with, opened, perform, read_file, risks, ron, rows, save_as,
    settle,
};

fn lettered(letters: &str) -> String {
    letters
        .chars()
        .enumerate()
        .map(|(index, title)| format!("; {title}\n#@{}$.#\n\n", " ".repeat(index)))
        .collect()
}

fn order(editor: &Editor) -> String {
    let document = &editor.tab().document;
    let titles = document.entries().iter().map(|entry| &entry.level.title).enumerate();
    titles
        .map(
            |(index, title)| {
                if document.is_selected(index) { title.to_uppercase() } else { title.clone() }
            },
        )
        .collect()
}

#[test]
fn several_levels_are_moved_copied_and_deleted_together() {
    let (_folder, _, mut editor) = opened("pack.xsb", &lettered("abcef"));
    for (command, expected) in [
        (Command::from(LevelsCommand::Pick(2)), "AbCef"),
        (LevelsCommand::Move { from: 2, to: 3 }.into(), "beACf"),
        (LevelsCommand::MoveUp.into(), "bACef"),
        (LevelsCommand::Duplicate.into(), "bacACef"),
        (LevelsCommand::PickUpTo(1).into(), "bACAcef"),
        (LevelsCommand::Pick(2).into(), "bAcAcef"),
        (ClipboardCommand::Copy.into(), "bAcAcef"),
        (LevelsCommand::Delete.into(), "bCcef"),
        (Input::Undo.into(), "bacAcef"),
    ] {
        editor.apply(command);
        assert_eq!(order(&editor), expected);
    }
    assert!(
        matches!(&editor.take_requests()[..], [Request::Copy(text)] if text.matches("Title: a").count() == 2)
    );
}

#[test]
fn added_levels_keep_their_authors_and_the_rest_of_the_file_stays() {
    let own = format!("Author: Host\n\n{}", lettered("a"));
    let (folder, path, mut editor) = opened("pack.xsb", &own);
    let guests = ["10.xsb", "9.txt", "empty.txt"].map(|name| folder.path().join(name));
    for (guest, text) in
        guests.iter().zip(["Copyright: Guest\n\n#@$ .#\n", "; Nine\n#@$  .#\nAuthor: Other\n", ""])
    {
        fs::write(guest, text).unwrap();
    }
    perform(
        &mut editor,
        [FileCommand::AddFromFiles.into(), Reply::FileChosen(guests.to_vec()).into()],
    );
    assert!(editor.is_asking(), "the empty file is named");
    perform(&mut editor, [Reply::Answer(Choice::Yes).into(), FileCommand::Save.into()]);
    let levels = read_file(&path).collection.levels;
    assert!(levels.iter().map(|it| [&it.title, &it.author]).eq([
        ["a", ""],
        ["Nine", "Other"],
        ["10", "Guest"]
    ]));
    let credit = "Comment:\nSome levels are borrowed from 9.txt.\n\nSome levels are borrowed from 10.xsb by Guest.\nCopyright: Guest\n(End of that collection's notice.)\nComment-End:\n";
    assert!(fs::read_to_string(path).unwrap().replacen(credit, "", 1).starts_with(&own));
}

#[test]
fn in_ron_only_a_changed_level_gains_the_solvers_solution() {
    let text = "(version: 1, levels: [\n  (rows: [\"@$.\"]), // mine\n  (rows: [\"@-$.-\"]),\n])\n";
    let (_folder, path, mut editor) = opened("pack.ron", text);
    perform(&mut editor, [LevelsCommand::Next.into(), FileCommand::Save.into()]);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    perform(
        &mut editor,
        [
            LevelsCommand::WriteLevelText(Field::Title, "Two".to_owned()).into(),
            FileCommand::Save.into(),
            FileCommand::Save.into(),
        ],
    );
    assert!(
        fs::read_to_string(&path)
            .unwrap()
            .contains("  (rows: [\"@$.\"]), // mine\n  (title: \"Two\", rows")
    );
    assert!(read_file(&path).collection.levels.iter().map(|it| &it.solution).eq(["", "rR"]));
}

#[test]
fn save_as_goes_by_the_extension_and_asks_before_it_loses_anything() {
    let (folder, _, mut editor) = opened("pack.xsb", &lettered("ab"));
    for (name, format) in [
        ("a.slc", Format::Slc),
        ("a.json", Format::Json),
        ("a.SOK", Format::Xsb),
        ("a.ron", Format::Ron),
    ] {
        save_as(&mut editor, &folder.path().join(name));
        assert_eq!(
            (read_file(&folder.path().join(name)).format, editor.tab().name()),
            (format, name.to_owned())
        );
    }
    save_as(&mut editor, &folder.path().join("a.grid"));
    assert!(matches!(&risks(&mut editor)[..], [Risk::LeftOut(text)] if text.contains("titles")));
}

#[test]
fn code_with_levels_in_it_is_not_saved_over() {
    let (_folder, _, mut editor) = opened("game.js", "const level = ['#####', '#@$.#', '#####'];");
    editor.apply(FileCommand::Save);
    assert!(matches!(editor.take_requests()[..], [Request::ChooseFile(_)]));
}

#[test]
fn tidying_wraps_one_wall_round_the_floor() {
    for (before, after) in [
        ("@$.", "##### #@$.# #####"),
        ("####### ####### ##@$.## ##-#### ####--#", "##### #@$.# #-### ###--"),
        ("*------ --###-- -#@$.#- --###--", "*----- -##### -#@$.# -#####"),
    ] {
        let mut editor = editor_with(before);
        editor.apply(EditCommand::TidyWalls);
        assert_eq!(rows(editor.tab().board()), after);
    }
}

#[test]
fn a_leak_is_shown_until_it_is_closed() {
    let leaks = |editor: &mut Editor| {
        settle(editor);
        editor.tab().analysis.warnings.leaks(editor.tab().document.entry()).to_vec()
    };
    assert_eq!(leaks(&mut editor_with(CORNER)), []);
    let mut editor = editor_with("------- -#####- -#@$.#- -#####- -------");
    editor.apply(EditCommand::UseTool(Tool::Floor));
    drag(&mut editor, &[at(1, 3)]);
    assert_eq!(leaks(&mut editor), [at(1, 3)]);
    editor.apply(Input::Undo);
    assert_eq!(leaks(&mut editor), []);
}

#[test]
fn the_list_finds_labels_and_warns() {
    let (_folder, path, _) =
        opened("pack.xsb", "; 5\n#@$.#\n\n; 2\n#@ $.#\n\n; Lost island\n#.$@#\n");
    let mut window = Window::open(Some(path), budget(1));
    window.wait_for("Level 1 “5”: 1 move");
    assert!(window.shows("Level 2: ") && !window.shows("Find a level"));
    window.ctrl(Key::F);
    window.retype("ISLAND");
    assert!(window.shows("3. Lost island") && !window.shows("Level 2: "));
    window.press(&[Key::Enter]);
    window.wait_for("The level repeats level 1");
}

#[test]
fn a_long_title_loses_its_middle_in_the_list() {
    let (_folder, path, _) =
        opened("pack.xsb", "; The long name of a whole series, part 17\n#@$.#\n\n; b\n#@ $.#\n");
    let window = Window::open(Some(path), budget(1));
    let is_cut =
        |text: String| text.starts_with("1. ") && text.contains('…') && text.ends_with("17");
    assert!(window.harness.query_by(|node| node.value().is_some_and(is_cut)).is_some());
}

#[test]
fn selected_levels_are_exported_without_solutions_and_as_a_sheet() {
    let (folder, path, _) =
        opened("pack.xsb", &lettered("abc").replace("#\n", "#\n\nSolution\nR\n"));
    let mut window = Window::open(Some(path), budget(1));
    window.settle();
    window.send(Event::ModifiersChanged(Modifiers::SHIFT));
    window.click("2. b: 2 moves");
    window.send(Event::ModifiersChanged(Modifiers::NONE));
    for (item, choice, name) in [
        ("Level file", "Leave solutions out", "out.xsb"),
        ("Picture of all", "Dark colours", "out.png"),
    ] {
        ["File", "Export…", item, choice, "Export…"]
            .into_iter()
            .for_each(|name| window.click(name));
        window.retype(folder.path().join(name).to_str().unwrap());
        window.press(&[Key::Enter]);
        window.wait_for(&format!("Exported {name}"));
    }
    let text = fs::read_to_string(folder.path().join("out.xsb")).unwrap();
    assert!(text.matches("Title").count() == 2 && !text.contains("Solution"), "{text}");
}

#[test]
fn the_window_asks_for_a_legend() {
    let mut window = Window::new();
    window.paste("[[1,1,1,1,1],\n[1,4,3,2,1],\n[1,0,0,0,1],\n[1,1,1,1,1]]");
    assert!(window.shows("needs a legend") && !window.shows("no level was found"));
    for (field, sign) in [("Player", "4"), ("Target", "2")] {
        window.click_field(field);
        window.retype(sign);
    }
    window.click("Read it again");
    assert_eq!(window.rows(), "##### #@$.# #---# #####");
}

#[test]
fn a_games_data_is_edited_and_saved() {
    let (_folder, path, _) = opened("pack.ron", &ron("@$."));
    let mut window = Window::open(Some(path.clone()), budget(1));
    window.click("Size, notes…");
    window.click("Game data…");
    window.retype("id");
    window.click("value 1");
    window.retype("w1");
    window.click("OK");
    assert!(window.shows("id: w1"));
    window.ctrl(Key::S);
    window.wait_for("Saved pack.ron");
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains("version: 2") && text.contains("\"id\": \"w1\""), "{text}");
}

#[test]
fn a_floor_of_spaces_is_named_and_a_wrong_legend_shows_its_fault() {
    let mut window = Window::new();
    window.paste("WWWWWW\nWS BTW\nWWWWWW\n");
    assert!(window.harness.query_by(|node| node.placeholder() == Some("space")).is_some());
    for (sign, is_wrong) in [("Q", true), ("W", false)] {
        window.click_field("Wall");
        window.retype(sign);
        window.click("Read it again");
        assert_eq!(window.shows("cannot be read"), is_wrong);
    }
    assert_eq!(window.rows(), "###### #@-$.# ######");
}
