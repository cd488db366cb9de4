//! Games and attempts are people's work: only the user deletes them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use boxwright::Direction;
use boxwright::internal::{
    Choice, ClipboardCommand, Dialog, DialogCommand, Editor, KeptWork, ModeCommand, Reply,
};
use tempfile::tempdir;

use crate::support::{editor_in, perform, ron, walk};

const ROOM: &str = "#@--$.#";

fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn editor(data: &Path) -> Editor {
    // The last editor has left its unsaved level, which would be offered.
    fs::remove_dir_all(data.join("recovery")).ok();
    let mut editor = editor_in(Some(data));
    perform(&mut editor, [ClipboardCommand::Paste(ron(ROOM)).into()]);
    editor
}

fn play_and_receive(editor: &mut Editor, player: &str) {
    let sent = format!("{ROOM}\n\nSolution\nrrR\nPlayer: {player}\n");
    perform(editor, [ClipboardCommand::Paste(sent).into(), ModeCommand::TogglePlay.into()]);
    walk(editor, &[Direction::Right]);
    perform(editor, [ModeCommand::Leave.into()]);
}

/// The moves of the game, and the number of attempts.
fn kept(editor: &mut Editor) -> (usize, usize) {
    perform(editor, [ModeCommand::TogglePlay.into()]);
    let tab = editor.tab();
    let attempts = tab.analysis.attempts.of(tab.document.entry());
    let kept = (tab.listed_moves().len(), attempts.map_or(0, |it| it.attempts.len()));
    editor.apply(ModeCommand::Leave);
    kept
}

#[test]
fn nothing_makes_way_in_a_full_store() {
    let data = tempdir().unwrap();
    for kind in ["games", "attempts"] {
        fs::create_dir(data.path().join(kind)).unwrap();
        File::create(data.path().join(kind).join("other.ron")).unwrap().set_len(1 << 28).unwrap();
    }
    play_and_receive(&mut editor(data.path()), "Bo");
    assert_eq!(["games", "attempts"].map(|it| files_in(&data.path().join(it)).len()), [2, 2]);
}

#[test]
fn a_damaged_file_is_set_aside_and_named() {
    for kind in ["games", "attempts"] {
        let data = tempdir().unwrap();
        play_and_receive(&mut editor(data.path()), "Bo");
        let path = files_in(&data.path().join(kind)).remove(0);
        let damaged = fs::read_to_string(&path).unwrap().replace('r', "l");
        fs::write(&path, &damaged).unwrap();
        let mut editor = editor(data.path());
        editor.poll();
        let aside = path.with_extension("1.damaged");
        assert!(editor.message().contains(aside.to_str().unwrap()), "{}", editor.message());
        play_and_receive(&mut editor, "Cy");
        drop(editor);
        assert_eq!(fs::read_to_string(aside).unwrap(), damaged);
        assert!(path.exists());
    }
}

#[test]
fn two_windows_lose_none_of_each_others_attempts() {
    let data = tempdir().unwrap();
    let mut windows = [editor(data.path()), editor(data.path())];
    windows.iter_mut().zip(["Bo", "Cy"]).for_each(|(editor, name)| play_and_receive(editor, name));
    drop(windows);
    assert_eq!(kept(&mut editor(data.path())).1, 2);
}

#[test]
fn the_user_can_delete_them() {
    for (work, left) in [
        (KeptWork::GamesOnThisBoard, (0, 1)),
        (KeptWork::AllGames, (0, 1)),
        (KeptWork::AllAttempts, (1, 0)),
    ] {
        let data = tempdir().unwrap();
        play_and_receive(&mut editor(data.path()), "Bo");
        let mut window = editor(data.path());
        window.apply(DialogCommand::DeleteKeptWork);
        let Some(Dialog::KeptWork(form)) = window.dialog() else { panic!("nothing is asked") };
        assert_eq!((form.games, form.attempts), (1, 1));
        form.chosen = Some(work);
        perform(&mut window, [Reply::Answer(Choice::Yes).into()]);
        assert_eq!(kept(&mut window), left);
        drop(window);
        assert_eq!(kept(&mut editor(data.path())), left);
    }
}
