//! Every answer under colours, spare pieces and floors, against the rules as they are written and a plain search.

use boxwright::internal::attempts::{Attempt, SentGame, Standing, judge};
use boxwright::internal::{
    Cancel, Engines, Meter, Progress, Puzzle, dead_squares, search_by, shorten, shortest_solutions,
};
use boxwright::{Board, Direction, Floor, Game, Goal, Outcome, Position};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::goals::{budget_for, for_work};
use crate::support::plain_rules::{Rules, State};
use crate::support::random_rules::{RULES, Recipe, small_level};
use crate::support::tally::Tally;
use crate::support::{budget, cells, solves};

const NO_LIMIT: usize = usize::MAX;

fn state_of(board: &Board) -> State {
    let index = |at: Position| at.row * board.columns() + at.column;
    let filled = cells(board).filter(|&at| matches!(board.floor(at), Floor::FilledHole(_)));
    State {
        player: index(board.player().unwrap()),
        boxes: board.boxes().map(|at| (index(at), board.box_colour(at).unwrap())).collect(),
        filled: filled.map(index).collect(),
    }
}

/// A game of up to so many random steps, which ends if it is won.
fn random_game(board: &Board, seed: u64, steps: usize) -> Game {
    let (mut game, mut random) = (Game::new(board.clone()).unwrap(), Pcg64::seed_from_u64(seed));
    for _ in 0..steps {
        (!game.is_won()).then(|| game.step(Direction::ALL[random.random_range(0..4)]));
    }
    game
}

fn can_be_won(rules: &Rules, game: &Game) -> bool {
    game.is_won() || rules.least_cost(&state_of(game.board()), 1, NO_LIMIT).unwrap().is_some()
}

#[test]
fn a_step_follows_the_written_rules_and_undo_takes_all_of_it_back() {
    let tally = Tally::default();
    for seed in 0..500 {
        let (fields, mut random) = (small_level(seed), Pcg64::seed_from_u64(seed));
        let (rules, mut game) = (Rules::new(&fields), Game::new(fields.board()).unwrap());
        for direction in (0..60).map(|_| random.random_range(0..4)) {
            let before = game.clone();
            let expected = rules.step(&state_of(before.board()), direction);
            let made = game.step(Direction::ALL[direction]);
            assert_eq!(made.map(|it| (state_of(game.board()), it.pushes)), expected, "{before:?}");
            let (Some(made), Some((after, _))) = (made, expected) else { continue };
            assert!(!made.pushes || game.is_won() == rules.is_solved(&after), "{game:?}");
            let mut undone = game.clone();
            assert_eq!((undone.undo(), undone), (Some(made), before));
            tally.add_if("box slides", made.pushes && made.distance > 1);
            tally.add_if("player slides", !made.pushes && made.distance > 1);
            tally.add_if("falls", made.falls);
            tally.add_if("wins", made.pushes && game.is_won());
        }
    }
    tally.assert_at_least(&[
        ("box slides", 20),
        ("player slides", 200),
        ("falls", 20),
        ("wins", 60),
    ]);
}

fn check_engines(seeds: std::ops::Range<u64>, tally: &Tally) {
    for seed in seeds {
        let fields = small_level(seed);
        let (rules, board) = (Rules::new(&fields), fields.board());
        let puzzle = Puzzle::new(&board).unwrap();
        let [pushes, moves] =
            [0, 1].map(|walk| rules.least_cost(&rules.start, walk, NO_LIMIT).unwrap());
        for (engines, goal) in [
            (Engines::All, Goal::Moves),
            (Engines::All, Goal::Pushes),
            (Engines::Exact, Goal::Moves),
            (Engines::Exact, Goal::Pushes),
            (Engines::Quick, Goal::Any),
        ] {
            let (budget, progress) = (budget_for(goal, 1), Progress::default());
            let outcome = search_by(engines, puzzle, &Meter::start(&budget, &progress));
            let what = format!("seed {seed}, {goal:?}: {board:?}{outcome:?}");
            assert_eq!(outcome == Outcome::Unsolvable, moves.is_none(), "{what}");
            let Some(solution) = outcome.solution() else { continue };
            assert!(solves(&board, solution), "{what}");
            assert!(goal == Goal::Any || matches!(outcome, Outcome::Optimal(_)), "{what}");
            match goal {
                Goal::Moves => assert_eq!(Some(solution.moves().len()), moves, "{what}"),
                Goal::Pushes => assert_eq!(Some(solution.pushes()), pushes, "{what}"),
                _ => {
                    let shorter = shorten(
                        puzzle,
                        solution.clone(),
                        &budget_for(Goal::Moves, 1),
                        &Progress::default(),
                    );
                    assert!(solves(&board, &shorter), "{what}");
                    assert!(shorter.moves().len() <= solution.moves().len(), "{what}");
                }
            }
        }
        if let Some((moves, count)) = rules.fewest_moves(&rules.start, NO_LIMIT).unwrap() {
            let counted = shortest_solutions(puzzle, moves, &budget(1), &Progress::default());
            assert_eq!(counted, Some(count), "{board:?}");
            tally.add_if("several solutions", count > 1);
        }
        let has = |sign: &str| fields.tiles.concat().contains(|it| sign.contains(it));
        let has_colours = fields.box_colours.iter().any(|&it| it > 0);
        let uses = [
            has_colours,
            fields.win == "targets",
            fields.win == "boxes",
            has("~"),
            has("o"),
            has("<^>v"),
            has("ABCD"),
        ];
        for (rule, _) in RULES.into_iter().zip(uses).filter(|it| it.1) {
            tally.add(&format!(
                "{rule}, {}",
                if moves.is_some() { "solvable" } else { "unsolvable" }
            ));
        }
    }
}

fn assert_every_rule_was_checked(tally: &Tally, least: usize) {
    let kinds = RULES.map(|rule| [format!("{rule}, solvable"), format!("{rule}, unsolvable")]);
    let kinds = kinds.iter().flatten().map(String::as_str).chain(["several solutions"]);
    tally.assert_at_least(&Vec::from_iter(kinds.map(|kind| (kind, least))));
}

#[test]
fn each_engine_and_the_count_agree_with_the_plain_search() {
    let tally = Tally::default();
    check_engines(0..500, &tally);
    assert_every_rule_was_checked(&tally, 20);
}

#[test]
#[ignore = "slow"]
fn they_agree_on_many_more_levels() {
    let tally = Tally::default();
    check_engines(500..10_000, &tally);
    assert_every_rule_was_checked(&tally, 400);
}

#[test]
fn what_is_called_lost_or_dead_is_and_hints_win() {
    let tally = Tally::default();
    for seed in 0..600 {
        let fields = small_level(seed);
        let (rules, start) = (Rules::new(&fields), fields.board());
        let mut game = random_game(&start, seed, 10);
        let fewest = rules.least_cost(&state_of(game.board()), 1, NO_LIMIT).unwrap();
        if game.is_won() {
            continue;
        }
        assert!(fewest.is_none() || !game.is_plainly_lost(), "{game:?}");
        tally.add_if("plainly lost", game.is_plainly_lost());
        let (dead, mut steps) = (dead_squares(&start), 0);
        while let Some(step) = game.hint(&budget(1)).filter(|_| steps < 100) {
            game.step(step);
            steps += 1;
            let stranded = game.board().boxes().filter(|at| dead.contains(at)).count();
            let spare = if fields.win == "targets" {
                game.board().boxes().count() - start.targets().count()
            } else {
                0
            };
            assert!(stranded <= spare, "{game:?}");
        }
        assert_eq!(game.is_won().then_some(steps), fewest, "{game:?}");
        tally.add_if("won by hints, with dead squares", game.is_won() && !dead.is_empty());
    }
    tally.assert_at_least(&[("plainly lost", 100), ("won by hints, with dead squares", 280)]);
}

#[test]
fn the_losing_move_is_the_plain_searchs_even_if_it_is_a_walk() {
    let tally = Tally::default();
    for seed in 0..400 {
        let fields = small_level(seed);
        let (rules, board) = (Rules::new(&fields), fields.board());
        let games: Vec<Game> = (0..5).map(|it| random_game(&board, 5 * seed + it, 25)).collect();
        let attempt = |game: &Game| {
            let moves = game.moves().iter().map(ToString::to_string).collect();
            Attempt::on(&board, SentGame { moves, ..SentGame::default() })
        };
        let (attempts, mut standings) =
            (Vec::from_iter(games.iter().map(attempt)), [Standing::Unknown; 5]);
        let limits = (&budget(1), &Cancel::default());
        judge(Puzzle::new(&board).unwrap(), &attempts, &[], limits, |index, it| {
            standings[index] = it
        });
        for (mut game, standing) in games.into_iter().zip(standings) {
            match standing {
                Standing::Won => assert!(game.is_won()),
                Standing::Open => assert!(!game.is_won() && can_be_won(&rules, &game), "{game:?}"),
                Standing::Lost(None) => {
                    assert!(!can_be_won(&rules, &Game::new(board.clone()).unwrap()))
                }
                Standing::Lost(Some(loss)) => {
                    (loss.at..game.moves().len()).for_each(|_| _ = game.undo());
                    assert!(!can_be_won(&rules, &game), "{game:?}");
                    assert_eq!(game.undo().unwrap().pushes, !loss.is_walk);
                    assert!(can_be_won(&rules, &game), "{game:?}");
                    tally.add(if loss.is_walk { "lost by a walk" } else { "lost by a push" });
                }
                Standing::Unknown | Standing::Broken => panic!("{standing:?} {game:?}"),
            }
        }
    }
    tally.assert_at_least(&[("lost by a walk", 9), ("lost by a push", 200)]);
}

#[test]
fn a_search_of_the_largest_board_ends_with_its_budget_and_claims_nothing() {
    let recipe = Recipe { rows: 256, columns: 256, boxes: 300, rules: &RULES, steps: 30_000 };
    let mut random = Pcg64::seed_from_u64(1);
    let board =
        std::iter::repeat_with(|| recipe.level(&mut random)).flatten().next().unwrap().board();
    let (budget, progress) = (for_work(budget(1), 20_000), Progress::default());
    let outcome =
        search_by(Engines::All, Puzzle::new(&board).unwrap(), &Meter::start(&budget, &progress));
    assert!(matches!(outcome, Outcome::Unknown { .. } | Outcome::Solvable { .. }), "{outcome:?}");
}
