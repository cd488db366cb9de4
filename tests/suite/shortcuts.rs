//! Closing the shortcuts of an author's solution, and variations that keep it.

use boxwright::internal::shortcuts::{Closure, close};
use boxwright::internal::{Cancel, ClassicPuzzle, PushAt, Puzzle};
use boxwright::{Board, Level, Position};
use egui::Key;
use proptest::prelude::*;

use crate::support::app::Window;
use crate::support::program::run;
use crate::support::pushes::{can_push_so, pushes_in, pushes_of, sign_at, with_sign};
use crate::support::tally::check_cases;
use crate::support::{UNPROVABLE, budget, cells, level, plain, random_rows, rows, solves};

/// The author goes round by the bottom in four pushes. Straight across takes two.
const DETOUR: &str = "------ @$-.-- ------ ------";
const THE_LONG_WAY: &str = "urDldRRdrU";

fn file(rows: &str, solution: &str) -> String {
    format!(
        "(version: 1, levels: [(title: \"Mine\", rows: {:?}, solution: {solution:?})])",
        Vec::from_iter(rows.split_whitespace())
    )
}

fn written(out: &str) -> Level {
    boxwright::read(out.as_bytes()).unwrap().collection.levels.remove(0)
}

fn is_closed(board: &Board, own: &[PushAt]) -> bool {
    can_push_so(board, own) && plain::fewest_pushes(Puzzle::new(board).unwrap()) == Some(own.len())
}

/// Whether so many changes among these cells close every shortcut, by trying them all.
fn can_be_closed(board: &Board, own: &[PushAt], cells: &[Position], changes: usize) -> bool {
    let flipped =
        |cell: Position| with_sign(board, cell, if board.is_wall(cell) { '-' } else { '#' });
    is_closed(board, own)
        || changes > 0
            && (0..cells.len()).any(|first| {
                can_be_closed(&flipped(cells[first]), own, &cells[first + 1..], changes - 1)
            })
}

#[test]
#[ignore = "slow"]
fn the_changes_are_the_fewest_that_trying_every_set_finds() {
    let minimums = [("closed", 20), ("by two or more", 1), ("hopeless", 3)];
    check_cases(
        900,
        &minimums,
        (random_rows(4..=6, 1..=2), any::<[usize; 2]>()),
        |(text, picks), tally| {
            // The author has not seen that some walls are missing, and so has a longer way in mind.
            let walled = level(&text);
            let Some(own) = boxwright::solve(&walled, &budget(1)).unwrap().solution().cloned()
            else {
                return Ok(());
            };
            let walls: Vec<Position> =
                cells(&walled.board).filter(|&cell| walled.board.is_wall(cell)).collect();
            let opened = walls
                .iter()
                .enumerate()
                .filter(|(index, _)| (picks[0] | picks[1]) >> index & 1 == 1);
            let board =
                opened.fold(walled.board.clone(), |board, (_, &cell)| with_sign(&board, cell, '-'));
            let (pushes, closed) = (
                pushes_of(&board, &own),
                close(
                    ClassicPuzzle::new(&board).unwrap(),
                    &own,
                    None,
                    &budget(1),
                    &Cancel::default(),
                ),
            );
            prop_assert!(solves(&closed.board, &closed.solution));
            prop_assert_eq!(&pushes_of(&closed.board, &closed.solution), &pushes);
            let is_open = |&cell: &Position| "-#".contains(sign_at(&board, cell));
            let (open, changes): (Vec<Position>, usize) =
                (cells(&board).filter(is_open).collect(), closed.added + closed.removed);
            prop_assert_eq!(
                cells(&board)
                    .filter(|&cell| sign_at(&board, cell) != sign_at(&closed.board, cell))
                    .count(),
                changes
            );
            match closed.closure {
                Closure::Closed { is_fewest: true } => {
                    prop_assert!(is_closed(&closed.board, &pushes));
                    prop_assert!(
                        changes == 0
                            || !can_be_closed(&board, &pushes, &open, (changes - 1).min(2))
                    );
                    tally.add_if("closed", changes > 0);
                    tally.add_if("by two or more", changes > 1);
                }
                Closure::Open { is_hopeless: true, .. } => {
                    prop_assert!(!can_be_closed(&board, &pushes, &open, 2));
                    tally.add("hopeless");
                }
                closure => prop_assert!(false, "{closure:?}"),
            }
            Ok(())
        },
    );
}

#[test]
fn intended_closes_the_shortcut_and_gives_a_closed_level_back_as_it_is() {
    let made = run("generate --aim intended --from -", &file(DETOUR, THE_LONG_WAY));
    let closed = written(&made.out);
    assert_eq!((made.status, &*closed.title), (0, "Mine"), "{}", made.errors);
    let own = pushes_in(&level(DETOUR).board, THE_LONG_WAY);
    assert!(is_closed(&closed.board, &own) && rows(&closed.board).matches('#').count() == 1);
    assert_eq!(pushes_in(&closed.board, &closed.solution), own);

    let again = run("generate --aim intended --from -", &made.out);
    assert_eq!((again.status, again.out), (0, made.out));
}

#[test]
fn intended_says_what_it_could_not_close_or_start_from() {
    let made = run("generate --aim intended --from -", &file("@$--. -----", "RRdrruLdlluRR"));
    assert!(
        made.status == 3 && made.errors.contains("can close every shortcut"),
        "{}",
        made.errors
    );
    assert_eq!(written(&made.out).board, level("@$--. -----").board);

    for arguments in ["--aim intended", "--keep solution"] {
        let refused = run(&format!("generate {arguments} --from -"), &file(DETOUR, "R"));
        assert!(
            refused.status == 1 && refused.errors.contains("no stored solution"),
            "{}",
            refused.errors
        );
    }
    assert_eq!(run("generate --aim intended", "").status, 2);
}

#[test]
#[ignore = "slow"]
fn a_large_level_has_its_shortcut_closed_and_keeps_its_pushes() {
    let with_room = |room: &str| {
        format!(
            "{} -########### ------------ {room} ------------ ------------",
            UNPROVABLE.split_whitespace().collect::<Vec<&str>>().join(" ")
        )
    };
    let solved =
        run("solve --goal pushes --time 2 --json", &file(&with_room("-$#.--------"), "")).json();
    let (board, solution) =
        (level(&with_room("-$-.--------")).board, solved[0]["solution"].as_str().unwrap());
    let made = run("generate --aim intended --from - --time 5", &file(&rows(&board), solution));
    let closed = written(&made.out);
    assert_eq!(pushes_in(&closed.board, &closed.solution), pushes_in(&board, solution));
    assert!(closed.board.is_wall(Position::new(14, 2)), "{}", made.errors);
    assert_eq!(made.status == 0, made.errors.contains("No solution has fewer"), "{}", made.errors);
}

#[test]
fn every_variation_keeps_the_solution() {
    let own = pushes_in(&level(DETOUR).board, THE_LONG_WAY);
    for aim in ["length", "puzzle"] {
        let made = run(
            &format!(
                "generate --from - --keep solution --aim {aim} --count 2 --rounds 60 --seed 1"
            ),
            &file(DETOUR, THE_LONG_WAY),
        );
        let levels = boxwright::read(made.out.as_bytes()).unwrap().collection.levels;
        assert_eq!(levels.len(), 2, "{}", made.errors);
        assert!(levels.iter().all(|it| can_push_so(&it.board, &own) && rows(&it.board) != DETOUR));
    }
}

#[test]
fn the_button_closes_the_shortcut_in_one_step_of_undo() {
    let mut window = Window::showing(DETOUR);
    window.paste(THE_LONG_WAY);
    window.press(&[Key::Escape]);
    window.click("Solutions tab");
    window.click("Close shortcuts");
    window.wait_for(
        "Added 1 wall, against a way of 2 pushes. No solution has fewer than your 4 pushes.",
    );
    window.settle();
    let tab = window.editor().tab();
    let own = pushes_in(&level(DETOUR).board, THE_LONG_WAY);
    assert!(is_closed(tab.board(), &own));
    assert_eq!(pushes_in(tab.board(), &tab.document.level().saved_games[0].moves), own);
    window.ctrl(Key::Z);
    assert_eq!(window.rows(), DETOUR);
}

#[test]
fn improve_keeps_the_chosen_solution_and_offers_only_what_is_harder() {
    let mut window = Window::new();
    window.paste(&file(DETOUR, THE_LONG_WAY));
    window.settle();
    window.click("Solutions tab");
    window.click("Solution: 10/4");
    window.press(&[Key::Escape]);
    window.click("Improve tab");
    window.click("the chosen solution");
    window.click("Improve this level");
    window
        .wait_until("candidates", |editor| !editor.tab().analysis.improver.candidates().is_empty());
    let tab = window.editor().tab();
    for candidate in tab.analysis.improver.candidates() {
        assert!(can_push_so(&candidate.board, &pushes_in(tab.board(), THE_LONG_WAY)));
        assert!(
            candidate.difficulty.unwrap()
                > tab.analysis.findings.difficulty_of(tab.board()).unwrap()
        );
    }
}

#[test]
fn the_solvers_own_answer_is_not_taken_for_the_authors_and_a_second_run_is_no_loss() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    std::fs::write(&path, file(DETOUR, THE_LONG_WAY)).unwrap();
    for command in [
        "solve --save mine.ron",
        "generate out.ron --from mine.ron --aim intended",
        "generate out.ron --from mine.ron --aim intended",
        "generate mine.ron --from mine.ron --aim intended",
    ] {
        let ran = crate::support::program::run_in(folder.path(), command, "");
        assert_eq!(ran.status, 0, "{command}: {}", ran.errors);
    }
    let own = pushes_in(&level(DETOUR).board, THE_LONG_WAY);
    for name in ["out.ron", "mine.ron"] {
        let text = std::fs::read_to_string(folder.path().join(name)).unwrap();
        let closed = written(&text);
        assert!(is_closed(&closed.board, &own) && !text.contains("solver's"), "{text}");
        assert_eq!(pushes_in(&closed.board, &closed.solution), own);
    }
}

#[test]
fn where_the_authors_solution_is_in_doubt_it_is_asked_for() {
    use crate::support::program::run_in;
    let own = pushes_in(&level(DETOUR).board, THE_LONG_WAY);
    for name in ["mine.json", "mine.xsb", "mine.slc"] {
        let folder = tempfile::tempdir().unwrap();
        run_in(folder.path(), &format!("convert - {name}"), &file(DETOUR, THE_LONG_WAY));
        run_in(folder.path(), &format!("solve --save {name}"), "");
        let generate =
            |flags: &str| run_in(folder.path(), &format!("generate --from {name} {flags}"), "");
        assert_eq!(generate("--keep solution --rounds 5").status, 1);
        let asked = generate("--aim intended");
        assert!(asked.status == 1 && asked.out.is_empty() && asked.errors.contains("--solution"));
        let line = asked.errors.lines().find(|line| line.contains(THE_LONG_WAY)).unwrap();
        let made = generate(&format!("--aim intended --solution {}", &line[..3]));
        assert!(is_closed(&written(&made.out).board, &own), "{name}: {}", made.errors);
        assert_eq!(generate("--aim intended --solution 3").status, 1);
        assert_eq!(generate("--solution 1").status, 2);
    }
    let two = crate::support::case("two-solutions.sok");
    let pushes = |text: &str, flags: &str| {
        run(&format!("generate --aim intended --from - {flags}"), text).errors
    };
    assert!(pushes(&two, "").contains("--solution"));
    assert!(pushes(&two, "--solution 1").contains("yours has 3"));
    assert!(pushes(&two, "--solution 2").contains("your 1 push."));
    assert!(pushes(&format!("{two}Player: Bo\n"), "").contains("yours has 3"));
}

#[test]
fn a_search_that_was_stopped_says_so() {
    let (board, stop) = (level(DETOUR).board, boxwright::internal::Cancel::default());
    let mut stored = level(DETOUR);
    stored.solution = THE_LONG_WAY.to_owned();
    let mut no_time = crate::support::budget(1);
    no_time.time = std::time::Duration::ZERO;
    let own = boxwright::solve(&stored, &no_time).unwrap().solution().unwrap().clone();
    stop.cancel();
    let words =
        close(ClassicPuzzle::new(&board).unwrap(), &own, None, &crate::support::budget(1), &stop)
            .words();
    assert!(words.contains("stopped before it had finished"), "{words}");
}

#[test]
fn a_shortcut_that_stays_open_is_listed_to_be_watched() {
    let mut window = Window::showing("@$--. -----");
    window.paste("RRdrruLdlluRR");
    window.press(&[Key::Escape]);
    window.click("Solutions tab");
    window.click("Close shortcuts");
    window.wait_for("A solution of 3 pushes remains, and yours has 5.");
    window.wait_for("The shortcut that remains: 3/3");
}
