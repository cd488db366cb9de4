//! Opening, saving and recovery: nothing is lost.

use std::fs;
use std::path::{Path, PathBuf};

use boxwright::Format;
use boxwright::internal::{
    Choice, Command, Dialog, DiskNews, Editor, Export, FileCommand, Input, LevelsCommand,
    OpenCommand, Purpose, Question, Reply, Request, Risk, TabsCommand,
};
use tempfile::{TempDir, tempdir};

use crate::support::{
    CORNER, at, drag, editor_in, editor_with, opened, perform, read_file as read, risks, ron, rows,
    save_as, settle, stepped_editor, wait_until,
};

const SAVE: Purpose = Purpose::Save(Format::Ron);
const YES: Command = Command::Reply(Reply::Answer(Choice::Yes));
const OTHERWISE: Command = Command::Reply(Reply::Answer(Choice::Otherwise));

/// An editor that has opened a file with this text, and changed it.
fn editing(name: &str, text: &str) -> (TempDir, PathBuf, Editor) {
    let (folder, path, mut editor) = opened(name, text);
    perform(&mut editor, [OTHERWISE, LevelsCommand::Duplicate.into()]);
    (folder, path, editor)
}

fn question(editor: &mut Editor) -> Option<&mut Question> {
    match editor.dialog()? {
        Dialog::File(question) => Some(question),
        _ => None,
    }
}

fn poll_until(editor: &mut Editor, what: &str, holds: impl Fn(&Editor) -> bool) {
    wait_until(what, || {
        editor.poll();
        holds(editor)
    });
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

#[test]
fn saving_stores_the_shortest_solution_and_adds_the_extension() {
    let (folder, mut editor) = (tempdir().unwrap(), editor_with(CORNER));
    settle(&mut editor);
    perform(&mut editor, [FileCommand::Save.into()]);
    assert_eq!(editor.take_requests(), [Request::ChooseFile(SAVE)]);
    perform(&mut editor, [Reply::FileChosen(vec![folder.path().join("mine")]).into()]);
    assert_eq!(read(&folder.path().join("mine.ron")).collection.levels[0].solution, "rruuulllDDD");
    assert!(!editor.tab().document.is_dirty());

    save_as(&mut editor, &folder.path().join("mine"));
    assert_eq!(risks(&mut editor), [Risk::Exists]);
}

#[test]
fn a_foreign_file_is_saved_in_its_own_format_without_a_question() {
    let (_folder, path, mut editor) = editing("pack.xsb", ":: mine\n#####\n#@$.#\n#####\n");
    perform(&mut editor, [FileCommand::Save.into()]);
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        ":: mine\n#####\n#@$.#\n#####\n\n#####\n#@$.#\n#####\n"
    );
}

#[test]
fn a_grid_file_or_a_partly_read_one_is_not_saved_over() {
    for text in ["1 3\nX*@\n", "(version: 1, levels: [(rows: [\"@$.\"]), (rows: [\"@@\"])])"] {
        let (_folder, path, mut editor) = editing("pack.ron", text);
        perform(&mut editor, [FileCommand::Save.into()]);
        assert_eq!(editor.take_requests(), [Request::ChooseFile(SAVE)]);
        if text.contains("version") {
            perform(&mut editor, [Reply::FileChosen(vec![path.clone()]).into()]);
            assert!(matches!(risks(&mut editor)[..], [Risk::UnreadLevels { count: 1, .. }]));
        }
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_file_that_changed_on_disk_is_replaced_only_when_asked() {
    let (_folder, path, mut editor) = editing("pack.ron", &ron("@$."));
    fs::write(&path, ron(".$@")).unwrap();
    for (answer, levels) in [(Choice::Cancel, 1), (Choice::Yes, 2)] {
        perform(&mut editor, [FileCommand::Save.into()]);
        perform(&mut editor, [Reply::Answer(answer).into()]);
        assert_eq!(read(&path).collection.levels.len(), levels);
    }
}

#[test]
fn leaving_asks_first_and_a_failed_or_cancelled_save_does_not_leave() {
    let (folder, mut editor) = (tempdir().unwrap(), editor_with(CORNER));
    for path in [None, Some(folder.path().join("missing/mine.ron"))] {
        perform(&mut editor, [TabsCommand::Quit.into()]);
        perform(&mut editor, [YES]);
        perform(&mut editor, [Reply::FileChosen(Vec::from_iter(path.clone())).into()]);
        assert_eq!(
            matches!(editor.dialog(), Some(Dialog::File(Question::Notice { .. }))),
            path.is_some()
        );
        perform(&mut editor, [YES]);
        assert!(editor.tab().document.is_dirty() && !editor.has_quit());
    }
    perform(&mut editor, [TabsCommand::Quit.into()]);
    perform(&mut editor, [YES]);
    perform(&mut editor, [Reply::FileChosen(vec![folder.path().join("mine.ron")]).into()]);
    assert!(editor.has_quit());
}

#[test]
fn a_bad_file_leaves_the_open_work_and_can_be_mended() {
    let (folder, _, mut editor) = editing("good.ron", &ron(CORNER));
    let bad = folder.path().join("bad.ron");
    fs::write(&bad, ron("@$.").replace("rows", "rowz")).unwrap();
    perform(&mut editor, [OpenCommand::File(bad).into()]);
    perform(&mut editor, [OTHERWISE]);
    assert_eq!(editor.tab().document.entries().len(), 2);
    let Some(Question::Mend(mending)) = question(&mut editor) else { panic!("nothing to mend") };
    assert!(mending.excerpt.lines().nth(mending.bad_line.unwrap() - 1).unwrap().contains("rowz"));
    mending.excerpt = mending.excerpt.replace("rowz", "rows");
    perform(&mut editor, [YES]);
    assert_eq!(rows(editor.tab().board()), "@$.");
    assert!(editor.tab().document.is_dirty());
}

#[test]
fn unsaved_work_is_offered_only_once_its_window_is_gone() {
    let folder = tempdir().unwrap();
    let start = || {
        let mut editor = editor_in(Some(folder.path()));
        settle(&mut editor);
        editor
    };
    let mut first = start();
    drag(&mut first, &[at(0, 0), at(0, 7)]);
    wait_until("the recovery file", || files_in(&folder.path().join("recovery"), "ron").len() == 1);
    assert!(!start().is_asking());

    drag(&mut first, &[at(1, 0)]);
    let drawn = first.tab().board().clone();
    drop(first);
    // A process that another test is starting holds copies of our locks for a moment.
    let mut second = start();
    wait_until("the offer", || {
        second.is_asking() || {
            second = start();
            false
        }
    });
    second.apply(YES);
    assert_eq!(*second.tab().board(), drawn);
    assert!(second.tab().document.is_dirty());

    second.apply(TabsCommand::Quit);
    second.apply(OTHERWISE);
    drop(second);
    assert_eq!(fs::read_dir(folder.path().join("recovery")).unwrap().count(), 0);
}

#[test]
fn a_damaged_recovery_file_offers_its_whole_levels_and_is_set_aside() {
    let folder = tempdir().unwrap();
    let recovery = folder.path().join("recovery");
    let levels = ["@$.", "@-$.", "@--$.", "@---$."].map(crate::support::level);
    let text = boxwright::write(&levels.to_vec().into(), Format::Ron).unwrap().text;
    let damaged = text.replace("@-$.\"", "\0\0")[..text.len() - 30].to_owned();
    fs::create_dir(&recovery).unwrap();
    fs::write(recovery.join("left.ron"), &damaged).unwrap();
    let mut editor = editor_in(Some(folder.path()));
    settle(&mut editor);
    assert!(matches!(question(&mut editor), Some(Question::Recover(it)) if it.damage.is_some()));
    editor.apply(YES);
    assert!(editor.tab().document.entries().iter().map(|it| rows(it.board())).eq(["@$.", "@--$."]));
    assert_eq!(fs::read_to_string(recovery.join("left.damaged")).unwrap(), damaged);
}

#[test]
fn drawing_while_an_export_delays_closing_is_asked_about_and_kept_for_recovery() {
    let folder = tempdir().unwrap();
    let mut editor = stepped_editor(Some(folder.path()));
    perform(
        &mut editor,
        [
            TabsCommand::OpenExample(0).into(),
            FileCommand::Export(Export::Gif).into(),
            Reply::Answer(Choice::Yes).into(),
        ],
    );
    editor.apply(Reply::FileChosen(vec![folder.path().join("long.gif")]));
    editor.apply(TabsCommand::Quit);
    assert!(!editor.has_quit() && !editor.is_asking());
    drag(&mut editor, &[at(0, 0)]);
    settle(&mut editor);
    assert!(matches!(question(&mut editor), Some(Question::Unsaved { .. })));
    drop(editor);
    assert!(folder.path().join("long.gif").exists());
    assert_eq!(files_in(&folder.path().join("recovery"), "ron").len(), 1);
}

#[test]
fn an_edit_during_a_save_or_an_opening_is_not_lost() {
    let (_folder, path, _) = opened("pack.ron", &ron("@$.--"));
    let mut editor = stepped_editor(None);
    perform(&mut editor, [OpenCommand::File(path.clone()).into()]);
    drag(&mut editor, &[at(0, 3)]);
    editor.apply(FileCommand::Save);
    drag(&mut editor, &[at(0, 4)]);
    settle(&mut editor);
    assert_eq!(rows(&read(&path).collection.levels[0].board), "@$.#-");
    assert!(editor.tab().document.is_dirty());

    fs::write(path.with_file_name("other.ron"), ron(CORNER)).unwrap();
    editor.apply(OpenCommand::File(path.with_file_name("other.ron")));
    drag(&mut editor, &[at(0, 2)]);
    settle(&mut editor);
    assert!(editor.tabs().all.iter().map(|tab| rows(tab.board())).eq(["@$###", CORNER]));
}

#[test]
fn a_changed_file_reloads_only_without_unsaved_work_and_reverting_is_undone() {
    let (_folder, path, mut editor) = opened("pack.ron", &ron("@$.-"));
    fs::write(&path, ron("@-$.-")).unwrap();
    poll_until(&mut editor, "the reload", |editor| rows(editor.tab().board()) == "@-$.-");
    assert!(!editor.tab().document.is_dirty());

    drag(&mut editor, &[at(0, 4)]);
    fs::write(&path, ron("@--$.-")).unwrap();
    poll_until(&mut editor, "the news", |editor| {
        editor.tab().file.news() == Some(DiskNews::Changed)
    });
    settle(&mut editor);
    for (command, expected, is_dirty) in [
        (Input::Escape.into(), "@-$.#", true),
        (FileCommand::Revert.into(), "@--$.-", false),
        (Input::Undo.into(), "@-$.#", true),
    ] {
        perform(&mut editor, [command]);
        assert_eq!(
            (&rows(editor.tab().board())[..], editor.tab().document.is_dirty()),
            (expected, is_dirty)
        );
    }
    fs::remove_file(&path).unwrap();
    poll_until(&mut editor, "its absence", |editor| {
        editor.tab().file.news() == Some(DiskNews::Gone)
    });
}
