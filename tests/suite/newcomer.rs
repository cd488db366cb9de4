//! What a new user runs into in the first minute.

use boxwright::internal::{Command, Frame, Tool};
use egui::Key;

use crate::support::app::Window;
use crate::support::{at, drag, editor_with, perform, ron, rows};

#[test]
fn single_box_follows_the_pack_and_is_not_for_two_boxes() {
    let mut editor = editor_with("@$$..");
    perform(&mut editor, [Command::ToggleSingleBox]);
    assert!(!editor.tools().is_single_box());
    perform(&mut editor, [Command::AddLevel]);
    assert!(!editor.tools().is_single_box());
    perform(
        &mut editor,
        [Command::Paste(ron("@$.")), Command::Paste(ron("@$-.")), Command::AddLevel],
    );
    assert!(editor.tools().is_single_box());
}
