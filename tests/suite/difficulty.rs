//! Ratings and forced pushes, against plain searches.

use std::collections::{HashSet, VecDeque};

use boxwright::internal::difficulty::Basis;
use boxwright::internal::forced::{Need, find_needs, forced_pushes};
use boxwright::internal::shortcuts::{Closure, close};
use boxwright::internal::{Cancel, ClassicPuzzle, PushAt, Puzzle, Symmetry, difficulty};
use boxwright::{Board, Direction, Outcome, Position, Solution};
use proptest::prelude::*;
use serde_json::json;

use crate::support::plain;
use crate::support::program::run;
use crate::support::pushes::{can_push_so, pushes_of};
use crate::support::tally::check_cases;
use crate::support::{
    CORNER, UNPROVABLE, at, budget, level, oracle, random_rows, ron, rows, solves,
};
use boxwright::internal::GraphCache;

fn rating(board: &Board) -> Result<difficulty::Rating, difficulty::Unrated> {
    difficulty::rate(
        Puzzle::new(board).unwrap(),
        &GraphCache::default(),
        &budget(1),
        &Cancel::default(),
    )
}

/// The fewest box changes without a push, by a search over single steps with no pruning.
fn plain_box_changes(start: &Board, banned: Option<PushAt>) -> Option<usize> {
    let mut seen: HashSet<(Board, Option<Position>)> = HashSet::new();
    let mut queue = VecDeque::from([(start.clone(), None, 0)]);
    while let Some((board, in_hand, changes)) = queue.pop_front() {
        if board.is_solved() {
            return Some(changes);
        } else if !seen.insert((board.clone(), in_hand)) {
            continue;
        }
        for direction in Direction::ALL {
            let mut next = board.clone();
            let Some(made) = next.step(direction) else { continue };
            let push = PushAt { from: next.player().unwrap(), direction };
            match made.pushes {
                false => queue.push_front((next, in_hand, changes)),
                true if Some(push) == banned => {}
                true if in_hand == Some(push.from) => {
                    queue.push_front((next, Some(push.to()), changes))
                }
                true => queue.push_back((next, Some(push.to()), changes + 1)),
            }
        }
    }
    None
}

/// What is reported of each push, with every bypass checked.
fn needs(board: &Board, solution: &Solution) -> Vec<(PushAt, Need)> {
    let mut all = Vec::new();
    find_needs(
        ClassicPuzzle::new(board).unwrap(),
        solution,
        &GraphCache::default(),
        &budget(1),
        &Cancel::default(),
        &mut |push, need| all.push((push, need)),
    );
    for (push, need) in &all {
        if let Need::Avoidable(bypass) = need {
            assert!(solves(board, bypass) && !pushes_of(board, bypass).contains(push));
        }
    }
    all
}

#[test]
#[ignore = "slow"]
fn the_figures_are_those_of_plain_searches() {
    let inputs = random_rows(3..=5, 1..=3);
    let minimums = [("rated", 85), ("forced", 85), ("not forced", 200)];
    check_cases(200, &minimums, inputs, |rows, tally| {
        let board = level(&rows).board;
        let Ok(rating) = rating(&board) else {
            prop_assert!(board.is_solved() || oracle(&board).is_none());
            return Ok(());
        };
        let (Some(shortest), Basis::Complete { fewest_pushes, fewest_box_changes }) =
            (rating.solution, rating.basis)
        else {
            prop_assert!(board.is_solved());
            return Ok(());
        };
        prop_assert_eq!(Some(shortest.moves().len()), oracle(&board));
        prop_assert_eq!(Some(fewest_pushes), plain::fewest_pushes(Puzzle::new(&board).unwrap()));
        prop_assert_eq!(Some(fewest_box_changes), plain_box_changes(&board, None));
        tally.add("rated");

        let needs = needs(&board, &shortest);
        prop_assert_eq!(
            needs.len(),
            pushes_of(&board, &shortest).into_iter().collect::<HashSet<PushAt>>().len()
        );
        for (push, need) in needs {
            prop_assert_eq!(need == Need::Forced, plain_box_changes(&board, Some(push)).is_none());
            tally.add(if need == Need::Forced { "forced" } else { "not forced" });
        }
        Ok(())
    });
}

#[test]
fn no_turn_and_no_ring_changes_a_difficulty() {
    let inputs = random_rows(4..=6, 1..=3);
    check_cases(200, &[("rated", 125)], inputs, |rows, tally| {
        let signs = |board: &Board| rating(board).map(|it| it.signs);
        let wall = "#".repeat(level(&rows).board.columns() + 2);
        let ringed = level(&format!("{wall} #{}# {wall}", rows.replace(' ', "# #"))).board;
        let expected = signs(&level(&rows).board);
        tally.add_if("rated", expected.is_ok());
        for symmetry in Symmetry::all() {
            prop_assert_eq!(&signs(&symmetry.board(&ringed)), &expected);
        }
        Ok(())
    });
}

#[test]
fn closing_a_bypass_spares_the_solution_and_says_truly_whether_the_bypass_is_closed() {
    let inputs = random_rows(4..=6, 1..=2);
    check_cases(200, &[("closed", 50)], inputs, |text, tally| {
        let board = level(&text).board;
        let Some(own) = rating(&board).ok().and_then(|it| it.solution) else { return Ok(()) };
        let bypass = |(_, need)| if let Need::Avoidable(it) = need { Some(it) } else { None };
        let Some(bypass) = needs(&board, &own).into_iter().find_map(bypass) else { return Ok(()) };
        let puzzle = Puzzle::new(&board).unwrap();
        let closed =
            close(puzzle.classic().unwrap(), &own, Some(&bypass), &budget(1), &Cancel::default());
        prop_assert!(can_push_so(&closed.board, &pushes_of(&board, &own)));
        let is_closed = matches!(closed.closure, Closure::Closed { .. });
        prop_assert!(!is_closed || !can_push_so(&closed.board, &pushes_of(&board, &bypass)));
        prop_assert_eq!(is_closed, closed.shortcut.is_none());
        tally.add(if is_closed { "closed" } else { "open" });
        Ok(())
    });
}

#[test]
#[ignore = "slow"]
fn a_level_too_large_for_a_graph_still_gets_its_forced_pushes() {
    let corridor = format!("{UNPROVABLE} -########### -$-.########");
    let (level, mut budget) = (level(&corridor), budget(1));
    budget.goal = boxwright::Goal::Any;
    let Ok(Outcome::Solvable { solution, .. }) = boxwright::solve(&level, &budget) else {
        panic!("it is solved at once")
    };
    let needs = needs(&level.board, &solution);
    let forced: Vec<Position> =
        needs.iter().filter(|(_, need)| *need == Need::Forced).map(|(push, _)| push.from).collect();
    assert_eq!(forced, [at(13, 1), at(13, 2)]);
    assert!(needs.len() > 50);
    budget.time = std::time::Duration::ZERO;
    assert_eq!(
        forced_pushes(
            ClassicPuzzle::new(&level.board).unwrap(),
            &solution,
            &GraphCache::default(),
            &budget
        ),
        None
    );
}

#[test]
fn rate_gives_what_it_could_establish_and_the_status_of_check() {
    let rated = run("rate --json", &ron(CORNER));
    let line = &rated.json()[0];
    assert_eq!(
        (rated.status, &line["moves"], &line["fewest_pushes"], &line["fewest_box_changes"]),
        (0, &json!(11), &json!(3), &json!(1))
    );
    assert_eq!(line["forced_pushes"], json!([{"row": 5, "column": 2, "direction": "D"}]));
    assert_eq!(line["difficulty_basis"], "complete");
    assert!((1.0..4.0).contains(&line["difficulty"].as_f64().unwrap()));

    for (arguments, rows, status) in [("--time 0", CORNER, 3), ("", "@.$", 1), ("", "@$", 1)] {
        let rated = run(&format!("rate --json {arguments}"), &ron(rows));
        assert_eq!((rated.status, rated.json()[0].get("difficulty")), (status, None), "{rows}");
    }
}

#[test]
#[ignore = "slow"]
fn a_sampled_difficulty_depends_on_nothing_but_the_board() {
    let board = level(UNPROVABLE).board;
    let wall = "#".repeat(board.columns() + 2);
    let turned = rows(&Symmetry::CLOCKWISE.board(&board));
    let ringed = format!("{wall} #{}# {wall}", turned.replace(' ', "# #"));
    let solved = run("solve --goal any --json", &ron(&ringed)).json();
    let stored = format!(
        "(version: 1, levels: [(rows: {:?}, solution: {})])",
        Vec::from_iter(ringed.split(' ')),
        solved[0]["solution"]
    );
    let lines = [("--time 1 --threads 1", ron(UNPROVABLE)), ("--time 2 --goal any", stored)]
        .map(|(arguments, file)| run(&format!("rate --json {arguments}"), &file).json().remove(0));
    assert!(lines[0]["difficulty"].as_f64().unwrap() > 5.0);
    assert_eq!(lines[0]["difficulty"], lines[1]["difficulty"]);
    assert_eq!(lines[0]["difficulty_basis"], "sampled");
    assert_eq!(rating(&board).unwrap().signs, rating(&level(&ringed).board).unwrap().signs);
}

#[test]
fn sampling_comes_near_the_complete_rating() {
    check_cases(
        200,
        &[("rated", 100), ("with traps", 15)],
        random_rows(4..=6, 2..=3),
        |rows, tally| {
            let board = level(&rows).board;
            let sampled = difficulty::rate_by_sampling(
                Puzzle::new(&board).unwrap(),
                &budget(1),
                &Cancel::default(),
            );
            let Ok(complete) = rating(&board) else {
                prop_assert_eq!(sampled.err(), Some(difficulty::Unrated::Unsolvable));
                return Ok(());
            };
            let (complete, sampled) = (complete.signs, sampled.unwrap().signs);
            prop_assert_eq!((sampled.effort, sampled.moves), (complete.effort, complete.moves));
            prop_assert!(
                (sampled.points() - complete.points()).abs() < 1.2,
                "{sampled:?} {complete:?}"
            );
            prop_assert!(complete.traps == 0.0 || sampled.traps > 0.0);
            tally.add("rated");
            tally.add_if("with traps", complete.traps > 0.0);
            Ok(())
        },
    );
}

#[test]
fn a_level_that_starts_solved_is_not_rated_as_won_without_a_push() {
    let file = ron("-@*-- -----");
    let rated = &run("rate --json", &file).json()[0];
    let figures = ["moves", "fewest_pushes", "fewest_box_changes"].map(|name| rated[name].as_u64());
    assert_eq!(figures, [Some(6), Some(2), Some(1)]);
    assert!(rated["difficulty"].as_f64().unwrap() > 1.0);
}

#[test]
fn rate_asks_for_what_it_lacks() {
    let solved = run("solve --goal any --json", &ron(UNPROVABLE)).json();
    let mut stored = level(UNPROVABLE);
    solved[0]["solution"].as_str().unwrap().clone_into(&mut stored.solution);
    let text = boxwright::write(&vec![stored].into(), boxwright::Format::Ron).unwrap().text;
    assert!(run("rate --time 0", &text).out.contains("needs more --time"));
    let cramped = run("rate --time 0.2 --memory 1", &text).out;
    assert!(cramped.contains("needs more --memory"), "{cramped}");
}
