//! What is private stays in.

use std::fs;
use std::path::Path;

use boxwright::internal::{
    Choice, ClipboardCommand, Command, EditCommand, Export, Field, FileCommand, GameCommand,
    ImproveCommand, ImproveOptions, Input, LevelsCommand, ModeCommand, OpenCommand, Order,
    RemixCommand, Reply, TabsCommand,
};
use boxwright::{Collection, Direction, Format, Level};
use egui::Key;
use egui_kittest::kittest::Queryable;
use proptest::prelude::*;

use crate::support::app::Window;
use crate::support::program::run_in;
use crate::support::tally::check_cases;
use crate::support::{
    budget, case, collection_in, copied, exported, files_in, level, opened, perform, read_file,
    save_as, wait_until,
};

const FORMATS: [(Format, &str); 5] = [
    (Format::Ron, "ron"),
    (Format::Json, "json"),
    (Format::Xsb, "xsb"),
    (Format::Slc, "slc"),
    (Format::Grid, "grid"),
];

pub const PACK: &str = r#"(version: 3, title: "Cellar", author: "Al", private_notes: "Ask Bo first", levels: [
    (title: "One", notes: "Warm up", private_notes: "The trick is the door", rows: ["@$."]),
    (title: "Half done", unpublished: true, rows: ["@$$-."]),
    (title: "Three", rows: ["@-$."]),
])"#;

const HOST: &str = r#"(version: 1, title: "Host", author: "Al", levels: [(rows: [".$@"])])"#;

fn text_of(pack: &Collection, format: Format) -> String {
    boxwright::write(pack, format).unwrap().text
}

/// All that leaves the program for a pack in this file, by name.
fn all_that_goes_out(name: &str, text: &str) -> Vec<(String, Option<Vec<u8>>)> {
    let (folder, _, mut editor) = opened(name, text);
    let (folder, mut all) = (folder.path(), Vec::new());
    let first = editor.tab().document.entries().iter().position(|it| !it.level.unpublished);
    perform(&mut editor, [LevelsCommand::Show(first.unwrap()).into()]);
    let exports = FORMATS.map(|(format, extension)| (Export::Levels(format), extension));
    let pictures = [
        (Export::Page, "html"),
        (Export::Sheet, "png"),
        (Export::Png, "png"),
        (Export::Gif, "gif"),
    ];
    for (export, extension) in exports.into_iter().chain(pictures) {
        let path = folder.join(format!("export-{}.{extension}", all.len()));
        all.push((format!("{export:?}"), exported(&mut editor, export, &path)));
    }
    exported(&mut editor, Export::Bundle, &folder.join("exported"));
    run_in(folder, &format!("bundle {name} bundled --solutions"), "");
    for bundle in ["exported", "bundled"] {
        let files = files_in(&folder.join(bundle)).into_iter();
        let bytes = files.flat_map(|(name, bytes)| [name.into_bytes(), bytes].concat());
        all.push((bundle.to_owned(), Some(bytes.collect())));
    }
    editor.apply(LevelsCommand::PickAll);
    let selected = copied(&mut editor, ClipboardCommand::Copy).unwrap();
    fs::write(folder.join("host.ron"), HOST).unwrap();
    for (way, commands) in [
        ("pasted", vec![ClipboardCommand::Paste(selected).into()]),
        (
            "added",
            vec![
                FileCommand::AddFromFiles.into(),
                Reply::FileChosen(vec![folder.join(name)]).into(),
            ],
        ),
    ] {
        perform(
            &mut editor,
            [OpenCommand::File(folder.join("host.ron")).into()].into_iter().chain(commands),
        );
        let path = folder.join(format!("{way}.xsb"));
        all.push((way.to_owned(), exported(&mut editor, Export::Levels(Format::Xsb), &path)));
        perform(&mut editor, [Input::Undo.into(), TabsCommand::Show(0).into()]);
    }
    fs::write(folder.join("own.ron"), HOST.replace("Al", "Maker")).unwrap();
    for inputs in ["host.ron X", "X own.ron", "host.ron X --private"] {
        let joined = run_in(folder, &format!("convert {} -", inputs.replace('X', name)), "").out;
        all.push((
            inputs.to_owned(),
            Some(run_in(folder, "convert - -", &joined).out.into_bytes()),
        ));
    }
    for command in [ClipboardCommand::Copy, ClipboardCommand::CopyAsGrid] {
        all.push((format!("{command:?}"), copied(&mut editor, command).map(String::into_bytes)));
    }
    editor.apply(ModeCommand::TogglePlay);
    let position = copied(&mut editor, ClipboardCommand::Copy);
    all.push(("the position".to_owned(), position.map(String::into_bytes)));
    let conversions = FORMATS.map(|(_, extension)| ("convert", format!("out.{extension}"), ""));
    let pictures = [("sheet.png", "--sheet"), ("one.png", ""), ("one.gif", "")];
    let pictures = pictures.map(|(output, flag)| ("render", output.to_owned(), flag));
    for (command, output, flag) in conversions.into_iter().chain(pictures).chain([(
        "page",
        "out.html".to_owned(),
        "--solutions",
    )]) {
        run_in(folder, &format!("{command} {name} {output} {flag}"), "");
        all.push((output.clone(), fs::read(folder.join(output)).ok()));
    }
    all
}

#[test]
fn all_that_goes_out_is_as_if_the_private_fields_had_never_been_there() {
    let secret = || prop::sample::select(vec!["", "Secret", "Title: secret\n#####\n\n?> 秘密"]);
    let levels = prop::collection::vec((secret(), any::<bool>()), 2..7);
    let inputs = (levels, any::<prop::sample::Index>(), secret(), 0..4_usize);
    let minimums = [("outputs", 8 * 28), ("unpublished first", 1), ("private notes", 8)];
    check_cases(8, &minimums, inputs, |(secrets, shown, secret, format), tally| {
        let shown = shown.index(secrets.len());
        let levels = (0..secrets.len()).map(|index| {
            let mut level = level(&format!("@{}$.", "-".repeat(index)));
            (level.title, level.author) = (format!("Room {index}"), format!("Maker {index}"));
            level.notes = format!("Note {index}");
            level
        });
        let mut public = Collection::from(levels.collect::<Vec<Level>>());
        (public.title, public.notes) = ("Cellar".to_owned(), "Free to pass on.".to_owned());
        public.author = "Maker".to_owned();
        let mut private = public.clone();
        private.private_notes = secret.to_owned();
        for (index, (level, &(secret, is_marked))) in
            private.levels.iter_mut().zip(&secrets).enumerate()
        {
            (level.private_notes, level.unpublished) =
                (secret.to_owned(), is_marked && index != shown);
            if level.unpublished {
                level.notes = "Copyright: ask before these levels go to the contest".to_owned();
            }
            tally.add_if("private notes", !secret.is_empty());
        }
        tally.add_if("unpublished first", private.levels[0].unpublished);
        let mut marks = private.levels.iter().map(|level| level.unpublished);
        public.levels.retain(|_| marks.next() == Some(false));

        let (format, extension) = FORMATS[format];
        let [of_private, of_public] = [private, public]
            .map(|pack| all_that_goes_out(&format!("pack.{extension}"), &text_of(&pack, format)));
        for ((name, bytes), (_, expected)) in of_private.iter().zip(&of_public) {
            prop_assert!(bytes.is_some(), "{name} gave nothing");
            prop_assert!(
                bytes == expected,
                "{name}: {:.600}",
                String::from_utf8_lossy(bytes.as_ref().unwrap())
            );
            tally.add("outputs");
        }
        Ok(())
    });
}

#[test]
fn all_that_is_made_from_an_unpublished_level_stays_in() {
    const SECRET: &str = "---- @$.- ---- ----";
    let mut pack = Collection::from(vec![level("@$."), level(SECRET)]);
    let secret = &mut pack.levels[1];
    (secret.title, secret.solution, secret.unpublished) = ("Secret".into(), "R".into(), true);
    let public = |folder: &Path, name: &str| run_in(folder, &format!("convert {name} -"), "").out;
    for (format, extension) in &FORMATS[..4] {
        let name = format!("pack.{extension}");
        let (folder, path, mut editor) = opened(&name, &text_of(&pack, *format));
        let (folder, expected) = (folder.path(), public(folder.path(), &name));
        let before = fs::read(&path).unwrap();
        for (output, flags, status) in [
            (&*name, "--count 2", 0),
            (&name, "--append", 0),
            (&name, "--aim intended --append", 0),
            ("new.xsb", "--force", 0),
            ("new.xsb", "--force --aim intended", 0),
            ("new.grid", "", 1),
            ("-", "--aim intended --to grid", 1),
        ] {
            let line =
                format!("generate {output} --from {name} --level 2 --rounds 5 --seed 1 {flags}");
            let run = run_in(folder, &line, "");
            assert_eq!((run.status, &*run.out), (status, ""), "{line}: {}", run.errors);
            assert_eq!(
                public(folder, output),
                if output == name { &*expected } else { "" },
                "{line}"
            );
            fs::write(&path, &before).unwrap();
        }

        editor.user = "Al".to_owned();
        editor.apply(ImproveCommand::SetOptions(ImproveOptions {
            aim: boxwright::internal::ImproveAim::Longest,
            ..Default::default()
        }));
        editor.apply(LevelsCommand::Show(1));
        editor.apply(ImproveCommand::Start(Order::Variations));
        wait_until("a candidate", || {
            editor.poll();
            !editor.tab().analysis.improver.candidates().is_empty()
        });
        perform(
            &mut editor,
            [
                ImproveCommand::Stop.into(),
                LevelsCommand::Duplicate.into(),
                RemixCommand::Start.into(),
                Reply::Answer(Choice::Yes).into(),
                ModeCommand::TogglePlay.into(),
                GameCommand::Walk(Direction::Up).into(),
                ModeCommand::EditFromHere.into(),
                LevelsCommand::Show(1).into(),
                LevelsCommand::Delete.into(),
                ImproveCommand::Try(0).into(),
                EditCommand::SelectAll.into(),
            ],
        );
        let part = copied(&mut editor, ClipboardCommand::Copy).unwrap();
        let paste = [LevelsCommand::Add.into(), ClipboardCommand::Paste(part).into()];
        perform(&mut editor, paste.into_iter().chain([FileCommand::Save.into()]));
        assert_eq!(read_file(&path).collection.levels.len(), 6);
        assert_eq!(public(folder, &name), expected);
    }
}

#[test]
fn a_published_remix_does_not_name_an_unpublished_original() {
    for is_marked_first in [true, false] {
        let (folder, _, mut editor) = opened("pack.ron", PACK);
        editor.user = "Bo".to_owned();
        let toggle = || Command::from(LevelsCommand::ToggleUnpublished);
        let remix = [RemixCommand::Start.into(), Reply::Answer(Choice::Yes).into()];
        let rename = LevelsCommand::WriteLevelText(Field::Title, "Mine".to_owned());
        perform(&mut editor, is_marked_first.then(toggle).into_iter().chain(remix));
        perform(
            &mut editor,
            [rename.into(), LevelsCommand::Show(usize::from(is_marked_first)).into(), toggle()],
        );
        let bytes =
            exported(&mut editor, Export::Levels(Format::Slc), &folder.path().join("out.slc"));
        let text = String::from_utf8(bytes.unwrap()).unwrap();
        assert!(text.contains("After: an unpublished level") && !text.contains("One"), "{text}");
        let private_notes = &editor.tab().document.entries()[1].level.private_notes;
        assert_eq!(private_notes.contains("After: “One” by Al"), is_marked_first);
    }
}

#[test]
fn a_reader_that_takes_only_boards_refuses_a_private_mark() {
    let (xsb, json) = (case("unpublished.xsb"), case("unpublished-no-version.json"));
    let in_code = format!("LEVELS = \"\"\"\n{}\"\"\"\n", &xsb[xsb.find("#####").unwrap()..]);
    for (text, flags, line) in [
        (&*xsb, "--legend #-@$.*+", 16),
        (&json, "", 2),
        (&json.replace("\": true", "\"\n  :\ntrue"), "", 3),
        (&json.replace("\"unpublished\": true", "\"private_notes\": \"Hm\""), "", 2),
        (&in_code, "", 12),
        ("1 3\nX*@\n:: boxwright: this level is unpublished\n", "", 3),
    ] {
        let run = run_in(Path::new("."), &format!("convert - - {flags}"), text);
        let place = format!("line {line}: this marks something as private");
        assert!(
            run.status == 1 && run.out.is_empty() && run.errors.contains(&place),
            "{text}{}",
            run.errors
        );
    }
    assert_eq!(run_in(Path::new("."), "solve", &json.replace("true", "false")).out, "3\n2\n");
}

#[test]
fn convert_says_what_it_leaves_out_and_keeps_it_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let (run, path) =
        (|line: &str| run_in(folder.path(), line, ""), |name: &str| folder.path().join(name));
    fs::write(path("pack.ron"), PACK).unwrap();
    let public = run("convert pack.ron -");
    assert!(
        public.errors.contains("1 unpublished level and the private notes; --private"),
        "{}",
        public.errors
    );
    assert!(public.status == 0 && public.out.contains("version: 1"));
    for name in ["all.json", "all.xsb", "all.slc"] {
        assert_eq!(run(&format!("convert pack.ron {name} --private")).errors, "");
        assert_eq!(read_file(&path(name)).collection, read_file(&path("pack.ron")).collection);
    }
    assert!(
        run("convert pack.ron all.grid --private")
            .errors
            .contains("private notes, which levels are unpublished")
    );
    let asked = run("convert pack.ron - --level 2");
    assert!(
        asked.status == 1
            && asked.out.is_empty()
            && asked.errors.contains("level 2 is unpublished")
    );
    assert_eq!(run("solve pack.ron").out, "1\n!\n2\n");
    assert!(
        run("render pack.ron two.png --level 2").errors.contains("unpublished")
            && path("two.png").exists()
    );

    run("solve pack.ron --save");
    assert_eq!(run("generate pack.ron --append --size 4x4 --rounds 5").status, 0);
    let pack = read_file(&path("pack.ron")).collection;
    assert_eq!((pack.levels.len(), &*pack.levels[0].solution), (4, "R"));
    assert!(pack.levels[1].unpublished && pack.levels[0].private_notes.contains("door"));
    assert_eq!(pack.private_notes, "Ask Bo first");
}

#[test]
fn no_command_drops_a_private_field_from_a_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (run, path) =
        (|line: &str| run_in(folder.path(), line, ""), |name: &str| folder.path().join(name));
    for (marked, loss) in [
        (r#"levels: [(private_notes: "Hm", rows: ["@$."])]"#, "the private notes of level 1"),
        (r#"levels: [(unpublished: true, rows: ["@$."]), (rows: ["@-$."])]"#, "level"),
        (r#"levels: [(rows: ["@$."]), (unpublished: true, rows: ["@-$."])]"#, "1 level"),
        (r#"private_notes: "Hm", levels: [(rows: ["@$."])]"#, "the collection's private notes"),
    ] {
        let text = format!("(version: 3, {marked})");
        fs::write(path("pack.ron"), &text).unwrap();
        fs::write(path("pack.json"), r#"{"version": 1, "levels": [{"rows": ["@$."]}]}"#).unwrap();
        for line in ["convert pack.ron pack.ron", "convert pack.json pack.ron"] {
            let refused = run(line);
            assert!(
                refused.status == 1 && refused.errors.contains(loss),
                "{line}: {}",
                refused.errors
            );
            assert_eq!(fs::read_to_string(path("pack.ron")).unwrap(), text);
        }
    }
}

#[test]
fn marks_that_were_moved_or_damaged_by_hand_stay_private() {
    let board = "#####\n#@$.#\n#####\n";
    let marks =
        ":: boxwright:\u{a0}private note no \"quotes\n::  boxwright: this level is unpublished\n";
    for text in [
        format!("; 1\n{board}{marks}"),
        format!("; 1\n{marks}{board}"),
        format!("{board}Comment:\n{marks}Comment-End:\n"),
        format!("{board}\nSolution\nR\n\n{marks}"),
    ] {
        let level = &boxwright::read(text.as_bytes()).unwrap().collection.levels[0];
        assert_eq!(
            (&*level.private_notes, level.unpublished, &*level.notes),
            ("no \"quotes", true, ""),
            "{text}"
        );
    }
    for marks in [
        ":: Boxwright: This level is UNPUBLISHED.\n:: boxwright: private note \"Ask the\nclub first\"\n",
        "; :: boxwright: unpublished[/code]\n; :: boxwright: private note \"Ask the club first\"\n",
    ] {
        for second in [
            format!("{marks}; 2\n{board}"),
            format!("{marks}{board}"),
            format!("; 2\n{board}{marks}"),
        ] {
            let text = format!("; 1\n{board}\n{second}");
            let levels = boxwright::read(text.as_bytes()).unwrap().collection.levels;
            let fields = levels.iter().map(|it| (it.unpublished, &*it.private_notes, &*it.notes));
            assert!(
                fields.eq([(false, "", ""), (true, "Ask the club first", "")]),
                "{text}{levels:?}"
            );
        }
    }
    let slc = text_of(&boxwright::read(PACK.as_bytes()).unwrap().collection, Format::Slc);
    let from_the_web = slc.replace("<?boxwright ", "<?boxwright\u{a0}");
    assert!(boxwright::read(from_the_web.as_bytes()).unwrap().collection.levels[1].unpublished);
    let above = format!("Collection: P\n:: boxwright: this level is unpublished\n\n; 1\n{board}");
    assert!(boxwright::read(above.as_bytes()).unwrap().collection.levels[0].unpublished);
}

#[test]
fn private_fields_are_saved_in_every_full_format_and_move_between_tabs() {
    let (folder, path, mut editor) = opened("pack.ron", PACK);
    let whole = read_file(&path).collection;
    for name in ["saved.json", "saved.sok", "saved.slc"] {
        save_as(&mut editor, &folder.path().join(name));
        assert_eq!(read_file(&folder.path().join(name)).collection, whole, "{name}");
    }
    editor.apply(LevelsCommand::Show(1));
    let text = copied(&mut editor, ClipboardCommand::Copy).unwrap();
    assert!(!text.contains('$') && !text.contains("Half"), "{text}");
    assert_eq!(copied(&mut editor, ClipboardCommand::CopyAsGrid), None);
    perform(&mut editor, [ModeCommand::ToggleBackwards.into()]);
    assert_eq!(copied(&mut editor, ClipboardCommand::Copy), None);
    perform(&mut editor, [OpenCommand::New.into(), Reply::Answer(Choice::Yes).into()]);
    perform(&mut editor, [ClipboardCommand::Paste(text).into(), TabsCommand::Show(0).into()]);
    perform(&mut editor, [LevelsCommand::Show(0).into(), TabsCommand::MoveLevelsTo(1).into()]);
    let arrived = collection_in(&editor.tabs().all[1]).levels;
    assert!(arrived[0].unpublished && arrived[0].board == whole.levels[1].board);
    assert_eq!(arrived[1].private_notes, "The trick is the door");

    // A part of the board is no more public than the whole.
    editor.apply(EditCommand::SelectAll);
    let text = copied(&mut editor, ClipboardCommand::Copy).unwrap();
    assert!(!text.contains('$'), "{text}");
    perform(&mut editor, [LevelsCommand::Add.into(), ClipboardCommand::Paste(text).into()]);
    assert_eq!(editor.tab().board(), &whole.levels[1].board);
}

pub fn window_on(folder: &Path, text: &str) -> Window {
    fs::write(folder.join("pack.ron"), text).unwrap();
    let mut window = Window::open(Some(folder.join("pack.ron")), budget(2));
    window.settle();
    window
}

pub fn has_anywhere(window: &Window, text: &str) -> bool {
    let has_value = |node: &egui_kittest::kittest::AccessKitNode<'_>| {
        node.value().is_some_and(|it| it.contains(text))
    };
    window.shows(text) || window.harness.query_all_by(has_value).next().is_some()
}

#[test]
fn play_shows_nothing_private() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_on(folder.path(), PACK);
    assert!(has_anywhere(&window, "the door") && has_anywhere(&window, "Half done"));
    window.press(&[Key::P]);
    assert!(has_anywhere(&window, "Warm up"));
    assert!(!has_anywhere(&window, "the door") && !has_anywhere(&window, "Half done"));
    window.press(&[Key::PageDown]);
    assert_eq!(window.editor().tab().document.current(), 2);
    window.ctrl(Key::F);
    window.retype("door");
    assert!(window.shows("No level fits"));
}

#[test]
fn the_private_fields_keep_out_of_sight_until_they_are_wanted() {
    let mut window = Window::new();
    assert!(!window.shows("Private") && !window.shows("Unpublished"));
    window.click("Size, notes…");
    window.click_field("Private");
    window.retype("A doubt");
    window.click("Unpublished");
    let level = window.editor().tab().document.level();
    assert_eq!((&*level.private_notes, level.unpublished), ("A doubt", true));
}

#[test]
fn a_picture_of_an_unpublished_level_has_to_be_asked_for() {
    let (folder, _, mut editor) = opened("pack.ron", PACK);
    let path = folder.path().join("level.png");
    editor.apply(LevelsCommand::Show(1));
    assert_eq!(exported(&mut editor, Export::Png, &path), None);
    editor.apply(FileCommand::Export(Export::Png));
    let Some(boxwright::internal::Dialog::File(boxwright::internal::Question::Export(form))) =
        editor.dialog()
    else {
        panic!("nothing is asked")
    };
    form.options.with_private = true;
    perform(
        &mut editor,
        [Reply::Answer(Choice::Yes).into(), Reply::FileChosen(vec![path.clone()]).into()],
    );
    assert!(path.exists());
}
