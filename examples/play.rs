//! A Sokoban game for the terminal. It needs only `boxwright = { default-features = false }`.
//!
//!     cargo run --example play -- levels/first-steps.ron

use std::error::Error;
use std::io::stdin;
use std::time::Duration;

use boxwright::{Board, Budget, Game};

const HELP: &str =
    "Type moves (l, u, r, d), or z to undo, n to start anew, h for a hint, q to quit.";

fn main() -> Result<(), Box<dyn Error>> {
    let boards: Vec<Board> = match std::env::args_os().nth(1) {
        Some(path) => {
            let pack = boxwright::read_strict(&std::fs::read(path)?)?;
            pack.levels.into_iter().map(|level| level.board).collect()
        }
        None => vec!["######\n#@ $.#\n# $ .#\n######".parse()?],
    };
    println!("{HELP}");
    for (number, board) in (1..).zip(boards) {
        println!("\nLevel {number}");
        let mut game = Game::new(board)?;
        if !play(&mut game)? {
            break;
        }
        println!("{}Solved in {} moves.", game.board(), game.moves().len());
    }
    Ok(())
}

/// Says whether the game was won.
fn play(game: &mut Game) -> Result<bool, Box<dyn Error>> {
    let mut budget = Budget::default();
    budget.time = Duration::from_secs(2);
    while !game.is_won() {
        let board = game.board();
        let filled = board.boxes().filter(|&at| board.is_target(at)).count();
        println!("{board}{filled} of {} targets are filled.", board.targets().count());
        if game.is_plainly_lost() {
            println!("You are stuck.");
        }
        match stdin().lines().next().transpose()?.as_deref().map(str::trim) {
            None | Some("q") => return Ok(false),
            Some("z") => _ = game.undo(),
            Some("n") => game.restart(),
            Some("h") => match game.hint(&budget) {
                Some(direction) => println!("Try {direction:?}."),
                None => println!("No way to win was found."),
            },
            Some(moves) => {
                if let Err(error) = game.replay(moves) {
                    println!("Not possible: {error}. {HELP}");
                }
            }
        }
    }
    Ok(true)
}
