//! What a new user runs into in the first minute.

use boxwright::internal::{ClipboardCommand, EditCommand, Frame, Input, LevelsCommand, Tool};
use egui::Key;

use crate::support::app::Window;
use crate::support::{at, drag, editor_with, perform, ron, rows};

#[test]
fn single_box_follows_the_pack_and_is_not_for_two_boxes() {
    let mut editor = editor_with("@$$..");
    perform(&mut editor, [EditCommand::ToggleSingleBox.into()]);
    assert!(!editor.tools().is_single_box());
    perform(&mut editor, [LevelsCommand::Add.into()]);
    assert!(!editor.tools().is_single_box());
    perform(
        &mut editor,
        [
            ClipboardCommand::Paste(ron("@$.")).into(),
            ClipboardCommand::Paste(ron("@$-.")).into(),
            LevelsCommand::Add.into(),
        ],
    );
    assert!(editor.tools().is_single_box());
}

#[test]
fn a_box_that_moves_in_the_place_of_a_second_says_how_to_have_several() {
    let mut editor = editor_with("@$.-");
    editor.apply(EditCommand::UseTool(Tool::Box));
    drag(&mut editor, &[at(0, 3)]);
    assert!(editor.message().contains("untick Single box"));
}

#[test]
fn the_wall_tool_moves_a_piece_that_is_dragged() {
    let mut editor = editor_with("@$. --- ---");
    perform(&mut editor, [EditCommand::UseTool(Tool::Wall).into()]);
    (0..3).for_each(|column| drag(&mut editor, &[at(0, column), at(1, column), at(2, column)]));
    assert_eq!(rows(editor.tab().board()), "--- --- @$.");
}

#[test]
fn what_if_lists_only_the_marks_that_occur() {
    let mut window = Window::showing("@-$-.");
    window.press(&[Key::W]);
    window.settle();
    assert!(window.shows("unsolvable") && !window.shows("shorter by so much"));
    window.paste(&ron("@-.-$"));
    window.settle();
    assert!(window.shows("still unsolvable"));
}

#[test]
fn what_is_cut_off_is_named() {
    let mut editor = editor_with("@-$. ----");
    perform(
        &mut editor,
        [
            EditCommand::Resize(Frame { rows: 2, columns: 2, down: 0, right: 0 }).into(),
            Input::Release.into(),
        ],
    );
    assert!(editor.has_refused() && editor.message().contains("1 box and 1 target"));
    let mut editor = editor_with("@$.--");
    drag(&mut editor, &[at(0, 3)]);
    assert!(editor.message().contains("walled off"));
}

#[test]
fn a_short_replay_is_slow_and_the_arrows_step_through_it() {
    let mut window = Window::new();
    window.settle();
    let place = window.place_of("Watch the solution");
    window.click("Watch the solution");
    window.frames(40);
    assert_eq!(window.place_of("Pause"), place);
    window.click("Pause");
    window.settle();
    let done = |window: &Window| window.editor().tab().mode().playhead().unwrap().done();
    let before = done(&window);
    window.press(&[Key::ArrowLeft]);
    window.settle();
    assert_eq!(done(&window) + 1, before);
}

#[test]
fn being_stuck_is_said_on_the_board_and_minus_one_only_for_the_exercise() {
    let mut window = Window::showing("-$@$..");
    window.settle();
    assert!(window.shows("Unsolvable") && !window.shows("(-1)"));
    window.paste(&ron("-.$@ ----"));
    window.press(&[Key::P, Key::ArrowDown, Key::ArrowLeft, Key::ArrowLeft, Key::ArrowUp]);
    assert!(!window.shows("You are stuck"));
    window.press(&[Key::ArrowRight]);
    assert!(window.shows("You are stuck"));
}

#[test]
fn help_has_the_rules() {
    let mut window = Window::new();
    window.click("Help");
    window.click("The rules");
    assert!(window.shows("cannot be pulled"));
}

#[test]
fn the_interface_can_be_made_larger() {
    let mut window = Window::new();
    window.click("File");
    window.click("Settings…");
    window.click("130%");
    assert_eq!(window.harness.ctx.zoom_factor(), 1.3);
}
