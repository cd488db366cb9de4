//! Judging 1,000 attempts on Microban, through the real command.

use std::path::Path;
use std::time::Duration;

use boxwright::{Budget, Direction, Format, Game, Goal, Level, SavedGame};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{levels, program, timed};

/// A player who follows a solution for a while, and then makes up to eight pushes of their own. Like
/// a person, they make no push that plainly loses, unless it is their last.
fn attempt(level: &Level, solution: &[Direction], random: &mut Pcg64Mcg) -> SavedGame {
    let mut game = Game::new(level.board.clone()).unwrap();
    solution[..random.random_range(0..=solution.len())]
        .iter()
        .for_each(|&step| _ = game.step(step));
    let mut pushes = random.random_range(1..=8);
    for _ in 0..400 {
        if pushes == 0 || game.is_won() {
            break;
        } else if game.step(Direction::ALL[random.random_range(0..4)]).is_some_and(|it| it.pushes) {
            if pushes > 1 && game.is_plainly_lost() { _ = game.undo() } else { pushes -= 1 }
        }
    }
    let mut saved = SavedGame::default();
    (saved.title, saved.moves) =
        ("Snapshot".into(), game.moves().iter().map(ToString::to_string).collect());
    saved
}

/// The solutions that the players follow differ from run to run, and so do the attempts. One hard
/// position can take longer than all the rest, so there are several rounds.
pub fn run(data: &Path) {
    (1..=10).for_each(|seed| round(&data.join("many-box/microban-1.txt"), seed));
}

fn round(pack: &Path, seed: u64) {
    let (mut levels, mut budget) = (levels(pack), Budget::default());
    (budget.goal, budget.time) = (Goal::Any, Duration::from_secs(20));
    let (count, mut random) = (levels.len(), Pcg64Mcg::seed_from_u64(seed));
    for (index, level) in levels.iter_mut().enumerate() {
        let outcome = boxwright::solve(level, &budget).unwrap();
        let steps: Vec<Direction> =
            outcome.solution().unwrap().moves().iter().map(|it| it.direction).collect();
        level.saved_games =
            (index..1000).step_by(count).map(|_| attempt(level, &steps, &mut random)).collect();
    }
    let games = Path::new(env!("CARGO_TARGET_TMPDIR")).join("attempts.sok");
    std::fs::write(&games, boxwright::write(&levels.into(), Format::Xsb).unwrap().text).unwrap();
    let mut lines = String::new();
    let time = timed(|| {
        let output = program(["attempts", "--json"]).args([pack, &games]).output().unwrap();
        lines = String::from_utf8(output.stdout).unwrap();
    });
    let counts = ["\"won\"", "\"open\"", "\"lost\"", "lost_at", "\"unknown\""]
        .map(|it| lines.matches(it).count());
    println!(
        "{} attempts in {time:.1?}: won, open, lost, with the push, unknown: {counts:?}",
        lines.lines().count()
    );
}
