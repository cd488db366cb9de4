//! The earlier versions of a level, and the attempts that stay with them.

use std::fs;
use std::path::{Path, PathBuf};

use boxwright::internal::{
    Choice, ClipboardCommand, Command, Dialog, DialogCommand, Editor, Export, Field, FileCommand,
    ImproveCommand, Input, KeptWork, LevelsCommand, Occasion, OpenCommand, Order, Reply,
    TabsCommand, VersionsForm, VersionsStep,
};
use boxwright::{Format, Position};
use egui::{Event, Key};
use tempfile::{TempDir, tempdir};

use crate::support::app::Window;
use crate::support::{
    at, budget, drag, editor_in, exported, perform, project_file, restore_store, rows, save_as,
    settle, wait_until,
};

const FIRST: &str = "----- @$-.- -----";
const SECOND: &str = "----# @$-.- -----";
const THIRD: &str = "----# @$-.- ----#";

/// A folder with a pack and the app's data.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempdir().unwrap());
        let rows = Vec::from_iter(FIRST.split(' '));
        let text = format!(
            r#"(version: 1, levels: [(title: "Hall", rows: {rows:?}, solution: "RR"), (rows: ["@$."])])"#
        );
        fs::write(desk.path("pack.ron"), text).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Starts the app on a file, as after a quit that has dropped any unsaved work.
    fn open(&self, name: &str) -> Editor {
        fs::remove_dir_all(self.path("data/recovery")).ok();
        let mut editor = editor_in(Some(&self.path("data")));
        perform(&mut editor, [OpenCommand::File(self.path(name)).into()]);
        editor
    }

    fn window(&self) -> Window {
        let (files, data_folder) = (vec![self.path("pack.ron")], Some(self.path("data")));
        Window::with(boxwright::internal::Options {
            files,
            data_folder,
            budget: budget(2),
            ..Default::default()
        })
    }
}

fn run(editor: &mut Editor, command: impl Into<Command>) {
    perform(editor, [command.into()]);
}

fn wall(editor: &mut Editor, cell: Position) {
    drag(editor, &[cell]);
    settle(editor);
}

fn form(editor: &mut Editor) -> &mut VersionsForm {
    if !editor.is_asking() {
        run(editor, DialogCommand::ShowVersions);
    }
    let Some(Dialog::Versions(form)) = editor.dialog() else { panic!("no versions are shown") };
    form
}

fn history(editor: &mut Editor) -> Vec<(String, Occasion)> {
    let all = form(editor).versions.iter().flatten();
    let all = all.map(|it| (rows(it.entry.board()), it.occasion.clone())).collect();
    editor.apply(Reply::Answer(Choice::Cancel));
    all
}

fn boards(editor: &mut Editor) -> Vec<String> {
    history(editor).into_iter().map(|(board, _)| board).collect()
}

fn take_step(editor: &mut Editor, step: VersionsStep) {
    form(editor).step = step;
    perform(editor, [Reply::Answer(Choice::Yes).into(), Reply::Answer(Choice::Cancel).into()]);
}

fn files_in(folder: &Path) -> usize {
    fs::read_dir(folder).map_or(0, Iterator::count)
}

#[test]
fn what_was_opened_saved_or_exported_is_kept_and_no_board_between() {
    let desk = Desk::new();
    let mut editor = desk.open("pack.ron");
    run(&mut editor, FileCommand::Save);
    assert!(history(&mut editor).is_empty() && files_in(&desk.path("data/versions")) == 0);
    wall(&mut editor, at(0, 4));
    run(&mut editor, FileCommand::Save);
    wall(&mut editor, at(2, 4));
    exported(&mut editor, Export::Page, &desk.path("page.html")).unwrap();
    [at(0, 0), at(2, 0)].into_iter().for_each(|cell| wall(&mut editor, cell));
    run(&mut editor, FileCommand::Save);
    let expected =
        [(THIRD, Occasion::Exported), (SECOND, Occasion::Saved), (FIRST, Occasion::Opened)];
    let expected = expected.map(|(board, occasion)| (board.to_owned(), occasion));
    assert_eq!(history(&mut editor), expected);
    // A save is not over until its versions are on disk, so this window may as well have crashed.
    let mut later = desk.open("pack.ron");
    assert_eq!(history(&mut later), expected);
    later.apply(LevelsCommand::Next);
    assert_eq!(history(&mut later), []);
}

#[test]
fn the_history_follows_through_renames_tabs_and_files_and_never_by_likeness() {
    let desk = Desk::new();
    let mut editor = desk.open("pack.ron");
    wall(&mut editor, at(0, 4));
    run(&mut editor, LevelsCommand::WriteLevelText(Field::Title, "Lobby".to_owned()));
    perform(&mut editor, [ClipboardCommand::Cut.into()]);
    let text = editor.take_requests().into_iter().find_map(|it| match it {
        boxwright::internal::Request::Copy(text) => Some(text),
        _ => None,
    });
    perform(
        &mut editor,
        [
            OpenCommand::New.into(),
            Reply::Answer(Choice::Yes).into(),
            ClipboardCommand::Paste(text.unwrap()).into(),
        ],
    );
    wall(&mut editor, at(2, 4));
    save_as(&mut editor, &desk.path("other.xsb"));
    drop(editor);
    fs::rename(desk.path("other.xsb"), desk.path("moved.xsb")).unwrap();
    assert_eq!(boards(&mut desk.open("moved.xsb")), [SECOND, FIRST]);

    let text = fs::read_to_string(desk.path("moved.xsb")).unwrap();
    fs::write(desk.path("moved.xsb"), text.replacen("-#", "##", 1).replacen(" #", "##", 1))
        .unwrap();
    let mut editor = desk.open("moved.xsb");
    assert!(rows(editor.tab().board()) != THIRD && boards(&mut editor).is_empty());
}

#[test]
fn a_restore_brings_back_the_solutions_in_one_step_and_loses_nothing() {
    let desk = Desk::new();
    let mut editor = desk.open("pack.ron");
    wall(&mut editor, at(1, 2));
    run(
        &mut editor,
        boxwright::internal::SolutionCommand::Delete(boxwright::internal::Place::Solution),
    );
    let changed = editor.tab().document.level().clone();
    form(&mut editor);
    run(&mut editor, Reply::Answer(Choice::Yes));
    let level = editor.tab().document.level();
    assert_eq!(
        (rows(&level.board), &*level.solution, &*level.title),
        (FIRST.to_owned(), "RR", "Hall")
    );
    assert_eq!(history(&mut editor), [(rows(&changed.board), Occasion::Restore)]);
    run(&mut editor, Input::Undo);
    assert_eq!(*editor.tab().document.level(), changed);

    form(&mut editor);
    run(&mut editor, Reply::Answer(Choice::Otherwise));
    let entries = editor.tab().document.entries();
    assert_eq!(
        (&entries[0].level, rows(entries[1].board()), &*entries[1].level.solution),
        (&changed, FIRST.to_owned(), "RR")
    );
}

#[test]
fn a_board_that_was_unpublished_stays_so_and_no_version_goes_out() {
    for choice in [Choice::Yes, Choice::Otherwise] {
        let desk = Desk::new();
        let mut editor = desk.open("pack.ron");
        run(&mut editor, LevelsCommand::ToggleUnpublished);
        take_step(&mut editor, VersionsStep::Name("Secret".to_owned()));
        wall(&mut editor, at(0, 4));
        perform(&mut editor, [LevelsCommand::ToggleUnpublished.into(), FileCommand::Save.into()]);
        exported(&mut editor, Export::Levels(Format::Ron), &desk.path("out.ron")).unwrap();
        for text in ["pack.ron", "out.ron"].map(|it| fs::read_to_string(desk.path(it)).unwrap()) {
            assert!(!text.contains("Secret") && text.matches("\"@$-.-\"").count() == 1, "{text}");
        }
        form(&mut editor);
        run(&mut editor, Reply::Answer(choice));
        assert!(rows(editor.tab().board()) == FIRST && editor.tab().document.level().unpublished);
    }
}

#[test]
fn a_named_version_outlives_work_that_was_not_saved_until_it_is_deleted() {
    let desk = Desk::new();
    let mut editor = desk.open("pack.ron");
    for (cell, name) in [(at(0, 4), "One"), (at(2, 4), "Two")] {
        wall(&mut editor, cell);
        take_step(&mut editor, VersionsStep::Name(name.to_owned()));
    }
    drop(editor);
    let mut editor = desk.open("pack.ron");
    let named = |board: &str, name: &str| (board.to_owned(), Occasion::Named(name.to_owned()));
    assert_eq!(history(&mut editor), [named(THIRD, "Two"), named(SECOND, "One")]);
    take_step(&mut editor, VersionsStep::Delete);
    assert_eq!(history(&mut desk.open("pack.ron")), [named(SECOND, "One")]);
    let stored = fs::read_dir(desk.path("data/versions")).unwrap().flatten();
    assert!(stored.map(|it| fs::read_to_string(it.path()).unwrap()).all(|it| !it.contains("Two")));

    editor.apply(DialogCommand::DeleteKeptWork);
    let Some(Dialog::KeptWork(form)) = editor.dialog() else { panic!("nothing is asked") };
    form.chosen = Some(KeptWork::AllVersions);
    run(&mut editor, Reply::Answer(Choice::Yes));
    assert!(history(&mut editor).is_empty() && files_in(&desk.path("data/versions")) == 0);
}

#[test]
fn a_crash_and_a_second_window_lose_none() {
    let desk = Desk::new();
    let mut windows = [desk.open("pack.ron"), desk.open("pack.ron")];
    for (editor, cell) in windows.iter_mut().zip([at(0, 4), at(0, 0)]) {
        wall(editor, cell);
    }
    windows.iter_mut().for_each(|editor| take_step(editor, VersionsStep::Name("Mine".to_owned())));
    let [mut crashing, mut other] = windows;
    perform(&mut other, [TabsCommand::Quit.into(), Reply::Answer(Choice::Otherwise).into()]);
    wall(&mut crashing, at(2, 4));
    drop((crashing, other));

    let mut editor = editor_in(Some(&desk.path("data")));
    settle(&mut editor);
    run(&mut editor, Reply::Answer(Choice::Yes));
    assert!(
        rows(editor.tab().board()) == THIRD
            && boards(&mut editor).ends_with(&[SECOND, FIRST].map(str::to_owned))
    );
    assert_eq!(boards(&mut desk.open("pack.ron")), ["#---- @$-.- -----", SECOND]);
}

fn name(editor: &mut Editor, name: &str) {
    take_step(editor, VersionsStep::Name(name.to_owned()));
}

#[test]
fn a_solution_that_a_restore_of_the_same_board_takes_away_is_still_in_a_version() {
    let desk = Desk::new();
    let mut editor = desk.open("pack.ron");
    name(&mut editor, "Plain");
    editor.apply(boxwright::internal::ModeCommand::TogglePlay);
    perform(
        &mut editor,
        [
            ClipboardCommand::Paste("udRR".to_owned()).into(),
            boxwright::internal::PlayCommand::Keep.into(),
        ],
    );
    take_step(&mut editor, VersionsStep::Restore);
    assert!(editor.tab().document.level().saved_games.is_empty());
    wall(&mut editor, at(0, 4));
    let mut versions = form(&mut editor).versions.iter().flatten();
    assert!(versions.any(|it| it.entry.level.saved_games.iter().any(|game| game.moves == "udRR")));
}

#[test]
fn a_new_level_that_was_exported_just_before_a_crash_still_has_that_version() {
    let desk = Desk::new();
    let mut editor = desk.open("pack.ron");
    editor.apply(LevelsCommand::Add);
    wall(&mut editor, at(0, 0));
    wait_until("the recovery file", || files_in(&desk.path("data/recovery")) > 1);
    exported(&mut editor, Export::Levels(Format::Xsb), &desk.path("out.xsb")).unwrap();
    drop(editor);
    let mut editor = editor_in(Some(&desk.path("data")));
    settle(&mut editor);
    perform(&mut editor, [Reply::Answer(Choice::Yes).into(), LevelsCommand::Show(1).into()]);
    wall(&mut editor, at(1, 1));
    assert_eq!(history(&mut editor), [("#---- ----- -----".to_owned(), Occasion::Exported)]);
}

#[test]
fn a_named_version_stays_with_its_file_after_save_as_and_after_all_were_deleted() {
    for deletes_all in [false, true] {
        let desk = Desk::new();
        let mut editor = desk.open("pack.ron");
        wall(&mut editor, at(0, 4));
        if deletes_all {
            editor.apply(DialogCommand::DeleteKeptWork);
            let Some(Dialog::KeptWork(form)) = editor.dialog() else { panic!("nothing is asked") };
            form.chosen = Some(KeptWork::AllVersions);
            run(&mut editor, Reply::Answer(Choice::Yes));
        }
        name(&mut editor, "One");
        save_as(&mut editor, &desk.path("other.ron"));
        assert_eq!(boards(&mut desk.open("pack.ron")), [SECOND]);
    }
}

#[test]
fn a_copy_keeps_its_own_versions_and_a_deleted_one_stays_deleted() {
    let desk = Desk::new();
    let mut editor = desk.open("pack.ron");
    editor.apply(LevelsCommand::Duplicate);
    wall(&mut editor, at(0, 0));
    name(&mut editor, "The copy");
    editor.apply(LevelsCommand::Show(0));
    wall(&mut editor, at(0, 4));
    assert_eq!(boards(&mut editor), [FIRST]);
    take_step(&mut editor, VersionsStep::Delete);
    run(&mut editor, Input::Undo);
    wall(&mut editor, at(2, 4));
    assert_eq!(history(&mut editor), []);
}

#[test]
fn the_board_before_improve_is_kept_and_no_try() {
    let mut editor = crate::support::editor_with("@--$. ----- ----- $---$ .---.");
    wall(&mut editor, at(2, 2));
    let before = rows(editor.tab().board());
    editor.apply(ImproveCommand::Start(Order::Variations));
    wait_until("two candidates", || {
        editor.poll();
        editor.tab().analysis.improver.candidates().len() > 1
    });
    perform(
        &mut editor,
        [ImproveCommand::Stop, ImproveCommand::Try(0), ImproveCommand::Try(1)].map(Into::into),
    );
    let history = history(&mut editor);
    assert_eq!((history.len(), &history[0]), (2, &(before, Occasion::Improve)));
}

/// What a friend sends for the first board.
fn game(player: &str, moves: &str) -> String {
    format!("#######\n#     #\n#@$ . #\n#     #\n#######\n\nSnapshot\n{moves}\nPlayer: {player}\n")
}

#[test]
fn attempts_stay_with_their_version_and_their_losing_push_is_tried_on_todays_board() {
    let desk = Desk::new();
    let mut window = desk.window();
    window.paste(&game("Bo", "drU"));
    window.drag(&[at(0, 4)]);
    window.wait_for("On today's board it still loses");
    assert!(window.shows("Played on an earlier version") && window.shows("0 of 1 player won"));
    window.ctrl(Key::S);
    window.wait_for("Saved");
    drop(window);

    let mut window = desk.window();
    window.paste(&game("Cy", "RR"));
    window.wait_for("1 of 2 players won");
    assert!(
        window.shows("One was played on an earlier version")
            && window.editor().tab().document.entries().len() == 2
    );
    window.drag(&[at(0, 1)]);
    window.wait_for("blocked before that");
    window.ctrl(Key::Z);
    window.press(&[Key::Num5]);
    window.drag(&[at(0, 3)]);
    window.wait_for("On today's board it no longer loses");

    window.press(&[Key::F7]);
    window.wait_for("They differ in 2 cells");
    window.press(&[Key::ArrowDown]);
    window.wait_for("They differ in 3 cells");
    window.wait_for("2 moves, 2 pushes");
    assert!(window.shows("no attempts") && window.shows("looks very easy"));
    window.press(&[Key::Enter]);
    window.wait_for("Bo: lost at move 3");
    assert!(window.rows() == FIRST && !window.shows("earlier version"));
}

#[test]
fn pushes_that_are_tried_in_the_wrong_place_are_not_called_blocked() {
    let desk = Desk::new();
    let mut window = desk.window();
    window.paste(&game("Bo", "drU"));
    window.apply(boxwright::internal::EditCommand::Turn(
        boxwright::internal::Symmetry::MIRROR_LEFT_RIGHT,
    ));
    window.drag(&[at(0, 0)]);
    window.drag(&[at(2, 0)]);
    window.settle();
    assert!(
        window.shows("The costliest push")
            && !window.shows("blocked before")
            && !window.shows("no longer")
    );
}

#[test]
fn a_version_is_named_in_the_window() {
    let desk = Desk::new();
    let mut window = desk.window();
    window.press(&[Key::F7]);
    window.wait_for("no earlier version yet");
    window.click("Name today's board…");
    window.send(Event::Text("For the club".to_owned()));
    window.press(&[Key::Enter]);
    window.wait_for("Version: For the club");
    window.wait_for("Delete…");
    window.click("Delete…");
    window.press(&[Key::Enter, Key::Escape]);
    assert!(window.shows("Version: For the club"));
}

#[test]
fn the_first_stored_versions_and_the_recovery_file_that_names_them_still_open() {
    let data = tempdir().unwrap();
    restore_store(data.path(), "versions", 1);
    fs::create_dir(data.path().join("recovery")).unwrap();
    fs::copy(project_file("tests/frozen/recovery-2.ron"), data.path().join("recovery/left.ron"))
        .unwrap();
    let mut editor = editor_in(Some(data.path()));
    settle(&mut editor);
    run(&mut editor, Reply::Answer(Choice::Yes));
    let named = Occasion::Named("Für später".to_owned());
    let expected = [(THIRD, named), (SECOND, Occasion::Saved), (FIRST, Occasion::Opened)];
    assert_eq!(
        history(&mut editor),
        expected.map(|(board, occasion)| (board.to_owned(), occasion))
    );
    assert_eq!(form(&mut editor).versions.as_ref().unwrap()[2].entry.level.solution, "RR");
}
