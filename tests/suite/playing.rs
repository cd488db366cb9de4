//! Play mode and its advice.

use boxwright::Direction::{self, Down, Left, Right, Up};
use boxwright::internal::{Command, Editor, Help};
use proptest::prelude::*;

use crate::support::{
    CORNER, UNPROVABLE, at, drag, editor_with, oracle, random_rows, rows, seeded, settle,
    wait_until,
};

fn playing(rows: &str) -> Editor {
    let mut editor = editor_with(rows);
    editor.apply(Command::TogglePlay);
    editor
}

fn moves(editor: &Editor) -> String {
    editor.play().unwrap().game.moves().iter().map(ToString::to_string).collect()
}

fn walk(editor: &mut Editor, directions: &[Direction]) {
    directions.iter().for_each(|&direction| editor.apply(Command::Walk(direction)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn following_hints_finishes_in_the_promised_moves(
        rows in random_rows(3..=6, 1..=2),
        wandering in prop::collection::vec(prop::sample::select(Direction::ALL.to_vec()), 0..8),
    ) {
        let mut editor = playing(&rows);
        walk(&mut editor, &wandering);
        editor.apply(Command::ToggleOutlook);
        settle(&mut editor);
        let play = editor.play().unwrap();
        let promised = play.advice.as_ref().unwrap().solution().map(|rest| rest.moves().len());
        prop_assert_eq!(promised, oracle(play.game.board()));
        for _ in 0..promised.unwrap_or(0) {
            editor.apply(Command::Ask(Help::Hint));
            settle(&mut editor);
            let hint = editor.play().unwrap().hint().unwrap();
            walk(&mut editor, &[hint.direction]);
        }
        prop_assert_eq!(editor.play().unwrap().game.board().is_solved(), promised.is_some());
    }
}

#[test]
fn a_restart_can_be_undone() {
    let mut editor = playing(CORNER);
    walk(&mut editor, &[Right, Right, Up, Left]);
    for (command, expected) in [
        (Command::Restart, ""),
        (Command::Undo, "rru"),
        (Command::Undo, "rr"),
        (Command::Redo, "rru"),
        (Command::Redo, ""),
    ] {
        editor.apply(command);
        assert_eq!(moves(&editor), expected);
    }
}

#[test]
fn clicks_walk_and_push_and_a_win_stores_only_a_best_solution() {
    let mut editor = playing(CORNER);
    settle(&mut editor);
    for cell in [at(5, 3), at(2, 1), at(5, 1)] {
        drag(&mut editor, &[cell]);
    }
    assert_eq!(moves(&editor).len(), 13);
    assert_eq!(editor.document().level().solution, "");
    editor.apply(Command::Restart);
    walk(&mut editor, &[Right, Right, Up, Up, Up, Left, Left, Left, Down, Down, Down]);
    assert_eq!(editor.document().level().solution, "rruuulllDDD");
    assert_eq!(rows(editor.board()), CORNER);
}

#[test]
fn finishing_uses_the_best_solution_known_and_says_so() {
    let mut editor = playing(UNPROVABLE);
    walk(&mut editor, &[Right]);
    editor.apply(Command::Ask(Help::Finish));
    wait_until("the finish", || {
        editor.poll();
        editor.play().unwrap().game.board().is_solved()
    });
    assert!(editor.message().contains("best solution known"));
}

#[test]
fn a_solution_that_survives_an_edit_counts_without_a_search() {
    let mut editor = editor_with(&(UNPROVABLE.replace(' ', "#- ") + "#-"));
    wait_until("a solution", || {
        editor.poll();
        editor.analysis().solution().is_some()
    });
    editor.apply(Command::Stop);
    let before = editor.analysis().solution().unwrap().clone();
    drag(&mut editor, &[at(0, 13)]);
    wait_until("the same solution", || {
        editor.poll();
        editor.analysis().solution().is_some()
    });
    assert!(editor.analysis().solution().unwrap().moves().len() <= before.moves().len());
}
