//! What the solver has learnt outlives the window, outside the user's files.

use std::fs;
use std::path::Path;
use std::time::Duration;

use boxwright::internal::{
    AfterSolving, AnalysisCommand, ClipboardCommand, Command, Editor, LevelsCommand, OpenCommand,
    Symmetry, TabsCommand,
};

use crate::support::{
    CORNER, UNPROVABLE, budget, editor_in, editor_on, level, perform, ron, rows, settle, wait_until,
};

/// An editor that cannot search, and so shows only what is remembered.
fn remembering(folder: &Path, rows: &str) -> Editor {
    let mut no_time = budget(1);
    no_time.time = Duration::ZERO;
    let mut editor = editor_on(no_time, Some(folder));
    perform(&mut editor, [ClipboardCommand::Paste(ron(rows)).into()]);
    editor
}

#[test]
fn a_solution_is_there_after_a_restart_in_any_turn_and_damage_does_no_harm() {
    let (folder, file) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    fs::write(&file, ron(UNPROVABLE)).unwrap();
    let mut editor = editor_in(Some(folder.path()));
    editor.apply(OpenCommand::File(file.path().to_owned()));
    // What is found at once is not worth storing.
    let mut early = None;
    wait_until("a solution, and news after that", || {
        editor.poll();
        let analysis = editor.tab().verdict();
        let is_late = analysis.searching_for() > Some(Duration::from_millis(25));
        let outcome = analysis.outcome().ok().filter(|it| is_late && it.solution().is_some());
        outcome.is_some_and(|now| early.get_or_insert_with(|| now.clone()) != now)
    });
    editor.apply(TabsCommand::Quit);
    assert!(editor.has_quit(), "a finding is no unsaved work");
    let found = editor.tab().verdict().solution().unwrap().moves().len();
    drop(editor);

    let turned = rows(&Symmetry::CLOCKWISE.board(&level(UNPROVABLE).board));
    let recalled = |rows: &str| {
        let editor = remembering(folder.path(), rows);
        editor.tab().verdict().solution().map(|solution| solution.moves().len())
    };
    assert_eq!([recalled(UNPROVABLE), recalled(&turned)], [Some(found); 2]);
    for entry in fs::read_dir(folder.path().join("findings")).unwrap() {
        let path = entry.unwrap().path();
        fs::write(&path, fs::read_to_string(&path).unwrap().replace("at_least:", "at_least:9"))
            .unwrap();
    }
    assert_eq!(recalled(UNPROVABLE), None);
}

#[test]
fn solving_all_levels_reports_and_can_be_stopped() {
    let mut editor = editor_in(None);
    perform(
        &mut editor,
        [CORNER, "@.$", "@$$-.. ------"].map(|rows| ClipboardCommand::Paste(ron(rows)).into()),
    );
    perform(
        &mut editor,
        [LevelsCommand::Add.into(), AnalysisCommand::SolveAll(AfterSolving::Report).into()],
    );
    assert_eq!(editor.message(), "Solved 1 of 4 levels; 2 unsolvable; 1 unfinished.");
    [
        ClipboardCommand::Paste(ron(UNPROVABLE)).into(),
        LevelsCommand::Add.into(),
        AnalysisCommand::SolveAll(AfterSolving::Report).into(),
    ]
    .into_iter()
    .for_each(|it: Command| editor.apply(it));
    editor.poll();
    assert!(editor.tab().analysis.pack.progress().is_some());
    editor.apply(AnalysisCommand::StopSolvingAll);
    settle(&mut editor);
    assert!(editor.tab().analysis.pack.progress().is_none());
}
