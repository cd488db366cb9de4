//! Dragging boxes, solving from the end, and going to and fro in a game's history.

use boxwright::Direction::{Down, Left, Right, Up};
use boxwright::internal::{Editor, GameCommand, ModeCommand, OpenCommand, Stride};
use boxwright::{Game, Move};
use egui::{Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;
use proptest::prelude::*;

use crate::support::app::Window;
use crate::support::tally::check_cases;
use crate::support::{at, editor_in, editor_with, moves_in, perform, ron, rows, walk};

const TWO: &str = "------- @$---.- -$---.- -------";

fn spelled(moves: &[Move]) -> String {
    moves.iter().map(ToString::to_string).collect()
}

fn played(editor: &Editor) -> String {
    spelled(editor.tab().mode().game().unwrap().moves())
}

#[test]
fn a_box_is_dragged_in_one_turn_and_a_drop_out_of_reach_does_nothing() {
    let mut window = Window::showing(TWO);
    window.press(&[Key::P]);
    window.drag(&[at(1, 1), at(1, 2), at(2, 1)]);
    assert!(window.editor().has_refused() && played(window.editor()).is_empty());
    window.drag(&[at(1, 1), at(1, 2), at(1, 1)]);
    assert!(window.editor().tab().mode().held().unwrap().range.contains(&at(1, 5)));
    window.drag(&[at(1, 1), at(1, 3), at(1, 4)]);
    assert_eq!(played(window.editor()), "RRR");
    window.press(&[Key::Z]);
    assert_eq!(played(window.editor()), "");
}

#[test]
fn a_level_is_solved_from_its_end_by_dragging_the_boxes_to_their_starts() {
    let mut window = Window::showing(TWO);
    window.press(&[Key::V]);
    window.drag(&[at(2, 5), at(2, 1)]);
    assert!(window.shows("1 of 2 on the orange starts"));
    assert!(moves_in(window.editor().tab().document.level()).is_empty());
    window.drag(&[at(1, 5), at(1, 1)]);
    let tab = window.editor().tab();
    let (mut game, solution) =
        (Game::new(tab.board().clone()).unwrap(), &moves_in(tab.document.level())[0]);
    assert!(game.replay(solution).is_ok() && game.is_won() && solution.starts_with("RRRR"));
    assert!(window.shows(&format!("Solved in {}", solution.len())));
    window.keys(Modifiers::SHIFT, &[Key::N]);
    assert_eq!(
        rows(window.editor().tab().mode().game().unwrap().board()),
        "------- -----*- @$---.- -------"
    );
}

#[test]
fn keys_and_the_slider_go_through_the_line_by_move_push_and_box() {
    let mut window = Window::showing(TWO);
    window.press(&[Key::P]);
    window.paste("RRlldRRu");
    let mut after = |modifiers: Modifiers, key: Key| {
        window.keys(modifiers, &[key]);
        played(window.editor())
    };
    let (plain, shift) = (Modifiers::NONE, Modifiers::SHIFT);
    for (modifiers, key, expected) in [
        (plain, Key::Comma, "RRlldRR"),
        (plain, Key::N, "RRlldR"),
        (plain, Key::N, "RR"),
        (plain, Key::Period, "RRl"),
        (shift, Key::M, "RRlldRR"),
        (shift, Key::N, "RR"),
        (shift, Key::N, ""),
        (plain, Key::M, "R"),
        (plain, Key::End, "RRlldRRu"),
    ] {
        assert_eq!(after(modifiers, key), expected, "{key:?}");
    }
    let slider = window.harness.get_by_label("Position in the game").rect();
    window.drag_points(&[slider.right_center(), slider.center()], PointerButton::Primary);
    assert_eq!(played(window.editor()), "RRll");
}

#[test]
fn a_line_that_was_left_is_chosen_again_even_after_a_restart_of_the_app() {
    let mut window = Window::showing(TWO);
    window.press(&[
        Key::P,
        Key::ArrowRight,
        Key::ArrowRight,
        Key::ArrowRight,
        Key::Z,
        Key::Z,
        Key::ArrowDown,
    ]);
    window.click("Other tries");
    window.click("3/3, leaves this line at move 2");
    assert_eq!(played(window.editor()), "RRR");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("two.ron"), ron(TWO)).unwrap();
    let start = || {
        let mut editor = editor_in(Some(folder.path()));
        perform(
            &mut editor,
            [
                OpenCommand::File(folder.path().join("two.ron")).into(),
                ModeCommand::TogglePlay.into(),
            ],
        );
        editor
    };
    let mut editor = start();
    walk(&mut editor, &[Right, Right]);
    editor.apply(GameCommand::Seek(0));
    walk(&mut editor, &[Down, Right]);
    drop(editor);
    let editor = start();
    let others = editor.tab().mode().game().unwrap().other_lines();
    assert_eq!((played(&editor), spelled(others[0].1)), ("dR".to_owned(), "RR".to_owned()));
}

#[test]
fn no_push_that_was_ever_on_the_board_is_lost_either_way() {
    let steps = [Left, Up, Right, Down, Right].map(GameCommand::Walk);
    let others = [
        GameCommand::Undo,
        GameCommand::Redo,
        GameCommand::Restart,
        GameCommand::Back(Stride::Box),
        GameCommand::Forward(Stride::Push),
        GameCommand::Seek(2),
        GameCommand::SwitchLine(0),
        GameCommand::SwitchLine(1),
        GameCommand::Click(at(2, 4)),
        GameCommand::Click(at(1, 4)),
    ];
    let commands =
        prop::collection::vec(prop::sample::select([&steps[..], &steps, &others].concat()), 80);
    check_cases(
        40,
        &[("forwards", 35), ("backwards", 12)],
        (commands, any::<bool>()),
        |(commands, is_forwards), tally| {
            let (mut editor, mut seen) = (editor_with(TWO), Vec::new());
            editor.apply(if is_forwards {
                ModeCommand::TogglePlay
            } else {
                ModeCommand::ToggleBackwards
            });
            for command in commands {
                editor.apply(command);
                let game = editor.tab().mode().game().unwrap();
                seen.extend(
                    game.moves()
                        .last()
                        .is_some_and(|last| last.pushes)
                        .then(|| game.moves().to_vec()),
                );
                if is_forwards {
                    let mut replayed = Game::new(game.level().clone()).unwrap();
                    replayed.replay(&spelled(game.moves())).unwrap();
                    prop_assert_eq!(replayed.board(), game.board());
                }
            }
            let game = editor.tab().mode().game().unwrap();
            let (own, others) = (game.line().moves, game.other_lines());
            for moves in &seen {
                prop_assert!(
                    own.starts_with(moves) || others.iter().any(|it| it.1.starts_with(moves)),
                    "{}",
                    spelled(moves)
                );
            }
            let others: Vec<(usize, String)> =
                others.iter().map(|it| (it.0, spelled(it.1))).collect();
            others
                .iter()
                .for_each(|_| tally.add(if is_forwards { "forwards" } else { "backwards" }));
            if let Some((index, moves)) = others.last() {
                editor.apply(GameCommand::SwitchLine(*index));
                prop_assert!(played(&editor).starts_with(moves));
            }
            Ok(())
        },
    );
}
