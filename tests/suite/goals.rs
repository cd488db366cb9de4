//! The fewest pushes, any solution, shortening, and searches that are interrupted or helped.

use std::sync::mpsc;
use std::time::Duration;

use boxwright::internal::{
    AnalysisCommand, Cancel, ClassicPuzzle, ClipboardCommand, Clock, Engines, Forecast, Limit,
    Measure, Meter, Overlay, Precedent, Progress, Puzzle, Sharing, SolutionCommand, assess,
    relaxed_bounds, search, search_after, search_by, search_with, shorten, style_names,
};
use boxwright::{Board, Budget, Direction, Goal, Outcome, Solution};
use proptest::prelude::*;

use crate::support::program::run;
use crate::support::tally::check_cases;
use crate::support::{
    CORNER, UNPROVABLE, budget, editor_on, editor_with, level, moves_in, oracle, perform, plain,
    random_rows, ron, settle, solves, wait_until,
};

pub fn budget_for(goal: Goal, threads: usize) -> Budget {
    let mut budget = budget(threads);
    budget.goal = goal;
    budget
}

fn by(engines: Engines, budget: &Budget, board: &Board) -> Outcome {
    search_by(engines, Puzzle::new(board).unwrap(), &Meter::start(budget, &Progress::default()))
}

pub fn for_work(mut budget: Budget, micros: u64) -> Budget {
    budget.time = Duration::from_micros(micros);
    Clock::Work.measuring(budget)
}

/// Checks that no test takes a position along `solution` for lost, or for farther than it is.
/// Gives the number of positions at which a bound said anything.
#[must_use]
pub fn check_bounds_along(board: &Board, solution: &Solution) -> usize {
    let mut now = board.clone();
    let mut after_push: Vec<Board> = Vec::new();
    for made in solution.moves() {
        now.step(made.direction);
        after_push.extend(made.pushes.then(|| now.clone()));
    }
    let bounds = assess(ClassicPuzzle::new(board).unwrap(), &after_push);
    assert_eq!(bounds.len(), solution.pushes(), "not every push was assessed in\n{board}");
    for (left, bound) in (0..).zip(bounds.iter().rev()) {
        assert!(
            bound.is_some_and(|bound| bound <= left),
            "{bound:?} with {left} pushes left in\n{board}"
        );
    }
    bounds.iter().filter(|&&bound| bound > Some(0)).count()
}

fn many_boxes() -> impl Strategy<Value = String> {
    prop_oneof![random_rows(4..=4, 3..=5), random_rows(4..=6, 2..=3), random_rows(5..=5, 4..=4)]
}

#[test]
#[ignore = "slow"]
fn every_engine_finds_the_fewest_pushes() {
    let inputs = prop_oneof![1 => random_rows(3..=10, 1..=1), 4 => many_boxes()];
    check_cases(800, &[("solutions", 1000), ("bounds", 4400)], inputs, |rows, tally| {
        let board = level(&rows).board;
        let expected = plain::fewest_pushes(Puzzle::new(&board).unwrap());
        for engines in [Engines::Exact, Engines::AStar, Engines::All] {
            let outcome = by(engines, &budget_for(Goal::Pushes, 2), &board);
            prop_assert!(outcome.is_proved(), "{engines:?}: {outcome:?}");
            prop_assert_eq!(outcome.solution().map(Solution::pushes), expected, "{:?}", engines);
            if let Some(solution) = outcome.solution() {
                prop_assert!(solves(&board, solution));
                (0..check_bounds_along(&board, solution)).for_each(|_| tally.add("bounds"));
                tally.add("solutions");
            }
        }
        Ok(())
    });
}

/// Checks that no relaxed level needs more than `pushes`. Gives each kind with its bound.
pub fn check_relaxed_bounds(
    board: &Board,
    pushes: usize,
    micros: u64,
) -> Vec<(&'static str, usize)> {
    let bounds = relaxed_bounds(ClassicPuzzle::new(board).unwrap(), &for_work(budget(1), micros));
    let check = |(kind, bound): (&'static str, Option<u32>)| {
        let bound = bound.map_or(usize::MAX, |bound| bound as usize);
        assert!(bound <= pushes, "{kind}: {bound} for {pushes} pushes in\n{board}");
        (kind, bound)
    };
    bounds.into_iter().map(check).collect()
}

#[test]
#[ignore = "slow"]
fn no_relaxed_level_needs_more_pushes_than_the_real_one() {
    let minimums = [("solvable", 240), ("whole", 235), ("ends that differ", 8), ("guided", 560)];
    check_cases(600, &minimums, many_boxes(), |rows, tally| {
        let board = level(&rows).board;
        let expected = plain::fewest_pushes(Puzzle::new(&board).unwrap());
        let guided =
            by(Engines::FewestPushes, &for_work(budget_for(Goal::Pushes, 1), 100_000), &board);
        if guided.is_proved() {
            prop_assert_eq!(guided.solution().map(Solution::pushes), expected);
            tally.add("guided");
        }
        let Some(pushes) = expected.filter(|_| !board.is_solved()) else { return Ok(()) };
        let bounds = check_relaxed_bounds(&board, pushes, 100_000);
        let of = |kind: &str| bounds.iter().filter(|it| it.0 == kind).map(|it| it.1).max();
        tally.add("solvable");
        tally.add_if("whole", [of("whole, pushing"), of("whole, pulling")] == [expected; 2]);
        tally.add_if("ends that differ", of("pushing") != of("pulling"));
        Ok(())
    });
}

#[test]
#[ignore = "slow"]
fn an_interrupted_search_claims_no_more_than_is_true() {
    let inputs = (random_rows(5..=6, 2..=3), 1..4000_u64, any::<bool>());
    let minimums = [("bounds on a solvable level", 510), ("proved minima", 610)];
    check_cases(800, &minimums, inputs, |(rows, work, counts_pushes), tally| {
        let board = level(&rows).board;
        let (goal, fewest) = if counts_pushes {
            (Goal::Pushes, plain::fewest_pushes(Puzzle::new(&board).unwrap()))
        } else {
            (Goal::Moves, oracle(&board))
        };
        for engines in [Engines::Exact, Engines::AStar, Engines::FewestPushes, Engines::All] {
            match by(engines, &for_work(budget_for(goal, 1), work), &board) {
                Outcome::Solvable { at_least, .. } | Outcome::Unknown { at_least } => {
                    prop_assert!(at_least <= fewest.unwrap_or(usize::MAX));
                    // Only such a bound can be too high.
                    tally.add_if("bounds on a solvable level", at_least > 0 && fewest.is_some());
                }
                proved => {
                    let length =
                        |it: &Solution| if counts_pushes { it.pushes() } else { it.moves().len() };
                    prop_assert_eq!(proved.solution().map(length), fewest);
                    tally.add_if("proved minima", fewest.is_some());
                }
            }
        }
        Ok(())
    });
}

#[test]
#[ignore = "slow"]
fn only_what_is_lost_is_taken_for_lost() {
    let inputs = (random_rows(5..=5, 3..=4), prop::collection::vec(0..4_usize, 60));
    let minimums = [("lost", 330)];
    check_cases(800, &minimums, inputs, |(rows, steps), tally| {
        let board = level(&rows).board;
        let mut now = board.clone();
        let mut positions: Vec<Board> = Vec::new();
        for step in steps {
            if now.step(Direction::ALL[step]).is_some_and(|made| made.pushes) {
                positions.push(now.clone());
            }
        }
        let bounds = assess(ClassicPuzzle::new(&board).unwrap(), &positions);
        if let Some((first_lost, _)) =
            positions.iter().zip(bounds).find(|(_, bound)| bound.is_none())
        {
            prop_assert!(!first_lost.is_solved() && oracle(first_lost).is_none(), "{}", first_lost);
            tally.add("lost");
        }
        Ok(())
    });
}

#[test]
#[ignore = "slow"]
fn a_precedent_changes_no_answer() {
    let inputs = (random_rows(5..=6, 2..=3), 0..30_usize, 0..4_usize);
    let minimums = [("by a mender", 170), ("solvable", 460), ("unsolvable", 46)];
    check_cases(800, &minimums, inputs, |(rows, cell, edit), tally| {
        let (board, any) = (level(&rows).board, budget_for(Goal::Any, 1));
        let floor = rows.match_indices('-').nth(cell);
        if let (Some(solution), Some((at, _))) =
            (by(Engines::Quick, &any, &board).solution().cloned(), floor)
        {
            let edited = level(&match edit {
                0 | 1 => format!("{}{}{}", &rows[..at], ["#", "*"][edit], &rows[at + 1..]),
                2 => rows.replacen('$', "-", 1).replacen('.', "-", 1),
                _ => format!("-{}", rows.replace(' ', " -")),
            })
            .board;
            if Puzzle::new(&edited).is_err() {
                return Ok(());
            }
            let (precedent, expected) = (Precedent { board, solution }, oracle(&edited).is_some());
            // A mender has no path to follow where a level starts solved, or is much changed.
            let is_path = edit == 0 && !precedent.board.is_solved();
            let menders = (0..)
                .zip(style_names())
                .filter(|(_, name)| is_path && name.starts_with("old path"));
            for engines in menders
                .map(|(bit, _)| Engines::Styles(Sharing::among(1 << bit)))
                .chain([Engines::All])
            {
                let progress = Progress::default();
                let outcome = search_with(
                    engines,
                    Puzzle::new(&edited).unwrap(),
                    Some(&precedent),
                    &Meter::start(&any, &progress),
                );
                prop_assert_eq!(outcome == Outcome::Unsolvable, !expected, "{:?}", engines);
                prop_assert_eq!(outcome.solution().is_some_and(|it| solves(&edited, it)), expected);
                tally.add(if expected { "solvable" } else { "unsolvable" });
                tally.add_if("by a mender", matches!(engines, Engines::Styles(_)));
            }
        }
        Ok(())
    });
}

#[test]
fn an_old_solution_is_mended_with_a_part_of_the_work() {
    let (board, any) = (level(UNPROVABLE).board, budget_for(Goal::Any, 1));
    let solution = by(Engines::All, &for_work(any, 60_000_000), &board).solution().unwrap().clone();
    // A wall between the boxes and their targets.
    let edited =
        level(&UNPROVABLE.replace("-$-$-$-$---- --------....", "-$-$-$-$-#-- ------#-....")).board;
    assert!(!solves(&edited, &solution));
    let is_solved = |precedent: Option<&Precedent>| {
        let (puzzle, options) = (Puzzle::new(&edited).unwrap(), for_work(any, 3000));
        search_after(puzzle, precedent, &options, &Progress::default()).solution().is_some()
    };
    assert!(is_solved(Some(&Precedent { board, solution })) && !is_solved(None));
}

fn doubting(engines: Engines, budget: &Budget, board: &Board) -> Outcome {
    let progress = Progress::doubting(&Cancel::default());
    search_by(engines, Puzzle::new(board).unwrap(), &Meter::start(budget, &progress))
}

#[test]
fn a_search_in_doubt_agrees_with_the_oracle() {
    let minimums = [("solvable", 20), ("unsolvable", 20), ("solved when relaxed", 20)];
    check_cases(200, &minimums, many_boxes(), |rows, tally| {
        let (board, any) = (level(&rows).board, budget_for(Goal::Any, 1));
        let expected = oracle(&board).is_some();
        for engines in [Engines::AStar, Engines::All] {
            let outcome = doubting(engines, &any, &board);
            prop_assert_eq!(outcome == Outcome::Unsolvable, !expected, "{:?}", engines);
            prop_assert_eq!(outcome.solution().is_some_and(|it| solves(&board, it)), expected);
        }
        // The relaxed levels need not come to a verdict.
        let relaxed = doubting(Engines::FewestPushes, &for_work(any, 50_000), &board);
        prop_assert!(relaxed != Outcome::Unsolvable || !expected);
        prop_assert!(relaxed.solution().is_none_or(|it| solves(&board, it)));
        tally.add_if("solved when relaxed", relaxed.solution().is_some());
        tally.add(if expected { "solvable" } else { "unsolvable" });
        Ok(())
    });
}

#[test]
fn a_search_in_doubt_proves_a_loss_with_less_work() {
    let rows = ".---.---- #-##.---# -.$--.##. #-$.-$--- -##.$$--- ##--$--$- -$$.$---- .-------@";
    let (board, any) = (level(rows).board, for_work(budget_for(Goal::Any, 1), 100_000));
    assert_eq!(doubting(Engines::All, &any, &board), Outcome::Unsolvable);
    assert!(matches!(by(Engines::All, &any, &board), Outcome::Unknown { .. }));
}

#[test]
fn a_large_board_leaves_room_on_a_thread_s_stack() {
    for (side, goal) in [(70, Goal::Pushes), (100, Goal::Pushes), (100, Goal::Moves)] {
        let floor = "-".repeat(side);
        let boxes = format!("@{}{}", "-$.".repeat(12), "-".repeat(side - 37));
        let mut rows = vec![floor.as_str(); side];
        rows[50] = &boxes;
        let board = level(&rows.join(" ")).board;
        let search = move || by(Engines::All, &for_work(budget_for(goal, 1), 100_000), &board);
        // The main thread on Windows has 1 MiB, of which the search's callers need some.
        let searching = std::thread::Builder::new().stack_size(850 << 10).spawn(search).unwrap();
        assert_eq!(searching.join().unwrap().solution().map(Solution::pushes), Some(12));
    }
}

#[test]
fn a_budget_of_work_repeats() {
    let (board, budget) = (level(UNPROVABLE).board, for_work(budget(1), 300_000));
    let outcome = by(Engines::All, &budget, &board);
    assert!(check_bounds_along(&board, outcome.solution().unwrap()) > 100);
    assert_eq!(by(Engines::All, &budget, &board), outcome);
}

#[test]
fn the_sure_tests_see_what_is_lost_and_no_more() {
    let is_lost = |rows: &str, push: &str| {
        let (board, mut after) = (level(rows).board, level(rows).board);
        after.step(boxwright::Direction::ALL["lurd".find(push).unwrap()]).unwrap();
        let is_lost = assess(ClassicPuzzle::new(&board).unwrap(), &[after.clone()]) == [None];
        assert!(!is_lost || oracle(&after).is_none());
        is_lost
    };
    // Two boxes in a corridor, of which neither is frozen.
    assert!(is_lost("---#####--- -@$--$---.. ---#####---", "r"));
    assert!(!is_lost("----------- -@$--$---.. ---#####---", "r"));
    // With the corner filled, no box can turn into the top row. So the room has to have targets for
    // all of its own.
    assert!(is_lost(".$@-$-.. ---##### --###### --$-$-.- --------", "l"));
    assert!(!is_lost(".$@-$--. ---##### --###### --$-$-.. --------", "l"));
}

#[test]
fn a_very_long_solution_loses_its_detours() {
    let board = level("------- -@$--.- --$--.- -------").board;
    let long = format!("{}RRRllldRRR", "RurrdLulld".repeat(20_000));
    let mut stored = boxwright::Level::from(board.clone());
    stored.solution = long;
    let long =
        boxwright::solve(&stored, &for_work(budget(1), 0)).unwrap().solution().unwrap().clone();
    for goal in [Goal::Moves, Goal::Pushes] {
        let short = shorten(
            Puzzle::new(&board).unwrap(),
            long.clone(),
            &budget_for(goal, 1),
            &Progress::default(),
        );
        assert_eq!((short.moves().len(), short.pushes()), (10, 6));
    }
}

#[test]
fn a_paused_search_goes_on_when_it_is_given_time() {
    let board = level(UNPROVABLE).board;
    let (grants, receiver) = mpsc::channel();
    let progress = Progress::default().pausing(receiver);
    let outcome = std::thread::scope(|scope| {
        let searching = scope.spawn(|| {
            search(
                Puzzle::new(&board).unwrap(),
                None,
                &for_work(budget_for(Goal::Any, 1), 100),
                &progress,
            )
        });
        wait_until("a pause", || progress.pauses() == 1);
        assert_eq!((progress.at_most(Measure::Moves), progress.limit()), (None, Some(Limit::Time)));
        grants.send(Duration::from_secs(600)).unwrap();
        searching.join().unwrap()
    });
    assert!(solves(&board, outcome.solution().unwrap()));
}

#[test]
fn the_command_line_answers_each_goal_and_names_the_limit() {
    let answer = |arguments: &str, rows: &str| {
        let run = run(arguments, &ron(rows));
        (run.status, run.out)
    };
    assert_eq!(answer("solve --goal moves", CORNER), (0, "11\n".to_owned()));
    assert_eq!(answer("solve --goal pushes", CORNER), (0, "3\n".to_owned()));
    assert_eq!(answer("solve --goal any", UNPROVABLE), (0, "yes\n".to_owned()));
    assert_eq!(answer("solve --goal any", "@.$"), (0, "-1\n".to_owned()));
    assert_eq!(answer("solve --goal any --time 0", CORNER), (3, "?\n".to_owned()));
    assert_eq!(answer("solve --goal fastest", CORNER).0, 2);
    let any = &run("check --goal any --json", &ron(UNPROVABLE)).json()[0];
    assert!(any["status"] == "solvable" && any["limit"].is_null(), "{any}");
    assert_eq!(run("solve --json --time 0.05", &ron(UNPROVABLE)).json()[0]["limit"], "time");
    assert!(run("solve --memory 1 --time 100", &ron(UNPROVABLE)).errors.contains("memory ran out"));
}

#[test]
fn one_switch_has_the_verdict_and_what_if_count_pushes() {
    let mut editor = editor_with(CORNER);
    for (expected, measure) in [(3, Measure::Pushes), (11, Measure::Moves)] {
        perform(
            &mut editor,
            [
                AnalysisCommand::ToggleMeasure.into(),
                AnalysisCommand::ToggleOverlay(Overlay::WhatIf).into(),
            ],
        );
        settle(&mut editor);
        let what_if = &editor.tab().analysis.overlays.what_if;
        assert_eq!((editor.tab().measure(), what_if.before), (measure, Forecast::Fewest(expected)));
        assert!(what_if.forecasts.contains(&Some(Forecast::Fewest(expected))));
        perform(&mut editor, [AnalysisCommand::ToggleOverlay(Overlay::WhatIf).into()]);
    }
}

#[test]
fn shortening_adds_its_result_beside_the_original() {
    let mut editor = editor_with("------- -@$--.- --$--.- -------");
    let long = "RurrdLulldRRRllldRRR";
    perform(&mut editor, [ClipboardCommand::Paste(long.to_owned()).into()]);
    settle(&mut editor);
    let owner = editor.tab().solutions().shown().unwrap().owner;
    perform(&mut editor, [SolutionCommand::Keep(owner).into()]);
    let owner = editor.tab().solutions().listed().next().unwrap().owner;
    perform(
        &mut editor,
        [AnalysisCommand::Rework(boxwright::internal::Rework::Shorten, owner).into()],
    );
    settle(&mut editor);
    let stored = moves_in(editor.tab().document.level());
    assert_eq!((stored[0].as_str(), stored[1].len()), (long, 10));
}

#[test]
fn a_search_that_lacks_memory_is_offered_more() {
    let mut small = budget(1);
    small.memory_mib = 1;
    let mut editor = editor_on(small, None);
    perform(&mut editor, [ClipboardCommand::Paste(ron(UNPROVABLE)).into()]);
    for more in [2, 4] {
        settle(&mut editor);
        assert_eq!(editor.tab().verdict().more_memory(), Some(more));
        perform(&mut editor, [AnalysisCommand::SearchLonger.into()]);
    }
}

#[test]
fn a_stopped_search_stays_stopped_when_a_solution_is_kept() {
    let mut editor = editor_on(budget(1), None);
    editor.apply(ClipboardCommand::Paste(ron(UNPROVABLE)));
    wait_until("a solution", || {
        editor.poll();
        editor.tab().solutions().shown().is_some()
    });
    perform(
        &mut editor,
        [
            AnalysisCommand::StopSearch.into(),
            SolutionCommand::Keep(boxwright::internal::Owner::Solver).into(),
        ],
    );
    assert_eq!(moves_in(editor.tab().document.level()).len(), 1);
    settle(&mut editor);
    assert!(editor.tab().verdict().halt().is_some());
}

#[test]
fn a_solution_is_shortened_where_the_level_starts_solved() {
    let (mut level, mut no_time) = (level("-@*--- ------"), budget(1));
    (level.solution, no_time.time) = ("duRRdrruLL".to_owned(), Duration::ZERO);
    let long = boxwright::solve(&level, &no_time).unwrap().solution().unwrap().clone();
    let puzzle = Puzzle::new(&level.board).unwrap();
    assert_eq!(shorten(puzzle, long, &budget(1), &Progress::default()).to_string(), "RdrruL");
}
