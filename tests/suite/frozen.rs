//! What releases have exported and stored keeps working.

use std::fs;

use boxwright::internal::{Choice, ClipboardCommand, Dialog, Input, ModeCommand, Question, Reply};

use crate::support::program::run;
use crate::support::{
    UNPROVABLE, budget, editor_in, editor_on, perform, project_file, restore_store, ron, rows,
    settle,
};

#[rustfmt::skip]
#[path = "../frozen/library-1.rs"]
mod library_1;

#[rustfmt::skip]
#[path = "../frozen/library-2.rs"]
mod library_2;

#[rustfmt::skip]
#[path = "../frozen/library-3.rs"]
mod library_3;

fn frozen(name: &str) -> Vec<u8> {
    fs::read(project_file("tests/frozen").join(name)).unwrap()
}

#[test]
fn a_program_for_each_release_still_works() {
    library_1::main().unwrap();
    library_2::main().unwrap();
    library_3::main().unwrap();
}

#[test]
fn the_first_xsb_and_slc_output_reads_as_what_it_was_written_from() {
    let read = |name: &str| boxwright::read(&frozen(name)).unwrap().collection;
    assert_eq!(read("marks-1.ron").levels.len(), 6);
    assert_eq!(read("marks-1.xsb"), read("marks-1.ron"));
    assert_eq!(read("marks-1.slc"), read("marks-1.ron"));
}

#[test]
fn the_first_recovery_file_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("recovery")).unwrap();
    fs::write(folder.path().join("recovery/left.ron"), frozen("recovery-1.ron")).unwrap();
    let mut editor = editor_in(Some(folder.path()));
    settle(&mut editor);
    let Some(Dialog::File(Question::Recover(orphan))) = editor.dialog() else {
        panic!("nothing was offered")
    };
    assert_eq!(orphan.origin().and_then(|path| path.to_str()), Some("/levels/pack.ron"));
    editor.apply(Reply::Answer(Choice::Yes));
    assert_eq!(rows(editor.tab().board()), "@$-# ----");
}

#[test]
fn the_first_stored_game_and_finding_are_still_found() {
    let folder = tempfile::tempdir().unwrap();
    for kind in ["games", "games-backwards", "findings"] {
        restore_store(folder.path(), kind, 1);
    }
    let mut no_time = budget(1);
    no_time.time = std::time::Duration::ZERO;
    let mut editor = editor_on(no_time, Some(folder.path()));
    perform(
        &mut editor,
        [
            ClipboardCommand::Paste(ron(UNPROVABLE)).into(),
            ModeCommand::TogglePlay.into(),
            Input::Redo.into(),
        ],
    );
    assert_eq!(editor.tab().listed_moves().len(), 3);
    assert!(editor.tab().verdict().solution().is_some());
    editor.apply(ModeCommand::ToggleBackwards);
    assert_eq!(editor.tab().mode().backwards().unwrap().log(), "@0,0 9,7 R here u");
}

#[test]
fn a_stored_game_still_has_the_line_that_it_left() {
    let folder = tempfile::tempdir().unwrap();
    restore_store(folder.path(), "games", 2);
    let mut editor = editor_in(Some(folder.path()));
    perform(
        &mut editor,
        [ClipboardCommand::Paste(ron("@--- -$.- ----")).into(), ModeCommand::TogglePlay.into()],
    );
    let game = editor.tab().mode().game().unwrap();
    let left: Vec<String> = game
        .other_lines()
        .iter()
        .map(|it| it.1.iter().map(ToString::to_string).collect())
        .collect();
    assert_eq!((game.moves().len(), left), (1, vec!["rD".to_owned()]));
}

#[test]
fn the_second_version_of_the_level_file_opens_whole() {
    let text = String::from_utf8(frozen("levels-2.ron")).unwrap();
    let collection = boxwright::read(text.as_bytes()).unwrap().collection;
    let written = boxwright::write(&collection, boxwright::Format::Ron).unwrap().text;
    assert_eq!(written, text.replace("            // the solver's 2/1\n", ""));
    for name in ["levels-2.json", "marks-2.xsb", "marks-2.slc"] {
        assert_eq!(boxwright::read(&frozen(name)).unwrap().collection, collection, "{name}");
    }
}

#[test]
fn a_line_of_utf8_that_a_release_wrote_into_an_older_encoding_reads_whole() {
    let collection = boxwright::read(&frozen("mixed-encodings-2.sok")).unwrap().collection;
    assert!(collection.levels.iter().map(|level| &level.title).eq(["Le café fermé", "倉庫 é"]));
    assert!(format!("{collection:?}").contains("© Example Club"));
}

#[test]
fn the_words_added_to_the_titles_of_games_are_taken_off_again() {
    let read = |name: &str| boxwright::read(&frozen(name)).unwrap().collection;
    assert_eq!(read("marks-3.ron").levels[0].saved_games.len(), 5);
    assert_eq!(read("marks-3.xsb"), read("marks-3.ron"));
    let from_the_web =
        String::from_utf8(frozen("marks-3.xsb")).unwrap().replace("last word", "last\u{a0}word");
    assert_eq!(boxwright::read(from_the_web.as_bytes()).unwrap().collection, read("marks-3.ron"));
}

#[test]
fn the_third_version_of_the_level_file_opens_whole() {
    let text = String::from_utf8(frozen("levels-3.ron")).unwrap();
    let collection = boxwright::read(text.as_bytes()).unwrap().collection;
    assert_eq!(collection.private_notes, "Send it to the club in May.");
    assert!(collection.levels.iter().map(|it| it.unpublished).eq([false, true]));
    assert_eq!(collection.levels[0].private_notes, "Too easy?\n\nTitle: \"Shove\" 箱");
    assert_eq!(boxwright::write(&collection, boxwright::Format::Ron).unwrap().text, text);
    for name in ["levels-3.json", "marks-4.xsb", "marks-4.slc"] {
        assert_eq!(boxwright::read(&frozen(name)).unwrap().collection, collection, "{name}");
    }
}

#[test]
fn the_fourth_version_of_the_level_file_opens_whole() {
    let read = |name: &str| boxwright::read_strict(&frozen(name)).unwrap();
    let collection = read("levels-4.ron");
    let written = boxwright::write(&collection, boxwright::Format::Ron).unwrap().text;
    assert_eq!(written.into_bytes(), frozen("levels-4.ron"));
    assert!(
        collection.levels.len() == 3 && collection.levels.iter().all(|it| !it.board.is_classic())
    );
    assert_eq!(read("levels-4.json"), collection);
    assert_eq!(read("colours-1.xsb").levels, collection.levels[..1]);
}

#[test]
fn the_first_attempts_with_rules_reach_their_levels() {
    let lines = run("attempts levels/rules.ron tests/frozen/page-text-3.sok --json", "").json();
    let results =
        lines.iter().map(|it| format!("{} {} {}", it["level"], it["result"], it["lost_at"]));
    assert!(results.eq(["4 \"won\" null", "6 \"lost\" 4", "8 \"open\" null"]), "{lines:?}");
}

#[test]
fn older_files_have_nothing_private_and_keep_their_version() {
    for (name, version) in [("levels-1.ron", "version: 1"), ("levels-2.ron", "version: 2")] {
        let collection = boxwright::read(&frozen(name)).unwrap().collection;
        let written = boxwright::write(&collection, boxwright::Format::Ron).unwrap().text;
        assert!(written.contains(version) && written.contains(" notes: "), "{written}");
        assert!(!written.contains("private"), "{written}");
    }
}
