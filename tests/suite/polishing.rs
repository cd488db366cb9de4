//! Edits that the author's own moves survive, and drawing with symmetry and by whole rows.

use boxwright::internal::{Axis, EditCommand, Frame, Mirroring, Symmetry, Tool};
use boxwright::{Board, Position};
use egui::{Event, Key, Modifiers, PointerButton};
use proptest::prelude::*;

use crate::support::app::Window;
use crate::support::pushes::{can_push_so, pushes_in, pushes_of, sign_at};
use crate::support::tally::check_cases;
use crate::support::{
    at, budget, cells, drag, editor_with, level, moves_in, random_rows, stepped_editor,
};

const YARD: &str = "------ -@$--- ------ ----.- ------";

fn file(rows: &str, games: &[&str]) -> String {
    let games: Vec<String> =
        games.iter().map(|moves| format!("(title: \"Mine\", moves: {moves:?})")).collect();
    format!(
        "(version: 1, levels: [(rows: {:?}, saved_games: [{}])])",
        Vec::from_iter(rows.split(' ')),
        games.join(",")
    )
}

fn stored(window: &Window) -> Vec<String> {
    moves_in(window.editor().tab().document.level())
}

#[test]
fn moving_the_start_keeps_a_solution_a_snapshot_and_the_game_in_one_step_of_undo() {
    let mut window = Window::new();
    window.paste(&file(YARD, &["2RurDD", "Rdu*R", "ll"]));
    window.press(&[Key::P, Key::ArrowRight, Key::ArrowDown, Key::P]);
    window.drag(&[at(1, 1), at(4, 4), at(3, 1)]);
    assert_eq!(stored(&window), ["uuRRurDD", "uuRdu*R", "ll"]);
    window.press(&[Key::P]);
    assert_eq!(
        window.editor().tab().listed_moves().iter().map(ToString::to_string).collect::<String>(),
        "uuRd"
    );
    window.press(&[Key::P]);
    window.ctrl(Key::Z);
    assert_eq!(
        (window.rows(), stored(&window)),
        (YARD.to_owned(), ["2RurDD", "Rdu*R", "ll"].map(String::from).to_vec())
    );
}

#[test]
fn a_solution_that_one_edit_has_broken_comes_back_after_others() {
    let mut window = Window::new();
    window.paste(&file(YARD, &["RRurDD"]));
    window.drag(&[at(1, 3)]);
    window.drag(&[at(1, 1), at(2, 1)]);
    assert_eq!(stored(&window), ["RRurDD"]);
    window.drag_points(&[window.centre(at(1, 3))], PointerButton::Secondary);
    assert_eq!(stored(&window), ["uRRurDD"]);
}

#[test]
fn rows_and_columns_come_and_go_and_the_solution_and_the_game_follow() {
    let mut window = Window::new();
    window.paste(&file("####### #-----# #@$---# #-----# #---.-# #######", &["RRurDD"]));
    window.press(&[Key::P, Key::ArrowRight, Key::ArrowRight, Key::P]);
    window.send(Event::PointerMoved(window.centre(at(3, 3))));
    window.press(&[Key::I]);
    window.send(Event::PointerMoved(window.centre(at(3, 3))));
    window.keys(Modifiers::SHIFT, &[Key::I]);
    assert_eq!(window.rows(), "######## #------# #@$----# #------# #------# #----.-# ########");
    assert_eq!(stored(&window), ["RRRurDDD"]);
    window.press(&[Key::P]);
    assert_eq!(window.editor().tab().listed_moves().len(), 3);
    window.press(&[Key::P]);

    let beside = egui::pos2(window.place_of("Left edge").x, window.centre(at(4, 0)).y);
    window.drag_points(&[beside], PointerButton::Secondary);
    window.click("Delete row 5");
    assert_eq!(stored(&window), ["RRRurDD"]);
    window.send(Event::PointerMoved(window.centre(at(2, 2))));
    window.keys(Modifiers::SHIFT, &[Key::X]);
    assert!(window.shows("That cut off 1 box."));
}

#[test]
fn a_solution_survives_exactly_the_edits_that_leave_its_pushes_possible() {
    let minimums = [("walked anew", 20), ("kept", 40), ("broken", 15), ("reshaped", 100)];
    check_cases(
        250,
        &minimums,
        (random_rows(4..=6, 1..=2), any::<usize>(), any::<bool>()),
        |(rows, pick, moves_player), tally| {
            let start = level(&rows);
            let Some(own) = boxwright::solve(&start, &budget(1)).unwrap().solution().cloned()
            else {
                return Ok(());
            };
            let bare: Vec<Position> =
                cells(&start.board).filter(|&cell| sign_at(&start.board, cell) == '-').collect();
            let (Some(&cell), mut editor) =
                (bare.get(pick % bare.len().max(1)), stepped_editor(None))
            else {
                return Ok(());
            };
            editor.apply(boxwright::internal::ClipboardCommand::Paste(file(
                &rows,
                &[&own.to_string()],
            )));
            editor.apply(EditCommand::UseTool(if moves_player {
                Tool::Player
            } else {
                Tool::Wall
            }));
            drag(&mut editor, &[cell]);
            let now = |editor: &boxwright::internal::Editor| {
                (editor.tab().board().clone(), moves_in(editor.tab().document.level()).remove(0))
            };
            let ((board, moves), pushes) = (now(&editor), pushes_of(&start.board, &own));
            if !can_push_so(&board, &pushes) {
                prop_assert!(
                    moves == own.to_string() || pushes_in(&board, &moves).len() == pushes.len()
                );
                tally.add("broken");
                return Ok(());
            }
            prop_assert_eq!(pushes_in(&board, &moves).len(), pushes.len());
            tally.add(if moves == own.to_string() { "kept" } else { "walked anew" });
            let frame = Frame { rows: 9, columns: 9, down: 2, right: 1 };
            for edit in [
                EditCommand::Resize(frame),
                EditCommand::SelectAll,
                EditCommand::Turn(Symmetry::CLOCKWISE),
                EditCommand::InsertLine(Axis::Row, 0),
                EditCommand::TidyWalls,
            ] {
                editor.apply(edit);
                let (board, moves) = now(&editor);
                prop_assert_eq!(pushes_in(&board, &moves).len(), pushes.len(), "{:?}", edit);
                tally.add("reshaped");
            }
            Ok(())
        },
    );
}

#[test]
fn each_symmetry_is_kept_by_painting_moving_and_erasing() {
    let turn = |board: &Board| Symmetry::CLOCKWISE.board(board);
    type Image<'a> = &'a dyn Fn(&Board) -> Board;
    let kinds: [(Mirroring, usize, Image<'_>); 5] = [
        (Mirroring::LeftRight, 2, &|it| Symmetry::MIRROR_LEFT_RIGHT.board(it)),
        (Mirroring::TopBottom, 2, &|it| Symmetry::MIRROR_TOP_BOTTOM.board(it)),
        (Mirroring::BothWays, 4, &|it| turn(&turn(it))),
        (Mirroring::HalfTurn, 2, &|it| turn(&turn(it))),
        (Mirroring::QuarterTurn, 4, &turn),
    ];
    for (mirroring, images, image) in kinds {
        let mut editor = editor_with(&format!("@$.---- {}", ["-------"; 6].join(" ")));
        for command in [
            EditCommand::SelectAll,
            EditCommand::Erase,
            EditCommand::UseTool(Tool::Wall),
            EditCommand::UseMirroring(mirroring),
        ] {
            editor.apply(command);
        }
        drag(&mut editor, &[at(0, 0), at(0, 2)]);
        editor.apply(EditCommand::UseTool(Tool::Box));
        for path in [&[at(1, 1)][..], &[at(2, 1)], &[at(2, 1), at(1, 2)], &[at(1, 1)]] {
            drag(&mut editor, path);
        }
        let board = editor.tab().board();
        assert_eq!(image(board), *board, "{mirroring:?}");
        assert!(board.has_box(at(1, 2)) && board.boxes().count() == images, "{board:?}");
        assert_eq!(cells(board).filter(|&cell| board.is_wall(cell)).count(), 3 * images);
    }
}

#[test]
fn the_menu_turns_symmetry_on_and_the_player_stays_single() {
    let mut window = Window::showing(YARD);
    window.click("Brush and symmetry");
    window.click("Mirrored left and right");
    window.drag(&[at(0, 0)]);
    window.drag(&[at(1, 1), at(2, 1)]);
    window.click("Stop drawing with symmetry");
    window.drag(&[at(4, 0)]);
    assert_eq!(window.rows(), "#----# --$--- -@---- ----.- #-----");
}

#[test]
fn a_rectangle_of_targets_turns_single_box_off_and_the_pieces_are_counted() {
    let mut window = Window::showing(YARD);
    assert!(window.editor().tools().is_single_box() && !window.shows("1 box, 1 target"));
    window.press(&[Key::Num5, Key::R]);
    window.drag(&[at(3, 0), at(4, 1)]);
    assert!(!window.editor().tools().is_single_box() && window.shows("1 box, 5 targets"));
}

#[test]
fn a_wall_that_is_tried_and_erased_leaves_no_detour() {
    let mut window = Window::new();
    window.paste(&file("----- @--$. -----", &["rrR"]));
    window.drag(&[at(1, 1)]);
    assert_eq!(stored(&window)[0].len(), 5);
    window.drag_points(&[window.centre(at(1, 1))], PointerButton::Secondary);
    assert_eq!(stored(&window), ["rrR"]);
}

#[test]
fn a_solution_keeps_its_end_while_its_target_is_elsewhere_or_gone() {
    let mut window = Window::new();
    window.paste(&file("-@$--.", &["RRR"]));
    for path in [[at(0, 5), at(0, 3)], [at(0, 1), at(0, 0)], [at(0, 3), at(0, 5)]] {
        window.drag(&path);
    }
    assert_eq!(stored(&window), ["rRRR"]);
    window.send(Event::PointerMoved(window.centre(at(0, 5))));
    window.keys(Modifiers::SHIFT, &[Key::X]);
    assert_eq!(stored(&window), ["rRRR"]);
}

#[test]
fn a_solution_keeps_its_pushes_while_one_of_its_boxes_is_lifted() {
    let mut window = Window::new();
    window.paste(&file("----## @$$-.. ----## #---##", &["urDRRRllddlUluRRR"]));
    window.drag_points(&[window.centre(at(1, 2))], PointerButton::Secondary);
    window.drag(&[at(1, 0), at(0, 0)]);
    window.press(&[Key::Num4]);
    window.drag(&[at(1, 2)]);
    assert_eq!(window.rows(), "@---## -$$-.. ----## #---##");
    assert_eq!(stored(&window), ["rDRRRllddlUluRRR"]);
}

#[test]
fn the_game_that_follows_an_edit_is_the_latest_even_if_it_is_won() {
    let mut window = Window::showing(YARD);
    let play = |window: &mut Window, keys: &[Key]| {
        window.press(&[&[Key::P], keys].concat());
        let pushes = window.editor().tab().mode().game().unwrap().pushes();
        window.press(&[Key::P]);
        pushes
    };
    window.settle();
    play(&mut window, &[Key::ArrowRight]);
    window.drag(&[at(4, 0)]);
    window.drag_points(&[window.centre(at(4, 0))], PointerButton::Secondary);
    play(&mut window, &[Key::ArrowRight]);
    window.drag(&[at(4, 0)]);
    assert_eq!(play(&mut window, &[]), 2);

    play(&mut window, &[Key::A, Key::D, Key::W, Key::D, Key::S, Key::S]);
    assert_eq!(stored(&window), [""; 0], "it is no new best");
    window.drag(&[at(1, 1), at(3, 1)]);
    assert_eq!(play(&mut window, &[Key::Z]), 4);
}
