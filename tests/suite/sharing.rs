//! What one part of the window finds out reaches the others.

use boxwright::internal::{
    AnalysisCommand, ClipboardCommand, EditCommand, Forecast, GameCommand, Help, Input,
    ModeCommand, Overlay, PlayCommand, Tool,
};
use boxwright::{Direction, Goal, Outcome};

use crate::goals::{budget_for, for_work};
use crate::support::{
    UNPROVABLE, at, editor_on, editor_with, level, moves_in, perform, ron, solves, walk,
};

#[test]
fn the_verdict_of_what_if_is_there_as_soon_as_the_edit_is_made() {
    // On so many cells, an edit does not wait for its search.
    let wall = "#".repeat(21);
    let room = ["@----", "-$$--", "---..", "-----"].map(|row| format!("{row}{} ", &wall[5..]));
    let mut editor = editor_with(&(room.concat() + &format!("{wall} ").repeat(16)));
    perform(
        &mut editor,
        [
            EditCommand::UseTool(Tool::Wall).into(),
            AnalysisCommand::ToggleOverlay(Overlay::WhatIf).into(),
        ],
    );
    let foreseen = editor.tab().analysis.overlays.what_if.forecasts[1];
    editor.apply(Input::Press { at: at(0, 1), erases: false });
    let analysis = editor.tab().verdict();
    assert_eq!(analysis.searching_for(), None);
    let Ok(Outcome::Optimal(solution)) = analysis.outcome() else { panic!("no verdict yet") };
    assert_eq!(foreseen, Some(Forecast::Fewest(solution.moves().len())));
}

/// An editor with too little time for `UNPROVABLE`, and a solution of that.
fn hasty_editor() -> (boxwright::internal::Editor, boxwright::Solution) {
    let outcome = boxwright::solve(&level(UNPROVABLE), &budget_for(Goal::Any, 1)).unwrap();
    let mut editor = editor_on(for_work(budget_for(Goal::Moves, 1), 2000), None);
    perform(&mut editor, [ClipboardCommand::Paste(ron(UNPROVABLE)).into()]);
    assert_eq!(editor.tab().verdict().solution(), None);
    (editor, outcome.solution().unwrap().clone())
}

#[test]
fn a_hint_that_finds_the_rest_of_a_game_solves_the_level_and_costs_no_win() {
    let (mut editor, solution) = hasty_editor();
    let all_but_one = solution.moves().split_last().unwrap().1.iter();
    editor.apply(ModeCommand::TogglePlay);
    all_but_one.for_each(|made| editor.apply(GameCommand::Walk(made.direction)));
    perform(&mut editor, [PlayCommand::Ask(Help::Hint).into()]);
    editor.poll();
    assert!(solves(&level(UNPROVABLE).board, editor.tab().verdict().solution().unwrap()));

    // The game is won by a longer way than the hint's, and is the level's only solution all the same.
    let mut board = level(UNPROVABLE).board;
    let (last, others) = solution.moves().split_last().unwrap();
    others.iter().for_each(|made| assert!(board.step(made.direction).is_some()));
    let is_walk =
        |&side: &usize| board.clone().step(Direction::ALL[side]).is_some_and(|it| !it.pushes);
    let aside = (0..4).find(is_walk).unwrap();
    perform(&mut editor, [ModeCommand::TogglePlay.into(), ModeCommand::TogglePlay.into()]);
    walk(&mut editor, &[Direction::ALL[aside], Direction::ALL[aside ^ 2], last.direction]);
    assert_eq!(moves_in(editor.tab().document.level()).len(), 1);
}
