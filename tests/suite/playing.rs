//! Play mode and its advice.

use boxwright::Direction::{self, Down, Left, Right, Up};
use boxwright::internal::{
    AnalysisCommand, Choice, ClipboardCommand, Command, EditCommand, Editor, GameCommand, Help,
    Input, LevelsCommand, ModeCommand, OpenCommand, Owner, Place, PlayCommand, ReplayCommand,
    Reply, Request, Symmetry, TabsCommand,
};
use proptest::prelude::*;

use crate::support::tally::check_cases;
use crate::support::{
    CORNER, UNPROVABLE, at, drag, editor_in, editor_with, moves_in, oracle, perform, random_rows,
    ron, rows, settle, wait_until, walk,
};

fn playing(rows: &str) -> Editor {
    let mut editor = editor_with(rows);
    editor.apply(ModeCommand::TogglePlay);
    editor
}

fn moves(editor: &Editor) -> String {
    editor.tab().mode().play().unwrap().game().moves().iter().map(ToString::to_string).collect()
}

#[test]
fn following_hints_finishes_in_the_promised_moves() {
    let inputs = (
        random_rows(3..=6, 1..=2),
        prop::collection::vec(prop::sample::select(Direction::ALL.to_vec()), 0..8),
    );
    let minimums = [("won by hints", 95), ("lost", 85)];
    check_cases(200, &minimums, inputs, |(rows, wandering), tally| {
        let mut editor = playing(&rows);
        walk(&mut editor, &wandering);
        editor.apply(PlayCommand::ToggleOutlook);
        settle(&mut editor);
        let play = editor.tab().mode().play().unwrap();
        if play.game().is_won() {
            return Ok(());
        }
        let promised = play.advice().unwrap().solution().map(|rest| rest.moves().len());
        prop_assert_eq!(promised, oracle(play.game().board()));
        for _ in 0..promised.unwrap_or(0) {
            editor.apply(PlayCommand::Ask(Help::Hint));
            settle(&mut editor);
            let hint = editor.tab().mode().play().unwrap().hint().unwrap();
            walk(&mut editor, &[hint.direction]);
        }
        prop_assert_eq!(editor.tab().mode().play().unwrap().game().is_won(), promised.is_some());
        tally.add(if promised.is_some() { "won by hints" } else { "lost" });
        Ok(())
    });
}

#[test]
fn a_restart_can_be_undone() {
    let mut editor = playing(CORNER);
    walk(&mut editor, &[Right, Right, Up, Left]);
    for (command, expected) in [
        (Command::from(GameCommand::Restart), ""),
        (Input::Undo.into(), "rru"),
        (Input::Undo.into(), "rr"),
        (Input::Redo.into(), "rru"),
        (Input::Redo.into(), ""),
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
    assert_eq!(moves_in(editor.tab().document.level()), [""; 0]);
    editor.apply(GameCommand::Restart);
    walk(&mut editor, &[Right, Right, Up, Up, Up, Left, Left, Left, Down, Down, Down]);
    assert_eq!(moves_in(editor.tab().document.level()), ["rruuulllDDD"]);
    assert_eq!(rows(editor.tab().board()), CORNER);
}

#[test]
fn finishing_uses_the_best_solution_known_and_says_so() {
    let mut editor = playing(UNPROVABLE);
    walk(&mut editor, &[Right]);
    editor.apply(PlayCommand::Ask(Help::Finish));
    wait_until("the finish", || {
        editor.poll();
        editor.tab().mode().play().unwrap().game().board().is_solved()
    });
    assert!(editor.message().contains("best solution known"));
}

#[test]
fn a_solution_that_survives_an_edit_counts_without_a_search() {
    let mut editor = editor_with(&(UNPROVABLE.replace(' ', "#- ") + "#-"));
    wait_until("a solution", || {
        editor.poll();
        editor.tab().verdict().solution().is_some()
    });
    editor.apply(AnalysisCommand::StopSearch);
    let before = editor.tab().verdict().solution().unwrap().clone();
    drag(&mut editor, &[at(0, 13)]);
    wait_until("the same solution", || {
        editor.poll();
        editor.tab().verdict().solution().is_some()
    });
    assert!(editor.tab().verdict().solution().unwrap().moves().len() <= before.moves().len());
}

#[test]
fn a_game_and_its_undo_outlive_levels_modes_and_restarts() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut editor = editor_in(Some(folder.path()));
        let pack = [
            ClipboardCommand::Paste(ron(CORNER)).into(),
            ClipboardCommand::Paste(ron("@-$.")).into(),
            LevelsCommand::Previous.into(),
        ];
        perform(&mut editor, pack.into_iter().chain([ModeCommand::TogglePlay.into()]));
        editor
    };
    let mut editor = start();
    walk(&mut editor, &[Right, Right, Up, Up]);
    editor.apply(Input::Undo);
    for [away, back] in [
        [LevelsCommand::Next.into(), LevelsCommand::Previous.into()],
        [ModeCommand::TogglePlay.into(), ModeCommand::TogglePlay.into()],
        [Input::Escape.into(), ModeCommand::TogglePlay.into()],
    ] {
        perform(&mut editor, [away, back]);
        assert_eq!(moves(&editor), "rru");
    }
    perform(
        &mut editor,
        [TabsCommand::Quit.into(), Reply::Answer(boxwright::internal::Choice::Otherwise).into()],
    );
    drop(editor);
    let mut editor = start();
    for (command, expected) in [(Input::Redo, "rruu"), (Input::Undo, "rru"), (Input::Undo, "rr")] {
        editor.apply(command);
        assert_eq!(moves(&editor), expected);
    }
}

#[test]
fn a_game_follows_an_edit_as_far_as_it_can_and_comes_back_with_undo() {
    let mut editor = playing(CORNER);
    walk(&mut editor, &[Right, Right, Up, Up]);
    editor.apply(ModeCommand::TogglePlay);
    drag(&mut editor, &[at(3, 4)]);
    editor.apply(ModeCommand::TogglePlay);
    assert_eq!(moves(&editor), "rr");
    perform(
        &mut editor,
        [ModeCommand::TogglePlay.into(), Input::Undo.into(), ModeCommand::TogglePlay.into()],
    );
    assert_eq!(moves(&editor), "rruu");
    perform(
        &mut editor,
        [
            ModeCommand::TogglePlay.into(),
            EditCommand::Turn(Symmetry::CLOCKWISE).into(),
            ModeCommand::TogglePlay.into(),
        ],
    );
    assert_eq!(moves(&editor), "ddrr");
}

#[test]
fn undo_after_deleting_a_level_in_play_brings_back_the_level() {
    let mut editor = playing(CORNER);
    perform(
        &mut editor,
        [
            ClipboardCommand::Paste(ron("@-$.")).into(),
            ModeCommand::TogglePlay.into(),
            GameCommand::Walk(Right).into(),
        ],
    );
    perform(
        &mut editor,
        [LevelsCommand::Delete.into(), Input::Undo.into(), ModeCommand::TogglePlay.into()],
    );
    assert_eq!((rows(editor.tab().board()), moves(&editor)), ("@-$.".into(), "r".into()));
}

#[test]
fn a_snapshot_is_stored_and_played_on() {
    let mut editor = playing(CORNER);
    walk(&mut editor, &[Right, Right, Up]);
    perform(
        &mut editor,
        [PlayCommand::Keep.into(), GameCommand::Restart.into(), GameCommand::Walk(Left).into()],
    );
    assert_eq!(moves_in(editor.tab().document.level()), ["rru"]);
    perform(
        &mut editor,
        [
            ModeCommand::Watch(Some(Owner::Level(Place::SavedGame(0)))).into(),
            ReplayCommand::Step(-1).into(),
        ],
    );
    editor.animate(10.0, 8.0);
    editor.apply(ModeCommand::PlayOn);
    assert_eq!(moves(&editor), "rr");
    editor.apply(Input::Redo);
    assert_eq!(moves(&editor), "rru");
    (0..4).for_each(|_| editor.apply(Input::Undo));
    assert_eq!(moves(&editor), "l", "the game that was taken over is still there");
}

#[test]
fn pasted_moves_are_played_from_here_or_from_the_start() {
    let mut editor = playing(CORNER);
    for (pasted, expected) in
        [("rru", "rru"), ("uul", "rruuul"), ("rruuulllDD", "rruuulllDD"), ("DDD", "rruuulllDDD")]
    {
        editor.apply(ClipboardCommand::Paste(pasted.to_owned()));
        assert_eq!(moves(&editor), expected);
    }
}

#[test]
fn a_position_is_copied_and_becomes_a_level() {
    let mut editor = playing("@$-.");
    perform(
        &mut editor,
        [
            GameCommand::Walk(Right).into(),
            ClipboardCommand::Copy.into(),
            ModeCommand::EditFromHere.into(),
        ],
    );
    assert!(
        matches!(&editor.take_requests()[..], [Request::Copy(text)] if text.contains("# @$.#"))
    );
    let entries = editor.tab().document.entries();
    assert!(entries.iter().map(|entry| rows(entry.board())).eq(["@$-.", "-@$."]));
    assert!(editor.tab().mode().play().is_none());
}

#[test]
fn a_level_that_starts_solved_is_played_until_it_is_solved_again() {
    let mut editor = playing("-@*-- -----");
    walk(&mut editor, &[Left, Right, Right, Down, Right, Right, Up]);
    assert!(!editor.tab().mode().play().unwrap().game().is_won());
    walk(&mut editor, &[Left, Left]);
    let game = editor.tab().mode().play().unwrap().game();
    assert!(game.is_won() && game.moves().len() == 8);
    assert_eq!(editor.tab().verdict().solution().map(|it| it.moves().len()), Some(6));
}

#[test]
fn a_box_is_marked_as_soon_as_it_is_lost() {
    for (rows, direction, lost) in [
        ("-@- -$. ---", Down, vec![at(2, 1)]),
        ("@$-$-.. -------", Right, vec![at(0, 2), at(0, 3)]),
        (".-@$---", Right, vec![at(0, 4)]),
        ("@$-.", Right, vec![]),
    ] {
        let mut editor = playing(rows);
        walk(&mut editor, &[direction]);
        assert_eq!(editor.tab().mode().play().unwrap().lost_pieces(), lost, "{rows}");
    }
}

#[test]
fn levels_with_the_same_board_each_keep_their_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("twins.ron");
    let mut editor = editor_in(Some(folder.path()));
    perform(
        &mut editor,
        [
            ClipboardCommand::Paste(ron(CORNER)).into(),
            ModeCommand::TogglePlay.into(),
            GameCommand::Walk(Right).into(),
        ],
    );
    perform(
        &mut editor,
        [
            LevelsCommand::Duplicate.into(),
            ModeCommand::TogglePlay.into(),
            GameCommand::Walk(Left).into(),
        ],
    );
    crate::support::save_as(&mut editor, &path);
    drop(editor);
    let mut editor = editor_in(Some(folder.path()));
    perform(&mut editor, [OpenCommand::File(path).into(), ModeCommand::TogglePlay.into()]);
    assert_eq!(moves(&editor), "r");
    editor.apply(LevelsCommand::Next);
    assert_eq!(moves(&editor), "l");
}

#[test]
fn a_game_played_backwards_outlives_an_edit_a_turn_and_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut editor = editor_in(Some(folder.path()));
        perform(
            &mut editor,
            [
                ClipboardCommand::Paste(ron(".@--$ -----")).into(),
                ModeCommand::ToggleBackwards.into(),
            ],
        );
        editor
    };
    let position = |editor: &Editor| rows(editor.tab().mode().backwards().unwrap().board());
    let mut editor = start();
    walk(&mut editor, &[Right, Right, Down, Left]);
    perform(
        &mut editor,
        [Input::Undo.into(), TabsCommand::Quit.into(), Reply::Answer(Choice::Otherwise).into()],
    );
    drop(editor);

    let mut editor = start();
    assert_eq!(position(&editor), ".-$-- ---@-");
    editor.apply(Input::Redo);
    assert_eq!(position(&editor), ".-$-- --@--");
    perform(
        &mut editor,
        [
            Input::Escape.into(),
            EditCommand::Turn(Symmetry::MIRROR_LEFT_RIGHT).into(),
            ModeCommand::ToggleBackwards.into(),
        ],
    );
    assert_eq!(position(&editor), "--$-. --@--");
    editor.apply(Input::Escape);
    drag(&mut editor, &[at(1, 1)]);
    editor.apply(ModeCommand::ToggleBackwards);
    assert_eq!(position(&editor), "-@$-. -#---");
    assert!(editor.message().contains("only gets as far as 2 moves"));
}

#[test]
fn a_jump_in_a_game_backwards_can_be_undone_with_the_restart_before_it() {
    let mut editor = editor_with("-.@-$");
    perform(
        &mut editor,
        [
            ModeCommand::ToggleBackwards.into(),
            GameCommand::Walk(Right).into(),
            GameCommand::Restart.into(),
            GameCommand::Click(at(0, 0)).into(),
        ],
    );
    for expected in ["@*---", "-*@--", "-.$@-"] {
        assert_eq!(rows(editor.tab().mode().backwards().unwrap().board()), expected);
        editor.apply(Input::Undo);
    }
}
