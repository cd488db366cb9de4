//! Every engine against the plain search.

use std::time::Duration;

use boxwright::internal::{
    Classic, Clock, Engines, Limit, Measure, Meter, Progress, Puzzle, Sharing, Symmetry, Team,
    search, search_by, style_names,
};
use boxwright::{Board, Goal, Outcome, Solution};
use proptest::prelude::*;

use crate::support::plain;
use crate::support::program::{program, run};
use crate::support::tally::check_cases;
use crate::support::{
    CORNER, UNPROVABLE, budget, case, level, oracle, random_rows, ron, seeded, solves, wait_until,
};

fn by(engines: Engines, threads: usize, board: &Board) -> Outcome {
    search_by(
        engines,
        Puzzle::new(board).unwrap(),
        &Meter::start(&budget(threads), &Progress::default()),
    )
}

/// The proved fewest moves, from an outcome whose solution replays.
fn proved(board: &Board, outcome: &Outcome) -> Option<usize> {
    assert!(outcome.is_proved(), "{outcome:?}");
    assert!(outcome.solution().is_none_or(|solution| solves(board, solution)));
    outcome.solution().map(|solution| solution.moves().len())
}

fn fewest(rows: &str) -> Option<usize> {
    let level = level(rows);
    proved(&level.board, &boxwright::solve(&level, &budget(2)).unwrap())
}

/// The bit and the name of each style that needs no earlier solution.
fn styles() -> Vec<(usize, &'static str)> {
    let named = style_names().enumerate();
    let styles: Vec<_> = named.filter(|(_, name)| !name.starts_with("old path")).collect();
    assert!(styles.len() >= 8, "{styles:?}");
    styles
}

/// A level whose walls, boxes and targets are mirrored left to right, with the player on the left.
fn mirrored(rows: &str) -> String {
    let mirror = |row: &str| -> String {
        row.chars().rev().collect::<String>().replace('@', "-").replace('+', ".")
    };
    rows.split(' ').map(|row| format!("{row}{} ", mirror(row))).collect()
}

/// The level in a corner of a board so large that sets of squares take many words.
fn with_long_corridor(rows: &str, length: usize) -> String {
    let tail = |index: usize| if index == 0 { "-" } else { "#" }.repeat(length);
    rows.split(' ').enumerate().map(|(index, row)| format!("{row}{} ", tail(index))).collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    #[ignore = "slow"]
    fn the_exact_search_finds_the_minimum(rows in random_rows(3..=6, 2..=3), threads in 1..=3_usize) {
        let board = level(&rows).board;
        prop_assert_eq!(proved(&board, &by(Engines::Exact, threads, &board)), oracle(&board));
    }

    #[test]
    fn turning_a_level_keeps_its_answer(rows in random_rows(3..=7, 1..=3), turn in 1..8_usize) {
        let turned = Symmetry::all().nth(turn).unwrap().board(&level(&rows).board);
        prop_assert_eq!(fewest(&crate::support::rows(&turned)), fewest(&rows));
    }
}

#[test]
fn classic_levels_agree_in_every_one_box_search() {
    let inputs = random_rows(1..=8, 1..=1);
    let minimums = [("solvable", 1350), ("unsolvable", 1100)];
    check_cases(3000, &minimums, inputs, |rows, tally| {
        let board = level(&rows).board;
        let (puzzle, expected) = (Puzzle::new(&board).unwrap(), oracle(&board));
        prop_assert_eq!(fewest(&rows), expected);
        prop_assert_eq!(proved(&board, &by(Engines::All, 1, &board)), expected);
        if board.is_solved() {
            return Ok(());
        }
        prop_assert_eq!(
            Classic::new(puzzle.classic().unwrap()).unwrap().shortest_path().map(|path| path.len()),
            expected
        );
        prop_assert_eq!(plain::Arrays::new(puzzle).unwrap().fewest_moves(), expected);
        prop_assert_eq!(plain::dijkstra(puzzle), expected);
        tally.add_if("solvable", expected.is_some());
        tally.add_if("unsolvable", expected.is_none());
        Ok(())
    });
}

#[test]
fn the_quick_search_knows_what_is_solvable() {
    let inputs = (prop_oneof![random_rows(4..=4, 3..=5), random_rows(4..=5, 2..=3)], 1..=3_usize);
    check_cases(3000, &[("solvable", 1000)], inputs, |(rows, threads), tally| {
        let board = level(&rows).board;
        let (outcome, expected) = (by(Engines::Quick, threads, &board), oracle(&board));
        prop_assert_eq!(outcome == Outcome::Unsolvable, expected.is_none());
        prop_assert_eq!(
            outcome.solution().is_some_and(|solution| solves(&board, solution)),
            expected.is_some()
        );
        prop_assert_eq!(fewest(&rows), expected);
        tally.add_if("solvable", expected.is_some());
        Ok(())
    });
}

#[test]
fn one_box_on_larger_boards() {
    let inputs = random_rows(9..=16, 1..=1);
    check_cases(400, &[("solvable", 280)], inputs, |rows, tally| {
        let expected = oracle(&level(&rows).board);
        prop_assert_eq!(fewest(&rows), expected);
        tally.add_if("solvable", expected.is_some());
        Ok(())
    });
}

#[test]
fn a_level_that_starts_solved_is_won_only_after_a_push() {
    let inputs = random_rows(4..=6, 1..=3);
    check_cases(400, &[("solvable", 290)], inputs, |rows, tally| {
        let rows = rows.replace('$', "*").replace('.', "-").replace('+', "@");
        let (level, mut pushes) = (level(&rows), budget(2));
        prop_assert_eq!(fewest(&rows), oracle(&level.board));
        pushes.goal = Goal::Pushes;
        let outcome = boxwright::solve(&level, &pushes).unwrap();
        prop_assert!(outcome.is_proved());
        tally.add_if("solvable", outcome.solution().is_some());
        prop_assert_eq!(
            outcome.solution().map(Solution::pushes),
            plain::fewest_pushes(Puzzle::new(&level.board).unwrap())
        );
        Ok(())
    });
}

#[test]
#[ignore = "slow"]
fn each_style_alone_knows_what_is_solvable() {
    let inputs = prop_oneof![random_rows(4..=5, 3..=4), random_rows(5..=7, 2..=2)];
    check_cases(400, &[("solved by a style", 1750)], inputs, |rows, tally| {
        let board = level(&rows).board;
        let expected = oracle(&board).is_some();
        for (bit, name) in styles() {
            let outcome = by(Engines::Styles(Sharing::among(1 << bit)), 1, &board);
            prop_assert_eq!(outcome == Outcome::Unsolvable, !expected, "{}", name);
            prop_assert_eq!(
                outcome.solution().is_some_and(|it| solves(&board, it)),
                expected,
                "{}",
                name
            );
            tally.add_if("solved by a style", expected);
        }
        Ok(())
    });
}

#[test]
#[ignore = "slow"]
fn symmetric_levels() {
    let inputs = random_rows(3..=4, 1..=2);
    check_cases(400, &[("solvable", 210)], inputs, |half, tally| {
        let board = level(&mirrored(&half)).board;
        let expected = oracle(&board);
        prop_assert_eq!(proved(&board, &by(Engines::Exact, 2, &board)), expected);
        tally.add_if("solvable", expected.is_some());
        Ok(())
    });
}

#[test]
fn sets_of_every_size() {
    let inputs = (random_rows(4..=5, 2..=2), prop::sample::select(vec![15, 30, 45, 55, 70]));
    let minimums = [
        ("solvable at 15", 47),
        ("solvable at 30", 53),
        ("solvable at 45", 43),
        ("solvable at 55", 41),
        ("solvable at 70", 40),
    ];
    check_cases(400, &minimums, inputs, |(rows, length), tally| {
        let board = level(&with_long_corridor(&rows, length)).board;
        let expected = oracle(&board);
        prop_assert_eq!(proved(&board, &by(Engines::Exact, 2, &board)), expected);
        prop_assert_eq!(by(Engines::Quick, 2, &board).solution().is_some(), expected.is_some());
        tally.add_if(&format!("solvable at {length}"), expected.is_some());
        Ok(())
    });
}

/// Corridors along two edges give sets of 8, 16 and 1,028 words.
#[test]
fn sets_of_many_words() {
    let inputs = (random_rows(4..=5, 2..=2), prop::sample::select(vec![18, 27, 90]));
    let minimums = [("solvable at 18", 12), ("solvable at 27", 9), ("solvable at 90", 14)];
    check_cases(60, &minimums, inputs, |(rows, side), tally| {
        let wide = with_long_corridor(&rows, side - rows.find(' ').unwrap());
        let leg = format!("{}- ", "#".repeat(side - 1));
        let rim: String =
            wide.split_whitespace().map(|row| format!("{}- ", &row[..side - 1])).collect();
        let board = level(&(rim + &leg.repeat(side - rows.split(' ').count()))).board;
        let expected = oracle(&board);
        prop_assert_eq!(proved(&board, &by(Engines::Exact, 2, &board)), expected);
        prop_assert_eq!(by(Engines::Quick, 2, &board).solution().is_some(), expected.is_some());
        tally.add_if(&format!("solvable at {side}"), expected.is_some());
        Ok(())
    });
}

#[test]
fn the_random_levels_are_of_both_kinds() {
    use proptest::strategy::ValueTree;
    let (mut runner, levels) =
        (proptest::test_runner::TestRunner::new(seeded(1)), random_rows(3..=6, 2..=3));
    let solvable = (0..300)
        .filter(|_| fewest(&levels.new_tree(&mut runner).unwrap().current()).is_some())
        .count();
    assert!((45..255).contains(&solvable), "{solvable} of 300");
}

#[test]
fn threads_share_a_large_search_without_changing_its_answer() {
    let board = level(&with_long_corridor(
        "@------- -$-$-$-- -------- --$-#-$- -------- -..#-.-- -.---.--",
        60,
    ))
    .board;
    let answers = [1, 2, 4].map(|threads| {
        let progress = Progress::default();
        let meter = Meter::start(&budget(threads), &progress);
        let outcome = search_by(Engines::Exact, Puzzle::new(&board).unwrap(), &meter);
        assert_eq!(meter.peak_threads() > 1, threads > 1);
        proved(&board, &outcome).unwrap()
    });
    assert_eq!(answers, [answers[0]; 3]);
}

#[test]
fn the_samples_of_the_exercise() {
    assert_eq!(fewest("---- --$. ---- -@--"), Some(3));
    assert_eq!(fewest(CORNER), Some(11));
    assert_eq!(fewest("@*"), None);
    assert_eq!(fewest("@.$"), None);
}

#[test]
fn a_round_trip_is_counted_hinted_and_explained() {
    let lines = run("check --json", &case("round-trip.xsb")).json();
    assert_eq!([&lines[0]["moves"], &lines[0]["shortest_solutions"]], [6, 2]);
    assert!(lines[1]["reason"].as_str().unwrap().contains("only after a push"), "{}", lines[1]);
    let mut game = boxwright::Game::new(level("----- -@*-- -----").board).unwrap();
    while let Some(step) = game.hint(&budget(1)) {
        game.step(step);
    }
    assert!(game.is_won() && game.moves().len() == 6);
}

#[test]
fn a_search_that_ends_short_names_its_limit() {
    for flags in ["--time 0", "--time 0.000001", "--time 0.02", "--time 0.000001 --goal pushes"] {
        assert_eq!(
            run(&format!("solve --json {flags}"), &ron(UNPROVABLE)).json()[0]["limit"],
            "time"
        );
    }
}

#[test]
fn every_style_can_carry_a_box_back_to_its_square_to_get_past_it() {
    // The box in the door has to go into the room and come back, with the player then inside.

    let board = level("###----- @-*----- ###--$-. ###-----").board;
    assert!(oracle(&board).is_some());
    for (bit, name) in styles() {
        assert!(
            by(Engines::Styles(Sharing::among(1 << bit)), 1, &board).solution().is_some(),
            "{name}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn every_style_sees_a_long_search_to_its_end() {
    // Either of the lowest targets is filled from the other. Pushing, that shows only after all else
    // has been tried, which takes a style that starts again several runs.
    let board =
        level("------- -$-$-$- --...-- -$-@-$- ------- -##-##- -#.-.#- -#-#-#- ---#---").board;
    for (bit, name) in styles() {
        assert_eq!(
            by(Engines::Styles(Sharing::among(1 << bit)), 1, &board),
            Outcome::Unsolvable,
            "{name}"
        );
    }
}

#[test]
fn a_plan_is_not_sought_for_long_where_boxes_cannot_be_matched() {
    // Two boxes against a wall that has one target.
    let open = format!("{} ", "-".repeat(20));
    let rows = format!(
        "--$---$---.--------- {open}-$-$-$-$--@--------- {}-----.....---------- {open}",
        open.repeat(15)
    );
    let (board, progress) = (level(&rows).board, Progress::default());
    let meter = Meter::start(&crate::goals::for_work(budget(1), 20_000), &progress);
    assert_eq!(
        search_by(Engines::Quick, Puzzle::new(&board).unwrap(), &meter),
        Outcome::Unsolvable
    );
}

/// The answer of `solve`, and the most memory that its process held.
#[cfg(target_os = "linux")]
fn answer_and_peak_mib(rows: &str, flags: &str) -> (serde_json::Value, usize) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.ron"), ron(rows)).unwrap();
    // A long solution would fill a pipe.
    let answer = folder.path().join("answer.json");
    let mut child = program(folder.path(), &format!("solve level.ron --json {flags}"))
        .stdout(std::fs::File::create(&answer).unwrap())
        .spawn()
        .unwrap();
    let mut peak_mib = 0;
    wait_until("the search", || {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = |name: &str| -> Option<usize> {
            status
                .lines()
                .find_map(|line| line.strip_prefix(name))?
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        };
        // The program's own code is left out, since its size depends on the build.
        let own = kib("VmHWM:").zip(kib("RssFile:")).map(|(peak, code)| peak.saturating_sub(code));
        peak_mib = own.map_or(peak_mib, |kib| kib / 1024);
        child.try_wait().unwrap().is_some()
    });
    (serde_json::from_slice(&std::fs::read(answer).unwrap()).unwrap(), peak_mib)
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_that_runs_out_of_memory_has_kept_to_it() {
    let (answer, peak_mib) = answer_and_peak_mib(UNPROVABLE, "--memory 8 --threads 1 --time 120");
    assert_eq!(answer["limit"], "memory");
    // It peaks at about 15 MiB, and with twice the budget at about 27.
    assert!((4..23).contains(&peak_mib), "{peak_mib} MiB");
}

/// An open square with boxes all over its upper half, and their targets in the lower.
fn warehouse(side: usize) -> String {
    let sign = |row: usize, column: usize| match (row % 3, column % 3) {
        _ if row + column == 0 => '@',
        _ if column + 4 >= side => '-',
        (1, 1) if row + 2 < side / 2 => '$',
        (2, 2) if (side / 2 + 1..side - 1).contains(&row) => '.',
        _ => '-',
    };
    let rows: Vec<String> =
        (0..side).map(|row| (0..side).map(|column| sign(row, column)).collect()).collect();
    rows.join(" ")
}

#[cfg(target_os = "linux")]
#[test]
fn the_search_for_pushes_keeps_to_its_memory_on_a_large_open_board() {
    let (answer, peak_mib) =
        answer_and_peak_mib(&warehouse(64), "--goal pushes --memory 64 --time 3");
    assert!(answer["limit"].is_string(), "{answer}");
    assert!((1..164).contains(&peak_mib), "{peak_mib} MiB");
}

#[test]
fn the_steps_of_one_position_are_cut_short_to_fit_the_memory() {
    // Each of 512 boxes can go to every target, which is over 5 MiB of steps.
    let board = level(&warehouse(100)).board;
    let (mut small, progress) = (Clock::Work.measuring(budget(1)), Progress::default());
    (small.memory_mib, small.time) = (4, Duration::from_millis(40));
    let (meter, style) = (Meter::start(&small, &progress), Sharing::among(Team::Strict.styles()));
    let outcome = search_by(Engines::Styles(style), Puzzle::new(&board).unwrap(), &meter);
    assert!(matches!(outcome, Outcome::Unknown { .. }), "{outcome:?}");
    // Over half the budget shows a rating that the memory has changed the search.
    assert!((2 << 20..6 << 20).contains(&meter.peak_bytes()), "{}", meter.peak_bytes());
}

#[test]
fn the_largest_board() {
    let open = format!("{} ", "-".repeat(256));
    let edge = |pieces: &str| format!("{pieces}{} ", "-".repeat(256 - pieces.len()));
    assert_eq!(
        fewest(&format!("{}{}{}{}.", edge("@"), edge("-$"), open.repeat(253), "-".repeat(255))),
        Some(511)
    );
    assert_eq!(fewest(&format!("{}{}{}", edge("@$-."), edge("--$-."), open.repeat(254))), Some(6));
}

#[test]
fn no_time_only_replays_the_stored_solution() {
    let (mut level, mut no_time) = (level(CORNER), budget(1));
    no_time.time = Duration::ZERO;
    assert_eq!(boxwright::solve(&level, &no_time), Ok(Outcome::Unknown { at_least: 0 }));
    level.solution = "rlrruuulllddd".to_owned();
    let outcome = boxwright::solve(&level, &no_time).unwrap();
    assert!(!outcome.is_proved());
    assert_eq!(outcome.solution().unwrap().to_string(), "rlrruuulllDDD");
}

#[test]
fn a_search_short_of_memory_or_cancelled_claims_no_proof() {
    let board = level(UNPROVABLE).board;
    let (puzzle, progress) = (Puzzle::new(&board).unwrap(), Progress::default());
    let mut small = budget(2);
    small.memory_mib = 2;
    let meter = Meter::start(&small, &progress);
    assert!(matches!(
        search_by(Engines::Exact, puzzle, &meter),
        Outcome::Unknown { at_least: 1.. }
    ));
    assert!((2 << 20..3 << 20).contains(&meter.peak_bytes()), "{}", meter.peak_bytes());
    assert_eq!(progress.limit(), Some(Limit::Memory));

    let progress = Progress::default();
    let outcome = std::thread::scope(|scope| {
        let searching = scope.spawn(|| search(puzzle, None, &budget(2), &progress));
        wait_until("any solution", || progress.at_most(Measure::Moves).is_some());
        progress.cancel();
        searching.join().unwrap()
    });
    let Outcome::Solvable { solution, at_least } = outcome else { panic!("{outcome:?}") };
    assert!(solves(&board, &solution) && at_least < solution.moves().len());
}
