//! Thousands of random clicks, keys, pastes and commands.

use std::time::Duration;

use boxwright::internal::{
    AfterSolving, AnalysisCommand, Axis, Choice, Clock, Command, Dialog, EditCommand, Editor,
    FileCommand, Frame, GameCommand, ImproveCommand, LevelsCommand, Mirroring, ModeCommand,
    Options, Owner, Place, Puzzle, Question, ReplayCommand, Reply, Revision, Rework,
    SolutionCommand, Tab, TabsCommand,
};
use boxwright::{Collection, Direction, Game, Outcome};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::app::Window;
use crate::support::plain_rules::{Fields, Rules};
use crate::support::random_rules::small_level;
use crate::support::{
    CORNER, UNPROVABLE, at, budget, collection_in, moves_in, project_file, read_file, ron, solves,
    undo_all,
};

fn pick<T: Clone>(random: &mut Pcg64Mcg, items: &[T]) -> T {
    items[random.random_range(0..items.len())].clone()
}

fn act(window: &mut Window, random: &mut Pcg64Mcg) {
    let (rows, columns) =
        (window.editor().tab().board().rows(), window.editor().tab().board().columns());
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
    let board = window.editor().tab().board();
    let mut snapshot = || -> String {
        let Ok(mut game) = Game::new(board.clone()) else { return String::new() };
        let moves = (0..8).filter_map(|_| game.step(pick(random, &Direction::ALL)));
        format!("\nSnapshot\n{}\n", moves.map(|made| made.to_string()).collect::<String>())
    };
    let pastes = [
        ron(CORNER),
        ron("@$$-.. ------"),
        ron(UNPROVABLE),
        small_level((rows * columns) as u64).json(),
        "rrUUlD".to_owned(),
        format!("{board}{}{}", snapshot(), snapshot()),
        "2 2\nX*\n@".to_owned(),
        "\0<?xml".to_owned(),
    ];
    let frame = Frame {
        rows: random.random_range(0..12),
        columns: random.random_range(0..12),
        down: -1,
        right: 1,
    };
    let commands: [Command; 29] = [
        boxwright::internal::DialogCommand::ShowVersions.into(),
        ImproveCommand::Add(columns % 4).into(),
        ModeCommand::WatchAttempt(0).into(),
        GameCommand::SwitchLine(0).into(),
        LevelsCommand::ToggleUnpublished.into(),
        EditCommand::InsertLine(Axis::Row, columns % 4).into(),
        EditCommand::DeleteLine(Axis::Column, rows % 4).into(),
        EditCommand::UseMirroring(Mirroring::ALL[(rows + columns) % 6]).into(),
        AnalysisCommand::Rework(Rework::CloseShortcuts(None), Owner::Level(Place::SavedGame(0)))
            .into(),
        TabsCommand::Next.into(),
        TabsCommand::MoveLevelsTo(rows % 2).into(),
        AnalysisCommand::StopSearch.into(),
        AnalysisCommand::SearchLonger.into(),
        AnalysisCommand::SearchLonger.into(),
        EditCommand::Resize(frame).into(),
        AnalysisCommand::SolveAll(AfterSolving::SortByLength).into(),
        AnalysisCommand::SolveAll(AfterSolving::SortByDifficulty).into(),
        ImproveCommand::Try(rows % 4).into(),
        LevelsCommand::Delete.into(),
        LevelsCommand::Move { from: 1, to: rows }.into(),
        LevelsCommand::Show(rows).into(),
        ReplayCommand::Seek(rows).into(),
        ModeCommand::Watch(Some(Owner::Level(Place::SavedGame(0)))).into(),
        SolutionCommand::Keep(Owner::Solver).into(),
        SolutionCommand::Rename(Place::Solution, "Mine".to_owned()).into(),
        SolutionCommand::Delete(Place::SavedGame(0)).into(),
        AnalysisCommand::SolveAll(AfterSolving::KeepSolutions).into(),
        AnalysisCommand::SolveAll(AfterSolving::Report).into(),
        FileCommand::Save.into(),
    ];
    let keys = [
        Key::Num1,
        Key::Num2,
        Key::Num3,
        Key::Num4,
        Key::Num5,
        Key::Num6,
        Key::Num7,
        Key::Num8,
        Key::Num9,
        Key::Num0,
        Key::Minus,
        Key::ArrowUp,
        Key::ArrowDown,
        Key::ArrowLeft,
        Key::ArrowRight,
        Key::A,
        Key::B,
        Key::C,
        Key::D,
        Key::E,
        Key::F,
        Key::K,
        Key::O,
        Key::G,
        Key::H,
        Key::I,
        Key::V,
        Key::M,
        Key::N,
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
        Key::F6,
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
    let (board, analysis) = (editor.tab().board(), editor.tab().verdict());
    assert_eq!(analysis.board(), board);
    assert_eq!(analysis.outcome().is_ok(), Puzzle::new(board).is_ok());
    assert!(analysis.solution().is_none_or(|solution| solves(board, solution)));
    let rules = Puzzle::new(board).ok().map(|_| Rules::new(&Fields::of(board)));
    let Some(fewest) = rules.and_then(|it| it.least_cost(&it.start, 1, 3000)) else {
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

/// The turns that everybody's pushes take, in a form that neither turning a level nor a refit changes.
fn records(collection: &Collection) -> Vec<String> {
    let shape = |moves: String| -> String {
        let mut signs: Vec<char> = moves.chars().filter(char::is_ascii_uppercase).collect();
        signs.dedup();
        let mut seen: Vec<char> = Vec::new();
        signs.iter().for_each(|sign| seen.extend((!seen.contains(sign)).then_some(sign)));
        signs
            .iter()
            .map(|sign| seen.iter().position(|it| it == sign).unwrap().to_string())
            .collect()
    };
    collection.levels.iter().flat_map(moves_in).map(shape).collect()
}

fn content(tab: &Tab) -> Collection {
    collection_in(tab)
}

/// What was on show after each act, and how often the rarer checks were reached.
#[derive(Default, PartialEq)]
struct Run {
    transcript: Vec<String>,
    compared_verdicts: usize,
    paused_searches: usize,
    reloads: usize,
    undone_tabs: usize,
}

fn run(seed: u64, acts: usize) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let files = ["steps.ron", "more.ron"].map(|name| folder.path().join(name));
    // Without the solver's marks, its solutions are somebody's.
    let text = std::fs::read_to_string(project_file("levels/first-steps.ron")).unwrap();
    files
        .iter()
        .for_each(|file| std::fs::write(file, text.replace("// the solver's", "//")).unwrap());
    let (mut random, mut budget) =
        (Pcg64Mcg::seed_from_u64(seed), Clock::Work.measuring(budget(1)));
    budget.time = Duration::from_millis(5);
    let mut window = Window::with(Options {
        files: files.to_vec(),
        budget,
        is_stepped: true,
        ..Options::default()
    });
    let (opened, mut run) = (content(window.editor().tab()), Run::default());
    let all_records = |editor: &Editor| -> Vec<String> {
        editor.tabs().all.iter().flat_map(|tab| records(&content(tab))).collect()
    };
    let ids =
        |editor: &Editor| -> Vec<Revision> { editor.tabs().all.iter().map(|tab| tab.id).collect() };
    let first_tabs = ids(window.editor());
    for step in 0..acts {
        let (before, tabs_before) = (all_records(window.editor()), ids(window.editor()));
        if step % 100 == 0 {
            // Another program saves the file, with the same levels in it.
            let text = std::fs::read_to_string(&files[0]).unwrap();
            std::fs::write(&files[0], text + "\n").unwrap();
            window.frames(12);
            run.reloads += usize::from(window.editor().message().contains("opened again"));
        }
        act(&mut window, &mut random);
        let editor = window.harness.state_mut().editor_mut();
        // It drops no unsaved work, and writes no file of a random name.
        let leaves = matches!(
            editor.dialog(),
            Some(Dialog::File(Question::Unsaved { .. } | Question::TypePath { .. }))
        );
        if leaves || random.random_bool(0.2) && editor.is_asking() {
            editor.apply(Reply::Answer(Choice::Cancel));
        }
        let (tab, after) = (editor.tab(), all_records(editor));
        let count = |list: &[String], moves: &String| list.iter().filter(|it| *it == moves).count();
        if before.iter().any(|moves| count(&after, moves) < count(&before, moves)) {
            let was_asked_for = ["Deleted", "Cut", "Reverted", "The version is restored"]
                .iter()
                .any(|it| editor.message().starts_with(it));
            assert!(
                tab.document.can_redo() || was_asked_for || ids(editor) != tabs_before,
                "seed {seed}, step {step}: {before:?} became {after:?}"
            );
        }
        if let Some(source) =
            tab.file.source().filter(|_| editor.message().starts_with("Saved") && !tab.is_unsaved())
        {
            let (own, written) =
                (records(&content(tab)), records(&read_file(&source.path).collection));
            assert!(
                own.iter().all(|moves| count(&written, moves) >= count(&own, moves)),
                "seed {seed}, step {step}"
            );
        }
        run.compared_verdicts += usize::from(check_verdict(editor));
        run.paused_searches += usize::from(tab.verdict().is_paused());
        run.transcript.push(format!(
            "{:?} {} {:?}",
            content(tab),
            editor.message(),
            tab.verdict().outcome()
        ));
    }
    let editor = window.harness.state_mut().editor_mut();
    editor.apply(Reply::Answer(Choice::Cancel));
    for (index, _) in ids(editor).iter().enumerate().filter(|(_, id)| first_tabs.contains(id)) {
        editor.apply(TabsCommand::Show(index));
        editor.apply(ModeCommand::Leave);
        undo_all(editor);
        assert_eq!(content(editor.tab()), opened, "seed {seed}");
        run.undone_tabs += 1;
    }
    run
}

#[test]
#[ignore = "slow"]
fn random_use_never_panics_misleads_loses_a_solution_or_escapes_undo() {
    let runs: Vec<Run> = (0..6).map(|seed| run(seed, 600)).collect();
    let sum = |count: fn(&Run) -> usize| runs.iter().map(count).sum::<usize>();
    let counts = [
        sum(|it| it.compared_verdicts),
        sum(|it| it.paused_searches),
        sum(|it| it.reloads),
        sum(|it| it.undone_tabs),
    ];
    assert!(counts.iter().zip([500, 20, 3, 6]).all(|(&count, least)| count >= least), "{counts:?}");
}

#[test]
#[ignore = "slow"]
fn random_use_repeats_exactly_from_its_seed() {
    assert!(run(6, 400) == run(6, 400));
}
