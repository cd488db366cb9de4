//! Thousands of random clicks, keys, pastes and commands.

use std::time::Duration;

use boxwright::Outcome;
use boxwright::internal::{Answer, Command, Editor, Frame, Prompt, Puzzle, plain};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::app::Window;
use crate::support::{CORNER, at, budget, project_file, ron, solves};

fn pick<T: Clone>(random: &mut Pcg64Mcg, items: &[T]) -> T {
    items[random.random_range(0..items.len())].clone()
}

fn act(window: &mut Window, random: &mut Pcg64Mcg) {
    let (rows, columns) = (window.editor().board().rows(), window.editor().board().columns());
    let mut points = |on_board: bool| -> Vec<Pos2> {
        let point = |random: &mut Pcg64Mcg| match on_board {
            true => {
                window.centre(at(random.random_range(0..rows), random.random_range(0..columns)))
            }
            false => pos2(random.random_range(0.0..1100.0), random.random_range(0.0..760.0)),
        };
        (0..pick(random, &[1, 1, 1, 3])).map(|_| point(random)).collect()
    };
    let (on_board, anywhere) = (points(true), points(false));
    let button = pick(
        random,
        &[
            [PointerButton::Primary; 3],
            [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle],
        ]
        .concat(),
    );
    let pastes = [
        ron(CORNER),
        ron("@$$-.. ------"),
        "rrUUlD".to_owned(),
        "2 2\nX*\n@".to_owned(),
        "\0<?xml".to_owned(),
    ];
    let frame = Frame {
        rows: random.random_range(0..12),
        columns: random.random_range(0..12),
        down: -1,
        right: 1,
    };
    let commands = [
        Command::Resize(frame),
        Command::SortByMoves,
        Command::DeleteLevel,
        Command::MoveLevel { from: 1, to: rows },
        Command::ShowLevel(rows),
        Command::SeekReplay(rows),
    ];
    let keys = [
        Key::Num1,
        Key::Num2,
        Key::Num3,
        Key::Num4,
        Key::Num5,
        Key::Num6,
        Key::ArrowUp,
        Key::ArrowDown,
        Key::ArrowLeft,
        Key::ArrowRight,
        Key::A,
        Key::B,
        Key::C,
        Key::D,
        Key::F,
        Key::G,
        Key::H,
        Key::M,
        Key::P,
        Key::R,
        Key::S,
        Key::T,
        Key::W,
        Key::Y,
        Key::Z,
        Key::Enter,
        Key::Space,
        Key::Tab,
        Key::Escape,
        Key::Escape,
        Key::Delete,
        Key::Home,
        Key::End,
        Key::Period,
        Key::PageUp,
        Key::PageDown,
        Key::Plus,
    ];
    match random.random_range(0..20) {
        0..4 => window.drag_points(&on_board, button),
        4..7 => window.drag_points(&anywhere, button),
        7..16 => window.keys(
            pick(
                random,
                &[
                    Modifiers::NONE,
                    Modifiers::NONE,
                    Modifiers::NONE,
                    Modifiers::SHIFT,
                    Modifiers::COMMAND,
                ],
            ),
            &[pick(random, &keys)],
        ),
        16 => window.paste(&pick(random, &pastes)),
        17 => window.send(pick(random, &[Event::Copy, Event::Cut, Event::Text("7".to_owned())])),
        _ => window.harness.state_mut().editor_mut().apply(pick(random, &commands)),
    }
}

/// Whether the verdict could be compared with the plain search's.
fn check_verdict(editor: &Editor) -> bool {
    let (board, analysis) = (editor.board(), editor.analysis());
    assert_eq!(analysis.board(), board);
    assert_eq!(analysis.outcome().is_ok(), Puzzle::new(board).is_ok());
    assert!(analysis.solution().is_none_or(|solution| solves(board, solution)));
    let Ok(Ok(fewest)) = Puzzle::new(board).map(|puzzle| plain::breadth_first(puzzle, 3000)) else {
        return false;
    };
    match analysis.outcome().unwrap() {
        Outcome::Optimal(solution) => assert_eq!(Some(solution.moves().len()), fewest),
        Outcome::Unsolvable => assert_eq!(None, fewest),
        Outcome::Solvable { at_least, .. } | Outcome::Unknown { at_least } => {
            assert!(fewest.is_none_or(|moves| *at_least <= moves))
        }
    }
    true
}

#[test]
fn random_use_never_panics_misleads_or_escapes_undo() {
    let mut compared = 0;
    for seed in 0..6 {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("steps.ron");
        std::fs::copy(project_file("levels/first-steps.ron"), &file).unwrap();
        let (mut random, mut brief) = (Pcg64Mcg::seed_from_u64(seed), budget(1));
        brief.time = Duration::from_millis(50);
        let mut window = Window::open(Some(file), brief);
        let opened = window.editor().document().content().to_collection();
        for _ in 0..600 {
            act(&mut window, &mut random);
            let editor = window.harness.state_mut().editor_mut();
            // It stays with this document, and writes no file of a random name.
            if matches!(
                editor.prompt,
                Some(Prompt::Unsaved(_) | Prompt::NewSize { .. } | Prompt::TypePath { .. })
            ) || random.random_bool(0.2)
            {
                editor.apply(Command::Answer(Answer::Cancel));
            }
            compared += usize::from(check_verdict(editor));
        }
        let editor = window.harness.state_mut().editor_mut();
        [Command::Answer(Answer::Cancel), Command::Escape, Command::Escape, Command::Escape]
            .into_iter()
            .for_each(|it| editor.apply(it));
        while editor.allows(&Command::Undo) {
            editor.apply(Command::Undo);
        }
        assert_eq!(editor.document().content().to_collection(), opened, "seed {seed}");
    }
    assert!(compared > 500, "only {compared} verdicts were compared");
}
