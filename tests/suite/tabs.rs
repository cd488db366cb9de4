//! Several files open at once.

use std::fs;
use std::path::{Path, PathBuf};

use boxwright::Direction::{Left, Right};
use boxwright::Level;
use boxwright::internal::{
    AfterSolving, AnalysisCommand, Choice, ClipboardCommand, Command, Dialog, EditCommand, Editor,
    FileCommand, FileToOpen, GameCommand, Input, LevelsCommand, ModeCommand, OpenCommand, Options,
    Question, Reply, Request, TabsCommand,
};
use egui::{Key, Modifiers, PointerButton};
use tempfile::{TempDir, tempdir};

use crate::support::app::Window;
use crate::support::collection_in;
use crate::support::{
    UNPROVABLE, at, budget, drag, editor_in, perform, read_file, ron, rows, settle, stepped_editor,
    wait_until,
};

const YES: Command = Command::Reply(Reply::Answer(Choice::Yes));
const OTHERWISE: Command = Command::Reply(Reply::Answer(Choice::Otherwise));
const CANCEL: Command = Command::Reply(Reply::Answer(Choice::Cancel));

const DRAFTS: &str = r#"(version: 2, author: "Example Club", levels: [
    (title: "Rich", notes: "Go right", data: {"id": "7"}, rows: ["-@-$.-"], solution: "rR",
        saved_games: [(title: "Half", moves: "r", notes: "so far")]),
    (title: "Plain", rows: ["@$.-"]),
])"#;

/// drafts.ron, pack.ron and other.ron.
fn three_files() -> (TempDir, Vec<PathBuf>) {
    let folder = tempdir().unwrap();
    let files = [("drafts", DRAFTS.to_owned()), ("pack", ron("@-$.--")), ("other", ron("@--$.--"))]
        .map(|(name, text)| {
            let path = folder.path().join(name).with_extension("ron");
            fs::write(&path, text).unwrap();
            path
        });
    (folder, files.to_vec())
}

fn opening(files: &[PathBuf], data_folder: Option<&Path>) -> Editor {
    let mut editor = editor_in(data_folder);
    perform(&mut editor, [OpenCommand::Files(FileToOpen::all(files.to_vec(), None)).into()]);
    editor
}

/// With the one on show in brackets, and a star for unsaved work.
fn names(editor: &Editor) -> String {
    let names = editor.tabs().all.iter().map(|tab| {
        let name = format!(
            "{}{}",
            if tab.is_unsaved() { "*" } else { "" },
            tab.name().replace(".ron", "")
        );
        if tab.id == editor.tab().id { format!("[{name}]") } else { name }
    });
    names.collect::<Vec<String>>().join(" ")
}

fn levels_in(editor: &Editor, tab: usize) -> Vec<Level> {
    collection_in(&editor.tabs().all[tab]).levels
}

#[test]
fn each_file_has_one_tab_with_its_own_undo_and_mode() {
    let (_folder, files) = three_files();
    let mut editor = opening(&files, None);
    assert_eq!(names(&editor), "[drafts] pack other");
    drag(&mut editor, &[at(0, 5)]);
    perform(
        &mut editor,
        [ModeCommand::TogglePlay.into(), GameCommand::Walk(Left).into(), TabsCommand::Next.into()],
    );
    assert!(!editor.allows(Input::Undo) && !editor.tab().mode().is_playing());
    perform(&mut editor, [OpenCommand::File(files[0].clone()).into()]);
    assert_eq!(
        (&names(&editor)[..], editor.tab().listed_moves().len()),
        ("[*drafts] pack other", 1)
    );
    for (command, expected) in [
        (TabsCommand::Previous, "*drafts pack [other]"),
        (TabsCommand::Close, "*drafts [pack]"),
        (TabsCommand::Close, "[*drafts]"),
    ] {
        editor.apply(command);
        assert_eq!(names(&editor), expected);
    }
    perform(&mut editor, [TabsCommand::Close.into(), OTHERWISE]);
    assert!(names(&editor) == "[Untitled]" && !editor.has_quit());
}

#[test]
fn a_level_arrives_whole_by_the_menu_and_by_the_clipboard() {
    for (send, stays) in [
        (Command::from(TabsCommand::MoveLevelsTo(1)), false),
        (TabsCommand::CopyLevelsTo(1).into(), true),
        (ClipboardCommand::Cut.into(), false),
        (ClipboardCommand::Copy.into(), true),
    ] {
        let (_folder, files) = three_files();
        let mut editor = opening(&files, None);
        let mut expected = levels_in(&editor, 0).remove(0);
        expected.author = "Example Club".to_owned();
        expected.notes += "\n\nSource: drafts.ron by Example Club";
        perform(
            &mut editor,
            [
                ModeCommand::TogglePlay.into(),
                GameCommand::Walk(Left).into(),
                ModeCommand::TogglePlay.into(),
                send,
                TabsCommand::Next.into(),
            ],
        );
        if let Some(Request::Copy(text)) = editor.take_requests().pop() {
            assert!(!text.contains("rR"), "other programs get no solution");
            editor.apply(ClipboardCommand::Paste(text.replace('\n', "\r\n")));
        }
        perform(&mut editor, [FileCommand::Save.into(), ModeCommand::TogglePlay.into()]);
        assert_eq!(levels_in(&editor, 1)[1], expected);
        assert_eq!(
            read_file(&files[1]).collection.levels[1].saved_games[0],
            expected.saved_games[0]
        );
        assert_eq!(editor.tab().listed_moves().len(), 1, "its game goes on");
        assert_eq!(levels_in(&editor, 0).len(), 1 + usize::from(stays));
    }
}

#[test]
fn moving_the_last_level_away_leaves_a_blank_one_and_can_be_undone() {
    let (_folder, files) = three_files();
    let mut editor = opening(&files, None);
    perform(&mut editor, [LevelsCommand::PickAll.into(), TabsCommand::MoveLevelsTo(2).into()]);
    assert_eq!((editor.tab().board().player(), levels_in(&editor, 2).len()), (None, 3));
    editor.apply(Input::Undo);
    assert_eq!(names(&editor), "[drafts] pack *other");
}

#[test]
fn quitting_asks_about_every_unsaved_tab_and_cancelling_keeps_them_all() {
    let (_folder, files) = three_files();
    let mut editor = opening(&files, None);
    perform(
        &mut editor,
        [TabsCommand::MoveLevelsTo(2).into(), TabsCommand::Quit.into(), OTHERWISE],
    );
    assert!(editor.is_asking());
    assert_eq!(names(&editor), "*drafts pack [*other]");
    perform(&mut editor, [CANCEL, TabsCommand::Quit.into()]);
    assert_eq!(names(&editor), "[*drafts] pack *other");
    perform(&mut editor, [YES, YES]);
    assert!(editor.has_quit());
    assert!(files.iter().map(|file| read_file(file).collection.levels.len()).eq([1, 1, 2]));
}

#[test]
fn a_crash_loses_no_tab() {
    let (folder, files) = three_files();
    let data = folder.path().join("data");
    let mut editor = opening(&files, Some(&data));
    perform(
        &mut editor,
        [TabsCommand::MoveLevelsTo(1).into(), TabsCommand::CopyLevelsTo(2).into()],
    );
    let before = [0, 1, 2].map(|tab| levels_in(&editor, tab));
    drop(editor);
    // A process that another test is starting holds copies of our locks for a moment.
    wait_until("three offers", || {
        let mut editor = opening(&files, Some(&data));
        while editor.is_asking() {
            perform(&mut editor, [YES]);
        }
        editor.tabs().all.len() == 3 && [0, 1, 2].map(|tab| levels_in(&editor, tab)) == before
    });
}

#[test]
fn a_deleted_file_is_unsaved_work_even_in_a_hidden_tab() {
    let (_folder, files) = three_files();
    let mut editor = opening(&files, None);
    fs::remove_file(&files[1]).unwrap();
    editor.apply(TabsCommand::Quit);
    assert!(matches!(editor.dialog(), Some(Dialog::File(Question::Unsaved { is_deleted: true }))));
    perform(&mut editor, [YES]);
    assert!(editor.has_quit());
    assert_eq!(rows(&read_file(&files[1]).collection.levels[0].board), "@-$.--");
}

#[test]
fn a_hidden_tab_stops_its_work_and_takes_it_up_again() {
    let (_folder, files) = three_files();
    let mut editor = opening(&files, None);
    editor.apply(ClipboardCommand::Paste(ron(UNPROVABLE)));
    editor.apply(AnalysisCommand::SolveAll(AfterSolving::Report));
    perform(&mut editor, [TabsCommand::Next.into()]);
    assert!(!editor.is_busy());
    editor.apply(TabsCommand::Previous);
    assert!(editor.tab().verdict().searching_for().is_some());
    assert!(editor.tab().analysis.pack.progress().is_some() && editor.is_busy());
}

#[test]
fn a_hidden_tab_lets_go_of_a_paused_search() {
    let (_folder, files) = three_files();
    let mut editor = opening(&files, None);
    editor.apply(ClipboardCommand::Paste(ron(UNPROVABLE)));
    editor.apply(AnalysisCommand::StopSearch);
    assert!(editor.tab().verdict().is_paused());
    editor.apply(TabsCommand::Next);
    assert!(!editor.tabs().all[0].verdict().is_paused());
}

#[test]
fn a_question_about_a_save_brings_its_own_tab_back() {
    let (_folder, files) = three_files();
    let mut editor = stepped_editor(None);
    perform(
        &mut editor,
        [
            OpenCommand::Files(FileToOpen::all(files.clone(), None)).into(),
            LevelsCommand::Duplicate.into(),
        ],
    );
    fs::write(&files[0], ron("@$.")).unwrap();
    editor.apply(FileCommand::Save);
    editor.apply(TabsCommand::Next);
    settle(&mut editor);
    assert_eq!(names(&editor), "[*drafts] pack other");
    perform(&mut editor, [YES]);
    assert_eq!(read_file(&files[0]).collection.levels.len(), 3);
}

#[test]
fn the_window_has_tabs_only_for_several_files_and_a_level_can_be_dragged_onto_one() {
    let (_folder, files) = three_files();
    let mut window = Window::with(Options {
        files: files[..2].to_vec(),
        budget: budget(1),
        ..Options::default()
    });
    window.settle();
    let (row, tab) = (window.place_of("1. Rich: 2 moves"), window.place_of("pack.ron tab"));
    window.drag_points(
        &[row, row + egui::vec2(30.0, -30.0), tab, tab + egui::vec2(1.0, 0.0)],
        PointerButton::Primary,
    );
    assert_eq!(names(window.editor()), "[*drafts] *pack");
    window.keys(Modifiers::CTRL, &[Key::Tab]);
    window.press(&[Key::P, Key::ArrowRight]);
    assert_eq!(window.editor().tab().listed_moves()[0].direction, Right);
    window.ctrl(Key::W);
    window.click("Don't save");
    assert!(names(window.editor()) == "[*drafts]" && !window.shows("drafts.ron tab"));
}

#[test]
fn several_levels_arrive_whole_even_where_a_region_is_selected() {
    let (_folder, files) = three_files();
    let mut editor = opening(&files, None);
    perform(
        &mut editor,
        [
            LevelsCommand::PickAll.into(),
            ClipboardCommand::Cut.into(),
            TabsCommand::Next.into(),
            EditCommand::SelectAll.into(),
        ],
    );
    let Some(Request::Copy(text)) = editor.take_requests().pop() else {
        panic!("nothing was copied")
    };
    editor.apply(ClipboardCommand::Paste(text));
    assert_eq!(levels_in(&editor, 1)[1].solution, "rR");
}

#[test]
fn recovery_follows_a_save_under_another_name() {
    let (folder, files) = three_files();
    let (data, renamed) = (folder.path().join("data"), folder.path().join("renamed.ron"));
    let mut editor = stepped_editor(Some(&data));
    perform(&mut editor, [OpenCommand::File(files[0].clone()).into(), FileCommand::SaveAs.into()]);
    editor.apply(Reply::FileChosen(vec![renamed]));
    drag(&mut editor, &[at(0, 5)]);
    settle(&mut editor);
    drop(editor);
    let copies = fs::read_dir(data.join("recovery"))
        .unwrap()
        .map(|it| fs::read_to_string(it.unwrap().path()).unwrap());
    assert!(copies.collect::<String>().lines().next().unwrap().contains("renamed.ron"));
}

#[test]
fn quitting_waits_for_text_that_is_being_mended() {
    let mut editor = editor_in(None);
    editor.apply(ClipboardCommand::Paste(ron("@$.").replace("rows", "rowz")));
    let Some(Dialog::File(Question::Mend(mending))) = editor.dialog() else {
        panic!("nothing to mend")
    };
    (mending.excerpt, mending.is_edited) = (mending.excerpt.replace("rowz", "rows"), true);
    perform(&mut editor, [TabsCommand::Quit.into(), YES]);
    assert!(!editor.has_quit() && rows(editor.tab().board()) == "@$.");
}

#[test]
fn a_game_from_an_earlier_run_moves_with_its_level_even_behind_a_twin() {
    let ((_folder, files), data) = (three_files(), tempdir().unwrap());
    fs::write(&files[2], ron("@-$.--")).unwrap();
    let play = [ModeCommand::TogglePlay.into(), GameCommand::Walk(Right).into()];
    perform(&mut opening(&files[1..2], Some(data.path())), play);

    let mut editor = opening(&files[1..], Some(data.path()));
    perform(
        &mut editor,
        [
            TabsCommand::CopyLevelsTo(1).into(),
            TabsCommand::Next.into(),
            ModeCommand::TogglePlay.into(),
        ],
    );
    assert_eq!(editor.tab().document.current(), 1);
    assert_eq!(editor.tab().listed_moves().len(), 1);
}
