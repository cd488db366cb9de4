//! What clicks, drags and commands do to the document, and how they are undone.

use boxwright::internal::{
    AfterSolving, AnalysisCommand, Brush, ClipboardCommand, Command, EditCommand, Editor, Field,
    Frame, Input, LevelsCommand, Request, Symmetry, Tool,
};
use proptest::prelude::*;

use crate::support::collection_in;
use crate::support::tally::check_cases;
use crate::support::{CORNER, at, drag, editor_in, editor_with, ron, rows, settle, undo_all};

const TOOLS: [Tool; 5] = [Tool::Wall, Tool::Floor, Tool::Player, Tool::Box, Tool::Target];

fn shown(editor: &Editor) -> String {
    rows(editor.tab().board())
}

#[test]
fn a_click_with_each_tool_on_each_kind_of_cell() {
    let results = [
        ["##$.@", "-#$.@", "-##.@", "-#$#@", "-#$.@"],
        ["-#$.@", "--$.@", "-#-.@", "-#$-@", "-#$.-"],
        ["@#$.-", "-@$.-", "-#$.@", "-#$+-", "-#$.@"],
        ["$#$.@", "-$$.@", "-#-.@", "-#$*@", "-#$.@"],
        [".#$.@", "-.$.@", "-#*.@", "-#$-@", "-#$.+"],
    ];
    for (tool, results) in TOOLS.into_iter().zip(results) {
        for (column, expected) in results.into_iter().enumerate() {
            let mut editor = editor_with("-#$.@");
            editor.apply(EditCommand::ToggleSingleBox);
            editor.apply(EditCommand::UseTool(tool));
            drag(&mut editor, &[at(0, column)]);
            assert_eq!(shown(&editor), expected, "{tool:?} on column {column}");
        }
    }
}

#[test]
fn the_right_button_takes_the_top_piece_first() {
    let mut editor = editor_with("*+");
    for (column, expected) in [(0, ".+"), (0, "-+"), (1, "-."), (1, "--")] {
        editor.apply(Input::Press { at: at(0, column), erases: true });
        editor.apply(Input::Release);
        assert_eq!(shown(&editor), expected);
    }
}

#[test]
fn single_box_moves_the_box_and_is_off_for_several() {
    let mut editor = editor_with("@$--.");
    editor.apply(EditCommand::UseTool(Tool::Box));
    drag(&mut editor, &[at(0, 2)]);
    assert_eq!(shown(&editor), "@-$-.");
    editor.apply(ClipboardCommand::Paste(ron("@$$--..")));
    drag(&mut editor, &[at(0, 3), at(0, 4)]);
    assert_eq!(shown(&editor), "@$$$$..");
}

#[test]
fn a_carried_piece_leaves_what_it_passes_and_a_fast_drag_leaves_no_gaps() {
    let mut editor = editor_with("$#--- ----- @---.");
    editor.apply(EditCommand::UseTool(Tool::Box));
    drag(&mut editor, &[at(0, 0), at(0, 1), at(0, 2)]);
    editor.apply(EditCommand::UseTool(Tool::Wall));
    drag(&mut editor, &[at(1, 0), at(1, 4)]);
    assert_eq!(shown(&editor), "-#$-- ##### @---.");
    editor.apply(Input::Undo);
    assert_eq!(shown(&editor), "-#$-- ----- @---.");
}

#[test]
fn rectangle_fill_and_trim() {
    let mut editor = editor_with("----- ----- ----- -----");
    editor.apply(EditCommand::UseBrush(Brush::Rectangle));
    drag(&mut editor, &[at(1, 1), at(0, 0), at(3, 4)]);
    editor.apply(EditCommand::ToggleSingleBox);
    editor.apply(EditCommand::UseTool(Tool::Target));
    editor.apply(EditCommand::UseBrush(Brush::Fill));
    drag(&mut editor, &[at(2, 2)]);
    editor.apply(EditCommand::Trim);
    assert_eq!(shown(&editor), "#### #..# ####");
}

#[test]
fn a_selection_floats_until_something_else_changes() {
    let mut editor = editor_with("@$-#- -----");
    editor.apply(EditCommand::UseBrush(Brush::Select));
    drag(&mut editor, &[at(0, 0), at(0, 1)]);
    drag(&mut editor, &[at(0, 0), at(0, 2)]);
    assert_eq!(shown(&editor), "--@$- -----");
    drag(&mut editor, &[at(0, 2), at(1, 4)]);
    editor.apply(EditCommand::Turn(Symmetry::MIRROR_LEFT_RIGHT));
    assert_eq!(shown(&editor), "---#- ---$@");

    editor.apply(ClipboardCommand::Cut);
    let [Request::Copy(text)] = &editor.take_requests()[..] else { panic!("nothing was copied") };
    drag(&mut editor, &[at(0, 0), at(1, 1)]);
    editor.apply(ClipboardCommand::Paste(text.clone()));
    assert_eq!(shown(&editor), "$@-#- -----");
    editor.apply(EditCommand::UseTool(Tool::Wall));
    editor.apply(ClipboardCommand::Paste(text.clone()));
    drag(&mut editor, &[at(0, 0), at(1, 2)]);
    assert_eq!(shown(&editor), "$--#- --$@-");
}

#[test]
fn shrinking_and_growing_in_one_drag_loses_nothing() {
    let mut editor = editor_with("@$.");
    for columns in [1, 4] {
        editor.apply(EditCommand::Resize(Frame {
            rows: 1,
            columns,
            down: 0,
            right: columns as isize - 3,
        }));
    }
    assert_eq!(shown(&editor), "-@$.");
    editor.apply(Input::Undo);
    assert_eq!(shown(&editor), "@$.");
}

#[test]
fn a_pasted_solution_is_stored_and_turns_with_the_level() {
    let mut editor = editor_with(CORNER);
    editor.apply(ClipboardCommand::Paste("Solution: 2r3u3l3d".to_owned()));
    editor.apply(EditCommand::Turn(Symmetry::CLOCKWISE));
    assert_eq!(editor.tab().document.level().saved_games[0].moves, "ddrrruuuLLL");
}

#[test]
fn levels_are_sorted_by_moves_and_undo_goes_to_the_level_it_changes() {
    let mut editor = editor_with("@--$.");
    for rows in ["@.$", "@$.", "@"] {
        editor.apply(ClipboardCommand::Paste(ron(rows)));
    }
    editor.apply(AnalysisCommand::SolveAll(AfterSolving::SortByLength));
    settle(&mut editor);
    let order: Vec<String> =
        editor.tab().document.entries().iter().map(|level| rows(level.board())).collect();
    assert_eq!(order, ["@$.", "@--$.", "@.$", "@"]);
    editor.apply(LevelsCommand::Show(1));
    editor.apply(LevelsCommand::WriteLevelText(Field::Title, "Second".to_owned()));
    for travel in [Input::Undo, Input::Redo] {
        editor.apply(LevelsCommand::Show(3));
        editor.apply(travel);
        assert_eq!(editor.tab().document.current(), 1);
    }
}

#[test]
fn the_history_is_bounded_in_steps_and_in_memory() {
    for (title, edits, steps) in
        [(String::new(), 10_050, 10_000..=10_000), ("x".repeat(20 << 20), 20, 5..=12)]
    {
        let mut editor = editor_with("-- --");
        editor.apply(LevelsCommand::WriteLevelText(Field::Title, title));
        drag(&mut editor, &[at(0, 0)]);
        (0..edits).for_each(|_| editor.apply(EditCommand::Turn(Symmetry::CLOCKWISE)));
        assert!(steps.contains(&undo_all(&mut editor)));
    }
}

fn edits() -> impl Strategy<Value = Command> {
    let cell = || (0..9_usize, 0..9_usize).prop_map(|(row, column)| at(row, column));
    let fixed = vec![
        Input::Release.into(),
        EditCommand::Trim.into(),
        LevelsCommand::Add.into(),
        LevelsCommand::Duplicate.into(),
        LevelsCommand::Delete.into(),
        LevelsCommand::MoveUp.into(),
        LevelsCommand::Next.into(),
        LevelsCommand::Previous.into(),
        EditCommand::ToggleSingleBox.into(),
        EditCommand::Erase.into(),
        EditCommand::Turn(Symmetry::CLOCKWISE).into(),
        Input::Undo.into(),
        Input::Redo.into(),
        ClipboardCommand::Paste(ron(CORNER)).into(),
    ];
    prop_oneof![
        4 => prop::sample::select(fixed),
        3 => (cell(), any::<bool>()).prop_map(|(at, erases)| Input::Press { at, erases }.into()),
        3 => cell().prop_map(|it| Input::DragTo(it).into()),
        1 => prop::sample::select(TOOLS.to_vec()).prop_map(|it| EditCommand::UseTool(it).into()),
        1 => prop::sample::select(vec![Brush::Pen, Brush::Rectangle, Brush::Fill, Brush::Select]).prop_map(|it| EditCommand::UseBrush(it).into()),
        1 => (0..9_usize, 0..9_usize, -2..3_isize).prop_map(|(rows, columns, down)| EditCommand::Resize(Frame { rows, columns, down, right: 0 }).into()),
        1 => "[ab]?".prop_map(|text| LevelsCommand::WriteLevelText(Field::Notes, text).into()),
        1 => "[ab]?".prop_map(|text| LevelsCommand::WriteCollectionText(Field::Title, text).into()),
    ]
}

#[test]
fn undo_leads_back_to_the_start_and_redo_to_the_end() {
    let inputs = prop::collection::vec(edits(), 0..60);
    check_cases(300, &[("changed in several steps", 230)], inputs, |commands, tally| {
        let mut editor = editor_in(None);
        let content = |editor: &Editor| collection_in(editor.tab());
        let start = content(&editor);
        commands
            .into_iter()
            .chain([Input::Release.into()])
            .for_each(|command| editor.apply(command));
        let end = content(&editor);
        let steps = undo_all(&mut editor);
        tally.add_if("changed in several steps", steps > 1 && end != start);
        prop_assert_eq!(content(&editor), start);
        prop_assert!(!editor.tab().document.is_dirty());
        (0..steps).for_each(|_| editor.apply(Input::Redo));
        prop_assert_eq!(content(&editor), end);
        Ok(())
    });
}
