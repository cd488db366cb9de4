//! Opening, saving and recovery: nothing is lost.

use std::fs;
use std::path::{Path, PathBuf};

use boxwright::Format;
use boxwright::internal::{Answer, Command, Editor, Prompt, Purpose, Request};
use tempfile::{TempDir, tempdir};

use crate::support::program::program;
use crate::support::{
    CORNER, at, drag, editor_in, editor_with, project_file, ron, rows, settle, wait_until,
};

const SAVE: Purpose = Purpose::Save(Format::Ron);

/// An editor that has opened a file with this text, and changed it.
fn editing(name: &str, text: &str) -> (TempDir, PathBuf, Editor) {
    let folder = tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    let mut editor = editor_in(None);
    editor.apply(Command::OpenFile(path.clone()));
    editor.apply(Command::Answer(Answer::Otherwise));
    editor.apply(Command::DuplicateLevel);
    (folder, path, editor)
}

fn read(path: &Path) -> boxwright::Reading {
    boxwright::read(&fs::read(path).unwrap()).unwrap()
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

#[test]
fn saving_stores_the_shortest_solution_and_adds_the_extension() {
    let (folder, mut editor) = (tempdir().unwrap(), editor_with(CORNER));
    settle(&mut editor);
    editor.apply(Command::Save);
    assert_eq!(editor.take_requests(), [Request::ChooseFile(SAVE)]);
    editor.apply(Command::FileChosen(SAVE, Some(folder.path().join("mine"))));
    assert_eq!(read(&folder.path().join("mine.ron")).collection.levels[0].solution, "rruuulllDDD");
    editor.apply(Command::Paste("rruuulllDDD".to_owned()));
    assert!(!editor.document().is_dirty());

    editor.apply(Command::FileChosen(SAVE, Some(folder.path().join("mine.xsb"))));
    assert!(
        matches!(&editor.prompt, Some(Prompt::Replace { text, .. }) if text == "mine.ron already exists.")
    );
    assert!(!folder.path().join("mine.xsb").exists());
}

#[test]
fn a_foreign_file_is_saved_in_its_own_format_after_one_warning() {
    let (_folder, path, mut editor) = editing("pack.xsb", "#####\n#@$.#\n#####\n");
    editor.apply(Command::Save);
    assert!(matches!(editor.prompt, Some(Prompt::KeepFormat(Format::Xsb))));
    editor.apply(Command::Answer(Answer::Yes));
    editor.apply(Command::DuplicateLevel);
    editor.apply(Command::Save);
    assert_eq!((read(&path).format, read(&path).collection.levels.len()), (Format::Xsb, 3));
}

#[test]
fn a_grid_file_or_a_partly_read_one_is_not_saved_over() {
    for text in ["1 3\nX*@\n", "(version: 1, levels: [(rows: [\"@$.\"]), (rows: [\"@@\"])])"] {
        let (_folder, path, mut editor) = editing("pack.ron", text);
        editor.apply(Command::Save);
        assert_eq!(editor.take_requests(), [Request::ChooseFile(SAVE)]);
        if text.contains("version") {
            editor.apply(Command::FileChosen(SAVE, Some(path.clone())));
            assert!(
                matches!(&editor.prompt, Some(Prompt::Replace { text, .. }) if text.contains("could not be read"))
            );
        }
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_file_that_changed_on_disk_is_replaced_only_when_asked() {
    let (_folder, path, mut editor) = editing("pack.ron", &ron("@$."));
    fs::write(&path, ron(".$@")).unwrap();
    for (answer, levels) in [(Answer::Cancel, 1), (Answer::Yes, 2)] {
        editor.apply(Command::Save);
        editor.apply(Command::Answer(answer));
        assert_eq!(read(&path).collection.levels.len(), levels);
    }
}

#[test]
fn leaving_asks_first_and_a_failed_or_cancelled_save_does_not_leave() {
    let (folder, mut editor) = (tempdir().unwrap(), editor_with(CORNER));
    for path in [None, Some(folder.path().join("missing/mine.ron"))] {
        editor.apply(Command::Quit);
        editor.apply(Command::Answer(Answer::Yes));
        editor.apply(Command::FileChosen(SAVE, path.clone()));
        assert_eq!(matches!(editor.prompt, Some(Prompt::Notice { .. })), path.is_some());
        editor.apply(Command::Answer(Answer::Yes));
        assert!(editor.document().is_dirty() && !editor.has_quit());
    }
    editor.apply(Command::Quit);
    editor.apply(Command::Answer(Answer::Yes));
    editor.apply(Command::FileChosen(SAVE, Some(folder.path().join("mine.ron"))));
    assert!(editor.has_quit());
}

#[test]
fn a_bad_file_leaves_the_open_work_and_can_be_mended() {
    let (folder, _, mut editor) = editing("good.ron", &ron(CORNER));
    let bad = folder.path().join("bad.ron");
    fs::write(&bad, ron("@$.").replace("rows", "rowz")).unwrap();
    editor.apply(Command::OpenFile(bad));
    editor.apply(Command::Answer(Answer::Otherwise));
    assert_eq!(editor.document().levels().len(), 2);
    let Some(Prompt::Mend(mending)) = &mut editor.prompt else { panic!("nothing to mend") };
    assert!(mending.excerpt.lines().nth(mending.bad_line.unwrap() - 1).unwrap().contains("rowz"));
    mending.excerpt = mending.excerpt.replace("rowz", "rows");
    editor.apply(Command::Answer(Answer::Yes));
    assert_eq!(rows(editor.board()), "@$.");
    assert!(editor.document().is_dirty());
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, path, mut editor) = editing("real.ron", &ron(CORNER));
    let link = folder.path().join("link.ron");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.ron", &link).unwrap();
    editor.apply(Command::FileChosen(SAVE, Some(link.clone())));
    assert!(link.is_symlink());
    assert_eq!(read(&path).collection.levels.len(), 2);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

fn large_collection() -> String {
    "1 3\nX*@\n".repeat(60_000)
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("in.grid"), large_collection()).unwrap();
    fs::write(folder.path().join("out.ron"), "old").unwrap();
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" convert in.grid out.ron";
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_boxwright")])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(fs::read_to_string(folder.path().join("out.ron")).unwrap(), "old");
    assert_eq!(files_in(folder.path(), "tmp"), [] as [PathBuf; 0]);
}

#[test]
fn a_process_killed_while_it_saves_leaves_a_whole_file() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out.ron");
    fs::write(folder.path().join("in.grid"), large_collection()).unwrap();
    wait_until("a kill in the middle of a save", || {
        fs::write(&out, "old").unwrap();
        let mut child = program(folder.path(), "convert in.grid out.ron").spawn().unwrap();
        while files_in(folder.path(), "tmp").is_empty() && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        let was_cut_short = fs::read(&out).unwrap() == b"old";
        assert!(was_cut_short || read(&out).collection.levels.len() == 60_000);
        was_cut_short
    });
}

#[test]
fn unsaved_work_is_offered_only_once_its_window_is_gone() {
    let folder = tempdir().unwrap();
    let start = || {
        let mut editor = editor_in(Some(folder.path()));
        editor.poll();
        editor
    };
    let mut first = start();
    drag(&mut first, &[at(0, 0), at(0, 7)]);
    wait_until("the recovery file", || files_in(folder.path(), "ron").len() == 1);
    assert!(start().prompt.is_none());

    drag(&mut first, &[at(1, 0)]);
    let drawn = first.board().clone();
    drop(first);
    // A process that another test is starting holds copies of our locks for a moment.
    let mut second = start();
    wait_until("the offer", || {
        second.prompt.is_some() || {
            second = start();
            false
        }
    });
    second.apply(Command::Answer(Answer::Yes));
    assert_eq!(*second.board(), drawn);
    assert!(second.document().is_dirty());

    second.apply(Command::Quit);
    second.apply(Command::Answer(Answer::Otherwise));
    drop(second);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_first_recovery_file_still_opens() {
    let folder = tempdir().unwrap();
    fs::copy(project_file("tests/frozen/recovery-1.ron"), folder.path().join("left.ron")).unwrap();
    let mut editor = editor_in(Some(folder.path()));
    editor.poll();
    let Some(Prompt::Recover(orphan)) = &editor.prompt else { panic!("nothing was offered") };
    assert_eq!(orphan.origin(), Some(Path::new("/levels/pack.ron")));
    editor.apply(Command::Answer(Answer::Yes));
    assert_eq!(rows(editor.board()), "@$-# ----");
}
