//! What `generate` makes when it aims at puzzles, and what it leaves alone.

use boxwright::internal::Symmetry;
use boxwright::{Board, Direction, Level, Position};

use crate::support::program::run;
use crate::support::{UNPROVABLE, cells, level, oracle, ron};

const ROOM: &str = "####### #-----# #-$.$-# #-.@.-# #-$.$-# #-----# #######";

fn made(arguments: &str, input: &str) -> Vec<Level> {
    let made = run(&format!("generate --seed 3 {arguments}"), input);
    assert_eq!(made.status, 0, "{}", made.errors);
    boxwright::read(made.out.as_bytes()).unwrap().collection.levels
}

fn layer(board: &Board, has: fn(&Board, Position) -> bool) -> Vec<bool> {
    cells(board).map(|cell| has(board, cell)).collect()
}

fn is_near(a: Position, b: Position) -> bool {
    a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1
}

/// The most cells that lie together, and that its solution never enters.
fn largest_unused_room(level: &Level) -> usize {
    let mut board = level.board.clone();
    let mut unused: Vec<Position> = cells(&board).filter(|&it| !board.is_wall(it)).collect();
    for letter in level.solution.to_lowercase().chars().map(Some).chain([None]) {
        unused.retain(|&it| !board.has_box(it) && board.player() != Some(it));
        letter.map(|it| board.step(Direction::ALL["lurd".find(it).unwrap()]).unwrap());
    }
    let room_at = |&seed: &Position| {
        let mut room = vec![seed];
        while let Some(&next) = unused
            .iter()
            .find(|it| !room.contains(it) && room.iter().any(|&known| is_near(known, **it)))
        {
            room.push(next);
        }
        room.len()
    };
    unused.iter().map(room_at).max().unwrap_or(0)
}

fn assert_tidy(level: &Level) {
    let (start, mut board) = (&level.board, level.board.clone());
    let mut unmoved: Vec<Position> = cells(start).filter(|&cell| start.has_box(cell)).collect();
    for letter in level.solution.to_lowercase().chars() {
        board.step(Direction::ALL["lurd".find(letter).unwrap()]).unwrap();
        unmoved.retain(|&cell| board.has_box(cell));
    }
    assert!(board.is_solved() && unmoved.is_empty(), "{start:?}");

    let mut floor = vec![start.player().unwrap()];
    while let Some(next) = cells(start).find(|&it| {
        !start.is_wall(it) && !floor.contains(&it) && floor.iter().any(|&known| is_near(known, it))
    }) {
        floor.push(next);
    }
    assert_eq!(floor.len(), cells(start).filter(|&cell| !start.is_wall(cell)).count(), "{start:?}");
}

#[test]
fn a_generated_level_has_no_room_that_its_solution_never_enters() {
    let open = ron("@--------- --$-.----- ---------- ---------- ---------- ----------");
    for (arguments, input) in [
        ("--aim puzzle --size 10x10 --boxes 2 --count 3 --rounds 100", ""),
        ("--aim puzzle --size 9x9 --boxes 1 --difficulty 1..3 --count 3 --rounds 100", ""),
        ("--aim length --size 10x10 --boxes 1 --moves 20..30 --count 3 --rounds 20", ""),
        ("--from - --aim puzzle --rounds 100", &open),
    ] {
        for level in made(arguments, input) {
            assert!(largest_unused_room(&level) < 4, "{arguments}: {:?}", level.board);
            assert_eq!(Some(level.solution.len()), oracle(&level.board));
        }
    }
}

#[test]
#[ignore = "slow"]
fn puzzles_are_tidy_and_repeat_on_any_threads() {
    let arguments = "--aim puzzle --size 6x6 --boxes 3 --count 3 --rounds 120";
    let levels = made(&format!("{arguments} --threads 1"), "");
    assert_eq!(levels, made(&format!("{arguments} --threads 2"), ""));
    assert_eq!(levels.len(), 3);
    for level in &levels {
        assert_tidy(level);
        assert_eq!(Some(level.solution.len()), oracle(&level.board));
    }
}

#[test]
fn a_large_puzzle_is_tidy_and_says_that_it_is_not_proved() {
    let made = run("generate --aim puzzle --size 13x15 --boxes 10 --rounds 400 --seed 1", "");
    assert!(made.status == 0 && made.errors.contains("not proved shortest"), "{}", made.errors);
    assert_tidy(&boxwright::read(made.out.as_bytes()).unwrap().collection.levels[0]);
}

#[test]
#[ignore = "slow"]
fn difficulties_rise_evenly_through_their_range() {
    let made =
        run("generate --difficulty 2..5 --size 6x6 --boxes 2 --count 3 --rounds 300 --seed 1", "");
    let rated = run("rate --json", &made.out).json();
    assert_eq!(rated.len(), 3);
    for (line, top) in rated.iter().zip([3.0, 4.0, 5.0]) {
        assert!((top - 0.5..=top).contains(&line["difficulty"].as_f64().unwrap()), "{line}");
    }
    assert_eq!(run("generate --aim length --difficulty 2..3", "").status, 2);
    assert_eq!(run("generate --difficulty 2..11", "").status, 2);
}

#[test]
#[ignore = "slow"]
fn what_is_kept_stays_and_the_rest_changes() {
    let before = level(ROOM).board;
    let layers = [
        ("walls", Board::is_wall as fn(&Board, Position) -> bool),
        ("targets", Board::is_target),
        ("boxes", Board::has_box),
    ];
    for aim in ["puzzle", "length"] {
        for (kept, has) in layers {
            let after =
                &made(&format!("--from - --aim {aim} --keep {kept} --rounds 150"), &ron(ROOM))[0]
                    .board;
            assert!(
                layer(after, has) == layer(&before, has) && after != &before,
                "{aim} {kept}: {after:?}"
            );
        }
    }
    let by_default = &made("--from - --aim puzzle --rounds 150", &ron(ROOM))[0].board;
    assert_eq!(layer(by_default, Board::is_target), layer(&before, Board::is_target));

    let after = &made("--from - --aim puzzle --keep symmetry --rounds 150", &ron(ROOM))[0].board;
    for (symmetry, (_, has)) in Symmetry::all().flat_map(|symmetry| layers.map(|it| (symmetry, it)))
    {
        assert_eq!(layer(&symmetry.board(after), has), layer(after, has), "{after:?}");
    }
}

#[test]
fn with_nothing_harder_it_says_so_and_writes_nothing() {
    let made =
        run("generate --from - --aim puzzle --keep walls,boxes,targets --rounds 20", &ron("@$."));
    assert!(
        made.status == 3 && made.out.is_empty() && made.errors.contains("harder"),
        "{}",
        made.errors
    );
}

#[test]
fn a_failure_names_the_memory_only_if_that_was_short() {
    let mut refusals = 0;
    for (arguments, input) in [
        ("--from - --aim puzzle --rounds 20", UNPROVABLE),
        ("--from - --aim puzzle --keep walls,boxes,targets --rounds 20", "@$."),
        ("--size 1x3 --moves 5.. --rounds 20", "@$."),
    ] {
        let made = run(&format!("generate {arguments} --memory 1"), &ron(input));
        assert!(made.status != 0 && made.errors.contains("--memory 512"), "{}", made.errors);
        refusals += usize::from(made.status == 1);
    }
    assert_eq!(refusals, 1);
    let made = run("generate --size 1x3 --moves 5.. --rounds 20 --memory 512", "");
    assert!(made.status == 3 && !made.errors.contains("memory"), "{}", made.errors);
}

#[test]
#[ignore = "slow"]
fn a_variation_of_a_large_level_is_harder_by_the_rating_that_rate_gives() {
    let difficulty = |file: &str| {
        run("rate --json --goal any --time 1", file).json()[0]["difficulty"].as_f64().unwrap()
    };
    let made = run(
        "generate --from - --aim puzzle --rounds 12000 --seed 1 --memory 4096",
        &ron(UNPROVABLE),
    );
    assert_eq!(made.status, 0, "{}", made.errors);
    assert!(difficulty(&made.out) > difficulty(&ron(UNPROVABLE)));
}
