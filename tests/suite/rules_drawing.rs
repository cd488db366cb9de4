//! Drawing and playing levels with colours, spare pieces and floors.

use boxwright::internal::{
    AnalysisCommand, Axis, Brush, ClipboardCommand, EditCommand, Editor, Forecast, Frame, Input,
    Mirroring, ModeCommand, Overlay, Symmetry, Tool,
};
use boxwright::{Board, Direction, Floor, Game, Letter, Win};
use egui::Key;

use crate::support::app::Window;
use crate::support::plain_rules::{Fields, Rules};
use crate::support::random_rules::small_level;
use crate::support::tally::Tally;
use crate::support::{at, cells, copied, drag, editor_in, editor_with, perform, settle, undo_all};

fn editor_of(fields: &Fields) -> Editor {
    let mut editor = editor_in(None);
    editor.apply(ClipboardCommand::Paste(fields.json()));
    assert_eq!(*editor.tab().board(), fields.board());
    editor
}

/// By the plain search.
fn forecast(board: &Board) -> Forecast {
    if Game::new(board.clone()).is_err() {
        return Forecast::Incomplete;
    }
    let rules = Rules::new(&Fields::of(board));
    rules
        .least_cost(&rules.start, 1, usize::MAX)
        .unwrap()
        .map_or(Forecast::Unsolvable, Forecast::Fewest)
}

#[test]
fn turning_resizing_and_pasting_carry_floors_and_colours_and_undo_brings_them_back() {
    for fields in (0..40).map(small_level) {
        let (mut editor, start) = (editor_of(&fields), fields.board());
        for symmetry in Symmetry::all() {
            assert_eq!(forecast(&symmetry.board(&start)), forecast(&start), "{start:?}");
            editor.apply(EditCommand::Turn(symmetry));
            editor.apply(EditCommand::Turn(symmetry.inverse()));
        }
        let (rows, columns) = (start.rows(), start.columns());
        editor.apply(EditCommand::InsertLine(Axis::Row, 1));
        editor.apply(EditCommand::DeleteLine(Axis::Row, 1));
        editor.apply(EditCommand::Resize(Frame { rows: 9, columns: 9, down: 2, right: 1 }));
        editor.apply(EditCommand::Release);
        editor.apply(EditCommand::Resize(Frame { rows, columns, down: -2, right: -1 }));
        assert_eq!(*editor.tab().board(), start);
        editor.apply(EditCommand::SelectAll);
        let text = copied(&mut editor, ClipboardCommand::Cut).unwrap();
        assert!(cells(&start).all(|cell| editor.tab().board().floor(cell) == Floor::Plain));
        editor.apply(ClipboardCommand::Paste(text));
        editor.apply(EditCommand::Deselect);
        assert_eq!(*editor.tab().board(), start);
        editor.apply(Input::Undo);
        editor.apply(Input::Undo);
        assert_eq!(*editor.tab().board(), start);
    }
}

#[test]
fn an_arrow_is_mirrored_with_its_stroke_and_a_piece_keeps_its_colour() {
    let mut editor = editor_with("@$-.- -----");
    let right = Floor::Arrow(Direction::Right);
    editor.apply(EditCommand::UseTool(Tool::Colour(3)));
    drag(&mut editor, &[at(0, 1), at(0, 3)]);
    editor.apply(EditCommand::UseTool(Tool::Box));
    drag(&mut editor, &[at(0, 1), at(0, 2)]);
    editor.apply(EditCommand::UseMirroring(Mirroring::LeftRight));
    editor.apply(EditCommand::UseTool(Tool::Special(right)));
    editor.apply(EditCommand::UseBrush(Brush::Rectangle));
    drag(&mut editor, &[at(1, 0), at(1, 1)]);
    let expected =
        "@-$.-\n-----\nboxwright_rules: f2,1=>> f2,4=<< b1,3=3;\nboxwright_rules: t1,4=3;\n";
    assert_eq!(editor.tab().board().to_string(), expected);
    undo_all(&mut editor);
    assert!(editor.tab().board().is_classic());
}

#[test]
fn every_forecast_is_the_plain_searchs() {
    let tools = [
        Tool::Wall,
        Tool::Floor,
        Tool::Special(Floor::Ice),
        Tool::Special(Floor::Hole),
        Tool::Player,
        Tool::Colour(1),
    ];
    let tally = Tally::default();
    for (seed, tool) in (0..120).zip(tools.into_iter().cycle()) {
        let mut editor = editor_of(&small_level(seed));
        let board = editor.tab().board().clone();
        perform(
            &mut editor,
            [
                EditCommand::UseTool(tool).into(),
                AnalysisCommand::ToggleOverlay(Overlay::WhatIf).into(),
            ],
        );
        for (cell, shown) in
            cells(&board).zip(editor.tab().analysis.overlays.what_if.forecasts.clone())
        {
            drag(&mut editor, &[cell]);
            let after = editor.tab().board().clone();
            assert_eq!(
                shown,
                (after != board).then(|| forecast(&after)),
                "{tool:?} at {cell}: {board:?}"
            );
            tally.add_if("solvable", matches!(shown, Some(Forecast::Fewest(_))));
            (after != board).then(|| editor.apply(Input::Undo));
        }
    }
    tally.assert_at_least(&[("solvable", 500)]);
}

#[test]
fn a_wall_that_stops_a_slide_is_seen_to_help() {
    let mut editor = editor_in(None);
    let rink = r#"(version: 4, levels: [(rows: ["@$-.--"], tiles: ["--~~~-"])])"#;
    perform(
        &mut editor,
        [
            ClipboardCommand::Paste(rink.to_owned()).into(),
            AnalysisCommand::ToggleOverlay(Overlay::WhatIf).into(),
        ],
    );
    let what_if = &editor.tab().analysis.overlays.what_if;
    assert_eq!(
        (what_if.before, what_if.forecasts[4]),
        (Forecast::Unsolvable, Some(Forecast::Fewest(1)))
    );
    drag(&mut editor, &[at(0, 4)]);
    settle(&mut editor);
    assert_eq!(editor.tab().verdict().solution().unwrap().to_string(), "R");
}

#[test]
fn clicks_and_drags_in_play_obey_the_rules_and_there_is_no_playing_backwards() {
    let mut editor = editor_in(None);
    let level = r#"(version: 4, levels: [(win: "targets", rows: ["-----", "@$---", "---$."], tiles: ["-~~~-", "--~o-", "-<---"])])"#;
    perform(
        &mut editor,
        [ClipboardCommand::Paste(level.to_owned()).into(), ModeCommand::ToggleBackwards.into()],
    );
    assert!(!editor.tab().mode().is_playing() && editor.message().contains("classic rules"));
    editor.apply(ModeCommand::TogglePlay);
    let moves = |editor: &Editor| {
        String::from_iter(editor.tab().listed_moves().iter().map(ToString::to_string))
    };
    drag(&mut editor, &[at(0, 2)]);
    assert_eq!(moves(&editor), "");
    drag(&mut editor, &[at(0, 4)]);
    drag(&mut editor, &[at(1, 1), at(1, 3)]);
    assert_eq!(moves(&editor), "urldR");
    assert_eq!(editor.tab().mode().game().unwrap().board().floor(at(1, 3)), Floor::FilledHole(0));
}

#[test]
fn the_tools_appear_when_they_are_asked_for_and_a_draft_offers_spares() {
    let mut window = Window::showing("@$-.- -$---");
    assert!(!window.shows("Ice"));
    window.click("Allow spare boxes");
    assert_eq!(window.editor().tab().board().win(), Win::Targets);
    window.wait_for("2 moves");
    assert!(window.shows("Ice"));
    window.press(&[Key::Num7]);
    window.drag(&[at(0, 2)]);
    window.wait_for("1 move");
}

#[test]
fn a_door_takes_the_letter_of_the_last_plate_and_a_stroke_of_colour_moves_no_piece() {
    let mut editor = editor_with("@$.--");
    let (plate, door) = (Floor::Plate(Letter::A), Floor::Door(Letter::A));
    for tool in [plate, plate, door].map(Tool::Special) {
        editor.apply(EditCommand::CycleTool(tool));
    }
    assert_eq!(editor.tools().tool(), Tool::Special(Floor::Door(Letter::B)));
    editor.apply(EditCommand::UseTool(Tool::Colour(2)));
    drag(&mut editor, &[at(0, 0), at(0, 1), at(0, 2), at(0, 3)]);
    assert_eq!(editor.tab().board().to_string(), "@$.--\nboxwright_rules: b1,2=2 t1,3=2;\n");
}

#[test]
fn the_export_of_a_level_file_starts_on_a_format_that_holds_the_rules() {
    let mut window = Window::new();
    window.paste("@$--.\nboxwright_rules: f1,3=ii;");
    window.ctrl(Key::E);
    window.click("Level file");
    window.wait_for("version: 4");
}
