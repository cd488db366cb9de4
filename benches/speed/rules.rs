//! Levels with colours, spare pieces and floors, on one thread.

use std::path::Path;
use std::time::Duration;

use boxwright::{Budget, Goal, Level, Outcome};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::plain_rules::Rules;
use crate::random_rules::Recipe;
use crate::{levels, median, timed};

const SEEDED_LEVELS: usize = 101;
/// The plain search is stopped here, and so is faster than it would be.
const MAX_PLAIN_STATES: usize = 1_000_000;

fn solve(level: &Level, goal: Goal, seconds: u64) -> Outcome {
    let mut budget = Budget::default();
    (budget.goal, budget.time) = (goal, Duration::from_secs(seconds));
    budget.threads = std::num::NonZeroUsize::MIN;
    boxwright::solve(level, &budget).unwrap()
}

/// The numbers in each row of a table, after its first.
fn table(path: &Path) -> Vec<Vec<Option<usize>>> {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines()
        .skip(1)
        .map(|row| row.split('\t').skip(1).map(|it| it.parse().ok()).collect())
        .collect()
}

pub fn run(data: &Path) {
    small(&data.join("rules"));
    seeded();
    coloured(&data.join("rules"));
}

fn small(folder: &Path) {
    let (levels, answers) = (levels(&folder.join("small.json")), table(&folder.join("small.tsv")));
    let time = timed(|| {
        for (level, answer) in levels.iter().zip(&answers) {
            let moves = solve(level, Goal::Moves, 10).solution().map(|it| it.moves().len());
            let pushes = solve(level, Goal::Pushes, 10).solution().map(|it| it.pushes());
            assert_eq!([moves, pushes], answer[..]);
        }
    });
    println!("small.json: {} levels right by moves and by pushes in {time:.2?}", levels.len());
}

fn coloured(folder: &Path) {
    let (levels, answers) =
        (levels(&folder.join("sokomind.sok")), table(&folder.join("sokomind.tsv")));
    let (mut proved, mut solved) = (0, 0);
    for (level, known) in levels.iter().zip(&answers) {
        if let Outcome::Optimal(solution) = solve(level, Goal::Moves, 1) {
            assert!(known.iter().flatten().all(|&moves| moves == solution.moves().len()));
            proved += 1;
        }
        solved += usize::from(solve(level, Goal::Any, 1).solution().is_some());
    }
    println!(
        "sokomind.sok, 1 s each: of {}, {proved} proved by moves and {solved} solved",
        levels.len()
    );
}

/// Each level is solvable, and every box has to move.
fn seeded() {
    let recipe = Recipe {
        rows: 10,
        columns: 10,
        boxes: 4,
        rules: &["ice", "holes", "arrows", "doors"],
        steps: 1500,
    };
    let mut random = Pcg64::seed_from_u64(1);
    let all = std::iter::repeat_with(|| recipe.level(&mut random)).flatten();
    let full = all.filter(|it| it.win.is_empty() && !it.rows.concat().contains('*'));
    let times: Vec<(Duration, Duration, usize)> = full
        .take(SEEDED_LEVELS)
        .map(|fields| {
            let (level, rules) = (Level::from(fields.board()), Rules::new(&fields));
            let (mut outcome, mut fewest) = (Outcome::Unsolvable, None);
            let own = timed(|| outcome = solve(&level, Goal::Moves, 60));
            let plain = timed(|| fewest = rules.least_cost(&rules.start, 1, MAX_PLAIN_STATES));
            let Outcome::Optimal(solution) = outcome else { panic!("{fields:?} is not proved") };
            assert!(fewest.is_none_or(|moves| moves == Some(solution.moves().len())));
            (own, plain, solution.moves().len())
        })
        .collect();
    println!(
        "{SEEDED_LEVELS} seeded 10×10 levels with four boxes and mixed floors, medians: {} moves; proved in {:.1?}; the plain search {:.1?}, {:.0} times as long. The slowest: {:.1?}",
        median(SEEDED_LEVELS, |it| times[it].2),
        median(SEEDED_LEVELS, |it| times[it].0),
        median(SEEDED_LEVELS, |it| times[it].1),
        median(SEEDED_LEVELS, |it| times[it].1.div_duration_f64(times[it].0)),
        times.iter().map(|it| it.0).max().unwrap(),
    );
}
